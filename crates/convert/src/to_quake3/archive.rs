//! What a pk3 holds besides its level: pictures, a shader script and the entry in the menu.

use std::collections::{BTreeMap, BTreeSet};

use chicane_map::Map;
use chicane_quake3::{bsp::contents, pk3};
use chicane_scene::{Blend, Id, Material, Paint, Picture, Scene, to_linear};
use glam::Vec3;

use super::{
    looks::{Cover, Look, Looks, imported_flags},
    losses::{Loss, Losses},
    pictures::Image,
    sky,
};
use crate::ExportError;

/// The longest name of a map whose loading picture still has a path of 63 bytes.
pub(super) const LONGEST_NAME: usize = 48;
const LONGEST_PATH: usize = 63;
/// What an import gives a material whose picture it did not find.
const PLACEHOLDER: &str = "missing.png";
const FROST: Vec3 = Vec3::new(0.78, 0.85, 0.92);

type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn pack(files: &Files) -> Result<Vec<u8>, ExportError> {
    pk3::write(files).map_err(|error| ExportError::Archive(error.cause))
}

/// The entry in the game's menu, and its picture.
pub(super) fn menu(map: &Map, name: &str) -> Result<Files, ExportError> {
    let identity = &map.source().identity;
    let title = String::from_iter(identity.name.chars().take(64));
    let title = title.replace(|it: char| it.is_control() || "\"{}\\;".contains(it), " ");
    let arena =
        format!("{{\nmap \"{name}\"\nlongname \"{title}\"\ntype \"ffa ut_ffa ut_jump\"\n}}\n");
    let mut files = Files::from([(format!("scripts/{name}.arena"), arena.into())]);
    let mut previews = identity.previews.iter();
    if let Some(preview) = previews.find_map(|it| map.picture(it)?.texture().ok()) {
        let (extension, file) = Image::resized(Some(preview), [1024, 512]).encode(false)?;
        files.insert(format!("levelshots/{name}.{extension}"), file);
    }
    Ok(files)
}

/// The pictures and the script of every shader.
pub(super) fn assets(
    looks: &Looks,
    scene: &Scene,
    losses: &mut Losses,
) -> Result<Files, ExportError> {
    let mut writer = Writer {
        looks,
        scene,
        losses,
        files: Files::new(),
        pictures: BTreeMap::new(),
    };
    let (mut script, mut written) = (String::new(), BTreeSet::new());
    for (look, name) in looks.all() {
        if !name.starts_with("textures/common/") && written.insert(name) {
            let lines = writer.shader(*look, name)?;
            script.extend(
                (!lines.is_empty())
                    .then(|| format!("{name}\n{{\n\t{}\n}}\n\n", lines.join("\n\t"))),
            );
        }
    }
    let mut files = writer.files;
    let shows_sky = looks.all().any(|it| it.0.is_sky(looks.source));
    for (suffix, image) in scene
        .atmosphere
        .iter()
        .filter(|_| shows_sky)
        .flat_map(sky::pictures)
    {
        let (extension, file) = image.encode(false)?;
        files.insert(
            format!("env/{}/sky_{suffix}.{extension}", looks.folder),
            file,
        );
    }
    files.insert(format!("scripts/{}.shader", looks.folder), script.into());
    Ok(files)
}

struct Writer<'a> {
    looks: &'a Looks<'a>,
    scene: &'a Scene,
    losses: &'a mut Losses,
    files: Files,
    /// The path of each picture that is written, by its name and whether it keeps its alpha.
    pictures: BTreeMap<(String, bool), String>,
}

fn stage(lines: &[&str]) -> String {
    format!("{{\n\t\t{}\n\t}}", lines.join("\n\t\t"))
}

