//! A generated world as an ordinary map: land, a road piece for each road, and a race.

mod handles;

use std::sync::Arc;

use chicane_map::{
    Map, MapError, Source,
    source::{Piece, Shape},
};
use chicane_scene::{Changes, Content, DVec3, Edit, EditError, Id};
use chicane_terrain::{Blueprint, GenerateError, HeightMap, Land, Pins, Profile, Road, Tier};

const HEIGHT_MAP: &str = "height-map.png";
/// A race has as many laps as make about this distance, up to three.
const RACE_METRES: f64 = 8000.0;
/// How far one sees, as a multiple of the land's side, and at least.
const FOG_SIDES: f64 = 3.0;
const LEAST_FOG_METRES: f64 = 4000.0;

/// All that a world is generated from. The same values give the same map on every platform.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct World {
    /// The generator's settings.
    pub profile: Profile,
    /// Chooses the land.
    pub seed: u64,
    /// The places that were chosen by hand.
    pub pins: Pins,
    /// A PNG file whose heights the land has, in place of the seed's.
    pub height_map: Option<Arc<[u8]>>,
}

/// Why a world cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WorldError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl World {
    /// What a map's first piece of land was generated from.
    pub fn of(map: &Map) -> Option<Self> {
        let source = map.source();
        let terrain = source.pieces.get(&map.terrains().next()?)?.terrain()?;
        let height_map = terrain.height_map.as_ref();
        Some(Self {
            profile: terrain.profile.clone(),
            seed: terrain.seed,
            pins: terrain.pins.clone(),
            height_map: height_map.and_then(|name| source.files.get(name).cloned()),
        })
    }

    /// Its land, before any city or road.
    pub fn land(&self) -> Result<Land, GenerateError> {
        let heights = self.height_map.as_deref().map(HeightMap::from_png);
        Land::with_height_map(&self.profile, self.seed, &self.pins, heights.transpose()?)
    }

    /// The whole map. `progress` is told each stage's name as it begins: `survey`, `cities`,
    /// `highway`, `roads` and `map`.
    pub fn map(&self, mut progress: impl FnMut(&'static str)) -> Result<Map, WorldError> {
        let blueprint = Blueprint::with_progress(&self.land()?, &mut progress)?;
        progress("map");
        self.map_from(&blueprint)
    }

    /// The same, for one who has its blueprint already. The land is piece 0, and the roads follow
    /// in the blueprint's order.
    pub fn map_from(&self, blueprint: &Blueprint) -> Result<Map, WorldError> {
        let (mut map, changes) = (Map::default(), &mut Changes::default());
        map.edit(&Edit::create("terrain", DVec3::ZERO, []), changes)?;
        for road in &blueprint.roads {
            map.edit(&blank_road(road, blueprint), changes)?;
        }
        let mut source = map.source().clone();
        self.describe(&mut source, blueprint);
        for (index, road) in blueprint.roads.iter().enumerate() {
            let mut earlier = blueprint.roads[..index].iter();
            let end = road.points.last().map(|it| it.position);
            let parent = earlier.position(|it| it.points.iter().any(|it| Some(it.position) == end));
            let pieces = (index as u32 + 1, parent.map(|it| it as u32 + 1));
            handles::fit(&mut source, pieces, road, road.tier.limits(&self.profile));
        }
        let mut map = Map::new(&source)?;
        if blueprint.highway().is_some() {
            map.edit(&Edit::AddRoute { road: Id::Piece(1) }, changes)?;
        }
        Ok(map)
    }

    /// Sets all but the roads.
    fn describe(&self, source: &mut Source, blueprint: &Blueprint) {
        let capitol = blueprint.cities.first().map_or("World", |it| &it.name);
        source.identity.name = format!("{capitol} Ring");
        let fog = FOG_SIDES * f64::from(self.profile.size);
        source.environment.fog_distance = fog.max(LEAST_FOG_METRES);
        let lap = blueprint.highway().map_or(RACE_METRES, Road::length);
        source.rules.laps = (RACE_METRES / lap).round().clamp(1.0, 3.0) as u32;
        (source.files).extend(self.height_map.clone().map(|it| (HEIGHT_MAP.into(), it)));
        if let Some(Piece {
            name,
            shape: Shape::Terrain(terrain),
            ..
        }) = source.pieces.get_mut(&0).map(Arc::make_mut)
        {
            *name = "land".into();
            (terrain.profile, terrain.seed) = (self.profile.clone(), self.seed);
            terrain.pins = self.pins.clone();
            terrain.height_map = self.height_map.as_ref().map(|_| HEIGHT_MAP.into());
            terrain.cities = blueprint.cities.clone();
            for city in &mut terrain.cities {
                (city.position, city.radius) = (city.position.map(rounded), rounded(city.radius));
            }
        }
    }
}

pub(crate) fn template() -> Result<Map, MapError> {
    let world = World {
        profile: Profile::preset("small").unwrap_or_default(),
        seed: 7,
        ..World::default()
    };
    (world.map(|_| ())).map_err(|it| MapError::new("the world", it))
}

/// To a millimetre.
fn rounded(metres: f64) -> f64 {
    (metres * 1000.0).round() / 1000.0
}

/// The edit that adds a road with its name and materials, but not yet its shape.
fn blank_road(road: &Road, blueprint: &Blueprint) -> Edit {
    let (word, [material, wall, structure]) = match road.tier {
        Tier::Highway => ("highway", ["asphalt", "barrier", "concrete"]),
        Tier::Branch => ("road", ["asphalt", "concrete", "concrete"]),
        Tier::Local => ("lane", ["tarmac", "brick", "brick"]),
        _ => ("trail", ["dirt", "wood", "wood"]),
    };
    let start = road.points.first().map_or(DVec3::ZERO, |it| it.position);
    let away = |position: DVec3| (position - start).truncate().length();
    let cities = blueprint.cities.iter().filter(|_| !road.closed);
    let town = cities.min_by(|a, b| away(a.position).total_cmp(&away(b.position)));
    let name = town.map_or(word.into(), |town| format!("{} {word}", town.name));
    let fields = [
        ("name", &*name),
        ("material", material),
        ("wall_material", wall),
        ("structure_material", structure),
        ("bank_material", "dirt"),
    ];
    Edit::create("road", start, fields.map(|(field, it)| (field, it.into())))
}
