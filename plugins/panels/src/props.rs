//! The palette of what can be placed, and the models of another track to copy from.

use bevy::math::{DMat3, DVec3};
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use chicane_core::Action;
use chicane_scene::{Asset, Edit, New, Scene};
use chicane_tools::{Stamp, Tool};

use crate::{
    dialogs::{from_right, modal},
    editor::Editor,
    icons,
    textures::{Pages, shelf},
    theme,
    thumbnail::{self, Part},
};

/// Light enough for a dark model to show against.
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x55, 0x5d, 0x6e);

/// A square with a caption. Returns the square too.
pub(crate) fn card(
    ui: &mut Ui,
    size: Vec2,
    caption: &str,
    fill: Color32,
    chosen: bool,
) -> (Response, Rect) {
    tall_card(ui, size, (caption, 1), fill, chosen)
}

/// The same, with room for some lines of caption.
pub(crate) fn tall_card(
    ui: &mut Ui,
    size: Vec2,
    (caption, lines): (&str, u8),
    fill: Color32,
    chosen: bool,
) -> (Response, Rect) {
    let below = vec2(0.0, 5.0 + 14.0 * f32::from(lines));
    let (rect, response) = ui.allocate_exact_size(size + below, Sense::CLICK);
    let (picture, below) = rect.split_top_bottom_at_y(rect.top() + size.y);
    let (rim, text) = match (chosen, response.hovered()) {
        (true, _) => (theme::ACCENT, theme::ACCENT),
        (_, true) => (Color32::WHITE, theme::TEXT),
        _ => (theme::CONTROL, theme::FAINT),
    };
    let painter = ui.painter_at(rect.expand(2.0));
    painter.rect(picture, 4, fill, Stroke::new(2.0, rim), StrokeKind::Inside);
    let font = FontId::proportional(12.5);
    let mut words = egui::text::LayoutJob::simple(
        caption.into(),
        font,
        text,
        below.width() - 2.0 * f32::from(lines - 1),
    );
    (words.wrap.max_rows, words.halign) = (lines.into(), egui::Align::Center);
    painter.galley(
        below.center_top() + vec2(0.0, 2.0),
        painter.layout_job(words),
        text,
    );
    (response, picture)
}

pub(crate) fn icon_card(
    ui: &mut Ui,
    size: Vec2,
    icon: &str,
    caption: &str,
    chosen: bool,
) -> Response {
    let (response, picture) = card(ui, size, caption, theme::CONTROL, chosen);
    ui.painter().text(
        picture.center(),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(30.0),
        theme::TEXT,
    );
    response
}

/// A card that runs a command.
pub(crate) fn button_card(ui: &mut Ui, size: Vec2, icon: &str, caption: &str) -> Response {
    icon_card(ui, size, icon, caption, false)
}

fn shape_card(
    ui: &mut Ui,
    side: f32,
    scene: &Scene,
    pages: &mut Pages,
    what: New,
    chosen: bool,
) -> Response {
    let parts: Vec<Part> = match what {
        New::Prop(model) => vec![(
            &scene.models[model as usize].mesh,
            DMat3::IDENTITY,
            DVec3::ZERO,
        )],
        New::Animation(clip) => {
            let clip = &scene.clips[clip as usize];
            let poses = clip
                .frames
                .iter()
                .find(|poses| !poses.is_empty())
                .into_iter()
                .flatten();
            poses
                .map(|pose| {
                    (
                        &clip.meshes[pose.mesh as usize],
                        pose.rotation,
                        pose.position,
                    )
                })
                .collect()
        }
        _ => Vec::new(),
    };
    let name = &Stamp::New(what).name(scene);
    let (response, picture) = card(ui, Vec2::splat(side), name, BACKDROP, chosen);
    thumbnail::paint(ui, picture, scene, pages, &parts);
    if let New::Animation(_) = what {
        let icon = icons::of_kind(what.kind());
        ui.painter().text(
            picture.min + vec2(5.0, 5.0),
            Align2::LEFT_TOP,
            icon,
            FontId::proportional(14.0),
            theme::TEXT,
        );
    }
    response
}

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) {
    shelf(ui, |ui, side| {
        let scene = &editor.scene.scene;
        let models = (0..scene.models.len() as u32).map(New::Prop);
        let clips = (0..scene.clips.len() as u32).map(New::Animation);
        for what in models
            .chain(clips)
            .chain([New::Light, New::Sound(0), New::RepairZone])
        {
            let chosen = *editor.tool == Tool::Stamp && *editor.stamp == Stamp::New(what);
            let response = match what {
                New::Prop(_) | New::Animation(_) => {
                    shape_card(ui, side, scene, pages, what, chosen)
                }
                _ => icon_card(
                    ui,
                    Vec2::splat(side),
                    icons::of_kind(what.kind()),
                    &what.kind().name().replace('-', " "),
                    chosen,
                ),
            };
            let help = format!(
                "{}: click, then click where each should go.",
                Stamp::New(what).name(scene)
            );
            if response.on_hover_text(help).clicked() {
                *editor.tool = if chosen { Tool::Move } else { Tool::Stamp };
                *editor.stamp = Stamp::New(what);
            }
        }
        let copy = button_card(ui, Vec2::splat(side), icons::FOLDER_OPEN, "Other track");
        if copy.on_hover_text(Action::CopyModels.help()).clicked() {
            editor.run(Action::CopyModels);
        }
    });
}

/// Another track, read so that its models can be copied.
pub(crate) struct Donor {
    file: Asset,
    scene: Scene,
    pages: Pages,
    copied: Vec<u32>,
}

impl Donor {
    pub fn new(file: Asset, scene: Scene) -> Self {
        Self {
            file,
            scene,
            pages: Pages::default(),
            copied: Vec::new(),
        }
    }

    /// True once it is closed.
    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> bool {
        let mut closed = false;
        let escaped = modal(
            context,
            &format!("Models of {}", self.file.file),
            560.0,
            |ui| {
                ui.label(if self.scene.models.is_empty() {
                    "That track has no prop models."
                } else {
                    "Click a model to copy it, with its textures."
                });
                egui::ScrollArea::vertical()
                    .max_height(context.content_rect().height() * 0.55)
                    .show(ui, |ui| {
                        ui.horizontal_wrapped(|ui| {
                            for model in 0..self.scene.models.len() as u32 {
                                let copied = self.copied.contains(&model);
                                if shape_card(
                                    ui,
                                    104.0,
                                    &self.scene,
                                    &mut self.pages,
                                    New::Prop(model),
                                    copied,
                                )
                                .clicked()
                                    && !copied
                                {
                                    self.copied.push(model);
                                    *editor.stamp =
                                        Stamp::New(New::Prop(editor.scene.models.len() as u32));
                                    editor.change(
                                        Edit::CopyModel {
                                            from: self.file.clone(),
                                            model,
                                        },
                                        false,
                                    );
                                }
                            }
                        });
                    });
                from_right(ui, |ui| closed = ui.add(theme::primary("Done")).clicked());
            },
        );
        if (closed || escaped) && !self.copied.is_empty() {
            editor.run(Action::AddProp);
        }
        closed || escaped
    }
}
