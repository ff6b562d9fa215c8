//! Nothing is lost to a failure, to another program or to a bad record.

use super::*;
use crate::record::{Lock, RECORD};

/// Runs `work` with these changes to the disk failing, and says whether it got as far as them.
fn failing<T>(steps: Range<usize>, work: impl FnOnce() -> T) -> (T, bool) {
    STEPS.set((0, steps.clone()));
    let result = work();
    (result, STEPS.replace((0, 0..0)).0 > steps.start)
}

/// The track to add lies there unlisted, so it is replaced too.
fn with_stray() -> Disk {
    let disk = Disk::new();
    disk.write("DATA/binary/CIRCUITS/mine.bl4", b"a stray");
    disk
}

#[test]
fn an_install_that_fails_takes_itself_back() {
    for step in 0.. {
        let disk = with_stray();
        let before = disk.snapshot();
        let (result, reached) = failing(step..step + 1, || disk.install(10.0, &added("mine")));
        if result.is_ok() {
            disk.uninstall("mine").unwrap();
        }
        assert_eq!(disk.snapshot(), before, "step {step}");
        if !reached {
            return assert!(step > 15);
        }
    }
}

/// As after a kill, nothing at all is written from some step on.
#[test]
fn work_that_is_cut_off_anywhere_can_be_undone_or_done_again() {
    for step in 0.. {
        let disk = with_stray();
        let before = disk.snapshot();
        let ((), reached) = failing(step..usize::MAX, || {
            disk.install(10.0, &added("mine")).ok();
            disk.install(20.0, &added("mine")).ok();
            disk.uninstall("mine").ok();
        });
        if step % 2 == 0 {
            disk.install(30.0, &added("mine")).unwrap();
            assert_eq!(inspect(&disk.game()).unwrap().listed.len(), 3);
        }
        disk.uninstall("mine").ok();
        assert_eq!(disk.snapshot(), before, "step {step}");
        if !reached {
            return assert!(step > 40);
        }
    }
}

#[test]
fn a_file_that_somebody_changed_is_never_lost() {
    let disk = Disk::new();
    let mut options = named("alpha");
    disk.install(10.0, &options).unwrap();
    disk.write(ALPHA, b"first change");
    disk.refuses("Alpha.bl4 has been changed", || disk.uninstall("alpha"));
    disk.refuses("Alpha.bl4 has been changed", || {
        disk.install(20.0, &options)
    });
    options.force = true;
    assert!(disk.install(20.0, &options).unwrap().warnings[0].contains("Alpha.bl4.changed"));
    disk.write(ALPHA, b"second change");
    uninstall("alpha", &disk.game(), true).unwrap();
    assert_eq!(disk.read(ALPHA), ALPHA.as_bytes());
    assert_eq!(disk.read(&format!("{ALPHA}.changed")), b"first change");
    assert_eq!(disk.read(&format!("{ALPHA}.changed-2")), b"second change");
}

#[test]
fn another_tools_changes_to_the_list_stay() {
    let disk = Disk::new();
    let mut expected = disk.read(LIST);
    disk.install(10.0, &added("mine")).unwrap();
    let mut bytes = disk.read(LIST);
    // The laps of the first track, and of ours.
    for laps in [&mut expected[136], &mut bytes[136]] {
        *laps ^= 1;
    }
    bytes[416] ^= 1;
    disk.write(LIST, &bytes);
    disk.refuses("Circuits.bin has been changed", || disk.uninstall("mine"));
    disk.refuses("Circuits.bin has been changed", || {
        disk.install(10.0, &added("mine"))
    });
    assert_eq!(
        uninstall("mine", &disk.game(), true)
            .unwrap()
            .warnings
            .len(),
        2
    );
    assert_eq!(disk.read(LIST), expected);
}

#[test]
fn a_damaged_backup_is_not_put_back() {
    let disk = Disk::new();
    let backup = &disk.install(10.0, &named("alpha")).unwrap().backups[0];
    disk.write(backup, b"rot");
    disk.refuses("missing or damaged", || disk.uninstall("alpha"));
    assert!(uninstall("alpha", &disk.game(), true).unwrap().warnings[0].contains("left as it is"));
    assert!(disk.read(ALPHA) == track(10.0).encode());
}

#[test]
fn one_chicane_works_at_a_time() {
    let disk = Disk::new();
    let folder = folder::Folder::open(&disk.game()).unwrap();
    let _lock = Lock::take(&folder).unwrap();
    disk.refuses("another Chicane", || disk.install(10.0, &named("alpha")));
}

/// A game with the files that the frozen record speaks of.
fn frozen() -> (Disk, &'static str) {
    let disk = Disk::new();
    let (mut bytes, ours) = (disk.read(LIST), row(["MINE", "", "", "", ""], 127));
    disk.write("Chicane-backup/Circuits.bin.476209ff820bbb2a.orig", &bytes);
    bytes.splice(284..284, ours);
    bytes[0] = 3;
    disk.write(LIST, &bytes);
    disk.write(
        "Chicane-backup/Alpha.bl4.20ff3767bfe006eb.orig",
        ALPHA.as_bytes(),
    );
    disk.write("Chicane-backup/lock", b"");
    for path in [ALPHA, "DATA/binary/New/MINE.IMG"] {
        disk.write(path, b"ours");
    }
    (disk, include_str!("version-1.ron"))
}

#[test]
fn a_record_of_version_1_still_uninstalls() {
    let (disk, record) = frozen();
    disk.write(
        RECORD,
        format!("\u{feff}{}", record.replace('\n', "\r\n")).as_bytes(),
    );
    disk.uninstall("mine").unwrap();
    disk.uninstall("bumpy.bl4").unwrap();
    assert_eq!(disk.snapshot(), Disk::new().snapshot());
}

#[test]
fn a_bad_record_touches_nothing() {
    let (disk, record) = frozen();
    let outside = disk.0.path().join("outside");
    disk.write("../outside/MINE.IMG", b"ours");
    let absolute = outside.to_str().unwrap().replace('\\', "/");
    let mut cases = vec![
        ("version: 1", "version: 2", "newer Chicane"),
        ("tracks:", "tracks", "damaged at 3:"),
        ("DATA/binary/New", "../outside", "outside the game's folder"),
        ("DATA/binary/New", &absolute, "outside the game's folder"),
        (
            "DATA/binary/New",
            "DATA\\\\..\\\\..",
            "outside the game's folder",
        ),
        ("Some(\"", "Some(\"/../../../", "outside the game's folder"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, disk.game().join("link")).unwrap();
        cases.push(("DATA/binary/New", "link", "outside the game's folder"));
    }
    for (old, new, words) in cases {
        disk.write(RECORD, record.replace(old, new).as_bytes());
        disk.refuses(words, || uninstall("mine", &disk.game(), true));
        disk.refuses(words, || disk.install(10.0, &named("beta")));
    }
}
