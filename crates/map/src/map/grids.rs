//! The grids of a map as tracks. After an edit, only the rows that differ are read.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use chicane_scene::{
    Route,
    tiles::{Grid, TileSet, TileTrack},
};
use chicane_tiles::race;

use super::Map;
use crate::{
    compile::tile_set,
    source::{Row, Tiles},
};

/// A grid, with all that is made from it.
pub(super) struct Laid {
    tiles: Tiles,
    /// Its set without placeholders, or why there is none.
    set: Result<Arc<TileSet>, String>,
    pub track: TileTrack,
    route: OnceLock<Option<Route>>,
    /// The hash of what it does to a run.
    pub digest: OnceLock<blake3::Hash>,
}

impl Laid {
    fn route(&self) -> Option<&Route> {
        let route = self.route.get_or_init(|| {
            let (set, mut starts) = (&self.track.set, self.tiles.tiles.clone());
            starts.retain(|_, name| set.find(name).is_some_and(|it| set.tile(it).is_start));
            let has_start = |row: &Row| {
                (row.survey()).is_ok_and(|row| starts.keys().any(|it| row.tiles.contains(it)))
            };
            let rows = (0..).zip(&self.tiles.rows).filter(|it| has_start(it.1));
            race::route_from_rows(&self.track, rows.map(|it| it.0))
        });
        route.as_ref()
    }
}

impl Map {
    /// The grid that a piece is.
    pub fn track(&self, piece: u32) -> Option<&TileTrack> {
        self.grids.get(&piece).map(|laid| &laid.track)
    }

    /// Every grid, in the order of the pieces.
    pub fn tracks(&self) -> impl Iterator<Item = &TileTrack> {
        self.grids.values().map(|laid| &laid.track)
    }

    /// The text of a grid's tile set, which stands alone as a file.
    pub fn tile_set_file(&self, piece: u32) -> Option<&[u8]> {
        Some(self.source.files.get(&self.grids.get(&piece)?.tiles.set)?)
    }

    /// The grids that passed a test when they were last read.
    pub(super) fn grids_where(&self, test: impl Fn(&Tiles) -> bool) -> Vec<u32> {
        let passed = self.grids.iter().filter(|it| test(&it.1.tiles));
        passed.map(|it| *it.0).collect()
    }

    /// Reads these pieces again. Those in `new_sets` build their sets again too.
    pub(super) fn lay_grids(&mut self, numbers: &BTreeSet<u32>, new_sets: &BTreeSet<u32>) {
        self.grids.retain(|number, _| !new_sets.contains(number));
        for &number in numbers.union(new_sets) {
            let piece = self.source.pieces.get(&number);
            match piece.and_then(|it| it.tiles()) {
                Some(tiles) => self
                    .grids
                    .insert(number, Arc::new(self.laid(number, tiles))),
                None => self.grids.remove(&number),
            };
        }
    }

    fn laid(&self, number: u32, tiles: &Tiles) -> Laid {
        let old = self.grids.get(&number).map(|laid| &**laid);
        let mut others = old.into_iter().chain(self.grids.values().map(|it| &**it));
        let set = match others.find(|other| other.tiles.has_set_of(tiles)) {
            Some(alike) => alike.set.clone(),
            None => tile_set::build(&self.source, tiles).map(Arc::new),
        };
        let whole = (set.clone()).unwrap_or_else(|_| Arc::new(tile_set::empty(&self.source)));
        let missing = missing(&whole, tiles);
        let old = old.filter(|old| {
            let placeholders = old.track.set.tiles.iter().skip(whole.tiles.len());
            old.tiles.has_set_of(tiles) && placeholders.map(|it| &it.name).eq(&missing)
        });
        let shown = old.map_or_else(|| completed(whole, &missing), |it| it.track.set.clone());
        Laid {
            track: TileTrack {
                number,
                origin: tiles.position,
                grid: grid(tiles, &shown, old),
                set: shown,
            },
            tiles: tiles.clone(),
            set,
            route: OnceLock::new(),
            digest: OnceLock::new(),
        }
    }

