//! The tools for tiles: brick mode, road mode and landscape mode.

mod brick;
mod faults;
mod land;
mod road;
mod selected;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, CurrentScene, DocumentReplaced, EditRequest, Ghost, InputOwner, Selection, Sight,
    ViewOptions, WheelTaken,
};
use chicane_scene::{
    Edit, Id, Kind, Scene,
    tiles::{Brick, Cell, TileTrack},
};
use chicane_tiles::Change;

pub use brick::Held;
pub use faults::Faults;
pub use land::{EARTHWORKS, Landscaping};
pub use road::RoadEnd;
pub(crate) use selected::{cell_size, inside};

use crate::Tool;

pub(crate) fn plugin(app: &mut App) {
    use crate::ToolSystems::{Actions, Draw, Press};
    app.init_resource::<ActiveGrid>()
        .init_resource::<Faults>()
        .init_resource::<Held>()
        .init_resource::<Landscaping>()
        .init_resource::<RoadEnd>()
        .add_systems(
            Update,
            (
                (
                    choose_tool,
                    brick::run_actions,
                    road::run_actions,
                    land::run_actions,
                )
                    .chain()
                    .in_set(Actions),
                (brick::lift, brick::stroke, road::point, land::stroke)
                    .chain()
                    .in_set(Press),
                selected::follow
                    .before(crate::select::find_pivot)
                    .in_set(chicane_core::EditorSystems::Present),
                (
                    follow_document,
                    faults::follow,
                    road::follow,
                    faults::draw,
                    brick::draw,
                    road::draw,
                    land::draw,
                )
                    .chain()
                    .in_set(Draw),
            ),
        );
}

/// The number of the grid that the tile tools work on: the last that had something selected.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActiveGrid(pub u32);

impl ActiveGrid {
    /// That grid or, if it is gone, the first.
    pub fn of(self, scene: &Scene) -> Option<&TileTrack> {
        scene.grids.get(&self.0).or(scene.grids.values().next())
    }
}

fn choose_tool(
    mut actions: MessageReader<Action>,
    (sight, owner, mut tool): (Sight, Res<InputOwner>, ResMut<Tool>),
    mut requests: MessageWriter<EditRequest>,
    mut was_busy: Local<bool>,
) {
    // The Esc that ends a drive, a flight or a stroke leaves the mode as it is.
    let is_busy = *owner != InputOwner::Nobody;
    let is_idle = !std::mem::replace(&mut *was_busy, is_busy) && !is_busy;
    for action in actions.read() {
        match action {
            Action::Cancel if tool.builds_tiles() && is_idle => *tool = Tool::Move,
            // A map that has anything else gets a small one, where the user clicks.
            Action::AddGrid if sight.scene.ids(Kind::Piece).is_empty() => {
                requests.write(EditRequest::Once(Edit::create("tiles", DVec3::ZERO, [])));
            }
            _ => {}
        }
    }
}

/// The tile tools give the keys of the selection other work, so the two never go together.
fn follow_document(
    (scene, mut replaced): (Res<CurrentScene>, MessageReader<DocumentReplaced>),
    (mut tool, mut selection): (ResMut<Tool>, ResMut<Selection>),
    (mut active, mut ghost): (ResMut<ActiveGrid>, ResMut<Ghost>),
    (mut options, mut wheel, owner): (ResMut<ViewOptions>, ResMut<WheelTaken>, Res<InputOwner>),
    mut last_tool: Local<Tool>,
) {
    if replaced.read().count() > 0 {
        let is_unfinished = |track| !chicane_tiles::road::cursors(track).is_empty();
        if scene.ids(Kind::Piece).len() == 1 && active.of(&scene).is_some_and(is_unfinished) {
            *tool = Tool::TileRoad;
        } else if !tool.selects() {
            // This document may be of the kind that has no use for the tool.
            *tool = Tool::Move;
        }
    }
    if let Some(&(Id::Tile(grid, ..) | Id::Piece(grid))) = selection.last()
        && scene.grids.contains_key(&grid)
    {
        active.set_if_neq(ActiveGrid(grid));
    }
    let is_taken_up = std::mem::replace(&mut *last_tool, *tool) != *tool;
    if tool.builds_tiles() && is_taken_up {
        selection.clear();
    }
    if tool.builds_tiles() && (!selection.is_empty() || scene.grids.is_empty()) {
        *tool = Tool::Move;
    }
    if !tool.builds_tiles() {
        ghost.set_if_neq(default());
    }
    wheel.set_if_neq(WheelTaken(*tool == Tool::Brick));
    let cells = tool.builds_tiles() && !owner.is_playing();
    if options.cells != cells {
        options.cells = cells;
    }
}

/// The ghost of a change, in which the tiles that `is_chosen` are the user's own.
fn ghost_of(track: &TileTrack, change: &Change, is_chosen: impl Fn(&Brick) -> bool) -> Ghost {
    let mut ghost = Ghost::default();
    (ghost.chosen, ghost.repairs) = change.add.iter().partition(|&brick| is_chosen(brick));
    (ghost.grid, ghost.displaced) = (track.number, change.remove.clone());
    ghost
}

/// The land at a point of the screen, seen through all that has none; or else the grid's floor.
fn land_at(sight: &Sight, track: &TileTrack, on_screen: Vec2) -> Option<DVec3> {
    let ray = sight.view.ray(on_screen);
    let hit = sight.scene.picker.cast(&sight.scene, ray, |hit| {
        let tile = track.brick(hit.id).map(|brick| track.tile(brick));
        hit.front && hit.face.drawn && tile.is_some_and(|tile| tile.land.is_some())
    });
    let point = hit.map(|hit| hit.point);
    let point = point.or_else(|| ray.on_plane(track.origin, DVec3::Z))?;
    let cell = track.cell_at(point);
    track.grid.contains(cell.column, cell.row).then_some(point)
}

/// The corners of a cell's floor.
pub(crate) fn floor_of(track: &TileTrack, cell: Cell) -> [DVec3; 4] {
    let corners = track.cell_bounds(cell).corners();
    [0, 1, 3, 2].map(|corner| corners[corner])
}
