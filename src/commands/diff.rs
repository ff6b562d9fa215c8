//! `chicane diff`: what differs between two tracks.

use std::path::PathBuf;

use anyhow::Result;
use chicane_document::diff;
use serde_json::json;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The old track, map or mod
    a: PathBuf,
    /// The new track, map or mod
    b: PathBuf,
    /// Give every thing its own line, however many differ
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (old, new) = (super::open(&arguments.a)?, super::open(&arguments.b)?);
    let diff = diff(old.content(), new.content());
    match arguments {
        Arguments { json: true, .. } => output::print_json(&json!(diff)),
        Arguments { all: true, .. } => output::print(|out| write!(out, "{diff:#}")),
        _ => output::print(|out| write!(out, "{diff}")),
    }
}
