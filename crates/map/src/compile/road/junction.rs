//! Lays the ends of a branch on its parents, and finds where the two part.

use std::sync::Arc;

use chicane_scene::{DVec2, DVec3};

use super::{
    SIGNS, Spline, Station, WALL_THICKNESS_METRES,
    laying::{Lay, Laying},
    spline::has,
};
use crate::source::Handle;

const STEP_METRES: f64 = 2.0;
const MOST_STEPS: f64 = 1000.0;
/// Once clear of its parent, a branch returns to its own height at a handle within this range.
const RETURN_METRES: [f64; 2] = [30.0, 120.0];

/// One end of a branch, on its parent.
#[derive(Clone, Debug)]
pub(crate) struct Junction {
    /// The parent's piece.
    pub piece: u32,
    pub parent: Arc<Spline>,
    /// 0 for a fork, 1 for a join.
    pub end: usize,
    /// 1 if the two run the same way, or else -1.
    pub sense: f64,
    /// How they part, in the parent's distances, which are not wrapped.
    pub on_parent: Parting,
    /// The same in the branch's.
    pub on_branch: Parting,
}

/// The distances at which a branch leaves its parent. A road's rims are the outsides of its kerbs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parting {
    /// The side of this road that faces the other: 0 is left.
    pub side: usize,
    /// The branch's end.
    pub root: f64,
    /// Its outer rim crosses the parent's rim.
    pub emerges: f64,
    /// Its inner rim does.
    pub nose: f64,
    /// There is room between them for two walls.
    pub clear: f64,
}

/// The spline through some handles, whose first and last lie on `parents`.
pub(super) fn lay(
    mut handles: Vec<Handle>,
    closed: bool,
    parents: [Option<(u32, Arc<Spline>)>; 2],
    metre: f64,
) -> Spline {
    let last = handles.len() - 1;
    let (mut junctions, mut ways) = (Vec::new(), [None; 2]);
    let mut tapers = [[false; 2]; 2];
    for (end, parent) in parents.into_iter().enumerate() {
        let Some((piece, parent)) = parent else {
            continue;
        };
        let chord = end * (last - 1);
        let chord = handles[chord + 1].position - handles[chord].position;
        let handle = &mut handles[end * last];
        let root = parent.nearest(handle.position);
        let station = parent.at(root);
        let ahead = station.ahead.truncate().normalize_or(DVec2::X);
        let sense = SIGNS[usize::from(ahead.dot(chord.truncate()) < 0.0)];
        handle.width = handle.width.min(station.width);
        let room = (station.width - handle.width) / 2.0;
        let offset = (handle.position - station.position).dot(station.left);
        handle.position = station.position + station.left * offset.min(room).max(-room);
        handle.bank = station.bank * sense;
        ways[end] = Some(ahead * sense);
        let kerbs = parent.handles[station.handle].kerbs;
        tapers[end] = [0, 1].map(|side| !has(kerbs, side ^ usize::from(sense < 0.0)));
        junctions.push(Junction {
            piece,
            parent,
            end,
            sense,
            on_parent: Parting {
                root,
                ..Parting::default()
            },
            on_branch: Parting::default(),
        });
    }
    let mut spline = Spline::through(handles, closed, ways, metre);
    spline.tapers = tapers;
    let mut ends = [None, None];
    for junction in &mut junctions {
        let steps = junction.walk(&spline);
        junction.part(&steps, metre);
        let lays = Vec::from_iter(steps.iter().map(|step| step.lay));
        ends[junction.end] = Some((lays, junction.returns(&spline)));
    }
    (spline.junctions, spline.laying) = (junctions, Laying::new(ends));
    spline
}

/// A cross-section of the branch, against the parent. Pairs are for the parent's left and right.
struct Step {
    lay: Lay,
    /// The parent's distance beside each of the branch's rims.
    beside: [f64; 2],
    /// How far each of those rims is outside the parent's rim on each side: `outside[side][rim]`.
    outside: [[f64; 2]; 2],
    /// How far it is past the parent's end.
    past: f64,
}

/// The point of a station's plane that is above or below another.
fn on_plane(station: &Station, point: DVec3) -> DVec3 {
    let fall = (point - station.position)
        .truncate()
        .dot(station.up.truncate());
    point.with_z(station.position.z - fall / station.up.z.max(0.2))
}

