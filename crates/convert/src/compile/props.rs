//! Props and their models.

use std::collections::{BTreeMap, BTreeSet};

use chicane_light::Lighting;
use chicane_pod::draft::{Model, Paint, Prop};
use chicane_scene::{self as scene, Atmosphere, Bounds, DVec3, Scene};
use glam::Vec3;

use super::{
    Frame,
    atlas::Atlas,
    course::Course,
    polygon::{self, Polygon},
    sectors::Welder,
    short_name,
    skin::Skins,
    split::split,
};

/// A model that is placed at more sizes than this has them rounded, to thirds of an octave.
const MOST_SIZES: usize = 4;
/// A prop that is wider than this many metres is no cone to be knocked aside.
const LARGE: f64 = 5.0;

/// A map's props, in POD's coordinates.
pub(super) struct Props {
    /// Each model's name and faces.
    shapes: Vec<(String, Vec<Polygon>)>,
    pub placed: Vec<Prop>,
    /// The faces of those that stand over the road, where POD's collision box would block it.
    pub scenery: Vec<Polygon>,
    pub made_scenery: usize,
    pub resized: usize,
}

impl Props {
    pub fn new(scene: &Scene, frame: Frame, course: Option<&Course>, skins: &mut Skins) -> Self {
        let scale_of = |prop: &scene::Prop| prop.rotation.x_axis.length();
        let thousandths = |scale: f64| ((scale * 1000.0).round() as u64).max(1);
        let props = scene.props.iter().filter_map(|prop| {
            let model = scene.models.get(prop.model? as usize)?;
            let shows = model.mesh.faces.iter().any(|face| face.drawn) && scale_of(prop) > 0.0;
            shows.then_some((prop.model?, model, prop))
        });
        let mut sizes = BTreeMap::<_, BTreeSet<_>>::new();
        for (number, _, prop) in props.clone() {
            sizes
                .entry(number)
                .or_default()
                .insert(thousandths(scale_of(prop)));
        }
        let mut all = Self {
            shapes: Vec::new(),
            placed: Vec::new(),
            scenery: Vec::new(),
            made_scenery: 0,
            resized: 0,
        };
        let mut shapes = BTreeMap::new();
        for (number, model, prop) in props {
            let (exact, position) = (scale_of(prop), frame.place(prop.position));
            let rotation = prop.rotation / exact;
            let mut faces = |place: &dyn Fn(DVec3) -> DVec3, turn: &dyn Fn(DVec3) -> DVec3| {
                let mut faces = polygon::of_mesh(&model.mesh, skins, place, turn);
                faces.retain(|face| face.look.skin.is_some());
                for face in &mut faces {
                    face.look.collision = scene::Collision::None;
                }
                faces
            };
            let local = model
                .mesh
                .bounds
                .corners()
                .map(|it| it * exact * frame.scale);
            let to_local = |point: DVec3| rotation.transpose() * (point - position);
            if course.is_some_and(|course| spans(course, Bounds::of(local), to_local)) {
                let place = |it| frame.place(prop.rotation * it + prop.position);
                all.scenery
                    .extend(faces(&place, &|normal| rotation * normal));
                all.made_scenery += 1;
                continue;
            }
            let scale = match sizes[&number].len() > MOST_SIZES {
                true => libm::exp2((libm::log2(exact) * 3.0).round() / 3.0),
                false => exact,
            };
            all.resized += usize::from(thousandths(scale) != thousandths(exact));
            let model = *shapes
                .entry((number, thousandths(scale)))
                .or_insert_with(|| {
                    let faces = faces(&|it| it * scale * frame.scale, &|normal| normal);
                    all.shapes.push((model.name.clone(), faces));
                    all.shapes.len() - 1
                });
            all.placed.push(Prop {
                model,
                position,
                rotation,
            });
        }
        all
    }

    /// Puts them in a scene, so that they cast shadows.
    pub fn add_to(&self, scene: &mut Scene) {
        scene.models.extend(self.shapes.iter().map(|(_, faces)| {
            let mut model = scene::Model::default();
            model.mesh = polygon::to_mesh(faces);
            model
        }));
        scene.props.extend(self.placed.iter().map(|placed| {
            let mut prop = scene::Prop::default();
            prop.model = Some(placed.model as u32);
            (prop.position, prop.rotation) = (placed.position, placed.rotation);
            prop
        }));
    }

    /// Models have no vertex light, so each is painted in the mean light of where it stands.
    pub fn models(
        &self,
        skins: &Skins,
        lighting: &Lighting,
        atmosphere: &Atmosphere,
    ) -> Vec<Model> {
        let mut sums = vec![(Vec3::ZERO, 0.0); self.shapes.len()];
        for prop in &self.placed {
            let baked = lighting.probe(prop.position + DVec3::Z);
            for normal in [DVec3::Z, DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y] {
                sums[prop.model].0 += Vec3::from(baked.irradiance(atmosphere, normal));
                sums[prop.model].1 += 1.0;
            }
        }
        // The game is thought to find a model's pictures by its name.
        let mut taken = BTreeSet::new();
        let models = self
            .shapes
            .iter()
            .zip(sums)
            .map(|((name, faces), (sum, count))| {
                let (faces, _) = split(faces.clone(), skins.list.len(), faces.len() / 2 + 16);
                let atlas = Atlas::new(faces.iter(), &skins.list, |_| sum / count, [1, 4]);
                let wanted = short_name(name, 24, "model");
                let numbered = (2..).map(|number| format!("{wanted}{number}"));
                let mut names = [wanted.clone()].into_iter().chain(numbered);
                let mut mesh = Welder::default().weld(&faces, &atlas, |_, _| 64).mesh;
                for (face, polygon) in mesh.faces.iter_mut().zip(&faces) {
                    shade(&mut face.paint, polygon.normal());
                }
                Model {
                    name: names
                        .find(|it| taken.insert(it.to_ascii_uppercase()))
                        .unwrap_or_default(),
                    mesh,
                    pages: atlas.pages,
                    mass: 100,
                }
            });
        models.collect()
    }
}

/// Faces of one colour would merge into a silhouette, so each is shaded by the way that it looks.
fn shade(paint: &mut Paint, normal: DVec3) {
    let light = 0.95 + normal.dot(DVec3::new(0.1, -0.08, 0.18));
    if let Paint::Colour(colour) = paint {
        *colour = colour.map(|channel| (f64::from(channel) * light).round() as u8);
    }
}

/// Whether the middle of the road or the racing line passes through a large prop's box.
fn spans(course: &Course, bounds: Bounds, to_local: impl Fn(DVec3) -> DVec3) -> bool {
    let passes = |step: usize| {
        let ends = [0.0, 1.0].map(|it| course.at(step as f64 + it));
        let points = ends.iter().flat_map(|it| [it.centre, it.racing]);
        Bounds::of(points.map(|it| to_local(it + DVec3::Z))).touches(bounds)
    };
    bounds.size().truncate().max_element() > LARGE && (0..course.stations.len()).any(passes)
}
