//! The one type that every change to every document is a value of.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    Area, Asset, Direction, FieldType, Id, Kind, Level, PatchError, Value, tiles::NamedBrick,
};

/// A change to a document. It applies whole or not at all, and the same edit on the same bytes
/// gives the same bytes on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Edit {
    /// Moves things. A sector or face stands for its vertices, and each vertex moves once.
    Move { ids: Vec<Id>, by: DVec3 },
    /// Turns things anticlockwise, seen from the positive end of `axis`. Quarter turns are exact.
    Turn {
        ids: Vec<Id>,
        degrees: f64,
        #[serde(default)]
        axis: Axis,
        /// Without one, the middle of the box around the things' positions.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pivot: Option<DVec3>,
    },
    /// Sets one field of each thing.
    Set {
        ids: Vec<Id>,
        field: String,
        value: Value,
    },
    /// Sets a raw 32-bit word of a thing's record, counted from 0. `value` is signed or unsigned.
    SetWord { id: Id, word: u32, value: i64 },
    /// Lifts each vertex by `height` times its weight.
    Raise { area: Area, height: f64 },
    /// Draws each vertex's height towards its neighbours', by `strength` (0 to 1) times its weight.
    Smooth { area: Area, strength: f64 },
    /// Draws each vertex's height towards `height`, by `strength` (0 to 1) times its weight.
    Flatten {
        area: Area,
        height: f64,
        strength: f64,
    },
    /// Adds `amount` times its weight to each vertex's light, in the unit of its `light` field.
    PaintLight { area: Area, amount: f64 },
    /// Splits the faces in the area, without cracks, until no edge there is longer than `edge`.
    Subdivide { area: Area, edge: f64 },
    /// Several edits in order, as one.
    All(Vec<Edit>),
    /// The edit, and then what stood on the ground that it moved is carried along.
    Follow(Box<Edit>),
    /// Adds a thing at a place.
    Add { what: New, at: DVec3 },
    /// Copies each thing, and moves the copy.
    Duplicate { ids: Vec<Id>, by: DVec3 },
    /// Removes things. The ids are those from before the edit.
    Remove { ids: Vec<Id> },
    /// Inserts a point of a racing line, a node of a route graph or a handle of a road after another.
    Insert {
        after: Id,
        /// Without one, halfway to the next.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<DVec3>,
    },
    /// Gives the other levels of a direction the racing lines and route graph of this one.
    CopyToAllLevels { direction: Direction, level: Level },
    /// Writes again what is derived from vertices: a sector's bounds, or a face's normal.
    Recompute { ids: Vec<Id> },
    /// Replaces a texture page with a PNG.
    ImportPage { page: u32, picture: Asset },
    /// Adds a PNG as the last texture page.
    AddPage { picture: Asset },
    /// Adds a prop model of another track, with its textures, as the last model.
    CopyModel { from: Asset, model: u32 },
    /// Adds to a map a thing of a sort such as `road`, `bowl`, `gate` or `material`, with some of
    /// its fields set.
    Create {
        sort: String,
        #[serde(default)]
        at: DVec3,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        fields: BTreeMap<String, Value>,
    },
    /// Adds a route along a road, with its gates and spawn.
    AddRoute { road: Id },
    /// Puts pieces and entities in a new group.
    Group { ids: Vec<Id> },
    /// Takes groups apart, and keeps what was in them.
    Ungroup { ids: Vec<Id> },
    /// Adds what [`Content::copy`](crate::Content::copy) wrote, which is also an assembly's file.
    Paste {
        text: String,
        /// Where the middle of its underside goes. Without one, it lies where it was copied.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<DVec3>,
    },
    /// Brings a picture, sound or video into a map, and sets a [`FieldType::File`] to it.
    Attach { id: Id, field: String, file: Asset },
    /// Adds a glTF or OBJ file as a model, and places it as a mesh piece.
    ImportMesh {
        file: Asset,
        /// The buffers, material files and pictures that it names.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        beside: Vec<Asset>,
        /// Where the file is to be watched: a path from the map's folder, or a whole one.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        source: String,
        #[serde(default)]
        at: DVec3,
        /// The model that it replaces instead, keeping the surfaces of its materials.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replace: Option<Id>,
    },
    /// Takes some tiles out of a grid, and then puts others in. It repairs nothing.
    Tiles {
        /// In a map, the number of the piece.
        #[serde(default)]
        grid: u32,
        /// Its name in the history.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        label: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        remove: Vec<NamedBrick>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        add: Vec<NamedBrick>,
    },
    /// Adds columns or rows on each side of a grid; a negative number takes them away.
    ResizeGrid {
        #[serde(default)]
        grid: u32,
        #[serde(default)]
        west: i32,
        #[serde(default)]
        east: i32,
        #[serde(default)]
        north: i32,
        #[serde(default)]
        south: i32,
    },
    /// Gives a map's grid the tile set in a RON file.
    ImportTileSet {
        #[serde(default)]
        grid: u32,
        file: Asset,
        /// The meshes and pictures that it names.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        beside: Vec<Asset>,
        /// Where the file is to be watched: a path from the map's folder, or a whole one.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        source: String,
    },
}

