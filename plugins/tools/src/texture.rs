//! Applying a texture to faces, and picking one up from a face.

use std::collections::BTreeMap;

use bevy::prelude::*;
use chicane_core::{EditRequest, Notice, Sight};
use chicane_persistence::OpenDocument;
use chicane_scene::{Edit, Id, Paint, Scene, Value};

use crate::{
    Tool,
    gesture::{Gesture, Hand},
};

/// The chosen texture: a page, or a rectangle of one.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swatch {
    /// An index into the scene's pages.
    pub page: u32,
    /// The first and last texel of the rectangle. Without one, faces keep their coordinates.
    pub region: Option<URect>,
}

/// The texels at the corners of a face.
pub fn corner_texels(document: &OpenDocument, scene: &Scene, face: Id) -> Option<Vec<UVec2>> {
    let numbers = document.content().get(face, "uv")?.to_numbers()?;
    let corners = numbers
        .chunks_exact(2)
        .take(scene.face(face)?.vertices().len());
    Some(
        corners
            .map(|pair| UVec2::new(pair[0] as u32, pair[1] as u32))
            .collect(),
    )
}

/// The rectangle around some texels.
pub fn texel_bounds(texels: &[UVec2]) -> URect {
    texels
        .iter()
        .fold(URect::EMPTY, |bounds, &texel| bounds.union_point(texel))
}

/// Gives each face the corners that `change` makes of its own. Faces that end alike share an edit.
pub fn retexel(
    document: &OpenDocument,
    scene: &Scene,
    faces: &[Id],
    change: impl Fn(&mut [UVec2]),
) -> Vec<Edit> {
    let mut groups: BTreeMap<Vec<u32>, Vec<Id>> = BTreeMap::new();
    for &face in faces {
        let (Some(mut corners), Some(Value::List(stored))) = (
            corner_texels(document, scene, face),
            document.content().get(face, "uv"),
        ) else {
            continue;
        };
        change(&mut corners);
        // A triangle keeps its unused fourth pair.
        let unused = stored
            .iter()
            .skip(corners.len() * 2)
            .map(|&number| number as u32);
        let numbers = corners
            .iter()
            .flat_map(|corner| corner.to_array())
            .chain(unused)
            .map(|number| number.min(255));
        groups.entry(numbers.collect()).or_default().push(face);
    }
    let set = |(numbers, ids): (Vec<u32>, Vec<Id>)| {
        Edit::set(
            ids,
            "uv",
            Value::List(numbers.into_iter().map(f64::from).collect()),
        )
    };
    groups.into_iter().map(set).collect()
}

impl Swatch {
    /// The edit that gives it to faces and sectors. Each face keeps the way that it lies on its picture.
    pub fn edit(
        &self,
        document: &OpenDocument,
        scene: &Scene,
        ids: impl IntoIterator<Item = Id>,
    ) -> Option<Edit> {
        let targets: Vec<Id> = ids
            .into_iter()
            .filter(|id| matches!(id, Id::Face(..) | Id::Sector(_)))
            .collect();
        let mut edits = Vec::new();
        if let Some(region) = self.region {
            let faces: Vec<Id> = targets.iter().flat_map(|&id| scene.faces_of(id)).collect();
            edits = retexel(document, scene, &faces, |corners| fit(corners, region));
        }
        edits.push(Edit::set(targets.clone(), "page", self.page));
        (!targets.is_empty()).then_some(Edit::All(edits))
    }
}

fn fit(corners: &mut [UVec2], region: URect) {
    let old = texel_bounds(corners);
    let upright = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    for (corner, upright) in corners.iter_mut().zip(upright) {
        let share = if old.is_empty() {
            upright
        } else {
            (*corner - old.min).as_vec2() / old.size().as_vec2()
        };
        *corner = region.min + (share * region.size().as_vec2()).round().as_uvec2();
    }
}

pub(crate) fn paint(
    mut hand: Hand,
    sight: Sight,
    document: Res<OpenDocument>,
    mut tool: ResMut<Tool>,
    mut swatch: ResMut<Swatch>,
    mut notices: MessageWriter<Notice>,
    mut painted: Local<Vec<Id>>,
) {
    let ray = sight.view.ray(hand.mouse.position);
    if matches!(*tool, Tool::Texture | Tool::Eyedropper) && hand.presses() {
        if *tool == Tool::Texture && !hand.modifiers.ctrl {
            painted.clear();
            hand.begin(Gesture::Texture);
        } else if let Some(hit) = sight.cast_faces(ray) {
            if let Paint::Texture(page) = hit.face.paint {
                let region = corner_texels(&document, &sight.scene, hit.id)
                    .map(|corners| texel_bounds(&corners));
                (*swatch, *tool) = (Swatch { page, region }, Tool::Texture);
            } else {
                notices.write(Notice::info(format!(
                    "{} has no texture to pick up",
                    hit.id
                )));
            }
        }
    }
    if !matches!(*hand.gesture, Gesture::Texture) {
        return;
    }
    if !hand.holds() {
        return hand.finish();
    }
    if let Some(hit) = sight
        .cast_faces(ray)
        .filter(|hit| !painted.contains(&hit.id))
    {
        painted.push(hit.id);
        // The whole stroke each time, so that its step is named for all its faces.
        if let Some(edit) = swatch.edit(&document, &sight.scene, painted.iter().copied()) {
            hand.request(EditRequest::Drag(edit));
        }
    }
}
