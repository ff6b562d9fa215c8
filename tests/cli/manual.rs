//! The manual's examples work, and it leaves out no option.

use super::*;

const MANUAL: &str = include_str!("../../docs/command-line.md");
const MODS: &str = include_str!("../../docs/mods.md");
const GENERATE: &str = include_str!("../../docs/generate.md");
const INSTALL: &str = include_str!("../../docs/install.md");

/// Runs, in order, the examples that `wanted` picks. None may draw a warning.
pub fn run_examples(page: &str, folder: &Folder, wanted: impl Fn(&str) -> bool) -> usize {
    let text = page.replace('\r', "").replace("\\\n", "");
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
    assert!(run_examples(MANUAL, &Folder::empty(), |line| !line.starts_with("render")) >= 8);
}

#[test]
fn the_examples_of_mods_run() {
    let folder = Folder::empty();
    assert!(run_examples(MODS, &folder, |_| true) >= 5);
    let typed = MODS.split("```").find_map(|it| it.strip_prefix("ron"));
    folder.write("typed.mod.ron", typed.unwrap().as_bytes());
    assert_eq!(folder.open("typed.mod.ron").history().position(), 5);
}

#[test]
fn the_examples_of_maps_tiles_and_the_readme_run() {
    for page in [
        include_str!("../../docs/maps.md"),
        include_str!("../../docs/tiles.md"),
        include_str!("../../README.md"),
    ] {
        assert!(run_examples(page, &Folder::empty(), |_| true) >= 5);
    }
}

#[test]
fn the_examples_of_generate_run() {
    assert!(run_examples(GENERATE, &Folder::empty(), |_| true) >= 3);
}

#[test]
fn the_examples_of_install_run() {
    let folder = install::with_game();
    folder.write("mine.bl4", &DEMO);
    assert!(run_examples(INSTALL, &folder, |_| true) >= 8);
}

#[cfg(feature = "editor")]
#[test]
#[ignore = "needs a graphics adapter"]
fn the_examples_of_render_run() {
    let folder = Folder::empty();
    run_examples(MANUAL, &folder, |line| line.starts_with("new"));
    let pictures = run_examples(MANUAL, &folder, |line| line.starts_with("render"));
    let made = folder
        .names()
        .into_iter()
        .filter(|name| name.ends_with(".png"));
    assert!(pictures > 0 && made.count() == pictures);
}

#[test]
fn every_option_is_described() {
    let folder = Folder::empty();
    let commands =
        ["new", "info", "edit", "check", "diff", "verify", "render"].map(|it| (it, MANUAL));
    let others = ["install", "uninstall"].map(|it| (it, INSTALL));
    for (command, page) in commands
        .into_iter()
        .chain(others)
        .chain([("generate", GENERATE)])
    {
        let help = folder.run(&format!("help {command}")).out;
        let words = help.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        for option in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert_has(page, &[option]);
        }
    }
}
