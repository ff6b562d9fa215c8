//! Puts a track into POD's folder, and takes it out: [`inspect`], [`install`] and [`uninstall`].
//!
//! What is about to change is written to a record first, then backed up, then replaced by a
//! rename. So wherever the work stops, [`uninstall`] can still put the folder back.

// A browser has no game to install in, and never calls this crate.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod error;
mod folder;
mod game;
mod install;
mod list;
mod menu;
mod record;
#[cfg(test)]
mod tests;
mod uninstall;

pub use chicane_pod::Variant;
pub use error::Error;
pub use game::{Game, Installed, Listed, inspect};
pub use install::{MOST_LAPS, Options, install};
pub use uninstall::uninstall;

/// What [`install`] or [`uninstall`] did. Paths start at the game's folder, with `/` between parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The track's name in the game.
    pub name: String,
    /// Its id in the game's list, if Chicane put it there.
    pub id: Option<u8>,
    /// The files that were written.
    pub written: Vec<String>,
    /// The files that were removed.
    pub removed: Vec<String>,
    /// The copies that were made of files that were replaced.
    pub backups: Vec<String>,
    /// What the user should know, in sentences.
    pub warnings: Vec<String>,
}
