//! Runs ubipod, and compares what it reads with what we do.

#[path = "../../../../tests/oracle/ubipod.rs"]
mod ubipod;

use std::{collections::BTreeSet, env, ffi::OsString, fs, path::PathBuf};

use chicane_pod::{Track, Variant};
use chicane_scene::{Content, DVec3, Id, Kind, Paint};
use serde_json::{Value as Json, json};

use crate::common::*;

/// Every variant and layout, with something in every section. Each has two sectors, and a prop, a
/// light and an animation in each sector's list and in the track's.
pub const FULL: [&str; 8] = [
    "FULL.BL3",
    "FULL.BL4",
    "FULL.BL6",
    "FULL.BL7",
    "FULL.BL8",
    "FULL.BL9",
    "OEM.BL3",
    "ARCADE.BL4",
];

/// The names of all the tracks that ubipod wrote.
pub fn samples() -> impl Iterator<Item = &'static str> {
    FULL.into_iter()
        .chain(["TINY.BL3", "TINY.BL4", "EIGHT.BL3", "EIGHT.BL4"])
}

pub fn sample_file(name: &str) -> Vec<u8> {
    let folder = env::var_os("CHICANE_SAMPLES").expect("CHICANE_SAMPLES is not set");
    fs::read(PathBuf::from(folder).join("pod").join(name)).unwrap()
}

pub fn sample(name: &str) -> Track {
    Track::read(
        &sample_file(name),
        Variant::from_extension(&name[name.len() - 3..]),
    )
    .unwrap()
}

/// What ubipod reads from each of some tracks, once saved. All came from the sample `name`.
pub fn ubipod(name: &str, tracks: &[Track]) -> Vec<Json> {
    read_with(&[], name, tracks)
}

/// The same, and ubipod must write the same data again. Its reader skips the derived totals, so
/// only this checks them. The tracks must have zeros in their unknown words.
pub fn ubipod_exactly(name: &str, tracks: &[Track]) -> Vec<Json> {
    read_with(&["--exact"], name, tracks)
}

fn read_with(options: &[&str], name: &str, tracks: &[Track]) -> Vec<Json> {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = Vec::from_iter(options.iter().map(OsString::from));
    if let Some(release) = ["OEM", "ARCADE"]
        .into_iter()
        .find(|it| name.starts_with(it))
    {
        arguments.extend(["--release", release].map(OsString::from));
    }
    for (number, track) in tracks.iter().enumerate() {
        let path = folder.path().join(format!("{number}{name}"));
        fs::write(&path, track.encode()).unwrap();
        arguments.push(path.into());
    }
    let read = ubipod::ask("read_track.py", arguments);
    assert_eq!(read.len(), tracks.len());
    read
}

pub fn items(list: &Json) -> &[Json] {
    list.as_array().unwrap()
}

/// The numbers of a list, on the grid of 16.16, which undoes any rounding on the way through text.
fn fixed(list: &Json) -> Vec<f64> {
    let number = |number: &Json| (number.as_f64().unwrap() * 65536.0).round() / 65536.0;
    items(list).iter().map(number).collect()
}

fn vector(list: &Json) -> DVec3 {
    DVec3::from_slice(&fixed(list))
}

/// The things of the whole track, and then those of each sector.
fn placed<'a>(section: &'a Json, what: &str) -> Vec<&'a Json> {
    let lists = [&section["global_list"]]
        .into_iter()
        .chain(items(&section["sector_lists"]));
    lists.flat_map(|list| items(&list[what])).collect()
}

