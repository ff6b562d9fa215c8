//! The records of a set's file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::tiles::{Cell, Side};
use serde::{Deserialize, Serialize};

use super::limits;
use crate::shape::{Line, Part, Section, is_default};

/// A tile set as its file gives it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetSource {
    pub(super) version: u32,
    pub(super) name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) extends: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) size: Option<[f64; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) road_width: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) flags: Vec<FlagSource>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) land_flags: Option<LandFlags>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sections: BTreeMap<String, Section>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) shapes: BTreeMap<String, Vec<Arc<Part>>>,
    #[serde(default)]
    pub(super) tiles: Vec<TileSource>,
}

/// Declares a record whose fields may each be left out, and are not written at their defaults.
macro_rules! record {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$note])* #[serde(skip_serializing_if = "crate::shape::is_default")] pub $field: $type,)*
        }
    };
}
pub(crate) use record;

record!(FlagSource {
    name: String,
    meets: Vec<String>,
    excludes: Vec<String>,
    /// What it becomes on a mirrored tile.
    mirror: Option<String>,
    ends_at_rim: bool,
    may_stay_open: bool,
    turns: u8,
});

/// The flags that land implies. An edge is level, or higher on the left, or on the right, as seen
/// looking out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LandFlags {
    pub dry: [String; 3],
    pub wet: [String; 3],
    /// On both sides of its floor.
    pub floor: String,
}

record!(TileSource {
    name: String,
    /// The tile that gives it whatever it leaves out.
    like: Option<String>,
    /// The tile whose east and west it swaps.
    mirror: Option<String>,
    title: Option<String>,
    kind: Option<String>,
    role: Option<Role>,
    start: Option<bool>,
    finish: Option<bool>,
    penalty: Option<f64>,
    land: Option<LandSource>,
    room: Option<Vec<Cell>>,
    north: Option<Vec<String>>,
    west: Option<Vec<String>>,
    south: Option<Vec<String>>,
    east: Option<Vec<String>>,
    top: Option<Vec<String>>,
    bottom: Option<Vec<String>>,
    restrict: Option<Vec<Restriction>>,
    routes: Option<Vec<RouteSource>>,
    /// Whether its routes and sweeps are cut off at the sides of its cell.
    clip: Option<bool>,
    shape: Option<Vec<Arc<Part>>>,
    /// Parts that are added to the shape of the tile that it is like.
    with: Vec<Arc<Part>>,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Road,
    DeadEnd,
    Support,
    Land,
    Scenery,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LandSource {
    pub corners: [Option<i32>; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub water: bool,
}

impl Default for LandSource {
    fn default() -> Self {
        Self {
            corners: [Some(0); 4],
            water: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Restriction {
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell: Cell,
    pub side: Side,
    pub flag: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RouteSource {
    pub from: Side,
    pub to: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_cell: Cell,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_cell: Cell,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub line: Option<Line>,
}

impl SetSource {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        let tiles = self.tiles.iter();
        let own = tiles.flat_map(|tile| tile.shape.iter().flatten().chain(&tile.with));
        own.chain(self.shapes.values().flatten()).map(Arc::as_ref)
    }

    /// The same set, merged with the one that it extends.
    pub(super) fn resolved(self) -> Result<Self, String> {
        limits::version(self.version)?;
        limits::count("tiles", self.tiles.len(), limits::TILES)?;
        limits::count("flags", self.flags.len(), limits::FLAGS)?;
        unique("tile", self.tiles.iter().map(|it| &it.name))?;
        unique("flag", self.flags.iter().map(|it| &it.name))?;
        let mut base = match self.extends.as_deref() {
            None => return Ok(self),
            Some("standard") => Self::standard().clone(),
            Some(other) => {
                return Err(format!(
                    "it extends \"{other}\", but only \"standard\" can be extended"
                ));
            }
        };
        if self.size.is_some_and(|size| Some(size) != base.size) {
            return Err("it extends the standard set, so its size must be that set's".into());
        }
        base.name = self.name;
        base.road_width = self.road_width.or(base.road_width);
        base.land_flags = self.land_flags.or(base.land_flags);
        base.sections.extend(self.sections);
        base.shapes.extend(self.shapes);
        for flag in self.flags {
            match base.flags.iter_mut().find(|it| it.name == flag.name) {
                Some(old) => *old = flag,
                None => base.flags.push(flag),
            }
        }
        for tile in self.tiles {
            match base.tiles.iter_mut().find(|it| it.name == tile.name) {
                // A tile that is like the one that it replaces changes only what it gives.
                Some(old) if tile.like.as_ref() == Some(&tile.name) => {
                    *old = TileSource {
                        mirror: old.mirror.clone(),
                        ..tile.over(old)
                    };
                }
                Some(old) => *old = tile,
                None => base.tiles.push(tile),
            }
        }
        base.resolved()
    }
}

fn unique<'a>(noun: &str, names: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    for (index, name) in names.enumerate() {
        if name.is_empty() {
            return Err(format!("{noun} number {} has no name", index + 1));
        } else if !seen.insert(name) {
            return Err(format!("there are two {noun}s named \"{name}\""));
        }
    }
    Ok(())
}

impl TileSource {
    /// Itself, with what it leaves out taken from `base`.
    pub(super) fn over(self, base: &Self) -> Self {
        let kept = if self.shape.is_none() {
            base.with.clone()
        } else {
            Vec::new()
        };
        Self {
            name: self.name,
            like: base.like.clone(),
            mirror: self.mirror,
            title: self.title.or_else(|| base.title.clone()),
            kind: self.kind.or_else(|| base.kind.clone()),
            role: self.role.or(base.role),
            start: self.start.or(base.start),
            finish: self.finish.or(base.finish),
            penalty: self.penalty.or(base.penalty),
            land: self.land.or(base.land),
            room: self.room.or_else(|| base.room.clone()),
            north: self.north.or_else(|| base.north.clone()),
            west: self.west.or_else(|| base.west.clone()),
            south: self.south.or_else(|| base.south.clone()),
            east: self.east.or_else(|| base.east.clone()),
            top: self.top.or_else(|| base.top.clone()),
            bottom: self.bottom.or_else(|| base.bottom.clone()),
            restrict: self.restrict.or_else(|| base.restrict.clone()),
            routes: self.routes.or_else(|| base.routes.clone()),
            clip: self.clip.or(base.clip),
            shape: self.shape.or_else(|| base.shape.clone()),
            with: [kept, self.with].concat(),
        }
    }
}
