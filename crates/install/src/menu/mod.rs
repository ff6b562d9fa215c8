//! A track's `.IMG` file: its picture in the menu, and a label for each direction.

mod label;
mod map;

use std::{cmp::Reverse, collections::BTreeMap};

use chicane_scene::{DVec2, DVec3, Direction, Scene};
use image::{Rgb, RgbImage};

use crate::{
    error::Result,
    folder::split,
    game::Survey,
    list::{List, Row},
};

/// Far more than the game's screen.
const MOST_SIDE: u16 = 2048;
const MOST_PALETTES: u32 = 256;

/// How one of the game's own files is laid out. Nobody has published the sizes or the ids.
pub(crate) struct Layout {
    pictures: [Picture; 3],
    palettes: u32,
}

struct Picture {
    size: [u16; 2],
    id: u32,
    /// Negative for none: then each pixel is a 15-bit colour.
    palette: i16,
}

impl Layout {
    /// The first listed track that has pictures, their file, and its layout.
    pub fn find<'a, 'b>(survey: &'a Survey, list: &'b List) -> Result<(&'b Row, &'a str, Self)> {
        let mut problem = None;
        for row in &list.rows {
            let names = [list.name(row), row.picture()];
            let is_its =
                |path: &&str| (names.iter()).any(|it| it.eq_ignore_ascii_case(split(path).0));
            for path in survey.pictures().filter(is_its) {
                let file = survey.folder.read(path).ok().flatten();
                match file.and_then(|file| Self::read(&file.bytes)) {
                    Some(layout) => return Ok((row, path, layout)),
                    None => problem = problem.or(Some(path)),
                }
            }
        }
        Err(match problem {
            Some(path) => (survey.folder).bad(path, "it does not hold a track's three pictures"),
            None => survey.folder.bad(
                "Data",
                "no listed track has an .IMG file under it to take the sizes of menu pictures \
                 from; copy those files from the CD",
            ),
        })
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let word = |index| Some(u32::from_le_bytes(*bytes.as_chunks().0.get(index)?));
        let (count, data_bytes, palettes) = (word(0)?, word(1)?, word(2)?);
        let length = 12 + 16 * u64::from(count) + 512 * u64::from(palettes) + u64::from(data_bytes);
        if count < 3 || palettes > MOST_PALETTES || length > bytes.len() as u64 {
            return None;
        }
        let picture = |number: usize| {
            let at = 3 + 4 * number;
            let size = [word(at)? as u16, (word(at)? >> 16) as u16];
            let (id, palette) = (word(at + 1)?, word(at + 3)? as i16);
            let fits = size.iter().all(|side| (1..=MOST_SIDE).contains(side));
            (fits && i32::from(palette) < palettes as i32).then_some(Picture { size, id, palette })
        };
        let pictures = [picture(0)?, picture(1)?, picture(2)?];
        Some(Self { pictures, palettes })
    }

    /// The file for a track. The labels show its title or, if the font cannot, its name.
    pub fn draw(&self, scene: &Scene, title: &str, name: &str) -> Vec<u8> {
        let text = if label::can_show(title) { title } else { name };
        let [menu, forward, reverse] = &self.pictures;
        let drawn = [
            map::draw(scene, Canvas::new(menu.size)),
            label::draw(text, Direction::Forward, Canvas::new(forward.size)),
            label::draw(text, Direction::Reverse, Canvas::new(reverse.size)),
        ];
        let pictures = || self.pictures.iter().zip(&drawn);
        let palette = |index| {
            let users = pictures().filter(|(picture, _)| picture.palette == index as i16);
            palette(users.flat_map(|(_, image)| image.pixels().copied()))
        };
        let palettes: Vec<_> = (0..self.palettes).map(palette).collect();
        let (mut table, mut data) = (Vec::new(), Vec::new());
        for (picture, image) in pictures() {
            let size = u32::from(picture.size[0]) | u32::from(picture.size[1]) << 16;
            let palette = picture.palette as u16;
            table.extend([size, picture.id, data.len() as u32, palette.into()]);
            let mut nearest = BTreeMap::new();
            for &pixel in image.pixels() {
                match palettes.get(usize::from(palette)) {
                    Some(palette) => data.push(
                        *(nearest.entry(rgb555(pixel))).or_insert_with(|| closest(palette, pixel)),
                    ),
                    None => data.extend(rgb555(pixel).to_le_bytes()),
                }
            }
        }
        let words = [3, data.len() as u32, self.palettes]
            .into_iter()
            .chain(table);
        let colours = palettes.into_iter().flatten().map(rgb555);
        (words.flat_map(u32::to_le_bytes))
            .chain(colours.flat_map(u16::to_le_bytes))
            .chain(data)
            .collect()
    }
}

