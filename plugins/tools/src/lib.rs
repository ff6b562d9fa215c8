//! The tools: gestures in, [`EditRequest`](chicane_core::EditRequest)s out. No tool touches the
//! bytes or moves an entity.

mod brush;
mod clipboard;
mod gesture;
mod gizmo;
mod hints;
mod map;
mod markers;
mod nudge;
mod outlines;
mod select;
mod stamp;
mod texture;
mod things;
mod tiles;
mod transform;
mod view_options;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, CurrentScene, EditorSystems, Selection, Stored, StoredAppExt};
use chicane_scene::{Edit, Id, Level};
use serde::{Deserialize, Serialize};

pub use brush::{BrushKind, BrushSettings};
pub use clipboard::Clipboard;
pub use gizmo::{Gizmo, Handle};
pub use map::{BLOCKS, BlockSort, Drawing};
pub use select::{Pivot, SELECT_BY};
pub use stamp::Stamp;
pub use texture::{Swatch, corner_texels, retexel, texel_bounds};
pub use tiles::{ActiveGrid, EARTHWORKS, Faults, Held, Landscaping, RoadEnd};
pub use view_options::VIEW_MODES;

/// Selection, the gizmo, the brushes and the texture tools.
pub struct ToolsPlugin;

impl Plugin for ToolsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Tool>()
            .init_resource::<Pivot>()
            .init_resource::<Swatch>()
            .init_resource::<Stamp>()
            .init_resource::<Clipboard>()
            .init_resource::<gesture::Gesture>()
            .init_stored::<ToolSettings>()
            .add_plugins((map::plugin, tiles::plugin))
            .configure_sets(
                Update,
                (
                    ToolSystems::Actions
                        .after(choose_tool)
                        .after(select::clear_on_escape)
                        .before(gesture::interrupt)
                        .in_set(EditorSystems::Edit),
                    ToolSystems::Press
                        .after(gesture::interrupt)
                        .before(things::toggle_seen)
                        .in_set(EditorSystems::Edit),
                    ToolSystems::Draw
                        .after(select::find_pivot)
                        .before(markers::draw)
                        .in_set(EditorSystems::Present),
                ),
            )
            .add_systems(
                Update,
                (
                    (
                        choose_tool,
                        select::run_actions,
                        select::clear_on_escape,
                        select::hide,
                        nudge::run_actions,
                        stamp::choose,
                        clipboard::run_actions,
                        things::run_actions,
                        view_options::run_actions,
                    ),
                    (gesture::interrupt, view_options::show_relief),
                    // In the order in which they may claim a press.
                    (
                        things::toggle_seen,
                        transform::drag,
                        brush::stroke,
                        texture::paint,
                        stamp::click,
                        select::drag,
                    )
                        .chain(),
                )
                    .chain()
                    .in_set(EditorSystems::Edit),
            )
            .add_systems(
                Update,
                (
                    select::find_pivot,
                    view_options::reveal_selection,
                    markers::draw,
                    markers::draw_selected_ways,
                    outlines::draw,
                    stamp::draw,
                    select::draw,
                    brush::draw,
                    transform::draw,
                    hints::choose,
                )
                    .chain()
                    .in_set(EditorSystems::Present),
            );
    }
}

/// Where the tools of maps and tiles run among the others.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ToolSystems {
    Actions,
    /// They may claim a press first.
    Press,
    Draw,
}

/// What the left button does in the view.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tool {
    Select,
    #[default]
    Move,
    Turn,
    Brush,
    Texture,
    Eyedropper,
    /// Clicks out a road.
    Road,
    /// Drags out what [`BlockSort`] names.
    Block,
    /// Adds what [`Stamp`] names.
    Stamp,
    /// Lays tiles at the [`RoadEnd`].
    TileRoad,
    /// Places the tiles that are [`Held`].
    Brick,
    /// Does the work of [`Landscaping`].
    Land,
}

impl Tool {
    /// Each tool, with the command that picks it.
    pub const ALL: &[(Self, Action)] = &[
        (Self::Select, Action::SelectTool),
        (Self::Move, Action::MoveTool),
        (Self::Turn, Action::TurnTool),
        (Self::TileRoad, Action::TileRoadTool),
        (Self::Brick, Action::BrickTool),
        (Self::Land, Action::LandTool),
        (Self::Road, Action::RoadTool),
        (Self::Block, Action::BoxTool),
        (Self::Brush, Action::BrushTool),
        (Self::Texture, Action::TextureTool),
        (Self::Eyedropper, Action::EyedropperTool),
    ];

