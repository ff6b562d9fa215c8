//! What every format and every tool agree on: [`Id`]s, [`Field`]s, [`Edit`]s, [`Patch`]es and the
//! format-neutral [`Scene`]. A format joins the editor by implementing [`Content`].
//!
//! z is up, and all numbers are in the document's own units.

mod angles;
mod animation;
mod area;
mod asset;
mod atmosphere;
mod bounds;
mod changes;
mod content;
mod dropping;
mod edit;
mod field;
mod hierarchy;
mod id;
mod kind;
mod lookup;
mod material;
mod owners;
mod patch;
mod picker;
mod picture;
mod play;
mod ray;
mod scene;
mod surface;
mod terrain;
mod text;
pub mod tiles;
mod value;

pub use angles::{angles_of, rotation_of, sin_cos_degrees};
pub use animation::{Clip, Flipbook, Morph, Pose, Timeline};
pub use area::Area;
pub use asset::{Asset, hash};
pub use atmosphere::{Atmosphere, Weather};
pub use bounds::Bounds;
pub use changes::{Changes, Shift};
pub use content::Content;
pub use edit::{Axis, Edit, EditError, New};
pub use field::{Certainty, Field, FieldType};
pub use glam::{DMat3, DVec2, DVec3};
pub use hierarchy::Hierarchy;
pub use id::{Id, ParseIdError};
pub use kind::{Direction, Kind, Level};
pub use material::{Blend, Lightmap, Material, Picture, to_linear, to_srgb};
pub use owners::Owners;
pub use patch::{Patch, PatchError, Splice};
pub use picker::{Hit, Picker};
pub use picture::PictureError;
pub use play::{Gate, Medal, Medals, Role, Timing};
pub use ray::Ray;
pub use scene::{
    Collision, Face, Light, Marker, Mesh, Model, Paint, Prop, Region, Route, Scene, Sky, Texture,
};
pub use surface::Surface;
pub use terrain::{ChunkId, Landscape, Sounding, Soundings, Terrain};
pub use text::{NotText, text};
pub use value::Value;
