//! The roads near a route, and the shortest ways along them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::{Bounds, DVec3};

use super::Post;
use crate::{
    compile::road::{Family, Spline, road_of},
    source::{Road, Source},
};

/// No more roads than this are searched for one route: those at its gates first.
const MOST_ROADS: usize = 256;
/// How far a gate or spawn may be from the road that it stands on.
pub(crate) const SLACK_METRES: f64 = 4.0;
/// The longest jump from the open end of a road to another.
const LEAP_METRES: f64 = 80.0;
/// A jump counts as this much road, so that it is taken only where it must be.
const LEAP_COST_METRES: f64 = 10_000.0;

/// A place on a road, and a way along it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Anchor {
    /// An index into the network's roads.
    pub road: usize,
    pub distance: f64,
    /// 1 in the order of its handles, or -1.
    pub sense: f64,
}

/// Stretches of road: where each starts, and its length.
pub(super) type Way = Vec<(Anchor, f64)>;

/// A change from one road to another.
struct Link {
    from: Anchor,
    to: Anchor,
    cost: f64,
}

/// A place that a search came to.
pub(super) struct Reached {
    at: Anchor,
    cost: f64,
    /// The earlier place that it came from, and how far it drove from there.
    via: Option<(usize, f64)>,
}

pub(super) struct Network {
    roads: Vec<(u32, Arc<Spline>)>,
    links: Vec<Link>,
}

/// A box that holds the whole carriageway, and `reach` around it.
pub(crate) fn bounds(road: &Road, reach: f64) -> Bounds {
    let points = || road.handles.iter().map(|handle| handle.position);
    let chords = points().zip(points().cycle().skip(1));
    let longest = chords.fold(0.0, |most, (a, b)| a.distance_squared(b).max(most));
    let widest = road.handles.iter().fold(0.0, |most, it| it.width.max(most));
    let (around, margin) = (Bounds::of(points()), longest.sqrt() / 2.0 + widest + reach);
    Bounds::of([around.min - margin, around.max + margin])
}

impl Network {
    /// The roads that may come within `reach` of some places, and all that are linked to those.
    pub fn around(
        source: &Source,
        roads: impl IntoIterator<Item = u32>,
        places: &[DVec3],
        reach: f64,
    ) -> Self {
        let reach = reach + SLACK_METRES / source.identity.metres_per_unit;
        let whole = Bounds::of(places.iter().copied());
        let (mut found, mut linked) = (Vec::new(), BTreeMap::<u32, Vec<u32>>::new());
        for number in roads {
            let Some(road) = road_of(source, number) else {
                continue;
            };
            let bounds = bounds(road, reach);
            if bounds.touches(whole) && places.iter().any(|&it| bounds.touches(Bounds::of([it]))) {
                found.push(number);
            }
            for parent in [road.forks_from, road.joins].into_iter().flatten() {
                linked.entry(parent).or_default().push(number);
                linked.entry(number).or_default().push(parent);
            }
        }
        let (mut seen, mut done) = (BTreeSet::from_iter(found.iter().copied()), 0);
        while done < found.len().min(MOST_ROADS) {
            let others = linked.get(&found[done]).into_iter().flatten();
            found.extend(others.filter(|&&other| seen.insert(other)));
            done += 1;
        }
        found.truncate(MOST_ROADS);
        found.sort_unstable();
        let mut family = Family::new(source);
        let splines = found.into_iter();
        let splines = splines.filter_map(|number| Some((number, family.spline(number)?)));
        let mut network = Self {
            roads: splines.collect(),
            links: Vec::new(),
        };
        for road in 0..network.roads.len() {
            network.link(road, 0);
            network.link(road, 1);
        }
        network
    }

    /// Links one end of a road to its parent or, if it has none, to a road that it points at.
    fn link(&mut self, road: usize, end: usize) {
        let spline = self.roads[road].1.clone();
        let leaving = Anchor {
            road,
            distance: spline.length() * end as f64,
            sense: [-1.0, 1.0][end],
        };
        let turned = |anchor: Anchor| Anchor {
            sense: -anchor.sense,
            ..anchor
        };
        let mut add = Vec::new();
        if let Some(junction) = spline.junctions.iter().find(|it| it.end == end) {
            let parent = self.roads.iter().position(|it| it.0 == junction.piece);
            let to = parent.map(|road| Anchor {
                road,
                distance: junction.on_parent.root,
                sense: junction.sense * leaving.sense,
            });
            add.extend(to.map(|to| (leaving, to, 0.0)));
            add.extend(to.map(|to| (turned(to), turned(leaving), 0.0)));
        } else if !spline.is_closed() {
            let cost = LEAP_COST_METRES * spline.metre;
            add.extend(self.landing(leaving).map(|to| (leaving, to, cost)));
        }
        let links = add
            .into_iter()
            .map(|(from, to, cost)| Link { from, to, cost });
        self.links.extend(links);
    }

