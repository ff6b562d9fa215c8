//! Makes maps of Quake 3's and Urban Terror's: a compiled level whole, or a Radiant source as pieces.

mod level;
mod lightmaps;
mod looks;
mod pieces;
mod sky;
mod visual;

use chicane_map::{Map, MapError, Source};
use chicane_quake3::{bsp::BspError, entities::TextError};
pub use level::from_bsp;
pub use pieces::from_radiant;

use crate::Mapped;

/// Why a file cannot become a map. Its message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ImportError {
    #[error(transparent)]
    Bsp(#[from] BspError),
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("its entities, {0}")]
    Entities(TextError),
    #[error("it has more {0} than the limit of {1}")]
    TooMany(&'static str, usize),
    #[error("it does not fit a map: {0}")]
    Map(MapError),
}

/// A map with nothing in it, in the game's units.
fn empty(name: &str) -> Source {
    let mut source = Source::default();
    source.identity.name = name.into();
    source.identity.metres_per_unit = crate::quake_entities::METRES_PER_UNIT;
    source.rules.laps = 1;
    source.environment.fog_distance = 0.0;
    source
}

fn finish(source: &Source, lost: Vec<String>) -> Result<Mapped, ImportError> {
    let map = Map::new(source).map_err(ImportError::Map)?;
    Ok(Mapped { map, lost })
}

/// The first few of some names, and how many more there are.
fn some_of(names: &[String]) -> String {
    const NAMED: usize = 3;
    let first = names[..names.len().min(NAMED)].join(", ");
    match names.len().saturating_sub(NAMED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
