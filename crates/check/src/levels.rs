//! The levels of a race often hold copies of one racing line, and so of its faults.

use std::collections::BTreeMap;

use chicane_scene::{Edit, Id, Level};

use crate::{Problem, seams::key};

/// The thing so many places further on in the same list.
pub fn step(id: Id, places: i32) -> Option<Id> {
    Some(id.with_index(id.index()?.checked_add_signed(places)?))
}

/// Makes one problem of those that differ only in their level.
pub fn merge(problems: impl Iterator<Item = Problem>) -> Vec<Problem> {
    let mut groups: BTreeMap<_, Vec<Problem>> = BTreeMap::new();
    for it in problems {
        let alike = (
            it.id.with_level(Level::Easy),
            it.at.map(key),
            it.message.clone(),
        );
        groups.entry(alike).or_default().push(it);
    }
    let as_one = |copies: Vec<Problem>| {
        let mut first = copies[0].clone();
        if copies.len() > 1 {
            first.message += &format!(", on {} levels", copies.len());
            let edits = copies.into_iter().map(|it| Some(it.fix?.edit));
            let edit = edits.collect::<Option<_>>().map(Edit::All);
            let label = first.fix.take().map(|fix| fix.label).unwrap_or_default();
            return first.fix(&label, edit);
        }
        first
    };
    groups.into_values().map(as_one).collect()
}
