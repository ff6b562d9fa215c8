//! `mods` on the command line.
