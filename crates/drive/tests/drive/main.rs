//! The car, the autopilot and the lap timer, on the frozen canyon circuit and on roads made here.

mod autopilot;
mod foot;
mod handling;
mod land;
mod maps;
mod tiles;

use std::ops::ControlFlow;

use chicane_drive::*;
use chicane_pod::Track;
use chicane_scene::{Collision, Content, DVec3, Face, Mesh, Route, Scene};

const CANYON: &[u8] = include_bytes!("../../../../tests/fixtures/canyon.bl4");

fn demo() -> Track {
    Track::read(CANYON, None).unwrap()
}

fn point(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

/// Adds a face as a sector of its own, so that every seam is between two meshes.
fn add(scene: &mut Scene, collision: Collision, corners: [DVec3; 4]) {
    let mut face = Face::default();
    (face.corners, face.corner_count, face.collision) = ([0, 1, 2, 3], 4, collision);
    let mut mesh = Mesh::default();
    (mesh.positions, mesh.faces) = (corners.into(), vec![face]);
    scene.sectors.push(mesh);
}

fn add_wall(scene: &mut Scene, from: DVec3, to: DVec3) {
    let up = DVec3::Z * 2.0;
    add(scene, Collision::Wall, [from, to, to + up, from + up]);
}

/// Level ground around the origin.
fn plain() -> Scene {
    let mut scene = Scene::default();
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    add(
        &mut scene,
        Collision::Road,
        corners.map(|(x, y)| point(x, y, 0.0) * 2000.0),
    );
    scene
}

/// A point of the ring road, which is 60 steps round.
fn on_ring(step: u32, outwards: f64) -> DVec3 {
    let (sine, cosine) = (f64::from(step % 60) * 6.0).to_radians().sin_cos();
    point(2000.0, -300.0, 50.0) + point(cosine, sine, 0.0) * (100.0 + outwards)
}

/// A ring road with nothing beside it, whose sectors are its steps.
fn ring() -> Scene {
    let mut scene = Scene::default();
    for step in 0..60 {
        let corners = [(0, -12.0), (0, 12.0), (1, 12.0), (1, -12.0)];
        let corners = corners.map(|(next, outwards)| on_ring(step + next, outwards));
        add(&mut scene, Collision::Road, corners);
    }
    let mut route = Route::default();
    route.line = (0..60).map(|step| on_ring(step, 0.0)).collect();
    route.start = Some((on_ring(0, 0.0), DVec3::Y));
    scene.routes.push(route);
    scene
}

fn drive(scene: &Scene, route: usize, laps: usize) -> Result<Run, DriveError> {
    World::on_grid(scene, route)?.run(laps, |_| ControlFlow::Continue(()))
}

fn keys(throttle: f32, brake: f32, steer: f32) -> Controls {
    let mut controls = Controls::default();
    (controls.throttle, controls.brake, controls.steer) = (throttle, brake, steer);
    controls
}

/// Holds the controls for a time. Returns how upright the car stayed: 1 for level.
fn hold(world: &mut World, seconds: f64, controls: Controls) -> f64 {
    let frame = |_| {
        world.advance(1.0 / 60.0, Driver::Person(controls));
        world.body().rotation.z_axis.z
    };
    (0..(seconds * 60.0) as u32).map(frame).fold(1.0, f64::min)
}
