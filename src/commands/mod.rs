//! The commands, one file each, and what they share.

mod check;
mod completions;
mod convert;
mod diff;
mod drive;
mod edit;
mod generate;
mod info;
mod install;
mod new;
pub mod output;
#[cfg(feature = "editor")]
mod render;
mod trace;
mod uninstall;
mod verify;

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Result, anyhow};
use chicane_document::{
    Document, OpenCause, OpenError, OpenOptions, Overwrite, Progress, SaveError, Saved, Unpacked,
    is_map_folder, is_mesh, write_folder,
};
use chicane_map::Map;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a new track or map
    New(new::Arguments),
    /// Say what a track or map holds
    Info(info::Arguments),
    /// Change a track or map, or list the things in it
    Edit(edit::Arguments),
    /// Prove that tracks are read to the end and saved exactly; writes nothing
    Verify(verify::Arguments),
    /// Say what is wrong with tracks
    Check(check::Arguments),
    /// Say what differs between two tracks or two maps
    Diff(diff::Arguments),
    /// Write a track, map or mesh in another format, or a map as a folder
    Convert(convert::Arguments),
    /// Let the autopilot drive a track
    Drive(drive::Arguments),
    /// Move boxes through a map, as Quake 3 does
    Trace(trace::Arguments),
    /// Plan a landscape with cities and roads, from a seed
    Generate(generate::Arguments),
    /// Put a track into the game's folder
    Install(install::Arguments),
    /// Take a track out of the game's folder, and put back what it replaced
    Uninstall(uninstall::Arguments),
    /// Print the script with which a shell completes these commands
    Completions(completions::Arguments),
    /// Draw a picture of a track, with no window
    #[cfg(feature = "editor")]
    Render(render::Arguments),
    /// Draw a picture of a track (not in this build)
    #[cfg(not(feature = "editor"))]
    Render {
        #[arg(allow_hyphen_values = true, hide = true)]
        _ignored: Vec<std::ffi::OsString>,
    },
}

impl Command {
    pub fn run(self, options: OpenOptions) -> Result<()> {
        OPTIONS.get_or_init(|| options);
        match self {
            Self::New(arguments) => new::run(arguments),
            Self::Info(arguments) => info::run(arguments),
            Self::Edit(arguments) => edit::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Diff(arguments) => diff::run(arguments),
            Self::Convert(arguments) => convert::run(arguments),
            Self::Drive(arguments) => drive::run(arguments),
            Self::Trace(arguments) => trace::run(arguments),
            Self::Generate(arguments) => generate::run(arguments),
            Self::Install(arguments) => install::run(arguments),
            Self::Uninstall(arguments) => uninstall::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
            #[cfg(feature = "editor")]
            Self::Render(arguments) => render::run(arguments),
            #[cfg(not(feature = "editor"))]
            Self::Render { .. } => no_window(),
        }
    }
}

#[cfg(not(feature = "editor"))]
pub fn no_window() -> Result<()> {
    anyhow::bail!(
        "this build has no window and cannot render: it was made without the `editor` feature. \
         `chicane --help` lists what it can do"
    )
}

/// `--any-base`, `--data` and `--map`, which hold for every file that a command opens.
static OPTIONS: OnceLock<OpenOptions> = OnceLock::new();

fn options() -> &'static OpenOptions {
    OPTIONS.get_or_init(OpenOptions::default)
}

fn any_base() -> bool {
    options().any_base
}

fn advise(error: OpenError) -> anyhow::Error {
    match error.cause {
        OpenCause::WrongBase { .. } => anyhow!("{error}; --any-base applies it anyway"),
        OpenCause::SeveralMaps(_) => anyhow!("{error}; choose one with --map NAME"),
        OpenCause::Content(_) if is_mesh(&error.path) => anyhow!(
            "{}: it is a mesh, not a track or map; `chicane convert` makes either from it",
            error.path.display()
        ),
        _ => error.into(),
    }
}

/// Opens a track, a map, a map's folder or a mod, and tells the user what was odd about it.
fn open(path: &Path) -> Result<Document> {
    open_among(path, &[])
}

/// The same, for a mod whose base may be in one of `folders`.
fn open_among(path: &Path, folders: &[PathBuf]) -> Result<Document> {
    let document = open_quietly(path, folders)?;
    warn(path, document.losses());
    warn(path, &document.content().warnings());
    Ok(document)
}

fn open_quietly(path: &Path, folders: &[PathBuf]) -> Result<Document> {
    let mut options = options().clone();
    options.folders = folders.to_vec();
    let document = Document::open_with(path, &options, &Progress::default());
    document.map_err(advise)
}

fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        output::note(format_args!("warning: {}: {warning}", path.display()));
    }
}

/// Saves, and tells the user where the track and any backup went. A map may go into a map's
/// folder, and then there is no one file to return.
fn save(document: &mut Document, path: &Path) -> Result<Option<Saved>> {
    match Map::of(document.content()).filter(|_| is_map_folder(path)) {
        Some(map) => unpack(map, path).map(|_| None),
        None => report(document.save(path, Overwrite::IfUnchanged), path).map(Some),
    }
}

/// Writes a map as a folder, and tells the user how much changed there.
fn unpack(map: &Map, folder: &Path) -> Result<Unpacked> {
    let unpacked = write_folder(map, folder)?;
    for complaint in chicane_document::complaints(map) {
        output::note(format_args!("warning: {complaint}"));
    }
    let (written, removed) = (unpacked.written.len(), unpacked.removed.len());
    output::note(format_args!(
        "Unpacked into {}: {written} written, {removed} removed",
        folder.display()
    ));
    Ok(unpacked)
}

fn report(result: Result<Saved, SaveError>, path: &Path) -> Result<Saved> {
    let saved = match result {
        Err(error @ SaveError::ChangedOnDisk) => {
            anyhow::bail!("cannot save {}: {error}", path.display())
        }
        result => result?,
    };
    if let Some(warning) = saved.warning() {
        output::note(format_args!("warning: {warning}"));
    }
    note_saved(path, saved.backup());
    if let Some(needs) = saved.needs() {
        output::note(format_args!("{needs}"));
    }
    Ok(saved)
}

fn note_saved(path: &Path, backup: Option<&Path>) {
    let backup = backup.map(|backup| format!("; what was there is kept as {}", backup.display()));
    let backup = backup.unwrap_or_default();
    output::note(format_args!("Saved {}{backup}", path.display()));
}
