//! Where the selected faces lie on their page: drag a corner or the whole face, turn, flip.

use bevy::math::{IVec2, UVec2};
use bevy_egui::egui::{self, Color32, Pos2, Sense, Stroke, Ui};
use chicane_core::colours;
use chicane_scene::{Edit, Id, Kind, Paint};
use chicane_tools::{corner_texels, retexel, texel_bounds};

use crate::{
    editor::Editor,
    icons,
    textures::{Pages, Sheet},
    theme,
};

const MOST_OUTLINES: usize = 64;
const GRIP_PIXELS: f32 = 12.0;
const SNAP_TEXELS: u32 = 16;

#[derive(Default)]
pub(crate) struct UvEditor {
    drag: Option<Drag>,
}

struct Drag {
    /// The selected faces that lie exactly as the first does.
    faces: Vec<Id>,
    corners: Vec<UVec2>,
    /// `None` drags them all.
    grabbed: Option<usize>,
    start: Pos2,
}

fn flip(corners: &mut [UVec2], axis: usize) {
    let bounds = texel_bounds(corners);
    corners
        .iter_mut()
        .for_each(|corner| corner[axis] = bounds.min[axis] + bounds.max[axis] - corner[axis]);
}

impl Drag {
    fn corners_at(&self, sheet: Sheet, pointer: Pos2, snap: bool) -> Vec<UVec2> {
        let (mut corners, bounds) = (self.corners.clone(), texel_bounds(&self.corners));
        let on_grid = |texel: UVec2| {
            if snap {
                (texel + SNAP_TEXELS / 2) / SNAP_TEXELS * SNAP_TEXELS
            } else {
                texel
            }
        };
        if let Some(index) = self.grabbed {
            // A right or lower corner snaps to the last texel of a tile, not the first of the next.
            let far_side = UVec2::from(corners[index].cmpgt(bounds.center())) * u32::from(snap);
            corners[index] = on_grid(sheet.texel_at(pointer))
                .saturating_sub(far_side)
                .min(sheet.texels - 1);
        } else {
            let moved = sheet.texel_at(pointer).as_ivec2() - sheet.texel_at(self.start).as_ivec2();
            let first = on_grid((bounds.min.as_ivec2() + moved).max(IVec2::ZERO).as_uvec2());
            let first = first.min((sheet.texels - 1).saturating_sub(bounds.size()));
            corners
                .iter_mut()
                .for_each(|corner| *corner = *corner - bounds.min + first);
        }
        corners
    }
}

impl UvEditor {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pages: &mut Pages) {
        let page_of = |id: Id| {
            if let Paint::Texture(page) = editor.scene.face(id)?.paint {
                Some(page)
            } else {
                None
            }
        };
        let textured = || {
            editor
                .selection
                .of_kind(Kind::Face)
                .filter_map(|id| Some((id, page_of(id)?)))
        };
        let Some((_, page)) = textured().next() else {
            return theme::placeholder(
                ui,
                "Select a textured face to see where it lies on its page.",
            );
        };
        let on_page = || textured().filter(|face| face.1 == page).map(|face| face.0);
        let corners_of = |id: Id| corner_texels(&editor.document, &editor.scene, id);
        let outlines: Vec<Vec<UVec2>> = on_page()
            .take(MOST_OUTLINES)
            .filter_map(corners_of)
            .collect();
        let Some(first) = outlines.first() else {
            return;
        };

        type Change = fn(&mut [UVec2]);
        let buttons: [(&str, &str, Change); 4] = [
            (
                icons::ARROW_COUNTER_CLOCKWISE,
                "Turn the picture left",
                |corners| corners.rotate_right(1),
            ),
            (
                icons::ARROW_CLOCKWISE,
                "Turn the picture right",
                |corners| corners.rotate_left(1),
            ),
            (icons::FLIP_HORIZONTAL, "Flip left and right", |corners| {
                flip(corners, 0)
            }),
            (icons::FLIP_VERTICAL, "Flip top and bottom", |corners| {
                flip(corners, 1)
            }),
        ];
        let mut edits = None;
        ui.horizontal(|ui| {
            for (icon, help, change) in buttons {
                if ui
                    .button(egui::RichText::new(icon).size(17.0))
                    .on_hover_text(help)
                    .clicked()
                {
                    let faces: Vec<Id> = textured().map(|face| face.0).collect();
                    edits = Some(retexel(&editor.document, &editor.scene, &faces, change));
                }
            }
            ui.weak(format!("Page {page}"));
        });

        let side = ui
            .available_width()
            .min(ui.available_height() - 22.0)
            .max(48.0);
        let (rect, response) = ui.allocate_exact_size([side, side].into(), Sense::DRAG);
        let sheet = pages.paint(
            ui,
            page,
            &editor.scene.textures[page as usize],
            rect.shrink(7.0),
        );
        let corner_near = |pointer: Pos2| {
            first
                .iter()
                .position(|&corner| sheet.middle_of(corner).distance(pointer) < GRIP_PIXELS)
        };
        paint_outlines(
            ui,
            sheet,
            &outlines,
            response.hover_pos().and_then(corner_near),
        );
        ui.add(
            egui::Label::new(
                egui::RichText::new("Drag a corner, or the whole face. Ctrl snaps.")
                    .small()
                    .weak(),
            )
            .truncate(),
        );

        match response.interact_pointer_pos() {
            Some(start) if response.drag_started() => {
                let faces = on_page()
                    .filter(|&id| corners_of(id).as_ref() == Some(first))
                    .collect();
                self.drag = Some(Drag {
                    faces,
                    corners: first.clone(),
                    grabbed: corner_near(start),
                    start,
                });
            }
            Some(pointer) if response.drag_delta() != egui::Vec2::ZERO => {
                edits = self.drag.as_ref().map(|drag| {
                    let moved = drag.corners_at(sheet, pointer, editor.modifiers.ctrl);
                    retexel(&editor.document, &editor.scene, &drag.faces, |corners| {
                        corners
                            .iter_mut()
                            .zip(&moved)
                            .for_each(|(old, new)| *old = *new)
                    })
                });
            }
            _ => {}
        }
        if let Some(edits) = edits {
            editor.change(Edit::All(edits), response.dragged());
        }
    }
}

fn paint_outlines(ui: &Ui, sheet: Sheet, outlines: &[Vec<UVec2>], lit: Option<usize>) {
    let (painter, yellow) = (ui.painter(), theme::colour(colours::SELECTED));
    for (index, corners) in outlines.iter().enumerate().rev() {
        let points: Vec<Pos2> = corners
            .iter()
            .map(|&corner| sheet.middle_of(corner))
            .collect();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            painter.line_segment(
                [from, to],
                Stroke::new(if index == 0 { 2.0 } else { 1.0 }, yellow),
            );
        }
        for (corner, &at) in points.iter().enumerate().filter(|_| index == 0) {
            painter.circle(
                at,
                7.0,
                if lit == Some(corner) {
                    Color32::WHITE
                } else {
                    yellow
                },
                Stroke::new(1.0, Color32::BLACK),
            );
            painter.text(
                at,
                egui::Align2::CENTER_CENTER,
                ["A", "B", "C", "D"][corner],
                egui::FontId::monospace(10.0),
                Color32::BLACK,
            );
        }
    }
}
