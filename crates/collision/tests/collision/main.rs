//! Brushes, patches, curves, and the faults between them.

mod curves;
mod faults;
mod parts;
mod traces;

use chicane_collision::{Brush, Side};
use chicane_scene::{Bounds, DVec3, Surface};

fn cuboid(min: [f64; 3], max: [f64; 3]) -> Brush {
    let corners = Bounds::of([min.into(), max.into()]).corners();
    let sides = [
        [0, 4, 6],
        [1, 3, 7],
        [0, 1, 5],
        [2, 6, 7],
        [0, 2, 3],
        [4, 5, 7],
    ];
    Brush {
        sides: sides
            .map(|it| side(it.map(|at| corners[at].to_array())))
            .to_vec(),
    }
}

fn side(points: [[f64; 3]; 3]) -> Side {
    Side {
        points: points.map(DVec3::from),
        surface: Surface::WALL,
    }
}
