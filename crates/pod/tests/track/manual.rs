//! The manual's table of fields is the code's.

use chicane_scene::{Content, Kind};

#[test]
fn the_manual_lists_every_field() {
    let track = crate::common::track();
    let mut table = String::from("| Thing | Field | Known | Meaning |\n|---|---|---|---|\n");
    for &kind in Kind::ALL {
        for field in track.fields(kind) {
            let (thing, name, help) = (kind.name(), field.name, field.help);
            let access = if field.writable { "" } else { " (read-only)" };
            let known = format!("{:?}", field.certainty).to_lowercase();
            table += &format!("| {thing} | `{name}`{access} | {known} | {help} |\n");
        }
    }
    let manual = include_str!("../../../../docs/pod.md").replace('\r', "");
    assert!(
        manual.contains(&format!("{table}\n")),
        "docs/pod.md needs this table:\n\n{table}"
    );
}
