use super::*;

/// A figure of eight whose second pass is this high above its first.
fn eight(height: f64) -> Subject {
    let plan = [
        [170.0, 0.0, 0.3],
        [90.0, -80.0, 0.7],
        [0.0, 0.0, 1.0],
        [-90.0, 80.0, 0.7],
        [-170.0, 0.0, 0.3],
        [-90.0, -80.0, 0.0],
        [0.0, 0.0, 0.0],
        [90.0, 80.0, 0.0],
    ];
    road(&plan.map(|[x, y, z]| [x, y, z * height]), true, 1.0).edit(Edit::AddRoute { road: ROAD })
}

#[test]
fn a_road_that_crosses_its_own_embankment_is_bridged() {
    eight(10.0).mends("road-buried", Warning, Id::Handle(0, 5), "embankment");
}

#[test]
fn a_bridge_that_is_too_low() {
    let low = eight(2.5).set(ROAD, "structure", "bridge");
    let problem = low.has("road-buried", Warning, Id::Handle(0, 5), "headroom");
    assert_eq!(problem.fix, None);
}

#[test]
fn a_road_that_dips_into_the_land_but_not_one_with_a_ramp_on_it() {
    let land = circuit().with(Shape::Box(block([75.0, 75.0, -9.0], [400.0, 400.0, 8.0])));
    land.is_sound();
    let dipped = land.shift(Id::Handle(0, 2), [0.0, 0.0, -10.0]).problems();
    let buried = dipped.iter().find(|it| it.rule == "road-buried");
    assert!(buried.unwrap().message.contains("the ground of piece:1"));

    let sunk = circuit().with(Shape::Box(block([75.0, 75.0, 0.0], [400.0, 400.0, 8.0])));
    sunk.has("road-buried", Warning, Id::Handle(0, 0), "under the ground");

    let at = circuit().0.read_scene().routes[0].line[9];
    let ramp = Shape::Ramp(block(at.to_array(), [16.0, 8.0, 2.0]));
    circuit().with(ramp).is_sound();
}

/// An oval that starts in the middle of its straight, with a branch through these points.
fn branched(points: &[[f64; 2]]) -> Subject {
    let oval = [
        [0, -80],
        [200, -70],
        [200, 70],
        [0, 80],
        [-200, 70],
        [-200, -70],
    ];
    let oval = oval.map(|[x, y]| [x, y, 0].map(f64::from));
    let handle = |&[x, y]: &[f64; 2]| Handle {
        position: DVec3::new(x, y, 0.0),
        ..Handle::default()
    };
    let branch = Road {
        handles: points.iter().map(handle).collect(),
        forks_from: Some(0),
        joins: Some(0),
        ..Road::default()
    };
    let raced = road(&oval, true, 1.0).edit(Edit::AddRoute { road: ROAD });
    raced.with(Shape::Road(branch))
}

#[test]
fn a_pit_lane_round_the_start_gate_widens_it() {
    let mut lane = [
        [-130.0, -84.0],
        [-60.0, -115.0],
        [60.0, -115.0],
        [130.0, -84.0],
    ];
    for _ in 0..2 {
        branched(&lane).mends("gate-bypassed", Warning, START, "piece:1 leads round");
        lane.reverse();
    }
}

#[test]
fn a_short_cut_makes_the_checkpoints_that_it_skips_optional() {
    let cut = branched(&[[60.0, -82.0], [100.0, -30.0], [100.0, 30.0], [60.0, 82.0]]);
    let problems = cut.problems();
    let ids = Vec::from_iter(problems.iter().map(|it| it.id));
    assert_eq!(ids, [CHECKPOINT, Id::Entity(3)]);
    let mended = cut.edit(problems[1].fix.clone().unwrap().edit);
    mended.mends("gate-bypassed", Warning, CHECKPOINT, "does not count");
}

#[test]
fn a_loop_that_was_left_open_is_closed() {
    let plan = [
        [3, -80],
        [150, -70],
        [150, 70],
        [-150, 70],
        [-150, -70],
        [0, -80],
    ];
    let open = road(&plan.map(|[x, y]| [x, y, 0].map(f64::from)), false, 1.0);
    let open = open.edit(Edit::AddRoute { road: ROAD });
    let problem = open.has("road-gap", Warning, Id::Handle(0, 5), "short of piece:0");
    let closed = open.edit(problem.fix.unwrap().edit);
    assert!(closed.0.source().pieces[&0].road().unwrap().closed);
    assert!(closed.problems().iter().all(|it| it.rule != "road-gap"));
}

#[test]
fn a_gap_or_step_between_two_roads_but_not_a_jump() {
    let followed = |x: f64, z: f64| {
        let next = road(&[[x, 0.0, z], [600.0, 0.0, z]], false, 1.0);
        let first = road(&[[0.0; 3], [400.0, 0.0, 0.0]], false, 1.0);
        let raced = first.edit(Edit::AddRoute { road: ROAD });
        raced.with(next.0.source().pieces[&0].shape.clone())
    };
    followed(400.0, 0.0).is_sound();
    followed(420.0, 0.0).is_sound();
    for (x, z) in [(402.0, 0.0), (400.0, -1.0)] {
        followed(x, z).has("road-gap", Warning, Id::Handle(0, 1), "short of piece:1");
    }
}
