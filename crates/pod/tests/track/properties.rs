//! What holds for any edits, any patch and any damage.

use chicane_pod::{Track, Variant};
use chicane_scene::{Changes, Content, Edit, Id, Kind, Patch, Splice};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use crate::{
    circuit::{self, assert_routes_are_sound},
    common::*,
    oracle::sample,
    strategies::*,
};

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

/// After each edit the view equals a fresh read, and undoing them all restores the file.
fn assert_true_and_undone(original: &Track, edits: &[Edit]) {
    let (mut track, variant) = (original.clone(), original.variant());
    let mut scene = track.read_scene();
    let mut history = Vec::new();
    for edit in edits {
        let (before, mut changes) = (stream(&track), Changes::default());
        match track.edit(edit, &mut changes) {
            Ok(patch) => history.extend(patch.splices),
            Err(_) => assert!(stream(&track) == before),
        }
        assert!(track.is_fully_read());
        track.refresh(&mut scene, changes);
        assert!(scene == assert_equals_fresh_read(&track, variant).read_scene());
    }
    assert!(history.iter().all(|splice| splice.old != splice.new));
    let changes = track.apply(&Patch::from_iter(history).reversed()).unwrap();
    track.refresh(&mut scene, changes);
    assert!(track.encode() == original.encode() && scene == original.read_scene());
}

/// The things that have a place, and that can be added or removed.
fn placed(track: &Track) -> impl Iterator<Item = Id> {
    use Kind::*;
    let kinds = [
        Prop, Light, Sound, Animation, RepairZone, Start, Point, Node,
    ];
    kinds.into_iter().flat_map(|kind| track.ids(kind))
}

/// Just what was removed is gone, the rest is where it was, and all else is reported as new.
fn assert_renumbered(old: &Track, new: &Track, edit: &Edit, changes: &Changes) {
    let mut ids = changes.inserted();
    for id in placed(old) {
        let is_removed = matches!(edit, Edit::Remove { ids } if ids.contains(&id));
        assert_eq!(changes.renumber(id).is_none(), is_removed, "{id}");
        if let Some(now) = changes.renumber(id) {
            assert_eq!(position(old, id), position(new, now), "{id}");
            ids.push(now);
        }
    }
    assert!(placed(new).all(|id| ids.contains(&id)));
}

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// These have what our writer never makes: scripts, branches, sprites and the other layouts.
#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn edits_of_the_samples_keep_the_view_true_and_undo() {
    for name in ["FULL.BL4", "FULL.BL8", "OEM.BL3", "ARCADE.BL4"] {
        let track = sample(name);
        let mut runner = TestRunner::new(ProptestConfig {
            cases: 64,
            ..config()
        });
        let result = runner.run(&vec(any_edit(&track), 1..8), |edits| {
            assert_true_and_undone(&track, &edits);
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

/// Whether the view equals a fresh read after the edits, any of which may be refused.
fn view_survives(mut track: Track, edits: &[Edit]) -> bool {
    let (mut scene, mut changes) = (track.read_scene(), Changes::default());
    for edit in edits {
        let _refused = track.edit(edit, &mut changes);
    }
    track.refresh(&mut scene, changes);
    scene == assert_equals_fresh_read(&track, Variant::Bl4).read_scene()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn edits_keep_the_view_true_and_undo_restores_the_bytes(
        variant in select(Variant::ALL),
        edits in vec(edit(), 1..6),
    ) {
        assert_true_and_undone(&open(variant), &edits);
    }

    #[test]
    fn so_do_edits_of_things_and_of_the_race(
        variant in select(Variant::ALL),
        edits in vec(any_edit(&circuit::track()), 1..8),
    ) {
        assert_true_and_undone(&circuit::open(variant), &edits);
    }

    #[test]
    fn adding_and_removing_report_the_new_ids_and_keep_the_routes_sound(
        edits in vec(restocking(&circuit::track()), 1..10),
    ) {
        let mut track = circuit::track();
        for edit in &edits {
            let (old, mut changes) = (track.clone(), Changes::default());
            if track.edit(edit, &mut changes).is_ok() {
                assert_renumbered(&old, &track, edit, &changes);
                assert_routes_are_sound(&track);
                let patch = old.plan(edit).unwrap().reversed();
                let undone = track.clone().apply(&patch).unwrap();
                for id in placed(&old).filter(|&id| changes.renumber(id).is_some()) {
                    let back = changes.renumber(id).and_then(|it| undone.renumber(it));
                    prop_assert_eq!(back, Some(id));
                }
            }
        }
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
        if let Ok(track) = Track::read(&file, Some(Variant::Bl4)) {
            prop_assert!(track.encode() == file);
            prop_assert!(view_survives(track, &edits));
        }
    }

    #[test]
    fn damage_to_the_race_never_panics(
        damages in vec((circuit::race_bytes(), -2..12), 1..4),
        edits in vec(any_edit(&circuit::track()), 6),
    ) {
        let mut stream = stream(&circuit::track());
        for (at, word) in damages {
            stream[at..at + 4].copy_from_slice(&i32::to_le_bytes(word));
        }
        let track = Track::read(&coded(&stream, 0xF7E), Some(Variant::Bl4)).unwrap();
        prop_assert!(view_survives(track, &edits));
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
