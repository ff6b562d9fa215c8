//! Results go to standard output and messages to standard error. Either may be a closed pipe.

use std::{
    fmt,
    io::{self, BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result};

/// Prints a result. A reader that has seen enough, as `head` soon has, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(|out| writeln!(out, "{value:#}"))
}

/// Prints a JSON array as it is made, one item a line.
pub fn print_json_array(items: impl Iterator<Item = serde_json::Value>) -> Result<()> {
    print(|out| {
        write!(out, "[")?;
        for (index, item) in items.enumerate() {
            write!(out, "{}\n  {item}", if index == 0 { "" } else { "," })?;
        }
        writeln!(out, "\n]")
    })
}

/// Prints aligned columns. The rows are made twice, to measure and to print, and never all held.
pub fn print_table(rows: impl Iterator<Item = Vec<String>> + Clone) -> Result<()> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    print(|out| {
        for row in rows {
            let cells = row.iter().zip(&widths);
            let line: String = cells
                .map(|(cell, width)| format!("{cell:width$}  "))
                .collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    })
}

/// Prints a message on one line.
pub fn note(message: fmt::Arguments<'_>) {
    let line = message.to_string().replace(char::is_control, " ") + "\n";
    io::stderr().write_all(line.as_bytes()).ok();
}

/// Writes a file as safely as a track, and tells the user.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let backup = chicane_document::write_file(path, bytes)?;
    super::note_saved(path, backup.as_deref());
    Ok(())
}
