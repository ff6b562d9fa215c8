//! The texture browser: the pages, with their regions.

use std::collections::HashMap;

use bevy::math::{URect, UVec2};
use bevy_egui::egui::{
    self, Color32, ColorImage, Pos2, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, Ui,
    pos2, vec2,
};
use chicane_core::Action;
use chicane_reload::LinkedPictures;
use chicane_scene::{Picture, Region, Texture};
use chicane_tools::Swatch;

use crate::{editor::Editor, file_dialogs::Purpose, icons, props, theme};

/// The pages, and a map's pictures, as egui textures. Each is made when first shown.
#[derive(Default)]
pub(crate) struct Pages(HashMap<u32, TextureHandle>, Vec<(Picture, TextureHandle)>);

/// A page as it lies on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    rect: Rect,
    pub texels: UVec2,
}

impl Sheet {
    fn texel_size(&self) -> egui::Vec2 {
        self.rect.size() / vec2(self.texels.x as f32, self.texels.y as f32)
    }

    pub fn middle_of(&self, texel: UVec2) -> Pos2 {
        self.rect.min + vec2(texel.x as f32 + 0.5, texel.y as f32 + 0.5) * self.texel_size()
    }

    pub fn texel_at(&self, point: Pos2) -> UVec2 {
        let texel = (point - self.rect.min) / self.texel_size();
        UVec2::new(texel.x as u32, texel.y as u32).min(self.texels - 1)
    }

    fn rect_of(&self, region: URect) -> Rect {
        Rect::from_min_max(self.middle_of(region.min), self.middle_of(region.max))
            .expand2(self.texel_size() / 2.0)
    }
}

impl Pages {
    pub fn id(&mut self, ui: &Ui, page: u32, texture: &Texture) -> egui::TextureId {
        let handle = self.0.entry(page).or_insert_with(|| {
            let image = ColorImage::from_rgba_premultiplied(
                [texture.width as usize, texture.height as usize],
                &texture.rgba,
            );
            let options = egui::TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..egui::TextureOptions::LINEAR
            };
            ui.ctx().load_texture("page", image, options)
        });
        handle.id()
    }

    /// A small copy of a picture, which repeats.
    pub fn picture(&mut self, ui: &Ui, picture: &Picture) -> Option<egui::TextureId> {
        const SIDE: usize = 128;
        if let Some((_, known)) = self.1.iter().find(|known| known.0 == *picture) {
            return Some(known.id());
        }
        // The view is decoding a large one on another thread, and will draw a frame when it has.
        let is_quick = picture.is_decoded() || picture.file().len() < 1 << 18;
        let texture = is_quick.then(|| picture.texture())?.ok()?;
        let (width, height) = (texture.width as usize, texture.height as usize);
        let texel = |at: usize| {
            let first = (at / SIDE * height / SIDE * width + at % SIDE * width / SIDE) * 4;
            texture.rgba[first..first + 4].iter().copied()
        };
        let small = Vec::from_iter((0..SIDE * SIDE).flat_map(texel));
        let image = ColorImage::from_rgba_unmultiplied([SIDE; 2], &small);
        let handle = ui
            .ctx()
            .load_texture("picture", image, egui::TextureOptions::LINEAR_REPEAT);
        self.1.push((picture.clone(), handle.clone()));
        Some(handle.id())
    }

    pub fn paint(&mut self, ui: &Ui, page: u32, texture: &Texture, rect: Rect) -> Sheet {
        if ui.is_rect_visible(rect) {
            ui.painter().rect_filled(rect, 0, Color32::BLACK);
            ui.painter().image(
                self.id(ui, page, texture),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        Sheet {
            rect,
            texels: UVec2::new(texture.width, texture.height),
        }
    }
}

fn texels_of(region: &Region) -> URect {
    URect::from_corners(region.first.into(), region.last.into())
}

/// Lays out cards in a row or a grid, as the panel's shape suggests. They grow with the panel.
pub(crate) fn shelf(ui: &mut Ui, cards: impl FnOnce(&mut Ui, f32)) {
    let side = (ui.available_height() - 34.0)
        .min(ui.available_width() - 12.0)
        .clamp(48.0, 256.0);
    let in_a_row = ui.available_width() > ui.available_height();
    ui.style_mut().always_scroll_the_only_direction = true;
    egui::ScrollArea::new([in_a_row, !in_a_row])
        .auto_shrink(false)
        .show(ui, |ui| {
            let layout = egui::Layout::left_to_right(egui::Align::Min).with_main_wrap(!in_a_row);
            ui.with_layout(layout, |ui| cards(ui, side));
        });
}

/// The size of a card in a [`tray`]. Two rows fit the panel as it first is.
pub(crate) const TRAY_CARD: egui::Vec2 = vec2(74.0, 50.0);

/// Lays out many small cards in rows.
pub(crate) fn tray(ui: &mut Ui, cards: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
            ui.with_layout(
                egui::Layout::left_to_right(egui::Align::Min).with_main_wrap(true),
                cards,
            );
        });
}

