//! The generator's work off the main thread: its files, and building the map.

use std::path::PathBuf;

use chicane_core::{Job, Notice};
use chicane_demo::World;
use chicane_document::{Document, Progress, read_asset, write_file};
use chicane_map::Map;
use chicane_persistence::{NextDocument, TravellingMap};
use chicane_terrain::{Blueprint, HeightMap, Profile, preview};
use serde::{Deserialize, Serialize};

use crate::{
    editor::Editor,
    errands::{Outcome, then},
    workbench::Workbench,
};

const PREVIEW_PIXELS: u32 = 2048;

/// What a file is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Errand {
    LoadProfile,
    SaveProfile,
    ImportHeights,
    ExportHeights,
    SavePreview,
}

pub(crate) fn run(editor: &mut Editor, errand: Errand, world: &World, path: PathBuf) {
    let mut world = world.clone();
    match errand {
        Errand::SaveProfile => write(editor, path, move || {
            Ok(ron::ser::to_string_pretty(&world.profile, Default::default())?.into())
        }),
        Errand::ExportHeights => write(editor, path, move || {
            Ok(HeightMap::of(&world.land()?, world.profile.size).to_png()?)
        }),
        Errand::SavePreview => write(editor, path, move || {
            let land = world.land()?;
            Ok(preview(&land, &Blueprint::new(&land)?, PREVIEW_PIXELS).to_png()?)
        }),
        _ => editor.files.errands.run("Reading the file", move |_| {
            let read = || -> Outcome<World> {
                let file = read_asset(&path)?;
                let named = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.file);
                if errand == Errand::LoadProfile {
                    world.profile =
                        Profile::from_ron(&file.text()?).map_err(|cause| named(&cause))?;
                } else {
                    HeightMap::from_png(file.contents()?).map_err(|cause| named(&cause))?;
                    world.height_map = Some(file.contents()?.into());
                }
                Ok(world)
            };
            then(read(), |app, world| {
                let generator = &mut app.resource_mut::<Workbench>().generator;
                generator.set_profile(world.profile);
                generator.world.height_map = world.height_map;
            })
        }),
    }
}

fn write(
    editor: &mut Editor,
    path: PathBuf,
    make: impl FnOnce() -> Outcome<Vec<u8>> + Send + Sync + 'static,
) {
    editor.files.errands.write("Writing the file", move |_| {
        let written = make().and_then(|bytes| Ok(write_file(&path, &bytes)?));
        then(written, move |app, _| {
            app.write_message(Notice::info(format!("Wrote {}", path.display())));
        })
    });
}

/// Writes the open map's land, with its strokes.
pub(crate) fn export_heights(editor: &mut Editor, path: PathBuf) {
    let map = Map::of(editor.document.content());
    let land = map.and_then(|map| map.sculpted_land(map.terrains().next()?));
    if let Some(land) = land.cloned() {
        editor.files.errands.write("Writing the height map", move |_| {
            let ((heights, clipped), top) = (land.height_map(), land.land().relief());
            let written = || -> Outcome<_> { Ok(write_file(&path, &heights.to_png()?)?) };
            then(written(), move |app, _| {
                let wrote = format!("Wrote {}", path.display());
                app.write_message(match clipped {
                    0 => Notice::info(wrote),
                    _ => Notice::warning(format!("{wrote}. At {clipped} pixels the land is below 0 or above {top} m, which it cannot hold.")),
                });
            })
        });
    }
}

/// Makes a world's map.
#[derive(Serialize, Deserialize)]
pub struct BuildJob(World, #[serde(skip)] Progress);

impl Job for BuildJob {
    const NAME: &str = "build";
    type Output = Result<TravellingMap, String>;

    fn run(self) -> Self::Output {
        let mut begun = 0.0;
        let made = self.0.map(|stage| {
            begun += 1.0;
            _ = self.1.report(stage, begun / (begun + 3.0));
        });
        made.map(TravellingMap).map_err(|error| error.to_string())
    }
}

pub(super) fn build(editor: &mut Editor, world: World) {
    let name = format!("World {}", world.seed);
    let job = |progress| BuildJob(world, progress);
    (editor.files.errands).job("Building the world", job, |app, made| match made {
        Ok(map) => app.insert_resource(NextDocument(Some(Document::from_map(map.0, name)))),
        Err(error) => _ = app.write_message(Notice::error(error)),
    });
}
