//! A scene as the baker sees it, in metres, and what can reach each part of it.

use chicane_scene::{DMat3, DVec3, Mesh, Scene};
use glam::{Mat3, Vec3, Vec3A};
use rayon::prelude::*;

use crate::{
    gather::{SKY_REACH, SUN_REACH, SUN_SPREAD},
    lamps::{Lamp, Lamps},
    occluders::{Occluders, sort},
    tree::{Extent, Tree},
};

/// The hash of all that decides a part's light.
pub(crate) type Key = [u8; 16];

/// Raise it when the same scene would be baked differently, so that stored light is made again.
const METHOD: u8 = 2;
/// Light is measured at most this far from a part's box.
const STANDOFF: f32 = 2.0;

/// A sector or a prop.
pub(crate) struct Part<'a> {
    pub mesh: &'a Mesh,
    /// For a prop, its rotation and position.
    pub placement: Option<(DMat3, DVec3)>,
    pub extent: Extent,
    hash: u128,
}

pub(crate) struct Stage<'a> {
    /// The sectors, then the props.
    pub parts: Vec<Part<'a>>,
    pub metres_per_unit: f64,
    pub to_sun: Vec3,
    /// Turns the world so that the sun is towards +z.
    sunward: Mat3,
    by_place: Tree<usize>,
    by_sun: Tree<usize>,
    lamps: Lamps,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a Scene, to_sun: DVec3) -> Self {
        let unit = scene.metres_per_unit.unwrap_or(1.0);
        let sector = |mesh: &'a Mesh| {
            let (extent, hash) = match mesh.lightmap {
                // It has its own light, and would leave all that is put inside it in the dark.
                Some(_) => (Extent::EMPTY, mesh.positions.len() as u128),
                None => {
                    let places = mesh.positions.iter().map(|&at| (at * unit).as_vec3());
                    (Extent::of(places), hash_of_mesh(mesh))
                }
            };
            Part {
                mesh,
                placement: None,
                extent,
                hash,
            }
        };
        let mut parts: Vec<Part<'a>> = scene.sectors.par_iter().map(sector).collect();
        let models = Vec::from_iter(scene.models.iter().map(|model| sector(&model.mesh)));
        parts.extend(scene.props.iter().filter_map(|prop| {
            let model = models.get(prop.model? as usize)?;
            let numbers = prop
                .rotation
                .to_cols_array()
                .into_iter()
                .chain(prop.position.to_array());
            let mut bytes = Vec::from_iter(numbers.flat_map(f64::to_le_bytes));
            bytes.extend(model.hash.to_le_bytes());
            let (turn, at) = (prop.rotation, prop.position * unit);
            Some(Part {
                mesh: model.mesh,
                placement: Some((prop.rotation, prop.position)),
                extent: mapped(model.extent, |corner| {
                    (turn * corner.as_dvec3() + at).as_vec3()
                }),
                hash: u128::from_le_bytes(hash(&bytes)),
            })
        }));
        let to_sun = to_sun.as_vec3().normalize_or(Vec3::Z);
        let (across, along) = to_sun.any_orthonormal_pair();
        let sunward = Mat3::from_cols(across, along, to_sun).transpose();
        let extents = || parts.iter().map(|part| part.extent).zip(0..);
        let turned = |(extent, index)| (mapped(extent, |corner| sunward * corner), index);
        let (by_place, by_sun) =
            rayon::join(|| Tree::new(extents()), || Tree::new(extents().map(turned)));
        let lamps = scene.lights.iter().map(|light| Lamp {
            position: (light.position * unit).as_vec3(),
            radius: (light.radius * unit) as f32,
            shine: light.shine.into(),
        });
        Self {
            lamps: Lamps::new(lamps.filter(|lamp| lamp.shine.max_element() > 0.0)),
            parts,
            metres_per_unit: unit,
            to_sun,
            sunward,
            by_place,
            by_sun,
        }
    }

    /// Where a part's vertex is.
    pub fn position(&self, part: &Part, vertex: u32) -> Vec3 {
        let local = part.mesh.positions[vertex as usize];
        let world = part.placement.map_or(local, |(turn, at)| turn * local + at);
        (world * self.metres_per_unit).as_vec3()
    }

    /// The lamps that may shine on a part, in the scene's order.
    pub fn lamps_on(&self, part: &Part) -> Vec<Lamp> {
        self.lamps.reaching(part.extent.grown(STANDOFF))
    }

    /// Visits every part that may shade this one, some more than once.
    fn shading(&self, part: &Part, lamps: &[Lamp], mut visit: impl FnMut(&usize)) {
        let own = part.extent.grown(STANDOFF);
        let lamps = Extent::of(lamps.iter().map(|lamp| lamp.position));
        self.by_place
            .touching(own.grown(SKY_REACH).union(lamps), &mut visit);
        let mut beam = mapped(own, |corner| self.sunward * corner);
        let spread = Vec3A::new(1.0, 1.0, 0.0) * (SUN_REACH * SUN_SPREAD);
        beam.min -= spread;
        beam.max += spread + Vec3A::Z * SUN_REACH;
        self.by_sun.touching(beam, visit);
    }

    pub fn key(&self, part: &Part) -> Key {
        let mut bytes = vec![METHOD];
        bytes.extend(part.hash.to_le_bytes());
        if part.extent.is_finite() {
            let (lamps, mut others) = (self.lamps_on(part), 0u128);
            self.shading(part, &lamps, |&index| {
                others = others.wrapping_add(self.parts[index].hash)
            });
            bytes.extend(others.to_le_bytes());
            bytes.extend(self.metres_per_unit.to_le_bytes());
            let vectors = lamps
                .iter()
                .flat_map(|it| [it.position, it.shine, Vec3::splat(it.radius)]);
            let numbers = vectors.chain([self.to_sun]).flat_map(|it| it.to_array());
            bytes.extend(numbers.flat_map(f32::to_le_bytes));
        }
        hash(&bytes)
    }

    /// All that may shade these parts.
    pub fn occluders(&self, shaded: &[usize]) -> Occluders {
        let mut needed = vec![false; self.parts.len()];
        let parts = shaded.iter().map(|&index| &self.parts[index]);
        for part in parts.filter(|part| part.extent.is_finite()) {
            self.shading(part, &self.lamps_on(part), |&index| needed[index] = true);
        }
        let parts = self.parts.iter().zip(needed);
        let parts = parts.filter(|it| it.1 && it.0.mesh.lightmap.is_none());
        Occluders::new(parts.flat_map(|(part, _)| {
            let drawn = part.mesh.faces.iter().filter(|face| face.drawn);
            drawn.flat_map(move |face| {
                let sort = (u8::from(face.see_through) * sort::VEIL)
                    | (u8::from(face.two_sided) * sort::SHEET)
                    | (u8::from(part.placement.is_some()) * sort::PROP);
                let at = move |corner: usize| self.position(part, face.corners[corner]);
                face.triangles().iter().map(move |it| (it.map(at), sort))
            })
        }))
    }
}

