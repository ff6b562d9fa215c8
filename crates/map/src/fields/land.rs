//! How the fields of land that are not plain numbers are read and set.

use chicane_scene::{FieldType, Kind, Value};
use chicane_terrain::Cover;

use super::{Stored, integer};
use crate::source::{Piece, Terrain};

/// A field's number holds no greater whole number exactly.
const GREATEST_SEED: u64 = 1 << 53;

pub(super) const SEED: FieldType = integer(0.0..=GREATEST_SEED as f64);
pub(super) const COVERS: FieldType = FieldType::Links(Kind::Material);

type Set = Result<(), String>;

fn change(piece: &mut Piece, value: &Value, set: fn(&mut Terrain, f64) -> Set) -> Set {
    let mut number = 0.0;
    number.store(value)?;
    piece.terrain_mut().map_or(Ok(()), |it| set(it, number))
}

/// A seed that no number holds is shown as text.
pub(super) fn seed(piece: &Piece) -> Option<Value> {
    Some(match piece.terrain()?.seed {
        seed @ ..=GREATEST_SEED => Value::Number(seed as f64),
        seed => Value::Text(seed.to_string()),
    })
}

pub(super) fn set_seed(piece: &mut Piece, value: &Value) -> Set {
    change(piece, value, |terrain, seed| {
        terrain.seed = seed as u64;
        Ok(())
    })
}

/// The land's features scale with it, so the pins do too.
pub(super) fn set_size(piece: &mut Piece, value: &Value) -> Set {
    change(piece, value, |Terrain { profile, pins, .. }, size| {
        let old = f64::from(std::mem::replace(&mut profile.size, size as u32));
        for pin in pins.crater.iter_mut().chain(pins.cities.values_mut()) {
            *pin = *pin * size / old;
        }
        Ok(())
    })
}

fn shorten<T>(list: &mut Vec<T>, length: f64) -> Set {
    if length > list.len() as f64 {
        return Err(format!(
            "there are {}, and it can only be lowered",
            list.len()
        ));
    }
    list.truncate(length as usize);
    Ok(())
}

pub(super) fn set_strokes(piece: &mut Piece, value: &Value) -> Set {
    change(piece, value, |it, count| shorten(&mut it.strokes, count))
}

pub(super) fn set_cities(piece: &mut Piece, value: &Value) -> Set {
    change(piece, value, |it, count| shorten(&mut it.cities, count))
}

pub(super) fn covers(piece: &Piece) -> Option<Value> {
    let materials = &piece.terrain()?.materials;
    let linked = Cover::ALL
        .iter()
        .filter_map(|it| materials.get(it.1).copied());
    Some(Vec::from_iter(linked).show(COVERS))
}

pub(super) fn set_covers(piece: &mut Piece, value: &Value) -> Set {
    let (mut numbers, names) = (Vec::<u32>::new(), Cover::ALL.iter().map(|it| it.1));
    numbers.store(value)?;
    if ![0, names.len()].contains(&numbers.len()) {
        let names = Vec::from_iter(names).join(", ");
        return Err(format!("it takes none, or a material for each of {names}"));
    }
    if let Some(terrain) = piece.terrain_mut() {
        terrain.materials = names.map(String::from).zip(numbers).collect();
    }
    Ok(())
}
