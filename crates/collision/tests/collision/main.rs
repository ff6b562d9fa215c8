//! Brushes, patches, curves, and the faults between them.

mod curves;
mod faults;
mod parts;
mod traces;

use chicane_collision::{Brush, Side};
use chicane_scene::{Bounds, DVec3, Surface};

fn cuboid(min: [f64; 3], max: [f64; 3]) -> Brush {
    let corners = Bounds::of([min.into(), max.into()]).corners();
    Brush::cuboid(corners, Surface::WALL)
}

fn side(points: [[f64; 3]; 3]) -> Side {
    Side {
        points: points.map(DVec3::from),
        surface: Surface::WALL,
    }
}
