//! What the numbered records have in common.

use chicane_scene::Id;
use serde::{Serialize, de::DeserializeOwned};

use super::{check::Check, *};

/// A record of one of a [`Source`]'s tables.
pub(crate) trait Record: Check + Clone + PartialEq + Serialize + DeserializeOwned {
    fn id(number: u32) -> Id;
    fn table(source: &Source) -> &Table<Self>;
    fn next(next: &mut Next) -> &mut u32;
}

macro_rules! records {
    ($($record:ident $table:ident $next:ident;)*) => {$(
        impl Record for $record {
            fn id(number: u32) -> Id {
                Id::$record(number)
            }

            fn table(source: &Source) -> &Table<Self> {
                &source.$table
            }

            fn next(next: &mut Next) -> &mut u32 {
                &mut next.$next
            }
        }
    )*};
}

records! {
    Piece pieces piece;
    Entity entities entity;
    Route routes route;
    Material materials material;
    Model models model;
    Group groups group;
}
