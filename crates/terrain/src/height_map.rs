//! Heights as a 16-bit grey PNG.

use std::{io::Cursor, sync::Arc};

use chicane_scene::DVec2;
use image::{
    DynamicImage, ImageBuffer, ImageDecoder, ImageFormat, Limits, Luma, codecs::png::PngDecoder,
};
use rayon::prelude::*;

use crate::{GenerateError, Land};

/// A square of heights with north at the top, stretched over the land whatever its size. Black is
/// 0, and white is [`Land::relief`]. Clones share the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeightMap {
    side: u32,
    levels: Arc<Vec<u16>>,
}

impl HeightMap {
    /// The most pixels a side: a size of 8192 with both of its edges, as other tools write it.
    pub(crate) const MAX_SIDE: u32 = 8193;

    /// Asks `share` for each pixel's height, from 0 to 1. It is given the pixel's middle, with x
    /// and y from 0 to 1 and y pointing north. `side` is kept from 2 to 8193.
    pub fn from_fn(side: u32, share: impl Fn(DVec2) -> f64 + Sync) -> Self {
        let share = &share;
        Self::from_rows(side, |y| move |x| share(DVec2::new(x, y)))
    }

    /// The same, for one who can share work along a row: `row` is given y, and its answer x.
    pub(crate) fn from_rows<F: Fn(f64) -> f64>(side: u32, row: impl Fn(f64) -> F + Sync) -> Self {
        let side = side.clamp(2, Self::MAX_SIDE);
        let middle = |pixel: usize| (pixel as f64 + 0.5) / f64::from(side);
        let mut levels = vec![0; (side * side) as usize];
        (levels.par_rchunks_mut(side as usize).enumerate()).for_each(|(y, levels)| {
            let share = row(middle(y));
            for (x, level) in levels.iter_mut().enumerate() {
                *level = (share(middle(x)) * 65535.0).round() as u16;
            }
        });
        let levels = Arc::new(levels);
        Self { side, levels }
    }

    /// The heights of `land`, with no roads.
    pub fn of(land: &Land, side: u32) -> Self {
        let size = land.size();
        Self::from_fn(side, |at| {
            land.height(at.x * size, at.y * size) / land.relief()
        })
    }

    /// Reads a square PNG. One of 8 bits is widened, and one in colour gives its brightness.
    pub fn from_png(file: &[u8]) -> Result<Self, GenerateError> {
        if image::guess_format(file).ok() != Some(ImageFormat::Png) {
            return Err(refused("it is not a PNG file"));
        }
        let decoder = PngDecoder::with_limits(Cursor::new(file), Limits::default());
        let decoder = decoder.map_err(refused)?;
        let (side, height) = decoder.dimensions();
        if side != height || !(2..=Self::MAX_SIDE).contains(&side) {
            return Err(refused(format!(
                "it is {side} × {height}, and must be a square of 2 to {} pixels a side",
                Self::MAX_SIDE
            )));
        }
        let picture = DynamicImage::from_decoder(decoder).map_err(refused)?;
        let levels = Arc::new(picture.into_luma16().into_raw());
        Ok(Self { side, levels })
    }

    /// The bytes of a 16-bit grey PNG.
    pub fn to_png(&self) -> Result<Vec<u8>, GenerateError> {
        let picture = ImageBuffer::<Luma<u16>, _>::from_raw(self.side, self.side, &self.levels[..]);
        let picture = picture.ok_or_else(|| refused("it has too few pixels for its size"))?;
        let mut file = Cursor::new(Vec::new());
        (picture.write_to(&mut file, ImageFormat::Png)).map_err(refused)?;
        Ok(file.into_inner())
    }

    /// Blends the four nearest pixels. Beyond the square, its edge goes on.
    pub(crate) fn share_at(&self, place: DVec2) -> f64 {
        let side = f64::from(self.side);
        let [x, y] = [place.x, 1.0 - place.y].map(|it| (it * side - 0.5).clamp(0.0, side - 1.0));
        let [column, row] = [x, y].map(|it| (it as u32).min(self.side - 2));
        let along = |row: u32| {
            let level = |column: u32| f64::from(self.levels[(row * self.side + column) as usize]);
            level(column) + (level(column + 1) - level(column)) * (x - f64::from(column))
        };
        (along(row) + (along(row + 1) - along(row)) * (y - f64::from(row))) / 65535.0
    }
}

fn refused(cause: impl ToString) -> GenerateError {
    GenerateError::HeightMap(cause.to_string())
}
