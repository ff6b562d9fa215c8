//! The edit options for grids of tiles, in a map or in a game's track.

mod list;
mod request;

use chicane_scene::{
    Edit, Id,
    tiles::{Cell, Grid},
};
use chicane_tiles::land::Earthwork;

pub use self::{
    list::TileListing,
    request::{Choice, TileRequest, spell_out},
};
use super::{request::Request, table::EditOption, words::Words};

pub const SAVE_SET: &str = "save-tile-set";

type Made = Result<Request, String>;

pub const OPTIONS: &[EditOption] = &[
    (
        "place",
        "TILE COLUMN ROW HEIGHT ROTATION",
        "Put a tile anywhere, and repair nothing; ROTATION is 0 to 3 quarter turns anticlockwise",
        |words| {
            let name = words.text().into();
            let cell = Cell::new(words.whole()?, words.whole()?, words.whole()?);
            let turns = words.choice(&[0, 1, 2, 3], |it| ["0", "1", "2", "3"][usize::from(it)])?;
            asked(TileRequest::Place(name, cell, turns))
        },
    ),
    (
        "extend",
        "TILE",
        "Add one of --list offers at the road's end, and repair all around it",
        |words| asked(TileRequest::Extend(words.text().into())),
    ),
    (
        "retract",
        "",
        "Take the last tile off the road's end, and repair all around it",
        |_| asked(TileRequest::Retract),
    ),
    (
        "close-circuit",
        "",
        "Build a short road from the road's end to the start",
        |_| asked(TileRequest::CloseCircuit),
    ),
    (
        "cursor",
        "NUMBER",
        "Go on from another open end, one of --list cursors",
        |words| asked(TileRequest::Cursor(words.index()? as usize)),
    ),
    (
        "raise-land",
        "CORNERS",
        "Raise corners by a step, written 'COLUMN,ROW ...'; each number may be a range like 3-6",
        |words| land(words, Earthwork::Raise),
    ),
    ("lower-land", "CORNERS", "Lower them by a step", |words| {
        land(words, Earthwork::Lower)
    }),
    ("flood-land", "CORNERS", "Put them under water", |words| {
        land(words, Earthwork::Flood)
    }),
    (
        "resize-grid",
        "WEST EAST NORTH SOUTH",
        "Add so many columns or rows on each side; a negative number takes them away",
        |words| {
            let sides = [
                words.whole()?,
                words.whole()?,
                words.whole()?,
                words.whole()?,
            ];
            asked(TileRequest::Resize(sides))
        },
    ),
    (
        "add-grid",
        "COLUMNS ROWS X Y Z",
        "Add a grid of grass to a map, with its start tile at a place",
        |words| {
            let sides = [("columns", words.index()?), ("rows", words.index()?)];
            let fields = sides.map(|(name, count)| (name, count.into()));
            Ok(Request::Edit(Edit::create("tiles", words.point()?, fields)))
        },
    ),
    (
        "grid",
        "PIECE",
        "In a map with several grids, choose the one for the options that follow",
        |words| {
            let word = words.text();
            match (word.parse(), word.parse()) {
                (Ok(Id::Piece(number)), _) | (_, Ok(number)) => asked(TileRequest::Grid(number)),
                _ => Err(format!("PIECE must be like piece:3 or 3, not {word:?}")),
            }
        },
    ),
    (
        "load-tile-set",
        "FILE",
        "Give a map's grid the tile set in a RON file, or with `standard` our own",
        |words| asked(TileRequest::LoadSet(words.text().into())),
    ),
    (
        "reload-tile-sets",
        "",
        "Read again the file of each loaded tile set",
        |_| asked(TileRequest::ReloadSets),
    ),
    (
        SAVE_SET,
        "FILE",
        "Write the grid's tile set as a RON file, to start your own from",
        |words| asked(TileRequest::SaveSet(words.text().into())),
    ),
];

fn asked(request: TileRequest) -> Made {
    Ok(Request::Tiles(request))
}

fn land(words: &mut Words, work: Earthwork) -> Made {
    let text = words.text();
    let tight = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    let refusal = || format!("CORNERS must be written like '3,4 5-8,4-6', not {text:?}");
    let mut corners = Vec::new();
    for word in tight.replace(';', " ").split_whitespace() {
        let (columns, rows) = word.split_once(',').ok_or_else(refusal)?;
        corners.extend(area(columns, rows).ok_or_else(refusal)?);
        if corners.len() > 2 * Grid::MAX_AREA as usize {
            return Err("CORNERS are more than any grid has".into());
        }
    }
    match corners.is_empty() {
        true => Err(refusal()),
        false => asked(TileRequest::Land(corners, work)),
    }
}

/// Each column and row, given a number or a range like `3-6` of each.
pub fn area(columns: &str, rows: &str) -> Option<impl Iterator<Item = (i32, i32)> + use<>> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (first, last): (i32, i32) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (first <= last && last <= Grid::MAX_SIDE).then_some(first..=last)
    };
    let (columns, rows) = (range(columns)?, range(rows)?);
    Some(rows.flat_map(move |row| columns.clone().map(move |column| (column, row))))
}
