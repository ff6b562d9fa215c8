//! The sea around the land's square. It is one cap of ice as far south as the climate freezes it.

use chicane_scene::{DVec2, DVec3};

use super::{Cover, skin::Skin, surface::DEEP_LIGHT};
use crate::{Biome, Land, land::FREEZING};

/// How many faces lie along each edge.
const ALONG: u32 = 48;
/// How far out each ring of faces ends. The first begins under the land's own sea, to leave no crack.
const RINGS_METRES: [f64; 7] = [-4.0, 100.0, 400.0, 1500.0, 5000.0, 15_000.0, 40_000.0];
const SUNK_METRES: f64 = 0.1;

pub(super) fn sea(land: &Land, skin: &mut Skin) {
    let (size, inset) = (land.size(), -RINGS_METRES[0]);
    let inner = (1..ALONG).map(|it| size * f64::from(it) / f64::from(ALONG));
    let lines = RINGS_METRES.iter().rev().map(|it| -it).chain(inner);
    let lines = Vec::from_iter(lines.chain(RINGS_METRES.map(|it| size + it)));
    let nearest = |point: DVec2| point.clamp(DVec2::ZERO, DVec2::splat(size));
    for rows in lines.windows(2) {
        for columns in lines.windows(2) {
            let corners =
                [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| DVec2::new(columns[x], rows[y]));
            let middle = corners[0].midpoint(corners[2]);
            if middle.min_element() > inset && middle.max_element() < size - inset {
                continue;
            }
            let cover = Cover::Biome(match land.climate(nearest(middle).y) {
                ..FREEZING => Biome::Ice,
                _ => Biome::Sea,
            });
            let [a, b, c, d] = corners.map(|it| {
                let level = land.sea_level(it.x, nearest(it).y) - SUNK_METRES;
                skin.vertex(it.extend(level), DVec3::Z, DEEP_LIGHT)
            });
            skin.triangle([a, b, c], cover);
            skin.triangle([a, c, d], cover);
        }
    }
}
