//! Tile sets as RON text, which people write and extend by hand.

mod describe;
pub(crate) mod limits;
mod mirror;
mod rules;
mod source;

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use chicane_scene::{Mesh, tiles::TileSet};
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::Deserialize;

use crate::shape::Workshop;

pub use limits::MAX_BYTES;
pub use source::SetSource;
pub(crate) use source::record;

/// The text of our own set.
pub const STANDARD: &str = include_str!("../../../assets/tiles/standard.ron");

/// The version of the format that this release writes, and the latest that it reads.
pub(crate) const VERSION: u32 = 1;

/// Where a set finds the materials and models that it names.
pub trait Shelf {
    /// A material's key for `Paint::Material`, and how many metres its picture covers.
    fn material(&self, name: &str) -> Option<(u32, [f64; 2])>;
    /// A model around its own origin, in metres.
    fn model(&self, name: &str) -> Option<Mesh>;
}

/// A shelf with nothing on it. Faces get `Paint::Missing`, and models are left out.
#[derive(Clone, Copy, Debug)]
pub struct BareShelf;

impl Shelf for BareShelf {
    fn material(&self, _: &str) -> Option<(u32, [f64; 2])> {
        None
    }

    fn model(&self, _: &str) -> Option<Mesh> {
        None
    }
}

/// Why a set cannot be used. It names the line or the tile, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetError(pub String);

/// Our own set, built with a [`BareShelf`].
pub fn standard() -> Arc<TileSet> {
    static SET: LazyLock<Arc<TileSet>> = LazyLock::new(|| {
        let set = SetSource::standard().build(&BareShelf);
        Arc::new(set.expect("the standard set is sound, as its tests show"))
    });
    SET.clone()
}

fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(limits::NESTING)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, SetError> {
    let read = options().from_str(text);
    // The span starts at the last word read, which may be on an earlier line.
    read.map_err(|error| SetError(format!("line {}: {}", error.span.end.line, error.code)))
}

impl SetSource {
    /// Our own set.
    pub(crate) fn standard() -> &'static Self {
        static SOURCE: LazyLock<SetSource> = LazyLock::new(|| {
            parse(STANDARD).expect("the standard set is sound, as its tests show")
        });
        &SOURCE
    }

    /// Reads a set as an editor may have saved it. One that extends the standard set comes back
    /// merged with it, and so stands alone from then on.
    pub fn read(text: &str) -> Result<Self, SetError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        limits::text(text).map_err(SetError)?;
        // A comment ends only at a line feed.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = &text.replace('\r', "\n");
        if text.trim().is_empty() {
            return Err(SetError("it is empty".into()));
        }
        let source: Self = parse(text).map_err(|error| {
            // A later version's new words are not the cause.
            let version = parse(text).map(|it: Versioned| limits::version(it.version));
            version.ok().and_then(Result::err).map_or(error, SetError)
        })?;
        let source = source.resolved().map_err(SetError)?;
        rules::of_set(&source).map_err(SetError)?;
        Ok(source)
    }

    /// Its text, without comments. [`SetSource::read`] gives the same set back.
    pub fn write(&self) -> String {
        let layout = PrettyConfig::new().new_line("\n").depth_limit(4);
        let text = options().to_string_pretty(self, layout);
        text.expect("a set is plain data, nested within the limit") + "\n"
    }

    /// The names of the materials that it uses, in alphabetical order.
    pub fn materials(&self) -> Vec<String> {
        let strips = self.sections.values().flat_map(|it| &it.strips);
        let names = self.parts().flat_map(|part| part.materials());
        sorted(names.chain(strips.map(|strip| strip.material.as_str())))
    }

    /// The names of the models that it uses, in alphabetical order.
    pub fn models(&self) -> Vec<String> {
        sorted(self.parts().filter_map(|part| part.model()))
    }

    /// The tiles with their rules and shapes, in metres. A material that the shelf lacks becomes
    /// `Paint::Missing`, and a model that it lacks is left out.
    pub fn build(&self, shelf: &dyn Shelf) -> Result<TileSet, SetError> {
        let source = self.clone().resolved().map_err(SetError)?;
        let (mut set, plans) = rules::of_set(&source).map_err(SetError)?;
        let mut workshop = Workshop::new(&source.sections, &source.shapes, set.size, shelf);
        for (tile, plan) in set.tiles.iter_mut().zip(&plans) {
            let named = |cause| SetError(format!("tile \"{}\": {cause}", tile.name));
            tile.mesh = workshop.mesh(plan).map_err(named)?;
            tile.triangles = (tile.mesh.faces.iter().filter(|face| face.drawn))
                .map(|face| face.triangles().len())
                .sum();
        }
        Ok(set)
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names = BTreeSet::from_iter(names.filter(|name| !name.is_empty()));
    names.into_iter().map(String::from).collect()
}
