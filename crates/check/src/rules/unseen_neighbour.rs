//! A sector whose road leads into one that is not drawn from it.

use std::collections::BTreeSet;

use chicane_scene::{Edit, Id, Value};

use crate::{Problem, survey::Survey};

pub fn check(survey: &Survey) -> Vec<Problem> {
    let sectors = (0..).zip(&survey.scene.sectors);
    let problems = sectors.filter_map(|(sector, mesh)| {
        let sees = mesh.sees.as_ref()?;
        let listed = BTreeSet::from_iter(sees);
        let neighbours = survey.seams.neighbours_of(sector);
        let (unseen, places): (Vec<u32>, Vec<_>) = neighbours
            .filter(|(other, _)| !listed.contains(other))
            .unzip();
        let which = match unseen[..] {
            [] => return None,
            [only] => format!("sector {only}"),
            [first, ..] => format!("{} sectors, such as {first}", unseen.len()),
        };
        let message = format!("Its visibility list lacks {which}, which its road leads into");
        let id = Id::Sector(sector);
        let list = Value::List(sees.iter().chain(&unseen).map(|&it| it.into()).collect());
        let problem = Problem::warning("unseen-neighbour", id, message).at(places.first().copied());
        Some(problem.fix("Complete the list", Edit::set([id], "sees", list)))
    });
    problems.collect()
}
