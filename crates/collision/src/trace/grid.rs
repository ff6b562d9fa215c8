//! The coarse sheet of points that stands for a patch in collision.

use glam::Vec3;

use super::{
    HullError, Patch,
    arithmetic::{beyond, middle},
};

/// How far the sheet may stray from the curve.
const FLAT: f32 = 16.0;
const MAX_LINES: usize = 129;
/// Halving this often gives far more than `MAX_LINES`.
const MAX_HALVINGS: u32 = 9;

type Line = Vec<Vec3>;

/// `i` follows the patch's height and `j` its width.
pub(super) struct Grid {
    lines: Vec<Line>,
    /// Whether `i`, and `j`, wrap round.
    closed: [bool; 2],
}

impl Grid {
    /// `index` names the patch, which must be valid, in errors.
    pub fn new(patch: &Patch, index: usize) -> Result<Self, HullError> {
        let rows = patch.points.chunks(patch.width as usize);
        let rows = rows.map(|row| row.iter().copied().map(Vec3::from).collect());
        let refined = || {
            let (columns, closed_j) = pass(&across(&rows.collect::<Vec<_>>()))?;
            let (lines, closed_i) = pass(&across(&columns))?;
            let closed = [closed_i, closed_j];
            Some(Self { lines, closed })
        };
        let (what, limit) = ("points along a side", MAX_LINES);
        refined().ok_or(HullError::OversizedPatch { index, what, limit })
    }

    /// How many cells it has along `i` and `j`.
    pub fn size(&self) -> [usize; 2] {
        [self.lines.len() - 1, self.lines[0].len() - 1]
    }

    pub fn cell_count(&self) -> usize {
        self.size().iter().product()
    }

    /// In the order in which cells are numbered.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let [rows, columns] = self.size();
        (0..rows).flat_map(move |i| (0..columns).map(move |j| [i, j]))
    }

    pub fn number(&self, [i, j]: [usize; 2]) -> usize {
        i * self.size()[1] + j
    }

    pub fn corners(&self, [i, j]: [usize; 2]) -> [Vec3; 4] {
        [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| self.lines[i][j])
    }

    pub fn neighbour(&self, mut cell: [usize; 2], axis: usize, step: isize) -> Option<[usize; 2]> {
        let (next, count) = (cell[axis] as isize + step, self.size()[axis] as isize);
        cell[axis] = next.rem_euclid(count) as usize;
        (self.closed[axis] || (0..count).contains(&next)).then_some(cell)
    }

    pub fn bounds(&self) -> [Vec3; 2] {
        let points = self.lines.iter().flatten();
        points.fold([Vec3::MAX, Vec3::MIN], |[min, max], &point| {
            [min.min(point), max.max(point)]
        })
    }
}

fn across(lines: &[Line]) -> Vec<Line> {
    let crossing = |at: usize| lines.iter().map(|line| line[at]).collect();
    (0..lines[0].len()).map(crossing).collect()
}

fn alike(a: &Line, b: &Line) -> bool {
    let apart = |(a, b): (&Vec3, &Vec3)| (a - b).abs().to_array().into_iter().any(beyond);
    !a.iter().zip(b).any(apart)
}

/// The refined lines and whether they are closed, unless there are too many.
fn pass(lines: &[Line]) -> Option<(Vec<Line>, bool)> {
    let mut kept = vec![lines[0].clone()];
    for piece in lines.windows(3).step_by(2) {
        refine([&piece[0], &piece[1], &piece[2]], MAX_HALVINGS, &mut kept)?;
    }
    Some((kept, alike(&lines[0], lines.last()?)))
}

fn refine([a, b, c]: [&Line; 3], halvings: u32, kept: &mut Vec<Line>) -> Option<()> {
    let strays = |((&a, &b), &c): ((&Vec3, &Vec3), &Vec3)| {
        let off = middle(middle(a, b), middle(b, c)) - middle(a, c);
        off.dot(off).sqrt() >= FLAT
    };
    if !a.iter().zip(b).zip(c).any(strays) {
        if !alike(kept.last()?, c) {
            kept.push(c.clone());
        }
        return (kept.len() <= MAX_LINES).then_some(());
    }
    let halfway =
        |a: &Line, b: &Line| -> Line { a.iter().zip(b).map(|(&a, &b)| middle(a, b)).collect() };
    let (first, second) = (halfway(a, b), halfway(b, c));
    let on_curve = halfway(&first, &second);
    let halvings = halvings.checked_sub(1)?;
    refine([a, &first, &on_curve], halvings, kept)?;
    refine([&on_curve, &second, c], halvings, kept)
}
