use std::{collections::BTreeMap, fs, path::Path};

use chicane_map::package::*;

use super::*;

type Files = BTreeMap<String, Arc<[u8]>>;

fn version_1() -> Files {
    fixture("version-1")
}

pub(super) fn fixture(name: &str) -> Files {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/map/fixtures/{name}"));
    let (mut files, mut waiting) = (Files::new(), vec![String::new()]);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(root.join(&folder)).unwrap().flatten() {
            let name = format!("{folder}{}", entry.file_name().display());
            match fs::read(entry.path()) {
                Ok(bytes) => drop(files.insert(name, bytes.into())),
                Err(_) => waiting.push(name + "/"),
            }
        }
    }
    files
}

fn with(name: &str, text: &str) -> Files {
    let mut files = version_1();
    files.insert(name.into(), text.as_bytes().into());
    files
}

#[test]
fn version_1_is_the_packed_map_and_packs_to_the_same_bytes_again() {
    let map = from_folder(version_1()).unwrap();
    assert_eq!(map.source(), frozen().source());
    let unpacked = to_folder(&map).into_iter();
    let again = from_folder(unpacked.map(|(name, bytes)| (name, bytes.into())));
    assert!(pack(&again.unwrap()) == pack(&map));
}

#[test]
fn line_ends_comments_letter_case_and_strangers_change_nothing() {
    let as_typed = |(name, bytes): (String, Arc<[u8]>)| match name.ends_with(".ron") {
        true => {
            let text = str::from_utf8(&bytes)
                .unwrap()
                .replace('\n', " // A note\r\n");
            let name = name.replace("pieces/3.ron", "Pieces/3.RON");
            (name, format!("\u{feff}/* Mine */ {text}").as_bytes().into())
        }
        false => (name, bytes),
    };
    let strangers = [
        ".git/HEAD",
        "README.md",
        "a.mod.ron",
        "pieces/3.ron.bak",
        "files/dot.xcf",
    ];
    let strangers = strangers.map(|name| (name.into(), Arc::from(*b"not ours")));
    let map = from_folder(version_1().into_iter().map(as_typed).chain(strangers));
    assert!(map.unwrap().buffers() == from_folder(version_1()).unwrap().buffers());
}

#[test]
fn a_record_that_is_not_named_by_a_number_is_refused() {
    let error = from_folder(with("pieces/bridge.ron", "(shape: Box(()))")).unwrap_err();
    assert!(error.part == "pieces/bridge.ron" && error.cause.contains("number"));
}

#[test]
fn a_file_joins_the_map_once_a_record_names_it() {
    let mut files = with("environment.ron", "(music: \"new.ogg\")");
    files.insert("files/new.ogg".into(), Arc::from(*b"music"));
    assert_eq!(
        &*from_folder(files).unwrap().source().files["new.ogg"],
        b"music"
    );
}

#[test]
fn mistakes_are_refused_by_name() {
    for (name, text, cause) in [
        ("chicane.ron", "(version: 7, more: [1])", "newer"),
        ("pieces/3.ron", "(\n<<<<<<< HEAD", "line 2"),
        ("pieces/3.ron", "", "empty"),
        ("pieces/3.RON", "(shape: Box())", "letter case"),
        ("pieces/99.ron", "(shape: Box())", "next.ron"),
        ("../map.ron", "()", "escapes"),
    ] {
        assert_refused(from_folder(with(name, text)), &[name, cause]);
    }
    let escaping = with("chicane.ron", "(version: 1, files: [\"../../x\"])");
    assert_refused(from_folder(escaping), &["../../x", "escapes"]);
    for name in ["chicane.ron", "files/dot.png"] {
        let mut files = version_1();
        files.remove(name);
        assert_refused(from_folder(files), &[name, "missing"]);
    }
}
