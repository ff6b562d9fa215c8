//! Paints the ground. A face has one paint, so faces are cut where biomes meet: otherwise every
//! border would be a row of teeth. A vertex's light adds patches.

use std::collections::BTreeMap;

use chicane_scene::{DVec2, DVec3};

use super::{Chunk, Cover, buildings::Town, rect::Rect, skin::Skin};
use crate::{Biome, Land, land::Random};

/// Ground is bare rock where the z of its normal is below this: about 39°.
const BARE: f64 = 0.78;
/// The same for snow, about 57°, or no peak would be white.
const BARE_OF_SNOW: f64 = 0.55;

/// The ground's vertices must be the first of the skin.
pub(super) struct Painter<'a, 'b> {
    skin: &'a mut Skin<'b>,
    land: &'a Land,
    rim: Rect,
    towns: &'a [&'a Town],
    covers: Vec<Cover>,
    /// The vertex at which each edge is cut.
    cuts: BTreeMap<[u32; 2], u32>,
}

/// Random numbers that belong to one square of a grid.
pub(super) fn dice(seed: u64, purpose: u64, square: DVec2) -> Random {
    let [x, y] = square.to_array().map(|it| it as i64 as u64 & 0xff_ffff);
    Random::new(seed, purpose << 48 | x << 24 | y)
}

fn ground(biome: Biome, normal: DVec3) -> Biome {
    match biome {
        Biome::Crater => biome,
        Biome::Snow if normal.z >= BARE_OF_SNOW => biome,
        _ if normal.z < BARE => Biome::Rock,
        Biome::Sea => Biome::Beach,
        Biome::Ice => Biome::Snow,
        dry => dry,
    }
}

pub(super) fn cover(towns: &[&Town], point: DVec2, normal: DVec3, biome: Biome) -> Cover {
    match ground(biome, normal) {
        bare @ (Biome::Rock | Biome::Beach) => Cover::Biome(bare),
        _ if !biome.is_water() && towns.iter().any(|it| it.is_paved(point)) => Cover::Paving,
        ground => Cover::Biome(ground),
    }
}

impl<'a, 'b> Painter<'a, 'b> {
    pub fn new(
        skin: &'a mut Skin<'b>,
        land: &'a Land,
        towns: &'a [&'a Town],
        chunk: Chunk,
    ) -> Self {
        let mut rim = chunk.rect();
        rim.max = rim.max.min(DVec2::splat(land.size()));
        Self {
            skin,
            land,
            rim,
            towns,
            covers: Vec::new(),
            cuts: BTreeMap::new(),
        }
    }

    /// Patches from -0.5 to 0.5, which hide that a picture repeats.
    fn mottle(&self, point: DVec2, metres: f64) -> f64 {
        let square = (point / metres).floor();
        let t = point / metres - square;
        let t = t * t * (3.0 - 2.0 * t);
        let at = |x, y| dice(self.land.seed(), metres as u64, square + DVec2::new(x, y)).share();
        let line = |y| at(0.0, y) * (1.0 - t.x) + at(1.0, y) * t.x;
        line(0.0) * (1.0 - t.y) + line(1.0) * t.y - 0.5
    }

    /// `biome` is the land's own, as if it were level.
    pub fn vertex(&mut self, position: DVec3, normal: DVec3, biome: Biome) -> u32 {
        let point = position.truncate();
        self.covers.push(cover(self.towns, point, normal, biome));
        let light = 1.0 + 0.16 * self.mottle(point, 110.0) + 0.1 * self.mottle(point, 27.0);
        self.skin.vertex(position, normal, light)
    }

    fn position(&self, vertex: u32) -> DVec3 {
        self.skin.mesh.positions[vertex as usize]
    }

    fn normal(&self, vertex: u32) -> DVec3 {
        self.skin.mesh.normals[vertex as usize]
            .map(f64::from)
            .into()
    }

    pub fn polygon(&mut self, vertices: &[u32]) {
        let count = vertices.len();
        if count <= 4 {
            for it in 2..count {
                self.triangle([vertices[0], vertices[it - 1], vertices[it]]);
            }
            return;
        }
        // Some corners may be in line, and a fan from one of those would have slivers.
        let position = vertices.iter().map(|&it| self.position(it)).sum::<DVec3>() / count as f64;
        let normal = vertices.iter().map(|&it| self.normal(it)).sum::<DVec3>();
        let biome = self.land.sample(position.x, position.y).biome;
        let middle = self.vertex(position, normal.normalize_or(DVec3::Z), biome);
        for it in 0..count {
            self.triangle([middle, vertices[it], vertices[(it + 1) % count]]);
        }
    }

    /// Where a border crosses an edge. The chunk's rim is never cut, as a neighbour of another
    /// level would not agree on the place.
    fn cut(&mut self, a: u32, b: u32) -> Option<u32> {
        let edge = [a.min(b), a.max(b)];
        let [first, last] = edge.map(|it| self.covers[it as usize]);
        if first == last {
            return None;
        }
        let [from, to] = edge.map(|it| self.position(it));
        let is_on = |side: DVec2| (0..2).any(|it| from[it] == side[it] && to[it] == side[it]);
        if is_on(self.rim.min) || is_on(self.rim.max) {
            return None;
        }
        if let Some(&cut) = self.cuts.get(&edge) {
            return Some(cut);
        }
        let normals = edge.map(|it| self.normal(it));
        let at = |share: f64| {
            let normal = normals[0] + (normals[1] - normals[0]) * share;
            (from + (to - from) * share, normal.normalize_or(DVec3::Z))
        };
        let mut share = 0.5;
        for step in [0.25, 0.125, 0.0625] {
            let (position, normal) = at(share);
            let biome = self.land.sample(position.x, position.y).biome;
            share += if cover(self.towns, position.truncate(), normal, biome) == first {
                step
            } else {
                -step
            };
        }
        let (position, normal) = at(share);
        // No face takes its cover from a cut.
        let cut = self.vertex(position, normal, Biome::Rock);
        self.cuts.insert(edge, cut);
        Some(cut)
    }

    fn triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|it| self.position(it));
        if a == b || b == c || c == a {
            return;
        }
        // Each is on the edge from its corner to the next.
        let cuts = [0, 1, 2].map(|it| self.cut(corners[it], corners[(it + 1) % 3]));
        let after_whole = |&it: &usize| cuts[it].is_some() && cuts[(it + 2) % 3].is_none();
        let first = (0..3).find(after_whole).unwrap_or(0);
        let order = [0, 1, 2].map(|it| (first + it) % 3);
        let [a, b, c] = order.map(|it| corners[it]);
        // Each part, and the corner whose cover it takes.
        let parts: &[_] = match order.map(|it| cuts[it]) {
            [Some(ab), Some(bc), Some(ca)] => &[
                ([a, ab, ca], a),
                ([b, bc, ab], b),
                ([c, ca, bc], c),
                ([ab, bc, ca], a),
            ],
            [Some(ab), Some(bc), None] => &[([b, bc, ab], b), ([a, ab, bc], a), ([c, a, bc], c)],
            [Some(ab), ..] => &[([a, ab, c], a), ([b, c, ab], b)],
            _ => &[([a, b, c], a)],
        };
        for &(part, corner) in parts {
            (self.skin).triangle(part, self.covers[corner as usize]);
        }
    }
}
