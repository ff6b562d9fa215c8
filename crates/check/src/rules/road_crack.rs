//! Edges of the road in two sectors that face each other, with nothing between them.

mod weld;

use std::{collections::BTreeMap, f64::consts::FRAC_PI_4};

use chicane_scene::{Bounds, DVec3, Hierarchy};

use crate::{
    Problem,
    ground::around,
    seams::Edge,
    survey::Survey,
    triangle::{least, nearest_on},
};

/// Faces that come this near each other touch.
const TOUCHING: f64 = 0.02;
/// A narrower crack shows, but should not stop a car.
const HAIRLINE: f64 = 0.25;
/// Where faces have no flags, a mark painted this near over the road counts as road too.
const PAINT: f64 = 0.1;
/// A wider gap may be a jump, and counts only between edges that look like twins.
const WIDE: f64 = 8.0;
const WIDEST: f64 = 32.0;

/// An edge, and the one that it should meet.
struct Gap {
    edge: Edge,
    other: Edge,
}

pub fn check(survey: &Survey) -> Vec<Problem> {
    let facing = Facing::new(&survey.seams.open);
    let mut cracks: BTreeMap<_, Vec<Gap>> = BTreeMap::new();
    for &edge in &survey.seams.open {
        let gaps = facing.opposite(edge).map(|other| Gap { edge, other });
        let cost = |gap: &Gap| {
            let distance = gap.edge.middle().distance(gap.other.middle());
            distance + if gap.has_twins() { 0.0 } else { WIDEST }
        };
        let gap = least(gaps.filter(Gap::is_near), cost);
        if let Some(gap) = gap.filter(|gap| gap.is_open(survey)) {
            let sectors = [edge.sector, gap.other.sector];
            let (low, high) = (sectors[0].min(sectors[1]), sectors[0].max(sectors[1]));
            cracks.entry((low, high)).or_default().push(gap);
        }
    }
    // Twins say exactly what happened; the other pairs are guesses.
    for gaps in cracks.values_mut() {
        if gaps.iter().any(Gap::has_twins) {
            gaps.retain(Gap::has_twins);
        }
    }
    let problem = |(&(low, high), gaps): (_, &Vec<Gap>)| {
        let widest = least(gaps, |gap| -gap.width())?;
        let width = widest.width();
        let message =
            format!("The road has a crack of {width:.2} between sectors {low} and {high}");
        let problem = Problem::warning("road-crack", widest.edge.id(), message);
        let [from, to] = widest.across();
        let may_be_jump = (to - from).truncate().length() > WIDE;
        let mut problem = problem.error_if(width >= HAIRLINE && !may_be_jump).at(from);
        // A jump must survive `--fix`.
        if !may_be_jump {
            problem.fix = weld::fix(survey, [low, high], gaps);
        }
        Some(problem)
    };
    cracks.iter().filter_map(problem).collect()
}

impl Gap {
    /// Each end of the edge, with the end of the other that it faces.
    fn ends(&self) -> [[DVec3; 2]; 2] {
        let ([a, b], [c, d]) = (self.edge.ends, self.other.ends);
        [[a, d], [b, c]]
    }

    /// Whether they look like one edge, after a move of one vertex or of a whole sector.
    fn has_twins(&self) -> bool {
        self.edge.span() == -self.other.span() || self.ends().iter().any(|[a, b]| a == b)
    }

    /// The way from the middle of the edge to the other.
    fn across(&self) -> [DVec3; 2] {
        let middle = self.edge.middle();
        [middle, nearest_on(self.other.ends, middle)]
    }

    fn width(&self) -> f64 {
        let [from, to] = self.across();
        let at_ends = self.ends().map(|[a, b]| a.distance(b));
        match self.has_twins() {
            true => at_ends[0].max(at_ends[1]),
            false => from.distance(to),
        }
    }

    fn is_near(&self) -> bool {
        let is_abreast =
            || !(self.other.ends.iter()).any(|end| end.abs_diff_eq(self.across()[1], 1e-6));
        match self.has_twins() {
            true => self.width() <= WIDEST,
            false => self.width() <= WIDE && is_abreast(),
        }
    }

    /// A kerb, a wall or an overlap closes a gap without sharing a vertex with it.
    fn is_open(&self, survey: &Survey) -> bool {
        let is_touched = |own: Edge, point: DVec3, reach: f64| {
            let mut pieces = survey.ground.pieces_in(around(point, reach));
            pieces
                .any(|it| it.id != own.id() && it.triangle.nearest(point).distance(point) <= reach)
        };
        let [from, to] = self.across();
        let mut beneath = survey.ground.plumb(from, PAINT);
        !beneath.any(|(point, _)| point.z < from.z - TOUCHING)
            && !is_touched(self.edge, from, TOUCHING)
            && !is_touched(self.edge, from.midpoint(to), from.distance(to) / 8.0)
            // The foot of a bank is not meant to meet the walled road nearby.
            && (self.has_twins() || !is_touched(self.other, to, TOUCHING))
    }
}

/// Edges by the eighth of the compass that they run in. The edges of a crack run in opposite
/// directions, so a search never meets the many others along the same side of the road.
struct Facing([(Vec<Edge>, Hierarchy); 8]);

impl Facing {
    fn new(edges: &[Edge]) -> Self {
        let mut eighths: [Vec<Edge>; 8] = Default::default();
        for &edge in edges {
            eighths[Self::eighth(edge)].push(edge);
        }
        Self(eighths.map(|edges| {
            let tree = Hierarchy::new(edges.iter().map(|edge| Bounds::of(edge.ends)));
            (edges, tree)
        }))
    }

    fn eighth(edge: Edge) -> usize {
        (edge.span().truncate().to_angle() / FRAC_PI_4 + 8.0) as usize % 8
    }

    /// The nearby edges of other sectors that run the other way, seen from above.
    fn opposite(&self, edge: Edge) -> impl Iterator<Item = Edge> {
        let heading = |edge: &Edge| edge.span().truncate().normalize_or_zero();
        let reach = around(edge.middle(), WIDEST);
        let eighths = (3..=5).map(move |turn| &self.0[(Self::eighth(edge) + turn) % 8]);
        eighths
            .flat_map(move |(edges, tree)| {
                tree.touching(reach)
                    .into_iter()
                    .map(|it| edges[it as usize])
            })
            .filter(move |it| {
                it.sector != edge.sector && heading(it).dot(heading(&edge)) < -FRAC_PI_4.cos()
            })
    }
}
