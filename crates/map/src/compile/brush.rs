//! Brushes and patches.

use chicane_collision::{Contents, Part, Patch, Solid};
use chicane_scene::{DMat3, DVec2, DVec3, Face, Id, Marker, Surface};

use super::{
    Compiled,
    bezier::Samples,
    skin::{self, Corner, Skin},
};
use crate::source::{Brush, Sheet, Source};

/// How far a patch's faces may stray from it, in metres.
const TOLERANCE: f64 = 1.0 / 32.0;

/// What a face with this material is in the scene. `filling` is `None` for decoration.
fn face(source: &Source, material: Option<u32>, filling: Option<Contents>, flags: Surface) -> Face {
    let mut face = skin::painted(source, material);
    let material = material.and_then(|it| source.materials.get(&it));
    face.drawn = material.is_none_or(|it| it.drawn && !it.sky)
        && match filling {
            Some(Contents::Trigger) => false,
            // A game's grating is seen, and stops only players.
            Some(Contents::PlayerClip) => material.is_some_and(|it| it.game_flags.is_some()),
            _ => true,
        };
    match filling.is_some_and(Contents::stops_cars) {
        true => skin::solid(face, flags),
        false => face,
    }
}

fn parts(piece: u32, filling: Option<Contents>, solid: Solid) -> Vec<Part> {
    Vec::from_iter(filling.map(|contents| Part {
        piece,
        contents,
        solid,
    }))
}

pub(super) fn compile(source: &Source, number: u32, brush: &Brush) -> Compiled {
    let (shape, filling) = (brush.shape(), brush.solid.then_some(brush.contents));
    if shape.validate().is_err() {
        return Compiled::default();
    }
    let (mut skin, mut handles) = (Skin::new(source, None), Vec::new());
    let sides = brush.sides.iter().zip(&shape.sides).zip(shape.polygons());
    for (index, ((side, solid), outline)) in (0..).zip(sides).filter(|it| !it.1.1.is_empty()) {
        let (normal, axes) = (side.normal(), side.axes(source));
        let face = face(source, side.material, filling, solid.surface);
        // Only a face that is lit needs cutting into cells.
        skin.repeat = match face.drawn {
            true => DVec2::from(axes.map(|it| it.truncate().length().max(1e-6))).recip(),
            false => DVec2::splat(1e-9),
        };
        let corners = outline.iter().map(|&position| Corner {
            position,
            normal,
            uv: axes.map(|it| it.dot(position.extend(1.0))).into(),
        });
        skin.cells(corners.collect(), face);
        handles.push((Id::Side(number, index), side_handle(outline, normal)));
    }
    Compiled {
        collision: parts(number, filling, Solid::Brush(shape)),
        mesh: skin.finish(),
        handles,
    }
}

fn side_handle(outline: Vec<DVec3>, normal: DVec3) -> Marker {
    let left = DVec3::Z.cross(normal).normalize_or(DVec3::Y);
    let mut marker = Marker::default();
    marker.position = outline.iter().sum::<DVec3>() / outline.len() as f64;
    marker.rotation = Some(DMat3::from_cols(normal, left, normal.cross(left)));
    marker.outline = outline;
    marker
}

impl Sheet {
    /// The corners of its faces. Its record must have passed its check.
    pub(crate) fn samples(&self, source: &Source) -> Samples<'_> {
        let tolerance = TOLERANCE / source.identity.metres_per_unit;
        Samples::new(&self.points, self.width as usize, tolerance)
    }
}

pub(super) fn compile_sheet(source: &Source, number: u32, sheet: &Sheet) -> Compiled {
    let patch = Patch {
        width: sheet.width,
        points: sheet.points.clone(),
        surface: sheet.surface,
    };
    if !patch.is_valid() {
        return Compiled::default();
    }
    let (width, filling) = (sheet.width, sheet.solid.then_some(sheet.contents));
    let tolerance = TOLERANCE / source.identity.metres_per_unit;
    let samples = sheet.samples(source);
    let (places, mut skin) = (sheet.places(source), Skin::new(source, None));
    let corners = Vec::from_iter(samples.iter().map(|it| Corner {
        position: it.position(),
        normal: it.normal(),
        uv: it.blend(|at| places[at]),
    }));
    for triangle in samples.triangles() {
        let corners = triangle.map(|at| corners[at as usize]);
        let [a, b, c] = corners.map(|it| it.position);
        let across = (b - a).cross(c - a);
        if across.length() > tolerance * tolerance * 1e-6 {
            let surface = sheet.surface.on_slope(across.normalize().z);
            skin.whole(&corners, face(source, sheet.material, filling, surface));
        }
    }
    let handles = (0..).zip(&sheet.points).map(|(index, &point)| {
        let next = [(index + 1) % width != 0, true].into_iter().zip([1, width]);
        let next = next.filter(|it| it.0 && ((index + it.1) as usize) < sheet.points.len());
        let mut marker = Marker::default();
        marker.position = point;
        marker.next = next.map(|it| Id::Handle(number, index + it.1)).collect();
        (Id::Handle(number, index), marker)
    });
    Compiled {
        collision: parts(number, filling, Solid::Patch(patch)),
        mesh: skin.finish(),
        handles: handles.collect(),
    }
}
