//! Copied things as text, with all that they need. Saved as `NAME.assembly.ron`, it is an assembly.

use std::{collections::BTreeMap, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use chicane_scene::{Bounds, DVec3, Id, rotation_of};
use chicane_tiles::brick;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{Done, Draft, copies::gather, refuse, tidy};
use crate::{
    Map,
    compile::{self, tile_set},
    source::*,
};

/// Version 2 has grids of tiles, and version 3 land, brushes and patches.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Assembly {
    /// The version. It comes first, so that a newer one is refused before anything else is.
    #[serde(deserialize_with = "known_version")]
    chicane_assembly: u32,
    metres_per_unit: f64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    groups: Table<Group>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pieces: Table<Piece>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    entities: Table<Entity>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    routes: Table<Route>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    materials: Table<Material>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    models: Table<Model>,
    /// In base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        known @ 1..=VERSION => Ok(known),
        other => Err(D::Error::custom(format!(
            "it is of version {other}, and this Chicane reads up to version {VERSION}"
        ))),
    }
}

fn within_limit(text: &str) -> Result<(), String> {
    let most = limits::ASSEMBLY_BYTES;
    let refusal = || format!("it is past the limit of {} MiB", most >> 20);
    (text.len() <= most).then_some(()).ok_or_else(refusal)
}

pub(crate) fn copy(map: &Map, ids: &[Id]) -> Done<String> {
    let (draft, source) = (Draft::new(map), map.source());
    if ids.is_empty() {
        return refuse("there is nothing to copy");
    }
    let mut ids = draft.existing(ids)?;
    let wholes = draft.ungrouped(&ids);
    ids.retain(|id| !matches!(id, Id::Tile(grid, ..) if wholes.contains(&Id::Piece(*grid))));
    if let Some(&Id::Tile(grid, ..)) = ids.iter().find(|id| matches!(id, Id::Tile(..))) {
        let track = draft.track(grid)?;
        return match ids.iter().find(|&&id| track.brick(id).is_none()) {
            Some(other) => refuse(format!(
                "tiles of piece:{grid} cannot be copied with {other}"
            )),
            None => Ok(brick::copy(track, &ids)),
        };
    }
    let mut all = draft.chosen(&ids)?;
    let gates = Vec::from_iter(all.routes.values().flat_map(|it| it.links()));
    gather::<Piece>(
        source,
        &mut all,
        gates.iter().flat_map(|&it| map.owned_by(it)),
    );
    gather::<Entity>(source, &mut all, gates);
    let props = all.entities.values().filter_map(|it| it.purpose.model());
    let models = all.pieces.values().flat_map(|it| it.models()).chain(props);
    let models = Vec::from_iter(models);
    gather::<Model>(source, &mut all, models);
    let slots = all.models.values().flat_map(|it| it.materials.clone());
    let materials = all.pieces.values().flat_map(|it| it.materials());
    let materials = Vec::from_iter(materials.chain(slots));
    gather::<Material>(source, &mut all, materials);
    forget_paths(&mut all);

    let names = (all.materials.values().flat_map(|it| it.files()))
        .chain(all.models.values().flat_map(|it| it.files()))
        .chain(all.pieces.values().flat_map(|it| it.files()))
        .chain(all.entities.values().flat_map(|it| it.files()));
    let files = BTreeMap::from_iter(names.filter_map(|name| source.files.get_key_value(name)));
    let files = files.into_iter();
    let assembly = Assembly {
        chicane_assembly: all.version(),
        metres_per_unit: source.identity.metres_per_unit,
        files: files
            .map(|it| (it.0.clone(), STANDARD.encode(it.1)))
            .collect(),
        groups: all.groups,
        pieces: all.pieces,
        entities: all.entities,
        routes: all.routes,
        materials: all.materials,
        models: all.models,
    };
    let text = text::write(&assembly, 5);
    within_limit(&text).or_else(|cause| refuse(format!("this cannot be copied: {cause}")))?;
    Ok(text)
}

