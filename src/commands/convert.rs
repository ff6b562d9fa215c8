//! `chicane convert`.

use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<()> {
    anyhow::bail!("this command is not built yet")
}
