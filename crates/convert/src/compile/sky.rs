//! The pages of the clouds and the horizon, from an atmosphere's pictures or painted in its colours.

use chicane_pod::draft::{Page, Region};
use chicane_scene::{Atmosphere, Picture, Texture};
use glam::{FloatExt, Vec3, Vec4};
use rayon::prelude::*;

use super::{
    picture::{Samples, resample},
    skin::{brightness, opaque},
};

const SIDE: usize = Page::SIDE;
/// The horizon is this many strips, one above the other.
const STRIPS: usize = 4;
const STRIP: usize = SIDE / STRIPS;

pub(super) fn clouds(atmosphere: &Atmosphere) -> Page {
    let (zenith, haze) = (Vec3::from(atmosphere.zenith), Vec3::from(atmosphere.haze));
    let clear = zenith.lerp(haze, 0.3);
    let lit = (haze * 0.75 + Vec3::from(atmosphere.sun) * 0.4).min(Vec3::ONE);
    let shaded = lit.lerp(Vec3::splat(brightness(clear)), 0.55);
    let paint = |index: usize| {
        let [u, v] = [index % SIDE, index / SIDE].map(|it| it as f32 / SIDE as f32);
        let depth = noise(u, v, 4, 5) - 0.85.lerp(0.1, atmosphere.cloud);
        let cloud = lit.lerp(shaded, ease((depth - 0.08) * 2.5));
        opaque(clear.lerp(cloud, ease(depth * 4.0 + 0.2)))
    };
    let texels = match decoded(&atmosphere.sky_picture) {
        Some(picture) => {
            let texels = resample(Some(picture), [Samples::whole(SIDE); 2]).into_iter();
            texels
                .map(|it| opaque(it.truncate() + clear * (1.0 - it.w)))
                .collect()
        }
        None => (0..SIDE * SIDE).into_par_iter().map(paint).collect(),
    };
    Page {
        texels,
        regions: vec![Region {
            name: "clouds".into(),
            first: [0; 2],
            last: [255; 2],
        }],
    }
}

pub(super) fn horizon(atmosphere: &Atmosphere) -> Page {
    let panorama = match decoded(&atmosphere.horizon_picture) {
        Some(picture) => resample(Some(picture), [SIDE * STRIPS, STRIP].map(Samples::whole)),
        None => hills(atmosphere),
    };
    let texel = |index: usize| {
        let (row, column) = (index / SIDE, index % SIDE);
        let texel = panorama[(row % STRIP * STRIPS + row / STRIP) * SIDE + column];
        if texel.w < 0.5 {
            [0; 3]
        } else {
            opaque(texel.truncate() / texel.w)
        }
    };
    let region = |strip: usize| Region {
        name: format!("horizon_{}", strip + 1),
        first: [0, (strip * STRIP) as u8],
        last: [255, (strip * STRIP + STRIP - 1) as u8],
    };
    Page {
        texels: (0..SIDE * SIDE).map(texel).collect(),
        regions: (0..STRIPS).map(region).collect(),
    }
}

fn decoded(picture: &Option<Picture>) -> Option<&Texture> {
    picture.as_ref()?.texture().ok()
}

/// Two ranges of low hills, all but lost in the haze.
fn hills(atmosphere: &Atmosphere) -> Vec<Vec4> {
    let haze = Vec3::from(atmosphere.haze);
    let far = haze.lerp(atmosphere.zenith.into(), 0.3) * 0.8;
    let skylines = Vec::from_iter((0..SIDE * STRIPS).map(|column| {
        let u = column as f32 / (SIDE * STRIPS) as f32;
        [
            (0.12 + 0.2 * noise(u, 0.0, 16, 4), 1.0),
            (0.1 + 0.4 * noise(u, 0.5, 12, 5), 0.55),
        ]
    }));
    let rows = (0..STRIP).flat_map(|row| {
        let up = 1.0 - (row as f32 + 0.5) / STRIP as f32;
        skylines.iter().map(move |ranges| {
            let range = ranges.iter().find(|range| up < range.0);
            range.map_or(Vec4::ZERO, |it| {
                haze.lerp(far, it.1 * ease(up / it.0)).extend(1.0)
            })
        })
    });
    rows.collect()
}

pub(crate) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The two cells around a place from 0 to 1, and the eased share of the second. It spares every
/// texel of a sky the divisions and library calls of `%` and `fract`.
#[inline(always)]
fn between(place: f32, cells: u32) -> ([u32; 2], f32) {
    let place = place * cells as f32;
    let whole = place as u16;
    let wrapped = |it: u32| it.checked_sub(cells).unwrap_or(it);
    let first = wrapped(whole.into());
    ([first, wrapped(first + 1)], ease(place - f32::from(whole)))
}

/// Smooth noise from 0 to 1 over the unit square, which tiles. The coarsest octave has `cells` a side.
pub(crate) fn noise(u: f32, v: f32, cells: u32, octaves: u32) -> f32 {
    let (mut sum, mut weight) = (0.5, 0.6);
    for cells in (0..octaves).map(|octave| cells << octave) {
        let ((columns, across), (rows, down)) = (between(u, cells), between(v, cells));
        let at = |column: u32, row: u32| {
            let column = column + cells;
            let mut bits = column.wrapping_mul(0x9E37_79B1) ^ row.wrapping_mul(0x85EB_CA6B);
            bits = (bits ^ bits >> 15 ^ 0x5BD1).wrapping_mul(0x2C1B_3C6D);
            ((bits ^ bits >> 12).wrapping_mul(0x297A_2D39) >> 8) as f32 / (1 << 24) as f32
        };
        let [upper, lower] = rows.map(|row| at(columns[0], row).lerp(at(columns[1], row), across));
        sum += weight * (upper.lerp(lower, down) - 0.5);
        weight *= 0.52;
    }
    sum
}
