//! A map as a Radiant source, in which all that is seen is a side of a brush, or a patch.

use std::sync::Arc;

use chicane_collision::{self as collision, Contents, Plane, Plate};
use chicane_map::{
    Source, compile,
    source::{BrushSide, Piece, Shape},
};
use chicane_quake3::{
    bsp::contents,
    compile::Corner,
    radiant::{Brush, Face, Mapping, Object, Patch},
};
use chicane_scene::{Bounds, Collision, DVec2, DVec3, Id, Scene, Surface};
use glam::DVec4;

use super::{
    looks::{Look, Looks},
    losses::{Loss, Losses},
    sheets,
    solids::{self, Solid},
    world::{Body, World},
};
use crate::ExportError;

/// Two rows whose products with (x, y, z, 1) are a point's place on a picture.
type Axes = [DVec4; 2];

/// A side's look, and how its picture lies if it has one.
type Dress = (Look, Option<Axes>);

pub(super) fn objects(
    world: &World,
    scene: &Scene,
    looks: &mut Looks,
    losses: &mut Losses,
) -> Result<Vec<Object>, ExportError> {
    if world.base.is_some() {
        return Err(ExportError::LevelAsSource);
    }
    looks.is_for_source = true;
    let (air, mut entities) = (
        Bounds::of(world.sky.concat()),
        Vec::from_iter(&world.entities),
    );
    for light in &world.for_compiler {
        let place = Bounds::of(light.1.vector("origin"));
        match air.is_empty() || air.touches(place) {
            true => entities.push(light),
            false => losses.add(Loss::StrayLight, light.0),
        }
    }
    let mut objects = Vec::from_iter(entities.iter().map(|(_, entity)| Object {
        entity: entity.clone(),
        ..Object::default()
    }));
    for body in &world.bodies {
        let mut writer = Writer {
            world,
            scene,
            looks,
            object: &mut objects[body.entity],
        };
        writer.add_body(body);
    }
    let props = (0..scene.props.len() as u32).filter_map(|it| scene.owners.owner_of(Id::Prop(it)));
    props.for_each(|id| losses.add(Loss::PropInSource, id));
    losses.of_source(&objects);
    Ok(objects)
}

struct Writer<'a, 'b> {
    world: &'a World<'a>,
    scene: &'a Scene,
    looks: &'a mut Looks<'b>,
    object: &'a mut Object,
}

/// What the triangles of a plate share.
struct Coat {
    look: Look,
    axes: Axes,
    corners: [Corner; 3],
}

impl PartialEq for Coat {
    /// Whole repeats make no difference.
    fn eq(&self, other: &Self) -> bool {
        let slip = |it: Corner| {
            DVec2::from(self.axes.map(|axis| axis.dot(it.position.extend(1.0)))) - it.uv.as_dvec2()
        };
        let repeats = slip(other.corners[0]).round();
        let fits = other
            .corners
            .iter()
            .all(|&it| slip(it).abs_diff_eq(repeats, 1e-3));
        self.look == other.look && (fits || self.look == self.look.hidden())
    }
}

fn axes(source: &Source, corners: &[Corner; 3]) -> Axes {
    let side = BrushSide {
        points: corners.map(|it| it.position),
        uvs: Some(corners.map(|it| it.uv.as_dvec2().into())),
        ..BrushSide::default()
    };
    side.axes(source)
}

impl Writer<'_, '_> {
    fn add_body(&mut self, body: &Body) {
        let source = self.world.map.source();
        self.object.entity.remove("model");
        for solids in body
            .solids
            .brushes
            .chunk_by(|one, other| one.from == other.from)
        {
            let piece = match solids[0].from {
                Id::Piece(number) => Some((number, &source.pieces[&number])),
                _ => None,
            };
            match piece {
                Some((number, piece)) if piece.block().is_some() => self.add_blocks(number, solids),
                // These were joined with no regard to their pictures.
                Some((_, piece)) if piece.brush().is_none() => {}
                _ => solids
                    .iter()
                    .for_each(|it| self.add_whole(it, piece.map(|it| &**it.1))),
            }
        }
        for &number in &body.pieces {
            match &source.pieces[&number].shape {
                Shape::Brush(_) | Shape::Patch(_) => {}
                Shape::Box(_) | Shape::Ramp(_) | Shape::Curve { .. } => self.add_decoration(number),
                _ => self.add_plates(number),
            }
        }
        for (look, patch) in &body.solids.patches {
            self.object.patches.push(Patch {
                shader: self.looks.short_name(*look),
                width: patch.width,
                points: patch.corners.iter().map(|it| it.position).collect(),
                uvs: patch.corners.iter().map(|it| it.uv.as_dvec2()).collect(),
            });
        }
        // A compiler takes the origin of a model from a brush.
        let mut firsts = body
            .solids
            .brushes
            .iter()
            .map(|it| it.looks[0].flags.contents);
        if self.object.entity.remove("origin").is_some()
            && body.origin != DVec3::ZERO
            && !firsts.any(|it| it & contents::ORIGIN != 0)
        {
            let corners = Bounds::of([body.origin - 8.0, body.origin + 8.0]).corners();
            let pivot = collision::Brush::cuboid(corners, Surface::empty());
            let faces = pivot
                .sides
                .iter()
                .filter_map(|it| face(it, "common/origin".into(), None));
            let (faces, detail) = (faces.collect(), false);
            self.object.brushes.push(Brush { faces, detail });
        }
    }

