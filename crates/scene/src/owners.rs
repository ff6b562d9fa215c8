//! A map's pieces are drawn as sectors, and some of its entities as props and lights. This says
//! which stands for which.

use std::collections::{BTreeMap, BTreeSet};

use crate::Id;

/// The owners of a scene's sectors, props and lights, and the groups that they are in. It is empty
/// for a game file, whose things stand for themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Owners {
    owner: BTreeMap<Id, Id>,
    shown: BTreeMap<Id, Id>,
    group: BTreeMap<Id, Id>,
    members: BTreeMap<Id, BTreeSet<Id>>,
}

impl Owners {
    /// Notes which sector, prop or light shows a piece or entity, if any does.
    pub fn show(&mut self, owner: Id, shown: Option<Id>) {
        if let Some(old) = self.shown.remove(&owner) {
            self.owner.remove(&old);
        }
        let Some(shown) = shown else { return };
        if let Some(displaced) = self.owner.insert(shown, owner) {
            self.shown.remove(&displaced);
        }
        self.shown.insert(owner, shown);
    }

    /// Notes which group a piece or entity is in, if any.
    pub fn enrol(&mut self, member: Id, group: Option<Id>) {
        if let Some(old) = self.group.remove(&member) {
            let members = self.members.entry(old).or_default();
            if members.remove(&member) && members.is_empty() {
                self.members.remove(&old);
            }
        }
        if let Some(group) = group {
            self.group.insert(member, group);
            self.members.entry(group).or_default().insert(member);
        }
    }

    /// The piece or entity that a sector, face, vertex, prop or light shows.
    pub fn owner_of(&self, shown: Id) -> Option<Id> {
        let whole = shown.sector().map_or(shown, Id::Sector);
        self.owner.get(&whole).copied()
    }

    /// The sector, prop or light that shows a piece or entity.
    pub fn shown_as(&self, owner: Id) -> Option<Id> {
        self.shown.get(&owner).copied()
    }

    /// Every piece and entity that is shown.
    pub fn all(&self) -> impl Iterator<Item = Id> {
        self.shown.keys().copied()
    }

    /// The group that a piece or entity is in.
    pub fn group_of(&self, member: Id) -> Option<Id> {
        self.group.get(&member).copied()
    }

    /// Every group that has a member.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Id> {
        self.members.keys().copied()
    }

    /// What is in a group.
    pub fn members(&self, group: Id) -> impl Iterator<Item = Id> {
        self.members.get(&group).into_iter().flatten().copied()
    }

    /// A group's members, or else the thing itself.
    pub fn ungrouped(&self, id: Id) -> impl Iterator<Item = Id> {
        let itself = (!matches!(id, Id::Group(_))).then_some(id);
        self.members(id).chain(itself)
    }
}
