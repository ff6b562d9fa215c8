//! Writes glTF 2.0. A track's materials are unlit, since its light is in its vertices.

mod physical;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chicane_scene::Scene;
use glam::{DAffine3, Vec3};
use serde_json::{Value, json};

use crate::{
    Beside, ExportError,
    material::{Material, picture_bytes, picture_file, texture_name},
    number,
    object::{Corner, Object},
};

const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const UNLIT: &str = "KHR_materials_unlit";

/// How far a stored matrix may be from a turn and a scale, and still count as those.
const TOLERANCE: f64 = 1e-3;

/// A `.gltf` if it may have files beside it, and otherwise a `.glb`.
pub(crate) fn write(
    scene: &Scene,
    objects: &[Object],
    stem: &str,
    mut beside: Option<&mut Beside>,
) -> Result<Vec<u8>, ExportError> {
    let mut gltf = Gltf {
        scene,
        lists: BTreeMap::new(),
        buffer: Vec::new(),
        materials: Vec::new(),
        shapes: HashMap::new(),
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for object in objects {
        let group = match object.drawn {
            true => object.id.kind().plural(),
            false => "invisible",
        };
        groups.entry(group).or_default().push(gltf.node(object));
    }
    let group = |(name, children)| gltf.add("nodes", json!({"name": name, "children": children}));
    let roots: Vec<_> = groups.into_iter().map(group).collect();
    let root = gltf.add("nodes", json!({"name": stem, "children": roots}));
    gltf.add("scenes", json!({"name": stem, "nodes": [root]}));

    let (mut textures, mut pictures, mut extensions) = (Vec::new(), Vec::new(), BTreeSet::new());
    let materials = std::mem::take(&mut gltf.materials);
    for texture in materials.iter().filter_map(|it| it.texture()) {
        number(&mut textures, texture);
    }
    for material in materials {
        let texture = material.texture().map(|it| number(&mut textures, it));
        let mut described = describe(material, scene, texture);
        if let Some(material) = material.of_map(scene) {
            physical::describe(material, &mut described, |it| {
                textures.len() + number(&mut pictures, it)
            });
        }
        let used = described["extensions"].as_object().into_iter();
        extensions.extend(used.flat_map(|it| it.keys().cloned()));
        gltf.add("materials", described);
    }
    let mut images = Vec::new();
    for texture in textures {
        let (name, png) = (
            texture_name(scene, texture),
            scene.textures[texture as usize].to_png()?,
        );
        images.push((format!("{name}.png"), "image/png", png, CLAMP_TO_EDGE));
    }
    for picture in pictures {
        let (file, bytes) = (picture_file(picture), picture_bytes(picture)?);
        images.extend(file.map(|(name, media)| (name, media, bytes, REPEAT)));
    }
    let mut samplers = Vec::new();
    for (name, media_type, bytes, wrap) in images {
        let bare = name.rsplit_once('.').map(|it| it.0);
        let mut image = json!({"name": bare, "mimeType": media_type});
        if let Some(beside) = &mut beside {
            let file = format!("{stem}_{name}");
            image["uri"] = json!(file);
            if beside.iter().all(|it| it.0 != file) {
                beside.push((file, bytes));
            }
        } else {
            image["bufferView"] = json!(gltf.view(&bytes, None));
        }
        let (source, sampler) = (gltf.add("images", image), number(&mut samplers, wrap));
        gltf.add("textures", json!({"source": source, "sampler": sampler}));
    }
    for wrap in samplers {
        gltf.add("samplers", json!({"wrapS": wrap, "wrapT": wrap}));
    }
    if !gltf.buffer.is_empty() {
        let mut buffer = json!({"byteLength": gltf.buffer.len()});
        if let Some(beside) = &mut beside {
            let file = format!("{stem}_meshes.bin");
            buffer["uri"] = json!(file);
            beside.push((file, std::mem::take(&mut gltf.buffer)));
        }
        gltf.add("buffers", buffer);
    }
    for name in extensions {
        gltf.add("extensionsUsed", json!(name));
    }

    let mut document = json!({"asset": {"version": "2.0", "generator": "Chicane"}, "scene": 0});
    for (name, list) in gltf.lists {
        document[name] = list.into();
    }
    match beside {
        Some(_) => Ok(format!("{document:#}\n").into_bytes()),
        None => binary(document.to_string().into_bytes(), &gltf.buffer),
    }
}

struct Gltf<'a> {
    scene: &'a Scene,
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    materials: Vec<Material>,
    /// The meshes that nodes may share, by name.
    shapes: HashMap<&'a str, usize>,
}

