//! The bits that say what a side or patch is like. A trace reports them and ignores them.
#![allow(missing_docs)]

pub const NO_DAMAGE: u32 = 0x1;
pub const SLICK: u32 = 0x2;
pub const SKY: u32 = 0x4;
pub const LADDER: u32 = 0x8;
pub const NO_IMPACT: u32 = 0x10;
pub const NO_MARKS: u32 = 0x20;
pub const FLESH: u32 = 0x40;
pub const NO_DRAW: u32 = 0x80;
pub const HINT: u32 = 0x100;
pub const SKIP: u32 = 0x200;
pub const NO_LIGHTMAP: u32 = 0x400;
pub const POINT_LIGHT: u32 = 0x800;
pub const METAL_STEPS: u32 = 0x1000;
pub const NO_STEPS: u32 = 0x2000;
pub const NON_SOLID: u32 = 0x4000;
pub const LIGHT_FILTER: u32 = 0x8000;
pub const ALPHA_SHADOW: u32 = 0x1_0000;
pub const NO_DYNAMIC_LIGHT: u32 = 0x2_0000;
pub const DUST: u32 = 0x4_0000;
