//! A track from above, with its racing line and start marked.

use chicane_scene::{Bounds, DVec2, DVec3, Face, Mesh, Paint, Scene};
use image::RgbImage;

use super::Canvas;

const VOID: DVec3 = DVec3::new(26.0, 32.0, 46.0);
const LINE: DVec3 = DVec3::new(255.0, 246.0, 225.0);
const EDGE: DVec3 = DVec3::new(16.0, 16.0, 24.0);
const START: DVec3 = DVec3::new(240.0, 60.0, 40.0);
/// A line that is this much higher than another passes over it.
const OVERPASS: f64 = 8.0;

pub(super) fn draw(scene: &Scene, canvas: Canvas) -> RgbImage {
    let route = scene.routes.first().cloned().unwrap_or_default();
    let vertices = scene.sectors.iter().flat_map(|mesh| &mesh.positions);
    let frame = match route.line.len() {
        0..3 => Bounds::of(vertices.copied()),
        _ => Bounds::of(route.line.iter().copied()),
    };
    let (size, extent) = (canvas.size(), frame.size().truncate().max(DVec2::ONE));
    // The long side of the track goes along the long side of the picture.
    let (turn, extent) = match (extent.x < extent.y) == (size.x < size.y) {
        true => (DVec2::X, extent),
        false => (DVec2::Y, extent.perp().abs()),
    };
    let scale = (size * 0.84 / extent).min_element() * DVec2::new(1.0, -1.0);
    let project =
        |point: DVec3| size / 2.0 + turn.rotate((point - frame.centre()).truncate()) * scale;

    let pixels = (canvas.width * canvas.height) as usize;
    let mut ground = vec![(f64::MIN, VOID); pixels];
    for mesh in &scene.sectors {
        for face in mesh.faces.iter().filter(|face| face.drawn) {
            fill(scene, mesh, face, canvas, project, &mut ground);
        }
    }

    let width = (size.min_element() / 70.0).max(f64::from(canvas.zoom) * 0.8);
    let edge = width * 1.8;
    // For each pixel, the distance to the line that shows there, and that line's height.
    let mut lines = vec![(f64::MAX, f64::MIN); pixels];
    for (&from, &to) in route.line.iter().zip(route.line.iter().cycle().skip(1)) {
        let (a, b) = (project(from), project(to));
        for (index, pixel) in canvas.within(a.min(b) - edge, a.max(b) + edge) {
            let along = ((pixel - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            let (distance, z) = (pixel.distance(a.lerp(b, along)), from.lerp(to, along).z);
            let (nearest, top) = lines[index];
            // A slope is no overpass, however steep.
            let rise = OVERPASS + (to.z - from.z).abs() * 2.0 * edge / a.distance(b);
            if distance < edge && (z > top + rise || (z > top - rise && distance < nearest)) {
                lines[index] = (distance, z);
            }
        }
    }

    let start = route.start.map(|(position, heading)| {
        let at = project(position);
        (
            at,
            (project(position + heading) - at).normalize_or(DVec2::X),
        )
    });
    canvas.paint(|index, pixel| {
        // How far outside the arrowhead at the start, in widths of the line.
        let arrow = start.map_or(f64::MAX, |(at, ahead)| {
            let offset = (pixel - at) / width;
            let (forward, side) = (offset.dot(ahead), offset.perp_dot(ahead).abs());
            (0.87 * side + 0.5 * forward).max(-forward) - 2.0
        });
        let from_middle = (pixel / size - 0.5).length_squared();
        match (arrow, lines[index].0) {
            (..0.0, _) => START,
            (..0.8, _) => EDGE,
            (_, distance) if distance < width => LINE,
            (_, distance) if distance < edge => EDGE,
            _ => ground[index].1 * (1.0 - 0.9 * from_middle),
        }
    })
}

/// Draws a face where it is the highest so far.
fn fill(
    scene: &Scene,
    mesh: &Mesh,
    face: &Face,
    canvas: Canvas,
    project: impl Fn(DVec3) -> DVec2,
    ground: &mut [(f64, DVec3)],
) {
    for triangle in face.triangles() {
        let vertices = triangle.map(|corner| face.corners[corner] as usize);
        let points = vertices.map(|vertex| mesh.positions[vertex]);
        let normal = (points[1] - points[0]).cross(points[2] - points[0]);
        if normal.z == 0.0 || (normal.z < 0.0 && !face.two_sided) {
            continue;
        }
        let sun = DVec3::new(-0.5, 0.5, 0.7);
        let relief = 0.7 + 0.4 * (normal.normalize() * normal.z.signum()).dot(sun);
        let light = vertices.map(|it| mesh.light.get(it).map_or(1.0, |&light| light.into()));
        let [u, v] = [0, 1].map(|axis| DVec3::from(triangle.map(|it| face.uv[it][axis].into())));
        let [a, b, c] = points.map(&project);
        for (index, pixel) in canvas.within(a.min(b).min(c), a.max(b).max(c)) {
            let areas = [(b, c), (c, a), (a, b)].map(|(p, q)| (p - pixel).perp_dot(q - pixel));
            let weights = DVec3::from(areas) / (b - a).perp_dot(c - a);
            let z = weights.dot(points.map(|point| point.z).into());
            if weights.cmpge(DVec3::splat(-1e-9)).all()
                && z > ground[index].0
                && let Some(colour) = colour_at(scene, face, weights.dot(u), weights.dot(v))
            {
                let light = relief * weights.dot(light.into());
                ground[index] = (z, DVec3::from(colour.map(f64::from)) * light);
            }
        }
    }
}

fn colour_at(scene: &Scene, face: &Face, u: f64, v: f64) -> Option<[u8; 3]> {
    let texture = match face.paint {
        Paint::Texture(texture) => scene.textures.get(texture as usize)?,
        Paint::Colour(colour) => return Some(colour),
        _ => return Some([128; 3]),
    };
    let texel = |at: f64, side: u32| ((at * f64::from(side)) as u32).min(side - 1);
    let index = texel(v, texture.height) * texture.width + texel(u, texture.width);
    let [colour @ .., alpha] = *texture.rgba.as_chunks::<4>().0.get(index as usize)?;
    (alpha > 0 || !face.see_through).then_some(colour)
}
