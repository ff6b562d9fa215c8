//! The list of everything in the track. Only the rows in sight are laid out.

mod rows;

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Ui, vec2};
use chicane_core::{Action, Hidden};
use chicane_scene::{Direction, Id, Kind, Level};

use self::rows::{FOLDERS, Item, PLACED, Row, detail};
use crate::{editor::Editor, field_widgets::title, icons, theme};

const ROW_HEIGHT: f32 = 21.0;
pub(crate) struct Outliner {
    search: String,
    open: BTreeSet<Item>,
    /// `None` when they must be listed again.
    rows: Option<Vec<Row>>,
    /// They may be out of date, and will be listed again once no drag is under way.
    stale: bool,
    /// Whose race data is listed.
    race: (Direction, Level),
    /// Where a Shift+click's run starts.
    anchor: Option<Id>,
    reveal: bool,
    clicked: bool,
}

impl Default for Outliner {
    fn default() -> Self {
        let open = [Kind::Prop, Kind::Piece, Kind::Group, Kind::Route]
            .map(Item::Group)
            .into();
        Self {
            search: String::new(),
            open,
            rows: None,
            stale: false,
            race: Default::default(),
            anchor: None,
            reveal: false,
            clicked: false,
        }
    }
}

impl Outliner {
    pub fn note_change(&mut self) {
        self.stale = true;
    }

