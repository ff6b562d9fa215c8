//! The track from above, with the camera on it. The picture is drawn on the CPU, a slice of the
//! faces in each frame, so a huge track never stalls the window.

use std::collections::HashMap;

use bevy::math::{DMat3, DVec2, DVec3, USizeVec2, Vec3};
use bevy_egui::egui::{self, Color32, Rect, Sense, Stroke, TextureHandle, Ui, pos2, vec2};
use chicane_camera::GoTo;
use chicane_core::{CurrentScene, Viewpoint, colours};
use chicane_scene::{Bounds, Changes, ChunkId, Collision, Ray, Scene, Terrain};

use crate::{canvas::Canvas, editor::Editor, theme};

const LONGER_SIDE_PIXELS: f64 = 320.0;
const SNAP_PIXELS: f32 = 7.0;
/// Tiles are drawn this much too large, or their textures would shrink to noise.
const OVERSAMPLING: usize = 3;
/// Land is drawn at the coarsest level that has so many chunks, one in each frame.
const FEWEST_CHUNKS: usize = 16;
const COARSEST_LEVEL: u8 = 5;
const FACES_EACH_FRAME: usize = 2500;

#[derive(Default)]
pub(crate) struct Minimap {
    picture: Option<(TextureHandle, Bounds)>,
    drawing: Option<Drawing>,
    stale: bool,
}

struct Drawing {
    bounds: Bounds,
    pixels_per_unit: f64,
    canvas: Canvas,
    next_sector: usize,
    /// The chunks of land that are still to draw.
    chunks: Vec<(Terrain, ChunkId)>,
}

/// A point's pixel in a picture whose top left is `corner`, with its height.
fn from_above(point: DVec3, corner: DVec2, pixels_per_unit: f64) -> Vec3 {
    let at = (point.truncate() - corner) * pixels_per_unit;
    DVec3::new(at.x, -at.y, point.z).as_vec3()
}

impl Drawing {
    fn new(bounds: Bounds, scene: &Scene) -> Self {
        let pixels_per_unit = LONGER_SIDE_PIXELS / bounds.size().truncate().max_element().max(1.0);
        let size = (bounds.size().truncate() * pixels_per_unit).ceil();
        let chunks = scene.terrains.values().flat_map(|terrain| {
            let mut levels = (0..=COARSEST_LEVEL)
                .rev()
                .map(|it| terrain.chunks_over(bounds, it));
            let chunks = levels.find(|chunks| chunks.len() >= FEWEST_CHUNKS);
            let chunks = chunks.unwrap_or_else(|| terrain.chunks_over(bounds, 0));
            chunks.into_iter().map(|chunk| (terrain.clone(), chunk))
        });
        Self {
            chunks: chunks.collect(),
            bounds,
            pixels_per_unit,
            canvas: Canvas::new(size.max(DVec2::ONE).as_usizevec2()),
            next_sector: 0,
        }
    }

    /// True once everything is drawn.
    fn advance(&mut self, scene: &Scene) -> bool {
        let (corner, scale) = (
            DVec2::new(self.bounds.min.x, self.bounds.max.y),
            self.pixels_per_unit,
        );
        if let Some((terrain, chunk)) = self.chunks.pop() {
            let project = |point| from_above(point, corner, scale);
            (self.canvas).mesh(scene, &terrain.mesh(chunk), DMat3::IDENTITY, project);
            return false;
        }
        let mut drawn = 0;
        while let Some(mesh) = scene.sectors.get(self.next_sector) {
            if drawn >= FACES_EACH_FRAME {
                return false;
            }
            (self.canvas).mesh(scene, mesh, DMat3::IDENTITY, |it| {
                from_above(it, corner, scale)
            });
            drawn += mesh.faces.len();
            self.next_sector += 1;
        }
        for track in scene.grids.values() {
            // Each kind of tile is drawn once for each rotation, and then stamped.
            let (mut sprites, side) = (HashMap::new(), track.set.size.x);
            let (pixels, to_corner) = (
                (side * scale).ceil() * OVERSAMPLING as f64,
                DVec2::new(-side, side) / 2.0,
            );
            for brick in track.grid.bricks() {
                let sprite = sprites
                    .entry((brick.tile, brick.rotation))
                    .or_insert_with(|| {
                        let mut sprite = Canvas::new(USizeVec2::splat(pixels as usize));
                        let project = |point| from_above(point, to_corner, pixels / side);
                        sprite.mesh(scene, &track.tile(brick).mesh, brick.turn(), project);
                        sprite.shrunk(OVERSAMPLING)
                    });
                let at = from_above(
                    track.floor(brick.cell) + to_corner.extend(0.0),
                    corner,
                    scale,
                );
                (self.canvas).stamp(sprite, [at.x, at.y].map(|it| it.round() as isize), at.z);
            }
        }
        true
    }
}

