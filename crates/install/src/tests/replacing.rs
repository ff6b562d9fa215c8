//! Installing over a track, or beside one.

use super::*;

#[test]
fn a_track_replaces_its_namesake_in_any_case_and_the_first_backup_stays() {
    let disk = Disk::new();
    let path = disk.game().join(ALPHA);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let (before, date) = (
        disk.snapshot(),
        path.metadata().unwrap().modified().unwrap(),
    );

    let first = disk.install(10.0, &named("aLPHA")).unwrap();
    assert_eq!(
        (first.written, first.warnings),
        (vec![ALPHA.into()], vec![])
    );
    let second = disk.install(20.0, &named("alpha")).unwrap();
    assert!(second.backups.is_empty() && disk.read(ALPHA) == track(20.0).encode());
    assert_eq!(disk.read(&first.backups[0]), ALPHA.as_bytes());

    disk.uninstall("Alpha").unwrap();
    assert_eq!(disk.snapshot(), before);
    let restored = path.metadata().unwrap();
    assert!(restored.permissions().readonly() && restored.modified().unwrap() == date);
}

#[test]
fn a_track_that_the_game_does_not_list_is_told_so() {
    let disk = Disk::new();
    assert!(
        disk.install(10.0, &named("beta"))
            .unwrap()
            .warnings
            .is_empty()
    );
    for name in ["mine", "spare"] {
        let report = disk.install(10.0, &named(name)).unwrap();
        assert!(report.warnings[0].contains("does not list"));
    }
}

#[test]
fn the_folder_chooses_the_variant() {
    let cases: [(&[&str], Option<Variant>, &[&str]); 5] = [
        (&["A.bl3", "B.BL3", "C.bl4"], None, &["BL3"]),
        (&["A.bl3", "A.bl4"], None, &["BL3", "BL4"]),
        (&["A.bl3", "A.bl4"], Some(Variant::Bl8), &["BL8"]),
        (&["notes.txt"], None, &["BL4"]),
        (&["old/A.bl3"], Some(Variant::Bl6), &["BL6"]),
    ];
    for (files, variant, expected) in cases {
        let disk = Disk::holding(&[]);
        for file in files {
            disk.write(&format!("data/binary/circuits/{file}"), b"a track");
        }
        let before = disk.snapshot();
        let mut options = named("mine");
        options.variant = variant;
        let report = disk.install(10.0, &options).unwrap();
        let format = |path: &String| {
            let hint = Variant::from_extension(folder::split(path).1);
            let track = Track::read(&disk.read(path), hint).unwrap();
            assert!(track.warnings().is_empty());
            track.format()
        };
        assert_eq!(Vec::from_iter(report.written.iter().map(format)), expected);
        let guessed = report
            .warnings
            .iter()
            .any(|it| it.contains("which variant"));
        assert_eq!(guessed, files == ["notes.txt"]);
        disk.uninstall("mine").unwrap();
        assert_eq!(disk.snapshot(), before);
    }
}

#[test]
fn folders_are_made_and_go_with_the_last_track() {
    let disk = Disk::holding(&["PODX3Dfx.exe"]);
    let before = disk.snapshot();
    assert_eq!(inspect(&disk.game()).unwrap().variants, [Variant::Bl4]);
    for name in ["one", "two"] {
        disk.install(10.0, &named(name)).unwrap();
    }
    assert_eq!(inspect(&disk.game()).unwrap().files, ["ONE", "TWO"]);
    disk.uninstall("one").unwrap();
    disk.uninstall("somewhere/Two.bl4").unwrap();
    assert_eq!(disk.snapshot(), before);
}

#[test]
fn a_track_is_found_by_the_file_that_it_came_from() {
    let disk = Disk::new();
    disk.refuses("installed nothing", || disk.uninstall("alpha"));
    for name in ["alpha", "beta"] {
        let mut options = named(name);
        options.source = "My Track.bl4".into();
        disk.install(10.0, &options).unwrap();
    }
    disk.refuses("only ALPHA, BETA", || disk.uninstall("gamma"));
    disk.refuses("more than once", || disk.uninstall("my track.bl4"));
    disk.uninstall("beta").unwrap();
    assert_eq!(disk.uninstall("mods/my track.bl4").unwrap().name, "ALPHA");
}

#[test]
fn a_file_names_the_track_that_came_from_it_and_not_its_namesake() {
    let disk = Disk::new();
    for (name, source) in [("beta", "alpha.bl4"), ("alpha", "other.bl4")] {
        let mut options = named(name);
        options.source = source.into();
        disk.install(10.0, &options).unwrap();
    }
    assert_eq!(disk.uninstall("alpha.bl4").unwrap().name, "BETA");
}

#[test]
fn bad_names_and_folders_are_refused() {
    let disk = Disk::new();
    for name in [
        "",
        "a",
        "ninechars",
        "../up",
        "a b",
        "été",
        "a.b",
        "nul",
        "Com1",
    ] {
        disk.refuses("cannot be a track's name", || {
            disk.install(10.0, &named(name))
        });
    }
    let disk = Disk::holding(&["letter.txt"]);
    disk.refuses("not POD's folder", || disk.install(10.0, &named("mine")));
}
