//! Noise and blending from plain arithmetic, so that every platform gets the same bits.

use chicane_scene::DVec3;

/// A number from 0 to 1 that depends only on the arguments.
pub fn random(a: usize, b: usize) -> f64 {
    let mut bits = (a as u32).wrapping_mul(0x9E37_79B1) ^ (b as u32).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ bits >> 15 ^ 0x5BD1).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297A_2D39);
    f64::from(bits >> 8) / f64::from(1 << 24)
}

/// Smooth noise from -1 to 1 that repeats with each unit of `u` and `v`, from -8 up. The coarsest
/// octave has `cells` across and down, which are powers of two.
#[inline(always)]
pub fn noise(u: f64, v: f64, cells: [usize; 2], octaves: u32) -> f64 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..octaves {
        let [across, down] = cells.map(|count| count << octave);
        let (x, y) = (
            (u + 8.0) * f64::from(across as u32),
            (v + 8.0) * f64::from(down as u32),
        );
        let (column, row) = (x as u32 as usize, y as u32 as usize);
        let at = |right: usize, below: usize| {
            random(
                ((column + right) & (across - 1)) + across,
                ((row + below) & (down - 1)) + down,
            )
        };
        let (x, y) = (ease(x - f64::from(x as u32)), ease(y - f64::from(y as u32)));
        sum += weight * (mix(mix(at(0, 0), at(1, 0), x), mix(at(0, 1), at(1, 1), x), y) - 0.5);
        weight *= 0.55;
    }
    sum
}

fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// Goes smoothly from 0 at `from` to 1 at `to`.
pub fn ramp(from: f64, to: f64, value: f64) -> f64 {
    ease(((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// A colour, with channels from 0 to 255.
pub fn rgb(code: u32) -> DVec3 {
    DVec3::from_array([16, 8, 0].map(|shift| f64::from(code >> shift & 255)))
}

/// The colour at a share of the way through evenly spaced colours.
pub fn gradient(colours: &[u32], share: f64) -> DVec3 {
    let place = share.clamp(0.0, 0.9999) * (colours.len() - 1) as f64;
    let index = place as u8 as usize;
    rgb(colours[index]).lerp(rgb(colours[index + 1]), place - index as f64)
}
