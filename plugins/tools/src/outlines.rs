//! Marks over the view: what is hovered, and the selected things that the faces' own
//! shader does not highlight.

use std::f64::consts::TAU;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Hover, InputOwner, Overlay, SelectBy, Selection, Shape, Sight, colours, handle_of,
};
use chicane_scene::{Id, Scene, tiles::Brick};

use crate::{Tool, map, markers, tiles};

/// Past this, marks would bury the track and slow the frame.
const MOST_MARKS: usize = 2000;
/// So few selected faces are also outlined through whatever hides them.
const MOST_OUTLINED_FACES: usize = 32;

pub(crate) fn draw(
    sight: Sight,
    (selection, hover): (Res<Selection>, Res<Hover>),
    (tool, by, owner): (Res<Tool>, Res<SelectBy>, Res<InputOwner>),
    mut overlay: ResMut<Overlay>,
) {
    if owner.is_playing() {
        return;
    }
    let hovered = match *tool {
        _ if *owner != InputOwner::Nobody => None,
        Tool::Texture | Tool::Eyedropper => hover
            .hit
            .map(|hit| hit.id)
            .filter(|id| matches!(id, Id::Face(..))),
        Tool::Block => hover.id.filter(|id| matches!(id, Id::Side(..))),
        _ => hover.id.filter(|_| tool.selects()),
    };
    if let (SelectBy::Vertex, Some(Id::Vertex(..)), Some(hit)) = (*by, hovered, hover.hit) {
        let corners = || sight.scene.points_of(hit.id);
        overlay.push((
            Shape::outline(corners(), 1.0),
            colours::HOVERED.with_alpha(0.6),
        ));
        overlay.extend(corners().map(|at| (Shape::Dot { at, radius: 2.0 }, colours::HOVERED)));
    }
    if let Some(id) = hovered {
        mark(&sight.scene, id, colours::HOVERED, &mut overlay);
    }

    let few = selection.len() <= MOST_OUTLINED_FACES;
    // Ids sort by kind, so from the back the placed things and vertices come first.
    let marked = selection
        .iter()
        .rev()
        .take_while(|id| few || !matches!(id, Id::Face(..) | Id::Sector(_)));
    for &id in marked
        .filter(|id| !matches!(id, Id::Sector(_)) && (few || !matches!(id, Id::Tile(..))))
        .take(MOST_MARKS)
    {
        mark(&sight.scene, id, colours::SELECTED, &mut overlay);
        if let (Id::Light(index), true) = (sight.scene.owners.shown_as(id).unwrap_or(id), few) {
            let Some(light) = sight.scene.lights.get(index as usize) else {
                continue;
            };
            let ring = (0..48).map(|step| (f64::from(step) * TAU / 48.0).sin_cos());
            let ring =
                ring.map(|(sin, cos)| light.position + DVec3::new(cos, sin, 0.0) * light.radius);
            overlay.push((Shape::outline(ring, 1.0), colours::PLACED.with_alpha(0.6)));
        }
    }
}

/// The edges of a box whose corners are in the order of `Bounds::corners`.
pub(crate) fn edges(corners: [DVec3; 8], width: f32) -> impl Iterator<Item = Shape> {
    let rims = [[0, 1, 3, 2], [4, 5, 7, 6]]
        .map(|rim| Shape::outline(rim.map(|corner| corners[corner]), width));
    let posts = [0, 1, 2, 3].map(|foot| Shape::Line {
        points: vec![corners[foot], corners[foot + 4]],
        width,
    });
    rims.into_iter().chain(posts)
}

fn mark(scene: &Scene, id: Id, colour: Srgba, overlay: &mut Overlay) {
    let shown = scene.owners.shown_as(id).filter(|_| id.piece().is_none());
    let id = shown.unwrap_or(id);
    let shapes: Vec<Shape> = match (id, scene.markers.get(&id)) {
        (Id::Piece(piece), _) => map::piece_figure(scene, piece),
        (Id::Tile(..), _) => {
            let floor = |(track, brick): (_, Brick)| tiles::floor_of(track, brick.cell);
            Vec::from_iter(scene.brick(id).map(|it| Shape::outline(floor(it), 1.5)))
        }
        (Id::Sector(_) | Id::Group(_), _) => edges(scene.bounds_of(id).corners(), 1.0).collect(),
        (Id::Prop(index), _) => {
            let prop = scene.props.get(index as usize).into_iter();
            prop.flat_map(|prop| edges(scene.prop_box(prop), 1.5))
                .collect()
        }
        (Id::Face(..), _) => vec![Shape::outline(scene.points_of(id), 1.5)],
        (_, Some(marker)) => {
            markers::figure(scene, id, marker, colour, overlay);
            vec![markers::handle(scene, id, handle_of(id, marker), 5.0)]
        }
        _ => scene
            .points_of(id)
            .map(|at| markers::handle(scene, id, at, 4.0))
            .collect(),
    };
    overlay.extend(shapes.into_iter().map(|shape| (shape, colour)));
}
