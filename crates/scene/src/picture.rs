//! Textures as PNG files.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageFormat, RgbaImage,
    codecs::{jpeg::JpegDecoder, png::PngDecoder},
};

use crate::Texture;

/// Why a picture cannot be read or written. Its message does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PictureError {
    #[error("this is not a PNG file")]
    NotPng,
    #[error(
        "the picture is {width} × {height}, past the limit of {} pixels a side",
        Texture::MAX_SIDE
    )]
    TooLarge { width: u32, height: u32 },
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("this is neither a PNG nor a JPEG file")]
    Unknown,
}

impl Texture {
    /// The largest width and height that [`Texture::from_png`] takes.
    pub const MAX_SIDE: u32 = 4096;

    /// Reads a PNG of any colour type and depth.
    pub fn from_png(file: &[u8]) -> Result<Self, PictureError> {
        if image::guess_format(file).ok() != Some(ImageFormat::Png) {
            return Err(PictureError::NotPng);
        }
        // The limits also bound text and colour profiles, which are compressed.
        let decoder = PngDecoder::with_limits(Cursor::new(file), image::Limits::default());
        Self::decode(decoder.map_err(damaged)?)
    }

    /// Reads a PNG or a JPEG.
    pub fn from_file(file: &[u8]) -> Result<Self, PictureError> {
        match image::guess_format(file) {
            Ok(ImageFormat::Png) => Self::from_png(file),
            Ok(ImageFormat::Jpeg) => {
                Self::decode(JpegDecoder::new(Cursor::new(file)).map_err(damaged)?)
            }
            _ => Err(PictureError::Unknown),
        }
    }

    fn decode(decoder: impl ImageDecoder) -> Result<Self, PictureError> {
        let (width, height) = decoder.dimensions();
        if width.max(height) > Self::MAX_SIDE {
            return Err(PictureError::TooLarge { width, height });
        }
        let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let mut rgba = picture.into_rgba8().into_raw();
        for texel in rgba.as_chunks_mut::<4>().0 {
            if texel[3] == 0 {
                *texel = [0; 4];
            }
        }
        Ok(Self {
            width,
            height,
            rgba,
            ..Self::default()
        })
    }

    /// The bytes of an 8-bit RGBA PNG.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        let picture = RgbaImage::from_raw(self.width, self.height, self.rgba.clone());
        let picture = picture.ok_or_else(|| damaged("it has too few pixels for its size"))?;
        let mut file = Cursor::new(Vec::new());
        (picture.write_to(&mut file, ImageFormat::Png)).map_err(damaged)?;
        Ok(file.into_inner())
    }
}

fn damaged(cause: impl ToString) -> PictureError {
    PictureError::Damaged(cause.to_string())
}

#[cfg(test)]
mod tests {
    use image::{ColorType::*, GrayImage};

    use super::*;

    fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        (picture.into().write_to(&mut file, ImageFormat::Png)).unwrap();
        file.into_inner()
    }

    #[test]
    fn every_colour_type_and_depth_reads() {
        for colour in [L8, La8, Rgb8, Rgba8, L16, La16, Rgb16, Rgba16] {
            let mut picture = DynamicImage::new(2, 1, colour);
            image::GenericImage::put_pixel(&mut picture, 0, 0, [90, 90, 90, 255].into());
            image::GenericImage::put_pixel(&mut picture, 1, 0, [7, 7, 7, 0].into());
            let texture = Texture::from_png(&png(picture)).unwrap();
            let second = [[7, 7, 7, 255], [0; 4]][usize::from(colour.has_alpha())];
            assert_eq!(texture.rgba, [[90, 90, 90, 255], second].concat());
            assert_eq!(Texture::from_png(&texture.to_png().unwrap()), Ok(texture));
        }
    }

    #[test]
    fn what_is_not_a_usable_picture_is_refused() {
        assert_eq!(Texture::from_png(b"GIF89a"), Err(PictureError::NotPng));
        let file = png(GrayImage::new(8, 8));
        for length in 0..file.len() - 20 {
            assert!(Texture::from_png(&file[..length]).is_err());
        }
        let (width, height) = (Texture::MAX_SIDE + 1, 1);
        let wide = Texture::from_png(&png(GrayImage::new(width, height)));
        assert_eq!(wide, Err(PictureError::TooLarge { width, height }));
        assert!(Texture::default().to_png().is_err());
    }
}
