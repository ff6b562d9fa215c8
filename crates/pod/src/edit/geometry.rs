//! Moves vertices, and writes again what is derived from them.

use std::collections::BTreeSet;

use chicane_scene::{EditError, Id};
use glam::{DVec3, I64Vec3, IVec3};

use super::{Rewrite, out_of_range};
use crate::{
    bytes::{self, ONE},
    face::Face,
    index::{Sector, extremes},
    thing::Thing,
};

impl Rewrite<'_> {
    /// Gives each vertex of a sector the position that `place` finds from its number and its old
    /// position, or refuses if that is `None`. Call it once for a sector.
    pub(super) fn reshape(
        &mut self,
        (number, sector): (u32, &Sector),
        mut place: impl FnMut(usize, IVec3) -> Option<IVec3>,
    ) -> Result<(), EditError> {
        let (stream, mesh) = (&self.track.stream[..], &sector.mesh);
        let mut positions: Vec<_> = mesh.points(stream).collect();
        // For each vertex that moved, the sum of the normals of its faces.
        let mut sums: Vec<Option<I64Vec3>> = vec![None; positions.len()];
        for (vertex, (position, at)) in positions
            .iter_mut()
            .zip(mesh.positions.starts())
            .enumerate()
        {
            let new = place(vertex, *position);
            let new = new.ok_or_else(|| out_of_range(Id::Vertex(number, vertex as u32)))?;
            if new != *position {
                (*position, sums[vertex]) = (new, Some(I64Vec3::ZERO));
                self.put_words(at, &new.to_array());
            }
        }
        if sums.iter().all(Option::is_none) {
            return Ok(());
        }

        for face in mesh.whole_faces(stream) {
            let corners = face.vertices();
            if corners
                .iter()
                .all(|&vertex| sums[vertex as usize].is_none())
            {
                continue;
            }
            let normal = newell(&positions, corners);
            self.put_normal(&face, normal);
            for &vertex in corners {
                if let Some(sum) = &mut sums[vertex as usize] {
                    *sum += normal.as_i64vec3();
                }
            }
        }

        for (sum, at) in sums.into_iter().zip(mesh.normals.starts()) {
            // A vertex whose faces cancel out, or that has none, keeps the normal that it had.
            if let Some(sum) = sum.filter(|&sum| sum != I64Vec3::ZERO) {
                self.put_words(at, &unit(sum.as_dvec3()).to_array());
            }
        }
        self.put_bounds(sector, positions.iter().copied());
        self.motion.sectors.insert(number, positions);
        Ok(())
    }

    #[inline]
    fn put_normal(&mut self, face: &Face, normal: IVec3) {
        self.put_words(face.normal_at(), &normal.to_array());
        if face.form.reflection && (normal == IVec3::ZERO) != (face.normal() == IVec3::ZERO) {
            let word: &[u8] = if normal == IVec3::ZERO { &[] } else { &[0; 4] };
            self.replace(face.reflection_range(), word);
        }
    }

    fn put_bounds(&mut self, sector: &Sector, positions: impl Iterator<Item = IVec3>) {
        if let Some([min, max]) = extremes(positions) {
            // The cast saturates, for a sector too large for its radius to be stored.
            let radius = ((max.as_dvec3() - min.as_dvec3()).length() / 2.0).round() as i32;
            self.put_words(sector.mesh.radius_at(), &[radius]);
            self.put_words(
                sector.bounds_at(),
                [min.to_array(), max.to_array()].as_flattened(),
            );
        }
    }

    pub(super) fn recompute(&mut self, ids: &[Id]) -> Result<(), EditError> {
        let stream = &self.track.stream[..];
        for &id in BTreeSet::from_iter(ids) {
            let refuse = |why| Err(EditError::Refused(format!("{id} {why}")));
            match (id, self.track.thing(id)?) {
                (_, Thing::Sector(sector)) => self.put_bounds(sector, sector.mesh.points(stream)),
                (_, Thing::Face(sector, face)) => {
                    let places = face
                        .vertices()
                        .iter()
                        .map(|&it| sector.mesh.positions.get(it as usize));
                    let corners = places.map(|at| Some(bytes::vector(stream, at?)));
                    let Some(corners) = corners.collect::<Option<Vec<_>>>() else {
                        return refuse("names a vertex that does not exist, so it has no normal");
                    };
                    self.put_normal(&face, newell(&corners, &[0, 1, 2, 3][..corners.len()]));
                }
                (Id::Plane(..), Thing::Record(plane)) => {
                    self.aim_plane(plane, self.track.corners(plane))
                }
                _ => return refuse("has nothing to recompute; only sectors, faces and planes do"),
            }
        }
        Ok(())
    }
}

/// The normal of a triangle or quad by Newell's method, or zero if it has no area.
pub(super) fn newell(positions: &[IVec3], corners: &[u32]) -> IVec3 {
    let corner =
        |index: usize| positions[*corners.get(index).unwrap_or(&corners[0]) as usize].as_i64vec3();
    // For up to four corners, Newell's sum is exactly the cross product of the diagonals.
    let (p, q) = (corner(2) - corner(0), corner(3) - corner(1));
    let part = |a: usize, b: usize| {
        let exact = i128::from(p[a]) * i128::from(q[b]) - i128::from(p[b]) * i128::from(q[a]);
        i64::try_from(exact).map_or_else(|_| wide_to_float(exact), |narrow| narrow as f64)
    };
    unit(DVec3::new(part(1, 2), part(2, 0), part(0, 1)))
}

/// Kept out of line, or the compiler makes this slow conversion for every face.
#[cold]
#[inline(never)]
fn wide_to_float(number: i128) -> f64 {
    number as f64
}

/// A direction at length 1 in 16.16. Zero stays zero.
pub(super) fn unit(direction: DVec3) -> IVec3 {
    if direction == DVec3::ZERO {
        return IVec3::ZERO;
    }
    let scaled = direction * (ONE / direction.length());
    (scaled + DVec3::splat(0.5).copysign(scaled)).as_ivec3()
}

/// A stored number plus a distance in the document's units, unless that is out of range.
pub(super) fn add(stored: i32, distance: f64) -> Option<i32> {
    let sum = i64::from(stored).checked_add((distance * ONE).round() as i64)?;
    sum.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_face_has_a_normal() {
        let (low, high) = (i32::MIN, i32::MAX);
        let corners = [[low, low], [high, low], [high, high], [low, high]];
        let positions = corners.map(|[x, y]| IVec3::new(x, y, high));
        assert_eq!(newell(&positions, &[0, 1, 2, 3]), IVec3::Z * 65536);
        assert_eq!(newell(&positions, &[2, 1, 0]), IVec3::Z * -65536);
        assert_eq!(newell(&positions, &[0, 1, 0]), IVec3::ZERO);
    }
}
