//! Maps: making, editing, comparing, unpacking, converting and installing them.

use super::*;

const FROZEN: &[u8] = include_bytes!("../../crates/map/tests/map/fixtures/version-1.chicane");
const DOT: &[u8] = include_bytes!("../../crates/map/tests/map/fixtures/version-1/files/dot.png");
const SLAB: &str = "mtllib slab.mtl\nv 0 0 0\nv 9 0 0\nv 9 0 -9\nv 0 0 -9\nusemtl ice\nf 1 2 3 4\n";
const LOOP: &str = "--add-closed-road '-90,-60,0 90,-60,0; 90, 60, 0 -90,60,0'";

/// It holds `in.chicane`, which has something of every sort, and `slab.obj`.
fn with_map() -> Folder {
    let folder = Folder::empty();
    folder.write("in.chicane", FROZEN);
    folder.write("slab.obj", SLAB.as_bytes());
    folder
}

fn column(list: &Value, field: &str) -> Value {
    let things = list.as_array().unwrap().iter();
    things.map(|thing| thing[field].clone()).collect()
}

#[test]
fn a_circuit_is_drawn_checked_compiled_and_installed() {
    let folder = install::with_game();
    folder.run("new oval.chicane");
    let road =
        folder.json(&format!("edit oval.chicane {LOOP} --out oval.chicane"))["added"][0].clone();
    let road = road.as_str().unwrap();
    let added = folder.run(&format!(
        "edit oval.chicane --add-route {road} --set rules laps 5 -o oval.chicane"
    ));
    assert_has(&added.messages, &["Added", "entity:", "route:0"]);
    folder.run("check oval.chicane");
    assert_eq!(
        folder.json("convert oval.chicane oval.bl4")["warnings"],
        json!([])
    );
    assert_eq!(
        column(&folder.json("info oval.bl4")["routes"], "name"),
        json!(["forward", "reverse"])
    );

    folder.run("install oval.chicane --game POD --name ALPHA");
    assert!(folder.read("POD/Data/Binary/Circuits/ALPHA.BL4") == folder.read("oval.bl4"));
    folder.run("install oval.chicane --game POD --add");
    assert_eq!(
        folder.json("install --list --game POD")["listed"][2]["laps"],
        5
    );
    folder.refuses(
        "edit oval.chicane --out other.bl4",
        &["other.bl4", "export"],
    );
    folder.refuses(
        "edit in.bl4 --out other.chicane",
        &["other.chicane", "export"],
    );
}

#[test]
fn info_and_the_manifest_agree() {
    let folder = with_map();
    folder.run("edit in.chicane --set map name 'Ça \"va\"' --out in.chicane");
    let (whole, manifest) = (
        folder.json("info in.chicane"),
        folder.json("info in.chicane --manifest"),
    );
    assert_eq!(
        (&whole["format"], &whole["identity"]["name"]),
        (&json!("chicane"), &json!("Ça \"va\""))
    );
    assert_eq!(
        whole["routes"],
        json!([{"name": "Sprint", "checkpoints": 1}])
    );
    for key in [
        "/format",
        "/hash",
        "/routes",
        "/identity",
        "/counts/pieces",
        "/counts/entities",
        "/counts/triangles",
    ] {
        assert_eq!(whole.pointer(key).unwrap(), manifest.pointer(key).unwrap());
    }
    // The number of a removed piece leaves a hole among the sectors.
    assert_eq!(
        [&whole["counts"]["pieces"], &whole["counts"]["sectors"]],
        [11, 11]
    );

    folder.write("cut.chicane", &folder.read("in.chicane")[..2000]);
    assert_eq!(folder.json("info cut.chicane --manifest"), manifest);
    folder.refuses("info cut.chicane", &["cut.chicane", "cut short"]);
    assert!(
        Folder::with_demo().json("info in.bl4")["counts"]
            .get("pieces")
            .is_none()
    );
}