/// Where a click goes. A road is a few pixels wide here, so a near miss lands on the racing line,
/// and a click on nothing lands on the nearest sector.
fn ground_near(scene: &CurrentScene, above: DVec3, snap: f64) -> DVec3 {
    let apart = |point: &DVec3| point.truncate().distance(above.truncate());
    let nearest = |points: &mut dyn Iterator<Item = DVec3>| {
        points.min_by(|a, b| apart(a).total_cmp(&apart(b)))
    };
    let cast = |road_only: bool| {
        scene.picker.cast(scene, Ray::down(above), |hit| {
            !road_only || hit.face.collision == Collision::Road
        })
    };
    let mut line = scene
        .routes
        .iter()
        .flat_map(|route| route.line.iter().copied());
    let mut sectors = scene
        .sectors
        .iter()
        .filter(|mesh| !mesh.bounds.is_empty())
        .map(|mesh| mesh.bounds.centre());
    nearest(&mut line)
        .filter(|point| apart(point) < snap)
        .or_else(|| Some(cast(true).or_else(|| cast(false))?.point))
        .or_else(|| nearest(&mut sectors))
        .unwrap_or(above)
}

/// The whole scene, but for land so far from the race that the road would be lost in it.
fn worth_showing(scene: &CurrentScene) -> Bounds {
    let all = scene.picker.bounds();
    let race = Bounds::of(
        scene
            .routes
            .iter()
            .flat_map(|route| route.line.iter().copied()),
    );
    let is_lost = |margin: f64| {
        all.size().max_element() > 10.0 * margin
            && race.touches(all)
            && !scene.is_for_walking()
            && scene.grids.is_empty()
            && scene.terrains.is_empty()
    };
    let margin =
        Some(race.size().max_element() / 4.0).filter(|&margin| margin > 0.0 && is_lost(margin));
    margin.map_or(all, |margin| Bounds {
        min: all.min.max(race.min - margin).with_z(all.min.z),
        max: all.max.min(race.max + margin).with_z(all.max.z),
    })
}

impl Minimap {
    pub fn note(&mut self, changes: &Changes) {
        self.stale |= changes.everything
            || changes.looks
            || !changes.sectors.is_empty()
            || !changes.grids.is_empty()
            || !changes.terrains.is_empty();
    }

    fn redraw(&mut self, ui: &Ui, editor: &mut Editor) {
        if self.stale && !editor.pictures.are_loading() && !editor.document.in_gesture() {
            let bounds = worth_showing(&editor.scene);
            *self = Self {
                picture: self.picture.take().filter(|_| !bounds.is_empty()),
                ..Self::default()
            };
            self.drawing = (!bounds.is_empty()).then(|| Drawing::new(bounds, &editor.scene));
        }
        if self.drawing.is_some() {
            editor.frames.request();
        }
        if let Some(done) = self
            .drawing
            .take_if(|drawing| drawing.advance(&editor.scene))
        {
            self.picture = Some((
                ui.ctx()
                    .load_texture("map", done.canvas.image, egui::TextureOptions::LINEAR),
                done.bounds,
            ));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.redraw(ui, editor);
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        painter.rect_filled(response.rect, 4, theme::WELL);
        let Some((picture, bounds)) = &self.picture else {
            return;
        };
        let extent = vec2(bounds.size().x as f32, bounds.size().y as f32).max(vec2(1.0, 1.0));
        let scale = (response.rect.shrink(4.0).size() / extent)
            .min_elem()
            .max(1e-6);
        let place = Rect::from_center_size(response.rect.center(), extent * scale);
        let on_map = |point: DVec3| {
            place.min
                + vec2(
                    (point.x - bounds.min.x) as f32,
                    (bounds.max.y - point.y) as f32,
                ) * scale
        };
        painter.image(
            picture.id(),
            place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );

        if let Some(route) = editor.scene.routes.iter().find(|route| {
            route.line.len() > 2 && route.timing.as_ref().is_none_or(|it| it.is_circuit())
        }) {
            let points = route
                .line
                .iter()
                .step_by(route.line.len().div_ceil(400))
                .map(|&point| on_map(point));
            painter.add(egui::Shape::closed_line(
                points.collect(),
                Stroke::new(1.0, Color32::from_white_alpha(150)),
            ));
        }
        if let Some(pivot) = editor.pivot.0 {
            painter.circle(
                on_map(pivot),
                3.0,
                theme::colour(colours::SELECTED),
                Stroke::new(1.0, Color32::BLACK),
            );
        }
        let viewpoint = editor.view.viewpoint;
        let eye = theme::within(response.rect.shrink(3.0), on_map(viewpoint.eye()));
        let ray = |side: f32| {
            let (sin, cos) = (viewpoint.yaw_radians as f32 + side).sin_cos();
            eye + vec2(-sin, -cos) * 26.0
        };
        let marker = theme::colour(colours::HOVERED);
        painter.add(egui::Shape::convex_polygon(
            vec![eye, ray(0.6), ray(0.0), ray(-0.6)],
            marker.gamma_multiply(0.4),
            Stroke::NONE,
        ));
        painter.circle(eye, 3.5, marker, Stroke::new(1.0, Color32::BLACK));

        let response = response.on_hover_text("Click or drag to go there");
        if let Some(pointer) = response.interact_pointer_pos() {
            let offset = (theme::within(place, pointer) - place.min) / scale;
            let above = DVec3::new(
                bounds.min.x + f64::from(offset.x),
                bounds.max.y - f64::from(offset.y),
                bounds.max.z + 1.0,
            );
            let focus = ground_near(&editor.scene, above, f64::from(SNAP_PIXELS / scale));
            // From far off, the jump also comes near enough to work.
            let distance = if viewpoint.orthographic {
                viewpoint.distance
            } else {
                viewpoint.distance.clamp(90.0, 220.0)
            };
            editor.camera.go_to.write(GoTo(Viewpoint {
                focus,
                distance,
                ..viewpoint
            }));
        }
    }
}
