//! A map as part of a [`Job`](chicane_core::Job).

use std::sync::Arc;

use chicane_map::Map;
use chicane_scene::Content;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A thread shares all that is compiled of it. A browser's worker gets only its buffers.
pub struct TravellingMap(pub Map);

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0)
    }
}

impl Serialize for TravellingMap {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let buffers = self.0.buffers().into_iter();
        out.collect_seq(buffers.map(|(name, bytes)| (name, Bytes(bytes))))
    }
}

impl<'a> Deserialize<'a> for TravellingMap {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let buffers = Vec::<(String, &[u8])>::deserialize(from)?.into_iter();
        let map = Map::from_buffers(buffers.map(|(name, bytes)| (name, Arc::from(bytes))));
        map.map(Self).map_err(D::Error::custom)
    }
}
