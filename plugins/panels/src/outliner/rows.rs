//! Which rows the outliner lists.

use chicane_scene::{Content, Id, Kind, tiles::TileRole};

use super::Outliner;
use crate::{editor::Editor, icons};

/// What can be hidden.
pub(super) const PLACED: &[Kind] = &[
    Kind::Prop,
    Kind::Light,
    Kind::Sound,
    Kind::Animation,
    Kind::Sector,
];
/// The lists of a map, in order.
const OF_MAP: &[Kind] = &[
    Kind::Map,
    Kind::Rules,
    Kind::Environment,
    Kind::Route,
    Kind::Material,
    Kind::Model,
    Kind::Entity,
    Kind::Group,
    Kind::Piece,
    Kind::Tile,
];
pub(super) const FOLDERS: [Folder; 3] = [
    Folder {
        name: "Race",
        icon: icons::FLAG_CHECKERED,
        kinds: &[
            Kind::Start,
            Kind::Plane,
            Kind::Checkpoint,
            Kind::Point,
            Kind::Line,
            Kind::Node,
            Kind::Arc,
            Kind::RepairZone,
            Kind::Rival,
            Kind::Times,
        ],
    },
    Folder {
        name: "Surroundings",
        icon: icons::CLOUD_SUN,
        kinds: &[Kind::GlobalLight, Kind::Fog, Kind::Sky],
    },
    Folder {
        name: "Shared",
        icon: icons::PACKAGE,
        kinds: &[Kind::Model, Kind::Clip, Kind::Page],
    },
];

pub(super) struct Folder {
    pub name: &'static str,
    pub icon: &'static str,
    kinds: &'static [Kind],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Folder(usize),
    Group(Kind),
    Thing(Id),
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub item: Item,
    pub depth: i8,
    /// How many things a group holds.
    pub count: usize,
}

impl Row {
    fn of(id: Id, depth: i8) -> Self {
        Self {
            item: Item::Thing(id),
            depth,
            count: 0,
        }
    }

    pub fn id(&self) -> Option<Id> {
        if let Item::Thing(id) = self.item {
            Some(id)
        } else {
            None
        }
    }
}

/// What stands after a thing's id, and can be searched for.
pub(super) fn detail(content: &dyn Content, id: Id) -> String {
    let field = match id {
        Id::Plane(..) => "actions",
        Id::Prop(_) | Id::Animation(_) | Id::Model(_) | Id::Clip(_) | Id::Rival(..) => "name",
        Id::Tile(..) => "tile",
        _ if id.kind().is_stable() => "name",
        _ => return String::new(),
    };
    let text = |field| Some(content.get(id, field)?.to_string()).filter(|it| !it.is_empty());
    text(field).or_else(|| text("class")).unwrap_or_default()
}

impl Outliner {
    fn found(&self, content: &dyn Content) -> Vec<Row> {
        let search = self.search.to_lowercase();
        let matches = |&id: &Id| {
            let text = format!("{id} {} {}", content.sort(id), detail(content, id)).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        // These would drown the rest, so they are listed only when asked for.
        let is_wanted = |kind: &&Kind| {
            !matches!(
                kind,
                Kind::Face | Kind::Vertex | Kind::Point | Kind::Handle | Kind::Edge | Kind::Side
            ) || search.trim().starts_with(kind.name())
        };
        let all = Kind::ALL
            .iter()
            .filter(is_wanted)
            .flat_map(|&kind| content.ids(kind));
        let mut found: Vec<Id> = all.filter(matches).collect();
        // A map lists its props and lights as entities too.
        found.sort_unstable();
        found.dedup();
        let named = search.parse().ok();
        found.sort_by_key(|&id| named != Some(id));
        found.into_iter().map(|id| Row::of(id, -1)).collect()
    }

    pub(super) fn list(&self, editor: &Editor) -> Vec<Row> {
        let content = editor.document.content();
        if !self.search.trim().is_empty() {
            return self.found(content);
        }
        let (direction, level) = self.race;
        let group = |kind: Kind, depth: i8, rows: &mut Vec<Row>| {
            let mut ids = content.ids(kind);
            ids.retain(|id| {
                editor.scene.owners.group_of(*id).is_none()
                    && id.direction().is_none_or(|way| way == direction)
                    && id.level().is_none_or(|own| own == level)
            });
            // Bare land would drown the rest.
            let is_land = |id| {
                (editor.scene.brick(id))
                    .is_some_and(|(track, it)| track.tile(it).role == TileRole::Land)
            };
            ids.retain(|&id| !is_land(id));
            if kind != Kind::Tile && ids.first().is_some_and(|id| id.index().is_none()) {
                return rows.push(Row::of(ids[0], depth));
            }
            if ids.is_empty() {
                return;
            }
            rows.push(Row {
                item: Item::Group(kind),
                depth,
                count: ids.len(),
            });
            for id in ids
                .into_iter()
                .take_while(|_| self.open.contains(&Item::Group(kind)))
            {
                rows.push(Row::of(id, depth + 1));
                if self.open.contains(&Item::Thing(id)) {
                    let parts = editor
                        .scene
                        .faces_of(id)
                        .chain(editor.scene.owners.members(id));
                    rows.extend(parts.map(|part| Row::of(part, depth + 2)));
                }
            }
        };
        let mut rows = Vec::new();
        if editor.scene.is_lit() {
            OF_MAP.iter().for_each(|&kind| group(kind, 0, &mut rows));
            return rows;
        }
        for (index, folder) in FOLDERS.iter().enumerate() {
            rows.push(Row {
                item: Item::Folder(index),
                depth: 0,
                count: 0,
            });
            if self.open.contains(&Item::Folder(index)) {
                folder
                    .kinds
                    .iter()
                    .for_each(|&kind| group(kind, 1, &mut rows));
            }
        }
        // The props come last, since their group starts open and may be long.
        PLACED
            .iter()
            .rev()
            .for_each(|&kind| group(kind, 0, &mut rows));
        rows
    }
}
