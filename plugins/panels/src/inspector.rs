//! The selection's fields, generated from the table of fields.

mod map;

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use chicane_scene::{Certainty, Content, DVec3, Edit, Field, FieldType, Id, Kind, Value};

use crate::{
    editor::Editor,
    field_widgets::{self, Entry},
    file_dialogs::Purpose,
    icons, link_widgets,
    summary::Summary,
    theme,
};

/// A large selection is compared over several frames, so that no frame waits for it.
const COMPARED_EACH_FRAME: usize = 100;
pub(crate) const LABEL_WIDTH: f32 = 108.0;

#[derive(Default)]
pub(crate) struct Inspector {
    /// One for each kind that is selected.
    sections: Vec<Section>,
    summary: Summary,
    is_current: bool,
    /// A drag of the selection's middle: what it moves, and from where.
    drag_start: Option<(Vec<Id>, DVec3)>,
}

struct Section {
    kind: Kind,
    ids: Vec<Id>,
    /// Their ids when the drag under way began. A tile's id changes as it moves.
    dragged: Option<Vec<Id>>,
    compared: usize,
    rows: Vec<Row>,
}

struct Row {
    field: &'static Field,
    /// The value of the first thing that has one.
    value: Option<Value>,
    /// See [`field_widgets::control`].
    mixed: u32,
    /// What a link may be set to.
    choices: Vec<(Value, String)>,
}

impl Row {
    fn compare(&mut self, other: Value) {
        match (self.value.get_or_insert_with(|| other.clone()), &other) {
            (Value::List(first), Value::List(other)) => {
                let differing = first
                    .iter()
                    .zip(other)
                    .enumerate()
                    .filter(|(_, (a, b))| a != b);
                self.mixed |= u32::from(first.len() != other.len());
                self.mixed |= differing.fold(0, |bits, (part, _)| bits | 1 << part.min(31));
            }
            (first, _) => self.mixed |= u32::from(*first != other),
        }
    }
}

impl Section {
    fn compare_more(&mut self, content: &dyn Content) {
        for &id in self
            .ids
            .iter()
            .skip(self.compared)
            .take(COMPARED_EACH_FRAME)
        {
            for row in &mut self.rows {
                content
                    .get(id, row.field.name)
                    .into_iter()
                    .for_each(|value| row.compare(value));
            }
            self.compared += 1;
        }
    }
}

impl Inspector {
    pub fn invalidate(&mut self) {
        self.is_current = false;
    }

    fn read(&mut self, editor: &mut Editor) {
        let content = editor.document.content();
        if !std::mem::replace(&mut self.is_current, true) {
            let all: Vec<Id> = editor.selection.iter().copied().collect();
            let tiles = self
                .sections
                .iter()
                .find(|it| it.kind == Kind::Tile && editor.is_dragging());
            let dragged = tiles.map(|it| it.dragged.as_ref().unwrap_or(&it.ids).clone());
            let section = |ids: &[Id]| {
                let kind = ids[0].kind();
                let rows = content.fields(kind).iter().map(|field| Row {
                    field,
                    value: None,
                    mixed: 0,
                    choices: content.choices(ids[0], field.name),
                });
                Section {
                    kind,
                    ids: ids.into(),
                    dragged: dragged.clone().filter(|_| kind == Kind::Tile),
                    compared: 0,
                    rows: rows.collect(),
                }
            };
            self.sections = all
                .chunk_by(|a, b| a.kind() == b.kind())
                .map(section)
                .collect();
            if all.is_empty() {
                self.summary = Summary::of(editor);
            }
        }
        for section in self
            .sections
            .iter_mut()
            .filter(|section| section.compared < section.ids.len())
        {
            section.compare_more(content);
            editor.frames.request();
        }
    }

