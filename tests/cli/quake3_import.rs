//! Quake 3's files in every command that opens a map.

use super::*;

pub const YARD: &[u8] = include_bytes!("../fixtures/yard.pk3");
const SOURCE: &[u8] = include_bytes!("../fixtures/yard.map");

pub fn with_yard() -> Folder {
    let folder = Folder::empty();
    folder.write("yard.pk3", YARD);
    folder.write("yard.map", SOURCE);
    folder
}

#[test]
fn both_kinds_are_checked_verified_and_converted() {
    let folder = with_yard();
    for name in ["yard.pk3", "yard.map"] {
        assert_eq!(
            folder.json(&format!("info {name}"))["routes"][0]["name"],
            "Easy"
        );
        folder.run(&format!("verify {name}"));
        folder.run(&format!("convert {name} {name}.gltf"));
    }
    assert_has(&folder.run("check yard.pk3").out, &["no problems"]);
    assert_has(
        &folder.exits(1, "check yard.map").out,
        &["[leak]", "1 error, 0 warnings"],
    );
    let pictures = folder.names().into_iter().filter(|it| it.contains("floor"));
    let pictures = Vec::from_iter(pictures.map(|it| folder.read(&it)));
    assert!(!pictures.is_empty() && pictures.iter().all(|it| it.starts_with(b"\x89PNG")));
}

#[test]
fn options_choose_the_map_and_its_textures() {
    let folder = Folder::empty();
    folder.write("game/q3ut4/yard.pk3", YARD);
    folder.write("yard.map", SOURCE);
    assert_has(
        &folder.run("info yard.map").messages,
        &["placeholder", "textures/yard/floor"],
    );
    for data in ["game", "game/q3ut4", "game/q3ut4/yard.pk3"] {
        assert_eq!(
            folder.run(&format!("info yard.map --data {data}")).messages,
            ""
        );
    }
    folder.run("info game/q3ut4/yard.pk3 --map YARD.bsp");
    folder.refuses(
        "info game/q3ut4/yard.pk3 --map lawn",
        &["no map \"lawn\", only yard"],
    );
    folder.refuses(
        "edit yard.map --data game --out yard.map",
        &["chicane convert"],
    );
}

#[test]
fn a_level_with_an_overlay_and_new_looks_exports_byte_for_byte() {
    let folder = with_yard();
    let options = chicane_document::OpenOptions::default();
    let (_, original) = chicane_document::read_bsp(&folder.path("yard.pk3"), &options).unwrap();
    let overlay = "--add gate 0 0 0 --set route:0 checkpoints entity:12";
    let looks = "--add light 0 0 96 --set material:0 colour '#ffe0c0'";
    folder.run(&format!("edit yard.pk3 {overlay} {looks} --out a.chicane"));
    folder.run("convert a.chicane same.bsp");
    assert!(folder.read("same.bsp") == original);

    folder.run("edit a.chicane --set route:0 stop entity:12 --out a.chicane");
    folder.run("convert a.chicane mended.bsp");
    let routes = folder.json("edit mended.bsp --list routes");
    let stop = routes[0]["stop"].as_str().unwrap().parse().unwrap();
    let position = folder.open("mended.bsp").content().get(stop, "position");
    assert_eq!(position, Some(chicane_scene::DVec3::ZERO.into()));
}

#[test]
fn a_mod_names_its_map_of_a_pk3() {
    let folder = with_yard();
    let options = chicane_document::OpenOptions::default();
    let (_, level) = chicane_document::read_bsp(&folder.path("yard.pk3"), &options).unwrap();
    let maps = ["maps/day.bsp", "maps/night.bsp"].map(|it| (it.to_owned(), level.clone()));
    folder.write(
        "both.pk3",
        &chicane_quake3::pk3::write(&maps.into()).unwrap(),
    );
    folder.run("edit both.pk3 --map night --set route:0 name Late --save-mod a.mod.ron");
    assert_eq!(folder.json("info a.mod.ron")["routes"][0]["name"], "Late");
    folder.run("info a.mod.ron --map NIGHT.bsp");
    folder.run("info a.mod.ron --map day --any-base");
    for command in [
        "info a.mod.ron --map day",
        "edit both.pk3 --map day --apply a.mod.ron --out a.chicane",
    ] {
        assert_has(
            &folder.exits(1, command).messages,
            &["its map night", "its map day"],
        );
    }
}

#[test]
fn a_mod_still_opens_when_it_is_exported_over_its_base() {
    let folder = with_yard();
    for (base, name) in [("yard.pk3", "a.mod.ron"), ("yard.map", "b.mod.ron")] {
        folder.run(&format!("edit {base} --add gate 0 0 0 --save-mod {name}"));
        let hash = || folder.json(&format!("info {name}"))["hash"].clone();
        let before = hash();
        folder.run(&format!("convert {name} {base}"));
        assert_eq!(hash(), before);
    }
    assert_eq!(folder.read("yard.pk3.orig"), YARD);
}

#[test]
fn a_level_is_driven_and_is_walked_in_its_own_units() {
    let folder = with_yard();
    folder.run("drive yard.pk3");
    folder.run(
        "edit yard.pk3 --set map metres_per_unit 0.0625 --set rules gravity 50 --out a.chicane",
    );
    let run = |name: &str| {
        folder
            .run(&format!("drive {name} --on-foot"))
            .out
            .replace(name, "")
    };
    assert_eq!(run("a.chicane"), run("yard.pk3"));
}

#[test]
fn a_level_whose_bsp_was_exchanged_is_neither_walked_nor_exported() {
    let folder = with_yard();
    folder.run("convert yard.pk3 yard/");
    let level = folder.read("yard/files/level.bsp");
    let mut bsp = chicane_quake3::bsp::Bsp::read(&level).unwrap();
    bsp.planes[0].distance += 1.0;
    folder.write("yard/files/level.bsp", &bsp.write());
    for command in ["drive yard --on-foot", "convert yard a.bsp"] {
        folder.refuses(command, &["not the one that was imported"]);
    }
}
