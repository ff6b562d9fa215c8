//! Files written by ubipod, and ubipod's opinion of what we make of them.

use std::collections::BTreeSet;

use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Axis, Content, DVec3, Edit, Id, Paint};

use crate::{common::*, oracle::*};

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn every_sample_is_read_to_its_end_and_round_trips() {
    for name in samples() {
        let track = sample(name);
        assert!(
            track.is_fully_read() && track.warnings().is_empty(),
            "{name}: {:?}",
            track.warnings()
        );
        assert!(track.encode() == sample_file(name), "{name}");
        for hint in Variant::ALL.iter().copied().map(Some).chain([None]) {
            let found = Track::read(&sample_file(name), hint).unwrap();
            // With nothing but zeros in them, the order of fog and sounds cannot be told.
            assert!(
                found.variant() == track.variant() || name.starts_with("TINY"),
                "{name} as {hint:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_figure_of_eight_has_its_sky_and_routes() {
    for name in ["EIGHT.BL3", "EIGHT.BL4"] {
        let scene = sample(name).read_scene();
        let horizon = &scene.textures[scene.sky.horizon.unwrap() as usize];
        assert_eq!(
            (horizon.width, horizon.height, horizon.rgba[3]),
            (1024, 64, 0)
        );
        assert_eq!((scene.pages, scene.sky.clouds), (7, Some(9)));
        assert_eq!(scene.models[1].mesh.faces[0].paint, Paint::Texture(8));
        let region = &scene.textures[6].regions[0];
        assert_eq!((region.name.as_str(), region.last), ("page6", [255; 2]));
        for (route, name, way) in [
            (&scene.routes[0], "forward", -1.0),
            (&scene.routes[1], "reverse", 1.0),
        ] {
            assert_eq!(
                (
                    route.name.as_str(),
                    route.checkpoints.len(),
                    route.line.len()
                ),
                (name, 2, 180)
            );
            assert!(route.start.unwrap().1.y * way > 0.9);
            assert!(
                (route.checkpoints[0][0].distance(route.checkpoints[0][1]) - 30.0).abs() < 0.01
            );
        }
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn brushes_keep_the_figure_of_eight_closed_and_its_tunnel_open() {
    let before = sample("EIGHT.BL4");
    let area = Area::around(DVec3::new(442.0, -699.0, 63.0), 60.0);
    let flatten = Edit::Flatten {
        area,
        height: 66.0,
        strength: 0.5,
    };
    let mut edits = vec![
        Edit::Subdivide { area, edge: 5.0 },
        Edit::Raise { area, height: 3.0 },
    ];
    edits.extend(
        [
            Edit::Smooth {
                area,
                strength: 1.0,
            },
            flatten,
        ]
        .iter()
        .cycle()
        .take(12)
        .cloned(),
    );
    let after = edited(&before, &Edit::All(edits));
    assert_no_new_cracks(&before, &after);
    let scene = after.read_scene();
    let points = scene.sectors.iter().flat_map(|mesh| &mesh.positions);
    let heights: Vec<_> = (points.filter(|it| (it.x - 442.0).hypot(it.y + 699.0) < 6.0))
        .map(|it| it.z.round())
        .collect();
    assert_eq!(
        heights.iter().map(|&it| it as i32).collect::<BTreeSet<_>>(),
        [66, 76].into()
    );
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_reads_the_samples_as_we_do() {
    for name in samples() {
        assert_agrees(&sample(name), &ubipod(name, &[sample(name)])[0]);
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_each_change_and_no_other() {
    const SHAPE: &str = "positions normal normals radius min max mirror";
    for name in samples().filter(|name| !name.starts_with("TINY") && *name != "EIGHT.BL3") {
        let track = sample(name);
        let corner = position(&track, Id::Vertex(1, 0));
        let (area, by) = (Area::around(corner, 35.0), [1.5, -2.25, 3.0]);
        let (ids, axis) = (vec![Id::Prop(1)], Axis::Z);
        let word = |id, word, value| Edit::SetWord { id, word, value };
        let collapse = Edit::set((1..4).map(|it| Id::Vertex(1, it)), "position", corner);
        let cases = [
            (shift([Id::Prop(1)], by), "environment_file", "position"),
            (
                Edit::Turn {
                    ids,
                    degrees: 30.0,
                    axis,
                    pivot: None,
                },
                "environment_file",
                "rotation",
            ),
            (
                Edit::set([Id::Sector(1)], "page", 1),
                "route_file",
                "texture_index",
            ),
            (
                Edit::set([Id::Face(1, 0)], "page", 1),
                "route_file",
                "texture_index",
            ),
            (
                Edit::set([Id::Face(1, 0)], "colour", "#102030"),
                "route_file",
                "effect color texture_index",
            ),
            (shift([Id::Vertex(1, 3)], by), "route_file", SHAPE),
            (shift([Id::Sector(1)], by), "route_file", SHAPE),
            (collapse, "route_file", SHAPE),
            (Edit::Raise { area, height: 6.0 }, "route_file", SHAPE),
            (
                Edit::Raise {
                    area: Area { z: None, ..area },
                    height: -6.0,
                },
                "route_file",
                SHAPE,
            ),
            (
                Edit::Flatten {
                    area,
                    height: 0.0,
                    strength: 0.1,
                },
                "route_file",
                SHAPE,
            ),
            (
                Edit::PaintLight { area, amount: 9.0 },
                "route_file",
                "vertex_brightness",
            ),
            (shift([Id::Light(1)], by), "light_file", "position"),
            (word(Id::Light(1), 14, 5 << 16), "light_file", "intensity"),
            (word(Id::GlobalLight, 5, -7), "light_file", "track_dark"),
        ];
        let mut tracks = vec![track.clone()];
        tracks.extend(cases.iter().map(|(edit, ..)| edited(&track, edit)));
        let read = ubipod(name, &tracks);
        for (((edit, section, allowed), track), new) in
            cases.iter().zip(&tracks[1..]).zip(&read[1..])
        {
            assert_agrees(track, new);
            let mut found = BTreeSet::new();
            differences(&read[0], new, "", &mut found);
            let is_expected = |path: &String| {
                path[1..].starts_with(section)
                    && allowed
                        .split(' ')
                        .any(|it| path.ends_with(&format!(".{it}")))
            };
            assert!(
                !found.is_empty() && found.iter().all(is_expected),
                "{name}, {edit:?}: {found:?}"
            );
            if *allowed == SHAPE {
                let [old, new] = [&read[0], new].map(|it| items(&it["route_file"]["sectors"]));
                old.iter()
                    .zip(new)
                    .for_each(|(old, new)| assert_derived(old, new));
            }
        }
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_reads_subdivided_tracks() {
    let drafts = Variant::ALL
        .iter()
        .map(|&variant| (format!("TEST.{variant}"), open(variant)));
    let samples = ["EIGHT.BL4", "TINY.BL3"].map(|name| (name.to_owned(), sample(name)));
    for (name, before) in drafts.chain(samples) {
        let area = Area::around(position(&before, Id::Vertex(0, 0)), 35.0);
        let after = edited(&before, &Edit::Subdivide { area, edge: 3.0 });
        let read = ubipod(&name, &[before, after.clone()]);
        assert_agrees(&after, &read[1]);
        let mut found = BTreeSet::new();
        differences(&read[0], &read[1], "", &mut found);
        let grown = [
            "object.faces",
            "object.normals",
            "object.positions",
            "vertex_brightness",
        ];
        assert_eq!(
            found,
            grown.map(|it| format!(".route_file.sectors.{it}")).into()
        );
    }
}
