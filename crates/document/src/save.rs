//! Saving a document: what is checked first, and how the document learns of the result.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use chicane_scene::Content;

use crate::{
    Document, OpenCause, Progress, formats,
    history::Serial,
    open::{self, Fingerprint, Origin},
    replace::{self, Stage},
};

/// What a save does when the document's own file was changed by another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Stops with [`SaveError::ChangedOnDisk`].
    IfUnchanged,
    /// Replaces it.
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
    #[error("saving was cancelled")]
    Cancelled,
}

/// A copy of a document, ready to be saved on any thread.
pub struct SaveJob {
    content: Box<dyn Content>,
    request: Request,
}

struct Request {
    path: PathBuf,
    origin: Option<Origin>,
    document: Serial,
    state: Serial,
}

/// A save that happened. Give it to [`Document::mark_saved`].
#[derive(Clone, Debug)]
pub struct Saved {
    origin: Origin,
    backup: Option<PathBuf>,
    warning: Option<String>,
    document: Serial,
    state: Serial,
}

impl Saved {
    /// The file, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.origin.path
    }

    /// The backup of the original, if this save made it.
    pub fn backup(&self) -> Option<&Path> {
        self.backup.as_deref()
    }

    /// A sentence for the user, if the file's new name does not tell its format.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

impl Document {
    /// Finishes any open gesture, and copies the document as it is now.
    pub fn prepare_save(&mut self, path: &Path) -> SaveJob {
        SaveJob {
            request: self.request(path),
            content: self.content.duplicate(),
        }
    }

    /// Saves on this thread, with no copy of the document, and marks it saved.
    pub fn save(&mut self, path: &Path, overwrite: Overwrite) -> Result<Saved, SaveError> {
        let request = self.request(path);
        let saved = request.run(self.content(), overwrite, &mut |_| Ok(()))?;
        self.mark_saved(saved.clone());
        Ok(saved)
    }

    /// Takes the saved file as its own. Edits made since [`Document::prepare_save`] stay unsaved,
    /// and the save of another document is ignored.
    pub fn mark_saved(&mut self, saved: Saved) {
        if saved.document == self.history.start {
            self.history.saved = self.history.position_of(saved.state);
            self.name = open::file_name(&saved.origin.path);
            self.origin = Some(saved.origin);
            self.saves += 1;
        }
    }

    fn request(&mut self, path: &Path) -> Request {
        self.finish_gesture();
        Request {
            path: path.to_owned(),
            origin: self.origin.clone(),
            document: self.history.start,
            state: self.history.state(),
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
        let saved = self.request.run(&*self.content, overwrite, &mut enter)?;
        progress.finish();
        Ok(saved)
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
        let path = path::absolute(&self.path).map_err(Stage::Create.failed(&self.path))?;
        enter(Stage::Encode)?;
        let file = content.encode();
        enter(Stage::ReadBack)?;
        read_back(content, &file).map_err(|cause| SaveError::ReadBack {
            path: self.path.clone(),
            cause,
        })?;
        let fingerprint = Fingerprint::of(&file);
        let expected = self.origin.filter(|_| overwrite == Overwrite::IfUnchanged);
        let backup = replace::replace(&self.path, &file, expected.as_ref(), enter)?;
        Ok(Saved {
            origin: Origin { path, fingerprint },
            backup,
            warning,
            document: self.document,
            state: self.state,
        })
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
            Some(named) => Err(SaveError::WrongExtension {
                path: self.path.clone(),
                held,
                named,
            }),
            None => Ok(Some(format!(
                "{} holds a {held} track, but its name does not end in .{held}",
                open::file_name(&self.path)
            ))),
        }
    }
}

/// Checks that opening `file` would give `content` again.
pub(crate) fn read_back(content: &dyn Content, file: &[u8]) -> Result<(), OpenCause> {
    open::check_size(file.len() as u64)?;
    let again = formats::read(file, formats::held_by(content))?;
    if again.buffers() != content.buffers() {
        return Err(OpenCause::Content("they differ from the document".into()));
    }
    if content.is_fully_read() && !again.is_fully_read() {
        return Err(OpenCause::Content(again.warnings().join(" ")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use chicane_scene::{DVec3, Edit, Id};

    use super::*;
    use crate::Template;

    fn edited_file(folder: &Path) -> (Document, PathBuf, Vec<u8>) {
        let path = folder.join("track.bl4");
        let mut document = Document::from_template(Template::Empty, "bl4").unwrap();
        document.save(&path, Overwrite::Always).unwrap();
        let (ids, by) = (vec![Id::Sector(0)], DVec3::Z);
        document.edit(&Edit::Move { ids, by }).unwrap();
        let original = fs::read(&path).unwrap();
        (document, path, original)
    }

    #[test]
    fn a_failure_at_any_stage_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let (mut document, path, original) = edited_file(folder.path());
        for &failing in Stage::ALL {
            let mut enter = |stage: Stage| match stage == failing {
                true => Err(stage.failed(&path)(io::ErrorKind::StorageFull.into())),
                false => Ok(()),
            };
            let request = document.request(&path);
            let result = request.run(document.content(), Overwrite::IfUnchanged, &mut enter);
            assert!(matches!(result, Err(SaveError::Disk { .. })), "{failing:?}");
            assert!(fs::read(&path).unwrap() == original, "{failing:?}");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{failing:?}");
            assert!(document.is_modified());
        }
    }

    #[test]
    fn a_change_made_during_the_save_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (mut document, path, _) = edited_file(folder.path());
        let mut enter = |stage| {
            if stage == Stage::Sync {
                fs::write(&path, "theirs").unwrap();
            }
            Ok(())
        };
        let request = document.request(&path);
        let result = request.run(document.content(), Overwrite::IfUnchanged, &mut enter);
        assert!(matches!(result, Err(SaveError::ChangedOnDisk)));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
    }

    #[test]
    fn bytes_that_are_damaged_or_different_do_not_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let (document, _, original) = edited_file(folder.path());
        let mut file = document.content().encode();
        assert!(read_back(document.content(), &file).is_ok());
        assert!(read_back(document.content(), &original).is_err());
        file[100] ^= 1;
        assert!(read_back(document.content(), &file).is_err());
    }
}
