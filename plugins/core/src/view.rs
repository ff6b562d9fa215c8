//! Where the camera is, in the document's coordinates. This is the one place that knows Bevy's.

use bevy::{
    camera::ScalingMode,
    math::{DQuat, DVec3},
    prelude::*,
};
use chicane_scene::{Bounds, Ray, Role, Scene};
use serde::{Deserialize, Serialize};

/// From the document's z-up to Bevy's y-up.
pub fn to_bevy(point: DVec3) -> Vec3 {
    DVec3::new(point.x, point.z, -point.y).as_vec3()
}

/// From Bevy's y-up to the document's z-up.
pub fn from_bevy(point: Vec3) -> DVec3 {
    Vec3::new(point.x, -point.z, point.y).as_dvec3()
}

/// Half the view's height, for each unit of distance.
const SPREAD: f64 = 0.5;
/// Depth is reversed and endless, so a plane this near costs no precision far away.
const NEAR: f64 = 0.05;
/// How far an orthographic view sees on each side of its focus.
const ORTHOGRAPHIC_DEPTH: f64 = 32768.0;

/// A place to look from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// What the camera looks at and orbits.
    pub focus: DVec3,
    /// 0 looks along +y, and more turns anticlockwise.
    pub yaw_radians: f64,
    /// 0 is level, and more looks down.
    pub pitch_radians: f64,
    /// From the eye to the focus. In an orthographic view, the zoom.
    pub distance: f64,
    /// Whether there is no perspective.
    pub orthographic: bool,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            focus: DVec3::ZERO,
            yaw_radians: 0.0,
            pitch_radians: 0.7,
            distance: 100.0,
            orthographic: false,
        }
    }
}

impl Viewpoint {
    /// From `eye` towards `focus`, with +z up the screen.
    pub fn looking(eye: DVec3, focus: DVec3) -> Self {
        let ahead = focus - eye;
        Self {
            focus,
            // Adding 0 turns -0 into 0, so that looking straight down has +y up the screen.
            yaw_radians: f64::atan2(-ahead.x, ahead.y + 0.0),
            pitch_radians: f64::atan2(-ahead.z, ahead.truncate().length()),
            distance: ahead.length(),
            orthographic: false,
        }
    }

    /// Straight down, with +y up the screen.
    pub fn from_above(self) -> Self {
        Self {
            yaw_radians: 0.0,
            pitch_radians: std::f64::consts::FRAC_PI_2,
            orthographic: true,
            ..self
        }
    }

    /// Along the road from above and behind the grid, if the track has one.
    pub fn at_start(scene: &Scene) -> Option<Self> {
        let start = scene.routes.iter().find_map(|route| route.start);
        if scene.is_for_walking() {
            // Such a map may be closed, so the one sure place to be is where a player is.
            let spawn = scene
                .markers
                .values()
                .find(|it| it.role == Some(Role::Spawn));
            let spawn = spawn.map(|it| (it.position, it.rotation.unwrap_or_default().x_axis));
            let ((feet, facing), metre) = (start.or(spawn)?, scene.units_per_metre());
            let eye = feet + DVec3::Z * 1.6 * metre;
            return Some(Self::looking(eye, eye + facing * 8.0 * metre));
        }
        let (slot, facing) = start?;
        let ahead = facing.with_z(0.0).try_normalize()?;
        // Tiles are built from further off than a road is shaped.
        if let Some(track) = scene.grids.values().next() {
            let tile = track.set.size.x;
            let eye = slot + (DVec3::Z * 3.2 - ahead * 3.4) * tile;
            return Some(Self::looking(eye, slot + ahead * tile));
        }
        Some(Self::looking(
            slot - ahead * 60.0 + DVec3::Z * 25.0,
            slot + ahead * 20.0 + DVec3::Z * 9.0,
        ))
    }

    /// The same direction, from just far enough to see all of `bounds`.
    pub fn framing(self, bounds: Bounds, aspect: f64) -> Self {
        const MARGIN: f64 = 1.12;
        const CLOSEST: f64 = 14.0;
        if bounds.is_empty() {
            return self;
        }
        let [right, up, forward] = self.axes();
        let needed = |corner: DVec3| {
            let offset = corner - bounds.centre();
            let across = f64::max(offset.dot(right).abs() / aspect, offset.dot(up).abs());
            across * MARGIN / SPREAD
                - if self.orthographic {
                    0.0
                } else {
                    offset.dot(forward)
                }
        };
        Self {
            focus: bounds.centre(),
            distance: bounds
                .corners()
                .map(needed)
                .into_iter()
                .fold(CLOSEST, f64::max),
            ..self
        }
    }