#[test]
fn things_are_listed_by_sort_and_fields_by_type() {
    let folder = with_map();
    let pieces = folder.json("edit in.chicane --add bowl 0 -5 0 --list pieces");
    assert_eq!(
        [&pieces[1]["kind"], &pieces[11]["kind"], &pieces[11]["id"]],
        ["road", "bowl", "piece:12"]
    );
    for (kind, count) in [
        ("entities", 11),
        ("handles:1", 3),
        ("routes", 1),
        ("materials", 2),
        ("groups", 1),
        ("models", 1),
        ("map", 1),
        ("rules", 1),
        ("environment", 1),
    ] {
        assert_eq!(
            folder
                .run(&format!("edit in.chicane --list {kind}"))
                .out
                .lines()
                .count(),
            count + 1
        );
    }
    let types = ["entity", "material"].map(|kind| {
        column(
            &folder.json(&format!("edit in.chicane --fields {kind}")),
            "type",
        )
    });
    assert_has(
        &json!(types).to_string(),
        &["\"link\"", "\"links\"", "\"file\"", "\"flags\""],
    );

    let stock = &chicane_map::library().models[&0].name;
    let props = folder.json(&format!("edit in.chicane --add-prop '{stock}' 0 0 0 --add-prop wedge 1 0 0 --add-prop 0 2 0 0 --list props"));
    assert_eq!(
        column(&props, "model"),
        json!(["model:0", "model:1", "model:0", "model:0"])
    );
    folder.refuses(
        "edit in.chicane --add castle 0 0 0 -o x.chicane",
        &["castle", "ramp"],
    );
    for points in ["1,2,3", "1,2 3,4", "a,b,c d,e,f"] {
        assert_has(
            &folder
                .exits(
                    2,
                    &format!("edit in.chicane --add-road '{points}' -o x.chicane"),
                )
                .messages,
            &["POINTS"],
        );
    }
}

#[test]
fn a_mesh_is_imported_and_follows_its_file() {
    let folder = with_map();
    folder.write("maps/.keep", b"");
    let said = folder.run("edit in.chicane --remove piece:0,entity:6 --remove model:0 --import-mesh slab.obj 0 0 5 --out maps/a.chicane");
    assert_has(
        &said.messages,
        &["warning: slab.obj", "slab.mtl", "piece:12"],
    );
    assert_eq!(
        folder.json("edit maps/a.chicane --list models")[0]["source"],
        "../slab.obj"
    );
    folder.write("slab.obj", SLAB.replace('9', "30").as_bytes());
    folder.run("edit maps/a.chicane --reload-meshes --move piece:12 1 0 0 --reload-meshes --out maps/a.chicane");
    assert_eq!(
        folder.scene("maps/a.chicane").sectors[12].bounds.max.x,
        61.0
    );
    fs::remove_file(folder.path("slab.obj")).unwrap();
    folder.refuses(
        "edit maps/a.chicane --reload-meshes -o b.chicane",
        &["slab.obj", "no such file"],
    );
}

