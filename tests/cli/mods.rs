//! Saving, applying and opening mod files.

use super::*;

const EDITS: &str = "--raise 200 -10 40 6 --turn-prop 1 30 --duplicate prop:0 8 0 0 \
                     --remove light:0 --insert point:forward/easy/3 --sector-page 0 1";

/// It holds `a.mod.ron`, and in `direct.bl4` the track that the mod must make.
fn with_mod() -> Folder {
    let folder = Folder::with_demo();
    folder.run(&format!(
        "edit in.bl4 {EDITS} --save-mod a.mod.ron --out direct.bl4"
    ));
    folder
}

#[test]
fn a_mod_makes_the_same_bytes_as_its_options() {
    let folder = with_mod();
    folder.run("edit in.bl4 --apply a.mod.ron --out applied.bl4");
    folder.run("edit a.mod.ron --out opened.bl4");
    for name in ["applied.bl4", "opened.bl4"] {
        assert!(folder.read(name) == folder.read("direct.bl4"), "{name}");
    }
    assert_eq!(
        folder.json("info a.mod.ron"),
        folder.json("info direct.bl4")
    );
    assert_eq!(folder.json("verify a.mod.ron")["passed"], true);
}

#[test]
fn a_mod_says_only_what_was_asked_for() {
    let folder = with_mod();
    let expected = format!(
        r#"// A mod for Chicane. To open it, put the base track beside it.
Mod(
    version: 1,
    base: (file: "in.bl4", hash: "{}"),
    edits: [
        Follow(Raise(area: (x: 200.0, y: -10.0, radius: 40.0, reach: 15.0), height: 6.0)),
        Turn(ids: ["prop:1"], degrees: 30.0, axis: Z),
        Duplicate(ids: ["prop:0"], by: (8.0, 0.0, 0.0)),
        Remove(ids: ["light:0"]),
        Insert(after: "point:forward/easy/3"),
        Set(ids: ["sector:0"], field: "page", value: 1),
    ],
)
"#,
        chicane_scene::hash(&DEMO)
    );
    assert_eq!(
        String::from_utf8(folder.read("a.mod.ron")).unwrap(),
        expected
    );
}

#[test]
fn mods_grow_and_combine() {
    let folder = with_mod();
    let (first, second) = ("--move-prop 0 0 0 1", "--move-light 0 1 0 0");
    folder.run(&format!("edit a.mod.ron {first} --save-mod a.mod.ron"));
    folder.run(&format!("edit in.bl4 {second} --save-mod b.mod.ron"));
    let both = folder.json("edit in.bl4 --apply a.mod.ron --apply b.mod.ron --save-mod c.mod.ron");
    assert_eq!(both["edits"].as_array().unwrap().len(), 8);
    folder.run(&format!(
        "edit direct.bl4 {first} {second} --out direct.bl4"
    ));
    assert_eq!(folder.json("diff c.mod.ron direct.bl4")["identical"], true);
}

#[test]
fn a_mod_survives_saving_over_its_base() {
    let folder = Folder::with_demo();
    folder.run("edit in.bl4 --move-prop 0 0 0 1 --out in.bl4");
    let line = "edit in.bl4 --move-prop 0 0 0 1 --out in.bl4 --save-mod a.mod.ron";
    assert_has(
        &folder.run(line).messages,
        &["needs in.bl4 as it was opened"],
    );
    assert_eq!(folder.json("diff a.mod.ron in.bl4")["identical"], true);
}

#[test]
fn a_wrong_base_is_named_and_applied_only_on_request() {
    let folder = with_mod();
    folder.run("edit in.bl4 --move-prop 5 0 0 1 --out other.bl4");
    let line = "edit other.bl4 --apply a.mod.ron --out forced.bl4";
    folder.refuses(
        line,
        &["made for in.bl4 (hash", "other.bl4 (hash", "--any-base"],
    );
    folder.run(&format!("{line} --any-base"));
    folder.run(&format!("edit other.bl4 {EDITS} --out expected.bl4"));
    assert!(folder.read("forced.bl4") == folder.read("expected.bl4"));

    folder.run("edit other.bl4 --move-prop 0 0 0 1 --save-mod b.mod.ron");
    folder.write("other.bl4", &DEMO);
    folder.refuses("info b.mod.ron", &["made for other.bl4", "--any-base"]);
    folder.run("info b.mod.ron --any-base");
    fs::remove_file(folder.path("other.bl4")).unwrap();
    folder.refuses("info b.mod.ron", &["other.bl4", "not beside it"]);
}

#[test]
fn a_mistake_is_placed_and_nothing_is_written() {
    let folder = with_mod();
    let good = String::from_utf8(folder.read("a.mod.ron")).unwrap();
    for (old, new, words) in [
        ("degrees:", "degree:", ["line 7, column 31", "`degree`"]),
        ("light:0", "light:999", ["line 9, column 9", "no light:999"]),
        (
            "Remove(",
            &"Follow(".repeat(9999),
            ["line 9", "nested too deeply"],
        ),
        ("version: 1", "version: 2", ["version 2", "newer Chicane"]),
    ] {
        folder.write("bad.mod.ron", good.replace(old, new).as_bytes());
        for line in [
            "edit in.bl4 --apply bad.mod.ron -o x.bl4",
            "info bad.mod.ron",
        ] {
            folder.refuses(line, &["bad.mod.ron", words[0], words[1]]);
        }
    }
}

#[test]
fn a_track_and_a_mod_are_not_mistaken_for_each_other() {
    let folder = with_mod();
    folder.refuses("edit in.bl4 --save-mod in.bl4", &["mod's ends in .mod.ron"]);
    folder.refuses(
        "edit in.bl4 --out x.bl4 --save-mod y.bl4",
        &["mod's ends in .mod.ron"],
    );
    folder.refuses(
        "edit a.mod.ron --apply in.bl4 -o x.bl4",
        &["in.bl4", "a track, not a mod"],
    );
    assert!(folder.read("in.bl4") == *DEMO);
}
