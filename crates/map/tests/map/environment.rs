//! The sun and sky through a day.

use chicane_light::Baked;
use chicane_map::source::Environment;
use chicane_scene::{Atmosphere, DVec3, Weather};

fn at(time_of_day: f64, weather: Weather) -> Atmosphere {
    let mut environment = Environment::default();
    (environment.time_of_day, environment.weather) = (time_of_day, weather);
    environment.atmosphere(|_| None)
}

/// The green light on level ground, in the sun and in shadow.
fn ground(atmosphere: &Atmosphere) -> [f32; 2] {
    [255, 0].map(|sun| Baked { sun, ..Baked::OPEN }.irradiance(atmosphere, DVec3::Z)[1])
}

#[test]
fn the_sun_crosses_from_east_to_west_and_lights_the_ground_evenly() {
    let [morning, noon, afternoon] = [9.0, 12.0, 15.0].map(|hour| at(hour, Weather::Clear));
    assert!(morning.to_sun.x > 0.5 && afternoon.to_sun.x < -0.5);
    assert!(noon.to_sun.x == 0.0 && noon.to_sun.y < 0.0 && noon.to_sun.z > 0.9);
    for [sunny, shaded] in [&morning, &noon, &afternoon].map(ground) {
        assert!((1.0..1.2).contains(&sunny) && (0.35..0.45).contains(&shaded));
    }
}

#[test]
fn evenings_are_golden_and_nights_are_blue() {
    let [evening, night] = [17.5, 0.0].map(|hour| at(hour, Weather::Clear));
    assert!(evening.sun[0] > 2.0 * evening.sun[2] && evening.haze[0] > evening.haze[2]);
    assert!(night.sun[2] > night.sun[0] && night.zenith[2] < 0.05 && night.to_sun.z > 0.5);
}

#[test]
fn the_light_never_jumps_or_goes_out() {
    for weather in [Weather::Clear, Weather::Rain] {
        let day = (0..=24 * 60).map(|minute| at(f64::from(minute) / 60.0, weather));
        let levels = Vec::from_iter(day.map(|atmosphere| ground(&atmosphere)[0]));
        assert!(levels.iter().all(|level| (0.07..1.2).contains(level)));
        assert!(levels.windows(2).all(|it| (it[0] - it[1]).abs() < 0.02));
    }
}

#[test]
fn weather_dims_the_sun_and_greys_the_sky() {
    let clear = at(12.0, Weather::Clear);
    for weather in [Weather::Overcast, Weather::Rain, Weather::Snow] {
        let dull = at(12.0, weather);
        let [sunny, shaded] = ground(&dull);
        assert!(sunny < ground(&clear)[0] && sunny - shaded < 0.2 && shaded > 0.4);
        assert!(dull.zenith[2] < 1.5 * dull.zenith[0] && dull.cloud >= 0.8);
    }
}
