//! Turns an option for tiles into an edit that holds every choice made.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use chicane_document::{Document, MeshFiles, is_tile_set, read_tile_set};
use chicane_map::Map;
use chicane_scene::{
    Asset, Content, Edit, Id,
    tiles::{Brick, Cell, TileTrack},
};
use chicane_tiles::{
    brick, close_circuit,
    land::{self, Earthwork},
    race::{Ending, Race},
    retract,
    road::{self, Cursor},
    set,
};

use crate::commands::{
    edit::{request::Session, words::EVERY_LAYER},
    warn,
};

pub enum TileRequest {
    Place(String, Cell, u8),
    Extend(String),
    Retract,
    CloseCircuit,
    Cursor(usize),
    Land(Vec<(i32, i32)>, Earthwork),
    Resize([i32; 4]),
    Grid(u32),
    LoadSet(PathBuf),
    ReloadSets,
    SaveSet(PathBuf),
}

/// What `--grid` and `--cursor` have chosen.
#[derive(Default)]
pub struct Choice {
    pub grid: Option<u32>,
    cursor: Option<Cursor>,
}

/// Every grid of a document.
pub fn grids(content: &dyn Content) -> Vec<TileTrack> {
    match Map::of(content) {
        // This spares compiling its other pieces.
        Some(map) => map.tracks().cloned().collect(),
        None => content.read_scene().grids.into_values().collect(),
    }
}

/// Puts the tiles of each whole column among some ids in its place.
pub fn spell_out(ids: &mut Vec<Id>, content: &dyn Content) -> Result<()> {
    if !ids.iter().any(|id| matches!(id, Id::Tile(.., EVERY_LAYER))) {
        return Ok(());
    }
    let grids = grids(content);
    for id in std::mem::take(ids) {
        let Id::Tile(grid, column, row, EVERY_LAYER) = id else {
            ids.push(id);
            continue;
        };
        let (track, column, row) = (numbered(&grids, grid)?, column.into(), row.into());
        let (columns, rows) = (track.grid.columns(), track.grid.rows());
        ensure!(
            track.grid.contains(column, row),
            "the grid has {columns} columns and {rows} rows, counted from 0"
        );
        let layers = 0..track.grid.stack(column, row).len();
        ids.extend(layers.map(|layer| track.id(column, row, layer)));
    }
    Ok(())
}

fn numbered(grids: &[TileTrack], number: u32) -> Result<&TileTrack> {
    let found = grids.iter().find(|track| track.number == number);
    found.ok_or_else(|| match grids {
        [] => no_grid(),
        _ => anyhow!("there is no grid {number}; it has {}", pieces(grids)),
    })
}

fn no_grid() -> anyhow::Error {
    anyhow!("it has no grid of tiles; --add-grid adds one to a map")
}

fn pieces(grids: &[TileTrack]) -> String {
    Vec::from_iter(grids.iter().map(|it| Id::Piece(it.number).to_string())).join(", ")
}

impl Choice {
    pub fn of_grid(grid: u32) -> Self {
        Self {
            grid: Some(grid),
            cursor: None,
        }
    }

    /// The chosen grid, or else the only one.
    pub fn track(&self, content: &dyn Content) -> Result<TileTrack> {
        match (self.grid, &grids(content)[..]) {
            (Some(number), grids) => numbered(grids, number).cloned(),
            (None, []) => Err(no_grid()),
            (None, [only]) => Ok(only.clone()),
            (None, grids) => bail!("choose one of {} with --grid first", pieces(grids)),
        }
    }

    /// The chosen open end, or else the first.
    pub fn cursor(&self, track: &TileTrack) -> Result<Option<Cursor>> {
        let cursors = road::cursors(track);
        ensure!(
            self.cursor.is_none_or(|chosen| cursors.contains(&chosen)),
            "the end that --cursor chose is gone; choose again"
        );
        Ok(self.cursor.or(cursors.first().copied()))
    }

    fn open_end(&self, track: &TileTrack) -> Result<Cursor> {
        let cursor = self.cursor(track)?;
        cursor.context(match Race::of(track).map(|race| race.ending) {
            Some(Ending::Circuit) => {
                "the circuit is already closed, and no road has an open end; --remove a tile to make one"
            }
            _ => "no road has an open end; --place or --remove a tile to make one",
        })
    }
}

