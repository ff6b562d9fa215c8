//! Tracks that ubipod, an independent library, wrote.

use super::*;

fn samples() -> PathBuf {
    let folder = std::env::var_os("CHICANE_SAMPLES").expect("set CHICANE_SAMPLES");
    std::path::absolute(folder).unwrap().join("pod")
}

fn with_sample(name: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(name, &fs::read(samples().join(name)).unwrap());
    folder
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn every_sample_verifies_and_saves_exactly() {
    let report = Folder::empty().json(&format!("verify '{}'", samples().display()));
    let files = report["files"].as_array().unwrap();
    assert!(files.len() >= 12);
    for file in files {
        let name = file["name"].as_str().unwrap();
        assert!(name.ends_with(file["format"].as_str().unwrap()));
        assert!(file["edits"].as_array().unwrap().len() >= 9, "{file}");
        let folder = with_sample(name);
        folder.run(&format!("edit {name} --out copy-{name}"));
        assert!(folder.read(name) == folder.read(&format!("copy-{name}")));
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_figure_of_eight_is_counted_and_known_under_a_wrong_name() {
    let folder = with_sample("EIGHT.BL3");
    fs::rename(folder.path("EIGHT.BL3"), folder.path("wrong.bl4")).unwrap();
    let info = folder.json("info wrong.bl4");
    let counts = json!({
        "sectors": 40, "faces": 3708, "vertices": 4080, "props": 22, "lights": 5,
        "triangles": 6696, "pages": 7,
    });
    assert_eq!((&info["format"], &info["counts"]), (&json!("BL3"), &counts));
    assert_has(&folder.run("info wrong.bl4").messages, &["warning", "BL3"]);
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn raising_the_road_under_the_bridge_leaves_the_bridge() {
    let folder = with_sample("EIGHT.BL4");
    let before = folder.scene("EIGHT.BL4");
    let highest_moved = |option: &str| {
        folder.run(&format!("edit EIGHT.BL4 {option} --out out.bl4"));
        let after = folder.scene("out.bl4");
        let [old, new] = [&before, &after].map(|scene| scene.sectors.iter());
        let pairs = old
            .zip(new)
            .flat_map(|(old, new)| old.positions.iter().zip(&new.positions));
        let moved = pairs.filter(|(old, new)| old != new);
        moved.map(|(old, _)| old.z).reduce(f64::max).unwrap()
    };
    assert!(highest_moved("--raise-at 1000 -300 23 35 6") < 53.0);
    assert!(highest_moved("--raise 1000 -300 35 6") > 60.0);
}
