//! The faces that a car can touch. They are cut into small pieces, and a piece becomes a collider
//! only when the car comes near, so that a huge track starts at once.

use std::collections::BTreeSet;

use chicane_scene::{Collision, DVec3, Face, Mesh, Scene, Surface};
use rapier3d::{
    parry::partitioning::{Bvh, BvhBuildStrategy},
    prelude::*,
};

use crate::{land::Land, tiles::Tiles};

const PIECE_TRIANGLES: usize = 256;
/// How far from the car pieces are loaded: its length, and more than it moves in two steps.
pub const LOAD_RADIUS: f32 = 10.0;
/// Faces further than this from the start are left out: single precision fails there.
const FURTHEST: f32 = 100_000.0;
/// The flags that a car feels, besides road and wall.
const FELT: Surface =
    (Surface::GRIP.union(Surface::SLICK)).union(Surface::ICY.union(Surface::BOUNCE));
/// The share of its speed that a car keeps when it bounces.
pub const BOUNCE: f32 = 0.9;
/// Land is carved to lie under roads, so it is not meshed to look for road where one is this near.
const ON_PIECE: f32 = 1.0;
const USUAL_GRAVITY: f64 = 9.81;

pub struct Ground {
    /// The physics is in single precision, so it works around this point.
    origin: DVec3,
    pub metres_per_unit: f64,
    /// The gravity, as a share of the usual.
    pub weight: f32,
    pieces: Vec<Piece>,
    hierarchy: Bvh,
    grids: Vec<Tiles>,
    lands: Vec<Land>,
    /// Anywhere, even too far away to be loaded.
    pub has_road: bool,
}

struct Piece {
    triangles: Vec<Triangle>,
    surface: Surface,
    loaded: bool,
}

/// A point of the road.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Vector,
    pub up: Vector,
    pub surface: Surface,
}

impl Spot {
    /// A point in the air.
    pub fn bare(position: Vector, up: Vector) -> Self {
        let surface = Surface::empty();
        Self {
            position,
            up,
            surface,
        }
    }
}

pub fn narrow(vector: DVec3) -> Vector {
    Vector::from_array(vector.as_vec3().to_array())
}

pub fn widen(vector: Vector) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

pub fn surface_of(collider: &Collider) -> Surface {
    Surface::from_bits_truncate(collider.user_data as u32)
}

/// How well tyres hold a surface: 1 is usual.
pub fn grip_of(surface: Surface) -> f32 {
    let grips = [
        (Surface::SLICK, 0.03),
        (Surface::ICY, 0.3),
        (Surface::GRIP, 1.5),
    ];
    let grip = grips.into_iter().find(|grip| surface.contains(grip.0));
    grip.map_or(1.0, |grip| grip.1)
}

/// What a car feels of a face, if it collides.
pub fn felt(face: &Face, collision: Collision) -> Option<Surface> {
    match collision {
        Collision::Road => Some(face.flags & FELT | Surface::ROAD),
        Collision::Wall => Some(face.flags & FELT | Surface::WALL),
        _ => None,
    }
}

pub fn with_surface(collider: ColliderBuilder, surface: Surface) -> ColliderBuilder {
    let collider = collider.user_data(surface.bits().into());
    match surface.contains(Surface::BOUNCE) {
        true => collider
            .restitution(BOUNCE)
            .restitution_combine_rule(CoefficientCombineRule::Max),
        false => collider,
    }
}

/// For a format that stores no flags: gentle slopes are road, and the rest walls.
fn guess(sector: &Mesh, face: &Face) -> Collision {
    const GENTLE: f64 = 0.5;
    match Vec::from_iter(sector.outline(face))[..] {
        [a, b, c, ..] if (b - a).cross(c - a).normalize_or_zero().z.abs() > GENTLE => {
            Collision::Road
        }
        _ => Collision::Wall,
    }
}

impl Ground {
    pub fn new(scene: &Scene, origin: DVec3) -> Self {
        let (mut pieces, mut boxes) = (Vec::new(), Vec::new());
        let mut faces = scene.sectors.iter().flat_map(|sector| &sector.faces);
        // In a map, faces that stop nothing are meant so.
        let has_flags =
            scene.atmosphere.is_some() || faces.any(|face| face.collision != Collision::None);
        let mut has_road = false;
        let metres_per_unit = scene.metres_per_unit.unwrap_or(1.0);
        for sector in &scene.sectors {
            let surface_of = |face: &Face| {
                let collision = if has_flags {
                    face.collision
                } else {
                    guess(sector, face)
                };
                felt(face, collision)
            };
            let points = sector.positions.iter();
            let points = Vec::from_iter(points.map(|&it| narrow((it - origin) * metres_per_unit)));
            let surfaces = Vec::from_iter(sector.faces.iter().map(surface_of));
            for surface in BTreeSet::from_iter(surfaces.iter().copied().flatten()) {
                let mut triangles = Vec::new();
                has_road |= surface.contains(Surface::ROAD);
                let faces = sector.faces.iter().zip(&surfaces);
                for (face, _) in faces.filter(|it| *it.1 == Some(surface)) {
                    for corners in face.triangles() {
                        let corner = |index: usize| points[face.corners[corners[index]] as usize];
                        let (a, b, c) = (corner(0), corner(1), corner(2));
                        let near = a.abs().max(b.abs()).max(c.abs()).max_element() < FURTHEST;
                        if near && (b - a).cross(c - a).length_squared() > 1e-10 {
                            triangles.push(Triangle::new(a, b, c));
                        }
                    }
                }
                for triangles in triangles.chunks(PIECE_TRIANGLES) {
                    let corners = triangles.iter().flat_map(|it| [it.a, it.b, it.c]);
                    boxes.push(Aabb::from_points(corners));
                    pieces.push(Piece {
                        triangles: triangles.to_vec(),
                        surface,
                        loaded: false,
                    });
                }
            }
        }
        let grids = scene.grids.values();
        let grids = Vec::from_iter(grids.map(|it| Tiles::new(it, origin, metres_per_unit)));
        let lands = scene.terrains.values();
        let lands = Vec::from_iter(lands.map(|it| Land::new(it, origin, metres_per_unit)));
        Self {
            origin,
            metres_per_unit,
            weight: scene
                .gravity
                .map_or(1.0, |it| (it / USUAL_GRAVITY).max(0.0) as f32),
            pieces,
            has_road: has_road || grids.iter().any(Tiles::has_road) || !lands.is_empty(),
            grids,
            lands,
            hierarchy: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
        }
    }

