//! Long work that a file dialog starts: exports, comparisons, and reading other files.

use std::path::PathBuf;

use bevy::prelude::World;
use chicane_core::{EditRequest, Notice};
use chicane_document::{
    Document, OpenOptions, Progress, diff, is_tile_set, read_asset, read_tile_set, write_file,
    write_files, write_folder,
};
use chicane_map::Map;
use chicane_reload::LinkedPictures;
use chicane_scene::{Edit, Id};
use chicane_tools::{Stamp, Tool};

use crate::{dialogs::Report, editor::Editor, props::Donor, workbench::Workbench};

pub(crate) type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Goes on with what the work made, or shows its error.
pub(crate) fn then<T>(
    outcome: Outcome<T>,
    go_on: impl FnOnce(&mut World, T),
) -> impl FnOnce(&mut World) {
    move |world| match outcome {
        Ok(made) => go_on(world, made),
        Err(error) => _ = world.write_message(Notice::error(error)),
    }
}

fn show(world: &mut World, title: &'static str, summary: String, text: String) {
    world.resource_mut::<Workbench>().dialogs.report = Some(Report {
        title,
        summary,
        text,
    });
}

/// Writes a page as a PNG, which the page then follows.
pub(crate) fn export_page(editor: &mut Editor, page: u32, path: PathBuf) {
    let Some(texture) = editor.scene.textures.get(page as usize).cloned() else {
        return;
    };
    editor.files.errands.write("Exporting the page", move |_| {
        let write = || -> Outcome<_> { Ok(write_file(&path, &texture.to_png()?)?) };
        then(write(), move |world, _| {
            world.write_message(Notice::info(format!(
                "Wrote {}. Page {page} follows it whenever it is saved.",
                path.display()
            )));
            world.resource_mut::<LinkedPictures>().link(page, path);
        })
    });
}

pub(crate) fn export(editor: &mut Editor, path: PathBuf) {
    let content = editor.document.content().duplicate();
    let imported = editor.document.imported_from().map(|it| it.0);
    let source = editor.document.path().or(imported).map(PathBuf::from);
    editor.files.errands.write("Exporting", move |_| {
        let write = || -> Outcome<_> {
            let exported = chicane_convert::export(&*content, &path)
                .map_err(|error| format!("cannot export {}: {error}", path.display()))?;
            write_files(&exported.files, source.as_deref())?;
            Ok((exported.lost, exported.warnings))
        };
        then(write(), move |world, (lost, warnings)| {
            world.write_message_batch(warnings.into_iter().map(Notice::warning));
            let wrote = format!("Wrote {}", path.display());
            if lost.is_empty() {
                world.write_message(Notice::info(wrote));
            } else {
                show(
                    world,
                    "Exported",
                    format!("{wrote}. That format cannot hold all of the track:"),
                    lost.join("\n"),
                );
            }
        })
    });
}

pub(crate) fn unpack(editor: &mut Editor, folder: PathBuf) {
    let Some(map) = Map::of(editor.document.content()).cloned() else {
        return;
    };
    editor.files.errands.write("Unpacking", move |_| {
        then(
            write_folder(&map, &folder).map_err(Into::into),
            move |world, unpacked| {
                let (written, removed) = (unpacked.written.len(), unpacked.removed.len());
                let text = format!(
                    "Unpacked into {}: {written} written, {removed} removed",
                    folder.display()
                );
                world.write_message(Notice::info(text));
            },
        )
    });
}

pub(crate) fn compare(editor: &mut Editor, path: PathBuf) {
    let (content, name) = (
        editor.document.content().duplicate(),
        editor.document.name(),
    );
    let mut options = OpenOptions::default();
    options.data = editor.document.data_folder().map(PathBuf::from);
    editor.files.errands.run("Comparing", move |progress| {
        let compared = Document::open_with(&path, &options, progress)
            .map(|other| (other.name(), diff(other.content(), &*content).to_string()));
        then(compared.map_err(Into::into), move |world, (other, text)| {
            show(
                world,
                "Comparison",
                format!("From {other} to {name} as it is here:"),
                text,
            );
        })
    });
}

pub(crate) fn read_donor(editor: &mut Editor, path: PathBuf) {
    editor
        .files
        .errands
        .run("Reading the other track", move |progress| {
            let read = |progress: &Progress| -> Outcome<_> {
                Ok((
                    read_asset(&path)?,
                    Document::open(&path, progress)?.content().read_scene(),
                ))
            };
            then(read(progress), |world, (file, scene)| {
                world.resource_mut::<Workbench>().dialogs.donor = Some(Donor::new(file, scene));
            })
        });
}

pub(crate) fn attach(editor: &mut Editor, id: Id, field: &'static str, path: PathBuf) {
    editor.files.errands.run("Reading the file", move |_| {
        then(read_asset(&path).map_err(Into::into), move |world, file| {
            world.write_message(EditRequest::Once(Edit::Attach {
                id,
                field: field.into(),
                file,
            }));
        })
    });
}

pub(crate) fn save_assembly(editor: &mut Editor, path: PathBuf) {
    let text = editor
        .document
        .content()
        .copy(&editor.selection.whole_things());
    let own = editor.document.path().map(PathBuf::from);
    editor.files.errands.write("Saving the assembly", move |_| {
        let write = || -> Outcome<_> {
            Ok(write_files(
                &[(path.clone(), text?.into())],
                own.as_deref(),
            )?)
        };
        then(write(), move |world, _| {
            world.write_message(Notice::info(format!("Wrote {}", path.display())));
        })
    });
}

/// Reads an assembly, and makes it what clicks add.
pub(crate) fn take_up_assembly(editor: &mut Editor, path: PathBuf) {
    editor.files.errands.run("Reading the assembly", move |_| {
        let read = || -> Outcome<_> {
            let file = read_asset(&path)?;
            let text = file.text()?.into();
            Ok(Stamp::Assembly {
                name: file.file,
                text,
            })
        };
        then(read(), |world, stamp| {
            world.insert_resource(stamp);
            world.insert_resource(Tool::Stamp);
        })
    });
}

/// Gives the active grid the tile set in a file. With `first_write`, the file starts as the set
/// that the grid has.
pub(crate) fn load_tile_set(editor: &mut Editor, path: PathBuf, first_write: bool) {
    let Some(grid) = editor.tiles.active.of(&editor.scene).map(|it| it.number) else {
        return;
    };
    let map = Map::of(editor.document.content()).filter(|_| first_write);
    let own = map
        .and_then(|map| map.tile_set_file(grid))
        .map(|it| it.to_vec());
    let home = editor.document.path().map(PathBuf::from);
    editor
        .files
        .errands
        .write("Loading the tile set", move |_| {
            let load = || -> Outcome<_> {
                if let Some(file) = own.filter(|_| is_tile_set(&path)) {
                    write_file(&path, &file)?;
                }
                Ok(read_tile_set(&path)?)
            };
            then(load(), move |world, files| {
                world.write_message_batch(files.warnings.iter().map(Notice::warning));
                let text = format!(
                    "The grid follows {} whenever that is saved.",
                    path.display()
                );
                world.write_message(Notice::info(text));
                world.write_message(EditRequest::Once(
                    files.load_tile_set(home.as_deref(), grid),
                ));
            })
        });
}
