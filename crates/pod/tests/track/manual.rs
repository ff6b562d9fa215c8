//! The manual's tables of fields are the code's. `CHICANE_BLESS=1` writes them.

use std::{env, fs};

use chicane_scene::{Content, Kind};

#[test]
fn the_manual_lists_every_field() {
    let track = crate::common::track();
    let mut tables = String::new();
    for &kind in Kind::ALL
        .iter()
        .filter(|&&kind| !track.fields(kind).is_empty())
    {
        tables += &format!("\n## `{}`\n\n", kind.example());
        tables += "| Field | Known | Meaning |\n|---|---|---|\n";
        for field in track.fields(kind) {
            let access = if field.writable { "" } else { " (read-only)" };
            let known = format!("{:?}", field.certainty).to_lowercase();
            tables += &format!("| `{}`{access} | {known} | {} |\n", field.name, field.help);
        }
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/reference/fields.md"
    );
    let manual = fs::read_to_string(path).unwrap().replace('\r', "");
    let expected = manual.split("\n## ").next().unwrap().to_owned() + &tables;
    if env::var_os("CHICANE_BLESS").is_some() {
        return fs::write(path, expected).unwrap();
    }
    assert!(
        manual == expected,
        "docs/reference/fields.md is stale; run with CHICANE_BLESS=1"
    );
}