pub fn assert_agrees(track: &Track, theirs: &Json) {
    let scene = track.read_scene();
    let sectors = items(&theirs["route_file"]["sectors"]);
    assert_eq!(scene.sectors.len(), sectors.len());
    assert_eq!(
        scene.pages,
        items(&theirs["route_file"]["texture_chapter"]["pages"]).len()
    );
    for ((number, mesh), sector) in (0..).zip(&scene.sectors).zip(sectors) {
        let (positions, faces) = (
            &sector["object"]["positions"],
            items(&sector["object"]["faces"]),
        );
        assert_eq!(
            mesh.positions,
            items(positions).iter().map(vector).collect::<Vec<_>>()
        );
        let light: Vec<_> = mesh
            .light
            .iter()
            .map(|&light| f64::from(light) * 64.0)
            .collect();
        assert_eq!(light, fixed(&sector["vertex_brightness"]));
        assert_eq!(mesh.faces.len(), faces.len());
        for ((index, face), stored) in (0..).zip(&mesh.faces).zip(faces) {
            let (id, data) = (Id::Face(number, index), &stored["effect_data"]);
            let count = stored["index_count"].as_u64().unwrap() as usize;
            assert_eq!(
                json!(face.vertices()),
                json!(items(&stored["indices"])[..count])
            );
            assert_eq!(numbers(track, id, "normal"), fixed(&stored["normal"]));
            let uv: Vec<_> = items(&data["texture_uvs"]).iter().flat_map(fixed).collect();
            assert_eq!(numbers(track, id, "uv"), uv);
            match face.paint {
                Paint::Texture(page) => assert_eq!(data["texture_index"], page),
                Paint::Colour([r, g, b]) => {
                    assert_eq!(data["color"], u32::from_be_bytes([0, r, g, b]))
                }
                other => panic!("{id} has {other:?}"),
            }
            assert_eq!(
                stored["property"].as_u64().unwrap() >> 16,
                u64::from(face.surface)
            );
        }
    }

    let props = placed(&theirs["environment_file"], "decorations");
    assert_eq!(scene.props.len(), props.len());
    for (id, prop) in track.ids(Kind::Prop).into_iter().zip(props) {
        assert_eq!(position(track, id), vector(&prop["position"]));
        assert_eq!(numbers(track, id, "rotation"), fixed(&prop["rotation"]));
        assert_eq!(json!(track.get(id, "model")), prop["descriptor_index"]);
    }
    let lights = placed(&theirs["light_file"], "lights");
    assert_eq!(scene.lights.len(), lights.len());
    for (id, light) in track.ids(Kind::Light).into_iter().zip(lights) {
        assert_eq!(position(track, id), vector(&light["position"]));
        let ours =
            ["radius", "strength", "cone_angle", "shape"].map(|it| numbers(track, id, it)[0]);
        let stored = ["radius", "intensity", "angle", "type"].map(|it| light[it].clone());
        assert_eq!(ours.to_vec(), fixed(&json!(stored)));
    }
}

/// Gathers the paths, with no list indices, of all that differs.
pub fn differences(old: &Json, new: &Json, path: &str, found: &mut BTreeSet<String>) {
    match (old, new) {
        _ if old == new => {}
        (Json::Object(old), Json::Object(new)) => {
            for (key, old) in old {
                differences(old, &new[key], &format!("{path}.{key}"), found);
            }
        }
        (Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .for_each(|(old, new)| differences(old, new, path, found));
        }
        _ => drop(found.insert(path.to_owned())),
    }
}

/// Checks, from ubipod's numbers alone, that just what depends on moved vertices was derived again.
pub fn assert_derived(old: &Json, new: &Json) {
    let [before, after] = [old, new].map(|it| items(&it["object"]["positions"]));
    if before == after {
        return assert_eq!(old, new);
    }
    let points: Vec<_> = after.iter().map(vector).collect();
    let bounds = chicane_scene::Bounds::of(points.iter().copied());
    assert_eq!(
        [&new["bbox"]["min"], &new["bbox"]["max"]].map(vector),
        [bounds.min, bounds.max]
    );
    let (old, new) = (&old["object"], &new["object"]);
    assert!((new["radius"].as_f64().unwrap() - bounds.size().length() / 2.0).abs() < 1e-4);

    let mut sums = vec![DVec3::ZERO; points.len()];
    for (old, new) in items(&old["faces"]).iter().zip(items(&new["faces"])) {
        let indices = fixed(&new["indices"])
            .into_iter()
            .map(|index| index as usize);
        let corners = indices.take(new["index_count"].as_u64().unwrap() as usize);
        if corners
            .clone()
            .all(|vertex| before[vertex] == after[vertex])
        {
            assert_eq!(old, new);
            continue;
        }
        let edges = corners.clone().zip(corners.clone().cycle().skip(1));
        let newell: DVec3 = edges.map(|(from, to)| points[from].cross(points[to])).sum();
        assert!(vector(&new["normal"]).abs_diff_eq(newell.normalize_or_zero(), 1e-4));
        corners.for_each(|vertex| sums[vertex] += vector(&new["normal"]));
    }
    for (vertex, sum) in sums.into_iter().enumerate() {
        let kept = vector(&old["normals"][vertex]);
        let expected = if before[vertex] == after[vertex] {
            kept
        } else {
            sum.normalize_or(kept)
        };
        assert!(vector(&new["normals"][vertex]).abs_diff_eq(expected, 1e-4));
    }
}
