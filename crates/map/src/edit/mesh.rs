//! Imports glTF and OBJ files, and reads them again.

use std::{collections::BTreeMap, sync::Arc};

use chicane_scene::{Asset, DVec3, Id};

use super::{Done, Draft, refuse, sharing::is_called};
use crate::{
    import,
    source::{Material, Model, Piece, Placed, Shape, Source, UsesFiles, text},
};

/// The file's model, and the source that holds its materials and files.
pub(super) fn read(file: &Asset, beside: &[Asset], path: &str) -> Done<(Model, Source)> {
    let imported = import::mesh(file, beside).or_else(|error| refuse(error.to_string()))?;
    let model = imported.source.models.get(&0).cloned().unwrap_or_default();
    let mut model = Arc::unwrap_or_clone(model);
    model.source = path.into();
    let from = imported.source;
    let slots = model.materials.iter().map(|it| &from.materials[it]);
    model.imported = Vec::from_iter(slots.map(|it| (it.name.clone(), digest(&from, it))));
    Ok((model, from))
}

/// A short hash of a material and its pictures.
fn digest(from: &Source, material: &Material) -> String {
    let mut hasher = blake3::Hasher::new();
    hasher.update(text::write(material, 0).as_bytes());
    for name in material.files() {
        hasher.update(&from.files[name]);
    }
    hasher.finalize().to_hex()[..16].into()
}

impl Draft<'_> {
    pub fn import_mesh(&mut self, file: &Asset, beside: &[Asset], path: &str, at: DVec3) -> Done {
        let (model, from) = read(file, beside, path)?;
        let placed = Placed {
            model: self.bring_model(&from, &model),
            position: at,
            ..Placed::default()
        };
        self.add(Piece {
            name: model.name,
            ..Shape::Mesh(placed).into()
        });
        Ok(())
    }

    /// For each new slot, the material that it keeps as it is: one that the file has not changed,
    /// or one that the user has renamed or put in its place.
    fn untouched(&self, old: &Model, new: &Model) -> Vec<Option<u32>> {
        let mut slots = Vec::from_iter(old.imported.iter().zip(&old.materials));
        let kept = new.imported.iter().map(|(name, hash)| {
            let place = slots.iter().position(|it| it.0.0 == *name)?;
            let ((_, old_hash), &number) = slots.remove(place);
            let material = self.get::<Material>(number)?;
            (old_hash == hash || !is_called(&material.name, name)).then_some(number)
        });
        kept.collect()
    }

    pub fn reload_mesh(&mut self, id: Id, file: &Asset, beside: &[Asset], path: &str) -> Done {
        let Id::Model(number) = id else {
            return refuse(format!("a mesh file replaces a model, not {id}"));
        };
        let (new, from) = read(file, beside, path)?;
        let mut model = self.edit::<Model>(number)?.clone();
        let untouched = self.untouched(&model, &new);
        let old = model.materials.iter();
        let old = old.filter_map(|&it| Some((it, self.get::<Material>(it)?.clone())));
        let mut old = BTreeMap::from_iter(old);

        // What only this model used goes first, so that the new versions take over its names.
        self.remove::<Model>(number);
        let mut own = Vec::from_iter(old.keys().copied());
        own.retain(|&material| !untouched.contains(&Some(material)));
        own.retain(|&material| self.users(Id::Material(material)).is_empty());
        own.iter().for_each(|&it| self.remove::<Material>(it));
        self.drop_unused_files();

        model.materials.clear();
        let mut added = Vec::new();
        for (slot, untouched) in new.materials.iter().zip(untouched) {
            if let Some(kept) = untouched {
                model.materials.push(kept);
                continue;
            }
            let mut material = Material::clone(&from.materials[slot]);
            let is_renamed = |name: &str| {
                is_called(name, &material.name) && from.materials.values().all(|it| it.name != name)
            };
            let earlier = (old.iter().find(|it| it.1.name == material.name))
                .or_else(|| old.iter().find(|it| is_renamed(&it.1.name)))
                .map(|it| *it.0);
            let earlier = earlier.and_then(|it| old.remove_entry(&it));
            if let Some((_, chosen)) = &earlier {
                (material.surface, material.name) = (chosen.surface, chosen.name.clone());
                (material.solid, material.drawn) = (chosen.solid, chosen.drawn);
            }
            match earlier.filter(|it| own.contains(&it.0)) {
                Some((kept, _)) => {
                    let material = self.with_pictures(&from, &material);
                    self.put(kept, material);
                    model.materials.push(kept);
                }
                None => {
                    added.push((model.materials.len(), material));
                    model.materials.push(0);
                }
            }
        }
        // Last, so that none of them takes the name of one that stays.
        for (slot, material) in added {
            model.materials[slot] = self.bring_material(&from, &material);
        }
        model.geometry = self.bring_named(&from, &new.geometry).unwrap_or_default();
        model.imported = new.imported;
        if !path.is_empty() {
            model.source = new.source;
        }
        self.put(number, model);
        Ok(())
    }
}
