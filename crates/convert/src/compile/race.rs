//! The race in both directions: grids, planes, lines and times.

use chicane_light::Sight;
use chicane_pod::draft::{Action, Checkpoint, Plane, Race, Rival, Slot, Temper, Time};
use chicane_scene::{Bounds, DVec3};

use super::{
    course::{Course, Station},
    ground::{Ground, RIDE, STRIDE},
};

const CARS: usize = 8;
/// In metres: from the lap line to the front of the grid, and from each car to the next.
const GRID_GAP: f64 = 12.0;
const CAR_GAP: f64 = 8.0;
/// Five split times fit, and the last ends at the lap line.
const SPLIT_LINES: usize = 4;
const STEPS_IN_STRETCH: usize = 16;
/// A shorter roof is a bridge or a gantry.
const SHORTEST_TUNNEL: f64 = 30.0;
const HIGHEST_ROOF: f64 = 25.0;
/// Ground that goes on for this many metres beside the road is an open field.
const OPEN_FIELD: f64 = 64.0;

/// What a map says about its circuit, besides the way round.
pub(super) struct Layout {
    pub spawn: Option<DVec3>,
    pub start: Sill,
    /// Each required gate, and whether it ends a stage.
    pub gates: Vec<(Sill, bool)>,
    /// Whether a plane ends with its gate. Among tiles, the ground beside it leads to the next road.
    pub keeps_to_sills: bool,
    /// Whether a place with no road under it is meant to be flown over.
    pub has_jumps: bool,
}

/// The two ends of a gate's lower edge.
pub(super) type Sill = [DVec3; 2];

/// A checkpoint after the lap line.
#[derive(Clone, Copy)]
struct Mark {
    place: f64,
    is_timed: bool,
    gate: Option<Sill>,
}

struct Builder<'a> {
    course: &'a Course,
    /// As the variant has it.
    ground: &'a Ground,
    sight: &'a Sight,
    layout: &'a Layout,
}

/// The forward and the reverse race.
pub(super) fn both(course: &Course, layout: &Layout, ground: &Ground, sight: &Sight) -> [Race; 2] {
    let marks = marks(course, layout);
    let behind = layout
        .spawn
        .map(|it| (course.steps() - course.place_of(it)) * course.step);
    let gap = behind
        .filter(|it| (3.0..=90.0).contains(it))
        .unwrap_or(GRID_GAP);
    let builder = |course| Builder {
        course,
        ground,
        sight,
        layout,
    };
    let back = Vec::from_iter(marks.iter().rev().map(|it| Mark {
        place: course.steps() - it.place,
        ..*it
    }));
    [
        builder(course).race(layout.start, &marks, gap),
        builder(&course.reversed()).race(layout.start, &back, GRID_GAP),
    ]
}

/// At the required gates or else evenly, in the order of the lap.
fn marks(course: &Course, layout: &Layout) -> Vec<Mark> {
    let mut marks = Vec::from_iter(layout.gates.iter().map(|&(sill, ends_stage)| Mark {
        place: course.place_of(sill[0].midpoint(sill[1])),
        is_timed: ends_stage,
        gate: Some(sill),
    }));
    marks.retain(|it| (1.0..course.steps() - 1.0).contains(&it.place));
    if marks.is_empty() {
        marks.extend((1..=SPLIT_LINES).map(|line| Mark {
            place: (course.steps() * line as f64 / 5.0).round(),
            is_timed: true,
            gate: None,
        }));
    }
    marks.sort_by(|a, b| a.place.total_cmp(&b.place));
    // The ends of stages are timed, or else all the gates; evenly thinned if they are too many.
    let has_stages = marks.iter().any(|it| it.is_timed);
    let timed = Vec::from_iter((0..marks.len()).filter(|&it| marks[it].is_timed || !has_stages));
    marks.iter_mut().for_each(|it| it.is_timed = false);
    for split in 0..SPLIT_LINES {
        marks[timed[(2 * split + 1) * timed.len() / (2 * SPLIT_LINES)]].is_timed = true;
    }
    marks
}

/// Seven rivals, who are bolder the more skilled they are.
pub(super) fn rivals(skill: i32) -> Vec<Rival> {
    let names = [
        "Gecko", "Coyote", "Viper", "Condor", "Jackal", "Scorpion", "Mirage",
    ];
    let rival = |(car, name): (u32, &str)| Rival {
        name: name.into(),
        skill,
        temper: match car as i32 % 3 + skill {
            ..3 => Temper::Passive,
            3 => Temper::Defensive,
            _ => Temper::Aggressive,
        },
        car,
    };
    (1..).zip(names).map(rival).collect()
}

