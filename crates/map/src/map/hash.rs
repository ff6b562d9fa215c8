//! The content hash: all that decides how a run goes, and nothing else.
//!
//! Numbers are little-endian, and each list and text follows its length. No id is hashed: an entity
//! is known by its place among those that matter, so a prop that came and went leaves no trace.

use chicane_collision::{Part, Solid, Triangles};
use chicane_scene::{
    DVec3,
    tiles::{Boundary, Slot, Tile, TileTrack},
};
use chicane_terrain::Stroke;
use rayon::prelude::*;

use super::{Built, Map};
use crate::{
    compile::{terrain::Sculpted, tiles},
    source::{Entity, Purpose, Route, Rules, Setting},
};

/// Any change to what is written below needs a new number here.
const VERSION: &str = "Chicane content 1";
const TILES_VERSION: &str = "Chicane tiles 1";
const GAME_VERSION: &str = "Chicane game 1";
/// The classes of a game's entities that are only seen or heard.
#[rustfmt::skip]
const SCENERY: [&str; 7] = [
    "light", "misc_model", "_decal", "info_null", "target_speaker", "target_location", "target_print",
];
const LAND_VERSION: &str = "Chicane land 1";

#[derive(Default)]
struct Encoder(Vec<u8>);

impl Map {
    /// The BLAKE3 hash, in hex, of its collision, rules, unit and gameplay.
    pub fn hash(&self) -> String {
        if self.hash.get().is_none() {
            let hash = self.encoding().finish().to_hex().to_string();
            self.hash.get_or_init(|| hash);
        }
        self.hash.get().cloned().unwrap_or_default()
    }

    fn encoding(&self) -> Encoder {
        let source = &self.source;
        let mut out = Encoder::default();
        out.text(VERSION);
        out.number(source.identity.metres_per_unit);
        out.rules(&source.rules);

        let digests = self.built.par_iter().filter_map(|(&piece, built)| {
            if let Some(laid) = self.grids.get(&piece) {
                return Some(*laid.digest.get_or_init(|| grid_digest(&laid.track)));
            }
            if let Some(landed) = self.lands.get(&piece) {
                return Some(land_digest(&landed.sculpted));
            }
            self.digest_of(piece, built)
        });
        out.list(&digests.collect::<Vec<_>>(), |out, digest| {
            out.0.extend(digest.as_bytes());
        });

        let played = source.entities.iter().filter(|it| is_played(it.1));
        let (numbers, entities): (Vec<u32>, Vec<_>) = played.unzip();
        let place = |number: u32| numbers.binary_search(&number).ok();
        out.list(&entities, |out, entity| out.entity(entity, &place));
        let routes = Vec::from_iter(source.routes.values());
        out.list(&routes, |out, route| out.route(route, &place));

        // All that version 3 added comes last, so that a map without it keeps its hash.
        let mut added = Encoder::default();
        for (&number, entity) in numbers.iter().zip(&entities) {
            let pieces = self.owned_by(number);
            let pieces =
                Vec::from_iter(pieces.filter_map(|it| self.digest_of(it, &self.built[&it])));
            if entity.inline.is_some() || !pieces.is_empty() || !entity.keys.is_empty() {
                added.link(place(number));
                added.shape_and_keys(entity, &pieces);
            }
        }
        if !added.0.is_empty() || routes.iter().any(|it| !it.cancels.is_empty()) {
            out.text(GAME_VERSION);
            out.list(&routes, |out, route| {
                out.list(&route.cancels, |out, &gate| out.link(place(gate)));
            });
            out.0.extend(added.0);
        }
        out
    }

    fn digest_of(&self, piece: u32, built: &Built) -> Option<blake3::Hash> {
        if let Some(level) = self.source.pieces.get(&piece)?.level() {
            return *built
                .digest
                .get_or_init(|| Some(blake3::hash(self.source.files.get(&level.hull)?)));
        }
        let compiled = self.compiled(piece)?;
        *built.digest.get_or_init(|| digest(&compiled.collision))
    }
}

fn is_played(entity: &Entity) -> bool {
    match &entity.purpose {
        Purpose::Prop { .. } | Purpose::Light { .. } | Purpose::SoundZone { .. } => false,
        Purpose::Other { class, .. } => !SCENERY.iter().any(|it| it.eq_ignore_ascii_case(class)),
        _ => true,
    }
}

