//! Points and boxes moved through a [`Hull`], with the bits that Quake 3 gets under strict IEEE-754
//! arithmetic. Everything here is in Quake's units and in `f32`.

pub mod contents;
mod hull;
mod query;
pub mod surface;
mod tracer;
mod validate;

pub use hull::{Brush, Hull, Leaf, Model, Node, Patch, Plane, Run, Side};
pub use query::{Placement, Query, Trace};
pub use tracer::Tracer;
pub use validate::{HullError, MAX_DEPTH, MAX_PATCH_POINTS, Record};
