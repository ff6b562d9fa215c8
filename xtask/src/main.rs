//! `cargo xtask`: builds what Chicane's users download.

mod archive;
mod cargo;
mod serve;
mod web;

use std::path::PathBuf;

use clap::Parser;

/// Builds what Chicane's users download.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the program for this system, and packs it with its manual, completions and icon
    Archive {
        #[arg(long, default_value = "dist")]
        out: PathBuf,
        /// Pack this program instead of building one
        #[arg(long)]
        program: Option<PathBuf>,
    },
    /// Builds the editor as a folder that any web server can host, under any path
    Web {
        #[arg(long, default_value = "dist/web")]
        out: PathBuf,
    },
    /// Serves that folder on localhost
    Serve {
        #[arg(long, default_value = "dist/web")]
        folder: PathBuf,
        /// 0 takes any free one
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Archive { out, program } => archive::build(&out, program),
        Task::Web { out } => web::build(&out),
        Task::Serve { folder, port } => serve::run(&folder, port),
    }
}
