//! A trigger plane that a car on the road can pass beside, over or under.

mod section;

use std::collections::BTreeMap;

use chicane_scene::{Bounds, DVec3, Direction, Edit, Hierarchy, Id, Kind, Level, Marker, Value};

use self::section::Section;
use super::lap_line::LAP;
use crate::{
    Problem,
    ground::{STRAYED, around},
    survey::Survey,
    triangle::{crossing, least, newell},
};

const RULE: &str = "plane-off-road";
/// A plane whose normal rises more than this lies flat, and is not meant to span anything.
const LYING: f64 = 0.7;
/// How far from a plane its racing line is looked for.
const REACH: f64 = 64.0;
/// The middle of a car is this high, and may miss the plane by `SLACK`.
const CAR: DVec3 = DVec3::Z;
const SLACK: f64 = 0.75;
/// How far a fitted plane reaches beyond and below the road, and at least above it.
const MARGIN: f64 = 1.0;
const HEADROOM: f64 = 6.0;

struct Plane<'a> {
    corners: &'a [DVec3],
    middle: DVec3,
    normal: DVec3,
    /// Level, and along the plane.
    across: DVec3,
}

/// The steps of one direction's racing lines.
struct Lines {
    steps: Vec<[DVec3; 2]>,
    tree: Hierarchy,
}

impl Lines {
    fn new(survey: &Survey, way: Direction) -> Self {
        let points = Level::ALL
            .iter()
            .flat_map(|&it| survey.beside(Id::Point(way, it, 0)));
        let steps = Vec::from_iter(points.flat_map(|(_, point)| {
            let next = point
                .next
                .iter()
                .filter_map(|next| survey.scene.markers.get(next));
            next.map(|next| [point.position, next.position])
        }));
        let tree = Hierarchy::new(steps.iter().copied().map(Bounds::of));
        Self { steps, tree }
    }

    /// In the order of the lines.
    fn within(&self, bounds: Bounds) -> impl Iterator<Item = [DVec3; 2]> {
        let mut near = self.tree.touching(bounds);
        near.sort_unstable();
        near.into_iter().map(|it| self.steps[it as usize])
    }
}

pub fn check(survey: &Survey) -> Vec<Problem> {
    let mut lines = BTreeMap::new();
    let problems = survey.markers(Kind::Plane).filter_map(|(id, marker)| {
        let way = id.direction()?;
        let lines = lines.entry(way).or_insert_with(|| Lines::new(survey, way));
        problem(survey, lines, id, marker)
    });
    problems.collect()
}

fn problem(survey: &Survey, lines: &Lines, id: Id, marker: &Marker) -> Option<Problem> {
    let report = |message: &str, is_missed: bool| {
        let problem = Problem::warning(RULE, id, message.into()).at(marker.position);
        problem.error_if(is_missed && is_needed(survey, id))
    };
    let Some(normal) = newell(&marker.outline).try_normalize() else {
        return Some(report("The plane has no area", true));
    };
    if normal.z.abs() > LYING {
        return None;
    }
    let plane = Plane {
        corners: &marker.outline,
        middle: marker.position,
        normal,
        across: DVec3::Z.cross(normal).normalize(),
    };
    let Some(section) = plane.section(survey, lines) else {
        return Some(report("No road passes through the plane", true));
    };
    let is_missed = !plane.catches(section.start);
    let message = match is_missed {
        true => "The plane no longer spans the road: cars miss it",
        false if section.places.iter().all(|&place| plane.catches(place)) => return None,
        false => "The plane spans only a part of the road",
    };
    let edit = Edit::set([id], "corners", plane.fitted(&section));
    Some(report(message, is_missed).fix("Fit it to the road", edit))
}

/// Whether a lap does not count without it.
fn is_needed(survey: &Survey, plane: Id) -> bool {
    let way = plane.direction().unwrap_or_default();
    let mut checkpoints = survey.beside(Id::Checkpoint(way, 0));
    survey.actions(plane).contains(LAP)
        || checkpoints.any(|(id, _)| survey.number(id, "plane") == plane.index().map(f64::from))
}

impl Plane<'_> {
    /// The road where the nearest racing line passes, or else at the plane's middle.
    fn section(&self, survey: &Survey, lines: &Lines) -> Option<Section> {
        let reach = REACH + Bounds::of(self.corners.iter().copied()).size().length() / 2.0;
        let steps = lines.within(around(self.middle, reach));
        let passes = steps.filter_map(|step| crossing(step, self.middle, self.normal));
        let pass = least(passes, |it| it.distance(self.middle));
        let pass = pass.filter(|it| it.distance(self.middle) <= reach);
        let starts = pass.into_iter().chain([self.middle]);
        let mut roads =
            starts.filter_map(|it| survey.ground.road_at(it, STRAYED.max(reach - REACH)));
        let (start, piece) = roads.next()?;
        Some(Section::new(
            &survey.ground,
            start,
            piece.face.surface,
            self.across,
        ))
    }

    /// Whether a car at this place on the road passes through it.
    fn catches(&self, place: DVec3) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&from, &to)| {
            let inward = self.normal.cross(to - from).normalize_or_zero();
            inward.dot(place + CAR - from) >= -SLACK
        })
    }

    /// The corners of a rectangle around the road, in the same plane and the same order.
    fn fitted(&self, section: &Section) -> Value {
        let up = self.normal.cross(self.across);
        let flat = |point: DVec3| {
            let offset = point - self.middle;
            DVec3::new(offset.dot(self.across), offset.dot(up), 0.0)
        };
        let old = Bounds::of(self.corners.iter().copied().map(flat));
        let road = Bounds::of(section.places.iter().copied().map(flat));
        let half_width = (road.size().x / 2.0 + MARGIN).max(old.size().x / 2.0);
        let [left, right] = [-half_width, half_width].map(|it| road.centre().x + it);
        let bottom = road.min.y - MARGIN;
        let top = (road.max.y + HEADROOM).max(bottom + old.size().y);
        let mut new = [(left, bottom), (right, bottom), (right, top), (left, top)]
            .map(|(x, y)| self.middle + self.across * x + up * y);
        let side = (self.corners[0] - self.middle).normalize_or_zero();
        let middle = new[0].midpoint(new[2]);
        let first = least(0..4, |&corner| -side.dot(new[corner] - middle));
        new.rotate_left(first.unwrap_or_default());
        Value::List(new.iter().flat_map(DVec3::to_array).collect())
    }
}
