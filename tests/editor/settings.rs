//! The files in the user's folder. `fixtures` holds each as version 1 wrote it; never change them.

use std::{fs, path::Path, sync::Arc};

use chicane_core::{Settings, ViewOptions};
use chicane_document::{Document, Template};
use chicane_tools::{BrushKind, Tool, ToolSettings};
use tempfile::TempDir;

use crate::support::*;

fn with_files(files: &[(&str, &str)]) -> Editor {
    let folder = Arc::new(TempDir::new().unwrap());
    fs::create_dir(folder.path().join("home")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join("home").join(name), text).unwrap());
    Editor::on(
        Document::from_template(Template::Empty, "BL3").unwrap(),
        folder,
    )
}

#[test]
fn the_files_of_version_1_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/editor/fixtures");
    let names = [
        "settings.ron",
        "workspace.ron",
        "tools.ron",
        "recent.ron",
        "bookmarks.ron",
    ];
    let texts = names.map(|name| fs::read_to_string(fixtures.join(name)).unwrap());
    let mut editor = with_files(&Vec::from_iter(
        names.into_iter().zip(texts.iter().map(String::as_str)),
    ));
    assert_eq!(editor.notices(), []);
    assert!(
        editor.shows("BELTANE.BL4")
            && !editor.shows("Outliner")
            && editor.get::<ViewOptions>().filtered
    );
    let tools = *editor.get::<ToolSettings>();
    assert_eq!(
        (tools.snap, tools.grid, tools.brush.kind, tools.brush.edge),
        (true, 0.5, BrushKind::Flatten, 4.0)
    );
    assert_near(
        editor.keys(".").settle().viewpoint().focus,
        point(10, 20, 3),
        0.01,
    );
    assert_eq!(*editor.keys("B").get::<Tool>(), Tool::Move, "B was unbound");
    assert_eq!(
        *editor.keys("G").get::<Tool>(),
        Tool::Brush,
        "G was taken from another command"
    );
}

#[test]
fn the_layout_is_remembered() {
    let mut editor = Editor::new();
    let edge = Vec2::new(editor.get::<View>().rect.min.x - 2.0, 300.0);
    let moved = editor
        .pull(edge, edge + Vec2::X * 90.0)
        .release()
        .settle()
        .get::<View>()
        .rect;
    assert!(moved.min.x > edge.x + 60.0);
    assert_eq!(editor.restart().get::<View>().rect, moved);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let files = [
        ("tools.ron", "(version: 2, data: 7)"),
        ("workspace.ron", "(version: 1,\ndata: (oops"),
    ];
    let mut editor = with_files(&files);
    assert!(editor.shows("tools.ron: it has version 2") && editor.shows("workspace.ron: line 2"));
    editor.keys("S").act(Action::ShowLog);
    for (name, text) in files {
        assert_eq!(
            fs::read_to_string(editor.folder.path().join("home").join(name)).unwrap(),
            text
        );
    }
}

#[test]
fn no_default_keys_clash_and_the_template_changes_none() {
    let settings = Settings::default();
    for &action in Action::ALL {
        settings
            .keys(action)
            .for_each(|key| assert_eq!(settings.action(key), Some(action), "{key}"));
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.ron");
    Settings::write_template(&path).unwrap();
    assert_eq!(
        fs::read_to_string(&path)
            .unwrap()
            .replace("        //", "")
            .parse(),
        Ok(settings)
    );
    assert!(
        Settings::write_template(&path).is_err(),
        "it never replaces a file"
    );
}

#[test]
fn settings_read_as_people_save_them_and_mistakes_are_named() {
    let read = |keys: &str| format!("(version: 1,\nkeys: {{{keys}}})").parse::<Settings>();
    let clean = read(r#"Undo: ["Ctrl+U"]"#).unwrap();
    assert_eq!(
        "\u{feff}\r\n(version: 1,\r\n\r\nkeys: {Undo: [\" ctrl + u \"],},)\r\n".parse(),
        Ok(clean)
    );
    for (keys, cause) in [
        (r#"Undo: ["Ctrl+Wibble"]"#, "names no key"),
        (r#"Undo: ["Hyper+U"]"#, "is not Ctrl, Shift or Alt"),
        (r#"Undone: ["U"]"#, "line 2"),
        (
            r#"Undo: ["U"], Redo: ["u"]"#,
            "U is given to both Undo and Redo",
        ),
    ] {
        assert!(read(keys).unwrap_err().contains(cause), "{keys}");
    }
}
