//! Gathers the faces of a piece of brushes. Light is baked at vertices, so large faces are cut
//! into cells.

use std::collections::HashMap;

use chicane_scene::{Bounds, DVec2, DVec3, Face, Mesh, Paint, Surface};

use crate::source::{Material, Source};

const GREY: Paint = Paint::Colour([168; 3]);
pub(crate) const CELL_METRES: f64 = 8.0;
pub(crate) const MOST_CELLS: f64 = 24.0;

/// A drawn face of this material that stops nothing, with no corners yet.
pub(super) fn painted(source: &Source, material: Option<u32>) -> Face {
    let mut face = Face::default();
    (face.paint, face.drawn, face.smooth) = (GREY, true, true);
    if let Some((&number, found)) = material.and_then(|it| source.materials.get_key_value(&it)) {
        face.paint = Paint::Material(number);
        (face.two_sided, face.see_through) = (found.two_sided, found.see_through);
    }
    face
}

/// The same face, stopping cars.
pub(super) fn solid(mut face: Face, flags: Surface) -> Face {
    (face.flags, face.collision) = (flags, flags.collision());
    face.surface = flags.number();
    face
}

/// Fills in what follows from a mesh's positions.
pub(super) fn finished(mut mesh: Mesh) -> Mesh {
    mesh.light = vec![1.0; mesh.positions.len()];
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    mesh
}

/// A corner of a face. `uv` is in repeats.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
}

impl Corner {
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            position: self.position + (other.position - self.position) * share,
            normal: self.normal + (other.normal - self.normal) * share,
            uv: self.uv + (other.uv - self.uv) * share,
        }
    }
}

pub(super) struct Skin {
    mesh: Mesh,
    shared: HashMap<[i64; 6], u32>,
    /// How many units the material's picture covers.
    pub repeat: DVec2,
    /// How many units a cell should be across.
    pub cell: f64,
}

impl Skin {
    pub fn new(source: &Source, material: Option<u32>) -> Self {
        let found = material.and_then(|it| source.materials.get(&it));
        let size = found.map_or_else(|| Material::default().size, |it| it.size);
        let metres = source.identity.metres_per_unit;
        Self {
            mesh: Mesh::default(),
            shared: HashMap::new(),
            repeat: DVec2::from(size).max(DVec2::splat(1e-3)) / metres,
            cell: CELL_METRES / metres,
        }
    }

    pub fn finish(self) -> Mesh {
        finished(self.mesh)
    }

