//! Reshapes trigger planes, with their normals and checkpoints.

use chicane_scene::{EditError, Id};
use glam::IVec3;

use super::{Rewrite, geometry::newell, transform::displaced};
use crate::{
    Track,
    bytes::{self, VECTOR},
    index::Record,
};

impl Track {
    /// The corners of a plane or a repair zone.
    pub(crate) fn corners(&self, record: &Record) -> [IVec3; 4] {
        std::array::from_fn(|corner| bytes::vector(&self.stream, record.start + corner * VECTOR))
    }

    /// The checkpoints that name a plane. Other things have none.
    pub(super) fn checkpoints_of(&self, id: Id) -> Vec<Id> {
        let Id::Plane(way, plane) = id else {
            return Vec::new();
        };
        let names_it = |record: &Record| bytes::word(&self.stream, record.start) as u32 == plane;
        let checkpoints = self.index.beside(Id::Checkpoint(way, 0));
        checkpoints
            .filter(|it| names_it(it.1))
            .map(|it| it.0)
            .collect()
    }
}

impl Rewrite<'_> {
    /// Writes a plane's corners. Each end of a checkpoint moves as the corner nearest to it does.
    pub(crate) fn put_corners(&mut self, id: Id, new: [IVec3; 4]) -> Result<(), EditError> {
        let plane = self.track.record(id)?;
        let old = self.track.corners(plane);
        self.put_words(plane.start, new.map(|it| it.to_array()).as_flattened());
        let place = |end: IVec3| {
            let gap = |corner: &usize| old[*corner].as_dvec3().distance_squared(end.as_dvec3());
            let corner = (0..4).min_by(|one, other| gap(one).total_cmp(&gap(other)))?;
            displaced(end, new[corner].as_i64vec3() - old[corner].as_i64vec3())
        };
        (self.track.checkpoints_of(id).into_iter()).try_for_each(|it| self.place(it, &place))
    }

    /// Writes the normal for these corners. Stored normals need not agree with the order of the
    /// corners, and the new one agrees with it just as the old one did.
    pub(crate) fn aim_plane(&mut self, plane: &Record, corners: [IVec3; 4]) {
        let at = plane.start + 4 * VECTOR;
        let [old, new] = [self.track.corners(plane), corners].map(|it| newell(&it, &[0, 1, 2, 3]));
        let is_against = old.as_dvec3().dot(bytes::point(&self.track.stream, at)) < 0.0;
        if new != IVec3::ZERO {
            self.put_words(at, &if is_against { -new } else { new }.to_array());
        }
    }
}
