//! Pictures of the scene, drawn off screen.

use std::{
    error::Error,
    io::{Cursor, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, PipelineDescriptor, TextureFormat},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use chicane_core::{EditorSystems, Frames, Notice, SavePicture, Viewpoint};
use chicane_disk::Temporary;

use crate::{Entities, Pictures, land, shadows::Shadows};

/// Meshes, materials and pipelines each take a frame to reach the next.
const SETTLED_FRAMES: u8 = 4;

pub(crate) fn plugin(app: &mut App) {
    let compiling = Compiling::default();
    app.insert_resource(compiling.clone()).add_systems(
        Update,
        (set_up_cameras, land::stream, capture)
            .chain()
            .in_set(EditorSystems::Present),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let report = move |pipelines: Res<PipelineCache>| {
            // On WebGL2 one of Bevy's compute pipelines waits for ever.
            let draws = |id| {
                let descriptor = pipelines.pipelines().nth(id).map(|it| &it.descriptor);
                matches!(
                    descriptor,
                    Some(PipelineDescriptor::RenderPipelineDescriptor(_))
                )
            };
            let waits = pipelines.waiting_pipelines().any(draws);
            compiling.0.store(waits, Ordering::Relaxed);
        };
        render_app.add_systems(Render, report.in_set(RenderSystems::Cleanup));
    }
}

/// Whether some shader is not ready, so that a frame would lack what it draws.
#[derive(Resource, Clone, Default)]
struct Compiling(Arc<AtomicBool>);

#[derive(Component)]
pub(crate) struct PictureCamera {
    pub viewpoint: Viewpoint,
    target: Handle<Image>,
    path: PathBuf,
    settled_frames: u8,
}

fn set_up_cameras(
    mut requests: MessageReader<SavePicture>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for SavePicture {
        viewpoint,
        size,
        path,
    } in requests.read()
    {
        let size = size.clamp(UVec2::ONE, UVec2::splat(SavePicture::LARGEST_SIDE));
        let target = images.add(Image::new_target_texture(
            size.x,
            size.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        commands.spawn((
            Camera3d::default(),
            RenderTarget::from(target.clone()),
            viewpoint.transform(),
            viewpoint.projection(),
            PictureCamera {
                viewpoint: *viewpoint,
                target,
                path: path.clone(),
                settled_frames: 0,
            },
        ));
    }
}

fn capture(
    (compiling, pictures, shadows): (Res<Compiling>, Res<Pictures>, Res<Shadows>),
    entities: Res<Entities>,
    mut cameras: Query<(Entity, &mut PictureCamera)>,
    mut frames: ResMut<Frames>,
    mut commands: Commands,
) {
    let compiling = compiling.0.load(Ordering::Relaxed)
        || pictures.are_loading()
        || shadows.are_due()
        || entities.land_is_due();
    if compiling || !cameras.is_empty() {
        frames.request();
    }
    for (entity, mut camera) in cameras
        .iter_mut()
        .filter(|(_, camera)| camera.settled_frames < SETTLED_FRAMES)
    {
        camera.settled_frames = if compiling {
            0
        } else {
            camera.settled_frames + 1
        };
        if camera.settled_frames == SETTLED_FRAMES {
            let path = camera.path.clone();
            let deliver = move |captured: On<ScreenshotCaptured>, mut commands: Commands| {
                commands.write_message(match write_png(captured.image.clone(), &path) {
                    Ok(()) => Notice::info(format!("Saved {}", path.display())),
                    Err(error) => Notice::error(format!("cannot save {}: {error}", path.display())),
                });
                commands.entity(entity).despawn();
            };
            commands
                .spawn(Screenshot::image(camera.target.clone()))
                .observe(deliver);
        }
    }
}

fn write_png(image: Image, path: &Path) -> Result<(), Box<dyn Error>> {
    // A slip of the hand must not put a picture over a track.
    if !path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        return Err("a picture's name must end in .png".into());
    }
    let (picture, mut png) = (image.try_into_dynamic()?.to_rgb8(), Cursor::new(Vec::new()));
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    let new = Temporary::new_in(path.parent().unwrap_or(path), ".chicane-", ".tmp")?;
    new.as_file().write_all(png.get_ref())?;
    Ok(new.persist(path)?)
}
