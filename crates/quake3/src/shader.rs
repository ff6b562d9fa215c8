//! Shader scripts: what a surface is made of, and roughly how it looks.

mod flags;

pub use chicane_collision::trace::{contents, surface};
use chicane_scene::Blend;
pub use flags::Flags;

use crate::{entities::decode, tokens::Tokens};

/// One shader, cut down to a picture and a way to mix it. Names and paths are in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shader {
    /// Its name, such as `textures/common/caulk`.
    pub name: String,
    /// What its `surfaceparm`s make of it.
    pub flags: Flags,
    /// Whether it draws anything.
    pub has_stages: bool,
    /// The picture that stands for it best.
    pub picture: Option<String>,
    /// The picture that an editor shows, and measures texture coordinates by.
    pub editor_picture: Option<String>,
    /// A picture that is added to it, as on a lamp.
    pub glow: Option<String>,
    /// How it mixes with what lies behind it.
    pub blend: Blend,
    /// Whether clear texels are holes.
    pub see_through: bool,
    /// Whether it shows from behind too.
    pub two_sided: bool,
    /// What lights it.
    pub lighting: Lighting,
    /// Whether it is an opening to the sky.
    pub is_sky: bool,
    /// The start of the names of a sky's six pictures.
    pub sky_box: Option<String>,
}

/// What lights a [`Shader`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// Nothing: it shows as it is painted.
    #[default]
    Full,
    /// The surface's lightmap, or else its vertices.
    Lightmap,
    /// A lightmap that is a file of its own.
    External(String),
    /// The colours of its vertices.
    Vertices,
}

#[derive(Default)]
struct Stage {
    map: String,
    blend: Blend,
    tests_alpha: bool,
    by_vertices: bool,
    is_lightmap: bool,
    is_reflection: bool,
    moves: bool,
}

/// A name as the game looks it up: in lower case, with `/`, and without a picture's extension.
pub fn key(name: &str) -> String {
    let name = name.to_ascii_lowercase().replace('\\', "/");
    let stem = [".tga", ".jpg", ".jpeg", ".png"].map(|it| name.strip_suffix(it));
    stem.into_iter().flatten().next().unwrap_or(&name).into()
}

/// Reads a script. As in the game, what cannot be understood is passed over.
pub fn read(script: &[u8]) -> Vec<Shader> {
    let (mut tokens, mut shaders, mut name) = (Tokens::new(script), Vec::new(), None);
    while let Some(token) = tokens.next() {
        match token.is("{") {
            true => shaders.extend(name.take().map(|name| body(name, &mut tokens))),
            false => name = Some(key(&decode(token))),
        }
    }
    shaders
}

fn body(name: String, tokens: &mut Tokens) -> Shader {
    let mut shader = Shader {
        name,
        ..Shader::default()
    };
    let (mut stages, mut is_in_stage) = (Vec::<Stage>::new(), false);
    while let Some(first) = tokens.next() {
        if first.is("}") && !is_in_stage {
            break;
        }
        if first.is("{") || first.is("}") {
            is_in_stage = first.is("{");
            stages.extend(is_in_stage.then(Stage::default));
            continue;
        }
        let mut words = vec![key(&decode(first))];
        while (tokens.peek()).is_some_and(|it| !(it.starts_line || it.is("{") || it.is("}"))) {
            words.extend(tokens.next().map(|it| key(&decode(it))));
        }
        let words = Vec::from_iter(words.iter().map(String::as_str));
        match stages.last_mut().filter(|_| is_in_stage) {
            Some(stage) => stage.follow(&words),
            None => shader.follow(&words),
        }
    }
    shader.sum_up(&stages);
    shader
}

impl Stage {
    fn follow(&mut self, words: &[&str]) {
        match *words {
            ["map", "$lightmap", ..] | ["tcgen", "lightmap", ..] => self.is_lightmap = true,
            ["map" | "clampmap", map, ..] | ["animmap", _, map, ..] => self.map = map.into(),
            ["blendfunc", ref factors @ ..] => self.blend = blend(factors),
            ["alphafunc", ..] => self.tests_alpha = true,
            ["rgbgen", "vertex" | "exactvertex" | "lightingdiffuse", ..] => self.by_vertices = true,
            ["tcgen", "environment", ..] => self.is_reflection = true,
            ["tcmod", ..] => self.moves = true,
            _ => {}
        }
    }

    fn has_picture(&self) -> bool {
        !self.is_lightmap && !self.map.is_empty() && !self.map.starts_with(['$', '*'])
    }
}

fn blend(factors: &[&str]) -> Blend {
    match *factors {
        [] | ["gl_one" | "gl_src_alpha", "gl_zero", ..] => Blend::Opaque,
        ["filter" | "gl_zero", ..] => Blend::Multiply,
        ["add", ..] | [_, "gl_one" | "gl_one_minus_src_color", ..] => Blend::Add,
        ["gl_dst_color", ..] => Blend::Multiply,
        _ => Blend::Alpha,
    }
}

impl Shader {
    fn follow(&mut self, words: &[&str]) {
        match *words {
            ["surfaceparm", word, ..] => self.flags.add(word),
            ["qer_editorimage", path, ..] => self.editor_picture = Some(path.into()),
            ["cull", "none" | "disable" | "twosided", ..] => self.two_sided = true,
            ["skyparms", sky_box, ..] => {
                self.is_sky = true;
                self.sky_box = (sky_box != "-").then(|| sky_box.into());
            }
            _ => {}
        }
    }

    fn sum_up(&mut self, stages: &[Stage]) {
        self.is_sky |= self.flags.surface & surface::SKY != 0;
        let painted = || stages.iter().filter(|it| it.has_picture());
        // An effect often comes first, and shows through the picture that the shader is named for.
        let is_namesake =
            |it: &&Stage| it.map == self.name || Some(&it.map) == self.editor_picture.as_ref();
        let main = (painted().find(is_namesake))
            .or_else(|| painted().find(|it| !it.is_reflection))
            .or_else(|| painted().chain(stages).next());
        let Some(main) = main else { return };
        self.has_stages = true;
        self.picture = main.has_picture().then(|| main.map.clone());
        let cover = stages.iter().find(|it| it.blend == Blend::Opaque);
        self.blend = cover.map_or(main.blend, |_| Blend::Opaque);
        self.see_through = cover.unwrap_or(main).tests_alpha;
        if self.see_through && self.blend == Blend::Alpha {
            self.blend = Blend::Opaque;
        }
        let glows = |it: &&Stage| it.blend == Blend::Add && !it.is_reflection && !it.moves;
        let glow = painted().find(glows).filter(|_| cover.is_some());
        self.glow = glow.map(|it| it.map.clone());
        self.lighting = match stages.iter().find(|it| it.is_lightmap) {
            Some(stage) if stage.map.is_empty() => Lighting::Lightmap,
            Some(stage) => Lighting::External(stage.map.clone()),
            None if main.by_vertices => Lighting::Vertices,
            None => Lighting::Full,
        };
    }
}
