//! The manual's examples work, and it leaves out no option.
//!
//! Pages are found by reading `docs` and `docs/reference`, so a new one is tested with no change
//! here, unless its examples start from files that they do not make.

use std::path::Path;

use super::*;

struct Page {
    name: String,
    text: String,
}

impl Page {
    fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut paths = vec![root.join("README.md"), root.join("ARCHITECTURE.md")];
        for folder in ["docs", "docs/reference"] {
            for entry in fs::read_dir(root.join(folder)).unwrap() {
                paths.push(entry.unwrap().path());
            }
        }
        paths.retain(|path| path.extension().is_some_and(|it| it == "md"));
        paths.sort();
        let read = |path: &PathBuf| Self {
            name: path.file_name().unwrap().to_str().unwrap().to_owned(),
            text: fs::read_to_string(path).unwrap().replace('\r', ""),
        };
        paths.iter().map(read).collect()
    }

    fn named(name: &str) -> Self {
        let mut pages = Self::all().into_iter();
        pages.find(|page| page.name == name).unwrap()
    }

    /// Its blocks of code in one language.
    fn blocks(&self, language: &str) -> Vec<&str> {
        let blocks = self.text.split("```").skip(1).step_by(2);
        let blocks = blocks.filter_map(|block| block.strip_prefix(language));
        blocks.map(str::trim_start).collect()
    }

    /// What follows `chicane` on each line of code, less any comment or file for its output.
    fn examples(&self) -> Vec<String> {
        let code = self.blocks("").join("\n").replace("\\\n", "");
        let mut examples = Vec::new();
        for line in code.lines() {
            let line = line.split(" # ").next().unwrap();
            let line = line.split(" > ").next().unwrap();
            examples.extend(line.trim().strip_prefix("chicane ").map(String::from));
        }
        examples
    }

    /// It holds what the page tells the reader to have.
    fn folder(&self) -> Folder {
        let with = |name: &str, language: &str| {
            let folder = Folder::empty();
            folder.write(name, self.blocks(language)[0].as_bytes());
            folder
        };
        match self.name.as_str() {
            "install.md" | "tutorial.md" => {
                let folder = install::with_game();
                folder.write("mine.bl4", &DEMO);
                folder
            }
            "mods.md" => with("typed.mod.ron", "ron"),
            "quake3.md" => quake3_import::with_yard(),
            "tile-sets.md" => with("riviera.ron", "ron"),
            "traces.md" => with("moves.tsv", "tsv"),
            "ultimate-stunts.md" => stunts::for_the_manual(),
            _ => Folder::empty(),
        }
    }

    /// What the page says that its examples do. `out` is what the last one printed.
    fn check_outcome(&self, folder: &Folder, out: &str) {
        let text = |name: &str| String::from_utf8(folder.read(name)).unwrap();
        let info = |name: &str| folder.json(&format!("info {name}"));
        let is_sound = |name: &str| folder.json(&format!("check {name}")) == json!([]);
        match self.name.as_str() {
            "drive.md" => assert_has(&text("bump.svg"), &["bump.bl4 minus demo.bl4"]),
            "mods.md" => assert_eq!(folder.open("typed.mod.ron").history().position(), 5),
            "quake3.md" => {
                assert_eq!(info("lit.chicane")["hash"], info("yard.pk3")["hash"]);
                assert_eq!(info("splits.mod.ron")["routes"][0]["checkpoints"], 1);
                assert!(folder.read("yard.pk3") == quake3_import::YARD);
            }
            "quake3-export.md" => {
                for file in ["lagoon.pk3", "lagoon.map", "lagoon-textures.pk3"] {
                    assert!(folder.path(file).is_file(), "{file}");
                }
                assert!(is_sound("lagoon.chicane"));
            }
            "traces.md" => assert_eq!(out, self.blocks("tsv")[1]),
            "tutorial.md" => assert!(is_sound("POD/Data/Binary/Circuits/JUMP.BL4")),
            "tutorial-world.md" => assert_eq!(folder.json("drive ISLAND.BL4")["finished"], true),
            "tutorial-jump-map.md" => {
                assert_eq!(info("lagoon_edit.pk3")["routes"][2]["name"], "Sprint");
            }
            _ => {}
        }
    }
}