/// What [`Edit::Add`] adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum New {
    /// A prop of this model.
    Prop(u32),
    /// A light.
    Light,
    /// A sound with this number.
    Sound(u32),
    /// An animation of this clip.
    Animation(u32),
    /// A repair zone.
    RepairZone,
}

impl New {
    /// What sort of thing it makes.
    pub fn kind(self) -> Kind {
        match self {
            Self::Prop(_) => Kind::Prop,
            Self::Light => Kind::Light,
            Self::Sound(_) => Kind::Sound,
            Self::Animation(_) => Kind::Animation,
            Self::RepairZone => Kind::RepairZone,
        }
    }
}

/// An axis of the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    #[default]
    Z,
}

impl Axis {
    /// x, y and z.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The unit vector along it.
    pub fn direction(self) -> DVec3 {
        DVec3::AXES[self as usize]
    }
}

impl Edit {
    /// Sets one field of each thing.
    pub fn set(ids: impl IntoIterator<Item = Id>, field: &str, value: impl Into<Value>) -> Self {
        Self::Set {
            ids: ids.into_iter().collect(),
            field: field.to_owned(),
            value: value.into(),
        }
    }

    /// Adds a thing to a map.
    pub fn create<'a>(
        sort: &str,
        at: DVec3,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Self {
        let fields = fields.into_iter();
        Self::Create {
            sort: sort.to_owned(),
            at,
            fields: fields.map(|(name, value)| (name.into(), value)).collect(),
        }
    }

    /// The same edit, carrying along what stands on any ground that it moves.
    pub fn followed(self) -> Self {
        const SHAPING: [&str; 5] = ["position", "points", "closed", "width", "bank"];
        match &self {
            Self::Move { ids, .. } | Self::Turn { ids, .. } | Self::Set { ids, .. }
                if ids.iter().all(|id| id.sector().or(id.piece()).is_none()) =>
            {
                self
            }
            Self::Set { field, .. } if !SHAPING.iter().any(|it| it.eq_ignore_ascii_case(field)) => {
                self
            }
            Self::Remove { ids } if ids.iter().all(|id| id.kind() != Kind::Handle) => self,
            Self::Insert { after, .. } if after.piece().is_none() => self,
            Self::Move { .. }
            | Self::Turn { .. }
            | Self::Set { .. }
            | Self::Remove { .. }
            | Self::Insert { .. }
            | Self::Raise { .. }
            | Self::Smooth { .. }
            | Self::Flatten { .. } => Self::Follow(Box::new(self)),
            Self::All(edits) => Self::All(edits.iter().cloned().map(Self::followed).collect()),
            _ => self,
        }
    }

