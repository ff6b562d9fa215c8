//! Where the points and the rotation of each thing with a place are stored.

use chicane_scene::{EditError, Id};
use glam::{DMat3, DVec3, I64Vec3, IVec3};

use crate::{
    Track,
    bytes::{self, VECTOR},
    index::{Record, Run},
};

/// The stored numbers that a move or a turn changes.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// One position, or a shape's corners. A repair zone's centre follows its four.
    pub points: Run,
    pub facing: Facing,
}

/// How a thing's rotation is stored.
#[derive(Clone, Copy)]
pub(crate) enum Facing {
    None,
    Matrix(usize),
    /// The way ahead, and for a start slot the way to its left.
    Axes(Run),
}

impl Placement {
    pub fn of(id: Id, record: &Record) -> Option<Self> {
        let vectors = |start, count| Run {
            start,
            count,
            size: VECTOR,
        };
        let axes = |after, count| Facing::Axes(vectors(record.start + after * VECTOR, count));
        let (start, count, facing) = match id {
            Id::Prop(_) | Id::Animation(_) => {
                (record.tail, 1, Facing::Matrix(record.tail + VECTOR))
            }
            Id::Light(_) | Id::Sound(_) => (record.start + 4, 1, Facing::Matrix(record.start + 16)),
            // An OEM track's pit is a single point.
            Id::RepairZone(_) => (record.start, record.range().len() / VECTOR, Facing::None),
            Id::Start(..) => (record.start, 1, axes(1, 2)),
            Id::Plane(..) => (record.start, 4, axes(4, 1)),
            Id::Checkpoint(..) => (record.start + 8, 2, Facing::None),
            Id::Point(..) | Id::Node(..) => (record.start, 1, Facing::None),
            _ => return None,
        };
        let points = vectors(start, count);
        Some(Self { points, facing })
    }

    /// Its position, or its corners.
    pub fn outline(self, stream: &[u8]) -> impl Iterator<Item = IVec3> {
        (self.points.starts().take(4)).map(|at| bytes::vector(stream, at))
    }

    /// The middle of its outline, rounded down so that it moves exactly as they do.
    pub fn position(self, stream: &[u8]) -> IVec3 {
        if self.points.count == 1 {
            return bytes::vector(stream, self.points.start);
        }
        let sum: I64Vec3 = self.outline(stream).map(|it| it.as_i64vec3()).sum();
        let count = I64Vec3::splat(self.points.count.min(4) as i64);
        sum.div_euclid(count).as_ivec3()
    }

    pub fn rotation(self, stream: &[u8]) -> Option<DMat3> {
        match self.facing {
            Facing::None => None,
            Facing::Matrix(at) => Some(bytes::matrix(stream, at)),
            Facing::Axes(axes) => {
                let ahead = bytes::point(stream, axes.start);
                let level = || DVec3::Z.cross(ahead).normalize_or(DVec3::Y);
                let left = (axes.get(1)).map_or_else(level, |at| bytes::point(stream, at));
                Some(DMat3::from_cols(ahead, left, ahead.cross(left)))
            }
        }
    }
}

impl Track {
    pub(crate) fn placement(&self, id: Id) -> Result<Placement, EditError> {
        let refusal = || EditError::Refused(format!("{id} has no position"));
        Placement::of(id, self.record(id)?).ok_or_else(refusal)
    }
}
