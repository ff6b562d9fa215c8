//! The tables of fields. `CHICANE_BLESS=1` writes the manual's.

use std::{collections::BTreeSet, env, fs};

use chicane_map::{SORTS, source::Setting};
use chicane_scene::{FieldType, Kind};

use super::*;

/// A map with one thing of each sort, and a group.
fn everything() -> Map {
    let mut map = Map::default();
    let group = Edit::Group {
        ids: vec![Id::Piece(1)],
    };
    let edits = SORTS.iter().map(|&sort| match sort {
        "tiles" => Edit::create(
            sort,
            DVec3::ZERO,
            [("columns", 3.into()), ("rows", 3.into())],
        ),
        _ => Edit::create(sort, DVec3::ZERO, []),
    });
    let all = Edit::All(edits.chain([group]).collect());
    map.edit(&all, &mut Changes::default()).unwrap();
    map
}

#[test]
fn every_field_takes_the_value_that_it_shows() {
    let map = everything();
    for &kind in Kind::ALL
        .iter()
        .filter(|it| !matches!(it, Kind::Prop | Kind::Light))
    {
        for field in map.fields(kind) {
            let values = map.ids(kind).into_iter();
            let values =
                Vec::from_iter(values.filter_map(|id| Some((id, map.get(id, field.name)?))));
            assert!(!values.is_empty(), "nothing has {}", field.name);
            for (id, value) in values.into_iter().filter(|_| field.writable) {
                let patch = map.plan(&Edit::set([id], field.name, value.to_string().as_str()));
                assert_eq!(patch, Ok(Default::default()), "{id} {}", field.name);
            }
        }
    }
}

#[test]
fn the_manual_lists_every_field() {
    let map = everything();
    let mut tables = String::new();
    let singles = [Kind::Map, Kind::Rules, Kind::Environment];
    let parts = [
        Kind::Piece,
        Kind::Handle,
        Kind::Edge,
        Kind::Side,
        Kind::Tile,
    ];
    let others = [
        Kind::Entity,
        Kind::Route,
        Kind::Material,
        Kind::Model,
        Kind::Group,
    ];
    for kind in [&singles[..], &parts, &others].concat() {
        let has_sorts = matches!(kind, Kind::Piece | Kind::Entity);
        tables += &format!("\n## `{}`\n\n", kind.example());
        tables += match has_sorts {
            true => "| Field | Sorts | Takes | Meaning |\n|---|---|---|---|\n",
            false => "| Field | Takes | Meaning |\n|---|---|---|\n",
        };
        for field in map.fields(kind) {
            let (mut ids, access) = (
                map.ids(kind),
                [" (read-only)", ""][usize::from(field.writable)],
            );
            ids.retain(|&id| map.get(id, field.name).is_some());
            let sorts = Vec::from_iter(ids.iter().map(|&id| map.sort(id))).join(", ");
            let sorts = match ids.len() == map.ids(kind).len() {
                _ if !has_sorts => String::new(),
                true => " all |".into(),
                false => format!(" {} |", sorts.replace(&SORTS[3..9].join(", "), "curves")),
            };
            let takes = match field.kind {
                FieldType::File(extensions) => format!("a file: {}", extensions.join(", ")),
                FieldType::Flags(_) => "surface flags".into(),
                other => other.to_string().replace(", with commas between", ""),
            };
            tables += &format!(
                "| `{}`{access} |{sorts} {takes} | {} |\n",
                field.name, field.help
            );
        }
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/reference/map-fields.md"
    );
    let manual = fs::read_to_string(path).unwrap().replace('\r', "");
    let expected = manual.split("\n## ").next().unwrap().to_owned() + &tables;
    assert!(
        chicane_scene::Surface::WORDS
            .iter()
            .all(|it| manual.contains(it))
    );
    if env::var_os("CHICANE_BLESS").is_some() {
        return fs::write(path, expected).unwrap();
    }
    assert!(
        manual == expected,
        "docs/reference/map-fields.md is stale; run with CHICANE_BLESS=1"
    );
}

#[test]
fn text_stays_text() {
    let mut editor = Editor::new();
    for name in ["007", "a \"b\", \\ ) // ü\n", "none", ""] {
        editor.set(Id::Map, "name", name);
        assert_eq!(reread(&editor.map).source().identity.name, name);
    }
    editor.set(Id::Map, "authors", " Ann ,, \"Smith, J.\", \"Big\" Al");
    assert_eq!(
        editor.map.source().identity.authors,
        ["Ann", "Smith, J.", "\"Big\" Al"]
    );
    let shown = editor.get(Id::Map, "authors");
    assert!(editor.set(Id::Map, "authors", shown.as_str()).is_empty());
    editor.refuses(Edit::set([Id::Map], "updated", "May"), "2031-05-17");
    editor.refuses(Edit::set([Id::Map], "hash", "x"), "no field");
}

#[test]
fn settings_are_typed_as_they_are_spelt() {
    let mut editor = Editor::new();
    let text = "air = 1.0, code = \"12\", lives = 3, motto = \"go, go\", nan = NaN, pro = true";
    editor.set(Id::Rules, "settings", text);
    assert_eq!(editor.get(Id::Rules, "settings"), text);
    let settings = &editor.map.source().rules.settings;
    assert_eq!(settings["air"], Setting::Number(1.0));
    assert_eq!(settings["code"], Setting::Text("12".into()));
    assert_eq!(settings["lives"], Setting::Integer(3));
    assert_eq!(settings["pro"], Setting::Bool(true));
    editor.refuses(
        Edit::set([Id::Rules], "settings", "a, b = 1"),
        "name = value",
    );
}

