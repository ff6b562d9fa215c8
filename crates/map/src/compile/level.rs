//! An imported level: the faces that its game draws, and unseen solid ones made from its hull.

use chicane_collision::{
    Brush, Patch, Side,
    trace::{self, contents::STOPS_PLAYERS},
};
use chicane_scene::{DVec3, Face, Lightmap, Mesh, Picture, Surface};
use rayon::prelude::*;

use super::{Compiled, skin};
use crate::source::{Batch, Level, Solids, Source, Visual, limits};

/// How far the solid faces of a patch may stray from it, in the level's units.
const TOLERANCE: f64 = 2.0;
/// A side that is thinner than this is what rounding left of a bevel.
const SLIVER: f64 = 0.02;

/// A convex polygon, anticlockwise from its front.
type Polygon = (Vec<DVec3>, Surface);

pub(super) fn compile(source: &Source, level: &Level) -> Compiled {
    let visual = || Visual::read(source.files.get(&level.visual)?).ok();
    let (visual, solids) = rayon::join(visual, || source.solids(level));
    let (visual, solids) = (visual.unwrap_or_default(), solids.unwrap_or_default());
    let inline = source.entities.values().filter_map(|entity| {
        let inline = entity.inline.filter(|it| it.model > 0)?;
        let offset = entity.position - inline.anchor;
        Some((inline.model, offset, inline.drawn, inline.solid))
    });
    let models = [(0, DVec3::ZERO, true, true)].into_iter().chain(inline);
    let models = Vec::from_iter(models.take(limits::ITEMS));

    let (mut mesh, mut light) = (Mesh::default(), Lightmap::default());
    let has_room = |mesh: &Mesh| mesh.faces.len().max(mesh.positions.len()) < limits::LEVEL_FACES;
    for &(model, offset, ..) in models.iter().filter(|it| it.2) {
        for batch in visual.batches.iter().filter(|it| it.model == model) {
            let slot = level.materials.get(batch.slot as usize).copied();
            let material = slot.and_then(|it| source.materials.get(&it));
            if material.is_none_or(|it| it.drawn && !it.sky) && has_room(&mesh) {
                let mut face = skin::painted(source, slot);
                face.flags = material.map_or(Surface::empty(), |it| it.surface);
                add_batch(&mut mesh, &mut light, batch, offset, face);
            }
        }
    }
    let mut unseen = skin::painted(source, None);
    unseen.drawn = false;
    let (brushes, patches) = polygons(&solids);
    for &(model, offset, ..) in models.iter().filter(|it| it.3) {
        let model = solids.hull.models.get(model as usize);
        let Some(model) = model.filter(|_| has_room(&mesh)) else {
            continue;
        };
        let shapes = (model.brushes.of(&brushes).iter()).chain(model.patches.of(&patches));
        (shapes.flatten()).for_each(|it| add_polygon(&mut mesh, it, offset, unseen));
    }
    light.uvs.resize(mesh.positions.len(), [-1.0; 2]);
    light.colours.resize(mesh.positions.len(), [255; 3]);
    let file = (level.lightmap.as_ref()).and_then(|name| source.files.get_key_value(name));
    light.picture = file.map(|(name, bytes)| Picture::new(name, bytes.clone()));
    mesh.lightmap = Some(light);
    Compiled {
        mesh: skin::finished(mesh),
        ..Compiled::default()
    }
}

fn widened(vector: [f32; 3]) -> DVec3 {
    vector.map(f64::from).into()
}

fn add_batch(mesh: &mut Mesh, light: &mut Lightmap, batch: &Batch, offset: DVec3, mut face: Face) {
    let first = mesh.positions.len() as u32;
    for vertex in &batch.vertices {
        mesh.positions.push(widened(vertex.position) + offset);
        mesh.normals.push(vertex.normal);
        light.uvs.push(vertex.lightmap);
        light.colours.push(vertex.colour);
    }
    face.corner_count = 3;
    for triangle in &batch.triangles {
        for (corner, &vertex) in triangle.iter().enumerate() {
            face.corners[corner] = first + vertex;
            face.uv[corner] = batch.vertices[vertex as usize].uv;
        }
        mesh.faces.push(face);
    }
}

