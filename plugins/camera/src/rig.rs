//! `bevy_panorbit_camera`, in the document's coordinates. It eases the camera towards a target
//! and places it. Its own input is off: it cannot zoom towards the pointer, and it reads raw
//! mouse motion, which pens and virtual machines do not give.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use bevy::{camera::Viewport, ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use bevy_panorbit_camera::{
    ActiveCameraData, PanOrbitCamera, PanOrbitCameraPlugin, PanOrbitCameraSystemSet,
};
use chicane_core::{Frames, View, ViewArea, ViewSystems, Viewpoint, from_bevy, to_bevy};

const GLIDE_SMOOTHNESS: f32 = 0.08;
const DISTANCES: (f64, f64) = (0.5, 100_000.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .insert_resource(ActiveCameraData {
            manual: true,
            ..default()
        })
        .add_systems(PreStartup, spawn)
        .add_systems(PostUpdate, fit_viewport.before(PanOrbitCameraSystemSet))
        .add_systems(
            PostUpdate,
            publish_view
                .in_set(ViewSystems)
                .after(PanOrbitCameraSystemSet),
        );
}

fn spawn(mut commands: Commands) {
    let start = Viewpoint::default();
    let orbit = PanOrbitCamera {
        enabled: false,
        orbit_smoothness: GLIDE_SMOOTHNESS,
        pan_smoothness: GLIDE_SMOOTHNESS,
        zoom_smoothness: GLIDE_SMOOTHNESS,
        ..default()
    };
    commands.spawn((orbit, start.transform(), start.projection()));
}

/// Steers the camera.
#[derive(SystemParam)]
pub(crate) struct Rig<'w, 's> {
    camera: Single<'w, 's, (&'static mut PanOrbitCamera, &'static mut Projection)>,
}

impl Rig<'_, '_> {
    /// Where the camera is, or is gliding to.
    pub fn target(&self) -> Viewpoint {
        let (orbit, projection) = &*self.camera;
        viewpoint(
            orbit.target_focus,
            [orbit.target_yaw, orbit.target_pitch, orbit.target_radius],
            projection,
        )
    }

    pub fn glide_to(&mut self, to: Viewpoint) {
        if !(to.focus.is_finite() && (to.yaw_radians + to.pitch_radians + to.distance).is_finite())
        {
            return;
        }
        let from = self.target();
        let (orbit, projection) = &mut *self.camera;
        if from.orthographic != to.orthographic {
            **projection = to.projection();
        }
        let shorter_way = (to.yaw_radians - from.yaw_radians + PI).rem_euclid(TAU) - PI;
        orbit.target_yaw = (from.yaw_radians + shorter_way) as f32;
        orbit.target_pitch = to.pitch_radians.clamp(-FRAC_PI_2, FRAC_PI_2) as f32;
        orbit.target_radius = to.distance.clamp(DISTANCES.0, DISTANCES.1) as f32;
        orbit.target_focus = to_bevy(to.focus);
        orbit.force_update = true;
    }

    pub fn jump_to(&mut self, to: Viewpoint) {
        self.glide_to(to);
        arrive(&mut self.camera.0);
    }
}

fn arrive(orbit: &mut PanOrbitCamera) {
    orbit.focus = orbit.target_focus;
    (orbit.yaw, orbit.pitch) = (Some(orbit.target_yaw), Some(orbit.target_pitch));
    orbit.radius = Some(orbit.target_radius);
    (orbit.initialized, orbit.force_update) = (true, true);
}

fn viewpoint(focus: Vec3, [yaw, pitch, radius]: [f32; 3], projection: &Projection) -> Viewpoint {
    Viewpoint {
        focus: from_bevy(focus),
        yaw_radians: yaw.into(),
        pitch_radians: pitch.into(),
        distance: radius.into(),
        orthographic: matches!(projection, Projection::Orthographic(_)),
    }
}

fn fit_viewport(
    area: Res<ViewArea>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Camera, With<PanOrbitCamera>>,
) {
    let physical = |point: Vec2| {
        (point * window.scale_factor())
            .round()
            .as_uvec2()
            .min(window.physical_size())
    };
    let (min, max) = (physical(area.rect.min), physical(area.rect.max));
    camera.is_active = max.cmpgt(min).all();
    camera.viewport = camera.is_active.then(|| Viewport {
        physical_position: min,
        physical_size: max - min,
        ..default()
    });
}

fn publish_view(
    camera: Single<(&mut PanOrbitCamera, &Projection)>,
    area: Res<ViewArea>,
    mut view: ResMut<View>,
    mut frames: ResMut<Frames>,
) {
    let (mut orbit, projection) = camera.into_inner();
    let now = [orbit.yaw, orbit.pitch, orbit.radius].map(Option::unwrap_or_default);
    let rect = if area.rect.is_empty() {
        view.rect
    } else {
        area.rect
    };
    if view.set_if_neq(View::new(viewpoint(orbit.focus, now, projection), rect)) {
        frames.request();
    }
    // The easing never quite arrives, which would keep the window from sleeping.
    let left =
        Vec3::from(now) - Vec3::new(orbit.target_yaw, orbit.target_pitch, orbit.target_radius);
    let left = (orbit.focus.distance(orbit.target_focus) + left.z.abs()) / orbit.target_radius
        + left.xy().length();
    if left > 0.0 && left < 2e-3 {
        arrive(&mut orbit);
    }
}