impl Junction {
    /// Follows the branch from its end until it is clear of the parent, or past the parent's end.
    fn walk(&self, branch: &Spline) -> Vec<Step> {
        let (parent, length, metre) = (&self.parent, branch.length(), branch.metre);
        let count = (length / (STEP_METRES * metre))
            .ceil()
            .clamp(1.0, MOST_STEPS);
        let own_sides = [0, 1].map(|side| side ^ usize::from(self.sense < 0.0));
        let (mut steps, mut beside) = (Vec::new(), [self.on_parent.root; 2]);
        for step in 0..=count as usize {
            let share = step as f64 / count;
            let distance = length * [share, 1.0 - share][self.end];
            let (own, kerbs) = (branch.at(distance), branch.kerbs(distance));
            let reach = own_sides.map(|side| (own.width / 2.0 + kerbs[side]) * SIGNS[side]);
            let (mut values, mut outside, mut past) = ([0.0; 2], [[0.0; 2]; 2], [0.0; 2]);
            // Twice, because a change of bank moves the rims.
            for _ in 0..2 {
                let laid = branch.adjusted(distance, [values[0], 0.0, values[1]]);
                let heights = [0, 1].map(|rim| {
                    let point = laid.position + laid.left * reach[rim];
                    beside[rim] = parent.beside(point, beside[rim]);
                    let (under, kerbs) = (parent.at(beside[rim]), parent.kerbs(beside[rim]));
                    let point = on_plane(&under, point);
                    let offset = point - under.position;
                    let at_end =
                        !parent.is_closed() && [0.0, parent.length()].contains(&beside[rim]);
                    past[rim] = f64::from(at_end) * offset.dot(under.ahead).abs();
                    for side in 0..2 {
                        let half = under.width / 2.0 + kerbs[side];
                        outside[side][rim] = offset.dot(under.left) * SIGNS[side] - half;
                    }
                    point.z
                });
                let across = reach[0] - reach[1];
                let slope = (heights[0] - heights[1]) / across;
                let slope = if slope.is_finite() { slope } else { 0.0 };
                let sine = -slope / own.ahead.truncate().length().max(0.2);
                values = [
                    heights[0] - slope * reach[0] - own.position.z,
                    libm::asin(sine.clamp(-1.0, 1.0)).to_degrees() - own.bank,
                ];
            }
            let past = past[0].min(past[1]);
            steps.push(Step {
                lay: Lay {
                    distance,
                    values,
                    ..Lay::default()
                },
                beside,
                outside,
                past,
            });
            let gap = outside[0][1].max(outside[1][0]);
            if past > 0.01 * metre || gap > 2.0 * WALL_THICKNESS_METRES * metre {
                break;
            }
        }
        steps
    }

    fn part(&mut self, steps: &[Step], metre: f64) {
        let last = &steps[steps.len() - 1];
        let furthest = |side: usize| {
            let outside = steps.iter().map(|step| step.outside[side][side]);
            outside.fold(f64::MIN, f64::max)
        };
        let side = usize::from(furthest(1) > furthest(0));
        // The branch's and the parent's distances where a rim comes to be this far outside.
        let crossing = |rim: usize, gap: f64| {
            let is_out = |step: &Step| step.outside[side][rim] > gap;
            let after = steps.iter().rposition(is_out)?;
            let Some(before) = steps[..after].iter().rposition(|step| !is_out(step)) else {
                return Some([steps[0].lay.distance, steps[0].beside[rim]]);
            };
            let (a, b) = (&steps[before], &steps[before + 1]);
            let (from, to) = (a.outside[side][rim], b.outside[side][rim]);
            let mix = |a: f64, b: f64| a + (b - a) * (gap - from) / (to - from);
            let on_parent = mix(a.beside[rim], b.beside[rim]);
            Some([mix(a.lay.distance, b.lay.distance), on_parent])
        };
        // A lay-by never leaves: its parent is open for as long as it sticks out.
        let out = steps.iter().rfind(|step| step.outside[side][side] > 0.0);
        let over = last
            .past
            .min((last.lay.distance - steps[0].lay.distance).abs());
        let ending = [
            last.lay.distance - over * SIGNS[self.end],
            out.unwrap_or(last).beside[side],
        ];
        let emerges = crossing(side, 0.0).unwrap_or(ending);
        let nose = crossing(1 - side, 0.0).unwrap_or(ending);
        let clear = crossing(1 - side, 2.0 * WALL_THICKNESS_METRES * metre).unwrap_or(nose);
        let parting = |road: usize, side, root| Parting {
            side,
            root,
            emerges: emerges[road],
            nose: nose[road],
            clear: clear[road],
        };
        let inner = side ^ usize::from(self.sense > 0.0);
        self.on_branch = parting(0, inner, steps[0].lay.distance);
        self.on_parent = parting(1, side, self.on_parent.root);
    }

    /// The distance at which the branch is at its own height again.
    fn returns(&self, branch: &Spline) -> f64 {
        let (clear, inwards) = (self.on_branch.clear, SIGNS[self.end]);
        let [least, most] = RETURN_METRES.map(|metres| metres * branch.metre);
        let handles = (0..branch.handles.len()).map(|index| branch.distance_of(index as f64));
        let beyond = handles.map(|distance| (distance - clear) * inwards);
        let run = beyond.filter(|&run| run >= least).fold(most, f64::min);
        branch.wrap(clear + run * inwards)
    }
}
