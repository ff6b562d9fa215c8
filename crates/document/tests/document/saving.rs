//! Opening and saving.

use chicane_document::{EXTENSIONS, MAX_FILE_BYTES, OpenCause};

use super::*;

#[test]
fn what_is_no_track_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, huge, junk] = ["missing", "huge", "junk"].map(|name| folder.path().join(name));
    let sparse = fs::File::create(&huge).unwrap();
    sparse.set_len(MAX_FILE_BYTES + 1).unwrap();
    fs::write(&junk, "not a track").unwrap();
    let refusal = |path: &Path| {
        let error = Document::open(path, &Progress::default()).unwrap_err();
        assert!(error.to_string().contains(path.to_str().unwrap()));
        error.cause
    };
    assert!(matches!(refusal(&missing), OpenCause::Missing));
    assert!(matches!(refusal(folder.path()), OpenCause::Folder));
    assert!(matches!(refusal(&huge), OpenCause::TooLarge(_)));
    assert!(matches!(refusal(&junk), OpenCause::Content(_)));
}

#[test]
fn a_template_of_every_format_saves_and_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let mut document = Document::from_template(Template::Empty, extension).unwrap();
        assert!(document.path().is_none() && !document.is_modified());
        assert!(document.prepare_reload().is_none());
        let path = folder.path().join("new").with_extension(extension);
        let saved = save(&mut document, &path).unwrap();
        assert_eq!((saved.backup(), saved.warning()), (None, None));
        assert_eq!(document.name(), format!("new.{extension}"));
        assert_eq!(open(&path).extension(), *extension);
    }
    assert!(Document::from_template(Template::Empty, "png").is_err());
}

#[test]
fn the_first_save_keeps_the_original_for_good() {
    let (folder, path, mut document) = opened();
    let backup = folder.path().join("track.bl4.orig");
    for expected in [Some(backup.as_path()), None] {
        document.edit(&lift(0, 1.0)).unwrap();
        assert_eq!(save(&mut document, &path).unwrap().backup(), expected);
        assert!(!document.is_modified());
        assert!(fs::read(&path).unwrap() == bytes(&document));
        assert!(fs::read(&backup).unwrap() == *DEMO);
    }
    assert_eq!(names_in(folder.path()), ["track.bl4", "track.bl4.orig"]);
}

#[test]
fn there_is_no_save_without_the_backup() {
    let (folder, path, mut document) = opened();
    fs::create_dir(folder.path().join("track.bl4.orig")).unwrap();
    document.edit(&lift(0, 1.0)).unwrap();
    let error = save(&mut document, &path).unwrap_err().to_string();
    assert!(error.contains("track.bl4.orig"), "{error}");
    assert!(fs::read(&path).unwrap() == *DEMO && document.is_modified());
    assert_eq!(names_in(folder.path()), ["track.bl4", "track.bl4.orig"]);
}

#[test]
fn edits_made_during_a_save_stay_unsaved() {
    let (_folder, path, mut document) = opened();
    let run = |job: chicane_document::SaveJob| job.run(Overwrite::Always, &Progress::default());
    document.extend_gesture(&lift(0, 1.0)).unwrap();
    let job = document.prepare_save(&path);
    document.edit(&lift(1, 1.0)).unwrap();
    document.mark_saved(run(job).unwrap());
    assert_eq!(document.history().saved_position(), Some(1));
    assert!(document.is_modified());

    // The state that was saved is replaced by another at the same position.
    let job = document.prepare_save(&path);
    document.undo();
    document.edit(&lift(2, 1.0)).unwrap();
    let saved = run(job).unwrap();
    document.mark_saved(saved.clone());
    assert_eq!(document.history().saved_position(), None);

    let mut other = Document::from_template(Template::Empty, "bl4").unwrap();
    other.mark_saved(saved);
    assert_eq!(other.path(), None);
}

#[test]
fn a_changed_file_is_only_replaced_on_request() {
    let (folder, path, mut document) = opened();
    let theirs = demo_with(&[lift(1, 1.0)]);
    fs::write(&path, &theirs).unwrap();
    fs::create_dir(folder.path().join("side")).unwrap();
    for spelling in [&path, &folder.path().join("side/../track.bl4")] {
        let result = save(&mut document, spelling);
        assert!(matches!(result, Err(SaveError::ChangedOnDisk)));
    }
    assert!(fs::read(&path).unwrap() == theirs);
    document.save(&path, Overwrite::Always).unwrap();
    assert!(fs::read(&path).unwrap() == *DEMO);

    fs::remove_file(&path).unwrap();
    save(&mut document, &path).unwrap();
    assert!(fs::read(&path).unwrap() == *DEMO);
}

