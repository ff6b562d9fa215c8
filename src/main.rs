//! The `chicane` program: the editor's window, and the commands that work without it.

mod commands;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{Command, output};

/// A race-track editor that saves without disturbing a byte that was not edited.
///
/// With no command it opens the editor's window. Exit status: 0 done, 1 failed, 2 wrong usage.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The track or mod to open in the window [default: the demo circuit]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

const ANY_BASE: &str = "any-base";

/// The commands that open tracks take mods too, and with them one more option.
fn parser() -> clap::Command {
    let any_base = Arg::new(ANY_BASE).long(ANY_BASE).action(ArgAction::SetTrue);
    let any_base = any_base.help("Apply a mod even if it was made for another track");
    Arguments::command().mut_subcommands(|command| match command.get_name() {
        "new" | "verify" | "uninstall" => command,
        "info" | "edit" | "check" | "diff" | "install" => command.arg(&any_base),
        // The error about a wrong base names it.
        _ => command.arg(any_base.clone().hide(true)),
    })
}

fn main() -> ExitCode {
    refuse_mistyped_command();
    let matches = parser().get_matches();
    let any_base = matches
        .subcommand()
        .and_then(|(_, given)| given.try_get_one(ANY_BASE).ok()?);
    let arguments = Arguments::from_arg_matches(&matches);
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let result = match arguments.command {
        Some(command) => command.run(any_base == Some(&true)),
        #[cfg(feature = "editor")]
        None => chicane::editor::run(arguments.file),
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
