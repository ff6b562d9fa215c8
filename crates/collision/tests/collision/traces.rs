//! Traces through small hulls. The engine's own results are compared in `crates/quake3`.

mod dice;
mod plain;
mod refusals;
mod results;
mod short_cuts;

use chicane_collision::trace::{
    Brush, Hull, Leaf, Model, Node, Patch, Plane, Query, Run, Side, Tracer, contents,
};

fn plane(normal: [f32; 3], distance: f32) -> Plane {
    Plane { normal, distance }
}

/// Each side's surface bits are its place, counted from 1.
fn add_brush(hull: &mut Hull, [min, max]: [[f32; 3]; 2], cuts: &[Plane], contents: u32) {
    let axial = (0..6).map(|side| {
        let (axis, sign) = (side / 2, [-1.0, 1.0][side % 2]);
        let normal = std::array::from_fn(|it| if it == axis { sign } else { 0.0 });
        plane(normal, sign * [min, max][side % 2][axis])
    });
    let planes = Run::append(&mut hull.planes, axial.chain(cuts.iter().copied()));
    let sides = (planes.range().zip(1..)).map(|(plane, surface)| Side {
        plane: plane as u32,
        surface,
    });
    let sides = Run::append(&mut hull.sides, sides);
    hull.brushes.push(Brush { sides, contents });
}

/// It spans x and y from 0 to 128, and faces up. Its crest is at half of `rise`.
fn arch(rise: f32) -> Patch {
    let row = |y| [[0.0, y, 0.0], [64.0, y, rise], [128.0, y, 0.0]];
    Patch {
        width: 3,
        points: [0.0, 64.0, 128.0].map(row).concat(),
        surface: 0x40,
        contents: contents::SOLID,
    }
}

/// Gives a hull one open leaf that lists everything, and a model 1 that has everything too.
fn rooted(mut hull: Hull) -> Hull {
    let brushes = Run::append(&mut hull.leaf_brushes, 0..hull.brushes.len() as u32);
    let patches = Run::append(&mut hull.leaf_patches, 0..hull.patches.len() as u32);
    hull.leaves = vec![Leaf { brushes, patches }, Leaf::default()];
    let under = Run::append(&mut hull.planes, [plane([0.0, 0.0, 1.0], -9000.0)]);
    hull.nodes = vec![Node {
        plane: under.first,
        children: [-1, -2],
    }];
    let (min, max) = ([-256.0; 3], [256.0; 3]);
    hull.models = vec![
        Model {
            min,
            max,
            brushes,
            patches
        };
        2
    ];
    hull
}

/// A floor whose top is at −64, a pool on it, and an arch above.
fn yard() -> Hull {
    let mut hull = Hull::default();
    add_brush(
        &mut hull,
        [[-256.0, -256.0, -80.0], [256.0, 256.0, -64.0]],
        &[],
        contents::SOLID,
    );
    add_brush(
        &mut hull,
        [[-256.0, -256.0, -72.0], [-128.0, -128.0, 0.0]],
        &[],
        contents::WATER,
    );
    hull.patches.push(arch(128.0));
    rooted(hull)
}

fn tracer(hull: &Hull) -> Tracer {
    Tracer::new(hull).unwrap()
}

fn point(start: [f32; 3], end: [f32; 3]) -> Query {
    Query {
        start,
        end,
        mask: contents::SOLID,
        ..Query::default()
    }
}

fn player(start: [f32; 3], end: [f32; 3]) -> Query {
    Query {
        mins: [-15.0, -15.0, -24.0],
        maxs: [15.0, 15.0, 32.0],
        ..point(start, end)
    }
}
