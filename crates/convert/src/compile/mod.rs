//! Compiles a map to a whole POD circuit.

mod atlas;
mod course;
mod detour;
mod entities;
mod frame;
mod gaps;
mod ground;
mod land;
mod losses;
pub(crate) mod picture;
mod polygon;
mod props;
mod race;
mod repeats;
mod sectors;
mod skin;
pub(crate) mod sky;
mod split;
pub(crate) mod srgb;
mod tiles;
mod visibility;
mod world;

use std::collections::BTreeSet;

use chicane_light::{Baker, Sight};
use chicane_map::Map;
use chicane_pod::{
    Variant,
    draft::{Draft, Light, Lighting, Sector},
};
use chicane_scene::{Atmosphere, Bounds, Collision, Content, Scene};

pub(crate) use self::tiles::MOST_ROAD_FACES;
use self::{
    atlas::Atlas,
    entities::Circuit,
    frame::{FURTHEST, Frame},
    ground::Ground,
    land::Corridor,
    polygon::Polygon,
    props::Props,
    sectors::Welder,
    skin::{Skins, brightness},
    tiles::{Reach, Tiles},
};
use crate::ExportError;

/// The size of the largest stock tracks.
const STOCK_FACES: usize = 4000;
const STOCK_PAGES: usize = 7;
const MOST_PAGES: usize = 20;
/// Cutting may add this many faces even to a map that is past stock size.
const SPARE_FACES: usize = 400;

/// A map as a POD track.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// The bytes of the track's file.
    pub file: Vec<u8>,
    /// What POD cannot hold, in sentences.
    pub lost: Vec<String>,
    /// What may keep it from being raced, in sentences.
    pub warnings: Vec<String>,
}

/// The track that a map makes. The same map gives the same bytes on every platform.
pub fn compile(map: &Map, variant: Variant) -> Result<Compiled, ExportError> {
    let (source, mut scene) = (map.source(), map.read_scene());
    let mut corridor = Corridor::new(source, &mut scene);
    let pieces = scene.sectors.iter().map(|it| it.bounds);
    let pieces = Vec::from_iter(pieces.filter(|it| !it.is_empty()));
    let reach = |track| Reach::new(track, &pieces, scene.metres_per_unit.unwrap_or(1.0));
    let grids = scene.grids.values().map(reach);
    let grids = grids.collect::<Result<Vec<_>, _>>()?;
    let frame = Frame::around(&scene, &grids, corridor.as_ref().map(Corridor::bounds))?;
    let has_flags = variant != Variant::Bl7;
    let atmosphere = scene.atmosphere.clone().unwrap_or_default();
    let mut skins = Skins::new(&scene);
    let mut faces = world::faces(source, &scene, frame, &mut skins);
    if let Some(corridor) = &mut corridor {
        let others = faces.len() + usize::from(!grids.is_empty()) * tiles::LEAST_FACES;
        faces.extend(corridor.faces(&scene, others, frame, &mut skins));
    }
    let cuts = corridor.map(|it| it.cuts);
    let is_corridor = cuts.is_some_and(|it| it.is_narrowed);
    let mut tiles = Tiles::new(&grids, &faces, frame, atmosphere.to_sun, &mut skins);
    faces.append(&mut tiles.faces);
    let ground = Ground::new(&faces, true);
    let of_tiles = |grid| Circuit::of_tiles(grid, frame, &ground);
    let circuit = Circuit::of(source, frame, &ground).or_else(|| grids.iter().find_map(of_tiles));
    let course = circuit.as_ref().map(|it| &it.course);
    let mut props = Props::new(&scene, frame, course, &mut skins);
    faces.append(&mut props.scenery);
    // Without flags, an invisible wall would be drawn.
    faces.retain(|it| has_flags || it.look.skin.is_some() || it.look.collision == Collision::Road);
    let spare = match STOCK_FACES.checked_sub(faces.len()) {
        // Land has left room for cuts, and needs none itself. Their count is only an estimate.
        Some(spare) if cuts.is_some() => spare / 2,
        spare => spare.unwrap_or(0).max(SPARE_FACES),
    };
    let (faces, repeats) = split::split(faces, skins.list.len(), spare);
    let ground = if has_flags {
        ground
    } else {
        Ground::new(&faces, false)
    };
    let groups = sectors::sort(faces, course, &ground, is_corridor);

    // Light is baked at the vertices that POD will have, as one mesh so that no seam shows.
    let mut stage = Scene::default();
    stage.sectors = vec![polygon::to_mesh(groups.iter().flatten())];
    (stage.atmosphere, stage.lights) = (Some(atmosphere.clone()), scene.lights.clone());
    for light in &mut stage.lights {
        (light.position, light.radius) = (frame.place(light.position), light.radius * frame.scale);
    }
    props.add_to(&mut stage);
    let lighting = Baker::default().bake(&stage);
    let light = sectors::corner_light(&stage.sectors[0], &lighting.sectors[0], &atmosphere);
    sectors::light_skins(&mut skins.list, &groups, &light);
    let atlas = Atlas::new(
        groups.iter().flatten(),
        &skins.list,
        |skin| skin.tint(),
        [STOCK_PAGES, MOST_PAGES],
    );

    let mut welder = Welder::default();
    let mut rest = &light[..];
    let sector = |faces: &Vec<Polygon>| {
        let light;
        (light, rest) = rest.split_at(faces.len());
        welder.weld(faces, &atlas, |face, corner| {
            let skin = faces[face].look.skin.map(|skin| &skins.list[skin]);
            skin.map_or(64, |skin| skin.vertex_light(light[face][corner]))
        })
    };
    let mut draft = Draft {
        name: short_name(&source.identity.name.replace(' ', ""), 8, "track").to_ascii_uppercase(),
        sectors: groups.iter().map(sector).collect(),
        pages: atlas.pages,
        models: props.models(&skins, &lighting, &atmosphere),
        lighting: levels(&atmosphere),
        sounds: entities::sounds(source, frame),
        repair_zones: entities::repair_zones(source, frame),
        fog_distance: match source.environment.fog_distance {
            0.0 if is_corridor => land::FOG,
            metres => metres.min(if is_corridor { land::FOG } else { FURTHEST }),
        },
        horizon: Some(sky::horizon(&atmosphere)),
        sky: Some(sky::clouds(&atmosphere)),
        ..Draft::default()
    };
    let sight = Sight::new(&stage.sectors);
    furnish(&mut draft, &stage, &props, &sight);
    match &circuit {
        Some(Circuit { course, layout, .. }) => {
            [draft.forward, draft.reverse] = race::both(course, layout, &ground, &sight);
            draft.rivals = [1, 2, 3].map(race::rivals);
        }
        None => [draft.forward, draft.reverse] = entities::grids(source, &scene, frame, &ground),
    }

    let stretched = skins.list.iter().zip(repeats);
    let stretched =
        stretched.filter(|(skin, it)| skin.has_picture() && it.stretch.max_element() > 1.0);
    // A coarser copy of a skin has the same material.
    let mut named = BTreeSet::new();
    let stretched = stretched.filter_map(|it| it.0.material);
    let outcome = losses::Outcome {
        source,
        scene: &scene,
        draft: &draft,
        circuit: circuit.as_ref(),
        props: &props,
        grids: &grids,
        tiles: &tiles,
        cuts,
        skins: &skins,
        stretched: stretched.filter(|&it| named.insert(it)).collect(),
        reduced: atlas.reduced,
        shift: frame.shift,
        has_flags,
    };
    Ok(Compiled {
        file: draft.write(variant)?,
        lost: outcome.lost(),
        warnings: outcome.warnings(),
    })
}