    /// Adds a flat, convex polygon. Its picture is measured from the map's origin, so that
    /// neighbours match, and lies along one of `axes`.
    pub fn flat(&mut self, outline: &[DVec3], normal: DVec3, axes: [DVec3; 3], face: Face) {
        let wanted = match normal.z.abs() > 0.64 {
            true => DVec3::X,
            false => DVec3::Z.cross(normal),
        };
        // The small part settles a tie alike for every block that is turned by an eighth.
        let wanted = wanted + normal.cross(wanted) * 1e-6;
        let in_plane = axes.map(|axis| (axis - normal * axis.dot(normal)).normalize_or_zero());
        let both_ways = in_plane.into_iter().flat_map(|axis| [axis, -axis]);
        let right = both_ways.max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted)));
        let right = right.unwrap_or(wanted);
        let down = right.cross(normal);
        let corners = Vec::from_iter(outline.iter().map(|&position| Corner {
            position,
            normal,
            uv: DVec2::new(position.dot(right), position.dot(down)) / self.repeat,
        }));
        let cuts = [0, 1].map(|axis| self.cuts(&corners, axis));
        if corners.len() <= 4 && cuts.iter().all(Vec::is_empty) {
            let first = self.mesh.positions.len() as u32;
            corners.iter().for_each(|corner| self.push(corner));
            return self.face(&corners, [0, 1, 2, 3].map(|it| first + it), face);
        }
        self.cells(corners, face);
    }

    /// Adds a flat, convex polygon, cut along the lines of its picture.
    pub fn cells(&mut self, corners: Vec<Corner>, face: Face) {
        let [columns, rows] = [0, 1].map(|axis| self.cuts(&corners, axis));
        for strip in slices(corners, 0, &columns) {
            for cell in slices(strip, 1, &rows) {
                for next in (1..cell.len() - 1).step_by(2) {
                    let rest = &cell[next..cell.len().min(next + 3)];
                    self.whole(&[&cell[..1], rest].concat(), face);
                }
            }
        }
    }

    /// Adds a triangle with each edge cut into `parts`.
    pub fn divided(&mut self, [a, b, c]: [Corner; 3], parts: u32, face: Face) {
        let corner = |(to_b, to_c): (u32, u32)| {
            let shares = [parts - to_b - to_c, to_b, to_c];
            let [of_a, of_b, of_c] = shares.map(|it| f64::from(it) / f64::from(parts));
            Corner {
                position: a.position * of_a + b.position * of_b + c.position * of_c,
                normal: a.normal * of_a + b.normal * of_b + c.normal * of_c,
                uv: a.uv * of_a + b.uv * of_b + c.uv * of_c,
            }
        };
        for y in 0..parts {
            let last = parts - y - 1;
            for x in 0..last {
                let cell = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                self.whole(&cell.map(corner), face);
            }
            self.whole(&[(last, y), (last + 1, y), (last, y + 1)].map(corner), face);
        }
    }

    /// Adds a triangle or quad as it is, sharing the vertices that are there already.
    pub fn whole(&mut self, corners: &[Corner], face: Face) {
        let mut vertices = [0; 4];
        for (vertex, corner) in vertices.iter_mut().zip(corners) {
            let (place, normal) = (corner.position * (1e6 / self.cell), corner.normal * 1e4);
            let key = [place.x, place.y, place.z, normal.x, normal.y, normal.z];
            let next = self.mesh.positions.len() as u32;
            let entry = self.shared.entry(key.map(|it| it.round() as i64));
            *vertex = *entry.or_insert(next);
            if *vertex == next {
                self.push(corner);
            }
        }
        self.face(corners, vertices, face);
    }

    fn push(&mut self, corner: &Corner) {
        let normal = corner.normal.normalize_or(DVec3::Z);
        self.mesh.positions.push(corner.position);
        self.mesh.normals.push(normal.as_vec3().to_array());
    }

    fn face(&mut self, corners: &[Corner], vertices: [u32; 4], mut face: Face) {
        face.corner_count = corners.len() as u8;
        for (index, corner) in corners.iter().enumerate() {
            face.corners[index] = vertices[index];
            face.uv[index] = corner.uv.as_vec2().to_array();
        }
        self.mesh.faces.push(face);
    }

    /// Where to cut a polygon across one axis of its picture, in repeats.
    fn cuts(&self, corners: &[Corner], axis: usize) -> Vec<f64> {
        let along = || corners.iter().map(|corner| corner.uv[axis]);
        let low = along().fold(f64::INFINITY, f64::min);
        let high = along().fold(f64::NEG_INFINITY, f64::max);
        let cell = self.cell / self.repeat[axis];
        if high - low <= cell * 1.5 {
            return Vec::new();
        }
        let least = (high - low) / MOST_CELLS;
        let step = match cell.max(least) {
            _ if cell > 0.7 && cell.round() >= least => cell.round(),
            wanted if wanted > 0.5 => wanted.ceil(),
            wanted => 1.0 / (1.0 / wanted).floor(),
        };
        // No sliver is left at either end.
        let first = (low / step + 0.2).ceil();
        let lines = (0..=MOST_CELLS as u32).map(|index| (first + f64::from(index)) * step);
        lines.take_while(|&at| at < high - step * 0.2).collect()
    }
}

/// The parts of a convex polygon between rising values of one axis of `uv`.
fn slices(mut rest: Vec<Corner>, axis: usize, cuts: &[f64]) -> Vec<Vec<Corner>> {
    const ON_THE_LINE: f64 = 1e-7;
    let mut parts = Vec::new();
    for &cut in cuts {
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for (&a, &b) in rest.iter().zip(rest.iter().cycle().skip(1)) {
            let (from, to) = (a.uv[axis] - cut, b.uv[axis] - cut);
            low.extend((from <= ON_THE_LINE).then_some(a));
            high.extend((from >= -ON_THE_LINE).then_some(a));
            if from.min(to) < -ON_THE_LINE && from.max(to) > ON_THE_LINE {
                // From the same end in both neighbours, which then get the same bits.
                let mut between = match from < to {
                    true => a.towards(b, from / (from - to)),
                    false => b.towards(a, to / (to - from)),
                };
                between.uv[axis] = cut;
                low.push(between);
                high.push(between);
            }
        }
        parts.push(low);
        rest = high;
    }
    parts.push(rest);
    parts.retain(|part| part.len() >= 3);
    parts
}
