//! Handles, outlines and hints that are drawn over the view for one frame. None of it is ever
//! part of the document.

use bevy::{math::DVec3, prelude::*};

/// The colours that mean something.
pub mod colours {
    use bevy::color::Srgba;

    /// What is selected.
    pub const SELECTED: Srgba = Srgba::rgb(1.0, 0.87, 0.15);
    /// The sector of what is selected.
    pub const SECTOR: Srgba = Srgba::rgb(1.0, 0.55, 0.12);
    /// What is under the pointer.
    pub const HOVERED: Srgba = Srgba::rgb(0.72, 0.94, 1.0);
    /// x, y and z.
    pub const AXES: [Srgba; 3] = [
        Srgba::rgb(0.98, 0.24, 0.30),
        Srgba::rgb(0.45, 0.86, 0.16),
        Srgba::rgb(0.22, 0.56, 1.0),
    ];
}

/// The shapes to draw this frame, back to front.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Overlay(Vec<(Shape, Srgba)>);

/// Points are in the document's coordinates; widths and radii are in logical pixels.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Shape {
    /// A line through the points.
    Line { points: Vec<DVec3>, width: f32 },
    /// A line with a head at `to`.
    Arrow { from: DVec3, to: DVec3 },
    /// A filled convex polygon.
    Fill { points: Vec<DVec3> },
    /// A disc with a dark rim.
    Dot { at: DVec3, radius: f32 },
    /// The marker of a light.
    Lamp { at: DVec3 },
    /// Words beside the pointer.
    Readout { text: String },
    /// A selection box, on the screen.
    Band { rect: Rect },
}

impl Shape {
    /// A closed line through the points.
    pub fn outline(points: impl IntoIterator<Item = DVec3>, width: f32) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.extend(points.first().copied());
        Self::Line { points, width }
    }
}

/// What the mouse and keys will do now, as pairs of an input and its effect.
#[derive(Resource, Debug, Default)]
pub struct StatusHint(pub &'static [(&'static str, &'static str)]);

pub(crate) fn clear(mut overlay: ResMut<Overlay>) {
    overlay.clear();
}
