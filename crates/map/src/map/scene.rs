//! The format-neutral scene of a map.

use std::collections::BTreeSet;

use chicane_scene::{
    self as scene, Bounds, Changes, DVec3, Id, Role, Scene, rotation_of, to_linear,
};
use rayon::prelude::*;

use super::Map;
use crate::{
    compile,
    source::{Checkpoint, Entity, Material, Purpose, Route, Table},
};

/// The length of a list in which each record has the place of its number.
fn span<T>(table: &Table<T>) -> u32 {
    table.keys().next_back().map_or(0, |last| last + 1)
}

impl Map {
    pub(super) fn sector_count(&self) -> u32 {
        span(&self.source.pieces)
    }

    pub(super) fn whole_scene(&self) -> Scene {
        let source = &self.source;
        let mut scene = Scene::default();
        let unit = source.identity.metres_per_unit;
        scene.metres_per_unit = (unit != 1.0).then_some(unit);
        let models = (0..span(&source.models)).into_par_iter();
        scene.models = models.map(|number| self.model(number)).collect();

        let mut all = Changes::default();
        all.sectors = source.pieces.keys().copied().collect();
        all.grids = self.grids.keys().copied().collect();
        all.terrains = self.terrains().collect();
        all.markers = source.entities.keys().copied().map(Id::Entity).collect();
        all.props = (0..self.index.props.len() as u32).collect();
        all.lights = (0..self.index.lights.len() as u32).collect();
        (all.routes, all.looks) = (true, true);
        self.refresh_scene(&mut scene, &all);
        scene
    }

    pub(super) fn refresh_scene(&self, scene: &mut Scene, changes: &Changes) {
        for &id in &changes.markers {
            self.refresh_marker(scene, id);
        }
        self.refresh_pieces(scene, &changes.sectors);
        for &number in &changes.grids {
            match self.track(number) {
                Some(track) => scene.grids.insert(number, track.clone()),
                None => scene.grids.remove(&number),
            };
        }
        for &number in &changes.terrains {
            match self.terrain(number) {
                Some(terrain) => scene.terrains.insert(number, terrain),
                None => scene.terrains.remove(&number),
            };
        }
        (scene.props).resize(self.index.props.len(), scene::Prop::default());
        for &place in &changes.props {
            if let Some(&number) = self.index.props.get(place as usize) {
                scene.props[place as usize] = self.prop(&self.source.entities[&number]);
                (scene.owners).show(Id::Entity(number), Some(Id::Prop(place)));
            }
        }
        (scene.lights).resize(self.index.lights.len(), scene::Light::default());
        for &place in &changes.lights {
            if let Some(&number) = self.index.lights.get(place as usize) {
                scene.lights[place as usize] = light(&self.source.entities[&number]);
                (scene.owners).show(Id::Entity(number), Some(Id::Light(place)));
            }
        }
        if changes.routes {
            let routes = self.source.routes.iter();
            scene.routes = routes.map(|(&number, it)| self.route(number, it)).collect();
            self.add_grid_routes(&mut scene.routes);
        }
        if changes.looks {
            self.refresh_looks(scene);
        }
        scene.gravity = Some(self.source.rules.gravity);
    }

    /// The handles of pieces are only taken away here; they come back with their piece.
    fn refresh_marker(&self, scene: &mut Scene, id: Id) {
        scene.markers.remove(&id);
        let Id::Entity(number) = id else { return };
        let entity = self.source.entities.get(&number);
        let marker = entity.and_then(|entity| self.marker(number, entity));
        if entity.is_none() || marker.is_some() {
            scene.owners.show(id, None);
        }
        (scene.owners).enrol(id, entity.and_then(|it| it.group).map(Id::Group));
        scene.markers.extend(marker.map(|marker| (id, marker)));
    }

    fn refresh_pieces(&self, scene: &mut Scene, numbers: &BTreeSet<u32>) {
        (scene.sectors).resize_with(self.sector_count() as usize, Default::default);
        let compile = |&number: &u32| {
            let compiled = self.compiled(number);
            (number, compiled.map(|it| (it.mesh.clone(), it)))
        };
        for (number, compiled) in numbers.par_iter().map(compile).collect::<Vec<_>>() {
            let (id, piece) = (Id::Piece(number), self.source.pieces.get(&number));
            scene.owners.show(id, piece.map(|_| Id::Sector(number)));
            (scene.owners).enrol(id, piece.and_then(|it| it.group).map(Id::Group));
            let (mesh, compiled) = compiled.unwrap_or_default();
            scene.markers.extend(compiled.handles.iter().cloned());
            if let Some(sector) = scene.sectors.get_mut(number as usize) {
                *sector = mesh;
            }
        }
    }

    fn refresh_looks(&self, scene: &mut Scene) {
        let source = &self.source;
        let materials = source.materials.iter();
        scene.materials = (materials.map(|(&number, it)| (number, self.material(it)))).collect();
        let fog = source.environment.fog_distance / source.identity.metres_per_unit;
        scene.sky.fog_distance = (fog > 0.0).then_some(fog);
        let picture = |name: &str| self.index.pictures.get(name).cloned();
        scene.atmosphere = Some(source.environment.atmosphere(picture));
    }

