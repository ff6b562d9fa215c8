//! `chicane install`: puts a track into the game's folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use chicane_install::{Error, MOST_LAPS, Options, Report, Variant, inspect, install};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The track, map or mod
    #[arg(required_unless_present = "list")]
    file: Option<PathBuf>,
    /// The game's folder, which holds Data
    #[arg(long, value_name = "DIR")]
    game: PathBuf,
    /// Its name in the game: that of the track to replace, or a new one [default: the file's, or
    /// for a mod without --add, its base's]
    #[arg(long)]
    name: Option<String>,
    /// Add it to the game's list of tracks, with menu pictures
    #[arg(long)]
    add: bool,
    /// Its name in the menu
    #[arg(long, requires = "add", value_name = "TEXT")]
    title: Option<String>,
    /// The laps of a race [default: a map's own, or as the game's first track]
    #[arg(long, requires = "add", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_LAPS)))]
    laps: Option<u8>,
    /// Its id in the game's list [default: a free one]
    #[arg(long, requires = "add", value_name = "N")]
    id: Option<u8>,
    /// The variant to write [default: what the folder uses]
    #[arg(long, ignore_case = true, value_parser = variants())]
    variant: Option<Variant>,
    /// Go ahead though an installed file has been changed; it is set aside
    #[arg(long)]
    force: bool,
    /// Say what the game's folder holds, and write nothing
    #[arg(long, conflicts_with_all = ["file", "name", "add", "variant", "force"])]
    list: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn variants() -> impl TypedValueParser<Value = Variant> {
    let names = Variant::ALL.iter().map(|variant| variant.extension());
    PossibleValuesParser::new(names).try_map(|it| Variant::from_extension(&it).ok_or("no variant"))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Some(file) = &arguments.file else {
        return list(&arguments.game, arguments.json);
    };
    let refused = |error| refusal(format!("install {}", file.display()), error);
    let game = inspect(&arguments.game).map_err(refused)?;
    let document = super::open_among(file, &game.track_folders)?;
    let mut options = Options::default();
    options.source = document.name();
    options.name = arguments.name.unwrap_or_else(|| {
        // A mod replaces its base, unless it has been added under its own name.
        let own = prefix(&options.source);
        let mut added = game.installed.iter().filter(|track| track.added);
        match arguments.add || added.any(|track| track.name.eq_ignore_ascii_case(own)) {
            true => own.into(),
            false => prefix(document.base_name()).into(),
        }
    });
    options.add = arguments.add;
    options.title = arguments.title;
    options.laps = arguments.laps;
    options.id = arguments.id;
    options.variant = arguments.variant;
    options.force = arguments.force;
    let content = document.content();
    let mut report = install(content, &arguments.game, &options).map_err(refused)?;
    let problems = chicane_check::check(content, &content.read_scene());
    if problems
        .iter()
        .any(|it| it.severity == chicane_check::Severity::Error)
    {
        let advice = "The track has errors, which `chicane check` lists.";
        report.warnings.push(advice.into());
    }
    tell("Installed", &report, arguments.json)
}

/// A file's name, with none of its extensions.
fn prefix(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

pub(super) fn refusal(work: String, error: Error) -> anyhow::Error {
    let hint = match &error {
        Error::BadName { .. } => "; choose one with --name",
        error if error.can_be_forced() => "; --force goes ahead",
        _ => "",
    };
    anyhow!("cannot {work}: {error}{hint}")
}

pub(super) fn tell(done: &str, report: &Report, json: bool) -> Result<()> {
    warn(&report.warnings);
    let id = report.id.map(|id| format!(", id {id}")).unwrap_or_default();
    output::note(format_args!("{done} {}{id}", report.name));
    if json {
        return output::print_json(&json!(report));
    }
    let lists = [
        ("backup", &report.backups),
        ("wrote", &report.written),
        ("removed", &report.removed),
    ];
    output::print_table(lists.into_iter().flat_map(|(verb, paths)| {
        paths
            .iter()
            .map(move |path| vec![verb.into(), path.clone()])
    }))
}

fn warn(warnings: &[String]) {
    for warning in warnings {
        output::note(format_args!("warning: {warning}"));
    }
}

fn list(folder: &Path, json: bool) -> Result<()> {
    let game = inspect(folder)?;
    warn(&game.warnings);
    let variants: Vec<_> = game.variants.iter().map(|it| it.extension()).collect();
    if json {
        return output::print_json(&json!({
            "variants": variants,
            "listed": game.listed,
            "files": game.files,
            "installed": game.installed,
            "warnings": game.warnings,
        }));
    }
    let row = |cells: [&str; 3]| cells.map(|it| it.replace(char::is_control, " ")).to_vec();
    let variants = variants.iter().map(|variant| row(["variant", variant, ""]));
    let listed = game.listed.iter().map(|it| {
        let about = format!(
            "{}: id {}, {} m, laps {}",
            it.title, it.id, it.length, it.laps
        );
        row(["listed", &it.name, &about])
    });
    let installed = (game.installed.iter()).map(|it| row(["installed", &it.name, &it.source]));
    output::print_table(variants.chain(listed).chain(installed))
}
