//! `new`, `info`, `verify` and the listings.

use std::process::Stdio;

use super::*;

#[test]
fn new_makes_the_format_that_the_extension_names() {
    let folder = Folder::empty();
    for extension in ["BL3", "bl4", "Bl6", "bl7", "bl8", "bl9"] {
        folder.run(&format!("new track.{extension}"));
        let info = folder.json(&format!("info track.{extension}"));
        assert_eq!(info["format"], extension.to_uppercase());
    }
    folder.run("new demo.bl4 --template Demo");
    let demo = Template::Demo.build(chicane_pod::Variant::Bl4).unwrap();
    assert!(folder.read("demo.bl4") == demo && folder.read("track.bl4") != demo);
    folder.refuses("new track.png", &["track.png", "BL4"]);
    folder.refuses("new track", &["extension"]);
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let folder = Folder::empty();
    let path = |name: &str| format!("'Mes pistes/été 日本/{name}'");
    folder.write("Mes pistes/été 日本/à moi.bl4", &DEMO);
    let [track, changes, map, mesh] = [
        "à moi.bl4",
        "mon saut.mod.ron",
        "ma carte.chicane",
        "mon décor.obj",
    ]
    .map(path);
    folder.run(&format!(
        "edit {track} --move-prop 0 1 0 0 --save-mod {changes}"
    ));
    folder.run(&format!("edit {changes} --out {track}"));
    assert!(folder.read("Mes pistes/été 日本/à moi.bl4.orig") == *DEMO);
    assert!(folder.read("Mes pistes/été 日本/à moi.bl4") != *DEMO);
    folder.run(&format!("verify {}", path("")));
    folder.run(&format!("new {map} --template tiles"));
    folder.run(&format!("convert {map} {mesh}"));
    let back = path("à nouveau.chicane");
    let messages = folder.run(&format!("convert {mesh} {back}")).messages;
    assert!(!messages.contains(".mtl"), "{messages}");
    folder.run(&format!("convert {map} {}", path("dépliée/")));
    let hash = |file: &str| folder.json(&format!("info {file}"))["hash"].clone();
    assert_eq!(hash(&path("dépliée")), hash(&map));
}

#[test]
fn completions_name_the_commands_and_the_edits() {
    for shell in ["bash", "fish", "powershell", "zsh"] {
        let script = Folder::empty().run(&format!("completions {shell}")).out;
        assert_has(&script, &["uninstall", "move-prop", "any-base"]);
    }
}

#[test]
fn info_counts_what_the_track_holds() {
    let folder = Folder::with_demo();
    let (scene, info) = (folder.scene("in.bl4"), folder.json("info in.bl4"));
    for kind in ["sectors", "faces", "vertices", "props", "lights"] {
        let listed = folder.json(&format!("edit in.bl4 --list {kind}"));
        assert_eq!(info["counts"][kind], listed.as_array().unwrap().len());
    }
    let faces = scene.sectors.iter().flat_map(|sector| &sector.faces);
    let triangles: usize = faces.map(|face| face.vertices().len() - 2).sum();
    assert_eq!(info["counts"]["triangles"], triangles);
    let checkpoints = scene.routes[0].checkpoints.len();
    let forward = json!({ "name": "forward", "checkpoints": checkpoints });
    assert_eq!(info["routes"][0], forward);
    let text = folder.run("info in.bl4").out;
    assert_has(
        &text,
        &["BL4", &format!("triangles  {triangles}"), "forward"],
    );
}

#[test]
fn a_listing_shows_the_edits_before_it_and_writes_nothing() {
    let folder = Folder::with_demo();
    let line = "edit in.bl4 --set prop:1 position -1,2.5,3 --list props";
    let prop = &folder.json(line)[1];
    assert_eq!([&prop["id"], &prop["kind"]], ["prop:1", "prop"]);
    assert_eq!(prop["position"], json!([-1, 2.5, 3]));
    let table = folder.run(line).out;
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows[0].find("position"), rows[2].find("-1,2.5,3"));
    assert!(folder.names() == ["in.bl4"] && folder.read("in.bl4") == *DEMO);
}