impl<'a> Gltf<'a> {
    /// Returns the item's index. glTF allows no empty list, so the item's own are left out.
    fn add(&mut self, list: &'static str, mut item: Value) -> usize {
        if let Some(members) = item.as_object_mut() {
            members.retain(|_, value| *value != json!([]) && !value.is_null());
        }
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn node(&mut self, object: &'a Object) -> usize {
        let mut node = json!({"name": object.name, "extras": {"id": object.id}});
        let transform = object.transform;
        let (scale, rotation, translation) = transform.to_scale_rotation_translation();
        let rotation = rotation.normalize();
        let rebuilt = DAffine3::from_scale_rotation_translation(scale, rotation, translation);
        let mesh = if rebuilt.abs_diff_eq(transform, TOLERANCE) {
            node["rotation"] = json!(rotation.to_array());
            if !scale.abs_diff_eq(glam::DVec3::ONE, TOLERANCE) {
                node["scale"] = json!(scale.to_array());
            }
            let known = self.shapes.get(&*object.shape).copied();
            let mesh =
                known.unwrap_or_else(|| self.mesh(object, &object.shape, DAffine3::IDENTITY));
            self.shapes.insert(&object.shape, mesh);
            mesh
        } else {
            // A node cannot shear or collapse its mesh, so it gets a mesh of its own.
            self.mesh(object, &object.name, DAffine3::from_mat3(transform.matrix3))
        };
        (node["mesh"], node["translation"]) = (json!(mesh), json!(translation.to_array()));
        self.add("nodes", node)
    }

    fn mesh(&mut self, object: &Object, name: &str, transform: DAffine3) -> usize {
        let batches = object.batches(transform).into_iter();
        let primitive = |(material, faces): (_, Vec<_>)| self.primitive(material, &faces);
        let primitives: Vec<_> = batches.map(primitive).collect();
        self.add("meshes", json!({"name": name, "primitives": primitives}))
    }

    fn primitive(&mut self, material: Material, faces: &[Vec<Corner>]) -> Value {
        let of_map = material.of_map(self.scene);
        let has_uv = material.texture().is_some() || of_map.is_some_and(physical::has_pictures);
        let has_relief = of_map.is_some_and(|it| it.normal_picture.is_some());
        let mut tangents = Vec::new();
        let (mut vertices, mut known, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
        for face in faces {
            for corner in [0, 1, 2, 0, 2, 3][..3 * (face.len() - 2)]
                .iter()
                .map(|&it| &face[it])
            {
                let uv = has_uv.then(|| corner.uv.map(f32::to_bits));
                let key = (corner.vertex, uv, corner.light.to_bits());
                let index = known.entry(key).or_insert_with(|| {
                    vertices.push(corner);
                    tangents.extend(has_relief.then(|| physical::tangent(face, corner)));
                    vertices.len() as u32 - 1
                });
                indices.extend(index.to_le_bytes());
            }
        }
        let positions = vertices.iter().map(|corner| corner.position.as_vec3());
        let mut accessor =
            self.floats(positions.clone().map(Vec3::into).collect::<Vec<[f32; 3]>>());
        accessor["min"] = json!(positions.clone().fold(Vec3::MAX, Vec3::min).to_array());
        accessor["max"] = json!(positions.fold(Vec3::MIN, Vec3::max).to_array());
        let mut attributes = json!({"POSITION": self.add("accessors", accessor)});

        let normals = vertices
            .iter()
            .map(|it| Some(it.normal?.as_vec3().to_array()));
        let normals: Option<Vec<_>> = normals.collect();
        // A tile has its shade in its vertices, besides its normals.
        let has_light = normals.is_none() || vertices.iter().any(|it| it.light < 1.0);
        let light = has_light.then(|| vertices.iter().map(|it| [linear(it.light); 3]).collect());
        for (name, vectors) in [("NORMAL", normals), ("COLOR_0", light)] {
            if let Some(vectors) = vectors {
                let accessor = self.floats(vectors);
                attributes[name] = json!(self.add("accessors", accessor));
            }
        }
        if has_relief {
            let accessor = self.floats(tangents);
            attributes["TANGENT"] = json!(self.add("accessors", accessor));
        }
        if has_uv {
            let accessor = self.floats(vertices.iter().map(|corner| corner.uv).collect());
            attributes["TEXCOORD_0"] = json!(self.add("accessors", accessor));
        }
        let accessor = json!({
            "bufferView": self.view(&indices, Some(INDICES)),
            "componentType": UNSIGNED_INT,
            "count": indices.len() / 4,
            "type": "SCALAR",
        });
        json!({
            "attributes": attributes,
            "indices": self.add("accessors", accessor),
            "material": number(&mut self.materials, material),
        })
    }

    /// Stores vectors, and describes them as an accessor.
    fn floats<const N: usize>(&mut self, vectors: Vec<[f32; N]>) -> Value {
        let numbers = vectors.as_flattened().iter();
        let bytes: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        json!({
            "bufferView": self.view(&bytes, Some(VERTICES)),
            "componentType": FLOAT,
            "count": vectors.len(),
            "type": format!("VEC{N}"),
        })
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let at = self.buffer.len();
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let view =
            json!({"buffer": 0, "byteOffset": at, "byteLength": bytes.len(), "target": target});
        self.add("bufferViews", view)
    }
}

fn describe(material: Material, scene: &Scene, texture: Option<usize>) -> Value {
    let [red, green, blue] = material.colour(scene).map(linear);
    let colour = [red, green, blue, material.opacity()];
    let mut surface = json!({"baseColorFactor": colour, "metallicFactor": 0});
    if let Some(index) = texture {
        surface["baseColorTexture"] = json!({"index": index});
    }
    let has_holes = material.see_through || material.paint.is_none();
    json!({
        "name": material.name(scene),
        "pbrMetallicRoughness": surface,
        "alphaMode": if has_holes { "MASK" } else { "OPAQUE" },
        "doubleSided": material.two_sided,
        "extensions": scene.atmosphere.is_none().then(|| json!({UNLIT: {}})),
        "extras": {"collision": material.collision.unwrap_or("none"), "surface": material.surface},
    })
}

/// glTF's colours are linear, and a scene's are in sRGB.
fn linear(channel: f32) -> f32 {
    match channel {
        ..=0.04045 => channel / 12.92,
        _ => libm::powf((channel + 0.055) / 1.055, 2.4).min(1.0),
    }
}

fn binary(mut document: Vec<u8>, buffer: &[u8]) -> Result<Vec<u8>, ExportError> {
    document.resize(document.len().next_multiple_of(4), b' ');
    let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, chunk) in [(b"JSON", &*document), (b"BIN\0", buffer)] {
        if !chunk.is_empty() {
            file.extend((chunk.len() as u32).to_le_bytes());
            file.extend(kind.iter().chain(chunk));
        }
    }
    let length = u32::try_from(file.len()).or(Err(ExportError::TooLarge))?;
    file[8..12].copy_from_slice(&length.to_le_bytes());
    Ok(file)
}
