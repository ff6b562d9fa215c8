//! A user's own tiles, with none of the game's names.

use std::collections::BTreeMap;

use chicane_stunts::{Library, Track};

const LAND: usize = 0;
const ROAD: usize = 1;
const STONE: usize = 2;
/// Narrower than the game's road.
const EDGE: f64 = 6.0;

/// East, north and up.
type Point = [f64; 3];

/// A flat face, anticlockwise from its front. `uses` is as in the `Lod` command.
fn face(slot: usize, uses: &str, points: &[Point]) -> String {
    let vertex = |[x, y, z]: &Point| format!("Vertex {x},{z},{}\n", -y);
    let vertices = String::from_iter(points.iter().map(vertex));
    format!("Lod 1234{uses}\nTexture {slot}\nPolygon\n{vertices}End\n")
}

/// A floor from the south side to the north, with its height at each.
fn band(slot: usize, [west, east]: [f64; 2], [south, north]: [f64; 2]) -> String {
    let corners = [
        [west, -30., south],
        [east, -30., south],
        [east, 30., north],
        [west, 30., north],
    ];
    face(slot, "s", &corners)
}

/// A floor over all of a cell, in two triangles.
fn ground([nw, ne, se, sw]: [f64; 4]) -> String {
    let [a, b, c, d] = [
        [-30., 30., nw],
        [-30., -30., sw],
        [30., -30., se],
        [30., 30., ne],
    ];
    face(LAND, "s", &[a, b, d]) + &face(LAND, "s", &[b, c, d])
}

fn verged(heights: [f64; 2]) -> String {
    band(LAND, [-30., -EDGE], heights)
        + &band(ROAD, [-EDGE, EDGE], heights)
        + &band(LAND, [EDGE, 30.], heights)
}

/// A road on flat land, given its outline's pieces as seen from above. `hand` -1 mirrors it.
fn paved(hand: f64, pieces: &[&[[f64; 2]]]) -> String {
    let piece = |outline: &&[[f64; 2]]| {
        let mut points = Vec::from_iter(outline.iter().map(|&[x, y]| [x * hand, y, 0.05]));
        if hand < 0.0 {
            points.reverse();
        }
        face(ROAD, "s", &points)
    };
    ground([0.; 4]) + &String::from_iter(pieces.iter().map(piece))
}

fn sweep(hand: f64) -> String {
    let first = [[-EDGE, 30.], [-2., 0.], [10., 2.], [EDGE, 30.]];
    paved(
        hand,
        &[&first, &[[-2., 0.], [14., -30.], [30., -30.], [10., 2.]]],
    )
}

fn wall([from, to]: [[f64; 2]; 2]) -> String {
    let [[a, b], [c, d]] = [from, to];
    face(
        STONE,
        "c",
        &[[a, b, 0.], [c, d, 0.], [c, d, 18.], [a, b, 18.]],
    )
}

/// Each tile's name, model and way.
fn tiles() -> Vec<(&'static str, String, Option<[&'static str; 2]>)> {
    let through = Some(["0,0,1", "0,0,-1"]);
    let bend = [
        &[[-EDGE, 30.], [4.5, 4.5], [13., 13.], [EDGE, 30.]][..],
        &[[4.5, 4.5], [30., -EDGE], [30., EDGE], [13., 13.]],
    ];
    let underside = [
        [-EDGE, -30., 0.],
        [-EDGE, 30., 0.],
        [EDGE, 30., 0.],
        [EDGE, -30., 0.],
    ];
    let sheet = [
        [-30., -30., 15.],
        [30., -30., 15.],
        [30., 30., 15.],
        [-30., 30., 15.],
    ];
    let water = face(STONE, "cs", &sheet);
    let ramp = ground([0.; 4]) + &band(ROAD, [-EDGE, EDGE], [0., 18.]);
    let deck = band(ROAD, [-EDGE, EDGE], [0.; 2]) + &face(STONE, "c", &underside);
    vec![
        ("lawn", ground([0.; 4]), None),
        ("knoll", ground([18., 0., 0., 0.]), None),
        ("bank", ground([18., 18., 0., 0.]), None),
        ("pond", ground([0.; 4]) + &water, None),
        ("hut", ground([0.; 4]) + &wall([[0., 0.], [5., 0.]]), None),
        (
            "legs",
            wall([[-4., 20.], [-4., -20.]]) + &wall([[4., -20.], [4., 20.]]),
            None,
        ),
        ("gate", verged([0.; 2]), through),
        ("lane", verged([0.; 2]), through),
        (
            "hill-lane",
            verged([0., 18.]),
            Some(["0,0,1", "0,1,-1 0,0,-1"]),
        ),
        ("bend", paved(1., &bend), Some(["0,0,-1", "1,0,0"])),
        ("kicker", ramp, Some(["0,0,1", "0,1,-1 0,1,-2 0,0,-2"])),
        ("span", deck, through),
        ("sweep-a", sweep(1.), Some(["0,0,-1", "1,0,1"])),
        ("sweep-b", sweep(-1.), Some(["0,0,-1", "-1,0,1"])),
        (
            "sweep-c",
            paved(1., &[&[[14., 30.], [30., 14.], [30., 30.]]]),
            None,
        ),
        // Its ways lead nowhere, and it has nothing to drive on.
        (
            "nonsense",
            wall([[0., 0.], [0., 0.]]),
            Some(["0,0,0", "99,0,0 0,7,0"]),
        ),
    ]
}

fn description(name: &str, way: Option<[&str; 2]>) -> String {
    let flags = if name == "gate" { "sf" } else { "" };
    let mut text =
        format!("[model]\nglbfile=tiles/{name}.glt\ntextures=a.png;b.png;c.png\nflags={flags}\n");
    for (end, offsets) in ["in", "out"].into_iter().zip(way.into_iter().flatten()) {
        let count = offsets.split(' ').count();
        text += &format!("[routes]\nnumber=1\n[route0]\n{end}_number={count}\n");
        for (index, offset) in offsets.split(' ').enumerate() {
            text += &format!("{end}_{index}={offset}\n");
        }
    }
    text
}

/// A lawn of 13 by 13 with the start in its middle. None of the pictures exists.
pub fn track() -> Track {
    let mut files = BTreeMap::<String, Vec<u8>>::new();
    for (name, model, way) in tiles() {
        files.insert(format!("tiles/{name}.glt"), model.into());
        files.insert(format!("tiles/{name}.conf"), description(name, way).into());
    }
    let row = |row| {
        String::from_iter((0..13).map(|it| {
            if (it, row) == (6, 6) {
                "\t2/0/0"
            } else {
                "\t1/0/0"
            }
        }))
    };
    let rows = Vec::from_iter((0..13).map(row)).join("\n");
    let list = "tiles/empty.conf\ntiles/lawn.conf\ntiles/gate.conf";
    let sections =
        format!("BEGIN\nEND\nBEGIN\nEND\nBEGIN\n{list}\nEND\nBEGIN\n{rows}\nEND\nBEGIN\nEND\n");
    let file = format!("TRACKFILE\n13\n13\n1\n{sections}");
    Track::read(file.as_bytes(), &Library::new(files)).unwrap()
}
