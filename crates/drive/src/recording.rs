//! Where the car has been.

use std::io;

use chicane_scene::DVec3;

pub(crate) const SAMPLES_PER_SECOND: u32 = 10;

/// A drive, ten samples a second.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Recording {
    /// In order, from the start.
    pub samples: Vec<Sample>,
    /// The content hash of the map that was driven. A scene does not know it, so the caller sets it.
    pub hash: Option<String>,
}

/// The car at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The time since the start.
    pub seconds: f64,
    /// The middle of the body, about 0.7 above the road.
    pub position: DVec3,
    /// In units a second.
    pub speed: f64,
    /// How far it has driven, seen from above.
    pub distance: f64,
    /// Whether it was reset since the sample before, so that a trail should not join them.
    pub after_reset: bool,
}

impl Recording {
    pub(crate) fn push(&mut self, position: DVec3, speed: f64, after_reset: bool) {
        let distance = self.samples.last().map_or(0.0, |last| match after_reset {
            true => last.distance,
            false => last.distance + (position - last.position).truncate().length(),
        });
        self.samples.push(Sample {
            seconds: self.samples.len() as f64 / f64::from(SAMPLES_PER_SECOND),
            position,
            speed,
            distance,
            after_reset,
        });
    }

    /// Writes the columns `t,x,y,z,speed`, with that header, and then `hash` if there is one.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        let header = ["t", "x", "y", "z", "speed"].into_iter();
        table.write_record(header.chain(self.hash.as_ref().map(|_| "hash")))?;
        for sample in &self.samples {
            let DVec3 { x, y, z } = sample.position;
            table.write_field(format!("{:.1}", sample.seconds))?;
            let numbers = [x, y, z, sample.speed].map(|value| format!("{value:.3}"));
            table.write_record(numbers.iter().chain(&self.hash))?;
        }
        table.flush()
    }
}
