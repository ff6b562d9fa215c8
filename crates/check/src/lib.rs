//! Finds what is wrong with a track, and the edits that fix it.

mod problem;
mod rules;

use chicane_scene::{Content, Scene};
pub use problem::{Fix, Problem, Severity};

/// Everything that is wrong with a track, errors first. `scene` is that of `content`.
pub fn check(_content: &dyn Content, scene: &Scene) -> Vec<Problem> {
    rules::pages::check(scene)
}
