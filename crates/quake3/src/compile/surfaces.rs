//! The surfaces that the game draws, within its limits.

use std::collections::HashMap;

use chicane_collision::{Plane, Rooms};
use chicane_scene::{Bounds, DVec3};
use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{
    Corner, Finish, Lit, Patch, Plan, Shapes, Sheet, across,
    charts::{Chart, charts},
    light::{Lighting, stored},
    luxels,
    pages::Pages,
    positions,
};
use crate::bsp::{Bsp, Lightmap, Run, Surface, SurfaceKind, Vertex};

/// About how many luxels a level gets.
const LUXELS: f64 = 400_000.0;
/// The least units between two of them.
const FINEST: f64 = 8.0;
/// The game drops surfaces from a view that has 65,536. With more triangles than this, one
/// surface may hold several planes.
const MANY_TRIANGLES: usize = 60_000;
/// A surface ends when it is this wide, so that it can be culled.
const WIDEST: f64 = 4096.0;
const NO_LIGHTMAP: i32 = -1;
const VERTEX_LIGHT: i32 = -3;

/// A surface, and the box around it in the world.
pub(super) type Drawn = (Surface, Bounds);

/// A triangle that is ready to be written, with its lightmap.
type Painted = (i32, [Vertex; 3]);

pub(super) struct Surfaces<'a> {
    lighting: Option<&'a Lighting<'a>>,
    first_shader: u32,
    pages: Pages,
    /// The units between luxels, for the fourth root of a sheet's area. So wide ground is coarser
    /// than the things that stand on it.
    coarseness: f64,
    keeps_flat: bool,
}

fn area(triangles: &[[Corner; 3]]) -> f64 {
    triangles.iter().map(|it| across(it).length() / 2.0).sum()
}

fn is_two_sided(finish: Finish) -> bool {
    finish.shade.is_some_and(|it| it.two_sided)
}

fn vertex(corner: &Corner, light: Vec3) -> Vertex {
    let [red, green, blue] = stored(light);
    Vertex {
        position: corner.position.as_vec3().into(),
        texture: corner.uv.into(),
        lightmap: [0.0; 2],
        normal: corner.normal.into(),
        color: [red, green, blue, 255],
    }
}

/// A chart on its page.
struct Placed {
    light: Vec<Vec3>,
    size: UVec2,
    page: i32,
    corner: UVec2,
}

impl Placed {
    /// It has a colour too, for players who turn lightmaps off.
    fn vertex(&self, corner: &Corner, place: Vec2) -> Vertex {
        let nearest = place.round().as_uvec2().min(self.size - 1);
        Vertex {
            lightmap: ((self.corner.as_vec2() + place + 0.5) / Lightmap::SIDE as f32).into(),
            ..vertex(
                corner,
                self.light[(nearest.y * self.size.x + nearest.x) as usize],
            )
        }
    }
}

impl<'a> Surfaces<'a> {
    pub fn new(plan: &Plan, bsp: &Bsp, first_shader: u32, lighting: Option<&'a Lighting>) -> Self {
        let sheets = plan.all_shapes().flat_map(|it| &it.sheets);
        let sheets = sheets.filter(|it| it.finish.lit == Lit::Mapped);
        let widths = sheets.clone().map(|it| area(&it.triangles).sqrt());
        Self {
            lighting,
            first_shader,
            pages: Pages::after(bsp),
            coarseness: (widths.sum::<f64>() / LUXELS).sqrt(),
            keeps_flat: sheets.map(|it| it.triangles.len()).sum::<usize>() < MANY_TRIANGLES,
        }
    }

    fn spacing(&self, area: f64) -> f64 {
        let wanted = self.coarseness * area.sqrt().sqrt();
        let steps =
            (0..16).flat_map(|it| [1.0, 1.5].map(|step| FINEST * step * f64::from(1 << it)));
        { steps }.find(|&it| it >= wanted).unwrap_or(wanted)
    }

