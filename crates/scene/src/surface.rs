//! What a side of something solid is like to touch.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::Collision;

bitflags::bitflags! {
    /// The named flags of a surface. Written out, it is a list of [`Surface::WORDS`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Surface: u32 {
        /// Cars drive on it.
        const ROAD = 1;
        /// Cars hit it.
        const WALL = 1 << 1;
        /// It grips more than usual.
        const GRIP = 1 << 2;
        /// It has no friction.
        const SLICK = 1 << 3;
        /// It has little friction.
        const ICY = 1 << 4;
        /// It can be climbed.
        const LADDER = 1 << 5;
        /// Nobody can jump off it as a wall.
        const NO_WALL_JUMP = 1 << 6;
        /// A fall onto it does no harm.
        const NO_FALL_DAMAGE = 1 << 7;
        /// Shots leave no mark on it.
        const NO_IMPACT = 1 << 8;
        /// It throws back what hits it.
        const BOUNCE = 1 << 9;
        /// It can be run along.
        const WALL_RUN = 1 << 10;
    }
}

impl Surface {
    /// The name of each flag, from the lowest bit.
    pub const WORDS: &[&str] = &[
        "road",
        "wall",
        "grip",
        "slick",
        "icy",
        "ladder",
        "no_wall_jump",
        "no_fall_damage",
        "no_impact",
        "bounce",
        "wall_run",
    ];

    /// The names of its flags.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let flags = self.iter();
        flags.map(|flag| Self::WORDS[flag.bits().trailing_zeros() as usize])
    }

    /// The flag with this name, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::from_name(&word.to_ascii_uppercase())
    }

    /// With neither road nor wall set, a side is road unless it is steeper than 50°. `up` is the z
    /// of its unit normal.
    pub fn on_slope(self, up: f64) -> Self {
        match self.intersects(Self::ROAD | Self::WALL) {
            true => self,
            false if up > 0.64 => self | Self::ROAD,
            false => self | Self::WALL,
        }
    }

    /// The number of the surface that a face with these flags has.
    pub fn number(self) -> u8 {
        let grips = [(Self::SLICK, 2), (Self::ICY, 3), (Self::GRIP, 1)];
        let grip = grips.into_iter().find(|grip| self.contains(grip.0));
        grip.map_or(0, |grip| grip.1)
    }

    /// What a solid face with these flags does to a car.
    pub fn collision(self) -> Collision {
        match self.contains(Self::ROAD) {
            true => Collision::Road,
            false => Collision::Wall,
        }
    }
}

impl Serialize for Surface {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match out.is_human_readable() {
            true => Vec::from_iter(self.words()).serialize(out),
            false => self.bits().serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Surface {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if !input.is_human_readable() {
            return u32::deserialize(input).map(Self::from_bits_truncate);
        }
        let flag = |word: &String| {
            Self::from_word(word).ok_or_else(|| D::Error::unknown_variant(word, Self::WORDS))
        };
        Vec::<String>::deserialize(input)?
            .iter()
            .map(flag)
            .collect()
    }
}
