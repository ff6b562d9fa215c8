//! The one material of sectors and props. The view's mode is a uniform, so switching it rebuilds
//! nothing.

use std::collections::HashMap;

use bevy::{
    asset::embedded_asset,
    ecs::system::SystemParam,
    image::ImageAddressMode,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use chicane_core::{CurrentScene, EditorSystems, ViewOptions};
use chicane_scene::{Paint, Scene};

use crate::{RenderSettings, batch, sky, texture};

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "track.wgsl");
    app.add_plugins(MaterialPlugin::<TrackMaterial>::default())
        .init_resource::<MaterialHandles>()
        .add_systems(
            Update,
            follow_options
                .run_if(resource_changed::<ViewOptions>)
                .in_set(EditorSystems::Present),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct TrackMaterial {
    #[uniform(0)]
    look: Look,
    #[texture(1)]
    #[sampler(2)]
    texture: Handle<Image>,
}

#[derive(ShaderType, Clone, Copy)]
struct Look {
    mode: u32,
    shows_undrawn: u32,
    filtered: u32,
    relief: u32,
    cut: f32,
    fog_distance: f32,
    fog_colour: Vec3,
}

impl Look {
    fn new(options: &ViewOptions, scene: &Scene) -> Self {
        let fog = scene
            .sky
            .fog_distance
            .filter(|&distance| options.fog && distance > 0.0);
        Self {
            fog_distance: fog.map_or(f32::MAX, |distance| distance as f32),
            fog_colour: fog
                .map(|_| sky::colour(scene).lerp(Vec3::ONE, 0.18))
                .unwrap_or_default(),
            mode: options.mode as u32,
            shows_undrawn: options.shows_undrawn().into(),
            filtered: options.filtered.into(),
            relief: options.relief.into(),
            cut: options.cut.map_or(f32::MAX, |cut| cut as f32),
        }
    }
}

impl Material for TrackMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://chicane_scene_plugin/track.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(1),
            batch::TINT.at_shader_location(2),
            batch::EDGES.at_shader_location(3),
            batch::TRAITS.at_shader_location(4),
        ])?];
        // The shader culls, so that one- and two-sided faces share a batch.
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

#[derive(Resource, Default)]
pub(crate) struct MaterialHandles(HashMap<Paint, Handle<TrackMaterial>>);

/// The materials of the scene's textures.
#[derive(SystemParam)]
pub(crate) struct Materials<'w> {
    handles: ResMut<'w, MaterialHandles>,
    materials: ResMut<'w, Assets<TrackMaterial>>,
    images: ResMut<'w, Assets<Image>>,
    options: Res<'w, ViewOptions>,
    settings: Res<'w, RenderSettings>,
}

impl Materials<'_> {
    pub fn replace(&mut self, scene: &Scene) {
        let white = texture::chequer([[255; 4]; 2]);
        let missing = texture::chequer([[230, 40, 200, 255], [40, 30, 50, 255]]);
        let own = [
            (batch::material_key(Paint::Colour([0; 3])), &white),
            (Paint::Missing, &missing),
        ];
        let anisotropy = if self.settings.software { 1 } else { 8 };
        let look = Look::new(&self.options, scene);
        self.handles.0.clear();
        for (paint, texture) in (0..).map(Paint::Texture).zip(&scene.textures).chain(own) {
            let texture = self.images.add(texture::image(
                texture,
                [ImageAddressMode::ClampToEdge; 2],
                anisotropy,
            ));
            let material = TrackMaterial { look, texture };
            self.handles.0.insert(paint, self.materials.add(material));
        }
    }

    pub fn get(&self, key: Paint) -> MeshMaterial3d<TrackMaterial> {
        MeshMaterial3d(self.handles.0[&key].clone())
    }
}

fn follow_options(
    options: Res<ViewOptions>,
    scene: Res<CurrentScene>,
    mut materials: ResMut<Assets<TrackMaterial>>,
) {
    let look = Look::new(&options, &scene);
    for (_, material) in materials.iter_mut() {
        material.look = look;
    }
}
