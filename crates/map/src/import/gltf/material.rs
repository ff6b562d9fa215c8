//! glTF's materials, which are a map's but for their linear colours.

use std::collections::BTreeMap;

use chicane_scene::{Surface, to_srgb};
use glam::{DAffine2, DVec2};
use serde_json::Value;

use super::{
    data::{self, Data},
    schema::item,
};
use crate::{
    import::{
        builder::{Builder, share},
        names, presets,
    },
    source::Material,
};

const MAX_EMISSIVE_STRENGTH: f64 = 100.0;

/// How a material's pictures lie on its faces. All follow that of the base colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Mapping {
    /// Which of the vertices' texture coordinates.
    pub set: u64,
    pub transform: DAffine2,
}

/// The name in the map of each image that has been read, unless it was left out.
type Images = BTreeMap<usize, Option<String>>;

pub(super) fn read(
    data: &Data,
    number: Option<usize>,
    images: &mut Images,
    builder: &mut Builder,
) -> Result<(Material, Mapping), String> {
    let Some(number) = number else {
        let mut plain = presets::named("default");
        plain.colour = [200; 3];
        return Ok((plain, Mapping::default()));
    };
    let json = item(&data.root.materials, number, "material")?;
    let (surface, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
    let unnamed = format!("material {number}");
    let mut material = presets::named(json["name"].as_str().unwrap_or(&unnamed));

    let colour = |factor: &Value, plain| {
        [0, 1, 2].map(|at| to_srgb(factor[at].as_f64().unwrap_or(plain) as f32))
    };
    material.colour = colour(&surface["baseColorFactor"], 1.0);
    material.emissive = colour(&json["emissiveFactor"], 0.0);
    let strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
    material.emissive_strength = strength.map_or(1.0, |it| it.clamp(0.0, MAX_EMISSIVE_STRENGTH));
    material.roughness = surface["roughnessFactor"].as_f64().map_or(1.0, share);
    material.metal = surface["metallicFactor"].as_f64().map_or(1.0, share);
    let coat = &extensions["KHR_materials_clearcoat"]["clearcoatFactor"];
    material.gloss = coat.as_f64().map_or(0.0, share);
    material.two_sided = json["doubleSided"] == true;

    let textures = [
        &surface["baseColorTexture"],
        &surface["metallicRoughnessTexture"],
        &json["normalTexture"],
        &json["emissiveTexture"],
    ];
    let [base, roughness, normal, emissive] = textures.map(|it| picture(data, it, images, builder));
    (material.picture, material.roughness_metal_picture) = (base?, roughness?);
    (material.normal_picture, material.emissive_picture) = (normal?, emissive?);
    if !textures[1].is_null() && material.roughness_metal_picture.is_none() {
        // The factor was only meant to scale the picture that is missing.
        material.metal = 0.0;
    }

    if json["alphaMode"] == "MASK" || json["alphaMode"] == "BLEND" {
        material.see_through = material.picture.is_some();
        match surface["baseColorFactor"][3].as_f64().unwrap_or(1.0) {
            ..=0.0 => material.drawn = false,
            1.0.. => {}
            _ => builder.warn(format!(
                "The material {} is partly clear, and is drawn solid.",
                material.name
            )),
        }
    }
    // Chicane's own exports say this.
    match json["extras"]["collision"].as_str() {
        Some("none") => material.solid = false,
        Some(word @ ("road" | "wall")) => {
            material.surface -= Surface::ROAD | Surface::WALL;
            material.surface |= Surface::from_word(word).unwrap_or_default();
        }
        _ => {}
    }
    let first = textures.into_iter().find(|texture| !texture.is_null());
    Ok((material, first.map(mapping).unwrap_or_default()))
}

fn mapping(texture: &Value) -> Mapping {
    let moved = &texture["extensions"]["KHR_texture_transform"];
    let pair = |name: &str, plain| [0, 1].map(|at| moved[name][at].as_f64().unwrap_or(plain));
    let (sin, cos) = libm::sincos(moved["rotation"].as_f64().unwrap_or_default());
    let [across, down] = pair("scale", 1.0);
    let set = moved["texCoord"].as_u64().or(texture["texCoord"].as_u64());
    Mapping {
        set: set.unwrap_or_default(),
        transform: DAffine2::from_cols(
            DVec2::new(cos, -sin) * across,
            DVec2::new(sin, cos) * down,
            pair("offset", 0.0).into(),
        ),
    }
}

fn picture(
    data: &Data,
    texture: &Value,
    images: &mut Images,
    builder: &mut Builder,
) -> Result<Option<String>, String> {
    let Some(index) = texture["index"].as_u64() else {
        return Ok(None);
    };
    let Some(number) = item(&data.root.textures, index as usize, "texture")?.source else {
        builder.warn(format!("Texture {index} has no PNG or JPEG picture."));
        return Ok(None);
    };
    if let Some(known) = images.get(&number) {
        return Ok(known.clone());
    }
    let image = item(&data.root.images, number, "image")?;
    let unnamed = || format!("{}-{number}", names::stem(builder.file));
    let name = image.name.clone().unwrap_or_else(unnamed);
    let picture = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => match data::file_name(uri) {
            Some(file) => builder.picture_file(builder.file, &file),
            None => builder.picture(&name, &data::embedded(uri)?),
        },
        (None, Some(view)) => builder.picture(&name, data.view(view)?),
        (None, None) => return Err(format!("image {number} has no data")),
    };
    Ok(images.entry(number).or_insert(picture).clone())
}
