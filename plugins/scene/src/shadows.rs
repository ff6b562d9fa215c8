//! The shadows of tiles. Tiles share their meshes, so light cannot be baked into them. Instead
//! another thread draws them as the sun sees them, again after each edit.
//!
//! The picture lies on the plane z = 0. Each texel holds the height of the highest thing on the
//! sunbeam that meets the plane there.

use std::{collections::HashMap, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    math::{DVec2, DVec3, USizeVec2},
    prelude::*,
    render::render_resource::{Extent3d, ShaderType, TextureDimension, TextureFormat},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use chicane_core::{CurrentScene, EditorSystems, Frames, SceneChanged, rasterise};
use chicane_scene::{
    Bounds,
    tiles::{Brick, TileRole, TileTrack},
};

use crate::material::TrackMaterial;

const TEXELS_ACROSS_A_TILE: f64 = 96.0;
const LONGEST_SIDE: f64 = 2048.0;
/// With fewer, shadows would be blots.
const LEAST_TEXELS_ACROSS_A_TILE: f64 = 8.0;
/// The sine of the lowest sun that casts shadows.
const LOWEST_SUN: f64 = 0.15;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Shadows>()
        .add_systems(Update, follow_tiles.in_set(EditorSystems::Present));
}

/// Where the picture lies, in the document's coordinates. With no `texel`, there is none.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct ShadowFrame {
    corner: Vec2,
    /// How far a sunbeam moves towards the sun for each unit that it rises.
    lean: Vec2,
    texel: f32,
    /// The height that a texel of 0 stands for, and that each more adds.
    lowest: f32,
    step: f32,
}

#[derive(Resource)]
pub(crate) struct Shadows {
    pub frame: ShadowFrame,
    pub image: Handle<Image>,
    stale: bool,
    drawing: Option<Task<Option<(ShadowFrame, Image)>>>,
}

impl FromWorld for Shadows {
    fn from_world(world: &mut World) -> Self {
        Self {
            frame: default(),
            image: world.add_asset(image(USizeVec2::ONE, &[0])),
            stale: false,
            drawing: None,
        }
    }
}

impl Shadows {
    pub fn are_due(&self) -> bool {
        self.stale || self.drawing.is_some()
    }
}

fn image(size: USizeVec2, texels: &[u16]) -> Image {
    let size = Extent3d {
        width: size.x as u32,
        height: size.y as u32,
        depth_or_array_layers: 1,
    };
    let bytes = texels.iter().flat_map(|it| it.to_le_bytes()).collect();
    let (format, usage) = (TextureFormat::R16Uint, RenderAssetUsages::RENDER_WORLD);
    Image::new(size, TextureDimension::D2, bytes, format, usage)
}

fn follow_tiles(
    (scene, mut changes): (Res<CurrentScene>, MessageReader<SceneChanged>),
    (mut shadows, mut frames): (ResMut<Shadows>, ResMut<Frames>),
    (mut images, mut materials): (ResMut<Assets<Image>>, ResMut<Assets<TrackMaterial>>),
) {
    let mut drawn = shadows.drawing.as_mut().and_then(check_ready);
    if drawn.is_some() {
        shadows.drawing = None;
    }
    for SceneChanged(it) in changes.read() {
        shadows.stale |= it.everything || it.looks || !it.grids.is_empty();
    }
    if shadows.drawing.is_none() && std::mem::take(&mut shadows.stale) {
        match scene
            .atmosphere
            .as_ref()
            .filter(|_| !scene.grids.is_empty())
        {
            Some(sky) => {
                let tracks: Arc<[_]> = scene.grids.values().cloned().collect();
                let to_sun = sky.to_sun;
                let work = async move { draw(&tracks, to_sun) };
                shadows.drawing = Some(AsyncComputeTaskPool::get().spawn(work));
            }
            None => drawn = (shadows.frame.texel > 0.0).then_some(None),
        }
    }
    if shadows.are_due() || drawn.is_some() {
        frames.request();
    }
    if let Some(drawn) = drawn {
        let (frame, image) = drawn.unwrap_or_else(|| (default(), image(USizeVec2::ONE, &[0])));
        (shadows.frame, shadows.image) = (frame, images.add(image));
        for (_, material) in materials.iter_mut() {
            (material.shadow_frame, material.shadows) = (frame, shadows.image.clone());
        }
    }
}

