//! `check` on the command line.