#[test]
fn groups_assemblies_and_attachments_work_and_make_a_mod() {
    let folder = with_map();
    folder.write("art/cover.png", &[DOT, b"more"].concat());
    folder.run("edit in.chicane --ungroup group:0 --group piece:0,piece:3 --save-assembly pair.assembly.ron group:1");
    folder.run("new new.chicane");
    folder.run("edit new.chicane --place-assembly pair.assembly.ron 0 0 9 --attach map previews art/cover.png --out a.chicane --save-mod a.mod.ron");
    let count = |name: &str| {
        folder.json(&format!("info {name}"))["counts"]["pieces"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(count("a.chicane"), count("new.chicane") + 2);
    assert!(folder.json("info a.chicane --manifest")["previews"]["cover.png"].is_object());
    folder.run("edit new.chicane --apply a.mod.ron --out b.chicane");
    assert!(folder.read("a.chicane") == folder.read("b.chicane"));
    folder.refuses(
        "edit in.chicane --apply a.mod.ron -o c.chicane",
        &["new.chicane", "--any-base"],
    );
    folder.refuses(
        "edit in.chicane --save-assembly in.chicane piece:0",
        &["assembly.ron"],
    );
    folder.refuses(
        "edit in.chicane --save-assembly b.assembly.ron piece:0 --remove piece:99",
        &["piece:99"],
    );
}

#[test]
fn diff_names_blobs_fields_and_the_hash() {
    let folder = with_map();
    folder.run("edit in.chicane --set map name Other --out named.chicane");
    let text = folder.run("diff in.chicane named.chicane").out;
    assert_has(
        &text,
        &[
            "content hash: the same",
            "changed blob map.ron: ",
            "name Version 1 -> Other",
        ],
    );

    folder.run("edit in.chicane --remove piece:4 --add ramp 0 0 0 --move handle:1/2 1 0 0 --out moved.chicane");
    let diff = folder.json("diff in.chicane moved.chicane");
    assert_eq!(diff["hash_changed"], true);
    let blob = |name: &str| {
        diff["blobs"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name)
    };
    assert_eq!(blob("pieces/4.ron").unwrap()["change"], "removed");
    assert!(blob("pieces/12.ron").unwrap()["new_bytes"].is_u64() && blob("pieces/3.ron").is_none());
    let text = folder.run("diff in.chicane moved.chicane").out;
    assert_has(
        &text,
        &[
            "removed piece:4",
            "added piece:12",
            "changed handle:1/2: position 16,20,0 -> 17,20,0",
        ],
    );
    assert!(
        !text.contains("piece:6") && !text.contains("side:"),
        "{text}"
    );
    assert_has(
        &folder.run("diff in.chicane in.chicane").out,
        &["identical"],
    );
}

#[test]
fn a_folder_packs_to_the_same_bytes_and_keeps_what_is_not_the_maps() {
    let folder = with_map();
    folder.write("git/.git/HEAD", b"ours");
    folder.run("convert in.chicane git");
    folder.run("convert git a.chicane");
    folder.run("convert a.chicane v1.2/");
    folder.run("convert v1.2 b.chicane");
    assert!(folder.read("a.chicane") == folder.read("b.chicane"));
    folder.run("convert git a.glb");
    assert_eq!(
        folder.json("verify git a.chicane in.chicane")["passed"],
        true
    );

    let strangers = [
        ".git/HEAD",
        "README.md",
        "files/dot.xcf",
        "pieces/notes.txt",
        "files/new.png",
    ];
    strangers
        .iter()
        .for_each(|name| folder.write(&format!("git/{name}"), b"ours"));
    folder.run("edit a.chicane --remove piece:4 --set map video none --out a.chicane");
    let done = folder.json("convert a.chicane git");
    assert_eq!(
        [&done["files"], &done["removed"]].map(|it| it.as_array().unwrap().len()),
        [2, 2]
    );
    assert!(
        !folder.path("git/pieces/4.ron").exists() && !folder.path("git/files/tour.webm").exists()
    );
    assert_eq!(folder.json("diff a.chicane git")["identical"], true);

    folder.write("new.png", &[DOT, b"more"].concat());
    folder.run("edit a.chicane --remove piece:3 --attach map previews new.png --out a.chicane");
    folder.refuses("convert a.chicane git", &["files/new.png", "in the way"]);
    assert!(folder.path("git/pieces/3.ron").exists());
    assert!(
        strangers
            .iter()
            .all(|name| folder.read(&format!("git/{name}")) == b"ours")
    );
    folder.refuses("convert a.chicane .", &["not a map's folder"]);
    folder.write("git/pieces/3.ron", b"(shape: Blob())");
    folder.refuses("convert git c.chicane", &["git", "pieces/3.ron", "Blob"]);
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_folder() {
    let folder = with_map();
    folder.run("convert in.chicane map");
    fs::rename(folder.path("map/files"), folder.path("mine")).unwrap();
    std::os::unix::fs::symlink(folder.path("mine"), folder.path("map/files")).unwrap();
    folder.refuses("convert map a.chicane", &["files/dot.png"]);
    folder.refuses("convert in.chicane map", &["link"]);
}

#[test]
fn a_mesh_converts_directly_and_exports_come_back() {
    let folder = with_map();
    assert_has(
        &folder.run("convert slab.obj slab.bl4").messages,
        &["warning", "slab.mtl"],
    );
    let scene = folder.scene("slab.bl4");
    assert!(
        scene
            .sectors
            .iter()
            .any(|it| it.bounds.max.x == 9.0 && it.bounds.max.y == 9.0)
    );
    folder.write("bad.obj", b"v 0 0 0\nf 1 2 3");
    folder.refuses("convert bad.obj bad.bl4", &["bad.obj", "line 2"]);

    folder.write(
        "road.chicane",
        &chicane_map::package::pack_source(&Default::default()),
    );
    folder.run(&format!("edit road.chicane {LOOP} --out road.chicane"));
    let faces = |name| {
        let mesh = folder.scene(name).sectors.remove(0);
        let triangles = mesh
            .faces
            .iter()
            .map(|it| (it.triangles().len(), it.collision));
        let solid = triangles.filter(|it| it.1 == chicane_scene::Collision::Road);
        (solid.map(|it| it.0).sum::<usize>(), mesh.bounds.max.round())
    };
    for name in ["out.glb", "out.gltf", "out.obj"] {
        folder.run(&format!("convert road.chicane {name}"));
        let warnings = folder.json(&format!("convert {name} back.chicane"))["warnings"].to_string();
        assert!(!warnings.contains("missing"), "{warnings}");
        assert_eq!(faces("back.chicane"), faces("road.chicane"), "{name}");
    }
}

#[test]
fn a_track_becomes_a_map() {
    let folder = Folder::empty();
    folder.run("new flat.bl4");
    folder.run("convert flat.bl4 flat.chicane");
    folder.run("convert flat.bl4 flat/");
    assert_eq!(folder.json("diff flat flat.chicane")["identical"], true);
    assert!(folder.json("info flat")["counts"]["pieces"].as_u64() > Some(0));
    assert_has(
        &folder.run("diff flat.bl4 flat.chicane").out,
        &["convert one"],
    );
}

#[test]
fn a_folder_is_edited_in_place_and_its_other_records_keep_their_comments() {
    let folder = with_map();
    folder.run("convert in.chicane git");
    let by_hand = ["git/chicane.ron", "git/pieces/3.ron", "git/rules.ron"].map(|name| {
        let text = String::from_utf8(folder.read(name)).unwrap();
        let text = format!("// Mine.\n{text}").replace('\n', "\r\n");
        folder.write(name, text.as_bytes());
        (name, text)
    });
    let done = folder.json("edit git --set map name Moved --remove piece:4 --out git");
    assert!(done["saved"].as_str().unwrap().ends_with("git"));
    folder.run("edit in.chicane --set map name Moved --remove piece:4 --out a.chicane");
    assert_eq!(folder.json("diff git a.chicane")["identical"], true);
    assert_eq!(folder.json("convert a.chicane git")["files"], json!([]));
    for (name, text) in by_hand {
        assert_eq!(folder.read(name), text.as_bytes());
    }
    assert_has(&folder.run("verify .").out, &["git: passed", "3 files"]);
    folder.run("convert git git.chicane/");
    folder.refuses("new git.chicane", &["git.chicane", "folder"]);
}

#[test]
fn saving_a_map_away_from_its_mesh_says_how_to_follow_it_again() {
    let folder = with_map();
    folder.write("maps/.keep", b"");
    let added = folder.json("edit in.chicane --import-mesh slab.obj 0 0 0 --out a.chicane");
    assert_has(&added["added"].to_string(), &["piece:12", "model:1"]);
    let quiet = folder.run("edit a.chicane --out b.chicane").messages;
    assert!(!quiet.contains("warning"), "{quiet}");
    let said = folder.run("edit a.chicane --out maps/a.chicane").messages;
    assert_has(&said, &["warning: model:1", "source to ../slab.obj"]);
    assert!(folder.read("a.chicane") == folder.read("maps/a.chicane"));
    folder.refuses("info slab.obj", &["slab.obj", "chicane convert"]);
}

#[test]
fn one_sort_is_listed_by_its_word() {
    let folder = Folder::empty();
    folder.run("new a.chicane");
    folder.run("edit a.chicane --add ramp 0 0 0 --add box 0 0 0 --add gate 0 0 0 --add repair-zone 0 0 0 --add light 0 0 0 --add light 0 0 9 -o a.chicane");
    for (word, id) in [
        ("boxes", "piece:1"),
        ("Gates", "entity:0"),
        ("repair-zones", "entity:1"),
        ("light:1", "entity:3"),
    ] {
        let list = folder.json(&format!("edit a.chicane --list {word}"));
        assert_eq!(column(&list, "id"), json!([id]));
        assert!(list[0]["position"].is_array());
    }
    assert_eq!(folder.json("edit a.chicane --list roads"), json!([]));
}
