//! Shaping roads, and the routes and entities on them.

use std::sync::Arc;

use chicane_map::compile::road::Spline;
use chicane_scene::{Area, Kind, Shift, rotation_of};

use super::*;

fn straight(points: &str) -> Editor {
    let mut editor = Editor::new();
    editor.create("road", DVec3::ZERO, &[("points", points), ("width", "20")]);
    editor
}

/// An entity's place among the handles, how far it is to the left, and how well it faces along.
fn footing(editor: &Editor, id: Id) -> DVec3 {
    let (spline, entity) = (
        Spline::of(editor.map.source(), 0).unwrap(),
        editor.entity(id),
    );
    let distance = spline.nearest(entity.position);
    let station = spline.at(distance);
    let left = station.left.dot(entity.position - station.position);
    let facing = rotation_of(entity.angles).x_axis.dot(station.ahead);
    at(spline.place_of(distance), left, facing)
}

#[test]
fn an_edge_widens_and_banks() {
    let mut editor = straight("0,0,0, 100,0,0");
    editor.shift(&[Id::Edge(0, 2)], at(7.0, 2.0, 0.0));
    assert_eq!(editor.scene.markers[&Id::Edge(0, 2)].position.y, 12.0);
    editor.shift(&[Id::Edge(0, 1)], at(0.0, 0.0, 5.0));
    let shape = |handle: &chicane_map::source::Handle| (handle.width, handle.bank);
    let shapes = Vec::from_iter(editor.road(0).handles.iter().map(shape));
    assert_eq!(shapes, [(20.0, 30.0), (24.0, 0.0)]);
    editor.shift(&[Id::Edge(0, 3)], at(0.0, 500.0, -500.0));
    assert_eq!(shape(&editor.road(0).handles[1]), (1.0, -80.0));
}

#[test]
fn handles_are_inserted_and_removed() {
    let mut editor = straight("0,0,0, 100,0,0");
    let insert = |index| Edit::Insert {
        after: Id::Handle(0, index),
        at: None,
    };
    assert_eq!(editor.edit(insert(0)).inserted(), [Id::Handle(0, 1)]);
    assert_eq!(editor.edit(insert(2)).inserted(), [Id::Handle(0, 3)]);
    assert_eq!(
        editor.get(Id::Piece(0), "points"),
        "0,0,0,50,0,0,100,0,0,150,0,0"
    );
    let changes = editor.remove(&[Id::Handle(0, 0), Id::Handle(0, 2)]);
    assert_eq!(
        changes.shifts,
        [2, 0].map(|it| Shift::Removed(Id::Handle(0, it)))
    );
    assert_eq!(changes.renumber(Id::Handle(0, 3)), Some(Id::Handle(0, 1)));
    let ids = vec![Id::Handle(0, 0)];
    editor.refuses(Edit::Remove { ids }, "at least 2 handles");
    editor.refuses(
        Edit::set([Id::Piece(0)], "closed", true).followed(),
        "at least 3",
    );
    editor.refuses(
        Edit::set([Id::Piece(0)], "points", "1,2,3,4"),
        "three numbers",
    );
}

#[test]
fn brushes_work_on_the_heights_of_handles() {
    let mut editor = straight("0,0,0, 50,0,0, 100,0,0");
    let heights = |it: &Editor| Vec::from_iter(it.road(0).handles.iter().map(|it| it.position.z));
    let area = Area::column(50.0, 0.0, 100.0);
    editor.edit(Edit::Raise { area, height: 8.0 });
    assert_eq!(heights(&editor), [4.0, 8.0, 4.0]);
    editor.edit(Edit::Smooth {
        area,
        strength: 1.0,
    });
    assert_eq!(heights(&editor), [4.0, 6.0, 4.0]);
    editor.edit(Edit::Flatten {
        area,
        height: 2.0,
        strength: 1.0,
    });
    assert_eq!(heights(&editor), [3.0, 2.0, 3.0]);
}

#[test]
fn a_circuit_starts_on_a_straight_with_its_grid_behind() {
    let editor = Editor::circuit();
    let route = &editor.scene.routes[0];
    let timing = route.timing.as_ref().unwrap();
    let [left, right, ..] = timing.start.unwrap().corners;
    let (middle, (grid, ahead)) = (left.midpoint(right), route.start.unwrap());
    assert!(timing.is_circuit() && route.checkpoints.len() >= 3);
    assert!((60.0..240.0).contains(&middle.x) && left.y - right.y > 20.0);
    assert!(ahead.x > 0.99 && (middle - grid).dot(ahead) > 5.0);
    assert!(route.line[0].distance(middle) < 0.01);
}

#[test]
fn an_open_road_gets_a_start_and_a_finish() {
    let mut editor = straight("0,0,0, 0,600,0");
    let route = editor.create("route", DVec3::ZERO, &[]);
    let along = |field| editor.entity(editor.link(route, field)).position.y.round();
    assert_eq!(["spawn", "start", "stop"].map(along), [48.0, 56.0, 544.0]);
    let again = editor.create("route", DVec3::ZERO, &[]);
    assert_eq!(editor.get(again, "stop"), editor.get(route, "stop"));
    straight("0,0,0, 0,0,0").refuses(Edit::AddRoute { road: Id::Piece(0) }, "too short");
}

