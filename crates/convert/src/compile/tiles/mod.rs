//! The faces of a map's grids, brought down to the size of a stock track. What the race touches is
//! kept best, and the rest by how near it is.

mod collapse;
mod parts;
mod reach;
mod shadows;
mod surface;

use std::collections::BTreeMap;

use chicane_light::Sight;
use chicane_scene::{
    DVec3,
    tiles::{Brick, TileRole},
};

pub(crate) use self::reach::MOST_ROAD_FACES;
pub(super) use self::reach::Reach;
use self::{
    parts::{Ornament, Parts},
    surface::{Care, Surface},
};
use super::{
    Frame, SPARE_FACES, STOCK_FACES,
    polygon::{self, Polygon},
    skin::Skins,
};

/// Tiles get this many faces even in a map whose other pieces fill a stock track.
pub(super) const LEAST_FACES: usize = 1500;
/// The share of the faces that ornaments get, if they need it.
const ORNAMENT_SHARE: f64 = 0.2;
const SHADOW_TRIANGLES: usize = 500;
/// In metres, how far what a car touches may move; and how much more it counts than its verge.
const TOLERANCE: DVec3 = DVec3::new(1.2, 1.2, 0.4);
const TOUCHED_WEIGHT: f64 = 10.0;
/// A face that covers more repeats of its picture than this gets a coarser copy of it.
const MOST_REPEATS: f64 = 16.0;

/// The faces, and what was given up for them.
#[derive(Default)]
pub(super) struct Tiles {
    pub faces: Vec<Polygon>,
    /// How many faces the tiles that were kept had, and how many of those are left.
    pub simplified: Option<[usize; 2]>,
    pub far_tiles: usize,
    pub dropped_ornaments: usize,
}

/// A tile that is kept.
struct Placed<'a> {
    parts: &'a Parts,
    brick: Brick,
    floor: DVec3,
    ring: usize,
}

impl Placed<'_> {
    fn face(&self, local: &Polygon) -> Polygon {
        let (mut face, turn) = (local.clone(), self.brick.turn());
        for corner in &mut face.corners {
            corner.position = turn * corner.position + self.floor;
            corner.normal = turn * corner.normal;
        }
        face
    }

    /// Things look smaller with distance.
    fn weight(&self) -> f64 {
        1.0 / ((1 + self.ring) * (1 + self.ring)) as f64
    }
}

impl Tiles {
    /// `others` are the map's other faces, which cast shadows and count towards its size.
    pub fn new(
        grids: &[Reach],
        others: &[Polygon],
        frame: Frame,
        to_sun: DVec3,
        skins: &mut Skins,
    ) -> Self {
        let (mut kinds, mut land_scales) = (BTreeMap::new(), BTreeMap::new());
        for Reach { track, .. } in grids {
            let mut used = Vec::from_iter(track.grid.bricks().map(|it| it.tile));
            used.sort_unstable();
            used.dedup();
            for index in used {
                let (tile, size) = (track.set.tile(index), track.set.size * frame.scale);
                let parts = Parts::of(tile, size, frame.scale, skins);
                if tile.role == TileRole::Land {
                    note_land(&parts, &mut land_scales);
                }
                kinds.insert((track.number, index), parts);
            }
        }
        let placed = grids.iter().flat_map(|grid| {
            grid.bricks().map(|(ring, brick)| Placed {
                parts: &kinds[&(grid.track.number, brick.tile)],
                floor: frame.place(grid.track.floor(brick.cell)),
                brick,
                ring,
            })
        });
        let placed = Vec::from_iter(placed);
        let budget = STOCK_FACES.saturating_sub(others.len() + SPARE_FACES + SHADOW_TRIANGLES / 2);
        let budget = budget.max(LEAST_FACES);

        let ornaments = placed.iter().flat_map(|it| &it.parts.ornaments);
        let [ornament_count, whole, thinned] = ornaments.fold([0; 3], |sums, it| {
            [
                sums[0] + 1,
                sums[1] + it.whole.len(),
                sums[2] + it.thinned.len(),
            ]
        });
        let before = whole
            + placed
                .iter()
                .map(|it| it.parts.structure.len())
                .sum::<usize>();
        let is_too_large = before > budget;
        let mut surface = structure(&placed, &land_scales);
        let least_left = thinned.min((budget as f64 * ORNAMENT_SHARE) as usize);
        let mut left = whole;
        if is_too_large {
            left = budget.saturating_sub(fit(&mut surface, budget - least_left, skins));
            left = left.max(least_left);
        }
        let (mut faces, kept) = best_ornaments(&placed, left, left >= whole);
        let solid = surface.polygons(skins);
        let after = faces.len() + solid.len();

        let stage = [polygon::to_mesh(solid.iter().chain(others).chain(&faces))];
        surface.catch_shadows(&Sight::new(&stage), to_sun, SHADOW_TRIANGLES);
        faces.splice(..0, surface.polygons(skins));
        coarsen(&mut faces, skins);
        let all: usize = grids.iter().map(|it| it.track.grid.bricks().count()).sum();
        Self {
            faces,
            simplified: is_too_large.then_some([before, after]),
            far_tiles: all - placed.len(),
            dropped_ornaments: ornament_count - kept,
        }
    }
}

