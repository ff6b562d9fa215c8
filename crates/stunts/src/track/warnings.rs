//! What is odd about a track, and what it lacks.

use std::collections::BTreeSet;

use super::Track;

/// A list in a warning names no more than this.
const MOST_NAMED: usize = 8;

fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items);
    if items.len() > MOST_NAMED {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("and {more} more"));
    }
    items.join("; ")
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

impl Track {
    pub(super) fn all_warnings(&self) -> Vec<String> {
        let mut warnings = self.read.layout.oddities.clone();
        warnings.extend(self.repeat().into_iter().chain(self.gap()));
        let kinds = self.read.kinds.iter().map(|&it| self.read.description(it));
        if self.library.is_empty() && kinds.clone().all(|it| it.model.is_none()) {
            let folder = self.library.path().map(|it| format!(" {}", it.display()));
            warnings.push(format!(
                "The data folder{} has no tiles, so placeholders stand for the missing ones; name the game's with --data: {}.",
                folder.unwrap_or_default(),
                listed(kinds.map(|it| it.file.clone()))
            ));
            return warnings;
        }
        let mut known = BTreeSet::new();
        let problems = kinds
            .flat_map(|it| &it.problems)
            .filter(|&it| known.insert(it));
        warnings.extend(problems.map(|it| sentence(&format!("{it}; a placeholder is shown"))));
        for key in ["sky", "horizon"] {
            let setting = self
                .read
                .layout
                .setting(key)
                .filter(|it| !it.value.is_empty());
            let problem = setting.and_then(|it| self.library.picture(&it.value).err());
            warnings.extend(
                problem
                    .filter(|it| !known.contains(it))
                    .map(|it| sentence(&it)),
            );
        }
        warnings.extend(self.about_routes());
        warnings
    }

    fn repeat(&self) -> Option<String> {
        let mut known = BTreeSet::new();
        let mut kinds = self.read.kinds.iter().zip(&self.read.layout.list.body[1..]);
        let (_, line) = kinds.find(|(kind, _)| !known.insert(**kind))?;
        Some(format!(
            "Line {}: the tile list has this tile already, so the game would number the later ones differently.",
            line.number
        ))
    }

    fn gap(&self) -> Option<String> {
        let has_gap = |&(column, row): &(i32, i32)| {
            let cells = self.read.layout.column(column, row);
            cells.skip_while(|it| it.id != 0).any(|it| it.id != 0)
        };
        let (column, row) = self.tiles().grid.places().find(has_gap)?;
        Some(format!(
            "Column {column}, row {row} has a tile after an empty layer, which the game does not draw."
        ))
    }

    fn about_routes(&self) -> Vec<String> {
        let routes = self.routes();
        let mut warnings = Vec::from_iter(routes.obstacle());
        let mut ends = BTreeSet::from_iter(&routes.dead_ends);
        if routes.obstacle().is_some() {
            let last = routes.routes.first().and_then(|main| main.last());
            ends.retain(|&&it| last.is_some_and(|last| last.brick.cell != it));
        }
        if !ends.is_empty() {
            let places = listed(ends.iter().map(ToString::to_string));
            warnings.push(format!("A side road is a dead end at {places}."));
        }
        if routes.gave_up {
            warnings.push("The track has too many forks for all of its routes to be found.".into());
        }
        let stored = match self.read.stored_routes_fault() {
            None if routes.is_complete && self.read.layout.checkpoints.is_empty() => {
                Some("there are none".into())
            }
            fault => fault,
        };
        warnings.extend(stored.map(|fault| {
            format!("The game cannot use the stored routes: {fault}. Any edit of a tile stores them anew.")
        }));
        warnings
    }
}
