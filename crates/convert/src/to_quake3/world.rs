//! A map sorted into the game's entities and models, in the game's units.

use std::collections::BTreeSet;

use chicane_collision::{Brush, Contents};
use chicane_map::{Map, source::Inline};
use chicane_quake3::{
    bsp::{Bsp, contents},
    compile::{MOST_MODELS, REACH, UNITS_PER_METRE, is_in_view},
    entities::{self, Entity},
};
use chicane_scene::{Bounds, DVec3, Id, Surface};
use rayon::prelude::*;

use super::{
    looks::Look,
    losses::{Loss, Losses},
    race,
    solids::{self, Solid, Solids},
};
use crate::{ExportError, quake_entities::Body as Volume};

/// The most faces that a level is compiled from, counting those of every prop and tile.
pub(crate) const MOST_FACES: usize = 1_000_000;
/// How far from the origin things may lie, which leaves room for the sky around them.
pub(super) const ROOM: f64 = REACH - 511.0;

pub(super) struct World<'a> {
    pub map: &'a Map,
    /// How many of the game's units one of the map's is.
    pub scale: f64,
    /// The world first, each with what it stands for.
    pub entities: Vec<(Id, Entity)>,
    /// Lights and the like, which only a source holds.
    pub for_compiler: Vec<(Id, Entity)>,
    /// The world first, and then each new model.
    pub bodies: Vec<Body>,
    /// The imported level.
    pub base: Option<Bsp>,
    /// Its file, if no entity was changed.
    pub original: Option<&'a [u8]>,
    /// The sides of the sky box that face inwards, if it has one.
    pub sky: Vec<Vec<DVec3>>,
}

/// The geometry of one entity.
#[derive(Default)]
pub(super) struct Body {
    /// Its place in [`World::entities`].
    pub entity: usize,
    pub origin: DVec3,
    pub pieces: Vec<u32>,
    pub solids: Solids,
}

pub(super) fn is_in_reach(bounds: Bounds) -> bool {
    bounds.min.cmpge(DVec3::splat(-ROOM)).all() && bounds.max.cmple(DVec3::splat(ROOM)).all()
}

/// An imported level stays in its own units, whatever the map says of them.
pub(super) fn scale(map: &Map) -> f64 {
    let source = map.source();
    (source.level()).map_or(UNITS_PER_METRE * source.identity.metres_per_unit, |_| 1.0)
}

impl<'a> World<'a> {
    pub fn new(map: &'a Map, losses: &mut Losses) -> Result<Self, ExportError> {
        let (source, scale) = (map.source(), scale(map));
        if count_faces(map, scale) > MOST_FACES {
            return Err(ExportError::TooManyFaces);
        }
        let file = (source.level()).map(|it| source.files.get(&it.1.original));
        let file = file.map(|it| it.map_or(&[][..], |bytes| bytes));
        let base = file
            .map(Bsp::read)
            .transpose()
            .map_err(ExportError::Level)?;
        // The content hash stands for the stored hull, so nothing else may be played.
        if base.as_ref().map(Bsp::hull).as_ref() != map.hull().as_deref() {
            return Err(ExportError::OtherLevel);
        }
        // The game would stop as it loads such a level.
        for (&entity, record) in &source.entities {
            if let (Some(base), Some(Inline { model, .. })) = (&base, record.inline)
                && model as usize >= base.models.len()
            {
                return Err(ExportError::NoSuchModel { entity, model });
            }
        }
        let found = race::entities(map, scale);
        losses.of_entities(found.losses);
        let mut world = Self {
            map,
            scale,
            entities: Vec::new(),
            for_compiler: Vec::new(),
            bodies: Vec::new(),
            base,
            original: file.filter(|_| found.is_original),
            sky: Vec::new(),
        };

        let owned = found.list.iter().flat_map(|item| match &item.body {
            Volume::Pieces(pieces) => &pieces[..],
            _ => &[],
        });
        let owned = BTreeSet::from_iter(owned);
        let is_free = |number: &u32| !owned.contains(number);
        let free = source.pieces.keys().copied().filter(is_free).collect();
        world.bodies.push(world.body(free, false, losses));
        for item in found.list {
            let origin = item.entity.vector("origin").unwrap_or_default();
            let body = match item.body {
                _ if !is_in_reach(Bounds::of([origin])) => {
                    losses.add(Loss::TooFar, item.from);
                    continue;
                }
                Volume::Pieces(pieces) => world.body(pieces, true, losses),
                Volume::Box(corners) => {
                    let solid = Solid::new(
                        item.from,
                        Brush::cuboid(corners, Surface::empty()),
                        vec![Look::trigger(); 6],
                    );
                    let mut body = Body::default();
                    (body.solids.brushes)
                        .extend(solid.map_err(|it| losses.add(it, item.from)).ok());
                    body
                }
                _ => {
                    match item.for_compiler {
                        true => world.for_compiler.push((item.from, item.entity)),
                        false => world.entities.push((item.from, item.entity)),
                    }
                    continue;
                }
            };
            world.add_model(item.from, item.entity, Body { origin, ..body }, losses);
        }
        Ok(world)
    }