    /// Returns a file dialog to open, if a field asked for one.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<Purpose> {
        let mut wanted = None;
        // A value being typed is entered below, for the old selection, before the new one is read.
        if !ui.ctx().text_edit_focused() {
            self.read(editor);
        }
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                if self.sections.is_empty() {
                    return self.summary.show(ui, editor);
                }
                for section in &self.sections {
                    ui.push_id(section.kind, |ui| {
                        show_section(ui, editor, section, &mut wanted)
                    });
                    ui.add_space(6.0);
                }
                if editor.selection.len() > 1
                    || matches!(
                        self.sections[0].kind,
                        Kind::Sector | Kind::Face | Kind::Group
                    )
                {
                    self.middle(ui, editor);
                }
            });
        wanted
    }

    /// Moves the whole selection by its middle.
    fn middle(&mut self, ui: &mut Ui, editor: &mut Editor) {
        const MIDDLE: Field = Field::new(
            "middle",
            FieldType::Numbers {
                count: 3,
                min: -1e9,
                max: 1e9,
            },
            "The middle of the selection. Changing it moves everything together.",
        );
        let Some(pivot) = editor.pivot.0 else { return };
        ui.separator();
        let entry = labelled(ui, &MIDDLE, |ui| {
            field_widgets::control(ui, MIDDLE.kind, &pivot.into(), 0)
        });
        let Some(Entry {
            value: Value::Number(to),
            part: Some(axis),
            dragging,
        }) = entry
        else {
            return;
        };
        self.drag_start.take_if(|_| !editor.is_dragging());
        let (ids, from) = self.drag_start.get_or_insert_with(|| {
            (
                editor.tools.movable(&editor.scene, &editor.selection),
                pivot,
            )
        });
        let by = DVec3::AXES[axis] * (to - from[axis]);
        editor.change(
            editor.tools.following(Edit::Move {
                ids: ids.clone(),
                by,
            }),
            dragging,
        );
    }
}

pub(crate) fn heading(ui: &mut Ui, icon: &str, text: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon).heading().color(theme::ACCENT));
        ui.add(egui::Label::new(RichText::new(text).size(15.0).strong()).truncate());
    });
}

fn show_section(ui: &mut Ui, editor: &mut Editor, section: &Section, wanted: &mut Option<Purpose>) {
    let name = if let [only] = section.ids[..] {
        only.to_string()
    } else {
        section.kind.counted(section.ids.len())
    };
    let sort = editor.document.content().sort(section.ids[0]);
    match section.ids.len() == 1 && sort != section.kind.name() {
        true => heading(
            ui,
            icons::of_sort(sort),
            &format!("{}  {name}", field_widgets::title(sort)),
        ),
        false => heading(ui, icons::of_kind(section.kind), &name),
    }
    map::shortcuts(ui, editor, section.ids[0], sort);
    for row @ Row {
        field,
        value,
        mixed,
        ..
    } in &section.rows
    {
        if link_widgets::takes(field.kind) && field.writable {
            *wanted = wanted.or(map::show_link(ui, editor, &section.ids, row));
            continue;
        }
        // A road's points are its handles.
        if section.kind == Kind::Piece && field.name == "points" {
            continue;
        }
        let mut kind = field.kind;
        let scene = &editor.scene;
        // The format allows any index; only these exist.
        if let (FieldType::Integer { max, .. }, "page") = (&mut kind, field.name) {
            *max = scene.pages.max(1) as i64 - 1;
        }
        let names: Vec<&str> = match field.name {
            "model" => scene
                .models
                .iter()
                .map(|model| model.name.as_str())
                .collect(),
            "clip" => scene.clips.iter().map(|clip| clip.name.as_str()).collect(),
            "tile" if let Some((track, _)) = scene.brick(section.ids[0]) => {
                track.set.tiles.iter().map(|tile| &*tile.name).collect()
            }
            _ => Vec::new(),
        };
        let entry = match (value, kind) {
            (Some(Value::Text(now)), _) if section.kind == Kind::Tile && !names.is_empty() => {
                labelled(ui, field, |ui| {
                    field_widgets::named(ui, &names, now, *mixed != 0)
                })
            }
            (Some(Value::Number(now)), _) if field.writable && !names.is_empty() => {
                labelled(ui, field, |ui| {
                    field_widgets::named_index(ui, &names, *now, *mixed != 0)
                })
            }
            (Some(value), _) if field.writable => labelled(ui, field, |ui| {
                field_widgets::control(ui, kind, value, *mixed)
            }),
            (Some(value), _) => labelled(ui, field, |ui| {
                let words = field_widgets::words(value, *mixed != 0);
                let words = if words.is_empty() { "none" } else { &words };
                ui.add(egui::Label::new(RichText::new(words).weak()).wrap());
                None
            }),
            // A face has a page or a colour, and setting the one that it lacks swaps them.
            (None, FieldType::Colour) if !scene.is_lit() => {
                offer(ui, field, "Use a plain colour", Value::List(vec![128.0; 3]))
            }
            (None, _) if field.name == "page" => offer(
                ui,
                field,
                &format!("Use page {}", editor.swatch.page),
                editor.swatch.page.into(),
            ),
            (None, _) => None,
        };
        if let Some(entry) = entry {
            let ids = section.dragged.as_ref().filter(|_| editor.is_dragging());
            let ids = ids.unwrap_or(&section.ids);
            editor.change(
                editor.tools.following(edit_for(editor, ids, field, &entry)),
                entry.dragging,
            );
        }
    }
}

