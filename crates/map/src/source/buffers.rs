//! A source as named buffers. The names are the paths in an unpacked folder.

use std::{collections::BTreeMap, fmt, sync::Arc};

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::{
    check::{Check, check_file},
    *,
};
use crate::MapError;

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Option<T>, String> {
    if bytes.len() > limits::RECORD_BYTES {
        let most = limits::RECORD_BYTES >> 20;
        return Err(format!("it is past the limit of {most} MiB"));
    }
    if bytes.is_empty() {
        return Ok(None);
    }
    text::read(bytes).map(Some)
}

fn replace<K: Ord, V>(table: &mut BTreeMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => table.insert(key, value),
        None => table.remove(&key),
    }
}

/// Lists each buffer once: its record, its place in a source, and the depth of its RON's layout.
macro_rules! buffers {
    (
        $($single:ident $field:ident $file:literal $depth:literal),*;
        $($record:ident $table:ident $deep:literal),*
    ) => {
        /// The name of a buffer.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Buffer {
            $($single,)*
            $($record(u32),)*
            File(String),
        }

        /// What one buffer holds, which for a numbered record or a file may be nothing.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Entry {
            $($single(Box<$single>),)*
            $($record(u32, Option<Arc<$record>>),)*
            File(String, Option<Arc<[u8]>>),
        }

        impl fmt::Display for Buffer {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$single => out.write_str($file),)*
                    $(Self::$record(number) => write!(out, "{}/{number}.ron", stringify!($table)),)*
                    Self::File(name) => write!(out, "files/{name}"),
                }
            }
        }

        impl Buffer {
            pub(crate) fn named(name: &str) -> Result<Self, String> {
                let number = |file: &str| {
                    let digits = file.strip_suffix(".ron")?;
                    digits.parse::<u32>().ok().filter(|number| number.to_string() == digits)
                };
                let found = match name.split_once('/').unwrap_or(("", name)) {
                    $(_ if name == $file => Some(Self::$single),)*
                    $((stringify!($table), file) => number(file).map(Self::$record),)*
                    ("files", file) => Some(check_file_name(file).map(|()| Self::File(file.into()))?),
                    _ => None,
                };
                found.ok_or_else(|| "a map has no part of this name".into())
            }

            /// What it holds, for messages.
            pub(crate) fn subject(&self) -> String {
                match self {
                    $(Self::$single => $file.trim_end_matches(".ron").into(),)*
                    $(Self::$record(number) => $record::id(*number).to_string(),)*
                    Self::File(name) => name.clone(),
                }
            }

            fn read_unchecked(self, bytes: &Arc<[u8]>) -> Result<Entry, String> {
                Ok(match self {
                    $(Self::$single => Entry::$single(Box::new(read(bytes)?.unwrap_or_default())),)*
                    $(Self::$record(number) => Entry::$record(number, read(bytes)?.map(Arc::new)),)*
                    Self::File(name) if bytes.is_empty() => Entry::File(name, None),
                    Self::File(name) => Entry::File(name, Some(bytes.clone())),
                })
            }
        }

        impl Entry {
            pub(crate) fn check(&self) -> Result<(), String> {
                match self {
                    $(Self::$single(it) => it.check(),)*
                    $(Self::$record(_, Some(it)) => it.check(),)*
                    Self::File(name, Some(bytes)) => check_file_name(name).and(check_file(name, bytes)),
                    _ => Ok(()),
                }
            }

            /// The files that it names.
            pub(crate) fn files(&self) -> Vec<&String> {
                match self {
                    $(Self::$single(it) => it.files(),)*
                    $(Self::$record(_, Some(it)) => it.files(),)*
                    _ => Vec::new(),
                }
            }

            /// Its canonical bytes.
            pub(crate) fn write(&self) -> Arc<[u8]> {
                match self {
                    $(Self::$single(it) => text::write(it, $depth).into_bytes().into(),)*
                    $(Self::$record(_, Some(it)) => text::write(it, $deep).into_bytes().into(),)*
                    Self::File(_, Some(bytes)) => bytes.clone(),
                    _ => Arc::default(),
                }
            }
        }

        impl Source {
            /// The name of each buffer that it fills.
            pub(crate) fn names(&self) -> impl Iterator<Item = Buffer> {
                [$(Buffer::$single),*].into_iter()
                    $(.chain(self.$table.keys().copied().map(Buffer::$record)))*
                    .chain(self.files.keys().cloned().map(Buffer::File))
            }

            pub(crate) fn entry(&self, buffer: &Buffer) -> Entry {
                match buffer {
                    $(Buffer::$single => Entry::$single(Box::new(self.$field.to_owned())),)*
                    $(Buffer::$record(it) => Entry::$record(*it, self.$table.get(it).cloned()),)*
                    Buffer::File(name) => Entry::File(name.clone(), self.files.get(name).cloned()),
                }
            }

            /// Puts an entry in its place, and returns what was there.
            pub(crate) fn put(&mut self, entry: Entry) -> Entry {
                match entry {
                    $(Entry::$single(mut it) => {
                        std::mem::swap(&mut self.$field, &mut it);
                        Entry::$single(it)
                    })*
                    $(Entry::$record(number, it) => {
                        Entry::$record(number, replace(&mut self.$table, number, it))
                    })*
                    Entry::File(name, it) => {
                        Entry::File(name.clone(), replace(&mut self.files, name, it))
                    }
                }
            }

            /// Checks what no record can know by itself, but for the names of files.
            pub(crate) fn check_numbers(&self) -> Result<(), MapError> {
                $(
                    let next = *<$record as Record>::next(&mut { self.next });
                    if let Some((&last, _)) = self.$table.range(next..).next_back() {
                        let cause = format!("its number must be below the {next} in next.ron");
                        return Err(MapError::new(Buffer::$record(last).to_string(), cause));
                    }
                )*
                at_most("routes", self.routes.len(), limits::ROUTES)
            }
        }
    };
}

