//! Queries about a model that is moved and turned. The box itself never turns.

use std::f64::consts::TAU;

use glam::Vec3;

use super::{Placement, Query, Trace, Tracer, arithmetic::between, clip::Moving};

impl Placement {
    /// The model's forward, left and up, if it is turned.
    fn axes(&self) -> Option<[Vec3; 3]> {
        (self.angles != [0.0; 3]).then(|| {
            let [(sp, cp), (sy, cy), (sr, cr)] = self.angles.map(|degrees| {
                let radians = (f64::from(degrees) * (TAU / 360.0)) as f32;
                let (sine, cosine) = libm::sincos(radians.into());
                (sine as f32, cosine as f32)
            });
            [
                Vec3::new(cp * cy, cp * sy, -sp),
                Vec3::new(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp),
                Vec3::new(cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp),
            ]
        })
    }

    fn inside(&self, axes: Option<[Vec3; 3]>, point: Vec3) -> [f32; 3] {
        let point = point - Vec3::from(self.origin);
        axes.map_or(point.into(), |axes| axes.map(|axis| point.dot(axis)))
    }
}

impl Tracer {
    /// [`Self::trace`] against a placed model. The plane's distance stays in the model's space.
    pub fn trace_placed(&self, query: &Query, placement: &Placement) -> Trace {
        let (moving, axes) = (Moving::new(query), placement.axes());
        let mut trace = self.trace(&Query {
            start: placement.inside(axes, moving.start),
            end: placement.inside(axes, moving.end),
            mins: moving.low.into(),
            maxs: moving.high.into(),
            ..*query
        });
        if let Some([forward, left, up]) = axes
            && trace.fraction != 1.0
        {
            let [x, y, z] = trace.plane.normal;
            trace.plane.normal = (forward * x + left * y + up * z).into();
        }
        trace.end = between(query.start.into(), query.end.into(), trace.fraction).into();
        trace
    }
}
