//! A link to something that the map lacks. Edits leave none, but a hand or a merge may.

use std::cell::LazyCell;

use chicane_map::{
    Source,
    source::{Purpose, Route},
};
use chicane_scene::{Edit, Id};

use crate::{Problem, course::Course};

const RULE: &str = "dangling-link";

/// Each field that names a file: its record, its name, and that file.
pub fn named_files(source: &Source) -> Vec<(Id, &'static str, &str)> {
    let (identity, air) = (&source.identity, &source.environment);
    let mut fields = vec![
        (Id::Map, "video", &identity.video),
        (Id::Environment, "sky_picture", &air.sky_picture),
        (Id::Environment, "horizon_picture", &air.horizon_picture),
        (Id::Environment, "music", &air.music),
    ];
    for (&number, it) in &source.materials {
        let pictures = [
            ("picture", &it.picture),
            ("roughness_metal_picture", &it.roughness_metal_picture),
            ("normal_picture", &it.normal_picture),
            ("emissive_picture", &it.emissive_picture),
        ];
        fields.extend(pictures.map(|(field, file)| (Id::Material(number), field, file)));
    }
    for (&number, entity) in &source.entities {
        if let Purpose::SoundZone { sound, .. } = &entity.purpose {
            fields.push((Id::Entity(number), "sound", sound));
        }
    }
    let named = fields.into_iter();
    let named = named.filter_map(|(id, field, file)| Some((id, field, file.as_deref()?)));
    let previews = identity.previews.iter();
    let previews = previews.map(|file| (Id::Map, "previews", file.as_str()));
    named.chain(previews).collect()
}

/// The edit that makes a field name no file, unless that would drop others too.
pub fn without_file(source: &Source, id: Id, field: &str) -> Option<Edit> {
    (field != "previews" || source.identity.previews.len() == 1)
        .then(|| Edit::set([id], field, "none"))
}

pub fn check(course: &Course) -> Vec<Problem> {
    let (source, mut links) = (course.source, Links(course, Vec::new()));
    for (&number, piece) in &source.pieces {
        let id = Id::Piece(number);
        links.field(id, "group", piece.group, Id::Group);
        links.field(
            id,
            "material",
            (piece
                .block()
                .map(|it| it.material)
                .or(piece.sheet().map(|it| it.material)))
            .flatten(),
            Id::Material,
        );
        links.field(id, "entity", piece.owner(), Id::Entity);
        for (index, side) in (0..).zip(piece.brush().into_iter().flat_map(|it| &it.sides)) {
            links.field(
                Id::Side(number, index),
                "material",
                side.material,
                Id::Material,
            );
        }
        if let Some(level) = piece.level() {
            let files = [
                ("original", &level.original),
                ("hull", &level.hull),
                ("visual", &level.visual),
            ];
            for (field, file) in files
                .into_iter()
                .chain(level.lightmap.iter().map(|it| ("lightmap", it)))
            {
                if !source.files.contains_key(file) {
                    links.report(id, field, &format!("the file {file:?}"), None);
                }
            }
        }
        links.model(id, piece.model());
        if let Some(road) = piece.road() {
            links.field(id, "forks_from", road.forks_from, Id::Piece);
            links.field(id, "joins", road.joins, Id::Piece);
            links.field(id, "material", road.material, Id::Material);
            links.field(id, "kerb_material", road.kerb_material, Id::Material);
            links.field(id, "wall_material", road.wall_material, Id::Material);
            links.field(
                id,
                "structure_material",
                road.structure_material,
                Id::Material,
            );
            links.field(id, "bank_material", road.bank_material, Id::Material);
        }
    }
    for (&number, entity) in &source.entities {
        let id = Id::Entity(number);
        links.field(id, "group", entity.group, Id::Group);
        match &entity.purpose {
            Purpose::Trigger { targets, .. } | Purpose::Other { targets, .. } => {
                links.field(id, "targets", targets.iter().copied(), Id::Entity);
            }
            Purpose::Teleporter { to: None, .. } if !course.is_on_foot() => {
                let problem = Problem::warning(RULE, id, "The teleporter leads nowhere".into());
                links.1.push(problem.at(entity.position));
            }
            Purpose::Teleporter { to, .. } => links.field(id, "to", *to, Id::Entity),
            Purpose::Prop { model, .. } => links.model(id, Some(*model)),
            _ => {}
        }
    }
    links.inline_models();
    (source.routes.iter()).for_each(|(&number, route)| links.route(Id::Route(number), route));
    for (&number, model) in &source.models {
        let (id, slots) = (Id::Model(number), model.materials.iter());
        // Taking a material out of the list would give the later slots the wrong ones.
        if let Some(&lost) = slots.clone().find(|&&it| !links.exists(Id::Material(it))) {
            links.report(id, "materials", &Id::Material(lost).to_string(), None);
        }
        if !source.files.contains_key(&model.geometry) {
            links.report(
                id,
                "geometry",
                &format!("the file {:?}", model.geometry),
                None,
            );
        }
    }
    for (id, field, file) in named_files(source) {
        if !source.files.contains_key(file) {
            let edit = without_file(source, id, field);
            links.report(id, field, &format!("the file {file:?}"), edit);
        }
    }
    links.1
}

