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
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::{ShaderRef, load_shader_library},
};
use chicane_core::{CurrentScene, EditorSystems, ViewOptions};
use chicane_scene::{Blend, Paint, Picture, Scene};

use crate::{
    Pictures, RenderSettings, batch,
    loading::{Encoding, PicturesLoaded, lightmap_of, lightmaps},
    look::{Finish, Look},
    shadows::{ShadowFrame, Shadows},
    texture,
};

const WHITE: Paint = Paint::Colour([255; 3]);

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "track.wgsl");
    load_shader_library!(app, "lit.wgsl");
    app.add_plugins(MaterialPlugin::<TrackMaterial>::default())
        .init_resource::<MaterialHandles>()
        .add_systems(
            Update,
            (
                follow_options.run_if(resource_changed::<ViewOptions>),
                follow_pictures.run_if(on_message::<PicturesLoaded>),
            )
                .in_set(EditorSystems::Present),
        );
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct TrackMaterial {
    #[uniform(0)]
    look: Look,
    #[texture(1)]
    #[sampler(2)]
    texture: Option<Handle<Image>>,
    #[uniform(3)]
    finish: Finish,
    #[texture(4)]
    normals: Option<Handle<Image>>,
    #[texture(5)]
    roughness_metal: Option<Handle<Image>>,
    #[texture(6)]
    emissive: Option<Handle<Image>>,
    #[uniform(7)]
    pub shadow_frame: ShadowFrame,
    #[texture(8, sample_type = "u_int")]
    pub shadows: Handle<Image>,
    #[texture(9)]
    lightmap: Option<Handle<Image>>,
    blend: Blend,
}

impl Material for TrackMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://chicane_scene_plugin/track.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.blend {
            Blend::Alpha => AlphaMode::Blend,
            Blend::Add => AlphaMode::Add,
            Blend::Multiply => AlphaMode::Multiply,
            _ => AlphaMode::Opaque,
        }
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
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let mut attributes = vec![
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(1),
            batch::TINT.at_shader_location(2),
            batch::EDGES.at_shader_location(3),
            batch::TRAITS.at_shader_location(4),
        ];
        if layout.0.contains(batch::NORMAL) {
            attributes.push(batch::NORMAL.at_shader_location(5));
            attributes.push(batch::BAKED.at_shader_location(6));
            let has_lightmap = layout.0.contains(batch::LIGHTMAP);
            attributes.extend(has_lightmap.then(|| batch::LIGHTMAP.at_shader_location(7)));
            let fragment = descriptor
                .fragment
                .iter_mut()
                .map(|stage| &mut stage.shader_defs);
            for defined in fragment.chain([&mut descriptor.vertex.shader_defs]) {
                defined.push("LIT".into());
                defined.extend(has_lightmap.then(|| "MAPPED".into()));
                // Only a window that is drawn on the CPU goes without multisampling.
                defined.extend((key.mesh_key.msaa_samples() > 1).then(|| "FINE".into()));
            }
        }
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        // The shader culls, so that one- and two-sided faces share a batch.
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

#[derive(Resource, Default)]
pub(crate) struct MaterialHandles {
    plain: HashMap<Paint, Handle<TrackMaterial>>,
    /// Copies of those, for the meshes that have each lightmap.
    lightmapped: Vec<(Picture, HashMap<Paint, Handle<TrackMaterial>>)>,
}

/// The materials of the scene's textures, and a map's own.
#[derive(SystemParam)]
pub(crate) struct Materials<'w> {
    handles: ResMut<'w, MaterialHandles>,
    materials: ResMut<'w, Assets<TrackMaterial>>,
    images: ResMut<'w, Assets<Image>>,
    pictures: ResMut<'w, Pictures>,
    options: Res<'w, ViewOptions>,
    settings: Res<'w, RenderSettings>,
    shadows: Res<'w, Shadows>,
}

impl TrackMaterial {
    fn plain(look: Look, texture: Handle<Image>, shadows: &Shadows) -> Self {
        Self {
            look,
            texture: Some(texture),
            finish: Finish::default(),
            normals: None,
            roughness_metal: None,
            emissive: None,
            shadow_frame: shadows.frame,
            shadows: shadows.image.clone(),
            lightmap: None,
            blend: Blend::Opaque,
        }
    }
}

