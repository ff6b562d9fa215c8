//! Roads, and the lines along them.

mod forks;
mod lines;
mod meshes;
mod splines;

use chicane_map::{
    Source,
    compile::{self, Compiled, road::Spline},
    source::{Handle, Road, Shape},
};
use chicane_scene::{DVec3, Face, Mesh};

fn open(points: &[[f64; 3]]) -> Road {
    let handle = |&point: &[f64; 3]| Handle {
        position: point.into(),
        ..Handle::default()
    };
    Road {
        handles: points.iter().map(handle).collect(),
        ..Road::default()
    }
}

fn closed(points: &[[f64; 3]]) -> Road {
    Road {
        closed: true,
        ..open(points)
    }
}

/// Anticlockwise, from the south.
fn round(radius: f64) -> Road {
    let corners = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
    closed(&corners.map(|[x, y]| [x * radius, y * radius, 0.0]))
}

/// Crosses itself at the origin: north-east on the ground, then north-west at `height`.
fn eight(height: f64) -> Road {
    closed(&[
        [-40.0, -40.0, 0.0],
        [40.0, 40.0, 0.0],
        [120.0, 60.0, 0.0],
        [170.0, 0.0, height / 2.0],
        [120.0, -60.0, height],
        [40.0, -40.0, height],
        [-40.0, 40.0, height],
        [-120.0, 60.0, height],
        [-170.0, 0.0, height / 2.0],
        [-120.0, -60.0, 0.0],
    ])
}

/// A branch of the first road.
fn bypass(points: &[[f64; 3]]) -> Road {
    Road {
        forks_from: Some(0),
        joins: Some(0),
        ..open(points)
    }
}

fn source_of(roads: impl IntoIterator<Item = Road>) -> Source {
    let mut source = Source::default();
    for road in roads {
        source.add_piece(Shape::Road(road).into());
    }
    source
}

fn spline(road: Road) -> Spline {
    Spline::of(&source_of([road]), 0).unwrap()
}

fn compiled(source: &Source) -> Vec<Compiled> {
    let all = Vec::from_iter(source.pieces.keys().copied());
    all.iter()
        .map(|&it| compile::piece(source, it, &all))
        .collect()
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = (&Face, [DVec3; 3])> {
    mesh.faces.iter().flat_map(move |face| {
        let corner = move |it: usize| mesh.positions[face.corners[it] as usize];
        face.triangles()
            .iter()
            .map(move |it| (face, it.map(corner)))
    })
}

/// The triangles that a segment passes through: how far along it, the face, and its normal.
fn hits<'a>(
    triangles: &[(&'a Face, [DVec3; 3])],
    from: DVec3,
    to: DVec3,
) -> Vec<(f64, &'a Face, DVec3)> {
    let (way, low, high) = (to - from, from.min(to), from.max(to));
    let near = triangles
        .iter()
        .filter(|(_, [a, b, c])| a.x.max(b.x).max(c.x) >= low.x && a.x.min(b.x).min(c.x) <= high.x);
    let hits = near.filter_map(|&(face, [a, b, c])| {
        let normal = (b - a).cross(c - a).normalize();
        let share = (a - from).dot(normal) / way.dot(normal);
        let point = from + way * share;
        let is_inside = |(p, q): (DVec3, DVec3)| (q - p).cross(point - p).dot(normal) >= 0.0;
        ((0.0..=1.0).contains(&share) && [(a, b), (b, c), (c, a)].into_iter().all(is_inside))
            .then_some((share * way.length(), face, normal))
    });
    hits.collect()
}
