//! `chicane check`: what is wrong with tracks, and the fixes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chicane_check::{Problem, Severity, check};
use chicane_document::Document;
use clap::error::ErrorKind;
use serde_json::json;

use super::output;

/// One fix may bring another problem to light, but two must not undo each other for ever.
const MOST_FIXES: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    /// Tracks, maps or mods
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Make every fix that is offered, save, and list what is left. Takes one track
    #[arg(long, requires = "out")]
    fix: bool,
    /// Save the fixed track here, which may be the input
    #[arg(long, short, value_name = "FILE", requires = "fix")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { files, out, .. } = &arguments;
    if out.is_some() && files.len() > 1 {
        clap::Error::raw(ErrorKind::TooManyValues, "--fix takes one track\n").exit();
    }
    let (mut found, mut unopened) = (Vec::new(), 0);
    for path in files {
        let mut document = match super::open(path) {
            Ok(document) => document,
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                output::note(format_args!("error: {error:#}"));
                unopened += 1;
                continue;
            }
        };
        if let Some(out) = out {
            fix(&mut document);
            super::save(&mut document, out)?;
        }
        found.push((out.as_ref().unwrap_or(path).as_path(), problems(&document)));
    }
    match arguments.json {
        true => print_json(&found)?,
        false => print(&found)?,
    }
    let errors: usize = found.iter().map(|it| count_errors(&it.1)).sum();
    ensure!(
        unopened == 0,
        "could not open {}",
        counted(unopened, "file")
    );
    ensure!(errors == 0, "the checks found {}", counted(errors, "error"));
    Ok(())
}

fn problems(document: &Document) -> Vec<Problem> {
    check(document.content(), &document.content().read_scene())
}

/// A fix holds for the track as it was checked, so each is followed by a new check.
fn fix(document: &mut Document) {
    let mut tried = Vec::new();
    while tried.len() < MOST_FIXES {
        let untried = |problem: &Problem| {
            let fix = problem.fix.clone()?;
            let attempt = (problem.at, fix.edit);
            (!tried.contains(&attempt)).then(|| (problem.clone(), fix.label, attempt))
        };
        let Some((problem, label, attempt)) = problems(document).iter().find_map(untried) else {
            return;
        };
        let Problem { id, rule, .. } = problem;
        match document.edit(&attempt.1) {
            Ok(()) => output::note(format_args!("Fixed {rule} at {id}: {label}")),
            Err(error) => output::note(format_args!("warning: cannot fix {rule} at {id}: {error}")),
        }
        tried.push(attempt);
    }
    output::note(format_args!("warning: stopped after {MOST_FIXES} fixes"));
}

fn count_errors(problems: &[Problem]) -> usize {
    let is_error = |problem: &&Problem| problem.severity == Severity::Error;
    problems.iter().filter(is_error).count()
}

fn counted(count: usize, word: &str) -> String {
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}

fn print_json(found: &[(&Path, Vec<Problem>)]) -> Result<()> {
    output::print_json_array(found.iter().flat_map(|(path, problems)| {
        problems.iter().map(|problem| {
            let mut report = json!({
                "file": path.to_string_lossy(),
                "rule": problem.rule,
                "severity": problem.severity,
                "id": problem.id,
                "message": problem.message,
                "at": problem.at,
                "fix": problem.fix.as_ref().map(|fix| &fix.label),
            });
            if !problem.path.is_empty() {
                report["path"] = json!(problem.path);
            }
            report
        })
    }))
}

fn print(found: &[(&Path, Vec<Problem>)]) -> Result<()> {
    output::print(|out| {
        for (path, problems) in found {
            let path = path.display();
            for problem in problems {
                let Problem {
                    severity,
                    id,
                    message,
                    rule,
                    ..
                } = problem;
                writeln!(out, "{path}: {severity}: {id}: {message} [{rule}]")?;
            }
            let errors = count_errors(problems);
            let fixes = problems.iter().filter(|it| it.fix.is_some()).count();
            let counts = [
                counted(errors, "error"),
                counted(problems.len() - errors, "warning"),
            ];
            match (problems.len(), fixes) {
                (0, _) => writeln!(out, "{path}: no problems")?,
                (_, 0) => writeln!(out, "{path}: {}", counts.join(", "))?,
                _ => writeln!(out, "{path}: {}; --fix can mend {fixes}", counts.join(", "))?,
            }
        }
        Ok(())
    })
}
