//! What `--list` says of a grid besides its tiles: things that are worked out, and have no fields.

use std::iter;

use anyhow::Result;
use chicane_scene::{
    Content, Id,
    tiles::{Boundary, Brick, TileRole, TileTrack},
};
use chicane_tiles::{
    faults,
    road::{self, Offer},
};
use serde_json::{Value, json};

use super::{Choice, request::grids};
use crate::commands::output;

#[derive(Clone, Copy)]
pub enum TileListing {
    Offers,
    Cursors,
    Faults,
    Kinds,
    Grids,
}

impl TileListing {
    pub const WORDS: [(&str, Self); 5] = [
        ("offers", Self::Offers),
        ("cursors", Self::Cursors),
        ("faults", Self::Faults),
        ("tile-kinds", Self::Kinds),
        ("grids", Self::Grids),
    ];

    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase().replace('_', "-");
        let is_it = |name: &str| matches!(name.strip_prefix(&word), Some("" | "s"));
        Self::WORDS.iter().find(|it| is_it(it.0)).map(|it| it.1)
    }

    pub fn print(self, content: &dyn Content, choice: &Choice, json: bool) -> Result<()> {
        let track = || choice.track(content);
        let (things, columns) = match self {
            Self::Offers => (
                offers(&track()?, choice)?,
                "id kind title column row height rotation changes",
            ),
            Self::Cursors => (cursors(&track()?), "id column row height side"),
            Self::Faults => (broken(&track()?), "id tile side message"),
            Self::Kinds => (kinds(&track()?), "id kind title ways penalty placed"),
            Self::Grids => (
                grids(content).iter().map(grid).collect(),
                "id columns rows tiles set size position",
            ),
        };
        if json {
            return output::print_json_array(things.into_iter());
        }
        let cell = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let row = |thing: &Value| columns.split(' ').map(|name| cell(&thing[name])).collect();
        let heading = columns.split(' ').map(String::from).collect();
        output::print_table(iter::once(heading).chain(things.iter().map(row)))
    }
}

/// The keys of both objects.
fn joined(mut object: Value, mut more: Value) -> Value {
    if let (Some(object), Some(more)) = (object.as_object_mut(), more.as_object_mut()) {
        object.append(more);
    }
    object
}

fn brick(track: &TileTrack, brick: Brick) -> Value {
    let [column, row, height] = brick.cell.into();
    let (tile, rotation) = (&track.tile(brick).name, brick.rotation);
    json!({ "tile": tile, "column": column, "row": row, "height": height, "rotation": rotation })
}

fn boundary(boundary: Boundary) -> Value {
    let [column, row, height] = boundary.cell.into();
    json!({ "column": column, "row": row, "height": height, "side": boundary.side.name() })
}

fn offers(track: &TileTrack, choice: &Choice) -> Result<Vec<Value>> {
    let bricks = |bricks: &[Brick]| Vec::from_iter(bricks.iter().map(|&it| brick(track, it)));
    let described = |offer: Offer| {
        let kind = &track.tile(offer.brick).kind;
        let head = json!({ "id": offer.id, "kind": kind, "title": offer.title });
        let effect = json!({
            "changes": offer.change.add.len(),
            "remove": bricks(&offer.change.remove),
            "add": bricks(&offer.change.add),
            "following": offer.following,
            "next": offer.next.map(|cursor| boundary(cursor.end)),
        });
        joined(joined(head, brick(track, offer.brick)), effect)
    };
    let cursor = choice.cursor(track)?.into_iter();
    let offers = cursor.flat_map(|cursor| road::offers(track, cursor));
    Ok(offers.map(described).collect())
}

fn cursors(track: &TileTrack) -> Vec<Value> {
    let cursors = road::cursors(track).into_iter().enumerate();
    let described = cursors
        .map(|(index, it)| joined(json!({ "id": index, "kind": "cursor" }), boundary(it.end)));
    described.collect()
}

fn broken(track: &TileTrack) -> Vec<Value> {
    let described = faults(track).into_iter().map(|fault| {
        let head = json!({
            "id": track.id_of(fault.brick),
            "kind": "fault",
            "tile": track.tile(fault.brick).name,
            "message": fault.message,
        });
        joined(head, boundary(fault.boundary))
    });
    described.collect()
}

fn kinds(track: &TileTrack) -> Vec<Value> {
    let mut placed = vec![0; track.set.tiles.len()];
    (track.grid.bricks()).for_each(|brick| placed[usize::from(brick.tile)] += 1);
    let described = track.set.tiles.iter().zip(placed).map(|(tile, placed)| {
        json!({
            "id": tile.name,
            "kind": tile.kind,
            "title": tile.title,
            "ways": tile.ways.len(),
            "penalty": tile.penalty_seconds,
            "triangles": tile.triangles,
            "missing": tile.role == TileRole::Missing,
            "placed": placed,
        })
    });
    described.collect()
}

fn grid(track: &TileTrack) -> Value {
    json!({
        "id": Id::Piece(track.number),
        "kind": "tiles",
        "columns": track.grid.columns(),
        "rows": track.grid.rows(),
        "tiles": track.grid.bricks().count(),
        "set": track.set.name,
        "size": track.set.size.to_array(),
        "position": track.origin.to_array(),
    })
}
