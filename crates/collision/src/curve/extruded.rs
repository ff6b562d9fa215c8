//! The curves that are one profile, drawn out along y.

use chicane_scene::{DVec2, DVec3, sin_cos_degrees};

use super::column::{Columns, Point};

/// The corners of the box's plan at a height, anticlockwise from the high x and y.
pub fn plan(size: DVec3, height: f64) -> [DVec3; 4] {
    let corners = [(size.x, size.y), (0.0, size.y), (0.0, 0.0), (size.x, 0.0)];
    corners.map(|(x, y)| DVec3::new(x, y, height))
}

pub fn whole_box(size: DVec3) -> Columns {
    Columns {
        level: vec![plan(size, size.z).map(Point::from).to_vec()],
        ..Columns::default()
    }
}

pub fn quarter_pipe(size: DVec3, slices: u32) -> Columns {
    let (mut profile, lip) = (vec![DVec2::ZERO], DVec2::new(size.x, size.z));
    for slice in 1..=slices {
        let (sin, cos) = sin_cos_degrees(90.0 * f64::from(slice) / f64::from(slices));
        let point = (DVec2::new(sin, 1.0 - cos) * lip).round();
        if slice < slices && (point.y == 0.0 || point.x == lip.x) {
            continue;
        }
        // A corner that rounding has made a bump is left out.
        while let [.., a, b] = profile[..]
            && (b - a).perp_dot(point - b) <= 0.0
        {
            profile.pop();
        }
        profile.push(point);
    }
    extruded(size, &profile)
}

pub fn sine_wave(size: DVec3, slices: u32, waves: f64) -> Columns {
    let waves = waves.min(size.x / 4.0);
    let steps = waves * 4.0 * f64::from(slices);
    let rise = |step: f64| 1.0 - sin_cos_degrees(90.0 * step / f64::from(slices)).1;
    let highest = if waves < 0.5 { rise(steps) } else { 2.0 };
    // The last slice takes up what is left, from half a slice to one and a half.
    let whole = (0..(steps.round() as u32).max(1)).map(f64::from);
    let profile = whole.chain([steps]).map(|step| {
        let height = rise(step) / highest * size.z;
        let height = if height > 1e-9 { height.max(1.0) } else { 0.0 };
        DVec2::new(step / steps * size.x, height).round()
    });
    extruded(size, &Vec::from_iter(profile))
}

/// `profile` holds x and z.
fn extruded(size: DVec3, profile: &[DVec2]) -> Columns {
    let mut arc = 0.0;
    let slice = |ends: &[DVec2]| {
        let arcs = [arc, arc + ends[0].distance(ends[1])];
        arc = arcs[1];
        // The picture is upright to someone who drives towards +x.
        let point = |(end, y): (usize, f64)| Point {
            uv: DVec2::new(size.y - y, -arcs[end]),
            ..DVec3::new(ends[end].x, y, ends[end].y).into()
        };
        let corners = [(0, 0.0), (1, 0.0), (1, size.y), (0, size.y)];
        corners.map(point).to_vec()
    };
    Columns {
        running: profile.windows(2).map(slice).collect(),
        underside: vec![plan(size, 0.0).to_vec()],
        ..Columns::default()
    }
}
