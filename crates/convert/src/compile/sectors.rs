//! Sorts faces into sectors, and lights their vertices.

use std::collections::{BTreeMap, HashMap};

use chicane_light::Baked;
use chicane_pod::draft::{self, Sector};
use chicane_scene::{Atmosphere, Bounds, DVec3, Mesh};
use glam::Vec3;
use rayon::prelude::*;

use super::{
    atlas::Atlas,
    course::Course,
    gaps,
    ground::Ground,
    land,
    polygon::{Key, Polygon, key},
    skin::Skin,
};

/// A sector along the road is about this long, and takes what is this near; in metres.
const LENGTH: f64 = 100.0;
const REACH: f64 = 45.0;
/// The least side of the squares that the rest is sorted into.
const SQUARE: f64 = 250.0;
/// A sector with more faces is halved, unless that would make too many sectors.
const FACES: usize = 300;
const SECTORS: usize = 100;

/// Sectors follow the road from the start line. The land away from it comes last, in squares,
/// unless it `is_corridor` and all goes with the road.
pub(super) fn sort(
    polygons: Vec<Polygon>,
    course: Option<&Course>,
    ground: &Ground,
    is_corridor: bool,
) -> Vec<Vec<Polygon>> {
    let reach = if is_corridor {
        2.0 * land::REACH
    } else {
        REACH
    };
    let bounds = Bounds::of(polygons.iter().map(Polygon::centre));
    let square = SQUARE.max(bounds.size().max_element() / 6.0);
    let finder = course.map(|course| {
        let stretches = (course.steps() * course.step / LENGTH)
            .ceil()
            .min(SECTORS as f64);
        (course.finder(reach), stretches / course.steps())
    });
    let region = |&anchor: &DVec3| {
        let stretch = finder
            .as_ref()
            .and_then(|(find, scale)| Some(find(anchor)? as f64 * scale));
        let cell = ((anchor - bounds.min) / square).as_ivec3();
        stretch.map_or([1, cell.y, cell.x], |stretch| [0, stretch as i32, 0])
    };
    let anchors = gaps::anchors(&polygons, ground);
    let most = FACES.max(polygons.len() / SECTORS);
    let regions: Vec<_> = anchors.par_iter().map(region).collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (region, anchored) in regions.into_iter().zip(anchors.into_iter().zip(polygons)) {
        groups.entry(region).or_default().push(anchored);
    }
    groups
        .into_values()
        .flat_map(|it| halved(it, most))
        .collect()
}

fn halved(mut faces: Vec<(DVec3, Polygon)>, most: usize) -> Vec<Vec<Polygon>> {
    let mut middle = 0;
    if faces.len() > most {
        let axis = Bounds::of(faces.iter().map(|it| it.0))
            .size()
            .max_position();
        let order = |face: &(DVec3, Polygon)| (key(face.0)[axis], key(face.0));
        faces.sort_by_cached_key(order);
        middle = faces.partition_point(|it| order(it) < order(&faces[faces.len() / 2]));
    }
    if middle == 0 {
        return vec![faces.into_iter().map(|it| it.1).collect()];
    }
    let second = faces.split_off(middle);
    [faces, second]
        .into_iter()
        .flat_map(|it| halved(it, most))
        .collect()
}

/// The light at each corner of each face.
pub(super) fn corner_light(
    mesh: &Mesh,
    baked: &[Baked],
    atmosphere: &Atmosphere,
) -> Vec<[Vec3; 4]> {
    let faces = mesh.faces.iter().map(|face| {
        face.corners.map(|vertex| {
            let normal = DVec3::from(mesh.normals[vertex as usize].map(f64::from));
            let light = |normal| Vec3::from(baked[vertex as usize].irradiance(atmosphere, normal));
            // Both sides of a face share one light.
            match face.two_sided {
                true => light(normal).max(light(-normal)),
                false => light(normal),
            }
        })
    });
    faces.collect()
}

/// Gives each skin the mean light on its faces.
pub(super) fn light_skins(skins: &mut [Skin], sectors: &[Vec<Polygon>], light: &[[Vec3; 4]]) {
    let mut sums = vec![(Vec3::ZERO, 0.0); skins.len()];
    for (polygon, light) in sectors.iter().flatten().zip(light) {
        if let Some(skin) = polygon.look.skin {
            let area = polygon.area() as f32;
            sums[skin] = (sums[skin].0 + light[0] * area, sums[skin].1 + area);
        }
    }
    for (skin, (sum, area)) in skins.iter_mut().zip(sums).filter(|it| it.1.1 > 0.0) {
        skin.light = sum / area;
    }
}

/// Makes meshes whose corners at one place have the very same position, even in different meshes.
#[derive(Default)]
pub(super) struct Welder(HashMap<Key, DVec3>);

impl Welder {
    /// `light` is that at a corner of a face. Corners share a vertex if theirs is alike.
    pub fn weld(
        &mut self,
        polygons: &[Polygon],
        atlas: &Atlas,
        light: impl Fn(usize, usize) -> u8,
    ) -> Sector {
        let (mut sector, mut known) = (Sector::default(), HashMap::<Key, Vec<usize>>::new());
        let draft::Mesh { positions, faces } = &mut sector.mesh;
        for (face, polygon) in polygons.iter().enumerate() {
            let vertex = |(corner, position): (usize, DVec3)| {
                let (light, place) = (light(face, corner), key(position));
                let here = known.entry(place).or_default();
                let alike = here
                    .iter()
                    .find(|&&it| sector.light[it].abs_diff(light) <= 2);
                alike.copied().unwrap_or_else(|| {
                    here.push(positions.len());
                    positions.push(*self.0.entry(place).or_insert(position));
                    sector.light.push(light);
                    positions.len() - 1
                })
            };
            faces.push(atlas.face(
                polygon,
                polygon.positions().enumerate().map(vertex).collect(),
            ));
        }
        sector
    }
}

/// The sector that a prop or light is filed under: of those nearest, the one it is most central in.
pub(super) fn home(sectors: &[Bounds], point: DVec3) -> Option<usize> {
    let cost = |&index: &usize| {
        let bounds = sectors[index];
        let gap = point.distance(point.clamp(bounds.min, bounds.max));
        gap + point.distance(bounds.centre()).min(1000.0) / 100.0
    };
    (0..sectors.len()).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
