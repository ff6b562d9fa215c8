//! The way to drive a route: along the roads, through its gates.

mod network;

use chicane_scene::{DVec3, rotation_of};
use network::{Anchor, Network, Way};
pub(crate) use network::{SLACK_METRES, bounds as road_bounds};

use super::road::LIFT_METRES;
use crate::source::{Entity, Purpose, Route, Shape, Source};

/// The most that points along a road are apart.
const SPACING_METRES: f64 = 6.0;
/// A longer stretch of one road has its points further apart.
const MOST_POINTS: f64 = 8192.0;

/// A route's way. A circuit's starts at its start gate, and does not repeat that point at its end.
/// An open route's runs to its stop gate from its spawn, if a road leads from there to its start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// In driving order, on the middle of the carriageway.
    pub points: Vec<DVec3>,
    /// At each point, half of the width of the carriageway or, off the roads, of a gate.
    pub half_widths: Vec<f64>,
    /// Whether the last point leads back to the first.
    pub closed: bool,
    /// Whether it is stored, or roads were found all the way. If not, it goes straight somewhere.
    pub is_complete: bool,
    /// The roads that were considered, in order. Another matters only once it comes near a gate
    /// or a stored point, or is linked to one of these.
    pub pieces: Vec<u32>,
}

/// A gate or spawn.
#[derive(Clone, Copy)]
struct Post {
    position: DVec3,
    ahead: DVec3,
    half_width: f64,
    height: f64,
}

impl Post {
    fn new(entity: &Entity) -> Self {
        let (width, height) = match entity.purpose {
            Purpose::Gate { width, height } => (width, height),
            _ => (0.0, 0.0),
        };
        Self {
            position: entity.position,
            ahead: rotation_of(entity.angles).x_axis,
            half_width: width / 2.0,
            height,
        }
    }
}

/// The route's stored line or else the shortest way through its required gates, each passed in the
/// direction that it faces. `None` if there are not even two points to join.
pub fn of(source: &Source, route: &Route) -> Option<Line> {
    let pieces = source.pieces.iter();
    let roads = pieces.filter(|(_, piece)| matches!(piece.shape, Shape::Road(_)));
    among(source, route, roads.map(|(&number, _)| number))
}

/// The same as [`of`], for a caller that knows which pieces are roads.
pub fn among(source: &Source, route: &Route, roads: impl IntoIterator<Item = u32>) -> Option<Line> {
    let post = |number: Option<u32>| source.entities.get(&number?).map(|it| Post::new(it));
    let mut line = Line {
        closed: route.start.is_some() && route.start == route.stop,
        is_complete: true,
        ..Line::default()
    };
    if route.line.len() >= 2 {
        let usual = post(route.start).map_or(0.0, |gate| gate.half_width);
        let network = Network::around(source, roads, &route.line, 0.0);
        let half_width = |&point| network.half_width_at(point).unwrap_or(usual);
        line.half_widths = route.line.iter().map(half_width).collect();
        (line.points, line.pieces) = (route.line.clone(), network.pieces());
        return Some(line);
    }

    let start = post(route.start)?;
    let checkpoints = route.checkpoints.iter();
    let checkpoints = checkpoints.filter_map(|it| Some((post(Some(it.gate))?, it.required)));
    let (checkpoints, stop) = (Vec::from_iter(checkpoints), post(route.stop));
    let gates = || (checkpoints.iter().map(|it| it.0).chain(stop)).chain([start]);
    let places = Vec::from_iter(gates().map(|gate| gate.position));
    let reach = gates().fold(0.0, |most, it| it.half_width.max(it.height).max(most));
    let network = Network::around(source, roads, &places, reach);
    let anchored = |post: Post| (post, network.anchor(&post));

    let mut from = anchored(start);
    let spawn = (!line.closed).then(|| source.spawn_of(route)).flatten();
    if let Some((_, spawn)) = spawn.map(Post::new).map(anchored)
        && let Some(way) = network.way(spawn, from.1)
    {
        line.follow(&network, &way);
    }
    // Roads lead past the gates that may be missed. Without roads, every gate shows the way.
    let left = checkpoints.iter().filter(|it| it.1 || from.1.is_none());
    let mut left = Vec::from_iter(left.map(|it| anchored(it.0)));
    let mut stop = stop.map(anchored);
    loop {
        let to = match left.is_empty() {
            true => stop.take(),
            false if route.in_order => Some(left.remove(0)),
            false => Some(left.remove(nearest(&network, from, &left))),
        };
        let Some(to) = to else { break };
        match network.way(from.1, to.1) {
            Some(way) => line.follow(&network, &way),
            None => {
                line.push(from.0.position, from.0.half_width);
                line.is_complete = false;
            }
        }
        from = to;
    }
    match from {
        _ if line.closed => {}
        (_, Some(anchor)) => line.stand(&network, anchor.road, anchor.distance),
        (post, None) => line.push(post.position, post.half_width),
    }
    line.pieces = network.pieces();
    (line.points.len() >= 2).then_some(line)
}

/// Which of the gates that are left comes first: by road, or else as the crow flies.
fn nearest(
    network: &Network,
    from: (Post, Option<Anchor>),
    left: &[(Post, Option<Anchor>)],
) -> usize {
    let reached = from.1.map(|anchor| network.search(anchor));
    let costs = left.iter().enumerate().map(|(index, (post, anchor))| {
        let by_road = reached.as_ref().zip(*anchor);
        let by_road = by_road.and_then(|(reached, to)| network.arrival(reached, to));
        let straight = post.position.distance(from.0.position);
        (by_road.map_or(f64::INFINITY, |it| it.0), straight, index)
    });
    let best = costs.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map_or(0, |best| best.2)
}

impl Line {
    fn push(&mut self, point: DVec3, half_width: f64) {
        if self.points.last() != Some(&point) {
            self.points.push(point);
            self.half_widths.push(half_width);
        }
    }

    fn stand(&mut self, network: &Network, road: usize, distance: f64) {
        let spline = network.spline(road);
        let station = spline.at(distance);
        let lift = DVec3::Z * (LIFT_METRES * spline.metre);
        self.push(station.position + lift, station.width / 2.0);
    }

    /// Adds a way, all but its last point.
    fn follow(&mut self, network: &Network, way: &Way) {
        for &(from, length) in way {
            let spacing = SPACING_METRES * network.spline(from.road).metre;
            // A scrap of road between a gate and a fork would only make a kink.
            let count = (length / spacing - 0.1).ceil().min(MOST_POINTS);
            for step in 0..count as usize {
                let distance = from.distance + from.sense * length * step as f64 / count;
                self.stand(network, from.road, distance);
            }
        }
    }
}
