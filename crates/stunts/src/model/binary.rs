//! The big-endian `.glb` file.

use super::{Object, Touch, Vertex};
use crate::text;

const SIGNATURE: &[u8] = b"\0GLB";
const BIAS: f64 = 0x7FFF_FFFF as f64;
const MAX_OBJECTS: usize = 10_000;

/// What is still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize, size: usize) -> Result<&'a [u8], String> {
        let taken = self.0.split_off(..count.saturating_mul(size));
        taken.ok_or_else(|| "it is cut short".into())
    }

    fn word(&mut self) -> Result<usize, String> {
        Ok(words(self.take(1, 4)?).next().unwrap_or_default() as usize)
    }

    fn block(&mut self) -> Result<&'a [u8], String> {
        let size = self.word()?;
        self.take(size, 1)
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    (bytes.as_chunks().0.iter()).map(|&word| u32::from_be_bytes(word))
}

fn until_nul(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next();
    String::from_utf8_lossy(text.unwrap_or_default()).into_owned()
}

pub(super) fn read(file: &[u8]) -> Result<Vec<Object>, String> {
    let mut rest = Rest(file.strip_prefix(SIGNATURE).ok_or_else(
        || match file.starts_with(b"glTF") {
            true => "it is glTF, not the game's own format of the same extension",
            false => "it is not a model of Ultimate Stunts",
        },
    )?);
    let mut objects = Vec::new();
    while !rest.0.is_empty() {
        if objects.len() == MAX_OBJECTS {
            return Err(format!("it is past the limit of {MAX_OBJECTS} objects"));
        }
        let version = rest.word()?;
        let name = until_nul(rest.block()?);
        objects.push(object(version, name, Rest(rest.block()?))?);
    }
    Ok(objects)
}

fn object(version: usize, name: String, mut data: Rest<'_>) -> Result<Object, String> {
    let (animation_size, slot_at) = match version {
        0 => (0, 16),
        1 => (data.word()?, 12),
        _ => return Err(format!("it has an object of the unknown type {version}")),
    };
    let [material_size, vertex_count, index_count] = [data.word()?, data.word()?, data.word()?];
    data.take(animation_size, 1)?;
    let mut material = Rest(data.take(material_size, 1)?);
    let look = material.take(slot_at, 1)?;
    let (slot, uses) = (until_nul(material.0), look[8]);
    let vertices = data.take(vertex_count, 32)?.chunks_exact(32);
    let mut object = Object {
        name,
        colour: [look[0], look[1], look[2]],
        opacity: look[3],
        reflectance: look[9],
        is_detailed: uses & 0x01 != 0,
        touch: Touch::of(uses & 0x10 != 0, uses & 0x20 != 0),
        slot: (!slot.is_empty()).then(|| text::integer(&slot) as usize),
        vertices: vertices.map(vertex).collect(),
        ..Object::default()
    };
    object.set_triangles(&Vec::from_iter(words(data.take(index_count, 4)?)))?;
    Ok(object)
}

fn vertex(bytes: &[u8]) -> Vertex {
    let mut words = words(bytes);
    let mut next = |per_unit: f64| (f64::from(words.next().unwrap_or_default()) - BIAS) / per_unit;
    Vertex::of(
        [1000.0; 3].map(&mut next),
        [f64::from(1 << 23); 3].map(&mut next),
        [f64::from(1 << 16); 2].map(&mut next),
    )
}