#[test]
fn fields_are_described_with_type_range_and_certainty() {
    let folder = Folder::with_demo();
    let fields = folder.json("edit in.bl4 --fields face");
    let mut fields = fields.as_array().unwrap().iter();
    let surface = fields.find(|field| field["name"] == "surface").unwrap();
    assert_eq!(
        [&surface["type"], &surface["certainty"]],
        ["integer", "unknown"]
    );
    assert_eq!([&surface["min"], &surface["max"]], [0, 255]);
    let text = folder.run("edit in.bl4 --fields face").out;
    let help = surface["help"].as_str().unwrap();
    assert_has(&text, &["surface: a whole number from 0 to 255", help]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with_demo();
    for line in [
        "edit in.bl4 --list faces",
        "info in.bl4 --json",
        "verify in.bl4",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(PROGRAM);
        command.current_dir(&folder.0).args(line.split(' '));
        let output = command
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}"
        );
    }
}

#[test]
fn verify_searches_folders_and_names_nothing_above_them() {
    let folder = Folder::empty();
    for name in [
        "disc/b.Bl4",
        "disc/C.BL4",
        "disc/a/z.bl4",
        "disc/readme.txt",
    ] {
        folder.write(name, &DEMO);
    }
    let line = format!("verify '{}'", folder.path("disc").display());
    let report = folder.json(&line);
    let files = report["files"].as_array().unwrap();
    let names: Vec<_> = files.iter().map(|file| &file["name"]).collect();
    assert_eq!(names, ["a/z.bl4", "b.Bl4", "C.BL4"]);
    assert_eq!(files[0]["size"], DEMO.len());
    assert_eq!(
        files[0]["edits"].as_array().unwrap().len(),
        22,
        "{}",
        files[0]
    );

    folder.write("disc/cut.bl4", &DEMO[..99_999]);
    let text = folder.exits(1, &line).out;
    let summary = "4 files: 3 passed, 0 partly read, 1 failed";
    assert_has(&text, &["cut.bl4: FAILED", "truncated", "SHA-256", summary]);
    assert_has(&text, &[env!("CARGO_PKG_VERSION"), std::env::consts::OS]);
    assert!(!text.contains(folder.0.path().to_str().unwrap()));
    assert_eq!(fs::read_dir(folder.path("disc")).unwrap().count(), 5);
}

#[test]
fn verify_fails_without_a_track() {
    let folder = Folder::with_demo();
    folder.write("bare/readme.txt", b"no tracks here");
    assert_has(
        &folder.exits(1, "verify in.bl4 bare").out,
        &["bare: no track"],
    );
    assert_has(&folder.exits(1, "verify lost.bl4").out, &["no such file"]);
}

#[test]
fn a_partly_read_track_warns_and_can_be_edited_but_fails_verify() {
    let folder = Folder::empty();
    folder.write("odd.bl4", &partly_readable());
    let printed = folder.run("edit odd.bl4 --move-prop 0 0 0 1 --out new.bl4");
    assert_has(&printed.messages, &["warning: odd.bl4"]);
    let [old, new] = ["odd.bl4", "new.bl4"].map(|name| folder.scene(name).props[0].position);
    assert_eq!(new.z, old.z + 1.0);
    assert_eq!(folder.json("info odd.bl4")["fully_read"], false);
    assert_has(&folder.exits(1, "verify .").out, &["odd.bl4: PARTLY READ"]);
}

#[cfg(not(feature = "editor"))]
#[test]
fn a_build_with_no_window_says_so() {
    for line in ["", "in.bl4", "render in.bl4 --out x.png --eye -1 2 3"] {
        Folder::with_demo().refuses(line, &["no window"]);
    }
}
