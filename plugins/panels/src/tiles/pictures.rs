//! The palette's pictures, each drawn once.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use bevy::math::{DMat3, DVec2, DVec3, USizeVec2};
use bevy_egui::egui::{self, Color32, Rect, TextureHandle, Ui, pos2};
use chicane_core::Viewpoint;
use chicane_scene::{
    Bounds, Scene,
    tiles::{Brick, TileSet, TileTrack},
};

use crate::canvas::Canvas;

/// Twice their size on the screen, which smooths their edges.
const SIZE: USizeVec2 = USizeVec2::new(176, 102);
const DRAWN_EACH_FRAME: usize = 8;

#[derive(Default)]
pub(super) struct Pictures {
    set: Weak<TileSet>,
    drawn: HashMap<Vec<Brick>, TextureHandle>,
    asked_this_frame: usize,
}

impl Pictures {
    pub fn begin_frame(&mut self, track: &TileTrack) {
        let set = Arc::downgrade(&track.set);
        if !std::mem::replace(&mut self.set, set).ptr_eq(&self.set) {
            self.drawn.clear();
        }
        self.asked_this_frame = 0;
    }

    /// Whether some were left for the next frame.
    pub fn are_due(&self) -> bool {
        self.asked_this_frame > DRAWN_EACH_FRAME
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        scene: &Scene,
        track: &TileTrack,
        bricks: &[Brick],
    ) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        if !self.drawn.contains_key(bricks) {
            self.asked_this_frame += 1;
            if self.are_due() {
                return;
            }
            let image = draw(scene, track, bricks).image;
            let texture = (ui.ctx()).load_texture("tile", image, egui::TextureOptions::LINEAR);
            self.drawn.insert(bricks.into(), texture);
        }
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        (ui.painter()).image(self.drawn[bricks].id(), rect, whole, Color32::WHITE);
    }
}

fn draw(scene: &Scene, track: &TileTrack, bricks: &[Brick]) -> Canvas {
    let [right, up, forward] = Viewpoint {
        yaw_radians: 0.35,
        pitch_radians: 0.55,
        ..Viewpoint::default()
    }
    .axes();
    let to_view = DMat3::from_cols(right, -up, -forward).transpose();
    let points = bricks.iter().flat_map(|&brick| {
        let positions = track.tile(brick).mesh.positions.iter();
        positions.map(move |&it| to_view * track.point(brick, it))
    });
    let (bounds, size) = (Bounds::of(points), SIZE.as_dvec2());
    let scale = (size / bounds.size().truncate().max(DVec2::splat(1e-3))).min_element();
    let mut canvas = Canvas::new(SIZE);
    for &brick in bricks {
        let project = |point: DVec3| {
            let offset = to_view * (point + track.floor(brick.cell)) - bounds.centre();
            (offset * scale + size.extend(0.0) / 2.0).as_vec3()
        };
        canvas.mesh(scene, &track.tile(brick).mesh, brick.turn(), project);
    }
    canvas
}
