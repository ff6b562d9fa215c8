//! Finds cracks in a surface, and clip brushes that do not follow it.

use std::collections::HashMap;

use chicane_scene::{Bounds, DVec3, Hierarchy};

use crate::{Brush, Plane};

/// The stretches of the edges of some polygons that no other edge runs back along, to within
/// `tolerance`. A closed surface has none, even where a long edge meets several short ones.
pub fn open_edges<P: AsRef<[DVec3]>>(polygons: &[P], tolerance: f64) -> Vec<[DVec3; 2]> {
    let key = |point: DVec3| (point + 0.0).to_array().map(f64::to_bits);
    let edges = polygons.iter().flat_map(|polygon| {
        let corners = polygon.as_ref().iter().copied();
        corners.clone().zip(corners.cycle().skip(1))
    });
    let mut counts: HashMap<_, u32> = HashMap::new();
    for (from, to) in edges.clone() {
        *counts.entry([key(from), key(to)]).or_default() += 1;
    }
    let is_unpaired = |&(from, to): &(DVec3, DVec3)| {
        let back = counts.get_mut(&[key(to), key(from)]).filter(|it| **it > 0);
        back.map(|count| *count -= 1).is_none() && from.distance(to) > tolerance
    };
    let edges = Vec::from_iter(edges.filter(is_unpaired).map(<[DVec3; 2]>::from));
    let tree = Hierarchy::new(edges.iter().map(|&edge| around(edge, tolerance)));
    let open = edges.iter().flat_map(|&edge| {
        let near = tree.touching(Bounds::of(edge)).into_iter();
        uncovered(edge, near.map(|it| edges[it as usize]), tolerance)
    });
    open.collect()
}

fn around(points: impl IntoIterator<Item = DVec3>, reach: f64) -> Bounds {
    let Bounds { min, max } = Bounds::of(points);
    Bounds {
        min: min - reach,
        max: max + reach,
    }
}

fn uncovered(
    [from, to]: [DVec3; 2],
    others: impl Iterator<Item = [DVec3; 2]>,
    tolerance: f64,
) -> Vec<[DVec3; 2]> {
    let (ahead, length) = (to - from).normalize_and_length();
    let covers = others.filter_map(|[start, end]| {
        let [far, near] = [start, end].map(|point| (point - from).dot(ahead));
        let span = [near.max(0.0), far.min(length)];
        let is_close = |&along: &f64| {
            let beside = end + (start - end) * ((along - near) / (far - near));
            beside.distance(from + ahead * along) <= tolerance
        };
        (span[0] < span[1] && span.iter().all(is_close)).then_some(span)
    });
    let mut covers = Vec::from_iter(covers.chain([[length; 2]]));
    covers.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let (mut open, mut reached) = (Vec::new(), 0.0);
    for [start, end] in covers {
        if start - reached > tolerance {
            open.push([reached, start].map(|along| from + ahead * along));
        }
        reached = end.max(reached);
    }
    open
}

/// A place where clip brushes do not follow the surface that is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strip {
    /// The point of the surface.
    pub at: DVec3,
    /// The surface's unit normal.
    pub normal: DVec3,
    /// How far the clip stands proud of it, or if negative, lies under it. `None` if there is no
    /// clip within reach.
    pub height: Option<f64>,
    /// The index of the brush that is there.
    pub clip: Option<usize>,
}

/// For each visible triangle that the clip brushes miss by more than `tolerance`, the worst place.
/// A brush that stands more than `reach` proud is a wall, and is meant.
pub fn wrong_strips(
    visible: &[[DVec3; 3]],
    clips: &[&Brush],
    tolerance: f64,
    reach: f64,
) -> Vec<Strip> {
    let tree = Hierarchy::new(clips.iter().map(|clip| clip.bounds()));
    let planes = Vec::from_iter(clips.iter().map(|clip| Vec::from_iter(clip.planes())));
    let probe = |at: DVec3, normal: DVec3| {
        let way = [at - normal * reach, at + normal * tolerance];
        let near = tree.touching(around(way, tolerance)).into_iter();
        let tops = near.filter_map(|clip| {
            let [enters, leaves] = passage(&planes[clip as usize], at, normal)?;
            // One that begins in front is the far side of a narrow hollow.
            (enters <= tolerance / 100.0 && leaves >= -reach).then_some((leaves, clip as usize))
        });
        let top = tops.max_by(|one, other| one.0.total_cmp(&other.0));
        let (height, clip) = top.unzip();
        let is_right = height.is_some_and(|it| it.abs() <= tolerance || it > reach);
        (!is_right).then_some(Strip {
            at,
            normal,
            height,
            clip,
        })
    };
    let worst = |&corners: &[DVec3; 3]| {
        let (normal, sum) = (
            Plane::through(corners)?.normal,
            corners.iter().sum::<DVec3>(),
        );
        let places = corners.map(|corner| corner * 0.7 + sum * 0.1);
        let places = places.into_iter().chain([sum / 3.0]);
        let miss = |strip: &Strip| strip.height.map_or(f64::INFINITY, f64::abs);
        let strips = places.filter_map(|at| probe(at, normal));
        strips.max_by(|one, other| miss(one).total_cmp(&miss(other)))
    };
    visible.iter().filter_map(worst).collect()
}

/// How far along a line it enters and leaves the space behind some planes.
fn passage(planes: &[Plane], origin: DVec3, direction: DVec3) -> Option<[f64; 2]> {
    let [mut enters, mut leaves] = [f64::NEG_INFINITY, f64::INFINITY];
    for plane in planes {
        let (height, rate) = (plane.height(origin), plane.normal.dot(direction));
        match rate {
            1e-12.. => leaves = leaves.min(-height / rate),
            ..-1e-12 => enters = enters.max(-height / rate),
            _ if height > crate::plane::ON_PLANE => return None,
            _ => {}
        }
    }
    (enters <= leaves).then_some([enters, leaves])
}
