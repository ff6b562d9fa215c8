//! What a generated world promises once it is a POD track. The tests and the benchmark share it.

use std::{collections::HashMap, env, fs, ops::ControlFlow, process::Command};

use chicane_convert::Compiled;
use chicane_demo::World;
use chicane_map::{Map, compile::road::Spline, source::Structure};
use chicane_pod::{Track, Variant};
use chicane_scene::{Collision, Content, DVec3, Direction, Picker, Ray, Scene};

pub const HIGHWAY: u32 = 1;

pub fn world(seed: u64, size: u32) -> Map {
    let mut world = World::default();
    (world.seed, world.profile.size) = (seed, size);
    world.map(|_| ()).unwrap()
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    holds.then_some(()).ok_or_else(otherwise)
}

/// The seconds that the autopilot takes for a lap each way.
pub fn laps(scene: &Scene) -> Result<[f64; 2], String> {
    let lap = |direction| {
        let world = chicane_drive::World::on_route(scene, 0, direction);
        let run = world.and_then(|it| it.run(1, |_| ControlFlow::Continue(())));
        let run = run.map_err(|it| it.to_string())?;
        run.trouble
            .map_or_else(|| Ok(run.lap_seconds[0]), |it| Err(it.to_string()))
    };
    Ok([lap(Direction::Forward)?, lap(Direction::Reverse)?])
}

pub fn is_clean(content: &dyn Content, scene: &Scene) -> Result<(), String> {
    let problems = chicane_check::check(content, scene).into_iter();
    let problems = Vec::from_iter(problems.map(|it| format!("{} at {:.0?}", it.message, it.at)));
    require(problems.is_empty(), || problems.join("\n"))
}

/// Checks all that needs no car, and returns the track's scene.
pub fn judge(map: &Map, compiled: &Compiled) -> Result<Scene, String> {
    require(compiled.warnings.is_empty(), || compiled.warnings.join(" "))?;
    let track = Track::read(&compiled.file, Some(Variant::Bl4)).map_err(|it| it.to_string())?;
    let scene = track.read_scene();
    let (faces, pages) = (scene.sectors.iter().flat_map(|it| &it.faces), scene.pages);
    let faces = faces.count();
    require(faces <= 4000 && pages <= 7, || {
        format!("{faces} faces and {pages} pages")
    })?;
    is_clean(&track, &scene)?;
    has_no_crack(&scene)?;
    keeps_the_highway(map, &scene, shift(compiled))?;
    Ok(scene)
}

/// How far the track says that it was moved.
pub fn shift(compiled: &Compiled) -> DVec3 {
    let mut lost = compiled.lost.iter();
    let numbers = lost.find_map(|it| it.strip_prefix("The track was moved by (")?.split_once(')'));
    numbers.map_or(DVec3::ZERO, |it| {
        DVec3::from_slice(&Vec::from_iter(
            it.0.split(", ").map(|it| it.parse().unwrap()),
        ))
    })
}

/// Every edge of what a car drives on is another face's too, or has ground just beyond it, as at the
/// end of a bridge and where roads overlap.
fn has_no_crack(scene: &Scene) -> Result<(), String> {
    let (mut uses, mut driven) = (HashMap::<_, u32>::new(), Vec::new());
    for mesh in &scene.sectors {
        for face in &mesh.faces {
            let corners = mesh.outline(face);
            for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                let [a, b] = [from, to].map(|it| it.to_array().map(f64::to_bits));
                let edge = (a.min(b), a.max(b));
                *uses.entry(edge).or_default() += 1;
                driven.extend((face.collision == Collision::Road).then_some((edge, from, to)));
            }
        }
    }
    let picker = Picker::new(scene);
    let goes_on = |from: DVec3, to: DVec3| {
        let beyond = from.midpoint(to) + (to - from).cross(DVec3::Z).normalize() * 0.002;
        let hit = picker.cast(scene, Ray::down(beyond + DVec3::Z * 0.5), |_| true);
        hit.is_some_and(|it| it.distance < 2.0)
    };
    let mut single = driven.iter().filter(|it| uses[&it.0] == 1);
    match single.find(|it| !goes_on(it.1, it.2)) {
        Some((_, from, to)) => Err(format!("an open edge from {from:.1} to {to:.1}")),
        None => Ok(()),
    }
}

/// Each lane lies where the map has it, with nothing just over it. Only tunnels have a roof, which
/// is open at a junction.
fn keeps_the_highway(map: &Map, scene: &Scene, shift: DVec3) -> Result<(), String> {
    let (spline, picker) = (
        Spline::of(map.source(), HIGHWAY).unwrap(),
        Picker::new(scene),
    );
    let handles = &map.source().pieces[&HIGHWAY].road().unwrap().handles;
    let is_tunnel = |distance| handles[spline.at(distance).handle].structure == Structure::Tunnel;
    let roads = map.source().pieces.values().filter_map(|it| it.road());
    let joining = roads.filter(|it| it.joins == Some(HIGHWAY));
    let junctions = Vec::from_iter(joining.filter_map(|it| Some(it.handles.last()?.position)));
    let height = |origin: DVec3, direction| {
        let hit = picker.cast(scene, Ray { origin, direction }, |_| true);
        hit.map(|it| it.point.z)
    };
    for distance in (0..spline.length() as u32).step_by(3).map(f64::from) {
        let station = spline.at(distance);
        for lane in [-0.4, 0.0, 0.4] {
            let at = station.position + station.left * station.width * lane + shift;
            let road = height(at + DVec3::Z * 3.0, DVec3::NEG_Z);
            require(road.is_some_and(|it| (it - at.z).abs() < 0.6), || {
                format!("the road at {at:.1} is at {road:.1?}")
            })?;
            let sorts = [-2.0, 2.0].map(|it| is_tunnel(distance + it));
            let top = height(at + DVec3::Z * 2000.0, DVec3::NEG_Z).unwrap_or(at.z) - at.z;
            let is_by_junction = || junctions.iter().any(|it| it.distance(at - shift) < 60.0);
            require(
                sorts != [top < 4.0; 2] || top < 4.0 && is_by_junction(),
                || format!("the land at {at:.1} is {top:.1} over the road"),
            )?;
        }
    }
    Ok(())
}

/// Has ubipod read a track and write the same data. Returns how many sectors it finds.
pub fn ask_ubipod(file: &[u8]) -> Result<usize, String> {
    let folder = tempfile::tempdir().map_err(|it| it.to_string())?;
    let path = folder.path().join("TRACK.BL4");
    fs::write(&path, file).map_err(|it| it.to_string())?;
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/oracle/read_track.py"
    );
    let mut python = Command::new(env::var_os("CHICANE_PYTHON").ok_or("set CHICANE_PYTHON")?);
    let output = python.args([script, "--exact"]).arg(path).output();
    let output = output.map_err(|it| it.to_string())?;
    require(output.status.success(), || {
        String::from_utf8_lossy(&output.stderr).into()
    })?;
    let read: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    Ok(read["route_file"]["sectors"].as_array().map_or(0, Vec::len))
}
