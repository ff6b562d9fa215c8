//! Why a map cannot be read.

/// What is wrong with a part of a map. Its message does not name the map's own file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part}: {cause}")]
#[non_exhaustive]
pub struct MapError {
    /// The buffer, blob or file at fault, such as `pieces/17.ron`.
    pub part: String,
    /// What is wrong with it.
    pub cause: String,
}

impl MapError {
    /// An error in `part`.
    pub fn new(part: impl Into<String>, cause: impl ToString) -> Self {
        Self {
            part: part.into(),
            cause: cause.to_string(),
        }
    }
}
