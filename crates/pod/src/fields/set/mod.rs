//! Writes fields and raw words.

mod record;

use chicane_scene::{Content, EditError, Field, FieldType, Id, Value};
use glam::IVec3;

use super::{Store, table};
use crate::{
    Track,
    bytes::{self, ONE, Text, stored},
    edit::{Rewrite, Selection},
    face::{Face, Shading},
    thing::Thing,
};

/// The colour of a face that loses its texture and is given no other.
const GREY: u32 = 0x80_8080;
/// The page, upright on a face whose first corner is its bottom left.
const WHOLE_PAGE: [i32; 8] = [0, 255, 255, 255, 255, 0, 0, 0];

/// A value that a field has accepted, as numbers. A choice is its index.
struct Setting {
    field: &'static Field,
    store: Store,
    numbers: Vec<f64>,
    value: Value,
}

impl Setting {
    fn new(track: &Track, id: Id, name: &str, value: &Value) -> Result<Self, EditError> {
        let (field, value) = track.accept(id, name, value)?;
        let numbers = match (field.kind, &value) {
            (_, Value::Bool(on)) => Some(vec![f64::from(*on)]),
            (FieldType::Choice(names), Value::Text(text)) => {
                let index = names.iter().position(|name| name == text);
                index.map(|index| vec![index as f64])
            }
            (FieldType::Text, _) => Some(Vec::new()),
            _ => value.to_numbers(),
        };
        let found = table(id.kind()).find(field.name).zip(numbers);
        let ((field, store), numbers) = found.ok_or_else(|| lacks(id, field))?;
        Ok(Self {
            field,
            store,
            numbers,
            value,
        })
    }

    fn number(&self) -> f64 {
        self.numbers.first().copied().unwrap_or_default()
    }

    /// The numbers in 16.16, within whose range the field's type has kept them.
    fn fixed(&self) -> Vec<i32> {
        let fixed = |number: &f64| (number * ONE).round() as i32;
        self.numbers.iter().map(fixed).collect()
    }
}

fn lacks(id: Id, field: &Field) -> EditError {
    EditError::Refused(format!("this track stores no {} for {id}", field.name))
}

/// Refuses the number of a page or a model that does not exist.
fn existing(number: u32, count: usize, what: &str) -> Result<u32, EditError> {
    let plural = if count == 1 { "" } else { "s" };
    if (number as usize) < count {
        return Ok(number);
    }
    Err(EditError::Refused(format!(
        "there is no {what} {number}: the track has {count} {what}{plural}, counted from 0"
    )))
}

