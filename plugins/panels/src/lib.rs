//! Menus, docked panels and dialogs, drawn with egui. They read the document and ask for edits,
//! like any tool.

mod bars;
mod canvas;
mod dashboard;
mod dialogs;
mod editor;
mod errands;
mod field_widgets;
mod file_dialogs;
mod generator;
mod help;
mod history;
mod icons;
mod inspector;
mod install;
mod layout;
mod library;
mod link_widgets;
mod materials;
mod menus;
mod minimap;
mod notices;
mod outliner;
mod overlay;
mod palette;
mod problems;
mod props;
mod summary;
mod textures;
mod theme;
mod thumbnail;
mod tiles;
mod uv_editor;
mod viewport;
mod workbench;

use bevy::{
    camera::{CameraOutputMode, visibility::RenderLayers},
    prelude::*,
    render::render_resource::BlendState,
};
use bevy_egui::{
    EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};
use chicane_core::{EditorSystems, StoredAppExt, ViewSystems};

pub use bevy_egui;
pub use generator::{files::BuildJob, sketch::SketchJob};
pub use help::key_table;
pub use problems::CheckJob;

/// Everything around the 3D view, and the marks drawn over it.
pub struct PanelsPlugin;

impl Plugin for PanelsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(EguiPlugin::default())
            .insert_resource(EguiGlobalSettings {
                auto_create_primary_context: false,
                ..default()
            })
            .init_stored::<layout::Workspace>()
            .init_resource::<editor::PanelGesture>()
            .init_resource::<workbench::Workbench>()
            .configure_sets(PostUpdate, ViewSystems.before(EguiPostUpdateSet::EndPass))
            .add_systems(Startup, spawn_camera)
            .add_systems(
                Update,
                (workbench::listen, editor::mute_cancelled_drag).in_set(EditorSystems::Present),
            )
            .add_systems(EguiPrimaryContextPass, workbench::draw);
    }
}

/// The panels cover the whole window, and the 3D camera only its own part.
fn spawn_camera(mut commands: Commands) {
    let camera = Camera {
        order: 1,
        clear_color: ClearColorConfig::Custom(Color::NONE),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    commands.spawn((
        PrimaryEguiContext,
        Camera2d,
        camera,
        Msaa::Off,
        RenderLayers::none(),
    ));
}