    /// Writes the vertices and light of a model's surfaces, and returns them. Patches come first.
    pub fn of(&mut self, bsp: &mut Bsp, shapes: &Shapes, rooms: Option<&Rooms>) -> Vec<Drawn> {
        let first_vertex = bsp.vertices.len();
        let mut drawn = self.patches(bsp, &shapes.patches);
        if let Some(lighting) = self.lighting {
            let sheets = shapes
                .sheets
                .par_iter()
                .filter(|it| it.finish.lit != Lit::Unseen);
            let baked = sheets.map(|it| (it.finish, self.bake(it, lighting, rooms)));
            for (finish, (charts, mut painted)) in baked.collect::<Vec<_>>() {
                for (chart, light) in charts {
                    let placed = self.place(bsp, &chart, light);
                    painted.extend(chart.triangles.iter().map(|it| {
                        let vertex = |at: usize| placed.vertex(&it.corners[at], it.places[at]);
                        (placed.page, [0, 1, 2].map(vertex))
                    }));
                }
                let mut rest = &painted[..];
                while !rest.is_empty() {
                    drawn.push(self.batch(bsp, finish, &mut rest));
                }
            }
        }
        for vertex in &mut bsp.vertices[first_vertex..] {
            vertex.position = (Vec3::from(vertex.position) - shapes.origin.as_vec3()).into();
        }
        drawn
    }

    fn place(&mut self, bsp: &mut Bsp, chart: &Chart, light: Vec<Vec3>) -> Placed {
        let (page, corner) = self.pages.add(bsp, chart.size, &light);
        Placed {
            light,
            size: chart.size,
            page,
            corner,
        }
    }

    /// A sheet's charts with their light or, if it has no lightmap, its triangles.
    fn bake(
        &self,
        sheet: &Sheet,
        lighting: &Lighting,
        rooms: Option<&Rooms>,
    ) -> (Vec<(Chart, Vec<Vec3>)>, Vec<Painted>) {
        let two_sided = is_two_sided(sheet.finish);
        let is_seen = |triangle: &&[Corner; 3]| {
            let (corners, normal) = (positions(triangle), across(triangle));
            let faces = |it: &Rooms| {
                let normal = normal.normalize();
                it.faces(&corners, normal) || (two_sided && it.faces(&corners, -normal))
            };
            normal.length() > 1e-4 && rooms.is_none_or(faces)
        };
        let triangles = Vec::from_iter(sheet.triangles.iter().filter(is_seen).copied());
        if sheet.finish.lit == Lit::Mapped {
            let charts = charts(&triangles, self.spacing(area(&triangles))).into_par_iter();
            let lit = charts.map(|chart| (luxels::bake(&chart, lighting, two_sided), chart));
            return (lit.map(|it| (it.1, it.0)).collect(), Vec::new());
        }
        let meter = lighting.near(Bounds::of(triangles.iter().flat_map(positions)));
        let mut known = HashMap::new();
        let mut paint = |corner: &Corner, middle: DVec3| {
            let Corner {
                position, normal, ..
            } = *corner;
            let key = (
                position.to_array().map(f64::to_bits),
                normal.to_array().map(f32::to_bits),
            );
            let measure = || {
                let mut points = [0.1, 1.0].into_iter().map(|it| position.lerp(middle, it));
                let light = points.find_map(|it| meter.on_face(it, normal, two_sided));
                light.unwrap_or_else(|| lighting.in_shade(normal))
            };
            match sheet.finish.lit {
                Lit::Vertices => vertex(corner, *known.entry(key).or_insert_with(measure)),
                _ => vertex(corner, Vec3::ONE),
            }
        };
        let lightmap = match sheet.finish.lit {
            Lit::Vertices => VERTEX_LIGHT,
            _ => NO_LIGHTMAP,
        };
        let painted = triangles.iter().map(|triangle| {
            let middle = positions(triangle).iter().sum::<DVec3>() / 3.0;
            (lightmap, triangle.map(|it| paint(&it, middle)))
        });
        (Vec::new(), painted.collect())
    }

    fn surface(&self, finish: Finish, kind: SurfaceKind, lightmap: i32) -> Surface {
        Surface {
            shader: self.first_shader + finish.shader,
            fog: -1,
            kind,
            lightmap,
            ..Surface::default()
        }
    }

