//! Writes a whole track as another variant.

use std::ops::Range;

use chicane_scene::{Content, Kind};

use super::{after_text, recoder::Recoder};
use crate::{
    MAX_FILE_BYTES, Track, Variant,
    bytes::Text,
    container,
    index::{self, TextureSet},
};

const DETAIL_TABLE_BYTES: usize = 64;
const FOG_BYTES: usize = 24;
const LENS_FLARE_BYTES: usize = 128 * 128 * 2;

/// A track in another variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The bytes of its file.
    pub file: Vec<u8>,
    /// What that variant cannot hold, and what it needs that the track lacked, in sentences.
    pub lost: Vec<String>,
}

/// Why a track cannot be converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ConvertError {
    #[error("the track's {section} section was not understood, so its layout cannot be changed")]
    NotUnderstood { section: &'static str },
    #[error("the track would grow past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the result does not read back as {0}")]
    ReadBack(Variant),
}

impl Track {
    /// The track as another variant, with every byte that both hold. The OEM and Arcade++ layouts
    /// stay what they are.
    pub fn convert(&self, to: Variant) -> Result<Converted, ConvertError> {
        if to == self.variant() {
            let (file, lost) = (self.encode(), Vec::new());
            return Ok(Converted { file, lost });
        }
        if let Some(index::Problem { section, .. }) = self.index.problem {
            return Err(ConvertError::NotUnderstood { section });
        }
        let mut conversion = Conversion {
            track: self,
            recoder: Recoder::new(self, to, to.key()),
            from: self.variant(),
            to,
            lost: Vec::new(),
        };
        conversion.sections().ok_or(ConvertError::ReadBack(to))?;
        conversion.list_losses();
        let (file, lost) = (self.pack(conversion.recoder.out, to)?, conversion.lost);
        match Self::read(&file, Some(to)) {
            Ok(read) if read.is_fully_read() && read.variant() == to => {
                Ok(Converted { file, lost })
            }
            _ => Err(ConvertError::ReadBack(to)),
        }
    }

    /// The file for converted data: it gains its length, its offsets and the old padding.
    fn pack(&self, mut stream: Vec<u8>, to: Variant) -> Result<Vec<u8>, ConvertError> {
        let (old_end, new_end, block_bytes) = (self.index.end, stream.len(), to.block_bytes());
        // All that an offset can name, but for the start, lies after the sky and keeps its length.
        let race = self.index.landmarks.section("sky").end..=old_end;
        for (number, at) in index::offsets(&self.stream).starts().enumerate() {
            let old = index::listed_position(&self.stream, at, self.coding);
            if old == old_end || (number != 9 && race.contains(&old)) {
                let offset = container::file_offset(old + new_end - old_end, block_bytes);
                stream[at..at + 4].copy_from_slice(&(offset as u32).to_le_bytes());
            }
        }
        let padding = &self.stream[old_end..];
        stream.extend(padding);
        // Whole blocks after the data are more than padding, so nothing is cut from them.
        let has_trailer = padding.len() >= self.coding.block_bytes - 4;
        let blocks = if has_trailer { stream.len() } else { new_end }.div_ceil(block_bytes - 4);
        if blocks * block_bytes > MAX_FILE_BYTES {
            return Err(ConvertError::TooLarge);
        }
        stream.resize(blocks * (block_bytes - 4), 0);
        stream[..4].copy_from_slice(&((blocks * block_bytes) as u32).to_le_bytes());
        Ok(container::encode(&stream, to.key(), block_bytes))
    }
}

struct Conversion<'a> {
    track: &'a Track,
    recoder: Recoder<'a>,
    from: Variant,
    to: Variant,
    lost: Vec<String>,
}

impl<'a> Conversion<'a> {
    /// A section that has one texture set, with the place of the set's name.
    fn with_set(&self, name: &str) -> Option<(Range<usize>, usize, &'a TextureSet)> {
        let landmarks = &self.track.index.landmarks;
        let section = landmarks.section(name);
        let (name_at, set) = landmarks.sets_in(section.clone()).next()?;
        Some((section, *name_at, set))
    }

    fn sections(&mut self) -> Option<()> {
        let index = &self.track.index;
        let (textures, set_at, _) = self.with_set("textures")?;
        self.recoder.copy(0..textures.start);
        self.track_name(textures.start, set_at);
        let table_at = set_at - DETAIL_TABLE_BYTES * usize::from(!self.from.has_palette());
        self.sixteen_bit_part("detail table", table_at, DETAIL_TABLE_BYTES);

        let props_end = index.landmarks.section("props").end;
        self.recoder.copy(set_at..props_end);
        let moving_end = self.lights_and_animations();

        let (background, horizon_at, _) = self.with_set("sounds and background")?;
        self.recoder.copy(moving_end..background.start);
        let (start, end) = (background.start, horizon_at);
        let middle = match (self.from.has_early_fog(), self.to.has_early_fog()) {
            (true, false) => start + FOG_BYTES,
            (false, true) => end - FOG_BYTES,
            _ => start,
        };
        self.recoder.copy(middle..end);
        self.recoder.copy(start..middle);

        let flare_at = self.with_set("sky")?.2.pages.end();
        self.recoder.copy(horizon_at..flare_at);
        let sun_at = self.sixteen_bit_part("lens flare", flare_at, LENS_FLARE_BYTES);
        self.recoder.copy(sun_at..index.end);
        Some(())
    }

