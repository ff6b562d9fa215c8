//! Times laps. A lap runs from the lap line to the lap line, right round the course either way.

use crate::course::{Course, Place};

/// How much of the course a lap must follow. The rest allows for other branches of the road.
const LEAST_SHARE: f32 = 0.85;

/// The lap times so far, in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Laps {
    pub(crate) finished: Vec<f64>,
    pub(crate) current: Option<f64>,
    /// How far the car has followed the course since the lap line; below 0 the other way.
    covered: f32,
}

impl Laps {
    pub(crate) const NONE: Self = Self {
        finished: Vec::new(),
        current: None,
        covered: 0.0,
    };

    /// The lap under way. `None` until the car first crosses the lap line.
    pub fn current(&self) -> Option<f64> {
        self.current
    }

    /// Every whole lap, in order.
    pub fn finished(&self) -> &[f64] {
        &self.finished
    }

    /// The latest whole lap.
    pub fn last(&self) -> Option<f64> {
        self.finished.last().copied()
    }

    /// The quickest whole lap.
    pub fn best(&self) -> Option<f64> {
        self.finished.iter().copied().min_by(f64::total_cmp)
    }

    /// Notes a move of the car that took `seconds`. Returns how far along the course it led.
    pub(crate) fn pass(&mut self, course: &Course, from: Place, to: Place, seconds: f64) -> f32 {
        self.current = self.current.map(|current| current + seconds);
        let length = course.length();
        let Some((moved, turns)) = course.travel(from, to) else {
            return 0.0;
        };
        self.covered += moved;
        if turns != 0.0 {
            let past = if turns > 0.0 {
                to.along
            } else {
                length - to.along
            };
            let since = seconds * f64::from(past / moved.abs().max(1e-6)).min(1.0);
            if self.covered.abs() > LEAST_SHARE * length {
                self.finished.extend(self.current.map(|lap| lap - since));
            }
            (self.current, self.covered) = (Some(since), 0.0);
        }
        moved
    }
}
