//! Finds what is wrong with a track, and the edits that fix it.

mod flood;
mod ground;
mod levels;
mod problem;
mod rules;
mod seams;
mod survey;
mod triangle;

use chicane_scene::{Content, Scene};
pub use problem::{Fix, Problem, Severity};

use crate::survey::Survey;

/// Everything that is wrong with a track, errors first. `scene` is that of `content`.
///
/// A fix may renumber things or cure other problems, so check again after each.
pub fn check(content: &dyn Content, scene: &Scene) -> Vec<Problem> {
    let survey = Survey::new(content, scene);
    let found = rules::ALL.iter().map(|rule| rule(&survey));
    let mut problems: Vec<_> = found
        .flat_map(|problems| flood::sum_up(&survey, problems))
        .collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}
