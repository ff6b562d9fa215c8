//! The `chicane` program: the editor's window, and the commands that work without it.

mod commands;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use chicane_document::OpenOptions;
use clap::{
    Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};

use crate::commands::{Command, output};

/// A race-track editor that saves without disturbing a byte that was not edited.
///
/// With no command it opens the editor's window. Exit status: 0 done, 1 failed, 2 wrong usage.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The track, map or mod to open in the window [default: the demo circuit]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

const ANY_BASE: &str = "any-base";
const DATA: &str = "data";
const MAP: &str = "map";

/// The commands that open tracks take mods too, and with them one more option. Whatever opens or
/// makes a track can be told where the tiles of Ultimate Stunts or the textures of Quake 3 are.
fn parser() -> clap::Command {
    let any_base = Arg::new(ANY_BASE).long(ANY_BASE).action(ArgAction::SetTrue);
    let any_base = any_base.help("Apply a mod even if it was made for another track");
    let folder = |path: PathBuf| {
        let is_archive = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("pk3"));
        match is_archive {
            true => path
                .is_file()
                .then_some(path)
                .ok_or("there is no such file"),
            false => path
                .is_dir()
                .then_some(path)
                .ok_or("there is no such folder"),
        }
    };
    let data = Arg::new(DATA)
        .long(DATA)
        .value_name("DIR")
        .action(ArgAction::Append);
    let data = (data.value_parser(PathBufValueParser::new().try_map(folder)))
        .help("The data folder of Ultimate Stunts [default: the folder above the track's]; or a folder or a pk3, repeated for more pk3s, with the textures of a Quake 3 map");
    let map = Arg::new(MAP).long(MAP).value_name("NAME");
    let map = map.help("Which map of a pk3 to open, if it holds several");
    Arguments::command()
        .args([&data, &map])
        .mut_subcommands(|command| match command.get_name() {
            "uninstall" | "completions" => command,
            "new" => command.arg(&data),
            "install" => command.args([&data, &any_base]),
            "verify" => command.args([&data, &map]),
            "info" | "edit" | "check" | "diff" => command.args([&data, &map, &any_base]),
            // The error about a wrong base names it.
            _ => command.args([&data, &map]).arg(any_base.clone().hide(true)),
        })
}

fn main() -> ExitCode {
    refuse_mistyped_command();
    let matches = parser().get_matches();
    let given = matches.subcommand().map_or(&matches, |(_, given)| given);
    let mut options = OpenOptions::default();
    options.any_base = matches!(given.try_get_one(ANY_BASE), Ok(Some(&true)));
    let data = given.try_get_many::<PathBuf>(DATA).ok().flatten();
    let (mut folders, archives): (Vec<_>, _) = data
        .into_iter()
        .flatten()
        .cloned()
        .partition(|it| it.is_dir());
    (options.data, options.archives) = (folders.pop(), archives);
    if !folders.is_empty() {
        let message = "--data takes one folder, and any number of pk3s";
        parser().error(ErrorKind::ArgumentConflict, message).exit();
    }
    options.map = given.try_get_one(MAP).ok().flatten().cloned();
    let arguments = Arguments::from_arg_matches(&matches);
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let result = match arguments.command {
        Some(command) => command.run(options),
        #[cfg(feature = "editor")]
        None => chicane::editor::run_with(arguments.file, options),
        #[cfg(not(feature = "editor"))]
        None => commands::no_window(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A bare word that names no file was meant as a command. A parser that takes no FILE says so,
/// suggests the nearest one, and exits.
fn refuse_mistyped_command() {
    let Some(Ok(word)) = env::args_os().nth(1).map(|word| word.into_string()) else {
        return;
    };
    let known = word == "help" || Command::has_subcommand(&word);
    if !known && word.chars().all(char::is_alphanumeric) && !Path::new(&word).exists() {
        Command::augment_subcommands(clap::Command::new("chicane")).get_matches();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_arguments_clash() {
        super::parser().debug_assert();
    }
}
