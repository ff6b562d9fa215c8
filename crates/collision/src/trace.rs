//! Points and boxes moved through a [`Hull`], with the bits that Quake 3 gets under strict IEEE-754
//! arithmetic. Everything here is in Quake's units and in `f32`.
//!
//! The order of every sum and the width of every quotient is part of the result. Speed comes only
//! from doing four planes at once, and from passing over what `reach` proves cannot be touched.

mod arithmetic;
mod clip;
pub mod contents;
mod facets;
mod grid;
mod hull;
mod outline;
mod placed;
mod position;
mod query;
mod reach;
mod solids;

pub mod surface;
mod sweep;
mod tracer;
mod validate;

pub use facets::{Border, Facet, Facets};
pub use hull::{Brush, Hull, Leaf, Model, Node, Patch, Plane, Run, Side};
pub use query::{Duty, Fixture, Placement, Query, Trace};
pub use tracer::Tracer;
pub use validate::{HullError, MAX_DEPTH, MAX_PATCH_POINTS, Record};
