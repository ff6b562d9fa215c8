//! Getting unsaved work back.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, SystemTime},
};

use chicane_document::{Abandoned, Journal, JournalError};

use super::*;

/// A journal of version 1, made from a track of one triangle. Never make it again.
const VERSION_1: &[u8] = include_bytes!("version-1.journal");

fn only(folder: &Path) -> Abandoned {
    let mut found = Abandoned::find(folder);
    assert_eq!(found.len(), 1);
    found.remove(0)
}

fn only_file(folder: &Path) -> PathBuf {
    let names = names_in(folder);
    assert_eq!(names.len(), 1);
    folder.join(&names[0])
}

/// Makes an edit and waits until the journal has it on disk.
fn work(document: &mut Document, journal: &mut Journal, edit: &Edit) {
    document.edit(edit).unwrap();
    journal.record(document);
    journal.flush();
}

#[test]
fn there_is_a_file_only_while_something_is_unsaved() {
    let (folder, path, mut document) = opened();
    let recovery = folder.path().join("home/recovery");
    let mut journal = Journal::start(&recovery, &document);
    let mut files = |document: &Document| {
        journal.record(document);
        journal.flush();
        names_in(&recovery).len()
    };
    document.extend_gesture(&lift(0, 1.0)).unwrap();
    assert_eq!(files(&document), 0);
    document.finish_gesture();
    assert_eq!(files(&document), 1);
    save(&mut document, &path).unwrap();
    assert_eq!(files(&document), 0);
    document.undo();
    assert_eq!(files(&document), 1);
    journal.discard();
    assert!(names_in(&recovery).is_empty());
}

#[test]
fn work_comes_back_with_its_history() {
    let ((_folder, path, mut document), recovery) = (opened(), tempfile::tempdir().unwrap());
    let mut journal = Journal::start(recovery.path(), &document);
    work(&mut document, &mut journal, &lift(0, 1.0));
    save(&mut document, &path).unwrap();
    work(&mut document, &mut journal, &lift(1, 1.0));
    // Between two frames, one step takes the place of another.
    document.undo();
    work(&mut document, &mut journal, &lift(2, 1.0));
    work(&mut document, &mut journal, &lift(3, 1.0));
    document.undo();
    journal.record(&document);
    drop(journal);

    let found = only(recovery.path());
    assert_eq!((found.name(), found.steps()), ("track.bl4", 1));
    let mut recovered = found.recover().unwrap();
    assert_eq!(
        (found.path(), recovered.path()),
        (Some(&*path), Some(&*path))
    );
    assert!(recovered.is_modified() && bytes(&recovered) == bytes(&document));
    assert_eq!(labels(&recovered), labels(&document));
    for position in [3, 0, 1] {
        recovered.jump_to(position);
        document.jump_to(position);
        assert!(bytes(&recovered) == bytes(&document));
        assert_eq!(recovered.is_modified(), position != 1);
    }
    save(&mut recovered, &path).unwrap();
    found.discard();
    assert!(names_in(recovery.path()).is_empty());
}

#[test]
fn recovery_needs_nothing_of_the_file_on_disk() {
    let ((_folder, path, mut document), recovery) = (opened(), tempfile::tempdir().unwrap());
    document.edit(&lift(0, 1.0)).unwrap();
    drop(Journal::start(recovery.path(), &document));
    fs::write(&path, demo_with(&[lift(1, 1.0)])).unwrap();
    let mut recovered = only(recovery.path()).recover().unwrap();
    assert_eq!(recovered.history().saved_position(), None);
    let result = save(&mut recovered, &path);
    assert!(matches!(result, Err(SaveError::ChangedOnDisk)));

    fs::remove_file(&path).unwrap();
    let mut recovered = only(recovery.path()).recover().unwrap();
    save(&mut recovered, &path).unwrap();
    assert!(fs::read(&path).unwrap() == bytes(&document));
}

/// The demo template after an edit.
fn untitled_with(edit: &Edit) -> Vec<u8> {
    let mut document = Document::from_template(Template::Demo, "bl4").unwrap();
    document.edit(edit).unwrap();
    bytes(&document)
}

