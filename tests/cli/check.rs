//! `chicane check`.

use super::*;

const FLOAT: &str = "--move-prop 0 0 0 40";

fn with_broken() -> Folder {
    let folder = Folder::with_demo();
    folder.run(&format!(
        "edit in.bl4 {FLOAT} --move start:forward/2 0 0 5 --out bad.bl4"
    ));
    folder
}

fn problems(printed: &Printed) -> Vec<Value> {
    serde_json::from_str(&printed.out).unwrap()
}

#[test]
fn a_sound_track_has_no_problems() {
    let folder = Folder::with_demo();
    assert_eq!(folder.run("check in.bl4").out, "in.bl4: no problems\n");
    assert_eq!(folder.json("check in.bl4"), json!([]));
}

#[test]
fn an_error_fails_and_comes_first() {
    let folder = with_broken();
    let found = problems(&folder.exits(1, "check in.bl4 bad.bl4 --json"));
    let brief = |it: &Value| json!([it["file"], it["rule"], it["severity"], it["id"]]);
    assert_eq!(
        Vec::from_iter(found.iter().map(brief)),
        [
            json!(["bad.bl4", "start-off-road", "error", "start:forward/2"]),
            json!(["bad.bl4", "prop-off-ground", "warning", "prop:0"]),
        ]
    );
    assert_eq!(found[0]["at"].as_array().unwrap().len(), 3);
    let message = found[0]["message"].as_str().unwrap();
    assert_has(
        &folder.exits(1, "check bad.bl4").out,
        &[message, "1 error, 1 warning"],
    );
}

#[test]
fn a_warning_in_a_mod_does_not_fail() {
    let folder = Folder::with_demo();
    folder.run(&format!("edit in.bl4 {FLOAT} --save-mod up.mod.ron"));
    assert_has(&folder.run("check up.mod.ron").out, &["floats", "0 errors"]);
}

#[test]
fn fixing_saves_a_sound_track_and_leaves_the_input() {
    let folder = with_broken();
    let before = folder.read("bad.bl4");
    let printed = folder.run("check bad.bl4 --fix --out good.bl4");
    assert_has(
        &printed.messages,
        &["Fixed start-off-road", "Fixed prop-off-ground"],
    );
    assert_eq!(folder.json("check good.bl4"), json!([]));
    assert_eq!(folder.read("bad.bl4"), before);
    folder.run("check in.bl4 --fix --out same.bl4");
    assert_eq!(folder.read("same.bl4"), *DEMO);
}

#[test]
fn what_has_no_fix_still_fails() {
    let folder = with_broken();
    folder.run("edit bad.bl4 --move start:reverse/0 9000 0 0 --out bad.bl4");
    let left = problems(&folder.exits(1, "check bad.bl4 --fix --out good.bl4 --json"));
    assert_eq!((left.len(), &left[0]["id"]), (1, &json!("start:reverse/0")));
    assert_eq!(problems(&folder.exits(1, "check good.bl4 --json")), left);
}

#[test]
fn a_file_that_cannot_be_opened_does_not_hide_the_others() {
    let folder = Folder::with_demo();
    folder.refuses("check gone.bl4", &["gone.bl4"]);
    let printed = folder.exits(1, "check gone.bl4 in.bl4");
    assert_has(&printed.messages, &["gone.bl4"]);
    assert_has(&printed.out, &["in.bl4: no problems"]);
}

#[test]
fn a_track_that_is_partly_read_says_so() {
    let folder = Folder::empty();
    folder.write("odd.bl4", &partly_readable());
    assert_eq!(folder.json("check odd.bl4")[0]["rule"], "partly-read");
}

#[test]
fn a_fix_needs_one_track_and_a_place_to_save() {
    let folder = Folder::with_demo();
    for options in ["--fix", "--out a.bl4", "in.bl4 --fix --out a.bl4"] {
        folder.exits(2, &format!("check in.bl4 {options}"));
    }
    assert_eq!(folder.names(), ["in.bl4"]);
}
