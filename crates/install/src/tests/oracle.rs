//! A game's folder that ubipod writes and reads.

#[path = "../../../../tests/oracle/ubipod.rs"]
mod ubipod;

use std::{env, ffi::OsStr};

use serde_json::{Value, json};

use super::*;

fn ubipod(script: &str, arguments: &[&dyn AsRef<OsStr>]) -> Value {
    ubipod::ask(script, arguments.iter().map(|it| it.as_ref())).remove(0)
}

#[test]
#[ignore = "needs ubipod and the samples"]
fn ubipod_reads_what_is_installed_in_its_folder() {
    let samples = PathBuf::from(env::var_os("CHICANE_SAMPLES").unwrap()).join("pod");
    let eight = Track::read(&fs::read(samples.join("EIGHT.BL4")).unwrap(), None).unwrap();
    for variant in ["BL3", "BL4"] {
        let disk = Disk::holding(&[]);
        let (game, stock) = (disk.game(), samples.join(format!("TINY.{variant}")));
        let mut expected = ubipod("game_folder.py", &[&game, &"--make", &stock]);
        let before = disk.snapshot();

        for (options, file) in [(added("Eight"), "EIGHT"), (named("BETA"), "Beta")] {
            let written = install(&eight, &game, &options).unwrap().written;
            let start = format!("data/BINARY/circuits/{file}.");
            let path = written.iter().find(|it| it.starts_with(&start)).unwrap();
            assert!(path.to_uppercase().ends_with(variant));
            let theirs = ubipod("read_track.py", &[&game.join(path)]);
            assert_eq!(
                theirs["route_file"]["sectors"].as_array().unwrap().len(),
                40
            );
        }
        let found = ubipod("game_folder.py", &[&game]);
        let length = found["tracks"][2]["length"].as_u64().unwrap();
        assert!(length.abs_diff(5470) < 10, "{length}");
        expected["tracks"].as_array_mut().unwrap().push(json!({
            "name": "EIGHT", "lev_name": "Eight",
            "tga_name": "EIGHT.tga", "scotch": "sEIGHT.tga", "scotch_mirror": "mEIGHT.tga",
            "visible": true, "mirror": true, "version": 1, "id": 127,
            "length": length, "laps": 5, "parts": 4,
        }));
        expected["pictures"]["EIGHT"] = expected["pictures"]["Alpha"].clone();
        assert_eq!(found, expected);

        disk.uninstall("eight").unwrap();
        disk.uninstall("beta").unwrap();
        assert_eq!(disk.snapshot(), before);
    }
}
