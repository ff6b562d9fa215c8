//! Choosing files and folders, and what is then done with them.

mod browser;
mod desktop;

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use chicane_core::{Action, SavePicture};
use chicane_document::{EXTENSIONS, IMPORT_EXTENSIONS, MOD_EXTENSION, is_mod};
use chicane_persistence::{Answer, FileRequest, Question};
use chicane_scene::Id;

use crate::{
    editor::Editor,
    errands,
    generator::{self, Generator, files::Errand},
    install::Installer,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    Save,
    Picture,
    Verify,
    SaveMod,
    ApplyMod,
    Export,
    Compare,
    CopyModels,
    GameFolder,
    AddPage,
    ImportPage(u32),
    ExportPage(u32),
    Unpack,
    OpenFolder,
    ImportMesh,
    SaveAssembly,
    PlaceAssembly,
    LoadTileSet,
    SaveTileSet,
    ChooseData,
    NewStuntsTrack,
    ExportHeightMap,
    FindTextures,
    Generator(Errand),
    /// A thing, its field, and the extensions that that takes.
    Attach(Id, &'static str, &'static [&'static str]),
}

/// What a dialog picks.
enum Pick {
    /// A file, with the name of the filter and the extensions that it lets through.
    File(&'static str, Vec<&'static str>),
    /// A name to write, with the one that is offered.
    Name(String),
    Folder,
}

enum Dialog {
    Desktop(Box<egui_file_dialog::FileDialog>),
    Browser(browser::Asking),
}

#[derive(Default)]
pub(crate) struct FileDialogs {
    wanted: Option<Purpose>,
    open: Option<(Purpose, Dialog)>,
}

const ASSEMBLY_EXTENSION: &str = "assembly.ron";

/// A map is mostly exported for the game, and a track for other programs.
fn export_extension(editor: &Editor) -> &'static str {
    match editor.scene.is_lit() {
        true if editor.scene.is_for_walking() => "pk3",
        true => "BL4",
        false => "glb",
    }
}

/// A dialog's title, and what it picks.
fn describe(purpose: Purpose, editor: &Editor) -> (&'static str, Pick) {
    let stem = match editor
        .document
        .imported_from()
        .filter(|_| editor.document.path().is_none())
    {
        // Not its own name, which an export would write over the original.
        Some(_) => format!("{}_edit", editor.document.name()),
        None => editor.track_name(),
    };
    let own = editor.document.extension();
    let named = |extension: &str| Pick::Name(format!("{stem}.{extension}"));
    let tracks = |more: &[&'static str]| {
        Pick::File("Tracks", [EXTENSIONS, IMPORT_EXTENSIONS, more].concat())
    };
    let picture = || Pick::File("PNG", vec!["png"]);
    match purpose {
        Purpose::Open => ("Open a map, a track or a mod", tracks(&["ron"])),
        Purpose::Save => (
            "Save the track",
            editor
                .document
                .path()
                .filter(|path| !is_mod(path))
                .map_or_else(|| named(own), |_| Pick::Name(editor.document.name())),
        ),
        Purpose::Picture => ("Save a picture", named("png")),
        Purpose::Verify => ("Verify the tracks in a folder", Pick::Folder),
        Purpose::SaveMod => ("Save the history as a mod", named(MOD_EXTENSION)),
        Purpose::ApplyMod => ("Apply a mod", Pick::File("Mods", vec!["ron"])),
        Purpose::Export => (
            "Export by extension: BL3 to BL9, pk3, bsp, map, glb, gltf, obj, chicane",
            named(export_extension(editor)),
        ),
        Purpose::Unpack => ("Unpack the map into a folder", Pick::Folder),
        Purpose::OpenFolder => ("Open an unpacked map", Pick::Folder),
        Purpose::ImportMesh => (
            "Import a mesh",
            Pick::File("glTF and OBJ", vec!["glb", "gltf", "obj"]),
        ),
        Purpose::SaveAssembly => (
            "Save the selection as an assembly",
            named(ASSEMBLY_EXTENSION),
        ),
        Purpose::PlaceAssembly => ("Place an assembly", Pick::File("Assemblies", vec!["ron"])),
        Purpose::LoadTileSet => ("Load a tile set", Pick::File("Tile sets", vec!["ron"])),
        Purpose::SaveTileSet => ("Save the tile set", Pick::Name(format!("{stem}-tiles.ron"))),
        Purpose::ChooseData | Purpose::NewStuntsTrack => (
            "Choose the data folder of Ultimate Stunts, which holds tiles",
            Pick::Folder,
        ),
        Purpose::ExportHeightMap | Purpose::Generator(Errand::ExportHeights) => {
            ("Export the height map", Pick::Name("heights.png".into()))
        }
        Purpose::Generator(Errand::ImportHeights) => ("Import a height map", picture()),
        Purpose::Generator(Errand::SavePreview) => ("Save the map", Pick::Name("world.png".into())),
        Purpose::Generator(Errand::LoadProfile) => {
            ("Load a profile", Pick::File("Profiles", vec!["ron"]))
        }
        Purpose::Generator(Errand::SaveProfile) => {
            ("Save the profile", Pick::Name("profile.ron".into()))
        }
        Purpose::Attach(.., extensions) => (
            "Bring a file into the map",
            Pick::File("Suitable files", extensions.into()),
        ),
        Purpose::FindTextures => (
            "Choose a folder of pk3 files, such as q3ut4 or baseoa",
            Pick::Folder,
        ),
        Purpose::Compare => ("Compare with another track", tracks(&["ron", "orig"])),
        Purpose::CopyModels => ("Copy models from a track", tracks(&[])),
        Purpose::GameFolder => ("Choose the game's folder, which holds Data", Pick::Folder),
        Purpose::AddPage => ("Add a page from a PNG", picture()),
        Purpose::ImportPage(_) => ("Replace the page with a PNG", picture()),
        Purpose::ExportPage(page) => (
            "Export the page",
            Pick::Name(format!("{stem}-page{page}.png")),
        ),
    }
}

/// Adds the extension to a name that was typed without one, unless that would replace a file
/// which the dialog has not asked about.
fn completed(path: PathBuf, extension: &str) -> PathBuf {
    // The dialog offers NAME.mod for typing over, and keeps only .ron.
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let is_short = path.extension().is_none()
        || ([MOD_EXTENSION, ASSEMBLY_EXTENSION].contains(&extension)
            && is_mod(&path)
            && stem.extension().is_none()
            && !chicane_disk::exists(&path));
    Some(path.with_extension(extension))
        .filter(|longer| is_short && !chicane_disk::exists(longer))
        .unwrap_or(path)
}

impl FileDialogs {
    pub fn run(&mut self, action: Action) {
        self.want(match action {
            Action::Open => Some(Purpose::Open),
            Action::SavePicture => Some(Purpose::Picture),
            Action::VerifyFolder => Some(Purpose::Verify),
            Action::SaveMod => Some(Purpose::SaveMod),
            Action::ApplyMod => Some(Purpose::ApplyMod),
            Action::Export => Some(Purpose::Export),
            Action::ExportHeightMap => Some(Purpose::ExportHeightMap),
            Action::FindTextures => Some(Purpose::FindTextures),
            Action::Compare => Some(Purpose::Compare),
            Action::CopyModels => Some(Purpose::CopyModels),
            Action::AddPage => Some(Purpose::AddPage),
            Action::Unpack => Some(Purpose::Unpack),
            Action::OpenFolder => Some(Purpose::OpenFolder),
            Action::ImportMesh => Some(Purpose::ImportMesh),
            Action::SaveAssembly => Some(Purpose::SaveAssembly),
            Action::PlaceAssembly => Some(Purpose::PlaceAssembly),
            Action::LoadTileSet => Some(Purpose::LoadTileSet),
            Action::SaveTileSet => Some(Purpose::SaveTileSet),
            Action::ChooseData => Some(Purpose::ChooseData),
            Action::NewStuntsTrack => Some(Purpose::NewStuntsTrack),
            _ => None,
        });
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn want(&mut self, purpose: Option<Purpose>) {
        self.wanted = purpose.or(self.wanted);
    }

    /// True while a dialog has the keys.
    pub fn show(
        &mut self,
        context: &egui::Context,
        editor: &mut Editor,
        installer: &mut Installer,
        generator: &Generator,
    ) -> bool {
        let question = editor.files.prompt.0.clone();
        let saving = question == Some(Question::SavePath);
        self.open.take_if(|(purpose, _)| {
            if *purpose == Purpose::Save {
                !saving
            } else {
                question.is_some()
            }
        });
        if let Some(purpose) = self
            .wanted
            .take()
            .or(saving.then_some(Purpose::Save))
            .filter(|_| self.open.is_none())
        {
            let (title, pick) = describe(purpose, editor);
            let dialog = match &editor.files.access.0 {
                Some(page) => {
                    Dialog::Browser(browser::Asking::new(&**page, purpose, title, pick, editor))
                }
                None => Dialog::Desktop(desktop::build(title, pick, context, editor).into()),
            };
            self.open = Some((purpose, dialog));
        }
        let Some((purpose, dialog)) = &mut self.open else {
            return false;
        };
        let ended = match dialog {
            Dialog::Desktop(dialog) => desktop::show(dialog, context),
            Dialog::Browser(asking) => asking.show(context, *purpose, editor),
        };
        let Some(picked) = ended else { return true };
        match (*purpose, picked) {
            (Purpose::GameFolder, Some(path)) => installer.choose(path),
            (purpose, Some(path)) => go_on(purpose, path, editor, generator),
            (Purpose::Save, None) => _ = editor.files.answers.write(Answer::Cancel),
            (_, None) => {}
        }
        self.open = None;
        editor.frames.request();
        true
    }
}

fn go_on(purpose: Purpose, path: PathBuf, editor: &mut Editor, generator: &Generator) {
    // A browser lets the editor write only the very file that was chosen.
    let is_exact =
        (editor.files.access.0.as_ref()).is_some_and(|page| browser::is_in_place(&**page, purpose));
    let completed = |path, extension| {
        if is_exact {
            path
        } else {
            completed(path, extension)
        }
    };
    let files = &mut editor.files;
    match purpose {
        Purpose::Unpack => errands::unpack(editor, path),
        Purpose::Open | Purpose::OpenFolder => _ = files.requests.write(FileRequest::Open(path)),
        Purpose::Verify => _ = files.requests.write(FileRequest::Verify(path)),
        Purpose::ApplyMod => _ = files.requests.write(FileRequest::ApplyMod(path)),
        Purpose::SaveMod => {
            _ = files
                .requests
                .write(FileRequest::SaveMod(completed(path, MOD_EXTENSION)))
        }
        Purpose::Save => {
            _ = files
                .answers
                .write(Answer::Path(completed(path, editor.document.extension())))
        }
        Purpose::Picture => {
            let size = (editor.view.rect.size() * 2.0).as_uvec2();
            files.pictures.write(SavePicture {
                viewpoint: editor.view.viewpoint,
                size,
                path: completed(path, "png"),
            });
        }
        Purpose::AddPage => {
            let page = editor.scene.pages as u32;
            files.links.link(page, path);
            (editor.swatch.page, editor.swatch.region) = (page, None);
            editor.run(Action::ShowTextures);
        }
        Purpose::ImportPage(page) => files.links.link(page, path),
        Purpose::ExportPage(page) => errands::export_page(editor, page, completed(path, "png")),
        Purpose::Export => errands::export(editor, completed(path, export_extension(editor))),
        Purpose::ImportMesh => _ = files.requests.write(FileRequest::ImportMesh(path)),
        Purpose::SaveAssembly => {
            errands::save_assembly(editor, completed(path, ASSEMBLY_EXTENSION))
        }
        Purpose::PlaceAssembly => errands::take_up_assembly(editor, path),
        // Previews are a list, which a new version would lengthen.
        Purpose::Attach(id, field, extensions)
            if extensions.contains(&"png") && field != "previews" =>
        {
            files.links.attach(id, field, path)
        }
        Purpose::Attach(id, field, _) => errands::attach(editor, id, field, path),
        Purpose::Compare => errands::compare(editor, path),
        Purpose::CopyModels => errands::read_donor(editor, path),
        Purpose::LoadTileSet => errands::load_tile_set(editor, path, false),
        Purpose::SaveTileSet => errands::load_tile_set(editor, completed(path, "ron"), true),
        Purpose::ChooseData => _ = files.requests.write(FileRequest::ChooseData(path)),
        Purpose::NewStuntsTrack => _ = files.requests.write(FileRequest::NewStuntsTrack(path)),
        Purpose::ExportHeightMap => {
            generator::files::export_heights(editor, completed(path, "png"))
        }
        Purpose::Generator(errand) => {
            let path = match errand {
                Errand::SaveProfile => completed(path, "ron"),
                Errand::ExportHeights | Errand::SavePreview => completed(path, "png"),
                Errand::LoadProfile | Errand::ImportHeights => path,
            };
            generator::files::run(editor, errand, &generator.world, path)
        }
        Purpose::FindTextures => _ = files.requests.write(FileRequest::FindTextures(path)),
        Purpose::GameFolder => {}
    }
}