    /// The grid that makes the route with this number.
    pub(super) fn grid_with_route(&self, number: u32) -> Option<u32> {
        let has_it = |laid: &Laid| Some(laid.route()?.timing.as_ref()?.number == number);
        let found = self.grids.iter().find(|it| has_it(it.1) == Some(true));
        found.map(|it| *it.0)
    }

    /// The route of each grid that has one, named so that none of `routes` has its name.
    pub(super) fn add_grid_routes(&self, routes: &mut Vec<Route>) {
        for (&number, laid) in &self.grids {
            let Some(mut route) = laid.route().cloned() else {
                continue;
            };
            let own = &self.source.pieces[&number].name;
            if !own.is_empty() {
                route.name = own.clone();
            }
            if (routes.iter()).any(|other| other.name.eq_ignore_ascii_case(&route.name)) {
                route.name = format!("{} of piece:{number}", route.name);
            }
            routes.push(route);
        }
    }

    pub(super) fn grid_warnings(&self) -> Vec<String> {
        let of_grid = |(number, laid): (&u32, &Arc<Laid>)| {
            let (file, shown) = (&laid.tiles.set, "shown as a placeholder");
            match &laid.set {
                Ok(set) => Vec::from_iter(missing(set, &laid.tiles).iter().map(|name| {
                    format!(
                        "piece:{number}: the tile set {file} has no tile {name:?}, so it is {shown}"
                    )
                })),
                Err(cause) => vec![format!(
                    "piece:{number}: the tile set {file} cannot be read ({cause}), so each tile is {shown}"
                )],
            }
        };
        self.grids.iter().flat_map(of_grid).collect()
    }
}

/// The listed tiles that a set lacks.
fn missing(set: &TileSet, tiles: &Tiles) -> BTreeSet<String> {
    let names = tiles.tiles.values().filter(|name| set.find(name).is_none());
    names.cloned().collect()
}

fn completed(mut set: Arc<TileSet>, missing: &BTreeSet<String>) -> Arc<TileSet> {
    for name in missing {
        let placeholder = tile_set::placeholder(name, set.size);
        Arc::make_mut(&mut set).tiles.push(placeholder);
    }
    set
}

/// The checked rows of `tiles`, sharing what it can with `old`, which has the same set.
fn grid(tiles: &Tiles, set: &TileSet, old: Option<&Laid>) -> Grid {
    let places = tiles.tiles.iter();
    let places = places.map(|(number, name)| (number, set.find(name).unwrap_or_default()));
    let places = BTreeMap::from_iter(places);
    let runs = |row: usize| {
        tiles.rows[row].runs().flatten().map(|mut run| {
            (run.stack.iter_mut()).for_each(|slot| slot.tile = places[&slot.tile]);
            run
        })
    };
    let (columns, rows) = (tiles.columns(), tiles.rows.len());
    let old = old.filter(|old| {
        let agrees = |(number, name)| tiles.tiles.get(number).is_none_or(|now| now == name);
        (old.tiles.columns(), old.tiles.rows.len()) == (columns, rows)
            && old.tiles.tiles.iter().all(agrees)
    });
    let mut grid = old.map(|old| old.track.grid.clone()).unwrap_or_else(|| {
        let usual = runs(0).max_by_key(|run| run.columns);
        let usual = usual.map(|run| run.stack).unwrap_or_default();
        Grid::filled(columns, rows as i32, &usual).unwrap_or_default()
    });
    for row in (0..rows).filter(|&row| old.is_none_or(|it| it.tiles.rows[row] != tiles.rows[row])) {
        let mut first = 0;
        for run in runs(row) {
            for column in first..first + run.columns {
                if grid.stack(column, row as i32) != run.stack
                    && let Some(stack) = grid.stack_mut(column, row as i32)
                {
                    stack.clone_from(&run.stack);
                }
            }
            first += run.columns;
        }
    }
    grid
}
