//! Pictures as the game reads them: JPEG, or TGA where alpha matters, with sides that are powers of two.

use chicane_scene::{PictureError, Texture};
use glam::{Vec3, Vec4};
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::{jpeg::JpegEncoder, tga::TgaEncoder},
};
use rayon::prelude::*;

use crate::compile::{
    picture::{Samples, resample},
    srgb,
};

const LARGEST: usize = 2048;
const SMALLEST: usize = 16;
const QUALITY: u8 = 92;

/// Linear colours, multiplied by their alpha, top row first.
pub(super) struct Image {
    pub size: [usize; 2],
    pub texels: Vec<Vec4>,
}

impl Image {
    /// No picture is white.
    pub fn of(picture: Option<&Texture>) -> Self {
        let sides = picture.map_or([1; 2], |it| [it.width, it.height]);
        let nearest = |side: u32| (side as usize * 3 / 4).next_power_of_two();
        Self::resized(
            picture,
            sides.map(|it| nearest(it).clamp(SMALLEST, LARGEST)),
        )
    }

    pub fn resized(picture: Option<&Texture>, size: [usize; 2]) -> Self {
        let texels = resample(picture, size.map(Samples::whole));
        Self { size, texels }
    }

    pub fn painted(mut self, paint: impl Fn(Vec3) -> Vec3) -> Self {
        for texel in self.texels.iter_mut().filter(|it| it.w > 0.0) {
            *texel = paint(texel.truncate() / texel.w).extend(1.0) * texel.w;
        }
        self
    }

    /// The file's extension and bytes.
    pub fn encode(&self, keeps_alpha: bool) -> Result<(&'static str, Vec<u8>), PictureError> {
        // The game blends clear texels into their neighbours, and black would leave a rim.
        let mean = self.texels.iter().sum::<Vec4>();
        let colour = |seen: Vec4| srgb::levels((seen.truncate() / seen.w.max(1e-6)).into());
        let with_alpha = |&texel: &Vec4| {
            let [red, green, blue] = colour(if texel.w == 0.0 { mean } else { texel });
            [red, green, blue, (texel.w * 255.0).round() as u8]
        };
        let (texels, mut file) = (self.texels.par_iter(), Vec::new());
        let bytes = match keeps_alpha {
            true => texels.map(with_alpha).collect::<Vec<_>>().into_flattened(),
            false => (texels.map(|&it| colour(it)).collect::<Vec<_>>()).into_flattened(),
        };
        let [width, height] = self.size.map(|it| it as u32);
        let written = if keeps_alpha {
            // The game reads the rows from the bottom up, whatever the header says.
            let rows = Vec::from_iter(bytes.chunks(4 * self.size[0]).rev()).concat();
            let encoder = TgaEncoder::new(&mut file).disable_rle();
            let written = encoder.write_image(&rows, width, height, ExtendedColorType::Rgba8);
            const TOP_FIRST: u8 = 0x20;
            (file.get_mut(17).into_iter()).for_each(|descriptor| *descriptor &= !TOP_FIRST);
            written
        } else {
            let encoder = JpegEncoder::new_with_quality(&mut file, QUALITY);
            encoder.write_image(&bytes, width, height, ExtendedColorType::Rgb8)
        };
        written.map_err(|error| PictureError::Damaged(error.to_string()))?;
        Ok((if keeps_alpha { "tga" } else { "jpg" }, file))
    }
}
