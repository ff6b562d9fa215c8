//! Handles, outlines and hints that are drawn over the view for one frame. None of it is ever
//! part of the document.

use bevy::{math::DVec3, prelude::*};
use chicane_scene::{Kind, tiles::Brick};

use crate::View;

/// The colours that mean something.
pub mod colours {
    use bevy::color::Srgba;
    use chicane_scene::{Id, Role};

    /// What is selected.
    pub const SELECTED: Srgba = Srgba::rgb(1.0, 0.87, 0.15);
    /// The sector of what is selected.
    pub const SECTOR: Srgba = Srgba::rgb(1.0, 0.55, 0.12);
    /// What is under the pointer.
    pub const HOVERED: Srgba = Srgba::rgb(0.72, 0.94, 1.0);
    /// Lights, sounds and animations.
    pub const PLACED: Srgba = Srgba::rgb(1.0, 0.93, 0.72);
    /// Racing lines.
    pub const LINE: Srgba = Srgba::rgb(0.2, 0.9, 1.0);
    /// Route graphs.
    pub const GRAPH: Srgba = Srgba::rgb(0.8, 0.58, 1.0);
    /// Trigger planes.
    pub const PLANE: Srgba = Srgba::rgb(1.0, 0.45, 0.62);
    /// Checkpoints and start slots.
    pub const FLAG: Srgba = Srgba::rgb(1.0, 1.0, 1.0);
    /// Repair zones.
    pub const REPAIR: Srgba = Srgba::rgb(0.4, 0.95, 0.5);
    /// The handles of a map's pieces.
    pub const HANDLE: Srgba = Srgba::rgb(1.0, 0.62, 0.2);

    /// Boundaries of tiles that do not hold, and what is refused.
    pub const BROKEN: Srgba = Srgba::rgb(1.0, 0.3, 0.26);

    /// The colour of a map's entity.
    pub fn of_role(role: Role) -> Srgba {
        match role {
            Role::Spawn | Role::Gate => FLAG,
            Role::Trigger | Role::Secret => PLANE,
            Role::Teleporter => GRAPH,
            Role::Pad(_) => LINE,
            Role::RepairZone => REPAIR,
            _ => PLACED,
        }
    }

    /// The colour of a marker.
    pub fn of(id: Id) -> Srgba {
        match id {
            Id::Point(..) => LINE,
            Id::Node(..) => GRAPH,
            Id::Plane(..) => PLANE,
            Id::Checkpoint(..) | Id::Start(..) => FLAG,
            Id::RepairZone(_) => REPAIR,
            Id::Handle(..) | Id::Edge(..) | Id::Side(..) => HANDLE,
            _ => PLACED,
        }
    }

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
#[non_exhaustive]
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
    /// The icon of a kind of thing, on a disc.
    Badge { at: DVec3, kind: Kind },
    /// Words beside the pointer.
    Readout { text: String },
    /// A selection box, on the screen.
    Band { rect: Rect },
    /// The icon of a sort of entity, on a disc.
    Sign { at: DVec3, sort: &'static str },
}

impl Shape {
    /// A closed line through the points.
    pub fn outline(points: impl IntoIterator<Item = DVec3>, width: f32) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.extend(points.first().copied());
        Self::Line { points, width }
    }

    /// Joins pieces into lines, leaving out those off the screen and bends too small to see.
    pub fn lines(
        view: &View,
        pieces: impl Iterator<Item = [DVec3; 2]>,
        width: f32,
    ) -> impl Iterator<Item = Self> {
        const SHORTEST_PIXELS: f64 = 5.0;
        let is_on_screen = |&[from, to]: &[DVec3; 2]| {
            let around = view
                .project_line(from, to)
                .map(|[from, to]| Rect::from_corners(from, to).inflate(1.0));
            around.is_some_and(|around| !around.intersect(view.rect).is_empty())
        };
        let mut lines: Vec<Vec<DVec3>> = Vec::new();
        for [from, to] in pieces.filter(is_on_screen) {
            let Some(line) = lines.last_mut().filter(|line| line.last() == Some(&from)) else {
                lines.push(vec![from, to]);
                continue;
            };
            if line[line.len() - 2].distance(from) < SHORTEST_PIXELS * view.pixel_size(from) {
                line.pop();
            }
            line.push(to);
        }
        lines
            .into_iter()
            .map(move |points| Self::Line { points, width })
    }
}

/// What a click would do to a grid of tiles.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ghost {
    /// The grid's number.
    pub grid: u32,
    /// The tiles that the user chose.
    pub chosen: Vec<Brick>,
    /// Those that would come with them.
    pub repairs: Vec<Brick>,
    /// Those that would go.
    pub displaced: Vec<Brick>,
}

/// What the mouse and keys will do now, as pairs of an input and its effect.
#[derive(Resource, Debug, Default)]
pub struct StatusHint(pub &'static [(&'static str, &'static str)]);

pub(crate) fn clear(mut overlay: ResMut<Overlay>) {
    overlay.clear();
}
