//! The pictures, sounds and geometry in a map.

use std::{collections::BTreeSet, sync::Arc};

use chicane_scene::{Asset, Content, Field, FieldType, Id, Texture, Value};

use super::{Done, Draft, refuse};
use crate::{
    fields::{PICTURES, words},
    source::*,
};

const MOST_STEM_BYTES: usize = 80;

/// The last part of a path as a stem and an extension, which make a safe name with any number.
fn safe_parts(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
    let safe = |text: &str, most: usize| {
        let is_kept = |it: char| it.is_alphanumeric() || "-_+() ".contains(it);
        let text = text.replace(|it| !is_kept(it), "-");
        text[..text.floor_char_boundary(most)].trim().to_owned()
    };
    let (stem, extension) = (safe(stem, MOST_STEM_BYTES), safe(extension, 16));
    let usable = |part: String, start: &str| match check_file_name(&part) {
        Ok(()) => part,
        Err(_) => format!("{start}{part}"),
    };
    (
        usable(stem, "file"),
        usable(extension, "bin").to_lowercase(),
    )
}

fn check_extension(field: &Field, name: &str) -> Done {
    match field.kind {
        FieldType::File(extensions) if has_extension(name, extensions) => Ok(()),
        FieldType::File(extensions) => refuse(format!(
            "{} takes a file that ends in .{}, not {name}",
            field.name,
            extensions.join(" or .")
        )),
        _ => refuse(format!("{} does not take a file", field.name)),
    }
}

impl Draft<'_> {
    /// The exact name of a file of the map that suits a field.
    pub fn file_named(&self, field: &Field, name: &str) -> Done<String> {
        check_extension(field, name)?;
        let (lower, files) = (name.to_lowercase(), self.files());
        match files.into_keys().find(|it| it.to_lowercase() == lower) {
            Some(found) => Ok(found.into()),
            None => refuse(format!("the map holds no {name}; attach the file instead")),
        }
    }

    /// Adds a file, unless the map has one just like it, and returns its name here.
    pub fn bring_file(&mut self, path: &str, bytes: &Arc<[u8]>) -> String {
        let ((stem, extension), files) = (safe_parts(path), self.files());
        let is_same = |name: &str| has_extension(name, &[&extension]) && files[name] == bytes;
        let namesake = files.get_key_value(path).map(|it| it.0).into_iter();
        if let Some(same) = namesake.chain(files.keys()).find(|name| is_same(name)) {
            return same.to_string();
        }
        let taken = BTreeSet::from_iter(files.keys().map(|name| name.to_lowercase()));
        let mut names = (1..).map(|number| match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        });
        let name = names.find(|name| !taken.contains(&name.to_lowercase()));
        let name = name.unwrap_or_default();
        self.changed.files.insert(name.clone(), bytes.clone());
        name
    }

    pub fn attach(&mut self, id: Id, field: &str, file: &Asset) -> Done {
        let (field, _) =
            (self.map.accept(id, field, &"none".into())).or_else(|error| match error {
                chicane_scene::EditError::BadValue { field, .. } => {
                    refuse(format!("{field} does not take a file"))
                }
                other => Err(other),
            })?;
        check_extension(field, &file.file)?;
        if let (Id::Piece(piece), "set") = (id, field.name) {
            return self.load_set(piece, file, &[], "").map(drop);
        }
        let bytes = file.contents()?;
        if bytes.is_empty() {
            return refuse(format!("{} is empty", file.file));
        }
        if field.name != "height_map"
            && has_extension(&file.file, PICTURES)
            && let Err(cause) = Texture::from_file(bytes)
        {
            return refuse(format!("{}: {cause}", file.file));
        }
        if field.name == "previews" {
            let name = self.bring_file(&file.file, &bytes.into());
            let mut previews = self.changed.identity.previews.clone();
            previews.retain(|it| *it != name && self.files().contains_key(it.as_str()));
            previews.push(name);
            return self.set(id, field.name, &Value::Text(words::join(&previews)));
        }
        // The old file goes first, so that a new version of it keeps its name.
        if field.name != "geometry" {
            self.set(id, field.name, &"none".into())?;
            self.drop_unused_files();
        }
        let name = self.bring_file(&file.file, &bytes.into());
        self.set(id, field.name, &Value::Text(name))
    }

    /// A file goes with its last user.
    pub fn drop_unused_files(&mut self) {
        let mut freed = BTreeSet::new();
        for buffer in self.touched() {
            let (old, new) = (
                self.map.source().entry(&buffer),
                self.changed.entry(&buffer),
            );
            let kept = new.files();
            let left = old.files().into_iter().filter(|it| !kept.contains(it));
            freed.extend(left.cloned());
        }
        if freed.is_empty() {
            return;
        }
        let (identity, environment) = (&self.changed.identity, &self.changed.environment);
        let used = (identity.files().into_iter().chain(environment.files()))
            .chain(self.all::<Material>().flat_map(|it| it.1.files()))
            .chain(self.all::<Model>().flat_map(|it| it.1.files()))
            .chain(self.all::<Piece>().flat_map(|it| it.1.files()))
            .chain(self.all::<Entity>().flat_map(|it| it.1.files()));
        for name in used {
            freed.remove(name);
        }
        for name in freed {
            self.changed.files.remove(&name);
            self.gone.insert(Buffer::File(name));
        }
    }
}