buffers! {
    Identity identity "map.ron" 1,
    Rules rules "rules.ron" 2,
    Environment environment "environment.ron" 1,
    Next next "next.ron" 1;
    Piece pieces 3,
    Entity entities 2,
    Route routes 2,
    Material materials 1,
    Model models 1,
    Group groups 1
}

impl Buffer {
    /// Reads and checks its bytes.
    pub(crate) fn read(self, bytes: &Arc<[u8]>) -> Result<Entry, String> {
        self.read_over(bytes, &Table::new())
    }

    /// The same, without checking again the rows that a grid among `pieces` has already.
    pub(crate) fn read_over(
        self,
        bytes: &Arc<[u8]>,
        pieces: &Table<Piece>,
    ) -> Result<Entry, String> {
        let mut entry = self.read_unchecked(bytes)?;
        if let Entry::Piece(number, Some(new)) = &mut entry
            && let Some(old) = pieces.get(number)
        {
            Arc::make_mut(new).share_rows(old);
        }
        entry.check().map(|()| entry)
    }
}

fn at_most(folder: &str, count: usize, most: usize) -> Result<(), MapError> {
    let cause = format!("there are {count}, past the limit of {most}");
    (count <= most)
        .then_some(())
        .ok_or_else(|| MapError::new(folder, cause))
}

impl Source {
    /// The oldest version of the formats that can hold it, so that older releases read all they can.
    pub(crate) fn version(&self) -> u32 {
        if self.has_game_records() {
            return 3;
        }
        let versions = self.pieces.values().map(|piece| match piece.shape {
            Shape::Terrain(_) => 3,
            Shape::Tiles(_) => 2,
            _ => 1,
        });
        versions.max().unwrap_or(1)
    }

    /// Each buffer's name and canonical bytes.
    pub fn buffers(&self) -> BTreeMap<String, Arc<[u8]>> {
        let names = Vec::from_iter(self.names()).into_par_iter();
        let buffers = names.map(|name| (name.to_string(), self.entry(&name).write()));
        buffers.filter(|(_, bytes)| !bytes.is_empty()).collect()
    }

    /// Reads buffers, and refuses any that is past the [`limits`]. An empty one counts as absent.
    pub fn from_buffers(
        buffers: impl IntoIterator<Item = (String, Arc<[u8]>)>,
    ) -> Result<Self, MapError> {
        let buffers = Vec::from_iter(BTreeMap::from_iter(buffers)).into_par_iter();
        let entries = buffers.map(|(name, bytes)| {
            let entry = Buffer::named(&name).and_then(|buffer| buffer.read(&bytes));
            entry.map_err(|cause| MapError::new(name, cause))
        });
        let mut source = Self::default();
        // Collected first, so that the error reported does not depend on the threads.
        for entry in entries.collect::<Vec<_>>() {
            source.put(entry?);
        }
        source.check_numbers()?;
        source.check_files()?;
        source.check_grids()?;
        source.check_terrains()?;
        source.check_levels()?;
        source.check_patches()?;
        check_faces(source.faces())?;
        Ok(source)
    }

    /// Nine control points can stand for 512 triangles.
    pub(crate) fn check_patches(&self) -> Result<(), MapError> {
        let sheets = self.pieces.values().filter_map(|it| it.sheet());
        let triangles = sheets.map(|it| it.samples(self).triangles().len());
        let triangles = triangles.fold(0, usize::saturating_add);
        at_most("triangles of patches", triangles, limits::PATCH_TRIANGLES)
    }

    pub(crate) fn check_levels(&self) -> Result<(), MapError> {
        let levels = self.pieces.values().filter_map(|it| it.level());
        at_most("levels", levels.count(), 1)
    }

    pub(crate) fn check_terrains(&self) -> Result<(), MapError> {
        let terrains = self.pieces.values().filter_map(|it| it.terrain());
        at_most("terrains", terrains.count(), limits::TERRAINS)
    }

    /// A few bytes of rows can stand for more tiles than memory holds.
    pub(crate) fn check_grids(&self) -> Result<(), MapError> {
        let grids = Vec::from_iter(self.pieces.values().filter_map(|it| it.tiles()));
        at_most("grids", grids.len(), limits::GRIDS)?;
        let rows = grids.iter().flat_map(|it| &it.rows);
        let slots = rows.filter_map(|row| Some(row.survey().ok()?.slots));
        at_most("tiles", slots.fold(0, usize::saturating_add), limits::TILES)
    }

    /// Checks that the files could lie in one folder of a disk that ignores letter case.
    pub(crate) fn check_files(&self) -> Result<(), MapError> {
        at_most("files", self.files.len(), limits::FILES)?;
        let mut seen = BTreeMap::new();
        for name in self.files.keys() {
            if let Some(other) = seen.insert(name.to_lowercase(), name) {
                let cause = format!("its name differs from {other} only in letter case");
                return Err(MapError::new(format!("files/{name}"), cause));
            }
        }
        Ok(())
    }
}
