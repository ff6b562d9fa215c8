//! Writes a `.map` file.

use super::{Brush, Mapping, Object, Patch};
use crate::{entities, shader::contents::DETAIL};

/// The text of a file. Its numbers read back exactly.
pub fn write(objects: &[Object]) -> Vec<u8> {
    let mut out = Vec::new();
    for (number, object) in objects.iter().enumerate() {
        out.extend(format!("// entity {number}\n{{\n").bytes());
        entities::write_pairs(&object.entity, &mut out);
        let shapes = (object.brushes.iter().map(brush)).chain(object.patches.iter().map(patch));
        for (number, shape) in shapes.enumerate() {
            out.extend(format!("// brush {number}\n{{\n{shape}}}\n").bytes());
        }
        out.extend(b"}\n");
    }
    out
}

fn numbers(numbers: &[f64]) -> String {
    Vec::from_iter(numbers.iter().map(|it| (it + 0.0).to_string())).join(" ")
}

fn row(row: &[f64]) -> String {
    format!("( {} )", numbers(row))
}

/// A name that is one token, and starts no comment.
fn word(name: &str) -> String {
    let word = name.replace(|it: char| it <= ' ' || "\"{}()".contains(it), "_");
    match word.trim_start_matches('/') {
        "" => "NULL".into(),
        word => word.into(),
    }
}

fn brush(brush: &Brush) -> String {
    let contents = if brush.detail { DETAIL } else { 0 };
    let mut text = String::new();
    for face in &brush.faces {
        let points = face.points.map(|it| row(&it.to_array())).join(" ");
        let shader = word(&face.shader);
        let looks = match face.mapping {
            Mapping::Classic {
                shift,
                rotation,
                scale,
            } => {
                let mapping = numbers(&[shift.x, shift.y, rotation, scale.x, scale.y]);
                format!("{shader} {mapping}")
            }
            Mapping::Matrix([s, t]) => format!("( {} {} ) {shader}", row(&s), row(&t)),
        };
        text += &format!("{points} {looks} {contents} 0 0\n");
    }
    match brush.faces.first().map(|it| it.mapping) {
        Some(Mapping::Matrix(_)) => format!("brushDef\n{{\n{text}}}\n"),
        _ => text,
    }
}

fn patch(patch: &Patch) -> String {
    let (shader, width) = (word(&patch.shader), patch.width);
    let height = patch.points.len() / width.max(1);
    let mut text = format!("patchDef2\n{{\n{shader}\n( {width} {height} 0 0 0 )\n(\n");
    for column in 0..width {
        let points = (0..height).map(|line| {
            let at = line * width + column;
            let (point, uv) = (patch.points[at], patch.uvs.get(at).copied());
            let uv = uv.unwrap_or_default();
            row(&[point.x, point.y, point.z, uv.x, uv.y])
        });
        text += &format!("( {} )\n", Vec::from_iter(points).join(" "));
    }
    text + ")\n}\n"
}
