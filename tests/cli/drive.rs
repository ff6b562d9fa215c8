//! `drive` on the command line.

use chicane_map::{
    Map, Source,
    source::{Checkpoint, Entity, Handle, Purpose, Road, Route, Shape},
};
use chicane_scene::{Content, DVec3};

use super::*;

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

/// The rows of a recording: t, x, y, z and speed.
fn recording(folder: &Folder, name: &str) -> Vec<Vec<f64>> {
    let text = text(folder, name);
    assert_eq!(text.lines().next(), Some("t,x,y,z,speed"));
    let row = |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect();
    text.lines().skip(1).map(row).collect()
}

/// Raises the road by 6 at a point, and finds the car that much higher there.
fn rides_over_a_bump(folder: &Folder, track: &str, x: f64, y: f64) {
    let height = |track: &str| {
        folder.run(&format!("drive {track} --record run.csv"));
        let away = |row: &Vec<f64>| (row[1] - x).hypot(row[2] - y);
        let rows = recording(folder, "run.csv").into_iter();
        rows.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap()[3]
    };
    folder.run(&format!("edit {track} --raise {x} {y} 40 6 --out bump.bl4"));
    let rise = height("bump.bl4") - height(track);
    assert!((5.0..6.5).contains(&rise), "{rise}");
}

#[test]
fn laps_are_reported_and_recorded_the_same_each_time() {
    let folder = Folder::with_demo();
    let report = folder.json("drive in.bl4 --laps 2 --record a.csv");
    assert_eq!(
        (&report["finished"], &report["trouble"]),
        (&json!(true), &Value::Null)
    );
    let laps: Vec<f64> = serde_json::from_value(report["lap_seconds"].clone()).unwrap();
    assert!(laps.len() == 2 && laps[1] < laps[0], "{laps:?}");

    let printed = folder.run("drive in.bl4 --laps 2 --record b.csv");
    assert_has(&printed.out, &["in.bl4", "lap 2: ", "finished"]);
    assert!(folder.read("a.csv") == folder.read("b.csv"));
    let rows = recording(&folder, "a.csv");
    assert!(
        (0..)
            .zip(&rows)
            .all(|(n, row)| row[0] == f64::from(n) / 10.0)
    );
    assert!(rows.len() as f64 > 10.0 * (laps[0] + laps[1]));

    folder.run("drive in.bl4 --reverse --record back.csv");
    let way = |rows: &[Vec<f64>]| (rows[30][1] - rows[0][1]).signum();
    assert_eq!(way(&recording(&folder, "back.csv")), -way(&rows));
}

#[test]
fn the_recording_shows_a_bump() {
    let folder = Folder::with_demo();
    let point = folder.scene("in.bl4").routes[0].line[22];
    rides_over_a_bump(&folder, "in.bl4", point.x, point.y);
}

#[test]
fn a_run_that_fails_says_where_and_is_still_plotted() {
    let folder = Folder::with_demo();
    let point = folder.scene("in.bl4").routes[0].line[22];
    let (x, y) = (point.x, point.y);
    folder.run(&format!(
        "edit in.bl4 --raise {x} {y} 40 -200 --out a&b.bl4"
    ));
    let printed = folder.exits(1, "drive a&b.bl4 --against in.bl4 --plot p.svg --json");
    assert_has(&printed.messages, &["a&b.bl4: the car "]);
    let report: Value = serde_json::from_str(&printed.out).unwrap();
    assert_eq!(
        (&report["finished"], &report["lap_seconds"]),
        (&json!(false), &json!([]))
    );
    assert_eq!(report["against"]["finished"], true);
    assert!(
        (report["trouble"]["position"][0].as_f64().unwrap() - x).abs() < 60.0,
        "{report}"
    );
    let words = [
        "a&amp;b.bl4: the car",
        "minus in.bl4",
        "Height (units)",
        "</svg>",
    ];
    assert_has(&text(&folder, "p.svg"), &words);
}

#[test]
fn what_cannot_be_driven_or_written_is_refused() {
    let folder = Folder::with_demo();
    folder.run("new empty.bl4");
    folder.refuses(
        "drive empty.bl4 --record a.csv",
        &["empty.bl4", "no racing line"],
    );
    folder.refuses(
        "drive in.bl4 --against gone.bl4 --plot a.svg",
        &["gone.bl4"],
    );
    folder.refuses(
        "drive in.bl4 --record ./in.bl4",
        &["in.bl4", "already uses"],
    );
    folder.refuses("drive in.bl4 --record a --plot a", &["already uses"]);
    folder.refuses("drive in.bl4 --record no/a.csv", &["cannot save no/a.csv"]);
    folder.refuses("drive in.bl4 --record empty.bl4", &["the name of a track"]);
    assert!(folder.read("in.bl4") == *DEMO);
    for laps in ["0", "-1", "101", "x"] {
        folder.exits(2, &format!("drive in.bl4 --laps {laps}"));
    }
}

