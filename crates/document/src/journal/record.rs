//! A journal's bytes. Files outlive releases: any change here needs a new [`VERSION`].

use std::{
    io::{self, BufReader, Read},
    path::Path,
};

use chicane_disk::File;
use chicane_scene::{Edit, Splice};
use serde::{Serialize, de::DeserializeOwned};

use super::JournalError;
use crate::{
    History, Step,
    history::{Change, Snapshot},
    origin::{Fingerprint, Origin},
    recipe::{Base, Recipe},
};

pub(super) const EXTENSION: &str = "journal";
pub(super) const VERSION: u32 = 1;
const MAGIC: &[u8; 16] = b"Chicane journal\n";
const CHECKSUM_BYTES: usize = 8;

const BASE: u8 = b'B';
const TITLE: u8 = b'T';
const PATCH: u8 = b'P';
const SWAP: u8 = b'S';
const PLACE: u8 = b'H';

/// What the document is called, and where it belongs.
#[derive(Clone, Debug, Default)]
pub(super) struct Title {
    pub name: String,
    pub origin: Option<Origin>,
}

/// Where the document is in its history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub position: usize,
    pub saved: Option<usize>,
}

impl Place {
    pub const START: Self = Self {
        position: 0,
        saved: Some(0),
    };

    pub fn is_saved(self) -> bool {
        self.saved == Some(self.position)
    }
}

/// The header and the first record.
pub(super) fn start(snapshot: &Snapshot, base: &Base) -> Vec<u8> {
    let mut out = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
    write_record(&mut out, BASE, |out| {
        put_snapshot(out, snapshot);
        put_ron(out, base);
    });
    out
}

pub(super) fn write_title(out: &mut Vec<u8>, title: &Title) {
    write_record(out, TITLE, |out| {
        put_bytes(out, title.name.as_bytes());
        // A path that is not Unicode is left out, and the work comes back untitled.
        let files = title.origin.iter().flat_map(Origin::files);
        for (path, fingerprint) in files.map_while(|(path, it)| Some((path.to_str()?, it))) {
            put_bytes(out, path.as_bytes());
            put_bytes(out, &fingerprint.0);
        }
    });
}

pub(super) fn write_step(out: &mut Vec<u8>, index: usize, step: &Step) {
    let kind = match *step.change {
        Change::Patch(_) => PATCH,
        Change::Swap { .. } => SWAP,
    };
    write_record(out, kind, |out| {
        put_number(out, index);
        put_bytes(out, step.label().as_bytes());
        put_recipe(out, Recipe::clone(&step.recipe));
        match &*step.change {
            Change::Patch(patch) => {
                for splice in &patch.splices {
                    put_bytes(out, splice.buffer.as_bytes());
                    put_number(out, splice.at);
                    put_bytes(out, &splice.old);
                    put_bytes(out, &splice.new);
                }
            }
            Change::Swap { old, new } => {
                put_snapshot(out, old);
                put_snapshot(out, new);
            }
        }
    });
}

pub(super) fn write_place(out: &mut Vec<u8>, place: Place) {
    write_record(out, PLACE, |out| {
        put_number(out, place.position);
        if let Some(saved) = place.saved {
            put_number(out, saved);
        }
    });
}

fn write_record(out: &mut Vec<u8>, kind: u8, fill: impl FnOnce(&mut Vec<u8>)) {
    let mut body = vec![kind];
    fill(&mut body);
    put_bytes(out, &body);
    out.extend(checksum(&body));
}

fn checksum(body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let hash = blake3::hash(body);
    std::array::from_fn(|index| hash.as_bytes()[index])
}

fn put_number(out: &mut Vec<u8>, number: usize) {
    out.extend((number as u64).to_le_bytes());
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len());
    out.extend_from_slice(bytes);
}

fn put_ron(out: &mut Vec<u8>, value: &impl Serialize) {
    put_bytes(out, ron::to_string(value).unwrap_or_default().as_bytes());
}

fn put_recipe(out: &mut Vec<u8>, mut recipe: Recipe) {
    let mut bytes = Vec::new();
    put_ron(&mut bytes, &recipe);
    for asset in recipe.edits.iter_mut().flat_map(Edit::assets_mut) {
        put_bytes(&mut bytes, asset.contents().unwrap_or_default());
    }
    put_bytes(out, &bytes);
}

fn put_snapshot(out: &mut Vec<u8>, snapshot: &Snapshot) {
    put_bytes(out, snapshot.format.as_bytes());
    put_bytes(out, &snapshot.file);
}

/// All that a journal's whole records say.
pub(super) struct Contents {
    pub base: Snapshot,
    pub title: Title,
    pub history: History,
}

