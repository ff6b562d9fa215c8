//! Saving a document: what is checked first, and how the document learns of the result.

use std::{
    io,
    path::{Path, PathBuf},
};

use chicane_disk as disk;
use chicane_map::Map;
use chicane_scene::Content;

use crate::{
    Document, MOD_EXTENSION, OpenCause, Progress, complaints, formats,
    history::Serial,
    mesh, mods, open,
    options::Tiles,
    origin::{Fingerprint, Origin},
    quake3,
    recipe::Past,
    replace::{self, Old, Stage},
};

/// What a save does when the document's own file was changed by another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overwrite {
    /// Stops with [`SaveError::ChangedOnDisk`].
    IfUnchanged,
    /// Replaces it, and keeps what it held as a backup.
    Always,
}

/// Why a save did not happen. The old file is whole, and the document is as unsaved as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SaveError {
    /// The document's own file is no longer what was last read or saved.
    #[error("the file was changed by another program since it was last read or saved")]
    ChangedOnDisk,
    #[error(
        "cannot save {}: this is a {held} track, and saving does not convert it to {named}; use the extension .{held}",
        .path.display()
    )]
    WrongExtension {
        path: PathBuf,
        held: &'static str,
        named: &'static str,
    },
    #[error(
        "cannot save {}: this is a {held}, and saving does not make a {named} of it; export it instead, as `chicane convert` does",
        .path.display()
    )]
    OtherKind {
        path: PathBuf,
        held: String,
        named: String,
    },
    #[error("cannot save {}: Stunts tracks are only imported; use the extension .{held}", .path.display())]
    OnlyImported { path: PathBuf, held: &'static str },
    #[error(
        "cannot save {}: saving does not make Quake 3's files; use the extension .{held}, or export it, as `chicane convert` does",
        .path.display()
    )]
    OnlyExported { path: PathBuf, held: &'static str },
    #[error("cannot unpack into {}: {cause}", .path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("cannot save {}: that is a track's name, and a mod's ends in .{MOD_EXTENSION}", .path.display())]
    NotAModName { path: PathBuf },
    #[error("cannot save {}: it is the file being converted", .path.display())]
    IsSource { path: PathBuf },
    #[error("cannot save {}: it is read-only", .path.display())]
    ReadOnly { path: PathBuf },
    #[error("cannot save {}: it is a folder, device or pipe, not a file", .path.display())]
    NotAFile { path: PathBuf },
    #[error("cannot save {}: the new bytes do not read back: {cause}", .path.display())]
    ReadBack { path: PathBuf, cause: OpenCause },
    #[error("cannot save {}: {} failed: {cause}", .path.display(), .stage.to_lowercase())]
    Disk {
        path: PathBuf,
        stage: &'static str,
        cause: io::Error,
    },
    #[error("cannot save over {}: {cause}", .path.display())]
    Newer { path: PathBuf, cause: OpenCause },
    #[error("saving was cancelled")]
    Cancelled,
}

/// A copy of a document, ready to be saved on any thread.
pub struct SaveJob {
    source: Source,
    request: Request,
}

enum Source {
    Track(Box<dyn Content>),
    Mod(Past),
}

struct Request {
    path: PathBuf,
    origin: Option<Origin>,
    /// The document that takes the file as its own.
    document: Option<Serial>,
    state: Serial,
    /// A template is unfinished on purpose, so saving it draws no complaint.
    is_template: bool,
}

/// A save that happened. Give it to [`Document::mark_saved`].
#[derive(Clone, Debug)]
pub struct Saved {
    written: Written,
    document: Option<Serial>,
    state: Serial,
}

#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub origin: Origin,
    pub backup: Option<PathBuf>,
    pub warning: Option<String>,
    pub needs: Option<String>,
}

impl Saved {
    /// The file, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.written.origin.path
    }

    /// The backup of the original, if this save made it.
    pub fn backup(&self) -> Option<&Path> {
        self.written.backup.as_deref()
    }

    /// Words for the user, if the file's name does not tell its format, a mod has an odd base, a
    /// map has been saved away from a mesh that it follows, or there are [`complaints`].
    pub fn warning(&self) -> Option<&str> {
        self.written.warning.as_deref()
    }

    /// For a mod, a sentence that names the other files that are needed to open it.
    pub fn needs(&self) -> Option<&str> {
        self.written.needs.as_deref()
    }
}

impl Document {
    /// Finishes any open gesture, and copies the document as it is now. If `path` is a mod's
    /// ([`crate::is_mod`]), the job writes the steps that are applied, and not the track.
    pub fn prepare_save(&mut self, path: &Path) -> SaveJob {
        SaveJob {
            request: self.request(path),
            source: match mods::is_mod(path) {
                true => Source::Mod(Past::of(self)),
                false => Source::Track(self.content.duplicate()),
            },
        }
    }

    /// A job that writes the applied steps as a mod, which does not become the document's file:
    /// [`Document::mark_saved`] ignores it, unless it is that file already.
    pub fn prepare_mod(&mut self, path: &Path) -> SaveJob {
        let mut request = self.request(path);
        let own = self.path().filter(|own| replace::is_same_file(own, path));
        match own.filter(|own| mods::is_mod(own)) {
            Some(own) => request.path = own.to_owned(),
            None => request.document = None,
        }
        let source = Source::Mod(Past::of(self));
        SaveJob { source, request }
    }

    /// Saves on this thread, with no copy of a track, and marks the document saved.
    pub fn save(&mut self, path: &Path, overwrite: Overwrite) -> Result<Saved, SaveError> {
        let saved = match mods::is_mod(path) {
            true => self.prepare_save(path).run(overwrite, &Progress::default()),
            false => (self.request(path)).run(self.content(), overwrite, &mut |_| Ok(())),
        }?;
        self.mark_saved(saved.clone());
        Ok(saved)
    }

