//! Racing lines, route graphs and planes, and dropping things to the ground.

use chicane_scene::{Content, DVec3, Edit, Id, Picker};

use crate::{circuit, common::*};

pub fn id(text: &str) -> Id {
    text.parse().unwrap()
}

pub fn insert(after: &str, at: Option<DVec3>) -> Edit {
    Edit::Insert {
        after: id(after),
        at,
    }
}

pub fn remove(ids: &[&str]) -> Edit {
    Edit::Remove {
        ids: ids.iter().map(|text| id(text)).collect(),
    }
}

#[test]
fn a_new_point_or_node_takes_its_share_of_the_distance() {
    let old = circuit::track();
    let (arc, at) = (id("arc:reverse/hard/2"), DVec3::new(135.0, 0.0, 0.5));
    let new = edited(&old, &insert("point:reverse/hard/8", Some(at)));
    let mut distances = numbers(&old, arc, "distances");
    distances.insert(1, distances[0] - 5.0);
    assert_eq!(numbers(&new, arc, "distances"), distances);
    assert!(edited(&new, &remove(&["point:reverse/hard/9"])).encode() == old.encode());

    // The last arc crosses the lap line, where the distance left is 0.
    let new = edited(&old, &insert("node:reverse/hard/2", None));
    let (last, added) = (id("node:reverse/hard/2"), id("node:reverse/hard/3"));
    assert_eq!(position(&new, added), DVec3::new(70.0, 0.0, 0.5));
    assert_eq!(
        numbers(&new, added, "distance")[0],
        numbers(&old, last, "distance")[0] / 2.0
    );
    assert_eq!(
        new.read_scene().markers[&added].next,
        [id("node:reverse/hard/0")]
    );
    assert!(edited(&new, &remove(&["node:reverse/hard/3"])).encode() == old.encode());
}

#[test]
fn what_would_break_a_route_is_refused() {
    let track = circuit::track();
    let forked = edited(&track, &Edit::set([id("arc:forward/easy/1")], "from", 0));
    let points = [
        "point:forward/easy/0",
        "point:forward/easy/1",
        "point:forward/easy/3",
    ];
    for (edit, cause) in [
        (remove(&points), "line:forward/easy/0 must keep from 2"),
        (remove(&["prop:0", "node:forward/easy/0"]), "forks or joins"),
        (remove(&["plane:forward/0"]), "cannot be removed"),
        (insert("prop:0", None), "only after a point or a node"),
        (insert("point:forward/easy/12", None), "has 12 points"),
        (
            insert("node:forward/easy/0", Some(DVec3::X * 4e4)),
            "out of range",
        ),
        (
            Edit::set([id("checkpoint:forward/0")], "plane", 2),
            "no plane 2",
        ),
        (
            Edit::set([id("rival:easy/0")], "attacks", "4,1,50"),
            "attacks come in threes",
        ),
        (Edit::set([id("sector:0")], "sees", "1,3"), "no sector 3"),
    ] {
        let message = refusal(&forked, &edit);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_checkpoint_moves_once_with_its_plane() {
    let (old, ids) = (
        circuit::track(),
        ["plane:forward/1", "checkpoint:forward/1"].map(id),
    );
    let new = edited(&old, &shift(ids, [5.0, 0.0, 0.0]));
    assert_eq!(ids.map(|it| position(&new, it).x), [155.0; 2]);
    assert!(new.encode() == edited(&old, &shift([ids[0]], [5.0, 0.0, 0.0])).encode());
}

#[test]
fn a_checkpoint_follows_the_plane_that_it_names() {
    let (checkpoint, plane) = (id("checkpoint:forward/0"), id("plane:forward/1"));
    let renamed = edited(&circuit::track(), &Edit::set([checkpoint], "plane", 1));
    let moved = edited(&renamed, &shift([plane], [5.0, 0.0, 0.0]));
    assert_eq!(position(&moved, checkpoint).x, 35.0);
}

#[test]
fn each_kind_of_thing_drops_to_its_own_height() {
    let heights = [
        ("sound:0", 0.0),
        ("repair-zone:0", 0.0),
        // Its clip reaches 1 under its origin.
        ("animation:0", 1.0),
        ("start:forward/0", 0.45),
        ("point:reverse/hard/1", 0.45),
        ("node:forward/easy/0", 0.45),
        ("plane:forward/0", 4.0),
        ("checkpoint:forward/0", -2.0),
    ];
    let ids = heights.map(|it| id(it.0));
    for lift in [3.0, -9.0] {
        let lifted = edited(&circuit::track(), &shift(ids, [0.0, 0.0, lift]));
        let scene = lifted.read_scene();
        let picker = Picker::new(&scene);
        let dropped = edited(&lifted, &picker.drop_to_ground(&scene, &ids).unwrap());
        for (name, height) in heights {
            let found = position(&dropped, id(name)).z;
            assert!((found - height).abs() < 1e-4, "{name} is at {found}");
        }
        assert!(picker.drop_to_ground(&scene, &[Id::Fog]).is_err());
    }
}
