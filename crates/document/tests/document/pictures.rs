//! The pictures and other tracks that mods name.

use chicane_document::{Abandoned, Journal, read_asset};
use chicane_scene::{Asset, Texture};

use super::{
    mods::{refusal, text, with_mod},
    outside::{PATIENCE, watch},
    *,
};

/// A page of one colour, which every variant can hold exactly.
fn png(colour: [u8; 3]) -> Vec<u8> {
    let mut page = Texture::default();
    (page.width, page.height) = (256, 256);
    page.rgba = [&colour[..], &[255]].concat().repeat(256 * 256);
    page.to_png().unwrap()
}

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn import(page: u32, name: &str, colour: [u8; 3]) -> Edit {
    let picture = Asset::new(name, png(colour));
    Edit::ImportPage { page, picture }
}

fn colour(document: &Document, page: usize) -> [u8; 3] {
    let scene = document.content().read_scene();
    *scene.textures[page].rgba.first_chunk().unwrap()
}

#[test]
fn pictures_are_copied_beside_the_mod_and_replace_nothing() {
    let (folder, _, mut document) = opened();
    fs::write(folder.path().join("Road.PNG"), "precious").unwrap();
    for (page, colour) in [(0, RED), (1, GREEN), (2, RED)] {
        let edit = import(page, "../elsewhere/road.png", colour);
        document.edit(&edit).unwrap();
    }
    let path = folder.path().join("a.mod.ron");
    // The second save finds the pictures of the first.
    for _ in 0..2 {
        let saved = save(&mut document, &path).unwrap();
        let needs = "Whoever opens it needs track.bl4, road-2.png, road-3.png";
        assert_eq!(saved.needs(), Some(needs));
        assert!(bytes(&open(&path)) == bytes(&document));
    }
    assert_eq!(text(&folder.path().join("Road.PNG")), "precious");
}

#[test]
fn a_repainted_picture_reloads_its_mod() {
    let (folder, path) = with_mod(r#"ImportPage(page: 1, picture: (file: "Art\\ROAD.png"))"#);
    let picture = folder.path().join("art/road.png");
    fs::create_dir(picture.parent().unwrap()).unwrap();
    fs::write(&picture, png(RED)).unwrap();
    let mut document = open(&path);
    let (_watcher, calls) = watch(&path);

    fs::write(&picture, &png(BLUE)[..100]).unwrap();
    calls.recv_timeout(PATIENCE).unwrap();
    let error = document.prepare_reload().unwrap().run().err().unwrap();
    assert!(error.to_string().contains("line 2, column 1"), "{error}");
    assert_eq!(colour(&document, 1), RED);

    fs::write(&picture, png(BLUE)).unwrap();
    reload(&mut document);
    assert!(colour(&document, 1) == BLUE && !document.is_modified());
    document.undo();
    assert_eq!(colour(&document, 1), RED);
}

#[test]
fn a_picture_with_a_hash_must_have_it() {
    let (folder, path) = with_mod(r#"AddPage(picture: (file: "a.png", hash: "0123"))"#);
    fs::write(folder.path().join("a.png"), png(RED)).unwrap();
    let error = refusal(&path).to_string();
    assert!(error.contains("needs a.png (hash 0123)"), "{error}");
}

#[test]
fn recovered_work_still_has_its_pictures() {
    let ((folder, _, mut document), recovery) = (opened(), tempfile::tempdir().unwrap());
    document.edit(&import(0, "gone.png", GREEN)).unwrap();
    drop(Journal::start(recovery.path(), &document));
    let mut recovered = Abandoned::find(recovery.path())[0].recover().unwrap();
    let path = folder.path().join("a.mod.ron");
    save(&mut recovered, &path).unwrap();
    assert_eq!(colour(&open(&path), 0), GREEN);
}

#[test]
fn a_track_that_gave_a_model_is_named_and_never_copied() {
    let ((folder, _, mut document), elsewhere) = (opened(), tempfile::tempdir().unwrap());
    let other = elsewhere.path().join("other.bl4");
    fs::write(&other, demo_with(&[lift(0, 1.0)])).unwrap();
    let from = read_asset(&other).unwrap();
    document.edit(&Edit::CopyModel { from, model: 1 }).unwrap();
    let path = folder.path().join("a.mod.ron");
    let saved = save(&mut document, &path).unwrap();
    assert!(saved.needs().unwrap().ends_with("track.bl4, other.bl4"));
    assert_eq!(names_in(folder.path()), ["a.mod.ron", "track.bl4"]);
    assert!(refusal(&path).to_string().contains("other.bl4 (hash "));

    let found = open_with(&path, |it| it.folders.push(elsewhere.path().into()));
    assert!(bytes(&found) == bytes(&document));
    fs::rename(other, folder.path().join("renamed.bl4")).unwrap();
    assert!(bytes(&open(&path)) == bytes(&document));
}

#[test]
fn a_mod_of_version_1_still_opens() {
    let (folder, path) = with_mod("");
    fs::write(&path, include_str!("version-1.mod.ron")).unwrap();
    fs::write(folder.path().join("page.png"), png(RED)).unwrap();
    let base = folder.path().join("version-1.bl4");
    fs::write(&base, include_bytes!("version-1.bl4")).unwrap();
    let document = open(&path);
    assert_eq!(labels(&document).len(), 27);
    let [old, new] = [&open(&base), &document].map(|it| it.content().read_scene());
    let counts = |it: &chicane_scene::Scene| [it.props.len(), it.models.len(), it.pages];
    assert_eq!(counts(&new), counts(&old).map(|count| count + 1));
    // The same mod gives the same bytes in every release.
    assert_eq!(
        chicane_scene::hash(&bytes(&document)),
        "09d0756c7aec4b1afef9502b55519795d1fed68053d30bb6e5b677516b96cb4b"
    );
    assert_eq!(colour(&document, 0), RED);
}
