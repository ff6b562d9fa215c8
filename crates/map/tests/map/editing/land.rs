//! Land: how roads carve it, and how it is sculpted, set, moved and copied.

use chicane_map::package;
use chicane_scene::{Area, Axis, Bounds, DVec2, Paint, Ray};
use chicane_terrain::HeightMap;

use super::*;

const LAND: Id = Id::Piece(0);
const ROAD: Id = Id::Piece(1);

/// Land around the origin, and a road along the x axis with a bridge from 0 to 60.
pub(super) fn island() -> Editor {
    let mut editor = Editor::new();
    let fields = [("land_size", "512"), ("seed", "4"), ("mountains", "0")];
    editor.create("terrain", at(-256.0, -256.0, -45.0), &fields);
    editor.create(
        "road",
        DVec3::ZERO,
        &[("points", "-80,0,0, 0,0,0, 60,0,0, 120,0,0")],
    );
    editor.set(Id::Handle(1, 1), "structure", "bridge");
    editor
}

fn raise(x: f64, y: f64, radius: f64, height: f64) -> Edit {
    let area = Area::column(x, y, radius);
    Edit::Raise { area, height }.followed()
}

fn version(map: &Map) -> u32 {
    package::read_manifest(&*package::pack_source(map))
        .unwrap()
        .version
}

impl Editor {
    fn ground(&self, x: f64, y: f64) -> f64 {
        self.scene.terrains[&0].height(DVec2::new(x, y)).unwrap()
    }

    /// The box around the vertices of the road between two values of x.
    fn road_between(&self, from: f64, to: f64) -> Bounds {
        let vertices = self.scene.sectors[1].positions.iter().copied();
        Bounds::of(vertices.filter(|it| (from..to).contains(&it.x)))
    }
}

#[test]
fn a_road_carves_the_land_wherever_it_goes() {
    let mut editor = island();
    let (natural, before) = (
        editor.ground(-40.0, 150.0),
        editor.scene.terrains[&0].clone(),
    );
    assert!(natural < -10.0 && (editor.ground(-40.0, 0.0) + 0.2).abs() < 1e-9);
    editor.shift(&[ROAD], at(0.0, 150.0, 0.0));
    assert!(editor.ground(-40.0, 0.0) < -10.0 && editor.ground(-40.0, 150.0) > -0.3);
    let is_dirty = editor.scene.terrains[&0].changes_since(&*before);
    let chunk = |y| before.chunks_over(Bounds::of([at(-40.0, y, 0.0)]), 0)[0];
    assert_eq!(
        [0.0, 150.0, -200.0].map(|y| is_dirty(chunk(y))),
        [true, true, false]
    );
    editor.remove(&[ROAD]);
    assert_eq!(editor.ground(-40.0, 150.0), natural);
}

#[test]
fn on_land_a_road_has_only_shoulders_and_its_piers_reach_the_ground() {
    let mut editor = island();
    editor.set(ROAD, "floor", -100.0);
    let banked = editor.road_between(-81.0, -1.0);
    assert!(banked.min.z > -1.5 && banked.max.y < 15.0);
    editor.edit(raise(30.0, 0.0, 60.0, -50.0));
    let (pier, ground) = (
        editor.road_between(25.0, 35.0).min.z,
        editor.ground(30.0, 0.0),
    );
    assert!(ground < -60.0 && (ground - 20.0..ground).contains(&pier));
    editor.remove(&[LAND]);
    assert_eq!(editor.road_between(-81.0, -1.0).min.z, -100.0);
}

#[test]
fn the_brush_sculpts_the_land_and_leaves_the_roads() {
    let mut editor = island();
    let (before, road, hash) = (
        editor.ground(-150.0, 120.0),
        editor.road(1).clone(),
        editor.map.hash(),
    );
    let prop = editor.create("prop", at(-150.0, 120.0, before), &[]);
    for _ in 0..4 {
        let changes = editor.edit(raise(-150.0, 120.0, 40.0, 1.5));
        assert!(changes.sectors.is_empty() && changes.terrains.contains(&0));
    }
    assert!((editor.ground(-150.0, 120.0) - before - 6.0).abs() < 1e-9);
    assert!((editor.entity(prop).position.z - before - 6.0).abs() < 1e-3);
    assert_eq!(editor.get(LAND, "strokes"), "1");
    let (area, strength) = (Area::column(-150.0, 120.0, 200.0), 1.0);
    editor.edit(Edit::Smooth { area, strength });
    editor.edit(Edit::Flatten {
        area,
        height: 3.0,
        strength,
    });
    assert!((editor.ground(-150.0, 120.0) - 3.0).abs() < 1e-9);
    assert!(*editor.road(1) == road && editor.map.hash() != hash);
    editor.refuses(Edit::set([LAND], "strokes", 4), "only be lowered");
    editor.refuses(raise(0.0, 0.0, 10.0, 1e9), "height is beyond");
    editor.set(LAND, "strokes", 0);
    assert_eq!(editor.map.hash(), hash);
}

