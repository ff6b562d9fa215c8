//! One row of a grid as text, such as `0*14 2r1 0+5r1h2 . 0*13`.

use std::{
    collections::BTreeSet,
    fmt::{self, Write},
    sync::{Arc, OnceLock},
};

use chicane_scene::tiles::{Grid, Slot};
use serde::{Deserialize, Serialize};

/// The columns of one row from west to east, with spaces between. Copies share what was read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Row(Arc<Shared>);

struct Shared {
    text: String,
    survey: OnceLock<Result<Survey, String>>,
}

/// What checking a grid needs to know of a row.
pub(crate) struct Survey {
    pub columns: i32,
    /// An empty column counts as one.
    pub slots: usize,
    pub tiles: BTreeSet<u16>,
}

/// Some columns that hold the same slots.
pub(crate) struct Run {
    pub stack: Vec<Slot>,
    pub columns: i32,
}

impl Row {
    /// The row of these columns. Their slots name keys of [`Tiles::tiles`](super::Tiles::tiles).
    pub fn of<'a>(stacks: impl IntoIterator<Item = &'a [Slot]>) -> Self {
        Self::renumbered(stacks, |tile| tile)
    }

    pub(crate) fn renumbered<'a>(
        stacks: impl IntoIterator<Item = &'a [Slot]>,
        mut number: impl FnMut(u16) -> u16,
    ) -> Self {
        let (stacks, mut text) = (Vec::from_iter(stacks), String::new());
        for run in stacks.chunk_by(PartialEq::eq) {
            text += if text.is_empty() { "" } else { " " };
            write_run(&mut text, run, &mut number).expect("a string takes any text");
        }
        text.into()
    }

    /// As it is stored.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Result<Run, String>> {
        let words = self.text().split(' ').filter(|word| !word.is_empty());
        words.map(read_run)
    }

    pub(crate) fn survey(&self) -> Result<&Survey, String> {
        let survey = self.0.survey.get_or_init(|| {
            let (mut columns, mut slots, mut tiles) = (0, 0, BTreeSet::new());
            for run in self.runs() {
                let run = run?;
                columns += run.columns;
                if columns > Grid::MAX_SIDE {
                    let most = Grid::MAX_SIDE;
                    return Err(format!("it is past the limit of {most} columns"));
                }
                slots += run.stack.len().max(1) * run.columns as usize;
                tiles.extend(run.stack.iter().map(|slot| slot.tile));
            }
            Ok(Survey {
                columns,
                slots,
                tiles,
            })
        });
        survey.as_ref().map_err(String::clone)
    }
}

fn write_run(out: &mut String, run: &[&[Slot]], mut number: impl FnMut(u16) -> u16) -> fmt::Result {
    if run[0].is_empty() {
        out.push('.');
    }
    for (layer, slot) in run[0].iter().enumerate() {
        let plus = if layer == 0 { "" } else { "+" };
        write!(out, "{plus}{}", number(slot.tile))?;
        if slot.rotation != 0 {
            write!(out, "r{}", slot.rotation)?;
        }
        if slot.height != 0 {
            write!(out, "h{}", slot.height)?;
        }
    }
    match run.len() {
        1 => Ok(()),
        columns => write!(out, "*{columns}"),
    }
}

fn read_run(word: &str) -> Result<Run, String> {
    let (stack, columns) = word.split_once('*').unwrap_or((word, "1"));
    let columns = columns.parse().ok();
    let Some(columns) = columns.filter(|it| (1..=Grid::MAX_SIDE).contains(it)) else {
        let most = Grid::MAX_SIDE;
        return Err(format!("{word:.40} needs a count from 1 to {most} after *"));
    };
    let slots = stack.split('+').filter(|_| stack != ".");
    let slots = slots.take(Grid::MAX_LAYERS + 1).map(read_slot);
    match slots.collect::<Option<Vec<_>>>() {
        Some(stack) if stack.len() <= Grid::MAX_LAYERS => Ok(Run { stack, columns }),
        Some(_) => Err(format!(
            "a column is past the limit of {} tiles",
            Grid::MAX_LAYERS
        )),
        None => Err(format!(
            "{:?} is not a column like 0, 3r1 or 0+5r2h1, with r from 0 to 3 and h within ±{}",
            format!("{word:.40}"),
            Grid::MAX_HEIGHT
        )),
    }
}

fn read_slot(word: &str) -> Option<Slot> {
    let (rest, height) = word.split_once(['h', 'H']).unwrap_or((word, "0"));
    let (tile, rotation) = rest.split_once(['r', 'R']).unwrap_or((rest, "0"));
    let heights = -Grid::MAX_HEIGHT..=Grid::MAX_HEIGHT;
    Some(Slot {
        tile: tile.parse().ok()?,
        rotation: rotation.parse().ok().filter(|&turns| turns < 4)?,
        height: height.parse().ok().filter(|it| heights.contains(it))?,
    })
}

impl From<String> for Row {
    fn from(text: String) -> Self {
        let survey = OnceLock::new();
        Self(Arc::new(Shared { text, survey }))
    }
}

impl From<Row> for String {
    fn from(row: Row) -> Self {
        row.text().into()
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.text() == other.text()
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(out)
    }
}
