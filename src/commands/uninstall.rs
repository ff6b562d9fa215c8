//! `chicane uninstall`: takes a track out of the game's folder.

use std::path::PathBuf;

use anyhow::Result;
use chicane_install::uninstall;

use super::install::{refusal, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// The track's name in the game, or the file that it was installed from
    track: String,
    /// The game's folder, which holds Data
    #[arg(long, value_name = "DIR")]
    game: PathBuf,
    /// Go ahead though an installed file has been changed, or its backup is gone
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let report = uninstall(&arguments.track, &arguments.game, arguments.force);
    let report =
        report.map_err(|error| refusal(format!("uninstall {}", arguments.track), error))?;
    tell("Uninstalled", &report, arguments.json)
}
