//! Moves and turns vertices, and all that has a place.

use std::collections::BTreeMap;

use chicane_scene::{Axis, EditError, Id};
use glam::{DMat3, DVec3, I64Vec3, IVec3};

use super::{Rewrite, geometry::add, out_of_range};
use crate::{
    Track,
    bytes::{self, ONE},
    index::{Sector, extremes},
    placement::{Facing, Placement},
    thing::Thing,
};

/// All that some ids stand for, each once.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    /// Sectors by number, with whether each of their vertices is selected.
    vertices: BTreeMap<u32, (&'a Sector, Vec<bool>)>,
    placed: BTreeMap<Id, Placement>,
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
                Thing::Record(_) => drop(selection.placed.insert(id, track.placement(id)?)),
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
        let placed = self.placed.values().map(|it| it.position(stream));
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
    /// Gives each selected vertex a position found from its old one, or refuses if that is `None`.
    fn place_vertices(
        &mut self,
        selection: &Selection,
        place: impl Fn(IVec3) -> Option<IVec3>,
    ) -> Result<(), EditError> {
        selection
            .vertices
            .iter()
            .try_for_each(|(&number, (sector, marks))| {
                let marked =
                    |vertex: usize, old| if marks[vertex] { place(old) } else { Some(old) };
                self.reshape((number, sector), marked)
            })
    }

    /// The same for the points of one thing. A plane takes its checkpoints along.
    pub(super) fn place(
        &mut self,
        id: Id,
        place: &impl Fn(IVec3) -> Option<IVec3>,
    ) -> Result<(), EditError> {
        let track = self.track;
        for id in [id].into_iter().chain(track.checkpoints_of(id)) {
            if !self.motion.things.insert(id) {
                continue;
            }
            for at in track.placement(id)?.points.starts() {
                let new = place(bytes::vector(&track.stream, at));
                self.put_words(at, &new.ok_or_else(|| out_of_range(id))?.to_array());
            }
        }
        Ok(())
    }

    pub(crate) fn put_at(&mut self, selection: &Selection, to: IVec3) -> Result<(), EditError> {
        self.place_vertices(selection, |_| Some(to))?;
        selection.placed.iter().try_for_each(|(&id, placement)| {
            let by = to.as_i64vec3() - placement.position(&self.track.stream).as_i64vec3();
            self.place(id, &|old| displaced(old, by))
        })
    }

    pub(super) fn shift(&mut self, selection: &Selection, by: DVec3) -> Result<(), EditError> {
        let place = |old| shifted(old, by);
        self.place_vertices(selection, place)?;
        (selection.placed.keys()).try_for_each(|&id| self.place(id, &place))
    }

    pub(crate) fn turn(
        &mut self,
        selection: &Selection,
        matrix: DMat3,
        pivot: Option<DVec3>,
    ) -> Result<(), EditError> {
        // A pivot on the grid of stored integers keeps quarter turns on it.
        let middle = || selection.middle(&self.track.stream);
        let pivot = pivot.map_or_else(middle, |pivot| pivot * ONE).round();
        if pivot.abs().max_element() > -f64::from(i32::MIN) {
            return Err(out_of_range("the pivot"));
        }
        let turn = Turn { matrix, pivot };
        self.motion.turn = Some(turn);
        self.place_vertices(selection, |old| turn.of(old))?;
        (selection.placed.keys()).try_for_each(|&id| self.turn_one(id, turn))
    }

    pub(super) fn turn_one(&mut self, id: Id, turn: Turn) -> Result<(), EditError> {
        self.place(id, &|old| turn.of(old))?;
        let stream = &self.track.stream;
        let (at, numbers): (_, Vec<f64>) = match self.track.placement(id)?.facing {
            Facing::None => return Ok(()),
            Facing::Matrix(at) => (
                at,
                bytes::matrix_words(turn.matrix * bytes::matrix(stream, at)).into(),
            ),
            Facing::Axes(axes) => {
                let turned = axes
                    .starts()
                    .map(|at| turn.matrix * bytes::point(stream, at));
                (
                    axes.start,
                    turned.flat_map(|axis| axis.to_array()).collect(),
                )
            }
        };
        let words: Option<Vec<_>> = numbers.into_iter().map(bytes::to_fixed).collect();
        self.put_words(at, &words.ok_or_else(|| out_of_range(id))?);
        Ok(())
    }
}

/// A turn about a pivot, which is in stored integers.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    matrix: DMat3,
    pivot: DVec3,
}

impl Turn {
    pub fn of(self, old: IVec3) -> Option<IVec3> {
        let new = (self.matrix * (old.as_dvec3() - self.pivot)).round() + self.pivot;
        IVec3::try_from(new.as_i64vec3()).ok()
    }
}

/// A stored point plus a distance in the document's units, unless that is out of range.
pub(super) fn shifted(old: IVec3, by: DVec3) -> Option<IVec3> {
    Some(IVec3::new(
        add(old.x, by.x)?,
        add(old.y, by.y)?,
        add(old.z, by.z)?,
    ))
}

/// The same for a distance in stored integers.
pub(super) fn displaced(old: IVec3, by: I64Vec3) -> Option<IVec3> {
    (old.as_i64vec3() + by).try_into().ok()
}
