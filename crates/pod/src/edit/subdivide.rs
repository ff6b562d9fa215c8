//! Splits long edges at their midpoints.
//!
//! Whether an edge splits depends only on the positions of its ends. So the faces on both sides
//! of it, in whatever sectors, split it alike, and no crack or T-junction appears.
//!
//! A split face keeps its place and its number of corners, and its other parts go to the end of
//! the sector. So ids and the targets of texture animations stay right with no renumbering.

use std::collections::{HashMap, HashSet};

use chicane_scene::{Area, Bounds, EditError};
use glam::IVec3;

use super::{
    Rewrite,
    brush::touches,
    geometry::{newell, unit},
};
use crate::{Track, bytes, face::Face, index::Sector};

/// The most faces that one edit may add.
const MAX_NEW_FACES: usize = 100_000;

/// Decides which edges split.
struct Rule<'a> {
    area: &'a Area,
    longest: f64,
    /// An edge that ends at one of these stays whole.
    pinned: HashSet<IVec3>,
}

impl Rule<'_> {
    /// The squared length of an edge that splits. Being in the area means that the circle on the
    /// edge reaches it; those circles cover a face, so a small brush finds a large face under it.
    fn splits(&self, ends: [IVec3; 2]) -> Option<f64> {
        let [from, to] = ends.map(bytes::to_units);
        let squared = from.distance_squared(to);
        let in_area = || {
            let middle = (from + to) / 2.0;
            let upright = Bounds::of([middle.with_z(from.z), middle.with_z(to.z)]);
            touches(self.area, &upright, (to - from).truncate().length() / 2.0)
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
struct Part {
    corners: [Corner; 4],
    count: usize,
}

impl Part {
    fn of(face: &Face) -> Self {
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
struct Splitter<'a> {
    rule: &'a Rule<'a>,
    positions: Vec<IVec3>,
    /// For each new vertex, the ends of the edge that it split.
    parents: Vec<[u32; 2]>,
    midpoints: HashMap<[u32; 2], u32>,
}

impl Splitter<'_> {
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

    /// Cuts a part in two, if any of its edges splits. The first half has as many corners as it.
    fn halve(&mut self, part: &Part) -> Option<[Part; 2]> {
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
        let distance = |corner| {
            (self.position(corner).as_dvec3()).distance_squared(self.position(middle).as_dvec3())
        };
        Some(if part.count == 3 {
            [Part::triangle(a, middle, c), Part::triangle(middle, b, c)]
        } else if across {
            let far = self.midpoint(c, d);
            [
                Part::quad([a, middle, far, d]),
                Part::quad([middle, b, c, far]),
            ]
        } else if distance(d) <= distance(c) {
            [Part::quad([middle, b, c, d]), Part::triangle(a, middle, d)]
        } else {
            [Part::quad([a, middle, c, d]), Part::triangle(middle, b, c)]
        })
    }

    /// The record of a part, with all else as in the face that it was cut from.
    fn write(&self, out: &mut Vec<u8>, stream: &[u8], face: &Face, part: &Part) {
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

fn push_words<const N: usize>(out: &mut Vec<u8>, words: [i32; N]) {
    out.extend(words.map(i32::to_le_bytes).as_flattened());
}

impl Track {
    /// The vertices of faces that must stay whole. A texture animation gives each of its faces
    /// the same texture coordinates, a shape animation has its own copy of a sector's vertices,
    /// and a new vertex could bring a broken face to life.
    fn pinned(&self, sectors: &[(u32, &Sector)]) -> HashSet<IVec3> {
        let (stream, index) = (&self.stream[..], &self.index);
        let mut targets: HashMap<u32, HashSet<[i32; 2]>> = HashMap::new();
        for (number, list) in &index.animated_faces {
            let list = list.starts().map(|at| bytes::words(stream, at + 4));
            targets.entry(*number).or_default().extend(list);
        }
        let shapes: HashSet<_> = index.animated_sectors.iter().collect();

        let mut pinned = HashSet::new();
        for (number, Sector { mesh, .. }) in sectors {
            if mesh.broken_faces > 0 || shapes.contains(number) {
                pinned.extend(mesh.points(stream));
            } else if let Some(targets) = targets.get(number) {
                // A target counts only the faces with its number of corners.
                let mut seen = [0; 5];
                for face in mesh.faces(stream) {
                    if targets.contains(&[face.corner_count as i32, seen[face.corner_count]]) {
                        let vertices = face.vertices().iter();
                        let places = vertices.filter_map(|&it| mesh.positions.get(it as usize));
                        pinned.extend(places.map(|at| bytes::vector(stream, at)));
                    }
                    seen[face.corner_count] += 1;
                }
            }
        }
        pinned
    }
}

impl Rewrite<'_> {
    pub(super) fn subdivide(&mut self, area: &Area, longest: f64) -> Result<(), EditError> {
        // The circle on an edge may stick out of its sector, by up to half the sector's width.
        let near = |(_, Sector { bounds, .. }): &(u32, &Sector)| {
            touches(area, bounds, bounds.size().truncate().element_sum() / 2.0)
        };
        let sectors: Vec<_> = (0..).zip(&self.track.index.sectors).filter(near).collect();
        let rule = Rule {
            area,
            longest,
            pinned: self.track.pinned(&sectors),
        };
        let mut allowance = MAX_NEW_FACES;
        for (_, sector) in sectors {
            self.split_sector(sector, &rule, &mut allowance)
                .ok_or_else(|| {
                    EditError::Refused(format!(
                        "this would add more than {MAX_NEW_FACES} faces, the limit for one edit; \
                     use a longer edge or a smaller radius"
                    ))
                })?;
        }
        Ok(())
    }

    /// `None` if it would add more faces than `allowance`, which it counts down.
    fn split_sector(&mut self, sector: &Sector, rule: &Rule, allowance: &mut usize) -> Option<()> {
        let (stream, mesh) = (&self.track.stream[..], &sector.mesh);
        let mut splitter = Splitter {
            rule,
            positions: mesh.points(stream).collect(),
            parents: Vec::new(),
            midpoints: HashMap::new(),
        };
        let (mut record, mut added, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
        // Faces, triangles and quads.
        let mut counts: [i32; 3] = bytes::words(stream, mesh.face_counts_at());
        for face in mesh.whole_faces(stream) {
            let Some([first, second]) = splitter.halve(&Part::of(&face)) else {
                continue;
            };
            waiting.extend([second, first]);
            *allowance = allowance.checked_sub(1)?;
            record.clear();
            while let Some(part) = waiting.pop() {
                if let Some([first, second]) = splitter.halve(&part) {
                    waiting.extend([second, first]);
                    *allowance = allowance.checked_sub(1)?;
                } else if record.is_empty() {
                    splitter.write(&mut record, stream, &face, &part);
                } else {
                    splitter.write(&mut added, stream, &face, &part);
                    for count in [0, part.count - 2] {
                        counts[count] = counts[count].wrapping_add(1);
                    }
                }
            }
            self.put(face.start, &record);
        }
        if !added.is_empty() {
            self.put_words(mesh.face_counts_at(), &counts);
            self.insert(mesh.normals.start, &added);
            self.add_vertices(sector, &splitter);
        }
        Some(())
    }

    /// Adds the midpoints, each with the mean of its parents' normals and light.
    fn add_vertices(&mut self, sector: &Sector, splitter: &Splitter) {
        let (stream, mesh) = (&self.track.stream[..], &sector.mesh);
        let mut normals: Vec<_> = mesh
            .normals
            .starts()
            .map(|at| bytes::vector(stream, at))
            .collect();
        let mut light: Vec<_> = sector
            .light
            .starts()
            .map(|at| bytes::byte(stream, at))
            .collect();
        for ends in &splitter.parents {
            let [from, to] = ends.map(|end| end as usize);
            let mean = unit(normals[from].as_dvec3() + normals[to].as_dvec3());
            normals.push(if mean == IVec3::ZERO {
                normals[from]
            } else {
                mean
            });
            light.push(light[from].midpoint(light[to]));
        }
        let old = mesh.vertex_count();
        for (run, vectors) in [
            (mesh.positions, &splitter.positions),
            (mesh.normals, &normals),
        ] {
            let mut stored = Vec::new();
            vectors[old..]
                .iter()
                .for_each(|it| push_words(&mut stored, it.to_array()));
            self.insert(run.end(), &stored);
        }
        self.insert(sector.light.end(), &light[old..]);
        self.put_words(sector.range().start, &[light.len() as i32]);
    }

    fn insert(&mut self, at: usize, new: &[u8]) {
        self.replace(at..at, new);
    }
}