#[test]
fn a_brush_that_reaches_no_land_moves_handles() {
    let mut editor = island();
    editor.shift(&[ROAD], at(0.0, 0.0, 100.0));
    let area = Area::around(at(60.0, 0.0, 100.0), 30.0);
    editor.edit(Edit::Raise { area, height: 2.0 });
    assert_eq!(editor.road(1).handles[2].position.z, 102.0);
    assert_eq!(editor.get(LAND, "strokes"), "0");
}

#[test]
fn a_dab_among_many_is_a_small_patch() {
    let mut map = island().map;
    let dabs = (0..100).map(|it| raise(it.into(), 100.0, 20.0, 0.5));
    let patch = map.edit(&Edit::All(dabs.collect()), &mut Changes::default());
    let splices = patch.unwrap().splices;
    assert!(splices.iter().all(|it| it.old.len() + it.new.len() < 100));
}

#[test]
fn another_seed_changes_the_land_under_the_same_roads() {
    let mut editor = island();
    for (field, value) in [("seed", 9.0), ("relief", 900.0), ("land_size", 600.0)] {
        let (before, hash) = (editor.ground(0.0, 150.0), editor.map.hash());
        editor.set(LAND, field, value);
        assert!(editor.ground(0.0, 150.0) != before && editor.map.hash() != hash);
        assert!((editor.ground(-40.0, 0.0) + 0.2).abs() < 1e-9);
    }
    let hash = editor.map.hash();
    editor.set(LAND, "name", "isle");
    editor.set(LAND, "covers", "none");
    assert_eq!(editor.map.hash(), hash);
}

#[test]
fn a_height_map_takes_the_place_of_the_seed() {
    let mut editor = island();
    let attach = |bytes: Vec<u8>| Edit::Attach {
        id: LAND,
        field: "height_map".into(),
        file: Asset::new("heights.png", bytes),
    };
    editor.edit(attach(HeightMap::from_fn(8, |_| 1.0).to_png().unwrap()));
    assert_eq!(editor.ground(0.0, 200.0), 75.0 - 45.0);
    editor.refuses(attach(b"no picture".into()), "not a PNG");
    editor.set(LAND, "height_map", "none");
    assert!(editor.ground(0.0, 200.0) < 0.0 && !editor.files().contains(&"heights.png"));
}

#[test]
fn land_moves_and_is_pasted_in_another_unit_but_does_not_turn() {
    let mut editor = island();
    editor.edit(raise(0.0, 150.0, 40.0, 9.0));
    let (height, text) = (editor.ground(0.0, 150.0), editor.map.copy(&[LAND]).unwrap());
    editor.shift(&[LAND], at(10.0, 0.0, 5.0));
    assert!((editor.ground(10.0, 150.0) - height - 5.0).abs() < 1e-9);
    let turn = Edit::Turn {
        ids: vec![LAND],
        degrees: 90.0,
        axis: Axis::Z,
        pivot: None,
    };
    editor.refuses(turn, "is land");

    let mut other = Editor::new();
    other.set(Id::Map, "metres_per_unit", 0.5);
    assert_eq!(version(&other.map), 1);
    other.edit(Edit::Paste { text, at: None });
    assert_eq!(version(&other.map), 3);
    assert!((other.ground(0.0, 300.0) - 2.0 * height).abs() < 1e-9);
    let (land, origin) = (&other.scene.terrains[&0], at(0.0, 300.0, 500.0));
    let fall = land
        .cast(
            Ray {
                origin,
                direction: DVec3::NEG_Z,
            },
            1e4,
        )
        .unwrap();
    assert!((500.0 - fall - 2.0 * height).abs() < 1e-3);
    let mesh = land.mesh(land.chunks_over(Bounds::of([origin]), 0)[0]);
    assert!(
        mesh.bounds
            .touches(Bounds::of([origin.with_z(2.0 * height - 0.5)]))
    );
    let is_known =
        |paint| matches!(paint, Paint::Material(it) if other.scene.materials.contains_key(&it));
    assert!(mesh.faces.iter().all(|face| is_known(face.paint)));
    other.remove(&[LAND]);
    assert_eq!(version(&other.map), 1);
}
