//! The race that a grid's ways make.

mod leg;
mod network;
mod timing;

use chicane_scene::{
    Route, Scene,
    tiles::{Brick, TileTrack},
};

pub(crate) use leg::Joints;
pub use leg::Leg;
pub use network::{Ending, Race};

/// The number in the id of a grid's route is this plus the grid's, which no route of a map has.
const FIRST_ROUTE: u32 = 10_000_000;

/// The route from the start tile to the finish, with its line, gates and grid. If the road does not
/// get there, it leads as far as the road does. Without a start tile there is none.
pub fn route(track: &TileTrack) -> Option<Route> {
    Some(Race::of(track)?.route(track))
}

/// The same as [`route`], for a caller that knows which rows have start tiles.
pub fn route_from_rows(track: &TileTrack, rows: impl Iterator<Item = i32>) -> Option<Route> {
    let grid = &track.grid;
    let bricks =
        rows.flat_map(|row| (0..grid.columns()).flat_map(move |it| grid.bricks_at(it, row)));
    let starts = bricks.filter(|&brick| track.tile(brick).is_start);
    Some(Race::from_first(track, starts)?.route(track))
}

/// The grid of the scene that a route comes from, if it does.
pub fn grid_of<'a>(scene: &'a Scene, route: &Route) -> Option<&'a TileTrack> {
    let number = route.timing.as_ref()?.number.checked_sub(FIRST_ROUTE)?;
    scene.grids.get(&number)
}

/// Every start tile, row by row. The race begins at the first that has a way.
pub fn starts(track: &TileTrack) -> impl Iterator<Item = Brick> {
    let is_start = Vec::from_iter(track.set.tiles.iter().map(|tile| tile.is_start));
    (track.grid.bricks()).filter(move |brick| is_start[usize::from(brick.tile)])
}
