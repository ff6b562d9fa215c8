//! The maps in Debian's packages of OpenArena, and what must hold for each once it is imported.

use std::{fs, path::PathBuf};

use chicane_convert::quake_entities;
use chicane_document::{Document, OpenOptions, Progress, read_bsp};
use chicane_map::Map;
use chicane_quake3::{bsp::Bsp, entities, pk3::Files, radiant};
use chicane_scene::{Collision, Content, DVec3, Edit, Id};

/// A pk3, and the name of a map in it.
pub type Named = (PathBuf, String);

pub fn folder() -> PathBuf {
    let root = std::env::var_os("CHICANE_QUAKE3").expect("CHICANE_QUAKE3 is set");
    PathBuf::from(root).join("usr/share/games/openarena/baseoa")
}

pub fn levels() -> Vec<Named> {
    let entries = fs::read_dir(folder()).unwrap();
    let mut levels = Vec::new();
    for path in entries.map(|it| it.unwrap().path()) {
        let mut files = Files::default();
        files.add_archive(&path).unwrap();
        levels.extend(files.maps().into_iter().map(|it| (path.clone(), it)));
    }
    levels.sort();
    levels
}

/// The name and text of each Radiant source.
pub fn sources() -> Vec<(String, Vec<u8>)> {
    let mut files = Files::default();
    (files.add_archive(&folder().join("z_oacmp-volume1-v3.pk3"))).unwrap();
    let names = files.names().filter(|it| it.ends_with(".map"));
    let read = |it: &str| (it.replace('/', "-"), files.read(it).unwrap().unwrap());
    names.map(read).collect()
}

pub fn options(name: &str) -> OpenOptions {
    let mut options = OpenOptions::default();
    (options.map, options.data) = (Some(name.into()), Some(folder()));
    options
}

pub fn check_level((path, name): &Named) {
    let document = Document::open_with(path, &options(name), &Progress::default()).unwrap();
    let map = Map::of(document.content()).unwrap();
    let bsp = Bsp::read(&read_bsp(path, &options(name)).unwrap().1).unwrap();
    assert!(*map.hull().unwrap() == bsp.hull(), "{name}");
    let game = quake_entities::of(map, 1.0);
    let classes = |list: Vec<entities::Entity>| {
        Vec::from_iter(list.iter().map(|it| it.class().to_lowercase()))
    };
    let written = classes(game.list.into_iter().map(|it| it.entity).collect());
    assert_eq!(
        written,
        classes(entities::read(&bsp.entities).unwrap()),
        "{name}"
    );
    assert!(game.is_original, "{name}");

    let mesh = &map.read_scene().sectors[0];
    let (mut agreeing, mut drawn) = (0, 0);
    for face in mesh.faces.iter().filter(|it| it.drawn) {
        let [a, b, c] = [0, 1, 2].map(|it| mesh.positions[face.corners[it] as usize]);
        let normal = DVec3::from(mesh.normals[face.corners[0] as usize].map(f64::from));
        agreeing += usize::from((b - a).cross(c - a).dot(normal) > 0.0);
        drawn += 1;
    }
    assert!(
        agreeing * 10 > drawn * 9,
        "{name}: {agreeing} of {drawn} face their normals"
    );
    assert!(
        mesh.faces.iter().any(|it| it.collision == Collision::Road),
        "{name}"
    );
}

pub fn check_source((name, text): &(String, Vec<u8>)) {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join(name);
    fs::write(&path, text).unwrap();
    let mut document = Document::open_with(&path, &options(name), &Progress::default()).unwrap();
    let objects = radiant::read(text).unwrap();
    let shapes: usize = objects
        .iter()
        .map(|it| it.brushes.len() + it.patches.len())
        .sum();
    let scene = document.content().read_scene();
    let shown = scene
        .sectors
        .iter()
        .filter(|it| !it.faces.is_empty())
        .count();
    assert!(shown * 100 >= shapes * 99, "{name}: {shown} of {shapes}");
    let (ids, by) = (vec![Id::Piece(0)], DVec3::Z * 8.0);
    document.edit(&Edit::Move { ids, by }).unwrap();
    let moved = document.content().read_scene().sectors[0].bounds.min;
    assert!(
        moved.abs_diff_eq(scene.sectors[0].bounds.min + by, 1e-6),
        "{name}"
    );
}
