//! Imports a track of Stunts (4D Sports Driving), by the table in the data folder.

use std::collections::BTreeMap;

use chicane_scene::tiles::Grid;

use crate::{
    Library, Track, TrackError,
    conf::Conf,
    layout::{Layout, Section, Stored},
    text,
    track::Draft,
};

/// The extension of a Stunts track.
pub const TRK_EXTENSION: &str = "TRK";

const TABLE: &str = "misc/trackedit.conf";
const SECTION: &str = "trkimport";
const SIDE: usize = 30;
const AREA: usize = SIDE * SIDE;
/// Elements, the horizon, terrain and a spare byte. Some editors add their own data after that.
const BYTES: usize = 2 * AREA + 2;
/// The largest Stunts track that is imported.
pub const MAX_TRK_BYTES: usize = 16 << 10;
const HORIZONS: [&str; 5] = ["desert", "tropical", "alpine", "city", "country"];

const HIGH_GROUND: u8 = 0x06;
const LAST_SLOPE: u8 = 0x0A;
/// This code and those above it fill the other cells of a large element.
const FIRST_FILLER: u8 = 0xFD;

/// A Stunts track as one of Ultimate Stunts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The track, with its routes.
    pub track: Track,
    /// What it could not hold, in sentences.
    pub lost: Vec<String>,
}

struct Import {
    table: Conf,
    draft: Draft,
}

/// Places all terrain, then all elements, and then raises the high ground. The game's editor does
/// all three cell by cell, so that water overwrites parts of large elements.
pub fn import_trk(file: &[u8], library: &Library) -> Result<Imported, TrackError> {
    if !(BYTES..=MAX_TRK_BYTES).contains(&file.len()) {
        return Err(TrackError(format!(
            "it is not a Stunts track, which has {BYTES} bytes and with an editor's notes at most {MAX_TRK_BYTES}: it has {}",
            file.len()
        )));
    }
    // Only the elements start in the south.
    let element = |(x, z): (usize, usize)| file[(SIDE - 1 - z) * SIDE + x];
    let terrain = |(x, z): (usize, usize)| file[AREA + 1 + z * SIDE + x];
    let places = || (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| (x, z)));
    let (mut import, mut lost) = (Import::start(library)?, BTreeMap::<_, usize>::new());

    for place in places().filter(|&it| ![0, HIGH_GROUND].contains(&terrain(it))) {
        let code = terrain(place);
        if !import.apply(&format!("terrain_{code:02x}"), place) {
            *lost.entry(("terrain", code, "")).or_default() += 1;
        }
    }
    for place in places().filter(|&it| (1..FIRST_FILLER).contains(&element(it))) {
        let (code, under) = (element(place), terrain(place));
        let (key, on) = match under {
            ..=HIGH_GROUND => (format!("tile_{code:02x}"), ""),
            _ => (format!("terrain_{under:02x}_{code:02x}"), " on a slope"),
        };
        if under > LAST_SLOPE || !import.apply(&key, place) {
            *lost.entry(("element", code, on)).or_default() += 1;
        }
    }
    for (x, z) in places().filter(|&it| terrain(it) == HIGH_GROUND) {
        let stack = &mut import.draft.stacks[z * SIDE + x];
        stack.iter_mut().for_each(|cell| cell.height += 1);
    }
    import.set_horizon(file[AREA]);
    for notes in file[BYTES..].chunks(32) {
        let hex = String::from_iter(notes.iter().map(|byte| format!("{byte:02x}")));
        (import.draft.comments).push(format!("After the Stunts track: {hex}"));
    }
    let say = |((what, code, on), count): ((&str, u8, &str), usize)| {
        let cells = if count == 1 { "cell" } else { "cells" };
        format!("The {what} {code:02X}{on} has no tile, and is left out of {count} {cells}.")
    };
    Ok(Imported {
        track: import.draft.finish(library)?,
        lost: lost.into_iter().map(say).collect(),
    })
}

impl Import {
    fn start(library: &Library) -> Result<Self, TrackError> {
        let needs = |name: &str, cause: String| {
            let folder = library.path().map(|it| {
                format!(
                    " (the data folder is {}; --data names another)",
                    it.display()
                )
            });
            let (name, folder) = (text::excerpt(name), folder.unwrap_or_default());
            TrackError(format!(
                "importing needs {name} of Ultimate Stunts, which {cause}{folder}"
            ))
        };
        let read = |name| library.file(name).map_err(|it| needs(name, it.to_string()));
        let damaged = |name, cause| needs(name, format!("cannot be read: {cause}"));
        let table = Conf::read(&read(TABLE)?).map_err(|cause| damaged(TABLE, cause))?;
        let name = match table.get(SECTION, "templatefile") {
            "" => return Err(damaged(TABLE, format!("[{SECTION}] has no templatefile"))),
            name => name,
        };
        let file = read(name)?;
        let template = Layout::read(&file).map_err(|error| damaged(name, error.0))?;
        if [template.columns.value, template.rows.value] != [SIDE; 2] {
            return Err(damaged(name, format!("it must be {SIDE} × {SIDE}")));
        }
        let lines = |it: &Section| Vec::from_iter(it.body.iter().map(|it| it.text(&file).into()));
        let stack = |at: usize| {
            template
                .column((at % SIDE) as i32, (at / SIDE) as i32)
                .collect()
        };
        let draft = Draft {
            comments: Vec::new(),
            textures: lines(&template.textures),
            environment: lines(&template.environment),
            kinds: lines(&template.list),
            columns: SIDE,
            stacks: (0..AREA).map(stack).collect(),
        };
        Ok(Self { table, draft })
    }

    /// Writes the table's `dx,dz,layer:id/rotation/height;` items. False if it has none.
    fn apply(&mut self, key: &str, (x, z): (usize, usize)) -> bool {
        let kinds = self.draft.kinds.len();
        let item = |text: &str| {
            let (place, cell) = text.split_once(':')?;
            Some((text::vector(place), Stored::read(cell.trim(), kinds).ok()?))
        };
        let items = Vec::from_iter(self.table.get(SECTION, key).split(';').filter_map(item));
        for &([dx, dz, layer], cell) in &items {
            let within =
                |at: f64, count: usize| (0.0..count as f64).contains(&at).then_some(at as usize);
            if let Some(x) = within(x as f64 + dx, SIDE)
                && let Some(z) = within(z as f64 + dz, SIDE)
                && let Some(layer) = within(layer, Grid::MAX_LAYERS)
            {
                let stack = &mut self.draft.stacks[z * SIDE + x];
                stack.resize(stack.len().max(layer + 1), Stored::default());
                stack[layer] = cell;
            }
        }
        !items.is_empty()
    }

    fn set_horizon(&mut self, code: u8) {
        let key = HORIZONS
            .get(usize::from(code))
            .map(|it| format!("background_{it}"));
        let picture = key.map_or("", |key| self.table.get(SECTION, &key));
        let is_horizon =
            |line: &&mut String| line.split('=').next().map(str::trim) == Some("horizon");
        for line in self.draft.environment.iter_mut().filter(is_horizon) {
            if !picture.is_empty() {
                *line = format!("horizon = {picture}");
            }
        }
    }
}
