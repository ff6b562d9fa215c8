//! `chicane info`: a track's format, counts and routes.

use std::path::PathBuf;

use anyhow::Result;
use chicane_document::Summary;
use serde_json::json;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The track or mod
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let document = super::open(&arguments.file)?;
    let content = document.content();
    let summary = Summary::of(&content.read_scene());
    let counts = json!(summary.counts);
    if arguments.json {
        return output::print_json(&json!({
            "format": content.format(),
            "counts": counts,
            "routes": summary.routes,
            "fully_read": content.is_fully_read(),
            "warnings": content.warnings(),
        }));
    }
    let mut rows = vec![vec!["format".into(), content.format()]];
    for (name, count) in counts.as_object().into_iter().flatten() {
        rows.push(vec![name.clone(), count.to_string()]);
    }
    for route in summary.routes {
        let plural = if route.checkpoints == 1 { "" } else { "s" };
        let text = format!("{}, {} checkpoint{plural}", route.name, route.checkpoints);
        rows.push(vec!["route".into(), text]);
    }
    output::print_table(rows.into_iter())
}