impl Writer<'_> {
    /// The lines of a shader. It has none if the game's own, or a plain picture, is better.
    fn shader(&mut self, look: Look, name: &str) -> Result<Vec<String>, ExportError> {
        let source = self.looks.source;
        let (is_own, blend) = (self.looks.owns(name), look.blend(source));
        let mut flags = look.flags;
        let is_clear = look.lets_light_through(source) || flags.contents & contents::SOLID == 0;
        flags.contents |= contents::TRANSLUCENT * u32::from(is_clear);
        let mut lines = Vec::from_iter(flags.words().iter().map(|it| format!("surfaceparm {it}")));
        let paint = match look.cover {
            _ if look.is_sky(source) => return Ok([lines, self.sky()].concat()),
            Cover::Paint(paint) if look.is_drawn(source) => paint,
            _ => {
                lines.extend(["surfaceparm nodraw", "qer_trans 0.4"].map(String::from));
                return Ok(lines);
            }
        };
        let mut material = Material::default();
        match paint {
            Paint::Material(number) if self.scene.materials.contains_key(&number) => {
                material = self.scene.materials[&number].clone();
                let pictures = [&material.picture, &material.emissive_picture].into_iter();
                if pictures.flatten().any(|it| it.texture().is_err()) {
                    self.losses.add(Loss::BadPicture, Id::Material(number));
                }
            }
            Paint::Colour(colour) => material.colour = colour,
            _ => material.colour = [255, 0, 255],
        }
        let is_imported = look.material(source).and_then(imported_flags).is_some();
        if is_imported
            && !is_own
            && material
                .picture
                .as_ref()
                .is_none_or(|it| it.name() == PLACEHOLDER)
        {
            return Ok(Vec::new());
        }

        // Under an imported shader's own name, a picture needs no script.
        let keeps_name = !is_own && name.len() + ".jpg".len() <= LONGEST_PATH;
        let stem = if keeps_name {
            name.into()
        } else {
            self.looks.picture_name(paint)
        };
        let picture = self.picture(stem, &material, look.see_through || blend == Blend::Alpha)?;
        let glow = self.glow(self.looks.picture_name(paint) + "-glow", &material)?;
        let is_plain = blend == Blend::Opaque && !look.see_through && !look.two_sided;
        if keeps_name && is_plain && glow.is_none() {
            return Ok(Vec::new());
        }
        lines.insert(0, format!("qer_editorimage {picture}"));
        lines.extend(look.two_sided.then(|| "cull none".into()));
        let map = &*format!("map {picture}");
        let holes: &[_] = if look.see_through {
            &["alphaFunc GE128", "depthWrite"]
        } else {
            &[]
        };
        match blend {
            Blend::Add => lines.push(stage(&[map, "blendFunc add"])),
            Blend::Multiply => lines.push(stage(&[map, "blendFunc filter", "rgbGen identity"])),
            Blend::Alpha => lines.push(stage(&[
                map,
                "blendFunc blend",
                "rgbGen exactVertex",
                "alphaGen identity",
            ])),
            _ if look.is_prop => lines.push(stage(&[&[map, "rgbGen exactVertex"], holes].concat())),
            _ => lines.extend([
                stage(&[&[map, "rgbGen identity"], holes].concat()),
                stage(
                    &[
                        &["map $lightmap", "blendFunc filter", "rgbGen identity"][..],
                        equal(look),
                    ]
                    .concat(),
                ),
            ]),
        }
        let glow = glow.map(|it| format!("map {it}"));
        lines.extend(glow.map(|map| stage(&[&[&map, "blendFunc add"], equal(look)].concat())));
        Ok(lines)
    }

    fn sky(&self) -> Vec<String> {
        let atmosphere = self.scene.atmosphere.clone().unwrap_or_default();
        let (sun, way) = (Vec3::from(atmosphere.sun), atmosphere.to_sun);
        let Vec3 {
            x: red,
            y: green,
            z: blue,
        } = sun / sun.max_element().max(1e-3);
        let [heading, height] = [libm::atan2(way.y, way.x), libm::asin(way.z)].map(f64::to_degrees);
        let [sun, sky] = [sun.max_element() * 150.0, atmosphere.ambient[1] * 200.0];
        let pictures = format!("env/{}/sky", self.looks.folder);
        vec![
            format!("qer_editorimage {pictures}_up.jpg"),
            format!("q3map_sun {red:.2} {green:.2} {blue:.2} {sun:.0} {heading:.0} {height:.0}"),
            format!("q3map_skyLight {sky:.0} 3"),
            format!("skyParms {pictures} - -"),
        ]
    }

    /// Writes a material's colours, and returns the path.
    fn picture(
        &mut self,
        stem: String,
        material: &Material,
        has_alpha: bool,
    ) -> Result<String, ExportError> {
        let is_as_painted = material.colour == [255; 3] && material.frost == 0.0;
        let kept = material
            .picture
            .as_ref()
            .filter(|_| is_as_painted && !self.looks.owns(&stem));
        self.write(stem, has_alpha, kept, || {
            let tint = Vec3::from(material.colour.map(to_linear));
            image(&material.picture).painted(|it| (it * tint).lerp(FROST, material.frost * 0.6))
        })
    }

    fn glow(&mut self, stem: String, material: &Material) -> Result<Option<String>, ExportError> {
        let shine = Vec3::from(material.emissive);
        let glow = || image(&material.emissive_picture).painted(|it| it * shine);
        // The game adds sRGB colours, which would make a faint glow a strong one.
        (shine.max_element() > 0.05)
            .then(|| self.write(stem, false, None, glow))
            .transpose()
    }

    /// `kept` is a file that needs no change, if the game reads its format.
    fn write(
        &mut self,
        stem: String,
        has_alpha: bool,
        kept: Option<&Picture>,
        image: impl FnOnce() -> Image,
    ) -> Result<String, ExportError> {
        if let Some(path) = self.pictures.get(&(stem.clone(), has_alpha)) {
            return Ok(path.clone());
        }
        let kept = kept.and_then(|picture| {
            let is_its_format = |it: &&str| picture.name().ends_with(&format!(".{it}"));
            Some((
                ["jpg", "tga"].into_iter().find(is_its_format)?,
                picture.file().to_vec(),
            ))
        });
        let (extension, file) = kept.map_or_else(|| image().encode(has_alpha), Ok)?;
        let path = format!("{stem}.{extension}");
        self.files.insert(path.clone(), file);
        self.pictures.insert((stem, has_alpha), path.clone());
        Ok(path)
    }
}

fn image(picture: &Option<Picture>) -> Image {
    Image::of(picture.as_ref().and_then(|it| it.texture().ok()))
}

/// What keeps a later stage out of the holes of the first.
fn equal(look: Look) -> &'static [&'static str] {
    if look.see_through {
        &["depthFunc equal"]
    } else {
        &[]
    }
}