#[test]
fn untitled_work_survives_a_panic_in_mid_gesture_and_then_another_crash() {
    let recovery = tempfile::tempdir().unwrap();
    let folder = recovery.path().to_owned();
    let editor = std::thread::spawn(move || {
        let mut document = Document::from_template(Template::Demo, "bl4").unwrap();
        let mut journal = Journal::start(&folder, &document);
        document.edit(&lift(0, 1.0)).unwrap();
        document.extend_gesture(&lift(0, 9.0)).unwrap();
        journal.record(&document);
        panic!("a bug in the editor");
    });
    assert!(editor.join().is_err());
    let expected = untitled_with(&lift(0, 1.0));
    for _ in 0..2 {
        let found = only(recovery.path());
        assert_eq!((found.name(), found.path()), ("Demo circuit", None));
        let recovered = found.recover().unwrap();
        assert!(bytes(&recovered) == expected);
        let mut journal = Journal::start(recovery.path(), &recovered);
        journal.flush();
        found.discard();
    }
}

/// It runs itself a second time, as the editor to be killed.
#[test]
fn a_killed_editor_gives_up_its_lock_and_its_work() {
    const FOLDER: &str = "CHICANE_TEST_RECOVERY";
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut document = Document::from_template(Template::Demo, "bl4").unwrap();
        let mut journal = Journal::start(folder.as_ref(), &document);
        work(&mut document, &mut journal, &lift(0, 1.0));
        eprintln!("working");
        std::io::stdin().lines().next();
        return;
    }
    let recovery = tempfile::tempdir().unwrap();
    let mut editor = Command::new(std::env::current_exe().unwrap())
        .args(["a_killed_editor_gives_up", "--nocapture"])
        .env(FOLDER, recovery.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(editor.stderr.take().unwrap()).lines().next();
    let found_while_alive = Abandoned::find(recovery.path()).len();
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert_eq!(
        (&*said.unwrap().unwrap(), found_while_alive),
        ("working", 0)
    );
    let recovered = only(recovery.path()).recover().unwrap();
    assert!(bytes(&recovered) == untitled_with(&lift(0, 1.0)));
}

#[test]
fn reloads_are_part_of_the_recovered_history() {
    let ((_folder, path, mut document), recovery) = (opened(), tempfile::tempdir().unwrap());
    let mut journal = Journal::start(recovery.path(), &document);
    work(&mut document, &mut journal, &lift(0, 1.0));
    let theirs = template(Template::Empty, "bl3");
    fs::write(&path, &theirs).unwrap();
    reload(&mut document);
    journal.record(&document);
    document.undo();
    journal.record(&document);
    drop(journal);
    let mut recovered = only(recovery.path()).recover().unwrap();
    assert!(bytes(&recovered) == demo_with(&[lift(0, 1.0)]));
    assert!(recovered.redo() && bytes(&recovered) == theirs && !recovered.is_modified());
}

#[test]
fn two_editors_of_one_file_leave_each_other_alone() {
    let ((_folder, path, mut first), recovery) = (opened(), tempfile::tempdir().unwrap());
    let mut second = open(&path);
    let mut journals = [&first, &second].map(|document| Journal::start(recovery.path(), document));
    work(&mut first, &mut journals[0], &lift(0, 1.0));
    work(&mut second, &mut journals[1], &lift(1, 1.0));
    assert!(Abandoned::find(recovery.path()).is_empty());
    let [crashed, mut living] = journals;
    drop(crashed);
    assert!(bytes(&only(recovery.path()).recover().unwrap()) == bytes(&first));
    only(recovery.path()).discard();
    work(&mut second, &mut living, &lift(2, 1.0));
    drop(living);
    assert!(bytes(&only(recovery.path()).recover().unwrap()) == bytes(&second));
}

#[test]
fn a_torn_or_damaged_tail_loses_only_itself() {
    let recovery = tempfile::tempdir().unwrap();
    let mut document = Document::from_template(Template::Empty, "bl3").unwrap();
    let mut journal = Journal::start(recovery.path(), &document);
    let mut states = Vec::new();
    for light in [1, 2] {
        let edit = Edit::set([Id::Vertex(0, 0)], "light", light);
        work(&mut document, &mut journal, &edit);
        let length = only_file(recovery.path()).metadata().unwrap().len();
        states.push((length as usize, bytes(&document)));
    }
    drop(journal);
    let file = only_file(recovery.path());
    let whole = fs::read(&file).unwrap();
    let mut positions = Vec::new();
    for at in states[0].0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x80;
        for journal in [&whole[..at], &damaged] {
            fs::write(&file, journal).unwrap();
            let recovered = only(recovery.path()).recover().unwrap();
            let position = recovered.history().position();
            assert!(bytes(&recovered) == states[position - 1].1);
            positions.push(position);
        }
    }
    assert!(positions.is_sorted());
    positions.dedup();
    assert_eq!(positions, [1, 2]);
}

