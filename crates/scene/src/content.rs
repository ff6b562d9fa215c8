//! What a format provides to be opened, shown, edited and saved.

use std::any::Any;

use crate::{Changes, Edit, EditError, Field, Id, Kind, Patch, PatchError, Scene, Value};

/// The bytes of a document, with a reader that knows where each field lies in them.
pub trait Content: Send + Sync {
    /// The format's name, such as `BL4`.
    fn format(&self) -> String;

    /// What was odd about the file, in sentences for the user.
    fn warnings(&self) -> Vec<String>;

    /// Whether the reader understood the file to its end.
    fn is_fully_read(&self) -> bool;

    /// Each buffer's name and bytes.
    fn buffers(&self) -> Vec<(&str, &[u8])>;

    /// The file that holds these buffers.
    fn encode(&self) -> Vec<u8>;

    /// A copy, for work on another thread.
    fn duplicate(&self) -> Box<dyn Content>;

    /// Every thing of one kind, in file order.
    fn ids(&self, kind: Kind) -> Vec<Id>;

    /// The table of fields for one kind.
    fn fields(&self, kind: Kind) -> &'static [Field];

    /// A field's value. `None` if the thing does not exist, or lacks the field.
    fn get(&self, id: Id, field: &str) -> Option<Value>;

    /// The patch that makes an edit, with no splice that changes nothing. Call it through
    /// [`Content::edit`], which checks the edit's numbers and takes [`Edit::All`] apart.
    fn plan(&self, edit: &Edit) -> Result<Patch, EditError>;

    /// Applies any patch, whole or not at all. Afterwards every answer equals that of a fresh
    /// read of [`Content::encode`].
    fn apply(&mut self, patch: &Patch) -> Result<Changes, PatchError>;

    /// Reads the whole scene from the bytes.
    fn read_scene(&self) -> Scene;

    /// Reads again just what `changes` lists.
    fn refresh_parts(&self, scene: &mut Scene, changes: &Changes);

    /// Itself, for the checks and converters that read its format's own model.
    fn as_any(&self) -> Option<&dyn Any> {
        None
    }

    /// The word for a thing: its kind's or, in a map, a closer one such as `road` or `gate`.
    fn sort(&self, id: Id) -> &'static str {
        id.kind().name()
    }

    /// What a [`FieldType::Link`](crate::FieldType::Link), `Links` or `File` of a thing may be set
    /// to, each with its name for people.
    fn choices(&self, _id: Id, _field: &str) -> Vec<(Value, String)> {
        Vec::new()
    }

    /// The things, with all that they need, as text for [`Edit::Paste`].
    fn copy(&self, _ids: &[Id]) -> Result<String, EditError> {
        let refusal = "only the pieces and entities of a map can be copied";
        Err(EditError::Refused(refusal.into()))
    }

    /// Makes `scene` equal to [`Content::read_scene`] after the patches that reported `changes`,
    /// and returns what differed.
    fn refresh(&self, scene: &mut Scene, changes: Changes) -> Changes {
        if changes.everything {
            let old = std::mem::replace(scene, self.read_scene());
            return Changes {
                shifts: changes.shifts,
                fields: changes.fields,
                ..Changes::between(&old, scene)
            };
        }
        self.refresh_parts(scene, &changes);
        changes
    }

    /// Makes an edit, whole or not at all. Returns its patch, and adds to `changes`.
    fn edit(&mut self, edit: &Edit, changes: &mut Changes) -> Result<Patch, EditError> {
        edit.check()?;
        let Some(edits) = edit.steps() else {
            let patch = self.plan(edit)?;
            changes.merge(self.apply(&patch)?);
            return Ok(patch);
        };
        let mut whole = Patch::default();
        for edit in edits.iter() {
            match self.edit(edit, changes) {
                Ok(patch) => whole.splices.extend(patch.splices),
                Err(error) => {
                    changes.merge(self.apply(&whole.reversed())?);
                    return Err(error);
                }
            }
        }
        Ok(whole)
    }

    /// Finds a writable field of `id`'s kind, and puts `value` in that field's own form.
    fn accept(
        &self,
        id: Id,
        field: &str,
        value: &Value,
    ) -> Result<(&'static Field, Value), EditError> {
        let writable = || self.fields(id.kind()).iter().filter(|field| field.writable);
        let wanted = field.replace('-', "_");
        let found = writable().find(|field| field.name.eq_ignore_ascii_case(&wanted));
        let field = found.ok_or_else(|| EditError::NoSuchField {
            id,
            field: field.to_owned(),
            available: writable().map(|field| field.name).collect(),
        })?;
        let accepted = field
            .kind
            .accept(value)
            .ok_or_else(|| EditError::BadValue {
                field: field.name,
                expected: field.kind,
                value: value.clone(),
            })?;
        Ok((field, accepted))
    }
}
