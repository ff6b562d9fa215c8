//! `diff` finds each edit, and no other change.

use super::*;

/// What the text says after some edit options, and each difference as `change id field…`.
#[track_caller]
fn after(options: &str) -> (String, Vec<String>) {
    let folder = Folder::with_demo();
    folder.run(&format!("edit in.bl4 {options} --out out.bl4"));
    let diff = folder.json("diff in.bl4 out.bl4");
    let words = |difference: &Value| {
        let fields = difference["fields"].as_array().unwrap().iter();
        let fields = fields.filter(|_| difference["change"] == "changed");
        let words = [&difference["change"], &difference["id"]].into_iter();
        let words = words.chain(fields.map(|field| &field["field"]));
        Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
    };
    let differences = diff["differences"].as_array().unwrap().iter();
    (
        folder.run("diff in.bl4 out.bl4").out,
        differences.map(words).collect(),
    )
}

#[test]
fn a_track_is_identical_to_itself() {
    assert_eq!(after(""), ("The tracks are identical.\n".into(), vec![]));
}

#[test]
fn a_changed_field_is_named_with_both_values() {
    let (text, found) = after(
        "--set face:0/1 surface 9 --move prop:2,point:reverse/hard/4 0 0 1 \
         --set start:forward/1 position 1,2.5,3 --set times:reverse average_lap 99 \
         --set fog strength 77",
    );
    let expected = [
        "changed face:0/1 surface",
        "changed prop:2 position",
        "changed start:forward/1 position",
        "changed times:reverse average_lap",
        "changed point:reverse/hard/4 position",
        "changed fog strength",
    ];
    assert_eq!(found, expected);
    assert_has(
        &text,
        &["changed start:forward/1: position ", " -> 1,2.5,3\n"],
    );
}

#[test]
fn things_that_are_only_renumbered_do_not_differ() {
    let (text, found) = after("--move-prop 5 0 0 1 --remove prop:1 --add-sound 4 1 2 3");
    assert_eq!(
        found,
        ["removed prop:1", "changed prop:4 position", "added sound:3"]
    );
    assert_has(
        &text,
        &["prop:4 (was prop:5)", "added sound:3: position 1,2,3"],
    );
    let found = after("--insert point:forward/medium/2").1;
    let expected = [
        "added point:forward/medium/3",
        "changed line:forward/medium/0 points",
    ];
    assert_eq!(found[..2], expected);
    assert!(
        found[2..].iter().all(|it| it.ends_with("distances")),
        "{found:?}"
    );
}

#[test]
fn many_differences_are_one_line_unless_all_are_asked_for() {
    let folder = Folder::with_demo();
    folder.run("edit in.bl4 --move prop:2-13 0 3 4 --out out.bl4");
    let text = folder.run("diff in.bl4 out.bl4").out;
    assert_eq!(text, "changed 12 props (2-13): position by up to 5\n");
    assert_eq!(
        folder.run("diff in.bl4 out.bl4 --all").out.lines().count(),
        12
    );
}

#[test]
fn pictures_are_compared_across_variants() {
    let folder = Folder::with_demo();
    folder.run("convert in.bl4 in.bl3");
    let text = folder.run("diff in.bl4 in.bl3").out;
    assert_eq!(
        text,
        "format: BL4 -> BL3\nNo field that both have differs.\n"
    );
    folder.run("edit in.bl4 --export-page 0 a.png");
    folder.run("edit in.bl4 --import-page 1 a.png --out out.bl4");
    for old in ["in.bl4", "in.bl3"] {
        let text = folder.run(&format!("diff {old} out.bl4")).out;
        assert_has(&text, &["changed page:1: picture"]);
    }
}

#[test]
fn bytes_that_no_field_holds_are_not_passed_over() {
    let folder = Folder::with_demo();
    let padded = recoded(TRACK_KEY, |stream| *stream.last_mut().unwrap() ^= 1);
    folder.write("out.bl4", &padded);
    let text = folder.run("diff in.bl4 out.bl4").out;
    assert_eq!(text, "No field differs, but other bytes do.\n");
}