/// One kind of tile at one rotation, as the sun sees it.
struct Sprite {
    /// From the tile's origin to the first texel.
    corner: DVec2,
    width: usize,
    heights: Vec<f32>,
}

/// Where the sunbeam through a point meets z = 0, with the point's height.
fn cast(point: DVec3, lean: DVec2) -> DVec3 {
    point - (lean * point.z).extend(0.0)
}

impl Sprite {
    fn new(track: &TileTrack, brick: Brick, lean: DVec2, texel: f64) -> Self {
        let mesh = &track.tile(brick).mesh;
        let points = mesh.positions.iter();
        let points = Vec::from_iter(points.map(|&it| cast(brick.turn() * it, lean)));
        let bounds = Bounds::of(points.iter().copied());
        let corner = bounds.min.truncate();
        let size = (bounds.size().truncate() / texel).ceil().as_usizevec2() + 1;
        let mut heights = vec![f32::MIN; size.element_product()];
        for face in mesh.faces.iter().filter(|it| it.drawn && !it.see_through) {
            for triangle in face.triangles() {
                let corners = triangle.map(|corner| points[face.corners[corner] as usize]);
                let on_sprite = corners.map(|it| ((it.truncate() - corner) / texel).as_vec2());
                let levels = Vec3::from(corners.map(|it| it.z as f32));
                rasterise(on_sprite, size, |index, weights| {
                    heights[index] = heights[index].max(weights.dot(levels));
                });
            }
        }
        Self {
            corner,
            width: size.x,
            heights,
        }
    }
}

fn draw(tracks: &[TileTrack], to_sun: DVec3) -> Option<(ShadowFrame, Image)> {
    let lean = (to_sun.z > LOWEST_SUN).then(|| to_sun.truncate() / to_sun.z)?;
    let casts = |&(track, brick): &(&TileTrack, Brick)| {
        let tile = track.tile(brick);
        let is_level = tile.role == TileRole::Land && tile.mesh.bounds.size().z < 1.0;
        !is_level && !tile.mesh.bounds.is_empty()
    };
    let all = (tracks.iter()).flat_map(|track| track.grid.bricks().map(move |it| (track, it)));
    let casters = Vec::from_iter(all.filter(casts));
    let corners = (casters.iter()).flat_map(|&(track, it)| track.brick_bounds(it).corners());
    let bounds = Bounds::of(corners.map(|corner| cast(corner, lean)));
    let (tile, extent) = (casters.first()?.0.set.size.x, bounds.size().truncate());
    let texel = f64::max(
        tile / TEXELS_ACROSS_A_TILE,
        extent.max_element() / (LONGEST_SIDE - 8.0),
    );
    if tile / texel < LEAST_TEXELS_ACROSS_A_TILE {
        return None;
    }
    // The rim stays empty, since the shader repeats it for all that lies outside.
    let corner = bounds.min.truncate() - 2.0 * texel;
    let size = (extent / texel).ceil().as_usizevec2() + 7;
    let (lowest, step) = (
        bounds.min.z - 1.0,
        (bounds.size().z + 2.0) / f64::from(u16::MAX),
    );
    let (mut texels, mut sprites) = (vec![0; size.element_product()], HashMap::new());
    for (track, brick) in casters {
        let sprite = sprites.entry((track.number, brick.tile, brick.rotation));
        let sprite = sprite.or_insert_with(|| Sprite::new(track, brick, lean, texel));
        let floor = cast(track.floor(brick.cell), lean);
        let first = (floor.truncate() + sprite.corner - corner) / texel;
        let (first, lift) = (first.round().as_usizevec2(), (floor.z - lowest) as f32);
        let rows = texels.chunks_mut(size.x).skip(first.y);
        for (row, heights) in rows.zip(sprite.heights.chunks(sprite.width)) {
            for (texel, height) in row.iter_mut().skip(first.x).zip(heights) {
                *texel = u16::max(*texel, ((height + lift) / step as f32) as u16);
            }
        }
    }
    let frame = ShadowFrame {
        corner: corner.as_vec2(),
        lean: lean.as_vec2(),
        texel: texel as f32,
        lowest: lowest as f32,
        step: step as f32,
    };
    Some((frame, image(size, &texels)))
}
