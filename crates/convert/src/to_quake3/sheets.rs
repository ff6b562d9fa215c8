//! The triangles that are drawn: those of the scene, so that the level looks like the map.

use std::collections::BTreeMap;

use chicane_collision::Contents;
use chicane_quake3::compile::{Corner, Finish, Lit, Plan, Shade, Sheet};
use chicane_scene::{Bounds, Collision, DMat3, DVec3, Face, Id, Mesh, Scene, tiles::TileTrack};
use glam::{DAffine3, Vec2, Vec3};

use super::{
    looks::{Look, Looks},
    losses::{Loss, Losses},
    world::{MOST_FACES, World, is_in_reach},
};

/// A triangle in the game's units, with the face that it is half or all of.
pub(super) type Triangle<'a> = (&'a Face, [Corner; 3]);

fn of_mesh(mesh: &Mesh, placement: DAffine3) -> impl Iterator<Item = Triangle<'_>> {
    let halves = mesh
        .faces
        .iter()
        .flat_map(|it| it.triangles().iter().map(move |half| (it, half)));
    halves.map(move |(face, half)| {
        let vertices = half.map(|corner| face.corners[corner] as usize);
        let [a, b, c] = vertices.map(|it| placement.transform_point3(mesh.positions[it]));
        let flat = (b - a).cross(c - a).normalize_or(DVec3::Z);
        // Whole repeats are dropped, which keeps far pictures sharp.
        let repeats = Vec2::from(face.uv[0]).map(|it| (it / 32.0).round() * 32.0);
        let corner = |at: usize| {
            let normal = mesh
                .normals
                .get(vertices[at])
                .map(|&it| Vec3::from(it).as_dvec3());
            let normal = normal.and_then(|it| placement.transform_vector3(it).try_normalize());
            Corner {
                position: [a, b, c][at],
                normal: normal.unwrap_or(flat).as_vec3(),
                uv: Vec2::from(face.uv[half[at]]) - repeats,
            }
        };
        (face, [0, 1, 2].map(corner))
    })
}

fn placement(rotation: DMat3, position: DVec3, scale: f64) -> DAffine3 {
    DAffine3::from_mat3_translation(rotation * scale, position * scale)
}

pub(super) fn of_tiles(track: &TileTrack, scale: f64) -> impl Iterator<Item = Triangle<'_>> {
    track.grid.bricks().flat_map(move |brick| {
        let placement = placement(brick.turn(), track.floor(brick.cell), scale);
        // Of a far tile, one triangle is enough to report it.
        let is_near = is_in_reach(Bounds::of([placement.translation]));
        of_mesh(&track.tile(brick).mesh, placement).take(if is_near { usize::MAX } else { 1 })
    })
}

pub(super) fn of_piece(
    scene: &Scene,
    piece: u32,
    scale: f64,
) -> impl Iterator<Item = Triangle<'_>> {
    let (mesh, track) = (scene.sectors.get(piece as usize), scene.grids.get(&piece));
    let placement = placement(DMat3::IDENTITY, DVec3::ZERO, scale);
    let own = mesh.into_iter().flat_map(move |it| of_mesh(it, placement));
    own.chain(track.into_iter().flat_map(move |it| of_tiles(it, scale)))
}

pub(super) fn is_near(corners: &[Corner; 3]) -> bool {
    is_in_reach(Bounds::of(corners.map(|it| it.position)))
}

/// Triangles by the piece that they share lightmaps within, and their finish.
#[derive(Default)]
struct Sorted(BTreeMap<(Option<u32>, Finish), Vec<[Corner; 3]>>);

impl Sorted {
    fn add(&mut self, piece: Option<u32>, finish: Finish, corners: [Corner; 3]) {
        self.0.entry((piece, finish)).or_default().push(corners);
    }

    fn add_piece(&mut self, world: &World, scene: &Scene, number: u32, looks: &mut Looks) -> bool {
        let source = world.map.source();
        let (piece, filling) = (&source.pieces[&number], world.filling(number));
        if piece.level().is_some() || piece.sheet().is_some() {
            return true;
        }
        // What shows over clip brushes is decoration.
        let filling = filling.filter(|it| *it != Contents::PlayerClip || piece.brush().is_some());
        let look = |face: &Face| {
            let filling =
                filling.or((face.collision != Collision::None).then_some(Contents::Solid));
            Look::of_face(source, face, filling)
        };
        let triangles = || of_piece(scene, number, world.scale);
        let shows_sky = piece.brush().is_some() && triangles().any(|it| look(it.0).is_sky(source));
        let (group, mut is_whole) = (piece.brush().is_none().then_some(number), true);
        for (face, corners) in triangles() {
            let look = look(face);
            if !is_near(&corners) {
                is_whole = false;
            } else if face.drawn || (look.is_sky(source) && piece.brush().is_some()) {
                self.add(group, looks.finish(look), corners);
            } else if group.is_none() && !shows_sky && look.is_caulk(source) {
                let (shader, lit, shade) = (0, Lit::Unseen, Some(Shade::default()));
                self.add(group, Finish { shader, lit, shade }, corners);
            }
        }
        is_whole
    }

    fn add_props(&mut self, world: &World, scene: &Scene, looks: &mut Looks, losses: &mut Losses) {
        let mut room = MOST_FACES;
        for (number, prop) in (0..).zip(&scene.props) {
            let id = scene
                .owners
                .owner_of(Id::Prop(number))
                .unwrap_or(Id::Prop(number));
            let Some(mesh) = prop.model.map(|it| &scene.models[it as usize].mesh) else {
                continue;
            };
            let Some(rest) = room.checked_sub(mesh.faces.len()) else {
                losses.add(Loss::TooManyProps, id);
                continue;
            };
            room = rest;
            let placement = placement(prop.rotation, prop.position, world.scale);
            for (face, corners) in of_mesh(mesh, placement).filter(|it| it.0.drawn) {
                let mut look = Look::of_face(world.map.source(), face, None);
                look.is_prop = true;
                match is_near(&corners) {
                    true => self.add(None, looks.finish(look), corners),
                    false => losses.add(Loss::TooFar, id),
                }
            }
        }
    }

    fn add_sky(&mut self, sides: &[Vec<DVec3>], looks: &mut Looks) {
        for side in sides {
            let normal = (side[1] - side[0])
                .cross(side[2] - side[0])
                .normalize()
                .as_vec3();
            let corner = |at: usize| Corner {
                position: side[at],
                normal,
                uv: Vec2::ZERO,
            };
            for half in [[0, 1, 2], [0, 2, 3]] {
                self.add(None, looks.finish(Look::sky()), half.map(corner));
            }
        }
    }
}

pub(super) fn add(
    plan: &mut Plan,
    world: &World,
    scene: &Scene,
    looks: &mut Looks,
    losses: &mut Losses,
) {
    let all = [&mut plan.world].into_iter().chain(&mut plan.models);
    for (model, (shapes, body)) in all.zip(&world.bodies).enumerate() {
        let mut sorted = Sorted::default();
        for &piece in &body.pieces {
            if !sorted.add_piece(world, scene, piece, looks) {
                losses.add(Loss::TooFar, Id::Piece(piece));
            }
        }
        if model == 0 {
            sorted.add_props(world, scene, looks, losses);
            sorted.add_sky(&world.sky, looks);
        }
        let sheet = |((_, finish), triangles)| Sheet { finish, triangles };
        shapes.sheets = sorted.0.into_iter().map(sheet).collect();
    }
    plan.shaders = looks.records();
}
