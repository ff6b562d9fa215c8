//! A road that runs into the land or an embankment, or passes too low under another road.

use std::collections::BTreeSet;

use chicane_map::compile::road::{Spline, Station};
use chicane_scene::{Bounds, Collision, DVec3, Edit, Id};

use crate::{
    Problem,
    course::Course,
    ground::{Piece, RIDE_HEIGHT, STRAYED},
    triangle::least,
};

const SPACING: f64 = 4.0;
const MOST_STEPS: f64 = 8192.0;
/// The height that a car needs.
const HEADROOM: f64 = 2.0;
/// A mesh or box that is narrower may be a ramp that was put on the road.
const LAND: f64 = 50.0;
/// A bridge must be this high for a car to pass under its deck.
const LOWEST_BRIDGE: f64 = 3.5;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (&road, spline) in &course.roads {
        let stations = Vec::from_iter(stations(course, spline));
        let met = stations.windows(2).filter_map(|pair| {
            let (cover, at) = obstacle(course, [pair[0].1, pair[1].1])?;
            Some((pair[0], cover, at))
        });
        let mut met = Vec::from_iter(met);
        met.dedup_by(|next, last| {
            next.1.sector() == last.1.sector() && next.2.distance(last.2) < LAND * course.metre
        });
        problems.extend(in_generated_land(course, road, &stations));
        if met.is_empty() {
            let thirds = [0, 1, 2].map(|third| stations[stations.len() * third / 3]);
            let covers = thirds.map(|it| land_over(course, it.1.position));
            if let [Some((at, cover)), Some(_), Some(_)] = covers {
                met.push((thirds[0], cover, at));
            }
        }
        problems.extend(met.into_iter().map(|(place, cover, at)| {
            let (piece, id) = (cover.sector(), Id::Handle(road, place.1.handle as u32));
            let words = match (course.roads.contains_key(&piece), cover.face.collision) {
                (true, Collision::Road) => "runs into the embankment of",
                (true, _) => "has too little headroom under",
                (false, _) => "goes under the ground of",
            };
            let message = format!("The road {words} {}", Id::Piece(piece));
            let problem = Problem::warning("road-buried", id, message).at(at);
            problem.fix("Bridge it", bridge(course, road, place, piece))
        }));
    }
    problems
}

/// Generated land gives way to roads, but not to one that is banked on its side, or too wide.
fn in_generated_land(course: &Course, road: u32, stations: &[(f64, Station)]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (&land, terrain) in &course.survey.scene.terrains {
        let buried = stations.iter().map(|(_, station)| {
            let lanes = station.edges().map(|it| it.midpoint(station.position));
            let mut cars = lanes
                .into_iter()
                .map(|it| it + station.up * RIDE_HEIGHT * course.metre);
            Some((station.handle, cars.find(|&it| terrain.is_solid(it))?))
        });
        let buried = Vec::from_iter(buried);
        let firsts = buried.split(Option::is_none).filter_map(|it| *it.first()?);
        problems.extend(firsts.map(|(handle, at)| {
            let message = format!("The road goes under the ground of {}", Id::Piece(land));
            Problem::warning("road-buried", Id::Handle(road, handle as u32), message).at(at)
        }));
    }
    problems
}

/// Cross-sections from end to end, with their distances.
pub fn stations(course: &Course, spline: &Spline) -> impl Iterator<Item = (f64, Station)> {
    let steps = (spline.length() / (SPACING * course.metre)).clamp(1.0, MOST_STEPS) as u32;
    let distances = (0..=steps).map(move |it| spline.length() * f64::from(it) / f64::from(steps));
    distances.map(|distance| (distance, spline.at(distance)))
}

/// What a car meets between two stations, other than a wall that stands on the road.
fn obstacle(course: &Course, ends: [Station; 2]) -> Option<(Piece, DVec3)> {
    let met = |height: f64| {
        let leg = ends.map(|it| it.position + it.up * height * course.metre);
        let near = course.ground.built_in(Bounds::of(leg));
        let solid = near.filter(|it| it.face.collision != Collision::None);
        let mut facing = solid.filter(|it| it.triangle.normal().dot(leg[1] - leg[0]) < 0.0);
        facing.find_map(|it| Some((it, it.triangle.crossing(leg)?)))
    };
    let is_road = |it: &Piece| course.roads.contains_key(&it.sector());
    match met(RIDE_HEIGHT) {
        Some(low) => (low.0.is_road && (is_road(&low.0) || is_land(course, &low.0))).then_some(low),
        None => met(HEADROOM).filter(|it| is_road(&it.0)),
    }
}

/// The land that a road lies under, even if it never comes out.
fn land_over(course: &Course, at: DVec3) -> Option<(DVec3, Piece)> {
    let column = Bounds::of([at, at + DVec3::Z * STRAYED * course.metre]);
    let faces = course.ground.built_in(column);
    let faces = faces.filter_map(|it| Some((it.triangle.plumb(at)?, it)));
    let faces = faces.filter(|it| it.0.z <= column.max.z);
    let over = faces.filter(|it| it.0.z > at.z + RIDE_HEIGHT * course.metre);
    let lowest = least(over, |it| it.0.z);
    lowest.filter(|it| it.1.is_road && is_land(course, &it.1))
}

fn is_land(course: &Course, face: &Piece) -> bool {
    let is_wide = |size: DVec3| size.x.min(size.y) > LAND * course.metre;
    let tile = course.survey.scene.grids.get(&face.sector());
    let tile = tile.and_then(|track| Some(track.tile(track.brick(face.id)?)));
    tile.is_some_and(|it| it.land.is_some())
        || course.curve(face.sector()).is_none()
            && !course.roads.contains_key(&face.sector())
            && (course.mesh(face.sector())).is_some_and(|it| is_wide(it.bounds.size()))
}

/// Makes a bridge of each stretch of `cover` whose embankment may reach a place on `road`.
fn bridge(course: &Course, road: u32, (along, low): (f64, Station), cover: u32) -> Option<Edit> {
    let spline = course.roads.get(&cover)?;
    let is_over = |&(distance, high): &(f64, Station)| {
        let way = high.position - low.position;
        let reach = high.width + low.width + 2.0 * way.z;
        let apart = (distance - along).abs();
        let round = spline.is_closed().then(|| spline.length() - apart);
        // A road that climbs from here is not over it.
        let is_ahead = cover == road && apart.min(round.unwrap_or(apart)) < 2.0 * reach;
        way.z > LOWEST_BRIDGE * course.metre && way.truncate().length() < reach && !is_ahead
    };
    let over = stations(course, spline).filter(is_over);
    let handles = BTreeSet::from_iter(over.map(|it| Id::Handle(cover, it.1.handle as u32)));
    let is_grounded =
        |id: &Id| course.survey.content.get(*id, "structure") == Some("ground".into());
    let grounded = Vec::from_iter(handles.into_iter().filter(is_grounded));
    (!grounded.is_empty()).then(|| Edit::set(grounded, "structure", "bridge"))
}
