//! A sector whose stored box is not the box around its vertices.

use chicane_scene::{Edit, Id};

use crate::{Problem, survey::Survey};

/// Other writers round the box and the vertices separately.
const SLACK: f64 = 0.001;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let sectors = (0..).map(Id::Sector).zip(&survey.scene.sectors);
    let sectors = sectors.filter(|(_, mesh)| !mesh.bounds.is_empty());
    let stale = sectors.filter_map(|(id, mesh)| {
        let below = survey.vector(id, "bounds_min")? - mesh.bounds.min;
        let above = mesh.bounds.max - survey.vector(id, "bounds_max")?;
        let (short, spare) = (
            below.max(above).max_element(),
            -below.min(above).min_element(),
        );
        let message = match (short > SLACK, spare > SLACK) {
            (true, _) => format!("Its vertices reach {short:.2} outside its stored box"),
            (_, true) => format!("Its stored box reaches {spare:.2} beyond its vertices"),
            _ => return None,
        };
        let problem = Problem::warning("stale-bounds", id, message).error_if(short > SLACK);
        let edit = Edit::Recompute { ids: vec![id] };
        Some(
            problem
                .at(mesh.bounds.centre())
                .fix("Work the box out again", edit),
        )
    });
    stale.collect()
}
