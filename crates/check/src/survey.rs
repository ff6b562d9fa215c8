//! What the rules look at: a track, and the indexes that they share.

use chicane_map::Map;
use chicane_scene::{Content, DVec3, Id, Kind, Marker, Scene, Value};

use crate::{ground::Ground, seams::Seams};

pub struct Survey<'a> {
    pub content: &'a dyn Content,
    pub scene: &'a Scene,
    pub ground: Ground<'a>,
    /// Empty for a map, whose pieces need not meet.
    pub seams: Seams,
}

impl<'a> Survey<'a> {
    pub fn new(content: &'a dyn Content, scene: &'a Scene) -> Self {
        let first_face = (0..).zip(&scene.sectors).find(|it| !it.1.faces.is_empty());
        let has_flags = first_face.and_then(|it| content.get(Id::Face(it.0, 0), "road"));
        let is_map = Map::of(content).is_some();
        let ground = Ground::new(scene, is_map || has_flags.is_some());
        Self {
            content,
            scene,
            seams: match is_map {
                true => Seams::default(),
                false => Seams::new(scene, &ground),
            },
            ground,
        }
    }

    pub fn number(&self, id: Id, field: &str) -> Option<f64> {
        match self.content.get(id, field)? {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn list(&self, id: Id, field: &str) -> Option<Vec<f64>> {
        match self.content.get(id, field)? {
            Value::List(numbers) => Some(numbers),
            _ => None,
        }
    }

    pub fn vector(&self, id: Id, field: &str) -> Option<DVec3> {
        Some(DVec3::from_array(self.list(id, field)?.try_into().ok()?))
    }

    /// A plane's actions, such as "along: P-Chrono Tour; against: N-Chrono Tour".
    pub fn actions(&self, plane: Id) -> String {
        let actions = self.content.get(plane, "actions");
        actions.map(|it| it.to_string()).unwrap_or_default()
    }

    pub fn markers(&self, kind: Kind) -> impl Iterator<Item = (Id, &'a Marker)> + use<'a> {
        let markers = self.scene.markers.iter();
        markers.filter_map(move |(&id, marker)| (id.kind() == kind).then_some((id, marker)))
    }

    /// The markers that are numbered in one list with `id`.
    pub fn beside(&self, id: Id) -> impl Iterator<Item = (Id, &'a Marker)> + use<'a> {
        let list = id.with_index(0)..=id.with_index(u32::MAX);
        (self.scene.markers.range(list)).map(|(&id, marker)| (id, marker))
    }

    /// Where a thing is, if it has a place.
    pub fn place(&self, id: Id) -> Option<DVec3> {
        let bounds = self.scene.bounds_of(id);
        (!bounds.is_empty()).then(|| bounds.centre())
    }
}
