//! A map as a document.

use std::any::Any;

use chicane_scene::{
    Changes, Content, Edit, EditError, Field, Id, Kind, Patch, PatchError, Scene, Value,
};

use super::Map;
use crate::source::{Entity, Group, Material, Model, Piece, Record, Route};

impl Map {
    /// The entity that `prop:I` or `light:I` stands for. Any other id stands for itself.
    pub(crate) fn resolve(&self, id: Id) -> Id {
        let entity = match id {
            Id::Prop(place) => self.index.props.get(place as usize),
            Id::Light(place) => self.index.lights.get(place as usize),
            _ => None,
        };
        entity.copied().map_or(id, Id::Entity)
    }

    fn all<R: Record>(&self) -> Vec<Id> {
        R::table(&self.source).keys().copied().map(R::id).collect()
    }
}

impl Content for Map {
    fn format(&self) -> String {
        "chicane".into()
    }

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    fn is_fully_read(&self) -> bool {
        true
    }

    fn buffers(&self) -> Vec<(&str, &[u8])> {
        let buffers = self.buffers.iter();
        buffers.map(|(name, bytes)| (&**name, &**bytes)).collect()
    }

    fn encode(&self) -> Vec<u8> {
        crate::package::pack(self)
    }

    fn duplicate(&self) -> Box<dyn Content> {
        Box::new(self.clone())
    }

    fn ids(&self, kind: Kind) -> Vec<Id> {
        let entities = |numbers: &[u32]| numbers.iter().copied().map(Id::Entity).collect();
        match kind {
            Kind::Map => vec![Id::Map],
            Kind::Rules => vec![Id::Rules],
            Kind::Environment => vec![Id::Environment],
            Kind::Piece => self.all::<Piece>(),
            Kind::Entity => self.all::<Entity>(),
            Kind::Route => self.all::<Route>(),
            Kind::Material => self.all::<Material>(),
            Kind::Model => self.all::<Model>(),
            Kind::Group => self.all::<Group>(),
            Kind::Prop => entities(&self.index.props),
            Kind::Light => entities(&self.index.lights),
            Kind::Handle | Kind::Edge | Kind::Side => (self.source.pieces.iter())
                .flat_map(|(&number, piece)| piece.parts(number))
                .filter(|id| id.kind() == kind)
                .collect(),
            _ => Vec::new(),
        }
    }

    fn fields(&self, _kind: Kind) -> &'static [Field] {
        &[]
    }

    fn get(&self, _id: Id, _field: &str) -> Option<Value> {
        None
    }

    fn plan(&self, edit: &Edit) -> Result<Patch, EditError> {
        let label = edit.label();
        Err(EditError::Refused(format!("a map cannot do this: {label}")))
    }

    fn apply(&mut self, patch: &Patch) -> Result<Changes, PatchError> {
        self.apply_patch(patch)
    }

    fn read_scene(&self) -> Scene {
        self.whole_scene()
    }

    fn refresh_parts(&self, scene: &mut Scene, changes: &Changes) {
        self.refresh_scene(scene, changes);
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn sort(&self, id: Id) -> &'static str {
        let source = &self.source;
        let closer = match self.resolve(id) {
            Id::Piece(number) => source.pieces.get(&number).map(|it| it.sort()),
            Id::Entity(number) => source.entities.get(&number).map(|it| it.purpose.sort()),
            _ => None,
        };
        closer.unwrap_or(id.kind().name())
    }
}
