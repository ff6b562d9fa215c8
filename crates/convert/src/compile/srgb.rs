//! [`to_srgb`] from a table, for whole pictures.

use std::{array, sync::LazyLock};

use chicane_scene::to_srgb;

/// So narrow that at most one level begins in each.
const BANDS: usize = 4096;

/// For each band of light, its first level, and the light at which the next level begins.
static LEVELS: LazyLock<[(u8, f32); BANDS + 1]> = LazyLock::new(|| {
    let ends: [f32; 256] = array::from_fn(|level| end_of(level as u8));
    array::from_fn(|band| {
        let level = ends.partition_point(|&end| end <= band as f32 / BANDS as f32);
        (level as u8, ends[level])
    })
});

/// The least light of the next level. White has none, and no light is as much as NaN.
fn end_of(level: u8) -> f32 {
    // The bits of positive numbers are in their order.
    let (mut within, mut past) = (0, 1_f32.to_bits());
    while past - within > 1 {
        let middle = within.midpoint(past);
        match to_srgb(f32::from_bits(middle)) > level {
            true => past = middle,
            false => within = middle,
        }
    }
    match level {
        u8::MAX => f32::NAN,
        _ => f32::from_bits(past),
    }
}

/// The same as [`to_srgb`] of each channel.
#[inline]
pub(crate) fn levels(light: [f32; 3]) -> [u8; 3] {
    let bands = &*LEVELS;
    light.map(|light| {
        let (level, end) = bands[((light * BANDS as f32) as u32).min(BANDS as u32) as usize];
        level + u8::from(light >= end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_formula() {
        let ends = (0..255).map(|level| end_of(level).to_bits());
        let near_ends = ends.flat_map(|end| end - 500..end + 500);
        let spread = (0..=u32::MAX).step_by(9973);
        let odd = [0.0, -0.0, 1.0, f32::INFINITY, f32::NEG_INFINITY];
        for light in near_ends.chain(spread).map(f32::from_bits).chain(odd) {
            assert_eq!(levels([light; 3]), [to_srgb(light); 3], "{light}");
        }
    }
}
