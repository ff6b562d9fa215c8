//! The gizmo's handles: where they are, which is under the pointer, and what dragging one means.
//! Bevy's own gizmo writes an `f32` transform frame by frame; an edit needs `f64` from the start.

use std::f64::consts::TAU;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Overlay, Shape, View, colours};
use chicane_scene::{Axis, Ray};

use crate::Tool;

const SIZE_PIXELS: f64 = 88.0;
const GRIP_PIXELS: f32 = 9.0;

/// A part of the gizmo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// Moves along an axis.
    Arrow(Axis),
    /// Moves in the plane across an axis.
    Square(Axis),
    /// Turns about an axis.
    Ring(Axis),
}

impl Handle {
    pub(crate) fn axis(self) -> Axis {
        let (Self::Arrow(axis) | Self::Square(axis) | Self::Ring(axis)) = self;
        axis
    }
}

/// The gizmo at a point, as one view shows it.
#[derive(Clone, Copy)]
pub struct Gizmo {
    /// Its middle.
    pub pivot: DVec3,
    /// The view, which sets its size.
    pub view: View,
}

impl Gizmo {
    fn size(&self) -> f64 {
        self.view.pixel_size(self.pivot) * SIZE_PIXELS
    }

    /// From the pivot towards the eye.
    fn facing(&self) -> DVec3 {
        let viewpoint = self.view.viewpoint;
        if viewpoint.orthographic {
            -viewpoint.axes()[2]
        } else {
            (viewpoint.eye() - self.pivot).normalize_or_zero()
        }
    }

