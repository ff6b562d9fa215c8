//! Boxes and ramps, and what they share with curves.

use chicane_collision::{Brush, Contents, Part, Side, Solid};
use chicane_scene::{DMat3, DVec3, Face, Id, Marker, Surface, rotation_of};

use super::{
    Compiled, curve,
    skin::{self, Skin},
};
use crate::source::{Block, Shape, Source};

/// The corners of each side of a box. Bits 0, 1 and 2 choose the high x, y and z.
const BOX: [&[usize]; 6] = [
    &[0, 4, 6, 2],
    &[1, 3, 7, 5],
    &[0, 1, 5, 4],
    &[2, 6, 7, 3],
    &[0, 2, 3, 1],
    &[4, 5, 7, 6],
];
/// A ramp has no -x side, and its slope is its +z side.
const RAMP: [&[usize]; 6] = [&[], BOX[1], &[0, 1, 5], &[2, 7, 3], BOX[4], &[0, 5, 7, 2]];

pub(super) fn compile(source: &Source, number: u32, shape: &Shape) -> Compiled {
    let (block, sides) = match shape {
        Shape::Box(block) | Shape::Curve { block, .. } => (block, BOX),
        Shape::Ramp(block) => (block, RAMP),
        _ => return Compiled::default(),
    };
    let rotation = rotation_of(block.angles);
    let corners: [DVec3; 8] = std::array::from_fn(|index| {
        let high = DVec3::from([1, 2, 4].map(|bit| f64::from(index & bit != 0)));
        block.position + rotation * ((high - DVec3::new(0.5, 0.5, 0.0)) * block.size)
    });
    let mut compiled = match shape {
        _ if block.size.min_element() <= 0.0 => Compiled::default(),
        Shape::Curve { curve, .. } => curve::compile(source, number, curve, block, rotation),
        _ => plain(source, number, block, rotation, &corners, sides),
    };
    compiled.handles = handles(number, rotation, &corners);
    compiled
}

fn plain(
    source: &Source,
    number: u32,
    block: &Block,
    rotation: DMat3,
    corners: &[DVec3; 8],
    sides: [&[usize]; 6],
) -> Compiled {
    let mut skin = Skin::new(source, block.material);
    let painted = skin::painted(source, block.material);
    let mut brush = Brush::default();
    for (side, own) in sides.into_iter().zip(block.sides) {
        let outline = Vec::from_iter(side.iter().map(|&corner| corners[corner]));
        let [a, b, c, ..] = outline[..] else { continue };
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let surface = own.unwrap_or(block.surface).on_slope(normal.z);
        let points = [a, b, c];
        brush.sides.push(Side { points, surface });
        let face = face(block, painted, surface);
        skin.flat(&outline, normal, axes(rotation), face);
    }
    let part = block.solid.then_some(Part {
        piece: number,
        contents: block.contents,
        solid: Solid::Brush(brush),
    });
    Compiled {
        collision: part.into_iter().collect(),
        mesh: skin.finish(),
        handles: Vec::new(),
    }
}

pub(super) fn axes(rotation: DMat3) -> [DVec3; 3] {
    [rotation.x_axis, rotation.y_axis, rotation.z_axis]
}

/// What a side of a block is in the scene. One that is neither drawn nor solid is still there, so
/// that the piece has a place.
pub(super) fn face(block: &Block, mut painted: Face, surface: Surface) -> Face {
    painted.drawn = !matches!(block.contents, Contents::PlayerClip | Contents::Trigger);
    match block.solid && block.contents.stops_cars() {
        true => skin::solid(painted, surface),
        false => painted,
    }
}

fn handles(number: u32, rotation: DMat3, corners: &[DVec3; 8]) -> Vec<(Id, Marker)> {
    let axes = axes(rotation);
    let handle = |(index, side): (usize, &[usize])| {
        let outward = axes[index / 2] * [-1.0, 1.0][index % 2] + 0.0;
        let up = axes[if index < 4 { 2 } else { 1 }];
        let mut marker = Marker::default();
        marker.outline = side.iter().map(|&corner| corners[corner]).collect();
        marker.position = (marker.outline[0] + marker.outline[2]) / 2.0;
        marker.rotation = Some(DMat3::from_cols(outward, up.cross(outward), up));
        (Id::Side(number, index as u32), marker)
    };
    BOX.into_iter().enumerate().map(handle).collect()
}
