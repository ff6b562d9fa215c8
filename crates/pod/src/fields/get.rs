//! Reads fields.

use chicane_scene::{DMat3, FieldType, Id, Value};

use super::{Store, fixed_place, table};
use crate::{
    Track,
    bytes::{self, ONE, Text, VECTOR},
    face::Face,
    thing::Thing,
};

impl Track {
    pub(crate) fn get_field(&self, id: Id, name: &str) -> Option<Value> {
        let (field, store) = table(id.kind()).find(name)?;
        let (thing, stream) = (self.thing(id).ok()?, &self.stream[..]);
        let point = |at| Value::from(bytes::point(stream, at));
        let rotation = || Some(bytes::matrix(stream, thing.placement_at()? + VECTOR));
        Some(match (thing, store) {
            (Thing::Face(_, face), _) => return face_field(stream, &face, store, field.kind),
            (Thing::Sector(sector), Store::Page) => {
                let mut pages = sector.mesh.faces(stream).filter_map(|face| face.page());
                let first = pages.next()?;
                pages.all(|page| page == first).then_some(first)?.into()
            }
            (Thing::Sector(sector), Store::FaceCount) => (sector.mesh.face_count() as u32).into(),
            (Thing::Sector(sector), Store::VertexCount) => {
                (sector.mesh.vertex_count() as u32).into()
            }
            (Thing::Sector(sector), Store::BoundsMin) => point(sector.bounds_at()),
            (Thing::Sector(sector), Store::BoundsMax) => point(sector.bounds_at() + VECTOR),
            (Thing::Vertex(sector, vertex), Store::Position) => {
                point(sector.mesh.positions.get(vertex)?)
            }
            (Thing::Vertex(sector, vertex), Store::VertexLight) => {
                u32::from(bytes::byte(stream, sector.light.get(vertex)?)).into()
            }
            (Thing::Prop(prop), Store::Model) => f64::from(bytes::word(stream, prop.start)).into(),
            (Thing::Prop(prop), Store::Name) => {
                let model = self
                    .index
                    .models
                    .get(bytes::word(stream, prop.start) as usize)?;
                Value::Text(Text::at(stream, model.name_at).decode())
            }
            (Thing::Prop(prop), Store::Owner) => prop.sector?.into(),
            (Thing::Light(light), Store::Owner) => light.sector?.into(),
            (_, Store::Position) => point(thing.placement_at()?),
            (_, Store::Rotation) => list(bytes::matrix_words(rotation()?)),
            (_, Store::Heading) => shown_heading(rotation()?).into(),
            (_, Store::Word(offset)) => {
                let word = bytes::word(stream, fixed_place(thing, offset)?);
                let choice = match field.kind {
                    FieldType::Choice(names) => names.get(word as usize),
                    _ => None,
                };
                choice.map_or(f64::from(word).into(), |&name| name.into())
            }
            (_, Store::Fixed(offset)) => {
                let at = fixed_place(thing, offset)?;
                match field.kind {
                    FieldType::Numbers { .. } => point(at),
                    _ => (f64::from(bytes::word(stream, at)) / ONE).into(),
                }
            }
            (_, Store::Bytes(offset)) => {
                list(bytes::array::<4>(stream, fixed_place(thing, offset)?))
            }
            _ => return None,
        })
    }
}

fn face_field(stream: &[u8], face: &Face, store: Store, kind: FieldType) -> Option<Value> {
    Some(match store {
        Store::Page => face.page()?.into(),
        Store::Uv => list(face.uv().into_iter().flatten()),
        Store::Colour if !face.shading().textured => list(face.colour()),
        Store::Shading => Value::Text(face.shading_text().decode()),
        Store::Flags(mask) if kind == FieldType::Bool => (face.flags()? & mask != 0).into(),
        Store::Flags(mask) => ((face.flags()? & mask) >> mask.trailing_zeros()).into(),
        Store::Reflection => u32::from(bytes::byte(stream, face.reflection_range().next()?)).into(),
        Store::Corners => list(face.vertices().iter().copied()),
        Store::Normal => bytes::to_units(face.normal()).into(),
        Store::Name => Value::Text(face.name()?.decode()),
        _ => return None,
    })
}

fn list(numbers: impl IntoIterator<Item = impl Into<f64>>) -> Value {
    Value::List(numbers.into_iter().map(Into::into).collect())
}

/// Where a rotation points the x axis, in degrees about z.
pub(super) fn heading(rotation: DMat3) -> f64 {
    libm::atan2(rotation.x_axis.y, rotation.x_axis.x).to_degrees()
}

/// The heading to a hundredth of a degree, which hides the rounding of the stored matrix.
pub(super) fn shown_heading(rotation: DMat3) -> f64 {
    // Adding zero turns −0 into 0.
    (heading(rotation) * 100.0).round() / 100.0 + 0.0
}
