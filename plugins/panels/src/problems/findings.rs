//! Problems, in a form that a browser's worker can send.

use chicane_check::{Problem, Severity, check};
use chicane_core::{Job, as_ron};
use chicane_persistence::TravellingMap;
use chicane_scene::{Content, DVec3, Edit, Id};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub(super) rule: String,
    pub(super) is_error: bool,
    pub(super) id: Id,
    pub(super) message: String,
    pub(super) at: Option<DVec3>,
    pub(super) path: Vec<DVec3>,
    #[serde(with = "as_ron")]
    pub(super) fix: Option<(String, Edit)>,
}

pub(super) fn find(content: &dyn Content) -> Vec<Finding> {
    let finding = |problem: Problem| Finding {
        rule: problem.rule.into(),
        is_error: problem.severity == Severity::Error,
        id: problem.id,
        message: problem.message,
        at: problem.at,
        path: problem.path,
        fix: problem.fix.map(|fix| (fix.label, fix.edit)),
    };
    let problems = check(content, &content.read_scene());
    problems.into_iter().map(finding).collect()
}

/// Checks a map.
#[derive(Serialize, Deserialize)]
pub struct CheckJob(pub(super) TravellingMap);

impl Job for CheckJob {
    const NAME: &str = "check";
    type Output = Vec<Finding>;

    fn run(self) -> Self::Output {
        find(&self.0.0)
    }
}
