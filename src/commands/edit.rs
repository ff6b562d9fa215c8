//! `chicane edit`: edits in the order given, then a save, a listing or both.

mod list;
mod options;
mod words;

use std::path::PathBuf;

use anyhow::{Context, Result};
use chicane_document::Document;
use chicane_scene::{EditError, Kind, Picker};
use serde_json::json;

use self::options::{Request, Requests};
use super::output;

const USAGE: &str = "chicane edit <FILE> [EDIT]... --out <FILE>
       chicane edit <FILE> [EDIT]... --list <KIND>
       chicane edit <FILE> --fields <KIND>";

#[derive(clap::Args)]
#[command(
    override_usage = USAGE,
    after_help = "IDS is one id or several with commas between: sector:35, face:35/2, vertex:35/7, \
                  prop:3, light:0, global-light. Everything counts from 0, and z is up.",
)]
pub struct Arguments {
    /// The track
    file: PathBuf,
    /// Save here, which may be the input. The first save over a file keeps it as FILE.orig
    #[arg(long, short, value_name = "FILE", required_unless_present_any = ["list", "fields"])]
    out: Option<PathBuf>,
    /// After the edits, list the sectors, faces, vertices, props, lights or global-light
    #[arg(long, value_name = "KIND", value_parser = kind)]
    list: Option<Kind>,
    /// Describe the fields of one kind, for --set and --list
    #[arg(long, value_name = "KIND", value_parser = kind, conflicts_with = "list")]
    fields: Option<Kind>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    edits: Requests,
}

fn kind(word: &str) -> Result<Kind, String> {
    Kind::from_word(word).ok_or_else(|| {
        let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.plural()).collect();
        format!("the kinds are {}", kinds.join(", "))
    })
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut document = super::open(&arguments.file)?;
    for (typed, request) in &arguments.edits.0 {
        let place = || format!("{}: {typed}", arguments.file.display());
        let before = document.history().position();
        apply(&mut document, request).with_context(place)?;
        if document.history().position() == before {
            output::note(format_args!("warning: {}: this changed nothing", place()));
        }
    }
    let out = arguments.out.as_ref();
    let saved = out.map(|out| super::save(&mut document, out)).transpose()?;
    match (arguments.list, arguments.fields, saved) {
        (Some(kind), ..) => list::things(document.content(), kind, arguments.json),
        (_, Some(kind), _) => list::fields(document.content(), kind, arguments.json),
        (.., Some(saved)) if arguments.json => {
            let steps = document.history().steps().iter();
            output::print_json(&json!({
                "saved": saved.path().to_string_lossy(),
                "backup": saved.backup().map(|backup| backup.to_string_lossy()),
                "edits": steps.map(|step| step.label()).collect::<Vec<_>>(),
            }))
        }
        _ => Ok(()),
    }
}

fn apply(document: &mut Document, request: &Request) -> Result<(), EditError> {
    match request {
        Request::Edit(edit) => document.edit(edit),
        Request::Drop(ids) => {
            let scene = document.content().read_scene();
            document.edit(&Picker::new(&scene).drop_to_ground(&scene, ids)?)
        }
    }
}
