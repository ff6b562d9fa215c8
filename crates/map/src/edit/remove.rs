//! Removes things, with the links to them; and makes and takes apart groups.

use std::collections::BTreeSet;

use chicane_scene::Id;

use super::{Done, Draft, refuse};
use crate::source::{Entity, Group, Material, Model, Piece, Purpose, Route};

/// How many users a refusal names.
const NAMED_USERS: usize = 5;

impl Draft<'_> {
    pub fn remove_all(&mut self, ids: &[Id]) -> Done {
        let all = self.ungrouped(ids);
        // Backwards, so that each handle still has its index when its turn comes.
        for &id in ids
            .iter()
            .filter(|id| !all.contains(id))
            .chain(all.iter().rev())
        {
            match id {
                Id::Piece(number) => self.remove::<Piece>(number),
                Id::Entity(number) => self.remove::<Entity>(number),
                Id::Route(number) => self.remove::<Route>(number),
                Id::Material(number) => self.remove::<Material>(number),
                Id::Model(number) => self.remove::<Model>(number),
                Id::Group(number) => self.remove::<Group>(number),
                _ if id.piece().is_some_and(|it| all.contains(&Id::Piece(it))) => {}
                Id::Handle(piece, index) => {
                    let Some(road) = self.edit::<Piece>(piece)?.road_mut() else {
                        return refuse(format!("{id} cannot be removed from its patch"));
                    };
                    road.handles.remove(index as usize);
                }
                _ => return refuse(format!("{id} cannot be removed")),
            }
        }
        for &id in all
            .iter()
            .filter(|id| matches!(id, Id::Material(_) | Id::Model(_)))
        {
            let users = self.users(id);
            let named =
                Vec::from_iter(users.iter().take(NAMED_USERS).map(Id::to_string)).join(", ");
            match users.len().saturating_sub(NAMED_USERS) {
                _ if users.is_empty() => {}
                0 => return refuse(format!("{id} is used by {named}")),
                more => return refuse(format!("{id} is used by {named} and {more} more")),
            }
        }
        self.unlink(&all)
    }

    /// What uses a material or a model.
    pub fn users(&self, id: Id) -> Vec<Id> {
        let is_material = |it: u32| Id::Material(it) == id;
        let is_model = |it: Option<u32>| it.map(Id::Model) == Some(id);
        let pieces = self.those(|it: &Piece| {
            it.materials().any(is_material) || it.models().map(Some).any(is_model)
        });
        let props = self.those(|it: &Entity| is_model(it.purpose.model()));
        let models = self.those(|it: &Model| it.materials.iter().copied().any(is_material));
        (pieces.into_iter().map(Id::Piece))
            .chain(props.into_iter().map(Id::Entity))
            .chain(models.into_iter().map(Id::Model))
            .collect()
    }

    fn unlink(&mut self, gone: &BTreeSet<Id>) -> Done {
        let piece = |it: u32| (!gone.contains(&Id::Piece(it))).then_some(it);
        let entity = |it: u32| (!gone.contains(&Id::Entity(it))).then_some(it);
        for number in self.those(|it: &Piece| it.trunks().any(|it| piece(it).is_none())) {
            self.edit::<Piece>(number)?.relink(piece);
        }
        let dangles = |it: &Entity| it.purpose.links().iter().any(|&it| entity(it).is_none());
        for number in self.those(dangles) {
            Purpose::relink(&mut self.edit::<Entity>(number)?.purpose, entity);
        }
        for number in self.those(|it: &Route| it.links().any(|it| entity(it).is_none())) {
            self.edit::<Route>(number)?.relink(entity);
        }
        Ok(())
    }

    fn group_of(&mut self, id: Id) -> Done<&mut Option<u32>> {
        match id {
            Id::Piece(number) => Ok(&mut self.edit::<Piece>(number)?.group),
            Id::Entity(number) => Ok(&mut self.edit::<Entity>(number)?.group),
            _ => refuse(format!("only pieces and entities are grouped, not {id}")),
        }
    }

    /// Groups do not nest: one that is grouped gives up its members to the new one.
    pub fn group(&mut self, ids: &[Id]) -> Done {
        let members = self.ungrouped(ids);
        if members.is_empty() {
            return refuse("there is nothing to group");
        }
        let name = self.free_name::<Group>("group");
        let group = self.add(Group { name });
        (members.into_iter()).try_for_each(|id| self.group_of(id).map(|it| *it = Some(group)))
    }

    /// A piece or entity stands for the group that it is in.
    pub fn ungroup(&mut self, ids: &[Id]) -> Done {
        let mut groups = BTreeSet::new();
        for &id in ids {
            groups.extend(match id {
                Id::Group(number) => Some(number),
                _ => *self.group_of(id)?,
            });
        }
        if groups.is_empty() {
            return refuse("there is no group to take apart");
        }
        for id in self.ungrouped(&Vec::from_iter(groups.iter().copied().map(Id::Group))) {
            *self.group_of(id)? = None;
        }
        groups.into_iter().for_each(|it| self.remove::<Group>(it));
        Ok(())
    }
}
