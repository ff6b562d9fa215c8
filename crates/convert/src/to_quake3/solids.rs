//! The brushes and patches that stand for a piece.

use std::collections::BTreeSet;

use chicane_collision::{
    self as collision, Bevelled, Brush, Contents, Plate,
    trace::{self, Facets},
};
use chicane_map::{
    Map, Source,
    source::{self, Shape},
};
use chicane_quake3::{
    bsp::{contents, surface},
    compile::{Corner, Finish, Lit, Patch},
};
use chicane_scene::{Bounds, Collision, DVec3, Id, Paint, Surface};
use rayon::prelude::*;

use super::{
    looks::{self, Look},
    losses::Loss,
    sheets,
    world::is_in_reach,
};

/// The most control points along a side of a patch that the game draws.
const LONGEST_PATCH: usize = 31;
/// The most planes in a patch's collision that Urban Terror's engine takes.
const PATCH_PLANES: usize = 2048;

/// A brush, in the game's units.
pub(super) struct Solid {
    pub from: Id,
    pub brush: Brush,
    pub bevelled: Bevelled,
    /// For each side.
    pub looks: Vec<Look>,
    /// Whether it is never a wall of the level.
    pub is_detail: bool,
}

#[derive(Default)]
pub(super) struct Solids {
    pub brushes: Vec<Solid>,
    /// Their finish is yet to be filled in.
    pub patches: Vec<(Look, Patch)>,
    pub losses: BTreeSet<Loss>,
}

impl Solid {
    pub fn new(from: Id, brush: Brush, looks: Vec<Look>) -> Result<Self, Loss> {
        let bevelled = brush.bevelled().ok_or(Loss::NoShape)?;
        (is_in_reach(bevelled.bounds).then_some(())).ok_or(Loss::TooFar)?;
        Ok(Self {
            from,
            brush,
            bevelled,
            looks,
            is_detail: true,
        })
    }

    pub fn is_opaque(&self) -> bool {
        self.looks[0].flags.contents & (contents::SOLID | contents::TRANSLUCENT) == contents::SOLID
    }

    /// Whether no trace should meet it: it is decoration, or only tells Radiant's compiler something.
    pub fn is_air(&self) -> bool {
        let flags = self.looks[0].flags;
        let is_hint = flags.surface & (surface::HINT | surface::SKIP) != 0;
        flags.contents == 0
            || flags.contents & (contents::ORIGIN | contents::AREA_PORTAL) != 0
            || (is_hint && flags.named_contents().is_none())
    }
}