/// Twice a polygon's area, along its normal.
fn area(outline: &[DVec3]) -> DVec3 {
    let edges = outline.windows(2);
    (edges.map(|it| (it[0] - outline[0]).cross(it[1] - outline[0]))).sum()
}

fn add_polygon(mesh: &mut Mesh, (outline, surface): &Polygon, offset: DVec3, unseen: Face) {
    let (first, count) = (mesh.positions.len() as u32, outline.len() as u32);
    let normal = area(outline).normalize_or(DVec3::Z);
    (mesh.positions).extend(outline.iter().map(|&it| it + offset));
    (mesh.normals).resize(mesh.positions.len(), normal.as_vec3().into());
    let mut face = skin::solid(unseen, surface.on_slope(normal.z));
    for next in (1..count - 1).step_by(2) {
        face.corner_count = (count - next + 1).min(4) as u8;
        face.corners = [0, next, next + 1, (next + 2) % count].map(|it| first + it);
        mesh.faces.push(face);
    }
}

/// The solid faces of each brush, and of each patch.
fn polygons(solids: &Solids) -> (Vec<Vec<Polygon>>, Vec<Vec<Polygon>>) {
    let brushes = solids.hull.brushes.par_iter();
    let patches = solids.hull.patches.iter().zip(&solids.patches);
    // A few control points can stand for very many triangles.
    let mut room = limits::LEVEL_FACES / 2;
    let while_there_is_room = |(patch, &surface): (&trace::Patch, &Surface)| {
        let polygons = (room > 0).then(|| patch_polygons(patch, surface));
        let polygons = polygons.unwrap_or_default();
        room = room.saturating_sub(polygons.len());
        polygons
    };
    rayon::join(
        || brushes.map(|it| brush_polygons(solids, it)).collect(),
        || patches.map(while_there_is_room).collect(),
    )
}

fn brush_polygons(solids: &Solids, brush: &trace::Brush) -> Vec<Polygon> {
    if brush.contents & STOPS_PLAYERS == 0 {
        return Vec::new();
    }
    let sides = brush.sides.of(&solids.hull.sides);
    let plane = |index: usize| solids.hull.planes[sides[index].plane as usize];
    let ends = |first: usize| widened([0, 2, 4].map(|it| plane(first + it).distance));
    let (middle, reach) = (
        (ends(1) - ends(0)) / 2.0,
        (ends(0) + ends(1)).length() + 1.0,
    );
    let side = |(index, &surface): (usize, &Surface)| {
        let (normal, distance) = (widened(plane(index).normal), plane(index).distance);
        let height = (normal.dot(middle) - f64::from(distance)) / normal.length_squared();
        let right = DVec3::AXES[normal.abs().min_position()].cross(normal) * reach;
        let points = [DVec3::ZERO, right, normal.cross(right)];
        let points = points.map(|it| middle - normal * height + it);
        Side { points, surface }
    };
    let surfaces = brush.sides.of(&solids.sides);
    let sides = surfaces.iter().enumerate().map(side).collect();
    let is_wide = |(outline, _): &Polygon| {
        let around: f64 = outline.windows(2).map(|it| it[0].distance(it[1])).sum();
        area(outline).length() > SLIVER * around && around < 8.0 * reach
    };
    let outlines = Brush { sides }.polygons().into_iter();
    outlines.zip(surfaces.to_vec()).filter(is_wide).collect()
}

fn patch_polygons(patch: &trace::Patch, surface: Surface) -> Vec<Polygon> {
    if patch.contents & STOPS_PLAYERS == 0 {
        return Vec::new();
    }
    let patch = Patch {
        width: patch.width,
        points: patch.points.iter().copied().map(widened).collect(),
        surface,
    };
    let sheet = patch.tessellate(TOLERANCE);
    let outline = |corners: [u32; 3]| corners.map(|it| sheet.positions[it as usize]).to_vec();
    (sheet.triangles.iter().map(|it| (outline(it.0), it.1))).collect()
}
