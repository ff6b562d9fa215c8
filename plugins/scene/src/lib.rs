//! Draws and picks the scene. Sectors, faces, props, tiles, lights and markers are entities that carry an
//! [`Identity`](chicane_core::Identity); drawing is batched by sector and texture.

mod batch;
mod entities;
mod highlight;
mod instance;
mod land;
mod loading;
mod look;
mod material;
mod picking;
mod picture;
mod playback;
mod shadows;
mod sky;
mod texture;
mod tiles;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    prelude::*,
};

pub use entities::{Entities, Spawner};
pub use instance::placement;
pub use loading::Pictures;

/// Draws and picks the [`CurrentScene`](chicane_core::CurrentScene).
pub struct ScenePlugin;

impl Plugin for ScenePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Entities>()
            .init_resource::<RenderSettings>()
            .add_plugins((
                loading::plugin,
                material::plugin,
                shadows::plugin,
                sky::plugin,
                highlight::plugin,
                picking::plugin,
                picture::plugin,
                playback::plugin,
            ))
            .add_observer(equip_camera);
    }

    /// Nothing is lit by Bevy, so sorting lights on the GPU would be wasted passes.
    fn finish(&self, app: &mut App) {
        if let Some(mut clusters) = app.world_mut().get_resource_mut::<GlobalClusterSettings>() {
            clusters.gpu_clustering = None;
        }
    }
}

/// What the graphics adapter can afford.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct RenderSettings {
    /// It draws on the CPU, where multisampling halves the frame rate and anisotropic filtering
    /// can take minutes.
    pub software: bool,
}

impl RenderSettings {
    pub(crate) fn anisotropy(self) -> u16 {
        if self.software { 1 } else { 8 }
    }
}

/// The track's colours are final, so nothing may tone-map or light them.
fn equip_camera(
    added: On<Add, Camera3d>,
    settings: Res<RenderSettings>,
    pictures: Query<(), With<picture::PictureCamera>>,
    mut commands: Commands,
) {
    let msaa = if settings.software && !pictures.contains(added.entity) {
        Msaa::Off
    } else {
        Msaa::Sample4
    };
    commands.entity(added.entity).insert((
        msaa,
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
    ));
}
