//! The palette of tiles: all of the set in brick mode, and the offers in road mode.

pub(crate) mod options;
mod pictures;

use bevy_egui::egui::{self, Ui, Vec2, vec2};
use chicane_core::Action;
use chicane_scene::{
    Changes,
    tiles::{Brick, Cell, Side, TileTrack},
};
use chicane_tiles::{
    brick::carried,
    road::{Cursor, Offer},
};
use chicane_tools::{EARTHWORKS, Tool};

use crate::{
    editor::Editor,
    field_widgets::title,
    icons,
    props::{BACKDROP, icon_card, tall_card},
    textures::tray,
    theme,
};

const SMALLEST_CARD: Vec2 = vec2(75.0, 45.0);

#[derive(Default)]
pub(crate) struct TilePalette {
    pictures: pictures::Pictures,
    /// The one kind of tile that brick mode lists, if not all.
    kind: Option<String>,
    search: String,
    /// The offer that was last brought into view.
    shown_offer: usize,
    /// The offer that the pointer was last over. While it rests there, the keys can choose another.
    hovered: Option<(Cursor, usize)>,
    card: Vec2,
}

impl TilePalette {
    pub fn note(&mut self, changes: &Changes) {
        if changes.everything || changes.looks {
            self.pictures = Default::default();
        }
    }

