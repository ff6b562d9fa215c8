//! `chicane completions`

use anyhow::Result;
use clap_complete::Shell;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments) -> Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::parser(), "chicane", &mut script);
    output::print(|out| out.write_all(&script))
}
