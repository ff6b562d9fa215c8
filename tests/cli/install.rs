//! `install` on the command line.
