//! Loose faces, and the solids that are made of them.

use std::collections::HashMap;

use chicane_pod::draft::{Face, Mesh, Paint};
use chicane_scene::{Collision, DVec2, DVec3};

use crate::noise::{around, mix, rgb};
use crate::tiles::Tile;

/// All about a face but its corners.
#[derive(Clone, Default)]
pub struct Look {
    pub face: Face,
    /// Faces of the same name blend their light where they meet. Others keep their edges hard.
    pub blend: Option<&'static str>,
    /// It shines by itself.
    pub glows: bool,
}

impl Look {
    pub fn colour(code: u32) -> Self {
        let mut look = Self::default();
        look.face.paint = Paint::Colour(rgb(code).to_array().map(|channel| channel as u8));
        look
    }

    /// A whole tile, for corners that start at its bottom left.
    pub fn tile(tile: Tile) -> Self {
        Self::part(tile, 0.0, 1.0)
    }

    /// An upright strip of a tile, between two shares of its width.
    pub fn part(tile: Tile, from: f64, to: f64) -> Self {
        let [left, top, width, height] = tile.area;
        let [from, to] =
            [from, to].map(|share| left as u8 + mix(0.5, width as f64 - 0.5, share) as u8);
        let [top, bottom] = [top as u8, (top + height - 1) as u8];
        let mut look = Self::default();
        look.face.uv = [[from, bottom], [to, bottom], [to, top], [from, top]];
        look.face.paint = Paint::Page(tile.page);
        look.face.smooth = true;
        look
    }

    /// Ground whose tile repeats every 128 texels, with each corner at a given texel of an endless
    /// sheet. A face too large for the page gets coarser texels.
    pub fn ground(tile: Tile, texels: &[DVec2]) -> Self {
        let low = texels.iter().copied().fold(DVec2::MAX, DVec2::min);
        let origin = (low / 128.0).floor() * 128.0;
        if texels
            .iter()
            .any(|&texel| (texel - origin).max_element() >= 256.0)
        {
            return Self::ground(
                tile,
                &Vec::from_iter(texels.iter().map(|&texel| texel / 2.0)),
            );
        }
        let mut look = Self::tile(tile);
        for (uv, &texel) in look.face.uv.iter_mut().zip(texels) {
            *uv = (texel - origin).to_array().map(|place| place as u8);
        }
        look
    }

    pub fn road(mut self, surface: u8) -> Self {
        (self.face.collision, self.face.surface) = (Collision::Road, surface);
        self
    }

    pub fn wall(mut self) -> Self {
        self.face.collision = Collision::Wall;
        self
    }

    pub fn cutout(mut self) -> Self {
        (self.face.see_through, self.face.two_sided) = (true, true);
        self
    }

    pub fn blended(mut self, name: &'static str) -> Self {
        self.blend = Some(name);
        self
    }

    pub fn glowing(mut self) -> Self {
        self.glows = true;
        self
    }
}

/// A triangle or quad.
pub struct Polygon {
    pub corners: Vec<DVec3>,
    pub look: Look,
}

impl Polygon {
    pub fn centre(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }
}

pub fn normal(corners: &[DVec3]) -> DVec3 {
    (corners[2] - corners[0])
        .cross(corners[corners.len() - 1] - corners[1])
        .normalize()
}

/// Equal for points that the file stores alike.
pub fn key(point: DVec3) -> [i64; 3] {
    point
        .to_array()
        .map(|value| (value * 65536.0).round() as i64)
}

#[derive(Default)]
pub struct Shapes(pub Vec<Polygon>);

impl Shapes {
    pub fn add(&mut self, corners: &[DVec3], look: &Look) {
        let (corners, look) = (corners.to_vec(), look.clone());
        self.0.push(Polygon { corners, look });
    }

    /// Joins two loops that run anticlockwise, seen from beyond the second.
    pub fn tube(&mut self, low: &[DVec3], high: &[DVec3], look: &Look) {
        for (this, next) in (0..low.len()).map(|index| (index, (index + 1) % low.len())) {
            match high[this] == high[next] {
                true => self.add(&[low[this], low[next], high[this]], look),
                false => self.add(&[low[this], low[next], high[next], high[this]], look),
            }
        }
    }

    /// A square bar, with closed ends.
    pub fn beam(&mut self, from: DVec3, to: DVec3, width: f64, look: &Look) {
        let along = (to - from).normalize();
        let side = DVec3::Z.cross(along).normalize_or(DVec3::X) * width / 2.0;
        let up = along.cross(side);
        let end =
            |centre: DVec3| [side + up, up - side, -side - up, side - up].map(|at| centre + at);
        let ([a, b, c, d], far) = (end(from), end(to));
        self.tube(&[a, b, c, d], &far, look);
        self.add(&[d, c, b, a], look);
        self.add(&far, look);
    }

    /// An upright box between two corners, with a look for its sides and one for its ends.
    pub fn block(&mut self, low: DVec3, high: DVec3, sides: &Look, ends: &Look) {
        let (low, high) = (low.min(high), low.max(high));
        let plan = [
            (low.x, low.y),
            (high.x, low.y),
            (high.x, high.y),
            (low.x, high.y),
        ];
        let [[a, b, c, d], top] = [low.z, high.z].map(|z| plan.map(|(x, y)| DVec3::new(x, y, z)));
        self.tube(&[a, b, c, d], &top, sides);
        self.add(&[d, c, b, a], ends);
        self.add(&top, ends);
    }

    /// Spins an outline of radii and heights, from the bottom up, about an upright axis.
    pub fn lathe(&mut self, foot: DVec3, outline: &[(f64, f64)], sides: u32, look: &Look) {
        let ring = |(radius, height): (f64, f64)| {
            let way = |side| around(f64::from(side) / f64::from(sides));
            Vec::from_iter((0..sides).map(|side| foot + (way(side) * radius).extend(height)))
        };
        for pair in outline.windows(2) {
            self.tube(&ring(pair[0]), &ring(pair[1]), look);
        }
    }
}

/// Joins polygons into a mesh with its vertex light. Corners of equal place and light are shared.
pub fn weld<'a>(
    polygons: impl IntoIterator<Item = &'a Polygon>,
    mut light_at: impl FnMut(&Polygon, DVec3) -> u8,
) -> (Mesh, Vec<u8>) {
    let (mut mesh, mut lights, mut known) = (Mesh::default(), Vec::new(), HashMap::new());
    for polygon in polygons {
        let mut face = polygon.look.face.clone();
        for &corner in &polygon.corners {
            let light = light_at(polygon, corner);
            face.corners
                .push(*known.entry((key(corner), light)).or_insert_with(|| {
                    mesh.positions.push(corner);
                    lights.push(light);
                    lights.len() - 1
                }));
        }
        mesh.faces.push(face);
    }
    (mesh, lights)
}
