//! Planes, bevels and the tree.

use chicane_collision::trace::{Leaf, Run, surface};
use chicane_convert::from_quake3::from_radiant;
use chicane_demo::Template;
use chicane_map::source::{Brush, Contents, Curve, Form, Handle, Road, Sheet};
use chicane_scene::{Bounds, Surface, rotation_of};
use glam::Vec3;

use super::*;

/// Boxes, ramps, curves, brushes and patches, which cross each other.
fn jumble(seed: u64) -> Source {
    let (mut source, mut dice) = (floor(), Dice(seed));
    for count in 0..36 {
        let block = Block {
            position: (dice.vector() * 400.0).as_dvec3().round(),
            size: (dice.vector().abs() * 200.0 + 8.0).as_dvec3().round(),
            angles: dice.vector().as_dvec3()
                * dice.pick(&[DVec3::ZERO, DVec3::Z, DVec3::ONE])
                * 180.0,
            surface: dice.pick(&[Surface::empty(), Surface::SLICK, Surface::LADDER]),
            contents: dice.pick(&[
                Contents::Solid,
                Contents::Solid,
                Contents::PlayerClip,
                Contents::Water,
            ]),
            ..Block::default()
        };
        let shape = match count % 9 {
            0 => Shape::Curve {
                curve: Curve {
                    form: dice.pick(&[Form::QuarterPipe, Form::Bowl, Form::Corkscrew]),
                    slices: 2,
                    clip: count % 2 == 0,
                    ..Curve::default()
                },
                block,
            },
            1 | 2 => Shape::Patch(Sheet {
                points: Vec::from_iter((0..15).map(|it| {
                    let flat = DVec3::new(f64::from(it % 3), f64::from(it / 3), 0.0) * 64.0;
                    block.position + flat + (dice.vector() * 30.0).as_dvec3()
                })),
                surface: block.surface,
                ..Sheet::default()
            }),
            3 | 4 => {
                let mut brush = Brush::filling(Bounds::of([DVec3::ZERO, block.size]), None);
                for point in brush.sides.iter_mut().flat_map(|it| &mut it.points) {
                    *point = block.position + rotation_of(block.angles) * *point;
                }
                Shape::Brush(brush)
            }
            5 | 6 => Shape::Ramp(block),
            _ => Shape::Box(block),
        };
        source.add_piece(shape.into());
    }
    let size = DVec3::splat(64.0);
    add_entity(
        &mut source,
        [0.0; 3],
        Purpose::Teleporter { size, to: Some(0) },
    );
    source
}

#[test]
fn a_map_of_brushes_and_patches_traces_bit_for_bit_after_export_and_import() {
    for seed in 0..3 {
        let source = jumble(seed);
        let back = Map::new(&imported(&exported(&source, "test.bsp").files[0].1)).unwrap();
        let tracer = Tracer::new(&back.hull().unwrap()).unwrap();
        let before = traces(&hull(&source), seed, 3000);
        assert!(before.iter().filter(|it| it.1.fraction < 1.0).count() > 500);
        for (query, trace) in before {
            assert_same_bits(&tracer.trace(&query), &trace);
        }
    }
}

#[test]
fn the_tree_loses_nothing_and_keeps_its_leaves_small() {
    for seed in 3..8 {
        let hull = hull(&jumble(seed));
        let (world, mut flat) = (hull.models[0], hull.clone());
        let all = Leaf {
            brushes: Run::append(&mut flat.leaf_brushes, 0..world.brushes.count),
            patches: Run::append(&mut flat.leaf_patches, 0..world.patches.count),
        };
        flat.leaves.fill(all);
        flat.nodes.truncate(1);
        flat.nodes[0].children = [-1; 2];
        let flat = Tracer::new(&flat).unwrap();
        // A box that starts in a solid ends wherever the order of visits has it.
        let free = traces(&hull, seed, 3000)
            .into_iter()
            .filter(|it| !it.1.start_solid);
        for (query, trace) in free {
            let other = flat.trace(&query);
            let apart = Vec3::from(other.end).distance(trace.end.into());
            assert!(
                apart < 0.01 && !other.start_solid,
                "{query:?}\n{trace:?}\n{other:?}"
            );
        }
        assert!(hull.leaf_brushes.len() < 10 * hull.leaves.len() && hull.leaves.len() > 30);
    }
}

