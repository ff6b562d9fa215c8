//! From an id to its record.

use chicane_scene::{EditError, Id, Kind};

use crate::{
    Track,
    face::Face,
    index::{Light, Prop, Run, Sector},
};

/// The record that an id names.
#[derive(Clone, Copy)]
pub(crate) enum Thing<'a> {
    Sector(&'a Sector),
    Face(&'a Sector, Face<'a>),
    /// A vertex that exists in its sector.
    Vertex(&'a Sector, usize),
    Prop(&'a Prop),
    Light(&'a Light),
    GlobalLight(Run),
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
            Id::Prop(number) => (index.props.get(number as usize).map(Thing::Prop))
                .ok_or_else(|| only("the track", Kind::Prop, index.props.len())),
            Id::Light(number) => (index.lights.get(number as usize).map(Thing::Light))
                .ok_or_else(|| only("the track", Kind::Light, index.lights.len())),
            Id::GlobalLight => (index.global_light.map(Thing::GlobalLight))
                .ok_or_else(|| missing("the track has no lights section".into())),
            _ => Err(missing("a POD track has no such things".into())),
        }
    }
}

impl Thing<'_> {
    /// Where the position of a prop or a light lies. Its rotation follows.
    pub fn placement_at(&self) -> Option<usize> {
        match self {
            Self::Prop(prop) => Some(prop.position_at),
            Self::Light(light) => Some(light.start + Light::POSITION),
            _ => None,
        }
    }
}
