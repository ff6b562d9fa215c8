//! A shaded map of the land, with its cities and roads.

use chicane_scene::{DVec2, DVec3, Texture};
use rayon::prelude::*;

use crate::{Biome, Blueprint, Land, Road, Sample, Structure, Tier};

const INK: [u8; 3] = [34, 30, 32];
const WHITE: [u8; 3] = [255, 255, 255];

/// Draws the land from above, north up, `side` pixels wide (kept from 16 to 4096).
///
/// For a panel that follows a slider, give it [`Blueprint::without_roads`] and a side of 320.
pub fn preview(land: &Land, blueprint: &Blueprint, side: u32) -> Texture {
    let side = side.clamp(16, Texture::MAX_SIDE);
    let mut canvas = Canvas::of(land, side as usize);
    // Marks keep their share of the picture, down to where they would vanish.
    let pen = (f64::from(side) / 1024.0).max(0.6);
    for road in blueprint.roads.iter().rev() {
        canvas.road(road, pen);
    }
    for city in &blueprint.cities {
        let (radius, colour) = match (city.capitol, city.hub) {
            (true, _) => (11.0, [190, 40, 200]),
            (_, true) => (9.0, [250, 200, 40]),
            _ => (4.5, WHITE),
        };
        let (place, radius) = (city.position, radius * pen);
        canvas.line(place, place, radius + 1.5 * pen, INK);
        canvas.line(place, place, radius, colour);
    }
    let mut picture = Texture::default();
    (picture.width, picture.height) = (side, side);
    picture.rgba = canvas.pixels.into_flattened();
    picture
}

struct Canvas {
    side: usize,
    /// Metres a pixel.
    pixel: f64,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    fn of(land: &Land, side: usize) -> Self {
        let pixel = land.size() / side as f64;
        // With one more row and column, for the slopes at the edge.
        let sample_row = |row: usize| {
            let y = land.size() - (row as f64 + 0.5) * pixel;
            Vec::from_iter((0..=side).map(|column| land.sample((column as f64 + 0.5) * pixel, y)))
        };
        let mut pixels = vec![[0; 4]; side * side];
        let bands = pixels.par_chunks_mut(side * 32).enumerate();
        bands.for_each(|(band, pixels)| {
            let mut here = sample_row(band * 32);
            for (row, pixels) in (band * 32..).zip(pixels.chunks_mut(side)) {
                let south = sample_row(row + 1);
                for (column, out) in pixels.iter_mut().enumerate() {
                    let height = here[column].height;
                    let fall = DVec2::new(
                        height - here[column + 1].height,
                        south[column].height - height,
                    );
                    *out = shade(&here[column], fall / pixel, land.relief());
                }
                here = south;
            }
        });
        Self {
            side,
            pixel,
            pixels,
        }
    }

    /// Bridges have white edges, and tunnels are dashed.
    fn road(&mut self, road: &Road, pen: f64) {
        let (radius, colour) = match road.tier {
            Tier::Highway => (2.4, [226, 52, 40]),
            Tier::Branch => (1.6, [250, 160, 40]),
            Tier::Local => (1.1, [250, 240, 170]),
            Tier::Trail => (0.6, [92, 56, 28]),
        };
        let radius = radius * pen;
        let mut travelled = 0.0;
        for (from, to) in road.stretches() {
            travelled += from.position.distance(to) / self.pixel / pen;
            let (edge, colour) = match from.structure {
                Structure::Tunnel if travelled % 9.0 < 6.0 => continue,
                Structure::Tunnel => (0.0, INK),
                Structure::Bridge => (1.8, WHITE),
                Structure::Ground => (0.6, INK),
            };
            self.line(from.position, to, radius + edge * pen, colour);
        }
        for (from, to) in road.stretches() {
            if from.structure != Structure::Tunnel {
                self.line(from.position, to, radius, colour);
            }
        }
    }

    /// A line with round ends and soft edges. `radius` is in pixels.
    fn line(&mut self, from: DVec3, to: DVec3, radius: f64, colour: [u8; 3]) {
        let side = self.side as f64;
        let [from, to] =
            [from, to].map(|it| DVec2::new(it.x / self.pixel, side - it.y / self.pixel));
        let (low, high) = (from.min(to) - radius - 1.0, from.max(to) + radius + 2.0);
        let (along, length_squared) = (to - from, from.distance_squared(to).max(1e-9));
        for row in low.y as usize..(high.y as usize).min(self.side) {
            for column in low.x as usize..(high.x as usize).min(self.side) {
                let offset = DVec2::new(column as f64, row as f64) + 0.5 - from;
                let share = (offset.dot(along) / length_squared).clamp(0.0, 1.0);
                let cover = (radius + 0.5 - offset.distance(along * share)).clamp(0.0, 1.0);
                for (old, new) in self.pixels[row * self.side + column].iter_mut().zip(colour) {
                    *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover).round() as u8;
                }
            }
        }
    }
}

/// The biome's colour, lit from the north-west. `fall` is the drop for a metre east and north.
fn shade(sample: &Sample, fall: DVec2, relief: f64) -> [u8; 4] {
    let altitude = (sample.height - sample.sea_level) / relief;
    let light = match sample.biome {
        Biome::Sea => 0.62 + 0.55 / (1.0 - 22.0 * altitude),
        Biome::Ice => 1.0 + 0.5 * altitude,
        _ => {
            let sun = DVec3::new(-0.5, 0.5, 0.7);
            0.4 + 0.85 * (fall * 1.5).extend(1.0).normalize().dot(sun).max(0.0)
        }
    };
    let [red, green, blue] = (sample.biome.colour()).map(|it| (f64::from(it) * light) as u8);
    [red, green, blue, 255]
}
