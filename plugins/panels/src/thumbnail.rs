//! A small picture of a model, drawn by egui itself from back to front.

use bevy::math::{DMat3, DVec3};
use bevy_egui::egui::{self, Color32, Rect, Ui, epaint::Vertex, pos2, vec2};
use chicane_core::Viewpoint;
use chicane_scene::{Bounds, Face, Mesh, Paint, Scene};

use crate::textures::Pages;

/// More would not show at this size, and would slow each frame.
const MOST_FACES: usize = 1500;

/// A mesh, with its turn and its place.
pub(crate) type Part<'a> = (&'a Mesh, DMat3, DVec3);

pub(crate) fn paint(ui: &Ui, rect: Rect, scene: &Scene, pages: &mut Pages, parts: &[Part]) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    // Flat things, such as signs, are seen from the side that shows most.
    let size = parts
        .iter()
        .fold(Bounds::EMPTY, |all, part| all.union(part.0.bounds))
        .size();
    let yaw_radians = if size.y > size.x { -1.05 } else { 0.5 };
    let [right, up, forward] = Viewpoint {
        yaw_radians,
        pitch_radians: 0.35,
        ..Viewpoint::default()
    }
    .axes();
    let to_view = DMat3::from_cols(right, up, -forward).transpose();

    let mut faces: Vec<(&Face, Vec<DVec3>)> = Vec::new();
    for &(mesh, rotation, position) in parts {
        let shown = mesh
            .faces
            .iter()
            .filter(|face| face.drawn && face.corner_count > 0);
        let corners = |face| {
            mesh.outline(face)
                .map(|corner| to_view * (rotation * corner + position))
                .collect()
        };
        faces.extend(
            shown
                .map(|face| (face, corners(face)))
                .take(MOST_FACES - faces.len()),
        );
    }
    let depth = |corners: &[DVec3]| {
        corners.iter().map(|corner| corner.z).sum::<f64>() / corners.len() as f64
    };
    faces.sort_by(|a, b| depth(&a.1).total_cmp(&depth(&b.1)));
    let bounds = Bounds::of(faces.iter().flat_map(|face| face.1.iter().copied()));
    let scale =
        f64::from(rect.size().min_elem()) * 0.86 / bounds.size().truncate().max_element().max(1e-3);

    let painter = ui.painter_at(rect);
    for (face, corners) in faces {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or_zero();
        let light = (0.72 + 0.28 * normal.dot(DVec3::new(-0.4, 0.6, 0.7)).abs()) as f32;
        let (mut mesh, [red, green, blue]) = match face.paint {
            Paint::Texture(index) => (
                egui::Mesh::with_texture(pages.id(ui, index, &scene.textures[index as usize])),
                [255; 3],
            ),
            Paint::Colour(colour) => (egui::Mesh::default(), colour),
            Paint::Material(number) if let Some(material) = scene.materials.get(&number) => {
                let texture = material
                    .picture
                    .as_ref()
                    .and_then(|picture| pages.picture(ui, picture));
                (
                    texture.map(egui::Mesh::with_texture).unwrap_or_default(),
                    material.colour,
                )
            }
            _ => (egui::Mesh::default(), [230, 40, 200]),
        };
        let color = Color32::BLACK.lerp_to_gamma(Color32::from_rgb(red, green, blue), light);
        for (corner, [u, v]) in corners.into_iter().zip(face.uv) {
            let offset = (corner - bounds.centre()) * scale;
            let uv = if mesh.texture_id != egui::TextureId::default() {
                pos2(u, v)
            } else {
                egui::epaint::WHITE_UV
            };
            mesh.vertices.push(Vertex {
                pos: rect.center() + vec2(offset.x as f32, -offset.y as f32),
                uv,
                color,
            });
        }
        mesh.indices.extend(
            face.triangles()
                .as_flattened()
                .iter()
                .map(|&corner| corner as u32),
        );
        painter.add(mesh);
    }
}
