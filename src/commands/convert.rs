//! `chicane convert`: a track as another variant, as glTF or as OBJ.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The track
    #[arg(value_name = "IN")]
    file: PathBuf,
    /// The file to write. Its extension chooses the format: .bl3, .bl4, .bl6 to .bl9, .glb, .gltf or .obj
    out: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, out, json }: Arguments) -> Result<()> {
    let document = super::open(&file)?;
    let exported = chicane_convert::export(document.content(), &out)
        .with_context(|| format!("cannot convert {} to {}", file.display(), out.display()))?;
    let backups = chicane_document::write_files(&exported.files, Some(&file))?;
    match exported.files.len() - 1 {
        0 => output::note(format_args!("Wrote {}", out.display())),
        more => output::note(format_args!(
            "Wrote {}, and {more} more beside it",
            out.display()
        )),
    }
    for backup in &backups {
        output::note(format_args!(
            "What was there is kept as {}",
            backup.display()
        ));
    }
    if json {
        let files = exported.files.iter().map(|file| file.0.to_string_lossy());
        return output::print_json(&json!({
            "files": Vec::from_iter(files),
            "backups": Vec::from_iter(backups.iter().map(|backup| backup.to_string_lossy())),
            "lost": exported.lost,
        }));
    }
    output::print(|out| (exported.lost.iter()).try_for_each(|line| writeln!(out, "{line}")))
}
