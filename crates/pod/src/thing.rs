//! From an id to its record.

use chicane_scene::{Direction, EditError, Id, Kind, Level};

use crate::{
    Track, bytes,
    face::Face,
    index::{Record, Run, Sector},
};

/// The record that an id names.
#[derive(Clone, Copy)]
pub(crate) enum Thing<'a> {
    Sector(&'a Sector),
    Face(&'a Sector, Face<'a>),
    /// A vertex that exists in its sector.
    Vertex(&'a Sector, usize),
    Record(&'a Record),
}

impl Track {
    /// The record that an id names, or an error that says what there is instead.
    pub(crate) fn thing(&self, id: Id) -> Result<Thing<'_>, EditError> {
        let index = &self.index;
        let missing = |mut available: String| {
            if let (Some(problem), None) = (index.problem, id.sector()) {
                available += &format!(" (the reader stopped at the {} section)", problem.section);
            }
            EditError::NoSuchId { id, available }
        };
        let only = |owner: &str, kind: Kind, count| {
            missing(format!(
                "{owner} has {}, counted from 0",
                kind.counted(count)
            ))
        };
        let sector = |number: u32| {
            let found = index.sectors.get(number as usize);
            found.ok_or_else(|| only("the track", Kind::Sector, index.sectors.len()))
        };
        match id {
            Id::Sector(number) => sector(number).map(Thing::Sector),
            Id::Face(number, face) => {
                let sector = sector(number)?;
                let found = sector.mesh.face(&self.stream, face);
                let count = sector.mesh.face_count();
                found
                    .map(|face| Thing::Face(sector, face))
                    .ok_or_else(|| only(&format!("sector {number}"), Kind::Face, count))
            }
            Id::Vertex(number, vertex) => {
                let (sector, vertex) = (sector(number)?, vertex as usize);
                let count = sector.mesh.vertex_count();
                (vertex < count)
                    .then_some(Thing::Vertex(sector, vertex))
                    .ok_or_else(|| only(&format!("sector {number}"), Kind::Vertex, count))
            }
            _ => index.record(id).map(Thing::Record).ok_or_else(|| {
                let words = [
                    id.direction().map(Direction::name),
                    id.level().map(Level::name),
                ];
                let owner = match words {
                    [None, None] => "the track".into(),
                    _ => format!(
                        "the {} race",
                        Vec::from_iter(words.into_iter().flatten()).join(" ")
                    ),
                };
                match (id, id.index()) {
                    (Id::GlobalLight, _) => missing("the track has no lights section".into()),
                    (_, None) => missing("the track stores none".into()),
                    _ => only(&owner, id.kind(), index.list(id).records.len()),
                }
            }),
        }
    }

    /// The record of a thing that is not part of a sector.
    pub(crate) fn record(&self, id: Id) -> Result<&Record, EditError> {
        match self.thing(id)? {
            Thing::Record(record) => Ok(record),
            _ => Err(EditError::Refused(format!("{id} is a part of the ground"))),
        }
    }

    /// Where each step of a chain lies. A chain that loops ends after as many as the pool has.
    pub(crate) fn chain(&self, pool: Run, first: i32) -> impl Iterator<Item = usize> {
        const LONGEST: usize = 4096;
        let next = move |&at: &usize| pool.get(bytes::word(&self.stream, at + 8) as usize);
        std::iter::successors(pool.get(first as usize), next).take(pool.count.min(LONGEST))
    }
}