struct Links<'a>(&'a Course<'a>, Vec<Problem>);

impl Links<'_> {
    fn exists(&self, id: Id) -> bool {
        let source = self.0.source;
        match id {
            Id::Piece(number) => self.0.roads.contains_key(&number),
            Id::Entity(number) => source.entities.contains_key(&number),
            Id::Material(number) => source.materials.contains_key(&number),
            Id::Model(number) => source.models.contains_key(&number),
            Id::Group(number) => source.groups.contains_key(&number),
            _ => false,
        }
    }

    fn route(&mut self, id: Id, route: &Route) {
        self.field(id, "spawn", route.spawn, Id::Entity);
        self.field(id, "start", route.start, Id::Entity);
        self.field(id, "stop", route.stop, Id::Entity);
        // The field would refuse to keep what is no gate.
        let course = self.0;
        let may_stay =
            |it: &u32| (course.entity(Some(*it))).is_none_or(|it| it.purpose.sort() == "gate");
        let gates = route.checkpoints.iter().map(|it| it.gate).filter(may_stay);
        self.field(id, "checkpoints", gates, Id::Entity);
        self.field(
            id,
            "cancels",
            route.cancels.iter().copied().filter(may_stay),
            Id::Entity,
        );
    }

    fn field(
        &mut self,
        id: Id,
        field: &str,
        numbers: impl IntoIterator<Item = u32, IntoIter: Clone>,
        named: fn(u32) -> Id,
    ) {
        let targets = numbers.into_iter().map(named);
        let Some(lost) = targets.clone().find(|&it| !self.exists(it)) else {
            return;
        };
        let kept = Vec::from_iter(
            targets
                .filter(|&it| self.exists(it))
                .map(|it| it.to_string()),
        );
        let what = match lost {
            Id::Piece(_) => format!("a road {lost}"),
            _ => lost.to_string(),
        };
        self.report(
            id,
            field,
            &what,
            Some(Edit::set([id], field, &*kept.join(", "))),
        );
    }

    fn model(&mut self, id: Id, model: Option<u32>) {
        if let Some(lost) = model.map(Id::Model).filter(|&it| !self.exists(it)) {
            let problem = self.problem(id, "model", &lost.to_string());
            (self.1).push(problem.fix("Remove it", Edit::Remove { ids: vec![id] }));
        }
    }

    fn inline_models(&mut self) {
        let count = LazyCell::new(|| self.0.map.hull().map_or(0, |it| it.models.len()));
        for (&number, entity) in &self.0.source.entities {
            if let Some(inline) = entity.inline.filter(|it| it.model as usize >= *count) {
                let id = Id::Entity(number);
                let problem = self.problem(id, "inline", &format!("the model *{}", inline.model));
                (self.1).push(problem.fix("Remove it", Edit::Remove { ids: vec![id] }));
            }
        }
    }

    fn report(&mut self, id: Id, field: &str, lost: &str, edit: Option<Edit>) {
        let problem = self.problem(id, field, lost);
        self.1.push(problem.fix("Remove the link", edit));
    }

    fn problem(&self, id: Id, field: &str, lost: &str) -> Problem {
        let sort = self.0.survey.content.sort(id).replace('-', " ");
        let message = format!("The {sort}'s field `{field}` names {lost}, which the map lacks");
        Problem::error(RULE, id, message).at(self.0.survey.place(id))
    }
}
