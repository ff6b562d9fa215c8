//! Start slots, racing lines, planes and the lap line. The demo's start is on a road along x.

use chicane_pod::draft::{Action, Plane, Slot};

use super::*;

const LAP_LINE: Id = Id::Plane(Forward, 0);

#[test]
fn a_race_with_no_grid() {
    let ids = (0..8).map(|slot| Id::Start(Reverse, slot)).collect();
    demo()
        .edit(Edit::Remove { ids })
        .has("no-grid", Error, "reverse race");
}

#[test]
fn two_slots_in_one_place() {
    let place = demo().numbers(Id::Start(Forward, 0), "position");
    let stacked = demo().set(Id::Start(Forward, 5), "position", Value::List(place));
    stacked.has("slots-overlap", Warning, "start:forward/0");
}

#[test]
fn a_repair_zone_in_the_air() {
    let lifted = demo().shift([Id::RepairZone(0)], [0.0, 0.0, 200.0]);
    lifted.mends("zone-off-road", Warning, "off the road");
}

#[test]
fn a_start_slot_off_the_road() {
    let slot = [Id::Start(Reverse, 3)];
    demo()
        .shift(slot, [0.0, 0.0, 5.0])
        .mends("start-off-road", Error, "above the road");
    demo()
        .shift(slot, [0.0, 0.0, -3.0])
        .mends("start-off-road", Error, "under the road");
    let empty = Subject::read(&Template::Empty.build(Variant::Bl4).unwrap());
    empty
        .shift(slot, [0.0, 150.0, 0.0])
        .mends("start-off-road", Error, "off the road");
    let grid = (0..8).flat_map(|slot| [Forward, Reverse].map(|way| Id::Start(way, slot)));
    demo()
        .shift(grid, [0.0, 0.0, 5.0])
        .mends_flood("start-off-road");
}

#[test]
fn a_run_of_points_on_every_level_is_one_problem() {
    let points =
        (2..6).flat_map(|it| [Easy, Medium, Hard].map(|level| Id::Point(Forward, level, it)));
    let lifted = demo().shift(points, [0.0, 0.0, 20.0]);
    lifted.mends("line-off-road", Warning, "at 4 points, on 3 levels");
}

#[test]
fn a_point_far_away_goes_between_its_neighbours() {
    let lost = demo().shift([Id::Point(Reverse, Hard, 3)], [0.0, 0.0, 900.0]);
    lost.mends("line-off-road", Warning, "off the road");
}

#[test]
fn a_node_off_the_road() {
    let sunk = demo().shift([Id::Node(Forward, Easy, 1)], [0.0, 0.0, -4.0]);
    sunk.mends("line-off-road", Warning, "route graph");
}

#[test]
fn a_line_through_a_wall() {
    let mut draft = road_draft(&[&[quad([0.0, 100.0], [-20.0, 20.0])]]);
    let Sector { mesh, light, .. } = &mut draft.sectors[0];
    let wall = quad([0.0, 100.0], [0.0, 2.0]).map(|it| DVec3::new(it.x, 10.0, it.y));
    mesh.positions.extend(wall);
    light.extend([64; 4]);
    mesh.faces.push(Face {
        corners: vec![4, 5, 6, 7],
        collision: Collision::Wall,
        ..Face::default()
    });
    draft.forward.lines = vec![[10.0, 50.0, 90.0].map(|x| DVec3::new(x, 0.0, 0.45)).into()];
    draft.forward.slots = vec![Slot {
        position: DVec3::new(2.0, 0.0, 0.45),
        heading: DVec3::X,
    }];
    let corners = quad([-21.0, 21.0], [-1.0, 9.0]).map(|it| DVec3::new(5.0, it.x, it.y));
    draft.forward.planes = vec![Plane {
        corners,
        along: vec![Action::Lap],
        ..Plane::default()
    }];
    let track = Subject::read(&draft.write(Variant::Bl4).unwrap());
    let strayed = track.shift([Id::Point(Forward, Easy, 1)], [0.0, 15.0, 0.0]);
    strayed.mends("line-through-wall", Warning, "wall");
}

#[test]
fn a_plane_that_cars_miss() {
    for by in [[0.0, 0.0, 6.0], [0.0, 0.0, -20.0], [0.0, 40.0, 0.0]] {
        let mended = demo()
            .shift([LAP_LINE], by)
            .mends("plane-off-road", Error, "cars miss it");
        assert!(mended.numbers(LAP_LINE, "normal")[0] > 0.99);
    }
    // Laps count without the plane at the tunnel's mouth.
    let portal = demo().shift([Id::Plane(Forward, 5)], [0.0, 0.0, 6.0]);
    portal.mends("plane-off-road", Warning, "cars miss it");
}

#[test]
fn a_plane_that_spans_a_part_of_the_road() {
    let aside = demo().shift([LAP_LINE], [0.0, 10.0, 0.0]);
    aside.mends("plane-off-road", Warning, "a part of the road");
}

#[test]
fn a_plane_with_no_road_or_no_area() {
    let lost = demo().shift([LAP_LINE], [0.0, 9000.0, 0.0]);
    lost.has("plane-off-road", Error, "No road");
    let point = demo().set(LAP_LINE, "corners", Value::List(vec![1.0; 12]));
    point.has("plane-off-road", Error, "no area");
}

#[test]
fn a_plane_with_a_stale_normal() {
    let track = demo();
    let at = track.find(&fixed(&track.numbers(LAP_LINE, "corners"))) + 48;
    track
        .write(at, &fixed(&[0.0, 1.0, 0.0]))
        .mends("stale-normal", Warning, "normal");
}

#[test]
fn a_missing_lap_line() {
    let plane = Id::Plane(Reverse, 0);
    let silent = demo()
        .set(plane, "step_along", -1.0)
        .set(plane, "step_against", -1.0);
    assert_eq!(silent.has("no-lap-line", Error, "reverse").id, plane);
    silent.mends("no-lap-line", Error, "reverse");
    demo()
        .set(plane, "step_along", -1.0)
        .mends("no-lap-line", Warning, "only against");
}
