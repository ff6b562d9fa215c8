//! Histories saved as mod files, opened again, and typed by people.

use chicane_document::{Abandoned, Journal, MAX_MOD_BYTES, OpenCause, OpenError};
use chicane_scene::{Area, hash};

use super::*;

const LIFT: &str = r#"Move(ids: ["prop:0"], by: (0, 0, 1))"#;

/// A mod of `track.bl4`. Its edits start on line 2.
pub fn typed(edits: &str) -> String {
    let base = format!(r#"(file: "track.bl4", hash: "{}")"#, hash(&DEMO));
    format!("Mod(version: 1, base: {base}, edits: [\n{edits}\n])")
}

/// A folder that holds the demo circuit and a mod of it, and the mod's path.
pub fn with_mod(edits: &str) -> (TempDir, PathBuf) {
    let folder = opened().0;
    let path = folder.path().join("a.mod.ron");
    fs::write(&path, typed(edits)).unwrap();
    (folder, path)
}

pub fn refusal(path: &Path) -> OpenError {
    Document::open(path, &Progress::default()).unwrap_err()
}

pub fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_history_comes_back_step_by_step() {
    let (folder, _, mut document) = opened();
    let point = document.content().read_scene().sectors[0].positions[0];
    let area = Area::around(point, 30.0);
    document.replace_gesture(&lift(0, 9.0)).unwrap();
    document.replace_gesture(&lift(0, 0.1)).unwrap();
    document.finish_gesture();
    for height in [1.0 / 3.0, 0.0, 0.7] {
        let dab = Edit::Raise { area, height };
        document.extend_gesture(&dab).unwrap();
    }
    document.edit(&lift(1, 1.0)).unwrap();
    document.undo();
    let path = folder.path().join("hill.mod.ron");
    let saved = save(&mut document, &path).unwrap();
    assert_eq!(saved.needs(), Some("Whoever opens it needs track.bl4"));
    assert!(document.path() == Some(&path) && !document.is_modified());
    let written = text(&path);
    let line = "\n        Move(ids: [\"prop:0\"], by: (0.0, 0.0, 0.1)),\n        All([\n";
    assert!(written.contains(line), "{written}");
    assert_eq!(written.matches("\n            Raise(").count(), 2);

    let mut again = open(&path);
    assert_eq!(labels(&again), ["Move prop:0", "Raise the ground"]);
    assert!(again.path() == Some(&path) && !again.is_modified());
    for position in [0, 1, 2] {
        again.jump_to(position);
        document.jump_to(position);
        assert!(bytes(&again) == bytes(&document));
    }
    let track = folder.path().join("hill.bl4");
    save(&mut again, &track).unwrap();
    assert!(fs::read(track).unwrap() == bytes(&document));
}

#[test]
fn a_copy_as_a_mod_leaves_the_document_as_it_was() {
    let (folder, track, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    let mut copy = |path: &Path| {
        let job = document.prepare_mod(path);
        let saved = job.run(Overwrite::IfUnchanged, &Progress::default());
        saved.map(|saved| document.mark_saved(saved))
    };
    let path = folder.path().join("a.mod.ron");
    copy(&path).unwrap();
    assert!(matches!(copy(&track), Err(SaveError::NotAModName { .. })));
    assert!(document.path() == Some(&track) && document.is_modified());
    assert!(bytes(&open(&path)) == bytes(&document));
}

#[test]
fn the_base_is_the_track_as_opened_even_after_it_was_saved_over() {
    let (folder, track, mut document) = opened();
    let path = folder.path().join("a.mod.ron");
    // The second time, the one ordinary backup holds an older track.
    for backup in ["track.bl4.orig", "track.bl4.HASH.orig"] {
        let backup = backup.replace("HASH", &hash(&bytes(&document))[..8]);
        document.edit(&lift(0, 1.0)).unwrap();
        save(&mut document, &track).unwrap();
        let saved = save(&mut document, &path).unwrap();
        assert!(saved.needs().unwrap().contains(&backup), "{saved:?}");
        let again = open(&path);
        assert!(bytes(&again) == bytes(&document) && labels(&again).len() == 1);
        document = open(&track);
    }
}

#[test]
fn a_reloaded_track_becomes_the_base() {
    let (folder, track, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    fs::write(&track, demo_with(&[lift(1, 1.0)])).unwrap();
    reload(&mut document);
    document.edit(&lift(2, 1.0)).unwrap();
    let path = folder.path().join("a.mod.ron");
    for (position, label) in [(3, "Move prop:2"), (1, "Move prop:0")] {
        document.jump_to(position);
        let saved = save(&mut document, &path).unwrap();
        assert_eq!(saved.warning().is_some(), position == 3);
        let again = open(&path);
        assert!(bytes(&again) == bytes(&document) && labels(&again) == [label]);
    }
}

#[test]
fn a_template_is_written_beside_its_mod() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mod.ron");
    let mut document = Document::from_template(Template::Demo, "BL3").unwrap();
    document.edit(&lift(0, 1.0)).unwrap();
    let saved = save(&mut document, &path).unwrap();
    assert!(saved.needs().unwrap().ends_with("needs Demo circuit.BL3"));
    assert!(bytes(&open(&path)) == bytes(&document));
    assert_eq!(names_in(folder.path()), ["Demo circuit.BL3", "a.mod.ron"]);
}

#[test]
fn a_base_outlasts_every_save_over_it() {
    let (folder, track, mut document) = opened();
    document.edit(&lift(0, 1.0)).unwrap();
    save(&mut document, &track).unwrap();
    let (mut document, path) = (open(&track), folder.path().join("a.mod.ron"));
    document.edit(&lift(1, 1.0)).unwrap();
    let job = document.prepare_mod(&path);
    job.run(Overwrite::IfUnchanged, &Progress::default())
        .unwrap();
    assert!(save(&mut document, &track).unwrap().backup().is_some());
    assert!(bytes(&open(&path)) == bytes(&document));

    document.edit(&lift(2, 1.0)).unwrap();
    assert_eq!(save(&mut document, &track).unwrap().backup(), None);
}

#[test]
fn saving_leaves_a_base_with_no_hash_and_a_newer_mod_alone() {
    let (_folder, path) = with_mod("");
    let any = "Mod(version: 1, base: ( // any copy\n file: \"track.bl4\"), edits: [\n])";
    fs::write(&path, any).unwrap();
    let mut document = open(&path);
    document.edit(&lift(0, 1.0)).unwrap();
    save(&mut document, &path).unwrap();
    assert!(text(&path).contains("// any copy") && !text(&path).contains("hash"));

    let (newer, words) = (path.with_file_name("b.mod.ron"), "Mod(version: 2)");
    fs::write(&newer, words).unwrap();
    assert!(matches!(
        save(&mut document, &newer),
        Err(SaveError::Newer { .. })
    ));
    assert_eq!(text(&newer), words);
}

#[test]
fn a_mod_with_no_hash_starts_from_what_an_install_replaced() {
    let ((folder, track, _), elsewhere) = (opened(), tempfile::tempdir().unwrap());
    fs::rename(&track, folder.path().join("TRACK.BL4.0123.orig")).unwrap();
    let installed = demo_with(&[lift(0, 1.0)]);
    fs::write(&track, &installed).unwrap();
    let path = elsewhere.path().join("a.mod.ron");
    fs::write(&path, typed(LIFT).replace(&hash(&DEMO), "")).unwrap();
    let document = open_with(&path, |it| it.folders.push(folder.path().into()));
    assert!(bytes(&document) == installed);
}

#[test]
fn a_wrong_base_is_named_and_used_only_on_request() {
    let (folder, path) = with_mod(LIFT);
    let (right, wrong) = (demo_with(&[lift(1, 1.0)]), demo_with(&[lift(2, 1.0)]));
    fs::write(&path, typed(LIFT).replace(&hash(&DEMO), &hash(&right))).unwrap();
    fs::remove_file(folder.path().join("track.bl4")).unwrap();
    assert!(matches!(refusal(&path).cause, OpenCause::MissingBase(_)));

    let track = folder.path().join("TRACK.BL4");
    fs::write(&track, &wrong).unwrap();
    let OpenCause::WrongBase { expected, found } = refusal(&path).cause else {
        panic!("the base was taken");
    };
    assert!(expected.contains(&hash(&right)[..8]) && found.contains(&hash(&wrong)[..8]));
    let mut forced = open_with(&path, |it| it.any_base = true);
    fs::write(&path, text(&path).replace("0, 1))", "0, 2))")).unwrap();
    reload(&mut forced);
    assert!(bytes(&forced) == demo_with(&[lift(2, 1.0), lift(0, 2.0)]));

    let mut document = open(&track);
    let error = document.apply_mod(&path, false).unwrap_err();
    assert!(matches!(error.cause, OpenCause::WrongBase { .. }));
    document.apply_mod(&path, true).unwrap();
    assert!(bytes(&document) == bytes(&forced));

    fs::write(folder.path().join("renamed.bl4"), right).unwrap();
    assert!(bytes(&open(&path)) == demo_with(&[lift(1, 1.0), lift(0, 2.0)]));
}

#[test]
fn a_mod_applies_whole_or_not_at_all() {
    let (folder, path) = with_mod(&format!("{LIFT}, {}", LIFT.replace(":0", ":9999")));
    let mut document = open(&folder.path().join("track.bl4"));
    assert!(document.apply_mod(&path, false).is_err());
    assert!(bytes(&document) == *DEMO && labels(&document).is_empty());
}

#[test]
fn a_mistake_has_its_line_and_column() {
    let (_folder, path) = with_mod(LIFT);
    let document = open(&path);
    // The mark is at the place that must be named.
    for (marked, words) in [
        (r#"Move(ids: ["prop:0"] ^by: (0, 0, 1))"#, "comma"),
        (r#"Move(ids: ["prop:0"], ^bye: (0, 0, 1))"#, "`bye`"),
        (r#"  ^Mvoe(ids: [])"#, "`Mvoe`"),
        (r#"Move(ids: ["prop:0"], by: (0, ^x, 1))"#, "float"),
        (
            r#"/* é */ ^Move(ids: ["prop:9999"], by: (0, 0, 1))"#,
            "no prop:9999",
        ),
        (
            "All([All([]), // none\n  All([^Remove(ids: [\"sky\"])])])",
            "",
        ),
        (
            r#"^AddPage(picture: (file: "none.png"))"#,
            "none.png is not beside",
        ),
    ] {
        let marked = typed(&format!("{LIFT},\n{marked}"));
        let before = marked.split_once('^').unwrap().0;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let place = format!(
            "a.mod.ron: line {}, column {column}: ",
            before.split('\n').count()
        );
        fs::write(&path, marked.replace('^', "")).unwrap();
        let reloaded = document.prepare_reload().unwrap().run().err().unwrap();
        for error in [refusal(&path).to_string(), reloaded.to_string()] {
            assert!(
                error.contains(&place) && error.contains(words),
                "{place}\n{error}"
            );
        }
    }
}

#[test]
fn what_is_too_new_too_deep_or_too_large_is_refused() {
    let (_folder, path) = with_mod("");
    let newer = typed("Teleport(to: 3)").replace("version: 1", "author: \"me\", version: 2");
    fs::write(&path, newer).unwrap();
    assert!(matches!(refusal(&path).cause, OpenCause::NewerMod(2)));
    for opening in ["All([", "Follow("] {
        fs::write(&path, typed(&opening.repeat(100_000))).unwrap();
        assert!(refusal(&path).to_string().contains("nested too deeply"));
    }
    let file = fs::File::create(&path).unwrap();
    file.set_len(MAX_MOD_BYTES + 1).unwrap();
    assert!(matches!(refusal(&path).cause, OpenCause::ModTooLarge(_)));
}

#[test]
fn text_reads_as_editors_save_it() {
    let (_folder, path) = with_mod("");
    let text = typed(&format!("// café\n{LIFT}")) + " // the end";
    let wide = format!("\u{feff}{text}");
    for file in [
        wide.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|letter| letter as u8).collect(),
    ] {
        fs::write(&path, file).unwrap();
        assert_eq!(labels(&open(&path)), ["Move prop:0"]);
    }
    let named = typed(r#"Set(ids: ["map"], field: "name", value: "café")"#);
    fs::write(
        &path,
        Vec::from_iter(named.chars().map(|letter| letter as u8)),
    )
    .unwrap();
    assert!(refusal(&path).to_string().contains("not UTF-8"));
}

#[test]
fn each_version_that_is_typed_is_a_step() {
    let (_folder, path) = with_mod(LIFT);
    let mut document = open(&path);
    let mut scene = document.content().read_scene();
    document.extend_gesture(&lift(3, 1.0)).unwrap();
    let second = LIFT.replace(":0", ":1");
    let mut states = vec![demo_with(&[lift(0, 1.0), lift(3, 1.0)])];
    for (edits, expected) in [
        (
            format!("{LIFT}, {second}"),
            vec![lift(0, 1.0), lift(1, 1.0)],
        ),
        (second.clone(), vec![lift(1, 1.0)]),
        (format!("{second}, {second}"), vec![lift(1, 2.0)]),
        (String::new(), vec![]),
    ] {
        fs::write(&path, typed(&edits)).unwrap();
        reload(&mut document);
        states.push(demo_with(&expected));
        assert!(Some(&bytes(&document)) == states.last() && !document.is_modified());
        let changes = document.take_changes();
        document.content().refresh(&mut scene, changes);
        assert!(scene == document.content().read_scene());
    }
    fs::write(&path, typed("// only a comment")).unwrap();
    reload(&mut document);
    assert_eq!(labels(&document).len(), 6);
    for (position, state) in (2..).zip(states) {
        document.jump_to(position);
        save(&mut document, &path).unwrap();
        assert!(document.prepare_reload().unwrap().run().unwrap().is_none());
        assert!(bytes(&open(&path)) == state, "{position}");
    }
}

#[test]
fn another_base_can_be_typed() {
    let (folder, path) = with_mod(LIFT);
    let mut document = open(&path);
    fs::write(folder.path().join("b.bl3"), template(Template::Demo, "bl3")).unwrap();
    let other = format!(r#"(version: 1, base: (file: "b.bl3"), edits: [{LIFT}])"#);
    fs::write(&path, other).unwrap();
    reload(&mut document);
    document.edit(&lift(1, 1.0)).unwrap();
    save(&mut document, &path).unwrap();
    assert!(document.extension() == "BL3" && bytes(&open(&path)) == bytes(&document));
}

#[test]
fn saving_keeps_every_comment() {
    let nothing = LIFT.replace("1))", "0))");
    let kept = format!("  // first\n  {LIFT}, // why\n  {nothing}");
    let noted = LIFT.replace("by:", "// inside\n by:");
    let (_folder, path) = with_mod(&format!("{kept} /* a */,\n  {LIFT},\n  {noted} // last"));
    fs::write(&path, text(&path).replace('\n', "\r\n")).unwrap();
    let (original, mut document) = (text(&path), open(&path));
    save(&mut document, &path).unwrap();
    assert_eq!(text(&path), original);

    document.jump_to(2);
    document.edit(&lift(1, 1.0)).unwrap();
    save(&mut document, &path).unwrap();
    let written = text(&path);
    for part in [&kept, "/* a */", "// inside\n", "// last\n"] {
        assert!(written.contains(&part.replace('\n', "\r\n")), "{written}");
    }
    assert!(bytes(&open(&path)) == demo_with(&[lift(0, 1.0), lift(1, 1.0)]));

    fs::write(&path, &original).unwrap();
    let result = save(&mut document, &path);
    assert!(matches!(result, Err(SaveError::ChangedOnDisk)));
}

#[test]
fn a_list_on_one_line_can_be_added_to() {
    let (_folder, path) = with_mod("");
    for edits in ["", LIFT, &format!("{LIFT},")] {
        fs::write(&path, typed(edits).replace('\n', "")).unwrap();
        let mut document = open(&path);
        document.edit(&lift(1, 1.0)).unwrap();
        save(&mut document, &path).unwrap();
        assert!(bytes(&open(&path)) == bytes(&document));
    }
}

#[test]
fn recovered_work_is_still_a_mod() {
    let ((_folder, path), recovery) = (with_mod(LIFT), tempfile::tempdir().unwrap());
    let mut document = open(&path);
    fs::write(&path, typed(&LIFT.replace(":0", ":1"))).unwrap();
    reload(&mut document);
    document.edit(&lift(2, 0.1)).unwrap();
    drop(Journal::start(recovery.path(), &document));
    let mut recovered = Abandoned::find(recovery.path())[0].recover().unwrap();
    save(&mut recovered, &path).unwrap();
    assert!(bytes(&open(&path)) == demo_with(&[lift(1, 1.0), lift(2, 0.1)]));
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let (folder, track, _) = opened();
    let inner = folder.path().join("shared");
    fs::create_dir(&inner).unwrap();
    let mut names = vec!["../track.bl4", "..\\track.bl4", "x/../../track.bl4"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path(), inner.join("link")).unwrap();
        names.extend(["link/track.bl4", track.to_str().unwrap()]);
    }
    fs::copy(&track, inner.join("track.bl4")).unwrap();
    let path = inner.join("a.mod.ron");
    for name in names.into_iter().map(|name| format!("{name:?}")) {
        for text in [
            typed("").replace("\"track.bl4\"", &name),
            typed(&format!("AddPage(picture: (file: {name}))")),
            typed(&format!("CopyModel(from: (file: {name}), model: 0)")),
        ] {
            fs::write(&path, text).unwrap();
            let error = refusal(&path).to_string();
            assert!(error.contains("outside the mod's folder"), "{error}");
        }
    }
}

#[test]
fn a_mod_that_was_applied_on_a_copy_never_replaces_later_edits() {
    let ((_folder, path), mut document) = (with_mod(LIFT), opened().2);
    let job = document.prepare_apply(&path, false);
    document.edit(&lift(1, 1.0)).unwrap();
    assert!(!document.take_applied(job.run(&Progress::default()).unwrap()));
    assert_eq!(labels(&document), ["Move prop:1"]);
}
