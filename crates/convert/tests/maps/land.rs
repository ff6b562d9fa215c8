//! Maps with generated land, compiled, driven and exported.

use std::sync::{Arc, LazyLock};

use chicane_convert::{compile, export};
use chicane_map::{
    Map, Source, import,
    source::{Geometry, Purpose, Shape, Structure},
};
use chicane_pod::Variant;
use chicane_scene::{Asset, Bounds, ChunkId, Content, DVec3, Picker, Ray};

use crate::{build::*, promises::*};

static TINY: LazyLock<Map> = LazyLock::new(|| world(3, 512));

fn says(sentences: &[String], words: &str) -> bool {
    sentences.iter().any(|it| it.contains(words))
}

/// The tiny world, with a tunnel and a bridge whatever its own road has.
fn engineered() -> Source {
    let mut source = TINY.source().clone();
    let piece = Arc::make_mut(source.pieces.get_mut(&HIGHWAY).unwrap());
    let Shape::Road(road) = &mut piece.shape else {
        unreachable!()
    };
    let count = road.handles.len();
    for (quarter, structure) in [(1, Structure::Tunnel), (3, Structure::Bridge)] {
        for handle in &mut road.handles[count * quarter / 4..][..2] {
            (handle.structure, handle.walls) = (structure, chicane_map::source::Sides::Both);
        }
    }
    source
}

#[test]
fn a_world_with_a_tunnel_and_a_bridge_is_a_sound_track_of_stock_size() {
    let map = Map::new(&engineered()).unwrap();
    let compiled = compile(&map, Variant::Bl4).unwrap();
    let scene = judge(&map, &compiled).unwrap();
    let (on_map, on_track) = (laps(&map.read_scene()).unwrap(), laps(&scene).unwrap());
    assert!((0.7..1.1).contains(&(on_track[0] / on_map[0])));
    assert!(says(&compiled.lost, "Simplified: the land"));
    assert!(says(&compiled.lost, "cars drive on the sea"));
    assert!(!says(&compiled.lost, "Past stock size"));
    assert!(compile(&map, Variant::Bl4).unwrap() == compiled);

    // The land is that of the map.
    let (land, picker) = (map.terrain(0).unwrap(), Picker::new(&scene));
    let misses = (0..400).filter_map(|it| {
        let place = DVec3::new(f64::from(it % 20), f64::from(it / 20), 0.0) * 16.0 + 100.0;
        let top = (land.height(place.truncate())?).max(land.sea_level(place.truncate())?);
        let hit = picker.cast(&scene, Ray::down(place.with_z(1000.0)), |_| true);
        Some((hit.unwrap().point.z - top).abs())
    });
    assert!(misses.filter(|&it| it < 1.0).count() > 340);
}

#[test]
fn what_stands_beyond_the_corridor_is_listed_and_the_rest_keeps_its_ground() {
    let mut source = TINY.source().clone();
    let land = TINY.terrain(0).unwrap();
    let mut library = chicane_map::library().clone();
    source.models.extend(library.models.clone());
    source.files.append(&mut library.files);
    source.next.model = library.next.model;
    let (model, scale) = (model("cone"), 1.0);
    let near = DVec3::new(250.0, 230.0, 0.0);
    let near = near.with_z(land.height(near.truncate()).unwrap());
    add(&mut source, near, Purpose::Prop { model, scale });
    add(&mut source, [2500.0; 3], Purpose::Prop { model, scale });
    add_box(&mut source, [-900.0, 0.0, 0.0], [10.0; 3], None);
    let (compiled, track, scene) = compiled(&source, Variant::Bl4);
    assert!(says(&compiled.lost, "from the race, 1 piece, 1 prop."));
    assert_eq!(scene.props.len(), 1);
    assert_clean(&track, &scene);
}

#[test]
fn land_with_no_race_is_kept_whole_as_scenery() {
    let mut source = TINY.source().clone();
    source.routes.clear();
    source.pieces.retain(|&number, _| number == 0);
    let (compiled, _, scene) = compiled(&source, Variant::Bl4);
    assert!(says(&compiled.warnings, "scenery only") && !says(&compiled.lost, "corridor"));
    let bounds = scene.sectors.iter().map(|it| it.bounds);
    assert!(bounds.fold(Bounds::EMPTY, Bounds::union).size().x > 511.0);
    assert!((500..=4000).contains(&faces(&scene)));
}

