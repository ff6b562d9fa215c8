//! A picture that does not decode.

use super::dangling_link::{named_files, without_file};
use crate::{Problem, course::Course};

pub fn check(course: &Course) -> Vec<Problem> {
    let named = named_files(course.source).into_iter();
    let pictures = named.filter(|it| it.1.ends_with("picture") || it.1 == "previews");
    let problems = pictures.filter_map(|(id, field, file)| {
        let cause = course.map.picture(file)?.texture().err()?;
        let message = format!("The picture {file:?} cannot be shown: {cause}");
        let problem = Problem::error("bad-picture", id, message);
        Some(problem.fix("Do without it", without_file(course.source, id, field)))
    });
    problems.collect()
}
