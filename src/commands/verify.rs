//! `chicane verify`: the proof that an owner's tracks survive Chicane.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use chicane_document::{Progress, Report, verify};
use serde_json::json;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tracks, maps, mods, or folders to search for tracks and maps
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let verify = |path: &PathBuf| verify(path, super::options(), &Progress::default());
    let report: Report = arguments.paths.iter().map(verify).collect();
    if arguments.json {
        output::print_json(&json!(report))?;
    } else {
        output::print(|out| writeln!(out, "{report}"))?;
    }
    let empty = report.empty_folders.join(", ");
    ensure!(empty.is_empty(), "no track found in {empty}");
    ensure!(report.passed(), "not every track passed");
    Ok(())
}
