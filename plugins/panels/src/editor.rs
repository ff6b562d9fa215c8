//! What a panel may see of the editor, and ask of it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Button, Response, Ui};
use chicane_camera::{Bookmarks, FlyAlong, FlySettings, GoTo};
use chicane_core::{
    Action, CurrentScene, EditRequest, Frames, GestureCancelled, Hidden, Hover, InputOwner,
    Modifiers, Notice, Overlay, SavePicture, SelectBy, Selection, Settings, StatusHint, UserFolder,
    View, ViewArea, ViewOptions, Waker,
};
use chicane_drive_plugin::TestDrive;
use chicane_persistence::{
    Answer, Errands, FileRequest, OpenDocument, Prompt, RecentFiles, Recovery, Task, Unreadable,
};
use chicane_reload::{Baking, LinkedPictures};
use chicane_scene::{Direction, Edit};
use chicane_tools::{
    ActiveGrid, BLOCKS, BlockSort, BrushKind, Clipboard, EARTHWORKS, Faults, Held, Landscaping,
    Pivot, RoadEnd, SELECT_BY, Stamp, Swatch, Tool, ToolSettings, VIEW_MODES,
};

use crate::icons;

/// A drag in a panel that is making one undo step.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PanelGesture {
    #[default]
    None,
    Open,
    /// Undone or refused with the button still down; it stays dead until the button is up.
    Muted,
}

pub(crate) fn mute_cancelled_drag(
    mut cancelled: MessageReader<GestureCancelled>,
    mut gesture: ResMut<PanelGesture>,
) {
    if cancelled.read().count() > 0 && *gesture == PanelGesture::Open {
        *gesture = PanelGesture::Muted;
    }
}

/// The files and the work on them.
#[derive(SystemParam)]
pub(crate) struct Files<'w> {
    pub prompt: Res<'w, Prompt>,
    pub recent: Res<'w, RecentFiles>,
    pub unreadable: Res<'w, Unreadable>,
    pub recovery: Res<'w, Recovery>,
    pub folder: Res<'w, UserFolder>,
    pub access: Res<'w, chicane_persistence::FileAccess>,
    pub task: ResMut<'w, Task>,
    pub errands: ResMut<'w, Errands>,
    pub links: ResMut<'w, LinkedPictures>,
    pub requests: MessageWriter<'w, FileRequest>,
    pub answers: MessageWriter<'w, Answer>,
    pub pictures: MessageWriter<'w, SavePicture>,
}

/// The camera.
#[derive(SystemParam)]
pub(crate) struct CameraControls<'w> {
    pub fly: Res<'w, FlySettings>,
    pub fly_along: ResMut<'w, FlyAlong>,
    pub bookmarks: ResMut<'w, Bookmarks>,
    pub go_to: MessageWriter<'w, GoTo>,
}

/// The tools for tiles.
#[derive(SystemParam)]
pub(crate) struct TileTools<'w> {
    pub active: Res<'w, ActiveGrid>,
    pub faults: Res<'w, Faults>,
    pub held: ResMut<'w, Held>,
    pub landscaping: ResMut<'w, Landscaping>,
    pub road: ResMut<'w, RoadEnd>,
}

#[derive(SystemParam)]
pub(crate) struct Editor<'w> {
    pub document: Res<'w, OpenDocument>,
    pub scene: Res<'w, CurrentScene>,
    pub view: Res<'w, View>,
    pub hover: Res<'w, Hover>,
    pub hint: Res<'w, StatusHint>,
    pub overlay: ResMut<'w, Overlay>,
    pub owner: Res<'w, InputOwner>,
    pub modifiers: Res<'w, Modifiers>,
    pub pivot: Res<'w, Pivot>,
    pub select_by: Res<'w, SelectBy>,
    pub settings: Res<'w, Settings>,
    pub drive: Res<'w, TestDrive>,
    pub tool: ResMut<'w, Tool>,
    pub stamp: ResMut<'w, Stamp>,
    pub block: Res<'w, BlockSort>,
    pub baking: Res<'w, Baking>,
    clipboard: Res<'w, Clipboard>,
    pub pictures: Res<'w, chicane_scene_plugin::Pictures>,
    pub waker: Res<'w, Waker>,
    pub area: ResMut<'w, ViewArea>,
    pub frames: ResMut<'w, Frames>,
    pub hidden: ResMut<'w, Hidden>,
    pub options: ResMut<'w, ViewOptions>,
    pub selection: ResMut<'w, Selection>,
    pub swatch: ResMut<'w, Swatch>,
    pub tools: ResMut<'w, ToolSettings>,
    pub tiles: TileTools<'w>,
    pub files: Files<'w>,
    pub camera: CameraControls<'w>,
    pub notices: MessageWriter<'w, Notice>,
    pub requests: MessageWriter<'w, EditRequest>,
    actions: MessageWriter<'w, Action>,
    gesture: ResMut<'w, PanelGesture>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
}

