//! Copied tiles as text. They go by name, so that they paste into any track whose set has them.

use std::collections::BTreeSet;

use chicane_scene::{
    Id,
    tiles::{Brick, Grid, NamedBrick, TileTrack},
};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::from_named;
use crate::Refusal;

const VERSION: u32 = 1;
const MOST_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Copied {
    /// The version. It comes first, so that a newer one is refused before anything else is.
    #[serde(deserialize_with = "known_version")]
    chicane_tiles: u32,
    tiles: Vec<NamedBrick>,
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format!(
            "they are of version {other}, and this Chicane reads version {VERSION}"
        ))),
    }
}

/// Tiles as text for the clipboard and for [`Edit::Paste`](chicane_scene::Edit::Paste).
pub fn copy(track: &TileTrack, ids: &[Id]) -> String {
    let bricks = (BTreeSet::from_iter(ids).into_iter()).filter_map(|&id| track.brick(id));
    let copied = Copied {
        chicane_tiles: VERSION,
        tiles: bricks.map(|brick| track.named(brick)).collect(),
    };
    let layout = PrettyConfig::new().new_line("\n");
    ron::ser::to_string_pretty(&copied, layout).expect("names and numbers can be written")
}

/// Whether text is what [`copy`] writes, in any version.
pub fn is_copy(text: &str) -> bool {
    let inside = unmarked(text).trim_start().strip_prefix('(');
    inside.is_some_and(|inside| inside.trim_start().starts_with("chicane_tiles"))
}

/// The tiles in such text, where they were copied. `None` if the text is something else.
pub fn read_copy(track: &TileTrack, text: &str) -> Option<Result<Vec<Brick>, Refusal>> {
    let refusal = |Refusal(cause)| Refusal(format!("the copied tiles cannot be pasted: {cause}"));
    is_copy(text).then(|| read(track, unmarked(text)).map_err(refusal))
}

fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn read(track: &TileTrack, text: &str) -> Result<Vec<Brick>, Refusal> {
    if text.len() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(Refusal(format!("they are past the limit of {most} MiB")));
    }
    let copied: Copied = ron::from_str(text).map_err(|error| Refusal(error.to_string()))?;
    if copied.tiles.is_empty() {
        return Err(Refusal("there are none".into()));
    }
    let (side, heights) = (0..Grid::MAX_SIDE, -Grid::MAX_HEIGHT..=Grid::MAX_HEIGHT);
    let read = |named| {
        let brick @ Brick { cell, .. } = from_named(&track.set, named)?;
        match side.contains(&cell.column)
            && side.contains(&cell.row)
            && heights.contains(&cell.height)
        {
            true => Ok(brick),
            false => Err(Refusal(format!("{cell} is outside any grid"))),
        }
    };
    copied.tiles.iter().map(read).collect()
}
