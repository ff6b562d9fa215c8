//! `chicane generate`.

use super::*;

fn place(value: &Value) -> [f64; 3] {
    serde_json::from_value(value.clone()).unwrap()
}

fn run_between(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn the_report_has_a_drivable_loop_through_three_hubs() {
    let folder = Folder::empty();
    let printed = folder.run("generate --seed 3 --size 512 --json");
    assert_has(&printed.messages, &["cities", "highway"]);
    let report: Value = serde_json::from_str(&printed.out).unwrap();
    let points = Vec::from_iter(report["loop"].as_array().unwrap().iter().map(place));
    for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
        assert!(run_between(a, b) < 5.1 && (a[2] - b[2]).abs() <= 0.12 * run_between(a, b));
    }
    let cities = report["cities"].as_array().unwrap().iter();
    let hubs = cities.filter(|it| it["hub"] == true);
    let hubs = Vec::from_iter(hubs.map(|it| place(&it["position"])));
    assert_eq!(hubs.len(), 3);
    for hub in hubs {
        assert!(points.iter().any(|&it| run_between(it, hub) < 8.0));
    }
    for stage in ["survey", "cities", "highway", "roads"] {
        assert!(report["stage_seconds"][stage].is_number());
    }
    assert!(folder.names().is_empty());
}

#[test]
fn pins_hold_and_pictures_are_written() {
    let folder = Folder::empty();
    let report = folder.json(
        "generate --profile tiny --pin-crater 250 440 --pin-city 1 170 200 \
         --preview map.png --preview-size 96 --save-height-map heights.png",
    );
    assert_eq!(report["crater"]["position"], json!([250.0, 440.0]));
    assert_eq!(place(&report["cities"][1]["position"])[..2], [170.0, 200.0]);
    assert_eq!(image::open(folder.path("map.png")).unwrap().width(), 96);
    let heights = image::open(folder.path("heights.png")).unwrap();
    assert_eq!(heights.as_luma16().unwrap().dimensions(), (512, 512));

    let again = folder
        .json("generate --profile tiny --seed 9 --height-map heights.png --pin-city 1 170 200");
    let height = |report: &Value| place(&report["cities"][1]["position"])[2];
    assert!((height(&again) - height(&report)).abs() < 0.3);
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let folder = Folder::empty();
    folder.write("typo.ron", b"(sise: 512)");
    folder.write("sea.ron", b"(size: 512, sea: 1)");
    folder.write("text.png", b"no picture");
    for (options, words) in [
        ("--size 100000", &["size", "too large", "8192"][..]),
        ("--size 511", &["size", "too small"]),
        ("--profile typo.ron", &["typo.ron", "sise"]),
        ("--profile none.ron", &["none.ron", "tiny"]),
        ("--height-map text.png", &["text.png", "not a PNG"]),
        ("--pin-crater -5 0", &["crater", "from 0 to 8192"]),
        ("--pin-city 1.5 0 0", &["1.5"]),
        ("--pin-city 1 0 0 --pin-city 1 2 2", &["twice"]),
        ("--preview track.bl4", &["track.bl4", ".png"]),
        ("--out track.bl4", &["track.bl4", ".chicane"]),
        ("--height-map text.png --preview text.png", &["already"]),
    ] {
        folder.refuses(&format!("generate {options}"), words);
    }
    let printed = folder.exits(1, "generate --profile sea.ron --preview map.png");
    assert_has(&printed.messages, &["sea.ron", "all sea"]);
    assert!(!folder.path("map.png").exists());
}

#[test]
fn a_world_is_an_ordinary_map_with_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::empty();
    for threads in ["1", "3"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_chicane"));
        command.args(["generate", "--profile", "tiny", "--out"]);
        command.arg(folder.path(&format!("{threads}.chicane")));
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert!(output.status.success());
    }
    assert!(folder.read("1.chicane") == folder.read("3.chicane"));
    let pieces = folder.json("edit 1.chicane --list pieces");
    assert_eq!(
        (&pieces[0]["kind"], &pieces[0]["land_size"]),
        (&json!("terrain"), &json!(512))
    );
    assert_eq!(pieces[1]["name"], "highway");
    let info = folder.json("info 1.chicane");
    assert_eq!(info["routes"][0]["name"], "circuit");
    folder.run("verify 1.chicane");

    folder.run("edit 1.chicane --raise 256.5 255.5 30 -10 --out dug.chicane");
    assert_ne!(folder.json("info dug.chicane")["hash"], info["hash"]);
    assert_has(
        &folder.run("diff 1.chicane dug.chicane").out,
        &["piece:0", "strokes"],
    );
    let [before, after] = ["1", "dug"].map(|name| {
        folder.run(&format!("convert {name}.chicane {name}.png"));
        let heights = image::open(folder.path(&format!("{name}.png"))).unwrap();
        f64::from(heights.as_luma16().unwrap()[(256, 256)].0[0]) / 65535.0 * 87.5
    });
    assert!((before - after - 10.0).abs() < 0.01);
}
