//! Reads a `.track` file, and notes where everything lies in it.

mod cells;
mod sections;

use std::ops::Range;

use chicane_scene::tiles::Grid;

pub(crate) use self::{
    cells::{Stored, cell_spans},
    sections::Section,
};
use crate::{
    Skin, data,
    library::{Entry, MAX_KINDS},
    text::{self, Line},
};

/// The most columns times rows times layers.
pub(crate) const MAX_CELLS: usize = 1 << 22;
/// The keys of the environment that name pictures.
pub(crate) const PICTURE_KEYS: [&str; 3] = ["sky", "horizon", "envmap"];

/// Why a track cannot be read. Its message does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TrackError(pub String);

impl Line {
    fn blame(&self, cause: impl std::fmt::Display) -> TrackError {
        TrackError(format!("line {}: {cause}", self.number))
    }

    fn check_name(&self, name: &str) -> Result<(), TrackError> {
        let refused = |error| self.blame(format!("the name {} {error}", text::excerpt(name)));
        data::check_name(name).map_err(refused)
    }
}

/// A number of the header.
pub(crate) struct Size {
    pub value: usize,
    pub span: Range<usize>,
}

/// A line of the environment.
#[derive(Debug)]
pub(crate) struct Setting {
    /// In lower case.
    pub key: String,
    /// Whether the file has capitals in it, so that the game skips the line.
    pub has_capitals: bool,
    pub value: String,
    pub span: Range<usize>,
}

/// A line of the routes that is a checkpoint.
pub(crate) struct Checkpoint {
    pub line: Line,
    /// Where its colon is.
    pub colon: usize,
    /// Its column, row and layer.
    pub slot: [i32; 3],
    pub ends_route: bool,
}

pub(crate) struct Layout {
    /// What ends the first line, and so each new one.
    pub line_end: String,
    pub columns: Size,
    pub rows: Size,
    pub layer_count: Size,
    pub textures: Section,
    pub environment: Section,
    pub settings: Vec<Setting>,
    pub list: Section,
    /// The tile list, by id.
    pub entries: Vec<Entry>,
    pub layers: Vec<Section>,
    /// Layer by layer, and row by row.
    cells: Vec<Stored>,
    pub routes: Section,
    pub checkpoints: Vec<Checkpoint>,
    /// What we read and the game does not, in sentences.
    pub oddities: Vec<String>,
}

/// Whether a file starts as a track does.
pub fn is_track(file: &[u8]) -> bool {
    let start = &file[..file.len().min(16)];
    (text::lines(start).next()).is_some_and(|line| line.text(start) == "TRACKFILE")
}

pub(crate) fn check_cells(columns: usize, rows: usize, layers: usize) -> Result<(), String> {
    match columns * rows * layers <= MAX_CELLS {
        true => Ok(()),
        false => Err(format!(
            "{columns} × {rows} × {layers} cells are past the limit of {MAX_CELLS}"
        )),
    }
}

impl Layout {
    pub fn read(file: &[u8]) -> Result<Self, TrackError> {
        text::check_encoding(file).map_err(TrackError)?;
        let mut lines = text::lines(file);
        let first = lines.next().filter(|_| is_track(file));
        let not_a_track = "it is not a track of Ultimate Stunts: the first line must be TRACKFILE";
        let first = first.ok_or_else(|| TrackError(not_a_track.into()))?;
        let mut size = |what, most| size(file, lines.next(), what, most);
        let columns = size("columns", Grid::MAX_SIDE as usize)?;
        let rows = size("rows", Grid::MAX_SIDE as usize)?;
        let layer_count = size("layers", Grid::MAX_LAYERS)?;
        check_cells(columns.value, rows.value, layer_count.value).map_err(TrackError)?;

        let line_end = String::from_utf8_lossy(&file[first.span.end..first.next]).into_owned();
        let mut odd = Oddities::default();
        if first.span != (0.."TRACKFILE".len()) {
            odd.note(&first, "a byte-order mark or blanks beside TRACKFILE");
        }
        if line_end == "\r" {
            odd.note(&first, "lines that end in CR alone");
        }
        let ([textures, environment, list, routes], layers) =
            sections::read(file, lines, layer_count.value, &mut odd)?;
        let entries = entries(file, &list, &skins(file, &textures)?)?;
        let extent = [columns.value, rows.value];
        Ok(Self {
            cells: cells::read(file, &layers, extent, entries.len(), &mut odd)?,
            settings: settings(file, &environment, &mut odd)?,
            checkpoints: Vec::from_iter(routes.body.iter().filter_map(|it| checkpoint(file, it))),
            oddities: odd.sentences(),
            line_end,
            columns,
            rows,
            layer_count,
            textures,
            environment,
            list,
            entries,
            layers,
            routes,
        })
    }

