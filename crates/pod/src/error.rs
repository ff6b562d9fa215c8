//! Why a file does not open.

/// The largest file that opens, and that an edit may make. A stock track has 1 to 3 MB.
pub const MAX_FILE_BYTES: usize = 512 << 20;

/// Why a file is not a track that can be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file has {bytes} bytes, past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge { bytes: usize },
    #[error("the file is truncated: it has {found} bytes, and its header says {expected}")]
    Truncated { expected: usize, found: usize },
    #[error("the file has bytes appended: it has {found} bytes, and its header says {expected}")]
    Appended { expected: usize, found: usize },
    /// Blocks count from 0.
    #[error(
        "the file is damaged: wrong checksum in block {block} (counted from 0; bytes {} to {})",
        block * block_bytes,
        (block + 1) * block_bytes - 1
    )]
    Checksum { block: usize, block_bytes: usize },
    #[error("this is a POD car file, not a track")]
    Car,
    #[error("this is a POD file, but not a track")]
    NotATrack,
    #[error("this is not a POD file")]
    NotPod,
    /// The container is sound, but the track in it is not.
    #[error("the {section} section cannot be read: {cause}")]
    Malformed {
        section: &'static str,
        cause: String,
    },
}
