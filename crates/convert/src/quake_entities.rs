//! A map's entities and routes as those of Quake 3 and Urban Terror, and back.
//!
//! An imported entity keeps among its `keys` all that has no field here, `target` and `targetname`
//! included. On the way out those stand for as long as they still say what the fields say.

mod game;
mod links;
mod read;
mod read_routes;
mod timers;
mod write;

use chicane_map::{Map, Source};
use chicane_quake3::{bsp::Bsp, entities::Entity};
use chicane_scene::{DVec3, Id};
pub(crate) use game::is_solid;
pub(crate) use read::{Volume, add, add_compiled};

/// How long the game's unit is.
pub(crate) const METRES_PER_UNIT: f64 = 1.0 / 32.0;

/// A map's entities as the game has them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entities {
    /// The world comes first.
    pub list: Vec<Item>,
    /// What the game cannot hold, each with the rest of a sentence that starts with its id.
    pub losses: Vec<(Id, String)>,
    /// Whether the map has a level whose own entities say all of this.
    pub is_original: bool,
}

/// One of the game's entities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its keys.
    pub entity: Entity,
    /// What it was made from.
    pub from: Id,
    /// Its shape.
    pub body: Body,
    /// Whether only a compiler reads it, as with a light.
    pub for_compiler: bool,
}

/// The shape of an [`Item`].
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// It is a point.
    None,
    /// A model of the level, which its keys name and place.
    Inline(u32),
    /// The pieces with these numbers. Its key `model` is still to be set.
    Pieces(Vec<u32>),
    /// A trigger's box, in the game's units. Bits 0, 1 and 2 of a corner's index choose the high
    /// x, y and z. Its key `model` is still to be set.
    Box([DVec3; 8]),
}

/// The entities of a map, one of whose units is `scale` of the game's.
pub fn of(map: &Map, scale: f64) -> Entities {
    let mut entities = write::all(map.source(), scale);
    let played = |it: &Entities| {
        let played = it.list.iter().filter(|it| !it.for_compiler);
        Vec::from_iter(played.map(|it| (it.entity.clone(), it.body.clone())))
    };
    let original = as_imported(map.source()).map(|it| write::all(&it, 1.0));
    entities.is_original = original.is_some_and(|it| played(&it) == played(&entities));
    entities
}

/// The level and its entities, as they were before any edit.
fn as_imported(source: &Source) -> Option<Source> {
    let (number, level) = source.level()?;
    let bsp = Bsp::read(source.files.get(&level.original)?).ok()?;
    let mut original = Source::default();
    original.identity.metres_per_unit = METRES_PER_UNIT;
    (original.pieces).insert(number, source.pieces[&number].clone());
    add_compiled(&mut original, &bsp).ok().map(|()| original)
}
