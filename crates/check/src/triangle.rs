//! Where points and lines meet triangles and edges.

use chicane_scene::{DVec2, DVec3};

/// A point on a shared edge must not slip between its two faces.
const SLACK: f64 = 1e-9;

/// Anticlockwise from the front.
#[derive(Clone, Copy)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// Of length 1, or zero if it has no area.
    pub fn normal(self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a).normalize_or_zero()
    }

    pub fn middle(self) -> DVec3 {
        self.0.iter().sum::<DVec3>() / 3.0
    }

    /// Its point straight over or under another.
    pub fn plumb(self, point: DVec3) -> Option<DVec3> {
        let [a, b, c] = self.0;
        let [ab, ac, offset] = [b, c, point].map(|it| (it - a).truncate());
        let along = DVec2::new(offset.perp_dot(ac), ab.perp_dot(offset)) / ab.perp_dot(ac);
        (along.x >= -SLACK && along.y >= -SLACK && along.x + along.y <= 1.0 + SLACK)
            .then(|| point.with_z(a.z + (b.z - a.z) * along.x + (c.z - a.z) * along.y))
    }

    /// Its point that is nearest to another.
    pub fn nearest(self, point: DVec3) -> DVec3 {
        let normal = self.normal();
        let foot = point - normal * normal.dot(point - self.0[0]);
        if normal != DVec3::ZERO && self.holds(normal, foot) {
            return foot;
        }
        let on_edges = self.edges().map(|edge| nearest_on(edge, point));
        least(on_edges, |it| it.distance_squared(point)).unwrap_or(foot)
    }

    /// Where the way between two points passes through it.
    pub fn crossing(self, way: [DVec3; 2]) -> Option<DVec3> {
        let normal = self.normal();
        crossing(way, self.0[0], normal).filter(|&point| self.holds(normal, point))
    }

    fn edges(self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    fn holds(self, normal: DVec3, point: DVec3) -> bool {
        let is_inside = |&[a, b]: &[DVec3; 2]| (b - a).cross(point - a).dot(normal) >= -SLACK;
        self.edges().iter().all(is_inside)
    }
}

/// Where the way between two points passes through the endless plane at `origin`.
pub fn crossing([from, to]: [DVec3; 2], origin: DVec3, normal: DVec3) -> Option<DVec3> {
    let share = (origin - from).dot(normal) / (to - from).dot(normal);
    (0.0..=1.0).contains(&share).then(|| from.lerp(to, share))
}

/// The point of an edge that is nearest to another.
pub fn nearest_on([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(SLACK);
    from.lerp(to, share.clamp(0.0, 1.0))
}

/// The normal of a triangle or quad by Newell's method, as long as twice its area.
pub fn newell(corners: &[DVec3]) -> DVec3 {
    match *corners {
        [a, b, c] => (b - a).cross(c - a),
        [a, b, c, d] => (c - a).cross(d - b),
        _ => DVec3::ZERO,
    }
}

/// The first of the items that cost least.
pub fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let priced = items.into_iter().map(|item| (cost(&item), item));
    let best = priced.min_by(|one, other| one.0.total_cmp(&other.0));
    best.map(|(_, item)| item)
}
