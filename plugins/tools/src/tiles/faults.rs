//! Marks the boundaries that do not hold.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, CurrentScene, Hover, InputOwner, Overlay, Shape, Sight, colours};
use chicane_scene::tiles::{Side, TileTrack};
use chicane_tiles::{Fault, faults, faults_around};

use crate::Tool;

/// With more, the nearest are marked.
const MOST_MARKS: usize = 200;

/// The faults of each grid.
#[derive(Resource, Debug, Default)]
pub struct Faults {
    /// Whether their marks are put away.
    pub hidden: bool,
    found: BTreeMap<u32, (TileTrack, Vec<Fault>)>,
}

impl Faults {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.found.values().map(|found| found.1.len()).sum()
    }
}

pub(super) fn follow(
    (scene, mut actions): (Res<CurrentScene>, MessageReader<Action>),
    mut all: ResMut<Faults>,
) {
    for _ in actions.read().filter(|&&it| it == Action::ToggleFaults) {
        all.hidden ^= true;
    }
    if !scene.is_changed() {
        return;
    }
    let mut old = std::mem::take(&mut all.found);
    for (&number, track) in &scene.grids {
        let size = |track: &TileTrack| (track.grid.columns(), track.grid.rows());
        let found = match old.remove(&number) {
            Some((old, mut found))
                if Arc::ptr_eq(&old.set, &track.set) && size(&old) == size(track) =>
            {
                let changed = Vec::from_iter(old.grid.differences(&track.grid));
                faults_around(track, &changed, &mut found);
                found
            }
            _ => faults(track),
        };
        all.found.insert(number, (track.clone(), found));
    }
}

/// A low fence along a side, or a square on a floor.
fn corners(track: &TileTrack, fault: &Fault) -> [DVec3; 4] {
    let bounds = track.boundary_bounds(fault.boundary);
    let (middle, half) = (bounds.centre().with_z(bounds.min.z), bounds.size() / 2.0);
    let (along, across, middle) = match fault.boundary.side {
        Side::Top | Side::Bottom => (DVec3::X * half * 0.4, DVec3::Y * half * 0.4, middle),
        _ => {
            let up = DVec3::Z * half * 0.25;
            (half.with_z(0.0) * 0.9, up, middle + up)
        }
    };
    [
        -along - across,
        along - across,
        along + across,
        across - along,
    ]
    .map(|it| middle + it)
}

pub(super) fn line(track: &TileTrack, fault: &Fault) -> Shape {
    Shape::outline(corners(track, fault), 2.5)
}

pub(super) fn draw(
    (all, sight): (Res<Faults>, Sight),
    (tool, owner, hover): (Res<Tool>, Res<InputOwner>, Res<Hover>),
    mut overlay: ResMut<Overlay>,
) {
    if all.hidden || owner.is_playing() {
        return;
    }
    let view = &sight.view;
    for (track, faults) in all.found.values() {
        let place = |fault: &Fault| track.floor(fault.boundary.cell);
        let is_in_view =
            |it: &&Fault| (view.project(place(it))).is_some_and(|at| view.rect.contains(at));
        let mut shown = Vec::from_iter(faults.iter().filter(is_in_view));
        shown.sort_by_key(|it| place(it).distance_squared(view.viewpoint.eye()) as u64);
        for fault in shown.into_iter().take(MOST_MARKS) {
            let points = corners(track, fault).into();
            overlay.push((Shape::Fill { points }, colours::BROKEN.with_alpha(0.6)));
            overlay.push((line(track, fault), colours::BROKEN));
        }
        let is_looking = tool.selects() && *owner == InputOwner::Nobody;
        let hovered = hover
            .id
            .filter(|_| is_looking)
            .and_then(|id| track.brick(id));
        if let Some(fault) = faults.iter().find(|fault| Some(fault.brick) == hovered) {
            let text = fault.message.clone();
            overlay.push((Shape::Readout { text }, Srgba::WHITE));
        }
    }
}
