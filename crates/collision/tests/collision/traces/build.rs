//! Small hulls.

use chicane_collision::trace::{Brush, Hull, Leaf, Model, Node, Plane, Run, Side};

pub fn plane(normal: [f32; 3], distance: f32) -> Plane {
    Plane { normal, distance }
}

/// Each side's surface bits are its place, counted from 1.
pub fn add_brush(hull: &mut Hull, [min, max]: [[f32; 3]; 2], cuts: &[Plane], contents: u32) {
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

/// Gives a hull one open leaf that lists everything, and a model 1 that has everything too.
pub fn rooted(mut hull: Hull) -> Hull {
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
