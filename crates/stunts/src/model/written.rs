//! The older `.gl` and `.glt` text, which is a list of drawing commands.

use super::{Object, Touch, Vertex};
use crate::text;

/// No number of a vertex is larger.
const MAX_COORDINATE: f64 = 1e6;
const MAX_OBJECTS: usize = 100_000;

/// How an object's vertices make triangles.
#[derive(Clone, Copy)]
enum Primitive {
    Triangles,
    Quads,
    Strip,
    Polygon,
    Indexed,
}

pub(super) fn read(file: &[u8], scale: f64) -> Result<Vec<Object>, String> {
    text::check_encoding(file)?;
    let mut pen = Object {
        colour: [255; 3],
        opacity: 255,
        is_detailed: true,
        touch: Touch::Obstacle,
        ..Object::default()
    };
    let (mut normal, mut uv) = ([0.0, 1.0, 0.0], [0.0; 2]);
    let mut drawn: Vec<(Object, Primitive, Vec<u32>)> = Vec::new();
    for line in text::lines(file) {
        let command = line.text(file);
        let (word, argument) = command.split_once([' ', '\t']).unwrap_or((&command, ""));
        let numbers = text::vector(argument);
        let bytes = numbers.map(|amount| (amount * 255.0).round() as u8);
        let refused = |cause: &str| format!("line {}: {cause}", line.number);
        match (word, drawn.last_mut()) {
            ("#Tedit-name", _) => pen.name = argument.into(),
            ("End", _) => pen.name.clear(),
            ("Lod", _) => {
                pen.is_detailed = argument.contains('1');
                pen.touch = Touch::of(argument.contains('c'), argument.contains('s'));
            }
            ("Texture", _) => pen.slot = Some(text::integer(argument) as usize),
            ("Notex", _) => pen.slot = None,
            ("Color", _) => pen.colour = bytes,
            ("Opacity", _) => pen.opacity = bytes[0],
            ("Reflectance", _) => pen.reflectance = bytes[0],
            ("Normal" | "TexCoord" | "Vertex", _)
                if numbers.iter().any(|it| it.abs() > MAX_COORDINATE) =>
            {
                return Err(refused("a number is past the limit of a million"));
            }
            ("Normal", _) => normal = numbers,
            ("TexCoord", _) => uv = [numbers[0], numbers[1]],
            ("Vertex" | "Index", None) => return Err(refused("no object has begun")),
            ("Vertex", Some((object, ..))) => {
                if object.vertices.is_empty() {
                    (object.colour, object.opacity) = (pen.colour, pen.opacity);
                    object.reflectance = pen.reflectance;
                }
                let position = numbers.map(|it| it * scale);
                object.vertices.push(Vertex::of(position, normal, uv));
            }
            ("Index", Some((.., indices))) => {
                indices.push(text::integer(argument).try_into().unwrap_or(u32::MAX));
            }
            _ => {
                if let Some(primitive) = Primitive::named(word) {
                    drawn.push((pen.clone(), primitive, Vec::new()));
                    pen.name.clear();
                }
            }
        }
        if drawn.len() > MAX_OBJECTS {
            return Err(format!("it is past the limit of {MAX_OBJECTS} objects"));
        }
    }
    if drawn.is_empty() {
        return Err("it has no object".into());
    }
    let finish = |(mut object, primitive, listed): (Object, Primitive, _)| {
        object.set_triangles(&primitive.indices(object.vertices.len() as u32, listed))?;
        Ok(object)
    };
    drawn.into_iter().map(finish).collect()
}

impl Primitive {
    fn named(word: &str) -> Option<Self> {
        match word {
            "Triangles" => Some(Self::Triangles),
            "Quads" => Some(Self::Quads),
            "Trianglestrip" | "Quadstrip" => Some(Self::Strip),
            "Polygon" => Some(Self::Polygon),
            "VertexArray" => Some(Self::Indexed),
            _ => None,
        }
    }

    fn indices(self, vertices: u32, listed: Vec<u32>) -> Vec<u32> {
        let quad = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        let strip = |last: u32| [last - 2 + last % 2, last - 1 - last % 2, last];
        match self {
            Self::Triangles => (0..vertices).collect(),
            Self::Quads => (0..vertices / 4).flat_map(quad).collect(),
            Self::Strip => (2..vertices).flat_map(strip).collect(),
            Self::Polygon => (2..vertices).flat_map(|it| [0, it - 1, it]).collect(),
            Self::Indexed => listed,
        }
    }
}
