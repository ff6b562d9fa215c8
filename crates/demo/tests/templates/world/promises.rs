//! What the map of every world promises, measured from its splines and land. The sweep uses this too.

use chicane_map::{
    Map,
    compile::road::{KERB_METRES, Spline},
    source::Structure,
};
use chicane_scene::DVec3;
use chicane_terrain::{Blueprint, Limits, Profile, Road};

const STEP_METRES: f64 = 1.0;

/// Each promise that a road breaks, at the first place where it does.
pub fn broken(map: &Map, profile: &Profile, blueprint: &Blueprint) -> Vec<String> {
    let faults = (1..).zip(&blueprint.roads).flat_map(|(piece, road)| {
        let spline = Spline::of(map.source(), piece).expect("each road is a piece");
        let faults = [
            breaks_limits(&spline, road.tier.limits(profile)),
            strays(&spline, road),
            misfits_land(map, piece, &spline),
        ];
        (faults.into_iter().flatten()).map(move |it| format!("{} {piece} {it}", road.tier.name()))
    });
    faults.collect()
}

fn distances(spline: &Spline) -> impl Iterator<Item = f64> {
    (0..(spline.length() / STEP_METRES) as u32).map(|it| f64::from(it) * STEP_METRES)
}

fn breaks_limits(spline: &Spline, limits: Limits) -> Option<String> {
    let points = Vec::from_iter(distances(spline).map(|it| spline.at(it).position));
    points.windows(5).find_map(|it| {
        let gradient = (it[1].z - it[0].z).abs() / (it[1] - it[0]).truncate().length();
        let [a, b, c] = [it[0], it[2], it[4]].map(DVec3::truncate);
        let twice_area = (b - a).perp_dot(c - a).abs();
        let radius = a.distance(b) * b.distance(c) * c.distance(a) / (2.0 * twice_area);
        (gradient > limits.gradient || radius < limits.turn_radius)
            .then(|| format!("climbs {gradient:.3} and turns within {radius:.1} at {b:.0}"))
    })
}

fn strays(spline: &Spline, road: &Road) -> Option<String> {
    road.points.iter().step_by(3).find_map(|point| {
        let miss = spline.at(spline.nearest(point.position)).position - point.position;
        (miss.truncate().length() > 5.0 || miss.z.abs() > 1.5)
            .then(|| format!("is {miss:.1} from the blueprint's {:.0}", point.position))
    })
}

/// The land is under an open road, reaches its shoulders, and leaves a tunnel's bore hollow.
fn misfits_land(map: &Map, piece: u32, spline: &Spline) -> Option<String> {
    let (land, road) = (map.terrain(0)?, map.source().pieces[&piece].road()?);
    distances(spline).step_by(3).find_map(|distance| {
        let station = spline.at(distance);
        let (structure, half) = (road.handles[station.handle].structure, station.width / 2.0);
        [-1.0, 0.0, 1.0].into_iter().find_map(|side| {
            let rim = station.position + station.left * (side * (half + KERB_METRES));
            let toe = (rim + station.left * (side * 2.9)).truncate();
            let gap = rim.z - land.height(toe)?;
            if [0.0, 3.0]
                .into_iter()
                .any(|up| land.is_solid(rim + DVec3::Z * up))
            {
                Some(format!("has land in it at {rim:.0}"))
            } else {
                (structure == Structure::Ground && gap > 1.2)
                    .then(|| format!("is {gap:.1} above the land at {rim:.0}"))
            }
        })
    })
}
