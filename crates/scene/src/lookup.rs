//! Finds the things of a scene by id. An id that names nothing gives nothing.

use std::collections::BTreeSet;

use glam::DVec3;

use crate::{
    Bounds, Face, Id, Kind, Mesh, Prop, Scene, Terrain,
    tiles::{Brick, TileTrack},
};

impl Scene {
    /// Whether it shows a map, which is edited by its pieces and lit by its sun.
    pub fn is_map(&self) -> bool {
        self.is_lit() && !self.only_tiles
    }

    /// Whether it is a map in small units, as Quake's are, and so meant for players on foot.
    pub fn is_for_walking(&self) -> bool {
        self.is_map() && self.units_per_metre() >= 16.0
    }

    /// Whether a sun lights it, rather than light that is painted on.
    pub fn is_lit(&self) -> bool {
        self.atmosphere.is_some()
    }

    /// The tile with this id, and the grid that it is in.
    pub fn brick(&self, id: Id) -> Option<(&TileTrack, Brick)> {
        let Id::Tile(grid, ..) = id else { return None };
        let track = self.grids.get(&grid)?;
        Some((track, track.brick(id)?))
    }

    /// The land that a piece is.
    pub fn terrain_of(&self, id: Id) -> Option<&Terrain> {
        let Id::Piece(number) = id else { return None };
        self.terrains.get(&number)
    }

    /// The box around all land.
    pub fn land_bounds(&self) -> Bounds {
        let boxes = self.terrains.values().map(|terrain| terrain.bounds());
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }

    /// How many of its units make a metre.
    pub fn units_per_metre(&self) -> f64 {
        self.metres_per_unit.map_or(1.0, f64::recip)
    }

    /// Whether the id names something here, or a sort of thing that scenes do not hold.
    pub fn contains(&self, id: Id) -> bool {
        match id {
            Id::Sector(_) => self.sector_of(id).is_some(),
            Id::Face(..) => self.face(id).is_some(),
            Id::Vertex(..) | Id::Prop(_) | Id::Light(_) => self.points_of(id).next().is_some(),
            Id::Model(index) => (index as usize) < self.models.len(),
            Id::Clip(index) => (index as usize) < self.clips.len(),
            Id::Page(index) => (index as usize) < self.pages,
            Id::GlobalLight
            | Id::Fog
            | Id::Sky
            | Id::Times(_)
            | Id::Rival(..)
            | Id::Line(..)
            | Id::Arc(..)
            | Id::Map
            | Id::Rules
            | Id::Environment => true,
            Id::Piece(_) | Id::Entity(_) if self.owners.shown_as(id).is_some() => true,
            Id::Group(_) => self.owners.members(id).next().is_some(),
            Id::Material(number) => self.materials.contains_key(&number),
            Id::Route(_) => self.route_of(id).is_some(),
            Id::Tile(..) => self.brick(id).is_some(),
            _ => self.markers.contains_key(&id),
        }
    }

    /// Every thing of one kind that has a place in the scene.
    pub fn ids(&self, kind: Kind) -> Vec<Id> {
        let upto = |count: usize| 0..count as u32;
        let sectors = (0..).zip(&self.sectors);
        match kind {
            Kind::Sector => upto(self.sectors.len()).map(Id::Sector).collect(),
            Kind::Face => sectors
                .flat_map(|(s, mesh)| upto(mesh.faces.len()).map(move |f| Id::Face(s, f)))
                .collect(),
            Kind::Vertex => sectors
                .flat_map(|(s, mesh)| upto(mesh.positions.len()).map(move |v| Id::Vertex(s, v)))
                .collect(),
            Kind::Prop => upto(self.props.len()).map(Id::Prop).collect(),
            Kind::Light => upto(self.lights.len()).map(Id::Light).collect(),
            Kind::Tile => self.grids.values().flat_map(TileTrack::ids).collect(),
            Kind::Group => self.owners.groups().collect(),
            Kind::Piece | Kind::Entity => {
                let all = self.owners.all().chain(self.markers.keys().copied());
                let all: BTreeSet<_> = all.filter(|id| id.kind() == kind).collect();
                all.into_iter().collect()
            }
            _ => self
                .markers
                .keys()
                .copied()
                .filter(|id| id.kind() == kind)
                .collect(),
        }
    }

    /// The place in [`Scene::routes`] of a map's route.
    pub fn route_of(&self, id: Id) -> Option<usize> {
        let mut timings = self.routes.iter().map(|route| route.timing.as_ref());
        timings.position(|timing| timing.is_some_and(|timing| Id::Route(timing.number) == id))
    }

