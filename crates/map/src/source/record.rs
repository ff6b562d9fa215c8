//! What the numbered records have in common.

use chicane_scene::Id;
use serde::{Serialize, de::DeserializeOwned};

use super::*;

/// A record of one of a [`Source`]'s tables.
pub(crate) trait Record:
    Check + Clone + PartialEq + Serialize + DeserializeOwned + 'static
{
    fn id(number: u32) -> Id;
    fn table(source: &Source) -> &Table<Self>;
    fn table_mut(source: &mut Source) -> &mut Table<Self>;
    fn next(next: &mut Next) -> &mut u32;
    fn buffer(number: u32) -> Buffer;
    fn name(&self) -> &str;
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

            fn table_mut(source: &mut Source) -> &mut Table<Self> {
                &mut source.$table
            }

            fn buffer(number: u32) -> Buffer {
                Buffer::$record(number)
            }

            fn name(&self) -> &str {
                &self.name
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
