//! A file whose end the reader did not understand, so that finding nothing there proves nothing.

use chicane_scene::Id;

use crate::{Problem, survey::Survey};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let message = "A part of the file cannot be read, and is not checked";
    let problem = Problem::warning("partly-read", Id::Sector(0), message.into());
    Vec::from_iter((!survey.content.is_fully_read()).then_some(problem))
}
