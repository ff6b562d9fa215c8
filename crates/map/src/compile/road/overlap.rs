//! What a road leaves out where it shares the ground with a parent or a branch.
//!
//! The parent keeps its whole carriageway. The branch's carriageway is cut back to that, the
//! parent's kerb to the branch's carriageway, and the branch's kerbs to the parent's. Walls and
//! embankments stop where the rims of the two cross.

use chicane_scene::DVec3;

use super::{
    Spline,
    footprint::Footprint,
    junction::{Junction, Parting},
    rings::{Ring, Rings},
    spline::has,
};

/// How far the parent's far side is taken to reach, so that no scrap of the branch shows beyond it.
const BEYOND_METRES: f64 = 6.0;
const SNAP_METRES: f64 = 0.3;

/// A junction, as one of its two roads has it. Ranges are that road's distances, lowest first.
pub(super) struct Overlap {
    /// All that the junction may touch.
    pub range: [f64; 2],
    pub parting: Parting,
    /// Where the left and right side have no wall, verge or embankment.
    pub gaps: [Option<[f64; 2]>; 2],
    /// Whether the other road's wall goes on from where the outer rims cross.
    pub is_wall_continued: bool,
    pub is_branch: bool,
    /// Whether the other road has a deck here, under which this one's embankments show.
    pub is_under_deck: bool,
    /// What is cut out of the carriageway, the left and right kerb, and the underside.
    pub cuts: [Option<Footprint>; 4],
}

pub(super) fn ordered(a: f64, b: f64) -> [f64; 2] {
    [a.min(b), a.max(b)]
}

/// Both roads of a junction, near it.
struct Meeting {
    /// The branch's, then the parent's.
    partings: [Parting; 2],
    ranges: [[f64; 2]; 2],
    pairs: [Vec<[Ring; 2]>; 2],
}

impl Meeting {
    fn new(junction: &Junction, rings: [&Rings; 2]) -> Self {
        let partings = [junction.on_branch, junction.on_parent];
        let margin = junction.parent.at(junction.on_parent.root).width;
        let ranges = partings.map(|it| {
            let [from, to] = ordered(it.root, it.clear);
            [from - margin, to + margin]
        });
        let mut meeting = Self {
            partings,
            ranges,
            pairs: [0, 1].map(|road| rings[road].around(ranges[road])),
        };
        // The meshes' straight edges cross elsewhere than the true curves do.
        let inner = partings[0].side;
        let (emerges, nose) = (meeting.crossing(1 - inner), meeting.crossing(inner));
        for (road, parting) in meeting.partings.iter_mut().enumerate() {
            parting.emerges = emerges.map_or(parting.emerges, |it| it[road]);
            if let Some(nose) = nose.filter(|_| partings[0].clear != partings[0].nose) {
                (parting.nose, parting.clear) =
                    (nose[road], parting.clear + nose[road] - parting.nose);
            }
        }
        meeting
    }

    /// Both distances at which a rim of the branch last comes out over the parent's.
    fn crossing(&self, rim: usize) -> Option<[f64; 2]> {
        let [branch, parent] = self.partings;
        let outwards = super::SIGNS[parent.side] * 1.0_f64.copysign(branch.clear - branch.root);
        let pairs = self.pairs[0].iter();
        let pairs = pairs.flat_map(|own| self.pairs[1].iter().map(move |other| (own, other)));
        let crossings = pairs.filter_map(|(own, other)| {
            let [a, b] = own.map(|ring| ring.rims[rim].truncate());
            let [c, d] = other.map(|ring| ring.rims[parent.side].truncate());
            let sine = (d - c).perp_dot(b - a);
            let shares = [
                (d - c).perp_dot(c - a) / sine,
                (b - a).perp_dot(c - a) / sine,
            ];
            let is_out = sine * outwards > 1e-9 * a.distance(b) * c.distance(d);
            let at = |[from, to]: &[Ring; 2], share| {
                from.distance + (to.distance - from.distance) * share
            };
            (is_out && shares.iter().all(|share| (0.0..=1.0).contains(share)))
                .then(|| [at(own, shares[0]), at(other, shares[1])])
        });
        let from_root = |crossing: &[f64; 2]| (crossing[0] - branch.root).abs();
        crossings.max_by(|a, b| from_root(a).total_cmp(&from_root(b)))
    }

    fn has_deck(&self, road: usize, spline: &Spline) -> bool {
        let mut handles = self.pairs[road]
            .iter()
            .map(|pair| &spline.handles[pair[0].handle]);
        handles.any(super::deck::has_deck)
    }

    fn footprint(&self, road: usize, metre: f64, line: impl Fn(&Ring) -> [DVec3; 2]) -> Footprint {
        let quads = self.pairs[road].iter().map(|pair| {
            let [[a, b], [d, c]] = pair.each_ref().map(&line);
            [a, b, c, d]
        });
        Footprint {
            quads: quads.collect(),
            snap: SNAP_METRES * metre,
            tolerance: 1e-6 * metre,
        }
    }
}

fn has_wall(spline: &Spline, distance: f64, side: usize) -> bool {
    has(spline.handles[spline.at(distance).handle].walls, side)
}

impl Overlap {
    /// `rings` are the branch's, then the parent's.
    pub fn of_branch(junction: &Junction, rings: [&Rings; 2]) -> Self {
        let (meeting, metre) = (Meeting::new(junction, rings), junction.parent.metre);
        let [parting, other] = meeting.partings;
        let footprint = |line: &dyn Fn(&Ring) -> [DVec3; 2]| {
            Some(meeting.footprint(1, metre, |ring| {
                let (mut line, far) = (line(ring), 1 - other.side);
                line[far] += ring.shoulders[far].normalize_or_zero() * (BEYOND_METRES * metre);
                line
            }))
        };
        let under = |ring: &Ring| super::deck::underside(ring, metre);
        let end = |side| {
            if side == parting.side {
                parting.nose
            } else {
                parting.emerges
            }
        };
        Self {
            range: meeting.ranges[0],
            parting,
            gaps: [0, 1].map(|side| Some(ordered(parting.root, end(side)))),
            is_wall_continued: has_wall(&junction.parent, other.emerges, other.side),
            is_branch: true,
            is_under_deck: meeting.has_deck(1, &junction.parent),
            cuts: [
                footprint(&|ring| ring.edges),
                footprint(&|ring| ring.rims),
                footprint(&|ring| ring.rims),
                footprint(&under),
            ],
        }
    }

    pub fn of_parent(junction: &Junction, branch: &Spline, rings: [&Rings; 2]) -> Self {
        let meeting = Meeting::new(junction, rings);
        let [other, parting] = meeting.partings;
        let (mut gaps, mut cuts) = ([None; 2], [None, None, None, None]);
        gaps[parting.side] = Some(ordered(parting.emerges, parting.nose));
        let mut footprint = meeting.footprint(0, branch.metre, |ring| ring.edges);
        // The branch has come to this road's height already.
        footprint.snap = 0.0;
        cuts[1 + parting.side] = Some(footprint);
        Self {
            range: meeting.ranges[1],
            parting,
            gaps,
            is_wall_continued: has_wall(branch, other.emerges, 1 - other.side),
            is_branch: false,
            is_under_deck: meeting.has_deck(0, branch),
            cuts,
        }
    }
}
