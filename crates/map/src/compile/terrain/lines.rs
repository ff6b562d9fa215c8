//! A road's spline as the centre line that carves land.

use chicane_scene::DVec3;
use chicane_terrain::{self as terrain, CentreLine, CentrePoint};

use super::Ground;
use crate::{
    compile::road::{MOST_RINGS, Spline},
    edit::tidy,
    source::{Road, Structure},
};

const SPACING_METRES: f64 = 4.0;
/// No road changes land that is further from its middle than this.
const REACH_METRES: f64 = 300.0;
/// A road that is wider carves only this much, and one that is higher or lower nothing.
const WIDEST_METRES: f64 = 200.0;
const HIGHEST_METRES: f64 = 10_000.0;

/// The middle of a road, in the map's own coordinates.
pub(crate) struct Middle(CentreLine);

/// Each stretch is divided on its own, so that a drag leaves the far points as they were.
pub(crate) fn middle_of(road: &Road, spline: &Spline) -> Middle {
    let spacing = (SPACING_METRES * spline.metre).max(spline.length() / MOST_RINGS as f64);
    let closed = spline.is_closed();
    let mut points = Vec::new();
    for (index, handle) in road.handles.iter().enumerate() {
        let structure = match handle.structure {
            Structure::Ground => terrain::Structure::Ground,
            Structure::Tunnel => terrain::Structure::Tunnel,
            Structure::Bridge | Structure::Floating => terrain::Structure::Bridge,
        };
        let [from, to] = [index, index + 1].map(|it| spline.distance_of(it as f64));
        let count = ((to - from) / spacing).ceil().max(1.0);
        points.extend((0..count as u32).map(|step| {
            let station = spline.at(from + (to - from) * f64::from(step) / count);
            // Rounding hides the last digits, which depend on the length of all that comes before.
            let position = station.position.map(tidy::measured);
            let mut point = CentrePoint::new(position, tidy::measured(station.width), structure);
            point.bank = tidy::measured(station.bank);
            point
        }));
    }
    Middle(CentreLine { points, closed })
}

impl Middle {
    /// The parts of it that are on or by some land, in that land's metres.
    pub fn over(&self, ground: &Ground) -> Vec<CentreLine> {
        let half = ground.world.land().size() / 2.0;
        let limits = DVec3::new(half + REACH_METRES, half + REACH_METRES, HIGHEST_METRES);
        let is_near = |it: &CentrePoint| {
            let offset = it.position - DVec3::new(half, half, 0.0);
            offset.abs().cmple(limits).all()
        };
        let mut points = self.0.points.clone();
        for point in &mut points {
            point.position = ground.inward(point.position);
            point.width = (point.width / ground.metre).min(WIDEST_METRES);
        }
        let Some(far) = points.iter().position(|it| !is_near(it)) else {
            return vec![CentreLine { points, ..self.0 }];
        };
        if self.0.closed {
            points.rotate_left(far);
        }
        let runs = points.split(|it| !is_near(it)).filter(|run| run.len() > 1);
        let line = |run: &[CentrePoint]| CentreLine {
            points: run.into(),
            closed: false,
        };
        runs.map(line).collect()
    }
}
