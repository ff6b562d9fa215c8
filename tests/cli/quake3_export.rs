//! Exports for Quake 3, and what the real engine's server makes of them.

use std::{path::Path, process::Stdio};

use chicane_map::{
    Map,
    source::{Entity, Purpose},
};
use chicane_scene::{Content, DVec3};

use super::*;

#[test]
fn a_leak_is_checked_and_drawn() {
    let folder = Folder::empty();
    folder.run("new open.chicane --template jump");
    folder.run("edit open.chicane --set rules settings 'sealed = true' --out open.chicane");
    let problems = folder.exits(1, "check open.chicane --json").out;
    let leak = &serde_json::from_str::<Value>(&problems).unwrap()[0];
    assert!(leak["rule"] == "leak" && leak["path"].as_array().unwrap().len() >= 2);
    let messages = folder.run("convert open.chicane open.map").messages;
    assert_has(&messages, &["warning", "leaks", "open.lin"]);
    assert!(folder.path("open.lin").is_file());
}

fn unpacked(path: &str) -> PathBuf {
    let root = std::env::var_os("CHICANE_QUAKE3").expect("CHICANE_QUAKE3 is not set");
    Path::new(&root).join(path)
}

/// Exports `NAME.chicane`, and returns what the server prints as it loads it. No socket is opened.
fn serve(folder: &Folder, name: &str) -> String {
    folder.write("game/test/default.cfg", b"// empty\n");
    folder.run(&format!("convert {name}.chicane game/test/{name}.pk3"));
    for entry in fs::read_dir(unpacked("usr/lib/ioquake3/baseq3")).unwrap() {
        let entry = entry.unwrap();
        if entry.file_name().to_string_lossy().starts_with("qagame") {
            fs::copy(
                entry.path(),
                folder.path("game/test").join(entry.file_name()),
            )
            .unwrap();
        }
    }
    let mut server = std::process::Command::new("timeout");
    server.arg("60").arg(unpacked("usr/lib/ioquake3/ioq3ded"));
    server
        .args(["+set", "fs_basepath"])
        .arg(folder.path("game"));
    server
        .args(["+set", "fs_homepath"])
        .arg(folder.path("home"));
    let line = format!(
        "+set com_basegame test +set dedicated 1 +set net_enabled 0 +set vm_game 0 +set sv_pure 0 \
         +set bot_enable 0 +map {name} +wait 20 +entitylist +status +quit"
    );
    let output = server
        .args(line.split(' '))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_has(&printed, &[&format!("map: {name}")]);
    printed
}

/// Puts a pickup in the ground at each place, and one clear above it. The game complains of just the first.
fn probe(folder: &Folder, name: &str, places: &[DVec3]) -> String {
    let file = format!("{name}.chicane");
    let mut source = Map::of(folder.open(&file).content())
        .unwrap()
        .source()
        .clone();
    let unit = 1.0 / 32.0 / source.identity.metres_per_unit;
    for (item, lift) in [("weapon_shotgun", 8.0), ("weapon_railgun", 40.0)] {
        for place in places {
            let (item, amount) = (item.into(), 1.0);
            source.add_entity(Entity {
                position: place + DVec3::Z * lift * unit,
                purpose: Purpose::Bonus { item, amount },
                ..Entity::default()
            });
        }
    }
    folder.write(&file, &Map::new(&source).unwrap().encode());
    let printed = serve(folder, name);
    let stuck =
        ["shotgun", "railgun"].map(|it| printed.matches(&format!("{it} startsolid")).count());
    assert_eq!(stuck, [places.len(), 0], "{printed}");
    printed
}

fn along_the_line(folder: &Folder, file: &str) -> Vec<DVec3> {
    let line = &folder.scene(file).routes[0].line;
    line.iter()
        .copied()
        .step_by(line.len().div_ceil(24))
        .collect()
}

#[test]
#[ignore = "needs ioquake3's server"]
fn the_engine_loads_the_jump_course() {
    let folder = Folder::empty();
    folder.run("new jump.chicane --template jump");
    let printed = serve(&folder, "jump");
    let classes = [
        "info_player_deathmatch",
        "trigger_push",
        "trigger_teleport",
        "trigger_multiple",
    ];
    assert_has(&printed, &classes);
    // Only Urban Terror knows these.
    assert_eq!(
        printed
            .matches("ut_jumpstart doesn't have a spawn function")
            .count(),
        2
    );
    probe(&folder, "jump", &along_the_line(&folder, "jump.chicane"));
}

#[test]
#[ignore = "needs ioquake3's server"]
fn the_engine_loads_the_demo() {
    let folder = Folder::empty();
    folder.run("new demo.chicane --template demo");
    probe(&folder, "demo", &along_the_line(&folder, "demo.chicane"));
}

#[test]
#[ignore = "needs ioquake3's server"]
fn the_engine_loads_a_track_of_tiles() {
    let folder = Folder::empty();
    folder.run("new tiles.chicane --template tiles");
    folder.run("edit tiles.chicane --extend straight --extend straight --close-circuit --out tiles.chicane");
    let printed = probe(&folder, "tiles", &along_the_line(&folder, "tiles.chicane"));
    assert_has(&printed, &["info_player_deathmatch", "ut_jumpstop"]);
}

#[test]
#[ignore = "needs ioquake3's server and OpenArena's maps"]
fn the_engine_loads_an_import_with_a_box_added() {
    let folder = Folder::empty();
    fs::copy(
        unpacked("usr/share/games/openarena/baseoa/pak1-maps.pk3"),
        folder.path("maps.pk3"),
    )
    .unwrap();
    folder.run("convert maps.pk3 house.chicane --map oa_shouse");
    let mut source = Map::of(folder.open("house.chicane").content())
        .unwrap()
        .source()
        .clone();
    let mut spawns = source
        .entities
        .values()
        .filter(|it| it.purpose == Purpose::Spawn);
    let position = spawns.next().unwrap().position;
    let block = chicane_map::source::Block {
        position,
        size: DVec3::splat(24.0),
        ..Default::default()
    };
    source.add_piece(chicane_map::source::Shape::Box(block).into());
    folder.write("house.chicane", &Map::new(&source).unwrap().encode());
    probe(&folder, "house", &[position + DVec3::Z * 24.0]);
}
