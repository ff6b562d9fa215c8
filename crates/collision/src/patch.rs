//! Turns a patch into triangles.

use chicane_scene::DVec3;

use crate::{Patch, Triangles};

/// The most steps that one span of three control points is cut into.
const MOST_STEPS: f64 = 32.0;

impl Patch {
    /// Whether its points are finite, in an odd number of rows of an odd length, each at least 3.
    pub fn is_valid(&self) -> bool {
        let (width, is_odd) = (self.width as usize, |count| count >= 3 && count % 2 == 1);
        is_odd(width)
            && self.points.len().is_multiple_of(width)
            && is_odd(self.points.len() / width)
            && self.points.iter().all(|point| point.is_finite())
    }

    /// Triangles that stray at most about `tolerance` from it, or none if it is not valid. From
    /// their front, rows run to the right and follow each other upwards.
    pub fn tessellate(&self, tolerance: f64) -> Triangles {
        if !self.is_valid() {
            return Triangles::default();
        }
        let rows = self.points.chunks(self.width as usize);
        let rows = Vec::from_iter(rows.map(<[DVec3]>::to_vec));
        let columns = transposed(&refined(&rows, tolerance / 2.0));
        let rows = transposed(&refined(&columns, tolerance / 2.0));
        let (width, positions) = (rows[0].len() as u32, rows.concat());
        let cells = (0..positions.len() as u32 - width).filter(|at| (at + 1) % width != 0);
        let halves = cells.flat_map(|at| {
            let above = at + width;
            [[at, at + 1, above + 1], [at, above + 1, above]]
        });
        let has_area = |half: &[u32; 3]| {
            let [a, b, c] = half.map(|corner| positions[corner as usize]);
            (b - a).cross(c - a) != DVec3::ZERO
        };
        let triangles = halves.filter(has_area).map(|half| (half, self.surface));
        Triangles::welded(&positions, triangles.collect())
    }
}

fn transposed(lines: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let across = |index| lines.iter().map(|line| line[index]).collect();
    (0..lines[0].len()).map(across).collect()
}

/// Points along each line of control points. All are cut alike, so the sheet has no cracks.
fn refined(lines: &[Vec<DVec3>], tolerance: f64) -> Vec<Vec<DVec3>> {
    let mut refined = Vec::from_iter(lines.iter().map(|line| vec![line[0]]));
    for first in (0..lines[0].len() - 1).step_by(2) {
        let span = |line: &Vec<DVec3>| [line[first], line[first + 1], line[first + 2]];
        let bulge = |[a, b, c]: [DVec3; 3]| (a - b * 2.0 + c).length() / 4.0;
        let most = lines.iter().map(span).map(bulge).fold(0.0, f64::max);
        let steps = (most / tolerance.max(1e-9)).sqrt().ceil();
        let steps = steps.clamp(1.0, MOST_STEPS);
        for ([a, b, c], points) in lines.iter().map(span).zip(&mut refined) {
            points.extend((1..steps as u32).map(|step| {
                let share = f64::from(step) / steps;
                let (early, late) = (a + (b - a) * share, b + (c - b) * share);
                early + (late - early) * share
            }));
            points.push(c);
        }
    }
    refined
}
