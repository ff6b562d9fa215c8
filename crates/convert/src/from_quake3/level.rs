//! A BSP as a map with one piece.

use std::sync::Arc;

use chicane_collision::trace::Tracer;
use chicane_map::source::{Level, Shape, Solids, limits};
use chicane_quake3::{
    bsp::{Bsp, BspError, SurfaceKind},
    pk3::Files,
    shader::Flags,
};

use super::{
    ImportError,
    looks::{Library, Look, Wanted},
    visual,
};
use crate::{Mapped, quake_entities};

/// Imports the BSP that the game calls `name`. `files` supply its shaders and textures.
pub fn from_bsp(name: &str, file: Arc<[u8]>, files: &Files) -> Result<Mapped, ImportError> {
    let (bsp, library) = rayon::join(|| Bsp::read(&file), || Library::new(files));
    let (bsp, mut source, mut lost) = (bsp?, super::empty(name), Vec::new());
    if bsp.shaders.len() > limits::ITEMS {
        return Err(ImportError::TooMany("shaders", limits::ITEMS));
    }
    quake_entities::add_compiled(&mut source, &bsp).map_err(ImportError::Entities)?;
    let mut wanted = Vec::from_iter(bsp.shaders.iter().map(|it| Wanted {
        name: it.name.text().into(),
        flags: Some(Flags {
            surface: it.surface,
            contents: it.contents,
        }),
        is_used: false,
    }));
    for surface in bsp
        .surfaces
        .iter()
        .filter(|it| it.kind != SurfaceKind::FLARE)
    {
        wanted[surface.shader as usize].is_used = true;
    }
    // Only its facets tell whether the game would take a patch.
    let (traced, looks) = rayon::join(
        || Tracer::new(&bsp.hull()).map(drop),
        || library.add(&mut source, &wanted, &mut lost),
    );
    traced.map_err(BspError::from)?;
    let (visual, lightmap) = visual::build(&bsp, &looks, &library)?;

    let mut keep = |name: &str, bytes: Arc<[u8]>| {
        source.files.insert(name.into(), bytes);
        name.to_owned()
    };
    let level = Level {
        name: name.into(),
        original: keep("level.bsp", file),
        hull: keep("level.hull", solids(&bsp, &looks).write().into()),
        visual: keep("level.visual", visual.write().into()),
        lightmap: lightmap.map(|it| keep("lightmap.tga", it.into())),
        materials: looks.iter().map(|it| it.material).collect(),
    };
    source.add_piece(Shape::Level(level).into());
    super::finish(&source, lost)
}

/// The hull, with what each shader is like.
fn solids(bsp: &Bsp, looks: &[Look]) -> Solids {
    let patches = bsp
        .surfaces
        .iter()
        .filter(|it| it.kind == SurfaceKind::PATCH);
    Solids {
        hull: bsp.hull(),
        sides: (bsp.sides.iter().map(|it| looks[it.shader as usize].surface)).collect(),
        patches: patches
            .map(|it| looks[it.shader as usize].surface)
            .collect(),
    }
}
