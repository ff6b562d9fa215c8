//! `trace`, and `drive --on-foot`.

use std::{env, process};

use chicane_quake3::{bsp::*, pk3};
use chicane_scene::DVec3;

use super::*;

const HEADER: &str = "model start_x start_y start_z end_x end_y end_z mins_x mins_y mins_z maxs_x maxs_y maxs_z mask\n";
const DROP: &str = "0 0 0 128 0 0 0 0 0 0 0 0 0 1\n";

/// A slick cube that reaches this far from the origin.
fn cube(reach: f32) -> Bsp {
    let normal = |side: usize| {
        (DVec3::AXES[side / 2] * [-1.0, 1.0][side % 2] + 0.0)
            .as_vec3()
            .into()
    };
    let (name, brushes) = (Name::default(), Run::from(0..1));
    Bsp {
        shaders: vec![Shader {
            name,
            surface: surface::SLICK,
            contents: contents::SOLID,
        }],
        planes: (0..6)
            .map(|side| Plane {
                normal: normal(side),
                distance: reach,
            })
            .collect(),
        nodes: vec![Node {
            children: [-1; 2],
            ..Node::default()
        }],
        leaves: vec![Leaf {
            brushes,
            ..Leaf::default()
        }],
        leaf_brushes: vec![0],
        models: vec![Model::default()],
        brushes: vec![Brush {
            sides: (0..6).into(),
            shader: 0,
        }],
        sides: (0..6).map(|plane| Side { plane, shader: 0 }).collect(),
        ..Bsp::default()
    }
}

fn with_cube() -> Folder {
    let folder = Folder::empty();
    folder.write("cube.bsp", &cube(64.0).write());
    folder
}

/// Spaces in `table` stand for tabs, and so do those of the result.
#[track_caller]
fn trace(folder: &Folder, status: i32, line: &str, table: &str) -> Printed {
    let mut command = Command::new(PROGRAM);
    command
        .current_dir(&folder.0)
        .arg("trace")
        .args(line.split(' '));
    let output = command
        .write_stdin(table.replace(' ', "\t"))
        .output()
        .unwrap();
    let [out, messages] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{line}\n{messages}");
    assert!(!out.contains(' ') && (status == 0 || out.is_empty()));
    Printed {
        out: out.replace('\t', " "),
        messages,
    }
}

#[test]
fn a_move_is_answered_in_decimals_or_in_bits() {
    let folder = with_cube();
    let row = |line, table| {
        trace(&folder, 0, line, table)
            .out
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    let words = "00000002 00000001 0 0 00000000 00000001";
    let (decimal, bits) = (
        [HEADER, DROP].concat(),
        DROP[1..]
            .replace(" 0", " 00000000")
            .replace("128", "43000000"),
    );
    assert_eq!(
        row("cube.bsp", &decimal),
        format!("0.49902344 0 0 64.125 0 0 1 64 {words}")
    );
    let bits = format!("{HEADER}0{bits}");
    assert_eq!(
        row("cube.bsp --bits", &bits),
        format!("3eff8000 00000000 00000000 42804000 00000000 00000000 3f800000 42800000 {words}")
    );
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let folder = with_cube();
    let clean = [HEADER, DROP, DROP].concat();
    let each_line =
        |change: fn(&str) -> String| clean.lines().map(|it| change(it) + "\n").collect();
    for table in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n  \n"),
        clean.trim_end().to_uppercase(),
        clean.replace(" 1\n", " 0x00000001\n"),
        each_line(|line| format!("note {line} ")),
        each_line(|line| Vec::from_iter(line.split(' ').rev()).join(" ")),
        each_line(|line| format!("\"{}\"", line.replace(' ', "\" \""))),
    ] {
        let [found, expected] = [&table, &clean].map(|it| trace(&folder, 0, "cube.bsp", it).out);
        assert_eq!(found, expected, "{table:?}");
    }
}

