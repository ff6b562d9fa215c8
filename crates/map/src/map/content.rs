//! A map as a document.

use std::any::Any;

use chicane_scene::{
    Changes, Content, Edit, EditError, Field, Id, Kind, Patch, PatchError, Scene, Value,
    tiles::TileTrack,
};

use super::Map;
use crate::{
    edit, fields,
    source::{Entity, Group, Material, Model, Piece, Record, Route},
};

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

    /// If an id names nothing, what there is instead.
    pub(crate) fn lacks(&self, id: Id) -> Option<String> {
        let source = &self.source;
        if let Id::Tile(grid, column, row, _) = id {
            return self.lacks_tile(id, grid, column.into(), row.into());
        }
        if let Id::Route(number) = id
            && let Some(piece) = self.grid_with_route(number)
        {
            return Some(format!(
                "the tiles of piece:{piece} make that route, so change them"
            ));
        }
        let piece = id.piece().and_then(|number| source.pieces.get(&number));
        let [handles, edges, sides] = piece.map_or([0; 3], |it| it.part_counts());
        let parts = match id {
            Id::Handle(..) => handles,
            Id::Edge(..) => edges,
            _ => sides,
        };
        let exists = match self.resolve(id) {
            Id::Map | Id::Rules | Id::Environment => true,
            Id::Piece(_) => piece.is_some(),
            Id::Handle(_, it) | Id::Edge(_, it) | Id::Side(_, it) => (it as usize) < parts,
            Id::Entity(number) => source.entities.contains_key(&number),
            Id::Route(number) => source.routes.contains_key(&number),
            Id::Material(number) => source.materials.contains_key(&number),
            Id::Model(number) => source.models.contains_key(&number),
            Id::Group(number) => source.groups.contains_key(&number),
            _ => false,
        };
        let kind = id.kind();
        (!exists).then(|| match (id.piece(), piece) {
            (_, Some(it)) => format!("that {} has {}", it.sort(), kind.counted(parts)),
            (Some(number), None) if kind != Kind::Piece => format!("there is no piece:{number}"),
            _ if fields::table(kind).is_empty() => {
                "a map is made of pieces, entities, routes, materials and models".into()
            }
            _ => format!("the map has {}", kind.counted(self.ids(kind).len())),
        })
    }

    fn lacks_tile(&self, id: Id, grid: u32, column: i32, row: i32) -> Option<String> {
        let Some(track) = self.track(grid) else {
            return Some(format!("piece:{grid} is not a grid of tiles"));
        };
        let (columns, rows) = (track.grid.columns(), track.grid.rows());
        let layers = Kind::Tile.counted(track.grid.stack(column, row).len());
        (track.brick(id).is_none()).then(|| match track.grid.contains(column, row) {
            true => format!("that column has {layers}, counted from 0"),
            false => format!("that grid has {columns} columns and {rows} rows, counted from 0"),
        })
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
        (self.grid_warnings().into_iter().chain(self.land_warnings())).collect()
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
            Kind::Tile => self.tracks().flat_map(TileTrack::ids).collect(),
            Kind::Prop => entities(&self.index.props),
            Kind::Light => entities(&self.index.lights),
            Kind::Handle | Kind::Edge | Kind::Side => (self.source.pieces.iter())
                .flat_map(|(&number, piece)| piece.parts(number))
                .filter(|id| id.kind() == kind)
                .collect(),
            _ => Vec::new(),
        }
    }

    fn fields(&self, kind: Kind) -> &'static [Field] {
        fields::table(kind)
    }

    fn get(&self, id: Id, field: &str) -> Option<Value> {
        fields::get(self, id, field)
    }

    fn choices(&self, id: Id, field: &str) -> Vec<(Value, String)> {
        fields::choices(self, id, field)
    }

    fn copy(&self, ids: &[Id]) -> Result<String, EditError> {
        edit::copy(self, ids)
    }

    fn plan(&self, edit: &Edit) -> Result<Patch, EditError> {
        edit::plan(self, edit)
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
