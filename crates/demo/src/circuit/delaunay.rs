//! Joins scattered points into triangles, by Bowyer and Watson's method.

use chicane_scene::DVec2;

use crate::noise::random;

/// Anticlockwise triangles of indices into `points`, which lie within a few thousand units.
pub fn triangulate(points: impl Iterator<Item = DVec2>) -> Vec<[usize; 3]> {
    // The corners of a straight road lie on one circle, where rounding would decide.
    let nudge = |(index, point)| point + DVec2::new(random(index, 1), random(index, 2)) * 0.01;
    let mut points: Vec<DVec2> = points.enumerate().map(nudge).collect();
    let count = points.len();
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    points.extend([(-4e4, -3e4), (4e4, -3e4), (0.0, 5e4)].map(DVec2::from));

    let circled = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|corner| points[corner]);
        let (b, c) = (b - a, c - a);
        let offset =
            (c * b.length_squared() - b * c.length_squared()).perp() / (-2.0 * b.perp_dot(c));
        (corners, a + offset, offset.length())
    };
    let (mut open, mut done) = (vec![circled([count, count + 1, count + 2])], Vec::new());
    for index in order {
        let (point, mut edges) = (points[index], Vec::new());
        open.retain(|&([a, b, c], centre, radius)| {
            if centre.x + radius < point.x {
                done.push([a, b, c]);
            } else if centre.distance_squared(point) < radius * radius {
                edges.extend([(a, b), (b, c), (c, a)]);
            } else {
                return true;
            }
            false
        });
        let rim = edges
            .iter()
            .filter(|&&(from, to)| !edges.contains(&(to, from)));
        open.extend(rim.map(|&(from, to)| circled([from, to, index])));
    }
    done.extend(open.iter().map(|triangle| triangle.0));
    done.retain(|corners| corners.iter().all(|&corner| corner < count));
    done
}
