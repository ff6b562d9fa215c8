//! The rows of `id/rotation/height` that make a layer.

use std::{fmt, ops::Range};

use chicane_scene::tiles::Grid;

use super::{Oddities, Section, TrackError};
use crate::text::{self, Line};

/// A cell as the file has it. One whose id is 0 is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stored {
    pub id: u16,
    pub rotation: u8,
    pub height: i32,
}

impl Stored {
    /// Fails with the cause.
    pub fn read(text: &str, kinds: usize) -> Result<Self, String> {
        let mut numbers = text.split('/').map(|number| number.parse::<i64>().ok());
        let [
            Some(Some(id)),
            Some(Some(rotation)),
            Some(Some(height)),
            None,
        ] = [(); 4].map(|()| numbers.next())
        else {
            return Err("is not id/rotation/height".into());
        };
        let most = i64::from(Grid::MAX_HEIGHT);
        if id == 0 {
            Ok(Self::default())
        } else if !(0..kinds as i64).contains(&id) {
            Err(format!("has tile {id}, but the list ends at {}", kinds - 1))
        } else if !(0..4).contains(&rotation) {
            Err("has a rotation that is not from 0 to 3".into())
        } else if !(-most..=most).contains(&height) {
            Err(format!("has a height past the limit of {most}"))
        } else {
            Ok(Self {
                id: id as u16,
                rotation: rotation as u8,
                height: height as i32,
            })
        }
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}/{}", self.id, self.rotation, self.height)
    }
}

/// Where each cell of a row lies.
pub(crate) fn cell_spans(file: &[u8], row: &Line) -> impl Iterator<Item = Range<usize>> {
    let words = file[row.span.clone()].split(u8::is_ascii_whitespace);
    let spans = words.scan(row.span.start, |start, word| {
        let span = *start..*start + word.len();
        *start = span.end + 1;
        Some(span)
    });
    spans.filter(|span| !span.is_empty())
}

pub(super) fn read(
    file: &[u8],
    layers: &[Section],
    [columns, rows]: [usize; 2],
    kinds: usize,
    odd: &mut Oddities,
) -> Result<Vec<Stored>, TrackError> {
    let mut cells = Vec::new();
    for (number, layer) in layers.iter().enumerate() {
        if layer.body.len() != rows {
            let found = layer.body.len();
            let cause = format!("layer {number} has {found} rows, but the header says {rows}");
            return Err(layer.begin.blame(cause));
        }
        for row in &layer.body {
            let (before, mut last_end) = (cells.len(), row.span.start);
            for span in cell_spans(file, row) {
                if file[last_end..span.start] != *b"\t" {
                    odd.note(row, "anything but one tab before a cell");
                }
                last_end = span.end;
                let text = String::from_utf8_lossy(&file[span]);
                let wrong = |cause| row.blame(format!("the cell {} {cause}", text::excerpt(&text)));
                cells.push(Stored::read(&text, kinds).map_err(wrong)?);
            }
            let found = cells.len() - before;
            if found != columns {
                let cause = format!("the row has {found} cells, but the header says {columns}");
                return Err(row.blame(cause));
            }
        }
    }
    Ok(cells)
}
