//! Resamples a part of a repeating picture.

use std::sync::LazyLock;

use chicane_scene::{Texture, to_linear};
use glam::Vec4;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|it| to_linear(it as u8)));

/// Where the texels of one axis are taken from, in repeats.
#[derive(Clone, Copy)]
pub(crate) struct Samples {
    /// The middle of the first texel.
    pub first: f64,
    pub step: f64,
    pub count: usize,
}

impl Samples {
    /// The whole picture, once.
    pub fn whole(count: usize) -> Self {
        let step = 1.0 / count as f64;
        Self {
            first: step / 2.0,
            step,
            count,
        }
    }

    /// For each texel, those of a picture of this size that it covers, with their shares.
    fn weights(self, size: u32) -> Vec<Vec<(usize, f32)>> {
        let width = (self.step * f64::from(size)).max(1.0);
        let covered = |index: usize| {
            let low = (self.first + self.step * index as f64) * f64::from(size) - width / 2.0;
            let share = |at: f64| ((at + 1.0).min(low + width) - at.max(low)) / width;
            let texels = low.floor() as i64..(low + width).ceil() as i64;
            let weight = |at: i64| (at.rem_euclid(size.into()) as usize, share(at as f64) as f32);
            texels.map(weight).collect()
        };
        (0..self.count).map(covered).collect()
    }
}

/// Linear colours, multiplied by their alpha, top row first. No picture is white.
pub(crate) fn resample(picture: Option<&Texture>, [across, down]: [Samples; 2]) -> Vec<Vec4> {
    let Some(picture) = picture else {
        return vec![Vec4::ONE; across.count * down.count];
    };
    let (columns, levels) = (across.weights(picture.width), &*LINEAR);
    let narrowed = |row: &[u8]| {
        let linear = Vec::from_iter(row.as_chunks().0.iter().map(|&[red, green, blue, alpha]| {
            let level = |channel: u8| levels[usize::from(channel)];
            Vec4::new(level(red), level(green), level(blue), 1.0) * (f32::from(alpha) / 255.0)
        }));
        Vec::from_iter(columns.iter().map(|weights| mix(weights, |at| linear[at])))
    };
    let rows = Vec::from_iter(
        picture
            .rgba
            .chunks(4 * picture.width as usize)
            .map(narrowed),
    );
    let mut texels = Vec::with_capacity(across.count * down.count);
    for weights in down.weights(picture.height) {
        texels.extend((0..across.count).map(|column| mix(&weights, |at| rows[at][column])));
    }
    texels
}

#[inline]
fn mix(weights: &[(usize, f32)], texel: impl Fn(usize) -> Vec4) -> Vec4 {
    let mut sum = Vec4::ZERO;
    for &(at, weight) in weights {
        sum += texel(at) * weight;
    }
    sum
}