    /// The tool's handles, without those that are seen too nearly edge on to steer.
    fn handles(&self, tool: Tool) -> Vec<Handle> {
        let squareness = |axis: &Axis| axis.direction().dot(self.facing()).abs();
        let axes = Axis::ALL.into_iter();
        match tool {
            _ if self.view.project(self.pivot).is_none() => Vec::new(),
            Tool::Move => {
                let squares = axes
                    .clone()
                    .filter(|axis| squareness(axis) > 0.2)
                    .map(Handle::Square);
                squares
                    .chain(
                        axes.filter(|axis| squareness(axis) < 0.985)
                            .map(Handle::Arrow),
                    )
                    .collect()
            }
            Tool::Turn => axes
                .filter(|axis| squareness(axis) > 0.06)
                .map(Handle::Ring)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The points that draw a handle.
    pub fn outline(&self, handle: Handle) -> Vec<DVec3> {
        let index = handle.axis() as usize;
        let [along, first, second] =
            [0, 1, 2].map(|step| DVec3::AXES[(index + step) % 3] * self.size());
        let offsets = match handle {
            Handle::Arrow(_) => vec![along * 0.16, along],
            Handle::Square(_) => {
                // On the side of the eye, the three squares never cover each other.
                let [first, second] =
                    [first, second].map(|side| side * side.dot(self.facing()).signum());
                let corners = [
                    (0.26, 0.26),
                    (0.5, 0.26),
                    (0.5, 0.5),
                    (0.26, 0.5),
                    (0.26, 0.26),
                ];
                corners.map(|(a, b)| first * a + second * b).into()
            }
            Handle::Ring(axis) => {
                // The usual turn has the largest ring.
                let scale = if axis == Axis::Z { 1.0 } else { 0.68 };
                let angles = (0..=64).map(|step| f64::from(step) * TAU / 64.0);
                angles
                    .map(|angle| (first * angle.cos() + second * angle.sin()) * scale)
                    .collect()
            }
        };
        offsets
            .into_iter()
            .map(|offset| self.pivot + offset)
            .collect()
    }

    /// The handle under the pointer.
    pub(crate) fn handle_at(&self, tool: Tool, pointer: Vec2) -> Option<Handle> {
        let distance = |handle: Handle| {
            let points: Vec<Vec2> = self
                .outline(handle)
                .into_iter()
                .filter_map(|point| self.view.project(point))
                .collect();
            let edges = || {
                points
                    .windows(2)
                    .map(|ends| Segment2d::new(ends[0], ends[1]))
            };
            let left_of = edges()
                .filter(|edge| edge.scaled_direction().perp_dot(pointer - edge.point1()) > 0.0)
                .count();
            if matches!(handle, Handle::Square(_)) && left_of % 4 == 0 && points.len() == 5 {
                return 0.0;
            }
            edges()
                .map(|edge| edge.closest_point(pointer).distance(pointer))
                .fold(f32::INFINITY, f32::min)
        };
        let near = self
            .handles(tool)
            .into_iter()
            .map(|handle| (handle, distance(handle)));
        near.filter(|near| near.1 <= GRIP_PIXELS)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|near| near.0)
    }

    /// How far a drag from one point of the screen to another moves `grabbed`.
    pub(crate) fn offset(
        &self,
        handle: Handle,
        grabbed: DVec3,
        from: Vec2,
        to: Vec2,
    ) -> Option<DVec3> {
        let axis = handle.axis().direction();
        if let Handle::Arrow(_) = handle {
            let gizmo = Self {
                pivot: grabbed,
                ..*self
            };
            return Some(axis * gizmo.slide(axis, from, to)?);
        }
        let moved = self.in_plane(grabbed, axis, from, to)?;
        Some(moved - axis * moved.dot(axis))
    }

    /// How far a drag moves the pivot along a unit vector. It slides in the plane that holds that
    /// and faces the eye best.
    pub(crate) fn slide(&self, along: DVec3, from: Vec2, to: Vec2) -> Option<f64> {
        let normal = self.facing().reject_from(along);
        Some(self.in_plane(self.pivot, normal, from, to)?.dot(along))
    }

    fn in_plane(&self, grabbed: DVec3, normal: DVec3, from: Vec2, to: Vec2) -> Option<DVec3> {
        let meet = |point: Vec2| {
            let ray: Ray = self.view.ray(point);
            // Near the plane's horizon, one pixel would be miles.
            (ray.direction.dot(normal.try_normalize()?).abs() > 0.02)
                .then(|| ray.on_plane(grabbed, normal))?
        };
        Some(meet(to)? - meet(from)?)
    }

    /// How far a drag turns about an axis, from -180 to 180 degrees.
    pub(crate) fn angle_degrees(&self, axis: Axis, from: Vec2, to: Vec2) -> Option<f64> {
        let axis = axis.direction();
        let squareness = axis.dot(self.facing());
        let normal = if squareness.abs() > 0.2 {
            axis
        } else {
            self.facing() * squareness.signum()
        };
        let spoke =
            |point: Vec2| Some(self.view.ray(point).on_plane(self.pivot, normal)? - self.pivot);
        let (from, to) = (spoke(from)?, spoke(to)?);
        Some(f64::atan2(from.cross(to).dot(normal), from.dot(to)).to_degrees())
    }

    /// Draws the tool's handles, with `lit` brighter.
    pub(crate) fn draw(&self, tool: Tool, lit: Option<Handle>, overlay: &mut Overlay) {
        for handle in self.handles(tool) {
            self.draw_handle(handle, lit == Some(handle), overlay);
        }
        overlay.push((
            Shape::Dot {
                at: self.pivot,
                radius: 3.0,
            },
            Srgba::WHITE,
        ));
    }

    pub(crate) fn draw_handle(&self, handle: Handle, lit: bool, overlay: &mut Overlay) {
        let colour =
            colours::AXES[handle.axis() as usize].mix(&Srgba::WHITE, if lit { 0.55 } else { 0.0 });
        let points = self.outline(handle);
        match handle {
            Handle::Arrow(_) => overlay.push((
                Shape::Arrow {
                    from: points[0],
                    to: points[1],
                },
                colour,
            )),
            Handle::Ring(_) => overlay.push((Shape::Line { points, width: 3.0 }, colour)),
            Handle::Square(_) => {
                overlay.push((
                    Shape::Fill {
                        points: points[..4].into(),
                    },
                    colour.with_alpha(0.5),
                ));
                overlay.push((Shape::Line { points, width: 1.5 }, colour));
            }
        }
    }
}
