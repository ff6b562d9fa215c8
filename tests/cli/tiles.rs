//! Building with tiles: each option of `edit`, on a map.

use super::*;

const TINY_SET: &str = include_str!("../../crates/map/tests/map/fixtures/tiny-set.ron");

/// It holds the template as `t.chicane`, whose start is at column 15 and row 15, facing north.
fn with_template() -> Folder {
    let folder = Folder::empty();
    folder.run("new t.chicane --template tiles");
    folder
}

fn column(list: &Value, key: &str) -> Vec<String> {
    let text = |it: &Value| it[key].as_str().map_or(it[key].to_string(), String::from);
    list.as_array().unwrap().iter().map(text).collect()
}

impl Folder {
    /// The names of the tiles in a column, such as `0/3/4`, after some edits of `t.chicane`.
    fn stack(&self, edits: &str, place: &str) -> Vec<String> {
        let list = self.json(&format!("edit t.chicane {edits} --list tiles:{place}"));
        column(&list, "tile")
    }
}

#[test]
fn the_template_has_a_start_and_room_to_build() {
    let folder = with_template();
    let list = |what: &str| folder.json(&format!("edit t.chicane --list {what}"));
    assert_eq!(
        (list("faults"), &list("grids")[0]["tiles"]),
        (json!([]), &json!(900))
    );
    assert_eq!(folder.stack("", "0/15/15"), ["start"]);
    assert_eq!(column(&list("cursors"), "side"), ["north", "south"]);
    let kinds = list("tile-kinds");
    let grass = column(&kinds, "id").iter().position(|it| it == "grass");
    assert_eq!(kinds[grass.unwrap()]["placed"], 897);

    let offers = list("offers");
    assert_has(
        &column(&offers, "kind").join(" "),
        &["straight", "corner", "ramp"],
    );
    let straight = &offers[0];
    assert_eq!(
        (&straight["id"], &straight["row"]),
        (&json!("straight"), &json!(14))
    );
    assert_eq!(column(&straight["add"], "tile"), ["straight", "dead-end"]);
    assert_eq!(column(&straight["remove"], "tile"), ["dead-end", "grass"]);
    let table = folder.run("edit t.chicane --list offers").out;
    assert_has(&table, &["corner:left", "Corner, left"]);

    folder.run("new t.BL4 --template tiles");
    assert!(folder.json("info t.BL4")["counts"]["faces"].as_u64() > Some(0));
}

#[test]
fn placing_refuses_no_boundary_and_saving_complains() {
    let folder = with_template();
    let saved = folder.run("edit t.chicane --place bridge 3 4 2 1 --out b.chicane");
    assert_eq!(
        saved.messages.matches("warning").count(),
        1,
        "{}",
        saved.messages
    );
    let faults = folder.json("edit b.chicane --list faults");
    assert_eq!(column(&faults, "side"), ["west", "east", "bottom"]);
    assert_eq!(faults[0]["id"], "tile:0/3/4/1");
    assert_eq!(
        folder.stack("--place corner:left 0 0 0 3", "0/0/0"),
        ["corner"]
    );

    let edit = |options: &str| format!("edit t.chicane {options} --out no.chicane");
    folder.refuses(&edit("--place loop 0 0 0 0"), &["t.chicane", "loop"]);
    folder.refuses(&edit("--place bridge -1 0 0 0"), &["outside the grid"]);
    folder.refuses(&edit("--extend bridge"), &["does not fit", "straight"]);
    folder.refuses(&edit("--cursor 2"), &["the open ends number 2"]);
    for wrong in [
        "--place bridge 0 0 0 4",
        "--place bridge 0.5 0 0 0",
        "--raise-land 3",
        "--grid x",
    ] {
        folder.exits(2, &edit(wrong));
    }
    folder.write("in.bl4", &DEMO);
    folder.refuses("edit in.bl4 --list offers", &["in.bl4", "no grid"]);
}