fn mapped(extent: Extent, map: impl Fn(Vec3) -> Vec3) -> Extent {
    if !extent.is_finite() {
        return Extent::EMPTY;
    }
    let corner = |index: u8| {
        let high = [1, 2, 4].map(|bit| index & bit != 0);
        Vec3::select(high.into(), extent.max.into(), extent.min.into())
    };
    Extent::of((0..8).map(corner).map(map)).grown(0.0)
}

fn hash(bytes: &[u8]) -> Key {
    let whole = blake3::hash(bytes);
    std::array::from_fn(|index| whole.as_bytes()[index])
}

fn hash_of_mesh(mesh: &Mesh) -> u128 {
    let mut bytes = Vec::with_capacity(16 + mesh.positions.len() * 36 + mesh.faces.len() * 21);
    for count in [mesh.positions.len(), mesh.normals.len()] {
        bytes.extend_from_slice(&(count as u64).to_le_bytes());
    }
    for position in &mesh.positions {
        bytes.extend_from_slice(position.to_array().map(f64::to_le_bytes).as_flattened());
    }
    for normal in &mesh.normals {
        bytes.extend_from_slice(normal.map(f32::to_le_bytes).as_flattened());
    }
    for face in &mesh.faces {
        bytes.extend_from_slice(face.corners.map(u32::to_le_bytes).as_flattened());
        bytes.extend_from_slice(&[face.drawn, face.two_sided, face.see_through].map(u8::from));
        bytes.extend_from_slice(&[face.corner_count, face.collision as u8]);
    }
    u128::from_le_bytes(hash(&bytes))
}
