//! Curves, which are built on the lattice of whole numbers and then put in their places.

use chicane_collision::{Contents, Curve, Facet, LATTICE_PER_METRE, Part, Solid};
use chicane_scene::{DMat3, DVec2, DVec3, Face, Surface};

use super::{
    Compiled, block,
    skin::{self, Corner, Skin},
};
use crate::source::{Block, Source};

/// Two triangles whose normals agree this well are one quad: about 3°.
const FLAT_ENOUGH: f64 = 0.9986;
/// About the most cells that the triangles of one curve are cut into.
const MOST_CELLS: f64 = 2400.0;

/// Where a curve's lattice lies in the map.
struct Frame {
    rotation: DMat3,
    /// The curve's lowest corner, in steps along the block's axes from the map's origin.
    low: DVec3,
    size: DVec3,
    steps_per_unit: f64,
}

impl Frame {
    fn new(block: &Block, rotation: DMat3, metres_per_unit: f64) -> Self {
        let steps_per_unit = LATTICE_PER_METRE * metres_per_unit;
        let foot = rotation.transpose() * block.position;
        let low = (foot - block.size.with_z(0.0) / 2.0) * steps_per_unit;
        let size = block.size * steps_per_unit;
        let is_square = rotation.to_cols_array().iter().all(|it| it.fract() == 0.0);
        let (low, size) = match is_square {
            true => (low.round(), (low + size).round() - low.round()),
            false => (low + (size - size.round()).with_z(0.0) / 2.0, size.round()),
        };
        Self {
            rotation,
            low,
            size,
            steps_per_unit,
        }
    }

    fn place(&self, point: DVec3) -> DVec3 {
        self.rotation * ((point + self.low) / self.steps_per_unit) + 0.0
    }

    fn corners(&self, facet: &Facet, repeat: DVec2) -> Vec<Corner> {
        let mut repeat = repeat * self.steps_per_unit;
        // A picture that runs right round must meet itself.
        if let Some(girth) = facet.girth {
            repeat.x = girth / (girth / repeat.x).round().max(1.0);
        }
        let corners = facet.corners.iter().map(|corner| Corner {
            position: self.place(corner.position),
            normal: self.rotation * corner.normal,
            uv: corner.uv / repeat,
        });
        corners.collect()
    }
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn normal_of(corners: &[Corner]) -> DVec3 {
    normal([0, 1, 2].map(|corner| corners[corner].position))
}

/// The running face is road however steep it is, unless the block says that it is all wall.
fn surface(block: &Block, own: Surface, normal: DVec3) -> Surface {
    match block.surface.contains(Surface::WALL) {
        true => block.surface,
        false => (block.surface | own).on_slope(normal.z),
    }
}

pub(super) fn compile(
    source: &Source,
    number: u32,
    curve: &Curve,
    block: &Block,
    rotation: DMat3,
) -> Compiled {
    let frame = Frame::new(block, rotation, source.identity.metres_per_unit);
    let clip = curve.clip && block.solid && block.contents.stops_cars();
    let built = Curve { clip, ..*curve }.build(frame.size);
    let brushes = built.brushes.into_iter().filter(|_| block.solid);
    let collision = brushes.map(|mut brush| {
        for side in &mut brush.sides {
            side.points = side.points.map(|point| frame.place(point));
            side.surface = surface(block, side.surface, normal(side.points));
        }
        Part {
            piece: number,
            contents: if clip {
                Contents::PlayerClip
            } else {
                block.contents
            },
            solid: Solid::Brush(brush),
        }
    });
    let mut skin = Skin::new(source, block.material);
    let painted = skin::painted(source, block.material);
    let mut triangles = Vec::new();
    // Clip brushes fill just what the plain ones do, so these faces stand for either.
    for facet in &built.facets {
        let corners = frame.corners(facet, skin.repeat);
        let normal = normal_of(&corners);
        let face = block::face(block, painted, surface(block, facet.surface, normal));
        match corners[..] {
            _ if !facet.is_curved => {
                let outline = Vec::from_iter(corners.iter().map(|it| it.position));
                skin.flat(&outline, normal, block::axes(rotation), face);
            }
            [a, b, c] => triangles.push(([a, b, c], face)),
            _ => skin.cells(corners, face),
        }
    }
    add_triangles(&mut skin, &triangles);
    Compiled {
        collision: collision.collect(),
        mesh: skin.finish(),
        handles: Vec::new(),
    }
}

/// Every triangle is cut into as many parts, so that their cells meet.
fn add_triangles(skin: &mut Skin, mut triangles: &[([Corner; 3], Face)]) {
    let edges = triangles
        .iter()
        .flat_map(|it| [0, 1, 2].map(|at| it.0[at].position.distance(it.0[(at + 1) % 3].position)));
    let wanted = (edges.fold(0.0, f64::max) / skin.cell / 1.5).ceil();
    let most = (2.0 * MOST_CELLS / triangles.len() as f64).sqrt();
    let parts = wanted.min(most).max(1.0) as u32;
    while let [(corners, face), rest @ ..] = triangles {
        triangles = rest;
        let next = rest.first().filter(|next| parts == 1 && next.1 == *face);
        match next.and_then(|next| quad(*corners, next.0)) {
            Some(quad) => {
                skin.whole(&quad, *face);
                triangles = &rest[1..];
            }
            None => skin.divided(*corners, parts, *face),
        }
    }
}

/// The convex quad whose two halves these are, if it is nearly flat.
fn quad(one: [Corner; 3], other: [Corner; 3]) -> Option<[Corner; 4]> {
    let is_same = |a: Corner, b: Corner| (a.position, a.uv) == (b.position, b.uv);
    let mut orders = [(one, other), (other, one)].into_iter();
    let ([a, b, c], [_, _, d]) =
        orders.find(|(one, other)| is_same(one[0], other[0]) && is_same(one[2], other[1]))?;
    let facing = normal_of(&one);
    let is_convex = [[d, a, b], [b, c, d]].map(|it| normal_of(&it).dot(facing) > 0.0);
    (facing.dot(normal_of(&other)) > FLAT_ENOUGH && is_convex == [true; 2]).then_some([a, b, c, d])
}
