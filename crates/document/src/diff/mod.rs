//! What differs between two documents, by id and field.

mod align;
mod blobs;
mod looks;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use blobs::{BlobDifference, MapDiff};
use chicane_map::Map;
use chicane_scene::{Content, Direction, Field, Id, Kind, Level, Scene, Value};
use serde::Serialize;
pub use text::rounded;

use crate::formats;

/// All that differs between two documents. As text, many differences of one sort are one line;
/// `{:#}` gives each its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Whether both save as the same bytes. They may not, though no thing differs.
    pub identical: bool,
    /// The old format and the new.
    pub formats: [String; 2],
    /// In the order of [`Kind::ALL`], and then of the file.
    pub differences: Vec<Difference>,
    /// If both are maps, their hashes and blobs.
    #[serde(flatten)]
    pub map: Option<MapDiff>,
}

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Its id in the new document or, if it was removed, in the old.
    pub id: Id,
    /// What became of it.
    pub change: Fate,
    /// Its id in the old document, if that was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<Id>,
    /// The fields that differ: all that it has, if it was added or removed.
    pub fields: Vec<FieldDifference>,
}

/// What became of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fate {
    Removed,
    Added,
    Changed,
}

/// A field's two values. `picture` and `shape` stand for what no field holds, by a short hash.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct FieldDifference {
    pub field: &'static str,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

/// The kind of thing that a field gives the number of. Such a number is not called changed
/// just because that thing was renumbered.
fn refers_to(kind: Kind, field: &str) -> Option<Kind> {
    match (kind, field) {
        (Kind::Face, "corners") => Some(Kind::Vertex),
        (Kind::Prop, "model") => Some(Kind::Model),
        (Kind::Animation, "clip") => Some(Kind::Clip),
        (Kind::Checkpoint, "plane") => Some(Kind::Plane),
        (Kind::Line, "first") => Some(Kind::Point),
        (Kind::Arc, "from" | "to") => Some(Kind::Node),
        _ => None,
    }
}

/// Things are paired in order within each list, so one that is added or removed does not change
/// those after it; tiles, and all in maps, are paired by id. Between variants, what only one of them can hold
/// is left out. A map and a track have nothing to compare.
pub fn diff(old: &dyn Content, new: &dyn Content) -> Diff {
    let formats = [old.format(), new.format()];
    let maps = [old, new].map(Map::of);
    let map = maps[0].zip(maps[1]).map(|both| MapDiff::of(both.into()));
    let identical =
        old.buffers() == new.buffers() && (map.is_some() || old.encode() == new.encode());
    let mut differences = Vec::new();
    if !identical && are_comparable(&formats) {
        let mut comparison = Comparison {
            sides: [old, new].map(|content| (content, content.read_scene())),
            same_format: formats[0] == formats[1],
            blobs: (map.as_ref()).map(|map| map.blobs.iter().map(|it| &*it.name).collect()),
            renumbered: BTreeMap::new(),
        };
        let mut kinds = Kind::ALL.to_vec();
        // In a map these only repeat entities and handles.
        kinds.retain(|kind| map.is_none() || ![Kind::Prop, Kind::Light, Kind::Edge].contains(kind));
        let refers = |kind: Kind, it: &Field| refers_to(kind, it.name).is_some();
        kinds.sort_by_key(|&kind| old.fields(kind).iter().any(|field| refers(kind, field)));
        differences.extend(kinds.into_iter().flat_map(|kind| comparison.kind(kind)));
        differences.sort_by_key(|difference: &Difference| difference.id.kind());
    }
    Diff {
        identical,
        formats,
        differences,
        map,
    }
}

/// Only the variants of POD share their fields with each other.
fn are_comparable([old, new]: &[String; 2]) -> bool {
    old == new || (formats::is_pod(old) && formats::is_pod(new))
}