fn digest(parts: &[Part]) -> Option<blake3::Hash> {
    let mut out = Encoder::default();
    out.list(parts, Encoder::part);
    (!parts.is_empty()).then(|| out.finish())
}

/// A kind is known by what it does, so its name, its looks and its place in the set leave no trace.
fn grid_digest(track: &TileTrack) -> blake3::Hash {
    let mut kinds = vec![None; track.set.tiles.len()];
    let mut played = |slot: &Slot| {
        let kind = &mut kinds[usize::from(slot.tile)];
        let kind = (*kind.get_or_insert_with(|| tile_digest(track.set.tile(slot.tile))))?;
        Some((slot.height, *kind.as_bytes(), slot.rotation))
    };
    let mut runs = Vec::<(u32, Vec<_>)>::new();
    for (count, stack) in tiles::runs(&track.grid) {
        let mut stack = Vec::from_iter(stack.iter().filter_map(&mut played));
        stack.sort_unstable();
        match runs.last_mut() {
            Some(last) if last.1 == stack => last.0 += count,
            _ => runs.push((count, stack)),
        }
    }
    let mut out = Encoder::default();
    out.text(TILES_VERSION);
    out.vector(&track.origin);
    out.vector(&track.set.size);
    out.whole(track.grid.columns() as u32);
    out.list(&runs, |out, (count, stack)| {
        out.whole(*count);
        out.list(stack, |out, (height, kind, rotation)| {
            out.0.extend(height.to_le_bytes());
            out.0.extend(kind);
            out.0.push(*rotation);
        });
    });
    out.finish()
}

/// Land is known by what shapes it. The roads that carve it have digests of their own.
pub(super) fn land_digest(sculpted: &Sculpted) -> blake3::Hash {
    let (terrain, mut out) = (&sculpted.terrain, Encoder::default());
    let (it, crater) = (&terrain.profile, sculpted.ground.world.land().crater());
    out.text(LAND_VERSION);
    out.whole(terrain.generator);
    out.vector(&terrain.position);
    out.0.extend(terrain.seed.to_le_bytes());
    out.whole(it.size);
    let shape = [it.relief, it.sea, it.mountains, it.hills, it.warmth];
    let impact = [
        it.crater_radius,
        it.wasteland_radius,
        crater.position.x,
        crater.position.y,
    ];
    shape
        .into_iter()
        .chain(impact)
        .for_each(|it| out.number(it));
    let heights = sculpted.heights.iter().flatten().map(|it| it.1);
    out.list(&Vec::from_iter(heights), |out, it| {
        out.0.extend(it.as_bytes())
    });
    out.list(&terrain.cities, |out, city| {
        out.vector(&city.position.with_z(city.radius));
        out.0.extend([city.hub, city.capitol].map(u8::from));
    });
    out.list(&terrain.strokes, |out, stroke| {
        let (brush, height, strength) = match *stroke {
            Stroke::Raise { height, .. } => (0, height, 1.0),
            Stroke::Smooth { strength, .. } => (1, 0.0, strength),
            Stroke::Flatten {
                height, strength, ..
            } => (2, height, strength),
            _ => (3, 0.0, 0.0),
        };
        let area = stroke.area();
        let [z, reach] = area.z.map_or([0.0; 2], |z| [z, area.reach]);
        out.0.push(brush);
        for number in [area.x, area.y, area.radius, height, strength, z, reach] {
            out.number(number);
        }
    });
    out.finish()
}

/// `None` for a tile that is only seen.
fn tile_digest(tile: &Tile) -> Option<blake3::Hash> {
    let (solid, mut out) = (tiles::solid(tile), Encoder::default());
    out.triangles(&solid);
    out.list(&tile.ways, |out, way| {
        way.ends.iter().for_each(|end| out.boundary(end));
        out.list(&way.path, Encoder::vector);
        out.number(way.width);
    });
    out.number(tile.penalty_seconds);
    out.0.extend([tile.is_start, tile.is_finish].map(u8::from));
    (!solid.triangles.is_empty() || !tile.ways.is_empty()).then(|| out.finish())
}

impl Encoder {
    fn finish(self) -> blake3::Hash {
        blake3::hash(&self.0)
    }

    fn whole(&mut self, number: impl Into<u32>) {
        self.0.extend(number.into().to_le_bytes());
    }

    /// Both zeros are one number.
    fn number(&mut self, number: f64) {
        self.0.extend((number + 0.0).to_le_bytes());
    }

