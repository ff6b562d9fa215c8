//! The two ways in which a picture is laid on a face.

use chicane_scene::sin_cos_degrees;
use glam::{DVec2, DVec3, DVec4};

/// How a picture lies on a face. One file has only one of the two forms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    /// Cast along the axis that is nearest to the face's normal.
    Classic {
        /// In pixels.
        shift: DVec2,
        /// In degrees.
        rotation: f64,
        /// Units to a pixel.
        scale: DVec2,
    },
    /// A `brushDef`'s: from two axes in the face to whole pictures.
    Matrix([[f64; 3]; 2]),
}

impl Default for Mapping {
    fn default() -> Self {
        Self::Classic {
            shift: DVec2::ZERO,
            rotation: 0.0,
            scale: DVec2::splat(0.5),
        }
    }
}

/// The axis that a classic picture is cast along, and the two others.
fn cast(normal: DVec3) -> [usize; 3] {
    // A tie must stay one after the normal has been rounded.
    let size = normal.abs() + DVec3::new(1e-9, 0.0, 2e-9);
    [[0, 1, 2], [1, 0, 2], [2, 0, 1]][size.max_position()]
}

/// The axes of a `brushDef`'s matrix.
fn basis(normal: DVec3) -> [DVec3; 2] {
    let normal = normal.map(|it| if it.abs() < 1e-6 { 0.0 } else { it });
    let level = normal.truncate();
    let heading = level.normalize_or(DVec2::X);
    let down = (heading * normal.z).extend(-level.length());
    [heading.perp().extend(0.0), down]
}

impl Mapping {
    /// Two rows whose products with (x, y, z, 1) are a point's place, in whole pictures of this size.
    pub fn axes(&self, normal: DVec3, pixels: DVec2) -> [DVec4; 2] {
        match *self {
            Self::Classic {
                shift,
                rotation,
                scale,
            } => {
                let [_, low, high] = cast(normal).map(|axis| DVec3::AXES[axis]);
                let (sin, cos) = sin_cos_degrees(rotation);
                let turned = [low * cos + high * sin, low * sin - high * cos];
                let scale = scale.map(|it| if it == 0.0 { 1.0 } else { it });
                [0, 1].map(|it| (turned[it] / scale[it]).extend(shift[it]) / pixels[it])
            }
            Self::Matrix(rows) => {
                let [x, y] = basis(normal);
                rows.map(|row| (x * row[0] + y * row[1]).extend(row[2]))
            }
        }
    }

    /// The `brushDef` form of such [`axes`](Self::axes) on a plane. It is exact.
    pub fn matrix(axes: [DVec4; 2], normal: DVec3, distance: f64) -> Self {
        let [x, y] = basis(normal);
        Self::Matrix(axes.map(|axis| {
            let along = axis.truncate();
            let offset = axis.w + along.dot(normal) * distance;
            [along.dot(x), along.dot(y), offset]
        }))
    }

    /// The classic form of such [`axes`](Self::axes) on a plane. It loses any shear.
    pub fn classic(axes: [DVec4; 2], normal: DVec3, distance: f64, pixels: DVec2) -> Self {
        let ([along, low, high], plane) = (cast(normal), normal.extend(-distance));
        let flat = [0, 1].map(|it| {
            let axis = axes[it] * pixels[it];
            axis - plane * (axis[along] / plane[along])
        });
        let [s, t] = flat.map(|it| DVec2::new(it[low], it[high]));
        let right = s.normalize_or(DVec2::X);
        let scale = DVec2::new(s.dot(right), -t.dot(right.perp())).recip();
        Self::Classic {
            shift: DVec2::new(flat[0].w, flat[1].w),
            rotation: libm::atan2(right.y, right.x).to_degrees(),
            scale: scale.map(|it| if it.is_finite() { it } else { 1.0 }),
        }
    }
}
