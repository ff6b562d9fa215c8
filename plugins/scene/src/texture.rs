//! Textures as Bevy images.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use chicane_scene::Texture;

/// Pages are atlases, so smaller levels would blend neighbouring pictures.
const MIP_LEVELS: u32 = 5;

/// An image with mipmaps. It is not marked as sRGB: like the game, the shaders multiply light
/// into the stored values.
pub(crate) fn image(texture: &Texture, wrap: [ImageAddressMode; 2], anisotropy: u16) -> Image {
    mipmapped(texture, wrap, anisotropy, MIP_LEVELS)
}

/// The same with at most so many levels.
pub(crate) fn mipmapped(
    texture: &Texture,
    wrap: [ImageAddressMode; 2],
    anisotropy: u16,
    levels: u32,
) -> Image {
    let size = Extent3d {
        width: texture.width,
        height: texture.height,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    let levels = levels.min(1 + texture.width.min(texture.height).ilog2());
    let mut data = texture.rgba.clone();
    let mut start = 0;
    for level in 1..levels {
        let smaller = halve(&data[start..], (texture.width >> (level - 1)) as usize);
        start = data.len();
        data.extend(smaller);
    }
    image.data = Some(data);
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: wrap[0],
        address_mode_v: wrap[1],
        anisotropy_clamp: anisotropy,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

fn halve(rgba: &[u8], width: usize) -> Vec<u8> {
    let row = width * 4;
    let mut smaller = Vec::with_capacity(rgba.len() / 4);
    for rows in rgba.chunks_exact(row * 2) {
        for at in (0..width / 2 * 8)
            .step_by(8)
            .flat_map(|texel| texel..texel + 4)
        {
            let sum: u16 = [at, at + 4, at + row, at + row + 4]
                .iter()
                .map(|&at| u16::from(rows[at]))
                .sum();
            smaller.push(((sum + 2) / 4) as u8);
        }
    }
    smaller
}

/// The mean colour of the texels that are not clear.
pub(crate) fn average(rgba: &[u8]) -> Option<Vec3> {
    let solid = rgba.chunks_exact(4).filter(|texel| texel[3] > 0);
    let sum: Vec4 = solid
        .map(|texel| Vec4::new(texel[0].into(), texel[1].into(), texel[2].into(), 255.0))
        .sum();
    (sum.w > 0.0).then(|| sum.truncate() / sum.w)
}

/// Two colours in a chequer of 8 by 8.
pub(crate) fn chequer(colours: [[u8; 4]; 2]) -> Texture {
    let mut texture = Texture::default();
    (texture.width, texture.height) = (8, 8);
    texture.rgba = (0..64)
        .flat_map(|texel| colours[(texel + texel / 8) % 2])
        .collect();
    texture
}
