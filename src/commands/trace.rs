//! `chicane trace`: moves boxes through a map, as Quake 3 does.

mod table;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use chicane_collision::trace::{Hull, Tracer};
use chicane_map::Map;
use chicane_quake3::bsp::Bsp;

use super::output;

#[derive(clap::Args)]
#[command(
    after_help = "Standard input is a tab-separated table with the columns model, start_x, start_y, \
    start_z, end_x, end_y, end_z, mins_x, mins_y, mins_z, maxs_x, maxs_y, maxs_z and mask, in any \
    order and among any others. The mask is hexadecimal. Lengths are in Quake's units, 32 to a metre."
)]
pub struct Arguments {
    /// A .bsp, a .pk3 or a map
    file: PathBuf,
    /// Read and print each float as the 8 hexadecimal digits of its bits
    #[arg(long)]
    bits: bool,
}

pub fn run(Arguments { file, bits }: Arguments) -> Result<()> {
    let tracer = Tracer::new(&hull(&file)?).with_context(|| refusal(&file))?;
    let input = io::stdin().lock();
    ensure!(
        !input.is_terminal(),
        "give the table of moves on standard input; `chicane trace --help` names its columns"
    );
    let queries = table::read(input, bits, tracer.model_count()).context("standard input")?;
    output::print(|out| {
        writeln!(out, "{}", table::OUTPUT.join("\t"))?;
        queries.iter().try_for_each(|query| {
            let ends = [query.start, query.end].map(|at| tracer.contents(at, query.model));
            table::write_row(out, bits, &tracer.trace(query), ends)
        })
    })
}

fn refusal(file: &Path) -> String {
    format!("cannot trace {}", file.display())
}

/// A compiled level is not imported, since its looks play no part.
fn hull(file: &Path) -> Result<Hull> {
    let extension = file.extension().unwrap_or_default();
    if ["bsp", "pk3"]
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
    {
        let (_, bytes) =
            chicane_document::read_bsp(file, super::options()).map_err(super::advise)?;
        return Ok(Bsp::read(&bytes).with_context(|| refusal(file))?.hull());
    }
    let document = super::open(file)?;
    let map =
        Map::of(document.content()).context("it is not a map; `chicane convert` makes one from it");
    (map.and_then(|map| Ok(chicane_convert::hull(map)?))).with_context(|| refusal(file))
}
