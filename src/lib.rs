//! The assembly of Chicane's editor, apart from the program so that tests and benchmarks can run
//! it with no window.

#[cfg(feature = "editor")]
pub mod editor;