    pub fn to_physics(&self, point: DVec3) -> Vector {
        narrow((point - self.origin) * self.metres_per_unit)
    }

    pub fn to_scene(&self, point: Vector) -> DVec3 {
        widen(point) / self.metres_per_unit + self.origin
    }

    pub fn load_around(&mut self, point: Vector, physics: &mut PhysicsWorld) {
        for land in &mut self.lands {
            land.load_around(point, physics);
        }
        let colliders = &mut physics.colliders;
        let around = Aabb::from_half_extents(point, Vector::splat(LOAD_RADIUS));
        for index in self.hierarchy.intersect_aabb(&around) {
            let piece = &mut self.pieces[index as usize];
            if std::mem::replace(&mut piece.loaded, true) {
                continue;
            }
            let corners = piece.triangles.iter().flat_map(|it| [it.a, it.b, it.c]);
            let indices = (0..piece.triangles.len() as u32).map(|it| [0, 1, 2].map(|n| 3 * it + n));
            if let Ok(mesh) = ColliderBuilder::trimesh(corners.collect(), indices.collect()) {
                colliders.insert(with_surface(mesh, piece.surface));
            }
        }
        for (surface, tile) in self.grids.iter_mut().flat_map(|it| it.load_around(point)) {
            colliders.insert(with_surface(tile, surface));
        }
    }

    /// The nearest road straight above or below a point.
    pub fn road_near(&self, point: Vector, reach: f32) -> Option<Spot> {
        // Lines and grids often lie exactly on seams, where a ray can slip between two faces.
        let beside = point + Vector::new(0.013, 0.007, 0.0);
        let ray = Ray::new(beside + Vector::Z * reach, Vector::NEG_Z);
        let column = Aabb::from_half_extents(beside, Vector::Z * reach);
        let pieces = self.hierarchy.intersect_aabb(&column);
        let roads = pieces.map(|index| &self.pieces[index as usize]);
        let roads = roads.filter(|it| it.surface.contains(Surface::ROAD));
        let roads = roads.flat_map(|road| road.triangles.iter().map(|&it| (it, road.surface)));
        let tiles = self.grids.iter().flat_map(|it| it.triangles_on(column));
        let hit = |(triangle, surface): (Triangle, Surface)| {
            let hit = triangle.cast_local_ray_and_get_normal(&ray, 2.0 * reach, true);
            Some((hit?, surface)).filter(|_| surface.contains(Surface::ROAD))
        };
        let rise = |hit: &RayIntersection| reach - hit.time_of_impact;
        let mut hits = Vec::from_iter(roads.chain(tiles).filter_map(hit));
        if hits.iter().all(|it| rise(&it.0).abs() > ON_PIECE) {
            let land = self.lands.iter().flat_map(|it| it.triangles_on(column));
            hits.extend(land.filter_map(hit));
        }
        let (hit, surface) =
            (hits.into_iter()).min_by(|a, b| rise(&a.0).abs().total_cmp(&rise(&b.0).abs()))?;
        Some(Spot {
            position: point + Vector::Z * rise(&hit),
            up: hit.normal,
            surface,
        })
    }

    /// Whether there may be anything to land on below a point.
    pub fn is_below(&self, point: Vector) -> bool {
        let column = Aabb::new(point.with_z(-FURTHEST), point);
        self.hierarchy.intersect_aabb(&column).next().is_some()
            || (self.grids.iter()).any(|it| !it.triangles_on(column).is_empty())
            || self.lands.iter().any(|it| it.reaches(point))
    }

    /// Whether a car at this point has sunk in the sea.
    pub fn is_under_water(&self, point: Vector) -> bool {
        self.lands.iter().any(|it| it.is_under_water(point))
    }
}

/// Makes the body slide over seams. A contact with the edge of the next face would push the car
/// backwards, so it is given the face's own normal. Rapier does that only within one mesh.
pub struct Seams;

impl PhysicsHooks for Seams {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = context.colliders;
        let meshes =
            [context.collider1, context.collider2].map(|it| colliders[it].shape().as_trimesh());
        let Some(contact) = context.rigid_mut() else {
            return;
        };
        let triangle = match meshes {
            [Some(mesh), _] => mesh.triangle(contact.manifold.subshape1),
            [_, Some(mesh)] => mesh.triangle(contact.manifold.subshape2),
            _ => return,
        };
        let normal = triangle.scaled_normal().normalize_or_zero();
        let agreement = normal.dot(*contact.normal);
        if agreement.abs() > 0.5 {
            *contact.normal = normal * agreement.signum();
        }
    }
}
