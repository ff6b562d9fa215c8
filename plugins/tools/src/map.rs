//! The tools that only maps have: roads, blocks, stamps, handles and the clipboard.

mod block;
mod commands;
mod figures;
mod handles;
mod road;
mod stamp;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, CurrentScene, OpenPieces, Selection};

pub(crate) use block::Footprint;
pub use block::{BLOCKS, BlockSort};
pub use commands::Clipboard;
pub(crate) use figures::{entity_figure, piece_figure};
pub(crate) use handles::Pull;
pub use road::Drawing;
pub use stamp::Stamp;

use crate::{Tool, ToolSettings, tidy};

/// With more selected, handles would bury the map.
const MOST_OPEN_PIECES: usize = 8;

pub(crate) fn plugin(app: &mut App) {
    use crate::ToolSystems::{Actions, Draw, Press};
    app.init_resource::<BlockSort>()
        .init_resource::<Clipboard>()
        .init_resource::<Drawing>()
        .init_resource::<Stamp>()
        .add_systems(
            Update,
            (
                (choose_tool, commands::run_actions, road::follow_tool)
                    .chain()
                    .in_set(Actions),
                (road::click, handles::drag, block::drag, stamp::click)
                    .chain()
                    .in_set(Press),
                (
                    open_pieces,
                    road::adopt,
                    figures::draw_routes,
                    road::draw,
                    block::draw,
                    stamp::draw,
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
    (mut tool, mut block, mut stamp): (ResMut<Tool>, ResMut<BlockSort>, ResMut<Stamp>),
) {
    for &action in actions.read().filter(|_| scene.is_map()) {
        let stamped = match action {
            Action::AddSpawn => Some("spawn"),
            Action::AddGate => Some("gate"),
            Action::AddLight => Some("light"),
            Action::AddSound => Some("sound-zone"),
            Action::AddRepairZone => Some("repair-zone"),
            _ => None,
        };
        if let Some(sort) = stamped {
            (*tool, *stamp) = (Tool::Stamp, Stamp::Entity(sort));
        } else if let Some(sort) = crate::chosen(BLOCKS, action) {
            (*tool, block.0) = (Tool::Block, sort);
        } else if action == Action::Cancel && tool.adds() && !tool.builds_tiles() {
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

/// A point that was clicked, on the grid if `snap`, and else in hundredths.
fn settled(point: DVec3, settings: &ToolSettings, snap: bool) -> DVec3 {
    let on_grid = ((point / settings.grid).round() * settings.grid).map(|part| tidy(part, 9));
    let fine = point.map(|part| tidy(part, 2));
    if snap { on_grid.with_z(fine.z) } else { fine }
}
