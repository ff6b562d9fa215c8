//! A facet's polygon: a huge square cut down by its borders. Its rounding errors reach the bevels.

use glam::Vec3;

use super::{
    Plane,
    arithmetic::{between, beyond, unit},
};

const HUGE: f32 = 65535.0;
const ON_PLANE: f32 = 0.1;

/// The other components are +0, which negation would not give.
const DIRECTIONS: [Vec3; 6] = [
    Vec3::NEG_X,
    Vec3::X,
    Vec3::NEG_Y,
    Vec3::Y,
    Vec3::NEG_Z,
    Vec3::Z,
];

pub(super) struct Outline(Vec<Vec3>);

impl Outline {
    /// The part of `surface` in front of all the `cuts`, if there is any.
    pub fn new(surface: Plane, mut cuts: impl Iterator<Item = Plane>) -> Option<Self> {
        let normal = surface.facing();
        let size = normal.abs();
        let is_level = size.z > size.x && size.z > size.y;
        let seed = if is_level { Vec3::X } else { Vec3::Z };
        let (up, _) = unit(seed + normal * -seed.dot(normal));
        let (up, right) = (up * HUGE, up.cross(normal) * HUGE);
        let origin = normal * surface.distance;
        let (left, right) = (origin - right, origin + right);
        let square = Self(vec![left + up, right + up, right - up, left - up]);
        cuts.try_fold(square, |outline, plane| outline.cut(plane))
    }

    pub fn survives(&self, cut: Plane) -> bool {
        self.0.iter().any(|&point| cut.height(point) > ON_PLANE)
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let points = self.0.iter().copied();
        points.clone().zip(points.cycle().skip(1))
    }

    fn cut(&self, plane: Plane) -> Option<Self> {
        if !self.survives(plane) {
            return None;
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (point, next) in self.edges() {
            let (from, to) = (plane.height(point), plane.height(next));
            let is_out = from < -ON_PLANE;
            if !is_out {
                kept.push(point);
            }
            if (is_out && to > ON_PLANE) || (from > ON_PLANE && to < -ON_PLANE) {
                let crossing = between(point, next, from / (from - to));
                let is_axis = plane.facing().abs().cmpeq(Vec3::ONE);
                let exact = plane.facing() * plane.distance;
                kept.push(Vec3::select(is_axis, exact, crossing));
            }
        }
        Some(Self(kept))
    }

    /// Of two zeros the first stays, with its sign.
    fn bounds(&self) -> [Vec3; 2] {
        let start = [Vec3::splat(HUGE), Vec3::splat(-HUGE)];
        self.0.iter().fold(start, |[min, max], &point| {
            [
                Vec3::select(point.cmplt(min), point, min),
                Vec3::select(point.cmpgt(max), point, max),
            ]
        })
    }

    /// Whether the borders have closed it in.
    pub fn is_bounded(&self) -> bool {
        let ([min, max], huge) = (self.bounds(), Vec3::splat(HUGE));
        !((max - min).cmpgt(huge) | min.cmpge(huge) | max.cmple(-huge)).any()
    }

    /// The planes of its bounding box.
    pub fn axial_bevels(&self) -> [Plane; 6] {
        let [min, max] = self.bounds();
        std::array::from_fn(|side| Plane::new(DIRECTIONS[side], [-min, max][side % 2][side / 2]))
    }

    /// The planes through a slanted edge and along an axis that have all of it behind them.
    pub fn edge_bevels(&self) -> impl Iterator<Item = Plane> {
        let slanted = self.edges().filter_map(|(point, next)| {
            let (along, length) = unit(point - next);
            let is_one = |part: f32| f64::from(part.abs() - 1.0).abs() < 0.0001;
            let is_passed = length < 0.5 || along.to_array().into_iter().any(is_one);
            (!is_passed).then_some((point, along))
        });
        slanted.flat_map(move |(point, along)| {
            DIRECTIONS.into_iter().filter_map(move |direction| {
                let (normal, length) = unit(along.cross(direction));
                let plane = Plane::new(normal, point.dot(normal));
                let cuts_it = || self.0.iter().any(|&corner| beyond(plane.height(corner)));
                (!(length < 0.5 || cuts_it())).then_some(plane)
            })
        })
    }
}
