//! Paints the tools' [`Overlay`](chicane_core::Overlay) over the view, and the compass.

use bevy::math::{DVec3, Vec2};
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2,
};
use chicane_core::{Shape, View, colours};

use crate::{editor::Editor, icons, theme};

/// Keeps a line readable on any ground.
fn shadow(of: Color32) -> Color32 {
    Color32::from_black_alpha(of.a() / 2)
}

fn on_screen(point: Vec2) -> Pos2 {
    pos2(point.x, point.y)
}

pub(crate) fn paint(painter: &Painter, editor: &Editor) {
    let view = &*editor.view;
    let project = |point: DVec3| {
        view.project(point)
            .map(on_screen)
            .filter(|at| painter.clip_rect().expand(200.0).contains(*at))
    };
    for (shape, colour) in editor.overlay.iter() {
        let colour = theme::colour(*colour);
        match shape {
            Shape::Line { points, width } => {
                line(painter, view, points, Stroke::new(*width, colour))
            }
            Shape::Arrow { from, to } => {
                if let (Some(from), Some(to)) = (project(*from), project(*to)) {
                    arrow(painter, from, to, colour);
                }
            }
            Shape::Fill { points } => {
                let corners: Option<Vec<_>> = points.iter().map(|&point| project(point)).collect();
                painter.extend(
                    corners
                        .map(|corners| egui::Shape::convex_polygon(corners, colour, Stroke::NONE)),
                );
            }
            Shape::Dot { at, radius } => {
                if let Some(at) = project(*at) {
                    painter.circle_filled(at, radius + 1.0, shadow(colour));
                    painter.circle_filled(at, *radius, colour);
                }
            }
            Shape::Badge { at, .. } | Shape::Sign { at, .. } => {
                let icon = match shape {
                    Shape::Sign { sort, .. } => icons::of_sort(sort),
                    Shape::Badge { kind, .. } => icons::of_kind(*kind),
                    _ => "",
                };
                if let Some(middle) = project(*at) {
                    // Far ones shrink, so that a row of them does not hide the track.
                    let radius = (3.0 / view.pixel_size(*at)).clamp(5.0, 10.0).round() as f32;
                    painter.circle(
                        middle,
                        radius,
                        Color32::from_black_alpha(colour.a() / 4 * 3),
                        Stroke::new(1.0, colour),
                    );
                    painter.text(
                        middle,
                        Align2::CENTER_CENTER,
                        icon,
                        FontId::proportional(radius * 1.35),
                        colour,
                    );
                }
            }
            Shape::Readout { text } => {
                let Some(pointer) = painter.ctx().pointer_latest_pos() else {
                    continue;
                };
                let words = painter.layout(text.clone(), FontId::proportional(13.5), colour, 320.0);
                let room = painter.clip_rect().shrink(8.0);
                let corner = (pointer + vec2(20.0, 18.0))
                    .min(room.max - words.size())
                    .max(room.min);
                painter.rect_filled(
                    Rect::from_min_size(corner, words.size()).expand(5.0),
                    4,
                    theme::BAR,
                );
                painter.galley(corner, words, colour);
            }
            Shape::Band { rect } => {
                let rect = Rect::from_min_max(on_screen(rect.min), on_screen(rect.max));
                painter.rect(
                    rect,
                    0,
                    colour.gamma_multiply(0.1),
                    Stroke::new(1.0, colour),
                    StrokeKind::Inside,
                );
            }
            _ => {}
        }
    }
    compass(painter, view);
}

fn line(painter: &Painter, view: &View, points: &[DVec3], stroke: Stroke) {
    let pieces = || {
        points
            .windows(2)
            .filter_map(|ends| view.project_line(ends[0], ends[1]))
            .map(|ends| ends.map(on_screen))
    };
    for stroke in [
        Stroke::new(stroke.width + 1.5, shadow(stroke.color)),
        stroke,
    ] {
        painter.extend(pieces().map(|ends| egui::Shape::line_segment(ends, stroke)));
    }
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, colour: Color32) {
    let along = (to - from).normalized();
    let neck = to - along * 12.0;
    painter.line_segment([from, neck], Stroke::new(4.5, shadow(colour)));
    painter.line_segment([from, neck], Stroke::new(3.0, colour));
    let head = vec![
        to + along * 4.0,
        neck - along.rot90() * 6.5,
        neck + along.rot90() * 6.5,
    ];
    painter.add(egui::Shape::convex_polygon(
        head,
        colour,
        Stroke::new(1.0, shadow(colour)),
    ));
}

fn compass(painter: &Painter, view: &View) {
    let middle = painter.clip_rect().right_top() + vec2(-38.0, 38.0);
    let [right, up, forward] = view.viewpoint.axes();
    painter.circle_filled(middle, 32.0, theme::BAR.gamma_multiply(0.9));
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| forward[b].total_cmp(&forward[a]));
    for axis in axes {
        let tip = middle + vec2(right[axis] as f32, -up[axis] as f32) * 22.0;
        let colour = theme::colour(colours::AXES[axis]).lerp_to_gamma(Color32::WHITE, 0.15);
        painter.line_segment([middle, tip], Stroke::new(2.0, colour));
        painter.circle_filled(tip, 7.0, colour);
        painter.text(
            tip,
            Align2::CENTER_CENTER,
            ["X", "Y", "Z"][axis],
            FontId::monospace(10.0),
            Color32::BLACK,
        );
    }
}
