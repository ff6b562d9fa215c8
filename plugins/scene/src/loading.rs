//! Decodes a map's pictures on other threads, so that it can be edited and driven meanwhile.

use bevy::{
    image::ImageAddressMode,
    prelude::*,
    render::render_resource::TextureFormat,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use chicane_core::{EditorSystems, Frames};
use chicane_scene::{Picture, Scene};

use crate::{RenderSettings, texture};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_message::<PicturesLoaded>()
        .add_systems(Update, advance.in_set(EditorSystems::Input));
}

/// Some pictures have become ready.
#[derive(Message)]
pub(crate) struct PicturesLoaded;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// The shader reads linear light.
    Colour,
    /// The shader reads the stored values.
    Data,
}

/// The images of the pictures that the scene uses.
#[derive(Resource, Default)]
pub struct Pictures(Vec<(Picture, Encoding, State)>);

enum State {
    Wanted,
    Decoding(Task<Option<Image>>),
    /// `None` for a picture that is damaged, which a check reports.
    Done(Option<Handle<Image>>),
}

impl Pictures {
    /// Whether some picture is still on its way.
    pub fn are_loading(&self) -> bool {
        self.0
            .iter()
            .any(|entry| !matches!(entry.2, State::Done(_)))
    }

    /// The picture's image, if it is ready. Otherwise a [`PicturesLoaded`] will follow.
    pub(crate) fn image(&mut self, picture: &Picture, encoding: Encoding) -> Option<Handle<Image>> {
        match self
            .0
            .iter()
            .find(|entry| entry.1 == encoding && entry.0 == *picture)
        {
            Some((.., State::Done(image))) => return image.clone(),
            Some(_) => {}
            None => self.0.push((picture.clone(), encoding, State::Wanted)),
        }
        None
    }

    pub(crate) fn keep_only_those_of(&mut self, scene: &Scene) {
        let of_materials = scene.materials.values().flat_map(|it| {
            [
                &it.picture,
                &it.normal_picture,
                &it.roughness_metal_picture,
                &it.emissive_picture,
            ]
        });
        let of_sky = scene
            .atmosphere
            .iter()
            .flat_map(|it| [&it.sky_picture, &it.horizon_picture]);
        let used = Vec::from_iter(of_materials.chain(of_sky).flatten().chain(lightmaps(scene)));
        self.0.retain(|entry| used.contains(&&entry.0));
    }
}

pub(crate) fn lightmap_of(mesh: &chicane_scene::Mesh) -> Option<&Picture> {
    mesh.lightmap.as_ref()?.picture.as_ref()
}

pub(crate) fn lightmaps(scene: &Scene) -> impl Iterator<Item = &Picture> {
    let models = scene.models.iter().map(|model| &model.mesh);
    scene.sectors.iter().chain(models).filter_map(lightmap_of)
}

fn decode(picture: &Picture, encoding: Encoding, settings: RenderSettings) -> Option<Image> {
    let wrap = [ImageAddressMode::Repeat; 2];
    let mut image = texture::mipmapped(
        picture.texture().ok()?,
        wrap,
        settings.anisotropy(),
        u32::MAX,
    );
    if encoding == Encoding::Colour {
        image.texture_descriptor.format = TextureFormat::Rgba8UnormSrgb;
    }
    Some(image)
}

fn advance(
    settings: Res<RenderSettings>,
    (mut pictures, mut images): (ResMut<Pictures>, ResMut<Assets<Image>>),
    mut frames: ResMut<Frames>,
    mut loaded: MessageWriter<PicturesLoaded>,
) {
    for (picture, encoding, state) in &mut pictures.0 {
        match state {
            State::Wanted => {
                let (picture, encoding, settings) = (picture.clone(), *encoding, *settings);
                let work = async move {
                    chicane_core::take_turn().await;
                    decode(&picture, encoding, settings)
                };
                *state = State::Decoding(AsyncComputeTaskPool::get().spawn(work));
            }
            State::Decoding(task) => {
                if let Some(image) = check_ready(task) {
                    *state = State::Done(image.map(|image| images.add(image)));
                    loaded.write(PicturesLoaded);
                }
            }
            State::Done(_) => continue,
        }
        frames.request();
    }
}
