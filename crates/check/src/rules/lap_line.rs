//! A race in which no plane counts the laps.

use chicane_scene::{Changes, DVec3, Direction, Edit, Id, Kind, Route};

use crate::{Problem, survey::Survey, triangle::least};

/// The action's name, after the `P-` or `N-` of the way that the plane is crossed.
pub const LAP: &str = "Chrono Tour";
/// How far from the front of the grid a lap line is looked for.
const NEAR_GRID: f64 = 100.0;
const MOST_STEPS: u32 = 256;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let ways = Direction::ALL.into_iter();
    let ways = ways.filter(|_| survey.content.is_fully_read());
    ways.filter_map(|way| missing(survey, way)).collect()
}

fn missing(survey: &Survey, way: Direction) -> Option<Problem> {
    let route = survey.scene.routes.get(way as usize)?;
    let planes = survey.beside(Id::Plane(way, 0));
    let actions = Vec::from_iter(planes.map(|(id, _)| survey.actions(id)));
    let has = |words: &str| actions.iter().any(|it| it.contains(words));
    // A grid alone is not yet a race. An OEM track gives its actions numbers, not names.
    if actions.is_empty() && route.line.is_empty() || has(": action ") {
        return None;
    }
    let mut planes = survey.beside(Id::Plane(way, 0));
    if planes.any(|(id, plane)| counts_laps(survey, id, plane.position, route)) {
        return None;
    }
    let grid = route.start.map(|start| start.0);
    let distance = |place| grid.map_or(0.0, |grid| grid.distance(place));
    let planes = survey.beside(Id::Plane(way, 0));
    let nearest = least(planes, |it| distance(it.1.position));
    let nearest = nearest.filter(|it| distance(it.1.position) <= NEAR_GRID);
    let id = nearest.map_or(Id::Times(way), |it| it.0);
    let why = match has(LAP) {
        true => "laps are counted only against the way of the grid",
        false => "no plane counts laps",
    };
    let message = format!("The {} race has no lap line: {why}", way.name());
    // A macro's own steps are not read, and which crossing runs which script is only inferred.
    let is_certain = !has("Macro") && !has(LAP);
    let problem = Problem::warning("no-lap-line", id, message).error_if(is_certain);
    let place = survey.place(id).or(grid).or(route.line.first().copied());
    let edit = (id.kind() == Kind::Plane)
        .then(|| reconnect(survey, id))
        .flatten();
    Some(problem.at(place).fix("Make this plane count laps", edit))
}

/// Near the grid, the way that cars cross is known, and only that script counts.
fn counts_laps(survey: &Survey, plane: Id, position: DVec3, route: &Route) -> bool {
    let actions = survey.actions(plane);
    let start = route
        .start
        .filter(|it| it.0.distance(position) <= NEAR_GRID);
    let crossing = match start.zip(survey.vector(plane, "normal")) {
        Some(((_, ahead), normal)) if ahead.dot(normal) > 0.0 => "along: ",
        Some(_) => "against: ",
        None => "",
    };
    (actions.split("; ")).any(|script| script.starts_with(crossing) && script.contains(LAP))
}

/// Gives a plane that does nothing the script that counts laps, if the file still holds one.
fn reconnect(survey: &Survey, plane: Id) -> Option<Edit> {
    let ahead = survey
        .scene
        .routes
        .get(plane.direction()? as usize)?
        .start?
        .1;
    if survey.vector(plane, "normal")?.dot(ahead) <= 0.0
        || survey.actions(plane).contains("along: ")
    {
        return None;
    }
    let mut trial = survey.content.duplicate();
    for step in 0..MOST_STEPS {
        let edit = Edit::set([plane], "step_along", step);
        trial.edit(&edit, &mut Changes::default()).ok()?;
        let actions = trial.get(plane, "actions")?.to_string();
        if actions
            .strip_prefix("along: ")?
            .starts_with(&format!("P-{LAP}"))
        {
            return Some(edit);
        }
    }
    None
}
