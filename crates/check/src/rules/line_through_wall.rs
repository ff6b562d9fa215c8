//! A racing line that runs through a wall.

use chicane_scene::{DVec3, Edit, Id, Kind};

use crate::{Problem, levels, survey::Survey};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let blocked = survey.markers(Kind::Point).filter_map(|(id, point)| {
        // The links between alternative lines are guesses, so only the next point in order counts.
        let next = levels::step(id, 1).filter(|next| point.next.contains(next))?;
        Some((
            id,
            survey
                .ground
                .wall_on([point.position, survey.place(next)?])?,
        ))
    });
    let blocked = Vec::from_iter(blocked);
    let runs = blocked.chunk_by(|one, other| levels::step(one.0, 1) == Some(other.0));
    levels::merge(runs.map(|run| {
        let (id, at) = run[run.len() / 2];
        let message = "The racing line runs through a wall";
        let edit = (run.len() == 2).then(|| straighten(survey, id)).flatten();
        let problem = Problem::warning("line-through-wall", id, message.into()).at(at);
        problem.fix("Put the point between its neighbours", edit)
    }))
}

/// Brings back one point that has strayed behind a wall.
fn straighten(survey: &Survey, id: Id) -> Option<Edit> {
    let [before, after] = [-1, 1].map(|step| survey.place(levels::step(id, step)?));
    let place = survey.ground.settled(before?.midpoint(after?))?;
    let is_clear = |end: DVec3| survey.ground.wall_on([end, place]).is_none();
    (is_clear(before?) && is_clear(after?)).then(|| Edit::set([id], "position", place))
}
