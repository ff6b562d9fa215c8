//! The land of a map. It is sculpted as soon as it is edited, and carved when it is first wanted.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use chicane_scene::{self as scene, DVec2};
use chicane_terrain::{CentreLine, Cover, Stroke, World};

use super::Map;
use crate::{
    compile::terrain::{Carved, Ground, Sculpted, middle_of},
    source::{Road, Structure},
};

/// A piece of land, with all that is made from it.
pub(super) struct Landed {
    pub sculpted: Arc<Sculpted>,
    /// The same with the roads, and why they could not carve it.
    carved: OnceLock<(World, scene::Terrain, Option<String>)>,
    /// How it was last carved, which saves the work on roads that have not changed.
    before: Option<World>,
}

impl Map {
    /// The land that a piece is, with the roads carved into it.
    pub fn terrain(&self, piece: u32) -> Option<scene::Terrain> {
        Some(self.carved(self.lands.get(&piece)?).1.clone())
    }

    /// The same with its strokes but no roads, in metres from its south-west corner.
    pub fn sculpted_land(&self, piece: u32) -> Option<&World> {
        Some(&self.lands.get(&piece)?.sculpted.ground.world)
    }

    /// The numbers of the pieces that are land.
    pub fn terrains(&self) -> impl Iterator<Item = u32> {
        self.lands.keys().copied()
    }

    /// Each piece of land, before any road.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = (u32, &Ground)> {
        (self.lands.iter()).map(|(&number, it)| (number, &it.sculpted.ground))
    }

    /// One of them with the roads.
    pub(crate) fn carved_ground(&self, piece: u32) -> Option<Ground> {
        let landed = self.lands.get(&piece)?;
        Some(Ground {
            world: self.carved(landed).0.clone(),
            ..landed.sculpted.ground
        })
    }

    fn carved<'a>(&self, landed: &'a Landed) -> &'a (World, scene::Terrain, Option<String>) {
        landed.carved.get_or_init(|| {
            let Sculpted {
                ground, terrain, ..
            } = &*landed.sculpted;
            let middles = self.roads().filter_map(|(number, road)| {
                let spline = self.with_family(|family| family.spline(number))?;
                let middle = &self.built.get(&number)?.middle;
                Some(middle.get_or_init(|| middle_of(road, &spline)))
            });
            let lines = Vec::from_iter(middles.flat_map(|it| it.over(ground)));
            let materials = Cover::ALL.iter().filter_map(|&(cover, name)| {
                let number = terrain.materials.get(name)?;
                (self.source.materials.contains_key(number)).then_some((cover, *number))
            });
            let materials = BTreeMap::from_iter(materials);
            let inputs = inputs(&landed.sculpted, &lines, &materials);
            let bare = &ground.world;
            let carved = (landed.before.as_ref())
                .map_or_else(|| bare.clone(), |before| bare.with_roads_of(before))
                .with_roads(lines);
            let fault = carved.as_ref().err().map(ToString::to_string);
            let world = carved.unwrap_or_else(|_| bare.clone());
            let ground = Ground {
                world: world.clone(),
                ..*ground
            };
            let shown = Arc::new(Carved { ground, materials });
            (world, scene::Terrain::new(shown, inputs), fault)
        })
    }

    /// Reads these pieces again. Returns the roads that no longer stand as they did.
    pub(super) fn sculpt(&mut self, numbers: &BTreeSet<u32>) -> BTreeSet<u32> {
        let mut stale = BTreeSet::new();
        for &number in numbers {
            let old = self.lands.remove(&number);
            let before = old.as_ref().and_then(|it| it.last_carved());
            let old = old.as_ref().map(|it| &*it.sculpted);
            let terrain = self.source.pieces.get(&number).and_then(|it| it.terrain());
            let sculpted = terrain.map(|it| Arc::new(Sculpted::new(&self.source, it, old)));
            let strokes = old.zip(sculpted.as_deref()).and_then(differing_strokes);
            let is_stale = |road: &Road| strokes.as_ref().is_none_or(|it| bridges_any(road, it));
            stale.extend(self.roads().filter(|it| is_stale(it.1)).map(|it| it.0));
            (self.lands).extend(sculpted.map(|it| (number, Landed::new(it, before))));
        }
        stale
    }

    /// Forgets how the roads carve each piece of land.
    pub(super) fn uncarve(&mut self) {
        for landed in self.lands.values_mut() {
            *landed = Landed::new(landed.sculpted.clone(), landed.last_carved());
        }
    }

    pub(super) fn land_warnings(&self) -> impl Iterator<Item = String> {
        self.lands.iter().flat_map(|(number, landed)| {
            let Sculpted { terrain, heights, .. } = &*landed.sculpted;
            let unread = heights.as_ref().and_then(|it| it.as_ref().err());
            let unread = unread.zip(terrain.height_map.as_ref()).map(|(cause, file)| {
                format!("piece:{number}: {file} cannot be read ({cause}), so the land has its seed's heights")
            });
            let fault = self.carved(landed).2.as_ref();
            let fault = fault.map(|cause| format!("piece:{number}: {cause}, so none is"));
            unread.into_iter().chain(fault)
        })
    }
}