    /// Takes the saved file as its own. Edits made since [`Document::prepare_save`] stay unsaved,
    /// and the save of another document is ignored.
    pub fn mark_saved(&mut self, saved: Saved) {
        if saved.document == Some(self.history.start) {
            self.history.saved = self.history.position_of(saved.state);
            self.name = open::file_name(saved.path());
            self.origin = Some(saved.written.origin);
            self.saves += 1;
        }
    }

    fn request(&mut self, path: &Path) -> Request {
        self.finish_gesture();
        Request {
            path: path.to_owned(),
            origin: self.origin.clone(),
            document: Some(self.history.start),
            state: self.history.state(),
            is_template: self.origin.is_none() && !self.is_modified(),
        }
    }
}

impl SaveJob {
    /// Reads the new bytes back, writes them beside the file, syncs them and renames them over it.
    /// The first save over `NAME.EXT` keeps the original as `NAME.EXT.orig`.
    pub fn run(self, overwrite: Overwrite, progress: &Progress) -> Result<Saved, SaveError> {
        let mut enter = |stage: Stage| {
            let entered = progress.enter(stage.name(), stage.fraction());
            entered.map_err(|_| SaveError::Cancelled)
        };
        let saved = self.run_stages(overwrite, &mut enter)?;
        progress.finish();
        Ok(saved)
    }

    fn run_stages(
        self,
        overwrite: Overwrite,
        enter: &mut dyn FnMut(Stage) -> Result<(), SaveError>,
    ) -> Result<Saved, SaveError> {
        let request = self.request;
        match self.source {
            Source::Track(content) => request.run(&*content, overwrite, enter),
            Source::Mod(past) => {
                let (path, expected) = (request.absolute()?, request.expected(overwrite));
                Ok(request.done(mods::save(&path, past, expected, enter)?))
            }
        }
    }
}

impl Request {
    fn run(
        self,
        content: &dyn Content,
        overwrite: Overwrite,
        enter: &mut dyn FnMut(Stage) -> Result<(), SaveError>,
    ) -> Result<Saved, SaveError> {
        let warning = self.check_extension(content)?;
        let path = self.absolute()?;
        let moved = || mesh::left_behind(Map::of(content)?, &self.origin.as_ref()?.path, &path);
        let mut sentences = match self.is_template {
            true => Vec::new(),
            false => complaints(content),
        };
        sentences.extend(warning.or_else(moved));
        let warning = (!sentences.is_empty()).then(|| sentences.join(" "));
        enter(Stage::Encode)?;
        let file = content.encode();
        enter(Stage::ReadBack)?;
        read_back(content, &file).map_err(|cause| SaveError::ReadBack {
            path: self.path.clone(),
            cause,
        })?;
        let backup = replace::replace(&self.path, &file, self.expected(overwrite), enter)?;
        Ok(self.done(Written {
            origin: Origin::new(path, Fingerprint::of(&file)),
            backup,
            warning,
            needs: None,
        }))
    }

    fn absolute(&self) -> Result<PathBuf, SaveError> {
        disk::absolute(&self.path).map_err(Stage::Create.failed(&self.path))
    }

    fn expected(&self, overwrite: Overwrite) -> Old<'_> {
        match (&self.origin, overwrite) {
            (Some(origin), Overwrite::IfUnchanged) => Old::From(origin),
            _ => Old::Unseen,
        }
    }

    fn done(&self, written: Written) -> Saved {
        Saved {
            written,
            document: self.document,
            state: self.state,
        }
    }

    /// Only its extension tells a game which variant a file is. One that came mislabelled may
    /// stay so.
    fn check_extension(&self, content: &dyn Content) -> Result<Option<String>, SaveError> {
        let extension = |path: &Path| path.extension().map(|found| found.to_ascii_lowercase());
        let present = self.origin.as_ref().map(|origin| extension(&origin.path));
        let held = formats::held_by(content).unwrap_or_default();
        match formats::named_by(&self.path) {
            _ if present == Some(extension(&self.path)) => Ok(None),
            Some(named) if named == held => Ok(None),
            Some(named) if !formats::is_pod(held) || !formats::is_pod(named) => {
                Err(SaveError::OtherKind {
                    path: self.path.clone(),
                    held: formats::noun(held),
                    named: formats::noun(named),
                })
            }
            Some(named) => Err(SaveError::WrongExtension {
                path: self.path.clone(),
                held,
                named,
            }),
            None if quake3::is_named(&self.path) => Err(SaveError::OnlyExported {
                path: self.path.clone(),
                held,
            }),
            None if formats::is_imported(&self.path) => Err(SaveError::OnlyImported {
                path: self.path.clone(),
                held,
            }),
            None => Ok(Some(format!(
                "{} holds a {}, but its name does not end in .{held}",
                open::file_name(&self.path),
                formats::noun(held)
            ))),
        }
    }
}

/// Checks that opening `file` would give `content` again.
pub(crate) fn read_back(content: &dyn Content, file: &[u8]) -> Result<(), OpenCause> {
    open::check_size(file.len() as u64)?;
    let again = formats::read(file, formats::held_by(content), &Tiles::of(content))?;
    if again.buffers() != content.buffers() {
        return Err(OpenCause::Content("they differ from the document".into()));
    }
    if content.is_fully_read() && !again.is_fully_read() {
        return Err(OpenCause::Content(again.warnings().join(" ")));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
