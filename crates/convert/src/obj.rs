//! Writes Wavefront OBJ, with its material library and pictures.

use std::collections::{BTreeMap, BTreeSet, HashMap, btree_map::Entry};

use chicane_scene::{Scene, Texture};

use crate::{Beside, ExportError, material::texture_name, object::Object, plain};

pub(crate) fn write(
    scene: &Scene,
    objects: &[Object],
    stem: &str,
    beside: &mut Beside,
) -> Result<Vec<u8>, ExportError> {
    let mut text = format!("# Written by Chicane. y is up, in metres.\nmtllib {stem}.mtl\n");
    let (mut materials, mut uvs, mut earlier) = (BTreeSet::new(), HashMap::new(), 0);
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
                }
                faces += "\n";
            }
        }
        text += &faces;
        earlier += vertices.len();
    }

    let (mut library, mut pictures) = (String::from("# Written by Chicane.\n"), BTreeMap::new());
    for material in materials {
        let ([red, green, blue], opacity) = (material.colour(), material.opacity());
        library += &format!("\nnewmtl {}\n", material.name(scene));
        library += &format!("Kd {red} {green} {blue}\nKs 0 0 0\nd {opacity}\nillum 1\n");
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

/// Some programs take opacity from a picture's alpha and some from its colour, so it is in both.
fn mask(texture: &Texture) -> Texture {
    let mut mask = texture.clone();
    for texel in mask.rgba.as_chunks_mut::<4>().0 {
        *texel = [texel[3]; 4];
    }
    mask
}
