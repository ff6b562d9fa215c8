//! A patch's chart.

use chicane_scene::{Bounds, DVec3};
use glam::{UVec2, Vec2, Vec3};

use super::{
    Corner, Patch, across,
    charts::{Chart, Laid},
};
use crate::bsp::Lightmap;

/// How many flat steps stand for each Bézier piece while light is baked.
const STEPS: usize = 4;

impl Patch {
    /// The box around its control points.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners.iter().map(|corner| corner.position))
    }

    fn size(&self) -> [usize; 2] {
        [self.width, self.corners.len() / self.width]
    }

    fn point(&self, [x, y]: [usize; 2]) -> DVec3 {
        self.corners[y * self.width + x].position
    }

    /// The surface at a place that is counted in control points.
    fn position(&self, place: [f64; 2]) -> DVec3 {
        let [(left, across), (top, down)] = [0, 1].map(|axis| {
            let first = (place[axis] as usize / 2 * 2).min(self.size()[axis] - 3);
            let late = (place[axis] - first as f64) / 2.0;
            (
                first,
                [
                    (1.0 - late) * (1.0 - late),
                    2.0 * late * (1.0 - late),
                    late * late,
                ],
            )
        });
        let term =
            |it: usize| self.point([left + it % 3, top + it / 3]) * across[it % 3] * down[it / 3];
        (0..9).map(term).sum()
    }

    /// It is taken a little inside, because an edge may have shrunk to a point.
    pub(super) fn normal(&self, place: [f64; 2]) -> Vec3 {
        let [x, y] = [0, 1].map(|axis| place[axis].clamp(0.02, self.size()[axis] as f64 - 1.02));
        let across = self.position([x + 0.01, y]) - self.position([x - 0.01, y]);
        let down = self.position([x, y + 0.01]) - self.position([x, y - 0.01]);
        across.cross(down).normalize_or(DVec3::Z).as_vec3()
    }

    /// The luxel of each line of control points across one axis. Pieces get their share by length.
    fn ruler(&self, axis: usize, spacing: f64) -> Vec<f32> {
        let point = |along, line| self.point([[along, line], [line, along]][axis]);
        let mut marks = vec![0.0];
        for first in (0..self.size()[axis] - 1).step_by(2) {
            let length = |line| {
                let [a, b, c] = [0, 1, 2].map(|step| point(first + step, line));
                a.distance(b) + b.distance(c)
            };
            let longest = (0..self.size()[1 - axis]).map(length).fold(1.0, f64::max);
            marks.extend([0.5, 1.0].map(|share| marks[first] + longest * share));
        }
        let whole = marks[marks.len() - 1];
        let steps = (whole / spacing)
            .ceil()
            .clamp(2.0, Lightmap::SIDE as f64 - 1.0);
        marks.iter().map(|it| (it / whole * steps) as f32).collect()
    }

    /// Its chart, and where each control point lies on it.
    pub(super) fn chart(&self, spacing: f64) -> (Chart, Vec<Vec2>) {
        let rulers = [0, 1].map(|axis| self.ruler(axis, spacing));
        let [columns, rows] = self.size().map(|it| it / 2 * STEPS + 1);
        let vertices = Vec::from_iter((0..columns * rows).map(|index| {
            let place = [index % columns, index / columns].map(|it| (2 * it) as f64 / STEPS as f64);
            let luxel = [0, 1].map(|axis| {
                let mark = (place[axis] as usize).min(rulers[axis].len() - 2);
                let [from, to] = [rulers[axis][mark], rulers[axis][mark + 1]];
                from + (to - from) * (place[axis] - mark as f64) as f32
            });
            let corner = Corner {
                position: self.position(place),
                normal: self.normal(place),
                uv: Vec2::ZERO,
            };
            (corner, Vec2::from(luxel))
        }));
        let cells = (0..columns * (rows - 1)).filter(|at| (at + 1) % columns != 0);
        let halves = cells.flat_map(|at| {
            [
                [at, at + 1, at + columns + 1],
                [at, at + columns + 1, at + columns],
            ]
        });
        let triangles = halves.map(|half| Laid {
            corners: half.map(|it| vertices[it].0),
            places: half.map(|it| vertices[it].1),
        });
        let chart = Chart {
            size: vertices[vertices.len() - 1].1.round().as_uvec2() + UVec2::ONE,
            triangles: triangles
                .filter(|it| across(&it.corners).length() > 1e-6)
                .collect(),
        };
        let rows = rulers[1].iter();
        let places = rows.flat_map(|&y| rulers[0].iter().map(move |&x| Vec2::new(x, y)));
        (chart, places.collect())
    }
}