impl Builder<'_> {
    fn race(&self, start: Sill, marks: &[Mark], grid_gap: f64) -> Race {
        let course = self.course;
        let lap = [Action::Lap, Action::LapBackwards];
        let mut planes = vec![self.plane(0.0, Some(start), Some(lap))];
        let split = [Action::Split, Action::SplitBackwards];
        planes.extend(
            marks
                .iter()
                .map(|it| self.plane(it.place, it.gate, it.is_timed.then_some(split))),
        );
        planes.extend(self.tunnel_mouths());

        let bounds = |places: &mut dyn Iterator<Item = f64>| {
            Vec::from_iter([0.0].into_iter().chain(places).chain([course.steps()]))
        };
        let checkpoint = |(plane, ends): (usize, &[f64])| Checkpoint {
            plane,
            distance: ((ends[1] - ends[0]) * course.step).round() as i16,
        };
        let seconds = course.seconds();
        let time = |ends: &[f64]| {
            let least: f64 = seconds[ends[0] as usize..ends[1] as usize].iter().sum();
            Time {
                least,
                average: least * 1.3,
            }
        };
        let checked = bounds(&mut marks.iter().map(|it| it.place));
        let timed = bounds(&mut marks.iter().filter(|it| it.is_timed).map(|it| it.place));
        let stations = self.stations();
        let stretches = stations.chunks(STEPS_IN_STRETCH.min(stations.len() / 4));
        let line = |stretch: &[Station]| stretch.iter().map(|it| it.racing + RIDE).collect();
        Race {
            slots: (0..CARS).map(|car| self.slot(car, grid_gap)).collect(),
            planes,
            checkpoints: checked.windows(2).enumerate().map(checkpoint).collect(),
            lines: stretches.clone().map(line).collect(),
            nodes: stretches.map(|it| it[0].centre + RIDE).collect(),
            lap: Some(time(&[0.0, course.steps()])),
            splits: timed.windows(2).map(time).collect(),
        }
    }

    /// Those that the racing line passes. Over the gap of a jump, it goes from lip to lip.
    fn stations(&self) -> Vec<Station> {
        const PARTS: u8 = 16;
        let all = &self.course.stations;
        let on_road = |place: f64| {
            let station = self.course.at(place);
            let (racing, _) = self.ground.road_at(station.racing, 1.0)?;
            Some(Station {
                centre: racing,
                racing,
                ..station
            })
        };
        let mut kept = Vec::new();
        for (index, &station) in all.iter().enumerate() {
            let place = index as f64 + 0.5;
            let lip = |way: f64| {
                (1..PARTS).find_map(|it| on_road(place + way * f64::from(it) / f64::from(PARTS)))
            };
            match self.layout.has_jumps && on_road(place).is_none() {
                true => kept.extend([-1.0, 1.0].into_iter().filter_map(lip)),
                false => kept.push(station),
            }
        }
        // With so little road, the gaps are no jumps.
        if kept.len() < all.len() / 2 {
            kept.clone_from(all);
        }
        kept
    }

    fn settled(&self, point: DVec3, reach: f64) -> DVec3 {
        self.ground.road_at(point, reach).map_or(point, |it| it.0)
    }

    /// The cars stand in two staggered columns.
    fn slot(&self, car: usize, grid_gap: f64) -> Slot {
        let course = self.course;
        let spacing = CAR_GAP.min(course.steps() * course.step / 12.0);
        let station = course.at(-(grid_gap + spacing * car as f64) / course.step);
        let aside = (station.room[car % 2] - 3.0).clamp(0.0, 5.0);
        let place = station.centre + station.left * aside * [1.0, -1.0][car % 2];
        let (place, ahead) = (
            self.settled(place, 2.0 + aside),
            station.left.cross(DVec3::Z),
        );
        Slot {
            position: place + RIDE,
            heading: self.settled(place + ahead, 1.0) - place,
        }
    }

    /// An upright plane across all the road that a car could be on, and all of its gate, which may take
    /// in a pit lane too.
    fn plane(&self, place: f64, gate: Option<Sill>, actions: Option<[Action; 2]>) -> Plane {
        let Station {
            racing, left, room, ..
        } = self.course.at(place);
        let (start, surface) = self.ground.road_at(racing, 3.0).unwrap_or((racing, 0));
        let flat = |it: DVec3| DVec3::new((it - start).dot(left), 0.0, it.z - start.z);
        let mut spanned = Bounds::of(gate.into_iter().flatten().chain([start]).map(flat));
        for way in [left, -left] {
            let sill = gate.filter(|_| self.layout.keeps_to_sills);
            let ends = sill.map(|ends| ends.map(|it| (it - start).dot(way)));
            let furthest = ends.map_or(usize::MAX, |[a, b]| (a.max(b) / STRIDE) as usize);
            let most = (OPEN_FIELD / STRIDE) as usize;
            let side = Vec::from_iter(self.ground.walk(start, way).take(most));
            let alike = side.iter().take_while(|it| it.1 == surface).count();
            let wide = ((room[0] + room[1]) / STRIDE) as usize;
            let count = if alike == most { wide } else { alike.max(wide) };
            spanned = spanned.union(Bounds::of(
                side.iter().take(count.min(furthest)).map(|it| flat(it.0)),
            ));
        }
        let (low, high) = (spanned.min - 2.0, spanned.max + DVec3::new(2.0, 0.0, 10.0));
        let corners = [
            (low.x, low.z),
            (high.x, low.z),
            (high.x, high.z),
            (low.x, high.z),
        ];
        let [along, against] = [0, 1].map(|way| Vec::from_iter(actions.map(|it| it[way])));
        Plane {
            corners: corners.map(|(x, z)| start + left * x + DVec3::Z * z),
            along,
            against,
        }
    }

    /// A tunnel is wherever the road has a long roof, whatever that is made of.
    fn tunnel_mouths(&self) -> Vec<Plane> {
        const PARTS: usize = 4;
        let count = self.course.stations.len() * PARTS;
        let place = |index: usize| (index as f64 + 0.5) / PARTS as f64;
        let roofed = Vec::from_iter((0..count).map(|index| {
            let eye = self.course.at(place(index)).centre + DVec3::Z * 1.5;
            !self.sight.is_clear(eye, eye + DVec3::Z * HIGHEST_ROOF)
        }));
        let mut mouths = Vec::new();
        for first in (0..count).filter(|&it| roofed[it] && !roofed[(it + count - 1) % count]) {
            let length = (first..).take_while(|it| roofed[it % count]).count();
            if length as f64 * self.course.step / PARTS as f64 >= SHORTEST_TUNNEL {
                let (enter, leave) = (Action::EnterTunnel, Action::LeaveTunnel);
                mouths.push(self.plane(place(first), None, Some([enter, leave])));
                mouths.push(self.plane(place(first + length - 1), None, Some([leave, enter])));
            }
        }
        mouths
    }
}
