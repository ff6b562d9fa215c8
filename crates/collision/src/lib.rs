//! What is solid in a map: convex [`Brush`]es, [`Patch`]es and [`Triangles`], each a [`Part`] that
//! remembers its piece. It also makes [`Curve`]s of brushes, and finds faults in their seams.

mod bevels;
mod brush;
mod curve;
mod faults;
mod part;
mod partition;
mod patch;
mod plane;
mod plates;
mod rooms;
pub mod trace;
mod triangles;

pub use bevels::Bevelled;
pub use brush::BrushError;
pub use curve::{Built, Corner, Curve, Facet, Form, LATTICE_PER_METRE};
pub use faults::{Strip, open_edges, wrong_strips};
pub use part::{Brush, Contents, Part, Patch, Side, Solid, Triangles};
pub use partition::{Occupant, Partition};
pub use plane::Plane;
pub use plates::Plate;
pub use rooms::{Leak, Rooms};
pub use triangles::Triangle;
