//! Where the road runs, and the race along it.

use std::ops::RangeInclusive;

use chicane_pod::draft::{Action, Checkpoint, Plane, Race, Slot, Time};
use chicane_scene::DVec3;

/// The control points of a closed B-spline. The lap starts at the second.
#[rustfmt::skip]
const CONTROLS: [[i16; 3]; 26] = [
    [-200, 0, 4], [-100, 0, 4], [0, 0, 4], [100, 0, 0], [200, 0, 2], [290, -70, 10],
    [400, -110, 16], [500, -20, 18], [430, 100, 32], [490, 210, 28], [420, 330, 36],
    [290, 330, 44], [170, 330, 50], [60, 250, 54], [50, 120, 56], [60, 0, 60], [70, -120, 56],
    [50, -240, 52], [-60, -300, 38], [-150, -200, 26], [-250, -220, 32], [-340, -310, 18],
    [-470, -260, 12], [-510, -110, 10], [-430, 0, 4], [-300, 0, 4],
];
const RINGS: usize = 190;
const RINGS_IN_STRETCH: usize = 10;
/// How far a car's origin is above the road.
const RIDE_HEIGHT: f64 = 0.45;

/// A cut across the road. A *segment* runs from the ring of its number to the next.
#[derive(Clone, Copy)]
pub struct Ring {
    pub index: usize,
    pub centre: DVec3,
    /// Level, and of length 1.
    pub ahead: DVec3,
    /// One over the radius; above 0 in a left turn.
    pub bend: f64,
}

impl Ring {
    /// A point to the left of the centre and above the banked road.
    pub fn at(&self, left: f64, up: f64) -> DVec3 {
        let bank = (self.bend * 16.0).clamp(-0.17, 0.17);
        self.centre + DVec3::Z.cross(self.ahead) * left + DVec3::Z * (up - bank * left)
    }
}

pub struct Course {
    pub rings: Vec<Ring>,
    /// The length of a segment.
    pub step: f64,
    /// From portal to portal, in rings.
    pub tunnel: RangeInclusive<usize>,
    /// From bank to bank, in rings.
    pub bridge: RangeInclusive<usize>,
}

fn spline(place: f64) -> DVec3 {
    let (t, s) = (place.fract(), 1.0 - place.fract());
    let inner = |t: f64| 3.0 * t * t * t - 6.0 * t * t + 4.0;
    let weights = [s * s * s, inner(t), inner(s), t * t * t]
        .into_iter()
        .zip(place as usize..);
    let control = |index: usize| DVec3::from(CONTROLS[index % CONTROLS.len()].map(f64::from));
    weights
        .map(|(weight, index)| control(index) * weight / 6.0)
        .sum()
}

impl Course {
    pub fn new() -> Self {
        let fine =
            Vec::from_iter((0..=CONTROLS.len() * 400).map(|index| spline(index as f64 / 400.0)));
        let lengths = || fine.windows(2).map(|pair| pair[0].distance(pair[1]));
        let step = lengths().sum::<f64>() / RINGS as f64;
        let (mut centres, mut driven) = (Vec::new(), 0.0);
        for (&point, length) in fine.iter().zip(lengths()) {
            if driven >= centres.len() as f64 * step {
                centres.push(point);
            }
            driven += length;
        }
        let ahead = |index: usize| {
            (centres[(index + 1) % RINGS] - centres[(index - 1) % RINGS])
                .with_z(0.0)
                .normalize()
        };
        let ring = |index: usize| {
            let lapped = index + RINGS;
            // Measured over several segments, so that banking comes on gently.
            let bend = ahead(lapped - 2).cross(ahead(lapped + 2)).z / (4.0 * step);
            Ring {
                index,
                centre: centres[index],
                ahead: ahead(lapped),
                bend,
            }
        };
        let rings = Vec::from_iter((0..RINGS).map(ring));
        let near = |x, y| nearest(&rings, DVec3::new(x, y, 50.0)).index;
        let tunnel = near(360.0, 325.0)..=near(170.0, 315.0);
        let bridge = near(52.0, 88.0)..=near(66.0, -88.0);
        Self {
            rings,
            step,
            tunnel,
            bridge,
        }
    }

    pub fn ring(&self, index: usize) -> &Ring {
        &self.rings[index % RINGS]
    }

