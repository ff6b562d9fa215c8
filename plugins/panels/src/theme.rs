//! Colours, type and spacing: one theme for every panel.

use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2,
};

pub(crate) const BAR: Color32 = Color32::from_rgb(0x1d, 0x20, 0x27);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x28, 0x2c, 0x35);
pub(crate) const WELL: Color32 = Color32::from_rgb(0x1a, 0x1c, 0x22);
pub(crate) const CONTROL: Color32 = Color32::from_rgb(0x39, 0x3f, 0x4b);
pub(crate) const RULE: Color32 = Color32::from_rgb(0x3d, 0x43, 0x50);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe2, 0xe5, 0xeb);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0xa3, 0xab, 0xba);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xff, 0xb0, 0x3c);
pub(crate) const CHOSEN: Color32 = Color32::from_rgb(0x74, 0x50, 0x1c);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x7f, 0xd6, 0x92);
pub(crate) const BAD: Color32 = Color32::from_rgb(0xff, 0x7d, 0x74);

pub(crate) fn colour(colour: Srgba) -> Color32 {
    let [red, green, blue, alpha] = colour.to_u8_array();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The menu, tool and status bars.
pub(crate) fn bar() -> Frame {
    Frame::new().fill(BAR).inner_margin(Margin::symmetric(8, 3))
}

/// A group of controls that floats over the view.
pub(crate) fn chip() -> Frame {
    Frame::new()
        .fill(BAR)
        .corner_radius(6)
        .inner_margin(Margin::symmetric(5, 3))
}

/// A dialog, toast or card.
pub(crate) fn card() -> Frame {
    let shadow = Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: Color32::from_black_alpha(110),
    };
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, RULE))
        .corner_radius(8)
        .inner_margin(14)
        .shadow(shadow)
}

/// The button that a dialog suggests.
pub(crate) fn primary(text: &str) -> egui::Button<'static> {
    egui::Button::new(egui::RichText::new(text).color(Color32::BLACK)).fill(ACCENT)
}

/// What a panel says while it has nothing to show.
pub(crate) fn placeholder(ui: &mut egui::Ui, text: &str) {
    ui.add_space(10.0);
    ui.vertical_centered(|ui| ui.weak(text));
}

pub(crate) fn install(context: &egui::Context) {
    // A press and its release are a frame apart, and a frame drawn on a busy CPU can take a second.
    context.options_mut(|options| options.input_options.max_click_duration = 10.0);
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A typed value is entered before the click that ends the typing can select something else.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.5),
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Heading, 17.0),
        ];
        style
            .text_styles
            .extend(sizes.map(|(text, size)| (text, FontId::new(size, FontFamily::Proportional))));
        style.drag_value_text_style = TextStyle::Body;
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size = vec2(40.0, 21.0);
        style.spacing.tooltip_width = 320.0;
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 7.0,
            ..egui::style::ScrollStyle::solid()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style.animation_time = 0.06;
        // Rows of a scrolled list rightly take each other's places; a debug build would frame them in red.
        #[cfg(debug_assertions)]
        {
            style.debug.warn_if_rect_changes_id = false;
        }
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (PANEL, PANEL, WELL);
    visuals.window_stroke = Stroke::new(1.0, RULE);
    visuals.window_shadow = card().shadow;
    visuals.popup_shadow = card().shadow;
    visuals.weak_text_color = Some(FAINT);
    (
        visuals.warn_fg_color,
        visuals.error_fg_color,
        visuals.hyperlink_color,
    ) = (ACCENT, BAD, ACCENT);
    visuals.selection = egui::style::Selection {
        bg_fill: CHOSEN,
        stroke: Stroke::new(1.0, Color32::from_rgb(0xff, 0xe2, 0xb0)),
    };
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let lit = Color32::from_rgb(0x4b, 0x53, 0x63);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, lit, Color32::WHITE),
        (&mut widgets.active, lit, Color32::WHITE),
        (&mut widgets.open, CONTROL, Color32::WHITE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.corner_radius, widget.expansion, widget.bg_stroke) =
            (CornerRadius::same(4), 0.0, Stroke::NONE);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
}

pub(crate) fn dock_style(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    (dock.separator.width, dock.separator.extra) = (3.0, 70.0);
    (
        dock.separator.color_idle,
        dock.separator.color_hovered,
        dock.separator.color_dragged,
    ) = (BAR, ACCENT, ACCENT);
    (
        dock.tab_bar.bg_fill,
        dock.tab_bar.hline_color,
        dock.tab_bar.corner_radius,
    ) = (BAR, BAR, CornerRadius::ZERO);
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.4);
    let tab = &mut dock.tab;
    (
        tab.tab_body.bg_fill,
        tab.tab_body.stroke,
        tab.tab_body.corner_radius,
    ) = (PANEL, Stroke::NONE, CornerRadius::ZERO);
    for (look, fill, text) in [
        (&mut tab.active, PANEL, TEXT),
        (&mut tab.focused, PANEL, TEXT),
        (&mut tab.active_with_kb_focus, PANEL, TEXT),
        (&mut tab.focused_with_kb_focus, PANEL, TEXT),
        (&mut tab.hovered, CONTROL, Color32::WHITE),
        (&mut tab.inactive, BAR, FAINT),
        (&mut tab.inactive_with_kb_focus, BAR, TEXT),
    ] {
        (look.bg_fill, look.outline_color, look.text_color) = (fill, fill, text);
    }
    dock
}

/// The nearest point of `area`. `Rect::clamp` panics on one that a small window has turned inside out.
pub(crate) fn within(area: egui::Rect, point: egui::Pos2) -> egui::Pos2 {
    point.min(area.max).max(area.min)
}
