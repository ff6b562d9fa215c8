//! The tools that only maps have: roads, blocks and their handles.

mod block;
mod commands;
mod figures;
mod handles;
mod road;

use bevy::prelude::*;
use chicane_core::{Action, CurrentScene, OpenPieces, Selection};

pub(crate) use block::Footprint;
pub use block::{BLOCKS, BlockSort};
pub(crate) use figures::{entity_figure, piece_figure};
pub(crate) use handles::Pull;
pub use road::Drawing;

use crate::{Tool, settled};

/// With more selected, handles would bury the map.
const MOST_OPEN_PIECES: usize = 8;

pub(crate) fn plugin(app: &mut App) {
    use crate::ToolSystems::{Actions, Draw, Press};
    app.init_resource::<BlockSort>()
        .init_resource::<Drawing>()
        .add_systems(
            Update,
            (
                (choose_tool, commands::run_actions, road::follow_tool)
                    .chain()
                    .in_set(Actions),
                (road::click, handles::drag, block::drag)
                    .chain()
                    .in_set(Press),
                (
                    open_pieces,
                    road::adopt,
                    figures::draw_routes,
                    road::draw,
                    block::draw,
                    handles::draw,
                )
                    .chain()
                    .in_set(Draw),
            ),
        );
}

fn choose_tool(
    mut actions: MessageReader<Action>,
    scene: Res<CurrentScene>,
    (mut tool, mut block): (ResMut<Tool>, ResMut<BlockSort>),
) {
    for &action in actions.read().filter(|_| scene.is_map()) {
        if let Some(sort) = crate::chosen(BLOCKS, action) {
            (*tool, block.0) = (Tool::Block, sort);
        } else if action == Action::Cancel && matches!(*tool, Tool::Road | Tool::Block) {
            *tool = Tool::Move;
        }
    }
}

fn open_pieces(selection: Res<Selection>, mut open: ResMut<OpenPieces>) {
    if selection.is_changed() {
        let mut pieces = OpenPieces(selection.iter().filter_map(|id| id.piece()).collect());
        if pieces.len() > MOST_OPEN_PIECES {
            pieces.0.clear();
        }
        open.set_if_neq(pieces);
    }
}
