//! Packs the pictures of some skins on pages.

use std::cmp::Reverse;

use chicane_pod::draft::{Face, Page, Paint, Region};
use chicane_scene::DVec2;
use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::{
    picture::{Samples, resample},
    polygon::Polygon,
    short_name,
    skin::Skin,
};

/// Until the pages are few enough, no tile's side is halved to less than this.
const SHARP: usize = 64;
const SMALLEST: usize = 4;

/// The part of a repeating picture that some faces use.
struct Tile {
    skin: usize,
    /// The least and greatest texture coordinates.
    window: [DVec2; 2],
    /// The area of its faces, and their extent in metres and in repeats along each axis.
    area: f64,
    metres: DVec2,
    repeats: DVec2,
    /// In texels; each is a power of two.
    size: [usize; 2],
    page: usize,
    corner: [usize; 2],
}

pub(super) struct Atlas {
    /// For each skin.
    tiles: Vec<Option<Tile>>,
    pub pages: Vec<Page>,
    /// The skins whose pictures lost texels.
    pub reduced: usize,
    colours: Vec<[u8; 3]>,
}

impl Atlas {
    /// Uses `aim` pages at most if the tiles stay sharp, and else up to `most`.
    pub fn new<'a>(
        faces: impl Iterator<Item = &'a Polygon>,
        skins: &[Skin],
        light: impl Fn(&Skin) -> Vec3 + Sync,
        [aim, most]: [usize; 2],
    ) -> Self {
        let mut tiles = measure(faces, skins);
        let wanted = |tile: &Tile| {
            let pictures = [skins[tile.skin].picture, skins[tile.skin].glow_picture];
            let sizes = pictures
                .into_iter()
                .flatten()
                .map(|it| DVec2::new(it.width.into(), it.height.into()));
            (sizes.fold(DVec2::ONE, DVec2::max) * (tile.window[1] - tile.window[0])).to_array()
        };
        for tile in &mut tiles {
            let side = |texels: f64| (texels.clamp(16.0, 256.0) as usize).next_power_of_two();
            tile.size = wanted(tile).map(side);
        }
        shrink(&mut tiles, aim, SHARP);
        let mut pages = vec![Page::default(); shrink(&mut tiles, most, SMALLEST)];
        let painted = tiles
            .par_iter()
            .map(|it| it.paint(&skins[it.skin], light(&skins[it.skin])));
        for (tile, texels) in tiles.iter().zip(painted.collect::<Vec<_>>()) {
            let (page, [left, top]) = (&mut pages[tile.page], tile.corner);
            for (row, texels) in (top..).zip(texels.chunks(tile.size[0])) {
                page.texels[row * Page::SIDE + left..][..texels.len()].copy_from_slice(texels);
            }
            page.regions.push(Region {
                name: short_name(skins[tile.skin].name, 31, "picture"),
                first: tile.corner.map(|it| it as u8),
                last: [0, 1].map(|axis| (tile.corner[axis] + tile.size[axis] - 1) as u8),
            });
        }
        let is_reduced =
            |tile: &&Tile| (0..2).any(|it| wanted(tile)[it] > tile.size[it] as f64 + 1.0);
        let colour = |skin: &Skin| skin.texel(Vec4::ONE, Vec4::ONE, light(skin));
        let mut atlas = Self {
            tiles: skins.iter().map(|_| None).collect(),
            pages,
            reduced: tiles.iter().filter(is_reduced).count(),
            colours: skins.iter().map(colour).collect(),
        };
        for tile in tiles {
            let skin = tile.skin;
            atlas.tiles[skin] = Some(tile);
        }
        atlas
    }

    /// One of the faces that it was made for, with these vertices.
    pub fn face(&self, polygon: &Polygon, corners: Vec<usize>) -> Face {
        let look = polygon.look;
        let mut face = Face {
            corners,
            paint: look
                .skin
                .map_or_else(Paint::default, |it| Paint::Colour(self.colours[it])),
            smooth: true,
            hidden: look.skin.is_none(),
            two_sided: look.two_sided,
            see_through: look.see_through,
            collision: look.collision,
            surface: look.surface,
            ..Face::default()
        };
        if let Some(tile) = look.skin.and_then(|skin| self.tiles[skin].as_ref()) {
            face.paint = Paint::Page(tile.page);
            for (uv, corner) in face.uv.iter_mut().zip(&polygon.corners) {
                *uv = [0, 1].map(|axis| {
                    let Samples { first, step, .. } = tile.samples(axis);
                    (tile.corner[axis] as f64 + (corner.uv[axis] - first) / step).round() as u8
                });
            }
        }
        face
    }
}

