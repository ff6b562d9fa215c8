//! The map that a track of tiles starts from.

use chicane_map::{Map, MapError, Source};
use chicane_scene::{Changes, Content, DVec3, Edit};

/// The grid is 1.7 km from corner to corner, and all of it should show from above.
const FOG_METRES: f64 = 8000.0;

pub fn map() -> Result<Map, MapError> {
    let mut source = Source::default();
    source.environment.fog_distance = FOG_METRES;
    let mut map = Map::new(&source)?;
    let grid = Edit::create("tiles", DVec3::ZERO, []);
    let made = map.edit(&grid, &mut Changes::default());
    made.map(|_| map)
        .map_err(|it| MapError::new("the grid", it))
}
