//! The triangles that a compiled level draws.

use std::collections::BTreeMap;

use chicane_map::{
    compile::bezier::Samples,
    source::{Batch, LitVertex, Visual, limits},
};
use chicane_quake3::{
    bsp::{Bsp, Surface, SurfaceKind, Vertex},
    shader::Lighting,
};
use glam::{DVec2, DVec3, Vec2, Vec3};

use super::{
    ImportError,
    lightmaps::{Atlas, Page, brightened},
    looks::{Library, Look},
};

/// How far a patch's triangles may stray from it.
pub(super) const TOLERANCE: f64 = 1.0;
/// The other half of a level's faces is for its collision.
pub(super) const MOST_TRIANGLES: usize = limits::LEVEL_FACES / 2;

fn page<'a>(surface: &Surface, look: &'a Look) -> Option<Page<'a>> {
    match &look.lighting {
        Lighting::Lightmap => usize::try_from(surface.lightmap).ok().map(Page::Own),
        Lighting::External(name) => Some(Page::External(name)),
        _ => None,
    }
}

/// The level's visual, with a slot for each shader, and the file of its lightmap.
pub(super) fn build(
    bsp: &Bsp,
    looks: &[Look],
    library: &Library,
) -> Result<(Visual, Option<Vec<u8>>), ImportError> {
    let look = |surface: &Surface| &looks[surface.shader as usize];
    let drawn = bsp.surfaces.iter().filter(|it| look(it).is_drawn);
    let pages = drawn.filter_map(|it| page(it, look(it)));
    let atlas = Atlas::new(pages.collect(), bsp, library);
    let (mut batches, mut count) = (BTreeMap::new(), 0);
    for (model, found) in (0..).zip(&bsp.models) {
        for surface in found.surfaces.of(&bsp.surfaces) {
            let (slot, look) = (surface.shader, look(surface));
            // Surfaces can share their vertices, so a small file can stand for very many.
            count += 1;
            if look.is_drawn {
                let batch = batches.entry((model, slot)).or_insert_with(|| Batch {
                    model,
                    slot,
                    ..Batch::default()
                });
                count += add(batch, bsp, surface, look, &atlas);
            }
            if count > MOST_TRIANGLES {
                return Err(ImportError::TooMany("triangles", MOST_TRIANGLES));
            }
        }
    }
    let batches = batches.into_values().collect();
    Ok((Visual { batches }, atlas.file()))
}

/// Adds a surface, and returns how many vertices or triangles it has, whichever are more.
fn add(batch: &mut Batch, bsp: &Bsp, surface: &Surface, look: &Look, atlas: &Atlas) -> usize {
    let on_atlas = page(surface, look).and_then(|page| atlas.mapping(page));
    let lit = |vertex: &Vertex| {
        let finite = |pair: [f32; 2]| pair.map(|it| if it.is_finite() { it } else { 0.0 });
        let [red, green, blue, _] = vertex.color;
        let normal = Vec3::from(vertex.normal).try_normalize();
        LitVertex {
            position: vertex.position,
            normal: (normal.unwrap_or(Vec3::from(surface.normal).normalize_or(Vec3::Z))).into(),
            uv: finite(vertex.texture),
            lightmap: (on_atlas.as_ref()).map_or([-1.0; 2], |place| place(finite(vertex.lightmap))),
            colour: match on_atlas.is_some() || look.lighting == Lighting::Full {
                true => [255; 3],
                false => brightened([red, green, blue], 4),
            },
        }
    };
    let vertices = surface.vertices.of(&bsp.vertices).iter().map(lit);
    let (vertices, triangles) = match surface.kind {
        SurfaceKind::FACE | SurfaceKind::TRIANGLES => {
            let triangles = surface.indices.of(&bsp.indices).as_chunks().0.iter();
            let anticlockwise = triangles.map(|&[a, b, c]| [a, c, b]);
            (vertices.collect(), anticlockwise.collect())
        }
        SurfaceKind::PATCH => patch(&Vec::from_iter(vertices), surface.patch_size),
        _ => Default::default(),
    };
    let (first, count) = (
        batch.vertices.len() as u32,
        vertices.len().max(triangles.len()),
    );
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|it| Vec3::from(vertices[it as usize].position));
        (b - a).cross(c - a) != Vec3::ZERO
    };
    let triangles = triangles.into_iter().filter(has_area);
    (batch.triangles).extend(triangles.map(|corners| corners.map(|it| first + it)));
    batch.vertices.extend(vertices);
    count
}

fn patch(controls: &[LitVertex], [width, height]: [u32; 2]) -> (Vec<LitVertex>, Vec<[u32; 3]>) {
    let controls = &controls[..(width * height) as usize];
    let points = Vec::from_iter(controls.iter().map(|it| Vec3::from(it.position).as_dvec3()));
    let samples = Samples::new(&points, width as usize, TOLERANCE);
    let vertices = samples.iter().map(|sample| {
        let pair = |of: fn(&LitVertex) -> [f32; 2]| {
            let blended: DVec2 = sample.blend(|at| Vec2::from(of(&controls[at])).as_dvec2());
            blended.as_vec2().into()
        };
        let colour = sample.blend(|at| DVec3::from(controls[at].colour.map(f64::from)));
        LitVertex {
            position: sample.position().as_vec3().into(),
            normal: sample.normal().as_vec3().into(),
            uv: pair(|it| it.uv),
            lightmap: pair(|it| it.lightmap),
            colour: colour.to_array().map(|it| (it + 0.5) as u8),
        }
    });
    (vertices.collect(), samples.triangles().collect())
}
