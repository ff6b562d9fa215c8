//! What is selected, hovered and hidden. All three hold ids, so they outlive a respawn.

use std::collections::BTreeSet;

use bevy::prelude::*;
use chicane_scene::{Hit, Id, Kind, Scene};

/// Which thing of the document an entity stands for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity(pub Id);

/// The selected things.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Selection(pub BTreeSet<Id>);

impl Selection {
    /// What a click does: selects just `id` or, when `adding`, adds it or drops it.
    pub fn click(&mut self, id: Option<Id>, adding: bool) {
        if !adding {
            self.clear();
        }
        if let Some(id) = id
            && !self.remove(&id)
        {
            self.insert(id);
        }
    }

    /// The selected faces of one sector.
    pub fn faces_in(&self, sector: u32) -> impl Iterator<Item = Id> + '_ {
        self.range(Id::Face(sector, 0)..=Id::Face(sector, u32::MAX))
            .copied()
    }

    /// The sector that the first selected thing is, or is in.
    pub fn first_sector(&self) -> Option<u32> {
        self.first()?.sector()
    }

    /// What is selected, with each handle or side taken for its piece.
    pub fn whole_things(&self) -> Vec<Id> {
        let wholes = self.iter().map(|&id| id.piece().map_or(id, Id::Piece));
        Vec::from_iter(BTreeSet::from_iter(wholes))
    }

    /// The selected things of one kind.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Id> + '_ {
        self.iter().copied().filter(move |id| id.kind() == kind)
    }
}

/// What clicks and boxes select. A click on a placed thing always selects it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SelectBy {
    Sector,
    #[default]
    Face,
    Vertex,
    /// Only placed things: props, lights and markers.
    Prop,
}

/// What is under the pointer.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Hover {
    /// What a click would select.
    pub id: Option<Id>,
    /// The face or prop that shows there.
    pub hit: Option<Hit>,
}

/// The sectors and placed things that are neither drawn nor picked.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Hidden(pub BTreeSet<Id>);

impl Hidden {
    /// The thing that hides with `id`: its sector, its piece, or itself.
    pub fn unit(id: Id) -> Id {
        id.sector()
            .map_or(id.piece().map_or(id, Id::Piece), Id::Sector)
    }

    /// Whether a thing, or its sector, is hidden.
    pub fn hides(&self, id: Id) -> bool {
        self.contains(&Self::unit(id))
    }

    /// The same, or whether the piece, entity or group that it shows is hidden.
    pub fn hides_in(&self, scene: &Scene, id: Id) -> bool {
        if self.is_empty() {
            return false;
        }
        let owner = match id {
            Id::Tile(grid, ..) if !self.contains(&id) => Id::Piece(grid),
            _ => scene.owners.owner_of(id).unwrap_or(Self::unit(id)),
        };
        let group = scene.owners.group_of(owner);
        self.hides(owner) || group.is_some_and(|group| self.hides(group))
    }
}

/// The pieces whose handles show: those that are selected, or have a selected handle.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref)]
pub struct OpenPieces(pub BTreeSet<u32>);
