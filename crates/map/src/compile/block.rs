//! Boxes, ramps and curves.

use super::Compiled;
use crate::source::{Shape, Source};

pub(super) fn compile(_source: &Source, _number: u32, _what: &Shape) -> Compiled {
    Compiled::default()
}
