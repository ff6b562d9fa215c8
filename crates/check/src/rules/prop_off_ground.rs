//! A prop that floats in the air, or is buried whole.

use chicane_scene::{Bounds, DVec3, Edit, Hierarchy, Id};

use crate::{Problem, ground::STRAYED, survey::Survey, triangle::least};

const RULE: &str = "prop-off-ground";
/// A prop this near the ground stands on it.
const STANDING: f64 = 0.5;
/// A prop this near a wall, a roof or another prop is fixed to it.
const FIXED: DVec3 = DVec3::splat(0.1);

pub fn check(survey: &Survey) -> Vec<Problem> {
    let metre = survey.ground.metre;
    let (standing, fixed) = (STANDING * metre, FIXED * metre);
    let props = (0..).zip(&survey.scene.props);
    // A sign may hang above its origin, which is what stands on the ground.
    let boxes = survey.scene.props.iter().map(|prop| {
        let mut bounds = Bounds::of(survey.scene.prop_box(prop));
        bounds.min.z = bounds.min.z.min(prop.position.z);
        bounds
    });
    let boxes = Vec::from_iter(boxes);
    let tree = Hierarchy::new(boxes.iter().copied());
    let problems = props
        .filter(|it| it.1.model.is_some())
        .filter_map(|(number, prop)| {
            let (id, bounds) = (Id::Prop(number), boxes[number as usize]);
            let id = survey.scene.owners.owner_of(id).unwrap_or(id);
            let (foot, top) = (prop.position.with_z(bounds.min.z), bounds.max.z);
            let distance = |height: &f64| (foot.z - height).max(height - top);
            let ground = survey.ground.plumb(foot, f64::from(u16::MAX));
            let heights = ground.filter(|it| it.1.is_ground()).map(|it| it.0.z);
            let ground = least(
                heights.filter(|&height| height < top + STRAYED * metre),
                distance,
            );
            let rests_on = |other: &u32| boxes[*other as usize].min.z < foot.z - standing;
            if ground.is_some_and(|height| (foot.z - standing..=top).contains(&height))
                || touches_a_face(survey, bounds)
                || tree.touching(bounds.grown(fixed)).iter().any(rests_on)
            {
                return None;
            }
            let rise = ground.map(|height| height - foot.z);
            let message = match rise {
                None => "The prop floats, with no ground under it".into(),
                Some(rise) if rise < 0.0 => {
                    format!("The prop floats {:.1} above the ground", -rise)
                }
                Some(rise) => format!("The prop is buried {rise:.1} under the ground"),
            };
            let edit = rise.map(|rise| Edit::Move {
                ids: vec![id],
                by: DVec3::Z * rise,
            });
            let problem = Problem::warning(RULE, id, message).at(bounds.centre());
            Some(problem.fix("Stand it on the ground", edit))
        });
    problems.collect()
}

fn touches_a_face(survey: &Survey, bounds: Bounds) -> bool {
    let reach = bounds.grown(FIXED * survey.ground.metre);
    let probes = || bounds.corners().into_iter().chain([bounds.centre()]);
    let mut pieces = survey.ground.pieces_in(reach).filter(|it| it.face.drawn);
    pieces.any(|piece| probes().any(|it| reach.touches(Bounds::of([piece.triangle.nearest(it)]))))
}