/// A path means nothing beside another map, and is not for others to see.
fn forget_paths(source: &mut Source) {
    (source.models.values_mut()).for_each(|it| Arc::make_mut(it).source.clear());
    let pieces = source.pieces.values_mut().map(Arc::make_mut);
    (pieces.filter_map(Piece::tiles_mut)).for_each(|it| it.source.clear());
}

fn read(text: &str) -> Result<Source, String> {
    within_limit(text)?;
    let assembly: Assembly = text::read(text.as_bytes())?;
    let mut source = Source {
        groups: assembly.groups,
        pieces: assembly.pieces,
        entities: assembly.entities,
        routes: assembly.routes,
        materials: assembly.materials,
        models: assembly.models,
        ..Source::default()
    };
    source.identity.metres_per_unit = assembly.metres_per_unit;
    for (name, encoded) in assembly.files {
        let bytes = STANDARD.decode(encoded).ok().filter(|it| !it.is_empty());
        let bytes = bytes.ok_or_else(|| format!("its file {name} is damaged"))?;
        source.files.insert(name, bytes.into());
    }
    source.check_files().map_err(|error| error.to_string())?;
    if source
        .materials
        .len()
        .max(source.models.len())
        .max(source.groups.len())
        .max(source.routes.len())
        > limits::ITEMS
    {
        let most = limits::ITEMS;
        return Err(format!(
            "it has more than {most} materials, models, groups or routes"
        ));
    }
    for name in source.names() {
        (source.entry(&name).check()).map_err(|cause| format!("{}: {cause}", name.subject()))?;
    }
    source.check_grids().map_err(|error| error.to_string())?;
    if source.level().is_some() {
        return Err("it holds a level".into());
    }
    source.check_terrains().map_err(|error| error.to_string())?;
    forget_paths(&mut source);
    Ok(source)
}

/// The middle of the underside of all that is there.
fn foot(source: &Source) -> Option<DVec3> {
    let mut points = Vec::from_iter(source.entities.values().map(|it| it.position));
    for (&number, piece) in &source.pieces {
        if let Some(block) = piece.block() {
            let half = (block.size / 2.0).with_z(0.0);
            let corners = Bounds::of([-half, half.with_z(block.size.z)]).corners();
            points.extend(corners.map(|it| block.position + rotation_of(block.angles) * it));
        } else if let Some(road) = piece.road() {
            points.extend(road.handles.iter().map(|it| match it.structure {
                Structure::Floating => it.position,
                _ => it.position.with_z(it.position.z.min(road.floor)),
            }));
        } else if let Some(tiles) = piece.tiles() {
            let set = tile_set::build(source, tiles).unwrap_or_else(|_| tile_set::empty(source));
            let (east, south) = (tiles.columns() - 1, tiles.rows.len() - 1);
            let across = DVec3::new(east.into(), -(south as f64), 0.0) * set.size;
            points.extend([tiles.position, tiles.position + across]);
        } else if let Some(terrain) = piece.terrain() {
            let side = f64::from(terrain.profile.size) / source.identity.metres_per_unit;
            points.extend([0.0, side].map(|it| terrain.position + DVec3::new(it, it, 0.0)));
        } else {
            let bounds = compile::piece(source, number, &[]).mesh.bounds;
            match bounds.is_empty() {
                true => points.push(piece.position()),
                false => points.extend([bounds.min, bounds.max].map(|it| it.map(tidy::measured))),
            }
        }
    }
    let bounds = Bounds::of(points);
    (!bounds.is_empty()).then(|| bounds.centre().with_z(bounds.min.z))
}

