//! What a packed map says of itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::Identity;

/// The first entry of a packed map. It does not grow with the map's pieces, entities or files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of the format.
    pub version: u32,
    /// A copy of `map.ron`.
    pub identity: Identity,
    /// The content hash. It is empty if the map was packed without being compiled.
    pub hash: String,
    /// What the map holds.
    pub counts: Counts,
    /// The name of each route, and how many checkpoints it has.
    pub routes: Vec<(String, usize)>,
    /// The identity's pictures and video, by name.
    pub previews: BTreeMap<String, Blob>,
    /// The blob that names the blob of each buffer.
    pub index: Blob,
    /// What can be made again from those buffers, by name.
    pub compiled: BTreeMap<String, Blob>,
}

/// How much a map holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Counts {
    pub pieces: usize,
    pub entities: usize,
    pub materials: usize,
    pub models: usize,
    pub files: usize,
    /// Those of the pieces. It is 0 if the map was packed without being compiled.
    pub triangles: usize,
}

/// Some bytes in the zip, under the name `blobs/HASH`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blob {
    /// Their BLAKE3 hash, in lower-case hex.
    pub hash: String,
    /// How many there are.
    pub bytes: u64,
}

impl Blob {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self {
            hash: chicane_scene::hash(bytes),
            bytes: bytes.len() as u64,
        }
    }
}
