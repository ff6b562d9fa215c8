//! POD's list of tracks, its menu pictures, and the record of what is installed.

#![no_main]

use std::{fs, sync::LazyLock};

use chicane_demo::Template;
use chicane_fuzz::{Dice, mutate, scratch, target, zipped};
use chicane_install::{Options, Variant, inspect, install, uninstall};
use chicane_pod::Track;

target!(mutate::zip, run);

const LIST: &str = "DATA/binary/Scripts/Circuits.bin";
const PLACES: [(&str, &str); 4] = [
    ("list", LIST),
    ("pictures", "DATA/binary/mimg/ALPHA.img"),
    ("record", "Chicane-backup/installed.ron"),
    ("track", "DATA/binary/CIRCUITS/Alpha.bl4"),
];

static TRACK: LazyLock<Track> =
    LazyLock::new(|| Track::read(&Template::Empty.build(Variant::Bl4).unwrap(), None).unwrap());

fn run(input: &[u8]) {
    let (files, folder) = (zipped::read(input).unwrap_or_default(), scratch());
    let game = folder.path();
    for (name, place) in PLACES {
        fs::create_dir_all(game.join(place).parent().unwrap()).unwrap();
        if let Some(bytes) = files.get(name) {
            fs::write(game.join(place), bytes).unwrap();
        }
    }
    let Ok(found) = inspect(game) else {
        return;
    };
    let mut options = Options::default();
    options.add = Dice::new(input).one_in(2);
    options.name = if options.add { "NEW" } else { "ALPHA" }.into();
    if install(&*TRACK, game, &options).is_ok() && !files.contains_key("record") {
        uninstall(&options.name, game, false).unwrap();
        assert!(fs::read(game.join(LIST)).ok().as_ref() == files.get("list"));
    }
    for track in found.installed {
        uninstall(&track.name, game, true).ok();
    }
}