#[test]
fn a_sort_lacks_the_fields_of_others() {
    let mut editor = Editor::new();
    let block = editor.create("box", DVec3::ZERO, &[]);
    assert_eq!(editor.map.get(block, "width"), None);
    editor.refuses(
        Edit::set([block], "width", 3.0),
        "it has name, position, angles, size",
    );
    editor.refuses(
        Edit::set([Id::Piece(1)], "name", "x"),
        "the map has 1 piece",
    );
    editor.refuses(
        Edit::set([Id::Handle(0, 0)], "bank", 1.0),
        "that box has 0 handles",
    );
    editor.set(block, "surface", "icy");
    editor.set(Id::Side(0, 5), "surface", "Bounce, wall run");
    assert_eq!(editor.get(Id::Side(0, 5), "surface"), "bounce, wall_run");
    assert_eq!(editor.get(Id::Side(0, 4), "surface"), "icy");
}

#[test]
fn a_link_takes_a_name_and_keeps_the_id() {
    let mut editor = Editor::new();
    let exit = editor.create("spawn", DVec3::ZERO, &[("name", "Exit")]);
    let door = editor.create("teleporter", DVec3::X, &[("to", "exit")]);
    editor.set(exit, "name", "other");
    assert_eq!(editor.link(door, "to"), exit);
    assert_eq!(editor.scene.markers[&door].next, [exit]);
    editor.create("spawn", DVec3::ZERO, &[("name", "other")]);
    editor.refuses(Edit::set([door], "to", "other"), "give the id");
    editor.refuses(Edit::set([door], "to", "entity:1"), "itself");
    editor.refuses(Edit::set([door], "to", "entity:9"), "has no entity");
    let route = editor.create("route", DVec3::ZERO, &[]);
    editor.refuses(Edit::set([route], "start", "entity:0"), "must be a gate");
    assert_eq!(editor.map.choices(route, "spawn").len(), 2);
}

#[test]
fn the_library_lends_what_the_map_lacks_once() {
    let mut editor = Editor::new();
    let block = editor.create("box", DVec3::ZERO, &[("material", "none")]);
    assert!(editor.files().is_empty());
    let offered = |editor: &Editor| {
        let choices = editor.map.choices(block, "material");
        let names = BTreeSet::from_iter(choices.iter().map(|it| &it.1));
        assert_eq!(names.len(), choices.len());
        choices
            .iter()
            .find(|it| it.1 == "brick")
            .unwrap()
            .0
            .to_string()
    };
    assert_eq!(offered(&editor), "brick");
    editor.set(block, "material", "Brick");
    assert_eq!(offered(&editor), "material:0");
    assert!(editor.scene.materials[&0].picture.is_some());
    editor.create("ramp", DVec3::ZERO, &[("material", "brick")]);
    assert_eq!(editor.map.ids(Kind::Material).len(), 1);
    editor.refuses(Edit::set([block], "material", "velvet"), "asphalt");
}

#[test]
fn checkpoints_keep_their_marks() {
    let (mut editor, route) = (Editor::circuit(), Id::Route(0));
    editor.set(route, "optional", "checkpoint 2");
    editor.set(route, "stages", "checkpoint 1");
    editor.set(route, "checkpoints", "checkpoint 2, checkpoint 1");
    editor.set(route, "gold", 31.5);
    let timing = editor.scene.routes[0].timing.as_ref().unwrap();
    let marks = timing
        .checkpoints
        .iter()
        .map(|it| (it.required, it.ends_stage));
    assert_eq!(Vec::from_iter(marks), [(false, false), (true, true)]);
    assert_eq!(timing.medals.gold, Some(31.5));
    editor.set(route, "gold", 0.0);
    assert_eq!(editor.map.source().routes[&0].medals.gold, None);
    editor.refuses(
        Edit::set([route], "optional", "start"),
        "not one of its checkpoints",
    );
}

#[test]
fn attached_files_are_checked_named_safely_and_dropped() {
    let mut editor = Editor::new();
    let attach = |id, field: &str, file| Edit::Attach {
        id,
        field: field.into(),
        file,
    };
    let sky = |file| attach(Id::Environment, "sky_picture", file);
    editor.refuses(sky(Asset::new("a.png", *b"no")), "a.png: this is neither");
    editor.refuses(sky(picture("a.ogg", 1)), "ends in .png");
    editor.refuses(
        attach(Id::Rules, "laps", picture("a.png", 1)),
        "does not take a file",
    );
    editor.refuses(
        attach(Id::Map, "name", picture("a.png", 1)),
        "does not take a file",
    );
    editor.edit(sky(picture("C:\\art/../con.PNG", 1)));
    editor.edit(sky(picture("con.png", 2)));
    assert_eq!(editor.files(), ["filecon.png"]);
    editor.edit(attach(Id::Map, "previews", picture("same.png", 2)));
    editor.edit(attach(Id::Map, "previews", picture("FileCon.png", 3)));
    assert_eq!(
        editor.get(Id::Map, "previews"),
        "filecon.png, FileCon-2.png"
    );
    editor.set(Id::Map, "previews", "none");
    assert_eq!(editor.files(), ["filecon.png"]);
}

#[test]
fn a_curve_has_turns_and_a_hole_only_where_they_shape_it() {
    let map = everything();
    for id in map.ids(Kind::Piece) {
        for (field, value) in [("turns", 2.0), ("hole", 0.7)] {
            let mut edited = map.clone();
            let set = edited.edit(&Edit::set([id], field, value), &mut Changes::default());
            assert_eq!(set.is_ok(), map.get(id, field).is_some());
            assert_eq!(set.is_ok(), edited.hash() != map.hash(), "{id} {field}");
        }
    }
}
