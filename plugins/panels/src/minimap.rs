//! The track from above, with the camera on it. The picture is drawn on the CPU, a slice of the
//! faces in each frame, so a huge track never stalls the window.

use bevy::math::{DVec2, DVec3, Vec2, Vec3};
use bevy_egui::egui::{
    self, Color32, ColorImage, Rect, Sense, Stroke, TextureHandle, Ui, pos2, vec2,
};
use chicane_camera::GoTo;
use chicane_core::{CurrentScene, Viewpoint, colours};
use chicane_scene::{Bounds, Changes, Collision, Face, Mesh, Paint, Ray, Scene, Texture};

use crate::{editor::Editor, theme};

const LONGER_SIDE_PIXELS: f64 = 320.0;
const SNAP_PIXELS: f32 = 7.0;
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
    image: ColorImage,
    heights: Vec<f32>,
    next_sector: usize,
}

impl Drawing {
    fn new(bounds: Bounds) -> Self {
        let pixels_per_unit = LONGER_SIDE_PIXELS / bounds.size().truncate().max_element().max(1.0);
        let size = (bounds.size().truncate() * pixels_per_unit)
            .ceil()
            .max(DVec2::ONE)
            .as_usizevec2();
        let image = ColorImage::filled(size.into(), Color32::TRANSPARENT);
        Self {
            bounds,
            pixels_per_unit,
            heights: vec![f32::MIN; image.pixels.len()],
            image,
            next_sector: 0,
        }
    }

    /// True once every sector is drawn.
    fn advance(&mut self, scene: &Scene) -> bool {
        let mut drawn = 0;
        while let Some(mesh) = scene
            .sectors
            .get(self.next_sector)
            .filter(|_| drawn < FACES_EACH_FRAME)
        {
            mesh.faces
                .iter()
                .filter(|face| face.drawn)
                .for_each(|face| self.face(scene, mesh, face));
            drawn += mesh.faces.len();
            self.next_sector += 1;
        }
        self.next_sector >= scene.sectors.len()
    }

    fn face(&mut self, scene: &Scene, mesh: &Mesh, face: &Face) {
        for &triangle in face.triangles() {
            let vertices = triangle.map(|corner| face.corners[corner] as usize);
            let points = vertices.map(|vertex| mesh.positions[vertex]);
            let corner = DVec2::new(self.bounds.min.x, self.bounds.max.y);
            let [a, b, c] = points.map(|point| {
                ((point.truncate() - corner) * self.pixels_per_unit * DVec2::new(1.0, -1.0))
                    .as_vec2()
            });
            let area = (b - a).perp_dot(c - a);
            let size = Vec2::new(self.image.width() as f32, self.image.height() as f32);
            let [first, last] =
                [a.min(b).min(c), a.max(b).max(c)].map(|end| end.round().min(size).as_usizevec2());
            for (row, column) in
                (first.y..last.y).flat_map(|row| (first.x..last.x).map(move |column| (row, column)))
            {
                let at = Vec2::new(column as f32, row as f32) + 0.5;
                let weights = Vec3::new(
                    (b - at).perp_dot(c - at),
                    (c - at).perp_dot(a - at),
                    (a - at).perp_dot(b - at),
                ) / area;
                let (height, pixel) = (
                    weights.dot(points.map(|point| point.z as f32).into()),
                    row * self.image.width() + column,
                );
                if weights.cmpge(Vec3::splat(-1e-4)).all() && height > self.heights[pixel] {
                    let uv = [0, 1].map(|axis| {
                        weights.dot(triangle.map(|corner| face.uv[corner][axis]).into())
                    });
                    let light =
                        weights.dot(vertices.map(|vertex| light_at(scene, mesh, vertex)).into());
                    let [red, green, blue] = colour_at(scene, face.paint, uv)
                        .map(|level| (f32::from(level) * light * 1.15) as u8);
                    (self.image.pixels[pixel], self.heights[pixel]) =
                        (Color32::from_rgb(red, green, blue), height);
                }
            }
        }
    }
}

fn colour_at(scene: &Scene, paint: Paint, uv: [f32; 2]) -> [u8; 3] {
    let texel = |texture: &Texture, uv: [f32; 2]| {
        let [column, row] = [(uv[0], texture.width), (uv[1], texture.height)]
            .map(|(share, side)| ((share * side as f32) as u32).min(side - 1));
        let at = (row * texture.width + column) as usize * 4;
        [0, 1, 2].map(|channel| texture.rgba[at + channel])
    };
    match paint {
        Paint::Colour(colour) => colour,
        Paint::Texture(index) => texel(&scene.textures[index as usize], uv),
        Paint::Material(number) if let Some(material) = scene.materials.get(&number) => {
            let texture = material
                .picture
                .as_ref()
                .and_then(|picture| picture.texture().ok());
            let texel = texture.map_or([255; 3], |it| {
                texel(it, uv.map(|part| part.rem_euclid(1.0)))
            });
            [0, 1, 2].map(|at| (u16::from(texel[at]) * u16::from(material.colour[at]) / 255) as u8)
        }
        _ => [128; 3],
    }
}

/// How bright a vertex is. In a map the sun stands in for the baked light, to show the hills.
fn light_at(scene: &Scene, mesh: &Mesh, vertex: usize) -> f32 {
    match (&scene.atmosphere, mesh.normals.get(vertex)) {
        (Some(sky), Some(&normal)) => {
            0.65 + 0.45 * sky.to_sun.as_vec3().dot(normal.into()).max(0.0)
        }
        _ => mesh.light.get(vertex).copied().unwrap_or(1.0),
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
    let is_lost = |margin: f64| all.size().max_element() > 10.0 * margin && race.touches(all);
    let margin =
        Some(race.size().max_element() / 4.0).filter(|&margin| margin > 0.0 && is_lost(margin));
    margin.map_or(all, |margin| Bounds {
        min: all.min.max(race.min - margin).with_z(all.min.z),
        max: all.max.min(race.max + margin).with_z(all.max.z),
    })
}

impl Minimap {
    pub fn note(&mut self, changes: &Changes) {
        self.stale |= changes.everything || changes.looks || !changes.sectors.is_empty();
    }

    fn redraw(&mut self, ui: &Ui, editor: &mut Editor) {
        if self.stale && !editor.pictures.are_loading() && !editor.document.in_gesture() {
            let bounds = worth_showing(&editor.scene);
            *self = Self {
                picture: self.picture.take().filter(|_| !bounds.is_empty()),
                ..Self::default()
            };
            self.drawing = (!bounds.is_empty()).then(|| Drawing::new(bounds));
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
                    .load_texture("map", done.image, egui::TextureOptions::LINEAR),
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
        let eye = response.rect.shrink(3.0).clamp(on_map(viewpoint.eye()));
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
            let offset = (place.clamp(pointer) - place.min) / scale;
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
