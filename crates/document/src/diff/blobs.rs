//! What differs between two maps, below their fields.

use std::collections::BTreeMap;

use chicane_map::Map;
use chicane_scene::Content;
use serde::Serialize;

use super::Fate;

/// What only two maps can differ in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MapDiff {
    /// The old content hash and the new.
    pub hashes: [String; 2],
    /// Whether those differ, so that times on one map say nothing of the other.
    pub hash_changed: bool,
    /// The blobs of the source that differ, by name.
    pub blobs: Vec<BlobDifference>,
}

/// One buffer that differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct BlobDifference {
    /// Such as `pieces/17.ron`.
    pub name: String,
    pub change: Fate,
    pub old_bytes: Option<usize>,
    pub new_bytes: Option<usize>,
}

impl MapDiff {
    pub(super) fn of(maps: [&Map; 2]) -> Self {
        let mut buffers = BTreeMap::<_, [Option<&[u8]>; 2]>::new();
        for (side, map) in maps.into_iter().enumerate() {
            for (name, bytes) in map.buffers() {
                buffers.entry(name).or_default()[side] = Some(bytes);
            }
        }
        buffers.retain(|_, [old, new]| old != new);
        let blobs = buffers
            .into_iter()
            .map(|(name, [old, new])| BlobDifference {
                name: name.to_owned(),
                change: match (old, new) {
                    (None, _) => Fate::Added,
                    (_, None) => Fate::Removed,
                    _ => Fate::Changed,
                },
                old_bytes: old.map(<[u8]>::len),
                new_bytes: new.map(<[u8]>::len),
            });
        let hashes = maps.map(Map::hash);
        Self {
            hash_changed: hashes[0] != hashes[1],
            hashes,
            blobs: blobs.collect(),
        }
    }
}