    /// What narrows the list of brick mode.
    fn filters(&mut self, ui: &mut Ui, track: &TileTrack) {
        let mut kinds = Vec::new();
        for tile in &track.set.tiles {
            kinds.extend(Some(&tile.kind).filter(|kind| !kinds.contains(kind)));
        }
        self.kind.take_if(|kind| !kinds.contains(&&*kind));
        let chosen = self.kind.as_deref().map_or("All".into(), title);
        let combo = egui::ComboBox::from_id_salt("kind").selected_text(chosen);
        combo
            .width(96.0)
            .height(420.0)
            .truncate()
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.kind, None, "All");
                for kind in kinds {
                    ui.selectable_value(&mut self.kind, Some(kind.clone()), title(kind));
                }
            });
        let search = egui::TextEdit::singleline(&mut self.search).desired_width(f32::INFINITY);
        ui.add(search.hint_text(format!("{} Search", icons::MAGNIFYING_GLASS)));
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(track) = editor.tiles.active.of(&editor.scene).cloned() else {
            ui.weak("There is no grid of tiles here.");
            let start = if editor.scene.is_map() {
                Action::AddGrid
            } else {
                Action::NewTiles
            };
            editor.text_button(ui, start, start.label());
            return;
        };
        self.pictures.begin_frame(&track);
        // The cards grow to fill the width that the scroll bar and their gaps leave.
        let (room, gap) = (ui.available_width() - 10.0, 4.0);
        let across = (room / (SMALLEST_CARD.x + gap)).floor().max(1.0);
        self.card = (SMALLEST_CARD * (room / across - gap) / SMALLEST_CARD.x).floor();
        ui.horizontal(|ui| {
            editor.text_button(ui, Action::TileRoadTool, "Road");
            editor.text_button(ui, Action::BrickTool, "Bricks");
            editor.text_button(ui, Action::LandTool, "Land");
        });
        if *editor.tool == Tool::TileRoad {
            self.offers(ui, editor, &track);
        } else if *editor.tool == Tool::Land {
            tray(ui, |ui| earthworks(ui, editor, self.card));
        } else {
            ui.horizontal(|ui| self.filters(ui, &track));
            tray(ui, |ui| self.whole_set(ui, editor, &track));
        }
        if self.pictures.are_due() {
            editor.frames.request();
        }
    }

    fn card(
        &mut self,
        ui: &mut Ui,
        (editor, track): (&Editor, &TileTrack),
        (caption, bricks): (&str, &[Brick]),
        chosen: bool,
    ) -> egui::Response {
        let (response, rect) = tall_card(ui, self.card, (caption, 2), BACKDROP, chosen);
        if !editor.pictures.are_loading() {
            (self.pictures).paint(ui, rect.shrink(3.0), &editor.scene, track, bricks);
        }
        response
    }

    fn whole_set(&mut self, ui: &mut Ui, editor: &mut Editor, track: &TileTrack) {
        let (held, search) = (editor.tiles.held.bricks(track), self.search.to_lowercase());
        for (index, tile) in (0..).zip(&track.set.tiles) {
            let is_found = |text: &String| text.to_lowercase().contains(search.trim());
            if self.kind.as_ref().is_some_and(|kind| *kind != tile.kind)
                || !(search.is_empty() || [&tile.name, &tile.title].into_iter().any(is_found))
            {
                continue;
            }
            let chosen =
                *editor.tool == Tool::Brick && matches!(held[..], [it] if it.tile == index);
            let brick = Brick {
                cell: Cell::ZERO,
                tile: index,
                rotation: 0,
            };
            let card = self.card(ui, (editor, track), (&tile.title, &[brick]), chosen);
            let tooltip =
                |ui: &mut Ui| _ = ui.horizontal(|ui| (ui.strong(&tile.title), ui.weak(&tile.name)));
            if card.on_hover_ui(tooltip).clicked() {
                editor.tiles.held.take(tile);
                *editor.tool = Tool::Brick;
            }
        }
    }

    fn offers(&mut self, ui: &mut Ui, editor: &mut Editor, track: &TileTrack) {
        let road = &*editor.tiles.road;
        let Some(cursor) = road.cursor() else {
            let text =
                "No road has an open end. Drive it, or delete a tile and build on from there";
            return theme::placeholder(ui, text);
        };
        if road.offers().is_empty() {
            return theme::placeholder(ui, "No tile fits here. Backspace takes the last step back");
        }
        let (mut pointed, mut clicked) = (None, false);
        let is_new = std::mem::replace(&mut self.shown_offer, road.chosen) != road.chosen;
        tray(ui, |ui| {
            // The pictures look the way that the road is going.
            let upright = (0..4).find(|&turn| cursor.end.side.turned(turn) == Side::North);
            for (index, offer) in road.offers().iter().enumerate() {
                let at = cursor.end.opposite().cell;
                let bricks = carried(
                    &road_of(track, offer),
                    at,
                    upright.unwrap_or(0),
                    Cell::ZERO - at,
                );
                let chosen = index == road.chosen;
                let card = self.card(ui, (editor, track), (&offer.title, &bricks), chosen);
                if chosen && is_new && !ui.ui_contains_pointer() {
                    card.scroll_to_me(None);
                }
                if card.clicked() || card.hovered() {
                    (pointed, clicked) = (Some(index), card.clicked());
                }
                card.on_hover_ui(|ui| {
                    ui.horizontal(|ui| (ui.strong(&offer.title), ui.weak(&offer.id)));
                });
            }
        });
        let hovered = pointed.map(|index| (cursor, index));
        let has_moved = std::mem::replace(&mut self.hovered, hovered) != hovered;
        if let Some(index) = pointed.filter(|_| has_moved || clicked) {
            (editor.tiles.road.chosen, self.shown_offer) = (index, index);
            editor.frames.request();
        }
        if clicked {
            editor.run(Action::ExtendRoad);
        }
    }
}

fn earthworks(ui: &mut Ui, editor: &mut Editor, size: Vec2) {
    for &(work, action) in EARTHWORKS {
        let card = icon_card(
            ui,
            size,
            icons::of(action),
            &format!("{work:?}"),
            editor.is_on(action),
        );
        if card.on_hover_text(action.help()).clicked() {
            editor.run(action);
        }
    }
    ui.end_row();
    ui.weak("Slopes are chosen to fit. A road keeps its course, on a bridge or in a tunnel if it must; where it cannot, the change is refused.");
}

/// The offered tile, and any next to it that complete it, such as the rest of a wide corner.
fn road_of(track: &TileTrack, offer: &Offer) -> Vec<Brick> {
    let is_part = |brick: &&Brick| {
        let Cell { column, row, .. } = brick.cell - offer.brick.cell;
        let is_another =
            !offer.following.is_empty() && brick.tile == offer.brick.tile && **brick != offer.brick;
        !is_another
            && column.abs().max(row.abs()) <= 1
            && track.tile(**brick).kind == track.tile(offer.brick).kind
    };
    offer.change.add.iter().filter(is_part).copied().collect()
}
