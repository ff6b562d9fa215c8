//! The bits that say what fills a brush or patch, and the usual masks of them.
#![allow(missing_docs)]

pub const SOLID: u32 = 0x1;
pub const LAVA: u32 = 0x8;
pub const SLIME: u32 = 0x10;
pub const WATER: u32 = 0x20;
pub const FOG: u32 = 0x40;
pub const NOT_TEAM_1: u32 = 0x80;
pub const NOT_TEAM_2: u32 = 0x100;
pub const NO_BOT_CLIP: u32 = 0x200;
pub const AREA_PORTAL: u32 = 0x8000;
pub const PLAYER_CLIP: u32 = 0x1_0000;
pub const MONSTER_CLIP: u32 = 0x2_0000;
pub const TELEPORTER: u32 = 0x4_0000;
pub const JUMP_PAD: u32 = 0x8_0000;
pub const CLUSTER_PORTAL: u32 = 0x10_0000;
pub const DO_NOT_ENTER: u32 = 0x20_0000;
pub const BOT_CLIP: u32 = 0x40_0000;
pub const MOVER: u32 = 0x80_0000;
pub const ORIGIN: u32 = 0x100_0000;
pub const BODY: u32 = 0x200_0000;
pub const CORPSE: u32 = 0x400_0000;
pub const DETAIL: u32 = 0x800_0000;
pub const STRUCTURAL: u32 = 0x1000_0000;
pub const TRANSLUCENT: u32 = 0x2000_0000;
pub const TRIGGER: u32 = 0x4000_0000;
pub const NO_DROP: u32 = 0x8000_0000;
/// What a living player cannot enter.
pub const STOPS_PLAYERS: u32 = SOLID | PLAYER_CLIP | BODY;
/// What a player swims in.
pub const LIQUID: u32 = WATER | SLIME | LAVA;
/// The mask that passes over nothing.
pub const ALL: u32 = u32::MAX;
