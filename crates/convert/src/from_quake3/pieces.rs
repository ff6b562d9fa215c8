//! A Radiant source as a map of brushes and patches.

use std::collections::BTreeMap;

use chicane_map::{
    compile::bezier::Samples,
    source::{Brush, BrushSide, Contents, Group, Piece, Setting, Shape, Sheet, limits},
};
use chicane_quake3::{
    entities::plain,
    pk3::Files,
    radiant::{self, Object},
    shader::{self, contents},
};
use chicane_scene::DVec3;
use rayon::prelude::*;

use super::{
    ImportError,
    looks::{Library, Look, Wanted},
    some_of,
    visual::{MOST_TRIANGLES, TOLERANCE},
};
use crate::{
    Mapped,
    quake_entities::{self, Volume},
};

/// The looks of the shaders that a source names.
struct Shaders<'a> {
    places: BTreeMap<&'a str, usize>,
    looks: Vec<Look>,
}

/// Imports the text of a `.map` file. `files` supply its shaders and textures.
pub fn from_radiant(name: &str, text: &[u8], files: &Files) -> Result<Mapped, ImportError> {
    let (objects, library) = rayon::join(|| radiant::read(text), || Library::new(files));
    let (objects, mut source, mut lost) = (objects?, super::empty(name), Vec::new());
    let patches = objects.iter().flat_map(|it| &it.patches);
    let triangles = patches.map(|it| {
        Samples::new(&it.points, it.width, TOLERANCE)
            .triangles()
            .len() as u64
    });
    if triangles.sum::<u64>() > MOST_TRIANGLES as u64 {
        return Err(ImportError::TooMany(
            "triangles in its patches",
            MOST_TRIANGLES,
        ));
    }
    (source.rules.settings).insert("sealed".into(), Setting::Bool(true));
    let (places, wanted) = wanted(&objects)?;
    let looks = library.add(&mut source, &wanted, &mut lost);
    let shaders = Shaders { places, looks };

    let shapes = Vec::from_iter(objects.iter().map(|it| shaders.shapes(it)));
    let is_own = |it: &Object| !it.entity.is("worldspawn") && !it.entity.is("func_group");
    let volumes = objects.iter().zip(&shapes).map(|(object, shapes)| {
        let pieces = shapes.iter().flatten().filter(|_| is_own(object));
        let corners = Vec::from_iter(pieces.flat_map(Piece::corners));
        (!corners.is_empty()).then_some(Volume::Pieces(corners))
    });
    let entities = Vec::from_iter(objects.iter().map(|it| it.entity.clone()));
    let numbers = quake_entities::add(&mut source, &entities, &Vec::from_iter(volumes), true);

    let mut empty = Vec::new();
    for (index, (object, shapes)) in objects.iter().zip(shapes).enumerate() {
        let is_group = object.entity.is("func_group") && shapes.iter().any(Option::is_some);
        let group = is_group.then(|| {
            let name = (object.entity.get("name")).or(object.entity.get("targetname"));
            let name = name.map_or_else(|| format!("group {index}"), plain);
            source.add_group(Group { name })
        });
        let owner = numbers[index].filter(|_| is_own(object));
        let is_trigger = object.entity.class().to_lowercase().starts_with("trigger_");
        for (place, piece) in shapes.into_iter().enumerate() {
            let Some(mut piece) = piece else {
                empty.push(format!("brush {place} of entity {index}"));
                continue;
            };
            piece.group = group;
            if let Shape::Brush(Brush {
                entity,
                contents,
                solid,
                ..
            })
            | Shape::Patch(Sheet {
                entity,
                contents,
                solid,
                ..
            }) = &mut piece.shape
            {
                *entity = owner;
                if is_trigger && *solid {
                    *contents = Contents::Trigger;
                }
            }
            source.add_piece(piece);
        }
    }
    if !empty.is_empty() {
        lost.push(format!(
            "Brushes that enclose no space are left out, as a compiler leaves them: {}.",
            some_of(&empty)
        ));
    }
    super::finish(&source, lost)
}

/// Each shader once, and the place of each spelling of its name among them.
fn wanted(objects: &[Object]) -> Result<(BTreeMap<&str, usize>, Vec<Wanted>), ImportError> {
    let (mut places, mut keys, mut wanted) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for object in objects {
        let faces = object.brushes.iter().flat_map(|it| &it.faces);
        let patches = object.patches.iter().map(|it| &it.shader);
        for spelling in faces.map(|it| &it.shader).chain(patches) {
            places.entry(spelling.as_str()).or_insert_with(|| {
                let name = format!("textures/{}", shader::key(spelling));
                *keys.entry(name.clone()).or_insert_with(|| {
                    wanted.push(Wanted {
                        name,
                        flags: None,
                        is_used: true,
                    });
                    wanted.len() - 1
                })
            });
        }
    }
    match wanted.len() {
        ..=limits::ITEMS => Ok((places, wanted)),
        _ => Err(ImportError::TooMany("shaders", limits::ITEMS)),
    }
}

/// Short enough to read in a record, and far finer than a texel.
fn rounded(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

impl Shaders<'_> {
    fn look(&self, name: &str) -> &Look {
        &self.looks[self.places[name]]
    }

    /// Its brushes, each `None` if it encloses nothing, and then its patches.
    fn shapes(&self, object: &Object) -> Vec<Option<Piece>> {
        let brushes = object.brushes.par_iter().map(|it| self.brush(it));
        let patches = object.patches.par_iter().map(|it| Some(self.patch(it)));
        let shapes = brushes.chain(patches);
        shapes.map(|it| it.map(Piece::from)).collect()
    }

    fn brush(&self, brush: &radiant::Brush) -> Option<Shape> {
        let faces = brush.faces.iter().filter(|it| it.normal() != DVec3::ZERO);
        let flags = self.look(&faces.clone().next()?.shader).flags;
        let sides = faces.map(|face| {
            let (look, [a, b, c]) = (self.look(&face.shader), face.points);
            let (points, axes) = ([a, c, b], face.mapping.axes(face.normal(), look.pixels));
            let uv = |point: DVec3| axes.map(|it| rounded(it.dot(point.extend(1.0))));
            BrushSide {
                points,
                material: Some(look.material),
                uvs: Some(points.map(uv)),
                surface: look.surface,
            }
        });
        let brush = Brush {
            sides: sides.collect(),
            contents: flags.named_contents().unwrap_or_default(),
            solid: flags.named_contents().is_some(),
            detail: brush.detail || flags.contents & contents::DETAIL != 0,
            ..Brush::default()
        };
        brush.shape().validate().ok().map(|()| Shape::Brush(brush))
    }

    fn patch(&self, patch: &radiant::Patch) -> Shape {
        let look = self.look(&patch.shader);
        Shape::Patch(Sheet {
            width: patch.width as u32,
            points: patch.points.clone(),
            uvs: patch.uvs.iter().map(|it| it.to_array()).collect(),
            material: Some(look.material),
            surface: look.surface,
            contents: look.flags.named_contents().unwrap_or_default(),
            solid: look.flags.named_contents().is_some(),
            ..Sheet::default()
        })
    }
}
