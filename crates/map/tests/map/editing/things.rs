//! Adding, moving, turning, grouping and removing.

use chicane_scene::{Area, Axis, Kind, New, Role};

use super::*;

fn turn(ids: &[Id], degrees: f64, axis: Axis) -> Edit {
    let (ids, pivot) = (ids.to_vec(), None);
    Edit::Turn {
        ids,
        degrees,
        axis,
        pivot,
    }
}

#[test]
fn new_things_are_sized_in_metres() {
    let mut editor = Editor::new();
    assert!(
        editor
            .set(Id::Map, "metres_per_unit", 1.0 / 32.0)
            .everything
    );
    let block = editor.create("box", at(1.0, 2.0, 3.0), &[]);
    let bounds = editor.scene.bounds_of(block);
    assert_eq!(
        (bounds.min, bounds.max),
        (at(-127.0, -126.0, 3.0), at(129.0, 130.0, 131.0))
    );
    assert_eq!(editor.scene.sky.fog_distance, Some(64_000.0));
    let pad = editor.create("pad", DVec3::ZERO, &[("angles", "0,0,90")]);
    assert_eq!(
        editor.scene.markers[&pad].role,
        Some(Role::Pad(DVec3::Y * 1920.0))
    );
    editor.refuses(Edit::create("castle", DVec3::ZERO, []), "it has road, box");
    editor.refuses(Edit::create("box", DVec3::X * 1e9, []), "position must be");
}

#[test]
fn moves_are_tidy_and_nothing_moves_twice() {
    let mut editor = Editor::new();
    let road = editor.create("road", at(0.1, 0.0, 0.0), &[]);
    let light = editor.create("light", at(0.1, 99.0, 0.0), &[]);
    editor.edit(Edit::Group {
        ids: vec![road, light],
    });
    let all = [
        Id::Group(0),
        road,
        Id::Handle(0, 0),
        Id::Edge(0, 1),
        Id::Light(0),
        light,
    ];
    editor.shift(&all, at(0.2, 0.0, 5.0));
    assert_eq!(editor.get(road, "points"), "0.3,0,5,60.3,0,5");
    assert_eq!(editor.get(light, "position"), "0.3,99,5");
    editor.shift(&[road], DVec3::Z);
    assert_eq!(editor.get(road, "floor"), "5");
    editor.refuses(turn(&[Id::Map], 9.0, Axis::Z), "cannot be turned");
}

#[test]
fn a_selection_turns_about_one_pivot_and_quarter_turns_are_exact() {
    let mut editor = Editor::new();
    let ids = [
        editor.create("ramp", at(0.1, 0.0, 0.0), &[]),
        editor.create("spawn", at(20.3, 0.0, 0.0), &[]),
    ];
    let before = bytes(&editor.map);
    editor.edit(turn(&ids, 90.0, Axis::Z));
    assert_eq!(editor.get(ids[0], "position"), "10.2,-10.1,0");
    assert_eq!(editor.get(ids[1], "angles"), "0,0,90");
    editor.edit(turn(&ids, 270.0, Axis::Z));
    for axis in Axis::ALL {
        editor.edit(Edit::All(vec![turn(&ids, 90.0, axis); 4]));
        assert!(bytes(&editor.map) == before, "{axis:?}");
    }
}

#[test]
fn a_side_moves_and_the_opposite_stays() {
    let mut editor = Editor::new();
    let block = editor.create("box", DVec3::ZERO, &[("angles", "0,0,90")]);
    editor.shift(&[Id::Side(0, 1)], at(50.0, 3.0, 0.0));
    editor.shift(&[Id::Side(0, 4)], at(0.0, 0.0, -2.0));
    editor.shift(&[Id::Side(0, 5)], at(0.0, 0.0, -100.0));
    let bounds = editor.scene.bounds_of(block);
    assert_eq!(
        (bounds.min, bounds.max),
        (at(-4.0, -4.0, -2.0), at(4.0, 7.0, -1.875))
    );
    editor.shift(&[Id::Side(0, 2), Id::Side(0, 3)], DVec3::X * 30.0);
    assert_eq!(editor.get(block, "size"), "11,8,0.125");
    assert_eq!(editor.get(block, "position"), "30,1.5,-2");
}