    /// The screen's right and up, and the way it looks.
    pub fn axes(&self) -> [DVec3; 3] {
        let turn =
            DQuat::from_rotation_z(self.yaw_radians) * DQuat::from_rotation_x(-self.pitch_radians);
        [DVec3::X, DVec3::Z, DVec3::Y].map(|axis| turn * axis)
    }

    /// Where the camera is.
    pub fn eye(&self) -> DVec3 {
        let [.., forward] = self.axes();
        self.focus
            - forward
                * if self.orthographic {
                    0.0
                } else {
                    self.distance
                }
    }

    /// The transform of a Bevy camera here.
    pub fn transform(&self) -> Transform {
        let [_, up, forward] = self.axes();
        Transform::from_translation(to_bevy(self.eye())).looking_to(to_bevy(forward), to_bevy(up))
    }

    /// The projection of a Bevy camera here.
    pub fn projection(&self) -> Projection {
        if self.orthographic {
            Projection::Orthographic(OrthographicProjection {
                near: -ORTHOGRAPHIC_DEPTH as f32,
                far: ORTHOGRAPHIC_DEPTH as f32,
                scale: self.distance as f32,
                scaling_mode: ScalingMode::FixedVertical {
                    viewport_height: 2.0 * SPREAD as f32,
                },
                ..OrthographicProjection::default_3d()
            })
        } else {
            Projection::Perspective(PerspectiveProjection {
                fov: 2.0 * SPREAD.atan() as f32,
                near: NEAR as f32,
                near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -NEAR as f32),
                far: 1e6,
                ..default()
            })
        }
    }
}

/// The camera as it is on the screen now. Screen points are logical pixels of the window.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where it looks from.
    pub viewpoint: Viewpoint,
    /// Where it is in the window.
    pub rect: Rect,
    axes: [DVec3; 3],
    eye: DVec3,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Viewpoint::default(), Rect::new(0.0, 0.0, 16.0, 9.0))
    }
}

impl View {
    /// The view from a viewpoint, drawn in `rect`.
    pub fn new(viewpoint: Viewpoint, rect: Rect) -> Self {
        Self {
            viewpoint,
            rect,
            axes: viewpoint.axes(),
            eye: viewpoint.eye(),
        }
    }

    /// Width over height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.rect.width() / self.rect.height())
    }

    fn depth(&self, point: DVec3) -> f64 {
        if self.viewpoint.orthographic {
            self.viewpoint.distance
        } else {
            (point - self.eye).dot(self.axes[2])
        }
    }

    /// How many of the document's units one pixel covers at a point.
    pub fn pixel_size(&self, point: DVec3) -> f64 {
        self.depth(point) * 2.0 * SPREAD / f64::from(self.rect.height())
    }

    /// Where a point is on the screen, unless it is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<Vec2> {
        let offset = (point - self.eye) / self.pixel_size(point);
        let offset = Vec2::new(
            offset.dot(self.axes[0]) as f32,
            -offset.dot(self.axes[1]) as f32,
        );
        (self.depth(point) >= NEAR).then(|| self.rect.center() + offset)
    }

    /// The part of a line that is before the camera, on the screen.
    pub fn project_line(&self, from: DVec3, to: DVec3) -> Option<[Vec2; 2]> {
        let clip = |point: DVec3, other: DVec3| {
            let (depth, other_depth) = (self.depth(point), self.depth(other));
            let cut = ((2.0 * NEAR - depth) / (other_depth - depth)).min(1.0);
            self.project(if depth < NEAR {
                point.lerp(other, cut.max(0.0))
            } else {
                point
            })
        };
        Some([clip(from, to)?, clip(to, from)?])
    }

    /// The ray under a point of the screen, with a direction of length 1.
    pub fn ray(&self, on_screen: Vec2) -> Ray {
        let [right, up, forward] = self.axes;
        let offset =
            (on_screen - self.rect.center()).as_dvec2() * self.pixel_size(self.viewpoint.focus);
        let beside_focus = self.viewpoint.focus + right * offset.x - up * offset.y;
        if self.viewpoint.orthographic {
            Ray {
                origin: beside_focus - forward * ORTHOGRAPHIC_DEPTH,
                direction: forward,
            }
        } else {
            Ray {
                origin: self.eye,
                direction: (beside_focus - self.eye).normalize(),
            }
        }
    }
}
