//! Reads a `.map` file.

use glam::{DVec2, DVec3};

use super::{Brush, Face, Mapping, Object, Patch};
use crate::{
    entities::{self, TextError},
    shader::contents::DETAIL,
    tokens::Tokens,
};

/// The most brushes and patches in a file.
const MAX_SHAPES: usize = 1 << 17;
/// The most faces of a brush.
const MAX_FACES: usize = 256;
/// The most control points along a patch.
const MAX_PATCH_SIDE: usize = 31;

type Read<T> = Result<T, TextError>;

/// Reads classic brushes, `brushDef` and `patchDef2`. Every number in the result is finite.
pub fn read(text: &[u8]) -> Result<Vec<Object>, TextError> {
    let (tokens, mut objects, mut shapes) = (&mut Tokens::new(text), Vec::new(), 0);
    if text.iter().take(4).any(|&byte| byte == 0) {
        return Err(tokens.error("it is UTF-16 or not text at all; save it as UTF-8"));
    }
    while entities::open(tokens, objects.len())? {
        let mut object = Object::default();
        while !tokens.skip_word("}") {
            if !tokens.skip_word("{") {
                entities::read_pair(tokens, &mut object.entity)?;
                continue;
            }
            shapes += 1;
            if shapes > MAX_SHAPES {
                let cause = format!("it has more than {MAX_SHAPES} brushes and patches");
                return Err(tokens.error(cause));
            }
            shape(tokens, &mut object)?;
        }
        objects.push(object);
    }
    match objects.is_empty() {
        true => Err(tokens.error("it has no entities, not even the world")),
        false => Ok(objects),
    }
}

fn shape(tokens: &mut Tokens, object: &mut Object) -> Read<()> {
    if tokens.skip_word("patchDef2") {
        tokens.take_word("{")?;
        object.patches.push(patch(tokens)?);
    } else if tokens.skip_word("brushDef") {
        tokens.take_word("{")?;
        object.brushes.push(brush(tokens, true)?);
    } else if tokens.peek().is_some_and(|it| it.is("(") || it.is("}")) {
        object.brushes.push(brush(tokens, false)?);
        return Ok(());
    } else {
        let found = tokens.next();
        return Err(tokens.expected("a brush, brushDef or patchDef2", found));
    }
    tokens.take_word("}")
}

fn numbers<const COUNT: usize>(tokens: &mut Tokens) -> Read<[f64; COUNT]> {
    let mut numbers = [0.0; COUNT];
    for number in &mut numbers {
        let token = tokens.next();
        *number = token
            .and_then(|it| it.number())
            .ok_or_else(|| match token {
                Some(it) if it.is("[") => tokens.error("faces in Valve's format cannot be read"),
                found => tokens.expected("a number", found),
            })?;
    }
    Ok(numbers)
}

fn bracketed<T>(tokens: &mut Tokens, inside: impl FnOnce(&mut Tokens) -> Read<T>) -> Read<T> {
    tokens.take_word("(")?;
    let read = inside(tokens)?;
    tokens.take_word(")").map(|()| read)
}

fn row<const COUNT: usize>(tokens: &mut Tokens) -> Read<[f64; COUNT]> {
    bracketed(tokens, numbers)
}

fn shader(tokens: &mut Tokens) -> Read<String> {
    let name = tokens.next().map(entities::decode);
    name.ok_or_else(|| tokens.expected("a shader's name", None))
}

fn brush(tokens: &mut Tokens, has_matrices: bool) -> Read<Brush> {
    let mut brush = Brush::default();
    while !tokens.skip_word("}") {
        if brush.faces.len() == MAX_FACES {
            return Err(tokens.error(format!("a brush has more than {MAX_FACES} faces")));
        }
        let points = [row(tokens)?, row(tokens)?, row(tokens)?].map(DVec3::from);
        let (mapping, shader) = if has_matrices {
            let rows = bracketed(tokens, |tokens| Ok([row(tokens)?, row(tokens)?]))?;
            (Mapping::Matrix(rows), shader(tokens)?)
        } else {
            let (shader, [s, t, rotation, across, down]) = (shader(tokens)?, numbers(tokens)?);
            let mapping = Mapping::Classic {
                shift: DVec2::new(s, t),
                rotation,
                scale: DVec2::new(across, down),
            };
            (mapping, shader)
        };
        if tokens.peek().is_some_and(|it| it.number().is_some()) {
            let [contents, _, _] = numbers(tokens)?;
            brush.detail |= contents as i64 & i64::from(DETAIL) != 0;
        }
        brush.faces.push(Face {
            points,
            shader,
            mapping,
        });
    }
    Ok(brush)
}

fn patch(tokens: &mut Tokens) -> Read<Patch> {
    let (shader, [columns, rows, ..]) = (shader(tokens)?, row::<5>(tokens)?);
    let fits = |side: f64| (3.0..=MAX_PATCH_SIDE as f64).contains(&side) && side % 2.0 == 1.0;
    if !fits(columns) || !fits(rows) {
        return Err(tokens.error(format!(
            "a patch is {columns} × {rows}, and each side must be odd and from 3 to {MAX_PATCH_SIDE}"
        )));
    }
    let (width, count) = (columns as usize, (columns * rows) as usize);
    let (mut points, mut uvs) = (vec![DVec3::ZERO; count], vec![DVec2::ZERO; count]);
    tokens.take_word("(")?;
    for column in 0..width {
        tokens.take_word("(")?;
        for at in (column..count).step_by(width) {
            let [x, y, z, s, t] = row(tokens)?;
            (points[at], uvs[at]) = (DVec3::new(x, y, z), DVec2::new(s, t));
        }
        tokens.take_word(")")?;
    }
    tokens.take_word(")")?;
    tokens.take_word("}")?;
    Ok(Patch {
        shader,
        width,
        points,
        uvs,
    })
}
