//! A number that names something which the track does not have.

use std::collections::BTreeMap;

use chicane_scene::{Bounds, Edit, Face, Id, Kind, Level, Mesh, Paint, Value};

use crate::{Problem, survey::Survey};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (sector, mesh) in (0..).zip(&survey.scene.sectors) {
        problems.extend(corners(survey, sector, mesh));
        problems.extend(pages(survey, sector, mesh));
        problems.extend(visibility(survey, sector, mesh));
    }
    problems.extend(models(survey));
    problems.extend(flipbooks(survey));
    problems.extend(placed(survey));
    problems.extend(race(survey));
    problems.extend(scripts(survey));
    problems
}

fn problem(survey: &Survey, id: Id, message: String) -> Problem {
    let sector = || survey.place(Id::Sector(id.sector()?));
    Problem::error("bad-index", id, message).at(survey.place(id).or_else(sector))
}

fn lacks_vertex(face: &Face) -> bool {
    face.corner_count == 0
}

fn lacks_page(face: &Face) -> bool {
    face.paint == Paint::Missing
}

fn faces(sector: u32, mesh: &Mesh, is_bad: fn(&Face) -> bool) -> Vec<Id> {
    let bad = (0..).zip(&mesh.faces).filter(|it| is_bad(it.1));
    bad.map(|(face, _)| Id::Face(sector, face)).collect()
}

fn corners(survey: &Survey, sector: u32, mesh: &Mesh) -> Option<Problem> {
    let bad = faces(sector, mesh, lacks_vertex);
    let (first, faces) = (*bad.first()?, Kind::Face.counted(bad.len()));
    let message = format!("Sector {sector} has {faces} with a vertex that does not exist");
    Some(problem(survey, first, message))
}

fn pages(survey: &Survey, sector: u32, mesh: &Mesh) -> Option<Problem> {
    let bad = faces(sector, mesh, lacks_page);
    let (first, faces) = (*bad.first()?, Kind::Face.counted(bad.len()));
    let message = format!("Sector {sector} has {faces} with a page that does not exist");
    let mut uses = BTreeMap::from_iter((survey.scene.pages > 0).then_some((0, 0)));
    for face in &mesh.faces {
        if let Paint::Texture(page) = face.paint {
            *uses.entry(page).or_default() += 1;
        }
    }
    let usual = uses.into_iter().max_by_key(|it| it.1);
    let edit = usual.map(|(page, _)| Edit::set(bad, "page", page));
    Some(problem(survey, first, message).fix("Use the sector's commonest page", edit))
}

fn visibility(survey: &Survey, sector: u32, mesh: &Mesh) -> Option<Problem> {
    let (id, existing) = (Id::Sector(sector), mesh.sees.as_ref()?);
    let sectors = 0.0..survey.scene.sectors.len() as f64;
    let mut listed = survey.list(id, "sees")?.into_iter();
    let bad = listed.find(|other| !sectors.contains(other))?;
    let message = format!("Its visibility list has sector {bad}, which does not exist");
    let list = Value::List(existing.iter().copied().map(f64::from).collect());
    Some(problem(survey, id, message).fix("Take it off the list", Edit::set([id], "sees", list)))
}

fn models(survey: &Survey) -> impl Iterator<Item = Problem> {
    (0..)
        .zip(&survey.scene.models)
        .filter_map(|(number, model)| {
            let is_bad = |face: &&Face| lacks_vertex(face) || lacks_page(face);
            let bad = model.mesh.faces.iter().filter(is_bad).count();
            let faces = Kind::Face.counted(bad);
            let message =
                format!("The model has {faces} with a vertex or page that does not exist");
            let user = || (survey.scene.props.iter()).find(|prop| prop.model == Some(number));
            (bad > 0).then(|| {
                problem(survey, Id::Model(number), message).at(user().map(|it| it.position))
            })
        })
}

fn flipbooks(survey: &Survey) -> impl Iterator<Item = Problem> {
    survey.scene.flipbooks.iter().filter_map(|book| {
        (book.timeline.keys.iter()).find(|key| key.0 == Paint::Missing)?;
        let &(sector, face) = book.faces.first()?;
        let message = "Its animated texture shows a page that does not exist";
        Some(problem(survey, Id::Face(sector, face), message.into()))
    })
}

fn placed(survey: &Survey) -> impl Iterator<Item = Problem> {
    let props = (0..).zip(&survey.scene.props);
    let props = (props.filter(|it| it.1.model.is_none())).map(|it| (Id::Prop(it.0), "model"));
    let animations = survey.markers(Kind::Animation);
    let animations = (animations.filter(|it| it.1.clip.is_none())).map(|it| (it.0, "clip"));
    props.chain(animations).map(|(id, field)| {
        let number = survey.number(id, field).unwrap_or_default();
        let message = format!("It shows {field} {number}, which does not exist");
        problem(survey, id, message).fix("Remove it", Edit::Remove { ids: vec![id] })
    })
}

fn race(survey: &Survey) -> Vec<Problem> {
    let mut problems = Vec::new();
    let kinds = [Kind::Checkpoint, Kind::Line, Kind::Arc].into_iter();
    for id in kinds.flat_map(|kind| survey.content.ids(kind)) {
        let (way, level) = (id.direction().unwrap_or_default(), id.level());
        let level: Level = level.unwrap_or_default();
        let field = |name| survey.number(id, name).unwrap_or_default();
        let (list, numbers) = match id {
            Id::Checkpoint(..) => (Id::Plane(way, 0), [field("plane"); 2]),
            Id::Arc(..) => (Id::Node(way, level, 0), [field("from"), field("to")]),
            _ if field("points") == 0.0 => continue,
            _ => {
                let last = field("first") + field("points") - 1.0;
                (Id::Point(way, level, 0), [field("first"), last])
            }
        };
        let place = |number: f64| survey.place(list.with_index(u32::try_from(number as i64).ok()?));
        if let Some(bad) = numbers.into_iter().find(|&number| place(number).is_none()) {
            let message = format!(
                "It names {} {bad}, which does not exist",
                list.kind().name()
            );
            let places = survey
                .scene
                .points_of(id)
                .chain(numbers.into_iter().filter_map(place));
            problems.push(problem(survey, id, message).at(Bounds::of(places).centre()));
        }
    }
    problems
}

fn scripts(survey: &Survey) -> impl Iterator<Item = Problem> {
    let planes = survey.markers(Kind::Plane);
    let crossings = planes.flat_map(|(id, _)| [(id, "along"), (id, "against")]);
    crossings.filter_map(|(id, way)| {
        let field = format!("step_{way}");
        let step = survey.number(id, &field).filter(|&step| step != -1.0)?;
        let message = format!("Its script starts at step {step}, which does not exist");
        let edit = Edit::set([id], &field, -1.0);
        (!survey.actions(id).contains(&format!("{way}: ")))
            .then(|| problem(survey, id, message).fix("Run no script", edit))
    })
}
