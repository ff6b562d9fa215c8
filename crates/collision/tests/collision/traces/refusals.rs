use chicane_collision::trace::{Hull, MAX_DEPTH, Node, Patch, Query, Run, Tracer, contents};

use super::{arch, dice::Dice, player, tracer, yard};

fn refusal(damage: impl FnOnce(&mut Hull)) -> String {
    let mut hull = yard();
    damage(&mut hull);
    Tracer::new(&hull).unwrap_err().to_string()
}

/// Each node has the next as its front child, and `back(next)` behind.
fn chain(length: usize, back: fn(i32) -> i32) -> Vec<Node> {
    let node = |next| Node {
        plane: 0,
        children: [next, back(next)],
    };
    (1..length as i32).chain([-1]).map(node).collect()
}

/// Bumps of this height, on a square of control points.
fn rough(width: usize, height: f32) -> Patch {
    let dice = &mut Dice(1);
    let point = |at| {
        [
            (at % width * 64) as f32,
            (at / width * 64) as f32,
            dice.vector().z * height,
        ]
    };
    Patch {
        width: width as u32,
        points: (0..width * width).map(point).collect(),
        ..arch(0.0)
    }
}

#[test]
fn each_fault_is_named() {
    type Damage = fn(&mut Hull);
    let faults: &[(Damage, &str)] = &[
        (|it| it.nodes.clear(), "there is no node"),
        (|it| it.models.clear(), "there is no model"),
        (|it| it.nodes[0].children[1] = 0, "cycle through node 0"),
        (
            |it| it.nodes[0].children[1] = i32::MIN,
            "node 0 names leaf 2147483647",
        ),
        (|it| it.nodes = chain(200, |next| next), "has two parents"),
        (
            |it| it.nodes = chain(100_000, |_| -2),
            "more than 1024 nodes deep",
        ),
        (
            |it| it.sides[3].plane = 99,
            "brush side 3 names plane 99, but there are 13",
        ),
        (|it| it.brushes[1].sides.count = 5, "brush 1 has 5 sides"),
        (
            |it| it.brushes[1].sides.first = u32::MAX,
            "brush 1 names brush side",
        ),
        (|it| it.leaf_patches[0] = 1, "leaf patch 0 names patch 1"),
        (|it| it.models[1].brushes.count = 3, "model 1 names brush 2"),
        (
            |it| it.planes[2].distance = f32::NAN,
            "plane 2 holds a number that is not finite",
        ),
        (
            |it| it.patches[0].points[4][0] = f32::INFINITY,
            "patch 0 holds a number",
        ),
        (|it| it.patches[0].width = 0, "must be odd"),
        (
            |it| it.patches[0] = rough(33, 0.0),
            "more than 1024 control points",
        ),
        (
            |it| it.patches[0] = arch(3e38),
            "more than 129 points along a side",
        ),
        (
            |it| it.patches[0] = rough(31, 4000.0),
            "patch 0 is oversized",
        ),
        (
            |it| it.patches[0] = rough(31, 100.0),
            "patch 0 is oversized",
        ),
        (
            |it| it.patches = vec![rough(31, 100.0); 500],
            "cells that share a patch",
        ),
        (
            |it| {
                it.leaf_brushes = vec![0; 5000];
                it.leaves[0].brushes.count = 5000;
                it.leaves = vec![it.leaves[0]; 5000];
            },
            "brushes and patches in leaves",
        ),
    ];
    for (damage, words) in faults {
        let refusal = refusal(damage);
        assert!(refusal.contains(words), "{refusal:?} lacks {words:?}");
    }
}

#[test]
fn the_deepest_tree_is_traced_on_a_small_stack() {
    let mut hull = yard();
    hull.nodes = chain(MAX_DEPTH, |_| -2);
    let fall = player([-256.0, 0.0, 0.0], [-256.0, 0.0, -128.0]);
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let trace = thread.spawn(move || tracer(&hull).trace(&fall)).unwrap();
    assert_eq!(trace.join().unwrap().end[2], -39.875);
}

#[test]
fn a_brush_of_many_sides_that_a_leaf_lists_many_times_is_tested_once() {
    let mut hull = yard();
    hull.sides.resize(500_000, hull.sides[11]);
    hull.brushes[1].sides.count = 500_000 - 6;
    hull.leaves[0].brushes = Run::append(&mut hull.leaf_brushes, vec![1; 500_000]);
    assert_eq!(
        tracer(&hull).contents([-200.0, -200.0, -9.0], 0),
        contents::WATER
    );
}

#[test]
fn queries_that_are_not_finite_come_back() {
    let (yard, dice) = (tracer(&yard()), &mut Dice(2));
    for _ in 0..2000 {
        let numbers = [
            0.0,
            -70.0,
            64.0,
            64.0,
            f32::NAN,
            f32::INFINITY,
            f32::MIN,
            1e-40,
        ];
        let [start, end, mins, maxs] = [(); 4].map(|()| [(); 3].map(|()| dice.pick(&numbers)));
        let trace = yard.trace(&Query {
            mins,
            maxs,
            ..player(start, end)
        });
        assert!(!(trace.fraction < 0.0 || trace.fraction > 1.0));
        yard.contents(start, 0);
    }
}