#[test]
fn far_land_is_moved_to_the_origin() {
    let mut map = TINY.clone();
    let source = map.source();
    let pieces = source.pieces.keys().map(|&it| chicane_scene::Id::Piece(it));
    let entities = source
        .entities
        .keys()
        .map(|&it| chicane_scene::Id::Entity(it));
    let (ids, by) = (
        pieces.chain(entities).collect(),
        DVec3::new(9000.0, -5000.0, 0.0),
    );
    map.edit(
        &chicane_scene::Edit::Move { ids, by },
        &mut Default::default(),
    )
    .unwrap();
    let compiled = compile(&map, Variant::Bl4).unwrap();
    assert!(shift(&compiled).distance(-by) < 500.0);
    judge(&map, &compiled).unwrap();
}

#[test]
fn the_road_is_dark_in_a_tunnel_although_land_casts_no_shadow() {
    let map = Map::new(&engineered()).unwrap();
    let scene = map.read_scene();
    let (mesh, lighting) = (&scene.sectors[HIGHWAY as usize], map.baker().bake(&scene));
    let spline = chicane_map::compile::road::Spline::of(map.source(), HIGHWAY).unwrap();
    let count = map.source().pieces[&HIGHWAY].road().unwrap().handles.len();
    let light_at = |handle: usize| {
        let at = spline.at(spline.distance_of(handle as f64)).position;
        let floor = (0..mesh.positions.len()).filter(|&it| mesh.normals[it][2] > 0.9);
        let nearest = floor.min_by_key(|&it| mesh.positions[it].distance(at).to_bits());
        lighting.sectors[HIGHWAY as usize][nearest.unwrap()]
    };
    let (inside, outside) = (light_at(count / 4 + 1), light_at(count / 2));
    assert!(inside.sun == 0 && inside.sky < 128, "{inside:?}");
    assert!(outside.sun == 255 && outside.sky > 200, "{outside:?}");
}

#[test]
fn gltf_and_obj_hold_the_land() {
    let mut source = TINY.source().clone();
    source.pieces.retain(|&number, _| number == 0);
    let map = Map::new(&source).unwrap();
    for name in ["a.glb", "a.obj"] {
        let exported = export(&map, name.as_ref()).unwrap();
        assert!(says(&exported.lost, "piece:0 is a fixed mesh") && says(&exported.lost, "of 2 m"));
        let files = exported.files.into_iter();
        let files = files.map(|(path, bytes)| Asset::new(path.to_string_lossy(), bytes));
        let files = Vec::from_iter(files);
        let read = import::mesh(&files[0], &files[1..]).unwrap().source;
        let geometry = Geometry::read(&read.files[&read.models[&0].geometry]).unwrap();
        let land = map.terrain(0).unwrap();
        let is_ground = |it: &&[f32; 3]| {
            let at = DVec3::from(it.map(f64::from));
            (land.height(at.truncate())).is_some_and(|it| (it - at.z).abs() < 0.01)
        };
        assert!(geometry.positions.iter().filter(is_ground).count() > 256 * 256);
    }
}

#[test]
fn a_coarse_export_is_fine_enough_at_tunnels_to_bore_them() {
    let source = engineered();
    let land = Map::new(&source).unwrap().terrain(0).unwrap();
    let chunks = land.whole(3);
    let area = |it| (land.square(it)[1] - land.square(it)[0]).element_product();
    assert_eq!(
        chunks.iter().map(|&it| area(it)).sum::<f64>(),
        512.0 * 512.0
    );
    let handles = &source.pieces[&HIGHWAY].road().unwrap().handles;
    let inside = handles[handles.len() / 4 + 1].position.truncate();
    let holds = |it: &&ChunkId| {
        let [low, high] = land.square(**it);
        inside.clamp(low, high) == inside
    };
    assert_eq!(chunks.iter().find(holds).unwrap().level, 0);
    assert!(chunks.iter().any(|it| it.level > 0));
}

#[test]
#[ignore = "needs CHICANE_PYTHON"]
fn ubipod_reads_generated_worlds_that_are_sound_and_can_be_lapped() {
    for (seed, size) in [(0, 1024), (1, 1024), (2, 2048)] {
        let map = world(seed, size);
        is_clean(&map, &map.read_scene()).unwrap();
        let compiled = compile(&map, Variant::Bl4).unwrap();
        let scene = judge(&map, &compiled).unwrap();
        assert_eq!(ask_ubipod(&compiled.file), Ok(scene.sectors.len()));
        laps(&scene).unwrap();
    }
}
