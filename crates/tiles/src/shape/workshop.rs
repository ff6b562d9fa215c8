//! Turns the parts of each tile into its mesh.

use std::{collections::BTreeMap, sync::Arc};

use chicane_scene::{Collision, DMat3, DVec2, DVec3, Face, Mesh, Paint, rotation_of};

use super::{
    Part, Placed, Plan, Section, Solid,
    parts::{Ground, Shadow},
    patch::{self, Corner, Patch},
};
use crate::set::{Shelf, limits};

/// What the tiles of a set share.
pub(crate) struct Workshop<'a> {
    pub(super) sections: &'a BTreeMap<String, Section>,
    shapes: &'a BTreeMap<String, Vec<Arc<Part>>>,
    pub(super) size: DVec3,
    shelf: &'a dyn Shelf,
    models: BTreeMap<String, Option<Mesh>>,
    work: usize,
}

/// A material, ready for use.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub face: Face,
    /// The metres that its picture covers.
    pub size: DVec2,
}

/// A tile's shape so far.
#[derive(Default)]
pub(super) struct Draft {
    pub patches: Vec<Patch>,
    /// Outlines to leave out of the land.
    pub cuts: Vec<Vec<DVec3>>,
    /// Laid last, when every cut is known.
    pub grounds: Vec<Ground>,
    pub shadows: Vec<Shadow>,
    /// Whether faces may now end in the middle of others' edges.
    pub is_trimmed: bool,
}

impl Coat {
    /// How many whole pictures fit a length, so that they join up with the next tile's.
    pub fn repeats(length: f64, picture: f64) -> f64 {
        (length / picture).round().max(1.0)
    }

    /// Where a point lies on a picture that covers the land of tiles `side` long.
    pub fn on_ground(self, point: DVec3, side: f64) -> DVec2 {
        let share = DVec2::new(point.x, -point.y) / side + 0.5;
        share * self.size.map(|it| Self::repeats(side, it))
    }
}

impl<'a> Workshop<'a> {
    pub fn new(
        sections: &'a BTreeMap<String, Section>,
        shapes: &'a BTreeMap<String, Vec<Arc<Part>>>,
        size: DVec3,
        shelf: &'a dyn Shelf,
    ) -> Self {
        Self {
            sections,
            shapes,
            size,
            shelf,
            models: BTreeMap::new(),
            work: 0,
        }
    }

    pub fn mesh(&mut self, plan: &Plan) -> Result<Mesh, String> {
        let mut draft = self.draft(&plan.parts, plan, 0)?;
        for ground in std::mem::take(&mut draft.grounds) {
            self.land(&ground, plan, &mut draft)?;
        }
        for shadow in std::mem::take(&mut draft.shadows) {
            draft.patches.extend(self.shadow(&shadow, plan)?);
        }
        if draft.is_trimmed {
            let is_solid = |patch: &Patch| patch.solid != Solid::No;
            let solid = draft.patches.iter().filter(|it| is_solid(it));
            let points = Vec::from_iter(solid.flat_map(Patch::outline));
            self.spend(points.len() * points.len() / 256)?;
            for patch in draft.patches.iter_mut().filter(|it| is_solid(it)) {
                patch.stitch(&points);
            }
        }
        if plan.mirrored {
            draft.patches.iter_mut().for_each(Patch::mirror);
        }
        let mesh = patch::mesh_of(draft.patches);
        limits::count("faces", mesh.faces.len(), limits::FACES)?;
        for corner in &mesh.positions {
            limits::places("a corner of its shape", &corner.to_array())?;
        }
        Ok(mesh)
    }

    /// Counts effort in faces, so that no set takes long to build or to refuse.
    pub(super) fn spend(&mut self, faces: usize) -> Result<(), String> {
        self.work = self.work.saturating_add(faces);
        match self.work <= limits::WORK {
            true => Ok(()),
            false => Err(format!(
                "with it the set is past the limit of {} faces and parts",
                limits::WORK
            )),
        }
    }

    /// A part with no material does not show.
    pub(super) fn coat(&self, material: &str) -> Coat {
        let mut face = Face::default();
        (face.drawn, face.smooth) = (!material.is_empty(), true);
        let found = face.drawn.then(|| self.shelf.material(material)).flatten();
        face.paint = found.map_or(Paint::Missing, |it| Paint::Material(it.0));
        let size = found.map_or(DVec2::splat(8.0), |it| {
            DVec2::from(it.1).max(DVec2::splat(1e-3))
        });
        Coat { face, size }
    }

