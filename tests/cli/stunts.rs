//! Tracks of Ultimate Stunts and of Stunts.

#[path = "../fixtures/stunts.rs"]
mod data;

use chicane_document::{Abandoned, Journal, OpenOptions};
use chicane_scene::{Edit, Id};

use super::*;

const RING: &str = "game/tracks/ring.track";

/// It holds a data folder, `game`, and far from it a copy of the ring.
fn with_game() -> Folder {
    let folder = Folder::empty();
    data::write(&folder.path("game"));
    folder.write("far/away/ring.track", data::RING.as_bytes());
    folder
}

/// The files that the manual's examples name.
pub fn for_the_manual() -> Folder {
    let folder = Folder::empty();
    data::write(&folder.path("data"));
    folder.write("OLD.TRK", &data::stunts_track(&[]));
    folder
}

#[test]
fn info_finds_the_data_folder_or_is_told() {
    let folder = with_game();
    let info = folder.json(&format!("info {RING}"));
    assert_eq!(
        (&info["format"], &info["warnings"]),
        (&json!("track"), &json!([]))
    );
    assert_eq!(
        [&info["counts"]["tiles"], &info["counts"]["triangles"]],
        [20, 360]
    );
    assert_eq!(
        info["routes"],
        json!([{ "name": "main", "checkpoints": 7 }])
    );
    assert_eq!(folder.json("info far/away/ring.track --data game"), info);
    let messages = folder
        .run("edit far/away/ring.track --out same.track")
        .messages;
    assert_has(&messages, &["warning", "placeholders", "--data"]);
    assert_eq!(folder.read("same.track"), data::RING.as_bytes());
    let wrong = folder.exits(2, &format!("info {RING} --data nowhere"));
    assert_has(&wrong.messages, &["nowhere", "no such folder"]);
}

#[test]
fn a_broken_track_is_saved_with_a_complaint_and_diff_names_the_tile() {
    let folder = with_game();
    let edit = "--set tile:0/2/2/0 tile horiz --out cut.track --save-mod game/tracks/cut.mod.ron";
    let messages = folder.run(&format!("edit {RING} {edit}")).messages;
    assert_has(
        &messages,
        &["broken boundaries", "cannot be raced", "Saved cut.track"],
    );
    let diff = folder
        .run(&format!("diff {RING} cut.track --data game"))
        .out;
    assert_eq!(diff, "changed tile:0/2/2/0: tile roadhoriz -> horiz\n");
    folder.run("edit game/tracks/cut.mod.ron --out again.track");
    assert_eq!(folder.read("again.track"), folder.read("cut.track"));
}

#[test]
fn a_map_with_a_broken_grid_is_saved_with_a_complaint() {
    let folder = Folder::empty();
    folder.run("new a.chicane --template tiles");
    let messages = folder
        .run("edit a.chicane --place straight 1 1 0 0 --out b.chicane")
        .messages;
    assert_has(&messages, &["broken boundaries", "Saved b.chicane"]);
    let counts = &folder.json("info b.chicane")["counts"];
    assert!(
        counts["tiles"].as_u64() > Some(100)
            && counts["triangles"].as_u64() > counts["tiles"].as_u64()
    );
}

#[test]
fn verify_searches_folders_and_edits_tiles() {
    let folder = with_game();
    for line in ["verify game", "verify far --data game"] {
        let file = &folder.json(line)["files"][0];
        assert_has(
            &file["edits"].to_string(),
            &["move a tile", "resize the grid"],
        );
        assert_eq!(
            (&file["warnings"], &file["refused"]),
            (&json!([]), &json!([]))
        );
    }
}

#[test]
fn a_new_track_has_a_start_and_room_to_build() {
    let folder = with_game();
    folder.run("new new.track --data game");
    folder.run("edit new.track --extend roadhoriz --data game --out new.track");
    let info = folder.json("info new.track --data game");
    assert_eq!(
        [&info["counts"]["tiles"], &info["routes"][0]["checkpoints"]],
        [900, 2]
    );
    folder.refuses("new demo.track --template demo", &["demo.track", "tiles"]);
}

