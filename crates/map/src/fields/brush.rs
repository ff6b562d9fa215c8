//! The fields of a brush's sides and a patch's control points.

use chicane_scene::{DVec3, FieldType::Link, Kind};

use super::*;
use crate::source::BrushSide;

const PLACES: FieldType = FieldType::NumberList {
    min: -1e12,
    max: 1e12,
};

#[rustfmt::skip]
impl Fields for BrushSide {
    const ROWS: &[Row<Self>] = &[
        Row::new(
            SIDE_SURFACE,
            |side| Some(side.surface.show(SURFACE)),
            |side, value| side.surface.store(value),
        ),
        stored!(material: Link(Kind::Material), "What covers this side of a brush."),
        Row::new(
            Field::new("points", numbers(9, limits::COORDINATE), "Three points of its plane, anticlockwise from outside."),
            |side| Some(side.points.to_vec().show(POINTS)),
            set_points,
        ),
        Row::new(
            Field::new("uvs", PLACES, "The place of each of those on the picture, in repeats. With none, the material's size decides."),
            |side| Some(Value::List(side.uvs.into_iter().flatten().flatten().collect())),
            set_uvs,
        ),
    ];
}

/// A control point.
impl Fields for DVec3 {
    const ROWS: &[Row<Self>] = &[Row::new(
        Field::new("position", POSITION, "Where it is."),
        |point| Some((*point).into()),
        |point, value| point.store(value),
    )];
}

fn set_points(side: &mut BrushSide, value: &Value) -> Result<(), String> {
    let mut points = Vec::<DVec3>::new();
    points.store(value)?;
    side.points = points.try_into().map_err(|_| "it needs three points")?;
    match side.normal() == DVec3::ZERO {
        true => Err("they are in a line".into()),
        false => Ok(()),
    }
}

fn set_uvs(side: &mut BrushSide, value: &Value) -> Result<(), String> {
    side.uvs = match value.to_numbers().unwrap_or_default().as_chunks() {
        ([], []) => None,
        (&[first, second, third], []) => Some([first, second, third]),
        _ => return Err("it needs six numbers, or none".into()),
    };
    Ok(())
}
