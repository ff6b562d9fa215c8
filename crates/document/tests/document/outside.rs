//! Changes that another program makes to the open file.

use std::{sync::mpsc, time::Duration};

use chicane_document::Watcher;
use chicane_scene::Area;

use super::*;

#[test]
fn our_own_file_is_no_news_and_half_a_file_is_an_error() {
    let (_folder, path, mut document) = opened();
    let look = |document: &Document| document.prepare_reload().unwrap().run();
    assert!(look(&document).unwrap().is_none());
    document.edit(&lift(0, 1.0)).unwrap();
    save(&mut document, &path).unwrap();
    assert!(look(&document).unwrap().is_none());
    fs::write(&path, &DEMO[..DEMO.len() / 2]).unwrap();
    assert!(look(&document).is_err());
    fs::remove_file(&path).unwrap();
    assert!(look(&document).is_err());
}

#[test]
fn unsaved_edits_are_an_undo_away_whatever_the_file_became() {
    let point = opened().2.content().read_scene().sectors[0].positions[0];
    let (area, edge) = (Area::around(point, 40.0), 2.0);
    let longer = demo_with(&[Edit::Subdivide { area, edge }]);
    assert!(longer.len() > DEMO.len());
    for theirs in [
        demo_with(&[lift(1, 1.0)]),
        longer,
        template(Template::Empty, "bl4"),
        template(Template::Empty, "bl3"),
        template(Template::Empty, "bl9"),
    ] {
        let (_folder, path, mut document) = opened();
        let mut scene = document.content().read_scene();
        document.extend_gesture(&lift(0, 1.0)).unwrap();
        let ours = bytes(&document);
        fs::write(&path, &theirs).unwrap();
        reload(&mut document);
        assert_eq!(labels(&document), ["Move prop:0", "Reload from disk"]);
        for (position, expected) in [(2, &theirs), (1, &ours), (0, &*DEMO), (2, &theirs)] {
            document.jump_to(position);
            assert!(bytes(&document) == *expected);
            assert_eq!(document.is_modified(), position != 2);
            let changes = document.take_changes();
            document.content().refresh(&mut scene, changes);
            assert!(scene == document.content().read_scene());
        }
        save(&mut document, &path).unwrap();
    }
}

#[test]
fn a_small_outside_change_touches_only_what_changed() {
    let (_folder, path, mut document) = opened();
    fs::write(&path, demo_with(&[lift(1, 1.0)])).unwrap();
    reload(&mut document);
    let changes = document.take_changes();
    assert!(!changes.everything && changes.sectors.is_empty());
    assert_eq!(changes.props, [1].into());
}

#[test]
fn a_file_that_caught_up_with_the_document_makes_no_step() {
    let (_folder, path, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    fs::write(&path, bytes(&document)).unwrap();
    reload(&mut document);
    assert!(labels(&document) == ["Move prop:0"] && !document.is_modified());
}

#[test]
fn our_own_save_seen_too_early_does_not_undo_later_edits() {
    let (_folder, path, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    let job = document.prepare_save(&path);
    let saved = job.run(Overwrite::Always, &Progress::default()).unwrap();
    let outside = document.prepare_reload().unwrap().run().unwrap().unwrap();
    document.mark_saved(saved);
    document.edit(&lift(1, 1.0)).unwrap();
    assert!(document.is_stale(&outside));
    document.take_outside(outside);
    assert_eq!(labels(&document), ["Move prop:0", "Move prop:1"]);
}

/// Only a broken watcher waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn watch(path: &Path) -> (Watcher, mpsc::Receiver<()>) {
    let (sender, calls) = mpsc::channel();
    let watcher = Watcher::new(path, move || sender.send(()).unwrap_or_default());
    (watcher.unwrap(), calls)
}

#[test]
fn the_watcher_sees_renames_and_then_writes_in_place() {
    let (folder, path, _) = opened();
    let (watcher, calls) = watch(&path);
    let new = folder.path().join("new");
    for _ in 0..2 {
        fs::write(&new, "renamed").unwrap();
        fs::rename(&new, &path).unwrap();
        calls.recv_timeout(PATIENCE).unwrap();
    }
    fs::write(&path, "in place").unwrap();
    calls.recv_timeout(PATIENCE).unwrap();
    drop(watcher);
    while calls.recv_timeout(PATIENCE).is_ok() {}
    assert_eq!(calls.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    assert!(Watcher::new(&folder.path().join("nowhere/track.bl4"), || {}).is_err());
}

/// Other systems may report writes from just before the watch began.
#[cfg(target_os = "linux")]
#[test]
fn the_watcher_ignores_reads_and_neighbours() {
    let (folder, path, _) = opened();
    let neighbour = folder.path().join("neighbour.bl4");
    let ((_watcher, calls), (_other, neighbour_calls)) = (watch(&path), watch(&neighbour));
    // The second round outlasts any call that the first could have caused.
    for _ in 0..2 {
        fs::copy(&path, &neighbour).unwrap();
        neighbour_calls.recv_timeout(PATIENCE).unwrap();
    }
    assert!(calls.try_recv().is_err());
}

#[cfg(unix)]
#[test]
fn the_watcher_follows_a_link_into_another_folder() {
    let ((_folder, path, _), elsewhere) = (opened(), tempfile::tempdir().unwrap());
    let link = elsewhere.path().join("link.bl4");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let (_watcher, calls) = watch(&link);
    fs::write(&path, "changed").unwrap();
    assert_eq!(calls.recv_timeout(PATIENCE), Ok(()));
}
