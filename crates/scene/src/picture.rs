//! Textures as PNG files.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageFormat, RgbaImage,
    codecs::{jpeg::JpegDecoder, png::PngDecoder, tga::TgaDecoder},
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
    #[error("this is neither a PNG, a JPEG nor a TGA file")]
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
        Self::from_file(file)
    }

    /// The width and height of what [`Texture::from_file`] reads, from only the front of the file.
    pub fn size_in(file: &[u8]) -> Result<[u32; 2], PictureError> {
        decoder(file).map(|decoder| decoder.dimensions().into())
    }

    /// Reads a PNG, a JPEG or a TGA.
    pub fn from_file(file: &[u8]) -> Result<Self, PictureError> {
        let decoder = decoder(file)?;
        let (width, height) = decoder.dimensions();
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

fn decoder(file: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, PictureError> {
    let input = Cursor::new(file);
    let decoder: Box<dyn ImageDecoder> = match (image::guess_format(file), file) {
        // The limits also bound text and colour profiles, which are compressed.
        (Ok(ImageFormat::Png), _) => {
            Box::new(PngDecoder::with_limits(input, image::Limits::default()).map_err(damaged)?)
        }
        (Ok(ImageFormat::Jpeg), _) => Box::new(JpegDecoder::new(input).map_err(damaged)?),
        // A TGA has no signature, only the kinds of its palette and its texels.
        (_, [_, 0 | 1, 1..=3 | 9..=11, ..]) => Box::new(TgaDecoder::new(input).map_err(damaged)?),
        _ => return Err(PictureError::Unknown),
    };
    match decoder.dimensions() {
        (0, _) | (_, 0) => Err(damaged("it has no pixels")),
        (..=Texture::MAX_SIDE, ..=Texture::MAX_SIDE) => Ok(decoder),
        (width, height) => Err(PictureError::TooLarge { width, height }),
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