/// Returns a file dialog to open, if a page's menu asked for one.
pub(crate) fn show(ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) -> Option<Purpose> {
    let (mut chosen, mut wanted) = (None, None);
    shelf(ui, |ui, side| {
        for (page, texture) in (0..).zip(&editor.scene.textures[..editor.scene.pages]) {
            let links = &mut editor.files.links;
            let linked = links.path(page).is_some();
            let (response, swatch) = card(ui, pages, (page, texture), side, *editor.swatch, linked);
            chosen = chosen.or(swatch);
            // A page that was just added, or picked up in the view, may be out of sight.
            let last = ui.id().with("last chosen");
            if page == editor.swatch.page && ui.data(|it| it.get_temp(last)) != Some(page) {
                ui.data_mut(|it| it.insert_temp(last, page));
                response.scroll_to_me(None);
            }
            let corner = Rect::from_min_size(
                response.rect.right_bottom() - vec2(22.0, 19.0),
                vec2(22.0, 19.0),
            );
            let more = ui.place(
                corner,
                egui::Button::new(icons::DOTS_THREE)
                    .small()
                    .frame_when_inactive(false),
            );
            let more = more.on_hover_text("Export, import or link a PNG");
            for popup in [
                egui::Popup::menu(&more),
                egui::Popup::context_menu(&response),
            ] {
                popup.show(|ui| wanted = wanted.or(page_menu(ui, page, links)));
            }
        }
        if props::button_card(ui, vec2(side, side), icons::PLUS, "Add a PNG…")
            .on_hover_text(Action::AddPage.help())
            .clicked()
        {
            editor.run(Action::AddPage);
        }
    });
    if let Some(swatch) = chosen {
        *editor.swatch = swatch;
        match swatch.edit(
            &editor.document,
            &editor.scene,
            editor.selection.iter().copied(),
        ) {
            Some(edit) if editor.tool.selects() => editor.change(edit, false),
            _ => editor.run(Action::TextureTool),
        }
    }
    wanted
}

fn page_menu(ui: &mut Ui, page: u32, links: &mut LinkedPictures) -> Option<Purpose> {
    let follows = "The page then follows that file whenever a paint program saves it.";
    let export = ui.button("Export as PNG…").on_hover_text(follows).clicked();
    let import = ui.button("Import a PNG…").on_hover_text(follows).clicked();
    let name = links
        .path(page)
        .and_then(|path| Some(path.file_name()?.display().to_string()));
    if name.is_some_and(|name| ui.button(format!("Stop following {name}")).clicked()) {
        links.unlink(page);
    }
    export
        .then_some(Purpose::ExportPage(page))
        .or(import.then_some(Purpose::ImportPage(page)))
}

/// One page and its caption. Returns what was clicked.
fn card(
    ui: &mut Ui,
    pages: &mut Pages,
    (page, texture): (u32, &Texture),
    side: f32,
    current: Swatch,
    linked: bool,
) -> (Response, Option<Swatch>) {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + 19.0), Sense::CLICK);
    let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + side);
    let sheet = pages.paint(ui, page, texture, picture);
    let pointed = response
        .hover_pos()
        .filter(|&pointer| picture.contains(pointer))
        .map(|pointer| sheet.texel_at(pointer));
    let regions = texture
        .regions
        .iter()
        .filter(|region| pointed.is_some_and(|texel| texels_of(region).contains(texel)));
    let region = regions.min_by_key(|region| texels_of(region).size().element_product());

    let painter = ui.painter_at(rect);
    let outline = |texels: Option<URect>, stroke| {
        painter.rect_stroke(
            texels.map_or(picture, |texels| sheet.rect_of(texels)),
            0,
            stroke,
            StrokeKind::Inside,
        );
    };
    texture.regions.iter().for_each(|region| {
        outline(
            Some(texels_of(region)),
            Stroke::new(1.0, Color32::from_black_alpha(150)),
        )
    });
    if current.page == page {
        outline(current.region, Stroke::new(2.0, theme::ACCENT));
    }
    if response.hovered() {
        outline(region.map(texels_of), Stroke::new(2.0, Color32::WHITE));
    }
    let colour = if current.page == page {
        theme::ACCENT
    } else {
        theme::FAINT
    };
    painter.text(
        caption.center(),
        egui::Align2::CENTER_CENTER,
        format!("{} Page {page}", if linked { icons::LINK } else { "" }).trim(),
        egui::FontId::proportional(12.5),
        colour,
    );

    let response = response.on_hover_ui_at_pointer(|ui| {
        ui.strong(region.map_or_else(|| format!("Page {page}"), |region| region.name.clone()));
        ui.label(if region.is_some() {
            "Click to fit it to the selected faces."
        } else {
            "Click to give the selected faces this page."
        });
        ui.weak("With none selected, click faces in the view next.");
    });
    let swatch = response.clicked().then(|| Swatch {
        page,
        region: region.map(texels_of),
    });
    (response, swatch)
}
