//! A map's physically based materials, in glTF's terms.

use chicane_scene::{Material, Picture};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use crate::object::Corner;

pub(super) fn has_pictures(material: &Material) -> bool {
    let Material {
        picture,
        normal_picture,
        emissive_picture,
        roughness_metal_picture,
        ..
    } = material;
    [
        picture,
        normal_picture,
        emissive_picture,
        roughness_metal_picture,
    ]
    .iter()
    .any(|it| it.is_some())
}

/// Adds to a material that has its name and colour. `index` numbers a picture as a texture.
pub(super) fn describe<'a>(
    material: &'a Material,
    described: &mut Value,
    mut index: impl FnMut(&'a Picture) -> usize,
) {
    let mut set = |owner: &mut Value, name: &str, picture: &'a Option<Picture>| {
        if let Some(picture) = picture.as_ref().filter(|it| it.texture().is_ok()) {
            owner[name] = json!({"index": index(picture)});
        }
    };
    let surface = &mut described["pbrMetallicRoughness"];
    surface["roughnessFactor"] = json!(material.roughness);
    surface["metallicFactor"] = json!(material.metal);
    set(surface, "baseColorTexture", &material.picture);
    set(
        surface,
        "metallicRoughnessTexture",
        &material.roughness_metal_picture,
    );
    set(described, "normalTexture", &material.normal_picture);
    set(described, "emissiveTexture", &material.emissive_picture);

    let strength = material.emissive.into_iter().fold(1.0, f32::max);
    described["emissiveFactor"] = json!(material.emissive.map(|it| it / strength));
    if strength > 1.0 {
        described["extensions"]["KHR_materials_emissive_strength"] =
            json!({"emissiveStrength": strength});
    }
    if material.gloss > 0.0 {
        described["extensions"]["KHR_materials_clearcoat"] =
            json!({"clearcoatFactor": material.gloss});
    }
}

/// The way that a face's picture runs to the right at a corner, and whether it is mirrored.
pub(super) fn tangent(face: &[Corner], corner: &Corner) -> [f32; 4] {
    let normal = corner.normal.unwrap_or(DVec3::Y);
    let uv = |corner: &Corner| DVec2::from(corner.uv.map(f64::from));
    let [(a, a_uv), (b, b_uv)] =
        [&face[1], &face[2]].map(|it| (it.position - face[0].position, uv(it) - uv(&face[0])));
    let turn = a_uv.perp_dot(b_uv).signum();
    let right = ((a * b_uv.y - b * a_uv.y) * turn).reject_from_normalized(normal);
    let right = right.normalize_or(normal.any_orthonormal_vector());
    // v runs down the picture, so one that is not mirrored turns clockwise.
    right.extend(-turn).as_vec4().into()
}
