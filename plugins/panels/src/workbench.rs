//! The state of all panels, and the frame that draws them.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiContexts, egui};
use chicane_core::{
    Action, DocumentReplaced, Modifiers, Notice, SceneChanged, Settings, Shortcut, ViewArea,
    ViewOptions,
};
use chicane_persistence::Verified;
use chicane_tools::Tool;

use crate::{
    bars,
    dialogs::Dialogs,
    editor::Editor,
    file_dialogs::FileDialogs,
    generator::Generator,
    help::Help,
    history,
    inspector::Inspector,
    install::Installer,
    layout::{Dock, Panel, Workspace},
    library::Library,
    materials, menus,
    minimap::Minimap,
    notices::Notices,
    outliner::Outliner,
    palette::Palette,
    problems::Problems,
    props,
    textures::{self, Pages},
    theme,
    tiles::TilePalette,
    uv_editor::UvEditor,
    viewport,
};

#[derive(Resource)]
pub(crate) struct Workbench {
    dock: Dock,
    panels: Panels,
    pub dialogs: Dialogs,
    pub installer: Installer,
    pub generator: Generator,
    file_dialogs: FileDialogs,
    help: Help,
    palette: Palette,
    themed: bool,
    /// The tool of the last frame; none if it was in another document.
    last_tool: Option<Tool>,
    /// Save was pressed in a text field, whose value has to be entered first.
    save_after_typing: bool,
}

#[derive(Default)]
struct Panels {
    inspector: Inspector,
    library: Library,
    minimap: Minimap,
    notices: Notices,
    outliner: Outliner,
    pages: Pages,
    problems: Problems,
    tiles: TilePalette,
    uv_editor: UvEditor,
}

impl FromWorld for Workbench {
    fn from_world(world: &mut World) -> Self {
        let workspace = world.resource::<Workspace>().clone();
        let mut options = world.resource_mut::<ViewOptions>();
        options.filtered = workspace.filtered;
        let (least, most) = viewport::LAND_RADII_METRES.into_inner();
        let radius = workspace
            .land_radius_metres
            .unwrap_or(viewport::LAND_RADIUS_METRES);
        options.land_radius_metres = Some(radius.max(least).min(most));
        let mut installer = Installer::default();
        installer.folder = workspace.game_folder.clone();
        Self {
            installer,
            generator: Generator::new(),
            dock: Dock::new(&workspace),
            panels: default(),
            dialogs: default(),
            file_dialogs: default(),
            help: default(),
            palette: default(),
            themed: false,
            last_tool: None,
            save_after_typing: false,
        }
    }
}

impl Workbench {
    /// The palette of tiles comes and goes with the tools that use it.
    fn follow_tool(&mut self, editor: &Editor) {
        let has_palette = |tool: Option<Tool>| tool.is_some_and(Tool::builds_tiles);
        let (last, now) = (self.last_tool.replace(*editor.tool), Some(*editor.tool));
        if last.is_none() && editor.scene.only_tiles {
            self.dock.turn_to(Panel::Problems);
        }
        if last != now && has_palette(now) {
            self.dock.bring_forward(Panel::Tiles);
        } else if has_palette(last) != has_palette(now)
            || (last.is_none() && self.dock.is_in_front(Panel::Tiles))
        {
            self.dock.turn_to(Panel::Inspector);
        }
    }
}

