//! The line that the corridor is kept around, and how far each place is from it.

use chicane_map::{Source, compile::line};
use chicane_scene::{Bounds, DVec2, DVec3, sin_cos_degrees};
use spade::{DelaunayTriangulation, Triangulation};

use super::net::plan_point;

/// How many metres of land are kept on each side of the race.
pub(in crate::compile) const REACH: f64 = 240.0;
/// Things are kept within this, so that land lies behind them.
pub(super) const INNER_REACH: f64 = REACH * 0.7;
const SPACING: f64 = 12.0;
/// A longer line is no circuit that POD can hold.
const LONGEST: f64 = 30_000.0;
/// With no race, all land counts as this far from one.
const NOWHERE: f64 = 100.0;

pub(super) struct Spine {
    /// Empty if the map has no circuit on its land. All of the land is then kept.
    pub points: Vec<DVec2>,
    finder: DelaunayTriangulation<spade::Point2<f64>>,
    /// The box around the land, in metres.
    pub land: Bounds,
}

impl Spine {
    pub fn new(source: &Source, scale: f64, land: Bounds) -> Self {
        let is_on_land = |it: &DVec2| land.touches(Bounds::of([it.extend(land.min.z)]));
        let lines = source.routes.values().filter_map(|it| line::of(source, it));
        let mut circuits = lines.filter(|it| it.closed).filter_map(|line| {
            let corners = Vec::from_iter(line.points.iter().map(|it| it.truncate() * scale));
            evenly(&corners)
        });
        let mut points = circuits.next().unwrap_or_default();
        if !points.iter().any(is_on_land) {
            points.clear();
        }
        let mut finder = DelaunayTriangulation::new();
        points.retain(|&it| finder.insert(plan_point(it)).is_ok());
        Self {
            points,
            finder,
            land,
        }
    }

    pub fn length(&self) -> f64 {
        self.points.len() as f64 * SPACING
    }

    /// How far a place is from the race, seen from above.
    pub fn away(&self, point: DVec2) -> f64 {
        let nearest = self.finder.nearest_neighbor(plan_point(point));
        nearest.map_or(NOWHERE, |it| {
            point.distance(DVec2::new(it.position().x, it.position().y))
        })
    }

    /// Whether what reaches `radius` from a place comes well within the corridor.
    pub fn holds(&self, point: DVec2, radius: f64) -> bool {
        self.away(point) - radius < INNER_REACH
    }

    /// The box around the corridor, at the land's heights.
    pub fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.land;
        let around = |it: &DVec2| [(it - REACH).extend(min.z), (it + REACH).extend(max.z)];
        let corners = self.points.iter().flat_map(around);
        match self.points.is_empty() {
            true => self.land,
            false => Bounds::of(corners.map(|it| it.clamp(min, max))),
        }
    }

    /// Places along the corridor's outline, in no order.
    pub fn rim(&self) -> Vec<DVec2> {
        let [low, high] = [self.land.min + 0.01, self.land.max - 0.01].map(DVec3::truncate);
        if self.points.is_empty() {
            let steps = (0..81).map(|it| DVec2::new((it % 9).into(), (it / 9).into()) / 8.0);
            let outer = steps.filter(|it| it.min_element() == 0.0 || it.max_element() == 1.0);
            return outer.map(|it| low + (high - low) * it).collect();
        }
        let ways = (0..24).map(|it| DVec2::from(sin_cos_degrees(15.0 * f64::from(it))) * REACH);
        let ways = Vec::from_iter(ways);
        let around = |&it: &DVec2| ways.iter().map(move |way| it + way);
        let mut rim = Vec::<DVec2>::new();
        for point in self.points.iter().step_by(3).flat_map(around) {
            let kept = point.clamp(low, high);
            let is_apart = |other: &DVec2| other.distance(kept) > REACH * 0.55;
            if rim.iter().rev().all(is_apart) && self.away(point) > REACH * 0.97 {
                rim.push(kept);
            }
        }
        rim
    }
}

/// Points at even steps along a closed line.
fn evenly(corners: &[DVec2]) -> Option<Vec<DVec2>> {
    let (mut points, mut passed) = (Vec::new(), 0.0);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let end = Some(passed + from.distance(to)).filter(|&it| it < LONGEST)?;
        while points.len() as f64 * SPACING < end {
            points.push(from.move_towards(to, points.len() as f64 * SPACING - passed));
        }
        passed = end;
    }
    Some(points)
}
