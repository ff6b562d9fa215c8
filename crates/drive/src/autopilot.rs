//! Follows the racing line, at speeds planned from its bends and the road's crests and dips.

use rapier3d::prelude::Vector;

use crate::{
    Controls,
    car::{Car, GRAVITY, WHEELBASE, steering_lock},
    course::{Course, Place, RUN_OUT},
};

const FASTEST: f32 = 50.0;
const SLOWEST: f32 = 7.0;
/// The share of the car's weight that bends may ask of the tyres. It leaves some to spare.
const GRIP: f32 = 0.85;
const BRAKING: f32 = 9.0;
/// In metres: a gap this long needs a run-up, which is this long.
const LEAP: f32 = 30.0;
const RUN_UP: f32 = 100.0;
/// How much faster than it must the car comes to a ramp, since the ramp's foot slows it.
const SPARE_SPEED: f32 = 1.2;

pub struct Autopilot {
    /// The speed for each station.
    speeds: Vec<f32>,
}

impl Autopilot {
    /// `weight` is the gravity, as a share of the usual.
    pub fn new(course: &Course, weight: f32) -> Self {
        let count = course.stations.len();
        let safe = |number| safe_speed(course, number, weight, true);
        let mut speeds = Vec::from_iter((0..count as isize).map(safe));
        for lip in 0..count as isize {
            let Some(needed) = leap_speed(course, lip, weight) else {
                continue;
            };
            for number in lip - (RUN_UP / course.spacing) as isize..=lip {
                let most = safe_speed(course, number, weight, false);
                let speed = &mut speeds[course.index(number)];
                *speed = speed.max(most.min(needed * SPARE_SPEED));
            }
        }
        // Twice round, so that braking for the first bend reaches back over the lap line.
        for index in (0..if course.closed { 2 * count } else { count - 1 }).rev() {
            let grip = course.stations[index % count].grip * weight;
            let braking = BRAKING * grip.min(1.0);
            let next = speeds[(index + 1) % count];
            let speed = &mut speeds[index % count];
            *speed = speed.min((next * next + 2.0 * braking * course.spacing).sqrt());
        }
        Self { speeds }
    }

    /// Plans to reach the end of an open course slowly, for a road that stops there.
    pub fn stop_at_end(&mut self, course: &Course) {
        for (index, speed) in self.speeds.iter_mut().enumerate() {
            let left = course.length() - 1.5 * RUN_OUT - index as f32 * course.spacing;
            *speed = speed.min((SLOWEST * SLOWEST + 2.0 * BRAKING * left.max(0.0)).sqrt());
        }
    }

    pub fn controls(&self, course: &Course, place: Place, car: &Car) -> Controls {
        let speed = car.forward_speed();
        // Steer along the arc that meets the line a little way ahead.
        let aim = course.point(place.along + 6.0 + 0.4 * speed.abs());
        let aim = car.pose().inverse_transform_point(aim).truncate();
        let behind = aim.x < 0.0;
        let bend = 2.0 * aim.y / aim.length_squared().max(1.0);
        let steer = match behind {
            true => aim.y.signum(),
            false => bend * WHEELBASE / steering_lock(speed),
        };

        let planned = |along| self.speeds[course.index(course.number(along))];
        let mut wanted = planned(place.along).min(planned(place.along + 0.3 * speed));
        if behind {
            wanted = SLOWEST;
        } else if steer.abs() > 1.0 {
            wanted = wanted.min(speed / steer.abs().sqrt()).max(SLOWEST);
        }
        Controls {
            throttle: ((wanted - speed) * 0.4).clamp(0.0, 1.0),
            brake: ((speed - wanted) * 0.3).clamp(0.0, 1.0),
            steer: steer.clamp(-1.0, 1.0),
            handbrake: false,
        }
    }
}

/// The least speed that carries the car over a long gap, if one begins after a station.
fn leap_speed(course: &Course, lip: isize, weight: f32) -> Option<f32> {
    let station = |offset: isize| course.station(lip + offset);
    if !station(0).on_road {
        return None;
    }
    let landing = (1..(4.0 * RUN_UP / course.spacing) as isize).find(|&it| station(it).on_road)?;
    let gap = station(landing).position - station(0).position;
    let slope = (station(0).position.z - station(-3).position.z) / (3.0 * course.spacing);
    let (length, fall) = (
        gap.truncate().length(),
        gap.truncate().length() * slope - gap.z,
    );
    let level_squared = GRAVITY * weight * length * length / (2.0 * fall);
    (length > LEAP && fall > 0.0).then(|| (level_squared * (1.0 + slope * slope)).sqrt())
}

/// The speed at which the car keeps its grip at a station.
fn safe_speed(course: &Course, number: isize, weight: f32, minds_humps: bool) -> f32 {
    let curvature = |reach: isize| -> Vector {
        // An open course runs straight out at its ends.
        if !course.closed && !(reach..course.stations.len() as isize - reach).contains(&number) {
            return Vector::ZERO;
        }
        let point = |offset| course.station(number + offset).position;
        let before = (point(0) - point(-reach)).normalize_or_zero();
        let after = (point(reach) - point(0)).normalize_or_zero();
        (after - before) / (reach as f32 * course.spacing)
    };
    // Bends are measured over a longer way, since a line's points may be far apart.
    let bend = curvature(5).truncate().length();
    // A crest beside a gap is a ramp, which needs all the speed there is.
    let jump = (-6..=6).any(|offset| !course.station(number + offset).on_road);
    let dip = if jump || !minds_humps {
        0.0
    } else {
        curvature(2).z
    };
    let grip = GRIP * course.station(number).grip.min(1.0);
    let demand = (bend / grip + (-dip).max(0.0)).max(dip / 1.5);
    (GRAVITY * weight / demand.max(1e-6))
        .sqrt()
        .clamp(SLOWEST, FASTEST)
}