impl Rewrite<'_> {
    pub(crate) fn set(&mut self, ids: &[Id], name: &str, value: &Value) -> Result<(), EditError> {
        let track = self.track;
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        for alike in ids.chunk_by(|one, other| one.kind() == other.kind()) {
            track.thing(alike[0])?;
            let setting = Setting::new(track, alike[0], name, value)?;
            match setting.store {
                Store::Position => self.put_at(
                    &Selection::of(track, alike)?,
                    IVec3::from_slice(&setting.fixed()),
                )?,
                Store::Owner => self.refile(alike, u32::try_from(setting.number() as i64).ok())?,
                Store::List(..) => self.set_lists(alike, &setting)?,
                _ => alike
                    .iter()
                    .try_for_each(|&id| self.set_one(id, &setting))?,
            }
        }
        Ok(())
    }

    fn set_one(&mut self, id: Id, setting: &Setting) -> Result<(), EditError> {
        let (track, number) = (self.track, setting.number());
        match (track.thing(id)?, setting.store) {
            (Thing::Record(record), _) => self.set_in_record(id, record, setting)?,
            (Thing::Face(_, face), _) => self.set_in_face(id, &face, setting)?,
            (Thing::Sector(sector), Store::Page) => {
                let page = self.existing_page(number as u32)?;
                for face in sector.mesh.faces(&track.stream) {
                    if face.shading().textured {
                        self.put_words(face.paint_at, &[page as i32]);
                    }
                }
            }
            (Thing::Vertex(sector, vertex), Store::VertexLight) => {
                self.put(sector.light.start + vertex, &[number as u8]);
            }
            (_, Store::Sees | Store::Scenery) => self.set_visibility(id, setting)?,
            _ => return Err(lacks(id, setting.field)),
        }
        Ok(())
    }

    fn set_visibility(&mut self, id: Id, setting: &Setting) -> Result<(), EditError> {
        let track = self.track;
        let at = id
            .sector()
            .and_then(|it| track.index.visibility.get(it as usize));
        let at = *at.ok_or_else(|| lacks(id, setting.field))?;
        let count = bytes::word(&track.stream, at);
        let words = match (setting.store, setting.number() != 0.0) {
            (Store::Sees, _) => {
                let mut words = vec![setting.numbers.len() as i32];
                for &other in &setting.numbers {
                    words.push(existing(other as u32, track.index.sectors.len(), "sector")? as i32);
                }
                words
            }
            (_, scenery) if scenery == (count < 0) => return Ok(()),
            (_, scenery) => vec![-i32::from(scenery)],
        };
        self.replace(at..at + 4 + 4 * count.max(0) as usize, &stored(words));
        Ok(())
    }

    fn set_in_face(&mut self, id: Id, face: &Face, setting: &Setting) -> Result<(), EditError> {
        let (number, old) = (setting.number() as u32, face.shading());
        let lacking = || lacks(id, setting.field);
        let with_texture = |textured| Shading { textured, ..old };
        match setting.store {
            Store::Page => self.repaint(face, with_texture(true), self.existing_page(number)?),
            Store::Colour => {
                let channels = setting.numbers.iter();
                let colour = channels.fold(0, |colour, &channel| colour << 8 | channel as u32);
                let unknown_byte = if old.textured {
                    0
                } else {
                    face.paint() & 0xFF00_0000
                };
                self.repaint(face, with_texture(false), unknown_byte | colour);
            }
            Store::Shading => {
                let new = Shading::named(|name| Shading::NAMES.get(number as usize) == Some(&name));
                let paint = match (old.textured, new.textured) {
                    (false, true) => self.existing_page(0)?,
                    (true, false) => GREY,
                    _ => face.paint(),
                };
                self.repaint(face, new, paint);
            }
            Store::Uv => {
                let uv: Vec<_> = setting.numbers.iter().map(|&texel| texel as i32).collect();
                self.put_words(face.uv_at(), &uv);
            }
            Store::Flags(mask) => {
                let (at, flags) = face.flags_at().zip(face.flags()).ok_or_else(lacking)?;
                let flags = flags & !mask | number << mask.trailing_zeros();
                self.put_words(at, &[flags as i32]);
            }
            Store::Reflection => {
                let at = face.reflection_range().next().ok_or_else(lacking)?;
                self.put(at, &[number as u8]);
            }
            _ => return Err(lacking()),
        }
        Ok(())
    }

    fn existing_page(&self, page: u32) -> Result<u32, EditError> {
        existing(page, self.track.index.textures.pages.count, "page")
    }

    /// Gives a face a shading, with the colour or page that goes with it.
    fn repaint(&mut self, face: &Face, shading: Shading, paint: u32) {
        let (old, uv) = (face.shading(), face.uv());
        if shading != old {
            self.replace(face.shading_range(), &Text::store(shading.name()));
        }
        self.put_words(face.paint_at, &[paint as i32]);
        let one_texel = uv
            .iter()
            .take(face.corner_count)
            .all(|&corner| corner == uv[0]);
        if shading.textured && !old.textured && one_texel {
            self.put_words(face.uv_at(), &WHOLE_PAGE);
        }
    }

    pub(crate) fn set_word(&mut self, id: Id, word: u32, value: i64) -> Result<(), EditError> {
        let (start, count) = match (id, self.track.thing(id)?) {
            (Id::Light(_) | Id::GlobalLight, Thing::Record(it)) => (it.start, it.range().len() / 4),
            _ => {
                return Err(EditError::Refused(format!(
                    "{id} has no raw words to set; only lights and the global light do"
                )));
            }
        };
        if word as usize >= count {
            return Err(EditError::Refused(format!(
                "there is no word {word}: {id} has {count} words, counted from 0"
            )));
        }
        if !(i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&value) {
            return Err(EditError::Refused(format!(
                "{value} does not fit in a 32-bit word"
            )));
        }
        self.put_words(start + 4 * word as usize, &[value as i32]);
        Ok(())
    }
}