#[test]
fn an_offer_is_named_by_its_id_or_its_kind() {
    let folder = with_template();
    assert_eq!(folder.stack("--extend Fork", "0/15/14"), ["fork-left"]);
    let join = "--place straight+fork-right:join 3 3 0 0";
    assert_eq!(folder.stack(join, "0/3/3"), ["fork-right"]);
    let edit = |options: &str| format!("edit t.chicane {options} --out no.chicane");
    // A tile that does not fit is never swapped for another of its kind.
    folder.refuses(&edit("--extend bank"), &["bank does not fit"]);
    folder.refuses(&edit("--extend scenery"), &["no tile of the kind scenery"]);
    let twice = edit("--close-circuit --close-circuit");
    folder.refuses(&twice, &["already closed"]);
}

#[test]
fn a_tile_that_a_new_set_lacks_breaks_no_boundary() {
    let folder = with_template();
    let set = r#"(version: 1, name: "x", extends: "standard", tiles: [(name: "lane", like: "straight")])"#;
    folder.write("x.ron", set.as_bytes());
    folder
        .run("edit t.chicane --load-tile-set x.ron --extend lane --close-circuit --out t.chicane");
    folder.run("edit t.chicane --load-tile-set standard --out t.chicane");
    let problems = folder.json("check t.chicane");
    assert_eq!(column(&problems, "rule"), ["missing-tile", "open-road"]);
}

#[test]
fn a_box_of_tiles_is_moved_turned_copied_and_removed() {
    let folder = with_template();
    let road = "tile:0/15/14-16";
    assert_eq!(
        folder.stack(&format!("--move {road} 80 0 0"), "0/17/15"),
        ["start"]
    );
    assert_eq!(
        folder.stack(&format!("--turn {road} 90"), "0/14/15"),
        ["dead-end"]
    );
    assert_eq!(
        folder.stack(&format!("--remove {road}"), "0/15/15"),
        ["grass"]
    );
    folder.run(&format!(
        "edit t.chicane --save-assembly road.assembly.ron {road}"
    ));
    assert_eq!(
        folder.stack("--place-assembly road.assembly.ron -400 0 0", "0/5/15"),
        ["start"]
    );
    folder.refuses(
        "edit t.chicane --remove tile:0/28-30/0 --list tiles",
        &["30 columns"],
    );
}

#[test]
fn a_chosen_branch_is_followed() {
    let folder = with_template();
    let edits =
        "--extend fork-left --cursor 1 --extend straight --resize-grid 2 0 -1 0 --extend jump";
    assert_eq!(folder.stack(edits, "0/15/13"), ["jump"]);
    let offers = folder.json(&format!("edit t.chicane {edits} --list offers"));
    assert_eq!(
        (&offers[0]["column"], &offers[0]["row"]),
        (&json!(14), &json!(13))
    );
    let back = format!("{edits} --retract --extend corner");
    assert_eq!(folder.stack(&back, "0/15/13"), ["corner"]);
    assert_eq!(
        folder.stack("--extend jump --retract", "0/15/14"),
        ["dead-end"]
    );
    let gone = "edit t.chicane --cursor 1 --remove tile:0/15/15 --extend straight --list tiles";
    folder.refuses(gone, &["--cursor"]);
}

#[test]
fn land_is_shaped_by_its_corners() {
    let folder = with_template();
    let hill = "--raise-land '3-5,3-4 9,9'";
    assert_eq!(folder.stack(hill, "0/3/2"), ["hillside"]);
    assert_eq!(folder.stack("--lower-land 3,3", "0/3/3"), ["hollow"]);
    assert_eq!(folder.stack("--flood-land 3-4,3-4", "0/3/3"), ["water"]);
    assert_eq!(
        folder.json(&format!("edit t.chicane {hill} --list faults")),
        json!([])
    );
    folder.refuses(
        "edit t.chicane --flood-land 15-16,15-16 --out no.chicane",
        &["--flood-land"],
    );
}

#[test]
fn one_of_several_grids_is_chosen() {
    let folder = with_template();
    folder.run("edit t.chicane --add-grid 5 9 0 2000 0 --extend jump --out t.chicane");
    assert_eq!(folder.stack("", "1/2/3"), ["jump"]);
    assert_eq!(
        column(&folder.json("edit t.chicane --grid 1 --list tiles"), "id").len(),
        45
    );
    assert_eq!(
        folder.stack("--grid piece:0 --extend jump", "0/15/14"),
        ["jump"]
    );
    folder.refuses(
        "edit t.chicane --list offers",
        &["piece:0, piece:1", "--grid"],
    );
    folder.refuses("edit t.chicane --grid 2 --list offers", &["no grid 2"]);
}

