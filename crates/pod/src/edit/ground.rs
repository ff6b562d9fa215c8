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

/// The sectors under a brush as one mesh, in which equal positions are one point.
struct Land<'a> {
    /// Each sector with its number, and the point of each of its vertices.
    sectors: Vec<((u32, &'a Sector), Vec<usize>)>,
    /// Sorted by x.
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
                let corners = face
                    .vertices()
                    .iter()
                    .map(|&vertex| points[vertex as usize]);
                let edges = corners.clone().zip(corners.cycle().skip(1));
                self.edges
                    .extend(edges.filter(|(from, to)| from != to).map(<[_; 2]>::from));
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
        for (number, &point) in self.points.iter().enumerate() {
            if !is_ground[number] && area.weight(point) > 0.0 {
                // The ground's rise already fades sideways, so only the fade with height is left.
                let share = area.weight(DVec3::new(area.x, area.y, point.z));
                rises[number] = share * rise_beneath(&ground, point);
            }
        }
        rises
    }
}

/// The rise of the ground that a point stands on or beside. `ground` is sorted by x.
fn rise_beneath(ground: &[(DVec3, f64)], point: DVec3) -> f64 {
    let (mut least, mut found) = (f64::INFINITY, 0.0);
    let mut is_in_range = |&(candidate, rise): &(DVec3, f64)| {
        let mut step = candidate - point;
        step.z = step.z.max(step.z * DROP_COST);
        if step.length_squared() < least {
            (least, found) = (step.length_squared(), rise);
        }
        step.x * step.x < least
    };
    let (before, after) = ground.split_at(ground.partition_point(|(it, _)| it.x < point.x));
    let (mut before, mut after) = (before.iter().rev(), after.iter());
    let (mut left, mut right) = (true, true);
    while left || right {
        left = left && before.next().is_some_and(&mut is_in_range);
        right = right && after.next().is_some_and(&mut is_in_range);
    }
    found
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