/// Notes how often each picture of some bare land repeats in a metre.
fn note_land(parts: &Parts, scales: &mut BTreeMap<usize, f64>) {
    for (face, _) in parts.structure.iter().filter(|it| it.0.normal().z > 0.7) {
        let [a, b, c] = [0, 1, 2].map(|it| face.corners[it]);
        let metres = (b.position - a.position).cross(c.position - a.position).z;
        let scale = ((b.uv - a.uv).perp_dot(c.uv - a.uv) / metres).abs().sqrt();
        if let Some(skin) = face.look.skin.filter(|_| scale.is_normal()) {
            scales.entry(skin).or_insert(scale);
        }
    }
}

fn structure(placed: &[Placed], land_scales: &BTreeMap<usize, f64>) -> Surface {
    let mut surface = Surface::default();
    for tile in placed {
        for (local, is_firm) in &tile.parts.structure {
            let mut face = tile.face(local);
            // Land's picture is laid over the whole grid, so that tiles merge however they are turned.
            let scale = face.look.skin.and_then(|skin| land_scales.get(&skin));
            if let Some(&scale) = scale.filter(|_| face.normal().z > 0.5) {
                (face.corners.iter_mut()).for_each(|it| it.uv = it.position.truncate() * scale);
            }
            let is_raced = *is_firm && tile.ring == 0;
            let care = Care {
                weight: tile.weight() * if is_raced { TOUCHED_WEIGHT } else { 1.0 },
                tolerance: is_raced.then_some(TOLERANCE),
            };
            surface.add(&face, care);
        }
    }
    surface
}

/// Thins a surface to about so many faces, and returns how many it has.
fn fit(surface: &mut Surface, faces: usize, skins: &Skins) -> usize {
    // How many triangles pair up shows only afterwards.
    let mut triangles = faces * 2;
    loop {
        surface.collapse(triangles);
        let count = surface.polygons(skins).len();
        if count <= faces || surface.count > triangles {
            return count;
        }
        triangles = surface.count * faces / count;
    }
}

/// The ornaments that show most for their faces, up to `budget` faces, and how many those are.
fn best_ornaments(placed: &[Placed], mut budget: usize, whole: bool) -> (Vec<Polygon>, usize) {
    let shape = |it: &'_ Ornament| {
        if whole {
            it.whole.len()
        } else {
            it.thinned.len()
        }
    };
    let all = placed.iter().flat_map(|tile| {
        tile.parts.ornaments.iter().map(move |it| {
            let value = it.bounds.size().length_squared() * tile.weight() / shape(it).max(1) as f64;
            // Equals are taken from all round the track, and not from its start onwards.
            let place = tile.floor + it.bounds.centre();
            let chance = (place.x * 0.618_034 + place.y * 0.414_214).rem_euclid(1.0);
            (value * (1.0 + chance), tile, it)
        })
    });
    let mut all = Vec::from_iter(all);
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut faces, mut kept) = (Vec::new(), 0);
    for (_, tile, ornament) in all {
        if let Some(left) = budget.checked_sub(shape(ornament)) {
            let local = if whole {
                &ornament.whole
            } else {
                &ornament.thinned
            };
            faces.extend(local.iter().map(|it| tile.face(it)));
            (budget, kept) = (left, kept + 1);
        }
    }
    (faces, kept)
}

/// Gives wide faces skins of their own, so that stretching those leaves the roadside sharp.
fn coarsen(faces: &mut [Polygon], skins: &mut Skins) {
    let mut copies = BTreeMap::new();
    for face in faces {
        let [low, high] = face.uv_range();
        if let Some(skin) = &mut face.look.skin
            && (high - low).max_element() > MOST_REPEATS
        {
            *skin = *copies.entry(*skin).or_insert_with(|| {
                skins.list.push(skins.list[*skin].clone());
                skins.list.len() - 1
            });
        }
    }
}
