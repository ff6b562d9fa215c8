//! Tracks, through their public interface alone.

mod brushes;
mod circuit;
mod clipboard;
mod common;
mod edits;
mod files;
mod following;
mod manual;
mod oracle;
mod properties;
mod race;
mod samples;
mod second_opinion;
mod strategies;
mod subdivision;
