//! Cuts a face into triangles, unless it is a convex quad.

use chicane_scene::DVec3;

/// Along the face's normal, and twice as long as its area.
pub(super) fn area(points: &[DVec3]) -> DVec3 {
    let sides = points.windows(2).skip(1);
    sides
        .map(|side| (side[0] - points[0]).cross(side[1] - points[0]))
        .sum()
}

/// The corners of each triangle or quad.
pub(super) fn cut(points: &[DVec3], normal: DVec3) -> Vec<([usize; 3], Option<usize>)> {
    let turn = |[a, b, c]: [usize; 3]| {
        let (first, second) = (points[b] - points[a], points[c] - points[b]);
        first.cross(second).dot(normal)
    };
    let around = |ring: &[usize], at: usize| [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
    let mut ring = Vec::from_iter(0..points.len());
    if ring.len() == 4 && (0..4).all(|at| turn(around(&ring, at)) > 0.0) {
        return vec![([0, 1, 2], Some(3))];
    }

    let (mut triangles, mut at, mut misses) = (Vec::new(), 0, 0);
    while ring.len() > 3 {
        let ear @ [a, b, c] = around(&ring, at);
        let is_inside = |&other: &usize| {
            !ear.iter().any(|&corner| points[corner] == points[other])
                && [[a, b, other], [b, c, other], [c, a, other]]
                    .into_iter()
                    .all(|corners| turn(corners) >= 0.0)
        };
        // A face that crosses itself may have no ear left, and is then cut anywhere.
        if misses > ring.len() || (turn(ear) > 0.0 && !ring.iter().any(is_inside)) {
            triangles.push(ear);
            ring.remove((at + 1) % ring.len());
            misses = if misses > ring.len() + 1 { misses } else { 0 };
        } else {
            misses += 1;
        }
        at = (at + 1) % ring.len();
    }
    triangles.push(around(&ring, 0));
    let solid = triangles.into_iter().filter(|&it| turn(it) != 0.0);
    solid.map(|corners| (corners, None)).collect()
}
