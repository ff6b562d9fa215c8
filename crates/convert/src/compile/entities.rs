//! What a map's routes and entities become.

use chicane_map::{
    Source,
    compile::line,
    source::{Entity, Purpose, Route},
};
use chicane_pod::draft::{Race, Slot, Sound};
use chicane_scene::{DVec3, Scene, rotation_of};
use chicane_tiles::race::Ending;

use super::{
    Frame,
    course::Course,
    detour,
    ground::{Ground, RIDE},
    race::Layout,
    skin::number_after,
    tiles::Reach,
};

/// In metres. Planes may stand only a little beyond the faces.
const LONGEST_SILL: f64 = 500.0;
/// How many metres apart the points of a line are, at most, for a detour to be led through them.
const DETOUR_STEP: f64 = 4.0;

/// The route that becomes the race.
pub(super) struct Circuit {
    /// `None` if it is a grid's.
    pub route: Option<u32>,
    pub grid: Option<u32>,
    pub course: Course,
    pub layout: Layout,
    /// The first place where its line leaves the road or meets a wall.
    pub stray: Option<DVec3>,
}

impl Circuit {
    /// The first route that ends where it starts, and has a way round.
    pub fn of(source: &Source, frame: Frame, ground: &Ground) -> Option<Self> {
        let place = |entity: u32| Some(frame.place(source.entities.get(&entity)?.position));
        let sill = |entity: u32| {
            let gate = source.entities.get(&entity)?;
            let [left, right, ..] = gate.gate_corners().unwrap_or([gate.position; 4]);
            let middle = frame.place(gate.position);
            Some([left, right].map(|it| middle.move_towards(frame.place(it), LONGEST_SILL / 2.0)))
        };
        let circuit = |number: u32, route: &Route| {
            let line = line::of(source, route).filter(|it| it.closed)?;
            let start = place(route.start?)?;
            let widths = line.half_widths.iter().map(|it| it * frame.scale);
            let mut points =
                Vec::from_iter(line.points.iter().map(|&it| frame.place(it)).zip(widths));
            if route.line.is_empty() {
                points = detour::around_obstacles(&points, ground);
            }
            let course = Course::new(&points, start, route.line.is_empty(), ground)?;
            let stray = course.strays(ground).first().copied();
            // Straight from gate to gate will do, if there is something to drive on.
            if !line.is_complete && stray.is_some() {
                return None;
            }
            let spawns = spawns(source).map(|it| frame.place(it.position));
            let nearest = spawns.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
            let required = route.checkpoints.iter().filter(|it| it.required);
            let layout = Layout {
                spawn: route.spawn.and_then(place).or(nearest),
                start: sill(route.start?)?,
                gates: required
                    .filter_map(|it| Some((sill(it.gate)?, it.ends_stage)))
                    .collect(),
                keeps_to_sills: false,
                has_jumps: false,
            };
            Some(Self {
                route: Some(number),
                grid: None,
                course,
                layout,
                stray,
            })
        };
        source
            .routes
            .iter()
            .find_map(|(&number, route)| circuit(number, route))
    }

    /// The shortest way round a grid, if its road comes back to its start.
    pub fn of_tiles(grid: &Reach, frame: Frame, ground: &Ground) -> Option<Self> {
        let race = (grid.race.as_ref()).filter(|it| it.ending == Ending::Circuit)?;
        let (route, line) = (race.route(grid.track), race.line(grid.track));
        let runs = line.iter().zip(line.iter().cycle().skip(1));
        let points = runs.flat_map(|(&(from, half_width), &(to, _))| {
            let [from, to] = [from, to].map(|it| frame.place(it));
            let steps = (from.distance(to) / DETOUR_STEP).ceil().clamp(1.0, 1000.0);
            (0..steps as u32).map(move |it| {
                (
                    from.lerp(to, f64::from(it) / steps),
                    half_width * frame.scale,
                )
            })
        });
        let points = detour::around_obstacles(&Vec::from_iter(points), ground);
        let sill = |ends: [DVec3; 2]| ends.map(|it| frame.place(it));
        let [left, right, ..] = route.timing?.start?.corners;
        let start = sill([left, right]);
        let course = Course::new(&points, start[0].midpoint(start[1]), true, ground)?;
        Some(Self {
            route: None,
            grid: Some(grid.track.number),
            // Where a tile's own route has no road under it, it is a jump.
            stray: (course.strays(ground).into_iter())
                .find(|&it| ground.road_at(it, 1.0).is_some()),
            course,
            layout: Layout {
                spawn: None,
                start,
                gates: route
                    .checkpoints
                    .iter()
                    .map(|&it| (sill(it), false))
                    .collect(),
                keeps_to_sills: true,
                has_jumps: true,
            },
        })
    }
}

fn spawns(source: &Source) -> impl Iterator<Item = &Entity> {
    let entities = source.entities.values().map(|it| &**it);
    entities.filter(|it| it.purpose == Purpose::Spawn)
}

/// With no circuit, a grid at the first spawn or start tile still lets a car be tried on the scenery.
pub(super) fn grids(source: &Source, scene: &Scene, frame: Frame, ground: &Ground) -> [Race; 2] {
    let spawn = spawns(source).map(|it| (it.position, rotation_of(it.angles).x_axis));
    let start = spawn
        .chain(scene.routes.iter().filter_map(|it| it.start))
        .next();
    [1.0, -1.0].map(|way| {
        let slots = start.into_iter().flat_map(|(position, heading)| {
            let heading = heading * way;
            (0..8).filter_map(move |car: u8| {
                let offset = DVec3::Z.cross(heading) * f64::from(car % 2) * -5.0
                    - heading * f64::from(car) * 8.0;
                let (place, _) = ground.road_at(frame.place(position) + offset, 8.0)?;
                Some(Slot {
                    position: place + RIDE,
                    heading,
                })
            })
        });
        Race {
            slots: slots.collect(),
            ..Race::default()
        }
    })
}

pub(super) fn repair_zones(source: &Source, frame: Frame) -> Vec<[DVec3; 4]> {
    let zones = source.entities.values().filter_map(|entity| {
        let Purpose::RepairZone { size } = entity.purpose else {
            return None;
        };
        let corner = |(x, y)| rotation_of(entity.angles) * (size * DVec3::new(x, y, 0.0));
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner);
        Some(corners.map(|corner| frame.place(entity.position + corner)))
    });
    zones.collect()
}

/// POD plays only its own sounds, which a sound zone asks for by a name such as `sound 12`.
pub(super) fn sound_number(entity: &Entity) -> Option<i32> {
    number_after("sound", &entity.name)
        .filter(|_| matches!(entity.purpose, Purpose::SoundZone { .. }))
}

pub(super) fn sounds(source: &Source, frame: Frame) -> Vec<Sound> {
    let sound = |entity: &Entity| {
        Some(Sound {
            position: frame.place(entity.position),
            number: sound_number(entity)?,
        })
    };
    source
        .entities
        .values()
        .filter_map(|it| sound(it))
        .collect()
}
