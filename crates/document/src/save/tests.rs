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
