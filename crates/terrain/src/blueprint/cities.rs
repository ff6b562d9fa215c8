//! Where the capitol, the other hubs and the towns stand.

use chicane_scene::DVec2;

use super::{
    City, Tier, names,
    survey::{Survey, least},
};
use crate::{Biome, GenerateError, land::Random};

pub(super) const HUBS: usize = 3;
/// The steepest and the highest ground that a city is built on.
const MOST_SLOPE: f64 = 0.2;
const MOST_ALTITUDE: f64 = 0.35;
/// How far from the impact the capitol's third tier looks, as a share of the size.
const CAPITOL_REACH: f64 = 0.35;

/// The tier of the road that serves the city with this number.
pub(super) fn tier_of(number: usize) -> Tier {
    match number.checked_sub(HUBS) {
        None => Tier::Highway,
        Some(town) => [Tier::Branch, Tier::Local, Tier::Trail][town % 3],
    }
}

pub(super) fn place(survey: &Survey) -> Result<Vec<City>, GenerateError> {
    let land = survey.land;
    let count = HUBS + land.profile().towns as usize;
    let mut places = vec![None; count];
    for (&number, &pin) in &land.pins().cities {
        check_pin(survey, number, pin, &places)?;
        places[number] = Some(pin);
    }
    let sites = Vec::from_iter((0..survey.samples.len()).filter(|&it| is_valid(survey, it)));
    places[0] = places[0].or_else(|| capitol(survey, &sites).map(|it| survey.place(it)));
    hubs(survey, &sites, &mut places);
    if places[..HUBS].contains(&None) {
        return Err(GenerateError::NoLoop("there is no room for three hubs"));
    }
    for number in HUBS..count {
        places[number] = places[number].or_else(|| town(survey, &sites, number, &places));
        // The land is full. Stopping keeps the list's order the same as the pins' numbers.
        if places[number].is_none() {
            break;
        }
    }
    let named = places.iter().zip(names::shuffled(land.seed())).enumerate();
    let cities = named.filter_map(|(number, (place, name))| {
        place.map(|at| City {
            name,
            position: at.extend(land.height(at.x, at.y)),
            radius: radius(survey, number),
            hub: number < HUBS,
            capitol: number == 0,
        })
    });
    Ok(cities.collect())
}

/// A city's area scales with the land's side, so that it can still hold buildings on an islet.
fn radius(survey: &Survey, number: usize) -> f64 {
    let radius = match tier_of(number) {
        Tier::Highway if number == 0 => 130.0,
        Tier::Highway => 100.0,
        Tier::Branch => 65.0,
        Tier::Local => 45.0,
        Tier::Trail => 30.0,
    };
    radius * survey.land.profile().scale().sqrt()
}

fn check_pin(
    survey: &Survey,
    number: usize,
    pin: DVec2,
    places: &[Option<DVec2>],
) -> Result<(), GenerateError> {
    let land = survey.land;
    let is_near = |it: &Option<DVec2>| it.is_some_and(|it| it.distance(pin) < radius(survey, 0));
    let cause = if number >= places.len() {
        format!("the cities are numbered from 0 to {}", places.len() - 1)
    } else if !land.contains(pin) {
        format!("the land runs from 0 to {}", land.size())
    } else if land.sample(pin.x, pin.y).biome.is_water() {
        "that is in the sea".into()
    } else if number == 0 && !survey.mainland.is_near(pin) {
        "the capitol must be on the mainland".into()
    } else if let Some(other) = places.iter().position(is_near) {
        format!("city {other} is pinned too near")
    } else {
        return Ok(());
    };
    Err(GenerateError::Pin {
        what: format!("city {number}"),
        x: pin.x,
        y: pin.y,
        cause,
    })
}

/// On the mainland, with room for the highway to turn before the square's edge.
fn has_room(survey: &Survey, node: usize) -> bool {
    let (place, profile) = (survey.place(node), survey.land.profile());
    let from_edge = place.min(survey.land.size() - place).min_element();
    survey.mainland.contains(place)
        && !survey.is_wet(node)
        && from_edge > profile.turn_radius + profile.road_width + 3.0 * survey.cell
}

fn is_valid(survey: &Survey, node: usize) -> bool {
    has_room(survey, node)
        && !survey.is(node, Biome::Beach)
        && !survey.is(node, Biome::Crater)
        && survey.altitude(node) < MOST_ALTITUDE
        && survey.slope(node) < MOST_SLOPE
        && survey.neighbours(node).all(|it| !survey.is_wet(it))
}

