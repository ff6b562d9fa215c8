//! Brick mode: what is held follows the pointer, and a click puts it down.

use bevy::{ecs::system::SystemParam, input::mouse::MouseWheel, prelude::*};
use chicane_core::{
    Action, EditRequest, Ghost, Hover, InputOwner, Modifiers, Mouse, Notice, Overlay, Shape, Sight,
    ViewArea, colours, notches,
};
use chicane_scene::{
    Edit,
    tiles::{Brick, Cell, Grid, Tile, TileRole, TileTrack},
};
use chicane_tiles::{Change, brick, faults_around};

use super::{ActiveGrid, faults, floor_of, ghost_of, land_at};
use crate::{
    Clipboard, Tool,
    gesture::{Gesture, Hand},
};

/// What brick mode puts down: one tile of the palette, or all that was pasted.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Held {
    /// The tiles, by name, around the pointer's column at height 0.
    tiles: Vec<(String, Cell, u8)>,
    /// Their quarter turns about that column.
    pub rotation: u8,
    /// How many steps above the land they go.
    pub lift: i32,
}

impl Held {
    /// Takes up one tile, and keeps the turn and the height.
    pub fn take(&mut self, tile: &Tile) {
        self.tiles = vec![(tile.name.clone(), Cell::new(0, 0, -depth(tile)), 0)];
    }

    /// What is held, around the origin. With nothing that the set has, it is the set's first tile.
    pub fn bricks(&self, track: &TileTrack) -> Vec<Brick> {
        let at = |tile, cell, rotation| Brick {
            cell,
            tile,
            rotation,
        };
        let found = (self.tiles.iter())
            .filter_map(|(name, cell, turn)| Some(at(track.set.find(name)?, *cell, *turn)));
        let mut bricks = Vec::from_iter(found);
        if bricks.is_empty() && !track.set.tiles.is_empty() {
            let mut tiles = track.set.tiles.iter();
            let road = tiles.position(|tile| tile.role == TileRole::Road && !tile.is_start);
            bricks.push(at(road.unwrap_or(0) as u16, Cell::ZERO, 0));
        }
        bricks
    }

    /// Its name for people.
    pub fn title(&self, track: &TileTrack) -> String {
        match self.bricks(track)[..] {
            [only] => track.tile(only).title.clone(),
            ref many => format!("{} tiles", many.len()),
        }
    }

    /// Takes up tiles as they lie. They keep their heights above most of their own land or, if
    /// they have none, above the land under them.
    fn pick_up(&mut self, track: &TileTrack, bricks: &[Brick]) {
        let mut pivot = brick::pivot(bricks);
        let mut levels = Vec::from_iter(bricks.iter().filter_map(|&it| level(track, it)));
        levels.sort_unstable();
        (pivot.height, self.lift) = match levels.get(levels.len() / 2) {
            Some(&usual) => (usual, 0),
            None => (pivot.height, pivot.height - land_height(track, pivot)),
        };
        let name = |it: &Brick| (track.tile(*it).name.clone(), it.cell - pivot, it.rotation);
        (self.tiles, self.rotation) = (bricks.iter().map(name).collect(), 0);
    }

    fn raise(&mut self, steps: i32) {
        self.lift = (self.lift + steps).clamp(-Grid::MAX_HEIGHT, Grid::MAX_HEIGHT);
    }
}

/// Water lies a step below its banks.
fn depth(tile: &Tile) -> i32 {
    tile.land.is_some_and(|land| land.water).into()
}

/// The height of a tile's land or, for water, of its banks.
fn level(track: &TileTrack, brick: Brick) -> Option<i32> {
    let tile = track.tile(brick);
    tile.land.map(|_| brick.cell.height + depth(tile))
}

fn land_height(track: &TileTrack, cell: Cell) -> i32 {
    let bricks = track.grid.bricks_at(cell.column, cell.row);
    bricks.filter_map(|it| level(track, it)).min().unwrap_or(0)
}

/// Where what is held would go.
#[derive(SystemParam)]
pub(super) struct Aim<'w> {
    sight: Sight<'w>,
    tool: Res<'w, Tool>,
    active: Res<'w, ActiveGrid>,
    mouse: Res<'w, Mouse>,
    area: Res<'w, ViewArea>,
}

impl Aim<'_> {
    fn track(&self) -> Option<&TileTrack> {
        let track = self.active.of(&self.sight.scene);
        track.filter(|_| *self.tool == Tool::Brick)
    }

    /// The cell of the land under the pointer.
    fn ground(&self) -> Option<(&TileTrack, Cell)> {
        let track = self.track().filter(|_| self.area.hovered)?;
        let mut cell = track.cell_at(land_at(&self.sight, track, self.mouse.position)?);
        cell.height = land_height(track, cell);
        Some((track, cell))
    }
}

/// What is held, over a cell of the land. What would lie outside the grid is left out.
fn over(track: &TileTrack, held: &Held, ground: Cell) -> Vec<Brick> {
    let to = ground + Cell::new(0, 0, held.lift);
    let mut bricks = brick::carried(&held.bricks(track), Cell::ZERO, held.rotation, to);
    bricks.retain(|it| track.grid.contains(it.cell.column, it.cell.row));
    bricks
}