    /// How many segments from the start line a segment is, by the shorter way.
    pub fn off_start(&self, index: usize) -> usize {
        index.min(self.rings.len() - index)
    }

    pub fn nearest(&self, point: DVec3) -> &Ring {
        nearest(&self.rings, point)
    }

    /// A point beside the centre line, a number of segments from the first ring.
    pub fn at(&self, place: f64, left: f64, up: f64) -> DVec3 {
        let place = place.rem_euclid(RINGS as f64);
        let [from, to] = [0, 1].map(|step| self.ring(place as usize + step).at(left, up));
        from.lerp(to, place.fract())
    }

    /// The race forward (`way` is 1) or in reverse (-1).
    pub fn race(&self, way: f64) -> Race {
        // The start line is in the middle of the first segment.
        let at = |driven: f64, left: f64, up: f64| self.at(0.5 + way * driven, way * left, up);
        let slot = |index: usize| {
            let (driven, left) = (-0.75 - 0.5 * index as f64, [6.0, -6.0][index % 2]);
            let position = at(driven, left, RIDE_HEIGHT);
            Slot {
                position,
                heading: at(driven + 0.1, left, RIDE_HEIGHT) - position,
            }
        };
        let plane = |driven: f64, along: Action, against: Action| Plane {
            corners: [(-16.0, -2.0), (16.0, -2.0), (16.0, 12.0), (-16.0, 12.0)]
                .map(|(left, up)| at(driven, left, up)),
            along: vec![along],
            against: vec![against],
        };
        let section = RINGS / 5;
        let mut planes = vec![plane(0.0, Action::Lap, Action::LapBackwards)];
        let split = |index| {
            plane(
                (index * section) as f64,
                Action::Split,
                Action::SplitBackwards,
            )
        };
        planes.extend((1..5).map(split));
        let mut portals =
            [self.tunnel.start(), self.tunnel.end()].map(|&ring| way * (ring as f64 - 0.5));
        portals.sort_by(f64::total_cmp);
        planes.push(plane(portals[0], Action::EnterTunnel, Action::LeaveTunnel));
        planes.push(plane(portals[1], Action::LeaveTunnel, Action::EnterTunnel));

        // The line hugs the inside of each bend.
        let point = |driven: usize| {
            let bend = way * self.nearest(at(driven as f64 + 0.4, 0.0, 0.0)).bend;
            at(driven as f64, (bend * 700.0).clamp(-8.0, 8.0), RIDE_HEIGHT)
        };
        let stretches = (0..RINGS).step_by(RINGS_IN_STRETCH);
        let line = |first: usize| (first..first + RINGS_IN_STRETCH).map(point).collect();
        let node = |first: usize| at(first as f64 - 0.3, 0.0, RIDE_HEIGHT);
        let distance = (section as f64 * self.step) as i16;
        let time = |rings: usize| Time {
            least: (rings as f64 * self.step / 60.0).round(),
            average: (rings as f64 * self.step / 45.0).round(),
        };
        Race {
            slots: (0..8).map(slot).collect(),
            planes,
            checkpoints: (0..5).map(|plane| Checkpoint { plane, distance }).collect(),
            lines: stretches.clone().map(line).collect(),
            nodes: stretches.map(node).collect(),
            lap: Some(time(RINGS)),
            splits: vec![time(section); 5],
        }
    }
}

fn nearest(rings: &[Ring], point: DVec3) -> &Ring {
    let mut best = (f64::MAX, &rings[0]);
    for ring in rings {
        let distance = ring.centre.distance_squared(point);
        if distance < best.0 {
            best = (distance, ring);
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_grid_is_on_the_road_behind_the_lap_line() {
        let course = Course::new();
        for race in [1.0, -1.0].map(|way| course.race(way)) {
            let [a, b, c, _] = race.planes[0].corners;
            let normal = (b - a).cross(c - a).normalize();
            assert_eq!(race.slots.len(), 8);
            for Slot { position, heading } in race.slots {
                let ring = course.nearest(position);
                let offset = position - ring.centre;
                assert!(offset.cross(ring.ahead).z.abs() < 10.0 && (0.0..1.0).contains(&offset.z));
                assert!(normal.dot(position - a) < 0.0 && normal.dot(heading.normalize()) > 0.99);
            }
        }
    }
}
