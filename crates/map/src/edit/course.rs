//! Lays routes, gates and spawns along roads.

use std::collections::BTreeMap;

use chicane_scene::{DVec3, Id, Value, angles_of};

use super::{Done, Draft, follow::Footing, refuse, tidy};
use crate::{
    compile::road::{KERB_METRES, LIFT_METRES, Spline, Station},
    source::{Checkpoint, Entity, Piece, Purpose, Route, Structure},
};

// All in metres.
/// The road that a grid of eight cars takes, on either side of the start.
const GRID: f64 = 48.0;
/// How far the front of the grid is behind the start.
const SETBACK: f64 = 8.0;
const CHECKPOINT_SPACING: f64 = 200.0;
/// How far a gate reaches beyond each kerb.
const OVERHANG: f64 = 1.0;
const GATE_HEIGHT: f64 = 6.0;
const SHORTEST_ROAD: f64 = 16.0;
/// On land, a start this far from the first handle is as bad as one on a bridge.
const FAR_START: f64 = 300.0;

const MOST_CHECKPOINTS: f64 = 24.0;
const COLOURS: [[u8; 3]; 6] = [
    [51, 230, 255],
    [255, 153, 51],
    [153, 255, 77],
    [255, 102, 204],
    [255, 230, 51],
    [170, 140, 255],
];

fn standing(station: &Station, metre: f64, purpose: Purpose) -> Entity {
    let lift = DVec3::Z * (LIFT_METRES * metre);
    Entity {
        position: (station.position + lift).map(tidy::measured),
        angles: angles_of(station.rotation()).map(tidy::measured),
        purpose,
        ..Entity::default()
    }
}

fn gate_across(station: &Station, metre: f64) -> Entity {
    let gate = Purpose::Gate {
        width: tidy::measured(station.width + 2.0 * (KERB_METRES + OVERHANG) * metre),
        height: tidy::exact(GATE_HEIGHT * metre),
    };
    standing(station, metre, gate)
}

/// The first place on a loop that is about as straight and level as any, for a grid each way.
/// `dislike` adds to the unevenness at a distance.
fn best_start(spline: &Spline, dislike: impl Fn(f64) -> f64) -> f64 {
    let (length, grid) = (spline.length(), GRID * spline.metre);
    let count = (length / (SETBACK * spline.metre)).clamp(1.0, 512.0) as u32;
    let places = (0..count).map(|index| {
        let distance = length * f64::from(index) / f64::from(count);
        let ahead = spline.at(distance).ahead;
        let around = [-1.0, -0.5, 0.5, 1.0].map(|it| spline.at(distance + it * grid));
        let unevenness = around.map(|it| it.ahead.distance(ahead) + it.up.distance(DVec3::Z));
        (distance, unevenness.iter().sum::<f64>() + dislike(distance))
    });
    let places = Vec::from_iter(places);
    let least = places.iter().fold(f64::INFINITY, |low, it| it.1.min(low));
    let first = places.iter().find(|it| it.1 <= least + 0.02);
    first.map_or(0.0, |it| it.0)
}

