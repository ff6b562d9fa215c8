//! The palette of a map: the pieces, entities and props that can be added.

use std::sync::LazyLock;

use bevy::math::{DMat3, DVec3};
use bevy_egui::egui::Ui;
use chicane_core::Action;
use chicane_map::Map;
use chicane_scene::{Content, Id, Model, Scene, Value};
use chicane_tools::{BLOCKS, Stamp, Tool};

use crate::{
    editor::Editor,
    field_widgets::title,
    icons,
    props::{BACKDROP, card, icon_card},
    textures::{Pages, TRAY_CARD, tray},
    thumbnail,
};

/// Our own models and materials.
pub(crate) static STOCK: LazyLock<Scene> = LazyLock::new(|| {
    let library = Map::new(chicane_map::library()).expect("the library is a valid map");
    library.read_scene()
});

const ENTITIES: &[(&str, &str)] = &[
    ("spawn", "Where a player starts, or the front of a grid."),
    ("gate", "What routes are timed by."),
    ("light", "A lamp, baked into the map's light."),
    ("pad", "Throws what touches it."),
    ("teleporter", "Puts a player at another entity."),
    ("trigger", "Sets off other entities, when touched or shot."),
    ("repair-zone", "Mends the cars in it."),
    ("bonus", "Something to pick up."),
    ("secret", "A place to discover."),
    ("sound-zone", "Where a sound plays."),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Library {
    #[default]
    Pieces,
    Entities,
    Props,
}

impl Library {
    pub fn run(&mut self, action: Action) {
        if action == Action::AddProp {
            *self = Self::Props;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.selectable_value(self, Self::Pieces, "Pieces");
                ui.selectable_value(self, Self::Entities, "Entities");
                ui.selectable_value(self, Self::Props, "Props");
            });
            ui.push_id(*self as u8, |ui| {
                tray(ui, |ui| match self {
                    Self::Pieces => pieces(ui, editor),
                    Self::Entities => entities(ui, editor),
                    Self::Props => props(ui, editor, pages),
                })
            });
        });
    }
}

fn pieces(ui: &mut Ui, editor: &mut Editor) {
    let others = [
        ("tiles", Action::AddGrid),
        ("mesh", Action::ImportMesh),
        ("assembly", Action::PlaceAssembly),
    ];
    for &(sort, action) in [("road", Action::RoadTool)]
        .iter()
        .chain(BLOCKS)
        .chain(&others)
    {
        let card = icon_card(
            ui,
            TRAY_CARD,
            icons::of_sort(sort),
            &title(sort),
            editor.is_on(action),
        );
        if card.on_hover_text(action.help()).clicked() {
            editor.run(action);
        }
    }
}

fn take_up(editor: &mut Editor, stamp: Stamp, was_chosen: bool) {
    (*editor.tool, *editor.stamp) = (if was_chosen { Tool::Move } else { Tool::Stamp }, stamp);
}

fn entities(ui: &mut Ui, editor: &mut Editor) {
    for &(sort, help) in ENTITIES {
        let stamp = Stamp::Entity(sort);
        let chosen = *editor.tool == Tool::Stamp && *editor.stamp == stamp;
        let card = icon_card(ui, TRAY_CARD, icons::of_sort(sort), &title(sort), chosen);
        if card
            .on_hover_text(format!("{help} Click, then click where each should go."))
            .clicked()
        {
            take_up(editor, stamp, chosen);
        }
    }
    let route = icon_card(ui, TRAY_CARD, icons::of_sort("route"), "Route", false);
    if route.on_hover_text(Action::AddRoute.help()).clicked() {
        editor.run(Action::AddRoute);
    }
}

/// The library's models, and then the map's own that are small enough to be props.
fn props(ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) {
    const LARGEST_METRES: f64 = 60.0;
    let own = &editor.scene.scene;
    let is_own = |model: &Model| own.models.iter().any(|it| it.name == model.name);
    let stock = STOCK.models.iter().filter(|model| !is_own(model));
    let stock = stock.map(|model| (&*STOCK, model, Value::Text(model.name.clone())));
    let used = (0..)
        .zip(&own.models)
        .map(|(number, model)| (own, model, Value::Text(Id::Model(number).to_string())));
    let mut all = Vec::from_iter(stock.chain(used).filter(|(scene, model, _)| {
        let size = model.mesh.bounds.size().max_element() / scene.units_per_metre();
        !model.mesh.faces.is_empty() && size < LARGEST_METRES
    }));
    // By name, a card keeps its place when its model is copied into the map.
    all.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    let mut clicked = None;
    for (scene, model, value) in all {
        let is_held = matches!(&*editor.stamp, Stamp::Prop { name, .. } if *name == model.name);
        let chosen = *editor.tool == Tool::Stamp && is_held;
        let (response, picture) = card(ui, TRAY_CARD, &model.name, BACKDROP, chosen);
        thumbnail::paint(
            ui,
            picture,
            scene,
            pages,
            &[(&model.mesh, DMat3::IDENTITY, DVec3::ZERO)],
        );
        if response
            .on_hover_text("Click, then click where each should stand.")
            .clicked()
        {
            let (name, bounds) = (model.name.clone(), model.mesh.bounds);
            clicked = Some((
                Stamp::Prop {
                    name,
                    model: value,
                    bounds,
                },
                chosen,
            ));
        }
    }
    if let Some((stamp, chosen)) = clicked {
        take_up(editor, stamp, chosen);
    }
}
