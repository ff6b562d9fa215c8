//! Ground that is seen but lets one fall through, and ground that holds one up but is not seen.

use chicane_map::source::{Contents, Piece, Shape};
use chicane_scene::{Collision, DVec3, Edit, Face, Id, Mesh};

use crate::{
    Problem,
    course::{Course, called},
    ground::{around, triangles},
    triangle::{Triangle, newell},
};

const RULE: &str = "ground-differs";
/// A face whose normal rises more than this is ground, as in `Surface::on_slope`.
const GENTLE: f64 = 0.64;
/// Visible and solid ground that are this near agree.
const AGREES: f64 = 0.3;
/// Ground this far under other ground is out of sight and reach.
const BURIED: f64 = 2.0;
/// In square metres: less is not worth a word.
const LEAST_AREA: f64 = 4.0;
/// In square metres: a decoration with less is an object that lies on the ground, not ground.
const OBJECT_AREA: f64 = 25.0;
/// A car gets onto what is this near to the road.
const STEP: f64 = 1.0;
/// A thinner clip is a wall.
const WALL: f64 = 2.5;
/// A large mesh is judged by this many of its triangles.
const MOST_SAMPLES: usize = 512;

pub fn check(course: &Course) -> Vec<Problem> {
    let pieces = course.source.pieces.iter();
    let pieces = pieces.filter_map(|(&number, it)| Some((number, &**it, course.mesh(number)?)));
    let problems = pieces
        .filter(|it| it.1.road().is_none())
        .flat_map(|(number, piece, mesh)| {
            [phantom, unseen].map(|find| find(course, Id::Piece(number), piece, mesh))
        });
    problems.flatten().collect()
}

fn phantom(course: &Course, id: Id, piece: &Piece, mesh: &Mesh) -> Option<Problem> {
    // One is meant to sink into water.
    if piece
        .block()
        .is_some_and(|it| it.contents != Contents::Solid)
    {
        return None;
    }
    let is_phantom = |it: &Face| it.drawn && !it.see_through && it.collision == Collision::None;
    let (area, found) = unmatched(course, mesh, is_phantom, |it| {
        it.collision != Collision::None
    })?;
    let (ground, step) = (course.ground, STEP * course.metre);
    let is_by_the_road = |point: DVec3| {
        let mut roads = ground
            .pieces_in(around(point, step))
            .filter(|it| it.is_road);
        roads.any(|it| it.triangle.nearest(point).distance(point) <= step)
    };
    let foot = mesh.bounds.centre().with_z(mesh.bounds.min.z);
    let height = mesh.bounds.size().z;
    let stands = ground.is_on_road(foot, -height - step..=step) || is_by_the_road(foot);
    let leads_on = || found.iter().flat_map(|it| it.0).any(is_by_the_road);
    if stands && (area < OBJECT_AREA || !leads_on()) {
        return None;
    }
    let is_decoration = match &piece.shape {
        Shape::Mesh(placed) => !placed.solid,
        _ => true,
    };
    let what = called(piece.sort(), &piece.name);
    let message = format!("{area:.0} m² of the {what} look like ground, but one falls through");
    let problem = Problem::warning(RULE, id, message).at(found[found.len() / 2].middle());
    let edit = is_decoration.then(|| Edit::set([id], "solid", true));
    Some(problem.fix("Make it solid", edit))
}

fn unseen(course: &Course, id: Id, piece: &Piece, mesh: &Mesh) -> Option<Problem> {
    let thickness = piece.block().map(|it| it.size.truncate().min_element());
    if thickness.is_some_and(|it| it < WALL * course.metre) {
        return None;
    }
    let is_unseen = |it: &Face| !it.drawn && it.collision == Collision::Road;
    let (area, found) = unmatched(course, mesh, is_unseen, |it| it.drawn)?;
    let what = called(piece.sort(), &piece.name);
    let message = format!("{area:.0} m² of the {what} are ground to stand on, but are not seen");
    Some(Problem::warning(RULE, id, message).at(found[found.len() / 2].middle()))
}

/// The gentle triangles of some faces that no face of the other sort lies along, and their area
/// in square metres, if that is worth a word.
fn unmatched(
    course: &Course,
    mesh: &Mesh,
    counts: fn(&Face) -> bool,
    matches: fn(&Face) -> bool,
) -> Option<(f64, Vec<Triangle>)> {
    let faces = mesh.faces.iter().filter(|face| counts(face));
    let all = faces.flat_map(|face| triangles(mesh, face));
    let gentle = Vec::from_iter(all.filter(|it| it.normal().z > GENTLE));
    let size = |it: &Triangle| newell(&it.0).length() / 2.0 / (course.metre * course.metre);
    let whole: f64 = gentle.iter().map(size).sum();
    if whole < LEAST_AREA {
        return None;
    }
    // Samples are spread by area, so one large face among many small ones is not missed.
    let (share, mut passed) = (whole / MOST_SAMPLES as f64, 0.0);
    let (mut area, mut found) = (0.0, Vec::new());
    for triangle in gentle {
        passed += size(&triangle);
        if passed < share {
            continue;
        }
        let (at, weight) = (triangle.middle(), std::mem::take(&mut passed));
        let mut near = course.ground.plumb(at, BURIED * course.metre);
        let is_matched = near.any(|(place, other)| {
            let rise = (place.z - at.z) / course.metre;
            matches(&other.face) && rise.abs() <= AGREES
                || rise > 0.0 && other.is_road && other.face.drawn
        });
        if !is_matched {
            area += weight;
            found.push(triangle);
        }
    }
    (area >= LEAST_AREA).then_some((area, found))
}
