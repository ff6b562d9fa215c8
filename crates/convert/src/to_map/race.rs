//! A track's forward race as a spawn, gates and a route.

use chicane_map::{
    Source,
    source::{Checkpoint, Entity, Purpose, Route},
};
use chicane_scene::{Content, DVec3, Direction, Id, Scene};

use super::facing;

/// A track's slots and lines are at the height of a car's origin, and a map's on the road.
const RIDE: DVec3 = DVec3::new(0.0, 0.0, 0.45);
const GATE_HEIGHT: f64 = 12.0;
/// A checkpoint this near to the lap line is the lap line.
const SAME_GATE: f64 = 10.0;

pub(super) fn add(source: &mut Source, content: &dyn Content, scene: &Scene) {
    let Some(race) = scene.routes.first() else {
        return;
    };
    let spawn = race.start.map(|(position, ahead)| {
        source.add_entity(Entity {
            position: position - RIDE,
            angles: facing(ahead),
            ..Entity::default()
        })
    });
    let line = Vec::from_iter(race.line.iter().map(|&it| it - RIDE));
    if line.len() < 3 {
        return;
    }
    let counts_laps = |id: Id| {
        matches!(id, Id::Plane(Direction::Forward, _))
            && content
                .get(id, "actions")
                .is_some_and(|it| it.to_string().contains("Chrono Tour"))
    };
    let lap_plane = scene.markers.iter().find(|it| counts_laps(*it.0));
    let grid = race.start.map_or(line[0], |it| it.0);
    let (first, start) = gate(&line, lap_plane.map_or(&[grid][..], |it| &it.1.outline));
    let mut gates = Vec::from_iter(race.checkpoints.iter().map(|ends| gate(&line, ends)));
    gates.retain(|it| it.1.position.distance(start.position) > SAME_GATE);
    gates.sort_by_key(|it| (it.0 + line.len() - first) % line.len());

    let start = Some(source.add_entity(Entity {
        name: "Start".into(),
        ..start
    }));
    let checkpoint = |(_, gate)| Checkpoint {
        gate: source.add_entity(gate),
        required: true,
        ends_stage: false,
    };
    let checkpoints = gates.into_iter().map(checkpoint).collect();
    let line = [&line[first + 1..], &line[..=first]].concat();
    source.add_route(Route {
        name: race.name.clone(),
        spawn,
        start,
        stop: start,
        checkpoints,
        line,
        ..Route::default()
    });
}

/// The gate across a closed line that spans these points, and the step of the line that it is on.
fn gate(line: &[DVec3], points: &[DVec3]) -> (usize, Entity) {
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    let steps = line.iter().enumerate().map(|(index, &from)| {
        let span = line[(index + 1) % line.len()] - from;
        let share = (middle - from).dot(span) / span.length_squared().max(1e-12);
        (index, from + span * share.clamp(0.0, 1.0), span)
    });
    let nearest = steps.min_by(|a, b| a.1.distance(middle).total_cmp(&b.1.distance(middle)));
    let (index, passing, span) = nearest.unwrap_or_default();
    let offsets = points.iter().map(|&it| (it - middle).with_z(0.0));
    let widest = offsets.max_by(|a, b| a.length().total_cmp(&b.length()));
    // One that has no width, or that the line misses, is put on the line.
    let aside = (passing - middle).truncate().length();
    let (middle, ahead, width) = match widest.filter(|it| it.length() > aside.max(1.0)) {
        Some(half) => (middle, DVec3::Z.cross(half), half.length() * 2.0),
        None => (passing, span, 40.0),
    };
    let gate = Entity {
        position: middle.with_z(passing.z - 1.0),
        angles: facing(ahead * ahead.dot(span).signum()),
        purpose: Purpose::Gate {
            width,
            height: GATE_HEIGHT,
        },
        ..Entity::default()
    };
    (index, gate)
}
