//! What every format and every tool agree on: [`Id`]s, [`Field`]s, [`Edit`]s, [`Patch`]es and the
//! format-neutral [`Scene`]. A format joins the editor by implementing [`Content`].
//!
//! z is up, and all numbers are in the document's own units.

mod bounds;
mod changes;
mod content;
mod edit;
mod field;
mod hierarchy;
mod id;
mod lookup;
mod patch;
mod picker;
mod ray;
mod scene;

pub use bounds::Bounds;
pub use changes::Changes;
pub use content::Content;
pub use edit::{Area, Axis, Edit, EditError};
pub use field::{Certainty, Field, FieldType, Value};
pub use glam::{DMat3, DVec2, DVec3};
pub use id::{Id, Kind, ParseIdError};
pub use patch::{Patch, PatchError, Splice};
pub use picker::{Hit, Picker};
pub use ray::Ray;
pub use scene::{
    Collision, Face, Light, Mesh, Model, Paint, Prop, Region, Route, Scene, Sky, Texture,
};
