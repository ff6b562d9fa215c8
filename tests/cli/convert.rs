//! `convert` on the command line.
