//! The pictures on the pages. Each is a function from a place, (0, 0) at the top left to (1, 1),
//! to a colour. Vertex light has no colour, so the evening's warmth is painted in.

use chicane_pod::draft::{Page, Region};
use chicane_scene::{DVec2, DVec3};

use crate::noise::{gradient, noise, ramp, random, rgb};

/// What a picture returns where it is see-through.
pub const HOLE: DVec3 = DVec3::ZERO;
pub const WHITE: u32 = 0xF4E6CE;
pub const RED: u32 = 0xD03424;
pub const TEAL: u32 = 0x169AA0;
pub const YELLOW: u32 = 0xFFC02E;
pub const DARK: u32 = 0x201C2C;

pub type Picture = fn(f64, f64) -> DVec3;

/// A picture and its place.
#[derive(Clone, Copy)]
pub struct Tile {
    pub name: &'static str,
    pub page: usize,
    /// Left, top, width and height.
    pub area: [usize; 4],
    /// How much single texels differ in brightness.
    pub grain: f64,
    pub paint: Picture,
}

macro_rules! tiles {
    ($($name:ident: $page:expr, $area:expr, $grain:expr, $paint:expr;)*) => {
        $(pub const $name: Tile =
            Tile { name: stringify!($name), page: $page, area: $area, grain: $grain, paint: $paint };)*
        const TILES: &[Tile] = &[$($name),*];
    };
}

tiles! {
    SAND: 0, [0, 0, 128, 128], 0.05, sand;
    ASPHALT: 1, [0, 0, 256, 128], 0.13, |u, v| dashed(asphalt(u, v), u, v);
    GRID: 1, [0, 128, 256, 128], 0.13, grid;
    SKID_MARKS: 2, [0, 0, 256, 128], 0.13, skid_marks;
    START_LINE: 2, [0, 128, 256, 128], 0.13, start_line;
    SCREE: 3, [0, 0, 128, 128], 0.10, scree;
    STRATA: 4, [0, 0, 128, 128], 0.07, strata;
    KERB: 5, [0, 0, 128, 32], 0.08, |u, v| stripes(u * 3.0, RED, WHITE) * wear(u, v);
    SHOULDER: 5, [128, 0, 128, 32], 0.12, |u, v| gradient(&[0xB88450, 0x70584A, 0x544A4A], v) * wear(u, v);
    BARRIER: 5, [0, 32, 128, 32], 0.06, |u, v| concrete(u, v).lerp(rgb(TEAL), band(v, 0.35, 0.17));
    HAZARD: 5, [128, 32, 128, 32], 0.06, |u, v| stripes(u * 5.0 + v * 0.4, YELLOW, DARK) * wear(u, v);
    FENCE: 5, [0, 64, 128, 64], 0.05, fence;
    TRUSS: 5, [128, 64, 128, 64], 0.06, truss;
    SHRUB: 5, [0, 128, 128, 128], 0.2, shrub;
    CONCRETE: 5, [128, 128, 128, 128], 0.06, concrete;
    TUNNEL_WALL: 6, [0, 0, 128, 64], 0.05, |u, v| panels(u, v, 0xECCC98).lerp(rgb(0xE87020), band(v, 0.7, 0.08));
    TUNNEL_ROOF: 6, [128, 0, 128, 64], 0.06, |u, v| panels(u, v, 0xA88868);
    CROWD: 6, [0, 64, 256, 96], 0.1, crowd;
    WINDOWS: 6, [0, 160, 128, 96], 0.04, windows;
    ROOF: 6, [128, 160, 128, 96], 0.04, |u, v| stripes(u * 2.0, RED, WHITE) * wear(u, v);
    CHICANE: 7, [0, 0, 256, 64], 0.02, |u, v| sign("CHICANE", u, v, [DARK, YELLOW, RED]);
    NOVA: 7, [0, 64, 256, 64], 0.02, |u, v| sign("NOVA ION", u, v, [0x14707C, WHITE, YELLOW]);
    MESA: 7, [0, 128, 256, 64], 0.02, |u, v| sign("MESA RUN", u, v, [RED, WHITE, DARK]);
    CHEQUERS: 7, [0, 192, 256, 64], 0.04, |u, v| chequers(u * 12.0, v * 3.0);
}

/// The first `count` pages.
pub fn pages(count: usize) -> Vec<Page> {
    let on = |index| TILES.iter().filter(move |tile| tile.page == index).copied();
    let painted = |index| match [SAND, SCREE, STRATA].iter().any(|tile| tile.page == index) {
        // Ground repeats, so that a face can lie anywhere on its page without wrapping.
        true => repeat(page(on(index)), |texel, _| texel),
        false => page(on(index)),
    };
    (0..count).map(painted).collect()
}

/// Fills a page with copies of its first quarter. `change` gets each texel and its quarter, 0 to 3.
pub fn repeat(mut page: Page, change: impl Fn([u8; 3], usize) -> [u8; 3]) -> Page {
    for (x, y) in (0..256).flat_map(|y| (0..256).map(move |x| (x, y))) {
        page.texels[y * 256 + x] =
            change(page.texels[y % 128 * 256 + x % 128], y / 128 * 2 + x / 128);
    }
    page
}