    fn draft(&mut self, parts: &[Arc<Part>], plan: &Plan, depth: usize) -> Result<Draft, String> {
        let mut draft = Draft::default();
        for part in parts {
            let before = draft.patches.len();
            match &**part {
                Part::Land(ground) => draft.grounds.push(ground.clone()),
                Part::Shadow(shadow) => draft.shadows.push(shadow.clone()),
                Part::Water(water) => draft.patches.extend(self.water(water, plan)?),
                Part::Sweep(sweep) => (self.sweep(sweep, plan, &mut draft))
                    .map_err(|cause| format!("the sweep of \"{}\": {cause}", sweep.section))?,
                Part::Box(block) => draft.patches.extend(self.block(block)?),
                Part::Polygon(polygon) => draft.patches.push(self.polygon(polygon)?),
                Part::Model(placed) => {
                    let model = self.model(placed);
                    let placed = Placed {
                        solid: None,
                        ..placed.clone()
                    };
                    self.place(&model, &placed, &mut draft)?;
                }
                Part::Shape(placed) => {
                    let shape = self.shape(&placed.name, plan, depth)?;
                    self.place(&shape, placed, &mut draft)?;
                }
            }
            self.spend(1 + draft.patches.len() - before)?;
            limits::count("faces", draft.patches.len(), limits::FACES)?;
        }
        Ok(draft)
    }

    fn shape(&mut self, name: &str, plan: &Plan, depth: usize) -> Result<Draft, String> {
        let parts = self.shapes.get(name);
        let parts = parts.ok_or_else(|| format!("the set has no shape \"{name}\""))?;
        if depth >= limits::CHAIN {
            return Err(format!(
                "shape \"{name}\" holds itself, or lies more than {} shapes deep",
                limits::CHAIN
            ));
        }
        self.draft(parts, plan, depth + 1)
    }

    fn model(&mut self, placed: &Placed) -> Draft {
        let known = self.models.entry(placed.name.clone());
        let Some(mesh) = known.or_insert_with(|| self.shelf.model(&placed.name)) else {
            return Draft::default();
        };
        // A model that has a collision shape of its own keeps it.
        let keeps_own = placed.solid == Some(Solid::BySlope)
            && mesh.faces.iter().any(|it| it.collision != Collision::None);
        let patch = |face: &Face| {
            let corner = |(&vertex, uv): (&u32, [f32; 2])| Corner {
                position: mesh.positions[vertex as usize],
                normal: (mesh.normals.get(vertex as usize))
                    .map_or(DVec3::ZERO, |it| it.map(f64::from).into()),
                uv: uv.map(f64::from).into(),
                light: mesh.light.get(vertex as usize).copied().unwrap_or(1.0),
            };
            Patch {
                corners: face.vertices().iter().zip(face.uv).map(corner).collect(),
                face: *face,
                solid: match face.collision {
                    Collision::None if keeps_own => Solid::No,
                    _ => placed.solid.unwrap_or(Solid::No),
                },
            }
        };
        Draft {
            patches: mesh.faces.iter().map(patch).collect(),
            ..Draft::default()
        }
    }

    fn place(&mut self, shape: &Draft, placed: &Placed, draft: &mut Draft) -> Result<(), String> {
        limits::places("a place", placed.at.as_flattened())?;
        limits::within("a turn", placed.turn, -360.0, 360.0)?;
        let scale = limits::within("a scale", placed.scale.unwrap_or(1.0), 0.001, 1000.0)?;
        let places = if placed.at.is_empty() {
            &[[0.0; 3]][..]
        } else {
            &placed.at
        };
        let cut_points: usize = shape.cuts.iter().map(Vec::len).sum();
        let others = 1 + cut_points + shape.shadows.len() + shape.grounds.len();
        limits::count(
            "faces",
            places.len().saturating_mul(shape.patches.len()),
            limits::FACES,
        )?;
        self.spend(places.len().saturating_mul(others))?;
        for (index, &at) in places.iter().enumerate() {
            // Multiples of the golden ratio never bunch up.
            let spread = if placed.vary {
                (index as f64 * 0.618_034).fract()
            } else {
                0.0
            };
            let turn: DMat3 = rotation_of(DVec3::Z * (placed.turn + 720.0 * spread));
            let scale = scale * (1.0 - 0.3 * spread);
            let moved = |point: DVec3| turn * point * scale + DVec3::from(at);
            for mut patch in shape.patches.iter().cloned() {
                for corner in &mut patch.corners {
                    (corner.position, corner.normal) =
                        (moved(corner.position), turn * corner.normal);
                }
                patch.solid = placed.solid.unwrap_or(patch.solid);
                draft.patches.push(patch);
            }
            let cuts = shape.cuts.iter();
            (draft.cuts).extend(cuts.map(|cut| cut.iter().map(|&it| moved(it)).collect()));
            draft
                .shadows
                .extend(shape.shadows.iter().map(|shadow| Shadow {
                    at: moved(DVec2::from(shadow.at).extend(0.0)).truncate().into(),
                    radius: shadow.radius * scale,
                    ..shadow.clone()
                }));
        }
        draft.grounds.extend(shape.grounds.iter().cloned());
        draft.is_trimmed |= shape.is_trimmed;
        Ok(())
    }
}

/// The brightness at a point, of a list whose last entry holds for the rest.
pub(super) fn light_at(lights: &[f32], index: usize) -> f32 {
    lights.get(index).or(lights.last()).copied().unwrap_or(1.0)
}

pub(super) fn check_lights(lights: &[f32]) -> Result<(), String> {
    (lights.iter()).try_for_each(|&it| limits::within("a light", it.into(), 0.0, 2.0).map(drop))
}