    fn vector(&mut self, vector: &DVec3) {
        for part in vector.to_array() {
            self.number(part);
        }
    }

    fn text(&mut self, text: &str) {
        self.whole(text.len() as u32);
        self.0.extend(text.as_bytes());
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.whole(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }

    fn link(&mut self, place: Option<usize>) {
        self.whole(place.map_or(u32::MAX, |place| place as u32));
    }

    fn rules(&mut self, rules: &Rules) {
        self.whole(rules.laps);
        self.number(rules.gravity);
        self.list(&Vec::from_iter(&rules.settings), |out, (name, value)| {
            out.text(name);
            match value {
                Setting::Bool(value) => out.0.extend([0, u8::from(*value)]),
                Setting::Integer(value) => out.0.extend([1].into_iter().chain(value.to_le_bytes())),
                Setting::Number(value) => {
                    out.0.push(2);
                    out.number(*value);
                }
                Setting::Text(value) => {
                    out.0.push(3);
                    out.text(value);
                }
            }
        });
        for words in [&rules.moves, &rules.allowed] {
            let mut words = Vec::from_iter(words);
            words.sort();
            words.dedup();
            self.list(&words, |out, word| out.text(word));
        }
    }

    fn part(&mut self, part: &Part) {
        self.whole(part.contents as u32);
        match &part.solid {
            Solid::Brush(brush) => {
                self.0.push(0);
                self.list(&brush.sides, |out, side| {
                    out.list(&side.points, Self::vector);
                    out.whole(side.surface.bits());
                });
            }
            Solid::Patch(patch) => {
                self.0.push(1);
                self.whole(patch.width);
                self.list(&patch.points, Self::vector);
                self.whole(patch.surface.bits());
            }
            Solid::Triangles(mesh) => {
                self.0.push(2);
                self.triangles(mesh);
            }
            other => (self.0).extend(postcard::to_stdvec(other).unwrap_or_default()),
        }
    }

    /// By their corners, so that a seam in a picture, which splits vertices, is not counted.
    fn triangles(&mut self, mesh: &Triangles) {
        self.list(&mesh.triangles, |out, (corners, surface)| {
            for &corner in corners {
                out.vector(&mesh.positions[corner as usize]);
            }
            out.whole(surface.bits());
        });
    }

    fn boundary(&mut self, boundary: &Boundary) {
        let cell = <[i32; 3]>::from(boundary.cell);
        self.0.extend(cell.into_iter().flat_map(i32::to_le_bytes));
        self.0.push(boundary.side as u8);
    }

    fn entity(&mut self, entity: &Entity, place: &impl Fn(u32) -> Option<usize>) {
        let purpose = &entity.purpose;
        self.text(purpose.sort());
        self.vector(&entity.position);
        self.vector(&entity.angles);
        self.list(purpose.size().as_slice(), Self::vector);
        let links = Vec::from_iter(purpose.links().iter().filter_map(|&link| place(link)));
        self.list(&links, |out, &link| out.link(Some(link)));
        match purpose {
            Purpose::Gate { width, height } => {
                self.number(*width);
                self.number(*height);
            }
            Purpose::Trigger { by, .. } => self.whole(*by as u32),
            Purpose::Pad { velocity, .. } => self.vector(velocity),
            Purpose::Other { class, .. } => self.text(class),
            Purpose::Bonus { item, amount } => {
                self.text(item);
                self.number(*amount);
            }
            _ => {}
        }
    }

    fn shape_and_keys(&mut self, entity: &Entity, pieces: &[blake3::Hash]) {
        self.list(entity.inline.as_slice(), |out, inline| {
            out.whole(inline.model);
            out.vector(&inline.anchor);
            out.0.push(inline.solid.into());
        });
        self.list(pieces, |out, digest| out.0.extend(digest.as_bytes()));
        self.list(&entity.keys, |out, (key, value)| {
            out.text(key);
            out.text(value);
        });
    }

    fn route(&mut self, route: &Route, place: &impl Fn(u32) -> Option<usize>) {
        for link in [route.spawn, route.start, route.stop] {
            self.link(link.and_then(place));
        }
        self.0.push(route.in_order.into());
        self.list(&route.checkpoints, |out, it| {
            out.link(place(it.gate));
            out.0.extend([it.required, it.ends_stage].map(u8::from));
        });
    }
}
