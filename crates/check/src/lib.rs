//! Finds what is wrong with a track, and the edits that fix it.

mod course;
mod flood;
mod ground;
mod land;
mod levels;
mod problem;
mod rules;
mod seams;
mod survey;
mod triangle;

use chicane_map::Map;
use chicane_scene::{Content, Scene};
pub use problem::{Fix, Problem, Severity};

use crate::{course::Course, survey::Survey};

/// Everything that is wrong with a track, errors first. `scene` is that of `content`.
///
/// A fix may renumber things or cure other problems, so check again after each.
pub fn check(content: &dyn Content, scene: &Scene) -> Vec<Problem> {
    let survey = Survey::new(content, scene);
    let mut found: Vec<_> = match Map::of(content) {
        Some(map) => {
            let course = Course::new(&survey, map);
            rules::map::ALL.iter().map(|rule| rule(&course)).collect()
        }
        None if scene.only_tiles => Vec::new(),
        None => rules::ALL.iter().map(|rule| rule(&survey)).collect(),
    };
    found.extend(rules::tiles::ALL.iter().map(|rule| {
        let grids = scene.grids.values();
        grids.flat_map(|track| rule(scene, track)).collect()
    }));
    let mut problems: Vec<_> = (found.into_iter())
        .flat_map(|problems| flood::sum_up(&survey, problems))
        .collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}
