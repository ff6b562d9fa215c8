//! Lays triangles flat, each patch of neighbours on a rectangle of a lightmap.

use std::collections::{BTreeMap, HashMap};

use chicane_scene::Bounds;
use glam::{DVec2, UVec2, Vec2};

use super::{Corner, across, luxels, positions};
use crate::bsp::Lightmap;

/// A chart with a longer side is halved, so that pages fill well.
const USUAL_SIDE: u32 = 64;
/// So is one of more luxels than this, if it leaves most of them empty.
const SMALL: u32 = 256;

/// A triangle, and where its corners lie on its chart. Luxels are at whole numbers.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub corners: [Corner; 3],
    pub places: [Vec2; 3],
}

pub(super) struct Chart {
    /// In luxels.
    pub size: UVec2,
    pub triangles: Vec<Laid>,
}

/// Charts whose luxels are about this many units apart.
pub(super) fn charts(triangles: &[[Corner; 3]], spacing: f64) -> Vec<Chart> {
    let (mut pending, mut charts) = (neighbourhoods(triangles), Vec::new());
    pending.reverse();
    while let Some(mut group) = pending.pop() {
        let bounds = Bounds::of(group.iter().flat_map(positions));
        let chart = Chart::new(&group, bounds, spacing);
        let axis = match group.len() {
            1 => None,
            _ if chart.is_unwieldy() => Some(bounds.size().max_position()),
            _ => luxels::is_folded(&chart, spacing).then(|| facing(&group[0]).0),
        };
        let Some(axis) = axis else {
            charts.push(chart);
            continue;
        };
        let middle = |it: &[Corner; 3]| Bounds::of(positions(it)).centre()[axis];
        group.sort_by(|one, other| middle(one).total_cmp(&middle(other)));
        pending.extend([group.split_off(group.len() / 2), group]);
    }
    charts
}

/// The axis that a triangle is seen along, and whether from its high end.
fn facing(triangle: &[Corner; 3]) -> (usize, bool) {
    let normal = across(triangle);
    // The small parts settle a tie alike for both halves of a slope of 45°.
    let axis = (normal.abs() * glam::dvec3(1.0, 1.001, 1.002)).max_position();
    (axis, normal[axis] > 0.0)
}

/// Triangles that face one way and hang together without a crease, in the order of their first.
fn neighbourhoods(triangles: &[[Corner; 3]]) -> Vec<Vec<[Corner; 3]>> {
    let mut leaders = Vec::from_iter(0..triangles.len());
    let leader = |leaders: &mut [usize], mut member: usize| {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    };
    let mut first_at = HashMap::new();
    for (number, triangle) in triangles.iter().enumerate() {
        let facing = facing(triangle);
        for corner in triangle {
            let place = (corner.position * 16.0).round().as_ivec3();
            let key = (facing, place, (corner.normal * 16.0).round().as_i8vec3());
            let pair = [number, *first_at.entry(key).or_insert(number)];
            let [own, other] = pair.map(|it| leader(&mut leaders, it));
            leaders[own.max(other)] = own.min(other);
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (number, triangle) in triangles.iter().enumerate() {
        let group = groups.entry(leader(&mut leaders, number));
        group.or_default().push(*triangle);
    }
    groups.into_values().collect()
}

impl Chart {
    fn new(triangles: &[[Corner; 3]], bounds: Bounds, spacing: f64) -> Self {
        let axes = [[1, 2], [0, 2], [0, 1]][facing(&triangles[0]).0];
        let [across, down] = axes.map(|axis| ruler(bounds.min[axis], bounds.max[axis], spacing));
        let (first, step) = (DVec2::new(across.0, down.0), DVec2::new(across.1, down.1));
        let place = |corner: Corner| {
            ((DVec2::from(axes.map(|axis| corner.position[axis])) - first) / step).as_vec2()
        };
        let lay = |&corners: &[Corner; 3]| Laid {
            corners,
            places: corners.map(place),
        };
        Self {
            size: UVec2::new(across.2, down.2),
            triangles: triangles.iter().map(lay).collect(),
        }
    }

    fn is_unwieldy(&self) -> bool {
        let area = |&Laid {
                        places: [a, b, c], ..
                    }: &Laid| (b - a).perp_dot(c - a).abs() / 2.0;
        let (used, whole) = (
            self.triangles.iter().map(area),
            (self.size - 1).element_product(),
        );
        self.size.max_element() > USUAL_SIDE
            || (whole > SMALL && used.sum::<f32>() < whole as f32 * 0.4)
    }
}

/// Where the first luxel of one axis lies, the step to the next, and how many there are. Where it
/// can, it keeps to the world's grid, so that no seam shows between two charts.
fn ruler(low: f64, high: f64, spacing: f64) -> (f64, f64, u32) {
    let first = (low / spacing + 1e-6).floor();
    let (steps, most) = (
        (high / spacing - 1e-6).ceil() - first,
        Lightmap::SIDE as f64 - 1.0,
    );
    if high - low > 2.0 * spacing && steps <= most {
        return (first * spacing, spacing, steps as u32 + 1);
    }
    let steps = ((high - low) / spacing).ceil().clamp(1.0, most);
    (low, (high - low).max(1e-3) / steps, steps as u32 + 1)
}
