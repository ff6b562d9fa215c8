//! A [`Diff`] for people to read.

use std::{collections::BTreeSet, fmt};

use chicane_scene::{DVec3, Id, Value};

use super::{Diff, Difference, Fate, FieldDifference, MapDiff};
use crate::{formats, mods::short};

/// More differences of one sort than this are summed up in one line.
const MOST_LINES: usize = 8;

/// A summary names no more places than this.
const MOST_PLACES: usize = 8;

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = &self.formats;
        if old != new {
            writeln!(out, "format: {old} -> {new}")?;
        }
        if self.identical {
            let both = if self.map.is_some() { "maps" } else { "tracks" };
            return writeln!(out, "The {both} are identical.");
        } else if let Some(map) = &self.map {
            map.fmt(out)?;
        } else if [old, new].iter().any(|format| *format == formats::MAP) {
            return writeln!(
                out,
                "A map and a track share no fields; convert one of them first."
            );
        } else if !super::are_comparable(&self.formats) {
            return writeln!(out, "Tracks of two games share no fields.");
        } else if self.differences.is_empty() && old == new {
            return writeln!(out, "No field differs, but other bytes do.");
        } else if self.differences.is_empty() {
            return writeln!(out, "No field that both have differs.");
        }
        for kind in self.differences.chunk_by(|a, b| a.id.kind() == b.id.kind()) {
            for fate in [Fate::Removed, Fate::Added, Fate::Changed] {
                let group: Vec<_> = kind.iter().filter(|it| it.change == fate).collect();
                if out.alternate() || group.len() <= MOST_LINES {
                    group.iter().try_for_each(|it| writeln!(out, "{it}"))?;
                } else {
                    writeln!(out, "{}", summary(&group, fate))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for MapDiff {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = self.hashes.each_ref().map(|hash| short(hash));
        match self.hash_changed {
            true => writeln!(out, "content hash: changed, {old} -> {new}")?,
            false => writeln!(out, "content hash: the same, {new}")?,
        }
        let folder = |name: &str| name.split_once('/').map(|it| it.0.to_owned());
        for blobs in self
            .blobs
            .chunk_by(|a, b| folder(&a.name) == folder(&b.name))
        {
            for fate in [Fate::Removed, Fate::Added, Fate::Changed] {
                let group: Vec<_> = blobs.iter().filter(|it| it.change == fate).collect();
                let is_summed = !out.alternate() && group.len() > MOST_LINES;
                for line in group.chunks(if is_summed { group.len() } else { 1 }) {
                    let old: Option<usize> = line.iter().map(|it| it.old_bytes).sum();
                    let new: Option<usize> = line.iter().map(|it| it.new_bytes).sum();
                    let sizes = [old, new].into_iter().flatten().map(|it| it.to_string());
                    let what = match folder(&line[0].name).filter(|_| is_summed) {
                        Some(folder) => format!("{} blobs in {folder}", line.len()),
                        None => format!("blob {}", line[0].name),
                    };
                    writeln!(
                        out,
                        "{fate} {what}: {} bytes",
                        Vec::from_iter(sizes).join(" -> ")
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Changed => "changed",
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.change, self.id)?;
        if let Some(was) = self.was {
            write!(out, " (was {was})")?;
        }
        let shown = |value: &Option<Value>| value.as_ref().map_or("none".into(), rounded);
        let mut separator = ':';
        for FieldDifference { field, old, new } in &self.fields {
            let values = match self.change {
                Fate::Changed => format!("{} -> {}", shown(old), shown(new)),
                _ if !["name", "position", "tile"].contains(field) => continue,
                Fate::Added => shown(new),
                Fate::Removed => shown(old),
            };
            let separator = std::mem::replace(&mut separator, ';');
            write!(out, "{separator} {field} {values}")?;
        }
        Ok(())
    }
}

/// A value on one line. Five decimals tell any two 16.16 numbers apart, so it can be typed back.
pub fn rounded(value: &Value) -> String {
    let round = |number: &f64| (number * 1e5).round() / 1e5;
    match value {
        Value::Number(number) => round(number).to_string(),
        Value::List(list) => Value::List(list.iter().map(round).collect()).to_string(),
        other => other.to_string().replace(char::is_control, " "),
    }
}

/// "changed 300 vertices in sectors 3-5, 9: position (by up to 6)".
fn summary(group: &[&Difference], fate: Fate) -> String {
    let mut text = format!(
        "{fate} {} {}",
        Id::describe(group.iter().map(|it| &it.id)),
        places(group)
    );
    let fields = || group.iter().flat_map(|it| &it.fields);
    let mut seen = BTreeSet::new();
    let names = fields()
        .map(|it| it.field)
        .filter(|name| fate == Fate::Changed && seen.insert(*name));
    for (index, name) in names.enumerate() {
        let these = || fields().filter(|it| it.field == name);
        text += &format!("{} {name}", if index == 0 { ':' } else { ';' });
        if these().count() < group.len() {
            text += &format!(" of {}", these().count());
        }
        let point = |value: &Option<Value>| {
            Some(DVec3::from_array(
                value.as_ref()?.to_numbers()?.try_into().ok()?,
            ))
        };
        let moves = these().filter_map(|it| Some(point(&it.old)?.distance(point(&it.new)?)));
        let mut values = these().map(|it| &it.new);
        if let Some(most) = moves.reduce(f64::max).filter(|_| name == "position") {
            text += &format!(" by up to {}", rounded(&most.into()));
        } else if let Some(first @ Some(value)) = values.next()
            && values.all(|other| other == first)
        {
            text += &format!(" to {}", rounded(value));
        }
    }
    text
}

/// The sectors or races that things are in, or else their numbers.
fn places(group: &[&Difference]) -> String {
    let ids = || group.iter().map(|it| it.id);
    let cells = ids().filter_map(|id| match id {
        Id::Tile(_, column, row, _) => Some([column, row]),
        _ => None,
    });
    let extent = |axis: usize| {
        let along = cells.clone().map(|cell| cell[axis]);
        Some(format!("{}-{}", along.clone().min()?, along.max()?))
    };
    if let (Some(columns), Some(rows)) = (extent(0), extent(1)) {
        return format!("in columns {columns}, rows {rows}");
    }
    let races = ids().filter(|id| id.direction().is_some() || id.level().is_some());
    let races: BTreeSet<_> = races.map(|id| (id.direction(), id.level())).collect();
    let mut words: Vec<_> = (races.into_iter())
        .map(|(way, level)| [way.map(|it| it.name()), level.map(|it| it.name())])
        .map(|words| words.into_iter().flatten().collect::<Vec<_>>().join("/"))
        .collect();
    if !words.is_empty() {
        return format!("of {}", words.join(", "));
    }
    let numbers: BTreeSet<_> = ids()
        .filter_map(|id| id.sector().or(id.piece()).or(id.index()))
        .collect();
    let numbers = Vec::from_iter(numbers);
    words.extend(numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    }));
    if words.len() > MOST_PLACES {
        words.splice(MOST_PLACES.., ["...".into()]);
    }
    match ids().next() {
        Some(Id::Face(..) | Id::Vertex(..)) if numbers.len() == 1 => {
            format!("in sector {}", words[0])
        }
        Some(Id::Face(..) | Id::Vertex(..)) => format!("in sectors {}", words.join(", ")),
        Some(Id::Handle(..) | Id::Side(..)) if numbers.len() == 1 => {
            format!("of piece {}", words[0])
        }
        Some(Id::Handle(..) | Id::Side(..)) => format!("of pieces {}", words.join(", ")),
        _ => format!("({})", words.join(", ")),
    }
}
