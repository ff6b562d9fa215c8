//! Maps of Quake 3: choosing one in a pk3, testing on foot, and the way out of a leak.

use std::{collections::BTreeMap, fs, sync::Arc};

use chicane_core::{InputOwner, Overlay, Shape, colours};
use chicane_document::{Document, Template};
use chicane_drive_plugin::TestDrive;
use chicane_persistence::FileRequest;
use tempfile::TempDir;

use crate::support::*;

/// A floor with a spawn over it, as Radiant writes it. Nothing seals it.
const FLOOR: &str = r#"{
"classname" "worldspawn"
{
( -256 0 0 ) ( -256 1 0 ) ( -256 0 1 ) mine/floor 0 0 0 0.5 0.5 0 0 0
( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 ) mine/floor 0 0 0 0.5 0.5 0 0 0
( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) mine/floor 0 0 0 0.5 0.5 0 0 0
( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) mine/floor 0 0 0 0.5 0.5 0 0 0
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) mine/floor 0 0 0 0.5 0.5 0 0 0
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) mine/floor 0 0 0 0.5 0.5 0 0 0
}
}
{
"classname" "info_player_deathmatch"
"origin" "-100 0 24"
}
"#;

impl Editor {
    fn on_floor() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        fs::write(folder.path().join("floor.map"), FLOOR).unwrap();
        Self::on_file(folder.path().join("floor.map"), folder)
    }

    fn feet(&self) -> DVec3 {
        self.get::<TestDrive>().walker().expect("on foot").feet()
    }

    fn walk(&mut self) -> &mut Self {
        self.keys("Shift+F7");
        self.until("a walk", |it| it.get::<TestDrive>().walker().is_some())
    }
}

#[test]
fn the_keys_walk_and_jump_through_the_start_gate_and_edit_nothing() {
    let jump = Document::from_template(Template::Jump, "chicane").unwrap();
    let mut editor = Editor::on(jump, Arc::new(TempDir::new().unwrap()));
    let (view, bytes) = (editor.viewpoint(), editor.bytes());
    let spawn = editor.walk().frames(10).feet();
    editor.hold("W", true).frames(22).hold("W", false);
    let reached = editor.feet();
    assert!(
        reached.x > spawn.x + 250.0 && (reached.y - spawn.y).abs() < 1.0,
        "{reached}"
    );
    assert!(
        editor
            .get::<TestDrive>()
            .walker()
            .unwrap()
            .laps()
            .current()
            .is_some()
    );
    editor.hold("Space", true).frames(4).hold("Space", false);
    assert!(editor.feet().z > spawn.z + 20.0);
    assert_near(
        editor.viewpoint().eye(),
        editor.feet() + DVec3::Z * 50.0,
        6.0,
    );
    assert!(editor.shows("not Urban Terror's movement"));
    assert_near(editor.keys("R").frames(10).feet(), spawn, 1.0);

    editor.keys("Escape").settle();
    assert_eq!(*editor.get::<InputOwner>(), InputOwner::Nobody);
    assert_near(editor.viewpoint().eye(), view.eye(), 0.1);
    assert!(editor.bytes() == bytes);
    editor.send(Action::WalkFromSpawn).act(Action::Cancel);
    assert!(editor.get::<TestDrive>().walker().is_none(), "called off");
    editor.act(Action::RunOnFoot);
    assert!(editor.last_notice().starts_with("The autopilot finished"));
}

#[test]
fn a_radiant_map_opens_at_its_spawn_and_its_leak_is_drawn() {
    let mut editor = Editor::on_floor();
    assert_near(editor.viewpoint().eye(), point(-100, 0, 51), 1.0);
    editor.until("the leak", |editor| {
        let mut shapes = editor.get::<Overlay>().iter();
        shapes.any(|it| matches!(it.0, Shape::Line { .. }) && it.1 == colours::BROKEN)
    });
}

#[test]
fn a_pk3_of_several_maps_asks_which_and_its_textures_can_be_found_later() {
    let mut editor = Editor::on_floor();
    let exported = chicane_convert::export(editor.document().content(), "x.bsp".as_ref()).unwrap();
    let bsp = &exported
        .files
        .iter()
        .find(|it| it.0.ends_with("x.bsp"))
        .unwrap()
        .1;
    let pk3 = |files: &[(&str, &Vec<u8>)]| {
        let files = BTreeMap::from_iter(files.iter().map(|it| (it.0.into(), it.1.clone())));
        chicane_quake3::pk3::write(&files).unwrap()
    };
    let pack = editor.folder.path().join("pack.pk3");
    fs::write(
        &pack,
        pk3(&[("maps/first.bsp", bsp), ("maps/second.bsp", bsp)]),
    )
    .unwrap();
    editor.send(FileRequest::Open(pack)).frames(1).settle();
    editor.click_words("second").settle();
    assert_eq!(editor.document().name(), "second");
    assert!(editor.scene().sectors[0].lightmap.is_some());
    assert!(editor.document().losses().concat().contains("mine/floor"));

    let game = TempDir::new().unwrap();
    let mut picture = std::io::Cursor::new(Vec::new());
    (image::RgbImage::new(8, 8).write_to(&mut picture, image::ImageFormat::Tga)).unwrap();
    let textures = pk3(&[("textures/mine/floor.tga", picture.get_ref())]);
    fs::write(game.path().join("pak0.pk3"), textures).unwrap();
    editor.send(FileRequest::FindTextures(game.path().into()));
    editor.frames(1).settle();
    assert_eq!(editor.document().name(), "second");
    assert!(!editor.document().losses().concat().contains("mine/floor"));

    // The level is the backdrop, so a click takes nothing and Ctrl+click takes it.
    let floor = point(100, 0, 0);
    assert_eq!(editor.click(floor).selection(), []);
    editor.hold("Ctrl", true).click(floor).hold("Ctrl", false);
    assert_eq!(editor.selection(), [Id::Piece(0)]);

    editor.act(Action::AddGate).click(floor).settle();
    let gate = editor.selection()[0];
    assert_eq!(editor.field(gate, "width"), 192.0.into());
    assert_eq!(editor.field(gate, "angles"), DVec3::ZERO.into());
}
