//! Problems, linked pictures, mod files, exports and installing, from the window.

use std::fs;

use chicane_document::{Document, Progress};
use chicane_persistence::{FileRequest, Prompt};
use chicane_reload::LinkedPictures;
use chicane_scene::Texture;

use crate::support::*;

fn lift(id: Id, height: f64) -> Edit {
    Edit::Move {
        ids: vec![id],
        by: DVec3::Z * height,
    }
}

#[test]
fn a_problem_appears_as_it_is_made_and_its_fix_is_one_step() {
    let mut editor = Editor::on_demo();
    editor.until("a clean check", |editor| editor.shows("No problems"));
    let stood = editor.position(Id::Prop(3));
    editor
        .edit(lift(Id::Prop(3), 9.0))
        .until("the problem", |editor| editor.shows("1 warning"));
    editor
        .click_words("1 warning")
        .settle()
        .click_words("prop:3")
        .settle();
    assert_eq!(editor.selection(), [Id::Prop(3)]);
    assert_near(editor.viewpoint().focus, stood, 12.0);

    editor
        .click_words("Fix")
        .until("a clean check", |editor| editor.shows("No problems"));
    assert_near(editor.position(Id::Prop(3)), stood, 0.5);
    assert_eq!(editor.steps().len(), 2);
}

#[test]
fn an_exported_page_follows_its_png() {
    let mut editor = Editor::new();
    let page = editor.place_of("Page 1").center();
    editor
        .move_to(page)
        .button(MouseButton::Right, true)
        .button(MouseButton::Right, false);
    editor
        .click_words("Export as PNG…")
        .frames(3)
        .save_file()
        .settle();
    assert!(editor.steps().is_empty());

    let path = editor.folder.path().join("TEST-page1.png");
    let mut picture = Texture::from_png(&fs::read(&path).unwrap()).unwrap();
    picture.rgba[..4].copy_from_slice(&[255, 0, 0, 255]);
    fs::write(&path, picture.to_png().unwrap()).unwrap();
    editor.until("the new texel", |editor| {
        editor.scene().textures[1].rgba == picture.rgba
    });
    assert_eq!(editor.steps(), ["Import TEST-page1.png as page 1"]);

    editor.act(Action::AddPage).open_file("TEST-page1.png");
    assert_eq!(editor.scene().pages, 3);
    assert_eq!(editor.scene().textures[2].rgba, picture.rgba);
}

/// An editor on a mod that lifts a prop by 7, saved from the history.
fn editor_on_a_mod() -> Editor {
    let mut editor = Editor::new();
    editor
        .edit(lift(Id::Prop(0), 7.0))
        .act(Action::SaveMod)
        .save_file()
        .settle();
    assert!(
        editor.document().is_modified(),
        "the track itself is not saved"
    );
    let path = editor.folder.path().join("TEST.mod.ron");
    editor
        .keys("Ctrl+Z")
        .send(FileRequest::Open(path))
        .frames(1)
        .settle();
    editor
}

#[test]
fn a_mod_reloads_as_it_is_typed_and_a_mistake_keeps_the_last_good_view() {
    let mut editor = editor_on_a_mod();
    let (path, height) = (editor.path(), |editor: &Editor| {
        editor.position(Id::Prop(0)).z
    });
    assert_eq!(
        (height(&editor), editor.steps()),
        (7.0, vec!["Move prop:0"])
    );

    let text = fs::read_to_string(&path).unwrap();
    let line = text.lines().position(|line| line.contains("Move")).unwrap() + 1;
    fs::write(&path, text.replace("Move", "Mvoe")).unwrap();
    editor.until("the mistake", |editor| {
        editor.shows(&format!("TEST.mod.ron: line {line}, column"))
    });
    assert_eq!(height(&editor), 7.0);

    fs::write(&path, text.replace("prop:0", "prop:1")).unwrap();
    editor.until("the mended mod", |editor| {
        editor.position(Id::Prop(1)).z == 7.0
    });
    assert_eq!(height(&editor), 0.0);
    assert_eq!(editor.get::<chicane_persistence::Unreadable>().0, None);
}

#[test]
fn a_mod_for_another_track_is_applied_only_on_request() {
    let folder = editor_on_a_mod().folder;
    let mut other = track::draft();
    other.name = "OTHER".into();
    let track = folder.path().join("TEST.BL4");
    fs::write(&track, other.write(chicane_pod::Variant::Bl4).unwrap()).unwrap();
    let mut editor = Editor::on_file(track, folder);
    for (answer, height) in [("Cancel", 0.0), ("Apply it anyway", 7.0)] {
        editor.act(Action::ApplyMod).open_file("TEST.mod.ron");
        assert!(editor.shows("it was made for TEST.BL4"));
        assert_eq!(
            editor.click_words(answer).settle().position(Id::Prop(0)).z,
            height
        );
    }
}

