//! What is solid in a map: convex [`Brush`]es, [`Patch`]es and [`Triangles`], each a [`Part`] that
//! remembers its piece. It also makes [`Curve`]s of brushes, and finds faults in their seams.

mod brush;
mod curve;
mod faults;
mod part;
mod patch;
mod plane;
pub mod trace;
mod triangles;

pub use brush::BrushError;
pub use curve::{Built, Corner, Curve, Facet, Form, LATTICE_PER_METRE};
pub use faults::{Strip, open_edges, wrong_strips};
pub use part::{Brush, Contents, Part, Patch, Side, Solid, Triangles};
pub use plane::Plane;
pub use triangles::Triangle;
