//! The brushes that shape the ground and carry along what stands on it: smooth and flatten.

use chicane_scene::{Area, Bounds, EditError};
use glam::DVec3;

use super::{Rewrite, brush::touches, geometry::add};
use crate::{
    Track,
    bytes::{self, ONE},
    face::{Face, flag},
    index::Sector,
};

/// Where there is no road, faces whose normal rises at least this much are the ground.
const LEAST_UPWARD: f64 = 0.5;
/// In the search for the ground under a point, a drop counts for this much of its length.
const DROP_COST: f64 = 0.1;
/// Neighbours nearer than this pull no harder.
const NEAREST_NEIGHBOUR: f64 = 1.0 / 16.0;
/// So few points are searched one by one.
const LEAF_POINTS: usize = 16;

/// The sectors under a brush as one mesh, in which equal positions are one point.
struct Land<'a> {
    /// Each sector with its number, and the point of each of its vertices.
    sectors: Vec<((u32, &'a Sector), Vec<usize>)>,
    points: Vec<DVec3>,
    /// The edges of the ground's faces.
    edges: Vec<[usize; 2]>,
}

impl<'a> Land<'a> {
    fn under(track: &'a Track, area: &'a Area) -> Self {
        let stream = &track.stream[..];
        let (mut sectors, mut vertices) = (Vec::new(), Vec::new());
        for (slot, (number, sector)) in track.sectors_in(area).enumerate() {
            let points = sector.mesh.points(stream).enumerate();
            vertices.extend(points.map(|(vertex, point)| (point, slot as u32, vertex as u32)));
            sectors.push(((number, sector), vec![0; sector.mesh.vertex_count()]));
        }
        vertices.sort_unstable_by_key(|(point, ..)| (point.x, point.y, point.z));
        let mut points = Vec::with_capacity(vertices.len());
        for twins in vertices.chunk_by(|one, other| one.0 == other.0) {
            for &(_, slot, vertex) in twins {
                sectors[slot as usize].1[vertex as usize] = points.len();
            }
            points.push(bytes::to_units(twins[0].0));
        }

        let mut land = Self {
            sectors,
            points,
            edges: Vec::new(),
        };
        let flags = |face: &Face| face.flags().unwrap_or_default();
        land.find_edges(stream, |face| flags(face) & flag::ROAD != 0);
        let in_area = |edge: &[usize; 2]| {
            let [from, to] = edge.map(|point| land.points[point]);
            touches(area, &Bounds::of([from, to]), from.distance(to) / 2.0)
        };
        if !land.edges.iter().any(in_area) {
            land.find_edges(stream, |face| {
                flags(face) & flag::WALL == 0 && f64::from(face.normal().z) >= LEAST_UPWARD * ONE
            });
        }
        land
    }

    fn find_edges(&mut self, stream: &[u8], is_ground: impl Fn(&Face) -> bool) {
        self.edges.clear();
        for ((_, sector), points) in &self.sectors {
            for face in sector.mesh.whole_faces(stream).filter(&is_ground) {
                let edges = face
                    .edges()
                    .map(|edge| edge.map(|vertex| points[vertex as usize]));
                self.edges.extend(edges.filter(|[from, to]| from != to));
            }
        }
    }

    /// How far each point rises, when the ground is drawn towards the heights that `goal` gives.
    fn rises(&self, area: &Area, strength: f64, goal: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut is_ground = vec![false; self.points.len()];
        for &point in self.edges.as_flattened() {
            is_ground[point] = true;
        }
        let mut rises = vec![0.0; self.points.len()];
        let mut ground = Vec::new();
        for (number, &point) in self.points.iter().enumerate() {
            if is_ground[number] {
                rises[number] = (goal(number) - point.z) * strength * area.weight(point);
                ground.push((point, rises[number]));
            }
        }
        sort_as_tree(&mut ground, 0);
        for (number, &point) in self.points.iter().enumerate() {
            if !is_ground[number] && area.weight(point) > 0.0 {
                // The ground's rise already fades sideways, so only the fade with height is left.
                let share = area.weight(DVec3::new(area.x, area.y, point.z));
                let mut best = (f64::INFINITY, 0.0);
                find_beneath(&ground, 0, point, &mut best);
                rises[number] = share * best.1;
            }
        }
        rises
    }
}

/// Orders points as a k-d tree: the middle one splits the rest by x, each half by y, and so on.
fn sort_as_tree(ground: &mut [(DVec3, f64)], axis: usize) {
    if ground.len() > LEAF_POINTS {
        let order =
            |one: &(DVec3, f64), other: &(DVec3, f64)| one.0[axis].total_cmp(&other.0[axis]);
        let (low, _, high) = ground.select_nth_unstable_by(ground.len() / 2, order);
        sort_as_tree(low, 1 - axis);
        sort_as_tree(high, 1 - axis);
    }
}

/// Finds the ground that a point stands on or beside. `best` is a squared distance and a rise;
/// the rise breaks ties, so that the shape of the tree does not matter.
fn find_beneath(tree: &[(DVec3, f64)], axis: usize, point: DVec3, best: &mut (f64, f64)) {
    let mut consider = |&(candidate, rise): &(DVec3, f64)| {
        let mut step = candidate - point;
        step.z = step.z.max(step.z * DROP_COST);
        if (step.length_squared(), rise) < *best {
            *best = (step.length_squared(), rise);
        }
    };
    if tree.len() <= LEAF_POINTS {
        return tree.iter().for_each(consider);
    }
    let middle = tree.len() / 2;
    consider(&tree[middle]);
    let (low, high) = (&tree[..middle], &tree[middle + 1..]);
    let beyond = point[axis] - tree[middle].0[axis];
    let (near, far) = if beyond < 0.0 {
        (low, high)
    } else {
        (high, low)
    };
    find_beneath(near, 1 - axis, point, best);
    if beyond * beyond <= best.0 {
        find_beneath(far, 1 - axis, point, best);
    }
}

impl Rewrite<'_> {
    pub(super) fn flatten(
        &mut self,
        area: &Area,
        height: f64,
        strength: f64,
    ) -> Result<(), EditError> {
        let land = Land::under(self.track, area);
        self.lift(&land, &land.rises(area, strength, |_| height))
    }

    pub(super) fn smooth(&mut self, area: &Area, strength: f64) -> Result<(), EditError> {
        let land = Land::under(self.track, area);
        // Nearer neighbours count for more, so that an even slope is smooth however it is cut.
        let mut sums = vec![(0.0, 0.0); land.points.len()];
        for &[from, to] in &land.edges {
            let length = (land.points[to] - land.points[from]).truncate().length();
            let pull = 1.0 / length.max(NEAREST_NEIGHBOUR);
            for (point, neighbour) in [(from, to), (to, from)] {
                sums[point].0 += pull * land.points[neighbour].z;
                sums[point].1 += pull;
            }
        }
        let average = |point: usize| sums[point].0 / sums[point].1;
        self.lift(&land, &land.rises(area, strength, average))
    }

    fn lift(&mut self, land: &Land, rises: &[f64]) -> Result<(), EditError> {
        land.sectors.iter().try_for_each(|(sector, points)| {
            self.reshape(*sector, |vertex, old| {
                Some(old.with_z(add(old.z, rises[points[vertex]])?))
            })
        })
    }
}