/// Files props and lights under their sectors, and works out what each sector sees.
fn furnish(draft: &mut Draft, stage: &Scene, props: &Props, sight: &Sight) {
    let corners = draft
        .sectors
        .iter()
        .map(|it| it.mesh.positions.iter().copied());
    let bounds = Vec::from_iter(corners.map(Bounds::of));
    let mut tops = vec![Vec::new(); draft.sectors.len()];
    for (prop, staged) in props.placed.iter().zip(&stage.props) {
        let Some(home) = sectors::home(&bounds, prop.position) else {
            draft.props.push(prop.clone());
            continue;
        };
        draft.sectors[home].props.push(prop.clone());
        tops[home].extend(stage.prop_box(staged));
    }
    for lamp in &stage.lights {
        let home = sectors::home(&bounds, lamp.position);
        let list = home.map_or(&mut draft.lights, |it| &mut draft.sectors[it].lights);
        list.push(Light {
            position: lamp.position,
            radius: lamp.radius.min(FURTHEST),
            strength: f64::from(brightness(lamp.shine.into())).min(FURTHEST),
        });
    }
    let fog = Some(draft.fog_distance).filter(|&it| it > 0.0);
    let lists = visibility::lists(&draft.sectors, &tops, sight, fog);
    for (Sector { visible, .. }, list) in draft.sectors.iter_mut().zip(lists) {
        *visible = list;
    }
}

/// The light on cars, on the scale of vertex light.
fn levels(atmosphere: &Atmosphere) -> Lighting {
    let [sky, sun] = [atmosphere.ambient, atmosphere.sun].map(|it| brightness(it.into()));
    let level = |light: f32| ((libm::powf(light, 1.0 / 2.2) * 64.0) as i32).min(127);
    Lighting {
        ambient: level(sky),
        direction: -atmosphere.to_sun,
        bright: level(sky + sun),
        dark: level(sky * 0.5),
        tunnel: level(sky * 0.3),
        shadow: level(sky),
        limits: [[255; 4]; 3],
    }
}

/// As much of a name as any variant can store.
fn short_name(name: &str, most: usize, otherwise: &str) -> String {
    let kept = name
        .chars()
        .filter(|it| it.is_ascii_alphanumeric() || " _-".contains(*it));
    let short = String::from_iter(kept.take(most));
    if short.trim().is_empty() {
        otherwise.into()
    } else {
        short
    }
}
