//! One document of each sort, as a file, with a thing in it to work on.

use std::{fs, path::PathBuf, sync::Arc};

use chicane_demo::World;
use chicane_document::{Document, Template};
use chicane_scene::{DVec3, Edit, Id, Kind};
use chicane_terrain::Profile;
use tempfile::TempDir;

use super::{Editor, stunts};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Pod,
    Map,
    Tiles,
    World,
    Stunts,
    Level,
}

fn from_template(template: Template) -> Document {
    Document::from_template(template, "chicane").unwrap()
}

impl Sort {
    fn file(self) -> (&'static str, Vec<u8>) {
        let with_cone = |mut map: Document| {
            let scene = map.content().read_scene();
            let (start, ahead) = scene.routes[0].start.unwrap();
            let at = start - ahead * 12.0;
            map.edit(&Edit::create("prop", at, [("model", "cone".into())]))
                .unwrap();
            ("ma carte é.chicane", map.content().encode())
        };
        match self {
            Self::Pod => (
                "ma piste é.bl4",
                include_bytes!("../../fixtures/canyon.bl4").into(),
            ),
            Self::Map => with_cone(from_template(Template::Demo)),
            Self::Tiles => (
                "mes tuiles é.chicane",
                from_template(Template::Tiles).content().encode(),
            ),
            Self::World => {
                let mut world = World::default();
                (world.profile, world.seed) = (Profile::preset("tiny").unwrap(), 7);
                with_cone(Document::from_map(
                    world.map(|_| ()).unwrap(),
                    "World".into(),
                ))
            }
            Self::Stunts => ("tracks/mon anneau é.track", stunts::RING.into()),
            Self::Level => (
                "ma cour é.map",
                include_bytes!("../../fixtures/yard.map").into(),
            ),
        }
    }

    /// The editor on it with the move tool, and the file.
    pub fn open(self) -> (Editor, PathBuf) {
        let folder = Arc::new(TempDir::new().unwrap());
        if self == Self::Stunts {
            stunts::write(folder.path());
        }
        let (name, bytes) = self.file();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let mut editor = Editor::on_file(&path, folder);
        if self == Self::Tiles {
            editor.keys("Enter Ctrl+S").settle();
        }
        editor.keys("W");
        (editor, path)
    }

    /// Something that can be moved, copied and removed.
    pub fn thing(self, editor: &Editor) -> Id {
        let scene = editor.scene();
        match self {
            Self::Pod => Id::Prop(0),
            Self::Map | Self::World => *scene.ids(Kind::Entity).last().unwrap(),
            Self::Level => scene.ids(Kind::Piece)[1],
            Self::Tiles | Self::Stunts => {
                let is_straight = |&id: &Id| {
                    let (track, brick) = scene.brick(id).unwrap();
                    matches!(&*track.tile(brick).name, "straight" | "roadhoriz")
                };
                scene.ids(Kind::Tile).into_iter().find(is_straight).unwrap()
            }
        }
    }

    /// Its file as another program might have changed it, with the thing somewhere else.
    pub fn changed_file(self, editor: &Editor) -> Vec<u8> {
        if self == Self::Level {
            let level = String::from_utf8(self.file().1).unwrap();
            return level.replace("( 32 32 64 ", "( 32 32 96 ").into();
        }
        let (ids, by) = (vec![self.thing(editor)], DVec3::X * 40.0);
        let mut content = editor.document().content().duplicate();
        content
            .edit(&Edit::Move { ids, by }, &mut Default::default())
            .unwrap();
        content.encode()
    }
}

/// Makes a test of each sort from a function that takes one.
#[macro_export]
macro_rules! for_each_sort {
    ($test:ident) => {
        $crate::for_each_sort!($test: pod Pod, map Map, tiles Tiles, world World, stunts Stunts, level Level);
    };
    ($test:ident: $($name:ident $sort:ident),+) => {
        $(#[test]
        fn $name() {
            $test($crate::support::Sort::$sort);
        })+
    };
}