    /// The mesh of a sector, or of the sector that a face or vertex is in.
    pub fn sector_of(&self, id: Id) -> Option<&Mesh> {
        self.sectors.get(id.sector()? as usize)
    }

    /// The face with this id.
    pub fn face(&self, id: Id) -> Option<&Face> {
        let Id::Face(_, face) = id else { return None };
        self.sector_of(id)?.faces.get(face as usize)
    }

    /// A face itself, or the faces of a sector.
    pub fn faces_of(&self, id: Id) -> impl Iterator<Item = Id> + use<> {
        let (sector, faces) = match (id, self.sector_of(id)) {
            (Id::Sector(sector), Some(mesh)) => (sector, 0..mesh.faces.len() as u32),
            (Id::Face(sector, face), _) if self.contains(id) => (sector, face..face + 1),
            _ => (0, 0..0),
        };
        faces.map(move |face| Id::Face(sector, face))
    }

    /// A vertex itself, the corners of a face, or the vertices of a sector.
    pub fn vertices_of(&self, id: Id) -> impl Iterator<Item = Id> {
        self.vertex_indices(id)
            .filter_map(move |vertex| Some(Id::Vertex(id.sector()?, vertex)))
    }

    fn vertex_indices(&self, id: Id) -> impl Iterator<Item = u32> {
        let count = self
            .sector_of(id)
            .map_or(0, |mesh| mesh.positions.len() as u32);
        let run = match id {
            Id::Sector(_) => 0..count,
            Id::Vertex(_, vertex) if vertex < count => vertex..vertex + 1,
            _ => 0..0,
        };
        run.chain(
            self.face(id)
                .map_or(&[][..], Face::vertices)
                .iter()
                .copied(),
        )
    }

    /// The positions that a move of this thing changes. A piece stands for the middle of its
    /// underside.
    pub fn points_of(&self, id: Id) -> impl Iterator<Item = DVec3> {
        let placed = match self.owners.shown_as(id).unwrap_or(id) {
            _ if matches!(id, Id::Piece(_) | Id::Group(_)) => {
                let bounds = self.bounds_of(id);
                (!bounds.is_empty()).then(|| bounds.centre().with_z(bounds.min.z))
            }
            Id::Tile(..) => self.brick(id).map(|(track, it)| track.floor(it.cell)),
            Id::Prop(index) => self.props.get(index as usize).map(|prop| prop.position),
            Id::Light(index) => self.lights.get(index as usize).map(|light| light.position),
            _ => self.markers.get(&id).map(|marker| marker.position),
        };
        let positions = self.sector_of(id).map_or(&[][..], |mesh| &mesh.positions);
        placed.into_iter().chain(
            self.vertex_indices(id)
                .map(|vertex| positions[vertex as usize]),
        )
    }

    /// The box around a thing.
    pub fn bounds_of(&self, id: Id) -> Bounds {
        if let Id::Piece(number) = id
            && let Some(track) = self.grids.get(&number)
        {
            return track.bounds();
        }
        if let Some(terrain) = self.terrain_of(id) {
            return terrain.bounds();
        }
        if let Some(shown) = self.owners.shown_as(id) {
            return self.bounds_of(shown);
        }
        match id {
            Id::Piece(_) => Bounds::EMPTY,
            Id::Tile(..) => {
                (self.brick(id)).map_or(Bounds::EMPTY, |(track, it)| track.brick_bounds(it))
            }
            Id::Group(_) => (self.owners.members(id))
                .fold(Bounds::EMPTY, |all, id| all.union(self.bounds_of(id))),
            Id::Route(_) => {
                let route = self.route_of(id).map(|index| &self.routes[index]);
                Bounds::of(route.iter().flat_map(|route| &route.line).copied())
            }
            Id::Sector(_) => self.sector_of(id).map_or(Bounds::EMPTY, |mesh| mesh.bounds),
            Id::Prop(index) => Bounds::of(
                self.props
                    .get(index as usize)
                    .into_iter()
                    .flat_map(|prop| self.prop_box(prop)),
            ),
            _ => {
                let outline = self
                    .markers
                    .get(&id)
                    .map_or(&[][..], |marker| &marker.outline);
                Bounds::of(self.points_of(id).chain(outline.iter().copied()))
            }
        }
    }

    /// The corners of a prop's own box, turned and placed, in the order of [`Bounds::corners`].
    pub fn prop_box(&self, prop: &Prop) -> [DVec3; 8] {
        let local = prop
            .model
            .map(|model| self.models[model as usize].mesh.bounds);
        let local = local
            .filter(|bounds| !bounds.is_empty())
            .unwrap_or(Bounds::of([DVec3::ZERO]));
        local
            .corners()
            .map(|corner| prop.rotation * corner + prop.position)
    }
}