impl Editor<'_> {
    pub fn run(&mut self, action: Action) {
        self.actions.write(action);
    }

    /// Asks for an edit. While `dragging`, each replaces the last, and together they are one step.
    pub fn change(&mut self, edit: Edit, dragging: bool) {
        if *self.gesture == PanelGesture::Muted {
            return;
        }
        if dragging {
            *self.gesture = PanelGesture::Open;
        }
        let open = *self.gesture == PanelGesture::Open;
        self.requests.write(if open {
            EditRequest::Drag(edit)
        } else {
            EditRequest::Once(edit)
        });
    }

    /// Whether a drag in a panel has begun to edit.
    pub fn is_dragging(&self) -> bool {
        *self.gesture != PanelGesture::None
    }

    /// Ends the step once the button is up, as it also is when focus is lost.
    pub fn end_finished_drag(&mut self, context: &egui::Context) {
        if self.is_dragging() && !self.buttons.pressed(MouseButton::Left) {
            *self.gesture = PanelGesture::None;
            self.requests.write(EditRequest::Finish);
            context.stop_dragging();
        }
    }

    /// The file's name up to its first dot. The game takes names of at most eight letters.
    pub fn track_name(&self) -> String {
        let prefix = self.document.path().and_then(|path| path.file_prefix());
        prefix.map_or("MYTRACK".into(), |prefix| prefix.display().to_string())
    }

    /// A command's first key, or nothing.
    pub fn key(&self, action: Action) -> String {
        self.settings
            .keys(action)
            .next()
            .map(ToString::to_string)
            .unwrap_or_default()
    }

    /// Whether a command's mode or option is the present one.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::ToggleSnap => self.tools.snap,
            Action::ToggleFollow => self.tools.follow,
            Action::ToggleAllLevels => self.tools.all_levels,
            Action::ToggleFog => self.options.fog,
            Action::TogglePlay => self.options.playing,
            Action::ToggleRace => self.options.race,
            Action::ToggleTrail => self.drive.shows_trail,
            Action::SwitchDirection => self.options.direction == Direction::Reverse,
            Action::AddProp => *self.tool == Tool::Stamp,
            Action::ToggleFaults => !self.tiles.faults.hidden,
            Action::ToggleGrid => self.options.grid,
            _ if BLOCKS.iter().any(|block| block.1 == action) => {
                *self.tool == Tool::Block && BLOCKS.contains(&(self.block.0, action))
            }
            Action::ToggleSubdivide => self.tools.brush.subdivide,
            Action::ToggleCut => self.options.cut.is_some(),
            Action::ToggleFiltering => self.options.filtered,
            Action::ToggleFlyAlong => self.camera.fly_along.active,
            _ => {
                Tool::ALL.contains(&(*self.tool, action))
                    || (*self.tool == Tool::Brush
                        && BrushKind::ALL.contains(&(self.tools.brush.kind, action)))
                    || (*self.tool == Tool::Land
                        && EARTHWORKS.contains(&(self.tiles.landscaping.work, action)))
                    || SELECT_BY.contains(&(*self.select_by, action))
                    || VIEW_MODES.contains(&(self.options.mode, action))
            }
        }
    }

    /// Whether a command belongs to this kind of document. Those that do not are not shown.
    pub fn suits(&self, action: Action) -> bool {
        action.suits_scene(&self.scene)
    }

    /// Whether a command would do anything now.
    pub fn can_run(&self, action: Action) -> bool {
        let history = self.document.history();
        match action {
            _ if !self.suits(action) => false,
            Action::Paste => self.clipboard.0.is_some(),
            Action::ExtendRoad => !self.tiles.road.offers().is_empty(),
            Action::CloseCircuit if *self.tool == Tool::TileRoad => self.tiles.road.ends() > 0,
            Action::SwitchBranch if *self.tool == Tool::TileRoad => self.tiles.road.ends() > 1,
            Action::SetAuthorTime => self.drive.best().is_some(),
            Action::Undo => history.position() > 0,
            Action::Redo => history.position() < history.steps().len(),
            Action::ShowAll => !self.hidden.is_empty(),
            Action::SaveMod => history.position() > 0,
            Action::ToggleTrail => self.drive.last_run().is_some(),
            _ => !action.needs_selection() || !self.selection.is_empty(),
        }
    }

    /// A command as an icon.
    pub fn icon_button(&mut self, ui: &mut Ui, action: Action) {
        let icon = egui::RichText::new(icons::of(action)).size(17.0);
        self.command(
            ui,
            action,
            Button::new(icon)
                .frame_when_inactive(self.is_on(action))
                .min_size([28.0, 26.0].into()),
        );
    }

    /// A command as an icon with words.
    pub fn text_button(&mut self, ui: &mut Ui, action: Action, text: &str) -> Response {
        self.command(
            ui,
            action,
            Button::new(format!("{}  {text}", icons::of(action)).trim()),
        )
    }

    /// A command as a line of a menu.
    pub fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        if self.suits(action) {
            self.command(ui, action, self.menu_line(action));
        }
    }

    pub fn menu_line(&self, action: Action) -> Button<'static> {
        let icon = egui::AtomExt::atom_size(icons::of(action), [16.0, 16.0].into());
        Button::new((icon, action.label()))
            .shortcut_text(self.key(action))
            .frame_when_inactive(self.is_on(action))
    }

    pub fn command(&mut self, ui: &mut Ui, action: Action, button: Button) -> Response {
        let response = ui.add_enabled(self.can_run(action), button.selected(self.is_on(action)));
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.strong(action.label()), ui.weak(self.key(action))));
            ui.label(action.help());
        };
        let response = response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
        if response.clicked() {
            self.run(action);
        }
        response
    }
}
