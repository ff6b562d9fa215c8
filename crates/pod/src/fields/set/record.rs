//! Writes the fields of things that are not part of a sector.

use std::collections::BTreeMap;

use chicane_scene::{Axis, Content, EditError, Id};
use glam::{I64Vec3, IVec3};

use super::{Setting, lacks};
use crate::{
    bytes::{self, Text, VECTOR, stored},
    edit::{Rewrite, Selection, rotation},
    fields::{
        At, Store,
        get::{heading, shown_heading},
        named,
    },
    index::Record,
};

/// The kinds of attack that are known. Other readers refuse a track with any other.
const ATTACKS: [i32; 13] = [1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 16];

impl Rewrite<'_> {
    pub(super) fn set_in_record(
        &mut self,
        id: Id,
        record: &Record,
        setting: &Setting,
    ) -> Result<(), EditError> {
        let (track, number) = (self.track, setting.number());
        let (stream, lacking) = (&track.stream[..], || lacks(id, setting.field));
        let place = |at: At| at.of(record).ok_or_else(lacking);
        // A truth may be stored as any number, which stays as it is if it already says so.
        if track.get(id, setting.field.name).as_ref() == Some(&setting.value) {
            return Ok(());
        }
        match setting.store {
            Store::Word(at) => self.put_words(place(at)?, &[number as i32]),
            Store::Bits(at, mask) => {
                let old = bytes::word(stream, place(at)?) as u32;
                let new = old & !mask | (number as u32) << mask.trailing_zeros();
                self.put_words(place(at)?, &[new as i32]);
            }
            Store::Names(at, kind, first) => {
                let other = named(id, kind, number as u32);
                super::existing(
                    number as u32,
                    track.index.list(other).records.len(),
                    kind.name(),
                )?;
                self.put_words(place(at)?, &[number as i32 + first]);
            }
            Store::Fixed(at) => self.put_words(place(at)?, &setting.fixed()),
            Store::Bytes(at) => {
                let bytes: Vec<_> = setting.numbers.iter().map(|&byte| byte as u8).collect();
                self.put(place(at)?, &bytes);
            }
            Store::Text(at) | Store::Digits(at) => {
                let text = setting.value.to_string();
                let (encoded, _, is_foreign) = encoding_rs::WINDOWS_1252.encode(&text);
                if is_foreign || encoded.len() > 255 {
                    return Err(EditError::Refused(format!(
                        "the name {text:?} must be at most 255 characters, all from Windows-1252"
                    )));
                }
                self.replace(Text::range(stream, place(at)?), &Text::store(encoded));
            }
            Store::Heading => {
                let old = track.placement(id)?.rotation(stream).ok_or_else(lacking)?;
                if number != shown_heading(old) {
                    let turn = rotation(Axis::Z, number - heading(old));
                    self.turn(&Selection::of(track, &[id])?, turn, None)?;
                }
            }
            Store::Corners => {
                let (words, centre_at) = (setting.fixed(), place(At::Head(4 * VECTOR))?);
                let corners = std::array::from_fn(|it| IVec3::from_slice(&words[3 * it..]));
                self.put_corners(id, corners)?;
                if let Id::Plane(..) = id {
                    self.aim_plane(record, corners);
                } else {
                    let sum: I64Vec3 = corners.iter().map(|it| it.as_i64vec3()).sum();
                    self.put_words(centre_at, &(sum / 4).as_ivec3().to_array());
                }
            }
            _ => return Err(lacking()),
        }
        Ok(())
    }

    /// Sets a list in each thing. A route graph has a total of the items in its lists.
    pub(super) fn set_lists(&mut self, ids: &[Id], setting: &Setting) -> Result<(), EditError> {
        let (track, Store::List(at, size)) = (self.track, setting.store) else {
            return Ok(());
        };
        let words: Vec<_> = setting
            .numbers
            .iter()
            .map(|&number| number as i32)
            .collect();
        let is_attack =
            |item: &[i32]| matches!(item, [kind, 0..=15, 0..=100] if ATTACKS.contains(kind));
        if size == 3 && !words.chunks(size).all(is_attack) {
            return Err(EditError::Refused(format!(
                "attacks come in threes: a kind out of {ATTACKS:?}, a situation from 0 to 15, and \
                 a chance from 0 to 100"
            )));
        }
        let count = (words.len() / size) as i32;
        let new = stored([count].into_iter().chain(words));
        let mut totals = BTreeMap::new();
        for &id in ids {
            let at = at
                .of(track.record(id)?)
                .ok_or_else(|| lacks(id, setting.field))?;
            let old = bytes::word(&track.stream, at);
            self.replace(at..at + 4 + 4 * size * old as usize, &new);
            let graph = id
                .direction()
                .zip(id.level())
                .and_then(|it| track.index.graphs.get(&it));
            if let Some(graph) = graph.filter(|_| !track.dialect.oem) {
                *totals.entry(graph.start + 16).or_default() += count - old;
            }
        }
        totals
            .into_iter()
            .for_each(|(at, more)| self.count(at, more));
        Ok(())
    }
}
