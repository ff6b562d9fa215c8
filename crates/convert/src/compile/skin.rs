//! What a material comes to in POD: one picture or colour, with the hue of its light folded in.

use std::collections::BTreeMap;

use chicane_scene::{Face, Id, Material, Paint, Picture, Scene, Texture, to_linear};
use glam::{Vec3, Vec4};

use super::{polygon::Look, srgb};

/// The parts of a material that POD can show.
#[derive(Clone)]
pub(super) struct Skin<'a> {
    /// The first material that came to it.
    pub material: Option<Id>,
    pub name: &'a str,
    pub picture: Option<&'a Texture>,
    pub glow_picture: Option<&'a Texture>,
    pub see_through: bool,
    colour: Vec3,
    glow: Vec3,
    frost: f32,
    /// The mean light on its faces, in linear red, green and blue.
    pub light: Vec3,
}

/// The skins in use. Materials that look alike share one.
pub(super) struct Skins<'a> {
    scene: &'a Scene,
    pub list: Vec<Skin<'a>>,
    by_paint: BTreeMap<Paint, (usize, Option<u8>)>,
}

pub(super) fn brightness(light: Vec3) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// An opaque texel, which must not be the black that makes a hole.
pub(super) fn opaque(light: Vec3) -> [u8; 3] {
    match srgb::levels(light.into()) {
        [0, 0, 0] => [1; 3],
        colour => colour,
    }
}

/// The number after a word in a name, as in `page_3_road_surface_2`.
pub(super) fn number_after<T: std::str::FromStr>(word: &str, name: &str) -> Option<T> {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    words
        .skip_while(|it| !it.eq_ignore_ascii_case(word))
        .nth(1)?
        .parse()
        .ok()
}

impl<'a> Skins<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            list: Vec::new(),
            by_paint: BTreeMap::new(),
        }
    }

    /// The materials that some face has.
    pub fn materials(&self) -> impl Iterator<Item = &'a Material> + Clone {
        let all = self.scene.materials.iter();
        all.filter(|it| self.by_paint.contains_key(&Paint::Material(*it.0)))
            .map(|it| it.1)
    }

    pub fn look(&mut self, face: &Face) -> Look {
        let material = match face.paint {
            Paint::Material(number) => self.scene.materials.get(&number),
            _ => None,
        };
        let (index, surface) = *self.by_paint.entry(face.paint).or_insert_with(|| {
            let skin = Skin::new(face.paint, material);
            let known = self.list.iter().position(|it| it.looks_like(&skin));
            let index = known.unwrap_or(self.list.len());
            self.list.extend(known.is_none().then_some(skin));
            (
                index,
                material.and_then(|it| number_after("surface", &it.name)),
            )
        });
        Look {
            skin: face.drawn.then_some(index),
            two_sided: face.two_sided,
            see_through: face.drawn && self.list[index].see_through,
            collision: face.collision,
            surface: surface.unwrap_or(face.surface),
        }
    }
}

impl<'a> Skin<'a> {
    fn new(paint: Paint, material: Option<&'a Material>) -> Self {
        let colour = match paint {
            Paint::Colour(colour) => colour,
            _ => material.map_or([168; 3], |it| it.colour),
        };
        let decoded = |picture: &'a Option<Picture>| picture.as_ref()?.texture().ok();
        let picture = material.and_then(|it| decoded(&it.picture));
        let glow = material.map_or(Vec3::ZERO, |it| it.emissive.into());
        let glowing = material.filter(|_| glow != Vec3::ZERO);
        Self {
            material: match paint {
                Paint::Material(number) => Some(Id::Material(number)),
                _ => None,
            },
            name: material.map_or("", |it| &it.name),
            picture,
            glow_picture: glowing.and_then(|it| decoded(&it.emissive_picture)),
            see_through: picture.is_some() && material.is_some_and(|it| it.see_through),
            colour: colour.map(to_linear).into(),
            glow,
            frost: material.map_or(0.0, |it| it.frost),
            light: Vec3::ONE,
        }
    }

    fn looks_like(&self, other: &Self) -> bool {
        let numbers = |it: &Self| (it.colour, it.glow, it.frost, it.see_through);
        numbers(self) == numbers(other)
            && (self.picture, self.glow_picture) == (other.picture, other.glow_picture)
    }

    pub fn has_picture(&self) -> bool {
        self.picture.or(self.glow_picture).is_some()
    }

    /// How bright the light is that its texels are painted in. A glow is added to the lit colour,
    /// so for that the light has to be about right.
    fn exposure(&self) -> f32 {
        match self.glow == Vec3::ZERO {
            true => 1.0,
            false => brightness(self.light).max(0.01),
        }
    }

    /// What to multiply colours by on a sector: vertex light has no hue, so the texels take it.
    pub fn tint(&self) -> Vec3 {
        let light = self.light + 1e-4;
        light / brightness(light) * self.exposure()
    }

    /// A texel, from those of its two pictures, in `light`.
    pub fn texel(&self, picture: Vec4, glow: Vec4, light: Vec3) -> [u8; 3] {
        if self.see_through && picture.w < 0.5 {
            return [0; 3];
        }
        let colour = self.colour * picture.truncate() / picture.w.max(1e-3);
        let frosted = colour.lerp(Vec3::new(0.75, 0.82, 0.9), self.frost * 0.6);
        opaque(frosted * light + self.glow * glow.truncate())
    }

    /// The vertex light at which its texels look as they do in this light. POD multiplies sRGB.
    pub fn vertex_light(&self, light: Vec3) -> u8 {
        // Pictures are darker than white, and little of a glowing one glows.
        let share = |picture: Option<_>, mean: f32| picture.map_or(1.0, |_| mean);
        let colour = brightness(self.colour) * share(self.picture, 0.3) + 1e-4;
        let glow = brightness(self.glow) * share(self.glow_picture, 0.1);
        let ratio = (colour * brightness(light) + glow) / (colour * self.exposure() + glow);
        ((libm::powf(ratio, 1.0 / 2.2) * 64.0).round() as u8).min(127)
    }
}
