//! Splits long edges at their midpoints.
//!
//! Whether an edge splits depends only on the positions of its ends. So the faces on both sides
//! of it, in whatever sectors, split it alike, and no crack or T-junction appears.
//!
//! One part of a face takes its place, and the others go to the end of the sector, so the ids of
//! faces and vertices stay as they were.

mod splitter;

use std::collections::{HashMap, HashSet};

use chicane_scene::{Area, EditError};
use glam::IVec3;
use splitter::{Part, Rule, Splitter, push_words};

use super::{Rewrite, brush::touches, geometry::unit};
use crate::{
    Track, bytes,
    index::{Mesh, Sector},
};

/// The most faces that one edit may add.
const MAX_NEW_FACES: usize = 100_000;

/// A sector that a subdivision may reach.
struct Candidate<'a> {
    sector: &'a Sector,
    has_animated_shape: bool,
    /// Its faces with an animated texture: where a target's number lies, and which face it names.
    targets: Vec<(usize, u32)>,
}

impl Track {
    fn candidates(&self, area: &Area) -> Vec<Candidate<'_>> {
        let (stream, index) = (&self.stream[..], &self.index);
        let shapes: HashSet<_> = index.morphs.iter().map(|morph| morph.sector).collect();
        let mut lists: HashMap<_, Vec<_>> = HashMap::new();
        for (number, list) in &index.animated_faces {
            lists.entry(number).or_default().push(*list);
        }
        // An edge reaches as far as it is long, which is at most across its sector.
        let near = |(_, Sector { bounds, .. }): &(u32, &Sector)| {
            touches(area, bounds, bounds.size().truncate().length())
        };
        let sectors = (0..).zip(&index.sectors).filter(near);
        let candidates = sectors.map(|(number, sector)| {
            let targets = lists.get(&number).into_iter().flatten();
            Candidate {
                sector,
                has_animated_shape: shapes.contains(&number),
                targets: find_targets(stream, &sector.mesh, targets.flat_map(|list| list.starts())),
            }
        });
        candidates.collect()
    }
}

/// How a target names each face: its corner count, and its number among the faces with that count.
pub(crate) fn target_names(
    corner_counts: impl Iterator<Item = usize>,
) -> impl Iterator<Item = [i32; 2]> {
    let mut seen = [0; 2];
    corner_counts.map(move |count| {
        seen[count - 3] += 1;
        [count as i32, seen[count - 3] - 1]
    })
}

/// For each target that names a face: where its number lies, and that face.
pub(crate) fn find_targets(
    stream: &[u8],
    mesh: &Mesh,
    targets: impl Iterator<Item = usize>,
) -> Vec<(usize, u32)> {
    let mut faces: Option<HashMap<_, _>> = None;
    let find = |at: usize| {
        let names = || target_names(mesh.faces(stream).map(|face| face.corner_count));
        let faces = faces.get_or_insert_with(|| names().zip(0..).collect());
        Some((at + 8, *faces.get(&bytes::words(stream, at + 4))?))
    };
    targets.filter_map(find).collect()
}

impl Candidate<'_> {
    /// Adds the vertices of the faces that must stay whole. A texture animation gives each of its
    /// faces the same texture coordinates, a shape animation has its own copy of the vertices, and
    /// a new vertex could bring a broken face to life.
    fn pin(&self, stream: &[u8], pinned: &mut HashSet<IVec3>) {
        let mesh = &self.sector.mesh;
        if self.has_animated_shape || mesh.broken_faces > 0 {
            pinned.extend(mesh.points(stream));
        }
        for face in self
            .targets
            .iter()
            .filter_map(|&(_, face)| mesh.face(stream, face))
        {
            let places = face
                .vertices()
                .iter()
                .filter_map(|&it| mesh.positions.get(it as usize));
            pinned.extend(places.map(|at| bytes::vector(stream, at)));
        }
    }
}

impl Rewrite<'_> {
    pub(super) fn subdivide(&mut self, area: &Area, longest: f64) -> Result<(), EditError> {
        let candidates = self.track.candidates(area);
        let mut pinned = HashSet::new();
        for candidate in &candidates {
            candidate.pin(&self.track.stream, &mut pinned);
        }
        let rule = Rule {
            area,
            longest,
            pinned,
        };
        let too_many = || {
            EditError::Refused(format!(
                "this would add more than {MAX_NEW_FACES} faces, the limit for one edit; \
                 use a longer edge or a smaller radius"
            ))
        };
        let mut allowance = MAX_NEW_FACES;
        for candidate in &candidates {
            let reach = candidate.sector.longest_edge(&self.track.stream);
            if reach > longest && touches(area, &candidate.sector.bounds, reach) {
                self.split_sector(candidate, &rule, &mut allowance)
                    .ok_or_else(too_many)?;
            }
        }
        Ok(())
    }

    /// `None` if it would add more faces than `allowance`, which it counts down.
    fn split_sector(
        &mut self,
        candidate: &Candidate,
        rule: &Rule,
        allowance: &mut usize,
    ) -> Option<()> {
        let (stream, mesh) = (&self.track.stream[..], &candidate.sector.mesh);
        let mut splitter = Splitter::new(rule, mesh.points(stream).collect());
        let (mut record, mut added, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
        // The corner counts of the faces in the old places, and of the new ones.
        let (mut kept, mut new) = (Vec::with_capacity(mesh.face_count()), Vec::new());
        for face in mesh.faces(stream) {
            let is_whole = face.is_whole(mesh.vertex_count());
            if !is_whole || !splitter.would_cut(&face) {
                kept.push(face.corner_count);
                continue;
            }
            record.clear();
            waiting.push(Part::of(&face));
            while let Some(part) = waiting.pop() {
                if waiting.len() > *allowance {
                    return None;
                } else if splitter.cut(&part, &mut waiting).is_some() {
                    continue;
                } else if record.is_empty() {
                    splitter.write(&mut record, stream, &face, &part);
                    kept.push(part.count);
                } else {
                    splitter.write(&mut added, stream, &face, &part);
                    new.push(part.count);
                    *allowance = allowance.checked_sub(1)?;
                }
            }
            self.replace(face.start..face.end(), &record);
        }
        if new.is_empty() {
            return Some(());
        }

        let faces = kept.len() + new.len();
        let quads = kept.iter().chain(&new).filter(|&&count| count == 4).count();
        let counts = [faces, faces - quads, quads].map(|count| count as i32);
        self.put_words(mesh.face_counts_at(), &counts);
        self.insert(mesh.normals.start, &added);
        self.add_vertices(candidate.sector, &splitter);
        let names: Vec<_> = target_names(kept.into_iter()).collect();
        for &(at, face) in &candidate.targets {
            self.put_words(at, &names[face as usize][1..]);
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
}
