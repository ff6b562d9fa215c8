//! Where the road of each sector ends, and what it meets there.

use std::collections::BTreeMap;

use chicane_scene::{DVec3, Id, Scene};

use crate::ground::Ground;

/// Only damage brings more sectors to one point, and their pairs would be countless.
const MOST_AT_A_POINT: usize = 16;

/// An edge of a road face, which lies to its left.
#[derive(Clone, Copy)]
pub struct Edge {
    pub sector: u32,
    pub face: u32,
    pub ends: [DVec3; 2],
}

#[derive(Default)]
pub struct Seams {
    /// The edges that no two road faces share.
    pub open: Vec<Edge>,
    /// Each sector, another whose road has a corner on its own, and that corner.
    neighbours: BTreeMap<(u32, u32), DVec3>,
}

/// A position that can be sorted and hashed.
pub type Key = [u64; 3];

pub fn key(point: DVec3) -> Key {
    point.to_array().map(f64::to_bits)
}

impl Edge {
    pub fn id(&self) -> Id {
        Id::Face(self.sector, self.face)
    }

    pub fn middle(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn span(&self) -> DVec3 {
        self.ends[1] - self.ends[0]
    }
}

/// The items whose keys occur once.
fn unshared<K: Ord, T: Copy>(mut items: Vec<(K, T)>) -> Vec<T> {
    items.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    let alike = items.chunk_by(|one, other| one.0 == other.0);
    alike.filter(|it| it.len() == 1).map(|it| it[0].1).collect()
}

impl Seams {
    pub fn new(scene: &Scene, ground: &Ground) -> Self {
        // Vertex numbers are quicker to compare than positions, and settle most edges.
        let mut borders = Vec::new();
        for (sector, mesh) in (0..).zip(&scene.sectors) {
            let mut edges = Vec::new();
            let faces = (0..).zip(&mesh.faces);
            for (number, face) in faces.filter(|it| ground.is_road(mesh, it.1)) {
                let corners = face.vertices();
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    edges.push(((from.min(to), from.max(to)), (number, [from, to])));
                }
            }
            borders.extend(unshared(edges).into_iter().map(|(face, ends)| Edge {
                sector,
                face,
                ends: ends.map(|end| mesh.positions[end as usize]),
            }));
        }
        let by_position = |edge: &Edge| {
            let [from, to] = edge.ends.map(key);
            ((from.min(to), from.max(to)), *edge)
        };
        let mut open = unshared(borders.iter().map(by_position).collect());
        open.sort_by_key(Edge::id);
        Self {
            open,
            neighbours: neighbours(&borders),
        }
    }

    /// The sectors that a sector's road leads into, each with a corner that they share.
    pub fn neighbours_of(&self, sector: u32) -> impl Iterator<Item = (u32, DVec3)> {
        let pairs = self.neighbours.range((sector, 0)..=(sector, u32::MAX));
        pairs.map(|(&(_, other), &place)| (other, place))
    }
}

fn neighbours(borders: &[Edge]) -> BTreeMap<(u32, u32), DVec3> {
    let mut corners = Vec::from_iter(borders.iter().map(|it| (key(it.ends[0]), it.sector)));
    corners.sort_unstable();
    corners.dedup();
    let mut neighbours = BTreeMap::new();
    for meeting in corners.chunk_by(|one, other| one.0 == other.0) {
        let meeting = &meeting[..meeting.len().min(MOST_AT_A_POINT)];
        for (place, sector) in meeting {
            for (_, other) in meeting.iter().filter(|it| it.1 != *sector) {
                neighbours.insert((*sector, *other), place.map(f64::from_bits).into());
            }
        }
    }
    neighbours
}
