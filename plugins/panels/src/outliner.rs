//! The list of everything in the track. Only the rows in sight are laid out.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Ui, vec2};
use chicane_core::{Action, Hidden};
use chicane_scene::{Changes, Id, Kind, Scene};

use crate::{editor::Editor, icons, theme};

const ROW_HEIGHT: f32 = 21.0;
const GROUPS: [Kind; 3] = [Kind::Prop, Kind::Light, Kind::Sector];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    Group(Kind),
    Thing(Id),
}

pub(crate) struct Outliner {
    search: String,
    open: BTreeSet<Row>,
    /// `None` when they must be listed again.
    rows: Option<Vec<Row>>,
    /// Where a Shift+click's run starts.
    anchor: Option<Id>,
    reveal: bool,
    clicked: bool,
}

impl Default for Outliner {
    fn default() -> Self {
        let open = [Row::Group(Kind::Prop)].into();
        Self {
            search: String::new(),
            open,
            rows: None,
            anchor: None,
            reveal: false,
            clicked: false,
        }
    }
}

/// What stands after a thing's id, and can be searched for.
fn detail(scene: &Scene, id: Id) -> &str {
    let Id::Prop(index) = id else { return "" };
    let model = scene.props.get(index as usize).and_then(|prop| prop.model);
    model.map_or("no model", |model| &scene.models[model as usize].name)
}

impl Outliner {
    pub fn note(&mut self, changes: &Changes) {
        // A drag must not list 100,000 rows again in each frame unless their number can change.
        let shows_faces = |&sector: &u32| {
            self.open.contains(&Row::Thing(Id::Sector(sector))) || !self.search.is_empty()
        };
        if changes.everything
            || changes.sectors.iter().any(shows_faces)
            || !changes.props.is_empty()
            || !changes.lights.is_empty()
        {
            self.rows = None;
        }
    }

    /// Scrolls to what was selected elsewhere.
    pub fn reveal_selection(&mut self) {
        self.reveal = !std::mem::take(&mut self.clicked);
    }

    fn list(&self, editor: &Editor) -> Vec<Row> {
        let scene = &editor.scene.scene;
        let global = editor.document.content().ids(Kind::GlobalLight);
        let search = self.search.to_lowercase();
        if let Some(first_word) = search.split_whitespace().next() {
            let matches = |&id: &Id| {
                let text = format!("{id} {}", detail(scene, id)).to_lowercase();
                search.split_whitespace().all(|word| text.contains(word))
            };
            // Faces and vertices would drown the rest, so they are listed only when asked for.
            let parts = [Kind::Face, Kind::Vertex]
                .into_iter()
                .filter(|kind| first_word.starts_with(kind.name()));
            let all = global.into_iter().chain(
                GROUPS
                    .into_iter()
                    .chain(parts)
                    .flat_map(|kind| scene.ids(kind)),
            );
            let mut found: Vec<Id> = all.filter(matches).collect();
            found.sort_by_key(|&id| search.parse() != Ok(id));
            return found.into_iter().map(Row::Thing).collect();
        }
        let mut rows: Vec<Row> = global.into_iter().map(Row::Thing).collect();
        for kind in GROUPS {
            rows.push(Row::Group(kind));
            for id in self
                .open
                .contains(&Row::Group(kind))
                .then(|| scene.ids(kind))
                .unwrap_or_default()
            {
                rows.push(Row::Thing(id));
                if self.open.contains(&Row::Thing(id)) {
                    rows.extend(scene.faces_of(id).map(Row::Thing));
                }
            }
        }
        rows
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let entered = self.header(ui, editor);
        let rows = self.rows.take().unwrap_or_else(|| self.list(editor));
        if let (true, Some(&Row::Thing(id))) = (entered, rows.first()) {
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
        let revealed = only.and_then(|&id| rows.iter().position(|&row| row == Row::Thing(id)));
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
                        toggled = Some(rows[index]);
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
        let (kind, name, note, depth) = match row {
            Row::Group(kind) => {
                let count = match kind {
                    Kind::Prop => scene.props.len(),
                    Kind::Light => scene.lights.len(),
                    _ => scene.sectors.len(),
                };
                (
                    kind,
                    crate::field_widgets::title(kind.plural()),
                    count.to_string(),
                    0.0,
                )
            }
            Row::Thing(id) => {
                let depth = match id {
                    _ if !self.search.is_empty() => -1.0,
                    Id::GlobalLight => 0.0,
                    Id::Face(..) => 2.0,
                    _ => 1.0,
                };
                (
                    id.kind(),
                    id.to_string(),
                    detail(scene, id).to_owned(),
                    depth,
                )
            }
        };
        let id = if let Row::Thing(id) = row {
            Some(id)
        } else {
            None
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
        let opens = self.search.is_empty() && (id.is_none() || kind == Kind::Sector);
        if opens {
            write(
                left,
                if self.open.contains(&row) {
                    icons::CARET_DOWN
                } else {
                    icons::CARET_RIGHT
                },
                theme::FAINT,
            );
        }
        write(left + 15.0, icons::of_kind(kind), theme::ACCENT);
        write(
            write(left + 33.0, &name, theme::TEXT) + 7.0,
            &note,
            theme::FAINT,
        );

        let hides = GROUPS.contains(&kind);
        if hides && (hidden || response.contains_pointer()) {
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
        if hides && click.x > rect.right() - 22.0 {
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
            .and_then(|anchor| rows.iter().position(|&row| row == Row::Thing(anchor)));
        if let Some(anchor) = anchor.filter(|_| editor.modifiers.shift) {
            let run = rows[anchor.min(index)..=anchor.max(index)].iter();
            editor.selection.extend(run.filter_map(|row| {
                if let Row::Thing(id) = row {
                    Some(id)
                } else {
                    None
                }
            }));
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