    /// Whether a click with it adds something, until Esc puts it away.
    pub fn adds(self) -> bool {
        matches!(self, Self::Road | Self::Block | Self::Stamp) || self.builds_tiles()
    }

    /// Whether it works on a grid of tiles.
    pub fn builds_tiles(self) -> bool {
        matches!(self, Self::TileRoad | Self::Brick | Self::Land)
    }

    /// Whether a click with it selects.
    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Move | Self::Turn)
    }
}

/// The tools' options.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ToolSettings {
    /// Whether drags go by whole steps.
    pub snap: bool,
    /// The step of a snapped move, and of a nudge.
    pub grid: f64,
    /// The step of a snapped turn.
    pub angle_degrees: f64,
    /// Whether what stands on the ground is carried along when it moves.
    pub follow: bool,
    /// Whether a point's twins in the other levels are edited with it.
    pub all_levels: bool,
    /// The brush.
    pub brush: BrushSettings,
    /// The width of a new road.
    pub road_width: f64,
    /// The height of a new box.
    pub box_height: f64,
}

impl Default for ToolSettings {
    fn default() -> Self {
        Self {
            snap: false,
            grid: 1.0,
            angle_degrees: 15.0,
            follow: true,
            all_levels: true,
            brush: default(),
            road_width: 18.0,
            box_height: 4.0,
        }
    }
}

impl ToolSettings {
    /// The edit, carrying things along if they are to follow the ground.
    pub fn following(&self, edit: Edit) -> Edit {
        if self.follow { edit.followed() } else { edit }
    }

    /// `ids`, with the vertices that keep its seams closed and any twins in other levels.
    pub fn with_twins(&self, scene: &CurrentScene, ids: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut ids = scene.picker.with_twins(scene, ids);
        let place = |id| scene.markers.get(&id).map(|marker| marker.position);
        let in_levels = ids
            .iter()
            .filter(|id| self.all_levels && matches!(id, Id::Point(..) | Id::Node(..)));
        let twins = in_levels.flat_map(|&id| {
            Level::ALL
                .into_iter()
                .map(move |level| id.with_level(level))
                .filter(move |&twin| place(twin) == place(id))
        });
        ids.extend(twins.collect::<Vec<_>>());
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// What a move of the selection takes along.
    pub fn movable(&self, scene: &CurrentScene, selection: &Selection) -> Vec<Id> {
        let placed = selection
            .iter()
            .copied()
            .map(|id| {
                if let Id::Side(piece, _) = id {
                    Id::Piece(piece)
                } else {
                    id
                }
            })
            .filter(|&id| scene.points_of(id).next().is_some());
        self.with_twins(scene, placed)
    }
}

impl Stored for ToolSettings {
    const FILE: &str = "tools.ron";
}

/// What a table of choices and their commands has for `action`.
fn chosen<T: Copy>(table: &[(T, Action)], action: Action) -> Option<T> {
    table
        .iter()
        .find(|entry| entry.1 == action)
        .map(|entry| entry.0)
}

fn choose_tool(
    mut actions: MessageReader<Action>,
    mut tool: ResMut<Tool>,
    mut settings: ResMut<ToolSettings>,
) {
    for &action in actions.read() {
        if let Some(kind) = chosen(BrushKind::ALL, action) {
            (*tool, settings.brush.kind) = (Tool::Brush, kind);
        }
        *tool = chosen(Tool::ALL, action).unwrap_or(*tool);
        match action {
            Action::ToggleSnap => settings.snap ^= true,
            Action::ToggleFollow => settings.follow ^= true,
            Action::ToggleAllLevels => settings.all_levels ^= true,
            Action::ToggleSubdivide => settings.brush.subdivide ^= true,
            Action::SmallerBrush | Action::LargerBrush if *tool == Tool::Land => {}
            Action::SmallerBrush => settings.brush.resize(0.8),
            Action::LargerBrush => settings.brush.resize(1.25),
            _ => {}
        }
    }
}

/// Rounds to some decimals, so that a mod file has 0.6 and not 0.6000000000000001.
fn tidy(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}

/// A point that was clicked, on the grid if `snap`, and else in hundredths.
fn settled(point: DVec3, settings: &ToolSettings, snap: bool) -> DVec3 {
    let on_grid = ((point / settings.grid).round() * settings.grid).map(|part| tidy(part, 9));
    let fine = point.map(|part| tidy(part, 2));
    if snap { on_grid.with_z(fine.z) } else { fine }
}
