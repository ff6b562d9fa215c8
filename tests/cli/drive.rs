//! `drive` on the command line.
