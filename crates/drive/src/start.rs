//! Where a car starts, and which race it is in.

use chicane_scene::{DVec3, Direction, Role, Route, Scene};
use chicane_tiles::race::grid_of;
use rapier3d::prelude::Vector;

use crate::{
    DriveError, Timer, World,
    autopilot::Autopilot,
    course::{Course, WIDEST},
    ground::{Ground, narrow},
    penalties::Penalties,
    timer::threshold,
    world::Race,
};

/// How far above or below the road a start may be.
const START_REACH: f32 = 20.0;
/// How far before the start gate a car without a spawn stands, if there is road there.
const RUN_UPS_METRES: [f64; 4] = [15.0, 8.0, 3.0, -3.0];

/// One of a scene's routes, and the way to drive it. A game file's reverse race is a route of its own.
type Choice = (usize, Direction);

fn timer(scene: &Scene, (route, direction): Choice) -> Option<Timer> {
    let metre = 1.0 / scene.metres_per_unit.unwrap_or(1.0);
    let grid = grid_of(scene, &scene.routes[route]);
    Timer::new(
        scene.routes[route].timing.as_ref()?,
        route,
        direction,
        metre,
        grid.and_then(|it| Penalties::new(it, direction)),
    )
}

/// A route's line, in driving order.
fn line(route: &Route, direction: Direction) -> Vec<DVec3> {
    let mut line = route.line.clone();
    if direction == Direction::Reverse {
        line.reverse();
    }
    line
}

/// Places to start before a route's start gate, the best first.
fn run_ups(route: &Route, timer: &Timer, metre: f64) -> Vec<(DVec3, DVec3)> {
    let (gate, ahead) = threshold(&timer.start);
    let line = line(route, timer.direction());
    let nearest =
        (0..line.len()).min_by(|&a, &b| line[a].distance(gate).total_cmp(&line[b].distance(gate)));
    // A circuit's line shows the way round a bend before the gate.
    let on_line = nearest.filter(|_| timer.is_circuit()).and_then(|nearest| {
        let point = |back: usize| line[(nearest + line.len() - back) % line.len()];
        let range = RUN_UPS_METRES[1] * metre..2.0 * RUN_UPS_METRES[0] * metre;
        let back = (1..line.len()).find(|&it| point(it).distance(gate) > range.start)?;
        let (from, to) = (point(back), point(back - 1));
        range
            .contains(&from.distance(gate))
            .then_some((from, to - from))
    });
    let straight = RUN_UPS_METRES.map(|metres| (gate - ahead * (metres * metre), ahead));
    on_line.into_iter().chain(straight).collect()
}

impl Race {
    fn new(
        scene: &Scene,
        choice: Choice,
        ground: &Ground,
        car: Vector,
    ) -> Result<Self, DriveError> {
        let route = &scene.routes[choice.0];
        let course = match &route.timing {
            None => Course::new(route, ground)?,
            Some(timing) if timing.start.and(timing.stop).is_none() => {
                return Err(DriveError::IncompleteRoute);
            }
            Some(timing) => Course::of_map(&line(route, choice.1), timing.is_circuit(), ground)?,
        };
        Ok(Self {
            place: course.find(car),
            progress: 0.0,
            autopilot: Autopilot::new(&course, ground.weight),
            course,
        })
    }
}

impl World {
    /// Puts a car at the front of the grid of one of [`Scene::routes`]; in a map, at its spawn.
    pub fn on_grid(scene: &Scene, route: usize) -> Result<Self, DriveError> {
        Self::on_route(scene, route, Direction::Forward)
    }

    /// The same, in either direction. A map's route is driven backwards from behind its stop gate;
    /// a game file has a reverse race of its own. In a map with no routes the car is at a spawn.
    pub fn on_route(scene: &Scene, route: usize, direction: Direction) -> Result<Self, DriveError> {
        let Some(found) = scene.routes.get(route) else {
            let mut markers = scene.markers.values();
            let spawn = markers.find(|it| it.role == Some(Role::Spawn) && scene.routes.is_empty());
            let spawn = spawn.ok_or(if scene.routes.is_empty() && !scene.grids.is_empty() {
                DriveError::NoStartTile
            } else if scene.atmosphere.is_some() {
                DriveError::NoRoute
            } else {
                DriveError::NoStart
            })?;
            return Self::at(
                scene,
                spawn.position,
                spawn.rotation.unwrap_or_default().x_axis,
            );
        };
        if found.timing.is_none() && direction == Direction::Reverse {
            let reverse = scene.routes.iter().position(|it| it.name == "reverse");
            return Self::on_grid(scene, reverse.ok_or(DriveError::NoStart)?);
        }
        let choice = [(route, direction)];
        if let Some((point, heading)) = found.start.filter(|_| direction == Direction::Forward) {
            return Self::start(scene, Ground::new(scene, point), point, heading, &choice);
        }
        let timer = timer(scene, choice[0]).ok_or(match found.timing {
            Some(_) => DriveError::IncompleteRoute,
            None => DriveError::NoStart,
        })?;
        let ground = Ground::new(scene, threshold(&timer.start).0);
        let places = run_ups(found, &timer, 1.0 / ground.metres_per_unit);
        let has_road =
            |place: &&(DVec3, DVec3)| ground.road_near(ground.to_physics(place.0), 4.0).is_some();
        let (point, heading) = *places.iter().find(has_road).unwrap_or(&places[0]);
        Self::start(scene, ground, point, heading, &choice)
    }

    /// Puts a car on the road above or below a point. It takes the route that runs its way.
    pub fn at(scene: &Scene, point: DVec3, heading: DVec3) -> Result<Self, DriveError> {
        let routes = || 0..scene.routes.len();
        let reversible = routes().filter(|&it| scene.routes[it].timing.is_some());
        let choices = routes().map(|it| (it, Direction::Forward));
        let choices = Vec::from_iter(choices.chain(reversible.map(|it| (it, Direction::Reverse))));
        Self::start(scene, Ground::new(scene, point), point, heading, &choices)
    }

    fn start(
        scene: &Scene,
        ground: Ground,
        point: DVec3,
        heading: DVec3,
        choices: &[Choice],
    ) -> Result<Self, DriveError> {
        if !ground.has_road {
            return Err(DriveError::NoRoad);
        }
        let spot = ground.road_near(ground.to_physics(point), START_REACH);
        let spot = spot.ok_or(DriveError::OffRoad(point))?;
        let heading = narrow(heading.with_z(0.0).normalize_or(DVec3::X));

        let races = choices
            .iter()
            .map(|&it| (it, Race::new(scene, it, &ground, spot.position)));
        let misfit = |((route, _), race): &(Choice, Result<Race, _>)| match race {
            Ok(Race { course, place, .. }) => {
                let misfit = place.away - WIDEST * course.heading(place.along).dot(heading);
                // Of a map's routes that share a road, the first is taken.
                let is_later = *route > 0 && scene.routes[*route].timing.is_some();
                misfit + f32::from(is_later) * 5.0
            }
            Err(_) => f32::INFINITY,
        };
        let (timer, race) = match races.min_by(|a, b| misfit(a).total_cmp(&misfit(b))) {
            Some((choice, race)) => (timer(scene, choice), race),
            None if scene.atmosphere.is_some() => (None, Err(DriveError::NoRoute)),
            None => (None, Err(DriveError::NoLine)),
        };
        Ok(Self::new(scene, ground, (spot, heading), race, timer))
    }
}
