//! Choosing the names by which a mod will find its files.

use std::path::{Path, PathBuf};

use chicane_disk as disk;
use chicane_scene::{Asset, Edit};

use super::files::{self, last_part};
use crate::origin::Fingerprint;

/// More versions of one file than this are not kept apart.
const MAX_FOLDERS: usize = 10_000;

/// What Windows allows in no name could mean a drive or a stream there.
fn plain(name: &str) -> String {
    name.replace(|it: char| it.is_control() || r#"<>:"|?*"#.contains(it), "_")
}

/// The files that a mod in `folder` will name.
pub(super) struct Beside<'a> {
    pub folder: &'a Path,
    pub names: Vec<String>,
    pub pictures: Vec<(PathBuf, Fingerprint)>,
    /// The pictures that are not there yet.
    pub new: Vec<(PathBuf, Asset)>,
}

impl<'a> Beside<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            names: Vec::new(),
            pictures: Vec::new(),
            new: Vec::new(),
        }
    }

    pub fn place_edit(&mut self, edit: &mut Edit) {
        match edit {
            Edit::All(edits) => edits.iter_mut().for_each(|edit| self.place_edit(edit)),
            Edit::Follow(edit) => self.place_edit(edit),
            Edit::Attach { .. } | Edit::ImportMesh { .. } | Edit::ImportTileSet { .. } => {
                self.place_together(edit.assets_mut())
            }
            _ => {
                for (asset, is_picture) in files::assets(edit) {
                    self.place(asset, is_picture);
                }
            }
        }
    }

    /// A map keeps its files' names, and a mesh finds its own by theirs. So where one is taken,
    /// they all go into a numbered folder.
    fn place_together(&mut self, assets: Vec<&mut Asset>) {
        let Some(first) = assets.first() else { return };
        let own = &first.file[..first.file.len() - last_part(&first.file).len()];
        let names = assets.iter().map(|asset| {
            let name = asset
                .file
                .strip_prefix(own)
                .unwrap_or(last_part(&asset.file));
            let parts = name.split(['/', '\\']).map(|part| match part {
                "" | "." | ".." => "_".into(),
                part => plain(part),
            });
            Vec::from_iter(parts).join("/")
        });
        let names: Vec<_> = names.collect();
        let places = |folder: &str| -> Option<Vec<_>> {
            let named = assets.iter().zip(&names);
            (named.map(|(asset, name)| self.room_for(&format!("{folder}{name}"), asset))).collect()
        };
        let as_named = places(own).filter(|places| places.iter().all(|place| !place.2));
        let numbered = (2..MAX_FOLDERS).map(|number| format!("files-{number}/"));
        let mut folders = [String::new()].into_iter().chain(numbered);
        let places = as_named.or_else(|| folders.find_map(|folder| places(&folder)));
        for (asset, (name, path, is_new)) in assets.into_iter().zip(places.unwrap_or_default()) {
            let fingerprint = Fingerprint::of(asset.bytes.as_deref().unwrap_or_default());
            (asset.file, asset.hash) = (name, fingerprint.hex());
            if !self.names.contains(&asset.file) {
                self.names.push(asset.file.clone());
                self.pictures.push((path.clone(), fingerprint));
                self.new.extend(is_new.then(|| (path, asset.clone())));
            }
        }
    }

    /// The name, its path and whether that is yet to be written, unless another file has it.
    fn room_for(&self, name: &str, asset: &Asset) -> Option<(String, PathBuf, bool)> {
        let lower = name.to_lowercase();
        if let Some((path, other)) = self.new.iter().find(|it| it.1.file.to_lowercase() == lower) {
            return (other.bytes == asset.bytes).then(|| (other.file.clone(), path.clone(), false));
        }
        let Some(path) = files::find(self.folder, name).ok()? else {
            let path = self.folder.join(name);
            let mut below = path.ancestors().take_while(|it| *it != self.folder);
            let is_free = !below.any(|it| it.is_symlink() || disk::is_file(it));
            return is_free.then(|| (name.into(), path.clone(), true));
        };
        let fingerprint = Fingerprint::of(asset.bytes.as_deref().unwrap_or_default());
        let is_same = fingerprint.matches(&path).ok()?;
        is_same.then(|| (name.into(), path, false))
    }

    /// Gives `asset` the name by which the mod will find it. No other file is ever replaced.
    fn place(&mut self, asset: &mut Asset, is_picture: bool) {
        let fingerprint = Fingerprint::of(asset.bytes.as_deref().unwrap_or_default());
        asset.hash = fingerprint.hex();
        let same = |name: &str| {
            let path = files::find(self.folder, name).ok()??;
            fingerprint.matches(&path).ok()?.then_some(path)
        };
        let mut path = same(&asset.file);
        if path.is_none() {
            asset.file = last_part(&asset.file).to_owned();
        }
        let stem = Path::new(&asset.file).file_stem().unwrap_or_default();
        let stem = plain(&stem.to_string_lossy());
        let mut number = 0;
        while is_picture && path.is_none() {
            number += 1;
            asset.file = match number {
                1 => format!("{stem}.png"),
                _ => format!("{stem}-{number}.png"),
            };
            let (lower, wanted) = (asset.file.to_lowercase(), self.folder.join(&asset.file));
            let planned = self.new.iter().find(|it| it.1.file.to_lowercase() == lower);
            path = match (planned, files::find(self.folder, &asset.file)) {
                (Some((path, other)), _) => (other.hash == asset.hash).then(|| path.clone()),
                (None, Ok(None)) if !wanted.is_symlink() => {
                    self.new.push((wanted.clone(), asset.clone()));
                    Some(wanted)
                }
                _ => same(&asset.file),
            };
        }
        if !self.names.contains(&asset.file) {
            self.names.push(asset.file.clone());
            let picture = path.filter(|_| is_picture);
            self.pictures.extend(picture.map(|it| (it, fingerprint)));
        }
    }
}
