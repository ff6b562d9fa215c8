//! Buffers as people and other programs write them.

use std::sync::Arc;

use chicane_map::{Source, source::Shape};
use chicane_scene::{Patch, Splice};

use super::*;

const NEXT: (&str, &str) = ("next.ron", "(piece: 9, entity: 9, route: 9)");

fn read(buffers: &[(&str, &str)]) -> Result<Map, String> {
    let buffers = buffers
        .iter()
        .map(|it| (it.0.into(), Arc::from(it.1.as_bytes())));
    Map::from_buffers(buffers).map_err(|error| error.to_string())
}

#[test]
fn a_piece_is_short_to_read() {
    let mut editor = Editor::new();
    editor.create("road", at(0.0, 0.0, 0.0), &[]);
    editor.set(Id::Handle(0, 1), "structure", "tunnel");
    let expected = "(
    shape: Road(
        handles: [
            (position: (0.0, 0.0, 0.0), width: 18.0),
            (position: (60.0, 0.0, 0.0), width: 18.0, structure: Tunnel),
        ],
        floor: 0.0,
        material: 0,
        kerb_material: 1,
        wall_material: 2,
        structure_material: 3,
        bank_material: 4,
    ),
)
";
    let written = String::from_utf8(bytes(&editor.map)["pieces/0.ron"].clone());
    assert_eq!(written.unwrap(), expected);
    let source = editor.map.source();
    assert!(Source::from_buffers(source.buffers()).unwrap() == *source);
}

#[test]
fn a_file_from_another_editor_reads_and_keeps_its_bytes() {
    let text = "\u{feff}// Mine.\r\n(\r\n\r\n  shape: Box(size: (1, 2, 3)),\r\n)\r\n";
    let mut editor =
        Editor::of(read(&[NEXT, ("pieces/4.ron", text), ("pieces/5.ron", "")]).unwrap());
    assert_eq!(editor.get(Id::Piece(4), "size"), "1,2,3");
    assert_eq!(editor.scene.sectors.len(), 5);
    assert!(editor.set(Id::Piece(4), "size", "1 2 3").is_empty());
    editor.create("spawn", DVec3::ZERO, &[]);
    assert_eq!(bytes(&editor.map)["pieces/4.ron"], text.as_bytes());
}

#[test]
fn what_is_wrong_is_refused_by_name() {
    let deep = format!("(settings: {{\"a\": {}", "Text(".repeat(100_000));
    let huge = " ".repeat(9 << 20);
    for (name, text, cause) in [
        (
            "pieces/0.ron",
            "(shape: Box(size: (1, 0, 1)))",
            "size must be",
        ),
        (
            "pieces/0.ron",
            "(shape: Box(position: (NaN, 0, 1)))",
            "not NaN",
        ),
        ("pieces/0.ron", "(shape: Road(handles: [()]))", "2 handles"),
        (
            "pieces/0.ron",
            "(shape: Curve(curve: (slices: 9999), block: ()))",
            "slices",
        ),
        ("pieces/0.ron", "(\n\nshap: Box())", "line 3"),
        ("pieces/9.ron", "(shape: Box())", "below the 9"),
        ("pieces/01.ron", "(shape: Box())", "no part of this name"),
        ("next.ron", "(piece: 2000000)", "past the limit"),
        ("map.ron", "(created: \"2031-02-29\")", "a date like"),
        ("map.ron", "(metres_per_unit: 0)", "metres_per_unit"),
        ("map.ron", &huge, "8 MiB"),
        ("rules.ron", &deep, "line 1"),
        ("files/../x.png", "x", "may not hold '/'"),
        ("files/a\\b.png", "x", "may not hold"),
        ("files/Nul.png", "x", "Windows device"),
        ("files/a.png.", "x", "end with a dot"),
        ("files/a.mesh", "x", "not a mesh"),
    ] {
        let refusal = read(&[NEXT, (name, text)]).unwrap_err();
        assert!(
            refusal.starts_with(name) && refusal.contains(cause),
            "{refusal}"
        );
    }
    let twins = read(&[("files/a.png", "x"), ("files/A.png", "y")]);
    assert!(twins.unwrap_err().contains("letter case"));
}

#[test]
fn dangling_links_read_and_can_be_edited() {
    let road =
        "(group: 7, shape: Road(handles: [(), (position: (50, 0, 0))], joins: 8, material: 3))";
    let mut editor = Editor::of(
        read(&[
            NEXT,
            ("pieces/0.ron", road),
            ("pieces/1.ron", "(shape: Mesh(model: 5))"),
            ("entities/0.ron", "(purpose: Prop(model: 5, scale: 1))"),
            (
                "entities/1.ron",
                "(purpose: Teleporter(size: (1, 1, 1), to: 8))",
            ),
            (
                "routes/0.ron",
                "(start: 8, stop: 0, checkpoints: [(gate: 1, required: true)])",
            ),
        ])
        .unwrap(),
    );
    assert_eq!(editor.scene.props[0].model, None);
    assert!(editor.scene.markers[&Id::Entity(1)].next.is_empty());
    assert!(editor.scene.routes[0].checkpoints.is_empty());
    assert_eq!(editor.get(Id::Piece(0), "joins"), "piece:8");
    editor.shift(&[Id::Handle(0, 0)], DVec3::Y);
    let (ids, by) = (vec![Id::Piece(0), Id::Piece(1), Id::Route(0)], DVec3::X);
    editor.edit(Edit::Duplicate { ids, by });
    assert!(matches!(
        editor.map.source().pieces[&10].shape,
        Shape::Mesh(_)
    ));
}

#[test]
fn a_patch_applies_whole_or_not_at_all() {
    let mut map = read(&[NEXT, ("map.ron", "(name: \"a\")")]).unwrap();
    let (before, source) = (bytes(&map), map.source().clone());
    let splice = |buffer: &'static str, at, old: &str, new: &str| Splice {
        buffer: buffer.into(),
        at,
        old: old.into(),
        new: new.into(),
    };
    let rename = splice("map.ron", 8, "a", "bb");
    for last in [
        splice("map.ron", usize::MAX, "x", ""),
        splice("pieces/0.ron", 0, "", "nonsense"),
        splice("pieces/9.ron", 0, "", "(shape: Box())"),
        splice("stream", 0, "", "x"),
    ] {
        assert!(
            map.apply(&Patch::from_iter([rename.clone(), last]))
                .is_err()
        );
        assert!(bytes(&map) == before && *map.source() == source);
    }
    assert!(map.apply(&Patch::from_iter([rename])).unwrap().fields);
    assert_eq!(map.source().identity.name, "bb");
}

#[test]
fn the_scene_shares_pictures_and_leaves_them_undecoded() {
    let mut editor = Editor::new();
    let [one, other] = [(); 2].map(|()| editor.create("material", DVec3::ZERO, &[]));
    let (field, file) = ("picture".into(), picture("red.png", 200));
    editor.edit(Edit::Attach {
        id: one,
        field,
        file,
    });
    let changes = editor.set(other, "picture", "RED.png");
    assert!(changes.looks && !changes.everything && changes.sectors.is_empty());
    let [one, other] = [0, 1].map(|it| editor.scene.materials[&it].picture.clone().unwrap());
    assert!(!other.is_decoded());
    assert_eq!(one.texture().unwrap().rgba[0], 200);
    assert!(other.is_decoded());
}
