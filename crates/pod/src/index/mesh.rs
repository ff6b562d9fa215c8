//! The records that many sections share: texture sets and meshes. Also the sector, a lit mesh.

use std::{ops::Range, sync::OnceLock};

use chicane_scene::Bounds;
use glam::IVec3;

use super::cursor::{Cursor, Fault, Run, Walk};
use crate::{
    Variant,
    bytes::{self, VECTOR},
    face::{Face, FaceForm},
};

/// Where the pages of a texture set lie.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextureSet {
    pub side: usize,
    /// The regions of each page.
    pub regions: Vec<Run>,
    pub palette_at: Option<usize>,
    pub pages: Run,
}

impl TextureSet {
    /// Reads a set's name and the set.
    pub fn read(cursor: &mut Cursor, variant: Variant, side: usize) -> Walk<Self> {
        cursor.text()?;
        let page_bytes = side * side * if variant.has_palette() { 1 } else { 2 };
        let count = cursor.count(page_bytes, "texture pages")?;
        cursor.word()?;
        let regions = (0..count).map(|_| cursor.list(52, "regions"));
        let regions = regions.collect::<Walk<_>>()?;
        let palette_at = variant.has_palette().then(|| cursor.skip(768));
        Ok(Self {
            side,
            regions,
            palette_at: palette_at.transpose()?,
            pages: cursor.run(count, page_bytes)?,
        })
    }
}

/// Where the parts of a mesh lie.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mesh {
    pub form: FaceForm,
    pub positions: Run,
    /// The size limit keeps positions within 32 bits.
    face_starts: Vec<u32>,
    pub normals: Run,
    /// How many faces name a vertex that does not exist.
    pub broken_faces: usize,
    /// How many faces name a page that does not exist.
    pub missing_pages: usize,
}

impl Mesh {
    /// The size of an empty mesh.
    pub const LEAST_BYTES: usize = 20;

    pub fn read(cursor: &mut Cursor, form: FaceForm, pages: usize) -> Walk<Self> {
        let positions = cursor.list(VECTOR, "vertices")?;
        let count = cursor.count(Face::LEAST_BYTES, "faces")?;
        cursor.skip(8)?;
        let mut face_starts = Vec::with_capacity(count);
        let (mut broken_faces, mut missing_pages) = (0, 0);
        for _ in 0..count {
            let face = Face::at(cursor.stream, cursor.at, form);
            let at = cursor.skip(face.end() - face.start)?;
            if !matches!(face.corner_count, 3 | 4) {
                let count = face.corner_count;
                return Err(Fault::Corners { count, at });
            }
            face_starts.push(at as u32);
            broken_faces += usize::from(!face.is_whole(positions.count));
            missing_pages += usize::from(face.paint() as usize >= pages && face.page().is_some());
        }
        let normals = cursor.run(positions.count, VECTOR)?;
        cursor.word()?;
        Ok(Self {
            form,
            positions,
            face_starts,
            normals,
            broken_faces,
            missing_pages,
        })
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.count
    }

    pub fn face_count(&self) -> usize {
        self.face_starts.len()
    }

    /// Where the counts of faces, triangles and quads lie.
    pub fn face_counts_at(&self) -> usize {
        self.positions.end()
    }

    pub fn radius_at(&self) -> usize {
        self.normals.end()
    }

    pub fn points<'a>(&self, stream: &'a [u8]) -> impl Iterator<Item = IVec3> + use<'a> {
        self.positions.starts().map(|at| bytes::vector(stream, at))
    }

    pub fn face<'a>(&self, stream: &'a [u8], index: u32) -> Option<Face<'a>> {
        let start = *self.face_starts.get(index as usize)?;
        Some(Face::at(stream, start as usize, self.form))
    }

    pub fn faces<'a>(&'a self, stream: &'a [u8]) -> impl Iterator<Item = Face<'a>> {
        let starts = self.face_starts.iter();
        starts.map(move |&start| Face::at(stream, start as usize, self.form))
    }

    /// The faces whose corners all exist.
    pub fn whole_faces<'a>(&'a self, stream: &'a [u8]) -> impl Iterator<Item = Face<'a>> {
        let whole = |face: &Face| face.is_whole(self.vertex_count());
        self.faces(stream).filter(whole)
    }
}

/// Where the parts of a sector lie.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sector {
    pub mesh: Mesh,
    /// One byte for each vertex.
    pub light: Run,
    /// The box around its vertices, which the stored one may not be.
    pub bounds: Bounds,
    /// Found when first asked for, since only subdivision needs it.
    longest_edge: OnceLock<f64>,
}

impl Sector {
    pub const LEAST_BYTES: usize = Mesh::LEAST_BYTES + 2 * VECTOR;

    pub fn read(cursor: &mut Cursor, form: FaceForm, pages: usize) -> Walk<Self> {
        let mesh = Mesh::read(cursor, form, pages)?;
        let light = cursor.run(mesh.vertex_count(), 1)?;
        cursor.skip(2 * VECTOR)?;
        let corners = extremes(mesh.points(cursor.stream));
        let bounds = Bounds::of(corners.into_iter().flatten().map(bytes::to_units));
        Ok(Self {
            mesh,
            light,
            bounds,
            longest_edge: OnceLock::new(),
        })
    }

    /// At least the length of the longest edge of its faces.
    pub fn longest_edge(&self, stream: &[u8]) -> f64 {
        *self.longest_edge.get_or_init(|| {
            let points: Vec<_> = self.mesh.points(stream).map(bytes::to_units).collect();
            let mut longest = 0.0_f64;
            for face in self.mesh.whole_faces(stream) {
                for edge in face.edges() {
                    let [from, to] = edge.map(|vertex| points[vertex as usize]);
                    longest = longest.max(from.distance_squared(to));
                }
            }
            longest.sqrt().next_up()
        })
    }

    pub fn bounds_at(&self) -> usize {
        self.light.end()
    }

    pub fn range(&self) -> Range<usize> {
        self.mesh.positions.start - 4..self.bounds_at() + 2 * VECTOR
    }
}

/// The lowest and the highest corner of the box around some points.
pub(crate) fn extremes(points: impl IntoIterator<Item = IVec3>) -> Option<[IVec3; 2]> {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}
