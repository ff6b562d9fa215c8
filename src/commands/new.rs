//! `chicane new`: a track or map made from a template.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use chicane_document::{Document, Overwrite, Template};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to make. Its extension, such as .bl4, .chicane or .track, chooses the format
    out: PathBuf,
    /// What it starts with
    #[arg(long, value_name = "NAME", default_value = "empty", ignore_case = true)]
    #[arg(value_parser = templates())]
    template: Template,
}

fn templates() -> impl TypedValueParser<Value = Template> {
    let names = Template::ALL.iter().map(|template| template.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Template>())
}

pub fn run(Arguments { out, template }: Arguments) -> Result<()> {
    let mut document = Document::from_template_for(template, &out, super::options())
        .map_err(|error| anyhow!("cannot make {}: {}", out.display(), error.cause))?;
    // Not `super::save`, which would replace a map's folder, and keep no backup of it.
    match document.save(&out, Overwrite::IfUnchanged) {
        // That a new road leads nowhere yet needs no warning.
        Ok(saved) => super::note_saved(&out, saved.backup()),
        failed => drop(super::report(failed, &out)?),
    }
    Ok(())
}
