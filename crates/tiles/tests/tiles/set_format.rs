//! Reading, extending and writing tile sets.

use chicane_scene::{
    Collision, DVec3, Face, Mesh, Paint, hash,
    tiles::{Cell, Side, Tile, TileSet},
};
use chicane_tiles::set::{BareShelf, MAX_BYTES, STANDARD, SetSource, Shelf, standard};

const FROZEN: &str = include_str!("../fixtures/set-v1.ron");

/// Has every material, keyed by the length of its name, and a triangle for every model.
struct Stocked;

impl Shelf for Stocked {
    fn material(&self, name: &str) -> Option<(u32, [f64; 2])> {
        Some((name.len() as u32, [4.0, 6.0]))
    }

    fn model(&self, _: &str) -> Option<Mesh> {
        let (mut mesh, mut face) = (Mesh::default(), Face::default());
        (face.corners, face.corner_count, face.drawn) = ([0, 1, 2, 0], 3, true);
        (mesh.positions, mesh.faces) = (vec![DVec3::ZERO, DVec3::X, DVec3::Z], vec![face]);
        Some(mesh)
    }
}

fn built(text: &str) -> Result<TileSet, String> {
    let set = SetSource::read(text).and_then(|source| source.build(&Stocked));
    set.map_err(|error| error.to_string())
}

fn extended(fields: &str) -> Result<TileSet, String> {
    built(&format!(
        r#"(version: 1, name: "mine", extends: "standard", {fields})"#
    ))
}

fn named<'a>(set: &'a TileSet, name: &str) -> &'a Tile {
    set.tile(set.find(name).expect(name))
}

fn flags_on<'a>(set: &'a TileSet, tile: &str, height: i32, side: Side) -> Vec<&'a str> {
    let claims = named(set, tile).claims.iter();
    let there =
        claims.filter(|it| (it.boundary.cell, it.boundary.side) == (Cell::new(0, 0, height), side));
    there
        .map(|it| set.flags[usize::from(it.flag)].name.as_str())
        .collect()
}

#[test]
fn the_frozen_set_builds_the_same_bits() {
    let set = built(FROZEN).unwrap();
    let mut text = String::new();
    for tile in &set.tiles {
        let mesh = &tile.mesh;
        let faces = Vec::from_iter(
            mesh.faces
                .iter()
                .map(|it| (it.vertices(), it.uv, it.paint, it.drawn, it.collision)),
        );
        let claims = Vec::from_iter(
            tile.claims
                .iter()
                .map(|it| (it.boundary.cell, it.boundary.side, it.flag, it.turn)),
        );
        let paths = Vec::from_iter(tile.ways.iter().map(|it| (&it.path, it.width)));
        text += &format!(
            "{:?}",
            (
                &mesh.positions,
                &mesh.normals,
                &mesh.light,
                faces,
                claims,
                paths
            )
        );
    }
    assert_eq!(
        hash(text.as_bytes()),
        "3b298b92c189aaf5fcb3b9eb782976043b730d8952446a71fd8be2756ede8d8d"
    );
    let source = SetSource::read(FROZEN).unwrap();
    assert_eq!(
        source.materials(),
        ["brick", "dirt", "grass", "sand", "water", "wood"]
    );
    assert_eq!(source.models(), ["post"]);
    let hidden = named(&set, "prop").mesh.faces[0];
    assert_eq!((hidden.drawn, hidden.collision), (false, Collision::Wall));
}

#[test]
fn a_set_reads_alike_however_it_was_saved() {
    for text in [FROZEN, STANDARD] {
        let source = SetSource::read(text).unwrap();
        let windows = format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"));
        assert_eq!(SetSource::read(&windows).unwrap(), source);
        assert_eq!(SetSource::read(&text.replace('\n', "\r")).unwrap(), source);
        assert_eq!(SetSource::read(&source.write()).unwrap(), source);
    }
}

