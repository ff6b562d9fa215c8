//! The generator: a seed and sliders, beside a map that follows them.

mod chart;
pub(crate) mod files;
pub(crate) mod sketch;

use std::hash::{BuildHasher, RandomState};

use bevy_egui::egui::{self, DragValue, RichText, Slider, Ui};
use chicane_core::Action;
use chicane_demo::World;
use chicane_map::Map;
use chicane_terrain::{Pins, Profile};
use files::Errand;
use sketch::Sketcher;

use crate::{
    dialogs::{from_right, modal},
    editor::Editor,
    field_widgets::title,
    file_dialogs::Purpose,
    icons, theme,
};

const CONTROLS_WIDTH: f32 = 340.0;
/// The height of the title, the last row and the margins.
const CHROME_HEIGHT: f32 = 150.0;

/// Each number of a profile: its step, what follows it, and what it does.
const SLIDERS: &[(&str, f64, &str, &str)] = &[
    (
        "size",
        256.0,
        " m",
        "The side of the square. The land's features grow with it; roads keep their width.",
    ),
    (
        "relief",
        10.0,
        " m",
        "From the deepest sea bed to the highest possible peak, at a size of 4096 m.",
    ),
    (
        "sea",
        0.01,
        "",
        "The mean sea level, as a share of the relief.",
    ),
    ("mountains", 0.05, "", "How high the ranges are."),
    ("hills", 0.05, "", "How high the hills are."),
    (
        "warmth",
        0.05,
        "",
        "Colder brings ice and tundra south; warmer brings desert north.",
    ),
    (
        "crater_radius",
        10.0,
        " m",
        "The radius of the rim, at a size of 4096 m.",
    ),
    (
        "wasteland_radius",
        10.0,
        " m",
        "The mean radius of the wasteland, at a size of 4096 m.",
    ),
    ("towns", 1.0, "", "Besides the three hubs."),
    (
        "road_width",
        1.0,
        " m",
        "The highway's width. Lesser roads are narrower.",
    ),
    ("turn_radius", 1.0, " m", "The highway's tightest turn."),
    (
        "gradient",
        0.005,
        "",
        "The highway's steepest rise over run.",
    ),
    (
        "bridge_cost",
        1.0,
        "",
        "What a metre of bridge costs, in metres of level road.",
    ),
    (
        "tunnel_cost",
        1.0,
        "",
        "What a metre of tunnel costs, in metres of level road.",
    ),
];

#[derive(Default)]
pub(crate) struct Generator {
    is_open: bool,
    /// It is to start from the open map's land, if that has any.
    is_fresh: bool,
    pub world: World,
    sketcher: Sketcher,
}

impl Generator {
    /// A browser starts with a smaller world, since it meshes land on the page's one thread.
    pub fn new() -> Self {
        let mut generator = Self::default();
        if let Some(medium) = Profile::preset("medium").filter(|_| cfg!(target_family = "wasm")) {
            generator.world.profile = medium;
        }
        generator
    }

    pub fn run(&mut self, action: Action) {
        if action == Action::GenerateWorld {
            (self.is_open, self.is_fresh) = (true, true);
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Pins keep their place on the map when its size changes.
    pub fn set_profile(&mut self, profile: Profile) {
        let growth = profile.scale() / self.world.profile.scale();
        let Pins { crater, cities, .. } = &mut self.world.pins;
        (crater.iter_mut().chain(cities.values_mut())).for_each(|pin| *pin *= growth);
        self.world.profile = profile;
    }

    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> Option<Purpose> {
        if std::mem::take(&mut self.is_fresh)
            && let Some(world) = Map::of(editor.document.content()).and_then(World::of)
        {
            self.world = world;
        }
        let room = context.content_rect().size();
        let side = (room.y - CHROME_HEIGHT).min(room.x - CONTROLS_WIDTH - 80.0);
        let side = side.clamp(160.0, 760.0);
        let mut errand = None;
        let width = side + CONTROLS_WIDTH + 12.0;
        let was_typing = context.text_edit_focused() || egui::Popup::is_any_open(context);
        let escaped = modal(context, "Generate a world", width, |ui| {
            ui.horizontal_top(|ui| {
                chart::show(ui, side, &self.sketcher, &mut self.world);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    ui.spacing_mut().button_padding = [7.0, 2.0].into();
                    let scroll = egui::ScrollArea::vertical().max_height(side);
                    scroll.auto_shrink([false, true]).show(ui, |ui| {
                        self.seed_and_preset(ui);
                        self.sliders(ui);
                        errand = self.file_buttons(ui);
                    });
                });
            });
            from_right(ui, |ui| self.last_row(ui, editor));
        });
        self.is_open &= !escaped || was_typing;
        self.sketcher.follow(&self.world, context, editor);
        errand.map(Purpose::Generator)
    }