/// The share of a city there that would be water or cliff.
fn unfit_share(survey: &Survey, node: usize, number: usize) -> f64 {
    let ground = Vec::from_iter(survey.within(survey.place(node), radius(survey, number)));
    let is_unfit = |&&it: &&usize| survey.is_wet(it) || survey.slope(it) > 2.0 * MOST_SLOPE;
    ground.iter().filter(is_unfit).count() as f64 / ground.len() as f64
}

fn capitol(survey: &Survey, sites: &[usize]) -> Option<usize> {
    let (impact, size) = (survey.land.crater().position, survey.land.size());
    let from_impact = |node: &usize| survey.place(*node).distance(impact);
    let best = |node: &usize| from_impact(node) + size * unfit_share(survey, *node, 0);
    let wasteland = || (sites.iter().copied()).filter(|&it| survey.is(it, Biome::Wasteland));
    let is_coast = |&node: &usize| {
        let mut near = survey.within(survey.place(node), radius(survey, 0) + survey.cell);
        near.any(|it| survey.is_wet(it))
    };
    // Where the line south misses the mainland, the nearest line that meets it is taken.
    let off_south = |node: &usize| {
        let offset = survey.place(*node) - impact;
        let aside = (offset.x.abs() / survey.cell).round() + offset.y.max(0.0);
        aside * size + offset.y.abs()
    };
    let mainland = (0..survey.samples.len()).filter(|&it| has_room(survey, it));
    least(wasteland().filter(is_coast), best)
        .or_else(|| least(wasteland(), best))
        .or_else(|| {
            least(sites.iter().copied(), from_impact)
                .filter(|it| from_impact(it) <= CAPITOL_REACH * size)
        })
        .or_else(|| least(mainland, off_south))
}

fn pick(random: &mut Random, sites: &[usize], count: usize) -> Vec<usize> {
    let one = |_| sites.get((random.bits() % sites.len().max(1) as u64) as usize);
    (0..count).filter_map(one).copied().collect()
}

/// Of a few dozen sites, the pair that makes the widest triangle with the capitol.
fn hubs(survey: &Survey, sites: &[usize], places: &mut [Option<DVec2>]) {
    let Some(capitol) = places[0] else { return };
    let mut random = Random::new(survey.land.seed(), 3);
    let rough = Vec::from_iter((0..survey.samples.len()).filter(|&it| has_room(survey, it)));
    let is_free = |&node: &usize| gap(survey, survey.place(node), 1, places) > 0.0;
    let mut nodes = pick(&mut random, sites, 48);
    // Rough land may have few valid sites, or all in one corner.
    nodes.extend(pick(&mut random, &rough, 16));
    let rated = Vec::from_iter(nodes.into_iter().filter(is_free).map(|node| {
        let valid = if is_valid(survey, node) { 1.0 } else { 0.02 };
        let fit = 1.0 - 0.9 * unfit_share(survey, node, 1);
        (survey.place(node), valid * fit * fit)
    }));
    let choices = |number: usize| places[number].map_or(rated.clone(), |pin| vec![(pin, 1.0)]);
    let (seconds, thirds) = (choices(1), choices(2));
    let pairs = (seconds.iter()).flat_map(|&second| thirds.iter().map(move |&it| (second, it)));
    let best = least(pairs, |&((b, b_rating), (c, c_rating))| {
        let shortest = (b.distance(c).min(capitol.distance(b))).min(capitol.distance(c));
        -(b - capitol).perp_dot(c - capitol).abs() * shortest * b_rating * c_rating
    });
    if let Some(((second, _), (third, _))) = best {
        (places[1], places[2]) = (Some(second), Some(third));
    }
}

/// Of a few sites, the one that is farthest from every city so far.
fn town(
    survey: &Survey,
    sites: &[usize],
    number: usize,
    places: &[Option<DVec2>],
) -> Option<DVec2> {
    let mut random = Random::new(survey.land.seed(), 100 + number as u64);
    let gap = |node: usize| gap(survey, survey.place(node), number, places);
    let free = (pick(&mut random, sites, 200).into_iter()).filter(|&it| gap(it) > 0.0);
    let best = least(free.take(16), |&it| {
        gap(it) * (unfit_share(survey, it, number) - 1.0)
    });
    best.map(|node| survey.place(node))
}

/// The open ground between a city at `place` and its nearest neighbour, less room for a road.
fn gap(survey: &Survey, place: DVec2, number: usize, places: &[Option<DVec2>]) -> f64 {
    let others = places.iter().enumerate();
    let gaps =
        others.filter_map(|(other, at)| Some(at.as_ref()?.distance(place) - radius(survey, other)));
    gaps.fold(f64::INFINITY, f64::min) - radius(survey, number) - survey.land.profile().road_width
}
