//! Puts the plugins together: in a window, off screen for a picture, or with no graphics at all.

mod graphics;

use std::path::PathBuf;

use anyhow::{Context, bail};
use bevy::{
    app::PluginGroupBuilder,
    log::{Level as LogLevel, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderPlugin, render_resource::PollType, renderer::RenderDevice, settings::WgpuSettings,
    },
    window::{ExitCondition, WindowResizeConstraints},
    winit::WinitPlugin,
};
use chicane_camera::CameraPlugins;
use chicane_core::{
    CorePlugin, CurrentScene, Level, Notice, SavePicture, SceneChanged, UserFolder, ViewOptions,
};
use chicane_document::{Document, OpenCause, OpenOptions, Progress, Template};
use chicane_drive_plugin::DrivePlugin;
use chicane_panels::PanelsPlugin;
use chicane_persistence::{Archives, DataFolder, FileRequest, OpenDocument, PersistencePlugin};
use chicane_reload::ReloadPlugin;
use chicane_scene::{Changes, Picker, Scene};
use chicane_scene_plugin::{ScenePlugin, Spawner};
use chicane_tools::ToolsPlugin;

/// Opens the editor's window on a file, or on the demo, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> anyhow::Result<()> {
    run_with(file, OpenOptions::default())
}

/// The same as [`run`], with options for opening files.
pub fn run_with(file: Option<PathBuf>, options: OpenOptions) -> anyhow::Result<()> {
    let open = |file: PathBuf| Document::open_with(&file, &options, &Progress::default());
    let demo = || Document::from_template(Template::Demo, "BL4");
    let (document, doubtful) = match file.map(open) {
        // The window asks what to do about it.
        Some(Err(error))
            if matches!(
                error.cause,
                OpenCause::WrongBase { .. } | OpenCause::SeveralMaps(_)
            ) =>
        {
            (demo()?, Some(FileRequest::Open(error.path)))
        }
        opened => (opened.unwrap_or_else(demo)?, None),
    };
    let mut app = App::new();
    app.insert_resource(graphics::probe()?);
    graphics::open_display(|| _ = app.add_plugins(engine()))?;
    add_editor(&mut app, document, chicane_document::user_folder());
    app.insert_resource(DataFolder(options.data));
    app.insert_resource(Archives(options.archives));
    app.world_mut().write_message_batch(doubtful);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            bail!("the editor was stopped; its next start offers any unsaved work back")
        }
    }
}

/// The whole editor in a window that the caller describes, such as a page's canvas. It keeps
/// settings and journals in `user_folder`.
pub fn embedded(window: Window, document: Document, user_folder: Option<PathBuf>) -> App {
    let mut app = App::new();
    app.add_plugins(engine().set(window_plugin(window)));
    add_editor(&mut app, document, user_folder);
    app
}

/// The whole editor with no display and no graphics adapter. Write `WindowEvent`s to it and call
/// `update`. It keeps settings and journals in `user_folder`, if there is one.
pub fn headless(document: Document, user_folder: Option<PathBuf>) -> App {
    let no_adapter = WgpuSettings {
        backends: None,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        engine()
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .set(RenderPlugin {
                render_creation: no_adapter.into(),
                ..default()
            }),
    );
    add_editor(&mut app, document, user_folder);
    app.finish();
    app.cleanup();
    app
}

/// Draws a scene into a PNG file, with no display.
pub fn render(scene: Scene, options: ViewOptions, picture: SavePicture) -> anyhow::Result<()> {
    const MOST_FRAMES: usize = 2000;
    let spawn = |scene: Res<CurrentScene>,
                 mut spawner: Spawner,
                 mut changed: MessageWriter<SceneChanged>| {
        spawner.respawn(&scene, &Changes::everything());
        spawner.bake(&scene);
        changed.write(SceneChanged(Changes::everything()));
    };
    let no_window = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let mut app = App::new();
    app.insert_resource(graphics::probe()?);
    app.add_plugins((
        engine().disable::<WinitPlugin>().set(no_window),
        CorePlugin,
        ScenePlugin,
    ))
    .insert_resource(CurrentScene {
        picker: Picker::default(),
        scene,
    })
    .insert_resource(options)
    .add_systems(Startup, spawn);
    app.finish();
    app.cleanup();
    app.world_mut().write_message(picture);
    let outcome = (0..MOST_FRAMES).find_map(|_| {
        app.update();
        // With no window to wait for, frames would pile up ahead of the adapter.
        let drawn = app
            .world()
            .resource::<RenderDevice>()
            .poll(PollType::wait_indefinitely());
        if drawn.is_err() || app.should_exit().is_some() {
            return Some(Notice::error(
                "the graphics adapter could not draw the picture",
            ));
        }
        app.world_mut()
            .resource_mut::<Messages<Notice>>()
            .drain()
            .next()
    });
    match outcome.context("the graphics adapter never finished the picture")? {
        Notice {
            level: Level::Error,
            text,
        } => bail!(text),
        _ => Ok(()),
    }
}

fn add_editor(app: &mut App, document: Document, user_folder: Option<PathBuf>) {
    app.insert_resource(UserFolder(user_folder))
        .insert_resource(OpenDocument::new(document))
        .add_plugins((
            CorePlugin,
            ScenePlugin,
            PersistencePlugin,
            ReloadPlugin,
            CameraPlugins,
            ToolsPlugin,
            DrivePlugin,
            PanelsPlugin,
        ));
}

fn window_plugin(window: Window) -> WindowPlugin {
    WindowPlugin {
        primary_window: Some(window),
        // The persistence plugin asks about unsaved work before the window closes.
        close_when_requested: false,
        ..default()
    }
}

fn engine() -> PluginGroupBuilder {
    let window = Window {
        title: "Chicane".into(),
        name: Some("chicane".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 400.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(window_plugin(window))
        .set(LogPlugin {
            level: LogLevel::ERROR,
            ..default()
        })
        // A frame may be the last for a while, so it must not wait for a shader or lag its input.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(PbrPlugin {
            add_default_deferred_lighting_plugin: false,
            ..default()
        });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    plugins
}
