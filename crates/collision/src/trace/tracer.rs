//! A hull made ready for queries.

use super::{Hull, HullError};

/// Answers queries about a [`Hull`], from any number of threads.
#[derive(Clone, Debug)]
pub struct Tracer {}

impl Tracer {
    /// Validates the hull.
    pub fn new(hull: &Hull) -> Result<Self, HullError> {
        hull.validate()?;
        Ok(Self {})
    }
}
