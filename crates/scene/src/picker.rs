//! Finds things in a scene by ray and by place.

mod columns;

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::{Arc, OnceLock},
};

use glam::DVec3;

use crate::{
    Bounds, Changes, Collision, Face, Id, Mesh, Ray, Scene,
    hierarchy::Hierarchy,
    tiles::{TileSet, TileTrack},
};

/// Looking from a little above finds the road that a prop has sunk into, not a valley below.
pub(crate) const SUNK: f64 = 2.0;

/// An index over one [`Scene`]. Tell it of every change to that scene.
#[derive(Debug, Default)]
pub struct Picker {
    sectors: Hierarchy,
    props: Hierarchy,
    /// A mesh's tree is built when a ray first reaches it, so opening and editing cost nothing.
    sector_faces: Vec<OnceLock<Hierarchy>>,
    model_faces: Vec<OnceLock<Hierarchy>>,
    grids: BTreeMap<u32, GridIndex>,
    land: Bounds,
}

#[derive(Debug)]
struct GridIndex {
    set: Arc<TileSet>,
    tile_faces: Vec<OnceLock<Hierarchy>>,
    bounds: Bounds,
}

impl GridIndex {
    fn new(track: &TileTrack, old: Option<Self>) -> Self {
        let kept = old.filter(|old| Arc::ptr_eq(&old.set, &track.set));
        let unbuilt = || vec![OnceLock::new(); track.set.tiles.len()];
        Self {
            set: track.set.clone(),
            tile_faces: kept.map_or_else(unbuilt, |kept| kept.tile_faces),
            bounds: track.bounds(),
        }
    }
}

/// Where a ray met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// A face of a sector, a prop, a tile, or the piece of a terrain.
    pub id: Id,
    /// The face that was met: for a prop or tile, a face of its shape. Land has no corners.
    pub face: Face,
    /// Whether it was met from the front.
    pub front: bool,
    /// Where.
    pub point: DVec3,
    /// How far along the ray.
    pub distance: f64,
}

impl Hit {
    /// Whether it is a sector, a tile or land, which things can stand on.
    pub fn is_ground(&self) -> bool {
        matches!(self.id, Id::Face(..) | Id::Tile(..) | Id::Piece(_))
    }
}

impl Picker {
    /// Indexes a scene.
    pub fn new(scene: &Scene) -> Self {
        Self {
            sectors: Hierarchy::new(scene.sectors.iter().map(|sector| sector.bounds)),
            props: Hierarchy::new(
                scene
                    .props
                    .iter()
                    .map(|prop| Bounds::of(scene.prop_box(prop))),
            ),
            sector_faces: vec![OnceLock::new(); scene.sectors.len()],
            model_faces: vec![OnceLock::new(); scene.models.len()],
            grids: (scene.grids.iter())
                .map(|(&number, track)| (number, GridIndex::new(track, None)))
                .collect(),
            land: scene.land_bounds(),
        }
    }

    /// Follows changes that have been made to the scene.
    pub fn update(&mut self, scene: &Scene, changes: &Changes) {
        if changes.everything
            || self.sectors.len() != scene.sectors.len()
            || self.props.len() != scene.props.len()
        {
            *self = Self::new(scene);
            return;
        }
        for &index in &changes.sectors {
            if let Some(sector) = scene.sectors.get(index as usize) {
                self.sectors.refit(index, sector.bounds);
                self.sector_faces[index as usize].take();
            }
        }
        self.land = scene.land_bounds();
        for &number in &changes.grids {
            let old = self.grids.remove(&number);
            let track = scene.grids.get(&number);
            (self.grids).extend(track.map(|track| (number, GridIndex::new(track, old))));
        }
        for &index in &changes.props {
            if let Some(prop) = scene.props.get(index as usize) {
                self.props.refit(index, Bounds::of(scene.prop_box(prop)));
            }
        }
    }

    /// The box around all sectors, props, tiles and land.
    pub fn bounds(&self) -> Bounds {
        let tiles = self.grids.values().map(|grid| grid.bounds);
        tiles.chain([self.land]).fold(
            self.sectors.bounds().union(self.props.bounds()),
            Bounds::union,
        )
    }

