//! The scene, and the rules for what of it shows. Picking follows the same rules as drawing.

use bevy::{ecs::system::SystemParam, math::DVec3, prelude::*};
use chicane_scene::{Direction, Face, Hit, Id, Level, Marker, Paint, Picker, Ray, Scene};

use crate::{Hidden, OpenPieces, View};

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
    /// The sectors that are drawn from the selected one, with the rest faded.
    Visibility,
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
    /// Whether the track fades out at its fog distance.
    pub fog: bool,
    /// Whether animations play.
    pub playing: bool,
    /// Whether the race's data is drawn.
    pub race: bool,
    /// The direction that is drawn and driven.
    pub direction: Direction,
    /// The level whose lines are drawn.
    pub level: Level,
    /// In a map, the place in [`Scene::routes`] of the route that is driven.
    pub route: usize,
    /// Whether a map stands on a grid at height 0.
    pub grid: bool,
    /// Whether the rims of tiles are drawn.
    pub cells: bool,
    /// How far from the camera land is shown. Without it, all of it is.
    pub land_radius_metres: Option<f64>,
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
    open: Res<'w, OpenPieces>,
}

impl Sight<'_> {
    /// The nearest face, prop or tile that shows along a ray.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        self.scene
            .picker
            .cast(&self.scene, ray, |hit| self.shows(hit))
    }

    /// The nearest face that shows along a ray, looking through props.
    pub fn cast_faces(&self, ray: Ray) -> Option<Hit> {
        self.scene
            .picker
            .cast(&self.scene, ray, |hit| hit.is_ground() && self.shows(hit))
    }

    /// Where something would stand at a point of the screen: on a face that `accept` agrees to or,
    /// in a map, on the grid.
    pub fn ground(
        &self,
        on_screen: Vec2,
        accept: impl Fn(&Hit) -> bool,
    ) -> Option<(DVec3, Option<Hit>)> {
        /// Near the horizon, a pixel is too long a way to place anything by.
        const FURTHEST_METRES: f64 = 20_000.0;
        let ray = self.view.ray(on_screen);
        let hit = self.scene.picker.cast(&self.scene, ray, |hit| {
            hit.is_ground() && self.shows(hit) && accept(hit)
        });
        let is_near = |point: &DVec3| {
            let away = point.distance(self.view.viewpoint.focus);
            self.scene.is_map() && away < FURTHEST_METRES * self.scene.units_per_metre()
        };
        let on_grid = || {
            Some(
                ray.on_plane(DVec3::ZERO, DVec3::Z)
                    .filter(is_near)?
                    .with_z(0.0),
            )
        };
        Some((hit.map(|hit| hit.point).or_else(on_grid)?, hit))
    }

    fn shows(&self, hit: &Hit) -> bool {
        let is_sky = |number| self.scene.materials.get(&number).is_some_and(|it| it.sky);
        (self.options.shows(&hit.face) || self.scene.terrain_of(hit.id).is_some())
            && !matches!(hit.face.paint, Paint::Material(number) if is_sky(number))
            && (hit.front || hit.face.two_sided || !hit.face.drawn)
            && self.options.keeps(hit.point)
            && !self.hidden.hides_in(&self.scene, hit.id)
    }

    /// Whether a face stands between the camera and a point.
    pub fn is_behind_a_face(&self, point: DVec3) -> bool {
        /// A light is often set into a ceiling or a lamp's head, and a line lies on the road.
        const EMBEDDED: f64 = 1.5;
        self.view.project(point).is_some_and(|on_screen| {
            let ray = self.view.ray(on_screen);
            let hit = self.cast_faces(ray);
            hit.is_some_and(|hit| hit.distance < ray.origin.distance(point) - EMBEDDED)
        })
    }

    /// The markers that the options show, and that are not hidden.
    pub fn markers(&self) -> impl Iterator<Item = (Id, &Marker)> {
        let ViewOptions {
            direction: way,
            level,
            race,
            ..
        } = *self.options;
        let of_race = [
            Id::RepairZone(0),
            Id::Start(way, 0),
            Id::Plane(way, 0),
            Id::Checkpoint(way, 0),
            Id::Point(way, level, 0),
            Id::Node(way, level, 0),
        ];
        let of_piece = |&piece| [Id::Handle(piece, 0), Id::Edge(piece, 0), Id::Side(piece, 0)];
        [Id::Sound(0), Id::Animation(0), Id::Entity(0)]
            .into_iter()
            .chain(self.open.iter().flat_map(of_piece))
            .chain(of_race.into_iter().filter(move |_| race))
            .flat_map(|first| self.scene.markers.range(first..=first.with_index(u32::MAX)))
            .filter(|(id, _)| !self.hidden.hides_in(&self.scene, **id))
            .map(|(id, marker)| (*id, marker))
    }

    /// The things that are picked by a handle, with its place in the scene and on the screen. Far
    /// things have none, or handles would bury the track. Walls hide all but the race's.
    pub fn handles(&self) -> Vec<(Id, DVec3, Vec2)> {
        const MOST_PLACED: usize = 48;
        const MOST_OF_RACE: usize = 300;
        let lights = (0..).map(Id::Light).zip(&self.scene.lights);
        let lights = lights.map(|(id, light)| (id, light.position));
        let markers = self
            .markers()
            .map(|(id, marker)| (id, handle_of(id, marker)));
        let is_near = |&(id, at): &(Id, DVec3)| {
            let coarsest_units_per_pixel = match id {
                Id::Point(..) => 1.6,
                Id::Start(..) | Id::Edge(..) => 0.7,
                // A highway has hundreds, which would string the horizon with beads.
                Id::Handle(..) if !self.scene.terrains.is_empty() => 2.0,
                Id::Handle(..) | Id::Side(..) => f64::INFINITY,
                _ => 6.0,
            };
            self.view.pixel_size(at) < coarsest_units_per_pixel * self.scene.units_per_metre()
        };
        let mut in_view: Vec<_> = (lights.chain(markers).filter(is_near))
            .filter_map(|(id, at)| Some((id, at, self.view.project(at)?)))
            .filter(|handle| self.view.rect.contains(handle.2))
            .filter(|handle| !self.hidden.hides_in(&self.scene, handle.0))
            .collect();
        let eye = self.view.viewpoint.eye();
        in_view.sort_by(|a, b| {
            a.1.distance_squared(eye)
                .total_cmp(&b.1.distance_squared(eye))
        });
        let (mut placed, race): (Vec<_>, Vec<_>) = (in_view.into_iter()).partition(|handle| {
            matches!(
                handle.0,
                Id::Light(_) | Id::Sound(_) | Id::Animation(_) | Id::Entity(_)
            )
        });
        placed.truncate(MOST_PLACED);
        placed.retain(|handle| !self.is_behind_a_face(handle.1));
        placed.extend(race.into_iter().take(MOST_OF_RACE));
        placed
    }
}

/// Where a marker's handle is. Nodes lie on racing lines and checkpoints on planes, so theirs
/// stand aside.
pub fn handle_of(id: Id, marker: &Marker) -> DVec3 {
    match (id, marker.outline.as_slice()) {
        (Id::Node(..), _) => marker.position + DVec3::Z * 3.0,
        (Id::Checkpoint(..), &[end, _]) => end,
        (Id::Entity(_), _) => {
            let height = marker.size.map_or(0.0, |size| size.z);
            marker.position + marker.rotation.unwrap_or_default() * DVec3::Z * height
        }
        _ => marker.position,
    }
}
