//! A prop or a light that is filed under a sector far from where it is. It is drawn with that
//! sector, so it would vanish while a car is near it.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Bounds, DVec3, Edit, Id, Kind, Value};

use crate::{Problem, ground::STRAYED, survey::Survey, triangle::least};

pub const RULE: &str = "far-sector";
/// How much further its sector may be than the one that it belongs in.
const FAR: f64 = 30.0;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let scene = survey.scene;
    let props = (0..)
        .zip(&scene.props)
        .map(|(it, prop)| (Id::Prop(it), prop.position, 0.0));
    let lights = (0..)
        .zip(&scene.lights)
        .map(|(it, light)| (Id::Light(it), light.position, light.radius));
    let problems = props.chain(lights).filter_map(|(id, at, radius)| {
        let filed = u32::try_from(survey.number(id, "sector")? as i64).ok()?;
        let distance = |sector: u32| Some(gap(scene.sectors.get(sector as usize)?.bounds, at));
        let far = distance(filed).filter(|&far| far > FAR + radius)?;
        let home =
            home(survey, at).filter(|&home| distance(home).is_some_and(|it| far > it + FAR))?;
        let name = id.kind().name();
        let message = format!("The {name} is filed under sector {filed}, which is {far:.0} away");
        let label = format!("File it under sector {home}");
        Some(
            Problem::warning(RULE, id, message)
                .at(at)
                .fix(&label, Edit::set([id], "sector", home)),
        )
    });
    problems.collect()
}

fn gap(bounds: Bounds, point: DVec3) -> f64 {
    let outside = (bounds.min - point).max(point - bounds.max);
    outside.max(DVec3::ZERO).length()
}

/// The sector whose ground is at a point, or else the one whose box is nearest.
fn home(survey: &Survey, point: DVec3) -> Option<u32> {
    let ground = survey
        .ground
        .plumb(point, STRAYED)
        .filter(|it| it.1.is_ground());
    match least(ground, |it| it.0.distance(point)) {
        Some((_, piece)) => piece.id.sector(),
        None => Some(
            least((0..).zip(&survey.scene.sectors), |it| {
                gap(it.1.bounds, point)
            })?
            .0,
        ),
    }
}

/// Several of this rule's fixes as one. Filing renumbers things, so each step gets the ids that
/// the one before it leaves: things are in the order of their sectors, with newcomers last.
pub fn together(survey: &Survey, kind: Kind, fixes: &[Edit]) -> Edit {
    let mut arrivals: BTreeMap<u32, BTreeSet<Id>> = BTreeMap::new();
    for fix in fixes {
        if let Edit::Set {
            ids,
            value: Value::Number(home),
            ..
        } = fix
        {
            arrivals.entry(*home as u32).or_default().extend(ids);
        }
    }
    let filed = |id| (survey.number(id, "sector").unwrap_or(-1.0) as i64, id);
    let mut order = Vec::from_iter(survey.content.ids(kind).into_iter().map(filed));
    let step = |(home, things): (u32, BTreeSet<Id>)| {
        let leaving = (0..).zip(&order).filter(|(_, it)| things.contains(&it.1));
        let edit = Edit::set(
            leaving.map(|(number, it)| it.1.with_index(number)),
            "sector",
            home,
        );
        order.retain(|it| !things.contains(&it.1));
        let end = order.partition_point(|it| it.0 <= home.into());
        order.splice(end..end, things.iter().map(|&id| (home.into(), id)));
        edit
    };
    Edit::All(arrivals.into_iter().map(step).collect())
}
