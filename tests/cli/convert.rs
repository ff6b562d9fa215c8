//! `convert` on the command line.

use super::*;

#[test]
fn a_track_goes_to_another_variant_and_back() {
    let folder = Folder::with_demo();
    let printed = folder.run("convert in.bl4 OUT.Bl3");
    assert_has(&printed.out, &["BL3 has 256 colours"]);
    assert_eq!(printed.messages, "Wrote OUT.Bl3\n");
    assert_eq!(folder.json("info OUT.Bl3")["format"], "BL3");
    folder.run("convert OUT.Bl3 back.bl4");
    let (old, new) = (folder.scene("in.bl4"), folder.scene("back.bl4"));
    assert!((old.sectors, old.props, old.routes) == (new.sectors, new.props, new.routes));

    let same = json!({"files": ["same.BL4"], "backups": [], "lost": []});
    assert_eq!(folder.json("convert in.bl4 same.BL4"), same);
    assert!(folder.read("same.BL4") == *DEMO);
}

#[test]
fn every_file_of_an_export_is_listed_and_what_it_changes_is_kept() {
    let folder = Folder::with_demo();
    folder.write("out/my_track.mtl", b"mine");
    let report = folder.json("convert in.bl4 out/my_track.OBJ");
    let files = report["files"].as_array().unwrap();
    assert_eq!(
        fs::read_dir(folder.path("out")).unwrap().count(),
        files.len() + 1
    );
    assert!(
        files
            .iter()
            .all(|it| folder.path(it.as_str().unwrap()).is_file())
    );
    assert_has(report["lost"][0].as_str().unwrap(), &["lights", "the sky"]);
    assert_eq!(report["backups"].as_array().unwrap().len(), 1);

    folder.write("out/my_track.mtl", b"later");
    assert_eq!(
        folder.json("convert in.bl4 out/my_track.OBJ")["backups"],
        json!([])
    );
    assert_eq!(folder.read("out/my_track.mtl.orig"), b"mine");
    assert_ne!(folder.read("out/my_track.mtl"), b"later");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = Folder::with_demo();
    folder.write("a.mtl/file", b"");
    folder.write("part.bl4", &partly_readable());
    folder.refuses("convert in.bl4 a.fbx", &["a.fbx", "BL3", "glb"]);
    folder.refuses("convert none.bl4 a.glb", &["none.bl4", "no such file"]);
    folder.refuses("convert in.bl4 ./in.bl4", &["the file being converted"]);
    folder.refuses("convert in.bl4 a.obj", &["a.mtl", "folder"]);
    folder.refuses("convert in.bl4 none/a.glb", &["cannot save none/a.glb"]);
    let messages = folder.exits(1, "convert part.bl4 a.bl3").messages;
    assert_has(&messages, &["part.bl4", "was not understood"]);
    folder.run("convert part.bl4 a.glb");
    folder.exits(2, "convert in.bl4");

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("in.bl4", folder.path("link.bl3")).unwrap();
        folder.refuses("convert in.bl4 link.bl3", &["the file being converted"]);
    }
    assert!(folder.read("in.bl4") == *DEMO);
}
