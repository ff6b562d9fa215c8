//! A race as a route, with a line, gates and a place to start.

use chicane_scene::{DVec3, Gate, Route, Timing, tiles::TileTrack};

use super::{Ending, FIRST_ROUTE, Leg, Race};

const CHECKPOINTS: usize = 4;
const COLOUR: [u8; 3] = [255, 196, 40];
/// As shares of a tile's side: how far before the line a car starts, and how high a gate is.
const RUN_UP: f64 = 0.3;
const GATE_HEIGHT: f64 = 0.2;

/// As wide as a tile, since a car on the verge has not skipped it. No entity has its number.
fn gate(track: &TileTrack, (middle, ahead): (DVec3, DVec3), place: usize) -> Gate {
    let side = track.set.size.x;
    let left = DVec3::Z.cross(ahead).normalize_or(DVec3::X) * side / 2.0;
    let up = DVec3::Z * side * GATE_HEIGHT;
    let mut gate = Gate::default();
    gate.number = u32::MAX - place as u32;
    gate.corners = [left, -left, up - left, up + left].map(|it| middle + it);
    gate
}

impl Race {
    /// Its shortest road as a route. No checkpoint is required: a short cut costs penalty time.
    pub fn route(&self, track: &TileTrack) -> Route {
        let side = track.set.size.x;
        let (first, last) = (self.legs[0], self.legs[self.legs.len() - 1]);
        let mut timing = Timing::default();
        (timing.number, timing.colour) = (FIRST_ROUTE.saturating_add(track.number), COLOUR);
        timing.in_order = true;
        timing.start = Some(gate(track, first.past_middle(track, 0.0), 0));
        timing.stop = match self.ending {
            Ending::Circuit => timing.start,
            Ending::Finish => Some(gate(track, last.past_middle(track, 0.0), 1)),
            Ending::Open => Some(gate(track, last.past_middle(track, side / 4.0), 1)),
        };
        let checkpoint =
            |(place, leg): (usize, Leg)| gate(track, leg.past_middle(track, 0.0), place);
        timing.checkpoints = (2..).zip(self.checkpoints(track)).map(checkpoint).collect();

        let mut route = Route::default();
        route.name = "tiles".into();
        let sills = timing.checkpoints.iter();
        route.checkpoints = sills.map(|it| [it.corners[0], it.corners[1]]).collect();
        route.line = self.line(track).into_iter().map(|it| it.0).collect();
        let (position, ahead) = first.past_middle(track, -side * RUN_UP);
        route.start = Some((position, ahead.with_z(0.0).normalize_or(DVec3::Y)));
        route.timing = Some(timing);
        route
    }

    /// The middle of the shortest road, with half of its width at each point. A circuit's last point
    /// leads to its first.
    pub fn line(&self, track: &TileTrack) -> Vec<(DVec3, f64)> {
        let points = self.main_legs().flat_map(|leg| {
            let half_width = leg.width(track) / 2.0;
            leg.path(track).into_iter().map(move |it| (it, half_width))
        });
        let mut line = Vec::from_iter(points);
        let are_one = |a: DVec3, b: DVec3| a.distance(b) < track.set.size.x / 100.0;
        line.dedup_by(|a, b| are_one(a.0, b.0));
        if let [first, .., last] = line[..]
            && self.ending == Ending::Circuit
            && are_one(first.0, last.0)
        {
            line.pop();
        }
        line
    }

    /// Evenly spread, on level tiles that every road passes and no other road touches.
    fn checkpoints(&self, track: &TileTrack) -> Vec<Leg> {
        let (shared, last) = (self.shared(), self.main.len() - 1);
        let leg = |place: usize| self.legs[self.main[place]];
        // The middle of a jump has no road under it.
        let is_hump = |place: usize| {
            let height = |distance| leg(place).past_middle(track, distance).0.z;
            let side = track.set.size.x;
            height(0.0) > height(-side).max(height(side)) + side / 100.0
        };
        let suits = |&place: &usize| {
            shared[place] && track.tile(leg(place).brick).ways.len() == 1 && !is_hump(place)
        };
        let is_level = |place: usize| leg(place).past_middle(track, 0.0).1.z.abs() < 0.01;
        let count = CHECKPOINTS.min(last / 3);
        let places = (1..=count).filter_map(|number| {
            let half_way = |halves: usize| last * halves / (2 * (count + 1));
            let range = half_way(2 * number - 1) + 1..=half_way(2 * number + 1);
            let misfit = |&place: &usize| (!is_level(place), place.abs_diff(half_way(2 * number)));
            range.filter(suits).min_by_key(misfit)
        });
        places.map(leg).collect()
    }
}
