//! What a game's folder holds.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use chicane_pod::Variant;
use serde::Serialize;

use crate::{
    error::Result,
    folder::{Contents, Folder, file_name, split},
    list::List,
    record::{Record, STORE},
};

pub(crate) const CIRCUITS: &str = "Data/Binary/Circuits";

/// What [`inspect`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The variants that a track is installed in: usually one, and none if the folder gives no sign.
    pub variants: Vec<Variant>,
    /// The tracks in the game's list, in its order.
    pub listed: Vec<Listed>,
    /// The base names of the track files, in capitals. Others may be on the CD.
    pub files: Vec<String>,
    /// What Chicane has installed.
    pub installed: Vec<Installed>,
    /// The folders in which the game's own tracks may be: that of their backups, and then theirs.
    pub track_folders: Vec<PathBuf>,
    /// What the user should know, in sentences.
    pub warnings: Vec<String>,
}

/// A track in the game's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// The base name of its file.
    pub name: String,
    /// Its name in the menu.
    pub title: String,
    /// Its id.
    pub id: u8,
    /// Its length in metres.
    pub length: u32,
    /// The laps of a race.
    pub laps: u8,
}

/// A track that Chicane has installed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Installed {
    /// Its name in the game.
    pub name: String,
    /// The name of the file that it came from, if that was given.
    pub source: String,
    /// Whether it was added to the game's list.
    pub added: bool,
    /// Its files, from the game's folder.
    pub files: Vec<String>,
}

/// Looks at a game's folder, the one that holds `Data`. Writes nothing.
pub fn inspect(game: &Path) -> Result<Game> {
    let folder = Folder::open(game)?;
    let record = Record::read(&folder)?;
    let survey = Survey::new(&folder);
    let names: BTreeSet<_> = (survey.tracks())
        .map(|(path, _)| split(path).0.to_ascii_uppercase())
        .collect();
    let mut game = Game {
        variants: survey.variants(&record),
        files: names.into_iter().collect(),
        track_folders: vec![folder.shown(STORE), folder.shown(CIRCUITS)],
        ..Game::default()
    };
    match survey.list(&record) {
        Ok(ListFile { list, .. }) => game.listed.extend(list.rows.iter().map(|row| Listed {
            name: list.name(row),
            title: list.title(row),
            id: row.id(),
            length: row.length(),
            laps: row.laps(),
        })),
        Err(error) => (game.warnings).push(format!("No track can be added: {error}.")),
    }
    let installed = record.tracks.into_iter().map(|track| Installed {
        name: track.name,
        source: track.source,
        added: !track.listed.is_empty(),
        files: track.files.into_iter().map(|file| file.path).collect(),
    });
    game.installed.extend(installed);
    Ok(game)
}

/// The files under `Data`.
pub(crate) struct Survey<'a> {
    pub folder: &'a Folder,
    files: Vec<String>,
}

pub(crate) struct ListFile {
    pub path: String,
    pub found: Contents,
    pub list: List,
}

impl<'a> Survey<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        let files = folder.data();
        Self { folder, files }
    }

    pub fn tracks(&self) -> impl Iterator<Item = (&str, Variant)> {
        self.files.iter().filter_map(|path| {
            let (folder, _) = path.rsplit_once('/')?;
            let variant = Variant::from_extension(split(path).1)?;
            (folder.eq_ignore_ascii_case(CIRCUITS)).then_some((path.as_str(), variant))
        })
    }

    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        let paths = self.files.iter().map(String::as_str);
        paths.filter(|path| split(path).1.eq_ignore_ascii_case("img"))
    }

    /// A copy of a whole disc holds each track in several variants, one for each of its programs,
    /// so all of those count. A few strays do not, nor do our own files unless they are all there is.
    pub fn variants(&self, record: &Record) -> Vec<Variant> {
        let is_new = |path: &str| {
            (record.files()).any(|it| it.original.is_none() && it.path.eq_ignore_ascii_case(path))
        };
        let common = |ours: bool| {
            let mut counts = BTreeMap::new();
            for (_, variant) in self.tracks().filter(|track| is_new(track.0) == ours) {
                *counts.entry(variant).or_insert(0) += 1;
            }
            let most = counts.values().copied().max()?;
            counts.retain(|_, count| *count * 2 > most);
            Some(counts.into_keys().collect())
        };
        let for_3dfx = || {
            let mut programs = self.folder.programs().into_iter();
            (programs.any(|name| name.contains("3dfx"))).then(|| vec![Variant::Bl4])
        };
        let found = common(false).or_else(|| common(true)).or_else(for_3dfx);
        found.unwrap_or_default()
    }

    /// The game's list of tracks. Nobody is sure of its folder, so it is looked for.
    pub fn list(&self, record: &Record) -> Result<ListFile> {
        let lists = self.files.iter();
        let lists = lists.filter(|path| file_name(path).eq_ignore_ascii_case("CIRCUITS.BIN"));
        let usual = "Data/Binary/Scripts/CIRCUITS.BIN";
        let best = lists.min_by_key(|path| (!path.eq_ignore_ascii_case(usual), path.len()));
        let path = record.list.as_ref().map(|list| &list.path).or(best);
        let missing = || self.folder.bad("Data", "there is no CIRCUITS.BIN under it");
        let path = path.ok_or_else(missing)?.clone();
        let found = self.folder.read(&path)?.ok_or_else(missing)?;
        let files = self.tracks().map(|track| track.0).chain(self.pictures());
        let names: BTreeSet<_> = files.map(|it| split(it).0.to_ascii_uppercase()).collect();
        let is_file = |name: &str| names.contains(&name.to_ascii_uppercase());
        let list = List::read(&found.bytes, is_file);
        let list = list.map_err(|cause| self.folder.bad(&path, cause))?;
        Ok(ListFile { path, found, list })
    }
}
