//! Maps go through all that tracks do, though their buffers come and go.

use chicane_document::{Abandoned, Journal, read_mesh};
use chicane_map::{Map, package};
use chicane_scene::Content;

use super::*;

const FROZEN: &[u8] = include_bytes!("../../../map/tests/map/fixtures/version-1.chicane");

fn opened_map() -> (TempDir, PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.chicane");
    fs::write(&path, FROZEN).unwrap();
    let document = open(&path);
    (folder, path, document)
}

fn source(document: &Document) -> String {
    package::source_hash(Map::of(document.content()).unwrap())
}

/// One buffer comes, one goes and one changes.
fn rebuild(document: &mut Document) {
    let ids = vec![Id::Piece(4)];
    let edits = vec![
        Edit::create("box", DVec3::splat(50.0), []),
        Edit::Remove { ids },
        Edit::set([Id::Map], "name", "Rebuilt"),
    ];
    document.edit(&Edit::All(edits)).unwrap();
}

#[test]
fn an_outside_change_is_one_patch_that_can_be_undone() {
    let (_folder, path, mut document) = opened_map();
    let (before, mut other) = (source(&document), open(&path));
    let mut scene = document.content().read_scene();
    rebuild(&mut other);
    save(&mut other, &path).unwrap();
    reload(&mut document);
    assert_eq!(
        (source(&document), document.is_modified()),
        (source(&other), false)
    );
    let changes = document.take_changes();
    assert!(!changes.everything && changes.inserted().contains(&Id::Piece(12)));
    document.content().refresh(&mut scene, changes);
    assert!(scene == other.content().read_scene());
    assert!(document.undo() && source(&document) == before);
}

#[test]
fn a_map_that_becomes_a_track_on_disk_comes_back_by_undo() {
    let (folder, _, _) = opened_map();
    let path = folder.path().join("either");
    fs::write(&path, FROZEN).unwrap();
    let mut document = open(&path);
    let before = source(&document);
    fs::write(&path, &*DEMO).unwrap();
    reload(&mut document);
    assert_eq!(document.extension(), "BL4");
    assert!(document.undo() && source(&document) == before);
}

#[test]
fn unsaved_work_is_recovered_and_only_saving_bakes_light() {
    let home = tempfile::tempdir().unwrap();
    let mut document = Document::from_template(Template::Empty, "chicane").unwrap();
    let first = source(&document);
    let is_baked = |document: &Document| {
        let map = Map::of(document.content()).unwrap();
        map.baker().known(&map.read_scene()).is_whole()
    };
    let mut journal = Journal::start(home.path(), &document);
    document
        .edit(&Edit::create("ramp", DVec3::ZERO, []))
        .unwrap();
    journal.record(&document);
    drop(journal);
    assert!(!is_baked(&document));

    let mut recovered = Abandoned::find(home.path())[0].recover().unwrap();
    assert_eq!(source(&recovered), source(&document));
    assert!(recovered.undo() && source(&recovered) == first);
    save(&mut document, &home.path().join("new.chicane")).unwrap();
    assert!(is_baked(&document));
}

#[test]
fn saving_does_not_turn_a_map_into_a_track_or_back() {
    for ((folder, _, mut document), name) in [(opened_map(), "a.bl4"), (opened(), "a.chicane")] {
        let error = save(&mut document, &folder.path().join(name)).unwrap_err();
        assert!(error.to_string().contains("export it instead"), "{error}");
        assert_eq!(names_in(folder.path()).len(), 1);
    }
}

#[test]
fn a_mod_takes_its_meshes_along_and_outlives_a_new_packing_of_its_base() {
    let (folder, path, mut document) = opened_map();
    let art = tempfile::tempdir().unwrap();
    let mesh = art.path().join("slab.obj");
    fs::create_dir(art.path().join("more")).unwrap();
    fs::write(art.path().join("more/Slab.MTL"), "newmtl a\nKd 1 0 0").unwrap();
    let export = |width: u32| {
        let faces = format!("v 0 0 0\nv {width} 0 0\nv 0 0 -1\nusemtl a\nf 1 2 3");
        fs::write(&mesh, format!("mtllib more\\slab.mtl\n{faces}")).unwrap();
        read_mesh(&mesh).unwrap()
    };
    assert_eq!((export(1).paths.len(), export(1).warnings), (2, vec![]));
    document
        .edit(&export(1).import(Some(&path), DVec3::ZERO))
        .unwrap();
    let followed = document.followed_meshes().pop().unwrap();
    assert_eq!(
        followed.path.canonicalize().unwrap(),
        mesh.canonicalize().unwrap()
    );
    document.edit(&export(2).reload(&followed)).unwrap();

    let as_mod = folder.path().join("slab.mod.ron");
    save(&mut document, &as_mod).unwrap();
    let names = ["files-2", "map.chicane", "more", "slab.mod.ron", "slab.obj"];
    assert_eq!(names_in(folder.path()), names);
    drop(art);
    let repacked = package::pack_source(&package::unpack(FROZEN).unwrap());
    fs::write(&path, repacked).unwrap();
    let (mut again, text) = (open(&as_mod), fs::read(&as_mod).unwrap());
    assert_eq!(source(&again), source(&document));
    save(&mut again, &as_mod).unwrap();
    assert_eq!(fs::read(&as_mod).unwrap(), text);
}

#[test]
fn the_frozen_mod_of_a_map_makes_each_of_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let set =
        include_str!("../../../tiles/tests/fixtures/set-v1.ron").replace("\"post\"", "\"cone\"");
    let files: [(&str, &[u8]); 5] = [
        ("frozen.mod.ron", include_bytes!("version-1-map.mod.ron")),
        (
            "version-2.chicane",
            include_bytes!("../../../map/tests/map/fixtures/version-2.chicane"),
        ),
        (
            "dot.png",
            include_bytes!("../../../map/tests/map/fixtures/version-1/files/dot.png"),
        ),
        ("slab.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n"),
        ("set.ron", set.as_bytes()),
    ];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let document = open(&folder.path().join("frozen.mod.ron"));
    assert_eq!(labels(&document).len(), 11);
    for (id, field, value) in [
        (Id::Piece(0), "columns", "7"),
        (Id::Piece(0), "source", "set.ron"),
        (Id::Piece(1), "points", "0,200,0,90,200,0"),
        (Id::Piece(2), "group", "none"),
        (Id::Piece(3), "position", "5,6,7"),
        (Id::Route(0), "start", "entity:0"),
        // The map has the same bytes under this name.
        (Id::Environment, "sky_picture", "sign.png"),
    ] {
        assert_eq!(
            document.content().get(id, field).unwrap().to_string(),
            value
        );
    }
}
