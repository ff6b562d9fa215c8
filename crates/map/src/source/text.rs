//! Records as RON.

use ron::{Error, Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use super::limits;

fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(limits::NESTING)
}

/// The canonical text of a record. What is nested deeper than `depth` stays on one line.
pub(crate) fn write(record: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().new_line("\n").depth_limit(depth);
    let text = options().to_string_pretty(record, layout);
    text.expect("records are plain data, nested within the limit") + "\n"
}

/// Reads a record as an editor may have saved it.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    let read = options().from_str(text.trim_start_matches('\u{feff}'));
    // The span starts at the last word read, which may be on an earlier line.
    read.map_err(|error| match (error.span.end.line, error.code) {
        (line, Error::ExceededRecursionLimit) => format!("line {line}: it is nested too deeply"),
        (line, cause) => format!("line {line}: {cause}"),
    })
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn is_true(value: &bool) -> bool {
    *value
}
