//! A map's materials, and those of the library that it has not used yet.

use bevy_egui::egui::{Color32, Rect, Ui, pos2};
use chicane_core::Action;
use chicane_scene::{Edit, Id, Value};

use crate::{
    editor::Editor,
    icons,
    library::STOCK,
    props::{button_card, card},
    textures::{Pages, TRAY_CARD, tray},
};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) {
    let content = editor.document.content();
    let mut pieces = editor.selection.whole_things();
    pieces = Vec::from_iter(
        pieces
            .into_iter()
            .flat_map(|id| editor.scene.owners.ungrouped(id)),
    );
    pieces.retain(|&id| id.piece().is_some() && content.get(id, "material").is_some());
    let worn = pieces.first().and_then(|&id| content.get(id, "material"));

    let own = &editor.scene.materials;
    let stock = STOCK
        .materials
        .values()
        .filter(|stock| own.values().all(|it| it.name != stock.name));
    let all = own
        .iter()
        .map(|(&number, material)| (Some(Id::Material(number)), material));
    let mut all = Vec::from_iter(all.chain(stock.map(|material| (None, material))));
    // By name, a card keeps its place when its material is copied into the map.
    all.sort_by(|a, b| (a.1.picture.is_none(), &a.1.name).cmp(&(b.1.picture.is_none(), &b.1.name)));

    let (mut applied, mut shown, mut adding) = (None, None, false);
    tray(ui, |ui| {
        for (id, material) in all {
            let value = Value::Text(id.map_or_else(|| material.name.clone(), |id| id.to_string()));
            let chosen = worn.as_ref() == Some(&value)
                || id.is_some_and(|id| editor.selection.contains(&id));
            let [red, green, blue] = material.colour;
            let colour = Color32::from_rgb(red, green, blue);
            let (response, square) = card(ui, TRAY_CARD, &material.name, colour, chosen);
            let picture = material
                .picture
                .as_ref()
                .filter(|_| ui.is_rect_visible(square));
            if let Some(texture) = picture.and_then(|picture| pages.picture(ui, picture)) {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter()
                    .image(texture, square.shrink(2.0), whole, colour);
            }
            let help = match (pieces.is_empty(), id) {
                (true, Some(_)) => "Click to edit it. With pieces selected, a click covers them.",
                (true, None) => "From the library. Select pieces, then click to cover them.",
                (false, Some(_)) => "Click to cover the selected pieces. Right-click to edit it.",
                (false, None) => "From the library. Click to cover the selected pieces.",
            };
            let response = response.on_hover_text(format!("{}\n{help}", material.name));
            if response.clicked() && !pieces.is_empty() {
                applied = Some(value);
            } else if response.clicked() || response.secondary_clicked() {
                shown = id;
            }
        }
        let add = button_card(ui, TRAY_CARD, icons::PLUS, "New");
        adding = add.on_hover_text(Action::AddMaterial.help()).clicked();
    });
    if let Some(material) = applied {
        editor.change(Edit::set(pieces, "material", material), false);
    } else if shown.is_some() {
        editor.selection.click(shown, false);
    } else if adding {
        editor.run(Action::AddMaterial);
    }
}