struct Comparison<'a> {
    sides: [(&'a dyn Content, Scene); 2],
    same_format: bool,
    /// Between maps, the names of the buffers that differ.
    blobs: Option<BTreeSet<&'a str>>,
    /// The new number of each old thing that has another, by its list and its old number.
    renumbered: BTreeMap<(List, u32), u32>,
}

/// A list of things: their kind, and what else their ids share.
type List = (Kind, Option<u32>, Option<Direction>, Option<Level>);

/// The list of `kind` that belongs with `id`.
fn list(kind: Kind, id: Id) -> List {
    let is_part = ![Kind::Sector, Kind::Piece].contains(&id.kind());
    let whole = id.sector().or(id.piece()).filter(|_| is_part);
    (kind, whole, id.direction(), id.level())
}

type Row = Vec<Option<Value>>;

impl Comparison<'_> {
    fn kind(&mut self, kind: Kind) -> Vec<Difference> {
        let mut lists = BTreeMap::<List, [Vec<Id>; 2]>::new();
        for (side, (content, _)) in self.sides.iter().enumerate() {
            for id in content
                .ids(kind)
                .into_iter()
                .filter(|&id| self.may_differ(id))
            {
                lists.entry(list(kind, id)).or_default()[side].push(id);
            }
        }
        if matches!(kind, Kind::Handle | Kind::Side) {
            // Those of a piece that came or went go without saying.
            lists.retain(|_, ids| ids.iter().all(|side| !side.is_empty()));
        }
        let fields = self.sides[0].0.fields(kind).iter().map(|field| field.name);
        // A sector's `page` only sums up its faces', and a map's `hash` is reported apart.
        let sums = [(Kind::Sector, "page"), (Kind::Map, "hash")];
        let fields = fields.filter(|name| !sums.contains(&(kind, *name)));
        // All else that a tile shows follows from its name.
        let is_own = |name: &&str| ["tile", "height", "rotation"].contains(name);
        let fields = fields.filter(|name| kind != Kind::Tile || is_own(name));
        let names: Vec<_> = fields.chain(looks::FIELDS).collect();
        let each = lists.into_values().map(|ids| self.list(kind, &names, &ids));
        each.flatten().collect()
    }

    /// Most of a large map's pieces have the same bytes in both.
    fn may_differ(&self, id: Id) -> bool {
        let piece = self.blobs.as_ref().zip(id.piece());
        piece.is_none_or(|(blobs, piece)| blobs.contains(&*format!("pieces/{piece}.ron")))
    }

    fn row(&self, side: usize, id: Id, names: &[&str]) -> Row {
        let (content, scene) = &self.sides[side];
        let fields = names[..names.len() - looks::FIELDS.len()].iter();
        let values = fields.map(|name| content.get(id, name));
        values.chain(looks::values(scene, id)).collect()
    }

    /// An old thing's values, with the numbers that what it refers to has now.
    fn updated(&self, id: Id, names: &[&str], mut row: Row) -> Row {
        for (name, value) in names.iter().zip(&mut row) {
            let Some(target) = refers_to(id.kind(), name) else {
                continue;
            };
            let numbers = match value {
                Some(Value::Number(number)) => std::slice::from_mut(number),
                Some(Value::List(numbers)) => numbers,
                _ => continue,
            };
            for number in numbers.iter_mut().filter(|number| **number >= 0.0) {
                let new = self.renumbered.get(&(list(target, id), *number as u32));
                *number = new.map_or(*number, |new| f64::from(*new));
            }
        }
        row
    }

    fn list(&mut self, kind: Kind, names: &[&'static str], ids: &[Vec<Id>; 2]) -> Vec<Difference> {
        let [old, new] = [0, 1].map(|side| -> Vec<Row> {
            let ids = ids[side].iter();
            ids.map(|&id| self.row(side, id, names)).collect()
        });
        let updated = ids[0].iter().zip(&old);
        let updated: Vec<_> = updated
            .map(|(&id, row)| self.updated(id, names, row.clone()))
            .collect();
        let differs = |a: usize, b: usize, field: usize| match (&updated[a][field], &new[b][field])
        {
            (old, new) if old == new => false,
            _ if self.same_format => true,
            (None, _) | (_, None) => false,
            _ if names[field] == "picture" => {
                !looks::are_alike((&self.sides[0].1, ids[0][a]), (&self.sides[1].1, ids[1][b]))
            }
            _ => true,
        };
        let pairs = match kind {
            // Other things name these by number, and no edit takes one from the middle.
            Kind::Sector | Kind::Page => align::in_order(old.len(), new.len()).collect(),
            Kind::Tile => align::by_id(ids),
            _ if self.blobs.is_some() && kind != Kind::Handle => align::by_id(ids),
            _ => align::align(old.len(), new.len(), |a, b| {
                let different = (0..names.len()).filter(|&field| differs(a, b, field));
                different.count() as f32 / names.len() as f32
            }),
        };
        let difference = |&(a, b): &align::Pair| {
            let (was, id) = (a.map(|a| ids[0][a]), b.map(|b| ids[1][b]));
            let shown = (0..names.len())
                .filter(|&field| a.zip(b).is_none_or(|(a, b)| differs(a, b, field)));
            let fields = shown.map(|field| FieldDifference {
                field: names[field],
                old: a.and_then(|a| old[a][field].clone()),
                new: b.and_then(|b| new[b][field].clone()),
            });
            let fields: Vec<_> = fields
                .filter(|it| it.old.is_some() || it.new.is_some())
                .collect();
            let change = match (a, b) {
                (None, _) => Fate::Added,
                (_, None) => Fate::Removed,
                _ if fields.is_empty() => return None,
                _ => Fate::Changed,
            };
            Some(Difference {
                id: id.or(was)?,
                change,
                was: was.filter(|was| id.is_some_and(|id| id != *was)),
                fields,
            })
        };
        let differences = pairs.iter().filter_map(difference).collect();
        for (a, b) in pairs
            .into_iter()
            .filter_map(|(a, b)| a.zip(b))
            .filter(|(a, b)| a != b)
        {
            self.renumbered
                .insert((list(kind, ids[0][a]), a as u32), b as u32);
        }
        differences
    }
}
