//! What a map is made from. Each record is one RON buffer, and links to others by number.
//!
//! The records will gain fields, so end each with `..Default::default()`.

mod brush;
mod buffers;
mod changing;
mod check;
mod entity;
mod faces;
mod identity;
mod level;
pub mod limits;
mod links;
mod looks;
mod piece;
mod record;
mod road;
mod route;
mod row;
mod terrain;
pub(crate) mod text;
mod tiles;
mod uses;

use std::{collections::BTreeMap, sync::Arc};

pub use brush::{Brush, BrushSide, Sheet};
pub(crate) use buffers::{Buffer, Entry};
pub(crate) use check::Check;
pub(crate) use check::check_file_name;
pub use chicane_collision::{Contents, Curve, Form};
pub use entity::{Activation, Entity, Purpose};
pub(crate) use faces::check_faces;
pub use identity::{Identity, Rules, Setting};
pub use level::{Batch, Inline, Level, LitVertex, Solids, Visual};
pub use looks::{Environment, Geometry, Material, Model, Polygon};
pub use piece::{Block, Piece, Placed, Shape};
pub(crate) use record::Record;
pub use road::{Handle, Road, Sides, Structure};
pub use route::{Checkpoint, Route};
pub use row::Row;
use serde::{Deserialize, Serialize};
pub use terrain::Terrain;
pub use tiles::Tiles;
pub(crate) use uses::{UsesFiles, has_extension};

/// Records by the numbers in their ids.
pub type Table<T> = BTreeMap<u32, Arc<T>>;

/// The keys that a game gives a thing, with their values, in order.
pub type Keys = Vec<(String, String)>;

/// A whole map, or some things of one with all that they need.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// `map.ron`
    pub identity: Identity,
    /// `rules.ron`
    pub rules: Rules,
    /// `environment.ron`
    pub environment: Environment,
    /// `next.ron`
    pub next: Next,
    /// `pieces/N.ron`
    pub pieces: Table<Piece>,
    /// `entities/N.ron`
    pub entities: Table<Entity>,
    /// `routes/N.ron`
    pub routes: Table<Route>,
    /// `materials/N.ron`
    pub materials: Table<Material>,
    /// `models/N.ron`
    pub models: Table<Model>,
    /// `groups/N.ron`
    pub groups: Table<Group>,
    /// `files/NAME`: pictures, geometry, sounds and video.
    pub files: BTreeMap<String, Arc<[u8]>>,
}

/// The number that the next thing of each kind gets. None is ever given twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Next {
    pub piece: u32,
    pub entity: u32,
    pub route: u32,
    pub material: u32,
    pub model: u32,
    pub group: u32,
}

/// Pieces and entities that are handled as one. Each of them names its group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// Its name.
    pub name: String,
}

macro_rules! adders {
    ($($add:ident $record:ident $table:ident $next:ident;)*) => {
        impl Source {
            $(
                #[doc = concat!("Adds to `", stringify!($table), "`, and returns the new number.")]
                pub fn $add(&mut self, record: $record) -> u32 {
                    let number = self.next.$next;
                    self.next.$next += 1;
                    self.$table.insert(number, Arc::new(record));
                    number
                }
            )*
        }
    };
}

adders! {
    add_piece Piece pieces piece;
    add_entity Entity entities entity;
    add_route Route routes route;
    add_material Material materials material;
    add_model Model models model;
    add_group Group groups group;
}