    /// Scrolls to what was selected elsewhere.
    pub fn reveal_selection(&mut self) {
        self.reveal = !std::mem::take(&mut self.clicked);
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let entered = self.header(ui, editor);
        let race = (editor.options.direction, editor.options.level);
        if std::mem::replace(&mut self.race, race) != race
            || (!editor.document.in_gesture() && std::mem::take(&mut self.stale))
        {
            self.rows = None;
        }
        let rows = self.rows.take().unwrap_or_else(|| self.list(editor));
        if let (true, Some(id)) = (entered, rows.first().and_then(Row::id)) {
            editor.selection.click(Some(id), false);
            editor.run(Action::FrameSelection);
        }
        if rows.is_empty() {
            theme::placeholder(ui, "Nothing has that name");
        }

        let only = editor
            .selection
            .first()
            .filter(|_| std::mem::take(&mut self.reveal) && editor.selection.len() == 1);
        let revealed = only.and_then(|&id| rows.iter().position(|row| row.id() == Some(id)));
        let mut toggled = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, in_sight| {
                if let Some(index) = revealed {
                    let corner = ui.cursor().min
                        + vec2(0.0, (index as f32 - in_sight.start as f32) * ROW_HEIGHT);
                    ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)), None);
                }
                for index in in_sight {
                    if self.row(ui, editor, &rows, index) {
                        toggled = Some(rows[index].item);
                    }
                }
            },
        );
        match toggled {
            Some(row) if self.open.remove(&row) => {}
            Some(row) => _ = self.open.insert(row),
            None => self.rows = Some(rows),
        }
    }

    /// True when Enter was pressed in the search.
    fn header(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let header = ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), layout, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 4.0;
            [Action::ShowAll, Action::Isolate]
                .into_iter()
                .for_each(|action| editor.icon_button(ui, action));
            let hint = format!("{} Search", icons::MAGNIFYING_GLASS);
            ui.add(
                egui::TextEdit::singleline(&mut self.search)
                    .hint_text(hint)
                    .desired_width(f32::INFINITY),
            )
        });
        let search = header
            .inner
            .on_hover_text("A name or an id, such as cone or face:35/2. Enter goes to the first.");
        if search.changed() {
            self.rows = None;
        }
        search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    /// Draws one row. True if it is to be opened or closed.
    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, rows: &[Row], index: usize) -> bool {
        let (row, scene) = (rows[index], &editor.scene.scene);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let (id, depth) = (row.id(), f32::from(row.depth));
        let (icon, name, note, kind) = match row.item {
            Item::Folder(index) => {
                let (direction, level) = self.race;
                let note = (index == 0).then(|| format!("{}, {}", direction.name(), level.name()));
                (
                    FOLDERS[index].icon,
                    FOLDERS[index].name.into(),
                    note.unwrap_or_default(),
                    None,
                )
            }
            Item::Group(kind) => (
                icons::of_kind(kind),
                title(kind.plural()),
                row.count.to_string(),
                Some(kind),
            ),
            Item::Thing(id) => {
                // The folder already names the direction and the level.
                let short = id.index().filter(|_| {
                    row.depth > 0 && (id.direction().is_some() || id.level().is_some())
                });
                let sort = editor.document.content().sort(id);
                let name = match short.or(id.index().filter(|_| scene.is_map())) {
                    Some(index) => format!("{sort} {index}"),
                    None if let Some((track, brick)) = scene.brick(id) => {
                        track.tile(brick).title.clone()
                    }
                    None if scene.is_lit() => title(sort),
                    None => id.to_string(),
                };
                (
                    icons::of_sort(sort),
                    name,
                    match id {
                        Id::Tile(_, column, row, _) => format!("{column}, {row}"),
                        _ => detail(editor.document.content(), id),
                    },
                    Some(id.kind()),
                )
            }
        };
        let hidden = id.is_some_and(|id| editor.hidden.hides(id));
        let painter = ui.painter_at(rect);
        if id.is_some_and(|id| editor.selection.contains(&id)) {
            painter.rect_filled(rect, 3, theme::CHOSEN);
        } else if response.contains_pointer() {
            painter.rect_filled(rect, 3, theme::CONTROL);
        }
        let write = |x: f32, text: &str, colour: egui::Color32| {
            let colour = if hidden {
                colour.gamma_multiply(0.5)
            } else {
                colour
            };
            painter
                .text(
                    egui::pos2(x, rect.center().y),
                    Align2::LEFT_CENTER,
                    text,
                    FontId::proportional(13.5),
                    colour,
                )
                .right()
        };
        let left = rect.left() + 2.0 + depth * 11.0;
        let opens = self.search.is_empty()
            && (id.is_none() || matches!(kind, Some(Kind::Sector | Kind::Group)));
        if opens {
            write(
                left,
                if self.open.contains(&row.item) {
                    icons::CARET_DOWN
                } else {
                    icons::CARET_RIGHT
                },
                theme::FAINT,
            );
        }
        write(left + 15.0, icon, theme::ACCENT);
        write(
            write(left + 33.0, &name, theme::TEXT) + 7.0,
            &note,
            theme::FAINT,
        );

        let hides = kind.filter(|kind| {
            PLACED.contains(kind) || matches!(kind, Kind::Piece | Kind::Entity | Kind::Group)
        });
        if hides.is_some() && (hidden || response.contains_pointer()) {
            write(
                rect.right() - 18.0,
                if hidden { icons::EYE_SLASH } else { icons::EYE },
                theme::TEXT,
            );
        }
        let Some(click) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
        else {
            return false;
        };
        if let Some(kind) = hides.filter(|_| click.x > rect.right() - 22.0) {
            toggle_hidden(
                &mut editor.hidden,
                id.map_or_else(|| scene.ids(kind), |id| vec![id]),
            );
            return false;
        }
        let Some(id) = id.filter(|_| !opens || click.x > left + 15.0) else {
            return true;
        };
        self.select(editor, rows, index, id);
        if response.double_clicked() {
            editor.run(Action::FrameSelection);
        }
        false
    }

    fn select(&mut self, editor: &mut Editor, rows: &[Row], index: usize, id: Id) {
        self.clicked = true;
        let anchor = self
            .anchor
            .and_then(|anchor| rows.iter().position(|row| row.id() == Some(anchor)));
        if let Some(anchor) = anchor.filter(|_| editor.modifiers.shift) {
            let run = rows[anchor.min(index)..=anchor.max(index)].iter();
            editor.selection.extend(run.filter_map(Row::id));
        } else {
            editor
                .selection
                .click(Some(id), editor.modifiers.ctrl || editor.modifiers.shift);
            self.anchor = Some(id);
        }
    }
}

fn toggle_hidden(hidden: &mut Hidden, ids: Vec<Id>) {
    if ids.iter().all(|id| hidden.contains(id)) {
        ids.iter().for_each(|id| _ = hidden.remove(id));
    } else {
        hidden.extend(ids);
    }
}
