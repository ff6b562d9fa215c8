//! Reads a tile's files, each once, and notes what is wrong with them.

use std::{collections::BTreeMap, sync::Arc};

use chicane_scene::{
    Picture,
    tiles::{Tile, TileRole},
};

use super::Entry;
use crate::{
    DataFolder, Description, data,
    mesh::{self, Materials},
    model::{self, Model},
    pictures, text,
};

/// The most that is read from one data folder.
const MAX_BYTES: usize = 512 << 20;
/// The most triangles of all kinds of tile together.
const MAX_TRIANGLES: usize = 4_000_000;

/// Each file by its name, or the sentence that says why it cannot be had.
type Files<T> = BTreeMap<String, Result<T, String>>;

#[derive(Default)]
pub(super) struct Loader {
    descriptions: Files<Description>,
    models: Files<Arc<Model>>,
    pictures: Files<Picture>,
    horizons: BTreeMap<String, Option<Picture>>,
    bytes: usize,
}

fn load<T: Clone>(
    (files, bytes): (&mut Files<T>, &mut usize),
    data: &dyn DataFolder,
    (what, name): (&str, &str),
    read: impl FnOnce(Vec<u8>) -> Result<T, String>,
) -> Result<T, String> {
    let fresh = || {
        if *bytes > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            return Err(format!("is past the data folder's limit of {most} MiB"));
        }
        let file = data::check_name(name).and_then(|()| data.read(name));
        let file = file.map_err(|error| error.to_string())?;
        *bytes += file.len();
        read(file).map_err(|cause| format!("cannot be read: {cause}"))
    };
    let named = |cause| format!("the {what} {} {cause}", text::excerpt(name));
    (files
        .entry(name.into())
        .or_insert_with(|| fresh().map_err(named)))
    .clone()
}

impl Loader {
    pub fn picture(&mut self, data: &dyn DataFolder, name: &str) -> Result<Picture, String> {
        let files = (&mut self.pictures, &mut self.bytes);
        load(files, data, ("texture", name), |file| {
            pictures::read(name, file)
        })
    }

    pub fn horizon(&mut self, data: &dyn DataFolder, name: &str) -> Option<Picture> {
        let panorama = self.picture(data, name).ok()?;
        let made = self.horizons.entry(name.into());
        made.or_insert_with(|| pictures::ring(&panorama)).clone()
    }

    pub fn description(&mut self, data: &dyn DataFolder, entry: &Entry) -> Description {
        let mut listed = Description::default();
        listed.set_flags(&entry.flags);
        let mut description = if model::is_model(&entry.file) {
            (listed.model_file, listed.skins) = (entry.file.clone(), entry.skins.clone());
            listed
        } else {
            let files = (&mut self.descriptions, &mut self.bytes);
            let read = load(files, data, ("tile", &entry.file), |it| {
                Description::read(&it)
            });
            read.unwrap_or_else(|problem| Description {
                problems: vec![problem],
                ..listed
            })
        };
        (description.name, description.file) = (entry.name.clone(), entry.file.clone());
        if description.title.is_empty() {
            description.title.clone_from(&entry.name);
        }
        let name = &description.model_file;
        if !name.is_empty() {
            let read = |file: Vec<u8>| Model::read(name, &file).map(Arc::new);
            let files = (&mut self.models, &mut self.bytes);
            match load(files, data, ("model", name), read) {
                Ok(model) => description.model = Some(model),
                Err(problem) => description.problems.push(problem),
            }
        }
        description
    }

    /// The tile with its shape, but no rules yet. `triangles` counts those of the set so far.
    pub fn tile(
        &mut self,
        data: &dyn DataFolder,
        description: &mut Description,
        materials: &mut Materials,
        triangles: &mut usize,
    ) -> Tile {
        let mut tile = Tile::default();
        (tile.name, tile.title) = (description.name.clone(), description.title.clone());
        (tile.is_start, tile.is_finish) = (description.is_start, description.is_finish);
        let Description {
            skins, problems, ..
        } = description;
        let file = text::excerpt(&description.file);
        if *triangles > MAX_TRIANGLES && description.model.take().is_some() {
            problems.push(format!(
                "the tile {file} is past the limit of {MAX_TRIANGLES} triangles for all tiles"
            ));
        }
        let Some(model) = &description.model else {
            (tile.role, tile.mesh) = (TileRole::Missing, mesh::placeholder());
            tile.kind = "missing".into();
            return tile;
        };
        tile.triangles = model.detailed().map(|it| it.stored_triangles).sum();
        tile.mesh = mesh::build(model, skins, materials, |slot| {
            let picture = match skins.get(slot).filter(|skin| !skin.picture.is_empty()) {
                Some(skin) => self.picture(data, &skin.picture),
                None => Err(format!("the tile {file} has no texture for slot {slot}")),
            };
            picture.map_err(|problem| problems.push(problem)).ok()
        });
        problems.dedup();
        *triangles += tile.mesh.faces.len();
        tile
    }
}
