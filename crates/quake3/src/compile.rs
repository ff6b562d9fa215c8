//! The map compiler: brushes, patches and triangles in, a [`Bsp`] out.
//!
//! Collision is made from the brushes and patches alone, so a level traces alike with and without
//! its looks.

mod charts;
mod grid;
mod light;
mod luxels;
mod pages;
mod patches;
mod solids;
mod surfaces;
mod tree;

use chicane_collision::{Bevelled, Rooms};
pub use chicane_light::Shade;
use chicane_scene::{Atmosphere, Bounds, DVec3, Light};
use glam::{Vec2, Vec3};
pub use tree::is_in_view;

use crate::{
    bsp::{self, Bsp, Run},
    entities::{self, Entity},
};
use light::Lighting;
use surfaces::Surfaces;

/// How many of the game's units make a metre.
pub const UNITS_PER_METRE: f64 = 32.0;
/// No coordinate may be further from 0.
pub const REACH: f64 = 65535.0;
/// The most models of a level, counting the world.
pub const MOST_MODELS: usize = 254;

/// All that a level is compiled from, in the game's units.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The world first.
    pub entities: Vec<Entity>,
    /// What the `shader` of a shape counts in.
    pub shaders: Vec<bsp::Shader>,
    /// What is added to model 0.
    pub world: Shapes,
    /// Further models, which are numbered on from those that the level has.
    pub models: Vec<Shapes>,
}

/// The geometry of one model, in the world's coordinates.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Shapes {
    /// Its entity's `origin`, which it is stored relative to.
    pub origin: DVec3,
    pub brushes: Vec<Brush>,
    pub patches: Vec<Patch>,
    pub sheets: Vec<Sheet>,
}

/// A solid. It is not drawn: [`Sheet`]s show it.
#[derive(Clone, Debug)]
pub struct Brush {
    /// Its planes.
    pub shape: Bevelled,
    /// For each side of the brush that was bevelled. The first also gives the contents.
    pub shaders: Vec<u32>,
    /// Whether nothing can be seen from inside it.
    pub is_opaque: bool,
}

/// Bézier pieces that are drawn and collide as their shader says.
#[derive(Clone, Debug)]
pub struct Patch {
    /// How it looks.
    pub finish: Finish,
    /// How many control points a row has. It is odd, from 3 to 31, and so is the number of rows.
    pub width: usize,
    /// The control points, row by row. Their normals are not read.
    pub corners: Vec<Corner>,
}

/// Triangles that are drawn and stop nothing.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// How they look.
    pub finish: Finish,
    /// Anticlockwise from the front.
    pub triangles: Vec<[Corner; 3]>,
}

/// How a [`Sheet`] or [`Patch`] looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Finish {
    pub shader: u32,
    pub lit: Lit,
    /// How it casts a shadow, if it does.
    pub shade: Option<Shade>,
}

/// Where the light on a surface is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Lit {
    /// In a lightmap.
    Mapped,
    /// In its vertices.
    Vertices,
    /// Nowhere, as for the sky.
    Unlit,
    /// It is not drawn.
    Unseen,
}

/// A vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Corner {
    pub position: DVec3,
    pub normal: Vec3,
    /// In repeats of the picture.
    pub uv: Vec2,
}

/// What lights a level.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Lights<'a> {
    pub atmosphere: &'a Atmosphere,
    pub lamps: &'a [Light],
    /// The inside of a sealed level. Nothing outside it is drawn.
    pub rooms: Option<&'a Rooms>,
}

impl Shapes {
    /// The box around its brushes and patches.
    pub fn bounds(&self) -> Bounds {
        let patches = self.patches.iter().map(Patch::bounds);
        let boxes = self.brushes.iter().map(|it| it.shape.bounds).chain(patches);
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }
}

impl Plan {
    /// Compiles it. Without `lights` there are no sheets and no light.
    ///
    /// With a `base`, the result is that level with more in it: its tree stays, and each of its
    /// leaves tests the old brushes first. What is added takes its light from the base's grid.
    pub fn compile(&self, base: Option<Bsp>, lights: Option<Lights>) -> Bsp {
        let lighting = lights.map(|lights| Lighting::new(self, base.as_ref(), lights));
        let (is_new, mut bsp) = (base.is_none(), base.unwrap_or_default());
        let shaders = Run::append(&mut bsp.shaders, self.shaders.iter().copied());
        let mut planes = solids::Planes::default();
        let mut surfaces = Surfaces::new(self, &bsp, shaders.first, lighting.as_ref());

        let brushes = planes.brushes(&mut bsp, &self.world, shaders.first);
        let drawn = surfaces.of(&mut bsp, &self.world, lights.and_then(|it| it.rooms));
        if is_new {
            tree::plant(&mut bsp, self, brushes, drawn, &mut planes);
        } else {
            tree::add_to_world(&mut bsp, &self.world, brushes, drawn);
        }
        for shapes in &self.models {
            let brushes = planes.brushes(&mut bsp, shapes, shaders.first);
            let drawn = surfaces.of(&mut bsp, shapes, None);
            let bounds = drawn
                .iter()
                .fold(shapes.bounds(), |all, it| all.union(it.1));
            let mut model = solids::model(bounds, shapes.origin);
            model.brushes = Run::append(&mut bsp.brushes, brushes);
            model.surfaces = Run::append(&mut bsp.surfaces, drawn.into_iter().map(|it| it.0));
            bsp.models.push(model);
        }

        let mut entities = self.entities.clone();
        if let (Some(lighting), Some(world), true) = (&lighting, entities.first_mut(), is_new) {
            let (cell, samples) = grid::bake(&bsp.models[0], lighting);
            world.set("gridsize", entities::numbers(&cell.to_array()));
            bsp.light_grid = samples;
        }
        bsp.entities = entities::write(&entities);
        bsp
    }

    fn all_shapes(&self) -> impl Iterator<Item = &Shapes> + Clone {
        [&self.world].into_iter().chain(&self.models)
    }
}

fn positions(triangle: &[Corner; 3]) -> [DVec3; 3] {
    triangle.map(|corner| corner.position)
}

/// A triangle's normal, as long as twice its area.
fn across(triangle: &[Corner; 3]) -> DVec3 {
    let [a, b, c] = positions(triangle);
    (b - a).cross(c - a)
}
