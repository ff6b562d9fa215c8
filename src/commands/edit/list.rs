//! `--list` and `--fields`, both made from the format's table of fields.

use std::iter;

use anyhow::{Result, ensure};
use chicane_document::rounded;
use chicane_map::Map;
use chicane_scene::{Certainty, Content, Field, FieldType, Id, Kind};
use serde_json::json;

use super::options::shortened;
use crate::commands::output;

/// A road's points or a description would make every row as wide as itself.
const MAP_CELL_CHARACTERS: usize = 60;

/// The things of one kind whose ids start in a certain way.
#[derive(Clone)]
pub struct Listing {
    kind: Kind,
    /// In a map, the sort of piece or entity to list instead.
    sort: Option<&'static str>,
    part: String,
}

impl Listing {
    /// `part` is what follows the colon of their ids, as far as it is the same: `forward/easy`.
    pub fn new(kind: Kind, sort: Option<&'static str>, part: &str) -> Self {
        let part = part.trim_end_matches('/').to_lowercase();
        Self { kind, sort, part }
    }

    /// A list of all tiles is only of the grid that was chosen, if one was.
    pub fn in_grid(mut self, grid: Option<u32>) -> Self {
        if let Some(grid) = grid.filter(|_| self.kind == Kind::Tile && self.part.is_empty()) {
            self.part = grid.to_string();
        }
        self
    }

    pub fn print(&self, content: &dyn Content, json: bool) -> Result<()> {
        let (mut kind, part, is_map) = (self.kind, &self.part, Map::of(content).is_some());
        let mut ids = content.ids(kind);
        if let Some(sort) = self.sort.filter(|_| is_map) {
            ids = [Kind::Piece, Kind::Entity]
                .map(|it| content.ids(it))
                .concat();
            ids.retain(|&id| content.sort(id) == sort);
            kind = ids.first().map_or(kind, |id| id.kind());
        }
        // A map's prop:3 is an entity, whose id has another number.
        let is_counted = is_map && matches!(kind, Kind::Prop | Kind::Light);
        if let Some(&id) = part.parse().ok().and_then(|place: usize| ids.get(place))
            && is_counted
        {
            ids = vec![id];
        } else if !part.is_empty() {
            let start = format!("{}:{part}/", kind.name());
            ids.retain(|id| format!("{id}/").starts_with(&start));
            let (start, example) = (start.trim_end_matches('/'), kind.example());
            ensure!(
                !ids.is_empty(),
                "no id starts with {start}; they look like {example}"
            );
        }
        things(content, kind, &ids, json)
    }
}

/// Each thing, with the fields that it has.
fn things(content: &dyn Content, kind: Kind, ids: &[Id], json: bool) -> Result<()> {
    let names = content.fields(kind).iter().map(|field| field.name);
    if json {
        return output::print_json_array(ids.iter().map(|&id| {
            let mut object = json!({ "id": id, "kind": content.sort(id) });
            for name in names.clone() {
                if let Some(value) = content.get(id, name) {
                    object[name] = json!(value);
                }
            }
            object
        }));
    }
    // A map's things are of many sorts, and each sort has only some of the fields.
    let is_map = Map::of(content).is_some();
    let is_used = |name: &&str| !is_map || ids.iter().any(|&id| content.get(id, name).is_some());
    let names = Vec::from_iter(names.filter(is_used)).into_iter();
    let has_sorts = ids.iter().any(|&id| content.sort(id) != kind.name());
    let heading = iter::once("id").chain(has_sorts.then_some("kind"));
    let heading = heading.chain(names.clone()).map(String::from);
    let row = |&id: &Id| {
        let cells = names.clone().map(|name| content.get(id, name));
        let cells = cells.map(|value| value.as_ref().map_or("-".into(), rounded));
        let sort = has_sorts.then(|| content.sort(id).to_owned());
        let cells = cells.map(|cell| {
            if is_map {
                shortened(cell, MAP_CELL_CHARACTERS)
            } else {
                cell
            }
        });
        iter::once(id.to_string())
            .chain(sort)
            .chain(cells)
            .collect()
    };
    output::print_table(iter::once(heading.collect()).chain(ids.iter().map(row)))
}

/// The table of fields itself.
pub fn fields(content: &dyn Content, kind: Kind, json: bool) -> Result<()> {
    let fields = content.fields(kind).iter();
    if json {
        return output::print_json_array(fields.map(described));
    }
    output::print(|out| {
        for field in fields {
            let access = if field.writable { "" } else { "; read-only" };
            let (name, takes, known) = (field.name, field.kind, certainty(field));
            writeln!(out, "{name}: {takes} (meaning {known}{access})")?;
            writeln!(out, "    {}", field.help)?;
        }
        Ok(())
    })
}

fn described(field: &Field) -> serde_json::Value {
    let mut object = match field.kind {
        FieldType::Bool => json!({ "type": "bool" }),
        FieldType::Integer { min, max } => json!({ "type": "integer", "min": min, "max": max }),
        FieldType::Number { min, max } => json!({ "type": "number", "min": min, "max": max }),
        FieldType::Integers { count, min, max } => {
            json!({ "type": "integers", "count": count, "min": min, "max": max })
        }
        FieldType::Numbers { count, min, max } => {
            json!({ "type": "numbers", "count": count, "min": min, "max": max })
        }
        FieldType::List { min, max } => json!({ "type": "list", "min": min, "max": max }),
        FieldType::NumberList { min, max } => {
            json!({ "type": "number_list", "min": min, "max": max })
        }
        FieldType::Choice(words) => json!({ "type": "choice", "choices": words }),
        FieldType::Colour => json!({ "type": "colour" }),
        FieldType::Flags(words) => json!({ "type": "flags", "choices": words }),
        FieldType::Link(kind) => json!({ "type": "link", "to": kind.name() }),
        FieldType::Links(kind) => json!({ "type": "links", "to": kind.name() }),
        FieldType::File(extensions) => json!({ "type": "file", "extensions": extensions }),
        _ => json!({ "type": "text" }),
    };
    object["name"] = json!(field.name);
    object["writable"] = json!(field.writable);
    object["certainty"] = json!(certainty(field));
    object["help"] = json!(field.help);
    object
}

fn certainty(field: &Field) -> &'static str {
    match field.certainty {
        Certainty::Confirmed => "confirmed",
        Certainty::Reported => "reported",
        Certainty::Unknown => "unknown",
    }
}
