//! The game needs a sealed level: it draws nothing where there is no wall and no sky.

use chicane_collision::{Brush, Rooms};
use chicane_map::{Map, source::Setting};
use chicane_quake3::entities::Entity;
use chicane_scene::{Bounds, DVec3, Id, Surface};

use super::{
    looks::Look,
    losses::Losses,
    solids::Solid,
    world::{Body, ROOM, World},
};

/// The setting of the rules by which a map says that it brings its own hull.
const SEALED: &str = "sealed";
/// The air between a map and its sky box, below and above.
const AIR: [DVec3; 2] = [DVec3::new(1024.0, 1024.0, 512.0), DVec3::splat(1024.0)];
const WALL: f64 = 16.0;
/// So deep a layer on the floor of the sky box kills whoever falls off the map.
const PIT: f64 = 192.0;

/// A way out of a map that should be sealed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// The entity that has the shortest way.
    pub entity: Id,
    /// From that entity to the outside, in the map's units.
    pub path: Vec<DVec3>,
}

/// Where a map leaks. Only one whose rules have the setting `sealed` can: any other gets a sky box.
pub fn leak(map: &Map) -> Option<Leak> {
    let world = brings_hull(map).then(|| World::new(map, &mut Losses::default()));
    world?.ok()?.flood().err()
}

pub(super) fn brings_hull(map: &Map) -> bool {
    let source = map.source();
    source.rules.settings.get(SEALED) == Some(&Setting::Bool(true)) && source.level().is_none()
}

/// The entities that stand somewhere, with their origins.
fn places<'a>(
    all: impl IntoIterator<Item = &'a (Id, Entity)>,
) -> impl Iterator<Item = (Id, DVec3)> {
    let is_model = |it: &Entity| it.get("model").is_some_and(|it| it.starts_with('*'));
    let points = all.into_iter().skip(1).filter(move |it| !is_model(&it.1));
    points.filter_map(|(id, entity)| Some((*id, entity.vector("origin")?)))
}

impl World<'_> {
    /// Returns the inside of a map that is sealed by itself, and puts a sky box round any other.
    /// A source that leaks is left as it is, to be mended.
    pub fn seal(&mut self, is_source: bool) -> (Option<Rooms>, Option<Leak>) {
        let leak = match brings_hull(self.map).then(|| self.flood()) {
            Some(Ok(rooms)) => return ((!rooms.is_empty()).then_some(rooms), None),
            flooded => flooded.and_then(Result::err),
        };
        if self.base.is_none() && !(is_source && leak.is_some()) {
            self.add_sky_box();
        }
        (None, leak)
    }

    fn flood(&self) -> Result<Rooms, Leak> {
        let walls = self.bodies[0].solids.brushes.iter();
        let walls = walls.filter(|it| !it.is_detail && it.is_opaque());
        // Lifted, so that what stands on a floor is not in it.
        let (ids, starts): (Vec<_>, Vec<_>) =
            places(self.entities.iter().chain(&self.for_compiler))
                .map(|it| (it.0, it.1 + DVec3::Z))
                .unzip();
        Rooms::flood(&Vec::from_iter(walls.map(|it| &it.brush)), &starts).map_err(|leak| Leak {
            entity: ids[leak.start],
            path: leak.path.iter().map(|it| it / self.scale).collect(),
        })
    }

    fn add_sky_box(&mut self) {
        let places = Bounds::of(places(&self.entities).map(|it| it.1));
        let solid = self
            .bodies
            .iter()
            .fold(places, |all, it| all.union(it.solids.felt_bounds()));
        let solid = Some(solid)
            .filter(|it| !it.is_empty())
            .unwrap_or(Bounds::of([DVec3::ZERO]));
        let most = DVec3::splat(ROOM + 256.0);
        let air = Bounds {
            min: (((solid.min - AIR[0]) / 256.0).floor() * 256.0).max(-most),
            max: (((solid.max + AIR[1]) / 256.0).ceil() * 256.0).min(most),
        };
        let solid = |bounds: Bounds, look: Look| {
            let brush = Brush::cuboid(bounds.corners(), Surface::empty());
            Some(Solid {
                from: Id::Environment,
                bevelled: brush.bevelled()?,
                brush,
                looks: vec![look; 6],
                is_detail: false,
            })
        };
        let room = Brush::cuboid(air.corners(), Surface::empty());
        for (side, inside) in room.polygons().into_iter().enumerate() {
            let (mut wall, axis) = (air, side / 2);
            (wall.min, wall.max) = (wall.min - WALL, wall.max + WALL);
            match side % 2 {
                0 => wall.max[axis] = air.min[axis],
                _ => wall.min[axis] = air.max[axis],
            }
            self.bodies[0]
                .solids
                .brushes
                .extend(solid(wall, Look::sky()));
            self.sky.push(inside.into_iter().rev().collect());
        }

        if self.next_model() < chicane_quake3::compile::MOST_MODELS {
            let (mut pit, mut hurt) = (Body::default(), Entity::new("trigger_hurt"));
            let max = air.max.with_z(air.min.z + PIT);
            pit.solids
                .brushes
                .extend(solid(Bounds { max, ..air }, Look::trigger()));
            pit.entity = self.entities.len();
            hurt.set("model", format!("*{}", self.next_model()));
            hurt.set("dmg", "10000");
            self.entities.push((Id::Environment, hurt));
            self.bodies.push(pit);
        }
    }
}
