//! Copies a prop model from another track.

use std::{collections::HashSet, path::Path};

use chicane_scene::{Asset, EditError, Id};

use super::{after_text, recoder::Recoder, refusal};
use crate::{Track, Variant, bytes::Text, edit::Rewrite, texture::PALETTE_BYTES};

impl Rewrite<'_> {
    pub(super) fn copy_model(&mut self, from: &Asset, number: u32) -> Result<(), EditError> {
        let extension = Path::new(&from.file).extension().unwrap_or_default();
        let hint = Variant::from_extension(&extension.to_string_lossy());
        let donor = Track::read(from.contents()?, hint).map_err(|cause| refusal(from, cause))?;
        let id = Id::Model(number);
        donor.thing(id).map_err(|cause| refusal(from, cause))?;
        let props = donor.index.landmarks.section("props");
        let record = (donor.index.record(id)).filter(|record| props.contains(&record.start));
        let record = record.ok_or_else(|| refusal(from, "its props were not understood"))?;
        let set_name_at = after_text(&donor.stream, record.start);
        let body_at = after_text(&donor.stream, set_name_at);

        let track = self.track;
        let mut recoder = Recoder::new(&donor, track.variant(), track.coding.key);
        recoder.copy(body_at..record.end);
        let mut body = recoder.out;
        // A blank palette stands for that of the main set, which stays behind.
        let set = &donor.index.models[number as usize].textures;
        if let (Some(at), Some(colours)) = (set.palette_at, donor.palette(set))
            && track.variant().has_palette()
            && set.pages.count > 0
        {
            body[at - body_at..][..PALETTE_BYTES].copy_from_slice(colours.as_flattened());
        }

        let models = track.index.models.iter().map(|model| model.name_at);
        let name = track.free_name(Text::at(&donor.stream, record.start), models);
        let sets = track.index.landmarks.texture_sets.iter().map(|set| set.0);
        let set_name = track.free_name(Text::at(&donor.stream, set_name_at), sets);
        self.append_model(&[name, set_name, body].concat())
    }
}

impl Track {
    /// The stored form of a name. If it lies at one of the places in `taken`, in any letter case,
    /// it gains a number before its extension.
    fn free_name(&self, wanted: Text, taken: impl Iterator<Item = usize>) -> Vec<u8> {
        let plain = |text: Text| Vec::from_iter(text.unmasked());
        let capitals = |at| plain(Text::at(&self.stream, at)).to_ascii_uppercase();
        let taken: HashSet<_> = taken.map(capitals).collect();
        let wanted = plain(wanted);
        let dot = wanted.iter().rposition(|&byte| byte == b'.');
        let (mut name, mut number) = (wanted.clone(), 1);
        while taken.contains(&name.to_ascii_uppercase()) {
            number += 1;
            let digits = number.to_string();
            let kept = &wanted[..wanted.len().min(usize::from(u8::MAX) - digits.len())];
            let (stem, extension) = kept.split_at(dot.unwrap_or(usize::MAX).min(kept.len()));
            name = [stem, digits.as_bytes(), extension].concat();
        }
        Text::store(name)
    }
}
