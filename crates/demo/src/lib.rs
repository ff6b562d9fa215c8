//! The tracks that a new document can start from. The demo is the map in `assets/demo`.

mod empty;
mod jump;
mod tiles;
mod world;

use std::fmt;
use std::str::FromStr;

use chicane_convert::{ExportError, compile};
use chicane_map::{Map, Source, package};
use chicane_pod::Variant;
use chicane_pod::draft::DraftError;
use include_dir::{Dir, File, include_dir};
pub use world::{World, WorldError};

static DEMO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets/demo");

/// A track to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Template {
    /// A whole circuit among mesas, with a tunnel, a bridge and a pit lane.
    Demo,
    /// As little as there can be.
    Empty,
    /// A grid of grass with a start tile in its middle, to build a road from.
    Tiles,
    /// A small generated island, with cities, roads and a race round its highway.
    World,
    /// A course to run on foot, at Quake's scale: ramps, a slick quarter pipe and a bowl.
    Jump,
}

/// A name that no template has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no template {0:?}; the templates are {names}", names = Template::names())]
pub struct ParseTemplateError(String);

impl Template {
    /// Every template.
    pub const ALL: &[Self] = &[
        Self::Demo,
        Self::Empty,
        Self::Tiles,
        Self::World,
        Self::Jump,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Demo => "demo",
            Self::Empty => "empty",
            Self::Tiles => "tiles",
            Self::World => "world",
            Self::Jump => "jump",
        }
    }

    /// It as a map. The empty one has no pieces.
    pub fn map(self) -> Map {
        let map = match self {
            Self::Demo => {
                let files = DEMO.files().chain(DEMO.dirs().flat_map(Dir::files));
                let buffer =
                    |file: &File| (file.path().display().to_string(), file.contents().into());
                package::from_folder(files.map(buffer))
            }
            Self::Empty => Map::new(&Source::default()),
            Self::Tiles => tiles::map(),
            Self::World => world::template(),
            Self::Jump => jump::map(),
        };
        map.expect("the templates are sound maps, as their tests show")
    }

    /// The bytes of its POD track, which are the same on every platform. The empty one's is flat
    /// ground with a starting grid. Each other is its map, compiled.
    pub fn build(self, variant: Variant) -> Result<Vec<u8>, DraftError> {
        match self {
            Self::Demo | Self::Tiles | Self::World | Self::Jump => {
                match compile(&self.map(), variant) {
                    Ok(compiled) => Ok(compiled.file),
                    Err(ExportError::Draft(error)) => Err(error),
                    Err(error) => {
                        unreachable!("templates are of stock size, as their tests show: {error}")
                    }
                }
            }
            Self::Empty => empty::draft().write(variant),
        }
    }

    fn names() -> String {
        let names: Vec<_> = Self::ALL.iter().map(|template| template.name()).collect();
        names.join(", ")
    }
}

impl FromStr for Template {
    type Err = ParseTemplateError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |template: &Self| name.eq_ignore_ascii_case(template.name());
        let found = Self::ALL.iter().copied().find(named);
        found.ok_or_else(|| ParseTemplateError(name.to_owned()))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
