//! Moves and turns things.

use std::collections::BTreeSet;

use chicane_scene::{Axis, Bounds, DVec3, Id, angles_of, rotation_of, tiles::Cell};

use super::{Done, Draft, refuse, tidy};
use crate::source::{Entity, Handle, Piece, Route};

impl Draft<'_> {
    pub fn handle(&mut self, piece: u32, index: u32) -> Done<&mut Handle> {
        let road = self.edit::<Piece>(piece)?.road_mut();
        let handle = road.and_then(|road| road.handles.get_mut(index as usize));
        handle.map_or_else(|| refuse(format!("there is no handle:{piece}/{index}")), Ok)
    }

    /// What a selection stands for, without the parts of what is there whole, so that nothing
    /// moves twice. Both edges at a handle stand for the handle.
    fn movers(&self, ids: &[Id]) -> BTreeSet<Id> {
        let all = self.ungrouped(ids);
        let whole = all.iter().map(|&id| match id {
            Id::Handle(piece, _) | Id::Edge(piece, _) | Id::Side(piece, _)
                if all.contains(&Id::Piece(piece)) =>
            {
                Id::Piece(piece)
            }
            Id::Edge(piece, index)
                if all.contains(&Id::Edge(piece, index ^ 1))
                    || all.contains(&Id::Handle(piece, index / 2)) =>
            {
                Id::Handle(piece, index / 2)
            }
            _ => id,
        });
        whole.collect()
    }

    /// The points that place a thing.
    pub fn points(&mut self, id: Id, verb: &str) -> Done<Vec<&mut DVec3>> {
        let piece = id.piece().and_then(|it| self.get::<Piece>(it));
        match id {
            _ if piece.is_some_and(|it| it.level().is_some()) => refuse(format!(
                "{id} cannot be {verb}: it is a compiled level, whose collision must keep every bit"
            )),
            Id::Handle(number, index) if piece.is_some_and(|it| it.sheet().is_some()) => {
                let points = self.edit::<Piece>(number)?.points_mut().into_iter();
                Ok(points.skip(index as usize).take(1).collect())
            }
            Id::Piece(number) => Ok(self.edit::<Piece>(number)?.points_mut()),
            Id::Entity(number) => Ok(vec![&mut self.edit::<Entity>(number)?.position]),
            Id::Handle(piece, index) => Ok(vec![&mut self.handle(piece, index)?.position]),
            Id::Route(number) => match &mut self.edit::<Route>(number)?.line[..] {
                [] => refuse(format!(
                    "{id} cannot be {verb}: it has no stored line, and follows its gates"
                )),
                line => Ok(line.iter_mut().collect()),
            },
            _ => refuse(format!(
                "{id} cannot be {verb}; pieces, handles, entities and groups can"
            )),
        }
    }

    pub fn shift(&mut self, ids: &[Id], by: DVec3) -> Done {
        let mut sides = Vec::new();
        for id in self.movers(ids) {
            match id {
                Id::Edge(piece, index) => self.move_edge(piece, index, by)?,
                Id::Side(piece, index) => sides.push((piece, index as usize)),
                _ => (self.points(id, "moved")?.into_iter())
                    .for_each(|it| *it = tidy::moved(*it, by)),
            }
            // A road that is lifted grows supports, but a group takes its ground along.
            if let Id::Piece(number) = id
                && let piece = self.edit::<Piece>(number)?
                && (piece.group).is_some_and(|it| ids.binary_search(&Id::Group(it)).is_ok())
                && let Some(road) = piece.road_mut().filter(|_| by.z != 0.0)
            {
                road.floor = tidy::exact(road.floor + by.z);
            }
        }
        self.move_sides(&sides, by)
    }

    pub fn turn(&mut self, ids: &[Id], degrees: f64, axis: Axis, pivot: Option<DVec3>) -> Done {
        let (movers, mut around) = (self.movers(ids), Bounds::EMPTY);
        for &id in &movers {
            // The points of a brush's sides can lie far from it.
            let piece = id.piece().and_then(|it| self.get::<Piece>(it));
            let corners = piece
                .filter(|it| it.brush().is_some())
                .map(|it| it.corners());
            let points = self.points(id, "turned")?.into_iter().map(|it| *it);
            around = around.union(corners.map_or_else(|| Bounds::of(points), Bounds::of));
            if id
                .piece()
                .is_some_and(|it| self.map.sculpted_land(it).is_some())
            {
                return refuse(format!("{id} is land, whose north stays north"));
            }
            if let Id::Piece(number) = id
                && let Some(track) = self.map.track(number)
            {
                if tidy::angle(degrees) % 90.0 != 0.0 || axis != Axis::Z {
                    return refuse(format!(
                        "{id} is a grid, which turns only by quarter turns about z"
                    ));
                }
                let last = Cell::new(track.grid.columns() - 1, track.grid.rows() - 1, 0);
                around = around.union(Bounds::of([track.floor(last)]));
            }
        }
        let (pivot, degrees) = (pivot.unwrap_or(around.centre()), tidy::angle(degrees));
        if degrees == 0.0 {
            return Ok(());
        }
        let rotation = rotation_of(axis.direction() * degrees);
        for id in movers {
            for point in self.points(id, "turned")? {
                let by = rotation * (*point - pivot) - (*point - pivot);
                *point = match degrees % 90.0 {
                    0.0 => tidy::moved(*point, by),
                    _ => tidy::moved(*point, by.map(|it| (it * 1e6).round() / 1e6)),
                };
            }
            let angles = match id {
                Id::Piece(number) if self.map.track(number).is_some() => {
                    self.turn_grid(number, (degrees / 90.0).rem_euclid(4.0) as u8)?;
                    None
                }
                Id::Piece(number) => self.edit::<Piece>(number)?.angles_mut(),
                Id::Entity(number) => Some(&mut self.edit::<Entity>(number)?.angles),
                _ => None,
            };
            match (angles, axis) {
                (Some(angles), Axis::Z) => angles.z = tidy::angle(angles.z + degrees),
                (Some(angles), _) => *angles = angles_of(rotation * rotation_of(*angles)),
                (None, _) => {}
            }
        }
        Ok(())
    }
}
