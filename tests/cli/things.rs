//! The options that add and remove things, edit the race, and bring in pages and models.

use chicane_scene::{Kind, Texture};

use super::*;

/// The things that `--list` finds in the file that some options make of the demo circuit.
#[track_caller]
fn listed(options: &str, kind: &str) -> Vec<Value> {
    let folder = Folder::with_demo();
    folder.run(&format!("edit in.bl4 {options} --out out.bl4"));
    let list = folder.json(&format!("edit out.bl4 --list {kind}"));
    list.as_array().unwrap().clone()
}

#[track_caller]
fn positions(options: &str, kind: &str) -> Vec<[f64; 3]> {
    let position = |thing: Value| serde_json::from_value(thing["position"].clone()).unwrap();
    listed(options, kind).into_iter().map(position).collect()
}

#[test]
fn every_kind_is_listed_with_its_fields() {
    let folder = Folder::with_demo();
    // The kinds from `Map` on are those of maps.
    for kind in Kind::ALL.iter().filter(|&&kind| kind < Kind::Map) {
        let things = folder.json(&format!("edit in.bl4 --list {}", kind.plural()));
        let first = things[0]
            .as_object()
            .unwrap_or_else(|| panic!("no {kind:?}"));
        assert!(first["kind"] == kind.name() && first.len() > 2, "{first:?}");
        let fields = folder
            .run(&format!("edit in.bl4 --fields {}", kind.name()))
            .out;
        assert_has(
            &fields,
            &Vec::from_iter(first.keys().skip(2).map(String::as_str)),
        );
    }
}

#[test]
fn a_listing_can_be_narrowed_by_the_start_of_its_ids() {
    let folder = Folder::with_demo();
    let count = |kind: &str| {
        let things = folder.json(&format!("edit in.bl4 --list {kind}"));
        things.as_array().unwrap().len()
    };
    assert_eq!(
        count("faces:1"),
        folder.scene("in.bl4").sectors[1].faces.len()
    );
    assert_eq!(count("points:Reverse/hard/") * 6, count("points"));
    assert_eq!(count("prop:1"), 1);
    folder.refuses("edit in.bl4 --list points:easy", &["point:forward/easy/12"]);
}

#[test]
fn things_are_added_under_the_id_that_is_printed_and_removed_again() {
    let model = Folder::with_demo().scene("in.bl4").models[1]
        .name
        .to_uppercase();
    for (option, field, value) in [
        (format!("--add-prop {model}"), "model", json!(1)),
        ("--add-prop 2".into(), "model", json!(2)),
        ("--add-light".into(), "kind", json!("light")),
        ("--add-sound 7".into(), "number", json!(7)),
        ("--add-animation 0".into(), "clip", json!(0)),
        ("--add-repair-zone".into(), "centre", json!([10, -20, 3])),
    ] {
        let folder = Folder::with_demo();
        let line = format!("edit in.bl4 {option} 10 -20 3 --out out.bl4");
        let added = folder.json(&line)["added"].clone();
        let [Value::String(id)] = &added.as_array().unwrap()[..] else {
            panic!("{option} added {added}");
        };
        assert_has(&folder.run(&line).messages, &[&format!("Added {id}")]);
        let thing = &folder.json(&format!("edit out.bl4 --list {id}"))[0];
        assert_eq!(
            [&thing["position"], &thing[field]],
            [&json!([10, -20, 3]), &value]
        );
        folder.run(&format!("edit out.bl4 --remove {id} --out out.bl4"));
        assert_eq!(folder.json("diff in.bl4 out.bl4")["differences"], json!([]));
    }
}

#[test]
fn a_range_is_duplicated_or_removed() {
    let old = positions("", "props");
    let mut copies = positions("--duplicate prop:1-2 0 0 50", "props");
    copies.retain(|position| !old.contains(position));
    assert_eq!(copies, [old[1], old[2]].map(|[x, y, z]| [x, y, z + 50.0]));
    assert_eq!(positions("--remove prop:1-3,prop:0", "props"), old[4..]);
}

