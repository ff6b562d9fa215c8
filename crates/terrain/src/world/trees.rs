//! Trees, which are only seen. Each stands somewhere in its square of one grid over the land.

use chicane_scene::{DVec2, DVec3, sin_cos_degrees};

use super::{
    Chunk, Cover, buildings::Town, field::Field, lattice::Lattice, painter::dice, rect::Rect,
    skin::Skin,
};
use crate::Biome;

/// How many squares lie along the finest chunk's side.
const SQUARES: u32 = 5;
/// Coarser chunks have no trees.
const COARSEST: u8 = 3;
/// The share of squares that have a tree in the thickest forest.
const THICKEST: f64 = 0.8;
/// The room that a trunk leaves beside a road.
const VERGE_METRES: f64 = 7.0;
/// No tree grows where the z of the ground's normal is below this.
const STEEPEST: f64 = 0.8;
const HEIGHT_METRES: [f64; 2] = [8.0, 15.0];

/// The share of squares that have a tree, and the share of those that are pines.
fn growth(biome: Biome) -> (f64, f64) {
    match biome {
        Biome::Forest => (THICKEST, 0.25),
        Biome::Taiga => (0.65, 1.0),
        Biome::Grassland => (0.06, 0.1),
        Biome::Savanna => (0.04, 0.0),
        Biome::Tundra => (0.04, 1.0),
        _ => (0.0, 0.0),
    }
}

pub(super) fn plant(towns: &[&Town], field: &Field, lattice: &Lattice, skin: &mut Skin) {
    if lattice.chunk.level() <= COARSEST {
        trees(towns, field, lattice).for_each(|it| it.add_to(skin, lattice.chunk));
    }
}

pub(super) fn grow_in(towns: &[&Town], field: &Field, lattice: &Lattice) -> bool {
    trees(towns, field, lattice).next().is_some()
}

fn trees(towns: &[&Town], field: &Field, lattice: &Lattice) -> impl Iterator<Item = Tree> {
    let chunk = lattice.chunk;
    let count = SQUARES << chunk.level();
    let side = chunk.size() / f64::from(count);
    let first = (chunk.corner() / side).round();
    (0..count).flat_map(move |row| {
        let min = (first + DVec2::Y * f64::from(row)) * side;
        let max = min + DVec2::new(chunk.size(), side);
        let field = field.within(Rect { min, max });
        (0..count).filter_map(move |column| {
            let square = first + DVec2::new(column.into(), row.into());
            let mut dice = dice(field.land.seed(), 2, square);
            let point = (square + 0.05 + 0.9 * DVec2::new(dice.share(), dice.share())) * side;
            let (height, normal, land) = lattice.ground_at(point);
            let (thickness, pines) = growth(land.biome);
            let is_by_road = || {
                let mut roads = field.segments.iter().filter_map(|it| it.distance(point));
                roads.any(|room| room < VERGE_METRES)
            };
            let grows = dice.share() < thickness
                && field.land.contains(point)
                && height > land.sea_level + 1.0
                && normal.z > STEEPEST
                && towns.iter().all(|it| it.nearness(point) <= 0.0)
                && !is_by_road();
            let [least, most] = HEIGHT_METRES;
            grows.then(|| Tree {
                foot: point.extend(height),
                height: least + (most - least) * dice.share(),
                degrees: 360.0 * dice.share(),
                light: 0.65 + 0.5 * dice.share(),
                is_pine: dice.share() < pines,
            })
        })
    })
}

struct Tree {
    foot: DVec3,
    height: f64,
    degrees: f64,
    light: f64,
    is_pine: bool,
}

impl Tree {
    fn add_to(&self, skin: &mut Skin, chunk: Chunk) {
        let sides = [6, 5, 4, 3][usize::from(chunk.level())];
        let (cover, parts): (_, &[&[[f64; 2]]]) = match (self.is_pine, chunk.level()) {
            (true, 0 | 1) => (
                Cover::Needles,
                &[
                    &[[0.0, 0.2], [0.3, 0.14], [0.0, 0.8]],
                    &[[0.22, 0.5], [0.0, 1.15]],
                ],
            ),
            (true, _) => (Cover::Needles, &[&[[0.33, 0.0], [0.0, 1.15]]]),
            (false, 0 | 1) => (
                Cover::Leaves,
                &[&[[0.0, 0.22], [0.4, 0.42], [0.32, 0.76], [0.0, 0.95]]],
            ),
            (false, _) => (Cover::Leaves, &[&[[0.0, 0.0], [0.48, 0.55], [0.0, 0.95]]]),
        };
        for outline in parts {
            self.turn(skin, outline, sides, cover);
        }
        if chunk.level() <= 1 {
            self.turn(skin, &[[0.06, -0.15], [0.0, 0.8]], 3, Cover::Bark);
        }
    }

    /// Turns an outline about the trunk. Its points are a radius and a height, from the bottom up,
    /// as shares of the tree's height.
    fn turn(&self, skin: &mut Skin, outline: &[[f64; 2]], sides: usize, cover: Cover) {
        let ring = |&[radius, height]: &[f64; 2]| {
            let corners = (0..if radius == 0.0 { 1 } else { sides }).map(|side| {
                let (sin, cos) = sin_cos_degrees(self.degrees + (360 * side / sides) as f64);
                let offset = DVec3::new(cos * radius, sin * radius, height);
                let normal = offset.with_z(0.1 + 0.3 * height).normalize();
                // The lower branches are in the shade of the upper.
                let light = self.light * (0.7 + 0.4 * height);
                skin.vertex(self.foot + offset * self.height, normal, light)
            });
            Vec::from_iter(corners)
        };
        let rings = Vec::from_iter(outline.iter().map(ring));
        for pair in rings.windows(2) {
            for side in 0..sides {
                let [[a, b], [d, c]] = [&pair[0], &pair[1]]
                    .map(|ring| [side, side + 1].map(|it| ring[it % ring.len()]));
                skin.triangle([a, b, c], cover);
                skin.triangle([a, c, d], cover);
            }
        }
    }
}
