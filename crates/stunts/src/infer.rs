//! Works out the rules of the game's tiles, which no file of the game states.
//!
//! A description says only towards which cells a road leaves. The rest is measured on the model,
//! and no tile is known by its name, so that a user's own tiles work too.

mod ground;
mod kind;
mod marks;
mod path;
mod profile;
mod roads;
mod shape;
mod structure;

use std::collections::BTreeMap;

use chicane_scene::tiles::{Cell, Tile, TileRole, TileSet};

use self::{
    marks::{Marked, Marks},
    roads::Roads,
    shape::{Shape, level},
    structure::Structure,
};
use crate::Description;

/// The game charges for skipped road as if it were driven at this speed, in metres a second.
const PENALTY_SPEED: f64 = 10.0;
/// A car needs this much height over a road.
const HEADROOM: f64 = 4.0;
/// A model may reach this far into the cell above without taking it.
const OVERHANG: f64 = 3.0;

/// Fills in the set's flags and each tile's claims, ways, room, land, role, kind and penalty.
/// There is one description for each tile, in the same order. It may put the tiles in another
/// order, but adds, drops and renames none. A tile whose role is `Missing` keeps that role.
pub(crate) fn rules(set: &mut TileSet, descriptions: &[Description]) {
    let mut pictures = BTreeMap::new();
    let shape = |(tile, description): (&Tile, _)| match tile.role {
        TileRole::Missing => Shape::default(),
        _ => Shape::of(description, &mut pictures),
    };
    let shapes = Vec::from_iter(set.tiles.iter().zip(descriptions).map(shape));
    let described = |(shape, it): (_, &Description)| Roads::described(shape, &it.passages);
    let roads = Vec::from_iter(shapes.iter().zip(descriptions).map(described));
    let diagonals = Vec::from_iter(roads.iter().flat_map(|it| &it.diagonals));
    let mut ranked = Vec::new();
    for ((mut tile, shape), roads) in set.tiles.drain(..).zip(&shapes).zip(&roads) {
        let between = (roads.ways.is_empty()).then(|| Roads::between(shape, &diagonals));
        let roads = between.iter().flatten().next().unwrap_or(roads);
        let marked = match tile.role {
            TileRole::Missing => Vec::new(),
            _ => measure(&mut tile, shape, roads),
        };
        ranked.push((kind::rank(&tile, shape, roads), tile, marked));
    }
    // Flags are numbered in this order too: offers tell "in" from "out" by which comes later.
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    let mut marks = Marks::default();
    for (_, mut tile, marked) in ranked {
        tile.claims = marks.claims(marked);
        set.tiles.push(tile);
    }
    set.flags = marks.flags();
}

/// Fills in all of a tile's rules but its claims, and returns the marks for those.
fn measure(tile: &mut Tile, shape: &Shape, roads: &Roads) -> Vec<Marked> {
    tile.ways = roads.ways.clone();
    tile.land = ground::land(shape, roads);
    let structure = Structure::of(shape, tile.mesh.bounds, roads, tile.land);
    let (kind, role) = kind::classify(tile, shape, roads, structure);
    (tile.kind, tile.role) = (kind.into(), role);

    let mut marked = roads.marks.clone();
    marked.extend(structure.marks());
    marked.extend(tile.land.iter().flat_map(|&it| ground::marks(shape, it)));

    if role != TileRole::Land && !tile.mesh.bounds.is_empty() {
        let path = tile.ways.iter().flat_map(|way| &way.path);
        let heads = path.filter(|_| !roads.is_loop).map(|it| it.z + HEADROOM);
        let top = heads.fold(tile.mesh.bounds.max.z - OVERHANG, f64::max);
        tile.room = (0..=level(top - shape::NEAR).max(0))
            .map(|it| Cell::new(0, 0, it))
            .collect();
    }
    let steps = tile.ways.iter().take(1).flat_map(|it| it.path.windows(2));
    let length = steps.fold(0.0, |sum, it| sum + it[0].distance(it[1]));
    tile.penalty_seconds = (length / PENALTY_SPEED * 10.0).round() / 10.0;
    marked
}
