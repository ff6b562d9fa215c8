//! Takes a kind of tile apart: the structure that a track needs, and ornaments that it can do without.

use std::collections::{BTreeMap, HashMap};

use chicane_scene::{
    Bounds, Collision, DVec3, Hierarchy,
    tiles::{Boundary, Cell, Side, Tile, TileRole},
};

use super::surface::{Care, Surface, weld_key};
use crate::compile::{
    gaps::leader,
    polygon::{self, Polygon},
    skin::Skins,
};

/// What stands within this many metres of a road's edge may be hit.
const VERGE: f64 = 2.5;
/// An ornament is thinned until it has this many triangles, or strays by this share of its size.
const ORNAMENT_TRIANGLES: usize = 12;
const ORNAMENT_TOLERANCE: f64 = 0.05;

/// In metres, around the tile's own origin.
pub(super) struct Parts {
    /// Each face, and whether it must keep its shape: a car on the road may touch it, or it bears one.
    pub structure: Vec<(Polygon, bool)>,
    pub ornaments: Vec<Ornament>,
}

/// A tree, a house or a sign, which is kept or dropped whole.
pub(super) struct Ornament {
    pub whole: Vec<Polygon>,
    pub thinned: Vec<Polygon>,
    pub bounds: Bounds,
}

fn bounds_of(faces: &[Polygon]) -> Bounds {
    Bounds::of(faces.iter().flat_map(Polygon::positions))
}

/// The items by their leaders, in the order of those.
fn grouped<T>(items: Vec<T>, leaders: &mut [usize]) -> impl Iterator<Item = Vec<T>> + use<T> {
    let mut groups = BTreeMap::<_, Vec<T>>::new();
    for (index, item) in items.into_iter().enumerate() {
        groups.entry(leader(leaders, index)).or_default().push(item);
    }
    groups.into_values()
}

fn join(leaders: &mut [usize], pair: [usize; 2]) {
    let [one, other] = pair.map(|it| leader(leaders, it));
    leaders[one.max(other)] = one.min(other);
}

/// Faces that share corners.
fn shells(faces: Vec<Polygon>) -> impl Iterator<Item = Vec<Polygon>> {
    let (mut leaders, mut first) = (Vec::from_iter(0..faces.len()), HashMap::new());
    for (index, face) in faces.iter().enumerate() {
        for position in face.positions() {
            join(
                &mut leaders,
                [index, *first.entry(weld_key(position)).or_insert(index)],
            );
        }
    }
    grouped(faces, &mut leaders)
}

/// Shells of which one stands in or on the other, as a crown does on its trunk.
fn things(shells: Vec<Vec<Polygon>>) -> impl Iterator<Item = Vec<Polygon>> {
    const TOUCH: f64 = 0.3;
    let boxes = shells.iter().map(|it| bounds_of(it));
    let boxes = Vec::from_iter(boxes.map(|it| Bounds::of([it.min - TOUCH, it.max + TOUCH])));
    let (tree, mut leaders) = (
        Hierarchy::new(boxes.iter().copied()),
        Vec::from_iter(0..boxes.len()),
    );
    for (index, bounds) in boxes.iter().enumerate() {
        let axis = [bounds.min.z, bounds.max.z].map(|z| bounds.centre().with_z(z));
        for other in tree.touching(Bounds::of(axis)) {
            join(&mut leaders, [index, other as usize]);
        }
    }
    grouped(shells, &mut leaders).map(|it| it.concat())
}

impl Parts {
    /// `size` is that of a cell, in metres.
    pub fn of(tile: &Tile, size: DVec3, scale: f64, skins: &mut Skins) -> Self {
        let is_by_road = |point: DVec3| {
            tile.ways.iter().any(|way| {
                way.path.windows(2).any(|run| {
                    let (from, step) = (run[0] * scale, (run[1] - run[0]) * scale);
                    let share = (point - from).dot(step) / step.length_squared().max(1e-9);
                    let nearest = from + step * share.clamp(0.0, 1.0);
                    point.distance(nearest) <= way.width * scale / 2.0 + VERGE
                })
            })
        };
        let is_touched = |face: &Polygon| {
            face.look.collision != Collision::None
                && match face.look.collision {
                    Collision::Road => is_by_road(face.centre()),
                    _ => face.positions().any(is_by_road),
                }
        };
        let roof = Boundary::new(Cell::ZERO, Side::Top);
        let bears = tile.claims.iter().any(|claim| claim.boundary == roof);
        let is_structure = |shell: &Vec<Polygon>| {
            let (bounds, has_ways) = (bounds_of(shell), !tile.ways.is_empty());
            let from_above = shell.iter().map(|it| it.area() * it.normal().z.max(0.0));
            let drivable = shell
                .iter()
                .filter(|it| it.look.collision == Collision::Road);
            let is_flat = bounds.size().z < size.z / 10.0;
            tile.role == TileRole::Support
                || drivable.map(Polygon::area).sum::<f64>() > size.x * size.y / 20.0
                || is_flat && from_above.sum::<f64>() > size.x * size.y / 10.0
                || (has_ways || tile.role == TileRole::Land)
                    && bounds.size().truncate().max_element() > size.x * 0.6
                || bears && bounds.max.z > size.z * 0.8
                || shell.iter().any(is_touched)
        };
        let faces = polygon::of_mesh(&tile.mesh, skins, |it| it * scale, |normal| normal);
        let (structure, rest): (Vec<_>, _) = shells(faces).partition(is_structure);
        let structure = structure.into_iter().flatten();
        let is_firm = |face: &Polygon| {
            is_touched(face)
                || tile.role == TileRole::Support && face.look.collision == Collision::Wall
        };
        Self {
            structure: structure
                .map(|face| (face.clone(), is_firm(&face)))
                .collect(),
            ornaments: things(rest).map(|it| Ornament::new(it, skins)).collect(),
        }
    }
}

impl Ornament {
    fn new(whole: Vec<Polygon>, skins: &Skins) -> Self {
        let (bounds, mut surface) = (bounds_of(&whole), Surface::default());
        let care = Care {
            weight: 1.0,
            tolerance: Some(DVec3::splat(bounds.size().length() * ORNAMENT_TOLERANCE)),
        };
        whole.iter().for_each(|face| surface.add(face, care));
        surface.collapse(ORNAMENT_TRIANGLES);
        let thinned = Some(surface.polygons(skins)).filter(|it| it.len() < whole.len());
        Self {
            thinned: thinned.unwrap_or_else(|| whole.clone()),
            whole,
            bounds,
        }
    }
}
