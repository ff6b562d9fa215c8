//! Reads fields.

use chicane_scene::{DMat3, FieldType, Id, Kind, Value};

use super::{At, Store, named, table};
use crate::{
    Track,
    bytes::{self, ONE, Text, VECTOR},
    face::Face,
    index::Record,
    placement::Placement,
    thing::Thing,
};

impl Track {
    pub(crate) fn get_field(&self, id: Id, name: &str) -> Option<Value> {
        let (field, store) = table(id.kind()).find(name)?;
        let (thing, stream) = (self.thing(id).ok()?, &self.stream[..]);
        let point = |at| Value::from(bytes::point(stream, at));
        let visibility = || self.index.visibility.get(id.sector()? as usize).copied();
        Some(match (thing, store) {
            (Thing::Record(record), _) => return self.record_field(id, record, store, field.kind),
            (Thing::Face(sector, face), Store::Broken) => {
                (!face.is_whole(sector.mesh.vertex_count())).into()
            }
            (Thing::Face(_, face), _) => return face_field(stream, &face, store, field.kind),
            (_, Store::Sees) => list(bytes::word_list(stream, visibility()?, 1)),
            (_, Store::Scenery) => (bytes::word(stream, visibility()?) < 0).into(),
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
            _ => return None,
        })
    }

    fn record_field(
        &self,
        id: Id,
        record: &Record,
        store: Store,
        kind: FieldType,
    ) -> Option<Value> {
        let stream = &self.stream[..];
        let word = |at: At| Some(bytes::word(stream, at.of(record)?));
        let text = |at: At| Some(Text::at(stream, at.of(record)?).decode());
        let numbers = |at, count| list((0..count).map(|it| bytes::number(stream, at + 4 * it)));
        let placement = || Placement::of(id, record);
        Some(match store {
            Store::Word(at) => whole(word(at)?.into(), kind),
            Store::Bits(at, mask) => whole(
                ((word(at)? as u32 & mask) >> mask.trailing_zeros()).into(),
                kind,
            ),
            Store::Names(at, _, first) => (f64::from(word(at)?) - f64::from(first)).into(),
            Store::Fixed(at) => match kind {
                FieldType::Numbers { count, .. } => numbers(at.of(record)?, count),
                _ => bytes::number(stream, at.of(record)?).into(),
            },
            Store::Bytes(at) => list(bytes::array::<4>(stream, at.of(record)?)),
            Store::Text(at) => Value::Text(text(at)?),
            Store::Digits(at) => {
                let text = text(at)?;
                text.trim()
                    .parse::<u32>()
                    .map_or(Value::Text(text), Value::from)
            }
            Store::List(at, size) => list(bytes::word_list(stream, at.of(record)?, size)),
            Store::FixedList(at) => {
                let words = bytes::word_list(stream, at.of(record)?, 1).into_iter();
                list(words.map(|word| f64::from(word) / ONE))
            }
            Store::Position => bytes::to_units(placement()?.position(stream)).into(),
            Store::Rotation => list(bytes::matrix_words(placement()?.rotation(stream)?)),
            Store::Heading => shown_heading(placement()?.rotation(stream)?).into(),
            Store::Corners if placement()?.points.count >= 4 => numbers(record.start, 12),
            Store::Owner => record.owner.map_or(-1.0, f64::from).into(),
            Store::Name => {
                let kind = if id.kind() == Kind::Prop {
                    Kind::Model
                } else {
                    Kind::Clip
                };
                return self.get_field(named(id, kind, word(At::Head(0))? as u32), "name");
            }
            Store::Actions => Value::Text(self.actions(id, record)?),
            Store::FaceCount => {
                let faces = self
                    .index
                    .sectors
                    .iter()
                    .flat_map(|it| it.mesh.faces(stream));
                (faces.filter(|face| face.page() == id.index()).count() as u32).into()
            }
            _ => return None,
        })
    }

    /// "along: P-Chrono Tour; against: N-Chrono Tour". An action with no name shows its number.
    fn actions(&self, id: Id, plane: &Record) -> Option<String> {
        let stream = &self.stream[..];
        let steps = self.index.directions.get(id.direction()? as usize)?.steps;
        let name = |at| {
            let action = bytes::word(stream, at);
            let name_at = self.index.action_names.get(action as usize);
            name_at.map_or_else(
                || format!("action {action}"),
                |&at| Text::at(stream, at).decode(),
            )
        };
        let firsts: [i32; 2] = bytes::words(stream, plane.start + 5 * VECTOR);
        let chains = ["along", "against"]
            .into_iter()
            .zip(firsts)
            .filter_map(|(way, first)| {
                let names: Vec<_> = self.chain(steps, first).map(name).collect();
                (!names.is_empty()).then(|| format!("{way}: {}", names.join(", ")))
            });
        Some(Vec::from_iter(chains).join("; "))
    }
}

/// A stored whole number as a truth, a choice or itself.
fn whole(number: f64, kind: FieldType) -> Value {
    match kind {
        FieldType::Bool => (number != 0.0).into(),
        FieldType::Choice(names) if (0.0..names.len() as f64).contains(&number) => {
            names[number as usize].into()
        }
        _ => number.into(),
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
