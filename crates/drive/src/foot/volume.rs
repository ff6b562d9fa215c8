//! The shapes of entities, in Quake's units.

use chicane_collision::trace::{Placement, Query, Tracer, contents};
use glam::{DMat3, DVec3, Mat3, Vec3};

#[derive(Clone, Copy, Debug)]
pub(super) enum Volume {
    /// One of the tracer's.
    Model(u32, Placement),
    Box {
        middle: Vec3,
        half: Vec3,
        rotation: Mat3,
    },
}

impl Volume {
    /// A box that stands on a point.
    pub fn standing(position: DVec3, rotation: DMat3, size: DVec3) -> Self {
        Self::Box {
            middle: (position + rotation.z_axis * (size.z / 2.0)).as_vec3(),
            half: (size / 2.0).as_vec3(),
            rotation: rotation.as_mat3(),
        }
    }

    /// Whether the box of a query that does not move touches it.
    pub fn touches(&self, tracer: &Tracer, still: &Query) -> bool {
        match *self {
            Self::Model(model, placement) => {
                let query = Query {
                    model,
                    mask: contents::ALL,
                    ..*still
                };
                tracer.trace_placed(&query, &placement).start_solid
            }
            Self::Box {
                middle,
                half,
                rotation,
            } => {
                let (mins, maxs) = (Vec3::from(still.mins), Vec3::from(still.maxs));
                let apart = Vec3::from(still.start) + mins.midpoint(maxs) - middle;
                let (other, inverse) = ((maxs - mins) / 2.0, rotation.transpose());
                apart.abs().cmple(other + rotation.abs() * half).all()
                    && (inverse * apart)
                        .abs()
                        .cmple(half + inverse.abs() * other)
                        .all()
            }
        }
    }
}
