//! A player on foot, on courses of boxes. Their unit is Quake's.

#[path = "../../../collision/tests/collision/traces/build.rs"]
mod build;
mod movement;
mod routes;

use std::ops::ControlFlow;

use chicane_collision::trace::{Duty, Fixture, Hull, Model, Placement, Plane, contents};
use chicane_drive::{
    Run,
    foot::{Arena, Input, STEPS_PER_SECOND, Tracer, Walker},
};
use chicane_scene::{DMat3, DVec3, Direction, Gate, Id, Marker, Role, Route, Scene, Timing};

#[derive(Clone)]
struct Course {
    hull: Hull,
    scene: Scene,
    fixtures: Vec<Fixture>,
}

impl Course {
    /// A floor at z = 0 from x = −256 to `end`.
    fn floor(end: f32) -> Self {
        let (hull, mut scene) = (Hull::default(), Scene::default());
        scene.metres_per_unit = Some(1.0 / 32.0);
        let fixtures = Vec::new();
        Self {
            hull,
            scene,
            fixtures,
        }
        .block([-256.0, end], [-64.0, 0.0], 0)
    }

    fn brush(mut self, [x, z]: [[f32; 2]; 2], cuts: &[Plane], surface: u32, contents: u32) -> Self {
        let first = self.hull.sides.len();
        build::add_brush(
            &mut self.hull,
            [[x[0], -256.0, z[0]], [x[1], 256.0, z[1]]],
            cuts,
            contents,
        );
        self.hull.sides[first..]
            .iter_mut()
            .for_each(|side| side.surface = surface);
        self
    }

    fn block(self, x: [f32; 2], z: [f32; 2], surface: u32) -> Self {
        self.brush([x, z], &[], surface, contents::SOLID)
    }

    /// It rises from z = 0 along x.
    fn ramp(self, x: [f32; 2], height: f32, surface: u32) -> Self {
        let (run, length) = (x[1] - x[0], height.hypot(x[1] - x[0]));
        let slope = build::plane(
            [-height / length, 0.0, run / length],
            -height / length * x[0],
        );
        self.brush([x, [0.0, height]], &[slope], surface, contents::SOLID)
    }

    fn zone(mut self, role: Role, x: f64, exit: Option<(DVec3, f64)>) -> Self {
        let number = self.scene.markers.len() as u32;
        let (mut zone, mut end) = (Marker::default(), Marker::default());
        (zone.role, zone.position, zone.size) =
            (Some(role), DVec3::X * x, Some(DVec3::new(32.0, 256.0, 8.0)));
        if let Some((position, yaw)) = exit {
            (end.position, end.rotation) =
                (position, Some(DMat3::from_rotation_z(yaw.to_radians())));
            zone.next = vec![Id::Entity(number + 1)];
            self.scene.markers.insert(zone.next[0], end);
        }
        self.scene.markers.insert(Id::Entity(number), zone);
        self
    }

    /// From a start at x = 64, along points of x and z, to a stop at the last of them.
    fn route(mut self, line: &[[f64; 2]]) -> Self {
        let (mut timing, mut route) = (Timing::default(), Route::default());
        (timing.start, timing.stop) = (Some(gate([64.0, 0.0])), line.last().copied().map(gate));
        route.line = [[64.0, 0.0]]
            .iter()
            .chain(line)
            .map(|&[x, z]| DVec3::new(x, 0.0, z))
            .collect();
        (route.timing, route.start) = (Some(timing), Some((DVec3::ZERO, DVec3::X)));
        self.scene.routes.push(route);
        self
    }

    /// A model 16 thick and 64 high, on the floor at `x`, for the entity of that number.
    fn fixture(mut self, x: u16, duty: Duty, role: Role) -> Self {
        let (entity, mut marker) = (Id::Entity(x.into()), Marker::default());
        let placement = Placement {
            origin: [x.into(), 0.0, 0.0],
            angles: [0.0; 3],
        };
        self.fixtures.push(Fixture {
            entity,
            model: 1,
            placement,
            duty,
        });
        marker.role = Some(role);
        self.scene.markers.entry(entity).or_insert(marker);
        self
    }

    fn arena(&self) -> Arena {
        let mut hull = build::rooted(self.hull.clone());
        build::add_brush(
            &mut hull,
            [[0.0, -64.0, 0.0], [16.0, 64.0, 64.0]],
            &[],
            contents::SOLID,
        );
        let brushes = (hull.brushes.len() - 1..hull.brushes.len()).into();
        hull.models[1] = Model {
            brushes,
            ..Model::default()
        };
        hull.models[0].min[2] = -512.0;
        Arena::new(Tracer::new(&hull).unwrap(), &self.scene, &self.fixtures)
    }

    fn walker(&self) -> Walker {
        Walker::at(self.arena(), DVec3::ZERO, 0.0).unwrap()
    }

    fn run(&self, route: usize) -> Run {
        let walker = Walker::on_route(self.arena(), route, Direction::Forward).unwrap();
        walker.run(1, |_| ControlFlow::Continue(())).unwrap()
    }
}

/// It faces +x, and its x is its number.
fn gate([x, z]: [f64; 2]) -> Gate {
    let mut gate = Gate::default();
    let corners = [(128.0, 0.0), (-128.0, 0.0), (-128.0, 128.0), (128.0, 128.0)];
    (gate.number, gate.corners) = (x as u32, corners.map(|(y, up)| DVec3::new(x, y, z + up)));
    gate.required = true;
    gate
}

fn keys(words: &str) -> Input {
    let mut input = Input::default();
    input.forward = f32::from(words.contains("forward")) - f32::from(words.contains("back"));
    input.right = words.contains("right").into();
    (input.jump, input.crouch) = (words.contains("jump"), words.contains("crouch"));
    input
}

/// Returns the highest that the feet came.
fn hold(walker: &mut Walker, seconds: f64, input: Input) -> f64 {
    let step = |_| {
        walker.step(input);
        walker.feet().z
    };
    (0..(seconds * f64::from(STEPS_PER_SECOND)) as u32)
        .map(step)
        .fold(f64::MIN, f64::max)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!(
        (found - expected).abs() <= within,
        "{found} is not {expected}"
    );
}