    /// The edits that it makes in turn, if it is a group. Things follow each step of a group.
    pub fn steps(&self) -> Option<Cow<'_, [Self]>> {
        match self {
            Self::All(edits) => Some(edits.into()),
            Self::Follow(edit) => Some(edit.steps()?.iter().cloned().map(Self::followed).collect()),
            _ => None,
        }
    }

    /// The files that it reads.
    pub fn assets_mut(&mut self) -> Vec<&mut Asset> {
        match self {
            Self::ImportPage { picture: asset, .. }
            | Self::AddPage { picture: asset }
            | Self::Attach { file: asset, .. }
            | Self::CopyModel { from: asset, .. } => vec![asset],
            Self::ImportMesh { file, beside, .. } | Self::ImportTileSet { file, beside, .. } => {
                [file].into_iter().chain(beside).collect()
            }
            Self::All(edits) => edits.iter_mut().flat_map(Self::assets_mut).collect(),
            Self::Follow(edit) => edit.assets_mut(),
            _ => Vec::new(),
        }
    }

    /// Its name in the history, such as "Move prop:3".
    pub fn label(&self) -> String {
        match self {
            Self::Move { ids, .. } => format!("Move {}", Id::describe(ids)),
            Self::Turn { ids, .. } => format!("Turn {}", Id::describe(ids)),
            Self::Set { ids, field, .. } => {
                format!("Set {} of {}", field.replace('_', " "), Id::describe(ids))
            }
            Self::SetWord { id, word, .. } => format!("Set word {word} of {id}"),
            Self::Raise { height, .. } if *height < 0.0 => "Lower the ground".into(),
            Self::Raise { .. } => "Raise the ground".into(),
            Self::Smooth { .. } => "Smooth the ground".into(),
            Self::Flatten { .. } => "Flatten the ground".into(),
            Self::PaintLight { .. } => "Paint light".into(),
            Self::Subdivide { .. } => "Subdivide faces".into(),
            Self::All(edits) => Self::label_of_group(edits),
            Self::Follow(edit) => edit.label(),
            Self::Add { what, .. } => format!("Add {}", what.kind().name()),
            Self::Duplicate { ids, .. } => format!("Duplicate {}", Id::describe(ids)),
            Self::Remove { ids } => format!("Remove {}", Id::describe(ids)),
            Self::Insert { after, .. } => format!("Insert after {after}"),
            Self::CopyToAllLevels { direction, level } => {
                format!("Copy {} {} to all levels", direction.name(), level.name())
            }
            Self::Recompute { ids } => format!("Recompute {}", Id::describe(ids)),
            Self::ImportPage { page, picture } => format!("Import {} as page {page}", picture.file),
            Self::AddPage { picture } => format!("Add {} as a page", picture.file),
            Self::CopyModel { from, model } => format!("Copy model {model} of {}", from.file),
            Self::Create { sort, .. } => format!("Add {}", sort.replace(['-', '_'], " ")),
            Self::AddRoute { road } => format!("Add a route along {road}"),
            Self::Group { ids } => format!("Group {}", Id::describe(ids)),
            Self::Ungroup { ids } => format!("Ungroup {}", Id::describe(ids)),
            Self::Paste { .. } => "Paste".into(),
            Self::Attach { id, file, .. } => format!("Attach {} to {id}", file.file),
            Self::Tiles { label, .. } if label.is_empty() => "Change tiles".into(),
            Self::Tiles { label, .. } => label.clone(),
            Self::ResizeGrid { .. } => "Resize the grid".into(),
            Self::ImportTileSet { file, .. } => format!("Load the tile set {}", file.file),
            Self::ImportMesh { file, replace, .. } => match replace {
                Some(_) => format!("Reload {}", file.file),
                None => format!("Import {}", file.file),
            },
        }
    }

    /// The same verb on several things reads as one; otherwise the last edit is the point.
    fn label_of_group(edits: &[Self]) -> String {
        let Some(mut last) = edits.last().cloned() else {
            return "Nothing".into();
        };
        if let Self::Move { ids, .. } | Self::Set { ids, .. } = &mut last {
            let all = edits.iter().flat_map(|edit| match edit {
                Self::Move { ids, .. } | Self::Set { ids, .. } => ids.as_slice(),
                _ => &[],
            });
            *ids = Vec::from_iter(all.copied().collect::<BTreeSet<Id>>());
        }
        last.label()
    }

    /// Refuses numbers that make no sense in any document.
    pub fn check(&self) -> Result<(), EditError> {
        match self {
            Self::Move { by: vector, .. }
            | Self::Duplicate { by: vector, .. }
            | Self::Create { at: vector, .. }
            | Self::ImportMesh { at: vector, .. }
            | Self::Add { at: vector, .. } => finite(&vector.to_array()),
            Self::Insert { at, .. } | Self::Paste { at, .. } => {
                finite(&at.unwrap_or_default().to_array())
            }
            Self::Follow(edit) => edit.check(),
            Self::Turn { degrees, pivot, .. } => {
                finite(&[*degrees]).and(finite(&pivot.unwrap_or_default().to_array()))
            }
            Self::Set { .. }
            | Self::SetWord { .. }
            | Self::Remove { .. }
            | Self::CopyToAllLevels { .. }
            | Self::Recompute { .. }
            | Self::ImportPage { .. }
            | Self::AddPage { .. }
            | Self::AddRoute { .. }
            | Self::Group { .. }
            | Self::Ungroup { .. }
            | Self::Attach { .. }
            | Self::Tiles { .. }
            | Self::ResizeGrid { .. }
            | Self::ImportTileSet { .. }
            | Self::CopyModel { .. } => Ok(()),
            Self::Raise {
                area,
                height: amount,
            }
            | Self::PaintLight { area, amount } => area.check().and(finite(&[*amount])),
            Self::Smooth { area, strength } => area.check().and(fraction(*strength)),
            Self::Flatten {
                area,
                height,
                strength,
            } => area
                .check()
                .and(finite(&[*height]))
                .and(fraction(*strength)),
            Self::Subdivide { area, edge } => area.check().and(positive("edge", *edge)),
            Self::All(edits) => edits.iter().try_for_each(Self::check),
        }
    }
}