impl Materials<'_> {
    pub fn replace(&mut self, scene: &Scene) {
        let white = texture::chequer([[255; 4]; 2]);
        let missing = texture::chequer([[230, 40, 200, 255], [40, 30, 50, 255]]);
        let own = [(WHITE, &white), (Paint::Missing, &missing)];
        let wrap = match scene.is_lit() {
            true => ImageAddressMode::Repeat,
            false => ImageAddressMode::ClampToEdge,
        };
        let look = Look::new(&self.options, scene);
        *self.handles = default();
        for (paint, texture) in (0..).map(Paint::Texture).zip(&scene.textures).chain(own) {
            let image = texture::image(texture, [wrap; 2], self.settings.anisotropy());
            let material = TrackMaterial::plain(look, self.images.add(image), &self.shadows);
            self.handles
                .plain
                .insert(paint, self.materials.add(material));
        }
        self.follow(scene);
    }

    /// Brings a map's materials up to date in place, so that no mesh need be rebuilt.
    pub fn follow(&mut self, scene: &Scene) {
        let look = Look::new(&self.options, scene);
        for (_, material) in self.materials.iter_mut() {
            material.look = look;
        }
        let Some(white) = self.copy_of(WHITE).and_then(|white| white.texture) else {
            return;
        };
        self.pictures.keep_only_those_of(scene);
        for (&number, material) in &scene.materials {
            let mut image =
                |picture: &Option<_>, encoding| self.pictures.image(picture.as_ref()?, encoding);
            let texture = image(&material.picture, Encoding::Colour);
            let normals = image(&material.normal_picture, Encoding::Data);
            let roughness_metal = image(&material.roughness_metal_picture, Encoding::Data);
            let emissive = image(&material.emissive_picture, Encoding::Colour);
            let loaded = [&texture, &normals, &roughness_metal, &emissive].map(Option::is_some);
            let made = TrackMaterial {
                look,
                finish: Finish::new(material, loaded, *self.settings),
                texture: texture.or_else(|| Some(white.clone())),
                normals,
                roughness_metal,
                emissive,
                shadow_frame: self.shadows.frame,
                shadows: self.shadows.image.clone(),
                lightmap: None,
                blend: material.blend,
            };
            let handle = self.get(Paint::Material(number));
            self.materials
                .insert(&handle.0, made)
                .expect("its handle is held");
        }
        let in_use = Vec::from_iter(lightmaps(scene));
        self.handles
            .lightmapped
            .retain(|it| in_use.contains(&&it.0));
        for (picture, handles) in self.handles.lightmapped.clone() {
            for (paint, handle) in handles {
                let made = self.lightmapped(paint, &picture);
                (self.materials.insert(&handle, made)).expect("its handle is held");
            }
        }
    }

    fn lightmapped(&mut self, paint: Paint, picture: &Picture) -> TrackMaterial {
        let plain = self.get(paint).0;
        TrackMaterial {
            lightmap: self.pictures.image(picture, Encoding::Data),
            ..self
                .materials
                .get(&plain)
                .expect("its handle is held")
                .clone()
        }
    }

    /// The material of a paint on a mesh, which may have a lightmap.
    pub fn get_for(
        &mut self,
        paint: Paint,
        mesh: &chicane_scene::Mesh,
    ) -> MeshMaterial3d<TrackMaterial> {
        let Some(picture) = lightmap_of(mesh) else {
            return self.get(paint);
        };
        let made = self.lightmapped(paint, picture);
        let all = &mut self.handles.lightmapped;
        let index = all
            .iter()
            .position(|it| it.0 == *picture)
            .unwrap_or_else(|| {
                all.push((picture.clone(), default()));
                all.len() - 1
            });
        let handle = all[index].1.entry(paint);
        MeshMaterial3d(handle.or_insert_with(|| self.materials.add(made)).clone())
    }

    fn copy_of(&self, key: Paint) -> Option<TrackMaterial> {
        self.materials.get(self.handles.plain.get(&key)?).cloned()
    }

    /// A material that a map lacks shows as missing, until it comes back.
    pub fn get(&mut self, key: Paint) -> MeshMaterial3d<TrackMaterial> {
        if !self.handles.plain.contains_key(&key)
            && let Some(missing) = self.copy_of(Paint::Missing)
        {
            self.handles.plain.insert(key, self.materials.add(missing));
        }
        MeshMaterial3d(self.handles.plain[&key].clone())
    }
}

fn follow_pictures(scene: Res<CurrentScene>, mut materials: Materials) {
    materials.follow(&scene);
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
