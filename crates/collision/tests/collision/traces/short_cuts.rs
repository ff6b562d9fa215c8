//! `Tracer` passes over much that the engine tests. That must never show.

use chicane_collision::trace::{Hull, Leaf, Node, Patch, Query, Run, contents};
use glam::Vec3;

use super::{
    add_brush, arch,
    dice::Dice,
    plain::{Plain, bits},
    plane, player, rooted, tracer,
};

/// Its planes and lists are random: a tree that misleads must mislead both alike.
fn grow_tree(hull: &mut Hull, dice: &mut Dice, depth: u32, centre: Vec3) -> i32 {
    if depth == 0 {
        let mut some =
            |count: usize, of: usize| Vec::from_iter((0..count).map(|_| dice.below(of) as u32));
        let brushes = Run::append(&mut hull.leaf_brushes, some(9, hull.brushes.len()));
        let patches = Run::append(&mut hull.leaf_patches, some(3, hull.patches.len()));
        hull.leaves.push(Leaf { brushes, patches });
        return -(hull.leaves.len() as i32);
    }
    let slanted = dice.vector().normalize();
    let normal = dice.pick(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, slanted]);
    let distance = normal.dot(centre + (dice.vector() * 16.0).round() * 8.0);
    let plane = Run::append(&mut hull.planes, [plane(normal.into(), distance)]).first;
    let place = hull.nodes.len();
    hull.nodes.push(Node::default());
    let children = [(); 2].map(|()| grow_tree(hull, dice, depth - 1, centre));
    hull.nodes[place] = Node { plane, children };
    place as i32
}

fn jumble(dice: &mut Dice) -> Hull {
    let mut hull = Hull::default();
    let centre = (dice.vector() * dice.pick(&[0.0, 500.0, 8000.0])).round() * 8.0;
    for _ in 0..20 {
        let middle = centre + (dice.vector() * 24.0).round() * 8.0;
        let half = (dice.vector().abs() * 6.0).ceil() * 8.0;
        let cuts = Vec::from_iter((0..dice.below(5)).map(|_| {
            let normal = dice.vector().normalize();
            plane(normal.into(), normal.dot(middle) + 8.0)
        }));
        let contents = dice.pick(&[contents::SOLID, contents::PLAYER_CLIP, contents::WATER]);
        add_brush(
            &mut hull,
            [(middle - half).into(), (middle + half).into()],
            &cuts,
            contents,
        );
    }
    // The engine takes a brush's first sides on trust.
    hull.planes[dice.below(6)].normal = dice.vector().normalize().into();
    for surface in 1..6 {
        let (mut patch, shift) = (arch(dice.pick(&[0.0, 128.0, -300.0])), dice.vector() * 20.0);
        let (turn, rough) = (dice.below(3), dice.pick(&[0.0, 0.004, 60.0]));
        for point in &mut patch.points {
            point.rotate_left(turn);
            *point =
                (Vec3::from(*point) + centre + shift.round() * 8.0 + dice.vector() * rough).into();
        }
        hull.patches.push(Patch { surface, ..patch });
    }
    let mut hull = rooted(hull);
    for model in &mut hull.models {
        (model.min, model.max) = ((centre - 200.0).into(), (centre + 200.0).into());
    }
    hull.nodes.clear();
    grow_tree(&mut hull, dice, 4, centre);
    hull
}

#[test]
fn awkward_queries_in_random_hulls_match_the_plain_way_bit_for_bit() {
    let (mut hits, mut buried) = (0, 0);
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let hull = jumble(dice);
        let (tracer, mut plain, mut last) = (tracer(&hull), Plain::new(&hull), Default::default());
        for _ in 0..2000 {
            let query = dice.query(&hull, &last);
            last = (query, plain.trace(&query));
            assert_eq!(
                bits(&tracer.trace(&query)),
                bits(&last.1),
                "seed {seed}: {last:?}"
            );
            hits += u32::from(last.1.plane.normal != [0.0; 3]);
            buried += u32::from(last.1.all_solid);
        }
    }
    assert!(hits > 10_000 && buried > 2000, "{hits}, {buried}");
}

#[test]
fn a_position_test_looks_in_no_more_than_1024_leaves() {
    for (leaves, is_found) in [(1024, true), (1025, false)] {
        let mut hull = Hull::default();
        add_brush(&mut hull, [[0.0; 3], [8.0; 3]], &[], 1);
        let mut hull = rooted(hull);
        let node = |next| Node {
            plane: 0,
            children: [-2, next],
        };
        hull.nodes = (1..leaves - 1).chain([-1]).map(node).collect();
        assert_eq!(
            tracer(&hull).trace(&player([0.0; 3], [0.0; 3])).all_solid,
            is_found
        );
    }
}

#[test]
fn the_last_of_many_brushes_is_met() {
    for count in [4097, 32769] {
        let mut hull = Hull::default();
        for place in 0..count {
            let x = place as f32;
            add_brush(&mut hull, [[x, 0.0, 0.0], [x + 1.0, 8.0, 8.0]], &[], 1);
        }
        let query: Query = player([40_000.0, 0.0, 0.0], [0.0; 3]);
        let trace = tracer(&rooted(hull)).trace(&query);
        assert_eq!(trace.plane.distance, count as f32);
    }
}
