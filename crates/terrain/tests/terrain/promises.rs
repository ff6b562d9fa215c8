//! What every blueprint promises, measured from its points alone. The sweep uses this too.

use chicane_scene::{DVec2, DVec3};
use chicane_terrain::{Blueprint, Land, Road, Structure, Tier};

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

/// The first promise that is broken.
pub fn check(land: &Land, blueprint: &Blueprint) -> Result<(), String> {
    let (highway, cities) = (&blueprint.roads[0], &blueprint.cities);
    require!(highway.closed && highway.tier == Tier::Highway, "no loop");
    let hubs = Vec::from_iter(cities.iter().filter(|it| it.hub));
    require!(hubs.len() == 3, "{} hubs", hubs.len());
    for hub in hubs {
        let is_near = |at: DVec3| flat(at, hub.position) <= highway.points[0].width / 2.0;
        require!(places(highway).any(is_near), "the loop misses {hub:?}");
    }
    never_overlaps(highway)?;
    let capitols = Vec::from_iter(cities.iter().filter(|it| it.capitol && it.hub));
    require!(capitols.len() == 1, "{} capitols", capitols.len());
    let capitol = capitols[0].position.truncate();
    require!(is_on_mainland(land, capitol), "the capitol is on an island");

    for (index, road) in blueprint.roads.iter().enumerate() {
        is_drivable(land, road).map_err(|cause| format!("road {index} {cause}"))?;
        let end = road.points[road.points.len() - 1].position;
        let earlier = &blueprint.roads[..index];
        let is_joined = |other: &Road| other.tier < road.tier && places(other).any(|it| it == end);
        let joins = earlier.iter().any(is_joined);
        require!(index == 0 || joins, "road {index} joins no greater road");
        let start = road.points[0].position;
        let above = start.z - land.height(start.x, start.y);
        let is_grounded = road.points[0].structure == Structure::Ground && above.abs() < 8.0;
        require!(
            index == 0 || is_grounded,
            "road {index} starts {above:.1} above its town"
        );
        for other in earlier {
            // Two roads may join a third at one point.
            let shares_junction = places(other).any(|it| it == end);
            if let Some(at) = level_crossing(road, other, shares_junction) {
                return Err(format!("road {index} runs into another at {at:.0}"));
            }
        }
    }
    for city in cities {
        let mut points = blueprint.roads.iter().flat_map(|road| &road.points);
        let is_served = points.any(|it| flat(it.position, city.position) <= it.width.max(5.0));
        require!(is_served, "no road reaches {city:?}");
        let sample = land.sample(city.position.x, city.position.y);
        require!(sample.height > sample.sea_level, "{city:?} is in the sea");
    }
    Ok(())
}

fn places(road: &Road) -> impl Iterator<Item = DVec3> {
    road.points.iter().map(|it| it.position)
}

fn flat(a: DVec3, b: DVec3) -> f64 {
    (a - b).truncate().length()
}

/// Where a road overlaps another with no room for a car between them, but for its junction.
fn level_crossing(road: &Road, other: &Road, is_joined: bool) -> Option<DVec3> {
    let reach = (road.points[0].width + other.points[0].width) / 2.0;
    let meets = |at: &DVec3, reach: f64| {
        places(other).any(|it| (it.z - at.z).abs() < 7.0 && flat(it, *at) < reach)
    };
    let backwards = road.points.iter().rev().map(|it| it.position);
    let mut apart = backwards.skip_while(|it| is_joined && meets(it, reach + 3.0));
    apart.find(|it| meets(it, reach))
}

fn never_overlaps(road: &Road) -> Result<(), String> {
    let (points, width) = (Vec::from_iter(places(road)), road.points[0].width);
    let apart = (2.0 * width / flat(points[0], points[1])).ceil() as usize;
    for (index, &a) in points.iter().enumerate() {
        let others = points.iter().take(index + points.len() - apart);
        let is_near = |b: &DVec3| (a - *b).truncate().length_squared() < width * width;
        require!(
            !others.skip(index + apart).any(is_near),
            "the loop overlaps at {a}"
        );
    }
    Ok(())
}

fn is_drivable(land: &Land, road: &Road) -> Result<(), String> {
    let (limits, mut points) = (
        road.tier.limits(land.profile()),
        Vec::from_iter(places(road)),
    );
    if road.closed {
        points.extend_from_within(..2);
    }
    for pair in points.windows(2) {
        let (at, run) = (pair[0], flat(pair[0], pair[1]));
        require!(run > 1.0 && run < 5.001, "has a step of {run} at {at}");
        let gradient = (pair[1].z - at.z).abs() / run;
        require!(gradient <= limits.gradient, "climbs {gradient} at {at}");
    }
    for three in points.windows(3) {
        let [a, b, c] = [0, 1, 2].map(|it| three[it].truncate());
        let twice_area = (b - a).perp_dot(c - a).abs();
        let radius = a.distance(b) * b.distance(c) * c.distance(a) / (2.0 * twice_area);
        let is_gentle = radius >= 0.999 * limits.turn_radius && (b - a).dot(c - b) > 0.0;
        require!(is_gentle, "turns within {radius} at {b}");
    }
    for point in &road.points {
        let (at, sample) = (
            point.position,
            land.sample(point.position.x, point.position.y),
        );
        let is_inside = at.x.min(at.y) >= 0.0 && at.x.max(at.y) <= land.size();
        require!(is_inside, "leaves the square at {at}");
        require!(at.z > sample.sea_level, "is under water at {at}");
        let fits = match point.structure {
            Structure::Tunnel => at.z < sample.height - 7.0,
            Structure::Bridge => at.z > sample.height,
            _ => sample.height > sample.sea_level && at.z < sample.height + 9.0,
        };
        require!(fits, "cannot be {:?} at {at}", point.structure);
    }
    Ok(())
}

/// Whether the land that can be walked from `place` is the largest piece, on a grid of its own.
pub fn is_on_mainland(land: &Land, place: DVec2) -> bool {
    const SIDE: usize = 150;
    let cell = land.size() / SIDE as f64;
    let at = |node: usize| (DVec2::new((node % SIDE) as f64, (node / SIDE) as f64) + 0.5) * cell;
    let is_dry = |at: DVec2| land.height(at.x, at.y) > land.sea_level(at.x, at.y);
    let mut dry = Vec::from_iter((0..SIDE * SIDE).map(|node| is_dry(at(node))));
    let mut islands = Vec::new();
    for first in 0..dry.len() {
        let (mut open, mut area, mut has_place) = (vec![first], 0, false);
        while let Some(node) = open.pop() {
            if dry.get_mut(node).is_some_and(std::mem::take) {
                (area, has_place) = (area + 1, has_place || at(node).distance(place) < 1.5 * cell);
                open.extend([node + SIDE, node.wrapping_sub(SIDE)]);
                open.extend((node % SIDE > 0).then(|| node - 1));
                open.extend((node % SIDE < SIDE - 1).then_some(node + 1));
            }
        }
        islands.push((area, has_place));
    }
    is_dry(place) && islands.into_iter().max().is_some_and(|it| it.1)
}
