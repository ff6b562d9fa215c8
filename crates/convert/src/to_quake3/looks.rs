//! The game's shaders. One says both how a side looks and what it is like to touch, so each
//! material has a shader for each way that it is used.

use std::collections::BTreeMap;

use chicane_collision::Contents;
use chicane_map::{Source, source::Material};
use chicane_quake3::{
    bsp::{self, Bsp, Name, SurfaceKind, contents, surface},
    compile::{Finish, Lit, Shade},
    shader::{self, Flags},
};
use chicane_scene::{Blend, Face, Paint, Surface};

/// What a piece with no material shows.
pub(super) const GREY: Paint = Paint::Colour([168; 3]);
/// The game has no bit for these, and jump maps put them in a shader's name.
const NAMED_ONLY: Surface = Surface::ICY.union(Surface::NO_WALL_JUMP);
/// With these lengths, the path of a picture has at most 63 bytes.
const LONGEST_FOLDER: usize = 16;
const LONGEST_WORD: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Unseen,
    Sky,
    Paint(Paint),
}

/// All that decides a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Look {
    pub cover: Cover,
    pub flags: Flags,
    named: Surface,
    pub two_sided: bool,
    pub see_through: bool,
    /// A prop has its light in its vertices.
    pub is_prop: bool,
}

impl Look {
    /// `filling` is `None` for decoration.
    pub fn unseen(surface: Surface, filling: Option<Contents>) -> Self {
        let mut flags = Flags::of(surface, filling.unwrap_or_default());
        flags.contents *= u32::from(filling.is_some());
        Self {
            cover: Cover::Unseen,
            flags,
            named: surface & NAMED_ONLY,
            two_sided: false,
            see_through: false,
            is_prop: false,
        }
    }

    /// The game marks a trigger's brushes solid, and does not let them stop anything.
    pub fn trigger() -> Self {
        let mut look = Self::unseen(Surface::empty(), Some(Contents::Solid));
        look.flags.surface = surface::NO_DRAW;
        look
    }

    pub fn sky() -> Self {
        let mut look = Self::unseen(Surface::NO_IMPACT, Some(Contents::Solid));
        (["sky", "nolightmap", "nomarks"].iter()).for_each(|word| look.flags.add(word));
        look.cover = Cover::Sky;
        look
    }

    pub fn new(
        source: &Source,
        paint: Paint,
        surface: Surface,
        filling: Option<Contents>,
        is_owned: bool,
    ) -> Self {
        let mut look = Self::unseen(surface, filling);
        look.cover = Cover::Paint(paint);
        let material = look.material(source);
        let imported = material.and_then(imported_flags);
        match (filling, imported) {
            (Some(Contents::Trigger), _) if is_owned => return Self::trigger(),
            (Some(Contents::Trigger), _) | (Some(Contents::PlayerClip), None) => {
                return Self::unseen(surface, filling);
            }
            (_, Some(imported)) => {
                let has_name = Flags::of(Surface::all(), Contents::Solid).surface;
                look.flags.surface |= imported.surface & !has_name;
                look.flags.contents = match imported.named_contents() == filling {
                    true => imported.contents,
                    false => look.flags.contents | imported.contents & contents::TRANSLUCENT,
                };
            }
            _ => {}
        }
        let is_liquid = matches!(
            filling,
            Some(Contents::Water | Contents::Slime | Contents::Lava)
        );
        look.two_sided = is_liquid || material.is_some_and(|it| it.two_sided);
        look.see_through = material.is_some_and(|it| it.see_through);
        look
    }

    pub fn of_face(source: &Source, face: &Face, filling: Option<Contents>) -> Self {
        let mut look = Self::new(source, face.paint, face.flags, filling, false);
        look.two_sided |= face.two_sided;
        look.see_through |= face.see_through;
        look
    }

    /// The same flags, with nothing to see.
    pub fn hidden(self) -> Self {
        Self {
            flags: self.flags,
            named: self.named,
            ..Self::unseen(Surface::empty(), None)
        }
    }

    pub fn material(self, source: &Source) -> Option<&Material> {
        match self.cover {
            Cover::Paint(Paint::Material(number)) => source.materials.get(&number).map(|it| &**it),
            _ => None,
        }
    }

    pub fn is_sky(self, source: &Source) -> bool {
        self.cover == Cover::Sky || self.material(source).is_some_and(|it| it.sky)
    }

