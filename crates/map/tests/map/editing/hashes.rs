//! What the content hash covers.

use super::*;

/// One of each thing that is played with or looked at.
fn furnished() -> Editor {
    let mut editor = Editor::new();
    editor.create("box", DVec3::ZERO, &[("size", "200,40,2")]);
    editor.create("gate", at(-50.0, 0.0, 2.0), &[]);
    editor.create("gate", at(0.0, 0.0, 2.0), &[]);
    editor.create("gate", at(50.0, 0.0, 2.0), &[]);
    editor.create("spawn", at(-60.0, 0.0, 2.0), &[]);
    editor.create("trigger", at(9.0, 0.0, 2.0), &[("targets", "entity:1")]);
    editor.create("route", DVec3::ZERO, &[]);
    editor.set(
        Id::Rules,
        "settings",
        "lives = 3, air = 0.5, pro = true, mode = race",
    );
    editor
}

fn hash_after(editor: &Editor, edit: &Edit) -> String {
    let mut map = editor.map.clone();
    assert!(
        !map.edit(edit, &mut Changes::default()).unwrap().is_empty(),
        "{edit:?}"
    );
    map.hash()
}

#[test]
fn the_hash_is_the_same_on_every_platform_and_in_every_release() {
    assert_eq!(
        furnished().get(Id::Map, "hash"),
        "e7750899ae5906964e203f9c684ffd737a19fcaa7e7e355db3af47615ea7620a"
    );
}

#[test]
fn looks_and_names_keep_the_hash() {
    let (editor, route) = (furnished(), Id::Route(0));
    let create = |sort| Edit::create(sort, DVec3::ONE, []);
    let again = Edit::All(vec![
        create("light"),
        Edit::Duplicate {
            ids: vec![Id::Entity(4), Id::Piece(0)],
            by: DVec3::ZERO,
        },
        Edit::Remove {
            ids: vec![Id::Entity(4), Id::Piece(0)],
        },
    ]);
    for edit in [
        Edit::set([Id::Map, Id::Piece(0), Id::Entity(0), route], "name", "x"),
        Edit::set([Id::Map], "updated", "2032-02-29"),
        Edit::set([Id::Environment], "weather", "snow"),
        Edit::set([Id::Piece(0)], "material", "lava"),
        Edit::set([Id::Material(0)], "size", "3,3"),
        Edit::set([route], "colour", "#102030"),
        Edit::set([route], "author", 9.0),
        Edit::set([route], "tier", 4),
        Edit::create("ramp", DVec3::ONE, [("solid", false.into())]),
        Edit::Group {
            ids: vec![Id::Piece(0), Id::Entity(0)],
        },
        create("prop"),
        create("sound-zone"),
        again,
    ] {
        assert_eq!(hash_after(&editor, &edit), editor.map.hash(), "{edit:?}");
    }
}

#[test]
fn collision_rules_and_gameplay_change_it() {
    let editor = furnished();
    let edits = [
        Edit::set([Id::Piece(0)], "position", "0,0,0.000001"),
        Edit::set([Id::Piece(0)], "contents", "water"),
        Edit::set([Id::Piece(0)], "solid", false),
        Edit::set([Id::Side(0, 5)], "surface", "icy"),
        Edit::set([Id::Map], "metres_per_unit", 2.0),
        Edit::set([Id::Rules], "laps", 4),
        Edit::set([Id::Rules], "moves", "wall jump"),
        Edit::set([Id::Rules], "allowed", "wall jump"),
        Edit::set([Id::Rules], "settings", "lives = 3"),
        Edit::set([Id::Rules], "settings", "lives = 3.0"),
        Edit::set([Id::Entity(1)], "width", 5.0),
        Edit::set([Id::Entity(3)], "angles", "0,0,1"),
        Edit::set([Id::Entity(4)], "targets", "entity:2"),
        Edit::set([Id::Entity(4)], "by", "shot"),
        Edit::set([Id::Route(0)], "in_order", false),
        Edit::set([Id::Route(0)], "optional", "entity:1"),
        Edit::set([Id::Route(0)], "stop", "entity:0"),
        Edit::create("mesh", DVec3::ONE, []),
        Edit::create("road", DVec3::ONE, []),
    ];
    let hashes = edits.iter().map(|edit| hash_after(&editor, edit));
    let hashes = std::collections::BTreeSet::from_iter(hashes.chain([editor.map.hash()]));
    assert_eq!(hashes.len(), edits.len() + 1);
}

/// A recording names its map by this hash, so a change to what a road or curve compiles to makes
/// every recording on such a map a stranger to it.
#[test]
fn roads_and_curves_have_the_same_hash_on_every_platform_and_in_every_release() {
    let (mut map, mut hashes) = (Map::default(), Vec::new());
    let mut make = |name: &str, edits: Vec<Edit>| {
        map.edit(&Edit::All(edits), &mut Changes::default())
            .unwrap();
        hashes.push(format!("{name} {:.16}", map.hash()));
    };
    let road = |points: &str| Edit::create("road", DVec3::ZERO, [("points", points.into())]);
    let (trunk, branch) = (Id::Piece(0), Id::Piece(1));
    make(
        "road",
        vec![
            road("0,0,0, 150,0,0, 300,10,5, 310,160,12, 150,170,9, 0,160,0"),
            Edit::set([trunk], "closed", true),
            Edit::set([Id::Handle(0, 2)], "bank", 11),
            Edit::set([Id::Handle(0, 2)], "width", 23.5),
            Edit::set([Id::Handle(0, 2)], "kerbs", "left"),
            Edit::set([Id::Handle(0, 1)], "walls", "right"),
            Edit::set([Id::Handle(0, 3)], "structure", "bridge"),
            Edit::set([Id::Handle(0, 5)], "structure", "tunnel"),
        ],
    );
    make(
        "fork",
        vec![
            road("30,-3,0, 120,-60,1, 200,-55,2, 270,0,4"),
            Edit::set([branch], "forks_from", "piece:0"),
            Edit::set([branch], "joins", "piece:0"),
        ],
    );
    make("route", vec![Edit::AddRoute { road: trunk }]);
    for &sort in &chicane_map::SORTS[3..9] {
        let clipped = [("clip", true.into()), ("angles", "0,0,25".into())];
        make(
            sort,
            vec![
                Edit::create(sort, at(100.0, 80.0, 0.0), []),
                Edit::create(sort, at(200.5, 80.0, 1.0), clipped),
            ],
        );
    }
    let pinned = [
        "road b4f98259374b7b46",
        "fork 40b2a7c049d2c935",
        "route 69786a993034c1bc",
        "quarter-pipe 8250c87f2e3227e8",
        "bowl a1b5109af0562a80",
        "cylinder 4f4fb22a35166962",
        "funnel a79f936aac91d398",
        "corkscrew 19c7b5fcbb869feb",
        "sine-wave 2a672f474bf451fb",
    ];
    assert_eq!(hashes, pinned);
}
