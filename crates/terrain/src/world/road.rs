//! The roads that a world is given, and their division into segments.

use chicane_scene::{DVec2, DVec3};

use super::{
    MOST_HEIGHT_METRES, MOST_METRES,
    rect::Rect,
    segment::{Joint, Segment},
};
use crate::{Road, Structure};

const WIDEST_METRES: f64 = 200.0;
/// Land does not follow a road that is banked more than this.
const STEEPEST_BANK_DEGREES: f64 = 60.0;
const LONGEST_SEGMENT_METRES: f64 = 16.0;
/// A segment is flat, so it spans only this much change of bank.
const MOST_TWIST_DEGREES: f64 = 1.0;
/// How many segments share a box in searches.
const GROUP: usize = 16;

/// The middle of a road, in metres, which runs straight from point to point.
///
/// For a road piece, take the stations of its spline about 4 m apart, and at every handle. Divide
/// each stretch between two handles on its own: then a drag leaves the far points as they were, and
/// dirties only the chunks nearby.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CentreLine {
    /// In order.
    pub points: Vec<CentrePoint>,
    /// Whether the last point leads back to the first.
    pub closed: bool,
}

/// A point of a [`CentreLine`], and the stretch from it to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CentrePoint {
    /// The middle of the carriageway.
    pub position: DVec3,
    /// The width of the carriageway. Room for kerbs and walls is added.
    pub width: f64,
    /// Degrees by which the right edge is above the left.
    pub bank: f64,
    /// What carries or covers the stretch. A bare deck counts as a bridge.
    pub structure: Structure,
}

impl CentrePoint {
    /// A point with no banking.
    pub fn new(position: DVec3, width: f64, structure: Structure) -> Self {
        Self {
            position,
            width,
            bank: 0.0,
            structure,
        }
    }

    fn towards(&self, next: &Self, share: f64) -> Self {
        let bank = self.bank + (next.bank - self.bank) * share;
        Self {
            position: self.position + (next.position - self.position) * share,
            width: self.width + (next.width - self.width) * share,
            bank: bank.clamp(-STEEPEST_BANK_DEGREES, STEEPEST_BANK_DEGREES),
            structure: self.structure,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let limits = DVec2::splat(MOST_METRES).extend(MOST_HEIGHT_METRES);
        if !self.position.abs().cmple(limits).all() {
            Err(format!("its position must be within ±{limits}"))
        } else if !(0.0..=WIDEST_METRES).contains(&self.width) {
            Err(format!("its width must be from 0 to {WIDEST_METRES} m"))
        } else if !(-360.0..=360.0).contains(&self.bank) {
            Err("its bank must be from -360° to 360°".into())
        } else {
            Ok(())
        }
    }
}

impl From<&Road> for CentreLine {
    fn from(road: &Road) -> Self {
        let points = road.points.iter();
        let points = points.map(|it| CentrePoint::new(it.position, it.width, it.structure));
        Self {
            points: points.collect(),
            closed: road.closed,
        }
    }
}

impl CentreLine {
    /// The stretches that have a length when seen from above.
    fn stretches(&self) -> impl Iterator<Item = (&CentrePoint, &CentrePoint)> {
        let pairs = self.points.iter().zip(self.points.iter().cycle().skip(1));
        let count = self.points.len().saturating_sub(usize::from(!self.closed));
        let pairs = pairs.take(count);
        pairs.filter(|&stretch| chord(stretch).length() > 1e-3)
    }

    pub(super) fn segment_count(&self) -> usize {
        self.stretches().map(parts).sum()
    }
}

fn chord((from, to): (&CentrePoint, &CentrePoint)) -> DVec2 {
    (to.position - from.position).truncate()
}

fn parts(stretch: (&CentrePoint, &CentrePoint)) -> usize {
    let by_twist = (stretch.1.bank - stretch.0.bank).abs() / MOST_TWIST_DEGREES;
    let by_length = chord(stretch).length() / LONGEST_SEGMENT_METRES;
    by_length.max(by_twist).ceil() as usize
}

/// A road that is ready to be searched.
#[derive(Debug)]
pub(super) struct Carving {
    pub line: CentreLine,
    pub segments: Vec<Segment>,
    groups: Vec<Rect>,
    reach: Rect,
}

impl Carving {
    pub fn new(line: CentreLine) -> Self {
        let stretches = Vec::from_iter(line.stretches());
        let (count, mut segments) = (stretches.len(), Vec::new());
        for (index, &(from, to)) in stretches.iter().enumerate() {
            let joint = |other: usize, is_end: bool| match is_end && !line.closed {
                true => Joint::END,
                false => Joint {
                    way: Some(chord(stretches[other % count]).normalize()),
                    is_portal: stretches[other % count].0.structure != Structure::Tunnel,
                },
            };
            let before = joint(index + count - 1, index == 0);
            let after = joint(index + 1, index + 1 == count);
            let parts = parts((from, to));
            segments.extend((0..parts).map(|part| {
                let ends = [part, part + 1].map(|it| from.towards(to, it as f64 / parts as f64));
                let joints = [
                    if part == 0 { before } else { Joint::END },
                    if part + 1 == parts { after } else { Joint::END },
                ];
                Segment::new(ends, joints)
            }));
        }
        let around = |group: &[Segment]| Rect::around(group.iter().map(|it| it.reach));
        let groups = Vec::from_iter(segments.chunks(GROUP).map(around));
        Self {
            reach: Rect::around(groups.iter().copied()),
            line,
            segments,
            groups,
        }
    }

    /// Adds the segments that reach into a rectangle.
    pub fn gather<'a>(&'a self, rect: Rect, found: &mut Vec<&'a Segment>) {
        if self.reach.touches(rect) {
            for (reach, group) in self.groups.iter().zip(self.segments.chunks(GROUP)) {
                if reach.touches(rect) {
                    found.extend(group.iter().filter(|it| it.reach.touches(rect)));
                }
            }
        }
    }

    /// The segments of each tunnel. One that spans the start of a loop comes as two that touch.
    pub fn tunnels(&self) -> impl Iterator<Item = &[Segment]> {
        let runs = self.segments.chunk_by(|a, b| a.structure == b.structure);
        runs.filter(|run| run[0].structure == Structure::Tunnel)
    }
}
