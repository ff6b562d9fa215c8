//! Points of a racing line, or nodes of a route graph, that are not on the road. A jump looks the
//! same, so this is a warning.

use std::ops::RangeInclusive;

use chicane_scene::{DVec3, Edit, Id, Kind};

use crate::{Problem, levels, survey::Survey};

const HEIGHTS: RangeInclusive<f64> = -1.0..=3.0;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let markers = survey
        .markers(Kind::Point)
        .chain(survey.markers(Kind::Node));
    let strays = markers.map(|(id, marker)| (id, marker.position));
    let strays = Vec::from_iter(strays.filter(|it| !survey.ground.is_on_road(it.1, HEIGHTS)));
    let runs = strays.chunk_by(|one, other| levels::step(one.0, 1) == Some(other.0));
    levels::merge(runs.map(|run| problem(survey, run)))
}

fn problem(survey: &Survey, run: &[(Id, DVec3)]) -> Problem {
    let (ground, (id, at)) = (&survey.ground, run[run.len() / 2]);
    let what = match id {
        Id::Node(..) => "route graph",
        _ => "racing line",
    };
    let length = id.kind().counted(run.len());
    let message = format!("The {what} is {} at {length}", ground.miss(at));
    let place = |id, step| survey.place(levels::step(id, step)?);
    let bridge = place(run[0].0, -1).zip(place(run[run.len() - 1].0, 1));
    let put = |(number, &(id, at)): (u32, &(Id, DVec3))| {
        let share = f64::from(number) / (run.len() + 1) as f64;
        let between = || ground.settled(bridge.map(|(from, to)| from.lerp(to, share))?);
        let place = ground.settled(at).or_else(between);
        let place = place.or_else(|| ground.nearest_road(at))?;
        Some(Edit::set([id], "position", place))
    };
    let edits: Option<Vec<_>> = (1..).zip(run).map(put).collect();
    let problem = Problem::warning("line-off-road", id, message).at(at);
    problem.fix("Put it on the road", edits.map(Edit::All))
}