/// It holds `in.chicane`: a straight with three gates, a route through all and one through two.
fn with_map() -> Folder {
    let mut source = Source::default();
    let handles = [0.0, 300.0].map(|x| Handle {
        position: DVec3::X * x,
        ..Handle::default()
    });
    source.add_piece(
        Shape::Road(Road {
            handles: handles.into(),
            ..Road::default()
        })
        .into(),
    );
    let [start, middle, stop] = [30.0, 120.0, 250.0].map(|x| {
        let purpose = Purpose::Gate {
            width: 22.0,
            height: 8.0,
        };
        source.add_entity(Entity {
            position: DVec3::X * x,
            purpose,
            ..Entity::default()
        })
    });
    source.add_entity(Entity {
        position: DVec3::X * 10.0,
        ..Entity::default()
    });
    let stage = Checkpoint {
        gate: middle,
        required: true,
        ends_stage: true,
    };
    for (name, stop, checkpoints) in [("Long", stop, vec![stage]), ("Short dash", middle, vec![])] {
        let (name, start, stop) = (name.into(), Some(start), Some(stop));
        source.add_route(Route {
            name,
            start,
            stop,
            checkpoints,
            ..Route::default()
        });
    }
    let folder = Folder::empty();
    folder.write("in.chicane", &Map::new(&source).unwrap().encode());
    folder
}

#[test]
fn a_maps_route_is_chosen_timed_and_recorded_with_its_hash() {
    let folder = with_map();
    let report = folder.json("drive in.chicane --record a.csv");
    assert_eq!(report["hash"], folder.json("info in.chicane")["hash"]);
    assert_eq!(
        (&report["route"], &report["medal"]),
        (&json!("Long"), &json!("finished"))
    );
    assert_eq!(report["stage_seconds"].as_array().unwrap().len(), 2);
    let (table, hash) = (text(&folder, "a.csv"), report["hash"].as_str().unwrap());
    assert_eq!(table.lines().next(), Some("t,x,y,z,speed,hash"));
    assert!(
        table
            .lines()
            .skip(1)
            .all(|row| row.split(',').nth(5) == Some(hash))
    );

    for route in ["route:1", "1", "'short DASH'"] {
        let short = folder.json(&format!("drive in.chicane --route {route}"));
        assert_eq!(short["route_id"], "route:1");
        let times =
            [&short["lap_seconds"][0], &report["stage_seconds"][0]].map(|it| it.as_f64().unwrap());
        assert!((times[0] - times[1]).abs() < 0.01, "{times:?}");
    }
    let printed = folder.run("drive in.chicane --reverse --laps 2");
    assert_has(&printed.out, &["\"Long\"", "stage 2: ", "medal: finished"]);
    assert_has(&printed.messages, &["driven once"]);
    folder.refuses(
        "drive in.chicane --route route:7",
        &["in.chicane", "route:1 \"Short dash\""],
    );
}

#[test]
fn the_authors_time_is_stored_and_then_earned() {
    let folder = with_map();
    let before = folder.read("in.chicane");
    let report = folder.json("drive in.chicane --route 1 --set-author --out set.chicane");
    assert!(folder.read("in.chicane") == before);
    let timing = folder.scene("set.chicane").routes.remove(1).timing.unwrap();
    assert_eq!(timing.medals.author, report["lap_seconds"][0].as_f64());
    folder.run("drive in.chicane --set-author");
    assert_eq!(folder.json("drive in.chicane")["medal"], "author");

    folder.write("in.bl4", &DEMO);
    folder.refuses("drive in.bl4 --set-author", &["in.bl4", "only a map"]);
    folder.exits(2, "drive in.chicane --set-author --reverse");
    folder.exits(2, "drive in.chicane --out other.chicane");
}

#[test]
fn a_missed_gate_is_named_and_sets_no_time_and_other_hashes_draw_a_warning() {
    let folder = with_map();
    folder.run("edit in.chicane --set map name Other --out named.chicane");
    assert_eq!(
        folder
            .run("drive in.chicane --against named.chicane")
            .messages,
        ""
    );
    folder.run("edit in.chicane --move entity:1 0 0 20 --out high.chicane");
    let before = folder.read("high.chicane");
    let printed = folder.exits(
        1,
        "drive high.chicane --against in.chicane --set-author --json",
    );
    assert_has(
        &printed.messages,
        &["different hashes", "missed the gate entity:1"],
    );
    let report: Value = serde_json::from_str(&printed.out).unwrap();
    assert_eq!(
        (&report["trouble"]["gate"], &report["medal"]),
        (&json!("entity:1"), &Value::Null)
    );
    assert!(folder.read("high.chicane") == before);
}

#[test]
fn the_help_says_that_it_is_not_the_games_physics() {
    let help = Folder::empty().run("help drive").out;
    assert_has(&help, &["not POD's physics"]);
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_figure_of_eight_is_lapped_and_the_other_samples_are_refused() {
    let samples = PathBuf::from(std::env::var_os("CHICANE_SAMPLES").unwrap()).join("pod");
    let folder = Folder::empty();
    for entry in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        folder.write(&name, &fs::read(entry.path()).unwrap());
        for way in ["", "--reverse"] {
            let line = format!("drive {name} {way}");
            if name.starts_with("EIGHT") {
                let seconds = folder.json(&line)["lap_seconds"][0].as_f64().unwrap();
                assert!((5470.0 / 50.0..200.0).contains(&seconds), "{seconds}");
            } else {
                assert_has(&folder.exits(1, &line).messages, &["error: ", &name]);
            }
        }
    }
    rides_over_a_bump(&folder, "EIGHT.BL4", 442.0, -699.0);
}

#[test]
fn a_variant_with_no_flags_is_driven_by_its_slopes() {
    let folder = Folder::with_demo();
    folder.run("convert in.bl4 bare.bl7");
    assert_eq!(folder.json("drive bare.bl7")["finished"], true);
}
