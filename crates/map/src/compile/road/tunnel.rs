//! A tunnel: an arched lining, a shell around it, and a portal at each end.

use chicane_scene::{DVec3, Surface};
use chicane_terrain::sizes::{EAVES_METRES, RISE_METRES, SHELL_METRES};

use super::{SIGNS, deck::foot, faces::Faces, plan::Plan, rings::Ring, sides::BANK_RUN};
use crate::source::Structure;

/// The lining from left to right, and the shell's point outside each of its points. Some of the
/// shell's are the same, because it needs fewer faces.
fn outlines(ring: &Ring, metre: f64) -> [[DVec3; 8]; 2] {
    let feet = [0, 1].map(|side| foot(ring, side, metre));
    let (middle, half) = (feet[0].midpoint(feet[1]), (feet[0] - feet[1]) / 2.0);
    let rise = (0.4 * half.length()).clamp(RISE_METRES[0] * metre, RISE_METRES[1] * metre);
    let point = |across: f64, height: f64| middle + half * across + ring.up * height;
    let (eaves, thickness) = (EAVES_METRES * metre, SHELL_METRES * metre);
    let out = half.normalize_or_zero() * thickness;
    let sunk = DVec3::Z * (thickness / BANK_RUN);
    let halves = [0, 1].map(|side| {
        let sign = SIGNS[side];
        let crown = point(0.55 * sign, eaves + rise + thickness);
        let lining = [
            feet[side],
            point(sign, eaves),
            point(0.76 * sign, eaves + 0.68 * rise),
            point(0.3 * sign, eaves + rise),
        ];
        let shoulder = point(sign, eaves + thickness) + out * sign;
        [
            lining,
            [feet[side] + out * sign - sunk, shoulder, crown, crown],
        ]
    });
    [0, 1].map(|layer| std::array::from_fn(|it| halves[it / 4][layer][it.min(7 - it)]))
}

/// Returns where the road is roofed. It is open to the sky at forks and joins.
pub(super) fn build(plan: &Plan, faces: &mut Faces) -> Vec<[f64; 2]> {
    let runs = plan.runs(|it| it.structure == Structure::Tunnel, plan.shared());
    let coat = &plan.structure;
    for &run in &runs {
        let rings = plan.rings.between(run);
        let outlines = Vec::from_iter(rings.iter().map(|ring| outlines(ring, plan.metre)));
        for (layer, flags) in [Surface::WALL, Surface::empty()].into_iter().enumerate() {
            // The picture hangs down each side from the roof.
            let rungs = Vec::from_iter(outlines.iter().map(|outlines| {
                let points: [DVec3; 8] = outlines[layer];
                let mut down = [points[3].distance(points[4]); 4];
                for it in (0..3).rev() {
                    down[it] = down[it + 1] + points[it].distance(points[it + 1]);
                }
                let scale = coat.over(down[0]) / down[0];
                std::array::from_fn::<_, 7, _>(|edge| match edge {
                    3 => [(points[3], 0.0), (points[4], down[3] * scale)],
                    _ => [edge, edge + 1].map(|it| (points[it], down[it.min(7 - it)] * scale)),
                })
            }));
            for edge in 0..7 {
                for (pair, rungs) in rings.windows(2).zip(rungs.windows(2)) {
                    faces.band(
                        pair,
                        [rungs[0][edge], rungs[1][edge]],
                        layer == 0,
                        coat,
                        flags,
                    );
                }
            }
        }
        for end in (0..2).filter(|&end| plan.is_open(&runs, run, end)) {
            let index = end * (rings.len() - 1);
            let [lining, shell] = outlines[index];
            for it in 0..7 {
                let outline = [lining[it], lining[it + 1], shell[it + 1], shell[it]];
                faces.cap(&outline, rings[index].ahead * -SIGNS[end], coat);
            }
        }
    }
    runs
}
