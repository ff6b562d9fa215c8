//! Edits, gestures, undo and redo.

use chicane_scene::Area;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn undo_and_redo_walk_the_named_steps() {
    let (_folder, _, mut document) = opened();
    assert!(!document.undo() && !document.redo());
    document.edit(&lift(0, 1.0)).unwrap();
    document.edit(&lift(1, 1.0)).unwrap();
    let both = bytes(&document);
    assert_eq!(labels(&document), ["Move prop:0", "Move prop:1"]);
    assert_eq!(document.take_changes().props, [0, 1].into());
    assert!(document.take_changes().is_empty());

    assert!(document.undo() && document.undo() && !document.is_modified());
    assert!(bytes(&document) == *DEMO);
    document.jump_to(usize::MAX);
    assert!(bytes(&document) == both && document.is_modified());

    document.jump_to(1);
    document.edit(&lift(2, 1.0)).unwrap();
    assert_eq!(labels(&document), ["Move prop:0", "Move prop:2"]);
    assert!(!document.redo());
}

#[test]
fn edits_that_change_nothing_or_are_refused_make_no_step() {
    let (_folder, _, mut document) = opened();
    document.edit(&lift(0, 0.0)).unwrap();
    let there_and_back = Edit::All(vec![lift(0, 1.0), lift(0, -1.0)]);
    document.edit(&there_and_back).unwrap();
    let half_good = Edit::All(vec![lift(0, 1.0), lift(99_999, 1.0)]);
    assert!(document.edit(&half_good).is_err());
    assert!(labels(&document).is_empty() && !document.is_modified());
    assert!(bytes(&document) == *DEMO);
}

#[test]
fn a_drag_is_measured_from_its_start() {
    let (_folder, _, mut document) = opened();
    for height in [0.1, 7.3, 2.0] {
        document.replace_gesture(&lift(0, height)).unwrap();
    }
    assert!(document.in_gesture() && document.is_modified());
    document.finish_gesture();
    assert_eq!(labels(&document), ["Move prop:0"]);
    assert!(bytes(&document) == demo_with(&[lift(0, 2.0)]));
}

#[test]
fn a_stroke_adds_up_to_one_step() {
    let (_folder, _, mut document) = opened();
    for prop in [0, 0, 1] {
        document.extend_gesture(&lift(prop, 1.0)).unwrap();
    }
    document.edit(&lift(2, 1.0)).unwrap();
    assert_eq!(labels(&document), ["Move prop:1", "Move prop:2"]);
    document.undo();
    assert!(bytes(&document) == demo_with(&[lift(0, 2.0), lift(1, 1.0)]));
}

#[test]
fn escape_undo_redo_a_jump_and_an_error_each_cancel_a_gesture() {
    let endings: [fn(&mut Document); 6] = [
        Document::cancel_gesture,
        |document| assert!(document.undo()),
        |document| assert!(!document.redo()),
        |document| document.jump_to(1),
        |document| assert!(document.extend_gesture(&lift(0, 1e9)).is_err()),
        |document| assert!(document.replace_gesture(&lift(0, f64::NAN)).is_err()),
    ];
    let (_folder, _, mut document) = opened();
    document.edit(&lift(1, 1.0)).unwrap();
    let before = bytes(&document);
    for end in endings {
        document.extend_gesture(&lift(0, 5.0)).unwrap();
        end(&mut document);
        assert!(!document.in_gesture() && bytes(&document) == before);
        assert_eq!(labels(&document), ["Move prop:1"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Subdividing changes lengths, so strokes must compose splices that move each other.
    #[test]
    fn any_gestures_can_be_walked_both_ways_and_the_view_follows(
        gestures in vec(vec((0..4u8, 0..12usize, 1.0..9.0f64), 1..5), 1..4),
    ) {
        let (_folder, _, mut document) = opened();
        let mut scene = document.content().read_scene();
        let mut states = vec![bytes(&document)];
        for dabs in gestures {
            for (kind, vertex, amount) in dabs {
                let point = scene.sectors[0].positions[vertex];
                let area = Area::around(point, 20.0);
                let edit = match kind {
                    0 => lift(0, amount),
                    1 => Edit::Raise { area, height: amount },
                    2 => Edit::Subdivide { area, edge: amount + 4.0 },
                    _ => Edit::set([Id::Face(0, vertex as u32)], "colour", "#102030"),
                };
                document.extend_gesture(&edit).unwrap();
            }
            document.finish_gesture();
            states.resize(document.history().position() + 1, bytes(&document));
        }
        for position in (0..states.len()).rev().chain(0..states.len()) {
            document.jump_to(position);
            prop_assert!(bytes(&document) == states[position]);
            let changes = document.take_changes();
            document.content().refresh(&mut scene, changes);
            prop_assert!(scene == document.content().read_scene());
        }
    }
}