impl Tile {
    /// The picture goes on into a margin, so that filtering does not reach the next tile.
    fn samples(&self, axis: usize) -> Samples {
        let count = self.size[axis];
        let margin = match count {
            Page::SIDE => 0.0,
            32.. => 2.0,
            _ => 1.0,
        };
        let [low, high] = self.window.map(|it| it[axis]);
        let step = (high - low).max(1e-6) / (count as f64 - 1.0 - 2.0 * margin);
        Samples {
            first: low - margin * step,
            step,
            count,
        }
    }

    fn paint(&self, skin: &Skin, light: Vec3) -> Vec<[u8; 3]> {
        let samples = [0, 1].map(|axis| self.samples(axis));
        let [picture, glow] = [skin.picture, skin.glow_picture].map(|it| resample(it, samples));
        let texels = picture.into_iter().zip(glow);
        texels
            .map(|(picture, glow)| skin.texel(picture, glow, light))
            .collect()
    }

    /// How little it would miss half its texels along an axis: it has many to a metre, and covers
    /// little of the track.
    fn surplus(&self, axis: usize) -> f64 {
        let window = self.window[1][axis] - self.window[0][axis];
        let metres = window * self.metres[axis] / self.repeats[axis].max(1e-9);
        self.size[axis] as f64 / metres.max(1e-3).sqrt() / self.area.sqrt().sqrt().sqrt()
    }
}

fn measure<'a>(faces: impl Iterator<Item = &'a Polygon>, skins: &[Skin]) -> Vec<Tile> {
    let mut tiles = Vec::from_iter((0..skins.len()).map(|skin| Tile {
        skin,
        window: [DVec2::MAX, DVec2::MIN],
        area: 0.0,
        metres: DVec2::ZERO,
        repeats: DVec2::ZERO,
        size: [0; 2],
        page: 0,
        corner: [0; 2],
    }));
    for face in faces {
        let Some(skin) = face.look.skin else { continue };
        let (tile, [low, high]) = (&mut tiles[skin], face.uv_range());
        tile.window = [tile.window[0].min(low), tile.window[1].max(high)];
        tile.area += face.area();
        for [a, b] in face.edges() {
            let along = (b.uv - a.uv).abs();
            tile.metres += along.normalize_or_zero() * a.position.distance(b.position);
            tile.repeats += along;
        }
    }
    tiles.retain(|tile| tile.area > 0.0 && skins[tile.skin].has_picture());
    tiles
}

/// Halves tiles, to no side under `least`, until they fit. Returns how many pages they fill.
fn shrink(tiles: &mut [Tile], pages: usize, least: usize) -> usize {
    loop {
        let texels: usize = tiles.iter().map(|it| it.size[0] * it.size[1]).sum();
        if texels <= pages * Page::SIDE.pow(2) && pack(tiles) <= pages {
            return pack(tiles);
        }
        let sides = (0..tiles.len()).flat_map(|tile| [(tile, 0), (tile, 1)]);
        let sides = sides.filter(|&(tile, axis)| tiles[tile].size[axis] > least);
        let surpluses = sides.map(|(tile, axis)| (tiles[tile].surplus(axis), tile, axis));
        match surpluses.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, tile, axis)) => tiles[tile].size[axis] /= 2,
            None => return pack(tiles),
        }
    }
}

/// Gives each tile a place, tallest first, and returns how many pages they fill.
fn pack(tiles: &mut [Tile]) -> usize {
    tiles.sort_by_key(|tile| (Reverse([tile.size[1], tile.size[0]]), tile.skin));
    let (mut free, mut pages) = (Vec::<(usize, [usize; 2], [usize; 2])>::new(), 0);
    for tile in tiles {
        let [width, height] = tile.size;
        let fitting =
            (0..free.len()).filter(|&it| free[it].2[0] >= width && free[it].2[1] >= height);
        let (page, [left, top], room) =
            match fitting.min_by_key(|&it| free[it].2[0] * free[it].2[1]) {
                Some(tightest) => free.swap_remove(tightest),
                None => {
                    pages += 1;
                    (pages - 1, [0; 2], [Page::SIDE; 2])
                }
            };
        (tile.page, tile.corner) = (page, [left, top]);
        let beside = (page, [left + width, top], [room[0] - width, height]);
        let below = (page, [left, top + height], [room[0], room[1] - height]);
        free.extend([beside, below].into_iter().filter(|it| !it.2.contains(&0)));
    }
    pages
}