impl TileRequest {
    /// Whether it only says where the options after it work.
    pub fn is_choice(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::Cursor(_))
    }

    /// Its edit, if it has one.
    pub fn edit(self, document: &Document, session: &mut Session) -> Result<Option<Edit>> {
        let choice = &mut session.tiles;
        if let Self::Grid(number) = self {
            *choice = Choice::of_grid(number);
        }
        if let Self::ReloadSets = self {
            let followed = document.followed_tile_sets().into_iter();
            let edits = followed.map(|it| Ok(tile_set(&it.path)?.reload_tile_set(&it)));
            return Ok(Some(Edit::All(edits.collect::<Result<_>>()?)));
        }
        let track = &choice.track(document.content())?;
        let grid = track.number;
        Ok(Some(match self {
            Self::Place(name, cell, rotation) => {
                let tile = tile_named(track, &name)?;
                let placed = Brick {
                    cell,
                    tile,
                    rotation,
                };
                let label = format!("Place {}", track.tile(placed).name);
                brick::place(track, &[placed]).edit(track, label)
            }
            Self::Extend(id) => {
                let offer = road::extend(track, choice.open_end(track)?, &id)?;
                choice.cursor = choice.cursor.and(offer.next);
                (offer.change).edit(track, format!("Extend with {}", offer.id))
            }
            Self::Retract => {
                let change = retract(track, choice.open_end(track)?)?;
                if choice.cursor.is_some() {
                    let (old, new) = (road::cursors(track), road::cursors(&change.applied(track)?));
                    choice.cursor = new.into_iter().find(|it| !old.contains(it));
                }
                change.edit(track, "Take back a tile")
            }
            Self::CloseCircuit => {
                let change = close_circuit(track, choice.open_end(track)?)?;
                choice.cursor = None;
                change.edit(track, "Close the circuit")
            }
            Self::Land(corners, work) => {
                let label = match work {
                    Earthwork::Raise => "Raise the land",
                    Earthwork::Lower => "Lower the land",
                    _ => "Flood the land",
                };
                land::reshape(track, &corners, work)?.edit(track, label)
            }
            Self::Resize([west, east, north, south]) => {
                if let Some(Cursor { end }) = &mut choice.cursor {
                    end.cell = end.cell + Cell::new(west, north, 0);
                }
                Edit::ResizeGrid {
                    grid,
                    west,
                    east,
                    north,
                    south,
                }
            }
            Self::LoadSet(path) if path == Path::new("standard") => Edit::ImportTileSet {
                grid,
                file: Asset::new("standard.ron", set::STANDARD.as_bytes()),
                beside: Vec::new(),
                source: String::new(),
            },
            Self::LoadSet(path) => tile_set(&path)?.load_tile_set(Some(session.home), grid),
            Self::SaveSet(path) => {
                ensure!(is_tile_set(&path), "a tile set's name is like NAME.ron");
                let map = Map::of(document.content());
                let map = map.context("only a map holds its tile set; convert this to one")?;
                let file = map.tile_set_file(grid);
                let file = file.context("the map lacks the file of its tile set")?;
                session.files.push((path, file.to_vec()));
                return Ok(None);
            }
            Self::Cursor(index) => {
                let cursors = road::cursors(track);
                let count = cursors.len();
                let refusal = || format!("the open ends number {count}, counted from 0");
                choice.cursor = Some(*cursors.get(index).with_context(refusal)?);
                return Ok(None);
            }
            Self::Grid(_) | Self::ReloadSets => return Ok(None),
        }))
    }
}

/// An offer's id, such as `corner:left` or `straight+fork-left:join`, names its last tile too.
fn tile_named(track: &TileTrack, name: &str) -> Result<u16> {
    let find = |id: &str| track.set.find(id.rsplit_once(':').map_or(id, |it| it.0));
    let of_offer = || find(name).or_else(|| find(name.rsplit_once('+')?.1));
    brick::find(&track.set, name).or_else(|refusal| of_offer().ok_or(refusal.into()))
}

/// Reads a set, and tells the user what is missing from its meshes.
fn tile_set(path: &Path) -> Result<MeshFiles> {
    let set = read_tile_set(path)?;
    warn(path, &set.warnings);
    Ok(set)
}
