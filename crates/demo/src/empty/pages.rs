//! The empty track's two pages. Each picture is a function from a place, (0, 0) at the top left to
//! (1, 1), to a colour.

use chicane_pod::draft::{Page, Region};
use chicane_scene::DVec3;

use super::noise::{gradient, noise, ramp, random, rgb};

const WHITE: u32 = 0xF4E6CE;
const YELLOW: u32 = 0xFFC02E;

/// The sand repeats after this many texels, so that a face can lie anywhere on its page.
pub const SAND_TEXELS: usize = 128;
/// The first and last rows of the two pictures of road.
pub const ASPHALT_ROWS: [u8; 2] = [0, 127];
pub const GRID_ROWS: [u8; 2] = [128, 255];

pub fn sand_page() -> Page {
    let (mut page, last) = (Page::default(), SAND_TEXELS as u8 - 1);
    paint(&mut page, "sand", [0, last], SAND_TEXELS, 0.05, sand);
    for (x, y) in (0..Page::SIDE).flat_map(|y| (0..Page::SIDE).map(move |x| (x, y))) {
        page.texels[y * Page::SIDE + x] =
            page.texels[y % SAND_TEXELS * Page::SIDE + x % SAND_TEXELS];
    }
    page
}

pub fn road_page() -> Page {
    let mut page = Page::default();
    paint(&mut page, "asphalt", ASPHALT_ROWS, Page::SIDE, 0.13, dashed);
    paint(&mut page, "grid", GRID_ROWS, Page::SIDE, 0.13, grid);
    page
}

/// Fills some rows from the left. `grain` is how much single texels differ in brightness.
fn paint(
    page: &mut Page,
    name: &str,
    [top, bottom]: [u8; 2],
    width: usize,
    grain: f64,
    picture: fn(f64, f64) -> DVec3,
) {
    let height = usize::from(bottom - top) + 1;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [u, v] = [(x, width), (y, height)].map(|(at, of)| (at as f64 + 0.5) / of as f64);
        let colour = picture(u, v) * (1.0 + grain * (2.0 * random(x, y) - 1.0));
        let texel = colour.to_array().map(|channel| (channel as u8).max(1));
        page.texels[(usize::from(top) + y) * Page::SIDE + x] = texel;
    }
    page.regions.push(Region {
        name: name.into(),
        first: [0, top],
        last: [(width - 1) as u8, bottom],
    });
}

/// 1 within `reach` of `middle`, and 0 elsewhere.
fn band(value: f64, middle: f64, reach: f64) -> f64 {
    ramp(reach * 1.15, reach * 0.85, (value - middle).abs())
}

fn sand(u: f64, v: f64) -> DVec3 {
    let drift = noise(u, v, [4, 4], 3);
    let ripple = (((u + 2.0) * 13.0 + v * 6.0 + drift * 2.4).fract() - 0.5).abs();
    gradient(
        &[0xD08C4C, 0xDEA05A, 0xE8B26A],
        0.36 + drift * 0.4 + ripple * 0.55,
    )
}

fn asphalt(u: f64, v: f64) -> DVec3 {
    let edge = (u - 0.5).abs();
    let patches = noise(u, v, [16, 8], 1);
    let rubber = ramp(0.16, 0.0, (edge - 0.22).abs()) * (0.16 + 0.16 * noise(u, v, [64, 1], 1));
    let bare = rgb(0x5A5154) * (1.0 + 0.08 * patches - rubber);
    let lined = bare.lerp(rgb(WHITE), band(edge, 0.465, 0.008) * (0.8 + 0.3 * patches));
    lined.lerp(rgb(0xB88858), 0.3 * ramp(0.42, 0.54, edge + 0.07 * patches))
}

fn dashed(u: f64, v: f64) -> DVec3 {
    asphalt(u, v).lerp(rgb(YELLOW), 0.8 * band(u, 0.5, 0.008) * band(v, 0.5, 0.22))
}

fn grid(u: f64, v: f64) -> DVec3 {
    let (across, behind) = if u < 0.5 {
        (u - 0.25, v - 0.08)
    } else {
        (u - 0.75, v - 0.58)
    };
    let front = band(across, 0.0, 0.09) * band(behind, 0.0, 0.016);
    let sides = band(across.abs(), 0.085, 0.008) * band(behind, 0.1, 0.1);
    asphalt(u, v).lerp(rgb(WHITE), 0.85 * front.max(sides))
}