#[test]
fn a_stunts_track_is_imported_and_never_written() {
    let folder = with_game();
    folder.write("OLD.TRK", &data::stunts_track(&[(9, 9, 0x98)]));
    let lost = folder
        .run("convert OLD.TRK game/tracks/old.track --data game")
        .out;
    assert_has(&lost, &["element 98"]);
    let info = folder.json("info game/tracks/old.track");
    assert_eq!(info["routes"][0]["checkpoints"], 7);
    assert_eq!(folder.json("info OLD.TRK --data game"), info);
    folder.run("verify OLD.TRK --data game");
    folder.refuses("info OLD.TRK", &["OLD.TRK", "trackedit.conf", "--data"]);
    folder.refuses(&format!("edit {RING} --out a.trk"), &["only imported"]);
    folder.refuses(&format!("edit {RING} --out a.bl4"), &["chicane convert"]);
    folder.write("in.bl4", &DEMO);
    folder.refuses("convert in.bl4 a.track", &["in.bl4", "tiles"]);
}

#[test]
fn a_name_that_leaves_the_data_folder_is_refused() {
    let folder = with_game();
    folder.write(
        RING,
        data::RING.replace("tiles/corner", "../corner").as_bytes(),
    );
    folder.refuses(
        &format!("info {RING}"),
        &["ring.track", "../corner.conf", "outside"],
    );
}

#[test]
fn the_data_folder_outlives_a_reload_and_a_crash() {
    let (folder, name) = (with_game(), "far/away/ring.track");
    let mut options = OpenOptions::default();
    options.data = Some(folder.path("game"));
    let opened = Document::open_with(&folder.path(name), &options, &Progress::default());
    let mut document = opened.unwrap();
    folder.write(name, data::RING.replace("01/0/+0", "3/0/0").as_bytes());
    let outside = document.prepare_reload().unwrap().run().unwrap();
    document.take_outside(outside.unwrap());
    let corner = Id::Tile(0, 3, 4, 0);
    assert_eq!(
        document.content().get(corner, "title"),
        Some("The corner".into())
    );

    let mut journal = Journal::start(&folder.path("journals"), &document);
    document.edit(&Edit::set([corner], "tile", "lake")).unwrap();
    journal.record(&document);
    drop(journal);
    let recovered = Abandoned::find(folder.path("journals"))[0]
        .recover()
        .unwrap();
    assert_eq!(recovered.data_folder(), options.data.as_deref());
    assert!(recovered.content().read_scene() == document.content().read_scene());
}

#[test]
#[ignore = "needs the samples"]
fn the_samples_have_the_expected_counts_and_pass_verify() {
    let samples = PathBuf::from(std::env::var_os("CHICANE_SAMPLES").unwrap());
    let (folder, game) = (Folder::empty(), samples.join("ultimate-stunts"));
    let expected = fs::read_to_string(game.join("expected.tsv")).unwrap();
    for row in expected.lines().skip(1) {
        let row = Vec::from_iter(row.split('\t'));
        let info = folder.json(&format!(
            "info '{}'",
            game.join("tracks").join(row[0]).display()
        ));
        let routes = info["routes"].as_array().unwrap().iter();
        let lengths = Vec::from_iter(routes.map(|it| it["checkpoints"].to_string())).join(",");
        let [tiles, triangles] = ["tiles", "triangles"].map(|it| info["counts"][it].to_string());
        assert_eq!([tiles, triangles, lengths], [row[6], row[9], row[15]]);
    }
    let report = folder.json(&format!("verify '{}'", game.display()));
    assert_eq!(report["files"].as_array().unwrap().len(), 15);
}

#[test]
fn a_tile_may_be_named_as_the_track_lists_it() {
    let folder = with_game();
    folder.run("new new.track --data game");
    for (out, lake, corner) in [
        ("short", "lake", "corner"),
        ("full", "tiles/lake.conf", "tiles/corner.conf"),
    ] {
        let edits = format!("--place {lake} 0 0 0 0 --extend {corner}:left --extend {corner}");
        folder.run(&format!(
            "edit new.track --data game {edits} --out {out}.track"
        ));
    }
    assert_eq!(folder.read("full.track"), folder.read("short.track"));
    let outside = format!("edit {RING} --place ../tiles/lake.conf 0 0 0 0 --out a.track");
    folder.refuses(&outside, &["has no tile"]);
}

#[test]
fn an_edit_warns_of_the_track_as_it_is_saved() {
    let folder = with_game();
    folder.run("new new.track --data game");
    let closed = folder.run("edit new.track --data game --close-circuit --out a.track");
    assert!(!closed.messages.contains("raced"), "{}", closed.messages);

    folder.write("game/tiles/lake.glb", b"damaged");
    let placed = folder.run(&format!("edit {RING} --place lake 0 0 0 0 --out b.track"));
    assert_has(&placed.messages, &["tiles/lake.glb", "placeholder"]);
    assert!(!placed.messages.contains("broken"), "{}", placed.messages);
}
