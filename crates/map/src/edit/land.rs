//! Makes land, and sculpts it.

use std::collections::BTreeMap;

use chicane_scene::{Area, DVec2, DVec3, Edit};
use chicane_terrain::{Biome, Cover, HeightMap, Land, Profile, Stroke};

use super::{Done, Draft, refuse, tidy};
use crate::{
    compile::terrain::Ground,
    library,
    source::{Entity, Material, Piece, Terrain},
};

/// How far above or below land a thing still stands on it, in metres.
const FOOTING: f64 = 1.0;
/// A whole sea as smooth as a pool would mirror the sun as one hard disc.
const SEA_ROUGHNESS: f64 = 0.35;

/// Whether a brush works on some of this land.
fn reaches(area: &Area, ground: &Ground) -> bool {
    let place = ground.inward(DVec3::new(area.x, area.y, 0.0)).truncate();
    let inset = DVec2::splat(1e-6);
    let nearest = place.clamp(inset, ground.world.land().size() - inset);
    let nearest = ground.outward(nearest.extend(0.0)).truncate();
    let steps = (0..25).map(|it| DVec2::new((it % 5).into(), (it / 5).into()) - 2.0);
    let mut points = steps.map(|it| nearest + it * (0.4 * area.radius));
    points.any(|it| {
        ground
            .height(it)
            .is_some_and(|z| area.weight(it.extend(z)) > 0.0)
    })
}

/// Adds a stroke. One that raises just what the last did is added to that, which is the same.
fn push(strokes: &mut Vec<Stroke>, stroke: Stroke) {
    match (strokes.last_mut(), stroke) {
        (
            Some(Stroke::Raise { area, height }),
            Stroke::Raise {
                area: same,
                height: more,
            },
        ) if *area == same && same.z.is_none() => {
            *height = tidy::exact(*height + more);
        }
        _ => strokes.push(stroke),
    }
    strokes.pop_if(|it| {
        matches!(it, Stroke::Raise { height: 0.0, .. })
            || matches!(
                it,
                Stroke::Smooth { strength: 0.0, .. } | Stroke::Flatten { strength: 0.0, .. }
            )
    });
}

impl Draft<'_> {
    /// A small island with no cities.
    pub fn new_land(&mut self, position: DVec3) -> Terrain {
        let mut materials = BTreeMap::new();
        for &(cover, own) in Cover::ALL {
            let (picture, colour) = cover.library_material();
            if let Some(stock) = library().materials.values().find(|it| it.name == picture) {
                let name = if colour == stock.colour { picture } else { own }.into();
                let mut material = Material {
                    name,
                    colour,
                    ..Material::clone(stock)
                };
                if cover == Cover::Biome(Biome::Sea) {
                    (material.roughness, material.gloss) = (SEA_ROUGHNESS, 0.0);
                }
                materials.insert(own.into(), self.bring_material(library(), &material));
            }
        }
        Terrain {
            generator: Land::VERSION,
            position,
            profile: Profile::preset("small").unwrap_or_default(),
            materials,
            ..Terrain::default()
        }
    }

    /// The brush that an edit is, if it reaches land.
    pub fn land_stroke(&self, edit: &Edit) -> Option<Stroke> {
        let mut grounds = self.map.grounds();
        Stroke::of(edit).filter(|stroke| grounds.any(|it| reaches(&stroke.area(), it.1)))
    }

    /// The roads stay as they are, and carve the new land as they did the old.
    pub fn sculpt(&mut self, stroke: Stroke) -> Done {
        for (number, ground) in self.map.grounds() {
            if reaches(&stroke.area(), ground)
                && let Some(terrain) = self.edit::<Piece>(number)?.terrain_mut()
            {
                push(
                    &mut terrain.strokes,
                    stroke.measured_from(ground.origin, ground.metre),
                );
            }
        }
        Ok(())
    }

    /// Lifts or lowers what stands on land that a brush has just worked on.
    pub fn carry_settlers(&mut self, area: &Area) -> Done {
        let is_under =
            |it: &Entity| it.position.truncate().distance(DVec2::new(area.x, area.y)) < area.radius;
        let settlers = self.those(is_under);
        for number in self.map.terrains().filter(|_| !settlers.is_empty()) {
            let terrain = self.changed.pieces.get(&number).and_then(|it| it.terrain());
            let Some((terrain, old)) = terrain.zip(self.map.carved_ground(number)) else {
                continue;
            };
            let world = old.world.with_strokes(&terrain.strokes);
            let world = world.or_else(|cause| refuse(format!("piece:{number}: {cause}")))?;
            let new = Ground { world, ..old };
            for &settler in &settlers {
                let position = &mut self.edit::<Entity>(settler)?.position;
                if let [Some(was), Some(is)] = [&old, &new].map(|it| it.height(position.truncate()))
                    && (position.z - was).abs() < FOOTING * old.metre
                {
                    *position = tidy::moved(*position, DVec3::Z * tidy::measured(is - was));
                }
            }
        }
        Ok(())
    }
}

/// Refuses a file that is no height map.
pub(super) fn check_heights(name: &str, bytes: &[u8]) -> Done {
    let read = HeightMap::from_png(bytes).map(drop);
    read.or_else(|cause| refuse(format!("{name}: {cause}")))
}
