//! A track as a document.

use std::{any::Any, sync::Arc};

use chicane_scene::{
    Changes, Content, Edit, EditError, Field, Id, Kind, Patch, PatchError, Scene, Value,
};
use chicane_tiles::{brick, fields};

use super::{EXTENSION, Reading, Track, environment, sky, write::BUFFER};

impl Track {
    /// What the file says once a patch is made.
    pub(super) fn after(&self, patch: &Patch) -> Result<Reading, PatchError> {
        let mut file = self.read.file.clone();
        patch.apply_to(BUFFER, &mut file)?;
        Reading::of(file, &self.library).map_err(|error| PatchError(error.0))
    }
}

impl Content for Track {
    fn format(&self) -> String {
        EXTENSION.into()
    }

    fn warnings(&self) -> Vec<String> {
        self.all_warnings()
    }

    fn is_fully_read(&self) -> bool {
        true
    }

    fn buffers(&self) -> Vec<(&str, &[u8])> {
        vec![(BUFFER, &self.read.file)]
    }

    fn encode(&self) -> Vec<u8> {
        self.read.file.clone()
    }

    fn duplicate(&self) -> Box<dyn Content> {
        Box::new(self.clone())
    }

    fn ids(&self, kind: Kind) -> Vec<Id> {
        match kind {
            Kind::Tile => self.tiles().ids().collect(),
            Kind::Environment => vec![Id::Environment],
            _ => Vec::new(),
        }
    }

    fn fields(&self, kind: Kind) -> &'static [Field] {
        match kind {
            Kind::Tile => fields::TILE,
            Kind::Environment => environment::FIELDS,
            _ => &[],
        }
    }

    fn get(&self, id: Id, field: &str) -> Option<Value> {
        match id {
            Id::Environment => environment::get(&self.read.layout, field),
            _ => fields::get(self.tiles(), id, field),
        }
    }

    fn plan(&self, edit: &Edit) -> Result<Patch, EditError> {
        match edit {
            Edit::Follow(edit) => self.plan(edit),
            Edit::Set { ids, field, value } if ids[..] == [Id::Environment] => {
                let (field, value) = self.accept(Id::Environment, field, value)?;
                let rewrite = environment::set(&self.read.layout, field.name, &value)?;
                Ok(rewrite.patch(&self.read.file))
            }
            Edit::Set { ids, .. }
            | Edit::Move { ids, .. }
            | Edit::Turn { ids, .. }
            | Edit::Remove { ids }
            | Edit::Duplicate { ids, .. }
                if let Some(&id) = ids.iter().find(|it| self.fields(it.kind()).is_empty()) =>
            {
                let available = "this track has only tiles and its environment".into();
                Err(EditError::NoSuchId { id, available })
            }
            _ => {
                let planned = brick::plan(self.tiles(), edit)?;
                let corner = planned.cell_at(self.tiles().origin);
                self.store(&planned.grid, [corner.column, corner.row])
            }
        }
    }

    fn apply(&mut self, patch: &Patch) -> Result<Changes, PatchError> {
        let mut changes = Changes::default();
        if patch.is_empty() {
            return Ok(changes);
        }
        let new = Arc::new(self.after(patch)?);
        let old = std::mem::replace(&mut self.read, new.clone());
        let is_same = |key| {
            let [old, new] = [&old, &new].map(|it| it.layout.setting(key).map(|it| &it.value));
            old == new
        };
        changes.looks = !Arc::ptr_eq(&old.catalogue, &new.catalogue)
            || !environment::FIELDS.iter().all(|field| is_same(field.name));
        if old.tiles != new.tiles || old.routes != new.routes {
            changes.grids.insert(0);
            changes.routes = true;
        }
        changes.fields = true;
        Ok(changes)
    }

    fn read_scene(&self) -> Scene {
        let (mut scene, mut all) = (Scene::default(), Changes::default());
        scene.only_tiles = true;
        scene.sky.fog_distance = Some(sky::FOG_METRES);
        (all.grids, all.routes, all.looks) = ([0].into(), true, true);
        self.refresh_parts(&mut scene, &all);
        scene
    }

    fn refresh_parts(&self, scene: &mut Scene, changes: &Changes) {
        if changes.grids.contains(&0) {
            scene.grids.insert(0, self.tiles().clone());
        }
        if changes.routes {
            scene.routes = self.scene_routes();
        }
        if changes.looks {
            scene.materials = self.catalogue().materials.clone();
            scene.atmosphere = Some(sky::atmosphere(&self.read.layout, &self.library));
        }
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn choices(&self, id: Id, field: &str) -> Vec<(Value, String)> {
        match id {
            Id::Tile(..) => fields::choices(self.tiles(), field),
            _ => Vec::new(),
        }
    }

    fn copy(&self, ids: &[Id]) -> Result<String, EditError> {
        match ids.iter().any(|&id| self.tiles().brick(id).is_some()) {
            true => Ok(brick::copy(self.tiles(), ids)),
            false => Err(EditError::Refused("only tiles can be copied".into())),
        }
    }
}