/// Puts every length in another unit.
fn rescale(source: &mut Source, metres_per_unit: f64) {
    let old = std::mem::replace(&mut source.identity.metres_per_unit, metres_per_unit);
    if old == metres_per_unit {
        return;
    }
    let length = |it: &mut f64| *it = tidy::exact(*it * old / metres_per_unit);
    let vector = |it: &mut DVec3| AsMut::<[f64; 3]>::as_mut(it).iter_mut().for_each(length);
    for piece in source.pieces.values_mut().map(Arc::make_mut) {
        piece.points_mut().into_iter().for_each(vector);
        (piece.block_mut().into_iter()).for_each(|block| vector(&mut block.size));
        if let Some(road) = piece.road_mut() {
            length(&mut road.floor);
            road.handles.iter_mut().for_each(|it| length(&mut it.width));
        }
    }
    for entity in source.entities.values_mut().map(Arc::make_mut) {
        vector(&mut entity.position);
        match &mut entity.purpose {
            Purpose::Gate { width, height } => [width, height].into_iter().for_each(length),
            Purpose::Light { radius, .. } => length(radius),
            Purpose::Pad { size, velocity } => [size, velocity].into_iter().for_each(vector),
            Purpose::Trigger { size, .. }
            | Purpose::Teleporter { size, .. }
            | Purpose::RepairZone { size }
            | Purpose::Secret { size }
            | Purpose::SoundZone { size, .. } => vector(size),
            Purpose::Spawn
            | Purpose::Prop { .. }
            | Purpose::Bonus { .. }
            | Purpose::Other { .. } => {}
        }
    }
    for route in source.routes.values_mut().map(Arc::make_mut) {
        route.line.iter_mut().for_each(vector);
    }
}

impl Draft<'_> {
    pub fn paste(&mut self, text: &str, at: Option<DVec3>) -> Done {
        let refusal = |cause| {
            refuse(format!(
                "this is not an assembly that can be pasted: {cause}"
            ))
        };
        let mut from = read(text).or_else(refusal)?;
        rescale(&mut from, self.changed.identity.metres_per_unit);
        let by = at
            .and_then(|at| Some(at - foot(&from)?))
            .unwrap_or_default();

        let looks = from.clone();
        let materials = looks.materials.iter();
        let materials = materials.map(|(&old, it)| (old, self.bring_material(&looks, it)));
        let materials = BTreeMap::from_iter(materials);
        let models = looks.models.iter();
        let models =
            BTreeMap::from_iter(models.map(|(&old, it)| (old, self.bring_model(&looks, it))));
        let renumber = |model: &mut u32| match models.get(model) {
            Some(&new) => {
                *model = new;
                Ok(())
            }
            None => refuse(format!(
                "the assembly places model:{model}, but does not hold it"
            )),
        };
        for piece in from.pieces.values_mut().map(Arc::make_mut) {
            for material in piece.materials_mut() {
                *material = material.and_then(|old| materials.get(&old).copied());
            }
            if let Shape::Mesh(placed) = &mut piece.shape {
                renumber(&mut placed.model)?;
            }
            if let Some(tiles) = piece.tiles_mut() {
                for (links, new) in [
                    (&mut tiles.materials, &materials),
                    (&mut tiles.models, &models),
                ] {
                    links.retain(|_, link| new.get(link).map(|new| *link = *new).is_some());
                }
                tiles.set = self.bring_named(&looks, &tiles.set).unwrap_or_default();
            }
            if let Some(land) = piece.terrain_mut() {
                (land.materials).retain(|_, it| materials.get(it).map(|new| *it = *new).is_some());
                land.height_map =
                    (land.height_map.take()).and_then(|it| self.bring_named(&looks, &it));
            }
        }
        let has_inline = from.entities.values().any(|it| it.inline.is_some());
        let hull = has_inline.then(|| self.map.hull()).flatten();
        for entity in from.entities.values_mut().map(Arc::make_mut) {
            // Another level has another model of that number.
            entity.inline = entity.inline.filter(|inline| {
                let model = hull
                    .as_ref()
                    .and_then(|it| it.models.get(inline.model as usize));
                let ends =
                    model.map(|it| Bounds::of([it.min, it.max].map(|it| it.map(f64::from).into())));
                ends.is_some_and(|it| it.centre().with_z(it.min.z).distance(inline.anchor) < 0.01)
            });
            match &mut entity.purpose {
                Purpose::Prop { model, .. } => renumber(model)?,
                Purpose::SoundZone { sound, .. } => {
                    *sound = sound.as_ref().and_then(|it| self.bring_named(&looks, it));
                }
                _ => {}
            }
        }
        self.add_copies(&from, by, false);
        Ok(())
    }
}
