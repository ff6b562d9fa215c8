//! Keeps entities in step with the brushes, patches and inline models that are their shapes.

use std::collections::BTreeSet;

use chicane_scene::{Bounds, DVec3, rotation_of};

use super::{Done, Draft, refuse, tidy};
use crate::source::{Buffer, Entity, Piece, Purpose};

/// The box or rectangle that an entity's own fields give it.
fn extent(purpose: &Purpose) -> Option<DVec3> {
    match *purpose {
        Purpose::Gate { width, height } => Some(DVec3::new(0.0, width, height)),
        _ => purpose.size(),
    }
}

impl Entity {
    /// Moves and sizes it to the box around these points, along its own axes.
    pub fn fit(&mut self, points: impl IntoIterator<Item = DVec3>) {
        let rotation = rotation_of(self.angles);
        let bounds = Bounds::of(points.into_iter().map(|it| rotation.transpose() * it));
        if bounds.is_empty() {
            return;
        }
        self.position = (rotation * bounds.centre().with_z(bounds.min.z)).map(tidy::exact);
        let fitted = bounds.size().map(|it| tidy::exact(it).max(0.001));
        match &mut self.purpose {
            Purpose::Gate { width, height } => (*width, *height) = (fitted.y, fitted.z),
            Purpose::Trigger { size, .. }
            | Purpose::Teleporter { size, .. }
            | Purpose::Pad { size, .. }
            | Purpose::RepairZone { size }
            | Purpose::Secret { size }
            | Purpose::SoundZone { size, .. } => *size = fitted,
            _ => {}
        }
    }
}

impl Draft<'_> {
    /// Makes what belongs together agree, once an edit has changed some of it.
    pub fn settle_bodies(&mut self) -> Done {
        let (source, mut reshaped) = (self.map.source(), BTreeSet::new());
        let touched = self.touched();
        for buffer in &touched {
            if let Buffer::Piece(number) = buffer {
                let (old, new) = (source.pieces.get(number), self.get::<Piece>(*number));
                if old.map(|it| &it.shape) != new.map(|it| &it.shape) {
                    reshaped.extend(old.into_iter().chain(new).filter_map(|it| it.owner()));
                }
                if old.is_some_and(|it| it.level().is_some()) && new.is_none() {
                    for entity in self.those(|it: &Entity| it.inline.is_some()) {
                        self.edit::<Entity>(entity)?.inline = None;
                    }
                }
            }
        }
        for buffer in touched {
            if let Buffer::Entity(number) = buffer
                && !reshaped.contains(&number)
                && let Some(old) = source.entities.get(&number)
                && let Some(new) = self.get::<Entity>(number).cloned()
            {
                self.follow_entity(number, old, &new)?;
            }
        }
        reshaped.into_iter().try_for_each(|it| self.refit(it))
    }

    fn follow_entity(&mut self, number: u32, old: &Entity, new: &Entity) -> Done {
        // A gate that is turned round is the same volume, crossed the other way.
        let turn = new.angles - old.angles;
        let is_reversed = matches!(new.purpose, Purpose::Gate { .. }) && turn.z % 180.0 == 0.0;
        let is_turned = turn.truncate().length() != 0.0 || (turn.z != 0.0 && !is_reversed);
        let is_resized = extent(&old.purpose) != extent(&new.purpose);
        if new.inline.is_some() && (is_turned || is_resized) {
            if extent(&new.purpose).is_none() {
                return refuse(format!(
                    "entity:{number} is a model of the level, which moves but does not turn"
                ));
            }
            self.edit::<Entity>(number)?.inline = None;
        }
        let owned = Vec::from_iter(self.map.owned_by(number));
        if let Some(piece) = owned.first().filter(|_| is_turned || is_resized) {
            return refuse(format!(
                "entity:{number} has the shape of its pieces, such as piece:{piece}; turn it, or move their sides"
            ));
        }
        for piece in owned.into_iter().filter(|_| new.position != old.position) {
            let points = self.edit::<Piece>(piece)?.points_mut().into_iter();
            points.for_each(|it| *it = tidy::moved(*it, new.position - old.position));
        }
        Ok(())
    }

    fn refit(&mut self, entity: u32) -> Done {
        let changed = self.changed.pieces.keys().copied();
        let numbers = BTreeSet::from_iter(self.map.owned_by(entity).chain(changed));
        let pieces = numbers.into_iter().filter_map(|it| self.get::<Piece>(it));
        let owned = pieces.filter(|it| it.owner() == Some(entity));
        let corners = Vec::from_iter(owned.flat_map(|it| it.corners()));
        if self.get::<Entity>(entity).is_some() && !corners.is_empty() {
            let entity = self.edit::<Entity>(entity)?;
            entity.inline = None;
            entity.fit(corners);
        }
        Ok(())
    }
}
