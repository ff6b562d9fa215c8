//! An open map.

/// A map's buffers, with all that is read and compiled from them.
#[derive(Clone)]
pub struct Map {}
