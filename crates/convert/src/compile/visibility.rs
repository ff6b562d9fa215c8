//! Which sectors are drawn from each. Sight is tried between sample points, and what those might
//! miss is made up for by adding the neighbours of both ends.

use chicane_light::Sight;
use chicane_pod::draft::Sector;
use chicane_scene::{Bounds, Collision, DVec3};
use rayon::prelude::*;

const EYES: usize = 10;
const TARGETS: usize = 32;
/// A driver's eye, and a camera that follows a car through a jump; in metres above the road.
const HEIGHTS: [f64; 2] = [2.0, 12.0];
/// Sectors whose boxes are this near each other are neighbours.
const NEAR: f64 = 8.0;

/// `tops` are the highest points of each sector's props. With `fog`, nothing further is seen.
pub(super) fn lists(
    sectors: &[Sector],
    tops: &[Vec<DVec3>],
    sight: &Sight,
    fog: Option<f64>,
) -> Vec<Option<Vec<usize>>> {
    let all = || 0..sectors.len();
    let points = |it: usize| sectors[it].mesh.positions.iter().chain(&tops[it]).copied();
    let bounds = Vec::from_iter(all().map(|it| Bounds::of(points(it))));
    let gap = |a: usize, b: usize| {
        let apart = (bounds[a].min - bounds[b].max).max(bounds[b].min - bounds[a].max);
        apart.max(DVec3::ZERO).length()
    };
    let is_in_reach = |a, b| fog.is_none_or(|fog| gap(a, b) <= fog + HEIGHTS[1] + NEAR);
    let neighbours =
        Vec::from_iter(all().map(|a| Vec::from_iter(all().filter(|&b| gap(a, b) <= NEAR))));
    let targets = Vec::from_iter(all().map(|it| targets(points(it).collect())));
    let eyes = Vec::from_iter(sectors.iter().map(|it| eyes(it, sight)));
    let sees = |from: usize, to: usize| {
        let shows = |&target: &DVec3| {
            let mut eyes = eyes[from].iter();
            eyes.any(|&eye| sight.is_clear(eye, target.move_towards(eye, 1.0)))
        };
        is_in_reach(from, to) && targets[to].iter().any(shows)
    };
    let row = |from: usize| Vec::from_iter(all().map(|to| sees(from, to)));
    let seen: Vec<_> = all().into_par_iter().map(row).collect();

    let list = |from: usize| {
        let is_listed = |&to: &usize| {
            let is_glimpsed = || {
                eyes[from].is_empty()
                    || neighbours[from].iter().any(|&beside| seen[beside][to])
                    || neighbours[to].iter().any(|&beside| seen[from][beside])
            };
            to != from && (gap(from, to) <= NEAR || is_in_reach(from, to) && is_glimpsed())
        };
        let mut faces = sectors[from].mesh.faces.iter();
        let is_solid = faces.any(|face| face.collision != Collision::None);
        is_solid.then(|| all().filter(is_listed).collect())
    };
    all().into_par_iter().map(list).collect()
}

/// Places over the road of a sector, but none above a roof.
fn eyes(sector: &Sector, sight: &Sight) -> Vec<DVec3> {
    let road = sector
        .mesh
        .faces
        .iter()
        .filter(|it| it.collision == Collision::Road);
    let places = road.flat_map(|face| {
        let corners = face.corners.iter().map(|&it| sector.mesh.positions[it]);
        let centre = corners.clone().sum::<DVec3>() / face.corners.len() as f64;
        corners.map(move |corner| corner.move_towards(centre, 1.0))
    });
    let eyes = spread(places.collect(), EYES)
        .into_iter()
        .flat_map(|place| {
            let eyes = HEIGHTS
                .map(|height| place + DVec3::Z * height)
                .into_iter()
                .rev();
            eyes.filter(move |&eye| sight.is_clear(place + DVec3::Z * 0.5, eye))
        });
    eyes.collect()
}

fn targets(mut points: Vec<DVec3>) -> Vec<DVec3> {
    // The highest point is the likeliest to show.
    points.sort_by(|a, b| b.z.total_cmp(&a.z));
    spread(points, TARGETS)
        .into_iter()
        .map(|it| it + DVec3::Z)
        .collect()
}

/// The first point, and then always the one that is furthest from those chosen.
fn spread(points: Vec<DVec3>, count: usize) -> Vec<DVec3> {
    let mut rest = Vec::from_iter(points.into_iter().rev().map(|it| (f64::MAX, it)));
    let next = || {
        let (_, chosen) = *rest
            .iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|it| it.0 > 1.0)?;
        rest.iter_mut()
            .for_each(|it| it.0 = it.0.min(it.1.distance_squared(chosen)));
        Some(chosen)
    };
    std::iter::from_fn(next).take(count).collect()
}