#[test]
fn a_tile_set_is_written_out_loaded_followed_and_shared_in_a_mod() {
    let folder = with_template();
    folder.run("edit t.chicane --save-tile-set ours.ron");
    assert!(folder.read("ours.ron") == chicane_tiles::set::STANDARD.as_bytes());

    folder.write(
        "sets/tiny.ron",
        format!("\u{feff}{}", TINY_SET.replace('\n', "\r\n")).as_bytes(),
    );
    let load = "edit t.chicane --load-tile-set sets/tiny.ron";
    folder.refuses(
        &format!("{load} --out u.chicane"),
        &["tiny.ron", "sign.png"],
    );
    let dot = include_bytes!("../../crates/map/tests/map/fixtures/version-1/files/dot.png");
    folder.write("sets/SIGN.png", dot);
    folder.write("sets/huts/hut.mtl", b"newmtl thatch\nKd 1 1 0\n");
    let hut = "mtllib hut.mtl\nusemtl thatch\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n";
    folder.write("sets/huts/hut.obj", hut.as_bytes());
    folder.run(&format!(
        "{load} --place hut 1 1 0 0 --out u.chicane --save-mod u.mod.ron"
    ));
    assert_has(
        &folder.run("edit u.chicane --list materials").out,
        &["thatch", "sign.png"],
    );
    assert_eq!(folder.json("diff u.chicane u.mod.ron")["identical"], true);

    let reload = "edit u.chicane --reload-tile-sets --out u.chicane";
    assert_has(&folder.run(reload).messages, &["changed nothing"]);
    folder.write("sets/tiny.ron", b"(version: 1,\n nmae: 3)");
    folder.refuses(reload, &["tiny.ron", "line 2", "nmae"]);
    folder.write(
        "sets/tiny.ron",
        TINY_SET.replace("\"hut\"", "\"shed\"").as_bytes(),
    );
    assert_has(
        &folder.run(reload).messages,
        &["has no tile \"hut\"", "placeholder"],
    );
    let grids = folder.json("edit u.chicane --load-tile-set standard --list grids");
    assert_eq!(grids[0]["set"], "standard");
}

#[test]
fn a_figure_of_eight_is_built_over_a_viaduct_and_closed() {
    let folder = with_template();
    let steps = "straight straight corner:left straight straight corner:left corner:left ramp bridge bridge bridge";
    let steps = Vec::from_iter(steps.split(' ').map(|tile| format!("--extend {tile}")));
    let steps = steps.join(" ");
    let saved = folder.run(&format!(
        "edit t.chicane {steps} --close-circuit --out eight.chicane --save-mod eight.mod.ron"
    ));
    assert!(!saved.messages.contains("warning"), "{}", saved.messages);
    let list = |what: &str| folder.json(&format!("edit eight.chicane --list {what}"));
    assert_eq!(
        column(&list("tiles:0/15/13"), "tile"),
        ["viaduct", "bridge"]
    );
    assert_eq!(
        ["faults", "cursors", "offers"].map(list),
        [json!([]), json!([]), json!([])]
    );
    folder.refuses(
        "edit eight.chicane --close-circuit --list tiles",
        &["no road has an open end"],
    );

    // The mod holds the tiles that were picked, so no later repair can change it.
    let text = String::from_utf8(folder.read("eight.mod.ron")).unwrap();
    assert!(text.matches("Tiles(").count() == 12 && text.contains("\"pillar\""));
    folder.run("edit t.chicane --apply eight.mod.ron --out again.chicane");
    assert!(folder.read("again.chicane") == folder.read("eight.chicane"));
    let report = folder.json("drive eight.chicane --laps 1");
    assert_eq!(report["finished"], true);
    assert_eq!(report["valid"], json!([true]));
    assert_eq!(report["penalty_seconds"], json!([0.0]));
    assert_eq!(report["skipped_tiles"], json!([[]]));
}
