//! What the faces of the world are made of.

use crate::Biome;

/// What a face of the world is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cover {
    /// The ground of a biome; for [`Biome::Sea`] and [`Biome::Ice`], the water's surface. Steep
    /// ground is [`Biome::Rock`], and the sea bed [`Biome::Beach`].
    Biome(Biome),
    /// The side of a building.
    Wall,
    /// The top of a building.
    Roof,
    /// The ground of a city.
    Paving,
    /// The side of a house.
    House,
    /// The roof of a house.
    Shingles,
    /// The crown of a broad tree.
    Leaves,
    /// The crown of a pine.
    Needles,
    /// The trunk of a tree.
    Bark,
}

impl Cover {
    /// Every cover, with the name that a map knows it by.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Biome(Biome::Sea), "sea"),
        (Self::Biome(Biome::Ice), "ice"),
        (Self::Biome(Biome::Beach), "beach"),
        (Self::Biome(Biome::Desert), "desert"),
        (Self::Biome(Biome::Savanna), "savanna"),
        (Self::Biome(Biome::Grassland), "grassland"),
        (Self::Biome(Biome::Forest), "forest"),
        (Self::Biome(Biome::Taiga), "taiga"),
        (Self::Biome(Biome::Tundra), "tundra"),
        (Self::Biome(Biome::Rock), "rock"),
        (Self::Biome(Biome::Snow), "snow"),
        (Self::Biome(Biome::Wasteland), "wasteland"),
        (Self::Biome(Biome::Crater), "crater"),
        (Self::Wall, "wall"),
        (Self::Roof, "roof"),
        (Self::Paving, "paving"),
        (Self::House, "house"),
        (Self::Shingles, "shingles"),
        (Self::Leaves, "leaves"),
        (Self::Needles, "needles"),
        (Self::Bark, "bark"),
    ];

    /// Its plain colour, in sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Biome(biome) => biome.colour(),
            Self::Wall => [196, 190, 180],
            Self::Roof => [120, 116, 116],
            Self::Paving => [140, 138, 134],
            Self::House => [214, 186, 150],
            Self::Shingles => [140, 70, 56],
            Self::Leaves => [85, 152, 62],
            Self::Needles => [47, 112, 72],
            Self::Bark => [134, 96, 62],
        }
    }

    /// The name of the material in Chicane's library whose picture suits it, and the colour to
    /// give a copy of that material, since biomes share pictures.
    pub fn library_material(self) -> (&'static str, [u8; 3]) {
        const AS_PAINTED: [u8; 3] = [255; 3];
        match self {
            Self::Biome(Biome::Sea) => ("water", [125, 165, 205]),
            Self::Biome(Biome::Ice) => ("ice", AS_PAINTED),
            Self::Biome(Biome::Beach) => ("sand", [240, 255, 255]),
            Self::Biome(Biome::Desert) => ("sand", [240, 240, 235]),
            Self::Biome(Biome::Savanna) => ("sand", [160, 200, 130]),
            Self::Biome(Biome::Grassland) => ("grass", [255, 240, 255]),
            Self::Biome(Biome::Forest) => ("grass", [165, 180, 190]),
            Self::Biome(Biome::Taiga) => ("grass", [165, 155, 225]),
            Self::Biome(Biome::Tundra) => ("snow", [150, 160, 130]),
            Self::Biome(Biome::Rock) => ("rock", AS_PAINTED),
            Self::Biome(Biome::Snow) => ("snow", AS_PAINTED),
            Self::Biome(Biome::Wasteland) => ("dirt", [225, 250, 255]),
            Self::Biome(Biome::Crater) => ("rock", [195, 170, 160]),
            Self::Wall => ("windows", AS_PAINTED),
            Self::Roof => ("concrete", [190; 3]),
            Self::Paving => ("concrete", [200, 196, 188]),
            Self::House => ("windows", [255, 226, 190]),
            Self::Shingles => ("wood", [235, 150, 140]),
            Self::Leaves => ("leaves", self.colour()),
            Self::Needles => ("needles", self.colour()),
            Self::Bark => ("bark", self.colour()),
        }
    }
}
