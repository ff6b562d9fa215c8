use chicane_collision::trace::{Query, Tracer};
use chicane_quake3::bsp::*;

use crate::dice::Dice;

fn run(first: u32, count: u32) -> Run {
    Run { first, count }
}

/// Something in every lump: a slick cube of 64, a face, and an arch above.
fn small() -> Bsp {
    let plane = |side: usize| Plane {
        normal: std::array::from_fn(|axis| {
            if axis == side / 2 {
                [-1.0, 1.0][side % 2]
            } else {
                0.0
            }
        }),
        distance: [0.0, 64.0][side % 2],
    };
    let vertex = |at: u8| Vertex {
        position: [
            at % 3 * 32,
            at / 3 * 32,
            if at % 3 == 1 { 200 } else { 100 },
        ]
        .map(f32::from),
        color: [at, 2, 3, 4],
        ..Vertex::default()
    };
    let name = Name::new("textures/ice").unwrap();
    let (surfaces, brushes, vertices) = (run(0, 2), run(0, 1), run(0, 9));
    let face = Surface {
        kind: SurfaceKind::FACE,
        vertices,
        indices: run(0, 3),
        ..Surface::default()
    };
    Bsp {
        entities: b"{\n\"classname\" \"worldspawn\"\n}\n".into(),
        shaders: vec![Shader {
            name,
            surface: surface::SLICK,
            contents: contents::SOLID,
        }],
        planes: (0..6).map(plane).collect(),
        nodes: [[1, -1], [-1, -1]]
            .map(|children| Node {
                children,
                ..Node::default()
            })
            .into(),
        leaves: vec![Leaf {
            surfaces,
            brushes,
            ..Leaf::default()
        }],
        leaf_surfaces: vec![0, 1],
        leaf_brushes: vec![0],
        models: vec![
            Model {
                min: [0.0; 3],
                max: [150.0; 3],
                surfaces,
                brushes
            };
            2
        ],
        brushes: vec![Brush {
            sides: run(0, 6),
            shader: 0,
        }],
        sides: (0..6).map(|plane| Side { plane, shader: 0 }).collect(),
        vertices: (0..9).map(vertex).collect(),
        indices: vec![0, 3, 1],
        fogs: vec![Fog {
            name,
            brush: 0,
            visible_side: -1,
        }],
        surfaces: vec![
            face,
            Surface {
                kind: SurfaceKind::PATCH,
                patch_size: [3, 3],
                ..face
            },
        ],
        lightmaps: vec![Lightmap::default()],
        light_grid: vec![GridLight {
            polar: 7,
            ..GridLight::default()
        }],
        visibility: Some(Visibility {
            clusters: 1,
            row_bytes: 1,
            rows: vec![1],
        }),
    }
}

fn put(file: &mut [u8], at: usize, word: u32) {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
}

#[test]
fn what_is_written_is_read_and_traced() {
    let bsp = Bsp::read(&small().write()).unwrap();
    assert_eq!(bsp, small());
    let tracer = Tracer::new(&bsp.hull()).unwrap();
    for (from, rest, model) in [(90.0, 64.125, 0), (300.0, 150.0, 0), (300.0, 150.0, 1)] {
        let (start, end) = ([32.0, 30.0, from], [32.0, 30.0, 0.0]);
        let trace = tracer.trace(&Query {
            start,
            end,
            mask: 1,
            model,
            ..Query::default()
        });
        assert!(
            (trace.end[2] - rest).abs() < 0.5 && trace.surface == surface::SLICK,
            "{trace:?}"
        );
    }
}

#[test]
fn a_name_holds_63_bytes() {
    assert_eq!(Name::new(&"a".repeat(63)).unwrap().text().len(), 63);
    assert_eq!([Name::new(&"a".repeat(64)), Name::new("a\0b")], [None; 2]);
}

#[test]
fn a_bad_header_is_named() {
    for (at, word, words) in [
        (0, 0, "does not begin with IBSP"),
        (4, 47, "version 47"),
        (24, u32::MAX, "planes lump is out of range"),
        (36, i32::MAX as u32, "nodes lump is out of range"),
        (36, 35, "nodes lump has 35 bytes"),
        (140, 4, "visibility lump is shorter"),
    ] {
        let mut file = small().write();
        put(&mut file, at, word);
        let refusal = Bsp::read(&file).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(
        Bsp::read(&small().write()[..100]),
        Err(BspError::Truncated(100))
    );
}

#[test]
fn a_bad_record_is_named() {
    type Damage = fn(&mut Bsp);
    let faults: &[(Damage, &str)] = &[
        (|it| it.nodes[1].children[0] = 0, "cycle"),
        (
            |it| it.shaders.clear(),
            "brush 0 names shader 0, but there are 0",
        ),
        (|it| it.sides[2].shader = 1, "brush side 2 names shader 1"),
        (
            |it| it.leaf_surfaces[1] = 2,
            "leaf surface 1 names surface 2",
        ),
        (
            |it| it.models[1].surfaces.first = 1,
            "model 1 names surface 2",
        ),
        (|it| it.indices[2] = 9, "surface 0 names its own vertex 9"),
        (
            |it| it.vertices[5].position[1] = f32::NAN,
            "vertex 5 holds a number that is not finite",
        ),
        (|it| it.surfaces[1].patch_size = [65537; 2], "oversized"),
        (|it| it.surfaces[1].patch_size = [2, 3], "must be odd"),
        (|it| it.surfaces[1].patch_size = [5, 3], "fewer vertices"),
        (
            |it| it.visibility.as_mut().unwrap().clusters = 2,
            "visibility",
        ),
    ];
    for (damage, words) in faults {
        let mut bsp = small();
        damage(&mut bsp);
        let refusal = Bsp::read(&bsp.write()).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal:?} lacks {words:?}");
    }
}

#[test]
fn a_mutated_file_is_refused_or_traced() {
    let (lightmaps, dice) = (Vec::new(), &mut Dice(3));
    let whole = Bsp {
        lightmaps,
        ..small()
    }
    .write();
    let floats = [f32::NAN, f32::MAX, -1e20, 1e-40, 70_000.0, -0.0, 1.0].map(f32::to_bits);
    let integers = [0, 1, 2, 3, 7, 1 << 16, i32::MAX, i32::MIN, -1, -2].map(|it| it as u32);
    let (mut refused, mut traced) = (0, 0);
    for _ in 0..6000 {
        let mut file = whole.clone();
        for _ in 0..=dice.below(4) {
            let words = [dice.pick(&floats), dice.pick(&integers)];
            put(
                &mut file,
                dice.below(whole.len() / 4) * 4,
                dice.pick(&words),
            );
        }
        let hull = Bsp::read(&file).ok().map(|bsp| bsp.hull());
        let Some((tracer, hull)) = hull.and_then(|it| Some((Tracer::new(&it).ok()?, it))) else {
            refused += 1;
            continue;
        };
        let mut last = Default::default();
        for _ in 0..10 {
            let query = dice.query(&hull, &last);
            last = (query, tracer.trace(&query));
            tracer.contents(query.start, query.model);
        }
        traced += 1;
    }
    assert!(refused > 1000 && traced > 1000, "{refused}, {traced}");
}
