//! Carries along what stands on ground that an edit has moved.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Area, Bounds, EditError, Id};
use glam::{I64Vec3, IVec3};

use super::{
    Rewrite,
    footing::{Footing, Ground, SUNK, overlaps},
    out_of_range,
    transform::{Turn, displaced},
};
use crate::{
    bytes::{self, ONE},
    index::Record,
    placement::Placement,
};

/// An animation higher than this is flying. Other things stand on ground within the brush's reach.
const FLYING: f64 = 4.0;
/// The ground is felt at this many steps along a plane's lower edge.
const PLANE_STEPS: i64 = 32;

/// What an edit has moved.
#[derive(Default)]
pub(super) struct Motion {
    /// The new position of every vertex of each sector that changed.
    pub sectors: BTreeMap<u32, Vec<IVec3>>,
    /// Nothing moves twice in one edit.
    pub things: BTreeSet<Id>,
    pub turn: Option<Turn>,
}

impl Motion {
    fn corners(&self, footing: &Footing) -> [IVec3; 3] {
        let moved = self.sectors.get(&footing.sector);
        moved.map_or(footing.corners, |new| {
            footing.vertices.map(|it| new[it as usize])
        })
    }

    /// Where a place on the ground was, and where it is now.
    fn path(&self, footing: &Footing) -> [I64Vec3; 2] {
        [footing.corners, self.corners(footing)].map(|corners| footing.on(corners))
    }

    /// The edit's turn, if all this ground made it.
    fn turn_of<'a>(&self, footings: impl IntoIterator<Item = &'a Footing>) -> Option<Turn> {
        let turn = self.turn?;
        let made_it =
            |it: &Footing| it.corners.map(|old| turn.of(old)) == self.corners(it).map(Some);
        footings.into_iter().all(made_it).then_some(turn)
    }
}

impl Rewrite<'_> {
    pub(super) fn follow(&mut self) -> Result<(), EditError> {
        let (track, stream) = (self.track, &self.track.stream[..]);
        let sectors = self.motion.sectors.keys();
        let sectors = sectors.map(|&number| track.index.sectors[number as usize].bounds);
        let moved = sectors.fold(Bounds::EMPTY, Bounds::union);
        let follows = |id| !matches!(id, Id::Light(_) | Id::Sound(_) | Id::Checkpoint(..));
        let (mut near, mut reach) = (Vec::new(), Bounds::EMPTY);
        for (id, record) in track.index.records(follows) {
            let Some(placement) = Placement::of(id, record) else {
                continue;
            };
            let bounds = Bounds::of(placement.outline(stream).map(bytes::to_units));
            if overlaps(bounds, moved) && !self.motion.things.contains(&id) {
                near.push((id, record, placement));
                reach = reach.union(bounds);
            }
        }
        let ground = Ground::within(track, reach);
        near.into_iter()
            .try_for_each(|(id, record, placement)| match id {
                Id::Plane(..) => self.carry_plane(id, record, &ground),
                _ => self.carry(id, placement, &ground),
            })
    }

    /// Each point goes with the ground under it; one that has none goes with another.
    fn carry(&mut self, id: Id, placement: Placement, ground: &Ground) -> Result<(), EditError> {
        let (height, road_first) = match id {
            Id::Animation(_) => (FLYING, false),
            Id::Prop(_) => (Area::DEFAULT_REACH, false),
            _ => (Area::DEFAULT_REACH, true),
        };
        let points = placement
            .points
            .starts()
            .map(|at| bytes::vector(&self.track.stream, at));
        let footing = |point| Some((point, ground.under(point, [SUNK, height], road_first)?));
        let footings: Vec<_> = points.filter_map(footing).collect();
        let Some(last) = footings.last() else {
            return Ok(());
        };
        if let Some(turn) = self.motion.turn_of(footings.iter().map(|it| &it.1)) {
            return self.turn_one(id, turn);
        }
        let step = |(point, footing): &(IVec3, Footing)| {
            let [old, new] = self.motion.path(footing);
            (*point, new - old)
        };
        let (steps, last): (Vec<_>, _) = (footings.iter().map(step).collect(), step(last));
        self.place(id, &|old| {
            displaced(old, steps.iter().find(|it| it.0 == old).unwrap_or(&last).1)
        })
    }

    /// Each side goes with the road's edge. The top also rises with a bump between them, and the
    /// bottom sinks with a dip, so that the plane still spans the road.
    fn carry_plane(&mut self, id: Id, plane: &Record, ground: &Ground) -> Result<(), EditError> {
        let old = self.track.corners(plane);
        let corner = |number: usize| old[number % 4].as_i64vec3();
        let lowest = (0..4).min_by_key(|&it| corner(it).z + corner(it + 1).z);
        let first = lowest.unwrap_or_default();
        let [from, to, top, other_top] = [0, 1, 2, 3].map(|step| corner(first + step));
        let height = (top.z.max(other_top.z) - from.z.min(to.z)) as f64 / ONE;
        let feel = |step: i64| {
            let point = (from + (to - from) * step / PLANE_STEPS).as_ivec3();
            Some((
                step,
                ground.under(point, [height.max(SUNK), Area::DEFAULT_REACH], true)?,
            ))
        };
        let mut footings: Vec<_> = (0..=PLANE_STEPS).filter_map(feel).collect();
        if footings.iter().any(|it| it.1.is_road) {
            footings.retain(|it| it.1.is_road);
        }
        let paths: Vec<_> = footings
            .iter()
            .map(|(step, it)| (*step, self.motion.path(it)))
            .collect();
        let (Some(&(_, near)), Some(&(_, far))) = (paths.first(), paths.last()) else {
            return Ok(());
        };
        if let Some(turn) = self.motion.turn_of(footings.iter().map(|it| &it.1)) {
            return self.turn_one(id, turn);
        }
        // How far the ground strays from the straight line between the sides, before and after.
        let strays = |when: usize| {
            let line =
                move |step: i64| near[when].z + (far[when].z - near[when].z) * step / PLANE_STEPS;
            paths
                .iter()
                .map(move |(step, path)| path[when].z - line(*step))
        };
        let [dip, bump] = [i64::min, i64::max]
            .map(|most| I64Vec3::Z * (strays(1).fold(0, most) - strays(0).fold(0, most)));
        let (near, far) = (near[1] - near[0], far[1] - far[0]);
        let mut new = old;
        for (step, by) in [near + dip, far + dip, far + bump, near + bump]
            .into_iter()
            .enumerate()
        {
            let number = (first + step) % 4;
            new[number] = displaced(old[number], by).ok_or_else(|| out_of_range(id))?;
        }
        if near.truncate() != far.truncate() {
            self.aim_plane(plane, new);
        }
        self.motion.things.insert(id);
        self.put_corners(id, new)
    }
}
