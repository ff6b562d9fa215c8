//! Curves made of brushes.

use serde::{Deserialize, Serialize};

/// The shape of a [`Curve`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Form {
    #[default]
    QuarterPipe,
    Bowl,
    Cylinder,
    Funnel,
    Corkscrew,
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
