use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::*;

/// A floor of 2 by 1 in the order of a strip, and then indices that make a fan of it.
fn buffer() -> Vec<u8> {
    let corners = [0, 0, 0, 2, 0, 0, 0, 0, -1, 2, 0, -1].map(|it| it as f32);
    let corners = corners.into_iter().flat_map(f32::to_le_bytes);
    corners.chain([0, 1, 3, 2]).collect()
}

fn floor() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"name": "road"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 52}],
        "buffers": [{"uri": "the%20floor.bin", "byteLength": 52}],
    })
}

fn read(file: &Value) -> Result<Imported, MapError> {
    let beside = [("the floor.bin", &*buffer()), ("dot.png", DOT)];
    mesh("floor.gltf", file.to_string().as_bytes(), &beside)
}

fn binary(mut file: Value) -> Vec<u8> {
    file["buffers"][0]["uri"] = Value::Null;
    let mut bytes = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, chunk) in [
        (b"JSON", file.to_string().into_bytes()),
        (b"BIN\0", buffer()),
    ] {
        bytes.extend((chunk.len() as u32).to_le_bytes());
        bytes.extend(kind.iter().chain(&chunk));
    }
    bytes
}

#[test]
fn every_container_gives_the_same_model() {
    let beside = read(&floor()).unwrap();
    assert_eq!(areas(&geometry(&beside)), [DVec3::Z; 2]);
    assert_eq!(mesh("floor.glb", &binary(floor()), &[]).unwrap(), beside);
    let mut file = floor();
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        STANDARD.encode(buffer())
    );
    file["buffers"][0]["uri"] = uri.into();
    let text = format!("\u{feff}{file:#}").replace('\n', "\r\n");
    assert_eq!(mesh("floor.gltf", text.as_bytes(), &[]).unwrap(), beside);
}

#[test]
fn nodes_place_a_fan_and_a_mirror_keeps_its_front() {
    let mut file = floor();
    file["meshes"][0]["primitives"][0] =
        json!({"attributes": {"POSITION": 0}, "indices": 1, "mode": 6});
    file["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 5, 0, 1]);
    file["nodes"][1]["scale"] = json!([-3, 1, 1]);
    file["nodes"][1]["rotation"] = json!([0, 1, 0, 0]);
    let read = geometry(&read(&file).unwrap());
    assert_eq!(areas(&read), [DVec3::Z * 3.0; 2]);
    assert!(read.positions.contains(&[16.0, -1.0, 5.0]));
    assert_eq!(read.normals, [[0.0, 0.0, 1.0]; 4]);
}

#[test]
fn materials_keep_their_numbers_and_pictures() {
    let mut file = floor();
    let moved = json!({"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [2, 2]}});
    file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = 2.into();
    file["textures"] = json!([{"source": 0}, {"source": 1}, {"source": 2}]);
    let embedded = format!("data:image/png;base64,{}", STANDARD.encode(DOT));
    file["images"] =
        json!([{"uri": "dot.png"}, {"uri": embedded, "name": "Bumps"}, {"uri": "gone.png"}]);
    file["materials"][0] = json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0.216, 0, 1],
            "baseColorTexture": {"index": 0, "extensions": moved},
            "roughnessFactor": 0.400000006,
            "metallicFactor": 0.25,
        },
        "normalTexture": {"index": 1},
        "emissiveTexture": {"index": 2},
        "emissiveFactor": [0, 0, 1],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 5}},
        "alphaMode": "MASK",
        "doubleSided": true,
    });
    let imported = read(&file).unwrap();
    let expected = Material {
        name: "material 0".into(),
        colour: [255, 128, 0],
        picture: Some("dot.png".into()),
        normal_picture: Some("bumps.png".into()),
        roughness: 0.4,
        metal: 0.25,
        emissive: [0, 0, 255],
        emissive_strength: 5.0,
        see_through: true,
        two_sided: true,
        ..Material::default()
    };
    assert_eq!(material(&imported, 0), &expected);
    assert_eq!(imported.warnings, ["The picture gone.png is missing."]);
    assert_eq!(geometry(&imported).uvs[1], [0.5, 4.25]);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (place, value, cause) in [
        ("/asset/version", json!("1.0"), "glTF 1.0"),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
        ("/nodes/0/children", json!([0]), "inside itself"),
        ("/nodes/1/mesh", json!(7), "no mesh 7"),
        ("/accessors/0/count", json!(u64::MAX), "limit"),
        ("/accessors/0/count", json!(5), "too short"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "past the end"),
    ] {
        let mut file = floor();
        *file.pointer_mut(place).unwrap() = value;
        assert_refused(read(&file), &["floor.gltf", cause]);
    }
    let mut file = floor();
    file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_refused(read(&file), &["KHR_draco_mesh_compression"]);
}

#[test]
fn no_cut_is_accepted_and_no_changed_byte_panics() {
    let file = binary(floor());
    for at in 0..file.len() {
        assert!(mesh("a.glb", &file[..at], &[]).is_err());
        for byte in [b'9', 0xFF] {
            let mut changed = file.clone();
            changed[at] = byte;
            mesh("a.glb", &changed, &[]).ok();
        }
    }
}
