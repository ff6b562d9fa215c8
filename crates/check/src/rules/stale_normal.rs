//! A face or a plane whose stored normal does not fit its corners.

use chicane_scene::{Collision, DVec3, Edit, Id, Kind};

use crate::{
    Problem,
    survey::Survey,
    triangle::{Triangle, newell},
};

const RULE: &str = "stale-normal";
const FIX: &str = "Work it out again";
/// The cosine of the angle within which stock normals match.
const MATCHING: f64 = 0.999;
/// Rounding decides the normal of a smaller face.
const LEAST_AREA: f64 = 0.01;
/// A bent quad has no one normal. Its stored one may be off by this many times its bend.
const BENDS: f64 = 4.0;
/// Up to 2.1 % of a stock track's faces are such quads. More means that vertices have moved.
const MOST_BENT: f64 = 0.025;

#[derive(Clone, Copy)]
struct Mismatch {
    id: Id,
    is_bent: bool,
    collides: bool,
}

pub fn check(survey: &Survey) -> Vec<Problem> {
    let (mut found, mut corners, mut faces) = (Vec::new(), Vec::new(), 0);
    for (sector, mesh) in (0..).zip(&survey.scene.sectors) {
        faces += mesh.faces.len();
        for (number, face) in (0..).zip(&mesh.faces) {
            corners.clear();
            corners.extend(mesh.outline(face));
            let id = Id::Face(sector, number);
            let stored = survey.vector(id, "normal");
            found.extend(
                stored
                    .and_then(|it| differs(&corners, it))
                    .map(|is_bent| Mismatch {
                        id,
                        is_bent,
                        collides: face.collision != Collision::None,
                    }),
            );
        }
    }
    let bent = found.iter().filter(|it| it.is_bent).count();
    if bent as f64 <= (faces as f64 * MOST_BENT).ceil() {
        found.retain(|it| !it.is_bent);
    }
    let sectors = found.chunk_by(|one, other| one.id.sector() == other.id.sector());
    let sectors = sectors.map(|faces| in_sector(survey, faces));
    sectors.chain(planes(survey)).collect()
}

/// If a normal does not fit these corners, whether their bend explains it.
fn differs(corners: &[DVec3], stored: DVec3) -> Option<bool> {
    let normal = newell(corners);
    if normal.length() < 2.0 * LEAST_AREA {
        return None;
    }
    let normal = normal.normalize();
    let is_unit = (stored.length() - 1.0).abs() < 0.05;
    if is_unit && normal.dot(stored.normalize()) > MATCHING {
        return None;
    }
    let angle = |other: DVec3| normal.dot(other).clamp(-1.0, 1.0).acos();
    let corner = |first| Triangle([0, 1, 2].map(|step| corners[(first + step) % corners.len()]));
    let bends = (0..corners.len()).map(|first| angle(corner(first).normal()));
    Some(is_unit && angle(stored.normalize()) <= BENDS * bends.fold(0.0, f64::max))
}

fn in_sector(survey: &Survey, faces: &[Mismatch]) -> Problem {
    let harmful = faces.iter().find(|it| it.collides && !it.is_bent);
    let id = harmful.unwrap_or(&faces[0]).id;
    let message = format!(
        "Sector {} has {} whose stored normal does not fit its corners",
        id.sector().unwrap_or_default(),
        Kind::Face.counted(faces.len())
    );
    let ids = faces.iter().map(|it| it.id).collect();
    let problem = Problem::warning(RULE, id, message).error_if(harmful.is_some());
    problem
        .at(survey.place(id))
        .fix(FIX, Edit::Recompute { ids })
}

fn planes(survey: &Survey) -> impl Iterator<Item = Problem> {
    survey.markers(Kind::Plane).filter_map(|(id, plane)| {
        // A plane may face either way.
        let stored = survey.vector(id, "normal")?;
        let stored = stored * stored.dot(newell(&plane.outline)).signum();
        differs(&plane.outline, stored).filter(|&is_bent| !is_bent)?;
        let message = "Its stored normal does not fit its corners";
        let problem = Problem::warning(RULE, id, message.into()).at(plane.position);
        Some(problem.fix(FIX, Edit::Recompute { ids: vec![id] }))
    })
}
