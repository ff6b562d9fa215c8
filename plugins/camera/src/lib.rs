//! The editor's camera. [`OrbitCameraPlugin`] owns it; flying, bookmarks and the fly-along steer
//! the same camera, so each picks up where another left off.

mod bookmarks;
mod fly;
mod fly_along;
mod framing;
mod orbit;
mod rig;

use bevy::{app::plugin_group, prelude::*};
use chicane_core::Viewpoint;

pub use bookmarks::{Bookmark, Bookmarks, BookmarksPlugin};
pub use fly::{FlyCameraPlugin, FlySettings};
pub use fly_along::{FlyAlong, FlyAlongPlugin};
pub use framing::FramingPlugin;
pub use orbit::OrbitCameraPlugin;

plugin_group! {
    /// Every way to move the camera.
    pub struct CameraPlugins {
        :OrbitCameraPlugin,
        :FlyCameraPlugin,
        :FramingPlugin,
        :BookmarksPlugin,
        :FlyAlongPlugin,
    }
}

/// Glides the camera to a viewpoint.
#[derive(Message, Clone, Copy, Debug)]
pub struct GoTo(pub Viewpoint);

/// Puts the camera at a viewpoint at once.
#[derive(Message, Clone, Copy, Debug)]
pub struct JumpTo(pub Viewpoint);
