//! The generator's map, on which cities and the crater are dragged to pin them.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};
use chicane_demo::World;
use chicane_terrain::Pins;

use super::sketch::Sketcher;
use crate::{icons, theme};

const HANDLE_PIXELS: f32 = 20.0;

/// A city by its number, or else the crater.
type Place = Option<usize>;

fn pin(pins: &mut Pins, place: Place, at: Option<DVec2>) {
    match (place, at) {
        (None, _) => pins.crater = at,
        (Some(city), Some(at)) => _ = pins.cities.insert(city, at),
        (Some(city), None) => _ = pins.cities.remove(&city),
    }
}

fn caption(painter: &Painter, at: Pos2, text: &str, colour: Color32) {
    let words = painter.layout_no_wrap(text.into(), FontId::proportional(12.5), colour);
    let plate = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 11.0), words.size() + vec2(8.0, 2.0));
    let inside = painter.clip_rect().shrink2(plate.size() / 2.0);
    let plate = Rect::from_center_size(theme::within(inside, plate.center()), plate.size());
    painter.rect_filled(plate, 4, Color32::from_black_alpha(170));
    painter.galley(plate.min + vec2(4.0, 1.0), words, colour);
}

pub(super) fn show(ui: &mut Ui, side: f32, sketcher: &Sketcher, world: &mut World) {
    let (response, painter) = ui.allocate_painter(vec2(side, side), Sense::hover());
    let rect = response.rect;
    painter.rect_filled(rect, 0, theme::WELL);
    let Some((picture, plan)) = &sketcher.shown else {
        return;
    };
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(picture.id(), rect, whole, Color32::WHITE);

    // Places are shares of the side, since the picture may be of another size than the sliders say.
    let size = f64::from(world.profile.size);
    let cities = plan.cities.iter().map(|it| it.position.truncate());
    let drawn = ((0..).map(Some).zip(cities)).chain([(None, plan.crater)]);
    let pinned = (world
        .pins
        .cities
        .iter()
        .map(|(&city, &at)| (Some(city), at)))
    .chain(world.pins.crater.map(|at| (None, at)));
    let places: BTreeMap<Place, (DVec2, bool)> = drawn
        .map(|(place, at)| (place, (at / plan.size, false)))
        .chain(pinned.map(|(place, at)| (place, (at / size, true))))
        .collect();

    for (place, (share, is_pinned)) in places {
        let at = rect.lerp_inside(vec2(share.x as f32, 1.0 - share.y as f32));
        let city = place.and_then(|number| plan.cities.get(number));
        let name = match (place, city) {
            (None, _) => "Crater".to_owned(),
            (_, Some(city)) => city.name.clone(),
            (Some(number), _) => format!("City {number}"),
        };
        let grip = Rect::from_center_size(at, egui::Vec2::splat(HANDLE_PIXELS));
        let handle = ui.interact(grip, ui.id().with(place), Sense::click_and_drag());
        handle.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        let is_held = handle.hovered() || handle.dragged();
        let colour = if is_pinned {
            theme::ACCENT
        } else {
            Color32::WHITE
        };
        if is_held || is_pinned || place.is_none() {
            painter.circle_stroke(at, 9.0, Stroke::new(3.5, Color32::from_black_alpha(150)));
            painter.circle_stroke(at, 9.0, Stroke::new(1.5, colour));
        }
        if is_pinned {
            caption(&painter, at, &format!("{} {name}", icons::PUSH_PIN), colour);
        } else if is_held || city.is_none_or(|city| city.hub) {
            caption(&painter, at, &name, colour);
        }
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let offset = (rect.shrink(1.0).clamp(pointer) - rect.min) / side;
            let share = DVec2::new(offset.x.into(), f64::from(1.0 - offset.y));
            pin(&mut world.pins, place, Some((share * size).round()));
        } else if handle.secondary_clicked() {
            pin(&mut world.pins, place, None);
        }
        handle
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text("Drag to pin it. Right-click to let it go.");
    }
}