#[test]
fn gates_span_the_road_and_a_route_takes_them_in_order() {
    let mut editor = straight("0,0,0, 0,600,0");
    let gates = [100.0, 200.0, 300.0].map(|y| editor.create("gate", at(4.0, y, 0.0), &[]));
    assert_eq!(editor.get(gates[0], "position"), "0,100,0.05");
    assert_eq!(editor.get(gates[0], "angles"), "0,0,90");
    assert_eq!(editor.get(gates[0], "width"), "24.4");
    let route = editor.create("route", DVec3::ZERO, &[]);
    assert_eq!(
        ["start", "checkpoints", "stop"].map(|it| editor.link(route, it)),
        gates
    );
}

#[test]
fn what_stands_on_a_road_follows_it() {
    let mut editor = Editor::circuit();
    let cone = editor.create("prop", at(150.0, 6.0, 0.0), &[("model", "cone")]);
    let others =
        [at(150.0, 60.0, 0.0), at(150.0, 0.0, 20.0)].map(|it| editor.create("bonus", it, &[]));
    let mut riders = editor.map.ids(Kind::Entity);
    riders.retain(|id| !others.contains(id));
    let before = Vec::from_iter(riders.iter().map(|&id| footing(&editor, id)));
    let changes = editor.shift(&[Id::Handle(0, 1)], at(10.0, -40.0, 6.0));
    for (&id, before) in riders.iter().zip(before) {
        assert!(footing(&editor, id).abs_diff_eq(before, 0.01), "{id}");
    }
    assert!(editor.entity(cone).position.z > 5.9 && editor.entity(cone).angles.y == 0.0);
    assert!(others.iter().all(|id| !changes.markers.contains(id)));

    editor.edit(Edit::set([Id::Piece(0)], "width", 36.0).followed());
    assert!((footing(&editor, cone).y - 12.0).abs() < 0.01);
    assert_eq!(editor.get(Id::Entity(0), "width"), "40.4");
    let position = editor.entity(cone).position;
    editor.shift(&[Id::Piece(0), cone], DVec3::X);
    assert!(
        editor
            .entity(cone)
            .position
            .abs_diff_eq(position + DVec3::X, 1e-9)
    );
}

#[test]
fn a_drag_compiles_only_the_road_and_those_joined_to_it() {
    let mut editor = Editor::circuit();
    let points = ("points", "150,0,0, 220,-50,0, 300,-120,0");
    editor.create("road", DVec3::ZERO, &[points, ("forks_from", "piece:0")]);
    editor.create("road", at(0.0, 900.0, 0.0), &[]);
    editor.create("box", DVec3::ZERO, &[]);
    let before = [2, 3].map(|piece| editor.map.compiled(piece).unwrap());
    let start = editor.entity(Id::Entity(0)).clone();
    for (dragged, index) in [(1, 1), (0, 4)] {
        let changes = editor.shift(&[Id::Handle(dragged, index)], DVec3::Y * 5.0);
        assert_eq!(changes.sectors, [0, 1].into());
        assert_eq!(*editor.entity(Id::Entity(0)) == start, dragged == 1);
        assert!(changes.routes && !changes.everything && !changes.looks);
    }
    for (piece, before) in [2, 3].into_iter().zip(before) {
        assert!(Arc::ptr_eq(&editor.map.compiled(piece).unwrap(), &before));
    }
}

#[test]
fn gates_stay_on_a_road_that_loses_a_handle_but_not_on_one_that_is_gone() {
    let mut editor = Editor::circuit();
    let [kept, gone] = [2, 3].map(Id::Entity);
    let ids = vec![Id::Handle(0, 2), gone];
    editor.edit(Edit::Remove { ids }.followed());
    assert!(footing(&editor, kept).y.abs() < 0.01 && footing(&editor, kept).z > 0.999);

    let spline = Spline::of(editor.map.source(), 0).unwrap();
    let place = spline.at(spline.distance_of(4.5)).position;
    let bonus = editor.create("bonus", place, &[]);
    editor.edit(Edit::set([Id::Piece(0)], "closed", false).followed());
    assert_eq!(editor.entity(bonus).position, place);
}

#[test]
fn a_stored_line_moves_and_turns_with_its_route() {
    let (mut editor, route) = (Editor::circuit(), Id::Route(0));
    let (ids, by) = (vec![route], DVec3::X);
    editor.refuses(Edit::Move { ids, by }, "no stored line");
    editor.set(route, "line", "0,0,0, 10,0,0");
    editor.shift(&[route], at(1.0, 2.0, 3.0));
    editor.edit(Edit::Turn {
        ids: vec![route],
        degrees: 90.0,
        axis: Default::default(),
        pivot: None,
    });
    let line = [at(6.0, -3.0, 3.0), at(6.0, 7.0, 3.0)];
    assert_eq!(editor.scene.routes[0].line, line);
}
