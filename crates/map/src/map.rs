//! An open map.

mod apply;
mod content;
mod grids;
mod hash;
mod index;
mod lands;
mod nearby;
mod scene;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{Arc, OnceLock},
};

use chicane_collision::{Part, trace::Hull};
use chicane_light::Baker;
use chicane_scene::Content;
use rayon::prelude::*;

use crate::{
    MapError, Source,
    compile::{
        self, Compiled,
        road::{self, Family},
        terrain::Middle,
    },
    source::Road,
};
use grids::Laid;
use index::Index;
use lands::Landed;

/// A map's buffers, with all that is read and compiled from them. Clones share what is compiled.
#[derive(Clone)]
pub struct Map {
    buffers: BTreeMap<Arc<str>, Arc<[u8]>>,
    source: Source,
    /// Its estimate, kept up so that an edit need not look at every piece.
    faces: u64,
    index: Index,
    built: BTreeMap<u32, Arc<Built>>,
    grids: BTreeMap<u32, Arc<Laid>>,
    lands: BTreeMap<u32, Arc<Landed>>,
    hash: Arc<OnceLock<String>>,
    baker: Baker,
}

/// What is made from one piece, when it is first wanted.
#[derive(Default)]
struct Built {
    compiled: OnceLock<Arc<Compiled>>,
    /// The hash of its collision, if it has any.
    digest: OnceLock<Option<blake3::Hash>>,
    /// For a road, its spline and the line along which it carves land.
    spline: road::Kept,
    middle: OnceLock<Middle>,
}

impl Map {
    /// The map that a source's canonical buffers make.
    pub fn new(source: &Source) -> Result<Self, MapError> {
        Self::from_buffers(source.buffers())
    }

    /// Reads buffers, and keeps their bytes as they are. An empty one counts as absent.
    pub fn from_buffers(
        buffers: impl IntoIterator<Item = (String, Arc<[u8]>)>,
    ) -> Result<Self, MapError> {
        let buffers = BTreeMap::from_iter(buffers);
        let source = Source::from_buffers(buffers.clone())?;
        let filled = buffers.into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let pieces = source.pieces.keys();
        let grids = source.pieces.iter().filter(|it| it.1.tiles().is_some());
        let grids = grids.map(|it| *it.0).collect();
        let lands = source.pieces.iter().filter(|it| it.1.terrain().is_some());
        let lands = lands.map(|it| *it.0).collect();
        let mut map = Self {
            lands: BTreeMap::new(),
            grids: BTreeMap::new(),
            buffers: filled.map(|(name, bytes)| (name.into(), bytes)).collect(),
            faces: source.faces(),
            index: Index::of(&source),
            built: pieces.map(|&number| (number, Arc::default())).collect(),
            hash: Arc::default(),
            baker: Baker::default(),
            source,
        };
        map.lay_grids(&grids, &BTreeSet::new());
        map.sculpt(&lands);
        Ok(map)
    }

    /// The map that a document is, if it is one.
    pub fn of(content: &dyn Content) -> Option<&Self> {
        content.as_any()?.downcast_ref()
    }

    /// What it is made from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// One piece, which the first call compiles.
    pub fn compiled(&self, piece: u32) -> Option<Arc<Compiled>> {
        let slot = &self.built.get(&piece)?.compiled;
        if slot.get().is_none() {
            // Outside the lock: a thread of the pool that waits in here may be handed this piece again.
            let compiled = match self.source.pieces.get(&piece)?.road() {
                Some(road) => {
                    let branches = Vec::from_iter(self.index.branches(piece));
                    let lands = Vec::from_iter(self.grounds().map(|it| it.1));
                    self.with_family(|it| road::compile(it, piece, road, &branches, &lands))
                }
                None => compile::piece(&self.source, piece, &[]),
            };
            slot.get_or_init(|| Arc::new(compiled));
        }
        slot.get().cloned()
    }

    /// Lends a family whose splines stay until their roads change.
    pub(crate) fn with_family<T>(&self, work: impl FnOnce(&mut Family) -> T) -> T {
        let kept = |piece: u32| self.built.get(&piece).map(|built| &built.spline);
        work(&mut Family::keeping(&self.source, &kept))
    }

    /// The collision layer, in the order of the pieces. A grid has a part for each solid tile, and
    /// land has none: see [`Map::terrain`].
    pub fn collision(&self) -> Vec<Part> {
        let mut parts = self.collision_but_tiles();
        parts.extend(self.tracks().flat_map(compile::tiles::parts));
        parts.sort_by_key(|part| part.piece);
        parts
    }

    pub(crate) fn collision_but_tiles(&self) -> Vec<Part> {
        let pieces = self.built.par_iter();
        let compiled = pieces.filter_map(|(&piece, _)| self.compiled(piece));
        compiled.flat_map_iter(|it| it.collision.clone()).collect()
    }

    /// The collision of its imported level, which is not among the parts of [`Map::collision`].
    pub fn hull(&self) -> Option<Arc<Hull>> {
        Some(Arc::new(self.source.solids(self.source.level()?.1)?.hull))
    }

    /// The brushes and patches that are an entity's shape.
    pub(crate) fn owned_by(&self, entity: u32) -> impl Iterator<Item = u32> {
        let owned = self.index.owned.range((entity, 0)..=(entity, u32::MAX));
        owned.map(|it| it.1)
    }

    /// One of its files as a picture, which is decoded at most once.
    pub fn picture(&self, file: &str) -> Option<&chicane_scene::Picture> {
        self.index.pictures.get(file)
    }

    /// What remembers its baked light.
    pub fn baker(&self) -> &Baker {
        &self.baker
    }

    /// Each road, with its number.
    pub(crate) fn roads(&self) -> impl Iterator<Item = (u32, &Road)> {
        let numbers = self.index.roads.iter();
        numbers.filter_map(|number| Some((*number, self.source.pieces.get(number)?.road()?)))
    }

    /// A buffer's bytes, which are none if it is absent.
    pub(crate) fn buffer(&self, name: &str) -> &[u8] {
        self.buffers.get(name).map_or(&[], |bytes| bytes)
    }
}

impl Default for Map {
    fn default() -> Self {
        Self::new(&Source::default()).expect("an empty source is within the limits")
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.source.identity.name;
        out.debug_tuple("Map").field(name).finish()
    }
}
