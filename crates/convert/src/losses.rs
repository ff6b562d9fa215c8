//! Says what glTF and OBJ cannot hold of a scene.

use std::collections::BTreeMap;

use chicane_scene::{Id, Kind, Scene};

use crate::object::{Object, is_sound};

/// Light this little above 1 is no visible loss. Stock tracks count 65/64 as normal.
const UNSEEN_LIGHT: f32 = 1.02;

pub(crate) fn list(scene: &Scene, objects: &[Object], is_obj: bool) -> Vec<String> {
    let mut things = BTreeMap::from([(Kind::Light, scene.lights.len())]);
    let is_tool = |id: &&Id| matches!(id, Id::Handle(..) | Id::Edge(..) | Id::Side(..));
    for id in scene.markers.keys().filter(|id| !is_tool(id)) {
        *things.entry(id.kind()).or_default() += 1;
    }
    let animations = things.remove(&Kind::Animation).unwrap_or_default();
    things.retain(|_, count| *count > 0);
    let mut left_out: Vec<_> = things.iter().map(|(kind, &it)| kind.counted(it)).collect();
    let others = [
        (scene.sky.clouds.is_some(), "the sky"),
        (scene.atmosphere.is_some(), "the sun and sky"),
        (scene.materials.values().any(|it| it.frost > 0.0), "frost"),
        (
            is_obj && (scene.materials.values()).any(|it| it.roughness_metal_picture.is_some()),
            "pictures of roughness and metal",
        ),
        (!scene.grids.is_empty(), "the rules of the tiles"),
        (scene.sky.horizon.is_some(), "the horizon"),
        (scene.sky.fog_distance.is_some(), "the fog"),
        (
            scene.sectors.iter().any(|it| it.sees.is_some()),
            "visibility lists",
        ),
        (
            scene.routes.iter().any(|it| it.start.is_some()),
            "the rules of the race",
        ),
    ];
    left_out.extend(others.iter().filter(|it| it.0).map(|it| it.1.to_owned()));

    let format = if is_obj { "OBJ" } else { "glTF" };
    let mut lost = Vec::new();
    if !left_out.is_empty() {
        lost.push(format!(
            "Left out of the {format}: {}.",
            left_out.join(", ")
        ));
    }
    let meshes = scene
        .sectors
        .iter()
        .chain(scene.models.iter().map(|it| &it.mesh));
    let broken = meshes
        .flat_map(|mesh| &mesh.faces)
        .filter(|it| !is_sound(it));
    let shapeless = scene.props.iter().filter(|prop| prop.model.is_none());
    let light = scene.sectors.iter().flat_map(|mesh| &mesh.light);
    let faces = objects.iter().flat_map(Object::faces);
    // A map's other models are those of its mesh pieces.
    let unused = (0..scene.models.len() as u32)
        .filter(|_| scene.atmosphere.is_none())
        .filter(|&model| scene.props.iter().all(|prop| prop.model != Some(model)));
    let sentences = [
        (
            Kind::Face,
            broken.count(),
            "Left out for lack of three corners: #.",
        ),
        (
            Kind::Prop,
            shapeless.count(),
            "Left out for lack of a model: #.",
        ),
        (
            Kind::Model,
            unused.count(),
            "Left out because no prop uses them: #.",
        ),
        (
            Kind::Animation,
            animations,
            "Nothing moves: only the first frame is kept of #.",
        ),
        (
            Kind::Sector,
            scene.animated_sectors().len(),
            "Textures and shapes stand still in #.",
        ),
        (
            Kind::Vertex,
            light.filter(|&&light| light > UNSEEN_LIGHT).count(),
            "Vertex colours cannot brighten a texture: light is cut to normal at #.",
        ),
        (
            Kind::Face,
            faces.filter(|face| is_obj && face.two_sided).count(),
            "OBJ has no two-sided faces: only the material's name says so for #.",
        ),
    ];
    for (kind, count, sentence) in sentences {
        if count > 0 {
            lost.push(sentence.replace('#', &kind.counted(count)));
        }
    }
    lost
}
