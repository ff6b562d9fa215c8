//! Reads fields, and lists what a link may be set to.

use std::{collections::BTreeMap, sync::LazyLock};

use chicane_scene::{Content, Id, Kind};
use chicane_tiles::fields as tile_fields;

use super::{
    whole::{HASH, MEMBERS},
    *,
};
use crate::{Map, library, source::*};

/// The fields of a handle that its edges have too.
const OF_EDGES: [&str; 2] = ["width", "bank"];

pub(crate) fn table(kind: Kind) -> &'static [Field] {
    fn of<T: Fields>(derived: &[Field]) -> Vec<Field> {
        let stored = T::ROWS.iter().map(|row| row.field);
        stored.chain(derived.iter().copied()).collect()
    }
    static TABLES: LazyLock<BTreeMap<Kind, Vec<Field>>> = LazyLock::new(|| {
        let mut edge = of::<Handle>(&[]);
        edge.retain(|field| OF_EDGES.contains(&field.name));
        BTreeMap::from([
            (Kind::Map, of::<Identity>(&[HASH])),
            (Kind::Rules, of::<Rules>(&[])),
            (Kind::Environment, of::<Environment>(&[])),
            (Kind::Piece, of::<Piece>(&[])),
            (Kind::Handle, of::<Handle>(&[])),
            (Kind::Edge, edge),
            (Kind::Side, of::<BrushSide>(&[])),
            (Kind::Tile, tile_fields::TILE.to_vec()),
            (Kind::Entity, of::<Entity>(&[])),
            (Kind::Route, of::<Route>(&[])),
            (Kind::Material, of::<Material>(&[])),
            (Kind::Model, of::<Model>(&[])),
            (Kind::Group, of::<Group>(&[MEMBERS])),
        ])
    });
    let is_entity = matches!(kind, Kind::Prop | Kind::Light);
    let table = TABLES.get(if is_entity { &Kind::Entity } else { &kind });
    table.map_or(&[], Vec::as_slice)
}

pub(crate) fn get(map: &Map, id: Id, field: &str) -> Option<Value> {
    let source = map.source();
    let handle = |piece, index: u32| {
        source
            .pieces
            .get(&piece)?
            .road()?
            .handles
            .get(index as usize)
    };
    match map.resolve(id) {
        Id::Map if field == HASH.name => Some(Value::Text(map.hash())),
        Id::Map => source.identity.value(field),
        Id::Rules => source.rules.value(field),
        Id::Environment => source.environment.value(field),
        Id::Piece(number) => source.pieces.get(&number)?.value(field),
        Id::Handle(piece, index) => match source.pieces.get(&piece)?.sheet() {
            Some(sheet) => sheet.points.get(index as usize)?.value(field),
            None => handle(piece, index)?.value(field),
        },
        Id::Side(piece, index) if source.pieces.get(&piece)?.brush().is_some() => source.pieces
            [&piece]
            .brush()?
            .sides
            .get(index as usize)?
            .value(field),
        Id::Edge(piece, index) if OF_EDGES.contains(&field) => {
            handle(piece, index / 2)?.value(field)
        }
        Id::Side(piece, index) if field == SIDE_SURFACE.name => {
            let (Shape::Box(block) | Shape::Ramp(block)) = &source.pieces.get(&piece)?.shape else {
                return None;
            };
            let surface = block.sides.get(index as usize)?.unwrap_or(block.surface);
            Some(surface.show(SURFACE))
        }
        Id::Tile(grid, ..) => tile_fields::get(map.track(grid)?, id, field),
        Id::Entity(number) => source.entities.get(&number)?.value(field),
        Id::Route(number) => source.routes.get(&number)?.value(field),
        Id::Material(number) => source.materials.get(&number)?.value(field),
        Id::Model(number) => source.models.get(&number)?.value(field),
        Id::Group(number) if field == MEMBERS.name && source.groups.contains_key(&number) => {
            let members = source.members(number).map(|id| id.to_string());
            Some(Value::Text(Vec::from_iter(members).join(", ")))
        }
        Id::Group(number) => source.groups.get(&number)?.value(field),
        _ => None,
    }
}

/// The sorts that a link of this name may lead to; any, if there are none.
pub(crate) fn sorts_of(field: &str) -> &'static [&'static str] {
    match field {
        "forks_from" | "joins" => &["road"],
        "spawn" => &["spawn"],
        "start" | "stop" | "checkpoints" | "optional" | "stages" | "cancels" => &["gate"],
        "to" => &[
            "spawn",
            "gate",
            "trigger",
            "teleporter",
            "pad",
            "repair-zone",
            "bonus",
            "secret",
            "other",
        ],
        _ => &[],
    }
}

pub(crate) fn choices(map: &Map, id: Id, field: &str) -> Vec<(Value, String)> {
    let (id, source) = (map.resolve(id), map.source());
    if let Id::Tile(grid, ..) = id {
        return (map.track(grid)).map_or(Vec::new(), |track| tile_fields::choices(track, field));
    }
    let found = table(id.kind()).iter().find(|it| it.name == field);
    let kind = match found.map(|field| field.kind) {
        Some(FieldType::Link(kind) | FieldType::Links(kind)) => kind,
        Some(FieldType::File(extensions)) => {
            let names = source.files.keys();
            let names = names.filter(|name| has_extension(name, extensions));
            return names.map(|it| (it.as_str().into(), it.clone())).collect();
        }
        _ => return Vec::new(),
    };
    let mut targets = match (id, field) {
        (Id::Route(number), "optional" | "stages") => (source.routes.get(&number).into_iter())
            .flat_map(|route| route.checkpoints.iter().map(|it| Id::Entity(it.gate)))
            .collect(),
        _ => map.ids(kind),
    };
    let sorts = sorts_of(field);
    targets.retain(|&it| it != id && (sorts.is_empty() || sorts.contains(&map.sort(it))));
    let named = |target: Id| {
        let label = match get(map, target, "name") {
            Some(Value::Text(name)) if !name.is_empty() => name,
            _ => format!("{} {}", map.sort(target), target.index().unwrap_or(0)),
        };
        (Value::Text(target.to_string()), label)
    };
    let mut choices = Vec::from_iter(targets.into_iter().map(named));
    let stock: Vec<&str> = match kind {
        Kind::Material => library().materials.values().map(|it| it.name()).collect(),
        Kind::Model => library().models.values().map(|it| it.name()).collect(),
        _ => Vec::new(),
    };
    for name in stock {
        if !choices.iter().any(|it| it.1.eq_ignore_ascii_case(name)) {
            choices.push((name.into(), name.into()));
        }
    }
    choices
}
