//! A map as one zip file, and as a folder. `docs/reference/map-format.md` specifies both.

mod folder;
mod manifest;
mod read;
mod write;

pub use folder::{
    FOLDER_FILE, from_folder, owned_in_folder, read_folder, says_the_same, to_folder,
};
pub use manifest::{Blob, Counts, Manifest};
pub use read::{find_manifest, read_manifest, unpack};
use serde::{Deserialize, de::DeserializeOwned};
pub use write::{pack, pack_source, source_hash};

use crate::{MapError, source::text};

/// The extension of a packed map.
pub const EXTENSION: &str = "chicane";

/// The newest version of the manifest, the folder and the records. Whatever an older Chicane could
/// not read needs a new one. A map states the oldest that can hold it: 2 only if it has a grid,
/// and 3 only if it has land.
pub(crate) const VERSION: u32 = 3;

/// The most entries in a zip, and the most buffers in a map.
pub(crate) const MAX_ENTRIES: usize = 250_000;

/// The most bytes in one blob, unpacked.
pub(crate) const MAX_BLOB_BYTES: u64 = 256 << 20;

/// The most bytes in all blobs, unpacked. One that has several names counts for each.
pub(crate) const MAX_TOTAL_BYTES: u64 = 512 << 20;

/// The most bytes in the manifest.
pub(crate) const MAX_MANIFEST_BYTES: u64 = 16 << 20;

/// The most bytes in the index.
pub(crate) const MAX_INDEX_BYTES: u64 = 64 << 20;

const MANIFEST: &str = "manifest.ron";
const BLOBS: &str = "blobs/";

/// The compiled blobs: each one's name in the manifest, and the line that it starts with. A change
/// to what follows that line needs a new number in it.
const COLLISION: (&str, &[u8]) = ("collision", b"Chicane collision 1\n");
const TILES: (&str, &[u8]) = ("tiles", b"Chicane tile collision 1\n");
const LIGHT: (&str, &[u8]) = ("light", b"Chicane light 1\n");

/// Reads RON that states a version. What a newer version adds is no mistake, so that comes first.
fn read_versioned<T: DeserializeOwned>(part: &str, bytes: &[u8]) -> Result<T, MapError> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }

    let read = text::read(bytes).and_then(|Head { version }| match version {
        0 => Err("there is no version 0".into()),
        1..=VERSION => text::read(bytes),
        _ => Err(format!(
            "the map has version {version}, and needs a newer Chicane; this one reads up to version {VERSION}"
        )),
    });
    read.map_err(|cause| MapError::new(part, cause))
}

fn within(part: &str, bytes: u64, most: u64) -> Result<(), MapError> {
    let cause = || format!("it is {bytes} bytes, past the limit of {} MiB", most >> 20);
    let refusal = || MapError::new(part, cause());
    (bytes <= most).then_some(()).ok_or_else(refusal)
}

/// Adds up the parts of a map, and refuses the one that takes it past a limit.
#[derive(Default)]
struct Total {
    entries: usize,
    bytes: u64,
}

impl Total {
    fn add(&mut self, part: &str, bytes: u64) -> Result<(), MapError> {
        within(part, bytes, MAX_BLOB_BYTES)?;
        (self.entries, self.bytes) = (self.entries + 1, self.bytes + bytes);
        let limit = if self.entries > MAX_ENTRIES {
            format!("{MAX_ENTRIES} entries")
        } else if self.bytes > MAX_TOTAL_BYTES {
            format!("{} MiB in all", MAX_TOTAL_BYTES >> 20)
        } else {
            return Ok(());
        };
        let cause = format!("it takes the map past the limit of {limit}");
        Err(MapError::new(part, cause))
    }
}

fn check_path(name: &str) -> Result<(), MapError> {
    let escapes = name.starts_with(['/', '\\'])
        || name.get(1..2) == Some(":")
        || name.split(['/', '\\']).any(|part| part == "..");
    match escapes {
        true => Err(MapError::new(name, "this path escapes from the map")),
        false => Ok(()),
    }
}