pub fn page(tiles: impl IntoIterator<Item = Tile>) -> Page {
    let mut page = Page::default();
    for tile in tiles {
        let [left, top, width, height] = tile.area;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (u, v) = (
                (x as f64 + 0.5) / width as f64,
                (y as f64 + 0.5) / height as f64,
            );
            let colour = (tile.paint)(u, v);
            if colour != HOLE {
                let colour = colour * (1.0 + tile.grain * (2.0 * random(x, y) - 1.0));
                let texel = colour.to_array().map(|channel| (channel as u8).max(1));
                page.texels[(top + y) * Page::SIDE + left + x] = texel;
            }
        }
        page.regions.push(Region {
            name: tile.name.to_lowercase(),
            first: [left as u8, top as u8],
            last: [(left + width - 1) as u8, (top + height - 1) as u8],
        });
    }
    page
}

/// 1 within `reach` of `middle`, and 0 elsewhere.
pub fn band(value: f64, middle: f64, reach: f64) -> f64 {
    ramp(reach * 1.15, reach * 0.85, (value - middle).abs())
}

pub fn stripes(place: f64, first: u32, second: u32) -> DVec3 {
    rgb(first).lerp(rgb(second), band(place.fract(), 0.5, 0.25))
}

fn chequers(x: f64, y: f64) -> DVec3 {
    rgb([WHITE, DARK][(x as usize + y as usize) % 2])
}

fn wear(u: f64, v: f64) -> f64 {
    0.95 + 0.13 * noise(u, v, [8, 2], 2)
}

fn sand(u: f64, v: f64) -> DVec3 {
    let drift = noise(u, v, [4, 4], 3);
    let ripple = (((u + 2.0) * 13.0 + v * 6.0 + drift * 2.4).fract() - 0.5).abs();
    gradient(
        &[0xD08C4C, 0xDEA05A, 0xE8B26A],
        0.36 + drift * 0.4 + ripple * 0.55,
    )
}

fn scree(u: f64, v: f64) -> DVec3 {
    let stone = |shift: f64| ramp(0.24, 0.42, noise(u + shift, v + shift, [32, 32], 2));
    let ground = gradient(
        &[0xBC7040, 0xD08A4A, 0xDC9E58],
        0.55 + 0.6 * noise(u, v, [8, 8], 2),
    );
    ground * (1.0 + 0.1 * stone(0.0) - 0.17 * stone(0.008))
}

/// Cliffs take `v` from their height, so that layers run on from one to the next.
fn strata(u: f64, v: f64) -> DVec3 {
    let level = v + 0.024 * noise(u, v, [4, 4], 2);
    let colours = [0x7C3828, 0xA84E2E, 0xC46C3A, 0xD88E50, 0xF0C088];
    let layers = gradient(&colours, 0.56 + 0.75 * noise(0.3, level, [1, 8], 4));
    let crack = ramp(0.07, 0.0, noise(u, v, [16, 4], 2).abs());
    layers * (1.0 - 0.16 * crack + 0.12 * noise(u, level, [16, 32], 1))
}

fn asphalt(u: f64, v: f64) -> DVec3 {
    let edge = (u - 0.5).abs();
    let patches = noise(u, v, [16, 8], 1);
    let rubber = ramp(0.16, 0.0, (edge - 0.22).abs()) * (0.16 + 0.16 * noise(u, v, [64, 1], 1));
    let bare = rgb(0x5A5154) * (1.0 + 0.08 * patches - rubber);
    let lined = bare.lerp(rgb(WHITE), band(edge, 0.465, 0.008) * (0.8 + 0.3 * patches));
    lined.lerp(rgb(0xB88858), 0.3 * ramp(0.42, 0.54, edge + 0.07 * patches))
}

fn dashed(ground: DVec3, u: f64, v: f64) -> DVec3 {
    ground.lerp(rgb(YELLOW), 0.8 * band(u, 0.5, 0.008) * band(v, 0.5, 0.22))
}

