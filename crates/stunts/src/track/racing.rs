//! The derived routes as the scene's.

use chicane_scene::{DVec3, Route, tiles::TileTrack};
use chicane_tiles::race::{Ending, Race};

use super::Track;
use crate::Stop;

/// Of an ordinary road, in metres.
const HALF_WIDTH: f64 = 7.5;
/// How far behind the line the first car stands.
const RUN_UP: f64 = 18.0;

impl Track {
    pub(super) fn scene_routes(&self) -> Vec<Route> {
        let (tiles, derived) = (self.tiles(), self.routes());
        let mut routes = Vec::from_iter(derived.routes.iter().map(|stops| route(tiles, stops)));
        for (number, route) in routes.iter_mut().enumerate().skip(1) {
            route.name = format!("alternative {number}");
        }
        // The tiles' ways give a line that can be driven and timed, where they too reach the finish.
        let race = Race::of(tiles).filter(|it| it.ending != Ending::Open || !derived.is_complete);
        if let Some((main, race)) = routes.first_mut().zip(race) {
            let timed = race.route(tiles);
            (main.line, main.start, main.timing) = (timed.line, timed.start, timed.timing);
        }
        routes
    }
}

fn route(tiles: &TileTrack, stops: &[Stop]) -> Route {
    let floor = |index: usize| tiles.floor(stops[index.min(stops.len() - 1)].brick.cell);
    let mut route = Route::default();
    route.name = "main".into();
    for (index, &stop) in stops.iter().enumerate() {
        let ahead = floor(index + 1) - floor(index.saturating_sub(1));
        let path = path(tiles, stop, ahead);
        let middle = path[(path.len() - 1) / 2].midpoint(path[path.len() / 2]);
        let left = DVec3::Z.cross(ahead).normalize_or(DVec3::X) * HALF_WIDTH;
        route.checkpoints.push([middle + left, middle - left]);
        if index == 0 || stop.brick != stops[0].brick {
            route.line.extend(path);
        }
    }
    route.line.dedup_by(|a, b| a.distance(*b) < 1.0);
    let start = stops.first().filter(|it| tiles.tile(it.brick).is_start);
    route.start = start.map(|stop| {
        let ahead = stop.brick.turn() * DVec3::Y;
        (floor(0) - ahead * RUN_UP, ahead)
    });
    route
}

/// The middle of the road on a checkpoint's tile or, if that is not known, of its floor.
fn path(tiles: &TileTrack, stop: Stop, ahead: DVec3) -> Vec<DVec3> {
    let way = tiles.tile(stop.brick).ways.get(stop.passage);
    let local = way.map_or(&[][..], |way| &way.path);
    let mut path = Vec::from_iter(local.iter().map(|&it| tiles.point(stop.brick, it)));
    match path[..] {
        [] => path.push(tiles.floor(stop.brick.cell)),
        [first, .., last] if (last - first).dot(ahead) < 0.0 => path.reverse(),
        _ => {}
    }
    path
}
