//! Another file that an edit takes its data from.

use std::{borrow::Cow, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::EditError;

/// A file that an [`Edit`](crate::Edit) reads, such as a picture or another track. Written out,
/// it is only a name and a hash, so a mod file holds none of its data.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Asset {
    /// The file's name, or its path from the mod file that names it.
    pub file: String,
    /// The [`hash`] that it must have. Empty takes the file as it is now.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hash: String,
    /// Its contents, once it has been found.
    #[serde(skip)]
    pub bytes: Option<Arc<[u8]>>,
}

/// The BLAKE3 hash of a file, in hex.
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

impl Asset {
    /// A file that has been read.
    pub fn new(file: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self {
            file: file.into(),
            hash: hash(&bytes),
            bytes: Some(bytes),
        }
    }

    /// Its contents.
    pub fn contents(&self) -> Result<&[u8], EditError> {
        let missing = || EditError::Refused(format!("{} has not been read", self.file));
        self.bytes.as_deref().ok_or_else(missing)
    }

    /// Its contents as [`crate::text`].
    pub fn text(&self) -> Result<Cow<'_, str>, EditError> {
        let named = |cause| EditError::Refused(format!("{}: {cause}", self.file));
        crate::text(self.contents()?).map_err(named)
    }
}

impl fmt::Debug for Asset {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Asset").field(&self.file).finish()
    }
}
