//! Finds tiles by the names that people type.

use chicane_scene::tiles::{Brick, Cell, NamedBrick, TileSet};

use crate::Refusal;

const MOST_SUGGESTIONS: usize = 5;
const MOST_LETTERS: usize = 80;

/// The tile with this name, in any letter case. An offer's id, such as `corner:left`, names its tile.
pub fn find(set: &TileSet, name: &str) -> Result<u16, Refusal> {
    let name = shortened(set, name);
    let name = name.as_str();
    let bare = name.rsplit_once(':').map_or(name, |(bare, _)| bare);
    set.find(name).or_else(|| set.find(bare)).ok_or_else(|| {
        let typed = String::from_iter(bare.chars().take(MOST_LETTERS));
        Refusal(format!(
            "the tile set has no tile {typed:?}; {}",
            hint(set, &typed.to_lowercase())
        ))
    })
}

/// A name or an offer's id, with `tiles/corner.conf`, as a game's track lists it, made `corner`.
pub(crate) fn shortened(set: &TileSet, typed: &str) -> String {
    let typed = typed.trim();
    let (file, rest) = typed.split_at(typed.rfind(':').unwrap_or(typed.len()));
    let stem = file.strip_prefix("tiles/").unwrap_or(file);
    match set.find(file) {
        Some(_) => typed.into(),
        None => format!("{}{rest}", stem.strip_suffix(".conf").unwrap_or(stem)),
    }
}

/// The brick that an edit names.
pub(crate) fn from_named(set: &TileSet, named: &NamedBrick) -> Result<Brick, Refusal> {
    let &NamedBrick(ref name, column, row, height, rotation) = named;
    let (tile, cell) = (find(set, name)?, Cell::new(column, row, height));
    match rotation {
        0..4 => Ok(Brick {
            cell,
            tile,
            rotation,
        }),
        _ => Err(Refusal(format!(
            "a tile's rotation counts quarter turns from 0 to 3, so it cannot be {rotation}"
        ))),
    }
}

fn hint(set: &TileSet, typed: &str) -> String {
    let names = || set.tiles.iter().map(|tile| tile.name.as_str());
    let near = names().filter_map(|name| {
        let lower = name.to_lowercase();
        let slips = slips(typed, &lower);
        (slips <= 1 + typed.len() / 4 || lower.contains(typed)).then_some((slips, name))
    });
    let mut near = Vec::from_iter(near);
    near.sort_by_key(|&(slips, _)| slips);
    let near = Vec::from_iter(near.iter().take(MOST_SUGGESTIONS).map(|&(_, name)| name));
    if near.is_empty() {
        let some = Vec::from_iter(names().take(MOST_SUGGESTIONS)).join(", ");
        return format!("it has {}, such as {some}", set.tiles.len());
    }
    format!("did you mean {}?", near.join(" or "))
}

/// How many letters must be added, dropped or changed to make one word the other.
fn slips(from: &str, to: &str) -> usize {
    let mut row = Vec::from_iter(0..=to.chars().count());
    for letter in from.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, other) in to.chars().enumerate() {
            let changed = diagonal + usize::from(letter != other);
            diagonal = row[index + 1];
            row[index + 1] = changed.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[row.len() - 1]
}