#[test]
fn land_implies_its_flags_and_a_mirror_swaps_them() {
    let set = standard();
    assert_eq!(
        flags_on(&set, "slope", 1, Side::North),
        ["normal_road", "flat_grass"]
    );
    assert_eq!(flags_on(&set, "shore", 0, Side::East), ["shore_left"]);
    assert_eq!(flags_on(&set, "shore", 0, Side::South), ["water"]);
    assert_eq!(flags_on(&set, "grass", -1, Side::Top), ["earth"]);
    assert_eq!(
        flags_on(&set, "bank-right", 0, Side::North),
        ["banked_left", "flat_grass"]
    );
    assert_eq!(
        flags_on(&set, "dead-end-hill-right", 0, Side::East),
        ["slope_left"]
    );
    assert_eq!(named(&set, "fork-right").ways[1].ends[1].side, Side::East);
}

#[test]
fn slopes_are_lit_by_height_and_level_land_is_not() {
    let tile = |name| {
        format!(
            r#"(name: "{name}", like: "{name}", shape: [Land(material: "grass", light: (0.5, 1.5))]),"#
        )
    };
    let set = extended(&format!("tiles: [{}{}]", tile("grass"), tile("hillside"))).unwrap();
    assert_eq!(named(&set, "grass").mesh.light, [1.0; 4]);
    let slope = &named(&set, "hillside").mesh;
    for (position, &light) in slope.positions.iter().zip(&slope.light) {
        assert_eq!(light, if position.z == 0.0 { 0.5 } else { 1.5 });
    }
}

#[test]
fn an_extension_adds_and_changes_tiles_and_then_stands_alone() {
    let text = r#"(version: 1, name: "mine", extends: "standard", tiles: [
        (name: "avenue", like: "straight", with: [Model(name: "oak.glb", at: [(12, 0, 0)])]),
        (name: "corner", like: "corner", penalty: 9),
        (name: "wood", land: (), shape: [Land(material: "mud.png")]),
    ])"#;
    let source = SetSource::read(text).unwrap();
    assert!(!source.write().contains("extends"));
    assert!(source.models().contains(&"oak.glb".into()));
    let (set, ours) = (built(&source.write()).unwrap(), built(STANDARD).unwrap());
    assert_eq!(
        (set.name.as_str(), set.tiles.len()),
        ("mine", ours.tiles.len() + 1)
    );
    assert_eq!(
        named(&set, "avenue").triangles,
        named(&ours, "straight").triangles + 1
    );
    assert_eq!(named(&set, "corner").penalty_seconds, 9.0);
    assert_eq!(named(&set, "corner").mesh, named(&ours, "corner").mesh);
    assert_eq!(set.find("wood"), ours.find("wood"));
    assert_eq!(named(&set, "wood").mesh.faces[0].paint, Paint::Material(7));
}

#[test]
fn a_described_set_has_the_same_rules() {
    let set = standard();
    let source = SetSource::read(&SetSource::describing(&set).write()).unwrap();
    assert_eq!(source.models().len(), set.tiles.len());
    let again = source.build(&BareShelf).unwrap();
    assert_eq!((again.size, &again.flags), (set.size, &set.flags));
    for (mut tile, old) in again.tiles.into_iter().zip(&set.tiles) {
        (tile.mesh, tile.triangles) = (old.mesh.clone(), old.triangles);
        assert!(tile == *old, "{}", old.name);
    }
}

#[test]
fn a_model_keeps_its_own_collision_shape() {
    struct Ours;
    impl Shelf for Ours {
        fn material(&self, _: &str) -> Option<(u32, [f64; 2])> {
            None
        }

        fn model(&self, name: &str) -> Option<Mesh> {
            Some(named(&standard(), name).mesh.clone())
        }
    }
    let set = standard();
    let again = SetSource::describing(&set).build(&Ours).unwrap();
    let collisions =
        |set| Vec::from_iter(named(set, "start").mesh.faces.iter().map(|it| it.collision));
    assert_eq!(collisions(&again), collisions(&*set));
}

