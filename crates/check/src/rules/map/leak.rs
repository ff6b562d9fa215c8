//! A map that should be sealed, and has a way out.

use crate::{Problem, course::Course};

pub fn check(course: &Course) -> Vec<Problem> {
    let problem = chicane_convert::leak(course.map).map(|leak| {
        let message = "The map leaks: no wall stands between this and the outside";
        let problem = Problem::error("leak", leak.entity, message.into());
        let problem = problem.at(leak.path.first().copied());
        let path = leak.path;
        Problem { path, ..problem }
    });
    problem.into_iter().collect()
}
