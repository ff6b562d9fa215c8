//! The bits that say what a surface and a volume are like, and their names in a map.

use chicane_collision::{
    Contents,
    trace::{contents::*, surface::*},
};
use chicane_scene::Surface;

const SURFACE_WORDS: [(&str, u32); 19] = [
    ("nodamage", NO_DAMAGE),
    ("slick", SLICK),
    ("sky", SKY),
    ("ladder", LADDER),
    ("noimpact", NO_IMPACT),
    ("nomarks", NO_MARKS),
    ("flesh", FLESH),
    ("nodraw", NO_DRAW),
    ("hint", HINT),
    ("skip", SKIP),
    ("nolightmap", NO_LIGHTMAP | POINT_LIGHT),
    ("pointlight", POINT_LIGHT),
    ("metalsteps", METAL_STEPS),
    ("nosteps", NO_STEPS),
    ("nonsolid", NON_SOLID),
    ("lightfilter", LIGHT_FILTER),
    ("alphashadow", ALPHA_SHADOW),
    ("nodlight", NO_DYNAMIC_LIGHT),
    ("dust", DUST),
];

const CONTENT_WORDS: [(&str, u32); 16] = [
    ("lava", LAVA),
    ("slime", SLIME),
    ("water", WATER),
    ("fog", FOG),
    ("areaportal", AREA_PORTAL),
    ("playerclip", PLAYER_CLIP),
    ("monsterclip", MONSTER_CLIP),
    ("clusterportal", CLUSTER_PORTAL),
    ("donotenter", DO_NOT_ENTER),
    ("botclip", BOT_CLIP),
    ("origin", ORIGIN),
    ("trigger", TRIGGER),
    ("nodrop", NO_DROP),
    ("detail", DETAIL),
    ("structural", STRUCTURAL),
    ("trans", TRANSLUCENT),
];

/// The contents that go with being solid. Any other takes its place.
const WITH_SOLID: u32 = DETAIL | STRUCTURAL | TRANSLUCENT;

const NAMED_SURFACES: [(Surface, u32); 4] = [
    (Surface::NO_FALL_DAMAGE, NO_DAMAGE),
    (Surface::SLICK, SLICK),
    (Surface::LADDER, LADDER),
    (Surface::NO_IMPACT, NO_IMPACT),
];

/// What jump maps put between the underscores of a shader's name.
const NAME_PARTS: [(&str, Surface); 6] = [
    ("_sl_", Surface::SLICK),
    ("_slick_", Surface::SLICK),
    ("_icy_", Surface::ICY),
    ("_no_wj_", Surface::NO_WALL_JUMP),
    ("_nowj_", Surface::NO_WALL_JUMP),
    ("_nowalljump_", Surface::NO_WALL_JUMP),
];

const NAMED_CONTENTS: [(Contents, u32); 6] = [
    (Contents::Solid, SOLID),
    (Contents::PlayerClip, PLAYER_CLIP),
    (Contents::Lava, LAVA),
    (Contents::Slime, SLIME),
    (Contents::Water, WATER),
    (Contents::Trigger, TRIGGER),
];

/// The shaders in `textures/common`, besides `nodraw`, which each of them is.
const COMMON: [(&str, &str); 21] = [
    ("caulk", "nolightmap nomarks"),
    ("slick", "nolightmap nomarks trans slick"),
    ("cushion", "nolightmap nomarks trans nodamage"),
    ("watercaulk", "nonsolid trans water"),
    ("trigger", ""),
    ("clip", "nolightmap nomarks nonsolid trans playerclip"),
    ("full_clip", "trans"),
    ("weapclip", "nomarks trans"),
    ("ladder", "nonsolid trans playerclip ladder"),
    ("ladderclip", "nonsolid trans playerclip ladder"),
    ("botclip", "nonsolid trans botclip"),
    ("nodraw", "nonsolid trans nomarks"),
    ("nodrawnonsolid", "nonsolid trans"),
    ("nodrop", "nonsolid trans nodrop"),
    ("origin", "nonsolid origin"),
    ("hint", "nonsolid structural trans hint"),
    ("skip", "nonsolid structural trans skip"),
    ("areaportal", "nonsolid structural trans areaportal"),
    ("clusterportal", "nonsolid detail trans clusterportal"),
    ("donotenter", "nonsolid trans donotenter"),
    ("lightgrid", "nonsolid detail trans"),
];

/// What a shader is like to touch, and what it fills a brush with. The default is plain and solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flags {
    /// Bits of [`surface`](super::surface).
    pub surface: u32,
    /// Bits of [`contents`](super::contents).
    pub contents: u32,
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            surface: 0,
            contents: SOLID,
        }
    }
}

impl Flags {
    /// The bits for a map's own names. What the game has no bit for is left out.
    pub fn of(surface: Surface, contents: Contents) -> Self {
        let named = NAMED_SURFACES.iter().filter(|it| surface.contains(it.0));
        let filling = NAMED_CONTENTS.iter().find(|it| it.0 == contents);
        Self {
            surface: named.map(|it| it.1).sum(),
            contents: filling.map_or(SOLID, |it| it.1),
        }
    }

    /// The usual flags of a shader such as `textures/common/caulk`, for when its script is missing.
    pub fn common(name: &str) -> Option<Self> {
        let name = super::key(name);
        let name = name.strip_prefix("textures/common/")?;
        let (words, mut flags) = (COMMON.iter().find(|it| it.0 == name)?.1, Self::default());
        (words.split(' ').chain(["nodraw"])).for_each(|word| flags.add(word));
        Some(flags)
    }

    /// Does what `surfaceparm WORD` does, which is nothing if the word is unknown.
    pub fn add(&mut self, word: &str) {
        let bits = |words: &[(&str, u32)]| {
            let found = words.iter().find(|it| it.0.eq_ignore_ascii_case(word));
            found.map_or(0, |it| it.1)
        };
        let (surface, contents) = (bits(&SURFACE_WORDS), bits(&CONTENT_WORDS));
        self.surface |= surface;
        self.contents |= contents;
        if surface == NON_SOLID || contents & !WITH_SOLID != 0 {
            self.contents &= !SOLID;
        }
    }

    /// The `surfaceparm` words that give these flags, as nearly as words can.
    pub fn words(self) -> Vec<&'static str> {
        let is_empty = self.contents & !WITH_SOLID == 0;
        let surface = self.surface | if is_empty { NON_SOLID } else { 0 };
        let surfaces = SURFACE_WORDS.iter().filter(|it| surface & it.1 == it.1);
        let contents = CONTENT_WORDS.iter().filter(|it| self.contents & it.1 != 0);
        surfaces.chain(contents).map(|it| it.0).collect()
    }

    /// What a surface is like, by its flags and by such parts of its shader's name as `_sl`.
    pub fn named_surface(self, shader: &str) -> Surface {
        let name = super::key(shader);
        let name = format!("_{}_", name.rsplit('/').next().unwrap_or_default());
        let by_flag = NAMED_SURFACES.iter().filter(|it| self.surface & it.1 != 0);
        let by_name = NAME_PARTS.iter().filter(|it| name.contains(it.0));
        (by_flag.map(|it| it.0).chain(by_name.map(|it| it.1))).collect()
    }

    /// What a brush is filled with. `None` if a player cannot tell it from air.
    pub fn named_contents(self) -> Option<Contents> {
        let found = NAMED_CONTENTS.iter().find(|it| self.contents & it.1 != 0);
        found.map(|it| it.0)
    }
}
