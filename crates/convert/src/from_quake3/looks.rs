//! Materials, from shaders and the pictures that they name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_map::{
    Source,
    source::{Material, limits},
};
use chicane_quake3::{
    pk3::Files,
    shader::{self, Flags, Lighting, Shader, surface},
};
use chicane_scene::{Surface, Texture};
use glam::DVec2;
use rayon::prelude::*;

use super::{sky, some_of};

/// The file that stands for every picture that is missing.
const PLACEHOLDER: &str = "missing.png";
const PLACEHOLDER_SIDE: u32 = 128;
/// At Radiant's usual scale.
const PIXELS_PER_METRE: f64 = 64.0;
/// The most that is read of scripts, and of pictures. The map must still fit its file.
const SCRIPT_BYTES: u64 = 64 << 20;
const PICTURE_BYTES: u64 = 320 << 20;
const PICTURES: usize = limits::FILES / 2;

/// The game's files, with all their shaders.
pub(super) struct Library<'a> {
    files: &'a Files,
    shaders: BTreeMap<String, Shader>,
}

/// A shader that a map names.
pub(super) struct Wanted {
    pub name: String,
    /// Those of a compiled map, which may differ from its script's.
    pub flags: Option<Flags>,
    /// Whether any face has it.
    pub is_used: bool,
}

/// A picture's file, and its size in pixels.
#[derive(Clone)]
struct Found {
    name: String,
    bytes: Arc<[u8]>,
    pixels: DVec2,
}

/// A shader as one of the map's materials.
pub(super) struct Look {
    pub material: u32,
    pub flags: Flags,
    pub surface: Surface,
    pub is_drawn: bool,
    pub lighting: Lighting,
    /// The size that its texture coordinates are measured by.
    pub pixels: DVec2,
}

/// As many of some files as fit in a number of bytes.
fn within<'a>(files: &Files, paths: impl IntoIterator<Item = &'a str>, most: u64) -> Vec<&'a str> {
    let mut left = most;
    let fits = |path: &&str| {
        let rest = files.size(path).and_then(|size| left.checked_sub(size));
        rest.map(|rest| left = rest).is_some()
    };
    paths.into_iter().filter(fits).collect()
}

impl<'a> Library<'a> {
    pub fn new(files: &'a Files) -> Self {
        let latest_first = within(files, files.scripts().into_iter().rev(), SCRIPT_BYTES);
        let read = |path| shader::read(&files.read(path).ok().flatten().unwrap_or_default());
        let all: Vec<Shader> = latest_first.into_par_iter().flat_map_iter(read).collect();
        let shaders = all.into_iter().rev().map(|it| (it.name.clone(), it));
        Self {
            files,
            shaders: shaders.collect(),
        }
    }

    fn path(&self, picture: &str) -> Option<String> {
        let mut paths = ["tga", "jpg", "png", "jpeg"].into_iter();
        paths.find_map(|extension| {
            let path = format!("{picture}.{extension}");
            self.files.size(&path).map(|_| path)
        })
    }

    /// A picture's texels, by its name without an extension.
    pub fn texture(&self, picture: &str) -> Option<Texture> {
        Texture::from_file(&self.files.read(&self.path(picture)?).ok()??).ok()
    }

    /// A name with no script stands for the picture of that name.
    fn shader(&self, wanted: &Wanted) -> Shader {
        let name = shader::key(&wanted.name);
        let mut shader = self.shaders.get(&name).cloned().unwrap_or_else(|| {
            let mut plain = Shader::default();
            plain.flags = Flags::common(&name).unwrap_or_default();
            (plain.has_stages, plain.lighting) = (true, Lighting::Lightmap);
            plain.picture = Some(name);
            plain
        });
        shader.flags = wanted.flags.unwrap_or(shader.flags);
        shader.is_sky |= shader.flags.surface & surface::SKY != 0;
        shader.has_stages &= shader.flags.surface & surface::NO_DRAW == 0;
        shader
    }

    /// Those of some pictures that are there and can be read. None is decoded.
    fn read(&self, pictures: BTreeSet<&String>) -> BTreeMap<String, Found> {
        let paths = Vec::from_iter(pictures.into_iter().filter_map(|it| self.path(it)));
        let paths = paths.iter().map(String::as_str).take(PICTURES);
        let read = |path: &str| {
            let bytes: Arc<[u8]> = self.files.read(path).ok()??.into();
            let pixels = Texture::size_in(&bytes).ok()?.map(f64::from).into();
            let name = file_name(path);
            let found = Found {
                name,
                bytes,
                pixels,
            };
            Some((shader::key(path), found))
        };
        let paths = within(self.files, paths, PICTURE_BYTES);
        paths.into_par_iter().filter_map(read).collect()
    }

