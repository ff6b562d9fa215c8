//! Maps with generated land.

use std::sync::LazyLock;

use chicane_scene::Terrain;

use super::*;

const HIGHWAY: u32 = 1;

static ISLAND: LazyLock<Map> = LazyLock::new(|| {
    let mut world = chicane_demo::World::default();
    (world.seed, world.profile.size) = (3, 512);
    let mut source = world.map(|_| ()).unwrap().source().clone();
    source.pieces.retain(|&number, _| number <= HIGHWAY);
    Map::new(&source).unwrap()
});

fn island() -> (Subject, Terrain) {
    (Subject(ISLAND.clone()), ISLAND.terrain(0).unwrap())
}

/// A place on the ground beside the highway.
fn meadow(subject: &Subject, land: &Terrain) -> DVec3 {
    let handles = &subject.0.source().pieces[&HIGHWAY].road().unwrap().handles;
    let middle = handles.iter().map(|it| it.position).sum::<DVec3>() / handles.len() as f64;
    let height = |it: DVec3| land.height(it.truncate()).unwrap();
    let is_level = |at: &DVec3| {
        let around = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
        (around.iter()).all(|it| (height(at + it * 3.0) - at.z).abs() < 0.6)
    };
    let places =
        (0..400).map(|it| middle + DVec3::new((it % 20).into(), (it / 20).into(), 0.0) * 4.0);
    places
        .map(|it| it.with_z(height(it)))
        .find(is_level)
        .unwrap()
}

#[test]
fn things_stand_on_land_and_are_put_back_on_it() {
    let (subject, land) = island();
    subject.is_sound();
    let at = meadow(&subject, &land);
    let id = Id::Entity(subject.0.source().next.entity);
    let cone = [("model", "cone".into())];
    let with_prop = subject.clone().edit(Edit::create("prop", at, cone));
    with_prop.is_sound();
    let [floating, buried] = [6.0, -6.0].map(|it| with_prop.clone().shift(id, [0.0, 0.0, it]));
    floating.mends("prop-off-ground", Warning, id, "above the ground");
    buried.mends("prop-off-ground", Warning, id, "under the ground");
    subject.clone().standing(Purpose::Spawn, at).is_sound();
    let lifted = subject.standing(Purpose::Spawn, at + DVec3::Z * 9.0);
    lifted.mends("start-off-road", Error, id, "above the road");
}

/// The land with one road of its own, as high above the sea as this.
fn with_road(height: f64, shape: impl Fn(&mut Handle)) -> Vec<(&'static str, String)> {
    let (subject, land) = island();
    let at = meadow(&subject, &land);
    let at = at.with_z(land.sea_level(at.truncate()).unwrap() + height);
    let handle = |x: f64| {
        let mut handle = Handle {
            position: at + DVec3::X * x,
            ..Handle::default()
        };
        shape(&mut handle);
        handle
    };
    let road = Road {
        handles: [-15.0, 15.0].map(handle).into(),
        ..Road::default()
    };
    let problems = subject.with(Shape::Road(road)).problems().into_iter();
    let problems = problems.filter(|it| it.message.ends_with("piece:0"));
    problems.map(|it| (it.rule, it.message)).collect()
}

#[test]
fn a_cutting_below_the_sea_is_flooded_but_a_tunnel_is_not() {
    let flooded = "The road lies 30.0 under the sea of piece:0";
    assert_eq!(with_road(-30.0, |_| ()), [("road-flooded", flooded.into())]);
    assert_eq!(with_road(-30.0, |it| it.structure = Structure::Tunnel), []);
}

#[test]
fn a_road_on_its_side_is_buried_in_land_that_cannot_follow_it() {
    let problems = with_road(1.0, |it| it.bank = 80.0);
    let buried = "The road goes under the ground of piece:0";
    assert!(
        problems.contains(&("road-buried", buried.into())),
        "{problems:?}"
    );
}

#[test]
fn a_stored_line_runs_into_the_buildings_of_the_land() {
    let (subject, land) = island();
    let meshes = land.whole(0).into_iter().map(|it| land.mesh(it));
    let mut walls = meshes.filter_map(|mesh| {
        let wall = mesh.faces.iter().find(|it| it.corner_count == 4)?;
        Some(Vec::from_iter(mesh.outline(wall)))
    });
    let wall = walls.next().unwrap();
    let (middle, out) = (
        wall[0].midpoint(wall[1]),
        (wall[1] - wall[0]).cross(DVec3::Z).normalize(),
    );
    let line = [1.5, -1.5].map(|it| middle + out * it);
    let line = line.map(|it| it.with_z(land.height(it.truncate()).unwrap()));
    let problems = subject.rerouted(|it| it.line = [line[0], line[1], line[1] + 0.1].into());
    let problems = problems.problems();
    let is_it = |it: &Problem| it.rule == "line-through-wall" && it.message.ends_with("piece:0");
    assert!(problems.iter().any(is_it), "{problems:#?}");
}
