//! Triangles on the CPU, for small pictures and shadows.

use bevy::math::{USizeVec2, Vec2, Vec3};

/// Calls `paint` for each pixel whose middle a triangle covers, with the pixel's index in a picture
/// of this size and the weight of each corner there.
pub fn rasterise([a, b, c]: [Vec2; 3], size: USizeVec2, mut paint: impl FnMut(usize, Vec3)) {
    let area = (b - a).perp_dot(c - a);
    let ends = [a.min(b).min(c), a.max(b).max(c)];
    let [first, last] = ends.map(|end| end.round().as_usizevec2().min(size));
    for row in first.y..last.y {
        for column in first.x..last.x {
            let at = Vec2::new(column as f32, row as f32) + 0.5;
            let [a, b, c] = [a - at, b - at, c - at];
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if weights.cmpge(Vec3::splat(-1e-4)).all() {
                paint(row * size.x + column, weights);
            }
        }
    }
}
