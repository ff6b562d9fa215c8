//! The scene, and the rules for what of it shows. Picking follows the same rules as drawing.

use bevy::{ecs::system::SystemParam, math::DVec3, prelude::*};
use chicane_scene::{Face, Hit, Id, Picker, Ray, Scene};

use crate::{Hidden, View};

/// The open document as it was last read. Only the reload plugin writes it.
#[derive(Resource, Debug, Default, Deref)]
pub struct CurrentScene {
    /// The scene.
    #[deref]
    pub scene: Scene,
    /// Its index.
    pub picker: Picker,
}

/// How faces are coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewMode {
    /// Textures and vertex light.
    #[default]
    Textured,
    /// The edges of the faces.
    Wireframe,
    /// A colour for each sector.
    Sectors,
    /// Road, wall or neither, and grip.
    Surfaces,
    /// The vertex light alone.
    Light,
    /// The faces that are not drawn, over a faded track.
    Walls,
}

/// How the scene is shown.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ViewOptions {
    /// How faces are coloured.
    pub mode: ViewMode,
    /// Everything above this height is cut away.
    pub cut: Option<f64>,
    /// Whether texels blend, or show as crisp squares.
    pub filtered: bool,
    /// Whether edges and slopes show through the textures, which hide the shape of the ground.
    pub relief: bool,
}

impl ViewOptions {
    /// Whether faces that the game does not draw are shown.
    pub fn shows_undrawn(&self) -> bool {
        matches!(self.mode, ViewMode::Surfaces | ViewMode::Walls)
    }

    /// Whether a face shows at all.
    pub fn shows(&self, face: &Face) -> bool {
        face.corner_count > 0 && (face.drawn || self.shows_undrawn())
    }

    /// Whether a point is under the cut.
    pub fn keeps(&self, point: DVec3) -> bool {
        self.cut.is_none_or(|cut| point.z <= cut)
    }
}

/// What the user can see.
#[derive(SystemParam)]
#[allow(missing_docs)]
pub struct Sight<'w> {
    pub scene: Res<'w, CurrentScene>,
    pub view: Res<'w, View>,
    pub hidden: Res<'w, Hidden>,
    pub options: Res<'w, ViewOptions>,
}

impl Sight<'_> {
    /// The nearest face or prop that shows along a ray.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        self.scene
            .picker
            .cast(&self.scene, ray, |hit| self.shows(hit))
    }

    /// The nearest face that shows along a ray, looking through props.
    pub fn cast_faces(&self, ray: Ray) -> Option<Hit> {
        self.scene.picker.cast(&self.scene, ray, |hit| {
            matches!(hit.id, Id::Face(..)) && self.shows(hit)
        })
    }

    fn shows(&self, hit: &Hit) -> bool {
        self.options.shows(&hit.face)
            && (hit.front || hit.face.two_sided || !hit.face.drawn)
            && self.options.keeps(hit.point)
            && !self.hidden.hides(hit.id)
    }

    /// The lights that have a marker, with their places on the screen. A light has none if it is
    /// behind a wall or a tunnel's roof, or so far off that markers would bury the track.
    pub fn lights(&self) -> impl Iterator<Item = (Id, DVec3, Vec2)> {
        /// A light is often set into a ceiling or a lamp's head.
        const EMBEDDED: f64 = 1.5;
        const COARSEST_UNITS_PER_PIXEL: f64 = 6.0;
        const MOST_MARKERS: usize = 48;
        let mut in_view: Vec<_> = (0..)
            .map(Id::Light)
            .zip(&self.scene.lights)
            .filter(|(id, light)| {
                self.view.pixel_size(light.position) < COARSEST_UNITS_PER_PIXEL
                    && !self.hidden.hides(*id)
            })
            .filter_map(|(id, light)| {
                Some((id, light.position, self.view.project(light.position)?))
            })
            .filter(|light| self.view.rect.contains(light.2))
            .collect();
        let eye = self.view.viewpoint.eye();
        in_view.sort_by(|a, b| {
            a.1.distance_squared(eye)
                .total_cmp(&b.1.distance_squared(eye))
        });
        in_view
            .into_iter()
            .take(MOST_MARKERS)
            .filter(|&(_, position, on_screen)| {
                let ray = self.view.ray(on_screen);
                self.cast_faces(ray)
                    .is_none_or(|hit| hit.distance > ray.origin.distance(position) - EMBEDDED)
            })
    }
}