#[test]
fn stray_files_stop_nothing_and_the_newest_work_comes_first() {
    let ((_folder, _, mut document), recovery) = (opened(), tempfile::tempdir().unwrap());
    let named = |name| recovery.path().join(name);
    fs::create_dir(named("folder.journal")).unwrap();
    fs::write(named("empty.journal"), "").unwrap();
    fs::write(named("junk.journal"), [0xFF; 999]).unwrap();
    fs::write(named("torn.journal"), &VERSION_1[..999]).unwrap();
    fs::write(named("notes.txt"), "mine").unwrap();
    fs::write(named("old.journal"), VERSION_1).unwrap();
    let old = fs::File::options().write(true).open(named("old.journal"));
    let yesterday = SystemTime::now() - Duration::from_secs(86_400);
    old.unwrap().set_modified(yesterday).unwrap();

    document.edit(&lift(0, 1.0)).unwrap();
    drop(Journal::start(recovery.path(), &document));
    let found = Abandoned::find(recovery.path());
    let names: Vec<_> = found.iter().map(Abandoned::name).collect();
    assert_eq!(names, ["track.bl4", "ramp.bl3"]);
    assert_eq!(names_in(recovery.path()).len(), 7);
}

#[test]
fn a_failing_disk_is_reported_and_tried_again() {
    let (folder, _, mut document) = opened();
    let recovery = folder.path().join("recovery");
    fs::write(&recovery, "a file is in the way").unwrap();
    let mut journal = Journal::start(&recovery, &document);
    work(&mut document, &mut journal, &lift(0, 1.0));
    assert!(matches!(
        journal.take_error(),
        Some(JournalError::Write { .. })
    ));

    // It tries again unasked. The limit only keeps a broken test from hanging.
    fs::remove_file(&recovery).unwrap();
    let mut looks = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| !names_in(&recovery).is_empty()));
    journal.flush();

    fs::remove_dir_all(&recovery).unwrap();
    work(&mut document, &mut journal, &lift(1, 1.0));
    assert!(journal.take_error().is_none());
    drop(journal);
    assert!(bytes(&only(&recovery).recover().unwrap()) == bytes(&document));
}

#[test]
fn version_1_still_opens() {
    let recovery = tempfile::tempdir().unwrap();
    fs::write(recovery.path().join("old.journal"), VERSION_1).unwrap();
    let found = only(recovery.path());
    assert!(found.path().unwrap().ends_with("ramp.bl3"));
    let mut recovered = found.recover().unwrap();
    let steps = ["Move vertex:0/2", "Reload from disk", "Move vertex:0/2"];
    assert_eq!(labels(&recovered), steps);
    assert_eq!(recovered.history().position(), 1);
    for (position, format, height) in [(0, "BL3", 0.0), (1, "BL3", 1.5), (3, "BL8", 4.0)] {
        recovered.jump_to(position);
        let scene = recovered.content().read_scene();
        assert_eq!(recovered.extension(), format);
        assert_eq!(scene.sectors[0].positions[2].z, height);
    }
    let (ids, by) = (vec![Id::Vertex(0, 2)], DVec3::Z * 1.5);
    assert_eq!(
        recovered.history().steps()[0].edits(),
        [Edit::Move { ids, by }]
    );
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_in_place() {
    let recovery = tempfile::tempdir().unwrap();
    let mut newer = VERSION_1.to_vec();
    newer[16] = 7;
    fs::write(recovery.path().join("future.journal"), &newer).unwrap();
    let error = only(recovery.path()).recover().unwrap_err().to_string();
    assert!(error.contains("future.journal has version 7"), "{error}");
    only(recovery.path()).discard();
    assert!(fs::read(only_file(recovery.path())).unwrap() == newer);
}
