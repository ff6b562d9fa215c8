//! Copying things, and pasting them here or into another track.

use chicane_pod::{Track, Variant};
use chicane_scene::{Content, DVec3, Edit, Id, Kind};

use crate::common::*;

/// As version 1 wrote it; never change it.
const VERSION_1: &str = r#"(
    chicane_pod_things: 1,
    track: "OTHER",
    foot: (1.0, 2.0, 0.0),
    things: [
        (what: Prop(7), name: "sign", in_sector: true, words: [7, 0, 65536, 131072, 0, 65536, 0, 0, 0, 65536, 0, 0, 0, 65536]),
    ],
)"#;

fn paste(text: &str, at: Option<DVec3>) -> Edit {
    let text = text.into();
    Edit::Paste { text, at }
}

fn canyon() -> Track {
    let file = include_bytes!("../../../../tests/fixtures/canyon.bl4");
    Track::read(file, Some(Variant::Bl4)).unwrap()
}

#[test]
fn a_paste_in_place_is_a_duplicate_for_every_kind() {
    use Kind::{Animation, Light, Prop, RepairZone, Sound};
    let track = canyon();
    let ids = [Prop, Light, Sound, Animation, RepairZone].map(|kind| track.ids(kind)[0]);
    let pasted = edited(&track, &paste(&track.copy(&ids).unwrap(), None));
    let (ids, by) = (ids.into(), DVec3::ZERO);
    assert!(stream(&pasted) == stream(&edited(&track, &Edit::Duplicate { ids, by })));
}

#[test]
fn version_1_finds_its_model_by_name_and_stands_where_it_is_put() {
    let text = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let pasted = edited(&track(), &paste(&text, Some(DVec3::new(40.0, 3.0, 0.5))));
    assert_eq!(position(&pasted, Id::Prop(1)), DVec3::new(40.0, 3.0, 0.5));
    assert_eq!(numbers(&pasted, Id::Prop(1), "model"), [1.0]);
}

#[test]
fn a_missing_section_is_made_for_several_things() {
    let (from, mut into) = (canyon(), track());
    let sounds = from.ids(Kind::Sound);
    assert!(sounds.len() > 1 && into.ids(Kind::Sound).is_empty());
    let edit = paste(&from.copy(&sounds).unwrap(), None);
    into.edit(&edit, &mut Default::default()).unwrap();
    let saved = Track::read(&into.encode(), None).unwrap();
    assert_eq!(saved.ids(Kind::Sound), sounds);
    for id in sounds {
        assert_eq!(position(&saved, id), position(&from, id));
    }
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("sign", "gate", "no model \"gate\""),
        ("things: 1", "things: 2", "version 2"),
        ("chicane_pod_things", "chicane_tiles", "not copied in a POD"),
        ("[7, 0,", "[7, -1,", "does not fit"),
        ("[7, 0,", "[7, 1, 0, 0,", "scripts of another track"),
        ("(1.0,", "(NaN,", "not a number"),
        ("(1.0,", "(1e9,", "out of range"),
    ] {
        let edit = paste(&VERSION_1.replace(old, new), Some(DVec3::ZERO));
        let message = refusal(&track(), &edit);
        assert!(message.contains(cause), "{message}");
    }
    let message = track().copy(&[Id::Face(0, 0)]).unwrap_err().to_string();
    assert!(message.contains("only props"), "{message}");
}