impl Area {
    fn check(&self) -> Result<(), EditError> {
        finite(&[self.x, self.y, self.z.unwrap_or_default()])?;
        positive("radius", self.radius)?;
        positive("reach", self.reach)
    }
}

fn finite(numbers: &[f64]) -> Result<(), EditError> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(EditError::Refused(format!(
            "{number} is not a usable number"
        ))),
        None => Ok(()),
    }
}

fn positive(name: &str, number: f64) -> Result<(), EditError> {
    finite(&[number])?;
    let refusal = || EditError::Refused(format!("the {name} must be above 0, not {number}"));
    (number > 0.0).then_some(()).ok_or_else(refusal)
}

fn fraction(strength: f64) -> Result<(), EditError> {
    let refusal =
        || EditError::Refused(format!("the strength must be from 0 to 1, not {strength}"));
    (0.0..=1.0)
        .contains(&strength)
        .then_some(())
        .ok_or_else(refusal)
}

/// Why an [`Edit`] was refused. The document is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EditError {
    /// `available` says what there is instead: "the track has 22 props, counted from 0".
    #[error("there is no {id}: {available}")]
    NoSuchId { id: Id, available: String },
    #[error("{id} has no field {field:?} to set; it has {}", .available.join(", "))]
    NoSuchField {
        id: Id,
        field: String,
        available: Vec<&'static str>,
    },
    #[error("{field} must be {expected}, not {value}")]
    BadValue {
        field: &'static str,
        expected: FieldType,
        value: Value,
    },
    /// Any other cause, in words for the user.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Patch(#[from] PatchError),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_read_back_from_ron() {
        let edit = Edit::All(vec![
            Edit::Move {
                ids: vec![Id::Prop(3)],
                by: DVec3::new(0.1, -2.0, 3.0),
            },
            Edit::set([Id::Face(35, 2)], "page", 4),
            Edit::set([Id::Light(0)], "position", DVec3::new(1.0, 2.5, 3.0)),
            Edit::Raise {
                area: Area::around(DVec3::ONE, 35.0),
                height: 6.0,
            },
        ]);
        assert_eq!(ron::from_str(&ron::to_string(&edit).unwrap()), Ok(edit));
    }

    #[test]
    fn senseless_numbers_are_refused() {
        let area = Area::column(0.0, 0.0, 5.0);
        for edit in [
            Edit::Move {
                ids: vec![],
                by: DVec3::NAN,
            },
            Edit::Raise {
                area: Area::column(0.0, 0.0, 0.0),
                height: 1.0,
            },
            Edit::All(vec![Edit::Smooth {
                area,
                strength: 2.0,
            }]),
            Edit::Subdivide { area, edge: -1.0 },
        ] {
            assert!(edit.check().is_err(), "{edit:?}");
        }
    }
}