    pub fn is_drawn(self, source: &Source) -> bool {
        self.cover != Cover::Unseen && self.material(source).is_none_or(|it| it.drawn || it.sky)
    }

    pub fn blend(self, source: &Source) -> Blend {
        self.material(source).map(|it| it.blend).unwrap_or_default()
    }

    /// Whether it is no wall, although no game's flag says so.
    pub fn lets_light_through(self, source: &Source) -> bool {
        let is_own = self.material(source).and_then(imported_flags).is_none();
        is_own && (self.see_through || self.blend(source) != Blend::Opaque)
    }

    /// Whether it is plain, solid and opaque.
    pub fn is_caulk(self, source: &Source) -> bool {
        self.flags.contents == contents::SOLID && !self.lets_light_through(source)
    }
}

pub(super) fn imported_flags(material: &Material) -> Option<Flags> {
    let [surface, contents] = material.game_flags?;
    Some(Flags { surface, contents })
}

/// Whether a name is safe in a script, and as a path.
fn is_sound(name: &str) -> bool {
    let is_plain = |it: u8| it.is_ascii_graphic() && !b"\"{}():*?<>|".contains(&it);
    let is_folder = |it: &str| !it.is_empty() && it != "." && it != "..";
    name.len() < 64 && name.bytes().all(is_plain) && name.split('/').all(is_folder)
}

/// Text as one short word of a path, which no script or console splits.
pub(super) fn word(text: &str, longest: usize) -> String {
    let letter = |it: char| match it.to_ascii_lowercase() {
        letter @ ('a'..='z' | '0'..='9' | '-') => letter,
        _ => '_',
    };
    let word = String::from_iter(text.chars().map(letter).take(longest));
    if word.is_empty() { "_".into() } else { word }
}

/// The shaders of one level, in the order of their first use.
pub(super) struct Looks<'a> {
    pub source: &'a Source,
    /// Its own shaders and pictures are under `textures/` and this.
    pub folder: String,
    inherited: Vec<(Look, String)>,
    used: Vec<(Look, String)>,
    numbers: BTreeMap<Look, u32>,
    /// Whether another compiler will take the flags from the shaders' names.
    pub is_for_source: bool,
}

impl<'a> Looks<'a> {
    pub fn new(source: &'a Source, name: &str) -> Self {
        let folder = match name.len() > LONGEST_FOLDER {
            true => format!("{name:.11}_{:.4}", chicane_scene::hash(name.as_bytes())),
            false => name.into(),
        };
        Self {
            source,
            folder,
            inherited: Vec::new(),
            used: Vec::new(),
            numbers: BTreeMap::new(),
            is_for_source: false,
        }
    }

    pub fn number(&mut self, look: Look) -> u32 {
        if let Some(&number) = self.numbers.get(&look) {
            return number;
        }
        let name = self.stock_name(look).unwrap_or_else(|| self.own_name(look));
        self.numbers.insert(look, self.used.len() as u32);
        self.used.push((look, name));
        self.used.len() as u32 - 1
    }

    /// A look's name in a Radiant source.
    pub fn short_name(&mut self, look: Look) -> String {
        let number = self.number(look);
        let name = &self.used[number as usize].1;
        name.strip_prefix("textures/").unwrap_or(name).into()
    }

    pub fn finish(&mut self, look: Look) -> Finish {
        let blend = look.blend(self.source);
        let lit = match blend {
            _ if !look.is_drawn(self.source) => Lit::Unseen,
            _ if look.is_sky(self.source) => Lit::Unlit,
            Blend::Add | Blend::Multiply => Lit::Unlit,
            _ if look.is_prop => Lit::Vertices,
            _ => Lit::Mapped,
        };
        let liquids = contents::WATER | contents::SLIME | contents::LAVA | contents::FOG;
        let casts = matches!(lit, Lit::Mapped | Lit::Vertices)
            && blend == Blend::Opaque
            && look.flags.contents & liquids == 0;
        Finish {
            shader: self.number(look),
            lit,
            shade: casts.then_some(Shade {
                see_through: look.see_through,
                two_sided: look.two_sided,
                is_prop: look.is_prop,
            }),
        }
    }

