//! Tracks, through their public interface alone.

mod brushes;
mod common;
mod edits;
mod files;
mod manual;
mod oracle;
mod properties;
mod samples;
mod subdivision;
