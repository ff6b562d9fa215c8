use chicane_scene::Axis;

use super::*;

fn turned(subject: Subject, id: Id) -> Subject {
    let pivot = Some(subject.place(id));
    subject.edit(Edit::Turn {
        ids: vec![id],
        degrees: 180.0,
        axis: Axis::Z,
        pivot,
    })
}

#[test]
fn a_route_with_no_spawn() {
    let spawnless = circuit().edit(Edit::Remove { ids: vec![SPAWN] });
    spawnless.mends("missing-spawn", Error, Id::Map, "no spawn");
}

#[test]
fn a_spawn_off_the_road() {
    (circuit().shift(SPAWN, [0.0, 0.0, 9.0])).mends("start-off-road", Error, SPAWN, "9.0 above");
    let outside = circuit().set(SPAWN, "position", DVec3::new(75.0, 75.0, 0.0));
    let problem = outside.has("start-off-road", Error, SPAWN, "off the road");
    let problems = outside.edit(problem.fix.unwrap().edit).problems();
    assert!(problems.iter().all(|it| it.rule != "start-off-road"));
}

#[test]
fn a_route_that_lacks_an_end() {
    (circuit().set(ROUTE, "stop", "none")).mends("incomplete-route", Error, ROUTE, "no stop gate");
    let startless = circuit().set(ROUTE, "start", "none");
    let problem = startless.has("incomplete-route", Error, ROUTE, "no start gate");
    assert_eq!(problem.at, Some(startless.place(START)));
}

#[test]
fn a_checkpoint_that_is_no_gate() {
    let wrong = circuit().rerouted(|route| route.checkpoints[1].gate = 1);
    wrong.mends(
        "incomplete-route",
        Error,
        ROUTE,
        "for a checkpoint, which is no gate",
    );
}

#[test]
fn a_circuit_on_a_road_that_does_not_close() {
    let sprint =
        road(&[[0.0; 3], [400.0, 0.0, 0.0]], false, 1.0).edit(Edit::AddRoute { road: ROAD });
    let circuit = sprint.set(ROUTE, "stop", "entity:0");
    circuit.has("incomplete-route", Warning, ROUTE, "back to its start");
}

#[test]
fn a_gate_off_the_road() {
    let moved = |by| circuit().shift(CHECKPOINT, by);
    moved([0.0, 0.0, 8.0]).mends("gate-off-road", Warning, CHECKPOINT, "above the road");
    moved([0.0, 0.0, -12.0]).mends("gate-off-road", Error, CHECKPOINT, "under the road");
    let outwards = (circuit().place(CHECKPOINT) - DVec3::new(75.0, 75.0, 0.0)).with_z(0.0) * 0.6;
    let outside = moved(outwards.to_array());
    (outside.clone()).mends("gate-off-road", Error, CHECKPOINT, "off the road");
    let lawn = block(
        (outside.place(CHECKPOINT) - DVec3::Z).to_array(),
        [30.0, 30.0, 1.0],
    );
    (outside.with(Shape::Box(lawn))).mends("gate-off-road", Warning, CHECKPOINT, "beside the road");
}

#[test]
fn a_gate_or_spawn_that_faces_backwards() {
    for (id, severity) in [(CHECKPOINT, Error), (START, Error), (SPAWN, Warning)] {
        turned(circuit(), id).mends("gate-backwards", severity, id, "faces backwards");
    }
}

fn with_a_stored_line(change: fn(&mut Vec<DVec3>)) -> Subject {
    let mut line = circuit().0.read_scene().routes.remove(0).line;
    change(&mut line);
    circuit().rerouted(|route| route.line = line)
}

#[test]
fn a_stored_line_is_checked_too() {
    with_a_stored_line(|_| {}).is_sound();
    with_a_stored_line(|line| line[9].z += 6.0).mends("line-off-road", Warning, ROUTE, "6.0 above");
    let backwards = turned(with_a_stored_line(|_| {}), CHECKPOINT);
    backwards.mends("gate-backwards", Error, CHECKPOINT, "faces backwards");
}

#[test]
fn a_box_on_the_road() {
    let at = circuit().0.read_scene().routes[0].line[9] - DVec3::Z;
    let blocked = circuit().with(Shape::Box(block(at.to_array(), [4.0; 3])));
    let problem = blocked.has("line-through-wall", Warning, ROUTE, "a wall of piece:1");
    assert!(problem.at.unwrap().distance(at) < 4.0);
}

#[test]
fn a_box_that_only_the_side_of_a_car_hits() {
    let straight =
        road(&[[0.0; 3], [400.0, 0.0, 0.0]], false, 1.0).edit(Edit::AddRoute { road: ROAD });
    let boxed = |y: f64| (straight.clone()).with(Shape::Box(block([150.0, y, 0.0], [4.0; 3])));
    boxed(2.5).has("line-through-wall", Warning, ROUTE, "a wall of piece:1");
    boxed(3.5).is_sound();
}

#[test]
fn a_repair_zone_or_a_prop_in_the_air() {
    let id = Id::Entity(1);
    let zone = Purpose::RepairZone {
        size: DVec3::splat(4.0),
    };
    (yard().standing(zone, [0.0, 0.0, 7.0])).mends("zone-off-road", Warning, id, "7.0 above");
    let prop = yard().edit(Edit::create("prop", DVec3::Z * 20.0, []));
    prop.mends("prop-off-ground", Warning, id, "floats");
}
