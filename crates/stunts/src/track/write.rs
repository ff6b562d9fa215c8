//! Turns a changed grid into the few splices that store it.

use std::ops::Range;

use chicane_scene::{
    EditError, Patch, Splice,
    tiles::{Grid, Slot},
};

use super::{Reading, Track, stored_routes};
use crate::{
    layout::{self, Size, Stored, cell_spans},
    text::Line,
};

/// The name of a track's one buffer.
pub(super) const BUFFER: &str = "track";

/// Runs of a file, none overlapping, and what replaces each.
#[derive(Default)]
pub(super) struct Rewrite(Vec<(Range<usize>, String)>);

impl Rewrite {
    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    /// What is inserted at one place stays in order.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, line: &Line) {
        self.replace(line.span.start..line.next, "");
    }

    fn resize(&mut self, size: &Size, value: usize) {
        if value != size.value {
            self.replace(size.span.clone(), value.to_string());
        }
    }

    /// It works from the end of the file, so that no splice moves another.
    pub fn patch(mut self, file: &[u8]) -> Patch {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let splices = self.0.into_iter().rev().map(|(span, new)| Splice {
            buffer: BUFFER.into(),
            at: span.start,
            old: file[span].to_vec(),
            new: new.into(),
        });
        splices.filter(|it| it.old != it.new).collect()
    }
}

impl Track {
    /// The patch that stores `grid` and its routes. `shift` leads from an old column and row to the
    /// new.
    pub(super) fn store(&self, grid: &Grid, shift: [i32; 2]) -> Result<Patch, EditError> {
        let old = &*self.read;
        let mut writer = Writer {
            old,
            grid,
            shift,
            kinds: old.kinds.clone(),
            rewrite: Rewrite::default(),
        };
        writer.write().map_err(EditError::Refused)?;
        let mut patch = writer.rewrite.patch(&old.file);
        if !patch.is_empty() {
            let new = self.after(&patch)?;
            let routes = stored_routes::update(old, &new, shift);
            patch.splices.extend(routes.patch(&new.file).splices);
        }
        Ok(patch)
    }
}

struct Writer<'a> {
    old: &'a Reading,
    grid: &'a Grid,
    shift: [i32; 2],
    /// As [`Reading::kinds`], with those that have been added.
    kinds: Vec<u16>,
    rewrite: Rewrite,
}

impl Writer<'_> {
    fn write(&mut self) -> Result<(), String> {
        let (grid, layout) = (self.grid, &self.old.layout);
        let (columns, rows) = (grid.columns(), grid.rows());
        let depths = grid
            .places()
            .map(|(column, row)| grid.stack(column, row).len());
        let layers = depths.fold(layout.layers.len(), usize::max);
        layout::check_cells(columns as usize, rows as usize, layers)?;
        self.rewrite.resize(&layout.columns, columns as usize);
        self.rewrite.resize(&layout.rows, rows as usize);
        self.rewrite.resize(&layout.layer_count, layers);

        let north = self.shift[1];
        let south = (north + layout.rows.value as i32).max(0);
        for (layer, section) in layout.layers.iter().enumerate() {
            let before = self.new_rows(layer, 0..north.min(rows));
            self.rewrite.insert(section.begin.next, before);
            for (old_row, line) in (0..).zip(&section.body) {
                match (0..rows).contains(&(old_row + north)) {
                    true => self.old_row(layer, old_row, line),
                    false => self.rewrite.remove(line),
                }
            }
            let after = self.new_rows(layer, south..rows);
            self.rewrite.insert(section.end.span.start, after);
        }
        let end = &layout.line_end;
        let at = layout.layers.last().map_or(0, |last| last.end.next);
        for layer in layout.layers.len()..layers {
            let rows = self.new_rows(layer, 0..rows);
            (self.rewrite).insert(at, format!("{end}BEGIN{end}{rows}END{end}"));
        }
        self.list_new_kinds()
    }

    fn list_new_kinds(&mut self) -> Result<(), String> {
        let layout = &self.old.layout;
        for &tile in &self.kinds[self.old.kinds.len()..] {
            let tile = self.old.description(tile);
            // The game gives a repeated line no id, which would shift all later ones.
            if tile.file.eq_ignore_ascii_case(&layout.entries[0].file) {
                let name = &tile.name;
                return Err(format!(
                    "{name} cannot be placed: it is first in the track's tile list, where it means no tile"
                ));
            }
            let flags = match (tile.is_start, tile.is_finish) {
                (true, true) => ":sf",
                (true, false) => ":s",
                (false, true) => ":f",
                (false, false) => "",
            };
            let line = format!("{}{flags}{}", tile.file, layout.line_end);
            self.rewrite.insert(layout.list.end.span.start, line);
        }
        Ok(())
    }

    fn old_row(&mut self, layer: usize, old_row: i32, line: &Line) {
        let (old, [west, north]) = (self.old, self.shift);
        let (columns, row) = (self.grid.columns(), old_row + north);
        let before = self.new_cells(layer, row, 0..west.min(columns));
        self.rewrite.insert(line.span.start, before);
        let mut last_end = line.span.start;
        for (old_column, span) in (0..).zip(cell_spans(&old.file, line)) {
            let with_tab = std::mem::replace(&mut last_end, span.end)..span.end;
            let stack = self.grid.stack(old_column + west, row);
            if !self.grid.contains(old_column + west, row) {
                match self.rewrite.0.last_mut() {
                    Some((run, _)) if run.end == with_tab.start => run.end = with_tab.end,
                    _ => self.rewrite.replace(with_tab, ""),
                }
            } else if stack != old.tiles.grid.stack(old_column, old_row) {
                let held = old.layout.column(old_column, old_row).nth(layer);
                let wanted = stack.get(layer).copied();
                if held.and_then(|it| old.slot(it)) != wanted {
                    let cell = self.cell(wanted);
                    self.rewrite.replace(span, cell.to_string());
                }
            }
        }
        let east = (west + old.tiles.grid.columns()).max(0);
        let after = self.new_cells(layer, row, east..columns);
        self.rewrite.insert(last_end, after);
    }

    fn new_rows(&mut self, layer: usize, rows: Range<i32>) -> String {
        let (columns, end) = (self.grid.columns(), &self.old.layout.line_end);
        (rows.map(|row| self.new_cells(layer, row, 0..columns) + end)).collect()
    }

    fn new_cells(&mut self, layer: usize, row: i32, columns: Range<i32>) -> String {
        let grid = self.grid;
        let slots = columns.map(|column| grid.stack(column, row).get(layer).copied());
        slots.map(|slot| format!("\t{}", self.cell(slot))).collect()
    }

    fn cell(&mut self, slot: Option<Slot>) -> Stored {
        slot.map_or(Stored::default(), |slot| Stored {
            id: 1 + position_in(&mut self.kinds, slot.tile),
            rotation: slot.rotation,
            height: slot.height,
        })
    }
}

/// The place of a kind in a list, which gains it if need be.
pub(super) fn position_in(kinds: &mut Vec<u16>, kind: u16) -> u16 {
    let found = kinds.iter().position(|&it| it == kind);
    found.unwrap_or_else(|| {
        kinds.push(kind);
        kinds.len() - 1
    }) as u16
}