/// The files that these pages are given lack some textures.
const WITH_WARNINGS: &[&str] = &["quake3.md", "ultimate-stunts.md"];

fn needs_graphics(example: &str) -> bool {
    example.starts_with("render ")
}

/// Runs the examples that `wanted` picks, in order, and returns what the last one printed.
fn run_examples(page: &Page, folder: &Folder, wanted: impl Fn(&str) -> bool) -> String {
    let name = page.name.as_str();
    let mut last = String::new();
    for example in page.examples() {
        if !wanted(&example) {
            continue;
        }
        println!("{name}: chicane {example}");
        let Printed { out, messages } = match example.split_once(" < ") {
            Some((line, file)) => folder.fed(0, line, &folder.read(file)),
            None => folder.run(&example),
        };
        let warns = messages.contains("warning:");
        assert!(!warns || WITH_WARNINGS.contains(&name), "{messages}");
        last = out;
    }
    last
}

#[test]
fn the_examples_of_every_page_run() {
    let mut pages = Page::all();
    pages.retain(|page| !page.examples().is_empty());
    assert!(pages.len() >= 15, "the examples are no longer found");
    for page in &pages {
        let folder = page.folder();
        let out = run_examples(page, &folder, |example| !needs_graphics(example));
        page.check_outcome(&folder, &out);
    }
}

#[cfg(feature = "editor")]
#[test]
#[ignore = "needs a graphics adapter"]
fn the_examples_of_render_run() {
    let mut pictures = 0;
    for page in Page::all() {
        let mut renders = page.examples();
        renders.retain(|example| needs_graphics(example));
        if renders.is_empty() {
            continue;
        }
        let folder = page.folder();
        run_examples(&page, &folder, |_| true);
        for example in renders {
            let name = example.split(' ').find(|word| word.ends_with(".png"));
            assert!(folder.read(name.unwrap()).starts_with(b"\x89PNG"));
            pictures += 1;
        }
    }
    assert!(pictures > 0);
}

fn options_in(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphabetic() && letter != '-');
    words.filter(|word| word.starts_with("--")).collect()
}

/// A command in a sentence or a table has placeholders such as FILE, so it cannot be run.
#[test]
fn the_commands_in_the_text_exist_with_their_options() {
    let (folder, mut count) = (Folder::empty(), 0);
    for page in Page::all() {
        for rest in page.text.split("`chicane ").skip(1) {
            let mention = rest.split('`').next().unwrap();
            let command = mention.split_whitespace().next().unwrap();
            let is_built = command != "render" || cfg!(feature = "editor");
            if is_built && command.chars().all(char::is_lowercase) {
                let help = folder.run(&format!("help {command}")).out;
                assert_has(&help, &options_in(mention));
                count += 1;
            }
        }
    }
    assert!(count >= 15, "the commands are no longer found");
}

#[test]
fn every_option_is_described() {
    let folder = Folder::empty();
    let shared = Page::named("command-line.md").text;
    let general = [
        "new", "info", "edit", "check", "diff", "convert", "verify", "render",
    ];
    let others = [
        ("drive", "drive.md"),
        ("generate", "generate.md"),
        ("install", "install.md"),
        ("trace", "traces.md"),
        ("uninstall", "install.md"),
    ];
    let general = general.map(|command| (command, "command-line.md"));
    for (command, page) in general.into_iter().chain(others) {
        let text = Page::named(page).text;
        let help = folder.run(&format!("help {command}")).out;
        for option in options_in(&help) {
            let is_shared = ["--help", "--any-base", "--data", "--map"].contains(&option);
            assert_has(if is_shared { &shared } else { &text }, &[option]);
        }
    }
}