    fn add(
        &mut self,
        brush: &collision::Brush,
        dresses: impl Iterator<Item = Dress>,
        detail: bool,
    ) {
        let sides = brush.sides.iter().zip(dresses);
        let faces =
            sides.filter_map(|(side, (look, axes))| face(side, self.looks.short_name(look), axes));
        let faces = faces.collect();
        self.object.brushes.push(Brush { faces, detail });
    }

    /// A brush piece, a trigger or a wall of the sky box.
    fn add_whole(&mut self, solid: &Solid, piece: Option<&Piece>) {
        let (brush, source, scale) = (
            piece.and_then(Piece::brush),
            self.looks.source,
            self.world.scale,
        );
        let dresses = solid.looks.iter().enumerate().map(|(side, &look)| {
            let axes = brush.map(|it| it.sides[side].axes(source));
            (
                look,
                axes.map(|axes| axes.map(|it| (it.truncate() / scale).extend(it.w))),
            )
        });
        let is_detail = brush.is_some_and(|it| it.detail);
        self.add(&solid.brush, dresses, is_detail);
    }

    /// Each side takes the picture of the face that lies in it, and is unseen if none does.
    fn add_blocks(&mut self, piece: u32, solids: &[Solid]) {
        let drawn = sheets::of_piece(self.scene, piece, self.world.scale).filter(|it| it.0.drawn);
        let drawn = Vec::from_iter(drawn.filter_map(|(_, corners)| {
            let points = corners.map(|it| it.position);
            Some((
                points.iter().sum::<DVec3>() / 3.0,
                Plane::through(points)?.normal,
                corners,
            ))
        }));
        for solid in solids {
            let around = Bounds::of([
                solid.bevelled.bounds.min - 1.0,
                solid.bevelled.bounds.max + 1.0,
            ]);
            let near = drawn.iter().filter(|it| around.touches(Bounds::of([it.0])));
            let near = Vec::from_iter(near.filter(|it| solid.brush.contains(it.0, 0.1)));
            let dresses = solid
                .brush
                .planes()
                .zip(&solid.looks)
                .map(|(plane, &look)| {
                    let lies_in = |it: &&&(DVec3, DVec3, _)| {
                        plane.height(it.0) > -0.1 && plane.normal.dot(it.1) > 0.99
                    };
                    match near.iter().find(lies_in) {
                        Some(found) => (look, Some(axes(self.world.map.source(), &found.2))),
                        None => (look.hidden(), None),
                    }
                });
            self.add(&solid.brush, dresses, solid.is_detail);
        }
    }

    /// The brushes of a block that has none, or that shows over clip brushes.
    fn add_decoration(&mut self, number: u32) {
        let source = self.world.map.source();
        let mut piece = Piece::clone(&source.pieces[&number]);
        let (block, was_clipped) = match &mut piece.shape {
            Shape::Box(block) | Shape::Ramp(block) => (block, false),
            Shape::Curve { curve, block } => (block, std::mem::take(&mut curve.clip)),
            _ => return,
        };
        let is_hidden = matches!(block.contents, Contents::PlayerClip | Contents::Trigger);
        let is_clipped = was_clipped && block.contents.stops_cars();
        if is_hidden || (std::mem::replace(&mut block.solid, true) && !is_clipped) {
            return;
        }
        let material = block.material;
        let mut alone = Source::default();
        alone.identity = source.identity.clone();
        alone.pieces.insert(number, Arc::new(piece));
        let parts = compile::piece(&alone, number, &[]).collision.into_iter();
        let solids = parts.filter_map(|part| {
            let collision::Solid::Brush(brush) = part.solid else {
                return None;
            };
            let looks = solids::of_block(source, material, &brush, None);
            Solid::new(
                Id::Piece(number),
                solids::scaled(brush, self.world.scale),
                looks,
            )
            .ok()
        });
        self.add_blocks(number, &Vec::from_iter(solids));
    }

    fn add_plates(&mut self, piece: u32) {
        let source = self.looks.source;
        let triangles = sheets::of_piece(self.scene, piece, self.world.scale);
        let triangles =
            triangles
                .filter(|it| sheets::is_near(&it.1))
                .filter_map(|(face, corners)| {
                    let filling = (face.collision != Collision::None).then_some(Contents::Solid);
                    let look = match face.drawn {
                        true => Look::of_face(source, face, filling),
                        false => Look::unseen(face.flags, Some(filling?)),
                    };
                    let axes = axes(source, &corners);
                    Some((
                        corners.map(|it| it.position),
                        Coat {
                            look,
                            axes,
                            corners,
                        },
                    ))
                });
        for plate in Plate::covering(triangles) {
            let Coat { look, axes, .. } = plate.kind;
            let dresses = [(look, Some(axes))]
                .into_iter()
                .chain(std::iter::repeat((look.hidden(), None)));
            self.add(&plate.brush(Surface::empty()), dresses, true);
        }
    }
}

fn face(side: &collision::Side, shader: String, axes: Option<Axes>) -> Option<Face> {
    let (Plane { normal, distance }, [a, b, c]) = (side.plane()?, side.points);
    let mut rows = [[1.0 / 64.0, 0.0, 0.0], [0.0, 1.0 / 64.0, 0.0]];
    if let Some(Mapping::Matrix(exact)) = axes.map(|it| Mapping::matrix(it, normal, distance)) {
        rows =
            exact.map(|[x, y, shift]| [x, y, shift.fract()].map(|it| (it * 1e10).round() / 1e10));
    }
    Some(Face {
        points: [c, b, a].map(|it| (it * 1e6).round() / 1e6),
        shader,
        mapping: Mapping::Matrix(rows),
    })
}
