//! Finds the road and the walls near a place.

use chicane_scene::{Bounds, Collision, DVec3, Hierarchy};

use super::polygon::Polygon;

/// How far a car's origin is above the road.
pub(super) const RIDE: DVec3 = DVec3::new(0.0, 0.0, 0.45);
/// The road is felt in strides of this length, and ends at a higher step.
pub(super) const STRIDE: f64 = 0.5;
const HIGHEST_STEP: f64 = 0.75;
const HALF_CAR: f64 = 1.2;

pub(super) struct Ground {
    /// Each triangle, and the number of its surface if it is road.
    triangles: Vec<([DVec3; 3], Option<u8>)>,
    tree: Hierarchy,
}

impl Ground {
    /// Where faces have no flags, as in BL7, what is gentle is road and nothing is a wall.
    pub fn new(polygons: &[Polygon], has_flags: bool) -> Self {
        let mut triangles = Vec::new();
        for polygon in polygons {
            let surface = match polygon.look.collision {
                _ if !has_flags && polygon.normal().z > 0.7 => Some(0),
                Collision::Road if has_flags => Some(polygon.look.surface),
                Collision::Wall if has_flags => None,
                _ => continue,
            };
            let fan = polygon.corners[1..].windows(2);
            let first = polygon.corners[0].position;
            triangles.extend(fan.map(|it| ([first, it[0].position, it[1].position], surface)));
        }
        let tree = Hierarchy::new(triangles.iter().map(|it| Bounds::of(it.0)));
        Self { triangles, tree }
    }

    /// Where the way between two points meets faces, with the surface of each that is road.
    fn meet(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (DVec3, Option<u8>)> {
        const SLACK: f64 = 1e-6;
        let near = self
            .tree
            .touching(Bounds::of([from.min(to) - SLACK, from.max(to) + SLACK]));
        near.into_iter().filter_map(move |index| {
            let ([a, b, c], surface) = self.triangles[index as usize];
            let (across, up) = ((to - from).cross(c - a), (from - a).cross(b - a));
            let [u, v, share] = [(from - a).dot(across), (to - from).dot(up), (c - a).dot(up)]
                .map(|it| it / (b - a).dot(across));
            let is_hit = u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK;
            (is_hit && (0.0..=1.0).contains(&share)).then(|| (from.lerp(to, share), surface))
        })
    }

    /// The nearest road straight over or under a point, and its surface.
    pub fn road_at(&self, point: DVec3, reach: f64) -> Option<(DVec3, u8)> {
        let met = self.meet(point + DVec3::Z * reach, point - DVec3::Z * reach);
        let roads = met.filter_map(|(place, surface)| Some((place, surface?)));
        roads.min_by(|a, b| (a.0.z - point.z).abs().total_cmp(&(b.0.z - point.z).abs()))
    }

    /// The highest road near a point: a hump on the road, and not the road under that.
    pub fn top_at(&self, point: DVec3, reach: f64) -> Option<DVec3> {
        let met = self.meet(point + DVec3::Z * reach, point - DVec3::Z * reach);
        let roads = met.filter(|it| it.1.is_some()).map(|it| it.0);
        roads.max_by(|a, b| a.z.total_cmp(&b.z))
    }

    /// Whether a wall stands between two places on the road.
    fn is_walled(&self, from: DVec3, to: DVec3) -> bool {
        self.meet(from + RIDE, to + RIDE).any(|it| it.1.is_none())
    }

    /// Whether any part of a car that goes between two places on the road hits a wall.
    pub fn stops_car(&self, from: DVec3, to: DVec3) -> bool {
        let left = DVec3::Z.cross(to - from).normalize_or_zero() * HALF_CAR;
        let mut lanes = [DVec3::ZERO, left, -left].into_iter();
        lanes.any(|aside| self.is_walled(from + aside, to + aside))
    }

    /// Whether nothing at all stands between them, not even a ramp.
    pub fn is_clear(&self, [from, to]: [DVec3; 2]) -> bool {
        self.meet(from + RIDE, to + RIDE).next().is_none()
    }

    /// The road from a place on it in one direction, stride by stride, up to a wall or a drop.
    pub fn walk(&self, start: DVec3, way: DVec3) -> impl Iterator<Item = (DVec3, u8)> {
        let stride = move |&(here, _): &(DVec3, u8)| {
            let next = self.road_at(here + way * STRIDE, HIGHEST_STEP)?;
            (!self.is_walled(here, next.0)).then_some(next)
        };
        std::iter::successors(stride(&(start, 0)), stride)
    }
}
