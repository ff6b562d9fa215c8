//! Maps as files and folders, and meshes that come from files.

mod folder;
mod gltf;
mod land;
mod obj;
mod package;
mod tiles;

use std::sync::Arc;

use chicane_map::{
    Map, MapError, Source,
    import::{self, Imported},
    source::{Block, Geometry, Material, Shape},
};
use chicane_scene::{Asset, Content, DVec3};

const PACKED: &[u8] = include_bytes!("../fixtures/version-1.chicane");
const DOT: &[u8] = include_bytes!("../fixtures/version-1/files/dot.png");

fn frozen() -> Map {
    chicane_map::package::unpack(PACKED).unwrap()
}

fn boxes(count: u32) -> Map {
    let mut source = Source::default();
    for number in 0..count {
        let position = DVec3::new((number % 100).into(), (number / 100).into(), 0.0) * 20.0;
        let block = Block {
            position,
            ..Block::default()
        };
        source.add_piece(Shape::Box(block).into());
    }
    Map::new(&source).unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, MapError>, words: &[&str]) {
    let message = result.err().expect("it was accepted").to_string();
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

fn mesh(name: &str, file: &[u8], beside: &[(&str, &[u8])]) -> Result<Imported, MapError> {
    let beside = beside.iter().map(|&(name, bytes)| Asset::new(name, bytes));
    let imported = import::mesh(&Asset::new(name, file), &Vec::from_iter(beside))?;
    Map::new(&imported.source).expect("what is imported fits a map");
    Ok(imported)
}

fn geometry(imported: &Imported) -> Geometry {
    let source = &imported.source;
    Geometry::read(&source.files[&source.models[&0].geometry]).unwrap()
}

fn material(imported: &Imported, number: u32) -> &Material {
    &imported.source.materials[&number]
}

/// For each triangle, its normal times its area.
fn areas(geometry: &Geometry) -> Vec<DVec3> {
    let point = |vertex: u32| DVec3::from(geometry.positions[vertex as usize].map(f64::from));
    let triangles = geometry.polygons.iter().flat_map(|it| {
        let second = it
            .fourth
            .map(|fourth| [it.corners[0], it.corners[2], fourth]);
        [it.corners].into_iter().chain(second)
    });
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a) / 2.0;
    triangles.map(|it| area(it.map(point))).collect()
}