#[test]
fn a_bad_tile_is_refused_by_name() {
    let cases = [
        (r#"north: ["lava"]"#, r#"no flag "lava""#),
        (r#"like: "strait road""#, r#"no tile "strait road""#),
        (r#"like: "x""#, "form a circle"),
        (r#"like: "fork-right""#, r#"start from "fork-left""#),
        ("room: [(0, 9, 0)]", "past the reach of 8"),
        ("penalty: NaN", "its penalty is NaN"),
        ("land: (corners: (2, 0, 0, 0))", "north edge of its land"),
        ("role: Land", "it has no land"),
        ("start: true", "has no route"),
        (
            "routes: [(from: North, to: North)]",
            "route 0: it ends where",
        ),
        (
            "routes: [(from: South, to: West, line: (points: [(0, -20, 0), (0, 0, 0), (-20, 0, 0)], radius: 30))]",
            "does not fit",
        ),
        (r#"shape: [Sweep(section: "road")]"#, "no route 0"),
        (r#"shape: [Sweep(section: "rode")]"#, r#"no section "rode""#),
        (
            r#"like: "straight", with: [Sweep(section: "road", into: "deck")]"#,
            "as many strips",
        ),
        (r#"shape: [Shape(name: "grass")]"#, "to have land"),
        (
            "land: (), shape: [Land(cut: [(0, 0, 0), (1, 0, 0), (0, 1, 0)])]",
            "must reach the edge",
        ),
        (
            "shape: [Box(size: (1, inf, 1))]",
            "the size of a box is inf",
        ),
        ("shape: [Polygon(points: [(0, 0, 0)])]", "three points"),
    ];
    for (fields, cause) in cases {
        let error = extended(&format!(r#"tiles: [(name: "x", {fields})]"#)).unwrap_err();
        assert!(
            error.starts_with(r#"tile "x": "#) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_bad_set_is_refused_with_the_cause() {
    let many = "(0, 0, 0),".repeat(100);
    let nest = |outer, inner| format!(r#""{outer}": [Shape(name: "{inner}", at: [{many}])],"#);
    let shapes = [
        nest("a", "b"),
        nest("b", "c"),
        nest("c", "leg"),
        nest("o", "o"),
    ]
    .concat();
    let using = |name| {
        extended(&format!(
            r#"shapes: {{{shapes}}}, tiles: [(name: "x", shape: [Shape(name: "{name}")])]"#
        ))
    };
    let cases = [
        (using("a"), "past the limit of 200000"),
        (using("o"), r#"shape "o" holds itself"#),
        (
            extended("\n\ntiles: [(nmae: \"x\")]"),
            "line 3: Unexpected field named `nmae`",
        ),
        (
            extended(r#"tiles: [(name: "x"), (name: "x")]"#),
            r#"two tiles named "x""#,
        ),
        (
            extended(r#"flags: [(name: "f", meets: ["g"])]"#),
            r#"flag "f": the set has no flag "g""#,
        ),
        (
            extended("size: (60, 60, 18)"),
            "its size must be that set's",
        ),
        (built(r#"(version: 2, name: "", loops: [])"#), "version 2"),
        (
            built(r#"(version: 1, name: "", extends: "other.ron")"#),
            "only \"standard\"",
        ),
        (
            built(r#"(version: 1, name: "", size: (1, 2, 3))"#),
            "square",
        ),
        (built(&" ".repeat(MAX_BYTES + 1)), "bytes, past the limit"),
        (built(" \n"), "it is empty"),
    ];
    for (result, cause) in cases {
        let error = result.map(drop).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_changed_number_makes_a_build_panic() {
    let digits = FROZEN.match_indices(|it: char| it.is_ascii_digit());
    let changed = |(at, _): (usize, &str)| {
        ["0", "9999", "1e-9"].map(|it| format!("{}{it}{}", &FROZEN[..at], &FROZEN[at + 1..]))
    };
    let sets = Vec::from_iter(
        digits
            .flat_map(changed)
            .filter_map(|text| built(&text).ok()),
    );
    assert!(sets.len() > 200);
    for mesh in sets
        .iter()
        .flat_map(|set| &set.tiles)
        .map(|tile| &tile.mesh)
    {
        let uvs = mesh.faces.iter().flat_map(|face| face.uv).flatten();
        assert!(
            uvs.chain(mesh.normals.iter().flatten().copied())
                .all(f32::is_finite)
        );
    }
}

#[test]
fn the_example_in_the_manual_builds() {
    let manual = include_str!("../../../../docs/reference/tile-sets.md");
    let example = manual
        .split("```ron")
        .nth(1)
        .and_then(|it| it.split("```").next());
    let set = built(example.unwrap()).unwrap();
    assert!(set.tiles.len() > standard().tiles.len());
}
