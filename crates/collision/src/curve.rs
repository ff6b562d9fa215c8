//! Curves made of brushes.

mod clip;
mod column;
mod extruded;
mod facets;
mod turned;

use chicane_scene::{DVec3, Surface};
pub use facets::{Corner, Facet};
use serde::{Deserialize, Serialize};

use crate::Brush;
use column::Columns;

/// How many steps of the lattice of whole numbers make a metre. A step is a Quake map's unit.
pub const LATTICE_PER_METRE: f64 = 32.0;
const MOST_SLICES: u32 = 32;
const MOST_TURNS: f64 = 32.0;

/// The shape of a [`Curve`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Form {
    /// Rises from level to upright, towards +x.
    #[default]
    QuarterPipe,
    /// The box with a round hollow, as deep as the box.
    Bowl,
    /// An upright tube, or with no hole a pillar.
    Cylinder,
    /// The box with a round hollow, level at its rim and steepest at its hole.
    Funnel,
    /// A ramp that winds up anticlockwise from +x, or clockwise if its turns are negative.
    Corkscrew,
    /// Waves along x, from a trough.
    SineWave,
}

/// A curve that fills a box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Curve {
    /// Its shape.
    pub form: Form,
    /// How many flat slices make a quarter of a circle or wave.
    pub slices: u32,
    /// How many turns a corkscrew makes, or how many waves there are.
    pub turns: f64,
    /// The width of the hole in a cylinder, funnel or corkscrew, as a share of the whole.
    pub hole: f64,
    /// Whether unseen, overlapping clip brushes bury the seams, under a copy that is not solid.
    pub clip: bool,
}

impl Default for Curve {
    fn default() -> Self {
        Self {
            form: Form::default(),
            slices: 6,
            turns: 1.0,
            hole: 0.4,
            clip: false,
        }
    }
}

/// A [`Curve`] in steps of the lattice, in the box from the origin to its size.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Built {
    /// What is solid: the plain brushes, or else the overlapping ones, which fill the same space.
    /// Every point of a side is whole.
    pub brushes: Vec<Brush>,
    /// The outside of the plain brushes, without the sides that they share.
    pub facets: Vec<Facet>,
}

impl Curve {
    /// Builds it to a size in steps of the lattice. The sides and facets of its running face are
    /// [`Surface::ROAD`], and the others have no flags.
    ///
    /// Where whole numbers are too coarse for its slices it has fewer. If it is too small to have
    /// a shape at all, it is its box.
    pub fn build(&self, size: DVec3) -> Built {
        if !size.is_finite() {
            return Built::default();
        }
        let size = size.round().max(DVec3::ONE);
        let tries = (1..=self.slices.clamp(1, MOST_SLICES)).rev();
        let mut tries = tries.map(|slices| self.columns(size, slices));
        let columns = tries.find(Columns::is_sound);
        let columns = columns.unwrap_or_else(|| extruded::whole_box(size));
        let hulls = columns.hulls();
        let facets = facets::outside(&hulls, &columns);
        let brushes = match self.clip {
            true => clip::overlapping(&hulls, &facets),
            false => hulls.iter().map(column::Hull::brush).collect(),
        };
        Built { brushes, facets }
    }

    fn columns(&self, size: DVec3, slices: u32) -> Columns {
        let turns = match self.turns.is_finite() {
            true => self.turns.abs().clamp(1.0 / 16.0, MOST_TURNS),
            false => 1.0,
        };
        // A wall or a hole of under two steps would not survive the rounding.
        let least = 4.0 / size.x.min(size.y);
        let hole = self.hole.min(1.0 - least);
        let hole = if hole >= least { hole } else { 0.0 };
        match self.form {
            Form::QuarterPipe => extruded::quarter_pipe(size, slices),
            Form::SineWave => extruded::sine_wave(size, slices, turns),
            Form::Bowl => turned::bowl(size, slices),
            Form::Funnel => turned::funnel(size, slices, hole),
            Form::Cylinder => turned::cylinder(size, slices, hole),
            Form::Corkscrew => {
                let hole = hole.max(least).max(0.05);
                turned::corkscrew(size, slices, turns.copysign(self.turns), hole)
            }
        }
    }
}

fn running(is_running: bool) -> Surface {
    match is_running {
        true => Surface::ROAD,
        false => Surface::empty(),
    }
}
