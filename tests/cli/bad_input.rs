//! Bad files and edits end with status 1, wrong usage with 2, and neither writes anything.

use chicane_document::MAX_FILE_BYTES;

use super::*;

#[test]
fn a_bad_file_is_named_with_its_fault() {
    const CAR_KEY: u32 = 0x0F2E;
    let mut damaged = DEMO.clone();
    damaged[3 * 0x4000 + 100] ^= 1;
    // The first list's count follows the header and two words.
    let absurd = recoded(TRACK_KEY, |stream| stream[56..60].fill(0x7F));
    let folder = Folder::empty();
    for (bytes, fault) in [
        (DEMO[..DEMO.len() - 1].to_vec(), "truncated"),
        (DEMO[..0x8000].to_vec(), "truncated"),
        ([&DEMO, &b"tail"[..]].concat(), "appended"),
        (damaged, "checksum in block 3"),
        (recoded(CAR_KEY, |_| {}), "car file"),
        (Vec::new(), "empty"),
        (absurd, "2139062143"),
        (
            b"just some text, and no track at all".to_vec(),
            "not a POD file",
        ),
    ] {
        folder.write("bad.bl4", &bytes);
        folder.refuses("info bad.bl4", &["bad.bl4", fault]);
        folder.refuses("edit bad.bl4 --out bad.bl4", &["bad.bl4", fault]);
        assert_has(&folder.exits(1, "verify bad.bl4").out, &[fault]);
        assert!(folder.read("bad.bl4") == bytes);
    }
}

#[test]
fn what_is_not_a_file_of_bearable_size_is_refused() {
    let folder = Folder::empty();
    fs::create_dir(folder.path("tracks")).unwrap();
    let sparse = fs::File::create(folder.path("huge.bl4")).unwrap();
    sparse.set_len(MAX_FILE_BYTES + 1).unwrap();
    folder.refuses("info lost.bl4", &["lost.bl4", "no such file"]);
    folder.refuses("info tracks", &["tracks", "folder"]);
    folder.refuses("info huge.bl4", &["huge.bl4", "too large"]);
    folder.write("long.trk", &[0; 20_000]);
    folder.refuses("info long.trk", &["long.trk", "limit of 16 KiB"]);
    for (name, limit) in [
        ("long.obj", "256 MiB"),
        ("long.glb", "256 MiB"),
        ("long.map", "64 MiB"),
    ] {
        let sparse = fs::File::create(folder.path(name)).unwrap();
        sparse.set_len(300 << 20).unwrap();
        folder.refuses(&format!("convert {name} out.chicane"), &[name, limit]);
    }
}

#[test]
fn a_refused_edit_names_the_file_and_the_option() {
    let folder = Folder::with_demo();
    for (option, cause) in [
        ("--move-prop 9999 0 0 1", "no prop:9999"),
        ("--turn-prop 9999 90", "no prop:9999"),
        ("--move-light 9999 0 0 1", "no light:9999"),
        ("--move-sector 9999 0 0 1", "no sector:9999"),
        ("--move-vertex 0 99999 0 0 1", "no vertex:0/99999"),
        ("--face-texture 0 99999 0", "no face:0/99999"),
        ("--face-texture 0 0 999", "page 999"),
        ("--sector-page 0 999", "page 999"),
        ("--light-word 0 999 1", "word 999"),
        ("--global-light 0 4294967296", "32"),
        ("--move-prop 0 70000 0 0", "out of range"),
        ("--move-prop 0 nan 0 0", "NaN"),
        ("--raise 0 0 -5 1", "radius"),
        ("--smooth 0 0 0 5 2", "strength"),
        ("--set prop:0 flavour 1", "position"),
        ("--set face:0/0 surface 256", "0 to 255"),
        (
            "--add-prop teapot 0 0 0",
            "no model \"teapot\"; the track has",
        ),
        ("--add-animation 99 0 0 0", "no clip:99"),
        ("--remove prop:0-9999", "no prop:"),
        ("--remove sky", "sky"),
        ("--insert prop:0", "only after a point or a node"),
        (
            "--import-page 0 lost.png",
            "lost.png: there is no such file",
        ),
        ("--add-page in.bl4", "not a PNG"),
        ("--copy-model in.bl4 99", "99"),
        ("--export-page 99 a.png", "counted from 0"),
        ("--drop prop:9999", "prop:9999"),
    ] {
        let line = format!("edit in.bl4 --move-prop 0 0 0 1 {option} --out in.bl4");
        folder.refuses(&line, &[&format!("in.bl4: {option}: "), cause]);
    }
    assert!(folder.read("in.bl4") == *DEMO);
}

#[test]
fn wrong_usage_is_explained() {
    let folder = Folder::with_demo();
    let deep = format!("edit in.bl4 --edit {} -o x.bl4", "All([".repeat(5000));
    for (line, hint) in [
        ("inof in.bl4", "'info'"),
        ("inof", "'info'"),
        ("--frobnicate", "--frobnicate"),
        ("info", "<FILE>"),
        ("verify", "<PATH>"),
        ("new x.bl4 --template castle", "demo"),
        ("edit in.bl4", "--out"),
        ("edit in.bl4 --move-prop 0 1 2 3", "--out"),
        ("edit in.bl4 --move-prop 0 1 2 3 --fields prop", "--fields"),
        ("edit in.bl4 --list cars", "props"),
        ("edit in.bl4 --move-prop 0 1 2 --out x.bl4", "missing"),
        (
            "edit in.bl4 --turn-prop 0 1 2 --out x.bl4",
            "count the values",
        ),
        ("edit in.bl4 --move-prop -1 1 2 3 -o x.bl4", "I must be"),
        ("edit in.bl4 --move-prop 0 1 two 3 -o x.bl4", "DY must be"),
        ("edit in.bl4 --move car:1 1 2 3 -o x.bl4", "not an id"),
        ("edit in.bl4 --turn-about prop:0 w 0 0 0 9 -o x.bl4", "AXIS"),
        ("edit in.bl4 --edit Paint() -o x.bl4", "PaintLight"),
        ("edit in.bl4 --remove prop:5-3 -o x.bl4", "not a range"),
        ("edit in.bl4 --remove prop:0-4000000000 -o x.bl4", "at most"),
        (
            "edit in.bl4 --copy-to-all-levels up easy -o x.bl4",
            "forward, reverse",
        ),
        (&deep, "nested too deeply"),
    ] {
        let printed = folder.exits(2, line);
        assert_has(&printed.messages, &[hint]);
        assert!(printed.out.is_empty() && printed.messages.len() < 1000);
    }
    assert_eq!(folder.names(), ["in.bl4"]);
}