    fn model(&self, number: u32) -> scene::Model {
        let mut shown = scene::Model::default();
        if let Some(model) = self.source.models.get(&number) {
            shown.name = model.name.clone();
            shown.mesh = compile::model(&self.source, number);
        }
        shown
    }

    fn material(&self, material: &Material) -> scene::Material {
        let picture = |name: &Option<String>| self.index.pictures.get(name.as_ref()?).cloned();
        let mut shown = scene::Material::default();
        shown.name = material.name.clone();
        shown.colour = material.colour;
        shown.picture = picture(&material.picture);
        shown.roughness = material.roughness as f32;
        shown.metal = material.metal as f32;
        shown.roughness_metal_picture = picture(&material.roughness_metal_picture);
        shown.normal_picture = picture(&material.normal_picture);
        shown.emissive = shine(material.emissive, material.emissive_strength);
        shown.emissive_picture = picture(&material.emissive_picture);
        shown.gloss = material.gloss as f32;
        shown.frost = material.frost as f32;
        shown.see_through = material.see_through;
        shown.two_sided = material.two_sided;
        (shown.blend, shown.sky) = (material.blend, material.sky);
        shown
    }

    fn prop(&self, entity: &Entity) -> scene::Prop {
        let mut prop = scene::Prop::default();
        prop.position = entity.position;
        if let Purpose::Prop { model, scale } = entity.purpose {
            prop.model = self.source.models.contains_key(&model).then_some(model);
            prop.rotation = rotation_of(entity.angles) * scale;
        }
        prop
    }

    fn marker(&self, number: u32, entity: &Entity) -> Option<scene::Marker> {
        let mut marker = scene::Marker::default();
        marker.role = Some(role(entity)?);
        marker.position = entity.position;
        marker.rotation = Some(rotation_of(entity.angles));
        marker.size = entity
            .purpose
            .size()
            .or_else(|| self.size_of_shape(number, entity));
        marker.outline = entity.gate_corners().into_iter().flatten().collect();
        let is_marker = |it: &u32| self.source.entities.get(it).and_then(|it| role(it));
        let links = entity.purpose.links().iter().copied();
        let links = links.filter(|link| is_marker(link).is_some());
        marker.next = links.map(Id::Entity).collect();
        Some(marker)
    }

    /// The box around the inline model or the pieces that are an entity's shape, along its axes.
    fn size_of_shape(&self, number: u32, entity: &Entity) -> Option<DVec3> {
        let inwards = rotation_of(entity.angles).transpose();
        let corners = self
            .owned_by(number)
            .flat_map(|it| self.source.pieces[&it].corners());
        let bounds = Bounds::of(corners.map(|it| inwards * it));
        (entity.inline.map(|it| it.size)).or((!bounds.is_empty()).then(|| bounds.size()))
    }

    fn route(&self, number: u32, route: &Route) -> scene::Route {
        let gate = |checkpoint: &Checkpoint| {
            let mut gate = scene::Gate::default();
            gate.corners = self.source.entities.get(&checkpoint.gate)?.gate_corners()?;
            gate.number = checkpoint.gate;
            gate.required = checkpoint.required;
            gate.ends_stage = checkpoint.ends_stage;
            Some(gate)
        };
        let end = |number: Option<u32>| gate(&Checkpoint::at(number?));
        let mut timing = scene::Timing::default();
        timing.number = number;
        timing.colour = route.colour;
        (timing.start, timing.stop) = (end(route.start), end(route.stop));
        timing.checkpoints = route.checkpoints.iter().filter_map(gate).collect();
        timing.cancels = route
            .cancels
            .iter()
            .filter_map(|&it| end(Some(it)))
            .collect();
        timing.in_order = route.in_order;
        timing.medals = route.medals;

        let mut shown = scene::Route::default();
        shown.name = route.name.clone();
        let gates = timing.checkpoints.iter();
        shown.checkpoints = gates.map(|it| [it.corners[0], it.corners[1]]).collect();
        shown.line = self.line(route);
        let spawn = self.source.spawn_of(route);
        shown.start = spawn.map(|it| (it.position, rotation_of(it.angles) * DVec3::X));
        shown.timing = Some(timing);
        shown
    }
}

fn shine(colour: [u8; 3], strength: f64) -> [f32; 3] {
    colour.map(|channel| to_linear(channel) * strength as f32)
}

fn light(entity: &Entity) -> scene::Light {
    let mut light = scene::Light::default();
    light.position = entity.position;
    if let Purpose::Light {
        colour,
        radius,
        strength,
    } = entity.purpose
    {
        (light.radius, light.shine) = (radius, shine(colour, strength));
    }
    light
}

fn role(entity: &Entity) -> Option<Role> {
    Some(match entity.purpose {
        Purpose::Spawn => Role::Spawn,
        Purpose::Gate { .. } => Role::Gate,
        Purpose::Trigger { .. } => Role::Trigger,
        Purpose::Teleporter { .. } => Role::Teleporter,
        Purpose::Pad { velocity, .. } => Role::Pad(rotation_of(entity.angles) * velocity),
        Purpose::RepairZone { .. } => Role::RepairZone,
        Purpose::Bonus { .. } => Role::Bonus,
        Purpose::Secret { .. } => Role::Secret,
        Purpose::SoundZone { .. } => Role::SoundZone,
        Purpose::Other { .. } => Role::Other,
        Purpose::Prop { .. } | Purpose::Light { .. } => return None,
    })
}
