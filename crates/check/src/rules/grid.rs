//! A race with nowhere to start.

use chicane_scene::{Direction, Id};

use crate::{Problem, survey::Survey};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let ways = Direction::ALL.into_iter().zip(&survey.scene.routes);
    let gridless = ways.filter(|(_, route)| route.start.is_none() && !route.line.is_empty());
    let problems = gridless.map(|(way, route)| {
        let message = format!(
            "The {} race has a racing line, but no start slot",
            way.name()
        );
        Problem::error("no-grid", Id::Times(way), message).at(route.line[0])
    });
    problems.collect()
}
