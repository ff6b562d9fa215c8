//! Maps as glTF and OBJ, read back by the map's own importer.

use chicane_convert::export;
use chicane_map::{
    Map, import, library,
    source::{Geometry, Purpose},
};
use chicane_scene::{Asset, Bounds, DVec3};
use serde_json::Value;

use crate::build::*;

fn map() -> Map {
    let mut source = library().clone();
    source.identity.metres_per_unit = 0.5;
    source.next.piece = 3;
    add_box(
        &mut source,
        [20.0, 0.0, 0.0],
        [80.0, 40.0, 40.0],
        material("lava"),
    );
    add_box(&mut source, [20.0, 0.0, 0.0], [8.0; 3], material("rock"));
    add(
        &mut source,
        [20.0, 0.0, 0.0],
        Purpose::Prop {
            model: model("cone"),
            scale: 2.0,
        },
    );
    Map::new(&source).unwrap()
}

#[test]
fn a_map_comes_back_in_metres_with_its_pictures() {
    for name in ["a.glb", "a.gltf", "a.obj"] {
        let files = export(&map(), name.as_ref()).unwrap().files.into_iter();
        let files =
            Vec::from_iter(files.map(|(path, bytes)| Asset::new(path.to_string_lossy(), bytes)));
        let read = import::mesh(&files[0], &files[1..]).unwrap().source;
        let geometry = Geometry::read(&read.files[&read.models[&0].geometry]).unwrap();
        let bounds = Bounds::of(geometry.positions.iter().map(|it| it.map(f64::from).into()));
        assert!(
            bounds.min.abs_diff_eq(DVec3::new(-10.0, -10.0, 0.0), 1e-3),
            "{name}: {bounds:?}"
        );
        assert!(
            bounds.max.abs_diff_eq(DVec3::new(30.0, 10.0, 20.0), 1e-3),
            "{name}: {bounds:?}"
        );
        assert!(
            geometry.uvs.iter().any(|it| it[0].abs() > 1.5),
            "pictures repeat"
        );
        let lava = read
            .materials
            .values()
            .find(|it| it.name.contains("lava"))
            .unwrap();
        assert!(read.files[lava.picture.as_ref().unwrap()] == library().files["lava.png"]);
        assert!(lava.emissive != [0; 3], "{name}");
    }
}

#[test]
fn gltf_names_pieces_by_id_and_has_lit_materials() {
    let gltf: Value =
        serde_json::from_slice(&export(&map(), "a.gltf".as_ref()).unwrap().files[0].1).unwrap();
    let list = |name: &str| gltf[name].as_array().unwrap().iter();
    let shown = list("nodes").filter(|it| it["mesh"].is_u64());
    assert!(
        shown
            .map(|it| &it["extras"]["id"])
            .eq(["piece:3", "piece:4", "entity:0"].iter())
    );
    assert!(list("samplers").all(|it| it["wrapS"] == 10497));
    assert!(list("materials").any(|it| it["normalTexture"].is_object()));
    assert!(!gltf.to_string().contains("unlit"));
    assert!(list("meshes").all(|it| it["primitives"][0]["attributes"]["NORMAL"].is_u64()));
}