    /// The nearest face, prop, tile or land along a ray that `accept` agrees to.
    pub fn cast(&self, scene: &Scene, ray: Ray, accept: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let (mut nearest, mut limit) = (None, f64::INFINITY);
        let mut cast_mesh = |mesh: &Mesh,
                             tree: &OnceLock<_>,
                             local: Ray,
                             limit: &mut f64,
                             id: &dyn Fn(u32) -> Id| {
            let boxes = || mesh.faces.iter().map(|face| Bounds::of(mesh.outline(face)));
            tree.get_or_init(|| Hierarchy::new(boxes()))
                .cast(local, limit, |index, limit| {
                    let face = mesh.faces[index as usize];
                    for triangle in face.triangles() {
                        let corners =
                            triangle.map(|corner| mesh.positions[face.corners[corner] as usize]);
                        let Some((distance, front)) = local.meets(corners) else {
                            continue;
                        };
                        let hit = Hit {
                            id: id(index),
                            face,
                            front,
                            point: ray.at(distance),
                            distance,
                        };
                        if distance < *limit && accept(&hit) {
                            (nearest, *limit) = (Some(hit), distance);
                        }
                    }
                });
        };
        self.sectors.cast(ray, &mut limit, |sector, limit| {
            let (mesh, tree) = (
                &scene.sectors[sector as usize],
                &self.sector_faces[sector as usize],
            );
            cast_mesh(mesh, tree, ray, limit, &|face| Id::Face(sector, face));
        });
        self.props.cast(ray, &mut limit, |index, limit| {
            let prop = &scene.props[index as usize];
            let (Some(model), Some(inverse)) = (prop.model, prop.rotation.try_inverse()) else {
                return;
            };
            let local = Ray {
                origin: inverse * (ray.origin - prop.position),
                direction: inverse * ray.direction,
            };
            let (mesh, tree) = (
                &scene.models[model as usize].mesh,
                &self.model_faces[model as usize],
            );
            cast_mesh(mesh, tree, local, limit, &|_| Id::Prop(index));
        });
        for (track, index) in scene.grids.values().zip(self.grids.values()) {
            for (column, row, distance) in columns::along(track, ray) {
                if distance > limit {
                    break;
                }
                for (layer, brick) in track.grid.bricks_at(column, row).enumerate() {
                    let inverse = brick.turn().transpose();
                    let local = Ray {
                        origin: inverse * (ray.origin - track.floor(brick.cell)),
                        direction: inverse * ray.direction,
                    };
                    let (tree, id) = (
                        &index.tile_faces[usize::from(brick.tile)],
                        track.id(column, row, layer),
                    );
                    cast_mesh(&track.tile(brick).mesh, tree, local, &mut limit, &|_| id);
                }
            }
        }
        for (&number, terrain) in &scene.terrains {
            let hit = terrain.cast(ray, limit).map(|distance| Hit {
                id: Id::Piece(number),
                face: Face {
                    drawn: true,
                    collision: Collision::Road,
                    ..Face::default()
                },
                front: true,
                point: ray.at(distance),
                distance,
            });
            if let Some(hit) = hit.filter(|hit| hit.distance < limit && accept(hit)) {
                (nearest, limit) = (Some(hit), hit.distance);
            }
        }
        nearest
    }

    /// The vertices inside a box, with their positions.
    pub fn vertices_within<'a>(
        &self,
        scene: &'a Scene,
        bounds: Bounds,
    ) -> impl Iterator<Item = (Id, DVec3)> + 'a {
        self.sectors
            .touching(bounds)
            .into_iter()
            .flat_map(move |sector| {
                (0..)
                    .zip(&scene.sectors[sector as usize].positions)
                    .filter(move |&(_, &position)| bounds.touches(Bounds::of([position])))
                    .map(move |(vertex, &position)| (Id::Vertex(sector, vertex), position))
            })
    }

    /// `ids`, and every other vertex that lies exactly on one of their vertices or face corners.
    /// Moving them together keeps the seams between sectors closed.
    pub fn with_twins(&self, scene: &Scene, ids: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut ids: BTreeSet<Id> = ids.into_iter().collect();
        let own: HashSet<Id> = ids
            .iter()
            .filter(|id| !matches!(id, Id::Sector(_)))
            .flat_map(|&id| scene.vertices_of(id))
            .collect();
        let points = || own.iter().flat_map(|&id| scene.points_of(id));
        let key = |point: DVec3| point.to_array().map(f64::to_bits);
        let places: HashSet<_> = points().map(key).collect();
        let nearby = self.vertices_within(scene, Bounds::of(points()));
        ids.extend(
            nearby
                .filter(|(id, point)| places.contains(&key(*point)) && !own.contains(id))
                .map(|(id, _)| id),
        );
        ids.into_iter().collect()
    }

    /// The height of the ground under a point or, for a buried point, of the first ground over it.
    /// Ground is a face that shows or collides, seen from its upper side.
    pub fn ground_height(&self, scene: &Scene, point: DVec3) -> Option<f64> {
        let ground = |hit: &Hit, upper_side: bool| {
            hit.is_ground()
                && (hit.face.drawn || hit.face.collision == Collision::Road)
                && (upper_side || hit.face.two_sided)
        };
        self.cast(scene, Ray::down(point + DVec3::Z * SUNK), |hit| {
            ground(hit, hit.front)
        })
        .or_else(|| {
            self.cast(
                scene,
                Ray {
                    origin: point,
                    direction: DVec3::Z,
                },
                |hit| ground(hit, !hit.front),
            )
        })
        .map(|hit| hit.point.z)
        .or_else(|| (scene.terrains.values()).find_map(|land| land.height(point.truncate())))
    }
}

#[cfg(test)]
mod tests;
