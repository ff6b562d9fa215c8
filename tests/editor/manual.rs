//! The manual's key table comes from the list of commands.

use std::{env, fs, path::Path};

#[test]
fn the_key_table_is_current() {
    const HEADING: &str = "## Commands\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference/keys.md");
    let manual = fs::read_to_string(&path).unwrap().replace('\r', "");
    let current = format!(
        "{}{HEADING}{}",
        manual.split_once(HEADING).unwrap().0,
        chicane_panels::key_table()
    );
    if env::var_os("CHICANE_BLESS").is_some() {
        fs::write(&path, &current).unwrap();
    }
    assert!(
        manual == current,
        "docs/reference/keys.md is stale; run this test with CHICANE_BLESS=1 to write it"
    );
}