impl Landed {
    fn new(sculpted: Arc<Sculpted>, before: Option<World>) -> Arc<Self> {
        Arc::new(Self {
            sculpted,
            carved: OnceLock::new(),
            before,
        })
    }

    fn last_carved(&self) -> Option<World> {
        (self.carved.get().map(|it| &it.0).or(self.before.as_ref())).cloned()
    }
}

/// The middle and radius of each stroke that one of two lands lacks, if no other height differs.
fn differing_strokes((old, new): (&Sculpted, &Sculpted)) -> Option<Vec<(DVec2, f64)>> {
    let ground = &new.ground;
    let is_alike = std::ptr::eq(old.ground.world.land(), ground.world.land())
        && (old.ground.origin, old.ground.metre) == (ground.origin, ground.metre);
    let (old, new) = (&old.terrain.strokes, &new.terrain.strokes);
    let shared = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let areas = old[shared..].iter().chain(&new[shared..]).map(Stroke::area);
    let circles = areas.map(|area| {
        let middle = ground.outward(DVec2::new(area.x, area.y).extend(0.0));
        (middle.truncate(), area.radius * ground.metre)
    });
    is_alike.then(|| circles.collect())
}

/// Whether a road may have a pier in one of some circles.
fn bridges_any(road: &Road, circles: &[(DVec2, f64)]) -> bool {
    let stretches = road.handles.iter().zip(road.handles.iter().cycle().skip(1));
    // A laid end may be far from its handle.
    let is_laid = |index: usize| {
        (index == 0 && road.forks_from.is_some())
            || (index + 2 == road.handles.len() && road.joins.is_some())
    };
    let mut bridges = (stretches.enumerate()).filter(|(_, it)| it.0.structure == Structure::Bridge);
    bridges.any(|(index, (from, to))| {
        let [start, end] = [from, to].map(|it| it.position.truncate());
        let reach = 1.5 * start.distance(end) + 2.0 * from.width.max(to.width);
        let is_near = |it: &(DVec2, f64)| it.0.distance(start.midpoint(end)) < it.1 + reach;
        circles.iter().any(|it| is_laid(index) || is_near(it))
    })
}

/// The hash of all that a carved land's answers depend on.
fn inputs(land: &Sculpted, lines: &[CentreLine], materials: &BTreeMap<Cover, u32>) -> [u8; 32] {
    let mut bytes = super::hash::land_digest(land).as_bytes().to_vec();
    bytes.extend(land.ground.metre.to_le_bytes());
    for (cover, _) in Cover::ALL {
        bytes.extend(materials.get(cover).unwrap_or(&u32::MAX).to_le_bytes());
    }
    for line in lines {
        bytes.extend((2 * line.points.len() as u64 + u64::from(line.closed)).to_le_bytes());
        for point in &line.points {
            let (place, structure) = (point.position, f64::from(point.structure as u8));
            let numbers = [
                place.x,
                place.y,
                place.z,
                point.width,
                point.bank,
                structure,
            ];
            bytes.extend(numbers.map(f64::to_le_bytes).as_flattened());
        }
    }
    blake3::hash(&bytes).into()
}
