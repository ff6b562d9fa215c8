//! What stands on the ground goes where the ground goes.

use std::collections::BTreeSet;

use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Axis, Content, DVec3, Edit, Id, Kind, Picker};

use crate::{circuit, common::*, oracle::*, race::id};

const FOLLOWERS: [Kind; 8] = [
    Kind::Prop,
    Kind::Animation,
    Kind::RepairZone,
    Kind::Start,
    Kind::Plane,
    Kind::Checkpoint,
    Kind::Point,
    Kind::Node,
];

fn followers(track: &Track) -> impl Iterator<Item = Id> {
    FOLLOWERS.into_iter().flat_map(|kind| track.ids(kind))
}

fn bump(at: DVec3, radius: f64) -> Edit {
    Edit::Raise {
        area: Area::around(at, radius),
        height: 6.0,
    }
}

/// Whatever has one position is as high over the ground as it was. Returns how many rose.
fn assert_heights_kept(old: &Track, new: &Track) -> usize {
    let scenes = [old, new].map(Track::read_scene);
    let pickers = [&scenes[0], &scenes[1]].map(Picker::new);
    let kinds = [
        Kind::Prop,
        Kind::Animation,
        Kind::Start,
        Kind::Point,
        Kind::Node,
    ];
    let mut risen = 0;
    for id in kinds.into_iter().flat_map(|kind| old.ids(kind)) {
        let places = [old, new].map(|track| position(track, id));
        let heights = [0, 1].map(|it| pickers[it].ground_height(&scenes[it], places[it]));
        let rise = heights[1].unwrap_or_default() - heights[0].unwrap_or_default();
        assert!(
            (places[1] - places[0]).abs_diff_eq(DVec3::Z * rise, 1e-3),
            "{id}"
        );
        risen += usize::from(rise != 0.0);
    }
    risen
}

#[test]
fn things_keep_their_height_over_brushed_ground_in_every_variant() {
    let area = Area::around(circuit::on_road(60.0), 70.0);
    for &variant in Variant::ALL {
        let old = circuit::open(variant);
        for edit in [
            bump(circuit::on_road(30.0), 45.0),
            Edit::Flatten {
                area,
                height: 3.0,
                strength: 0.5,
            },
            Edit::Smooth {
                area,
                strength: 1.0,
            },
        ] {
            let alone = edited(&old, &edit);
            assert!(followers(&old).all(|id| position(&old, id) == position(&alone, id)));
            let new = edited(&old, &edit.followed());
            assert!(assert_heights_kept(&old, &new) >= 18, "{variant}");
            assert!(new.read_scene().sectors == alone.read_scene().sectors);
        }
    }
}

#[test]
fn things_go_with_a_sector_that_moves_or_turns() {
    let (old, by) = (circuit::track(), DVec3::new(3.0, -200.0, 7.5));
    let is_on_it = |id| position(&old, id).x < 90.0;
    // A thing that is named as well moves only once.
    let ids = vec![Id::Sector(0), Id::Prop(0), id("checkpoint:forward/0")];
    let moved = edited(&old, &shift(ids.clone(), by.into()).followed());
    let (degrees, axis, pivot) = (90.0, Axis::Z, Some(DVec3::ZERO));
    let turned = edited(
        &old,
        &Edit::Turn {
            ids,
            degrees,
            axis,
            pivot,
        }
        .followed(),
    );
    for id in followers(&old) {
        let was = position(&old, id);
        let (expected, angle) = match is_on_it(id) {
            true => ([was + by, DVec3::new(-was.y, was.x, was.z)], 90.0),
            false => ([was; 2], 0.0),
        };
        assert_eq!(
            [&moved, &turned].map(|it| position(it, id)),
            expected,
            "{id}"
        );
        assert!(
            turned
                .get(id, "heading")
                .is_none_or(|it| it == angle.into()),
            "{id}"
        );
    }
    for id in [Id::Light(0), Id::Sound(0)] {
        assert_eq!(position(&moved, id), position(&old, id));
    }
}

#[test]
fn what_is_under_an_overpass_stays_when_it_rises() {
    let (old, edit) = (circuit::track(), shift([Id::Sector(2)], [0.0, 0.0, 5.0]));
    assert!(edited(&old, &edit).encode() == edited(&old, &edit.followed()).encode());
}

#[test]
fn a_plane_grows_over_a_bump_between_its_sides() {
    let edit = shift([Id::Vertex(0, 6)], [0.0, 0.0, 6.0]).followed();
    let corners = numbers(
        &edited(&circuit::track(), &edit),
        id("plane:reverse/0"),
        "corners",
    );
    assert_eq!(
        [2, 5, 8, 11].map(|it| corners[it]),
        [-2.0, -2.0, 16.0, 16.0]
    );
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_that_only_the_followers_followed() {
    let drafts = Variant::ALL
        .iter()
        .map(|&it| (format!("TEST.{it}"), circuit::open(it)));
    let eights = ["EIGHT.BL3", "EIGHT.BL4"].map(|name| (name.to_owned(), sample(name)));
    for (name, old) in drafts.chain(eights) {
        let edit = bump(position(&old, id("start:forward/0")), 120.0);
        let tracks = [edited(&old, &edit), edited(&old, &edit.followed())];
        assert!(assert_heights_kept(&old, &tracks[1]) > 8);
        let read = ubipod(&name, &tracks);
        assert_agrees(&tracks[1], &read[1]);
        let mut found = BTreeSet::new();
        differences(&read[0], &read[1], "", &mut found);

        let mut expected = Vec::new();
        let mut race = vec![
            "beacon_file.beacons.points".to_owned(),
            "beacon_file.checkpoints.map_line_from".into(),
            "beacon_file.checkpoints.map_line_to".into(),
            "gate_file.gates.position".into(),
        ];
        for level in ["easy", "medium", "hard"] {
            race.push(format!("difficulty_{level}.map_file.positions"));
            if name.starts_with("TEST") {
                race.push(format!("difficulty_{level}.path_file.nodes.position"));
            }
        }
        for way in ["forward", "reverse"] {
            expected.extend(race.iter().map(|it| format!(".direction_{way}.{it}")));
        }
        if name.starts_with("TEST") {
            expected.extend(
                [
                    ".animation_file.sector_lists.animations.position",
                    ".environment_file.global_list.decorations.position",
                    ".repair_zone_file.repair_zones.center",
                    ".repair_zone_file.repair_zones.positions",
                ]
                .map(String::from),
            );
        } else {
            let lists = ["global_list", "sector_lists"];
            expected.extend(lists.map(|it| format!(".environment_file.{it}.decorations.position")));
        }
        assert_eq!(found, expected.into_iter().collect(), "{name}");
    }
}
