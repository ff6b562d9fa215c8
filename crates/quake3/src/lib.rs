//! The files of Quake 3 and Urban Terror.

pub mod bsp;
