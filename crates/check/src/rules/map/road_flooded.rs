//! A road that dips below the sea. The land is carved to fit a road, and the water runs in.

use chicane_map::compile::road::Station;
use chicane_scene::{DVec3, Id};

use super::road_buried::stations;
use crate::{Problem, course::Course, triangle::least};

/// A car drives through shallower water.
const DEEP: f64 = 0.3;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (&land, terrain) in &course.survey.scene.terrains {
        // A tunnel below the sea has its bed above it.
        let depth = |at: DVec3| {
            let depth = terrain.sea_level(at.truncate())? - at.z;
            let is_open = || terrain.height(at.truncate()).is_some_and(|it| it < at.z);
            (depth > DEEP * course.metre && is_open()).then_some(depth)
        };
        for (&road, spline) in &course.roads {
            let depths = stations(course, spline).map(|(_, it)| Some((depth(it.position)?, it)));
            let depths = Vec::from_iter(depths);
            let floods = depths.split(Option::is_none);
            let deepest = floods.filter_map(|it| least(it.iter().flatten(), |it| -it.0));
            problems.extend(deepest.map(|&(depth, station): &(f64, Station)| {
                let (id, land) = (Id::Handle(road, station.handle as u32), Id::Piece(land));
                let message = format!("The road lies {depth:.1} under the sea of {land}");
                Problem::warning("road-flooded", id, message).at(station.position)
            }));
        }
    }
    problems
}
