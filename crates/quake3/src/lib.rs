//! The files of Quake 3 and Urban Terror.

pub mod bsp;
pub mod compile;
pub mod entities;
pub mod pk3;
pub mod radiant;
pub mod shader;
mod tokens;