impl Solids {
    pub fn bounds(&self) -> Bounds {
        let patches = self.patches.iter().map(|it| it.1.bounds());
        let brushes = self.brushes.iter().map(|it| it.bevelled.bounds);
        brushes.chain(patches).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The box around all but decoration.
    pub fn felt_bounds(&self) -> Bounds {
        let patches = self.patches.iter().filter(|it| it.0.flags.contents != 0);
        let brushes = self.brushes.iter().filter(|it| !it.is_air());
        let boxes = brushes
            .map(|it| it.bevelled.bounds)
            .chain(patches.map(|it| it.1.bounds()));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }

    fn add(&mut self, solid: Result<Solid, Loss>) {
        match solid {
            Ok(solid) => self.brushes.push(solid),
            Err(loss) => drop(self.losses.insert(loss)),
        }
    }

    fn add_plates(&mut self, from: Id, triangles: Vec<([DVec3; 3], Surface)>) {
        let triangles = triangles.into_iter().filter_map(|(corners, surface)| {
            let is_near = is_in_reach(Bounds::of(corners));
            self.losses.extend((!is_near).then_some(Loss::TooFar));
            is_near.then(|| (corners, Look::unseen(surface, Some(Contents::Solid))))
        });
        let solid = |plate: &Plate<Look>| {
            let brush = plate.brush(Surface::empty());
            let looks = vec![plate.kind; brush.sides.len()];
            Solid::new(from, brush, looks).ok()
        };
        let plates = Plate::covering(triangles);
        self.brushes.par_extend(plates.par_iter().filter_map(solid));
    }

    fn add_patch(&mut self, look: Look, sheet: &source::Sheet, source: &Source, scale: f64) {
        let corners = sheet.points.iter().zip(sheet.places(source));
        let corners = corners.map(|(&point, uv)| Corner {
            position: point * scale,
            uv: uv.as_vec2(),
            ..Corner::default()
        });
        let patch = Patch {
            finish: Finish {
                shader: 0,
                lit: Lit::Unseen,
                shade: None,
            },
            width: sheet.width as usize,
            corners: corners.collect(),
        };
        if !is_in_reach(patch.bounds()) {
            self.losses.insert(Loss::TooFar);
        } else if !fits_the_game(&patch) {
            self.losses.insert(Loss::LargePatch);
        } else {
            self.patches.push((look, patch));
        }
    }
}

fn fits_the_game(patch: &Patch) -> bool {
    let points = patch.corners.iter().map(|it| it.position.as_vec3().into());
    let solid = trace::Patch {
        width: patch.width as u32,
        points: points.collect(),
        ..trace::Patch::default()
    };
    // The game builds it even for a patch that stops nothing.
    patch.width.max(patch.corners.len() / patch.width) <= LONGEST_PATCH
        && Facets::new(&solid, 0).is_ok_and(|it| it.planes.len() <= PATCH_PLANES)
}

pub(super) fn scaled(mut brush: Brush, scale: f64) -> Brush {
    (brush.sides.iter_mut()).for_each(|side| side.points = side.points.map(|it| it * scale));
    brush
}

pub(super) fn paint(source: &Source, material: Option<u32>) -> Paint {
    let material = material.filter(|it| source.materials.contains_key(it));
    material.map_or(looks::GREY, Paint::Material)
}

/// The brush of a brush piece, with a look for each side.
fn of_brush(source: &Source, brush: &source::Brush, is_owned: bool) -> (Brush, Vec<Look>) {
    let filling = brush.solid.then_some(brush.contents);
    let look = |side: &source::BrushSide| {
        Look::new(
            source,
            paint(source, side.material),
            side.surface,
            filling,
            is_owned,
        )
    };
    (brush.shape(), brush.sides.iter().map(look).collect())
}

/// The brushes of a box, ramp or curve, out of its compiled parts.
pub(super) fn of_block(
    source: &Source,
    material: Option<u32>,
    brush: &Brush,
    filling: Option<Contents>,
) -> Vec<Look> {
    let paint = paint(source, material);
    let look = |side: &collision::Side| Look::new(source, paint, side.surface, filling, false);
    brush.sides.iter().map(look).collect()
}

/// `is_owned` is whether it is part of an entity, and not of the world.
pub(super) fn of_piece(map: &Map, number: u32, scale: f64, is_owned: bool) -> Solids {
    let (source, from, mut solids) = (map.source(), Id::Piece(number), Solids::default());
    let piece = &source.pieces[&number];
    let solid = |brush: Brush, looks: Vec<Look>, is_detail: bool| {
        let is_clear = looks.iter().any(|it| it.lets_light_through(source));
        let solid = Solid::new(from, scaled(brush, scale), looks)?;
        let is_detail = is_detail || is_clear;
        Ok(Solid { is_detail, ..solid })
    };
    match &piece.shape {
        Shape::Level(_) => {}
        Shape::Brush(brush) => {
            let (shape, looks) = of_brush(source, brush, is_owned);
            solids.add(solid(shape, looks, brush.detail));
        }
        Shape::Patch(sheet) => {
            let (paint, filling) = (
                paint(source, sheet.material),
                sheet.solid.then_some(sheet.contents),
            );
            let look = Look::new(source, paint, sheet.surface, filling, is_owned);
            solids.add_patch(look, sheet, source, scale);
        }
        _ => {
            let compiled = map.compiled(number).unwrap_or_default();
            let mut triangles = Vec::new();
            for part in &compiled.collision {
                if let collision::Solid::Brush(brush) = &part.solid {
                    let material = piece.block().and_then(|it| it.material);
                    let looks = of_block(source, material, brush, Some(part.contents));
                    let is_wall = matches!(piece.shape, Shape::Box(_) | Shape::Ramp(_));
                    solids.add(solid(brush.clone(), looks, !is_wall));
                } else {
                    let own = part.triangles().into_iter();
                    triangles.extend(own.map(|it| (it.corners.map(|at| at * scale), it.surface)));
                }
            }
            if let Some(track) = map.track(number) {
                let faces =
                    sheets::of_tiles(track, scale).filter(|it| it.0.collision != Collision::None);
                triangles.extend(
                    faces.map(|(face, corners)| (corners.map(|it| it.position), face.flags)),
                );
            }
            solids.add_plates(from, triangles);
        }
    }
    solids
}
