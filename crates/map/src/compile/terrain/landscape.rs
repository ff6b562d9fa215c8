//! Carved land, as a scene asks about it.

use std::{any::Any, collections::BTreeMap};

use chicane_scene::{Bounds, ChunkId, DVec2, DVec3, Landscape, Mesh, Paint, Ray, Soundings};
use chicane_terrain::{Chunk, Cover};

use super::Ground;

pub(crate) struct Carved {
    pub ground: Ground,
    /// The number of each cover's material, if that exists.
    pub materials: BTreeMap<Cover, u32>,
}

impl Carved {
    fn paint(&self, cover: Cover) -> Paint {
        match self.materials.get(&cover) {
            Some(&number) => Paint::Material(number),
            None => Paint::Colour(cover.colour()),
        }
    }

    fn move_outward(&self, mesh: &mut Mesh) {
        (mesh.positions.iter_mut()).for_each(|it| *it = self.ground.outward(*it));
        mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    }
}

impl Landscape for Carved {
    fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.ground.world.bounds();
        Bounds::of([min, max].map(|it| self.ground.outward(it)))
    }

    fn height(&self, point: DVec2) -> Option<f64> {
        self.ground.height(point)
    }

    fn sea_level(&self, point: DVec2) -> Option<f64> {
        let (ground, place) = (&self.ground, self.ground.inward(point.extend(0.0)));
        let level = || place.with_z(ground.world.land().sea_level(place.x, place.y));
        ground.covers(point).then(|| ground.outward(level()).z)
    }

    fn is_solid(&self, point: DVec3) -> bool {
        let ground = &self.ground;
        ground.covers(point.truncate()) && ground.world.density(ground.inward(point)) < 0.0
    }

    fn cast(&self, ray: Ray, limit: f64) -> Option<f64> {
        let ray = Ray {
            origin: self.ground.inward(ray.origin),
            direction: ray.direction / self.ground.metre,
        };
        self.ground.world.cast(ray, limit)
    }

    fn chunks_in_view(&self, eye: DVec3, radius: f64) -> Vec<ChunkId> {
        let ground = &self.ground;
        let chunks = ground
            .world
            .chunks(ground.inward(eye), radius / ground.metre);
        chunks
            .into_iter()
            .chain([Chunk::HORIZON])
            .map(ChunkId::from)
            .collect()
    }

    fn chunks_over(&self, area: Bounds, level: u8) -> Vec<ChunkId> {
        let corners = [area.min, area.max].map(|it| self.ground.inward(it).truncate());
        let chunks = self.ground.world.chunks_over(corners, level);
        chunks.into_iter().map(ChunkId::from).collect()
    }

    fn whole(&self, level: u8) -> Vec<ChunkId> {
        let chunks = self.ground.world.whole(level);
        chunks.into_iter().map(ChunkId::from).collect()
    }

    fn square(&self, chunk: ChunkId) -> [DVec2; 2] {
        let chunk = Chunk::from(chunk);
        let corners = [chunk.corner(), chunk.corner() + chunk.size()];
        corners.map(|it| self.ground.outward(it.extend(0.0)).truncate())
    }

    fn mesh(&self, chunk: ChunkId) -> Mesh {
        let mut mesh = self.ground.world.mesh(chunk.into(), |it| self.paint(it));
        self.move_outward(&mut mesh);
        mesh
    }

    fn soundings(&self, chunk: ChunkId) -> Soundings {
        let ground = &self.ground;
        let mut found = ground.world.soundings(chunk.into(), |it| self.paint(it));
        self.move_outward(&mut found.buildings);
        for sample in &mut found.samples {
            sample.position = ground.outward(sample.position);
            sample.sea_level = ground.outward(DVec3::Z * sample.sea_level).z;
        }
        found
    }

    fn changes_since(&self, old: &dyn Landscape) -> Box<dyn Fn(ChunkId) -> bool> {
        let place = |it: &Self| (it.ground.origin, it.ground.metre);
        let old = (old as &dyn Any).downcast_ref::<Self>();
        match old.filter(|old| place(old) == place(self) && old.materials == self.materials) {
            Some(old) => {
                let dirty = self.ground.world.changes_since(&old.ground.world);
                Box::new(move |chunk| dirty.touches(chunk.into()))
            }
            None => Box::new(|_| true),
        }
    }
}
