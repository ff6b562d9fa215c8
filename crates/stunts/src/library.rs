//! Every tile of a data folder, as a tile set.

mod loader;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use chicane_scene::{Material, Picture, tiles::TileSet};

use self::loader::Loader;
use crate::{
    DataError, DataFolder, Description, Skin, TILE_SIZE, data, infer, mesh::Materials, model,
};

/// The most descriptions that are read from a folder, and the most lines of a track's tile list.
pub const MAX_KINDS: usize = 4096;

const FOLDER: &str = "tiles";
const SUFFIX: &str = ".conf";

/// A data folder, and what has been read from it. Each file is read once, and clones share all.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    data: Box<dyn DataFolder>,
    /// The names of the descriptions in the folder of tiles, in order.
    stock: Vec<String>,
    loader: Mutex<Loader>,
    latest: Mutex<Option<Arc<Catalogue>>>,
}

/// The tiles that a track may use: those of the data folder, and any others that it lists.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Catalogue {
    /// The tiles.
    pub set: Arc<TileSet>,
    /// What the game's files say of each, in the same order.
    pub descriptions: Vec<Description>,
    /// What their paints name.
    pub materials: BTreeMap<u32, Material>,
    extras: Vec<Entry>,
}

/// A line of a track's tile list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// The tile's name in the set.
    pub name: String,
    pub file: String,
    pub flags: String,
    /// What a bare model wears.
    pub skins: Vec<Skin>,
}

impl Entry {
    fn of(file: &str) -> Self {
        let short = file.strip_prefix("tiles/");
        let stem = short.and_then(|it| it.strip_suffix(SUFFIX));
        Self {
            name: stem.or(short).unwrap_or(file).into(),
            file: file.into(),
            ..Self::default()
        }
    }

    /// A line of a track's list. `slots` are indices into the track's own `skins`.
    pub fn listed(file: &str, flags: &str, slots: &[i64], skins: &[Skin]) -> Self {
        let mut entry = Self::of(file);
        entry.flags = flags.into();
        // One model may be listed several times, each with other textures.
        if model::is_model(file) {
            let skin = |&slot: &i64| skins.get(slot as usize).cloned().unwrap_or_default();
            entry.skins = slots.iter().map(skin).collect();
            let flags = (!flags.is_empty()).then(|| flags.replace(':', ""));
            for word in flags.into_iter().chain(slots.iter().map(i64::to_string)) {
                entry.name += &format!("+{word}");
            }
        }
        entry
    }
}

impl Default for Library {
    /// One with no files.
    fn default() -> Self {
        Self::new(BTreeMap::new())
    }
}

impl Library {
    /// Looks at which tiles a folder has. They are read when they are first asked for.
    pub fn new(data: impl DataFolder + 'static) -> Self {
        let mut names = data.list(FOLDER);
        // A track cannot name a file with these characters, and `empty` stands for no tile.
        names.retain(|name| {
            let name = name.to_ascii_lowercase();
            name.ends_with(SUFFIX)
                && !name.starts_with('.')
                && !name.contains(|it: char| it.is_whitespace() || ":;\\".contains(it))
                && name != "empty.conf"
        });
        // By stem, so that `corner` comes before `corner-dirt`.
        names.sort_by_key(|name| name[..name.len() - SUFFIX.len()].to_owned());
        let names = names.iter().take(MAX_KINDS);
        Self(Arc::new(Shared {
            stock: names.map(|name| format!("{FOLDER}/{name}")).collect(),
            data: Box::new(data),
            loader: Mutex::default(),
            latest: Mutex::default(),
        }))
    }

    /// The tiles of the data folder.
    pub fn catalogue(&self) -> Arc<Catalogue> {
        self.catalogue_with(Vec::new())
    }

    /// Where the data folder is, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        self.0.data.path()
    }

    /// Whether the data folder has no tile descriptions, as when it is the wrong folder.
    pub fn is_empty(&self) -> bool {
        self.0.stock.is_empty()
    }

    pub(crate) fn file(&self, name: &str) -> Result<Vec<u8>, DataError> {
        data::check_name(name).and_then(|()| self.0.data.read(name))
    }

    /// A picture, or the sentence that says why it cannot be had.
    pub(crate) fn picture(&self, name: &str) -> Result<Picture, String> {
        locked(&self.0.loader).picture(&*self.0.data, name)
    }

    /// A panorama as the scene's horizon.
    pub(crate) fn horizon(&self, name: &str) -> Option<Picture> {
        locked(&self.0.loader).horizon(&*self.0.data, name)
    }

    /// The tiles that a track with this list may use, and the index among them of each entry.
    /// Listing one more tile of the data folder gives the same catalogue.
    pub(crate) fn catalogue_for(&self, entries: &[Entry]) -> (Arc<Catalogue>, Vec<u16>) {
        let stock = &self.0.stock;
        let mut taken = BTreeSet::from_iter(stock.iter().map(|file| Entry::of(file).name));
        let (mut extras, mut given) = (Vec::new(), BTreeMap::new());
        let mut name_of = |entry: &Entry| {
            let exact = stock.iter().find(|it| **it == entry.file);
            let alike = || stock.iter().find(|it| it.eq_ignore_ascii_case(&entry.file));
            if let Some(file) = exact.or_else(alike) {
                return Entry::of(file).name;
            }
            let name = given.entry((entry.file.clone(), entry.name.clone()));
            let name = name.or_insert_with(|| {
                let mut extra = entry.clone();
                while !taken.insert(extra.name.clone()) {
                    extra.name.push('+');
                }
                extras.push(extra.clone());
                extra.name
            });
            name.clone()
        };
        let names = Vec::from_iter(entries.iter().map(&mut name_of));
        let catalogue = self.catalogue_with(extras);
        let kinds = names.iter().map(|it| catalogue.set.find(it));
        let kinds = kinds.map(Option::unwrap_or_default).collect();
        (catalogue, kinds)
    }

    fn catalogue_with(&self, extras: Vec<Entry>) -> Arc<Catalogue> {
        let mut latest = locked(&self.0.latest);
        latest.take_if(|known| known.extras != extras);
        (latest.get_or_insert_with(|| Arc::new(self.gather(extras)))).clone()
    }

    fn gather(&self, extras: Vec<Entry>) -> Catalogue {
        let (mut loader, data) = (locked(&self.0.loader), &*self.0.data);
        let (mut set, mut materials) = (TileSet::default(), Materials::default());
        (set.name, set.size) = ("Ultimate Stunts".into(), TILE_SIZE);
        let stock = self.0.stock.iter().map(|file| Entry::of(file));
        let (mut descriptions, mut triangles) = (Vec::new(), 0);
        for entry in stock.chain(extras.iter().cloned()) {
            let mut description = loader.description(data, &entry);
            let tile = loader.tile(data, &mut description, &mut materials, &mut triangles);
            set.tiles.push(tile);
            descriptions.push(description);
        }
        infer::rules(&mut set, &descriptions);
        descriptions.sort_by_cached_key(|it| set.find(&it.name));
        Catalogue {
            set: set.into(),
            descriptions,
            materials: materials.by_key,
            extras,
        }
    }
}

/// What is behind these locks is only remembered, so a panic cannot leave it half made.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
