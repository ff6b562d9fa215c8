//! Brings materials and models in from the library, an assembly or a mesh file. What the map has
//! already is shared, not doubled.

use super::Draft;
use crate::source::{Material, Model, Record, Source};

/// Whether `name` is `wanted`, or what [`Draft::free_name`] makes of it.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let number = name
        .strip_prefix(wanted)
        .and_then(|it| it.strip_prefix(' '));
    name == wanted || number.is_some_and(|it| it.parse::<u32>().is_ok())
}

impl Draft<'_> {
    /// The name, with a number after it if it is taken, so that a name finds one thing.
    pub fn free_name<R: Record>(&self, wanted: &str) -> String {
        let names = self.all::<R>().map(|it| it.1.name().to_lowercase());
        let taken = std::collections::BTreeSet::from_iter(names);
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        let free = names.find(|name| name.is_empty() || !taken.contains(&name.to_lowercase()));
        free.unwrap_or_default()
    }

    /// Brings in a file of `from`, if that holds it.
    pub fn bring_named(&mut self, from: &Source, name: &str) -> Option<String> {
        Some(self.bring_file(name, from.files.get(name)?))
    }

    /// A material of `from`, with its pictures brought in.
    pub fn with_pictures(&mut self, from: &Source, material: &Material) -> Material {
        let mut material = material.clone();
        for picture in material.pictures_mut() {
            *picture = picture.as_ref().and_then(|it| self.bring_named(from, it));
        }
        material
    }

    pub fn bring_material(&mut self, from: &Source, material: &Material) -> u32 {
        let material = self.with_pictures(from, material);
        let is_same = |it: &Material| {
            let name = it.name.clone();
            is_called(&name, &material.name)
                && *it
                    == Material {
                        name,
                        ..material.clone()
                    }
        };
        self.those(is_same).first().copied().unwrap_or_else(|| {
            let name = self.free_name::<Material>(&material.name);
            self.add(Material { name, ..material })
        })
    }

    pub fn bring_model(&mut self, from: &Source, model: &Model) -> u32 {
        let plain = Material::default();
        let slots = model.materials.iter().map(|it| from.materials.get(it));
        let slots = slots.map(|it| self.bring_material(from, it.map_or(&plain, |it| it)));
        let materials = Vec::from_iter(slots);
        let geometry = self.bring_named(from, &model.geometry).unwrap_or_default();
        let is_same = |it: &Model| {
            is_called(&it.name, &model.name)
                && (&it.geometry, &it.materials) == (&geometry, &materials)
                && (model.source.is_empty() || it.source == model.source)
        };
        self.those(is_same).first().copied().unwrap_or_else(|| {
            self.add(Model {
                name: self.free_name::<Model>(&model.name),
                geometry,
                materials,
                ..model.clone()
            })
        })
    }
}