    fn body(&self, pieces: Vec<u32>, is_owned: bool, losses: &mut Losses) -> Body {
        let of_piece = |&piece: &u32| solids::of_piece(self.map, piece, self.scale, is_owned);
        let mut body = Body::default();
        for (&piece, solids) in pieces
            .iter()
            .zip(pieces.par_iter().map(of_piece).collect::<Vec<_>>())
        {
            let is_hidden = |base| !is_in_view(base, solids.bounds());
            if !is_owned && !solids.bounds().is_empty() && self.base.as_ref().is_some_and(is_hidden)
            {
                losses.add(Loss::Outside, Id::Piece(piece));
            }
            (solids.losses.iter()).for_each(|&loss| losses.add(loss, Id::Piece(piece)));
            body.solids.brushes.extend(solids.brushes);
            body.solids.patches.extend(solids.patches);
        }
        Body { pieces, ..body }
    }

    /// The number that the next model gets.
    pub fn next_model(&self) -> usize {
        self.base.as_ref().map_or(1, |it| it.models.len()) + self.bodies.len() - 1
    }

    fn add_model(&mut self, from: Id, mut entity: Entity, mut body: Body, losses: &mut Losses) {
        if body.solids.bounds().is_empty() {
            // The game stops at a trigger or door that has no model.
            return losses.add(Loss::NoShape, from);
        } else if self.next_model() >= MOST_MODELS {
            return losses.add(Loss::TooManyModels, from);
        }
        let is_pivot = |it: &&Solid| it.looks[0].flags.contents & contents::ORIGIN != 0;
        if let Some(pivot) = body.solids.brushes.iter().find(is_pivot) {
            let centre = pivot.bevelled.bounds.centre();
            entity.set("origin", entities::numbers(&centre.to_array()));
        }
        entity.set("model", format!("*{}", self.next_model()));
        (body.entity, body.origin) = (
            self.entities.len(),
            entity.vector("origin").unwrap_or_default(),
        );
        self.entities.push((from, entity));
        self.bodies.push(body);
    }

    /// What fills a piece, if it is not decoration.
    pub fn filling(&self, piece: u32) -> Option<Contents> {
        let compiled = self.map.compiled(piece)?;
        compiled.collision.first().map(|it| it.contents)
    }
}

fn count_faces(map: &Map, scale: f64) -> usize {
    let source = map.source();
    let pieces = source.pieces.par_iter().filter(|it| it.1.level().is_none());
    let pieces = pieces.filter_map(|it| Some(map.compiled(*it.0)?.mesh.faces.len()));
    let tiles = map.tracks().flat_map(|track| {
        let near = |it: &_| is_in_reach(Bounds::of([track.point(*it, DVec3::ZERO) * scale]));
        (track.grid.bricks().filter(near)).map(|it| track.tile(it).mesh.faces.len())
    });
    pieces.sum::<usize>() + tiles.sum::<usize>()
}
