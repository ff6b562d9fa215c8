//! The noise behind the land. Places are shares of the size here, and heights of the relief.
//! Any change to a number in this file is a new [`Land::VERSION`](super::Land::VERSION).

use chicane_scene::DVec2;
use fastnoise_lite::{FastNoiseLite, FractalType};

use super::Random;
use crate::Profile;

/// The height of the shore that the shapes are drawn for. The profile's sea may stand elsewhere.
const SHORE: f64 = 0.2;

struct Noise {
    source: FastNoiseLite,
    /// Simplex noise is 0 at the origin, whatever its seed.
    offset: DVec2,
}

impl Noise {
    fn new(random: &mut Random, frequency: f32, octaves: i32, fractal: FractalType) -> Self {
        // Each octave adds one to the seed, which must not overflow.
        let mut source = FastNoiseLite::with_seed((random.bits() >> 34) as i32);
        source.set_frequency(Some(frequency));
        source.set_fractal_type(Some(fractal));
        source.set_fractal_octaves(Some(octaves));
        source.set_fractal_gain(Some(0.47));
        let offset = DVec2::new(random.share(), random.share());
        Self { source, offset }
    }

    fn at(&self, place: DVec2) -> f64 {
        let place = (place + self.offset).as_vec2();
        self.source.get_noise_2d(place.x, place.y).into()
    }
}

pub(super) struct Shape {
    warp: [Noise; 2],
    coast: Noise,
    hills: Noise,
    ranges: Noise,
    ridges: Noise,
    rivers: Noise,
    weather: Noise,
    fray: Noise,
    hill_height: f64,
    mountain_height: f64,
}

impl Shape {
    pub fn new(profile: &Profile, seed: u64) -> Self {
        use FractalType::{FBm, Ridged};
        let mut random = Random::new(seed, 0);
        let mut noise =
            |frequency, octaves, kind| Noise::new(&mut random, frequency, octaves, kind);
        Self {
            warp: [noise(3.0, 2, FBm), noise(3.0, 2, FBm)],
            coast: noise(1.9, 4, FBm),
            hills: noise(6.5, 5, FBm),
            ranges: noise(1.9, 1, FBm),
            ridges: noise(5.0, 5, Ridged),
            rivers: noise(1.6, 2, FBm),
            weather: noise(5.0, 4, FBm),
            fray: noise(11.0, 5, FBm),
            hill_height: 0.085 * profile.hills,
            mountain_height: 0.6 * profile.mountains,
        }
    }

    pub fn weather_and_fray(&self, place: DVec2) -> (f64, f64) {
        (self.weather.at(place), self.fray.at(place))
    }

    pub fn height(&self, place: DVec2, impact: DVec2, crater_radius: f64) -> f64 {
        let height = self.before_impact(place);
        let height = match place.distance(impact) < 2.0 * crater_radius {
            true => {
                let rough = self.fray.at(place);
                let distance = place.distance(impact) / crater_radius * (1.0 + 0.05 * rough);
                crater(height, distance, rough)
            }
            false => height,
        };
        // Peaks are pressed together rather than cut off.
        let excess = (height - 0.8).max(0.0);
        (height - excess + excess / (1.0 + 5.0 * excess)).clamp(0.0, 1.0)
    }

    fn before_impact(&self, place: DVec2) -> f64 {
        let warped = place + DVec2::from(self.warp.each_ref().map(|it| it.at(place))) * 0.035;
        let from_middle = (warped - DVec2::new(0.5, 0.48)) * 2.0;
        let border = ease(0.42, 0.5, (place - 0.5).abs().max_element());
        // Positive on the continent, and about 1 at its heart.
        let inland =
            0.8 - 1.25 * from_middle.length_squared() + 0.55 * self.coast.at(warped) - 0.6 * border;
        let hills = self.hills.at(place);
        let plain = SHORE + inland * if inland < 0.0 { 0.2 } else { 0.1 };
        let hills = self.hill_height * (hills + 0.3) * (0.3 + 0.7 * ease(-0.1, 0.4, inland));
        if inland < -0.1 {
            return plain + hills;
        }
        // Ranges and rivers follow the lines where their noise is zero, so they are long.
        let range = 1.0 - ease(0.0, 0.5, self.ranges.at(warped).abs());
        let ridge = 0.5 + 0.5 * self.ridges.at(warped);
        let mountains = range * ease(-0.1, 0.45, inland) * (0.12 + 0.88 * ridge * ridge);
        let height = plain + hills + self.mountain_height * mountains;

        // A river is an arm of the sea near the coast, and a dry valley farther up.
        let bed = SHORE - 0.035 + 0.2 * ease(0.35, 1.1, inland);
        let above = (height - bed).max(0.0);
        let from_river = (self.rivers.at(warped) + 0.9 * hills).abs();
        let valley = 1.0 - ease(0.0, 0.07 + 0.6 * above, from_river);
        height - above * valley * ease(-0.1, 0.0, inland)
    }
}

/// A flooded bowl with a peak in its middle, and a rim at a `distance` of 1.
fn crater(height: f64, distance: f64, rough: f64) -> f64 {
    let floor = SHORE - 0.07 + 0.12 * (1.0 - ease(0.0, 0.22, distance)) + 0.015 * rough;
    let rim = ease(0.6, 1.0, distance) * (1.0 - ease(0.95, 1.5, distance));
    // The rim is low where the sea was, so that the water breaks in.
    let rim = rim * (0.03 + 0.06 * ease(SHORE - 0.05, SHORE + 0.03, height)) * (1.0 + 0.5 * rough);
    floor + (height - floor) * ease(0.45, 1.05, distance) + rim
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ease(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