/// Never pure black, which may be see-through.
fn rgb555(Rgb(channels): Rgb<u8>) -> u16 {
    let [red, green, blue] = channels.map(|channel| u16::from(channel >> 3));
    (red << 10 | green << 5 | blue).max(1)
}

/// The commonest colours, as finely graded as will fit. Entry 0 may be see-through, and is not used.
fn palette(pixels: impl Iterator<Item = Rgb<u8>> + Clone) -> [Rgb<u8>; 256] {
    let graded = |step: u8| {
        let mut sums = BTreeMap::<_, (u32, DVec3)>::new();
        for Rgb(pixel) in pixels.clone() {
            let (count, sum) = sums.entry(pixel.map(|it| it / step)).or_default();
            (*count, *sum) = (*count + 1, *sum + DVec3::from(pixel.map(f64::from)));
        }
        (sums.len() < 320).then(|| Vec::from_iter(sums.into_values()))
    };
    let mut common = [8, 12, 16, 24, 32, 64]
        .into_iter()
        .find_map(graded)
        .unwrap_or_default();
    common.sort_by_key(|(count, _)| Reverse(*count));
    let mut palette = [Rgb([0; 3]); 256];
    for (entry, (count, sum)) in palette[1..].iter_mut().zip(common) {
        *entry = colour(sum / f64::from(count));
    }
    palette
}

fn closest(palette: &[Rgb<u8>; 256], pixel: Rgb<u8>) -> u8 {
    let distance = |&index: &u8| -> u32 {
        let pairs = palette[usize::from(index)].0.into_iter().zip(pixel.0);
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (1..=255).min_by_key(distance).unwrap_or(1)
}

fn colour(channels: DVec3) -> Rgb<u8> {
    Rgb(channels.to_array().map(|channel| channel as u8))
}

/// A picture that is drawn larger than it ends, so that its edges are smooth.
#[derive(Clone, Copy)]
struct Canvas {
    width: u32,
    height: u32,
    zoom: u32,
}

impl Canvas {
    fn new([width, height]: [u16; 2]) -> Self {
        let zoom = u32::from(1600 / width.max(height)).clamp(1, 4);
        Self {
            width: u32::from(width) * zoom,
            height: u32::from(height) * zoom,
            zoom,
        }
    }

    fn size(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    /// Asks for the colour at the middle of each pixel, and gives that pixel's index too.
    fn paint(self, shade: impl Fn(usize, DVec2) -> DVec3) -> RgbImage {
        let zoom = self.zoom;
        RgbImage::from_fn(self.width / zoom, self.height / zoom, |x, y| {
            let samples = (0..zoom * zoom).map(|sample| {
                let (index, middle) =
                    self.pixel(x * zoom + sample % zoom, y * zoom + sample / zoom);
                shade(index, middle).min(DVec3::splat(255.0))
            });
            colour(samples.sum::<DVec3>() / f64::from(zoom * zoom))
        })
    }

    fn pixel(self, x: u32, y: u32) -> (usize, DVec2) {
        let index = (y * self.width + x) as usize;
        (index, DVec2::new(x.into(), y.into()) + 0.5)
    }

    /// The pixels of a box, as far as it lies on the canvas.
    fn within(self, low: DVec2, high: DVec2) -> impl Iterator<Item = (usize, DVec2)> {
        let (low, high) = (low.as_uvec2(), high.ceil().min(self.size()).as_uvec2());
        (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| self.pixel(x, y)))
    }
}