    /// Where a car that drives off the end of a road comes to a road again.
    fn landing(&self, leaving: Anchor) -> Option<Anchor> {
        let spline = self.spline(leaving.road);
        let (edge, reach) = (spline.at(leaving.distance), LEAP_METRES * spline.metre);
        let ahead = (edge.ahead * leaving.sense).with_z(0.0).normalize_or_zero();
        let landings = self
            .passes(edge.position, reach)
            .filter_map(|(road, distance)| {
                let station = self.spline(road).at(distance);
                let (offset, agreement) =
                    (station.position - edge.position, station.ahead.dot(ahead));
                let (forward, aside) = (offset.dot(ahead), offset.cross(ahead).z.abs());
                let is_own_end =
                    road == leaving.road && (distance - leaving.distance).abs() < reach;
                let fits = (-station.width..reach).contains(&forward)
                    && aside < station.width / 2.0 + forward.max(0.0) / 2.0
                    && offset.z < SLACK_METRES * spline.metre;
                let sense = 1.0_f64.copysign(agreement);
                let anchor = Anchor {
                    road,
                    distance,
                    sense,
                };
                (fits && !is_own_end).then_some((offset.length(), anchor))
            });
        Some(landings.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    pub fn pieces(&self) -> Vec<u32> {
        self.roads.iter().map(|road| road.0).collect()
    }

    pub fn spline(&self, road: usize) -> &Spline {
        &self.roads[road].1
    }

    /// The roads and distances that may be within reach of a point.
    fn passes(&self, point: DVec3, reach: f64) -> impl Iterator<Item = (usize, f64)> {
        let roads = self.roads.iter().enumerate();
        roads.flat_map(move |(road, (_, spline))| {
            let passes = spline.passes(point, reach + spline.widest());
            passes.map(move |distance| (road, distance))
        })
    }

    pub fn half_width_at(&self, point: DVec3) -> Option<f64> {
        let anchor = self.anchor(&Post {
            position: point,
            ahead: DVec3::ZERO,
            half_width: 0.0,
            height: 0.0,
        })?;
        Some(self.spline(anchor.road).at(anchor.distance).width / 2.0)
    }

    /// The road that a gate stands on: the nearest in height and place that runs its way.
    pub fn anchor(&self, post: &Post) -> Option<Anchor> {
        let near = self.passes(post.position, post.half_width + post.height);
        let anchors = near.filter_map(|(road, distance)| {
            let spline = self.spline(road);
            let (station, slack) = (spline.at(distance), SLACK_METRES * spline.metre);
            let offset = station.rotation().transpose() * (station.position - post.position);
            let half = station.width / 2.0;
            let fits = offset.x.abs() < slack
                && offset.y.abs() < half + post.half_width.max(slack)
                && (-slack..post.height.max(slack)).contains(&offset.z);
            let agreement = station.ahead.dot(post.ahead);
            // Where a branch still lies on its parent, a gate belongs to the parent.
            let mut partings = spline.junctions.iter().map(|it| it.on_branch);
            let is_shared = partings.any(|it| (distance - it.root) * (distance - it.nose) <= 0.0);
            let misfit = offset.x.abs()
                + offset.y.abs()
                + 4.0 * offset.z.abs()
                + half * (2.0 * (1.0 - agreement.abs()) + f64::from(is_shared) / 2.0);
            let sense = 1.0_f64.copysign(agreement);
            fits.then_some((
                misfit,
                Anchor {
                    road,
                    distance,
                    sense,
                },
            ))
        });
        Some(anchors.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// How far it is from one place to another without leaving the road or turning round.
    fn run(&self, from: Anchor, to: Anchor) -> Option<f64> {
        if (from.road, from.sense) != (to.road, to.sense) {
            return None;
        }
        let (spline, run) = (
            self.spline(to.road),
            (to.distance - from.distance) * to.sense,
        );
        match spline.is_closed() {
            true => Some(spline.wrap(run)),
            false => (run >= 0.0).then_some(run),
        }
    }

    /// The far side of each link that can be reached, by Dijkstra's algorithm.
    pub fn search(&self, at: Anchor) -> Vec<Reached> {
        let mut reached = vec![Reached {
            at,
            cost: 0.0,
            via: None,
        }];
        let mut open = Vec::from_iter(self.links.iter().map(|link| (link, f64::INFINITY, None)));
        loop {
            let (index, last) = (reached.len() - 1, &reached[reached.len() - 1]);
            for (link, cost, via) in &mut open {
                if let Some(run) = self.run(last.at, link.from)
                    && last.cost + run + link.cost < *cost
                {
                    (*cost, *via) = (last.cost + run + link.cost, Some((index, run)));
                }
            }
            let next = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1));
            match next.map(|next| open.swap_remove(next)) {
                Some((link, cost, via @ Some(_))) => reached.push(Reached {
                    at: link.to,
                    cost,
                    via,
                }),
                _ => return reached,
            }
        }
    }

    /// The cost of the best way to a place, what it is last reached from, and how far that is.
    pub fn arrival(&self, reached: &[Reached], to: Anchor) -> Option<(f64, usize, f64)> {
        let spline = self.spline(to.road);
        let arrivals = reached.iter().enumerate().filter_map(|(index, from)| {
            let run = match self.run(from.at, to)? {
                // From a gate to itself is a whole lap.
                0.0 if from.cost == 0.0 => spline.is_closed().then(|| spline.length())?,
                run => run,
            };
            Some((from.cost + run, index, run))
        });
        arrivals.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub fn way(&self, from: Option<Anchor>, to: Option<Anchor>) -> Option<Way> {
        let reached = self.search(from?);
        let (_, index, run) = self.arrival(&reached, to?)?;
        let steps = std::iter::successors(Some((index, run)), |step| reached[step.0].via);
        let mut way = Vec::from_iter(steps.map(|(index, run)| (reached[index].at, run)));
        way.reverse();
        Some(way)
    }
}
