//! Land in a map's own coordinates, and the roads that carve it.

mod landscape;
mod lines;

use std::sync::Arc;

use chicane_scene::{DVec2, DVec3};
use chicane_terrain::{HeightMap, Land, World};
pub(crate) use landscape::Carved;
pub(crate) use lines::{Middle, middle_of};

use crate::source::{Source, Terrain};

type HashedFile = (Arc<[u8]>, blake3::Hash);

/// A [`World`], and where it lies.
#[derive(Clone)]
pub(crate) struct Ground {
    pub world: World,
    pub origin: DVec3,
    /// A metre, in the map's units.
    pub metre: f64,
}

/// A piece of land with its strokes and cities, before any road.
pub(crate) struct Sculpted {
    pub ground: Ground,
    pub terrain: Terrain,
    /// Its height map's file and that file's hash, or why it has the seed's heights instead.
    pub heights: Option<Result<HashedFile, String>>,
    decoded: Option<HeightMap>,
}

impl Ground {
    /// A point of the map in the world's metres.
    pub fn inward(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.metre
    }

    pub fn outward(&self, point: DVec3) -> DVec3 {
        point * self.metre + self.origin
    }

    pub fn covers(&self, point: DVec2) -> bool {
        let place = self.inward(point.extend(0.0)).truncate();
        place.cmpge(DVec2::ZERO).all() && place.max_element() <= self.world.land().size()
    }

    pub fn height(&self, point: DVec2) -> Option<f64> {
        let place = self.inward(point.extend(0.0)).truncate();
        (self.covers(point)).then(|| self.world.height(place) * self.metre + self.origin.z)
    }
}

impl Sculpted {
    /// It shares what it can with `old`, so that few chunks differ between the two.
    pub fn new(source: &Source, terrain: &Terrain, old: Option<&Self>) -> Self {
        let file = terrain.height_map.as_ref().map(|it| source.files.get(it));
        let known = old.filter(|old| match (&old.heights, file) {
            (Some(Ok((old, _))), Some(Some(new))) => Arc::ptr_eq(old, new) || old == new,
            (old, new) => old.is_none() && new.is_none(),
        });
        let (heights, decoded) = match (known, file) {
            (Some(old), _) => (old.heights.clone(), old.decoded.clone()),
            (None, None) => (None, None),
            (None, Some(file)) => match read_heights(file) {
                Ok((file, map)) => (Some(Ok((file.clone(), blake3::hash(file)))), Some(map)),
                Err(cause) => (Some(Err(cause)), None),
            },
        };
        let (profile, seed, pins) = (&terrain.profile, terrain.seed, &terrain.pins);
        let alike = known.map(|old| &old.ground.world).filter(|old| {
            let land = old.land();
            (land.profile(), land.seed(), land.pins()) == (profile, seed, pins)
        });
        let world = alike.cloned().unwrap_or_else(|| {
            let land = Land::with_height_map(profile, seed, pins, decoded.clone());
            World::new(land.expect("a map's records have been checked")).with_trees()
        });
        let world = world.with_cities(&terrain.cities);
        Self {
            ground: Ground {
                world: world.with_strokes(&terrain.strokes).unwrap_or(world),
                origin: terrain.position,
                metre: 1.0 / source.identity.metres_per_unit,
            },
            terrain: terrain.clone(),
            heights,
            decoded,
        }
    }

    /// Each piece of land of a source.
    pub fn all_of(source: &Source) -> Vec<Self> {
        let terrains = source.pieces.values().filter_map(|it| it.terrain());
        let sound = terrains.filter(|it| crate::source::Check::check(*it).is_ok());
        sound.map(|it| Self::new(source, it, None)).collect()
    }
}

fn read_heights(file: Option<&Arc<[u8]>>) -> Result<(&Arc<[u8]>, HeightMap), String> {
    let file = file.ok_or("the map does not hold it")?;
    Ok((
        file,
        HeightMap::from_png(file).map_err(|it| it.to_string())?,
    ))
}