impl Contents {
    /// Reads up to the first record that is torn or makes no sense.
    pub fn read(file: &File, path: &Path) -> Result<Self, JournalError> {
        let damaged = |cause: &str| JournalError::Damaged {
            path: path.to_owned(),
            cause: cause.to_owned(),
        };
        let unreadable = |cause| JournalError::Read {
            path: path.to_owned(),
            cause,
        };
        let length = file.metadata().map_err(unreadable)?.len();
        let mut input = BufReader::new(file).take(length);
        let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
        let header = input.read_exact(&mut magic);
        if header.and(input.read_exact(&mut version)).is_err() || magic != *MAGIC {
            return Err(damaged("it does not start as a journal does"));
        }
        let version = u32::from_le_bytes(version);
        if version > VERSION {
            let path = path.to_owned();
            return Err(JournalError::NewerVersion { path, version });
        }
        let first = next_record(&mut input).map_err(unreadable)?;
        let first = first.and_then(|body| {
            let mut fields = Fields(body.strip_prefix(&[BASE])?);
            Some((fields.snapshot()?, fields.ron()?))
        });
        let (snapshot, base) =
            first.ok_or_else(|| damaged("its copy of the document is incomplete"))?;
        let mut contents = Self {
            base: snapshot,
            title: Title::default(),
            history: History::new(base),
        };
        while let Some(body) = next_record(&mut input).map_err(unreadable)?
            && contents.take(&body).is_some()
        {}
        Ok(contents)
    }

    fn take(&mut self, body: &[u8]) -> Option<()> {
        let (&kind, fields) = body.split_first()?;
        let mut fields = Fields(fields);
        let steps = self.history.steps.len();
        let within = |position: &usize| *position <= steps;
        match kind {
            TITLE => {
                let (name, origin) = (fields.text()?, fields.origin());
                self.title = Title { name, origin };
            }
            PATCH | SWAP => {
                let (index, label) = (fields.number().filter(within)?, fields.text()?);
                // Edits that cannot be read cost only the saving of a mod, which checks them.
                let recipe = Fields(fields.bytes()?).recipe().unwrap_or_default();
                let change = fields.change(kind)?;
                self.history.position = index;
                self.history.push(Step::new(label, change, recipe));
            }
            PLACE => {
                self.history.position = fields.number().filter(within)?;
                self.history.saved = fields.number().filter(within);
            }
            _ => return None,
        }
        Some(())
    }
}

/// `None` at the end, and at a record that is cut short or fails its checksum.
fn next_record(input: &mut io::Take<impl Read>) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut sum) = ([0; 8], [0; CHECKSUM_BYTES]);
    let Some(room) = input.limit().checked_sub((length.len() + sum.len()) as u64) else {
        return Ok(None);
    };
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > room {
        return Ok(None);
    }
    let mut body = Vec::new();
    input.by_ref().take(length).read_to_end(&mut body)?;
    input.read_exact(&mut sum)?;
    Ok((checksum(&body) == sum).then_some(body))
}

/// What is left of a record.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn number(&mut self) -> Option<usize> {
        let (number, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        u64::from_le_bytes(*number).try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.0.split_off(..length)
    }

    fn text(&mut self) -> Option<String> {
        str::from_utf8(self.bytes()?).ok().map(str::to_owned)
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        Some(Snapshot {
            format: self.text()?,
            file: self.bytes()?.to_vec(),
        })
    }

    fn ron<T: DeserializeOwned>(&mut self) -> Option<T> {
        ron::de::from_bytes(self.bytes()?).ok()
    }

    fn recipe(&mut self) -> Option<Recipe> {
        let mut recipe: Recipe = self.ron()?;
        for asset in recipe.edits.iter_mut().flat_map(Edit::assets_mut) {
            asset.bytes = Some(self.bytes()?.into());
        }
        Some(recipe)
    }

    fn origin(&mut self) -> Option<Origin> {
        let mut files = std::iter::from_fn(|| {
            let path = self.text()?.into();
            Some((path, Fingerprint(self.bytes()?.try_into().ok()?)))
        });
        let (path, fingerprint) = files.next()?;
        Some(Origin {
            path,
            fingerprint,
            pictures: files.collect(),
        })
    }

    fn change(&mut self, kind: u8) -> Option<Change> {
        if kind == SWAP {
            let (old, new) = (self.snapshot()?, self.snapshot()?);
            return Some(Change::Swap { old, new });
        }
        let mut splices = Vec::new();
        while !self.0.is_empty() {
            splices.push(Splice {
                buffer: self.text()?.into(),
                at: self.number()?,
                old: self.bytes()?.to_vec(),
                new: self.bytes()?.to_vec(),
            });
        }
        Some(Change::Patch(splices.into_iter().collect()))
    }
}
