//! Makes copies of things, from this map or from an assembly.

use std::collections::BTreeMap;

use chicane_scene::{DVec3, Id};

use super::{Done, Draft, refuse, tidy};
use crate::source::*;

/// The number of each thing's copy.
type Numbers = BTreeMap<u32, u32>;

/// Adds to `to` the records with these numbers.
pub(super) fn gather<R: Record>(
    from: &Source,
    to: &mut Source,
    numbers: impl IntoIterator<Item = u32>,
) {
    let found = |number| Some((number, R::table(from).get(&number)?.clone()));
    R::table_mut(to).extend(numbers.into_iter().filter_map(found));
}

impl Draft<'_> {
    /// The chosen records alone. Things keep their group if it is chosen, or another member is.
    pub fn chosen(&self, ids: &[Id]) -> Done<Source> {
        let (source, all) = (self.map.source(), self.ungrouped(ids));
        let mut chosen = Source::default();
        chosen.identity.metres_per_unit = source.identity.metres_per_unit;
        for &id in &all {
            match id {
                Id::Piece(number) if source.pieces[&number].level().is_some() => {
                    return refuse(format!(
                        "{id} cannot be copied: a map has one level at most"
                    ));
                }
                Id::Piece(number) => gather::<Piece>(source, &mut chosen, [number]),
                Id::Entity(number) => gather::<Entity>(source, &mut chosen, [number]),
                Id::Route(number) => gather::<Route>(source, &mut chosen, [number]),
                Id::Material(number) => gather::<Material>(source, &mut chosen, [number]),
                Id::Model(number) => gather::<Model>(source, &mut chosen, [number]),
                _ => match id.piece() {
                    Some(piece) if all.contains(&Id::Piece(piece)) => {}
                    Some(piece) => {
                        return refuse(format!("{id} cannot be copied without piece:{piece}"));
                    }
                    None => return refuse(format!("{id} cannot be copied")),
                },
            }
        }
        let mut counts = BTreeMap::<u32, usize>::new();
        let pieces = chosen.pieces.values().filter_map(|it| it.group);
        for group in pieces.chain(chosen.entities.values().filter_map(|it| it.group)) {
            *counts.entry(group).or_default() += 1;
        }
        for (group, count) in counts {
            if count > 1 || ids.binary_search(&Id::Group(group)).is_ok() {
                gather::<Group>(source, &mut chosen, [group]);
            }
        }
        Ok(chosen)
    }

    pub fn duplicate(&mut self, ids: &[Id], by: DVec3) -> Done {
        let chosen = self.chosen(ids)?;
        for material in chosen.materials.values() {
            let name = self.free_name::<Material>(&material.name);
            self.add(Material {
                name,
                ..Material::clone(material)
            });
        }
        for model in chosen.models.values() {
            let name = self.free_name::<Model>(&model.name);
            self.add(Model {
                name,
                ..Model::clone(model)
            });
        }
        self.add_copies(&chosen, by, true);
        Ok(())
    }

    fn numbers<R: Record>(&mut self, from: &Source) -> Numbers {
        let old = R::table(from).keys();
        old.map(|&old| (old, self.reserve::<R>())).collect()
    }

    /// Adds the pieces, entities, routes and groups of `from`, moved. Links among them lead to the
    /// copies. A link to another entity stays only if `from` is a part of this map; a fork from
    /// another road never does, since it would pull the copy out of shape.
    pub fn add_copies(&mut self, from: &Source, by: DVec3, is_own: bool) {
        let (pieces, entities) = (self.numbers::<Piece>(from), self.numbers::<Entity>(from));
        let groups = self.numbers::<Group>(from);
        let group = |old: Option<u32>| groups.get(&old?).copied();
        let entity = |old: u32| entities.get(&old).copied().or(is_own.then_some(old));
        for (old, original) in &from.groups {
            let name = self.free_name::<Group>(&original.name);
            self.put(groups[old], Group { name });
        }
        for (old, original) in &from.pieces {
            let mut copy = Piece::clone(original);
            copy.group = group(copy.group);
            copy.relink(|old| pieces.get(&old).copied());
            if let Some(owner) = copy.owner_mut() {
                *owner = owner.and_then(entity);
            }
            (copy.points_mut().into_iter()).for_each(|it| *it = tidy::moved(*it, by));
            let takes_ground = by.z != 0.0 && (!is_own || copy.group.is_some());
            if let Some(road) = copy.road_mut().filter(|_| takes_ground) {
                road.floor = tidy::exact(road.floor + by.z);
            }
            self.put(pieces[old], copy);
        }
        for (old, original) in &from.entities {
            let mut copy = Entity::clone(original);
            (copy.group, copy.position) = (group(copy.group), tidy::moved(copy.position, by));
            copy.purpose.relink(entity);
            // In a game, what sets off the original would set off its namesake too.
            copy.keys
                .retain(|it| !it.0.eq_ignore_ascii_case("targetname"));
            self.put(entities[old], copy);
        }
        for original in from.routes.values() {
            let mut copy = Route::clone(original);
            if !is_own || copy.start.is_some_and(|it| entities.contains_key(&it)) {
                (copy.line.iter_mut()).for_each(|it| *it = tidy::moved(*it, by));
            }
            copy.relink(entity);
            copy.name = self.free_name::<Route>(&copy.name);
            self.add(copy);
        }
    }
}