fn skid_marks(u: f64, v: f64) -> DVec3 {
    let track = noise(u + 0.02 * v * (1.0 - v), 0.0, [64, 1], 1);
    let rubber = ramp(0.1, 0.35, track) * ramp(0.42, 0.3, (u - 0.5).abs());
    dashed(asphalt(u, v), u, v) * (1.0 - 0.2 * rubber)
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

fn start_line(u: f64, v: f64) -> DVec3 {
    let painted = if (0.25..0.75).contains(&v) { 0.9 } else { 0.0 };
    asphalt(u, v).lerp(chequers(u * 16.0, v * 8.0), painted)
}

fn concrete(u: f64, v: f64) -> DVec3 {
    let joint = ramp(0.48, 0.5, (u - 0.5).abs());
    rgb(0xE8CCA0) * (wear(u, v) - 0.25 * joint - 0.15 * ramp(0.7, 1.0, v))
}

fn panels(u: f64, v: f64, colour: u32) -> DVec3 {
    let joint = |place: f64| ramp(0.44, 0.5, (place.fract() - 0.5).abs());
    rgb(colour) * (wear(u, v) - 0.35 * joint(u * 4.0).max(joint(v * 2.0)))
}

fn fence(u: f64, v: f64) -> DVec3 {
    let (x, y) = ((u * 128.0) as usize, (v * 64.0) as usize);
    match (
        x % 64 < 2 || y < 3,
        (x + y) % 8 == 0 || (x + 64 - y) % 8 == 0,
    ) {
        (true, _) => rgb(0x585060),
        (_, true) => rgb(0xB4A8A0),
        _ => HOLE,
    }
}

fn truss(u: f64, v: f64) -> DVec3 {
    let zigzag = ((u * 2.0).fract() - 0.5).abs() * 2.0;
    match ((v - 0.5).abs() > 0.37, (zigzag - v).abs() < 0.13) {
        (true, _) => rgb(TEAL) * wear(u, v),
        (_, true) => rgb(TEAL) * 0.8,
        _ => HOLE,
    }
}

/// A fan of pointed leaves.
fn shrub(u: f64, v: f64) -> DVec3 {
    let place = DVec2::new(u - 0.5, 1.0 - v);
    let leaf = |index: usize| {
        let lean = (index * 7 % 15) as f64 / 7.0 - 1.0;
        let way = DVec2::new(lean, 1.0 - 0.75 * lean * lean).normalize();
        let along = place.dot(way) / (0.42 + 0.5 * way.y * way.y * (0.6 + 0.4 * random(index, 3)));
        let shade = 0.75 * along + 0.3 * random(index, 5);
        let inside = place.perp_dot(way).abs() < 0.15 * along * (1.0 - along);
        inside.then(|| gradient(&[0x1C4844, 0x3C8064, 0x9CB060, 0xE88858], shade))
    };
    (0..15).find_map(leaf).unwrap_or(HOLE)
}

fn crowd(u: f64, v: f64) -> DVec3 {
    let (x, y) = (u * 24.0, v * 14.0);
    let chance = random(x as usize, y as usize);
    let shirts = [RED, WHITE, TEAL, YELLOW, 0x4858B0, 0xE07830, WHITE, DARK];
    let (across, down) = ((x.fract() - 0.5).abs(), y.fract());
    match shirts.get((chance * 10.0) as usize) {
        _ if u < 0.083 => rgb(0xC8B498) * (1.0 - 0.4 * (y * 2.0).fract()),
        Some(_) if down < 0.35 && across < 0.22 => {
            gradient(&[0x704830, 0xE8B088], (chance * 90.0).fract())
        }
        Some(&shirt) if (0.35..0.85).contains(&down) && across < 0.4 => rgb(shirt) * 0.9,
        _ => rgb(0x907068) * (1.2 - 0.6 * down),
    }
}

fn windows(u: f64, v: f64) -> DVec3 {
    let lit = random((u * 6.0) as usize, (v * 2.0) as usize + 4) > 0.7;
    let glass = if lit {
        [0xFFE090, 0xF0A040]
    } else {
        [0x68A0B0, 0x203850]
    };
    let storey = (v * 2.0).fract();
    let pane = band((u * 6.0).fract(), 0.5, 0.43) * band(storey, 0.45, 0.24);
    concrete(u, v).lerp(gradient(&glass, storey * 1.4), pane)
}

/// Slanted lettering between two rules. The colours are of the ground, the letters and the rules.
fn sign(text: &str, u: f64, v: f64, colours: [u32; 3]) -> DVec3 {
    let [ground, ink, rule] = colours.map(rgb);
    let across = (u + (v - 0.5) * 0.05 - 0.05) / 0.9 * text.len() as f64;
    // Strokes join the keys of a number pad.
    #[rustfmt::skip]
    let strokes = match text.chars().nth(across as usize) {
        Some('A') => "1793 46", Some('C') => "9713", Some('E') => "9713 45", Some('H') => "71 93 46",
        Some('I') => "79 82 13", Some('M') => "17593", Some('N') => "1739", Some('O') => "17931",
        Some('R') => "17964 53", Some('S') => "974631", Some('U') => "7139", Some('V') => "729",
        _ => "",
    };
    let place = DVec2::new((across.fract() - 0.5) * 30.0, (0.5 - v) * 64.0);
    let key = |digit: u8| {
        let number = digit - b'1';
        (DVec2::new(f64::from(number % 3), f64::from(number / 3)) - 1.0) * DVec2::new(9.0, 14.0)
    };
    let distance = |pair: &[u8]| {
        let (offset, stroke) = (place - key(pair[0]), key(pair[1]) - key(pair[0]));
        offset.distance(stroke * (offset.dot(stroke) / stroke.length_squared()).clamp(0.0, 1.0))
    };
    let pairs = strokes
        .as_bytes()
        .windows(2)
        .filter(|pair| !pair.contains(&b' '));
    let nearest = pairs.map(distance).fold(9.0, f64::min);
    let ruled = (ground * (1.15 - 0.3 * v)).lerp(rule, band((v - 0.5).abs(), 0.44, 0.035));
    ruled.lerp(ink, ramp(4.0, 2.8, nearest))
}
