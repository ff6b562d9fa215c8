//! Moves and turns props, lights and vertices.

use std::collections::BTreeMap;

use chicane_scene::{Axis, EditError, Id};
use glam::{DMat3, DVec3, IVec3};

use super::{Rewrite, geometry::add, out_of_range};
use crate::{
    Track,
    bytes::{self, ONE, VECTOR},
    index::{Sector, extremes},
    thing::Thing,
};

/// All that some ids stand for, each once.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    /// Sectors by number, with whether each of their vertices is selected.
    vertices: BTreeMap<u32, (&'a Sector, Vec<bool>)>,
    /// Props and lights, with where their positions lie.
    placed: BTreeMap<Id, usize>,
}

impl<'a> Selection<'a> {
    pub fn of(track: &'a Track, ids: &[Id]) -> Result<Self, EditError> {
        let mut selection = Self::default();
        for &id in ids {
            match track.thing(id)? {
                Thing::Sector(sector) => selection.marks(id, sector).fill(true),
                Thing::Vertex(sector, vertex) => selection.marks(id, sector)[vertex] = true,
                Thing::Face(sector, face) => {
                    let marks = selection.marks(id, sector);
                    for &vertex in face.vertices() {
                        if let Some(mark) = marks.get_mut(vertex as usize) {
                            *mark = true;
                        }
                    }
                }
                thing => {
                    let refusal = || EditError::Refused(format!("{id} has no position"));
                    selection
                        .placed
                        .insert(id, thing.placement_at().ok_or_else(refusal)?);
                }
            }
        }
        Ok(selection)
    }

    fn marks(&mut self, id: Id, sector: &'a Sector) -> &mut [bool] {
        let entry = self.vertices.entry(id.sector().unwrap_or_default());
        let unmarked = || (sector, vec![false; sector.mesh.vertex_count()]);
        &mut entry.or_insert_with(unmarked).1
    }

    /// The middle of the box around everything, in stored integers.
    fn middle(&self, stream: &[u8]) -> DVec3 {
        let vertices = self.vertices.values().flat_map(|(sector, marks)| {
            let points = sector.mesh.points(stream).zip(marks);
            points.filter_map(|(point, &marked)| marked.then_some(point))
        });
        let placed = self.placed.values().map(|&at| bytes::vector(stream, at));
        let [min, max] = extremes(vertices.chain(placed)).unwrap_or_default();
        (min.as_dvec3() + max.as_dvec3()) / 2.0
    }
}

/// An anticlockwise turn. Quarter turns are exact, and the rest are alike on every platform.
pub(crate) fn rotation(axis: Axis, degrees: f64) -> DMat3 {
    let (sin, cos) = match degrees.rem_euclid(360.0) {
        0.0 | 360.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        other => libm::sincos(other.to_radians()),
    };
    let (next, last) = ((axis as usize + 1) % 3, (axis as usize + 2) % 3);
    let mut matrix = DMat3::IDENTITY;
    *matrix.col_mut(next) = DVec3::AXES[next] * cos + DVec3::AXES[last] * sin;
    *matrix.col_mut(last) = DVec3::AXES[last] * cos - DVec3::AXES[next] * sin;
    matrix
}

impl Rewrite<'_> {
    /// Gives each selected thing a position found from its old one, or refuses if that is `None`.
    pub(crate) fn place(
        &mut self,
        selection: &Selection,
        place: impl Fn(IVec3) -> Option<IVec3>,
    ) -> Result<(), EditError> {
        for (&number, (sector, marks)) in &selection.vertices {
            let marked = |vertex: usize, old| if marks[vertex] { place(old) } else { Some(old) };
            self.reshape((number, sector), marked)?;
        }
        for (id, &at) in &selection.placed {
            let new = place(bytes::vector(&self.track.stream, at));
            self.put_words(at, &new.ok_or_else(|| out_of_range(id))?.to_array());
        }
        Ok(())
    }

    pub(super) fn shift(&mut self, selection: &Selection, by: DVec3) -> Result<(), EditError> {
        self.place(selection, |old| {
            Some(IVec3::new(
                add(old.x, by.x)?,
                add(old.y, by.y)?,
                add(old.z, by.z)?,
            ))
        })
    }

    pub(super) fn turn(
        &mut self,
        selection: &Selection,
        turn: DMat3,
        pivot: Option<DVec3>,
    ) -> Result<(), EditError> {
        // A pivot on the grid of stored integers keeps quarter turns on it.
        let middle = || selection.middle(&self.track.stream);
        let pivot = pivot.map_or_else(middle, |pivot| pivot * ONE).round();
        if pivot.abs().max_element() > -f64::from(i32::MIN) {
            return Err(out_of_range("the pivot"));
        }
        self.place(selection, |old| {
            let new = (turn * (old.as_dvec3() - pivot)).round() + pivot;
            IVec3::try_from(new.as_i64vec3()).ok()
        })?;
        let mut placed = selection.placed.iter();
        placed.try_for_each(|(&id, at)| self.turn_matrix(id, at + VECTOR, turn))
    }

    pub(crate) fn turn_matrix(&mut self, id: Id, at: usize, turn: DMat3) -> Result<(), EditError> {
        let numbers = bytes::matrix_words(turn * bytes::matrix(&self.track.stream, at));
        let words: Option<Vec<_>> = numbers.into_iter().map(bytes::to_fixed).collect();
        self.put_words(at, &words.ok_or_else(|| out_of_range(id))?);
        Ok(())
    }
}
