//! The faces of the ground and of the water.

use std::collections::BTreeMap;

use chicane_scene::DVec3;

use super::{
    Cover,
    chunk::CELLS,
    cubes::{self, Edge},
    lattice::{self, COLUMNS, Lattice, corners},
    painter::Painter,
    skin::Skin,
};
use crate::Biome;

/// Water is at its darkest from this depth.
const DEEP_METRES: f64 = 14.0;
pub(super) const DEEP_LIGHT: f64 = 0.85;

fn cells() -> impl Iterator<Item = [i32; 2]> {
    (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| [x, y]))
}

pub(super) fn ground<'a>(lattice: &'a Lattice, painter: Painter<'a, '_>) {
    let mut ground = Ground {
        lattice,
        painter,
        tops: vec![None; COLUMNS],
        crossings: BTreeMap::new(),
    };
    for cell in cells() {
        match lattice.is_hollow(cell) {
            true => ground.march(cell),
            false => ground.roof(cell),
        }
    }
}

struct Ground<'a, 'b> {
    lattice: &'a Lattice,
    painter: Painter<'a, 'b>,
    /// The vertex at the top of each column, once it is used.
    tops: Vec<Option<u32>>,
    crossings: BTreeMap<Edge, u32>,
}

impl Ground<'_, '_> {
    fn top(&mut self, vertex: [i32; 2]) -> u32 {
        *self.tops[lattice::index(vertex)].get_or_insert_with(|| {
            let column = self.lattice.column(vertex);
            let normal = self.lattice.ground_normal(vertex);
            self.painter.vertex(
                column.point.extend(column.height),
                normal,
                column.land.biome,
            )
        })
    }

    /// The vertex where the surface crosses an edge.
    fn crossing(&mut self, edge: Edge) -> u32 {
        let lattice = self.lattice;
        let [from, to] = edge.map(|[x, y, _]| [x, y]);
        let is_ground = (edge.iter()).all(|&[x, y, z]| lattice.column([x, y]).bored(z).is_none());
        if is_ground && from == to {
            return self.top(from);
        }
        *self.crossings.entry(edge).or_insert_with(|| {
            let [first, last] = edge.map(|node| lattice.density(node));
            let mix = |[a, b]: [DVec3; 2]| a + (b - a) * (first / (first - last));
            let normal = mix(match is_ground {
                true => [from, to].map(|it| lattice.ground_normal(it)),
                false => edge.map(|node| lattice.gradient(node)),
            });
            let position = mix(edge.map(|node| lattice.position(node)));
            let biome = lattice.column(from).land.biome;
            self.painter
                .vertex(position, normal.normalize_or(DVec3::Z), biome)
        })
    }

    /// Marches through the cubes of a cell that the ground or a bore may cross.
    fn march(&mut self, [x, y]: [i32; 2]) {
        let lattice = self.lattice;
        let columns = corners([x, y]).map(|it| lattice.column(it));
        let tops = columns.map(|it| it.height.ceil() as i32);
        let hollow = columns.iter().filter(|it| !it.depths.is_empty());
        let bottoms = hollow.map(|it| it.bottom).chain(tops);
        let (lowest, highest) = (bottoms.min(), tops.into_iter().max());
        for z in lowest.unwrap_or(0) - 1..highest.unwrap_or(0) {
            for polygon in cubes::polygons([x, y, z], |node| lattice.density(node)) {
                let vertices = Vec::from_iter(polygon.into_iter().map(|it| self.crossing(it)));
                self.painter.polygon(&vertices);
            }
        }
    }

    /// A cell of plain ground. Beside a marched one it takes that one's vertices too.
    fn roof(&mut self, cell: [i32; 2]) {
        let ([x, y], lattice) = (cell, self.lattice);
        let corners = lattice.stitched(cell);
        let beside = [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]];
        let is_marched = beside.map(|it| lattice.is_hollow(it));
        if is_marched == [false; 4] {
            let [a, b, c, d] = corners.map(|it| lattice.column(it).height);
            let mut vertices = corners.map(|it| self.top(it));
            // The more level diagonal follows ridges and the edges of cuttings.
            if (b - d).abs() < (a - c).abs() && corners == lattice::corners(cell) {
                vertices.rotate_left(1);
            }
            return self.painter.polygon(&vertices);
        }
        let mut vertices = Vec::new();
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            vertices.push(self.top(from));
            if is_marched[side] {
                let [first, last] = [from, to].map(|it| lattice.column(it).height.ceil() as i32);
                let (start, ends) = (vertices.len(), [from.min(to), from.max(to)]);
                for z in first.min(last)..first.max(last) {
                    vertices.push(self.crossing(ends.map(|[x, y]| [x, y, z])));
                }
                if first > last {
                    vertices[start..].reverse();
                }
            }
        }
        self.painter.polygon(&vertices);
    }
}

/// The sea's surface over every cell that dips below it. It is paler in the shallows.
pub(super) fn water(lattice: &Lattice, skin: &mut Skin) {
    let mut made = vec![None; COLUMNS];
    for cell in cells() {
        let corners = lattice.stitched(cell);
        let columns = corners.map(|it| lattice.column(it));
        if columns.iter().all(|it| it.height >= it.land.sea_level) {
            continue;
        }
        let [a, b, c, d] = corners.map(|corner| {
            *made[lattice::index(corner)].get_or_insert_with(|| {
                let column = lattice.column(corner);
                let depth = (column.land.sea_level - column.height) / DEEP_METRES;
                let shallowness = 1.0 - depth.clamp(0.0, 1.0);
                let light = DEEP_LIGHT + 0.45 * shallowness * shallowness;
                skin.vertex(column.point.extend(column.land.sea_level), DVec3::Z, light)
            })
        });
        let cover = match columns.iter().any(|it| it.is_frozen()) {
            true => Cover::Biome(Biome::Ice),
            false => Cover::Biome(Biome::Sea),
        };
        skin.triangle([a, b, c], cover);
        skin.triangle([a, c, d], cover);
    }
}
