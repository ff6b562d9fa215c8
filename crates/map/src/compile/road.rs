//! Roads.

use super::Compiled;
use crate::source::{Road, Source};

pub(super) fn compile(_source: &Source, _number: u32, _what: &Road, _branches: &[u32]) -> Compiled {
    Compiled::default()
}
