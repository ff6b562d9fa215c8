//! Writes Wavefront OBJ, with its material library and pictures.

use std::collections::{BTreeMap, BTreeSet, HashMap, btree_map::Entry};

use chicane_scene::{Material, Picture, Scene, Texture};

use crate::{
    Beside, ExportError,
    material::{picture_bytes, picture_file, texture_name},
    object::Object,
    plain,
};

pub(crate) fn write(
    scene: &Scene,
    objects: &[Object],
    stem: &str,
    beside: &mut Beside,
) -> Result<Vec<u8>, ExportError> {
    let mut text = format!("# Written by Chicane. y is up, in metres.\nmtllib {stem}.mtl\n");
    let (mut materials, mut uvs, mut earlier) = (BTreeSet::new(), HashMap::new(), 0);
    let mut normals = HashMap::new();
    for object in objects {
        text += &format!("o {}\n", plain(&object.name));
        let (mut vertices, mut faces) = (HashMap::new(), String::new());
        for (material, batch) in object.batches(object.transform) {
            materials.insert(material);
            faces += &format!("usemtl {}\n", material.name(scene));
            for face in batch {
                faces += "f";
                for corner in face {
                    let (next, light) = (earlier + vertices.len() + 1, corner.light);
                    let vertex = vertices.entry((corner.vertex, light.to_bits()));
                    let vertex = *vertex.or_insert_with(|| {
                        // Five decimals tell any two stored numbers apart. The rest is a colour.
                        let [x, y, z] = corner.position.to_array();
                        text += &format!("v {x:.5} {y:.5} {z:.5} {light} {light} {light}\n");
                        next
                    });
                    let (next, [u, v]) = (uvs.len() + 1, corner.uv);
                    let uv = uvs.entry(corner.uv.map(f32::to_bits)).or_insert_with(|| {
                        text += &format!("vt {u} {}\n", 1.0 - v);
                        next
                    });
                    faces += &format!(" {vertex}/{uv}");
                    if let Some(normal) = corner.normal {
                        let [x, y, z] = normal.to_array();
                        let next = normals.len() + 1;
                        let entry = normals.entry(format!("vn {x:.4} {y:.4} {z:.4}\n"));
                        let normal = entry.or_insert_with_key(|line| {
                            text += line;
                            next
                        });
                        faces += &format!("/{normal}");
                    }
                }
                faces += "\n";
            }
        }
        text += &faces;
        earlier += vertices.len();
    }

    let (mut library, mut pictures) = (String::from("# Written by Chicane.\n"), BTreeMap::new());
    for material in materials {
        let ([red, green, blue], opacity) = (material.colour(scene), material.opacity());
        library += &format!("\nnewmtl {}\n", material.name(scene));
        library += &format!("Kd {red} {green} {blue}\nKs 0 0 0\nd {opacity}\nillum 1\n");
        if let Some(material) = material.of_map(scene) {
            library += &physical(material, stem, &mut pictures)?;
        }
        let Some(number) = material.texture() else {
            continue;
        };
        let maps = [
            ("map_Kd", "", Texture::clone as fn(&_) -> _),
            ("map_d", "_mask", mask),
        ];
        for (map, suffix, picture) in &maps[..1 + usize::from(material.see_through)] {
            let file = format!("{stem}_{}{suffix}.png", texture_name(scene, number));
            library += &format!("{map} {file}\n");
            if let Entry::Vacant(entry) = pictures.entry(file) {
                entry.insert(picture(&scene.textures[number as usize]).to_png()?);
            }
        }
    }
    beside.push((format!("{stem}.mtl"), library.into_bytes()));
    beside.extend(pictures);
    Ok(text.into_bytes())
}

/// The lines that a map's material adds, in the usual extension for physically based materials.
fn physical(
    material: &Material,
    stem: &str,
    pictures: &mut BTreeMap<String, Vec<u8>>,
) -> Result<String, ExportError> {
    let Material {
        roughness,
        metal,
        gloss,
        emissive: [red, green, blue],
        ..
    } = material;
    let mut lines = format!("Pr {roughness}\nPm {metal}\nPc {gloss}\nKe {red} {green} {blue}\n");
    let named = |picture: &Picture| Some(format!("{stem}_{}", picture_file(picture)?.0));
    let maps = [
        ("map_Kd", &material.picture),
        ("map_Ke", &material.emissive_picture),
        ("norm", &material.normal_picture),
    ];
    for (map, picture) in maps {
        let Some(picture) = picture else { continue };
        let Some((file, texture)) = named(picture).zip(picture.texture().ok()) else {
            continue;
        };
        lines += &format!("{map} {file}\n");
        if map == "map_Kd" && material.see_through {
            lines += &format!("map_d {file}_mask.png\n");
            pictures.insert(format!("{file}_mask.png"), mask(texture).to_png()?);
        }
        pictures.insert(file, picture_bytes(picture)?);
    }
    Ok(lines)
}

/// Some programs take opacity from a picture's alpha and some from its colour, so it is in both.
fn mask(texture: &Texture) -> Texture {
    let mut mask = texture.clone();
    for texel in mask.rgba.as_chunks_mut::<4>().0 {
        *texel = [texel[3]; 4];
    }
    mask
}
