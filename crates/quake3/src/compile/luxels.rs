//! Fills a chart with light.

use chicane_scene::{Bounds, DVec3};
use glam::{IVec2, Vec2, Vec3};

use super::{
    charts::{Chart, Laid},
    light::Lighting,
    positions,
};

/// A luxel this far from a triangle is still blended into it.
const BLEED: f32 = 1.5;
/// How many units in from a triangle's edge light is measured, to stay clear of walls.
const INSET: f64 = 1.0;
/// Between luxels that differ by less than this, light is not measured but blended.
const EVEN: f32 = 0.05;

/// The point of a chart that is nearest to a luxel.
#[derive(Clone, Copy)]
struct Spot<'a> {
    triangle: &'a Laid,
    /// Of each corner.
    shares: Vec3,
    /// Squared, in luxels.
    away: f32,
}

impl<'a> Spot<'a> {
    fn new(triangle: &'a Laid, luxel: Vec2) -> Self {
        let corners = triangle.places.map(|it| it - luxel);
        let areas = Vec3::from([1, 2, 0].map(|it| corners[it].perp_dot(corners[(it + 1) % 3])));
        let shares = areas / areas.element_sum();
        if shares.cmpge(Vec3::ZERO).all() && shares.is_finite() {
            return Self {
                triangle,
                shares,
                away: 0.0,
            };
        }
        let mut nearest = (f32::INFINITY, shares);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let edge = corners[to] - corners[from];
            let along = (-corners[from].dot(edge) / edge.length_squared().max(1e-12)).clamp(0., 1.);
            let away = (corners[from] + edge * along).length_squared();
            if away < nearest.0 {
                nearest = (away, Vec3::AXES[from].lerp(Vec3::AXES[to], along));
            }
        }
        let (away, shares) = nearest;
        Self {
            triangle,
            shares,
            away,
        }
    }

    fn position(self) -> DVec3 {
        let ([a, b, c], shares) = (positions(&self.triangle.corners), self.shares.as_dvec3());
        let point = a + (b - a) * shares.y + (c - a) * shares.z;
        let across = (b - a).cross(c - a);
        // Straight in from each near edge: towards the middle would be far along a thin triangle.
        let push = |(from, to): (DVec3, DVec3)| {
            let inwards = across.cross(to - from).normalize_or_zero();
            let most = INSET.min(across.length() / from.distance(to) / 4.0);
            inwards * (most - inwards.dot(point - from)).max(0.0)
        };
        point + [(a, b), (b, c), (c, a)].map(push).iter().sum::<DVec3>()
    }

    fn normal(self) -> Vec3 {
        let [a, b, c] = self.triangle.corners.map(|corner| corner.normal);
        (a * self.shares.x + b * self.shares.y + c * self.shares.z).normalize_or(a)
    }
}

/// Visits each luxel that is near a triangle, once for each such triangle.
fn scan<'a>(chart: &'a Chart, reach: f32, mut visit: impl FnMut(usize, Spot<'a>)) {
    for triangle in &chart.triangles {
        let [a, b, c] = triangle.places;
        let low = (a.min(b).min(c) - reach).ceil().as_uvec2();
        let high = ((a.max(b).max(c) + reach).as_uvec2()).min(chart.size - 1);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let spot = Spot::new(triangle, Vec2::new(x as f32, y as f32));
                if spot.away <= reach * reach {
                    visit((y * chart.size.x + x) as usize, spot);
                }
            }
        }
    }
}

/// Whether two layers lie on one luxel, as the turns of a corkscrew would.
pub(super) fn is_folded(chart: &Chart, spacing: f64) -> bool {
    if chart.triangles.len() <= 2 {
        return false;
    }
    let mut firsts = vec![None::<Spot>; chart.size.element_product() as usize];
    let mut is_folded = false;
    scan(chart, 0.5, |luxel, spot| match firsts[luxel] {
        Some(first) => {
            is_folded |= first.position().distance(spot.position()) > 2.0 * spacing + 8.0
        }
        None => firsts[luxel] = Some(spot),
    });
    is_folded
}

/// The light of each luxel, row by row.
pub(super) fn bake(chart: &Chart, lighting: &Lighting, two_sided: bool) -> Vec<Vec3> {
    let size = chart.size.as_ivec2();
    let mut spots = vec![None::<Spot>; size.element_product() as usize];
    scan(chart, BLEED, |luxel, spot| {
        if spots[luxel].is_none_or(|known| spot.away < known.away) {
            spots[luxel] = Some(spot);
        }
    });
    let corners = chart.triangles.iter().flat_map(|it| positions(&it.corners));
    let meter = lighting.near(Bounds::of(corners));
    let index = |at: IVec2| {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
        is_inside.then_some((at.y * size.x + at.x) as usize)
    };
    let place = |luxel: usize| IVec2::new(luxel as i32 % size.x, luxel as i32 / size.x);

    // Every other luxel of every other row comes first, and then those between them.
    let mut light = vec![None::<Vec3>; spots.len()];
    for odd_axes in 0..3 {
        for (luxel, spot) in spots.iter().enumerate() {
            let (at, odd) = (place(luxel), place(luxel) & 1);
            let Some(spot) = spot.filter(|_| odd.element_sum() == odd_axes) else {
                continue;
            };
            let around = [odd, -odd, odd * IVec2::new(1, -1), odd * IVec2::new(-1, 1)];
            light[luxel] = blend(around.map(|step| light[index(at + step)?]))
                .or_else(|| meter.on_face(spot.position(), spot.normal(), two_sided));
        }
    }

    // Buried luxels take the light of their neighbours, or it would show at the foot of each wall.
    let filled = |light: &[Option<Vec3>], luxel: usize| {
        let steps = (0..9).map(|it| IVec2::new(it % 3, it / 3) - 1);
        let known = steps.filter_map(|step| light[index(place(luxel) + step)?]);
        let (sum, count) = known.fold((Vec3::ZERO, 0.0), |all, it| (all.0 + it, all.1 + 1.0));
        (count > 0.0).then(|| sum / count)
    };
    for _ in 0..2 {
        let luxels = light.iter().enumerate();
        light = (luxels.map(|(luxel, own)| own.or_else(|| filled(&light, luxel)))).collect();
    }
    let shade = lighting.in_shade(chart.triangles[0].corners[0].normal);
    let mut light = Vec::from_iter(light.iter().map(|it| it.unwrap_or(shade)));

    // Softened, or the edge of a shadow is a staircase. The rim stays, as it meets another chart.
    for step in IVec2::AXES {
        let softened = |(luxel, &own): (usize, &Vec3)| {
            let beside =
                [step, -step].map(|it| index(place(luxel) + it).filter(|&it| spots[it].is_some()));
            let pair = beside[0].zip(beside[1]);
            pair.map_or(own, |(one, other)| {
                own * 0.6 + (light[one] + light[other]) * 0.2
            })
        };
        light = light.iter().enumerate().map(softened).collect();
    }
    light
}

fn blend(around: [Option<Vec3>; 4]) -> Option<Vec3> {
    let [a, b, c, d] = [around[0]?, around[1]?, around[2]?, around[3]?];
    let spread = a.max(b).max(c.max(d)) - a.min(b).min(c.min(d));
    (spread.max_element() < EVEN).then(|| (a + b + c + d) / 4.0)
}
