//! `install` and `uninstall`, on a made-up game folder.

use std::{collections::BTreeMap, path::Path};

use super::*;

const ALPHA: &str = "POD/Data/Binary/Circuits/ALPHA.BL4";

/// The demo circuit, and a game that lists ALPHA, which is on the disk, and BETA, which is not.
pub fn with_game() -> Folder {
    let folder = Folder::with_demo();
    let mut list = vec![2, 0, 0, 0];
    for (name, id) in [("ALPHA", 1), ("BETA", 2)] {
        let mut row = [0; 140];
        row[..name.len()].copy_from_slice(name.as_bytes());
        (row[124], row[126], row[132]) = (3, id, 5);
        list.extend(row.map(|byte| byte ^ 0x50));
    }
    folder.write("POD/Data/Binary/scripts/Circuits.bin", &list);
    // Three black pictures of 16 × 16, with no palette.
    let pictures = (0..3).flat_map(|index| [16 << 16 | 16, index, index * 512, 0xFFFF]);
    let words = [3, 1536, 0].into_iter().chain(pictures).chain([0; 384]);
    let bytes: Vec<_> = words.flat_map(u32::to_le_bytes).collect();
    folder.write("POD/Data/Binary/MIMG/alpha.img", &bytes);
    folder.write(ALPHA, b"");
    folder.run("edit in.bl4 --move-prop 0 0 0 1 --out stock.bl4");
    fs::rename(folder.path("stock.bl4"), folder.path(ALPHA)).unwrap();
    folder
}

/// Every folder and file under `path`, with its bytes.
fn snapshot(path: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let inside = fs::read_dir(path).into_iter().flatten();
    let inside = inside.flat_map(|entry| snapshot(&entry.unwrap().path()));
    let itself = (path.to_owned(), fs::read(path).ok());
    inside.chain([itself]).collect()
}

#[test]
fn a_track_replaces_its_namesake_in_the_folders_variant() {
    let folder = with_game();
    let (before, stock) = (snapshot(&folder.path("POD")), folder.read(ALPHA));
    folder.run("new alpha.bl3");
    let report = folder.json("install alpha.bl3 --game POD");
    assert_eq!(report["written"], json!([&ALPHA[4..]]));
    let backup = report["backups"][0].as_str().unwrap();
    assert!(folder.read(&format!("POD/{backup}")) == stock);
    let info = folder.json(&format!("info {ALPHA}"));
    assert!(info["format"] == "BL4" && info["counts"]["sectors"] == 1);
    folder.run("uninstall alpha.bl3 --game POD");
    assert!(snapshot(&folder.path("POD")) == before);
}

#[test]
fn an_added_track_is_listed_until_it_is_uninstalled() {
    let folder = with_game();
    let before = snapshot(&folder.path("POD"));
    let printed = folder.run("install in.bl4 --game POD --add --title 'Mesa Run' --laps 2");
    assert_has(&printed.messages, &["Installed IN, id 126"]);
    assert_has(&printed.out, &["MIMG/IN.IMG", "scripts/Circuits.bin"]);
    assert!(folder.read("POD/Data/Binary/Circuits/IN.BL4") == *DEMO);
    let game = folder.json("install --game POD --list");
    let row = &game["listed"][2];
    assert!(
        row["title"] == "Mesa Run" && row["laps"] == 2 && game["installed"][0]["added"] == true
    );
    assert_has(
        &folder.run("install --game POD --list").out,
        &["BL4", "Mesa Run", "in.bl4"],
    );
    folder.run("uninstall in --game POD");
    assert!(snapshot(&folder.path("POD")) == before);
}

#[test]
fn a_mod_finds_its_base_in_the_game_even_once_that_is_replaced() {
    let folder = with_game();
    let before = snapshot(&folder.path("POD"));
    for name in ["first", "second"] {
        let turn = format!("--turn-prop 0 {}", name.len());
        folder.run(&format!(
            "edit {ALPHA} {turn} --save-mod {name}.mod.ron --out {name}.bl4"
        ));
    }
    for name in ["first", "second"] {
        folder.run(&format!("install {name}.mod.ron --game POD"));
        assert!(folder.read(ALPHA) == folder.read(&format!("{name}.bl4")));
    }
    for option in ["--add", ""] {
        let report = folder.json(&format!("install first.mod.ron --game POD {option}"));
        assert_eq!(report["name"], "FIRST");
    }
    for name in ["first", "second"] {
        folder.run(&format!("uninstall {name}.mod.ron --game POD"));
    }
    assert!(snapshot(&folder.path("POD")) == before);

    folder.write(ALPHA, &DEMO);
    let line = "install first.mod.ron --game POD";
    folder.refuses(line, &["made for ALPHA.BL4", "--any-base"]);
    folder.run(&format!("{line} --any-base"));
    assert!(folder.read(ALPHA) != *DEMO);
}

#[test]
fn a_refusal_says_what_to_do() {
    let folder = with_game();
    folder.write("my long name.bl4", &DEMO);
    folder.refuses(
        "install in.bl4 --game POD/Data/Binary",
        &["not POD's folder"],
    );
    folder.refuses("install in.bl4 --game nowhere", &["nowhere"]);
    folder.refuses(
        "install 'my long name.bl4' --game POD",
        &["2 to 8", "--name"],
    );
    folder.refuses("uninstall alpha --game POD", &["installed nothing"]);
    assert_has(
        &folder
            .exits(2, "install in.bl4 --game POD --laps 2")
            .messages,
        &["--add"],
    );
    assert_has(
        &folder.run("install in.bl4 --game POD").messages,
        &["does not list IN"],
    );
    folder.run("install in.bl4 --game POD --name alpha");
    folder.write(ALPHA, b"somebody's work");
    folder.refuses("uninstall alpha --game POD", &["ALPHA.BL4", "--force"]);
    folder.run("uninstall alpha --game POD --force");
    assert_eq!(folder.read(&format!("{ALPHA}.changed")), b"somebody's work");
}
