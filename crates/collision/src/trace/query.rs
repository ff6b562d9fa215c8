//! What a trace is asked, and what it answers.

use chicane_scene::Id;

use super::Plane;

/// A box moved along a line. If `start` equals `end` it asks whether the box is inside anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Query {
    pub start: [f32; 3],
    pub end: [f32; 3],
    /// The box's lowest corner, from the point that moves.
    pub mins: [f32; 3],
    /// Its highest corner.
    pub maxs: [f32; 3],
    /// Only what shares a bit of [`contents`](super::contents) with this is met.
    pub mask: u32,
    /// 0 for the world.
    pub model: u32,
}

/// Where a model stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Where its own origin is.
    pub origin: [f32; 3],
    /// Pitch, yaw and roll, in degrees.
    pub angles: [f32; 3],
}

/// A model of a hull, as the shape of an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Fixture {
    pub entity: Id,
    pub model: u32,
    pub placement: Placement,
    pub duty: Duty,
}

/// What a [`Fixture`] does to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duty {
    /// It is solid.
    Blocks,
    /// A touch is deadly.
    Kills,
    /// A touch sets off its entity, if that does anything.
    Triggers,
}

/// How far a [`Query`] got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// How much of the move is possible. The box stops 1/8 unit short of a surface.
    pub fraction: f32,
    /// Where it stops.
    pub end: [f32; 3],
    /// What it hit, or zeros.
    pub plane: Plane,
    /// The [`surface`](super::surface) bits of what it hit.
    pub surface: u32,
    /// The [`contents`](super::contents) bits of what it hit.
    pub contents: u32,
    /// It began and ended inside one and the same thing.
    pub all_solid: bool,
    /// It began inside something.
    pub start_solid: bool,
}

impl Trace {
    pub(super) fn bury(&mut self, contents: u32) {
        (self.start_solid, self.all_solid) = (true, true);
        (self.fraction, self.contents) = (0.0, contents);
    }
}
