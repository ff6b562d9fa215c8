//! The manual's examples work, and it leaves out no option.

use super::*;

const MANUAL: &str = include_str!("../../docs/command-line.md");

/// Runs, in order, the examples that `wanted` picks. None may draw a warning.
fn run_examples(folder: &Folder, wanted: impl Fn(&str) -> bool) -> usize {
    let text = MANUAL.replace('\r', "").replace("\\\n", "");
    let lines = text
        .lines()
        .filter_map(|line| line.strip_prefix("chicane "));
    let lines: Vec<_> = lines.filter(|line| wanted(line)).collect();
    for line in &lines {
        let messages = folder.run(line).messages;
        assert!(!messages.contains("warning:"), "{line}\n{messages}");
    }
    lines.len()
}

#[test]
fn the_examples_run() {
    assert!(run_examples(&Folder::empty(), |line| !line.starts_with("render")) >= 8);
}

#[cfg(feature = "editor")]
#[test]
#[ignore = "needs a graphics adapter"]
fn the_examples_of_render_run() {
    let folder = Folder::empty();
    run_examples(&folder, |line| line.starts_with("new"));
    let pictures = run_examples(&folder, |line| line.starts_with("render"));
    let made = folder
        .names()
        .into_iter()
        .filter(|name| name.ends_with(".png"));
    assert!(pictures > 0 && made.count() == pictures);
}

#[test]
fn every_option_is_described() {
    let folder = Folder::empty();
    for command in ["new", "info", "edit", "verify", "render"] {
        let help = folder.run(&format!("help {command}")).out;
        let words = help.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert_has(MANUAL, &[option]);
        }
    }
}