fn offer(ui: &mut Ui, field: &Field, text: &str, value: Value) -> Option<Entry> {
    labelled(ui, field, |ui| {
        ui.button(text).clicked().then_some(Entry {
            value,
            part: None,
            dragging: false,
        })
    })
}

/// A field's name, with a mark if its meaning is uncertain, and its control.
fn labelled<T>(
    ui: &mut Ui,
    field: &Field,
    control: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let doubt = match field.certainty {
        Certainty::Confirmed => None,
        Certainty::Reported => Some((theme::FAINT, "Only one source gives this meaning.")),
        Certainty::Unknown => Some((theme::ACCENT, "Its meaning is unknown or disputed.")),
    };
    let row = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(
            [LABEL_WIDTH, 21.0].into(),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_size([LABEL_WIDTH, 21.0].into());
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.add(egui::Label::new(field_widgets::title(field.name)).wrap())
                    .on_hover_text(field.help);
                if let Some((colour, why)) = doubt {
                    ui.label(RichText::new(icons::QUESTION).small().color(colour))
                        .on_hover_text(why);
                }
            },
        );
        ui.allocate_ui_with_layout(
            [ui.available_width(), 21.0].into(),
            Layout::left_to_right(Align::Center),
            control,
        )
        .inner
    };
    ui.push_id(field.name, |ui| ui.horizontal_top(row).inner)
        .inner
}

/// Sets the field of all `ids`. One number of a list leaves each thing's other numbers alone.
fn edit_for(editor: &Editor, ids: &[Id], field: &Field, entry: &Entry) -> Edit {
    let (Some(part), Value::Number(number)) = (entry.part, &entry.value) else {
        return Edit::set(ids.iter().copied(), field.name, entry.value.clone());
    };
    let mut ids = ids.to_vec();
    if field.name == "position" {
        ids = editor.tools.with_twins(&editor.scene, ids);
    }
    let mut groups: BTreeMap<Vec<u64>, Vec<Id>> = BTreeMap::new();
    for id in ids {
        let Some(Value::List(list)) = editor.document.content().get(id, field.name) else {
            continue;
        };
        let changed = list
            .iter()
            .enumerate()
            .map(|(index, old)| if index == part { number } else { old }.to_bits());
        groups.entry(changed.collect()).or_default().push(id);
    }
    let set = |(bits, ids): (Vec<u64>, _)| {
        Edit::set(
            ids,
            field.name,
            Value::List(bits.into_iter().map(f64::from_bits).collect()),
        )
    };
    Edit::All(groups.into_iter().map(set).collect())
}
