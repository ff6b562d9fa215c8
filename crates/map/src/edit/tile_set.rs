//! Gives a grid its own copy of a tile set, and of the materials and models that this names.

use std::{collections::BTreeMap, sync::Arc};

use chicane_scene::{Asset, Id, Texture, tiles::TileSet};
use serde::Deserialize;

use super::{Done, Draft, mesh, refuse};
use crate::{
    compile::tile_set,
    fields::PICTURES,
    import::{self, NamedFile},
    library,
    source::*,
};

impl Draft<'_> {
    /// Returns the set as the map will build it.
    pub fn load_set(
        &mut self,
        piece: u32,
        file: &Asset,
        beside: &[Asset],
        source: &str,
    ) -> Done<TileSet> {
        let refusal = |cause| chicane_scene::EditError::Refused(format!("{}: {cause}", file.file));
        let bytes = file.contents()?;
        let set = tile_set::read(bytes).map_err(refusal)?;
        let old = self.tiles(piece)?.clone();
        let found = |name: &str| {
            let wanted = NamedFile::new(&file.file, name).name;
            let is_alike = |it: &&Asset| it.file.to_lowercase() == wanted.to_lowercase();
            (beside.iter().find(|it| it.file == wanted)).or_else(|| beside.iter().find(is_alike))
        };

        let mut materials = BTreeMap::new();
        for name in set.materials() {
            let kept = old.materials.get(&name).copied();
            let kept = kept.filter(|&it| self.get::<Material>(it).is_some());
            let number = match found(&name) {
                Some(picture) => Some(self.picture_material(piece, &name, kept, picture)?),
                None => kept.or_else(|| self.stock_material(&name)),
            };
            let lacking = || refusal(lacking("material", "picture", &name));
            materials.insert(name.clone(), number.ok_or_else(lacking)?);
        }
        let mut models = BTreeMap::new();
        for name in set.models() {
            let kept = old.models.get(&name).copied();
            let kept = kept.filter(|&it| self.get::<Model>(it).is_some());
            let number = match found(&name) {
                Some(mesh) => Some(self.mesh_model(piece, &name, kept, mesh, beside)?),
                None => kept.or_else(|| self.stock_model(&name)),
            };
            let lacking = || refusal(lacking("model", "glTF or OBJ file", &name));
            models.insert(name.clone(), number.ok_or_else(lacking)?);
        }

        // The old file goes first, so that a new version of it keeps its name.
        self.tiles(piece)?.set.clear();
        self.drop_unused_files();
        let name = match stands_alone(bytes) {
            true => self.bring_file(&file.file, &bytes.into()),
            false => self.bring_file(&file.file, &set.write().into_bytes().into()),
        };
        let tiles = self.tiles(piece)?;
        (tiles.set, tiles.source) = (name, source.into());
        (tiles.materials, tiles.models) = (materials, models);
        let tiles = tiles.clone();
        tile_set::build(&self.looks(), &tiles).map_err(refusal)
    }

    /// Gives a grid a set that the map holds.
    pub fn choose_set(&mut self, piece: u32, name: &str) -> Done {
        match self.files().get(name).map(|&bytes| bytes.clone()) {
            _ if self.tiles(piece)?.set == name => Ok(()),
            Some(bytes) => (self.load_set(piece, &Asset::new(name, bytes), &[], "")).map(drop),
            None => refuse(format!("piece:{piece} needs a tile set")),
        }
    }

    /// All that a set may be built from.
    fn looks(&self) -> Source {
        let files = self.files().into_iter();
        Source {
            identity: self.changed.identity.clone(),
            materials: self
                .all::<Material>()
                .map(|it| (it.0, it.1.clone()))
                .collect(),
            models: self.all::<Model>().map(|it| (it.0, it.1.clone())).collect(),
            files: files.map(|it| (it.0.into(), it.1.clone())).collect(),
            ..Source::default()
        }
    }

    /// The map's first model of this name, or else a copy of the library's.
    fn stock_model(&mut self, name: &str) -> Option<u32> {
        let is_named = |it: &Model| it.name.eq_ignore_ascii_case(name);
        self.those(is_named).first().copied().or_else(|| {
            let stock = library().models.values().find(|it| is_named(it))?;
            Some(self.bring_model(library(), stock))
        })
    }

    /// Whether no grid but this one uses a material or model.
    fn is_only_for(&self, piece: u32, id: Id) -> bool {
        let is_other_grid = |user: &Id| match *user {
            Id::Piece(it) => it != piece && self.map.track(it).is_some(),
            _ => false,
        };
        !self.users(id).iter().any(is_other_grid)
    }

    /// The material of a picture beside the set. One from an earlier load keeps its other fields.
    fn picture_material(
        &mut self,
        piece: u32,
        name: &str,
        kept: Option<u32>,
        picture: &Asset,
    ) -> Done<u32> {
        let bytes: Arc<[u8]> = picture.contents()?.into();
        let old = kept.and_then(|it| Some((it, Material::clone(self.get(it)?))));
        let shown = old.as_ref().and_then(|it| it.1.picture.as_deref());
        if let Some(number) =
            kept.filter(|_| shown.and_then(|it| self.files().remove(it)) == Some(&bytes))
        {
            return Ok(number);
        }
        if !has_extension(name, PICTURES) {
            return refuse(format!("{name} is not a PNG or JPEG picture"));
        }
        if let Err(cause) = Texture::from_file(&bytes) {
            return refuse(format!("{}: {cause}", picture.file));
        }
        let number = match old {
            Some((number, _)) if self.is_only_for(piece, Id::Material(number)) => {
                self.edit::<Material>(number)?.picture = None;
                self.drop_unused_files();
                number
            }
            old => self.add(Material {
                name: self.free_name::<Material>(name),
                ..old.map(|it| it.1).unwrap_or_default()
            }),
        };
        let file = self.bring_file(&picture.file, &bytes);
        self.edit::<Material>(number)?.picture = Some(file);
        Ok(number)
    }

    /// The model of a mesh file beside the set. One from an earlier load is read again in place.
    fn mesh_model(
        &mut self,
        piece: u32,
        name: &str,
        kept: Option<u32>,
        file: &Asset,
        beside: &[Asset],
    ) -> Done<u32> {
        if !has_extension(name, import::EXTENSIONS) {
            return refuse(format!("{name} is not a glTF or OBJ file"));
        }
        if let Some(number) = kept.filter(|&it| self.is_only_for(piece, Id::Model(it))) {
            return (self.reload_mesh(Id::Model(number), file, beside, "")).map(|()| number);
        }
        let (mut model, from) = mesh::read(file, beside, "")?;
        model.name = name.into();
        Ok(self.bring_model(&from, &model))
    }
}

/// A set that extends ours is stored merged with it, so that no later release changes the map.
fn stands_alone(set: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Head {
        extends: Option<String>,
    }

    text::read(set).is_ok_and(|head: Head| head.extends.is_none())
}

fn lacking(kind: &str, file: &str, name: &str) -> String {
    format!("{name:?} is no {kind} of the map or the library, and no {file} beside the set")
}