    /// A track with no name takes that of its main texture set.
    fn track_name(&mut self, at: usize, set_at: usize) {
        let stream = &self.track.stream;
        let at = if self.from.is_late() { set_at } else { at };
        let name = Text::at(stream, at);
        if !self.to.is_late() {
            self.recoder.copy(at..after_text(stream, at));
        } else if name.0 != Text::at(stream, set_at).0 {
            self.lacks(format!("track name: {:?} is left out", name.decode()));
        }
    }

    /// A part that only the 16-bit variants have. Returns where the source goes on.
    fn sixteen_bit_part(&mut self, name: &str, at: usize, length: usize) -> usize {
        let (from, to) = (self.from, self.to);
        let old = at..at + length * usize::from(!from.has_palette());
        if !to.has_palette() && old.is_empty() {
            self.recoder.out.extend(vec![0; length]);
            (self.lost).push(format!(
                "{from} has no {name}, so that of the {to} is blank."
            ));
        } else if !to.has_palette() {
            self.recoder.copy(old.clone());
        } else if self.track.stream[old.clone()].iter().any(|&byte| byte != 0) {
            self.lacks(format!("{name}: it is left out"));
        }
        old.end
    }

    /// BL8 and BL9 swap these two, and store an empty body where the others have only a name.
    /// Returns where the source goes on.
    fn lights_and_animations(&mut self) -> usize {
        let (stream, index) = (&self.track.stream, &self.track.index);
        let sectors = index.sectors.len();
        let header_words = if self.track.dialect.oem { 8 } else { 11 };
        let mut no_lights = (sectors as u32).to_le_bytes().to_vec();
        no_lights.resize(4 * (1 + header_words + 1 + sectors), 0);
        let no_animations = vec![0; 4 * (3 + 2 * (1 + sectors))];
        let mut sections = [
            ("lights", "track.lum", no_lights),
            ("animations", "track.anc", no_animations),
        ];
        if self.to.is_late() {
            sections.reverse();
        }
        let mut end = 0;
        for (section, name, empty) in sections {
            let mut range = index.landmarks.section(section);
            end = end.max(range.end);
            match (self.from.is_late(), self.to.is_late()) {
                (false, true) => {
                    let source = Text::at(stream, range.start).decode();
                    range.start = after_text(stream, range.start);
                    if range.is_empty() {
                        self.recoder.out.extend(empty);
                    } else if source != name {
                        self.lacks(format!("name for the {section}: {source:?} is left out"));
                    }
                }
                (true, false) if stream[range.clone()] == empty => {
                    self.recoder.out.extend(Text::store("NEANT"));
                    continue;
                }
                (true, false) => self.recoder.out.extend(Text::store(name)),
                _ => {}
            }
            self.recoder.copy(range);
        }
        end
    }

    fn lacks(&mut self, what: String) {
        self.lost.push(format!("{} has no {what}.", self.to));
    }

    fn list_losses(&mut self) {
        let (from, to, losses) = (self.from, self.to, &self.recoder.losses);
        let colours = match to.has_palette() {
            true => "256 colours for each texture set",
            false => "16-bit colour",
        };
        let sentences = [
            (
                (Kind::Page, losses.recoloured_pages),
                format!("{to} has {colours}: the colours of # are rounded."),
            ),
            (
                (Kind::Page, losses.halved_pages),
                format!("{to} has 128 × 128 pages for props and the sky: detail is lost from #."),
            ),
            (
                (Kind::Face, losses.reflections),
                format!("{to} has no reflections: they are left out of #."),
            ),
            (
                (Kind::Face, losses.flags),
                format!(
                    "{to} has no flags in sectors: road, wall, surface, see-through, two-sided \
                     and invisible are left out of #."
                ),
            ),
            (
                (Kind::Face, losses.guessed_flags),
                format!(
                    "{from} has no flags in sectors, so they are guessed for #: all are drawn, \
                     level ones are road and steep ones are wall."
                ),
            ),
        ];
        for ((kind, count), sentence) in sentences {
            if count > 0 {
                self.lost.push(sentence.replace('#', &kind.counted(count)));
            }
        }
    }
}
