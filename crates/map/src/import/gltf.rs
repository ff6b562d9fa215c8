//! glTF 2.0, as text or binary. No index or length in the file is trusted.

mod data;
mod material;
mod schema;

use std::collections::{BTreeMap, btree_map::Entry};

use glam::{DAffine3, DMat4, DQuat, DVec2, DVec3};

use super::{
    MAX_FACES,
    builder::{Builder, Corner, too_many_faces},
};
use data::Data;
use material::Mapping;
use schema::{Mesh, Node, Primitive, Root, item};

/// The extensions that a file may require.
const KNOWN: &[&str] = &[
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) fn files(file: &[u8]) -> Vec<String> {
    let root = Root::read(file).map(|it| it.0).unwrap_or_default();
    let buffers = root.buffers.iter().map(|buffer| &buffer.uri);
    let uris = buffers.chain(root.images.iter().map(|image| &image.uri));
    uris.flatten()
        .filter_map(|it| data::file_name(it))
        .collect()
}

pub(super) fn read(file: &[u8], builder: &mut Builder) -> Result<(), String> {
    let (root, chunk) = Root::read(file)?;
    let mut required = root.extensions_required.iter();
    if let Some(name) = required.find(|name| !KNOWN.contains(&name.as_str())) {
        return Err(format!(
            "it needs the glTF extension {name}, which Chicane lacks; export it without that"
        ));
    }
    let mut data = Data::new(&root, chunk, builder)?;
    let (mut slots, mut images) = (BTreeMap::new(), BTreeMap::new());
    let placed = placed_meshes(&root)?;
    let of_mesh = |mesh: &Mesh| {
        let stated = mesh
            .primitives
            .iter()
            .filter_map(|it| stated_triangles(&root, it));
        stated.fold(0, usize::saturating_add)
    };
    let of_meshes = Vec::from_iter(root.meshes.iter().map(of_mesh));
    let triangles = placed.iter().filter_map(|it| of_meshes.get(it.0).copied());
    if triangles.fold(0, usize::saturating_add) > MAX_FACES {
        return Err(too_many_faces());
    }
    for (mesh, transform) in placed {
        for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
            let (slot, mapping) = match slots.entry(primitive.material) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let (material, mapping) =
                        material::read(&data, primitive.material, &mut images, builder)?;
                    *new.insert((builder.material(material)?, mapping))
                }
            };
            let added = add(primitive, transform, slot, mapping, &mut data, builder);
            added.map_err(|cause| format!("mesh {mesh}: {cause}"))?;
        }
    }
    Ok(())
}

/// How many triangles a primitive has, known without reading them.
fn stated_triangles(root: &Root, primitive: &Primitive) -> Option<usize> {
    let positions = *primitive.attributes.get("POSITION")?;
    let count = root
        .accessors
        .get(primitive.indices.unwrap_or(positions))?
        .count;
    match primitive.mode.unwrap_or(TRIANGLES) {
        TRIANGLES => Some(count / 3),
        STRIP | FAN => Some(count.saturating_sub(2)),
        _ => None,
    }
}

/// Each use of a mesh in the file's scene, with where it lies.
fn placed_meshes(root: &Root) -> Result<Vec<(usize, DAffine3)>, String> {
    if root.nodes.is_empty() {
        let meshes = 0..root.meshes.len();
        return Ok(meshes.map(|mesh| (mesh, DAffine3::IDENTITY)).collect());
    }
    let tops = match root.scenes.is_empty() {
        false => item(&root.scenes, root.scene, "scene")?.nodes.clone(),
        true => {
            let mut tops = std::collections::BTreeSet::from_iter(0..root.nodes.len());
            for child in root.nodes.iter().flat_map(|node| &node.children) {
                tops.remove(child);
            }
            Vec::from_iter(tops)
        }
    };
    let mut waiting = Vec::from_iter(tops.iter().rev().map(|&top| (top, DAffine3::IDENTITY)));
    let (mut placed, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some((number, outer)) = waiting.pop() {
        let node = item(&root.nodes, number, "node")?;
        if std::mem::replace(&mut seen[number], true) {
            return Err(format!("node {number} is inside itself or two others"));
        }
        let transform = outer * own_transform(node);
        placed.extend(node.mesh.map(|mesh| (mesh, transform)));
        waiting.extend(node.children.iter().rev().map(|&it| (it, transform)));
    }
    Ok(placed)
}

fn own_transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.and_then(glam::DVec4::try_normalize);
    DAffine3::from_scale_rotation_translation(
        node.scale.unwrap_or(DVec3::ONE),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        node.translation,
    )
}

fn add(
    primitive: &Primitive,
    transform: DAffine3,
    slot: u32,
    mapping: Mapping,
    data: &mut Data,
    builder: &mut Builder,
) -> Result<(), String> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    let attribute = |name: &str| primitive.attributes.get(name).copied();
    data.spend(1)?;
    let Some(positions) = attribute("POSITION").filter(|_| (TRIANGLES..=FAN).contains(&mode))
    else {
        builder.warn("Points and lines are left out.");
        return Ok(());
    };
    if attribute("COLOR_0").is_some() {
        builder.warn("Vertex colours are left out: a map bakes its own light.");
    }
    let positions = data.values::<3>(positions)?;
    let normals = attribute("NORMAL").map(|it| data.values::<3>(it));
    let normals = normals.transpose()?;
    let uvs = attribute(&format!("TEXCOORD_{}", mapping.set)).map(|it| data.values::<2>(it));
    let uvs = uvs.transpose()?;
    let indices = primitive.indices.map(|it| data.values::<1>(it));
    let indices = indices.transpose()?;

    let triangles = stated_triangles(data.root, primitive).unwrap_or(0);
    let is_mirrored = transform.matrix3.determinant() < 0.0;
    let for_normals = transform.matrix3.inverse().transpose();
    let corner = |at: usize| {
        let vertex = indices.as_ref().map_or(at, |it| it[at][0] as usize);
        let normal = normals.as_ref().and_then(|it| it.get(vertex));
        let uv = uvs.as_ref().and_then(|it| it.get(vertex));
        let uv = uv.map(|&it| mapping.transform.transform_point2(DVec2::from(it)));
        Ok::<_, String>(Corner {
            position: transform.transform_point3((*item(&positions, vertex, "vertex")?).into()),
            normal: normal.map(|&it| for_normals * DVec3::from(it)),
            uv: uv.map(|it| it.as_vec2().to_array()),
        })
    };
    for at in 0..triangles {
        let [a, b, c] = match mode {
            TRIANGLES => [3 * at, 3 * at + 1, 3 * at + 2],
            STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
            _ => [0, at + 1, at + 2],
        };
        let (b, c) = if is_mirrored { (c, b) } else { (b, c) };
        builder.face(&[corner(a)?, corner(b)?, corner(c)?], slot)?;
    }
    Ok(())
}
