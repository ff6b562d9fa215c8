//! The content hash: all that decides how a run goes, and nothing else.
//!
//! Numbers are little-endian, and each list and text follows its length. No id is hashed: an entity
//! is known by its place among those that matter, so a prop that came and went leaves no trace.

use chicane_collision::{Part, Solid};
use chicane_scene::DVec3;
use rayon::prelude::*;

use super::Map;
use crate::source::{Entity, Purpose, Route, Rules, Setting};

/// Any change to what is written below needs a new number here.
const VERSION: &str = "Chicane content 1";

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
            let compiled = self.compiled(piece)?;
            *built.digest.get_or_init(|| digest(&compiled.collision))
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
        out
    }
}

fn is_played(entity: &Entity) -> bool {
    !matches!(
        entity.purpose,
        Purpose::Prop { .. } | Purpose::Light { .. } | Purpose::SoundZone { .. }
    )
}

fn digest(parts: &[Part]) -> Option<blake3::Hash> {
    let mut out = Encoder::default();
    out.list(parts, Encoder::part);
    (!parts.is_empty()).then(|| out.finish())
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
            // By their corners, so that a seam in a picture, which splits vertices, is not counted.
            Solid::Triangles(mesh) => {
                self.0.push(2);
                self.list(&mesh.triangles, |out, (corners, surface)| {
                    for &corner in corners {
                        out.vector(&mesh.positions[corner as usize]);
                    }
                    out.whole(surface.bits());
                });
            }
            other => (self.0).extend(postcard::to_stdvec(other).unwrap_or_default()),
        }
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
            Purpose::Bonus { item, amount } => {
                self.text(item);
                self.number(*amount);
            }
            _ => {}
        }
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
