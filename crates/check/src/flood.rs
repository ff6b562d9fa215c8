//! Keeps the list readable when one fault repeats all over a track.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Edit, Id};

use crate::{Problem, rules::far_sector, survey::Survey};

/// How many lines one rule gets for one severity and one kind of thing.
pub const MOST_LINES: usize = 8;

/// The first few problems of one rule, and the rest as one, whose fix makes all their fixes.
pub fn sum_up(survey: &Survey, problems: Vec<Problem>) -> Vec<Problem> {
    let mut groups: BTreeMap<_, Vec<Problem>> = BTreeMap::new();
    for problem in problems {
        let alike = (problem.severity, problem.id.kind());
        groups.entry(alike).or_default().push(problem);
    }
    let shorten = |mut group: Vec<Problem>| {
        if group.len() > MOST_LINES {
            let rest = group.split_off(MOST_LINES - 1);
            group.push(as_one(survey, rest));
        }
        group
    };
    groups.into_values().flat_map(shorten).collect()
}

fn as_one(survey: &Survey, problems: Vec<Problem>) -> Problem {
    let mut first = problems[0].clone();
    first.message += &format!(" (and {} more like it)", problems.len() - 1);
    let edits = Vec::from_iter(problems.into_iter().filter_map(|it| Some(it.fix?.edit)));
    let label = format!("Fix {} of them", edits.len());
    let edit = (!edits.is_empty()).then(|| match first.rule {
        far_sector::RULE => far_sector::together(survey, first.id.kind(), &edits),
        _ => together(edits),
    });
    first.fix(&label, edit)
}

/// Removals go last and at once, because they renumber things.
fn together(edits: Vec<Edit>) -> Edit {
    let (mut steps, mut stale, mut removed) = (Vec::new(), Vec::<Id>::new(), Vec::<Id>::new());
    let mut moved = BTreeSet::new();
    for edit in edits {
        // Each crack around a stray sector offers to move it back.
        if let Edit::Follow(inner) = &edit
            && let Edit::Move { ids, .. } = &**inner
            && !moved.insert(ids.clone())
        {
            continue;
        }
        match edit {
            Edit::Recompute { ids } => stale.extend(ids),
            Edit::Remove { ids } => removed.extend(ids),
            other => steps.push(other),
        }
    }
    steps.extend((!stale.is_empty()).then_some(Edit::Recompute { ids: stale }));
    steps.extend((!removed.is_empty()).then_some(Edit::Remove { ids: removed }));
    Edit::All(steps)
}