    /// Takes as many triangles from the front of a list as one surface holds.
    fn batch(&self, bsp: &mut Bsp, finish: Finish, rest: &mut &[Painted]) -> Drawn {
        // The game gives free triangles no lightmap.
        let (kind, most_vertices) = match finish.lit {
            Lit::Vertices => (SurfaceKind::TRIANGLES, 999),
            _ => (SurfaceKind::FACE, 64),
        };
        let corners = |it: &Painted| it.1.map(|it| Vec3::from(it.position).as_dvec3());
        let mut surface = self.surface(finish, kind, rest[0].0);
        let mut plane = Plane::through(corners(&rest[0])).filter(|_| kind == SurfaceKind::FACE);
        let (mut vertices, mut indices, mut bounds) = (Vec::new(), Vec::new(), Bounds::EMPTY);
        while let Some((triangle, later)) = rest.split_first() {
            let (points, [a, b, c]) = (corners(triangle), corners(triangle));
            let wider = bounds.union(Bounds::of(points));
            let is_flat = plane.is_some_and(|plane| {
                points.iter().all(|&it| plane.height(it).abs() < 0.1)
                    && (b - a).cross(c - a).dot(plane.normal) > 0.0
            });
            let fits = triangle.0 == surface.lightmap
                && vertices.len() + 3 <= most_vertices
                && indices.len() + 3 < 6000
                && wider.size().max_element() < WIDEST
                && (is_flat || !self.keeps_flat || kind != SurfaceKind::FACE);
            if !fits && !indices.is_empty() {
                break;
            }
            (*rest, bounds, plane) = (later, wider, plane.filter(|_| is_flat));
            for vertex in triangle.1.iter().rev() {
                let known = vertices.iter().rposition(|it| it == vertex);
                indices.push(known.unwrap_or(vertices.len()) as u32);
                vertices.extend(known.is_none().then_some(*vertex));
            }
        }
        // With no normal, the game does not cull a face from behind.
        surface.normal = plane.map_or([0.0; 3], |it| it.normal.as_vec3().into());
        surface.vertices = Run::append(&mut bsp.vertices, vertices);
        surface.indices = Run::append(&mut bsp.indices, indices);
        (surface, bounds)
    }

    fn patches(&mut self, bsp: &mut Bsp, patches: &[Patch]) -> Vec<Drawn> {
        let bake = |patch: &Patch| {
            let lighting = self.lighting.filter(|_| patch.finish.lit == Lit::Mapped)?;
            let (chart, places) = patch.chart(self.spacing(patch.bounds().size().length_squared()));
            let has_area = !chart.triangles.is_empty();
            let light =
                has_area.then(|| luxels::bake(&chart, lighting, is_two_sided(patch.finish)));
            Some((light?, chart, places))
        };
        let baked: Vec<_> = patches.par_iter().map(bake).collect();
        let drawn = patches.iter().zip(baked).map(|(patch, baked)| {
            let placed =
                baked.map(|(light, chart, places)| (self.place(bsp, &chart, light), places));
            let vertices = patch.corners.iter().enumerate().map(|(index, corner)| {
                let normal =
                    patch.normal([index % patch.width, index / patch.width].map(|it| it as f64));
                let corner = &Corner { normal, ..*corner };
                match &placed {
                    Some((placed, places)) => placed.vertex(corner, places[index]),
                    None => vertex(corner, Vec3::ONE),
                }
            });
            let page = placed.as_ref().map_or(NO_LIGHTMAP, |it| it.0.page);
            // Within this box it is drawn in full, so no crack opens between near patches.
            let near = patch.bounds().grown(DVec3::splat(1024.0));
            let surface = Surface {
                vertices: Run::append(&mut bsp.vertices, vertices),
                lightmap_axes: [near.min, near.max].map(|it| it.as_vec3().into()),
                patch_size: [patch.width, patch.corners.len() / patch.width].map(|it| it as u32),
                ..self.surface(patch.finish, SurfaceKind::PATCH, page)
            };
            (surface, patch.bounds())
        });
        drawn.collect()
    }
}
