//! Models, as mesh pieces.

use super::Compiled;
use crate::source::{Placed, Source};

pub(super) fn compile(_source: &Source, _number: u32, _what: &Placed) -> Compiled {
    Compiled::default()
}
