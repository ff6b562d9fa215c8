//! More texture pages than the game is known to draw.

use chicane_scene::Id;

use crate::{Problem, survey::Survey};

const MOST: usize = 20;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let pages = survey.scene.pages;
    let message = format!(
        "The track has {pages} texture pages; above {MOST} the 3dfx game may draw them wrongly"
    );
    let problem = Problem::warning("too-many-pages", Id::Page(MOST as u32), message);
    Vec::from_iter((pages > MOST).then_some(problem))
}