#[test]
fn a_bad_table_is_refused_by_row_and_column() {
    let folder = with_cube();
    let second = |from, to| [HEADER, DROP, &DROP.replacen(from, to, 1)].concat();
    for (table, words) in [
        (String::new(), "no column start_x"),
        (HEADER.replace(' ', ","), "with tabs"),
        (
            HEADER.replace("mask", "mask mask"),
            "several columns are named mask",
        ),
        (second("128", "NaN"), "row 2: start_z is \"NaN\""),
        (second("128", "42e00000"), "need --bits"),
        (second(" 1\n", "\n"), "row 2: it ends before mask"),
        (second(" 1\n", " solid\n"), "row 2: mask is \"solid\""),
        (
            second("0", "1"),
            "row 2: there is no model 1; the last is 0",
        ),
    ] {
        assert_has(
            &trace(&folder, 1, "cube.bsp", &table).messages,
            &["standard input", words],
        );
    }
    let decimals = trace(&folder, 1, "cube.bsp --bits", &second("", ""));
    assert_has(&decimals.messages, &["row 1", "8 hexadecimal digits"]);
}

#[test]
fn an_archives_map_is_chosen_and_a_bad_file_is_named() {
    let (folder, mut cyclic) = (Folder::with_demo(), cube(1.0));
    cyclic.nodes[0].children[0] = 0;
    let maps = [
        ("small", cube(8.0)),
        ("large", cube(96.0)),
        ("cyclic", cyclic),
    ];
    let files = maps.map(|(name, bsp)| (format!("maps/{name}.bsp"), bsp.write()));
    folder.write("all.pk3", &pk3::write(&files.into()).unwrap());
    let table = [HEADER, DROP].concat();
    assert_has(
        &trace(&folder, 0, "all.pk3 --map large", &table).out,
        &[" 96.125 "],
    );
    for (line, words) in [
        ("all.pk3", ["all.pk3", "--map NAME"]),
        ("all.pk3 --map cyclic", ["all.pk3", "cycle"]),
        ("absent.bsp", ["absent.bsp", "error"]),
        ("in.bl4", ["in.bl4", "not a map"]),
    ] {
        assert_has(&trace(&folder, 1, line, &table).messages, &words);
    }
}

#[test]
fn both_routes_of_the_template_are_finished() {
    let folder = Folder::empty();
    folder.run("new lagoon.chicane --template jump");
    folder.run("drive lagoon.chicane --on-foot --route 'Pipe and bowl' --record pipe.csv");
    for route in 0..2 {
        let report = folder.json(&format!("drive lagoon.chicane --on-foot --route {route}"));
        let seconds = report["lap_seconds"][0].as_f64().unwrap();
        assert!(
            report["finished"] == true && (5.0..20.0).contains(&seconds),
            "{report}"
        );
    }
    let recording = String::from_utf8(folder.read("pipe.csv")).unwrap();
    let speeds = recording
        .lines()
        .skip(1)
        .map(|it| it.split(',').nth(4).unwrap().parse().unwrap());
    assert!(speeds.fold(0.0, f64::max) > 450.0, "the pipe gives speed");
}

#[test]
fn on_foot_a_course_that_cannot_be_done_fails_and_a_game_track_is_refused() {
    let folder = Folder::with_demo();
    folder.refuses("drive in.bl4 --on-foot", &["in.bl4", "only a map"]);
    folder.run("new jump.chicane --template jump");
    let printed = folder.exits(1, "drive jump.chicane --on-foot --reverse --route 1 --json");
    assert_has(&printed.messages, &["jump.chicane: the player "]);
    assert_has(&printed.out, &["\"finished\": false", "\"cause\""]);
    assert_has(&folder.run("help drive").out, &["Urban"]);
}

