//! A curve with a crack in it, or with a rim that just misses the ground that it should meet.

use std::collections::BTreeSet;

use chicane_collision::open_edges;
use chicane_scene::{Bounds, Collision, DVec3, Edit, Face, Id, rotation_of};

use crate::{
    Problem,
    course::{Course, CurvePiece},
    ground::{Piece, around},
    triangle::least,
};

const RULE: &str = "open-edge";
/// A curve's corners are rounded to this, so a smaller gap is none.
const CLOSED: f64 = 1.0 / 32.0;
/// A larger gap is a step or a jump, and is meant.
const MEANT: f64 = 0.3;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut whole = BTreeSet::new();
    let problems = course.curves().filter_map(|it| {
        if !whole.contains(&it.key()) {
            if let Some(&[from, to]) = rim(course, &it, |_| true).first() {
                let message = format!("{} has an open edge", it.title());
                let problem = Problem::error(RULE, Id::Piece(it.number), message);
                return Some(problem.at(from.midpoint(to)));
            }
            whole.insert(it.key());
        }
        missed(course, &it)
    });
    problems.collect()
}

fn rim(course: &Course, curve: &CurvePiece, counts: impl Fn(&Face) -> bool) -> Vec<[DVec3; 2]> {
    let faces = curve.mesh.faces.iter().filter(|face| counts(face));
    let outlines = faces.map(|face| Vec::from_iter(curve.mesh.outline(face)));
    open_edges(&Vec::from_iter(outlines), 1e-4 * course.metre)
}

fn missed(course: &Course, curve: &CurvePiece) -> Option<Problem> {
    let (closed, block) = (CLOSED * course.metre, curve.block);
    let reach = curve.mesh.bounds.grown(DVec3::splat(MEANT * course.metre));
    let mut others = course.ground.sectors_in(reach);
    others.retain(|&other| other != curve.number);
    if others.is_empty() {
        return None;
    }
    let is_beside_a_curve = others.iter().any(|&other| course.curve(other).is_some());
    let up = rotation_of(block.angles).z_axis;
    let height = |point: DVec3| (point - block.position).dot(up);
    let is_at = |level: f64, point: DVec3| (height(point) - level).abs() < closed * 0.6;
    let may_hold_a_level_edge = |face: &Face| {
        let corners = |level| curve.mesh.outline(face).filter(move |&it| is_at(level, it));
        corners(0.0).count() > 1 || corners(block.size.z).count() > 1
    };
    let edges = rim(course, curve, |face| {
        face.collision == Collision::Road && (is_beside_a_curve || may_hold_a_level_edge(face))
    });
    let open = edges.into_iter().filter_map(|edge| {
        let [is_toe, is_top] = [0.0, block.size.z].map(|it| edge.iter().all(|&end| is_at(it, end)));
        // A toe or a top may meet any ground, but only another curve can follow a curved side.
        let is_level = is_toe || is_top;
        let may_meet = |other: &Piece| match is_level {
            true => other.triangle.normal().dot(up) > 0.7,
            false => course.curve(other.sector()).is_some(),
        };
        let gaps =
            (is_level || is_beside_a_curve).then(|| gaps(course, curve, edge, may_meet))??;
        // The top of a low curve is not meant to meet the floor that it stands on.
        let is_floor = height(edge[0].midpoint(edge[1]) + gaps[1]) <= closed;
        (is_toe || !is_floor).then_some((edge, gaps))
    });
    let open = Vec::from_iter(open);
    let (edge, first) = open.first()?;
    let mut gaps = open.iter().flat_map(|it| it.1);
    let widest = gaps.clone().map(DVec3::length).fold(0.0, f64::max);
    let id = Id::Piece(curve.number);
    let edit = gaps.all(|gap| gap.distance(first[0]) < closed / 2.0);
    let edit = edit.then(|| Edit::Move {
        ids: vec![id],
        by: first[0],
    });
    let message = format!(
        "{} has an open edge, which misses the ground beside it by {widest:.2}",
        curve.title()
    );
    let problem = Problem::warning(RULE, id, message).at(edge[0].midpoint(edge[1]));
    Some(problem.fix("Close the gap", edit))
}

/// The ways from three places on an edge to the ground, if that runs beside it without meeting it.
fn gaps(
    course: &Course,
    curve: &CurvePiece,
    [from, to]: [DVec3; 2],
    may_meet: impl Fn(&Piece) -> bool,
) -> Option<[DVec3; 3]> {
    let [closed, meant] = [CLOSED, MEANT].map(|it| it * course.metre);
    let along = (to - from).normalize_or_zero();
    let near = (course.ground).pieces_in(Bounds::of([from, to]).grown(DVec3::splat(meant)));
    let near = near.filter(|it| it.is_road && it.sector() != curve.number && may_meet(it));
    let near = Vec::from_iter(near.map(|it| it.triangle));
    let gap = |share: f64| {
        let at = from.lerp(to, share);
        let is_buried = near
            .iter()
            .filter_map(|it| it.plumb(at))
            .any(|over| over.z >= at.z && around(at, meant).touches(Bounds::of([over])));
        let gap = least(near.iter().map(|it| it.nearest(at) - at), |it| it.length())?;
        let gap = if is_buried { DVec3::ZERO } else { gap };
        (gap.length() <= meant && gap.dot(along).abs() <= closed).then_some(gap)
    };
    let gaps = [gap(0.1)?, gap(0.5)?, gap(0.9)?];
    gaps.iter()
        .any(|gap| gap.length() > closed * 1.01)
        .then_some(gaps)
}
