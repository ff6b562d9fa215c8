//! Options that take several values, read in the order given.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, error::ErrorKind};

use super::{maps, request::Request, table, tiles, words::Words};

/// A message quotes no more of an option than this.
const QUOTED_CHARACTERS: usize = 100;

pub const EXPORT: &str = "export-page";
const EXPORT_VALUES: &str = "PAGE PNG";

/// What an option means, with its words for a message.
type Typed<T> = (String, T);

pub struct Requests {
    /// Every edit option on the command line, in order.
    pub edits: Vec<Typed<Request>>,
    /// Each page to export, and where to.
    pub exports: Vec<(u32, PathBuf)>,
}

impl clap::Args for Requests {
    fn augment_args(command: Command) -> Command {
        // Without a place for spare words, clap would blame `x` in `--turn-prop 3 --out x`.
        let spare = Arg::new("WORD").hide(true).value_parser(|_: &str| {
            Err::<String, _>("no option takes it; count the values of the one before")
        });
        let tables = [
            (table::OPTIONS, "Edits, made in the order given"),
            (maps::OPTIONS, "Edits of maps, in the same order"),
            (tiles::OPTIONS, "Edits of tiles, in the same order"),
        ];
        let edits = tables.into_iter().flat_map(|(options, heading)| {
            options.iter().map(move |&(name, values, help, _)| {
                let edit = option(name, values, help).conflicts_with("fields");
                edit.help_heading(heading)
            })
        });
        let export = option(
            EXPORT,
            EXPORT_VALUES,
            "After the edits, write a texture page as a picture",
        );
        command.arg(spare).arg(export).args(edits)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Requests {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut found = Vec::new();
        for (name, names, _, read) in [table::OPTIONS, maps::OPTIONS, tiles::OPTIONS].concat() {
            found.extend(uses(matches, name, names, read)?);
        }
        found.sort_by_key(|(place, _)| *place);
        let exports = uses(matches, EXPORT, EXPORT_VALUES, |words| {
            Ok((words.index()?, words.text().into()))
        })?;
        Ok(Self {
            edits: found.into_iter().map(|(_, asked)| asked).collect(),
            exports: exports.into_iter().map(|(_, (_, asked))| asked).collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn option(name: &'static str, values: &'static str, help: &'static str) -> Arg {
    let option = Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::Append);
    if values.is_empty() {
        // A plain flag would not remember its place among the others.
        return option.num_args(0).default_missing_value("");
    }
    option
        .value_names(values.split(' '))
        // clap's own test for a negative number misses `-.5`, `-1e-05` and `-1,2,3`.
        .allow_hyphen_values(true)
        .value_parser(|word: &str| match word.starts_with("--") {
            true => Err("a value is missing before it"),
            false => Ok(word.to_owned()),
        })
}

/// Each use of one option: its place on the command line, its words, and what they mean.
fn uses<T>(
    matches: &ArgMatches,
    name: &str,
    names: &'static str,
    read: fn(&mut Words) -> Result<T, String>,
) -> Result<Vec<(usize, Typed<T>)>, clap::Error> {
    let places = matches.indices_of(name).into_iter().flatten();
    let places = places.step_by(names.split(' ').count());
    let uses = matches
        .get_occurrences::<String>(name)
        .into_iter()
        .flatten();
    let mut found = Vec::new();
    for (place, values) in places.zip(uses) {
        let values: Vec<&str> = values.map(String::as_str).collect();
        let typed = shortened(
            format!("--{name} {}", values.join(" ")).trim_end().into(),
            QUOTED_CHARACTERS,
        );
        let named: Vec<_> = names.split(' ').zip(values).collect();
        let meaning = read(&mut Words(named.into_iter())).map_err(|error| {
            let mut command = Command::new("chicane").override_usage(super::USAGE);
            command.error(ErrorKind::InvalidValue, format!("{typed}: {error}"))
        })?;
        found.push((place, (typed, meaning)));
    }
    Ok(found)
}

pub fn shortened(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "...");
    }
    text
}