/// Radiant's text of an entity with a brush across a lane that runs along x.
fn solid(keys: &str, [a, b]: [i32; 2], [low, high]: [i32; 2]) -> String {
    let sides = [
        format!("( {a} 0 0 ) ( {a} 1 0 ) ( {a} 0 1 )"),
        format!("( {b} 0 0 ) ( {b} 0 1 ) ( {b} 1 0 )"),
        "( 0 -99 0 ) ( 0 -99 1 ) ( 1 -99 0 )".into(),
        "( 0 99 0 ) ( 1 99 0 ) ( 0 99 1 )".into(),
        format!("( 0 0 {low} ) ( 1 0 {low} ) ( 0 1 {low} )"),
        format!("( 0 0 {high} ) ( 0 1 {high} ) ( 1 0 {high} )"),
    ];
    let sides = sides.map(|points| points + " common/caulk 0 0 0 1 1 0 0 0\n");
    format!("{{ classname {keys}\n{{\n{}}}\n}}\n", sides.concat())
}

#[test]
fn on_foot_a_games_entities_time_block_and_kill_in_its_source_and_its_bsp() {
    let (folder, tall) = (Folder::empty(), [0, 200]);
    let course = [
        solid("worldspawn", [-200, 1200], [-16, 0]),
        solid("trigger_multiple target start", [100, 108], tall),
        solid("trigger_multiple target stop", [740, 748], tall),
        "{ classname info_player_start origin \"0 0 24\" }
        { classname ut_jumpstart targetname start type 1 origin \"0 0 64\" }
        { classname ut_jumpstop targetname stop type 1 origin \"0 0 64\" }
        { classname ut_jumpcancel targetname cancel type 0 origin \"0 0 64\" }
        { classname target_kill targetname kill origin \"0 0 64\" }\n"
            .into(),
    ];
    for (keys, cause) in [
        ("func_door", None),
        ("func_static", Some("stuck")),
        ("trigger_hurt", Some("hurt")),
        ("trigger_hurt spawnflags 1", None),
        ("trigger_multiple target kill", Some("hurt")),
        ("trigger_multiple target cancel", Some("missed-gate")),
    ] {
        let text = course.concat() + &solid(keys, [400, 432], tall);
        folder.write("lane.map", text.as_bytes());
        folder.run("convert lane.map lane.bsp");
        for file in ["lane.map", "lane.bsp"] {
            let line = format!("drive {file} --on-foot --json");
            let report = folder.exits(cause.is_some().into(), &line).out;
            let report: Value = serde_json::from_str(&report).unwrap();
            assert_eq!(report["trouble"]["cause"].as_str(), cause, "{file}: {keys}");
            assert!(
                cause.is_some() || report["lap_seconds"][0] == 2.0,
                "{report}"
            );
        }
    }
}

#[test]
#[ignore = "needs the samples and OpenArena's maps"]
fn the_reference_table_is_reproduced_from_an_archive_and_from_its_imported_map() {
    let (folder, variable) = (Folder::empty(), |name| env::var(name).expect(name));
    let archive = variable("CHICANE_QUAKE3") + "/usr/share/games/openarena/baseoa/pak1-maps.pk3";
    fs::copy(archive, folder.path("maps.pk3")).unwrap();
    folder.run("convert maps.pk3 --map pul1ctf imported.chicane");
    let packed = variable("CHICANE_SAMPLES") + "/quake3/pul1ctf.traces.tsv.gz";
    let table = process::Command::new("gzip")
        .args(["-dc", &packed])
        .output()
        .unwrap();
    let table = String::from_utf8(table.stdout).unwrap();
    let outputs = |row: &str| Vec::from_iter(row.split('\t'))[16..30].join(" ") + "\n";
    let expected: String = table.lines().map(outputs).collect();
    assert_eq!(expected.lines().count(), 3001);
    for line in ["maps.pk3 --map pul1ctf --bits", "imported.chicane --bits"] {
        assert!(trace(&folder, 0, line, &table).out == expected, "{line}");
    }
}
