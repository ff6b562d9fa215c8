//! Ultimate Stunts: a zip of tracks, `.TRK` files, descriptions, models and pictures.

#![no_main]

use std::sync::LazyLock;

use chicane_fuzz::{Dice, exercise, mutate, stunts, target, zipped};
use chicane_scene::Content;
use chicane_stunts::{Library, Track, import_trk, model::Model, read_sgi};

target!(change, run);

static STOCK: LazyLock<Library> = LazyLock::new(|| Library::new(stunts::files()));

/// The made-up data folder is Rust, so its files enter here instead of as seeds.
fn change(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    if zipped::read(input).is_some() && !dice.one_in(50) {
        return mutate::zip(input, dice);
    }
    let mut files = Vec::from_iter(stunts::files());
    files.push(("input.track".into(), stunts::RING.into()));
    files.push(("input.trk".into(), stunts::stunts_track(&[(5, 5, 0x40)])));
    let is_track = |name: &str| name.starts_with("input");
    let wanted = dice.one_in(2);
    files.retain(|it| is_track(&it.0) == wanted);
    zipped::write(&dice.pick(&files).into_iter().collect())
}

fn run(input: &[u8]) {
    let mut files = zipped::read(input).unwrap_or_default();
    let (track, imported) = (files.remove("input.track"), files.remove("input.trk"));
    for (name, bytes) in &files {
        Model::read(name, bytes).ok();
        read_sgi(bytes).ok();
    }
    let library = match files.is_empty() {
        true => STOCK.clone(),
        false => Library::new(stunts::Files::from_iter(
            stunts::files().into_iter().chain(files),
        )),
    };
    if let Some(file) = imported {
        if let Ok(mut imported) = import_trk(&file, &library) {
            exercise(&mut imported.track, input);
        }
        return;
    }
    let file = track.unwrap_or(stunts::RING.into());
    if let Ok(mut track) = Track::read(&file, &library) {
        assert!(track.encode() == file, "it does not save as it was");
        exercise(&mut track, input);
    }
}