    fn seed_and_preset(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.weak("Seed");
            let seed = DragValue::new(&mut self.world.seed).speed(0.05);
            ui.add_sized([84.0, 21.0], seed.update_while_editing(false));
            let another = ui.button(format!("{}  Another", icons::DICE_FIVE));
            if another.on_hover_text("Pick a seed at random").clicked() {
                self.world.seed = RandomState::new().hash_one(chicane_disk::now()) % 100_000;
            }
            let is_now = |name: &&str| Profile::preset(name).as_ref() == Some(&self.world.profile);
            let now = Profile::preset_names().find(is_now).unwrap_or("custom");
            ui.menu_button(format!("{} {}", title(now), icons::CARET_DOWN), |ui| {
                for name in Profile::preset_names() {
                    if let Some(profile) = Profile::preset(name) {
                        let line = egui::Button::new(title(name));
                        if ui
                            .add(line.shortcut_text(format!("{} m", profile.size)))
                            .clicked()
                        {
                            self.set_profile(profile);
                        }
                    }
                }
            });
        });
        ui.separator();
    }

    fn sliders(&mut self, ui: &mut Ui) {
        let mut profile = self.world.profile.clone();
        egui::Grid::new("profile").show(ui, |ui| {
            ui.spacing_mut().slider_width = 140.0;
            for (name, mut value, range) in profile.ranges() {
                let Some(&(_, step, unit, help)) = SLIDERS.iter().find(|it| it.0 == name) else {
                    continue;
                };
                ui.weak(title(name)).on_hover_text(help);
                let slider = Slider::new(&mut value, range)
                    .logarithmic(name.ends_with("cost"))
                    .clamping(egui::SliderClamping::Edits)
                    .step_by(step)
                    .fixed_decimals((-step.log10()).ceil().max(0.0) as usize)
                    .suffix(unit);
                if ui.add(slider).on_hover_text(help).changed() {
                    set(&mut profile, name, (value * 1e3).round() / 1e3);
                }
                ui.end_row();
            }
        });
        self.set_profile(profile);
        ui.separator();
    }

    fn file_buttons(&mut self, ui: &mut Ui) -> Option<Errand> {
        let (mut chosen, world) = (None, &mut self.world);
        let mut button = |ui: &mut Ui, text: &str, errand| {
            chosen = chosen.or(ui.button(text).clicked().then_some(errand));
        };
        egui::Grid::new("files").show(ui, |ui| {
            ui.weak("Profile");
            ui.horizontal(|ui| {
                button(ui, "Load…", Errand::LoadProfile);
                button(ui, "Save…", Errand::SaveProfile);
            });
            ui.end_row();
            ui.weak("Height map");
            ui.horizontal(|ui| {
                button(ui, "Import…", Errand::ImportHeights);
                button(ui, "Export…", Errand::ExportHeights);
                world
                    .height_map
                    .take_if(|_| ui.button("Back to noise").clicked());
            });
            ui.end_row();
            ui.weak("This map");
            ui.horizontal(|ui| {
                button(ui, "Save as PNG…", Errand::SavePreview);
                if world.pins != Pins::default() && ui.button("Unpin all").clicked() {
                    world.pins = Pins::default();
                }
            });
        });
        chosen
    }

    fn last_row(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let refusal = self.sketcher.refusal();
        let build = ui.add_enabled(refusal.is_none(), theme::primary("Build it as a new map"));
        if build.clicked() {
            files::build(editor, self.world.clone());
        }
        self.is_open &= !(build.clicked() | ui.button("Close").clicked());
        let words = match refusal {
            Some(cause) => RichText::new(format!("{} {cause}", icons::WARNING)).color(theme::BAD),
            None => RichText::new(self.sketcher.summary()).weak(),
        };
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(words).truncate())
        });
    }
}

fn set(profile: &mut Profile, name: &str, value: f64) {
    match name {
        "size" => profile.size = value as u32,
        "relief" => profile.relief = value,
        "sea" => profile.sea = value,
        "mountains" => profile.mountains = value,
        "hills" => profile.hills = value,
        "warmth" => profile.warmth = value,
        "crater_radius" => profile.crater_radius = value,
        "wasteland_radius" => profile.wasteland_radius = value,
        "towns" => profile.towns = value as u32,
        "road_width" => profile.road_width = value,
        "turn_radius" => profile.turn_radius = value,
        "gradient" => profile.gradient = value,
        "bridge_cost" => profile.bridge_cost = value,
        "tunnel_cost" => profile.tunnel_cost = value,
        _ => {}
    }
}