#[test]
fn points_and_nodes_are_inserted_and_copied_to_all_levels() {
    for kind in ["point", "node"] {
        let [forward, easy, hard] =
            ["forward/easy", "reverse/easy", "reverse/hard"].map(|it| format!("{kind}:{it}"));
        let mut expected = positions("", &hard);
        let halfway = positions(&format!("--insert {hard}/2"), &hard)[3];
        assert!((2.0 * halfway[0] - expected[2][0] - expected[3][0]).abs() < 1e-4);

        let insert = format!("--insert-at {hard}/2 1 -2 3");
        assert_eq!(positions(&insert, &easy), expected);
        expected.insert(3, [1.0, -2.0, 3.0]);
        let copy = format!("{insert} --copy-to-all-levels Reverse hard");
        assert_eq!(positions(&copy, &easy), expected);
        assert_eq!(positions(&copy, &forward), positions("", &forward));
    }
}

#[test]
fn things_follow_the_ground_unless_told_not_to() {
    for id in [
        "start:forward/0",
        "point:reverse/hard/5",
        "node:forward/easy/1",
        "prop:0",
    ] {
        let [x, y, z] = positions("", id)[0];
        let raise = format!("--raise {x} {y} 400 6");
        let rise = |options: &str| positions(options, id)[0][2] - z;
        assert!((rise(&raise) - 6.0).abs() < 0.1, "{id}");
        assert_eq!(rise(&format!("{raise} --no-follow")), 0.0, "{id}");
    }
}

#[test]
fn the_race_drops_back_onto_the_road() {
    for id in [
        "start:reverse/3",
        "point:forward/hard/40",
        "node:reverse/easy/2",
        "plane:forward/1",
    ] {
        let dropped = positions(&format!("--move {id} 0 0 3 --drop {id}"), id);
        assert!(
            (dropped[0][2] - positions("", id)[0][2]).abs() < 0.2,
            "{id}"
        );
    }
}

#[test]
fn stale_bounds_are_worked_out_again() {
    let folder = Folder::with_demo();
    let sector = &folder.json("edit in.bl4 --list sector:0")[0];
    let corners = [&sector["bounds_min"], &sector["bounds_max"]];
    let numbers = corners.into_iter().flat_map(|it| it.as_array().unwrap());
    let stored = numbers.flat_map(|it| ((it.as_f64().unwrap() * 65536.0) as i32).to_le_bytes());
    let stored: Vec<_> = stored.collect();
    let stale = recoded(TRACK_KEY, |stream| {
        let at = stream.windows(24).position(|it| it == stored).unwrap();
        stream[at + 2] ^= 8;
    });
    folder.write("stale.bl4", &stale);
    assert_has(
        &folder.run("diff in.bl4 stale.bl4").out,
        &["sector:0: bounds_min"],
    );
    folder.run("edit stale.bl4 --recompute sector:0 --out out.bl4");
    assert!(folder.read("out.bl4") == *DEMO);
}

#[test]
fn pages_are_exported_imported_and_added() {
    let folder = Folder::with_demo();
    let old = folder.scene("in.bl4");
    folder.run("edit in.bl4 --export-page 2 two.png");
    let picture = Texture::from_png(&folder.read("two.png")).unwrap();
    assert!(picture.rgba == old.textures[2].rgba);
    folder.run("edit in.bl4 --import-page 0 two.png --add-page two.png --export-page 0 zero.png --save-mod a.mod.ron");
    let new = folder.scene("a.mod.ron");
    assert_eq!(new.pages, old.pages + 1);
    assert!(new.textures[0].rgba == picture.rgba && new.textures[old.pages].rgba == picture.rgba);
    assert!(folder.read("zero.png") == folder.read("two.png"));
    folder.refuses(
        "edit in.bl4 --export-page 0 in.bl4",
        &["does not end in .png"],
    );
}

#[test]
fn a_model_is_copied_from_another_track_and_placed() {
    let folder = Folder::with_demo();
    let model = folder.scene("in.bl4").models.remove(1);
    folder.run("new flat.bl3");
    let name = &model.name;
    folder.run(&format!("edit flat.bl3 --copy-model in.bl4 {name} --add-prop {name} 1 2 0 --out out.bl3 --save-mod a.mod.ron"));
    let scene = folder.scene("out.bl3");
    assert_eq!(scene.props[0].model, Some(0));
    assert_eq!(scene.models[0].mesh.positions, model.mesh.positions);
    assert_eq!(folder.json("diff a.mod.ron out.bl3")["identical"], true);
}