    /// The cells of a column, by layer, with the empty ones. There are none outside the grid.
    pub fn column(&self, column: i32, row: i32) -> impl Iterator<Item = Stored> + Clone {
        let (columns, rows) = (self.columns.value, self.rows.value);
        let (column, row) = (column as usize, row as usize);
        let first = (column < columns && row < rows).then(|| row * columns + column);
        let cells = first.map_or(&[][..], |first| &self.cells[first..]);
        cells.iter().step_by(columns * rows).copied()
    }

    /// The cell that a checkpoint names, unless it is empty or outside the grid.
    pub fn cell(&self, [column, row, layer]: [i32; 3]) -> Option<Stored> {
        let cell = self.column(column, row).nth(layer.try_into().ok()?);
        cell.filter(|cell| cell.id != 0)
    }

    /// A line of the environment. The last of its key wins, and any that the game reads comes first.
    pub fn setting(&self, key: &str) -> Option<&Setting> {
        let settings = self.settings.iter().filter(|setting| setting.key == key);
        settings.max_by_key(|setting| !setting.has_capitals)
    }
}

/// Each oddity, with the first line that has it.
#[derive(Default)]
struct Oddities(Vec<(&'static str, usize)>);

impl Oddities {
    fn note(&mut self, line: &Line, what: &'static str) {
        if self.0.iter().all(|known| known.0 != what) {
            self.0.push((what, line.number));
        }
    }

    fn sentences(self) -> Vec<String> {
        let say = |(what, line)| format!("Line {line}: the game's format does not allow {what}.");
        self.0.into_iter().map(say).collect()
    }
}

fn size(file: &[u8], line: Option<Line>, what: &str, most: usize) -> Result<Size, TrackError> {
    let line = line.ok_or_else(|| TrackError(format!("it ends before its number of {what}")))?;
    let (text, start) = (line.text(file), line.trimmed(file).start);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    match text[..digits].parse() {
        Ok(value) if (1..=most).contains(&value) => Ok(Size {
            value,
            span: start..start + digits,
        }),
        _ => Err(line.blame(format!(
            "the number of {what} must be from 1 to {most}, not {}",
            text::excerpt(&text)
        ))),
    }
}

fn skins(file: &[u8], textures: &Section) -> Result<Vec<Skin>, TrackError> {
    let read = |line: &Line| {
        let skin = Skin::read(&line.text(file));
        line.check_name(&skin.picture).map(|()| skin)
    };
    textures.body.iter().map(read).collect()
}

fn entries(file: &[u8], list: &Section, skins: &[Skin]) -> Result<Vec<Entry>, TrackError> {
    const MAX_SLOTS: usize = 256;
    if let Some(line) = list.body.get(MAX_KINDS) {
        return Err(line.blame(format!("the tile list is past the limit of {MAX_KINDS}")));
    }
    if list.body.is_empty() {
        return Err(list.end.blame("the tile list is empty"));
    }
    let read = |line: &Line| {
        let text = line.text(file);
        let mut words = text.split_whitespace();
        let first = words.next().unwrap_or_default();
        let flagged = first.split_once(':');
        let flagged = flagged.filter(|(_, flags)| !flags.contains(['/', '\\', '.']));
        let (name, flags) = flagged.unwrap_or((first, ""));
        line.check_name(name)?;
        let numbers = Vec::from_iter(words.take(MAX_SLOTS).map(text::integer));
        Ok(Entry::listed(name, flags, &numbers, skins))
    };
    list.body.iter().map(read).collect()
}

fn settings(
    file: &[u8],
    environment: &Section,
    odd: &mut Oddities,
) -> Result<Vec<Setting>, TrackError> {
    let mut settings = Vec::new();
    for line in &environment.body {
        let Some((key, value)) = line.split(file, b'=') else {
            continue;
        };
        let setting = Setting {
            key: key.text(file).to_lowercase(),
            has_capitals: key.text(file).contains(char::is_uppercase),
            value: value.text(file).into(),
            span: value.trimmed(file),
        };
        if setting.has_capitals && !setting.key.starts_with('#') {
            odd.note(line, "capitals in a key of the environment");
        }
        if PICTURE_KEYS.contains(&&*setting.key) {
            line.check_name(&setting.value)?;
        }
        settings.push(setting);
    }
    Ok(settings)
}

fn checkpoint(file: &[u8], line: &Line) -> Option<Checkpoint> {
    let (place, tail) = line.split(file, b':')?;
    let numbers = place.text(file);
    (!place.span.is_empty() && !numbers.contains('#')).then(|| Checkpoint {
        line: line.clone(),
        colon: place.span.end,
        slot: text::vector(&numbers).map(|number| number.round() as i32),
        ends_route: tail.text(file).to_ascii_lowercase().contains("end"),
    })
}
