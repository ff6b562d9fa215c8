//! Turns in degrees, with the same bits on every platform.

use glam::{DMat3, DVec3};

/// The sine and cosine of an angle. Those of quarter turns are exact.
pub fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        degrees => libm::sincos(degrees.to_radians()),
    }
}

/// The turn about x, then y, then z, by those parts of `angles`, in degrees.
pub fn rotation_of(angles: DVec3) -> DMat3 {
    let [(sx, cx), (sy, cy), (sz, cz)] = angles.to_array().map(sin_cos_degrees);
    DMat3::from_cols(
        DVec3::new(cz * cy, sz * cy, -sy),
        DVec3::new(cz * sy * sx - sz * cx, sz * sy * sx + cz * cx, cy * sx),
        DVec3::new(cz * sy * cx + sz * sx, sz * sy * cx - cz * sx, cy * cx),
    )
}

/// The angles whose [`rotation_of`] is this one, to a millionth of a degree.
pub fn angles_of(rotation: DMat3) -> DVec3 {
    let DMat3 {
        x_axis: ahead,
        y_axis: left,
        z_axis: up,
    } = rotation;
    let level = ahead.truncate().length();
    let pitch = libm::atan2(-ahead.z, level);
    let radians = match level > 1e-9 {
        true => DVec3::new(
            libm::atan2(left.z, up.z),
            pitch,
            libm::atan2(ahead.y, ahead.x),
        ),
        false => DVec3::new(0.0, pitch, libm::atan2(-left.x, left.y)),
    };
    radians.map(|angle| (angle.to_degrees() * 1e6).round() / 1e6 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_come_back_and_quarter_turns_are_exact() {
        for angles in [[10.0, -20.0, 130.0], [0.0, 90.0, 45.0], [90.0, 0.0, -90.0]] {
            assert_eq!(angles_of(rotation_of(angles.into())), angles.into());
        }
        assert_eq!(rotation_of(DVec3::Z * 90.0) * DVec3::X, DVec3::Y);
    }
}