    pub fn records(&self) -> Vec<bsp::Shader> {
        let record = |(look, name): &(Look, String)| bsp::Shader {
            name: Name::new(name).unwrap_or_default(),
            surface: look.flags.surface,
            contents: look.flags.contents,
        };
        self.used.iter().map(record).collect()
    }

    /// Notes the shaders that the imported level draws.
    pub fn inherit(&mut self, level: &Bsp) {
        let source = self.source;
        let materials = source.level().into_iter().flat_map(|it| &it.1.materials);
        for ((number, shader), &material) in (0..).zip(&level.shaders).zip(materials) {
            let (name, flags) = (
                shader::key(&shader.name.text()),
                Flags {
                    surface: shader.surface,
                    contents: shader.contents,
                },
            );
            let users = level.surfaces.iter().filter(|it| it.shader == number);
            let mut users = users.filter(|it| it.kind != SurfaceKind::FLARE).peekable();
            if users.peek().is_some() && is_sound(&name) {
                let is_prop = users.all(|it| it.lightmap < 0);
                let look = Look::new(
                    source,
                    Paint::Material(material),
                    Surface::empty(),
                    None,
                    false,
                );
                self.inherited.push((
                    Look {
                        flags,
                        is_prop,
                        ..look
                    },
                    name,
                ));
            }
        }
    }

    /// Every shader, with its name.
    pub fn all(&self) -> impl Iterator<Item = &(Look, String)> {
        self.inherited.iter().chain(&self.used)
    }

    /// Whether the game lacks something that is drawn.
    pub fn has_own(&self) -> bool {
        let is_own = |(look, name): &(Look, String)| look.is_drawn(self.source) && self.owns(name);
        self.used.iter().any(is_own)
    }

    pub fn owns(&self, name: &str) -> bool {
        name.starts_with(&format!("textures/{}/", self.folder))
    }

    /// The name of a shader that was imported, or that every game has.
    fn stock_name(&self, look: Look) -> Option<String> {
        if look == Look::trigger() {
            return Some("textures/common/trigger".into());
        }
        let means = |flags: Flags, name: &str| (flags.named_surface(name), flags.named_contents());
        let meant = means(look.flags, "");
        let meant = (meant.0 | look.named, meant.1);
        if look.cover == Cover::Unseen {
            let names = ["caulk", "slick", "cushion", "clip", "nodraw"];
            let mut names = names.into_iter().map(|it| format!("textures/common/{it}"));
            return names
                .find(|name| Flags::common(name).is_some_and(|it| means(it, name) == meant));
        }
        let material = look.material(self.source)?;
        let (flags, name) = (imported_flags(material)?, shader::key(&material.name));
        let is_as_imported = means(flags, &name) == meant && name.starts_with("textures/");
        (is_sound(&name) && (is_as_imported || !self.is_for_source)).then_some(name)
    }

    fn own_name(&self, look: Look) -> String {
        let mut name = match look.cover {
            Cover::Unseen => format!("textures/{}/unseen", self.folder),
            Cover::Sky => format!("textures/{}/sky", self.folder),
            Cover::Paint(paint) => self.picture_name(paint),
        };
        let surface = look.flags.named_surface("") | look.named;
        let marks = [
            (Surface::SLICK, "_sl"),
            (Surface::ICY, "_icy"),
            (Surface::NO_WALL_JUMP, "_nowj"),
        ];
        name.extend(
            marks
                .iter()
                .filter(|it| surface.contains(it.0))
                .map(|it| it.1),
        );
        let names = (1..).map(|it| {
            if it == 1 {
                name.clone()
            } else {
                format!("{name}_{it}")
            }
        });
        { names }
            .find(|it| self.all().all(|known| known.1 != *it))
            .unwrap_or_default()
    }

    /// The path of a paint's picture, with no extension.
    pub fn picture_name(&self, paint: Paint) -> String {
        let own = match paint {
            Paint::Material(number) => {
                let name = self.source.materials.get(&number).map_or("", |it| &it.name);
                // With no underscore, no part of it can be taken for a flag.
                let name = word(name.rsplit('/').next().unwrap_or_default(), LONGEST_WORD);
                format!("{}-{number}", name.replace('_', "-"))
            }
            Paint::Colour([red, green, blue]) => format!("{red:02x}{green:02x}{blue:02x}"),
            _ => "missing".into(),
        };
        format!("textures/{}/{own}", self.folder)
    }
}