    /// Adds a material for each shader, with its pictures, and takes the sky from the first that is one.
    pub fn add(&self, source: &mut Source, wanted: &[Wanted], lost: &mut Vec<String>) -> Vec<Look> {
        let shaders = Vec::from_iter(wanted.iter().map(|it| self.shader(it)));
        let used = || (wanted.iter().zip(&shaders)).filter(|it| it.0.is_used);
        let pictures = used()
            .filter(|it| it.1.has_stages)
            .flat_map(|(wanted, it)| {
                // Only a source is measured by the editor's picture.
                let is_there = it
                    .picture
                    .as_ref()
                    .is_some_and(|it| self.path(it).is_some());
                let is_needed = wanted.flags.is_none() || !is_there;
                let editor = it.editor_picture.iter().filter(move |_| is_needed);
                it.picture.iter().chain(&it.glow).chain(editor)
            });
        let found = self.read(pictures.collect());
        let find = |picture: &Option<String>| found.get(picture.as_ref()?);

        let (mut looks, mut missing) = (Vec::new(), Vec::new());
        for (wanted, shader) in wanted.iter().zip(&shaders) {
            let picture = find(&shader.picture).or(find(&shader.editor_picture));
            let measure = find(&shader.editor_picture).or(picture);
            let pixels = measure.map_or(DVec2::splat(PLACEHOLDER_SIDE.into()), |it| it.pixels);
            let mut material = material(&wanted.name, shader, pixels);
            let is_drawn = wanted.is_used && material.drawn && !material.sky;
            if is_drawn && shader.picture.is_some() {
                missing.extend(picture.is_none().then(|| wanted.name.clone()));
                let kept = picture.map(|it| keep(source, it));
                material.picture = kept.or_else(|| Some(PLACEHOLDER.into()));
            }
            if let Some(glow) = find(&shader.glow).filter(|_| is_drawn) {
                (material.emissive, material.emissive_picture) =
                    ([255; 3], Some(keep(source, glow)));
            }
            looks.push(Look {
                surface: material.surface,
                material: source.add_material(material),
                flags: shader.flags,
                is_drawn,
                lighting: shader.lighting.clone(),
                pixels,
            });
        }
        if let Some((_, shader)) = used().find(|it| it.1.is_sky) {
            let clouds = find(&shader.picture).map(|it| keep(source, it));
            sky::paint(&mut source.environment, self, shader, clouds);
        }
        if !missing.is_empty() {
            source.files.insert(PLACEHOLDER.into(), placeholder());
            lost.push(format!(
                "A placeholder stands for the missing textures: {}. Put the pk3s that hold them beside this file, or name the game's folder with Find Quake 3 textures or --data.",
                some_of(&missing)
            ));
        }
        looks
    }
}

fn material(name: &str, shader: &Shader, pixels: DVec2) -> Material {
    let flags = shader.flags;
    Material {
        name: name.into(),
        size: (pixels / PIXELS_PER_METRE).into(),
        see_through: shader.see_through,
        two_sided: shader.two_sided,
        blend: shader.blend,
        sky: shader.is_sky,
        drawn: shader.has_stages || shader.is_sky,
        solid: flags.named_contents().is_some_and(|it| it.stops_cars()),
        surface: flags.named_surface(name),
        game_flags: Some([flags.surface, flags.contents]),
        ..Material::default()
    }
}

fn keep(source: &mut Source, found: &Found) -> String {
    source.files.insert(found.name.clone(), found.bytes.clone());
    found.name.clone()
}

/// A name that any system takes, and that no other path gives.
fn file_name(path: &str) -> String {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    let own = stem.rsplit('/').next().unwrap_or(stem);
    let own = own.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    let hash = chicane_scene::hash(path.as_bytes());
    format!("{own:.64}-{hash:.8}.{extension}")
}

/// Grey squares, light enough to show the lightmap.
fn placeholder() -> Arc<[u8]> {
    let side = PLACEHOLDER_SIDE;
    let mut texture = Texture::default();
    (texture.width, texture.height) = (side, side);
    for at in 0..side * side {
        let grey = [176, 150][((at % side * 2 / side + at / side * 2 / side) % 2) as usize];
        texture.rgba.extend([grey, grey, grey, 255]);
    }
    texture.to_png().unwrap_or_default().into()
}