pub(crate) fn listen(
    mut workbench: ResMut<Workbench>,
    mut actions: MessageReader<Action>,
    mut notices: MessageReader<Notice>,
    (mut changes, mut replaced): (MessageReader<SceneChanged>, MessageReader<DocumentReplaced>),
    mut verified: MessageReader<Verified>,
    (mut presses, modifiers, settings, area): (
        MessageReader<KeyboardInput>,
        Res<Modifiers>,
        Res<Settings>,
        Res<ViewArea>,
    ),
) {
    let Workbench {
        dock,
        panels,
        dialogs,
        file_dialogs,
        generator,
        help,
        installer,
        palette,
        save_after_typing,
        last_tool,
        ..
    } = &mut *workbench;
    for &action in actions.read() {
        dock.run(action);
        panels.library.run(action);
        dialogs.run(action);
        file_dialogs.run(action);
        generator.run(action);
        help.run(action);
        installer.run(action);
        palette.run(action);
    }
    notices
        .read()
        .for_each(|notice| panels.notices.push(notice.clone()));
    verified
        .read()
        .for_each(|verified| dialogs.show_report(&verified.0));
    if replaced.read().count() > 0 {
        (panels.outliner, panels.problems, *last_tool) = default();
    }
    for SceneChanged(changes) in changes.read() {
        panels.minimap.note(changes);
        panels.tiles.note(changes);
        panels.outliner.note_change();
        if changes.everything {
            panels.pages = default();
        }
    }
    for press in presses
        .read()
        .filter(|press| press.state.is_pressed() && area.keyboard_taken)
    {
        *save_after_typing |=
            settings.action(&Shortcut::pressed(press, *modifiers)) == Some(Action::Save);
    }
}

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut workbench: ResMut<Workbench>,
    mut workspace: ResMut<Workspace>,
    mut editor: Editor,
) -> Result {
    let (context, workbench, editor) = (contexts.ctx_mut()?, &mut *workbench, &mut editor);
    if !std::mem::replace(&mut workbench.themed, true) {
        // Fonts take effect in the next frame.
        theme::install(context);
        editor.frames.request();
        return Ok(());
    }
    let save = std::mem::take(&mut workbench.save_after_typing) && editor.files.prompt.0.is_none();
    if save {
        context.memory_mut(egui::Memory::stop_text_input);
        editor.run(Action::Save);
    }
    // The click or Esc that closes a menu is not for the view.
    let menu_was_open = egui::Popup::is_any_open(context);

    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let ui = &mut egui::Ui::new(context.clone(), "window".into(), builder);
    egui::Panel::top("menus")
        .frame(theme::bar())
        .show_separator_line(false)
        .show_inside(ui, |ui| menus::show(ui, editor));
    egui::Panel::top("tools")
        .frame(theme::bar())
        .show_inside(ui, |ui| bars::tools(ui, editor));
    egui::Panel::bottom("status")
        .frame(theme::bar())
        .show_inside(ui, |ui| {
            bars::status(ui, editor, &workbench.panels.problems)
        });

    workbench.follow_tool(editor);
    workbench.panels.problems.follow(editor);
    workbench.panels.problems.draw_paths(editor);
    (editor.area.rect, editor.area.hovered) = (Rect::default(), false);
    let panels = &mut workbench.panels;
    let is_map = editor.scene.is_map();
    workbench.dock.show(ui, is_map, |ui, panel| match panel {
        Panel::View => viewport::show(ui, editor),
        Panel::Outliner => panels.outliner.show(ui, editor),
        Panel::Inspector => workbench
            .file_dialogs
            .want(panels.inspector.show(ui, editor)),
        Panel::Textures if is_map => materials::show(ui, editor, &mut panels.pages),
        Panel::Textures | Panel::Props | Panel::Uv if editor.scene.only_tiles => {
            theme::placeholder(
                ui,
                "Tiles bring their own shapes and textures, from the game's data folder",
            )
        }
        Panel::Tiles => panels.tiles.show(ui, editor),
        Panel::Props if is_map => panels.library.show(ui, editor, &mut panels.pages),
        Panel::Uv if is_map => theme::placeholder(ui, "A map's pieces lay out their own textures"),
        Panel::Map => panels.minimap.show(ui, editor),
        Panel::Textures => {
            workbench
                .file_dialogs
                .want(textures::show(ui, editor, &mut panels.pages))
        }
        Panel::Props => props::show(ui, editor, &mut panels.pages),
        Panel::Problems => panels.problems.show(ui, editor),
        Panel::Uv => panels.uv_editor.show(ui, editor, &mut panels.pages),
        Panel::History => history::show(ui, editor),
        Panel::Log => panels.notices.show_log(ui),
    });
    if editor.selection.is_changed() || editor.document.is_changed() {
        panels.inspector.invalidate();
    }
    if editor.selection.is_changed() {
        panels.outliner.reveal_selection();
    }

    workbench.help.show(context, editor);
    panels.notices.show_toasts(context, editor);
    let installing = workbench.installer.is_open();
    if installing && !workbench.file_dialogs.is_open() {
        workbench.file_dialogs.want(workbench.installer.show(
            context,
            editor,
            panels.problems.errors(),
        ));
    }
    let generating = workbench.generator.is_open();
    if generating && !workbench.file_dialogs.is_open() {
        (workbench.file_dialogs).want(workbench.generator.show(context, editor));
    }
    let blocked = installing
        | generating
        | workbench.palette.show(context, editor)
        | workbench.dialogs.show(context, editor)
        | workbench.file_dialogs.show(
            context,
            editor,
            &mut workbench.installer,
            &workbench.generator,
        )
        | menu_was_open
        | egui::Popup::is_any_open(context);
    editor.area.hovered &= !blocked;
    editor.area.keyboard_taken = blocked || context.text_edit_focused();
    editor.end_finished_drag(context);

    workbench.dock.store(&mut workspace);
    workspace.filtered = editor.options.filtered;
    workspace.land_radius_metres = editor.options.land_radius_metres;
    // RON holds only Unicode.
    workspace.game_folder = workbench
        .installer
        .folder
        .clone()
        .filter(|folder| folder.to_str().is_some());
    Ok(())
}
