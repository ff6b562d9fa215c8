//! The sky and the horizon: one triangle that covers the screen, behind everything.

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::visibility::NoFrustumCulling,
    image::ImageAddressMode::{ClampToEdge, Repeat},
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use chicane_core::{Action, CurrentScene, EditorSystems, SceneChanged, ViewMode, ViewOptions};

use crate::{
    Pictures,
    loading::{Encoding, PicturesLoaded},
    look::Daylight,
    texture,
};

const GRID_METRES: f64 = 10.0;
const CLEAR_SKY: Vec3 = Vec3::new(0.45, 0.58, 0.75);

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "sky.wgsl");
    app.add_plugins(MaterialPlugin::<SkyMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, follow_scene.in_set(EditorSystems::Present));
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(SkyKey)]
struct SkyMaterial {
    #[uniform(0)]
    look: SkyLook,
    #[texture(1)]
    #[sampler(2)]
    clouds: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    horizon: Option<Handle<Image>>,
    is_map: bool,
}

/// An adapter that draws on the CPU runs both sides of a branch, so each sky has its own shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SkyKey {
    is_map: bool,
}

impl From<&SkyMaterial> for SkyKey {
    fn from(sky: &SkyMaterial) -> Self {
        Self { is_map: sky.is_map }
    }
}

#[derive(ShaderType, Clone, Copy, Default)]
struct SkyLook {
    sky_colour: Vec3,
    has_clouds: u32,
    ground_colour: Vec3,
    has_horizon: u32,
    plain: u32,
    cloud: f32,
    /// The side of the grid's small squares; 0 for no grid.
    grid: f32,
    daylight: Daylight,
}

impl Material for SkyMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://chicane_scene_plugin/sky.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    /// Masked things are drawn after opaque ones, so the sky is shaded only where it shows.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.0)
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
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = descriptor
            .fragment
            .as_mut()
            .filter(|_| key.bind_group_data.is_map)
        {
            fragment.shader_defs.push("MAP".into());
        }
        Ok(())
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
) {
    let corners = vec![[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]];
    let mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners);
    commands.spawn((
        Mesh3d(meshes.add(mesh)),
        MeshMaterial3d(materials.add(SkyMaterial::default())),
        NoFrustumCulling,
    ));
}

/// The sky's average colour.
pub(crate) fn colour(scene: &chicane_scene::Scene) -> Vec3 {
    let clouds = scene
        .sky
        .clouds
        .map(|clouds| &scene.textures[clouds as usize]);
    clouds
        .and_then(|clouds| texture::average(&clouds.rgba))
        .unwrap_or(CLEAR_SKY)
}

fn follow_scene(
    scene: Res<CurrentScene>,
    options: Res<ViewOptions>,
    (mut changes, mut loaded): (MessageReader<SceneChanged>, MessageReader<PicturesLoaded>),
    mut pictures: ResMut<Pictures>,
    mut materials: ResMut<Assets<SkyMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let replaced = changes
        .read()
        .filter(|changed| changed.0.everything || changed.0.looks)
        .count()
        + loaded.read().count()
        > 0;
    if !replaced && !options.is_changed() {
        return;
    }
    for (_, sky) in materials.iter_mut() {
        sky.look.plain = (options.mode != ViewMode::Textured).into();
        sky.is_map = scene.is_lit();
        sky.look.grid = match options.grid && Action::ToggleGrid.suits_scene(&scene) {
            true => (GRID_METRES * scene.units_per_metre()) as f32,
            false => 0.0,
        };
        if !replaced {
            continue;
        }
        if let Some(atmosphere) = &scene.atmosphere {
            [sky.clouds, sky.horizon] = [&atmosphere.sky_picture, &atmosphere.horizon_picture]
                .map(|picture| pictures.image(picture.as_ref()?, Encoding::Data));
            sky.look.has_clouds = sky.clouds.is_some().into();
            sky.look.has_horizon = sky.horizon.is_some().into();
            (sky.look.daylight, sky.look.cloud) = (Daylight::of(&scene), atmosphere.cloud);
            continue;
        }
        let [clouds, horizon] =
            [scene.sky.clouds, scene.sky.horizon].map(|index| scene.textures.get(index? as usize));
        let lowest_row =
            horizon.and_then(|horizon| horizon.rgba.rchunks(horizon.width as usize * 4).next());
        sky.look.sky_colour = colour(&scene);
        sky.look.ground_colour = lowest_row
            .and_then(texture::average)
            .unwrap_or(sky.look.sky_colour * 0.6);
        (sky.look.has_clouds, sky.look.has_horizon) =
            (clouds.is_some().into(), horizon.is_some().into());
        sky.clouds = clouds.map(|clouds| images.add(texture::image(clouds, [Repeat; 2], 1)));
        sky.horizon =
            horizon.map(|horizon| images.add(texture::image(horizon, [Repeat, ClampToEdge], 1)));
    }
}
