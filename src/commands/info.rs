//! `chicane info`: a track's or map's format, counts and routes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chicane_document::{Summary, read_manifest};
use chicane_map::{Map, package};
use serde_json::{Value, json};

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The track, map or mod
    file: PathBuf,
    /// Read only what a packed map says of itself, which is as quick for any size of map
    #[arg(long)]
    manifest: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let info = match arguments.manifest {
        true => manifest(&arguments.file)?,
        false => whole(&arguments.file)?,
    };
    if arguments.json {
        return output::print_json(&info);
    }
    let text = |value: &Value| match value {
        Value::String(text) => text.replace(char::is_control, " "),
        other => other.to_string(),
    };
    let mut rows = vec![vec!["format".into(), text(&info["format"])]];
    if let Some(hash) = info.get("hash") {
        rows.push(vec!["name".into(), text(&info["identity"]["name"])]);
        rows.push(vec!["hash".into(), text(hash)]);
    }
    for (name, count) in info["counts"].as_object().into_iter().flatten() {
        rows.push(vec![name.clone(), text(count)]);
    }
    for route in info["routes"].as_array().into_iter().flatten() {
        let (name, count) = (text(&route["name"]), &route["checkpoints"]);
        let plural = if count == 1 { "" } else { "s" };
        rows.push(vec![
            "route".into(),
            format!("{name}, {count} checkpoint{plural}"),
        ]);
    }
    output::print_table(rows.into_iter())
}

fn whole(file: &Path) -> Result<Value> {
    let document = super::open(file)?;
    let content = document.content();
    let summary = Summary::of(&content.read_scene());
    let mut info = json!({
        "format": content.format(),
        "counts": summary.counts,
        "routes": summary.routes,
        "fully_read": content.is_fully_read(),
        "warnings": content.warnings(),
    });
    if let Some(map) = Map::of(content) {
        info["hash"] = json!(map.hash());
        info["identity"] = json!(map.source().identity);
    }
    Ok(info)
}

fn manifest(file: &Path) -> Result<Value> {
    let manifest = read_manifest(file)?;
    let routes = manifest.routes.iter();
    let routes = routes.map(|(name, count)| json!({ "name": name, "checkpoints": count }));
    Ok(json!({
        "format": package::EXTENSION,
        "version": manifest.version,
        "counts": manifest.counts,
        "routes": Vec::from_iter(routes),
        "hash": manifest.hash,
        "identity": manifest.identity,
        "previews": manifest.previews,
    }))
}
