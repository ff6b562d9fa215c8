//! Cuts a sheet of Bézier patches into quads, for whatever its control points carry.

use std::ops::{Add, Mul};

use chicane_scene::DVec3;

/// The most steps that one span of three control points is cut into.
const MOST_STEPS: u32 = 16;

/// A grid of points on a sheet.
#[derive(Clone, Debug)]
pub struct Samples<'a> {
    points: &'a [DVec3],
    width: usize,
    /// For each column and each row: its span's first control point, and how far along that it is.
    lines: [Vec<(usize, f64)>; 2],
}

/// One of some [`Samples`].
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    points: &'a [DVec3],
    first: usize,
    width: usize,
    along: [f64; 2],
}

fn weights(share: f64) -> [f64; 3] {
    let rest = 1.0 - share;
    [rest * rest, 2.0 * rest * share, share * share]
}

fn slopes(share: f64) -> [f64; 3] {
    [share - 1.0, 1.0 - 2.0 * share, share]
}

impl<'a> Samples<'a> {
    /// Enough of them that the quads stray at most about `tolerance` from the sheet. There must be
    /// an odd number of rows of an odd `width`, each at least 3.
    pub fn new(points: &'a [DVec3], width: usize, tolerance: f64) -> Self {
        let height = points.len() / width;
        let line = |(count, step): (usize, usize), (others, stride): (usize, usize)| {
            let mut line = vec![(0, 0.0)];
            for first in (0..count - 1).step_by(2) {
                let span =
                    |other: usize| [0, 1, 2].map(|it| points[(first + it) * step + other * stride]);
                let bulges = (0..others)
                    .map(span)
                    .map(|[a, b, c]| (a - b * 2.0 + c).length());
                let twists = (2..others).step_by(2).map(|other| {
                    let ([a, _, b], [c, _, d]) = (span(other - 2), span(other));
                    let normal = (d - a).cross(c - b).normalize_or_zero();
                    (a - b - c + d).dot(normal).abs()
                });
                let most = bulges.chain(twists).fold(0.0, f64::max) / 4.0;
                // Powers of two, so that neighbours which are nearly alike meet with no crack.
                let steps = ((most / tolerance).sqrt().ceil() as u32).clamp(1, MOST_STEPS);
                let steps = steps.next_power_of_two();
                line.extend((1..=steps).map(|it| (first, f64::from(it) / f64::from(steps))));
            }
            line
        };
        let (columns, rows) = ((width, 1), (height, width));
        Self {
            points,
            width,
            lines: [line(columns, rows), line(rows, columns)],
        }
    }

    /// Each of them, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Sample<'a>> {
        self.lines[1].iter().flat_map(move |&(row, up)| {
            self.lines[0].iter().map(move |&(column, right)| Sample {
                points: self.points,
                first: row * self.width + column,
                width: self.width,
                along: [right, up],
            })
        })
    }

    /// The triangles between them, anticlockwise from the front. Some may have no area.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + use<> {
        let [columns, rows] = [0, 1].map(|axis| self.lines[axis].len() as u32);
        (0..2 * (columns - 1) * (rows - 1)).map(move |half| {
            let at = half / 2 + half / 2 / (columns - 1);
            let above = at + columns;
            [[at, at + 1, above + 1], [at, above + 1, above]][half as usize % 2]
        })
    }
}

impl Sample<'_> {
    fn sum<T>(&self, [across, up]: [[f64; 3]; 2], value: impl Fn(usize) -> T) -> T
    where
        T: Add<Output = T> + Mul<f64, Output = T>,
    {
        let row = |row: usize| {
            let [a, b, c] =
                [0, 1, 2].map(|it| value(self.first + row * self.width + it) * across[it]);
            (a + b + c) * up[row]
        };
        row(0) + row(1) + row(2)
    }

    /// What a value of the control points, by their indices, comes to here.
    pub fn blend<T>(&self, value: impl Fn(usize) -> T) -> T
    where
        T: Add<Output = T> + Mul<f64, Output = T>,
    {
        self.sum(self.along.map(weights), value)
    }

    /// Where it is.
    pub fn position(&self) -> DVec3 {
        self.blend(|at| self.points[at])
    }

    /// The unit normal on the front.
    pub fn normal(&self) -> DVec3 {
        // A little inside, since an edge may be pinched to a point.
        let [right, up] = self.along.map(|it| it.clamp(1e-3, 1.0 - 1e-3));
        let tangent = |factors| self.sum(factors, |at| self.points[at] - self.points[self.first]);
        let across = tangent([slopes(right), weights(up)]);
        (across.cross(tangent([weights(right), slopes(up)]))).normalize_or(DVec3::Z)
    }
}