#[test]
fn the_track_is_exported_and_compared() {
    let mut editor = Editor::new();
    editor
        .edit(lift(Id::Prop(1), 7.0))
        .act(Action::Export)
        .save_file()
        .settle();
    assert!(
        fs::read(editor.folder.path().join("TEST.glb"))
            .unwrap()
            .starts_with(b"glTF")
    );

    assert!(editor.frames(3).shows("cannot hold all of the track"));
    editor
        .click_words("Close")
        .act(Action::Export)
        .frames(3)
        .keys("Ctrl+A")
        .type_text("copy.bl3")
        .keys("Enter")
        .settle();
    let copy =
        Document::open(&editor.folder.path().join("copy.bl3"), &Progress::default()).unwrap();
    assert_eq!(copy.content().format(), "BL3");
    assert_eq!(
        copy.content().get(Id::Prop(1), "position"),
        Some(point(25, 25, 7).into())
    );

    let mut editor = Editor::new();
    editor
        .edit(lift(Id::Prop(1), 7.0))
        .act(Action::Compare)
        .open_file("TEST.BL4");
    assert!(
        editor
            .words()
            .any(|seen| seen.0.contains("prop:1") && seen.0.contains("position"))
    );
}

#[test]
fn the_track_is_installed_and_uninstalled() {
    let editor = Editor::new();
    let game = editor.folder.path().join("pod");
    let installed = game.join("DATA/binary/Circuits/test.bl3");
    fs::create_dir_all(installed.parent().unwrap()).unwrap();
    let original = track::draft().write(chicane_pod::Variant::Bl3).unwrap();
    fs::write(&installed, &original).unwrap();
    let workspace = format!("(version: 1, data: (game_folder: Some({game:?})))");
    fs::write(editor.folder.path().join("home/workspace.ron"), workspace).unwrap();

    let mut editor = editor.restart();
    editor
        .edit(lift(Id::Prop(1), 7.0))
        .act(Action::Install)
        .click_words("Install")
        .settle();
    let track = Document::open(&installed, &Progress::default()).unwrap();
    assert_eq!(track.content().format(), "BL3");
    assert_eq!(
        track.content().get(Id::Prop(1), "position"),
        Some(point(25, 25, 7).into())
    );
    editor.frames(3).click_words("Uninstall").settle();
    assert!(fs::read(&installed).unwrap() == original);
}

#[test]
fn a_mod_keeps_only_the_last_draft_of_a_picture_and_painting_on_asks_nothing() {
    let mut editor = editor_on_a_mod();
    let path = editor.folder.path().join("road.png");
    let paint = |editor: &mut Editor, red: u8| {
        let mut picture = editor.scene().textures[1].clone();
        picture.rgba[..4].copy_from_slice(&[red, 0, 0, 255]);
        fs::write(&path, picture.to_png().unwrap()).unwrap();
        if editor.get::<LinkedPictures>().path(1).is_none() {
            editor.get_mut::<LinkedPictures>().link(1, path.clone());
        }
        editor
            .until("the paint", |editor| {
                editor.scene().textures[1].rgba == picture.rgba
            })
            .settle();
    };
    paint(&mut editor, 255);
    paint(&mut editor, 0x84);
    let text = fs::read_to_string(editor.keys("Ctrl+S").settle().path()).unwrap();
    assert_eq!(text.matches("ImportPage").count(), 1, "{text}");

    paint(&mut editor, 255);
    assert!(!editor.document().is_modified());
    paint(editor.edit(lift(Id::Prop(1), 1.0)), 0x84);
    editor.send(FileRequest::CheckDisk).frames(1).settle();
    assert_eq!(editor.get::<Prompt>().0, None);
}

#[test]
fn a_change_that_was_declined_is_not_offered_again() {
    let mut editor = editor_on_a_mod();
    let path = editor.edit(lift(Id::Prop(1), 1.0)).path();
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace("7.0", "8.0"),
    )
    .unwrap();
    editor.until("the question", |editor| editor.shows("Keep my edits"));
    editor.frames(3).click_words("Keep my edits");
    editor.send(FileRequest::CheckDisk).frames(1).settle();
    assert_eq!(editor.get::<Prompt>().0, None);
}
