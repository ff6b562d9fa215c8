//! Our own materials and prop models. A map takes a copy of each that it uses.

use std::sync::LazyLock;

use crate::Source;

/// The library, which has only materials, models and their files.
pub fn library() -> &'static Source {
    static LIBRARY: LazyLock<Source> = LazyLock::new(Source::default);
    &LIBRARY
}
