//! What holds for any edits, any patch and any damage.

use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Axis, Changes, Content, DVec3, Edit, Id, Kind, Patch, Splice};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::common::*;

fn id() -> impl Strategy<Value = Id> {
    prop_oneof![
        (0..3_u32).prop_map(Id::Sector),
        (0..3_u32, 0..8_u32).prop_map(|(sector, face)| Id::Face(sector, face)),
        (0..3_u32, 0..8_u32).prop_map(|(sector, vertex)| Id::Vertex(sector, vertex)),
        (0..2_u32).prop_map(Id::Prop),
        (0..2_u32).prop_map(Id::Light),
    ]
}

/// Mostly on a coarse grid, so that vertices meet and faces lose their area.
fn vector() -> impl Strategy<Value = DVec3> {
    let grid = (-3..4).prop_map(|step| f64::from(step) * 10.0);
    let number = prop_oneof![20 => grid, 4 => -50.0..50.0, 1 => -4e4..4e4];
    vec(number, 3).prop_map(|numbers| DVec3::from_slice(&numbers))
}

fn brush() -> impl Strategy<Value = Edit> {
    let area = (
        0.0..180.0,
        -20.0..20.0,
        proptest::option::of(-10.0..60.0),
        1.0..50.0,
    );
    (area, 0..6, -20.0..20.0, 0.0..1.0).prop_map(|((x, y, z, radius), tool, height, strength)| {
        let area = Area {
            z,
            ..Area::column(x, y, radius)
        };
        match tool {
            0 => Edit::Raise { area, height },
            1 => Edit::Smooth { area, strength },
            2 => Edit::Flatten {
                area,
                height,
                strength,
            },
            3 => Edit::PaintLight {
                area,
                amount: height,
            },
            _ => Edit::Subdivide {
                area,
                edge: 5.0 + 20.0 * strength,
            },
        }
    })
}

fn edit() -> impl Strategy<Value = Edit> {
    let ids = || vec(id(), 1..4);
    let corners = (0..2_u32, vec(0..7_u32, 2..6), vector());
    let field = select(
        &[
            "page", "road", "surface", "light", "model", "heading", "radius",
        ][..],
    );
    let degrees = prop_oneof![Just(90.0), -400.0..400.0];
    let single = prop_oneof![
        (ids(), vector()).prop_map(|(ids, by)| Edit::Move { ids, by }),
        (
            ids(),
            degrees,
            select(&Axis::ALL[..]),
            proptest::option::of(vector())
        )
            .prop_map(|(ids, degrees, axis, pivot)| Edit::Turn {
                ids,
                degrees,
                axis,
                pivot
            }),
        corners.prop_map(|(sector, vertices, to)| {
            Edit::set(
                vertices.into_iter().map(|it| Id::Vertex(sector, it)),
                "position",
                to,
            )
        }),
        (id(), field, 0..3_u32).prop_map(|(id, field, value)| Edit::set([id], field, value)),
        (
            0..3_u32,
            select(&["flat", "gouraud", "texture", "texgou"][..])
        )
            .prop_map(|(face, name)| Edit::set(
                [Id::Face(0, face), Id::Face(2, face)],
                "shading",
                name
            )),
        (id(), 0..17_u32, any::<i32>()).prop_map(|(id, word, value)| Edit::SetWord {
            id,
            word,
            value: value.into()
        }),
        brush(),
        brush(),
    ];
    vec(single, 1..3).prop_map(Edit::All)
}

/// A place in the BL4 stream that is not a pixel, and a word to put there.
fn damage() -> impl Strategy<Value = (usize, i32)> {
    let (sectors, late) = (
        find(&words(&[20, 0, -10 << 16, 0])),
        surface_animations_at(),
    );
    let place =
        prop_oneof![1 => 0..200_usize, 8 => sectors - 8..late - 32768, 1 => late..late + 400];
    (
        place,
        prop_oneof![-2..300, any::<i32>(), Just(i32::MAX), Just(i32::MIN)],
    )
}

fn assert_equals_fresh_read(track: &Track, hint: Variant) -> Track {
    let fresh = Track::read(&track.encode(), Some(hint)).unwrap();
    assert_eq!(
        (track.format(), track.warnings()),
        (fresh.format(), fresh.warnings())
    );
    for &kind in Kind::ALL {
        assert_eq!(track.ids(kind), fresh.ids(kind));
        for id in track.ids(kind).into_iter().take(40) {
            for field in track.fields(kind) {
                assert_eq!(track.get(id, field.name), fresh.get(id, field.name));
            }
        }
    }
    fresh
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_keep_the_view_true_and_undo_restores_the_bytes(
        variant in select(Variant::ALL),
        edits in vec(edit(), 1..6),
    ) {
        let mut track = open(variant);
        let mut scene = track.read_scene();
        let mut history = Vec::new();
        for edit in &edits {
            let (before, mut changes) = (stream(&track), Changes::default());
            match track.edit(edit, &mut changes) {
                Ok(patch) => history.extend(patch.splices),
                Err(_) => prop_assert!(stream(&track) == before),
            }
            prop_assert!(track.is_fully_read());
            track.refresh(&mut scene, changes);
            prop_assert!(scene == assert_equals_fresh_read(&track, variant).read_scene());
        }
        prop_assert!(history.iter().all(|splice| splice.old != splice.new));
        let changes = track.apply(&Patch::from_iter(history).reversed()).unwrap();
        track.refresh(&mut scene, changes);
        prop_assert!(track.encode() == file(variant) && scene == open(variant).read_scene());
    }

    #[test]
    fn brushes_open_no_cracks(edits in vec(brush(), 1..6)) {
        let mut brushed = track();
        for edit in &edits {
            let mut changes = Changes::default();
            brushed.edit(edit, &mut changes).unwrap();
            prop_assert!(!changes.everything);
            if let Edit::Subdivide { .. } = edit {
                prop_assert!(brushed.plan(edit).unwrap().is_empty());
            }
        }
        assert_no_new_cracks(&track(), &brushed);
    }

    #[test]
    fn damage_past_the_checksums_never_panics(
        damages in vec(damage(), 1..4),
        edits in vec(edit(), 3),
    ) {
        let mut stream = stream(&track());
        for (at, word) in damages {
            stream[at..at + 4].copy_from_slice(&word.to_le_bytes());
        }
        let file = coded(&stream, 0xF7E);
        if let Ok(mut track) = Track::read(&file, Some(Variant::Bl4)) {
            prop_assert!(track.encode() == file);
            let (mut scene, mut changes) = (track.read_scene(), Changes::default());
            for edit in &edits {
                let _refused = track.edit(edit, &mut changes);
            }
            track.refresh(&mut scene, changes);
            prop_assert!(scene == assert_equals_fresh_read(&track, Variant::Bl4).read_scene());
        }
    }

    #[test]
    fn any_patch_is_refused_whole_or_leaves_the_view_true(damages in vec(damage(), 6)) {
        let mut track = track();
        let mut scene = track.read_scene();
        for (at, word) in damages {
            let before = stream(&track);
            let (old, new) = (before[at..at + 4].to_vec(), words(&[word]));
            match track.apply(&Patch::from_iter([Splice { buffer: "stream".into(), at, old, new }])) {
                Ok(changes) => drop(track.refresh(&mut scene, changes)),
                Err(_) => prop_assert!(stream(&track) == before),
            }
            prop_assert!(scene == assert_equals_fresh_read(&track, Variant::Bl4).read_scene());
        }
    }
}
