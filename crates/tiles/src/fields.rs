//! The fields of a placed tile, for the inspector, `--list` and `--set`.

use chicane_scene::{
    EditError, Field, FieldType, Id, Value,
    tiles::{Brick, Grid, TileRole, TileTrack},
};

use crate::brick;

const fn whole(min: i32, max: i32) -> FieldType {
    let (min, max) = (min as i64, max as i64);
    FieldType::Integer { min, max }
}

const ACROSS: FieldType = whole(0, Grid::MAX_SIDE - 1);
const UP: FieldType = whole(-Grid::MAX_HEIGHT, Grid::MAX_HEIGHT);
const ROLES: FieldType =
    FieldType::Choice(&["road", "dead_end", "support", "land", "scenery", "missing"]);
const POINT: FieldType = FieldType::Numbers {
    count: 3,
    min: -1e12,
    max: 1e12,
};
const SECONDS: FieldType = FieldType::Number {
    min: 0.0,
    max: 1e12,
};

/// The fields of an [`Id::Tile`].
pub const TILE: &[Field] = &[
    Field::new("tile", FieldType::Text, "Its name in the tile set."),
    Field::new("column", ACROSS, "Counted from 0, eastwards."),
    Field::new("row", ACROSS, "Counted from 0, southwards."),
    Field::new("height", UP, "In steps of the tile set's height."),
    Field::new("rotation", whole(0, 3), "Quarter turns anticlockwise."),
    Field::new("title", FieldType::Text, "Its name for people.").read_only(),
    Field::new("kind", FieldType::Text, "Such as straight or corner.").read_only(),
    Field::new("role", ROLES, "What a repair may do with it.").read_only(),
    Field::new("position", POINT, "The middle of its floor.").read_only(),
    Field::new("penalty", SECONDS, "The seconds that skipping it costs.").read_only(),
];

/// The value of one of the [`TILE`] fields.
pub fn get(track: &TileTrack, id: Id, field: &str) -> Option<Value> {
    let brick = track.brick(id)?;
    let tile = track.tile(brick);
    Some(match field {
        "tile" => tile.name.as_str().into(),
        "column" => f64::from(brick.cell.column).into(),
        "row" => f64::from(brick.cell.row).into(),
        "height" => f64::from(brick.cell.height).into(),
        "rotation" => f64::from(brick.rotation).into(),
        "title" => tile.title.as_str().into(),
        "kind" => tile.kind.as_str().into(),
        "role" => Value::from(match tile.role {
            TileRole::Road => "road",
            TileRole::DeadEnd => "dead_end",
            TileRole::Support => "support",
            TileRole::Land => "land",
            TileRole::Missing => "missing",
            _ => "scenery",
        }),
        "position" => track.floor(brick.cell).into(),
        "penalty" => tile.penalty_seconds.into(),
        _ => return None,
    })
}

/// What a field may be set to, for [`Content::choices`](chicane_scene::Content::choices): for
/// `tile`, the set's names, each with its title.
pub fn choices(track: &TileTrack, field: &str) -> Vec<(Value, String)> {
    let tiles =
        (track.set.tiles.iter()).filter(|it| field == "tile" && it.role != TileRole::Missing);
    tiles
        .map(|tile| (tile.name.as_str().into(), tile.title.clone()))
        .collect()
}

/// A brick with one field set.
pub(crate) fn with(
    track: &TileTrack,
    id: Id,
    mut brick: Brick,
    field: &str,
    value: &Value,
) -> Result<Brick, EditError> {
    let writable = || TILE.iter().filter(|it| it.writable);
    let found = writable().find(|it| it.name.eq_ignore_ascii_case(field));
    let field = found.ok_or_else(|| EditError::NoSuchField {
        id,
        field: field.to_owned(),
        available: writable().map(|it| it.name).collect(),
    })?;
    match (field.name, field.kind.accept(value)) {
        ("tile", Some(Value::Text(name))) => brick.tile = brick::find(&track.set, &name)?,
        ("column", Some(Value::Number(column))) => brick.cell.column = column as i32,
        ("row", Some(Value::Number(row))) => brick.cell.row = row as i32,
        ("height", Some(Value::Number(height))) => brick.cell.height = height as i32,
        ("rotation", Some(Value::Number(rotation))) => brick.rotation = rotation as u8,
        _ => {
            return Err(EditError::BadValue {
                field: field.name,
                expected: field.kind,
                value: value.clone(),
            });
        }
    }
    Ok(brick)
}
