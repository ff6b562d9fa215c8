//! The tracks that a new document can start from, made by code each time they are needed.

mod circuit;
mod empty;
mod noise;
mod shapes;
mod tiles;

use std::fmt;
use std::str::FromStr;

use chicane_map::{Map, Source};
use chicane_pod::Variant;
use chicane_pod::draft::DraftError;

/// A track to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Template {
    /// A whole circuit in a canyon, with a tunnel, a bridge, and something of every kind.
    Demo,
    /// Flat ground with a starting grid.
    Empty,
}

/// A name that no template has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no template {0:?}; the templates are {names}", names = Template::names())]
pub struct ParseTemplateError(String);

impl Template {
    /// Every template.
    pub const ALL: &[Self] = &[Self::Demo, Self::Empty];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Demo => "demo",
            Self::Empty => "empty",
        }
    }

    /// It as a map.
    pub fn map(self) -> Map {
        Map::new(&Source::default()).expect("an empty map is sound")
    }

    /// The bytes of its file, which are the same on every platform.
    pub fn build(self, variant: Variant) -> Result<Vec<u8>, DraftError> {
        let draft = match self {
            Self::Demo => circuit::draft(),
            Self::Empty => empty::draft(),
        };
        draft.write(variant)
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
