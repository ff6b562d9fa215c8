//! What the tests share.

mod desktop;
mod editor;
mod sorts;
#[allow(dead_code)]
#[path = "../../fixtures/stunts.rs"]
mod stunts;
pub mod track;

pub use bevy::prelude::{MouseButton, Vec2};
pub use chicane_core::{Action, Level, View, Viewpoint};
pub use chicane_scene::{Axis, DVec3, Edit, Id, Value};
pub use chicane_tools::Handle;
pub use desktop::{Desktop, variable, wait_for};
pub use editor::Editor;
pub use sorts::Sort;

pub fn point(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: DVec3, tolerance: f64) {
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not {expected}"
    );
}
