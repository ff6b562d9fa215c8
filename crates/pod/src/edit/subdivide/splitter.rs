//! Cuts one face into parts.

use std::collections::{HashMap, HashSet};

use chicane_scene::{Area, Bounds};
use glam::IVec3;

use crate::{
    bytes,
    edit::{brush::touches, geometry::newell},
    face::Face,
};

/// Decides which edges split.
pub(super) struct Rule<'a> {
    pub area: &'a Area,
    pub longest: f64,
    /// An edge that ends at one of these stays whole.
    pub pinned: HashSet<IVec3>,
}

impl Rule<'_> {
    /// The squared length of an edge that splits. It counts as in the area if its middle is within
    /// its own length of it. So a small brush finds a large face under it, and faces shrink
    /// towards the brush by steps, with no slivers.
    #[inline]
    fn splits(&self, ends: [IVec3; 2]) -> Option<f64> {
        let [from, to] = ends.map(bytes::to_units);
        let squared = squared_length(ends);
        let in_area = || {
            let middle = (from + to) / 2.0;
            let upright = Bounds::of([middle.with_z(from.z), middle.with_z(to.z)]);
            touches(self.area, &upright, (to - from).truncate().length())
        };
        let is_pinned = || ends.iter().any(|end| self.pinned.contains(end));
        (squared > self.longest * self.longest && in_area() && !is_pinned()).then_some(squared)
    }
}

#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    /// Rounded only at the end, so that errors do not add up.
    uv: [f64; 2],
}

/// A face, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Part {
    corners: [Corner; 4],
    pub count: usize,
}

impl Part {
    pub fn of(face: &Face) -> Self {
        let uv = face.uv();
        let corner = |index: usize| Corner {
            vertex: face.corners[index],
            uv: uv[index].map(f64::from),
        };
        Self {
            corners: std::array::from_fn(corner),
            count: face.corner_count,
        }
    }

    fn triangle(a: Corner, b: Corner, c: Corner) -> Self {
        let corners = [a, b, c, a];
        Self { corners, count: 3 }
    }

    fn quad(corners: [Corner; 4]) -> Self {
        Self { corners, count: 4 }
    }

    /// Its corners in order, from the start of one edge.
    fn starting_at(&self, edge: usize) -> [Corner; 4] {
        std::array::from_fn(|index| self.corners[(edge + index) % self.count])
    }
}

/// The vertices of a sector, as they grow in number.
pub(super) struct Splitter<'a> {
    rule: &'a Rule<'a>,
    pub positions: Vec<IVec3>,
    /// For each new vertex, the ends of the edge that it split.
    pub parents: Vec<[u32; 2]>,
    midpoints: HashMap<[u32; 2], u32>,
}

impl<'a> Splitter<'a> {
    pub fn new(rule: &'a Rule<'a>, positions: Vec<IVec3>) -> Self {
        Self {
            rule,
            positions,
            parents: Vec::new(),
            midpoints: HashMap::new(),
        }
    }

    fn position(&self, corner: Corner) -> IVec3 {
        self.positions[corner.vertex as usize]
    }

    fn midpoint(&mut self, from: Corner, to: Corner) -> Corner {
        let ends = [from.vertex.min(to.vertex), from.vertex.max(to.vertex)];
        let sum = self.position(from).as_i64vec3() + self.position(to).as_i64vec3();
        let vertex = *self.midpoints.entry(ends).or_insert_with(|| {
            self.positions.push((sum / 2).as_ivec3());
            self.parents.push(ends);
            self.positions.len() as u32 - 1
        });
        let uv = [0, 1].map(|axis| (from.uv[axis] + to.uv[axis]) / 2.0);
        Corner { vertex, uv }
    }

    /// Whether any edge of a face splits. Most do not, and this finds out cheaply.
    pub fn would_cut(&self, face: &Face) -> bool {
        let ends = |edge: [u32; 2]| edge.map(|vertex| self.positions[vertex as usize]);
        face.edges()
            .any(|edge| self.rule.splits(ends(edge)).is_some())
    }

    /// Cuts a part if any of its edges splits, and adds the pieces to `waiting`.
    pub fn cut(&mut self, part: &Part, waiting: &mut Vec<Part>) -> Option<()> {
        let mut lengths = [None; 4];
        for (edge, length) in lengths.iter_mut().enumerate().take(part.count) {
            let ends = [edge, (edge + 1) % part.count];
            *length = self
                .rule
                .splits(ends.map(|end| self.position(part.corners[end])));
        }
        let with_opposite = |edge: usize| part.count == 4 && lengths[(edge + 2) % 4].is_some();
        // A squared length is positive, so its bits sort as it does.
        let rank = |edge: usize| Some((with_opposite(edge), lengths[edge]?.to_bits(), edge));
        let (across, _, edge) = (0..part.count).filter_map(rank).max()?;

        let [a, b, c, d] = part.starting_at(edge);
        let middle = self.midpoint(a, b);
        if part.count == 3 {
            waiting.extend([Part::triangle(middle, b, c), Part::triangle(a, middle, c)]);
        } else if across {
            let far = self.midpoint(c, d);
            waiting.extend([[middle, b, c, far], [a, middle, far, d]].map(Part::quad));
        } else {
            // A quad is kept only if its new edge stays whole, or it could be cut for ever.
            let ends = |corner| [middle, corner].map(|end| self.position(end));
            let whole = [c, d].map(|corner| self.rule.splits(ends(corner)).is_none());
            let [to_c, to_d] = [c, d].map(|corner| squared_length(ends(corner)));
            let (left, right) = (Part::triangle(a, middle, d), Part::triangle(middle, b, c));
            if whole[1] && (to_d <= to_c || !whole[0]) {
                waiting.extend([left, Part::quad([middle, b, c, d])]);
            } else if whole[0] {
                waiting.extend([right, Part::quad([a, middle, c, d])]);
            } else {
                waiting.extend([left, right, Part::triangle(middle, c, d)]);
            }
        }
        Some(())
    }

    /// The record of a part, with all else as in the face that it was cut from.
    pub fn write(&self, out: &mut Vec<u8>, stream: &[u8], face: &Face, part: &Part) {
        let vertices = part.corners.map(|corner| corner.vertex);
        // A normal stays zero or not zero, since the reflection word depends on that.
        let normal = match newell(&self.positions, &vertices[..part.count]) {
            new if new == IVec3::ZERO || face.normal() == IVec3::ZERO => face.normal(),
            new => new,
        };
        let unknown = face.unknown_range();
        let dropped = (face.corner_count - part.count) * Face::QUAD_BYTES;
        out.extend(&stream[face.start..face.corners_at]);
        push_words(out, face.form.corner_words(part.count, vertices));
        push_words(out, normal.to_array());
        out.extend(&stream[face.shading_range().start..face.uv_at()]);
        for corner in part.corners {
            push_words(out, corner.uv.map(|texel| texel.round() as i32));
        }
        out.extend(&stream[unknown.start..unknown.end - dropped]);
        out.extend(&stream[unknown.end..face.end()]);
    }
}

pub(super) fn push_words<const N: usize>(out: &mut Vec<u8>, words: [i32; N]) {
    out.extend(words.map(i32::to_le_bytes).as_flattened());
}

fn squared_length([from, to]: [IVec3; 2]) -> f64 {
    bytes::to_units(from).distance_squared(bytes::to_units(to))
}