pub(super) fn run_actions(
    mut actions: MessageReader<Action>,
    (sight, active, hover): (Sight, Res<ActiveGrid>, Res<Hover>),
    (mut tool, mut held, clipboard): (ResMut<Tool>, ResMut<Held>, Res<Clipboard>),
    (mut requests, mut notices): (MessageWriter<EditRequest>, MessageWriter<Notice>),
) {
    for action in actions.read() {
        let Some(track) = active.of(&sight.scene) else {
            continue;
        };
        match action {
            Action::Paste => match clipboard
                .0
                .as_ref()
                .and_then(|it| brick::read_copy(track, it))
            {
                Some(Ok(bricks)) => {
                    held.pick_up(track, &bricks);
                    *tool = Tool::Brick;
                }
                Some(Err(refusal)) => _ = notices.write(Notice::error(refusal)),
                None => {}
            },
            _ if *tool != Tool::Brick => {}
            Action::QuarterTurnLeft => held.rotation = (held.rotation + 1) % 4,
            Action::QuarterTurnRight => held.rotation = (held.rotation + 3) % 4,
            Action::NudgeUp => held.raise(1),
            Action::NudgeDown => held.raise(-1),
            Action::Delete => {
                let ids = hover.id.filter(|&id| track.brick(id).is_some());
                let remove = ids.map(|id| Edit::Remove { ids: vec![id] });
                requests.write_batch(remove.map(EditRequest::Once));
            }
            _ => {}
        }
    }
}

pub(super) fn lift(
    mut wheel: MessageReader<MouseWheel>,
    (aim, owner, modifiers): (Aim, Res<InputOwner>, Res<Modifiers>),
    mut held: ResMut<Held>,
    mut part_of_a_notch: Local<f64>,
) {
    let turned = notches(&mut wheel);
    let is_free = aim.area.hovered && *owner == InputOwner::Nobody && !modifiers.ctrl;
    if turned != 0.0 && is_free && aim.track().is_some() {
        // Some mice report each notch twice, and a height must be easy to hit.
        let turned = turned.clamp(-1.0, 1.0) + *part_of_a_notch;
        *part_of_a_notch = turned.fract();
        held.raise(turned as i32);
    }
}

pub(super) fn stroke(mut hand: Hand, (aim, hover): (Aim, Res<Hover>), mut held: ResMut<Held>) {
    if let Some(track) = aim.track().filter(|_| hand.presses()) {
        match hover.id.and_then(|id| track.brick(id)) {
            Some(brick) if hand.modifiers.ctrl => {
                held.pick_up(track, &[brick]);
                hand.begin(Gesture::Click);
            }
            _ => hand.begin(Gesture::Tiles(Vec::new())),
        }
    }
    let (holds, is_own) = (hand.holds(), *aim.tool == Tool::Brick);
    let (Gesture::Tiles(visited), true) = (&mut *hand.gesture, is_own) else {
        return;
    };
    // What has just been put down may change the column that the pointer is over.
    let moves_on = visited.is_empty() || (held.tiles.len() <= 1 && aim.mouse.delta != Vec2::ZERO);
    if let Some((track, ground)) = aim.ground().filter(|_| moves_on)
        && !visited.contains(&(ground.column, ground.row))
    {
        visited.push((ground.column, ground.row));
        let change = brick::place(track, &over(track, &held, ground));
        if !change.is_empty() {
            let label = format!("Place {}", held.title(track).to_lowercase());
            hand.request(EditRequest::Dab(change.edit(track, label)));
        }
    }
    if !holds {
        hand.finish();
    }
}

/// The faults that a change would leave around itself.
fn faults_after(track: &TileTrack, change: &Change) -> Vec<chicane_tiles::Fault> {
    /// A large paste is shown without them, so that it follows the pointer freely.
    const MOST_TILES: usize = 400;
    let columns = Vec::from_iter(change.add.iter().map(|it| (it.cell.column, it.cell.row)));
    let mut faults = Vec::new();
    if let Some(after) = change
        .applied(track)
        .ok()
        .filter(|_| columns.len() <= MOST_TILES)
    {
        faults_around(&after, &columns, &mut faults);
    }
    faults
}

pub(super) fn draw(
    (aim, held, owner): (Aim, Res<Held>, Res<InputOwner>),
    (mut ghost, mut overlay): (ResMut<Ghost>, ResMut<Overlay>),
) {
    if *aim.tool != Tool::Brick {
        return;
    }
    let Some((track, ground)) = aim.ground().filter(|_| *owner == InputOwner::Nobody) else {
        ghost.set_if_neq(default());
        return;
    };
    let change = brick::place(track, &over(track, &held, ground));
    ghost.set_if_neq(ghost_of(track, &change, |_| true));
    for fault in faults_after(track, &change) {
        overlay.push((faults::line(track, &fault), colours::BROKEN));
    }
    let cell = ground + Cell::new(0, 0, held.lift);
    let [below, at] = [ground, cell].map(|cell| floor_of(track, cell));
    if held.lift != 0 {
        let posts = below.into_iter().zip(at).map(|(foot, top)| Shape::Line {
            points: vec![foot, top],
            width: 1.0,
        });
        let faint = colours::HOVERED.with_alpha(0.6);
        overlay.extend(
            posts
                .chain([Shape::outline(below, 1.0)])
                .map(|it| (it, faint)),
        );
    }
    let text = format!("{}, height {}", held.title(track), cell.height);
    overlay.push((Shape::outline(at, 1.5), colours::HOVERED));
    overlay.push((Shape::Readout { text }, colours::HOVERED));
}
