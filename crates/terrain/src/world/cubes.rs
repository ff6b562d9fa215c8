//! Marching cubes, without the table: the surface's outline is traced over each side of a cube.
//! Two cubes trace the side that they share alike, so no case leaves a hole.

use super::lattice::Node;

/// Bits 0, 1 and 2 of a corner choose the high x, y and z. Each side is anticlockwise from outside.
const SIDES: [[usize; 4]; 6] = [
    [0, 1, 5, 4],
    [1, 3, 7, 5],
    [3, 2, 6, 7],
    [2, 0, 4, 6],
    [4, 5, 7, 6],
    [0, 2, 3, 1],
];

/// The two ends of an edge, the lower first.
pub(super) type Edge = [Node; 2];

/// The polygons in the cube above and beyond `first`, anticlockwise from the air, as the edges that
/// their corners lie on. A corner of the cube is inside when its density is below 0.
pub(super) fn polygons(first: Node, density: impl Fn(Node) -> f64) -> Vec<Vec<Edge>> {
    let nodes: [Node; 8] =
        std::array::from_fn(|corner| [0, 1, 2].map(|it| first[it] + (corner >> it & 1) as i32));
    let inside = nodes.map(|node| density(node) < 0.0);
    if inside == [inside[0]; 8] {
        return Vec::new();
    }
    let mut steps = Vec::<[Edge; 2]>::new();
    for side in SIDES {
        let is_inside = |at: usize| inside[side[at % 4]];
        let edge = |at: usize| {
            let (a, b) = (side[at % 4], side[(at + 1) % 4]);
            [nodes[a.min(b)], nodes[a.max(b)]]
        };
        for enters in (0..4).filter(|&at| !is_inside(at) && is_inside(at + 1)) {
            let leaves = (enters + 1..enters + 4).find(|&at| !is_inside(at + 1));
            steps.extend(leaves.map(|leaves| [edge(enters), edge(leaves)]));
        }
    }
    let mut polygons = Vec::new();
    while let Some([start, mut next]) = steps.pop() {
        let mut polygon = vec![start];
        while let Some(step) = steps.iter().position(|it| it[0] == next) {
            polygon.push(next);
            next = steps.swap_remove(step)[1];
        }
        polygons.push(polygon);
    }
    polygons
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_uses_each_crossed_edge_once() {
        for case in 0..256 {
            let is_inside = |[x, y, z]: Node| case >> (x + 2 * y + 4 * z) & 1 == 1;
            let found = polygons([0; 3], |node| if is_inside(node) { -1.0 } else { 1.0 });
            assert!(found.iter().all(|it| it.len() >= 3), "case {case}");
            let mut edges = found.concat();
            edges.sort_unstable();
            assert!(edges.windows(2).all(|it| it[0] != it[1]), "case {case}");
            assert!(edges.iter().all(|it| is_inside(it[0]) != is_inside(it[1])));
            let pairs = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, corner ^ bit)));
            let crossed = pairs.filter(|(a, b)| case >> a & 1 > case >> b & 1);
            assert_eq!(edges.len(), crossed.count(), "case {case}");
        }
    }
}
