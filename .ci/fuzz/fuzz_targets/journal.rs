//! Recovery journals.

#![no_main]

use chicane_document::Abandoned;
use chicane_fuzz::{mutate, scratch, target};

target!(mutate::journal, run);

fn run(input: &[u8]) {
    let folder = scratch();
    std::fs::write(folder.path().join("input.journal"), input).unwrap();
    let found = Abandoned::find(&folder);
    for mut document in found.iter().filter_map(|it| it.recover().ok()) {
        let mut scene = document.content().read_scene();
        for position in [0, usize::MAX] {
            document.jump_to(position);
            let changes = document.take_changes();
            document.content().refresh(&mut scene, changes);
        }
    }
}