#[test]
fn props_and_lights_are_also_counted_from_0() {
    let mut editor = Editor::new();
    editor.create("spawn", DVec3::ZERO, &[]);
    let first = editor.create("prop", DVec3::ZERO, &[("model", "cone")]);
    let add = |what| Edit::Add { what, at: DVec3::X };
    let changes = editor.edit(add(New::Prop(0)));
    assert!(!changes.everything);
    editor.refuses(add(New::Prop(1)), "1 model");
    editor.refuses(add(New::Animation(0)), "no animations");
    editor.remove(&[first]);
    editor.shift(&[Id::Prop(0)], DVec3::Y);
    assert_eq!(editor.map.ids(Kind::Prop), changes.inserted());
    assert_eq!(
        editor.scene.owners.owner_of(Id::Prop(0)),
        Some(Id::Entity(2))
    );
    assert_eq!(editor.scene.props[0].position, at(1.0, 1.0, 0.0));
}

#[test]
fn removing_cleans_up_after_itself() {
    let mut editor = Editor::circuit();
    let branch = editor.create("road", at(150.0, 0.0, 0.0), &[("forks_from", "piece:0")]);
    let start = editor.link(Id::Route(0), "start");
    let trigger = editor.create("trigger", DVec3::ZERO, &[("targets", "start, grid")]);
    let ids = vec![Id::Material(0)];
    editor.refuses(
        Edit::Remove { ids },
        "material:0 is used by piece:0, piece:1",
    );
    editor.remove(&[start, Id::Piece(0), Id::Handle(0, 1)]);
    assert_eq!(editor.get(branch, "forks_from"), "none");
    assert_eq!(editor.get(Id::Route(0), "stop"), "none");
    assert_eq!(editor.get(trigger, "targets"), "entity:1");
    editor.remove(&[editor.map.ids(Kind::Material), vec![branch]].concat());
    assert!(editor.files().is_empty());
    assert_eq!(editor.create("box", DVec3::ZERO, &[]), Id::Piece(2));
}

#[test]
fn groups_come_and_go_with_their_members() {
    let mut editor = Editor::new();
    let [a, b, c] = ["box", "gate", "light"].map(|sort| editor.create(sort, DVec3::ZERO, &[]));
    editor.edit(Edit::Group { ids: vec![a, b] });
    editor.edit(Edit::Group {
        ids: vec![Id::Group(0), c],
    });
    assert_eq!(editor.map.ids(Kind::Group), [Id::Group(1)]);
    assert_eq!(
        editor.get(Id::Group(1), "members"),
        "piece:0, entity:0, entity:1"
    );
    assert_eq!(editor.scene.owners.group_of(c), Some(Id::Group(1)));
    editor.edit(Edit::Ungroup { ids: vec![b] });
    assert!(editor.map.ids(Kind::Group).is_empty());
    editor.edit(Edit::Group { ids: vec![a, c] });
    editor.remove(&[Id::Group(2)]);
    assert_eq!(editor.scene.ids(Kind::Entity), [b]);
    assert!(editor.scene.sectors.is_empty());
}

#[test]
fn links_among_duplicates_lead_to_the_duplicates() {
    let mut editor = Editor::new();
    let exit = editor.create("spawn", DVec3::ZERO, &[]);
    let door = editor.create("teleporter", DVec3::X, &[("to", "entity:0")]);
    let duplicate = |ids| Edit::Duplicate { ids, by: DVec3::Y };
    let new = editor.edit(duplicate(vec![door, exit])).inserted();
    assert_eq!(editor.link(new[1], "to"), new[0]);
    assert_eq!(editor.get(new[1], "position"), "1,1,0");
    let new = editor.edit(duplicate(vec![door])).inserted();
    assert_eq!(editor.link(new[0], "to"), exit);
}

#[test]
fn an_edit_of_game_files_says_what_to_do_instead() {
    let (area, amount) = (Area::column(0.0, 0.0, 9.0), 1.0);
    Editor::new().refuses(Edit::PaintLight { area, amount }, "its light is baked");
    Editor::new().refuses(Edit::Raise { area, height: 1.0 }, "handles of roads");
}
