//! Turns an [`Edit`] into a [`Patch`]. Each edit changes records in a [`Draft`], and the buffers of
//! those that differ are written whole.

mod assembly;
mod bodies;
mod brush;
mod copies;
mod course;
mod create;
mod draft;
mod files;
mod follow;
mod land;
mod mesh;
mod remove;
mod set;
mod shaping;
mod sharing;
mod splices;
pub(crate) mod tidy;
mod tile_set;
mod tiles;
mod transform;

pub(crate) use assembly::copy;
use chicane_scene::{Edit, EditError, Id, Patch};
use chicane_tiles::brick;
pub use create::SORTS;
use draft::Draft;

use crate::Map;

type Done<T = ()> = Result<T, EditError>;

fn refuse<T>(cause: impl Into<String>) -> Done<T> {
    Err(EditError::Refused(cause.into()))
}

pub(crate) fn plan(map: &Map, edit: &Edit) -> Done<Patch> {
    let mut draft = Draft::new(map);
    draft.make(edit)?;
    draft.finish()
}

impl Draft<'_> {
    fn make(&mut self, edit: &Edit) -> Done {
        if let Some(stroke) = self.land_stroke(edit) {
            return self.sculpt(stroke);
        }
        match edit {
            _ if tiles::names_tiles(edit) => {
                (self.take_tiles(edit)?).map_or(Ok(()), |rest| self.make(&rest))
            }
            Edit::Tiles { grid, .. } | Edit::ResizeGrid { grid, .. } => {
                self.change_tiles(*grid, edit)
            }
            Edit::Paste { text, at } if brick::is_copy(text) => self.paste_tiles(edit, *at),
            Edit::ImportTileSet {
                grid,
                file,
                beside,
                source,
            } => {
                self.track(*grid)?;
                self.load_set(*grid, file, beside, source).map(drop)
            }
            Edit::Move { ids, by } => self.shift(&self.existing(ids)?, *by),
            Edit::Turn {
                ids,
                degrees,
                axis,
                pivot,
            } => self.turn(&self.existing(ids)?, *degrees, *axis, *pivot),
            Edit::Set { ids, field, value } => {
                (self.existing(ids)?.into_iter()).try_for_each(|id| self.set(id, field, value))
            }
            Edit::Raise { area, height } => self.raise(area, *height),
            Edit::Smooth { area, strength } => self.smooth(area, *strength),
            Edit::Flatten {
                area,
                height,
                strength,
            } => self.flatten(area, *height, *strength),
            Edit::Follow(edit) => {
                self.make(edit)?;
                match self.land_stroke(edit) {
                    Some(stroke) => self.carry_settlers(&stroke.area()),
                    None => self.carry_riders(),
                }
            }
            Edit::Add { what, at } => self.add_new(*what, *at),
            Edit::Create { sort, at, fields } => self.create(sort, *at, fields),
            Edit::AddRoute { road } => self.add_route(self.one(*road)?).map(drop),
            Edit::Insert { after, at } => self.insert(self.one(*after)?, *at),
            Edit::Duplicate { ids, by } => self.duplicate(&self.existing(ids)?, *by),
            Edit::Paste { text, at } => self.paste(text, *at),
            Edit::Remove { ids } => self.remove_all(&self.existing(ids)?),
            Edit::Group { ids } => self.group(&self.existing(ids)?),
            Edit::Ungroup { ids } => self.ungroup(&self.existing(ids)?),
            Edit::Attach { id, field, file } => self.attach(self.one(*id)?, field, file),
            Edit::ImportMesh {
                file,
                beside,
                source,
                at,
                replace,
            } => match replace {
                Some(model) => self.reload_mesh(self.one(*model)?, file, beside, source),
                None => self.import_mesh(file, beside, source, *at),
            },
            Edit::All(_) => refuse("a group of edits is planned one edit at a time"),
            _ => refuse(format!(
                "\"{}\" has no meaning in a map: {}",
                edit.label(),
                instead(edit)
            )),
        }
    }

    /// The ids, each once and with `prop:I` and `light:I` as entities, if they all name something.
    fn existing(&self, ids: &[Id]) -> Done<Vec<Id>> {
        let mut found = ids
            .iter()
            .map(|&id| self.one(id))
            .collect::<Done<Vec<_>>>()?;
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    fn one(&self, id: Id) -> Done<Id> {
        match self.map.lacks(id) {
            Some(available) => Err(EditError::NoSuchId { id, available }),
            None => Ok(self.map.resolve(id)),
        }
    }
}

/// What to do in place of an edit that only a game's own file takes.
fn instead(edit: &Edit) -> &'static str {
    match edit {
        Edit::PaintLight { .. } => "its light is baked, so add a light or change the environment",
        Edit::Subdivide { .. } => {
            "its faces are compiled, so insert a handle or set a curve's slices"
        }
        Edit::ImportPage { .. } | Edit::AddPage { .. } => {
            "it has no pages, so attach the picture to a material"
        }
        Edit::CopyModel { .. } => "import a mesh, or copy a prop from another map and paste it",
        Edit::SetWord { .. } => "it has no raw words, so set a field",
        _ => "a game's own data is made when the map is converted",
    }
}
