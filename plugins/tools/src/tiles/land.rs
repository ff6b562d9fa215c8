//! Landscape mode: the corners under the pointer go up, down or under water.

use bevy::{ecs::system::SystemParam, math::DVec3, prelude::*};
use chicane_core::{
    Action, EditRequest, Ghost, InputOwner, Modifiers, Mouse, Notice, Overlay, Shape, Sight,
    ViewArea, colours,
};
use chicane_scene::tiles::{Cell, TileTrack};
use chicane_tiles::{
    Change, Refusal,
    land::{Earthwork, corner_height, reshape},
};

use super::{ActiveGrid, ghost_of, land_at};
use crate::{
    Tool,
    gesture::{Gesture, Hand},
};

/// Each sort of work on the land, with the command that picks it.
pub const EARTHWORKS: &[(Earthwork, Action)] = &[
    (Earthwork::Raise, Action::RaiseLand),
    (Earthwork::Lower, Action::LowerLand),
    (Earthwork::Flood, Action::FloodLand),
];

/// The options of landscape mode.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landscaping {
    /// What a click does.
    pub work: Earthwork,
    /// How many corners wide the square is that it is done to.
    pub size: i32,
}

impl Landscaping {
    /// The largest size.
    pub const LARGEST: i32 = 8;
}

impl Default for Landscaping {
    fn default() -> Self {
        Self {
            work: Earthwork::Raise,
            size: 2,
        }
    }
}

type Corners = Vec<(i32, i32)>;

/// What a click would do.
#[derive(SystemParam)]
pub(super) struct Aim<'w> {
    sight: Sight<'w>,
    tool: Res<'w, Tool>,
    active: Res<'w, ActiveGrid>,
    options: Res<'w, Landscaping>,
    modifiers: Res<'w, Modifiers>,
    mouse: Res<'w, Mouse>,
    area: Res<'w, ViewArea>,
}

impl Aim<'_> {
    fn corners(&self) -> Option<(&TileTrack, Corners)> {
        let is_aiming = *self.tool == Tool::Land && self.area.hovered;
        let track = self.active.of(&self.sight.scene).filter(|_| is_aiming)?;
        let point = land_at(&self.sight, track, self.mouse.position)?;
        let (size, steps) = (self.options.size, (point - track.origin) / track.set.size);
        let first = |at: f64| (at + 1.0 - f64::from(size) / 2.0).round() as i32;
        let (column, row) = (first(steps.x), first(-steps.y));
        let square = (0..size * size).map(|it| (column + it % size, row + it / size));
        let on_land = square.filter(|&corner| corner_height(track, corner).is_some());
        Some((track, on_land.collect()))
    }

    fn work(&self) -> Earthwork {
        match self.options.work {
            _ if self.modifiers.shift => Earthwork::Flood,
            Earthwork::Raise if self.modifiers.ctrl => Earthwork::Lower,
            _ if self.modifiers.ctrl => Earthwork::Raise,
            work => work,
        }
    }
}

fn label(work: Earthwork) -> &'static str {
    let entry = EARTHWORKS.iter().find(|entry| entry.0 == work);
    entry.map_or("", |entry| entry.1.label())
}

pub(super) fn run_actions(
    mut actions: MessageReader<Action>,
    (mut tool, mut options): (ResMut<Tool>, ResMut<Landscaping>),
) {
    for &action in actions.read() {
        if let Some(work) = crate::chosen(EARTHWORKS, action) {
            (*tool, options.work) = (Tool::Land, work);
        }
        let growth = match action {
            Action::SmallerBrush if *tool == Tool::Land => -1,
            Action::LargerBrush if *tool == Tool::Land => 1,
            _ => continue,
        };
        options.size = (options.size + growth).clamp(1, Landscaping::LARGEST);
    }
}

/// A stroke works on each corner once, so that it leaves a level ridge or valley.
pub(super) fn stroke(mut hand: Hand, aim: Aim, mut notices: MessageWriter<Notice>) {
    let (is_own, holds) = (*aim.tool == Tool::Land, hand.holds());
    if is_own && hand.presses() {
        hand.begin(Gesture::Tiles(Vec::new()));
    }
    let (Gesture::Tiles(visited), true) = (&mut *hand.gesture, is_own) else {
        return;
    };
    let is_first = visited.is_empty();
    let moves_on = is_first || aim.mouse.delta != Vec2::ZERO;
    if let Some((track, mut corners)) = aim.corners().filter(|_| moves_on) {
        corners.retain(|corner| !visited.contains(corner));
        visited.extend(&corners);
        match reshape(track, &corners, aim.work()) {
            Ok(change) if change.is_empty() => {}
            Ok(change) => hand.request(EditRequest::Dab(change.edit(track, label(aim.work())))),
            Err(refusal) if is_first && !corners.is_empty() => {
                notices.write(Notice::warning(refusal));
            }
            Err(_) => {}
        }
    }
    if !holds {
        hand.finish();
    }
}

/// The last work that was tried, and how it went.
type Trial = Option<((Corners, Earthwork), Result<Change, Refusal>)>;

pub(super) fn draw(
    (aim, owner): (Aim, Res<InputOwner>),
    (mut ghost, mut overlay): (ResMut<Ghost>, ResMut<Overlay>),
    mut trial: Local<Trial>,
) {
    let aimed = aim.corners().filter(|_| *owner == InputOwner::Nobody);
    let Some((track, corners)) = aimed else {
        *trial = None;
        if *aim.tool == Tool::Land {
            ghost.set_if_neq(default());
        }
        return;
    };
    let asked = (corners, aim.work());
    trial.take_if(|trial| trial.0 != asked || aim.sight.scene.is_changed());
    let ((corners, work), outcome) = trial.get_or_insert_with(|| {
        let outcome = reshape(track, &asked.0, asked.1);
        (asked, outcome)
    });
    let (shown, colour, text) = match outcome {
        Ok(change) => {
            let is_land =
                |brick: &_| track.tile(*brick).ways.is_empty() && track.tile(*brick).land.is_some();
            (
                ghost_of(track, change, is_land),
                colours::HOVERED,
                label(*work).to_owned(),
            )
        }
        Err(refusal) => (default(), colours::BROKEN, refusal.to_string()),
    };
    ghost.set_if_neq(shown);
    for &(column, row) in corners.iter() {
        let height = corner_height(track, (column, row)).unwrap_or_default();
        let to_corner = DVec3::new(-0.5, 0.5, 0.0) * track.set.size;
        let at = track.floor(Cell::new(column, row, height)) + to_corner;
        overlay.push((Shape::Dot { at, radius: 4.0 }, colour));
    }
    overlay.push((Shape::Readout { text }, Srgba::WHITE));
}