impl Draft<'_> {
    fn splines(&self) -> impl Iterator<Item = (u32, Spline)> {
        let (source, roads) = (self.map.source(), self.map.roads());
        roads.filter_map(|(number, _)| Some((number, Spline::of(source, number)?)))
    }

    /// The road that a point is on, and whether that is a loop.
    fn footing(&self, point: DVec3) -> Option<(Footing, bool)> {
        let splines = self.splines();
        let on =
            splines.filter_map(|(_, it)| Some((Footing::on(&it, point, false)?, it.is_closed())));
        on.min_by(|a, b| a.0.nearer(&b.0))
    }

    /// A new entity. On a road, a gate spans it, and what is driven over faces along it.
    pub fn placed(&self, purpose: Purpose, position: DVec3) -> Entity {
        let is_driven = ["gate", "spawn", "pad", "repair-zone"].contains(&purpose.sort());
        let station = is_driven.then(|| self.footing(position)).flatten();
        match (station.map(|it| it.0.station), purpose) {
            (Some(station), Purpose::Gate { .. }) => gate_across(&station, self.metre()),
            (Some(station), purpose) => Entity {
                position,
                ..standing(&station, self.metre(), purpose)
            },
            (None, purpose) => Entity {
                position,
                purpose,
                ..Entity::default()
            },
        }
    }

    /// On land a race starts on the ground by the first handle, which a generated highway has in
    /// the capitol.
    fn dislike(&self, piece: u32, spline: &Spline, distance: f64) -> f64 {
        let road = self.get::<Piece>(piece).and_then(|it| it.road());
        let Some(road) = road.filter(|_| self.map.terrains().next().is_some()) else {
            return 0.0;
        };
        let structure = road.handles[spline.at(distance).handle].structure;
        let away = distance.min(spline.length() - distance) / (FAR_START * spline.metre);
        away + f64::from(structure != Structure::Ground)
    }

    fn blank_route(&self, name: &str) -> Route {
        Route {
            name: self.free_name::<Route>(name),
            colour: COLOURS[self.changed.next.route as usize % COLOURS.len()],
            ..Route::default()
        }
    }

    pub fn add_route(&mut self, road: Id) -> Done<u32> {
        let Some(piece) = road.piece() else {
            return refuse(format!("a route runs along a road, not {road}"));
        };
        let (spline, metre) = (self.old_spline(piece)?, self.metre());
        let (length, is_loop) = (spline.length(), spline.is_closed());
        if length < SHORTEST_ROAD * metre {
            return refuse(format!(
                "piece:{piece} is too short for a route, which needs {SHORTEST_ROAD} metres"
            ));
        }
        let room = ((GRID + SETBACK) * metre).min(length / 3.0);
        let (first, run, least) = match is_loop {
            true => (
                best_start(&spline, |it| self.dislike(piece, &spline, it)),
                length,
                4.0,
            ),
            false => (room, length - 2.0 * room, 2.0),
        };
        let mut route = self.blank_route(if is_loop { "circuit" } else { "sprint" });
        let mut add = |name: &str, entity: Entity| {
            let name = self.free_name::<Entity>(name);
            self.add(Entity { name, ..entity })
        };
        let gate = |share: f64| gate_across(&spline.at(first + run * share), metre);
        route.start = Some(add("start", gate(0.0)));
        let front = spline.at(first - (SETBACK * metre).min(room / 2.0));
        route.spawn = Some(add("grid", standing(&front, metre, Purpose::Spawn)));
        let legs = (run / (CHECKPOINT_SPACING * metre)).round();
        let legs = legs.clamp(least, MOST_CHECKPOINTS + 1.0);
        for leg in 1..legs as u32 {
            let gate = add(&format!("checkpoint {leg}"), gate(f64::from(leg) / legs));
            route.checkpoints.push(Checkpoint::at(gate));
        }
        route.stop = match is_loop {
            true => route.start,
            false => Some(add("finish", gate(1.0))),
        };
        Ok(self.add(route))
    }

    /// A route that names no gates takes those that no route has, in the order that they were made;
    /// or else shares the last route's; or else is laid along the nearest road.
    pub fn new_route(&mut self, at: DVec3, given: &BTreeMap<String, Value>) -> Done<u32> {
        let mut route = self.blank_route("route");
        if (["start", "stop", "checkpoints"].iter()).any(|&field| given.contains_key(field)) {
            let number = self.add(route);
            if let Some(start) = given.get("start") {
                self.set(Id::Route(number), "start", start)?;
                self.set(Id::Route(number), "stop", start)?;
            }
            return Ok(number);
        }
        let mut gates = self.those(|it: &Entity| matches!(it.purpose, Purpose::Gate { .. }));
        let raced = self.all::<Route>().flat_map(|it| it.1.links());
        let raced = std::collections::BTreeSet::from_iter(raced);
        gates.retain(|gate| !raced.contains(gate));
        if let Some((&start, mut rest)) = gates.split_first() {
            let position = self.map.source().entities[&start].position;
            let is_loop = self.footing(position).is_some_and(|it| it.1);
            let stop = (!is_loop).then(|| rest.split_off_last()).flatten();
            (route.start, route.stop) = (Some(start), Some(*stop.unwrap_or(&start)));
            route.checkpoints = rest.iter().copied().map(Checkpoint::at).collect();
        } else if let Some((_, last)) = self.all::<Route>().last() {
            (route.spawn, route.start, route.stop) = (last.spawn, last.start, last.stop);
            route.checkpoints = last.checkpoints.clone();
        } else {
            let away = |it: &Spline| it.at(it.nearest(at)).position.distance(at);
            let roads = self.splines().map(|(number, it)| (number, away(&it)));
            if let Some((nearest, _)) = roads.min_by(|a, b| a.1.total_cmp(&b.1)) {
                return self.add_route(Id::Piece(nearest));
            }
        }
        Ok(self.add(route))
    }
}
