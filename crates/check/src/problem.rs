//! What a check reports.

use std::fmt;

use chicane_scene::{DVec3, Edit, Id};
use serde::Serialize;

/// One thing that is wrong with a track.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The name of the rule that found it, such as `road-crack`.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The thing at fault; of several, the worst or the first.
    pub id: Id,
    /// What is wrong, in a sentence for the track's maker.
    pub message: String,
    /// Where to look, if it has a place.
    pub at: Option<DVec3>,
    /// A line to draw, such as the way out of a map that leaks. Most problems have none.
    pub path: Vec<DVec3>,
    /// How to put it right, if there is one clear way.
    pub fix: Option<Fix>,
}

/// How much a [`Problem`] matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The file contradicts itself, or the track cannot be raced as it is.
    Error,
    /// It looks like a mistake, but may be meant.
    Warning,
}

/// The edit that removes a [`Problem`] from the track as it was checked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, such as "Drop it to the ground".
    pub label: String,
    /// The edit.
    pub edit: Edit,
}

impl Problem {
    pub(crate) fn error(rule: &'static str, id: Id, message: String) -> Self {
        Self {
            rule,
            severity: Severity::Error,
            id,
            message,
            at: None,
            path: Vec::new(),
            fix: None,
        }
    }

    pub(crate) fn warning(rule: &'static str, id: Id, message: String) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(rule, id, message)
        }
    }

    pub(crate) fn error_if(self, is_error: bool) -> Self {
        let severity = match is_error {
            true => Severity::Error,
            false => self.severity,
        };
        Self { severity, ..self }
    }

    pub(crate) fn at(self, at: impl Into<Option<DVec3>>) -> Self {
        let at = at.into().filter(|at| at.is_finite());
        Self { at, ..self }
    }

    pub(crate) fn fix(self, label: &str, edit: impl Into<Option<Edit>>) -> Self {
        let label = label.to_owned();
        let fix = edit.into().map(|edit| Fix { label, edit });
        Self { fix, ..self }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}
