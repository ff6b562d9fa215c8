//! The editor in a browser. The scripts in `page` load this, and call what it exports.

#[cfg(target_family = "wasm")]
mod access;
#[cfg(target_family = "wasm")]
mod app;
pub mod parcel;
#[cfg(target_family = "wasm")]
mod scripts;
pub mod shelf;
#[cfg(target_family = "wasm")]
mod worker;
