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

/// A saved file of one kind, and its document with one more edit.
struct Trial {
    folder: tempfile::TempDir,
    path: PathBuf,
    document: Document,
    old: Vec<u8>,
}

impl Trial {
    const NAMES: [&str; 3] = ["track.bl4", "map.chicane", "track.mod.ron"];

    fn new(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (mut document, edit) = match name.ends_with("chicane") {
            true => (
                Document::from_map(Map::default(), name.into()),
                Edit::set([Id::Map], "name", "New"),
            ),
            false => (
                Document::from_template(Template::Empty, "bl4").unwrap(),
                Edit::set([Id::Face(0, 0)], "surface", 3),
            ),
        };
        let path = folder.path().join(name);
        document.save(&path, Overwrite::Always).unwrap();
        document.edit(&edit).unwrap();
        let old = fs::read(&path).unwrap();
        Self {
            folder,
            path,
            document,
            old,
        }
    }

    /// Saves as the window does, with something going wrong as one stage begins.
    fn save(&mut self, when: Stage, fault: impl Fn() -> io::Result<()>) -> Result<(), SaveError> {
        let mut enter = |stage: Stage| match stage == when {
            true => fault().map_err(stage.failed(&self.path)),
            false => Ok(()),
        };
        let job = self.document.prepare_save(&self.path);
        let saved = job.run_stages(Overwrite::IfUnchanged, &mut enter)?;
        self.document.mark_saved(saved);
        Ok(())
    }

    fn is_new_on_disk(&self) -> bool {
        let read = Document::open(&self.path, &Progress::default()).unwrap();
        read.content().buffers() == self.document.content().buffers()
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.map(|it| it.unwrap().path()).collect()
}

#[test]
fn a_failure_at_any_stage_leaves_only_the_old_file() {
    for name in Trial::NAMES {
        let mut trial = Trial::new(name);
        let before = files_in(trial.folder.path());
        for &stage in Stage::ALL {
            let result = trial.save(stage, || Err(io::ErrorKind::StorageFull.into()));
            assert!(matches!(result, Err(SaveError::Disk { .. })), "{stage:?}");
            assert!(fs::read(&trial.path).unwrap() == trial.old, "{stage:?}");
            assert_eq!(
                files_in(trial.folder.path()).len(),
                before.len(),
                "{stage:?}"
            );
            assert!(trial.document.is_modified());
        }
        trial.save(Stage::Encode, || Ok(())).unwrap();
        assert!(trial.is_new_on_disk() && !trial.document.is_modified());
    }
}

#[test]
fn whatever_vanishes_at_any_stage_the_document_is_saved_whole_or_stays_unsaved() {
    for (name, &stage) in Trial::NAMES
        .iter()
        .flat_map(|it| [it].into_iter().cycle().zip(Stage::ALL))
    {
        for (file, temporary) in [(true, false), (false, true), (true, true)] {
            let mut trial = Trial::new(name);
            let (folder, path) = (trial.folder.path().to_owned(), trial.path.clone());
            let goes = |it: &PathBuf| {
                (file && *it == path) || (temporary && open::has_extension(it, "tmp"))
            };
            let vanish = || {
                files_in(&folder)
                    .into_iter()
                    .filter(goes)
                    .try_for_each(fs::remove_file)
            };
            let (result, case) = (trial.save(stage, vanish), (name, stage, file, temporary));
            assert_eq!(result.is_err(), trial.document.is_modified(), "{case:?}");
            let has_gone = temporary && stage as u8 > Stage::Create as u8;
            assert_eq!(result.is_err(), has_gone, "{case:?}");
            match (has_gone, file, stage) {
                (false, ..) => assert!(trial.is_new_on_disk(), "{case:?}"),
                (true, false, _) => assert!(fs::read(&path).unwrap() == trial.old, "{case:?}"),
                // The backup is then the only copy.
                (true, true, Stage::Rename) => {
                    assert!(fs::read(path.with_added_extension("orig")).unwrap() == trial.old);
                }
                (true, true, _) => assert!(!path.exists(), "{case:?}"),
            }
        }
    }
}

#[test]
fn a_folder_that_vanishes_at_any_stage_leaves_the_document_unsaved() {
    for &stage in Stage::ALL {
        let mut trial = Trial::new("map.chicane");
        let folder = trial.folder.path().to_owned();
        let error = trial
            .save(stage, || fs::remove_dir_all(&folder))
            .unwrap_err();
        assert!(error.to_string().contains("map.chicane"), "{error}");
        assert!(trial.document.is_modified() && !folder.exists());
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
