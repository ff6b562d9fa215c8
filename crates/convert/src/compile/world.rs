//! The faces of a map's pieces, without those that POD can do without.

use std::collections::BTreeMap;

use chicane_map::{Source, source::Shape};
use chicane_scene::{Collision, Scene};

use super::{
    Frame, SPARE_FACES, STOCK_FACES,
    polygon::{self, Corner, Polygon, key},
    skin::Skins,
};

pub(super) fn faces(
    source: &Source,
    scene: &Scene,
    frame: Frame,
    skins: &mut Skins,
) -> Vec<Polygon> {
    let of_piece = |mesh| polygon::of_mesh(mesh, skins, |it| frame.place(it), |normal| normal);
    let mut pieces = Vec::from_iter(scene.sectors.iter().map(of_piece));

    // Nobody sees an underside that lies below every road.
    let road = pieces
        .iter()
        .flatten()
        .filter(|it| it.look.collision == Collision::Road);
    if let Some(lowest) = road.map(|it| it.bounds().min.z).reduce(f64::min) {
        let shows = |it: &Polygon| {
            it.look.two_sided || it.normal().z > -0.999 || it.bounds().max.z > lowest
        };
        pieces.iter_mut().for_each(|faces| faces.retain(shows));
    }

    // The sides of boxes and ramps come in cells, for their light. The smallest give that up first.
    let blocks = source
        .pieces
        .iter()
        .filter_map(|(&number, piece)| match piece.shape {
            Shape::Box(block) | Shape::Ramp(block) => Some((block.size.length(), number as usize)),
            _ => None,
        });
    let mut blocks = Vec::from_iter(blocks);
    blocks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut count: usize = pieces.iter().map(Vec::len).sum();
    for (_, number) in blocks {
        if let Some(cells) = pieces
            .get_mut(number)
            .filter(|_| count + SPARE_FACES > STOCK_FACES)
        {
            count -= cells.len();
            *cells = whole_sides(std::mem::take(cells));
            count += cells.len();
        }
    }
    pieces.into_iter().flatten().collect()
}

/// Joins the cells of each side of a convex solid.
fn whole_sides(cells: Vec<Polygon>) -> Vec<Polygon> {
    let mut sides = BTreeMap::<_, Vec<Polygon>>::new();
    for cell in cells {
        let side = (key(cell.corners[0].normal), cell.look.skin);
        sides.entry(side).or_default().push(cell);
    }
    let joined = |cells: Vec<Polygon>| {
        let corners = outline(cells.iter().flat_map(|it| it.corners.clone()).collect());
        match corners.len() {
            3 | 4 if cells.len() > 1 => vec![Polygon {
                corners,
                look: cells[0].look,
            }],
            _ => cells,
        }
    };
    sides.into_values().flat_map(joined).collect()
}

/// The convex hull of corners in one plane, by Andrew's monotone chain.
fn outline(mut corners: Vec<Corner>) -> Vec<Corner> {
    const STRAIGHT: f64 = 1e-6;
    let normal = corners[0].normal;
    // No edge is likely to be square to this, so rounding cannot upset the order along one.
    let (across, up) = normal.any_orthonormal_pair();
    let along = |corner: &Corner| corner.position.dot(across + up * 0.377_31);
    corners.sort_by(|a, b| along(a).total_cmp(&along(b)));
    corners.dedup_by(|a, b| a.position.distance(b.position) < 1e-4);
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain = Vec::<Corner>::new();
        for &corner in &corners {
            while let [.., a, b] = chain[..] {
                let [first, second] = [b.position - a.position, corner.position - b.position];
                if first.normalize().cross(second.normalize()).dot(normal) > STRAIGHT {
                    break;
                }
                chain.pop();
            }
            chain.push(corner);
        }
        chain.pop();
        hull.append(&mut chain);
        corners.reverse();
    }
    hull
}
