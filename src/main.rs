//! The `chicane` program: the editor's window, and the commands that work without it.

mod commands;

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::commands::{Command, output};

/// A race-track editor that saves without disturbing a byte that was not edited.
///
/// With no command it opens the editor's window. Exit status: 0 done, 1 failed, 2 wrong usage.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The track to open in the window [default: the demo circuit]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    refuse_mistyped_command();
    let arguments = Arguments::parse();
    let result = match arguments.command {
        Some(command) => command.run(),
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
    use clap::CommandFactory;

    #[test]
    fn no_arguments_clash() {
        super::Arguments::command().debug_assert();
    }
}
