//! What is solid in a map: convex [`Brush`]es, [`Patch`]es and [`Triangles`], each a [`Part`] that
//! remembers its piece. It also makes [`Curve`]s of brushes.

mod curve;
mod part;
mod triangles;

pub use curve::{Curve, Form};
pub use part::{Brush, Contents, Part, Patch, Side, Solid, Triangles};