#[test]
fn no_file_is_mislabelled_in_silence() {
    let (folder, _, mut document) = opened();
    let named = |name| folder.path().join(name);
    let result = save(&mut document, &named("other.BL3"));
    assert!(matches!(result, Err(SaveError::WrongExtension { .. })));
    assert_eq!(names_in(folder.path()), ["track.bl4"]);
    let saved = save(&mut document, &named("other.bin")).unwrap();
    assert!(saved.warning().unwrap().contains("BL4"));

    fs::write(named("misnamed.bl3"), &*DEMO).unwrap();
    for name in ["misnamed.bl3", "copy.BL3", "mended.bl4"] {
        save(&mut open(&named("misnamed.bl3")), &named(name)).unwrap();
        assert!(fs::read(named(name)).unwrap() == *DEMO);
    }
}

#[test]
fn read_only_files_folders_and_missing_folders_are_refused() {
    let (folder, path, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut refusal = |path: &Path| save(&mut document, path).unwrap_err();
    assert!(matches!(refusal(&path), SaveError::ReadOnly { .. }));
    assert!(matches!(refusal(folder.path()), SaveError::NotAFile { .. }));
    let lost = folder.path().join("nowhere/track.bl4");
    assert!(matches!(refusal(&lost), SaveError::Disk { .. }));
    assert!(fs::read(&path).unwrap() == *DEMO && document.is_modified());
    assert_eq!(names_in(folder.path()), ["track.bl4"]);
}

#[test]
fn work_reports_its_progress_and_can_be_cancelled() {
    let (folder, path, mut document) = opened();
    let progress = Progress::default();
    Document::open(&path, &progress).unwrap();
    assert_eq!((progress.fraction(), &*progress.stage()), (1.0, "Done"));
    progress.clone().cancel();
    let error = Document::open(&path, &progress).unwrap_err();
    assert!(matches!(error.cause, OpenCause::Cancelled));
    let job = document.prepare_save(&path);
    let result = job.run(Overwrite::Always, &progress);
    assert!(matches!(result, Err(SaveError::Cancelled)));
    assert_eq!(names_in(folder.path()), ["track.bl4"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn permissions_are_kept_and_a_new_file_gets_ordinary_ones() {
        let (folder, path, mut document) = opened();
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        let ordinary = mode(&path);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o751)).unwrap();
        let saved = save(&mut document, &path).unwrap();
        assert_eq!((mode(&path), mode(saved.backup().unwrap())), (0o751, 0o751));
        let new = folder.path().join("new.bl4");
        save(&mut document, &new).unwrap();
        assert_eq!(mode(&new), ordinary);
    }

    #[test]
    fn a_link_stays_and_its_target_is_replaced() {
        let (folder, path, _) = opened();
        let [link, dangling] = ["link.bl4", "dangling.bl4"].map(|name| folder.path().join(name));
        symlink("track.bl4", &link).unwrap();
        symlink("later.bl4", &dangling).unwrap();
        let mut document = open(&link);
        document.edit(&lift(0, 1.0)).unwrap();
        for (link, target) in [(link, path), (dangling, folder.path().join("later.bl4"))] {
            save(&mut document, &link).unwrap();
            assert!(link.is_symlink() && fs::read(target).unwrap() == bytes(&document));
        }
    }

    #[test]
    fn a_pipe_is_refused_without_waiting_for_its_other_end() {
        let (folder, _, mut document) = opened();
        let pipe = folder.path().join("pipe.bl4");
        let made = std::process::Command::new("mkfifo").arg(&pipe).status();
        assert!(made.unwrap().success());
        let error = Document::open(&pipe, &Progress::default()).unwrap_err();
        assert!(matches!(error.cause, OpenCause::Special));
        let result = save(&mut document, &pipe);
        assert!(matches!(result, Err(SaveError::NotAFile { .. })));
    }
}

#[test]
fn a_new_track_keeps_the_work_that_it_replaces() {
    let (_folder, path, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    save(&mut document, &path).unwrap();
    let mut new = Document::from_template(Template::Empty, "bl4").unwrap();
    let saved = save(&mut new, &path).unwrap();
    assert!(fs::read(saved.backup().unwrap()).unwrap() == bytes(&document));
}