/// Without bevels, the slope and the end of a turned ramp stop a box far from its edges.
#[test]
fn a_box_stops_only_where_it_touches() {
    let (mut source, mut dice) = (empty(), Dice(1));
    let mut ramp = block([-128.0, -64.0, 0.0], [128.0, 64.0, 48.0]);
    (ramp.angles, ramp.surface) = (DVec3::new(20.0, 35.0, 50.0), Surface::SLICK);
    let piece = source.add_piece(Shape::Ramp(ramp).into());
    let part = Map::new(&source)
        .unwrap()
        .compiled(piece)
        .unwrap()
        .collision[0]
        .clone();
    let triangles = part.triangles();
    let tracer = Tracer::new(&hull(&source)).unwrap();
    let mut hits = 0;
    for _ in 0..300 {
        let start = dice.vector().normalize() * 400.0;
        let mut query = ray(start.into(), (dice.vector() * 100.0).into());
        (query.mins, query.maxs) = ([-16.0; 3], [16.0; 3]);
        let trace = tracer.trace(&query);
        if trace.fraction == 1.0 {
            continue;
        }
        let end = Vec3::from(trace.end).as_dvec3();
        let points = triangles.iter().flat_map(|it| {
            let [a, b, c] = it.corners;
            let shares = (0..=48).flat_map(|x| (0..=48 - x).map(move |y| [x, y].map(f64::from)));
            shares.map(move |[x, y]| a + ((b - a) * x + (c - a) * y) / 48.0)
        });
        let gap = points
            .map(|it| (it - end).abs().max_element() - 16.0)
            .fold(f64::MAX, f64::min);
        assert!((0.0..4.0).contains(&gap), "{gap}");
        assert_eq!(
            trace.surface,
            surface::SLICK,
            "an edge is as slick as its sides"
        );
        hits += 1;
    }
    assert!(hits > 100);
}

fn road() -> Source {
    let mut source = Source::default();
    let handles = [(0.0, 0.0, 4.0), (40.0, 10.0, 7.0), (70.0, 40.0, 5.0)].map(|at| Handle {
        position: at.into(),
        bank: at.1 / 4.0,
        ..Handle::default()
    });
    let road = Road {
        handles: handles.into(),
        ..Road::default()
    };
    source.add_piece(Shape::Road(road).into());
    source
}

/// Each triangle that faces up stops a short trace, at 32 units to the metre.
fn assert_holds_up(hull: &Hull, source: &Source) {
    let (tracer, parts) = (
        Tracer::new(hull).unwrap(),
        Map::new(source).unwrap().collision(),
    );
    let mut count = 0;
    for [a, b, c] in parts
        .iter()
        .flat_map(|it| it.triangles())
        .map(|it| it.corners)
    {
        let (middle, across) = (((a + b + c) / 3.0 * 32.0).as_vec3(), (b - a).cross(c - a));
        if across.normalize().z > 0.7 && across.length() > 0.1 {
            let trace = tracer.trace(&ray(
                (middle + Vec3::Z * 0.5).into(),
                (middle - Vec3::Z).into(),
            ));
            assert!(
                trace.start_solid || (0.1..0.5).contains(&(trace.end[2] - middle.z)),
                "{middle}"
            );
            count += usize::from(!trace.start_solid);
        }
    }
    assert!(count > 20);
}

#[test]
fn a_road_becomes_brushes() {
    assert_holds_up(&hull(&road()), &road());
}

#[test]
fn flat_tiles_are_joined_into_few_brushes() {
    let source = Template::Tiles.map().source().clone();
    let hull = hull(&source);
    assert_holds_up(&hull, &source);
    assert!(hull.brushes.len() < 450, "{}", hull.brushes.len());
}

#[test]
fn a_radiant_source_reads_back_to_the_same_solids() {
    for source in [jumble(9), road()] {
        let files = exported(&source, "test.map").files;
        assert_eq!(files[1].0.to_str(), Some("test-textures.pk3"));
        let back = from_radiant("test", &files[0].1, &archive(&files[1].1)).unwrap();
        assert!(back.lost.is_empty() && chicane_convert::leak(&back.map).is_none());
        let tracer = Tracer::new(&chicane_convert::hull(&back.map).unwrap()).unwrap();
        let before = traces(&hull(&source), 9, 2000);
        let differs = |(query, trace): &&(Query, Trace)| {
            let mask = query.mask & (contents::STOPS_PLAYERS | contents::LIQUID);
            let other = tracer.trace(&Query { mask, ..*query });
            let apart = Vec3::from(other.end).distance(trace.end.into());
            let flags = (other.surface ^ trace.surface) & (surface::SLICK | surface::LADDER);
            query.model == 0 && !trace.start_solid && (apart > 0.1 || flags != 0)
        };
        let different = before.iter().filter(differs).count();
        assert!(different <= 10, "{different}");
    }
}

#[test]
fn looks_change_no_collision() {
    let mut source = jumble(10);
    let before = hull(&source);
    let mut far = block([5000.0; 3], [6000.0; 3]);
    far.solid = false;
    source.add_piece(Shape::Box(far).into());
    let (colour, radius, strength) = ([255; 3], 100.0, 1.0);
    add_entity(
        &mut source,
        [-9000.0; 3],
        Purpose::Light {
            colour,
            radius,
            strength,
        },
    );
    assert!(hull(&source) == before);
}
