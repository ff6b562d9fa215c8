//! Clip brushes that stand proud of a curve's visible face, or leave a gap under it: its own, or
//! those of a player clip that was laid over it.

use std::collections::BTreeSet;

use chicane_collision::{Brush, Contents, Part, Solid, Strip, wrong_strips};
use chicane_scene::{Collision, DVec3, Edit, Id, rotation_of};

use crate::{
    Problem,
    course::{Course, CurvePiece},
    ground::triangles,
    triangle::{Triangle, least},
};

const RULE: &str = "wrong-clip-strip";
/// A curve's corners are rounded to this, so a smaller miss is none.
const TOLERANCE: f64 = 1.0 / 32.0;
/// A clip that is further from the face is no strip of it.
const REACH: f64 = 0.5;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut right = BTreeSet::new();
    let problems = course.curves().filter_map(|it| {
        if it.curve.clip && it.block.solid && !right.contains(&it.key()) {
            match against(course, &it, &[it.number]) {
                Some(problem) => return Some(problem.error_if(true)),
                None => right.insert(it.key()),
            };
        }
        let reach = it.mesh.bounds.grown(DVec3::splat(REACH * course.metre));
        let mut clips = course.ground.sectors_in(reach);
        clips.retain(|&other| {
            let block = course.block(other).filter(|_| other != it.number);
            block.is_some_and(|it| it.solid && it.contents == Contents::PlayerClip)
        });
        clips.sort_unstable();
        against(course, &it, &clips)
    });
    problems.collect()
}

fn brush(part: &Part) -> Option<(u32, &Brush)> {
    match &part.solid {
        Solid::Brush(brush) => Some((part.piece, brush)),
        _ => None,
    }
}

fn against(course: &Course, curve: &CurvePiece, clips: &[u32]) -> Option<Problem> {
    let is_own = *clips.first()? == curve.number;
    let compiled = Vec::from_iter(clips.iter().filter_map(|&it| course.map.compiled(it)));
    let parts = compiled.iter().flat_map(|it| &it.collision);
    let (pieces, brushes): (Vec<_>, Vec<_>) = parts.filter_map(brush).unzip();
    let up = rotation_of(curve.block.angles).z_axis;
    let faces = curve.mesh.faces.iter().filter(|face| face.drawn);
    let visible = faces.flat_map(|face| {
        let is_road = face.collision == Collision::Road;
        triangles(curve.mesh, face).filter(move |it| is_road || it.normal().dot(up) > 0.01)
    });
    let visible = Vec::from_iter(visible.map(|it| it.0));
    let [tolerance, reach] = [TOLERANCE, REACH].map(|it| it * course.metre);
    let strips = wrong_strips(&visible, &brushes, tolerance, reach);
    // A clip wall that crosses the curve has no side along its face.
    let follows = |strip: &Strip| {
        let mut planes = strip.clip.into_iter().flat_map(|it| brushes[it].planes());
        planes.any(|it| it.normal.dot(strip.normal) > 0.95 && it.height(strip.at).abs() <= reach)
    };
    let is_clipped = || {
        let middle = |it: &[DVec3; 3]| it.map(|corner| Triangle(*it).middle().lerp(corner, 0.01));
        let middles = Vec::from_iter(visible.iter().map(middle));
        let missed = wrong_strips(&middles, &brushes, tolerance, reach);
        missed.len() < middles.len() || missed.iter().any(follows)
    };
    let relies_on_them = is_own || !curve.block.solid && is_clipped();
    let wrong = strips.iter().filter(|strip| match strip.height {
        Some(0.0..) => is_own || follows(strip),
        _ => relies_on_them,
    });
    let worst = least(wrong, |strip| strip.height.map_or(0.0, |it| -it.abs()))?;
    let fault = match worst.height {
        Some(height @ 0.0..) => format!("a clip strip that stands {height:.2} proud of its face"),
        Some(depth) => format!("a clip strip that lies {:.2} under its face", -depth),
        None => "a gap in its clip strips".into(),
    };
    let message = format!("{} has {fault}", curve.title());
    let twin = worst.clip.and_then(|clip| course.curve(pieces[clip]));
    let twin = twin.filter(|it| it.key() == curve.key() && it.block.angles == curve.block.angles);
    let edit = twin.filter(|_| !is_own).map(|twin| Edit::Move {
        ids: vec![Id::Piece(twin.number)],
        by: curve.block.position - twin.block.position,
    });
    let problem = Problem::warning(RULE, Id::Piece(curve.number), message).at(worst.at);
    Some(problem.fix("Move the clip onto the curve", edit))
}
