//! A scene's sun and sky as a map's hour and colours.

use chicane_map::source::Environment;
use chicane_scene::{Atmosphere, to_srgb};

/// The afternoon is searched in steps of a quarter of an hour, up to this one. Any later, the
/// map's sun would fade.
const LAST_QUARTER: u8 = 25;

/// The afternoon whose sun stands where this one does, as nearly as it can, with these colours.
pub(super) fn nearest(wanted: &Atmosphere) -> Environment {
    let brightest = |light: [f32; 3]| light.into_iter().fold(1e-6, f32::max);
    let mut colours = Environment::default();
    colours.noon_direction = 0.0;
    colours.sun_colour = wanted.sun.map(|it| to_srgb(it / brightest(wanted.sun)));
    colours.sky_colour = wanted.zenith.map(to_srgb);
    colours.fog_colour = wanted.haze.map(to_srgb);
    colours.cloud = (f64::from(wanted.cloud) * 100.0).round() / 100.0;
    let at = |quarter: u8| {
        let mut environment = colours.clone();
        environment.time_of_day = 12.0 + f64::from(quarter) / 4.0;
        environment
    };
    let shown = |quarter| at(quarter).atmosphere(|_| None);
    let miss = |&quarter: &u8| (shown(quarter).to_sun.z - wanted.to_sun.z).abs();
    let quarter = (0..=LAST_QUARTER).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let quarter = quarter.unwrap_or_default();
    let (found, goal) = (shown(quarter), wanted.to_sun.truncate());
    let from = found.to_sun.truncate();
    let turn = libm::atan2(from.perp_dot(goal), from.dot(goal)).to_degrees();
    let strength = f64::from(brightest(wanted.sun) / brightest(found.sun));
    let mut nearest = at(quarter);
    nearest.noon_direction = turn.round().rem_euclid(360.0);
    nearest.sun_strength = (strength.min(10.0) * 100.0).round() / 100.0;
    nearest.weather = wanted.weather;
    nearest
}
