//! `CIRCUITS.BIN`, the game's list of tracks. Taking a row out is the exact opposite of putting it
//! in, so rows can come and go in any order, among those of other tools.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;

use crate::{
    error::{Error, Result},
    folder::split,
};

const ROW_BYTES: usize = 140;
const MASK: u8 = 0x50;

/// Sources disagree on which of these holds the file's name. The other is the name in the menu.
const NAMES: [Range<usize>; 2] = [0..20, 20..84];
/// The names of the menu picture and the two labels, and what ours add to the track's name.
const PICTURES: [(Range<usize>, &str); 3] = [(84..97, ""), (97..110, "F"), (110..124, "R")];
const FLAGS: usize = 124;
const SHOWN: u8 = 1;
const REVERSE: u8 = 2;
const VERSION: usize = 125;
const ID: usize = 126;
const LENGTH: usize = 128;
const LAPS: usize = 132;
const SPLITS: usize = 133;

pub(crate) struct List {
    /// The rows that the game reads.
    pub rows: Vec<Row>,
    /// All that follows them, unmasked: POD Gold has three spare rows.
    spare: Vec<u8>,
    /// The index in [`NAMES`] of the file's name.
    file_field: usize,
}

/// One track's record, unmasked.
#[derive(Clone)]
pub(crate) struct Row([u8; ROW_BYTES]);

/// What a new row says.
pub(crate) struct Details<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub id: u8,
    pub length: u32,
    pub laps: u8,
    pub has_reverse: bool,
}

impl List {
    /// `is_file` says whether the game has a track or pictures of this base name.
    pub fn read(bytes: &[u8], is_file: impl Fn(&str) -> bool) -> std::result::Result<Self, String> {
        let (count, rest) = bytes.split_first_chunk().ok_or("it is cut short")?;
        let count = u32::from_le_bytes(*count) as usize;
        // Ids have eight bits, so this is far past any real list.
        if rest.len() > 1024 * ROW_BYTES {
            return Err("it is past the limit of 1024 tracks".into());
        }
        let rest: Vec<_> = rest.iter().map(|byte| byte ^ MASK).collect();
        let all = rest.as_chunks().0;
        let short = || format!("it counts {count} tracks, but holds {}", all.len());
        let rows = all.get(..count).ok_or_else(short)?;
        let rows: Vec<_> = rows.iter().copied().map(Row).collect();
        let [first, second] = NAMES.map(|field| {
            let names_a_file = |row: &&Row| is_file(split(&row.text(&field)).0);
            rows.iter().filter(names_a_file).count()
        });
        Ok(Self {
            rows,
            spare: rest[count * ROW_BYTES..].to_vec(),
            file_field: usize::from(second > first),
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let body = self.rows.iter().flat_map(|row| &row.0).chain(&self.spare);
        let count = (self.rows.len() as u32).to_le_bytes().into_iter();
        count.chain(body.map(|byte| byte ^ MASK)).collect()
    }

    /// The base name of a row's track file.
    pub fn name(&self, row: &Row) -> String {
        split(&row.text(&NAMES[self.file_field])).0.into()
    }

    pub fn title(&self, row: &Row) -> String {
        let title = row.text(&NAMES[1 - self.file_field]);
        match title.is_empty() || self.is_path(row, &title) {
            true => self.name(row),
            false => title,
        }
    }

    /// Whether a field is the track's name with a folder or an extension.
    fn is_path(&self, row: &Row, text: &str) -> bool {
        let base = split(text).0;
        base != text && base.eq_ignore_ascii_case(&self.name(row))
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let mut rows = self.rows.iter();
        rows.position(|row| self.name(row).eq_ignore_ascii_case(name))
    }

    /// Whether a row has this id, counted or spare.
    pub fn has_id(&self, id: u8) -> bool {
        let spare = self.spare.as_chunks::<ROW_BYTES>().0.iter();
        let mut all = self.rows.iter().map(|row| &row.0).chain(spare);
        all.any(|row| row[ID] == id)
    }

    /// Fans gave their tracks the ids up to 125, so those come last.
    pub fn free_id(&self) -> Option<u8> {
        let mut ids = (126..=255).chain((1..126).rev());
        ids.find(|&id| !self.has_id(id))
    }

    /// A new row, written the way that one of the game's own is.
    pub fn row_like(&self, model: &Row, details: &Details) -> Result<Row> {
        let (name, theirs) = (details.name, self.name(model).to_ascii_uppercase());
        let renamed = |field: &Range<usize>| {
            let mut text = model.text(field);
            let at = text.to_ascii_uppercase().rfind(&theirs)?;
            text.replace_range(at..at + theirs.len(), name);
            (text.len() < field.len()).then_some(text)
        };
        let mut row = Row([0; ROW_BYTES]);
        for (index, field) in NAMES.iter().enumerate() {
            let text = match self.is_path(model, &model.text(field)) {
                true => renamed(field),
                false => (index != self.file_field).then(|| details.title.into()),
            };
            row.set_text(field, text.as_deref().unwrap_or(name))?;
        }
        for (field, ending) in &PICTURES {
            let text = renamed(field).unwrap_or_else(|| {
                let base: String = name.chars().take(8 - ending.len()).collect();
                match split(&model.text(field)) {
                    ("", _) => String::new(),
                    (_, "") => format!("{base}{ending}"),
                    (_, extension) => format!("{base}{ending}.{extension:.3}"),
                }
            });
            row.set_text(field, &text)?;
        }
        let reverse = if details.has_reverse { REVERSE } else { 0 };
        row.0[FLAGS] = SHOWN | (model.0[FLAGS] & reverse);
        row.0[VERSION] = 1;
        row.0[ID] = details.id;
        row.0[LENGTH..LAPS].copy_from_slice(&details.length.to_le_bytes());
        row.0[LAPS] = details.laps;
        row.0[SPLITS] = model.0[SPLITS];
        Ok(row)
    }
}

impl Row {
    fn text(&self, field: &Range<usize>) -> String {
        let bytes = self.0[field.clone()].split(|&byte| byte == 0).next();
        let text = WINDOWS_1252.decode_without_bom_handling(bytes.unwrap_or_default());
        text.0.into()
    }

    fn set_text(&mut self, field: &Range<usize>, text: &str) -> Result<()> {
        let (bytes, _, lossy) = WINDOWS_1252.encode(text);
        let most = field.len() - 1;
        if lossy || bytes.len() > most || text.contains(char::is_control) {
            return Err(Error::Refused(format!(
                "{text:?} does not fit in the game's list: it takes at most {most} characters, \
                 all from Windows-1252"
            )));
        }
        self.0[field.start..][..bytes.len()].copy_from_slice(&bytes);
        Ok(())
    }

    /// The base name of its menu picture.
    pub fn picture(&self) -> String {
        split(&self.text(&PICTURES[0].0)).0.into()
    }

    pub fn id(&self) -> u8 {
        self.0[ID]
    }

    pub fn laps(&self) -> u8 {
        self.0[LAPS]
    }

    pub fn length(&self) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| self.0[LENGTH + index]))
    }

    pub fn hash(&self) -> String {
        chicane_scene::hash(&self.0)
    }
}
