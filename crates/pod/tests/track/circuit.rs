//! The small track, with a race and all that can stand on it.

use std::{collections::BTreeMap, sync::LazyLock};

use chicane_pod::{Track, Variant, draft::*};
use chicane_scene::{Content, DMat3, DVec3, Direction, Id, Kind, Level};
use proptest::{sample::select, strategy::Strategy};

use crate::common::{self, numbers, stream, words};

/// A place in the middle of the tunnel's road, which rises to 4 at x = 90.
pub fn on_road(x: f64) -> DVec3 {
    DVec3::new(x, 0.0, 4.0 * (1.0 - (x - 90.0).abs() / 30.0).max(0.0))
}

/// Points lie at x = 10, 25, … 175, in three lines of four. Planes stand at x = 30 and 150.
fn race() -> Race {
    let point = |number: u32| on_road(10.0 + 15.0 * f64::from(number)) + DVec3::Z * 0.5;
    let plane = |x| Plane {
        corners: [(-10., -2.), (10., -2.), (10., 10.), (-10., 10.)]
            .map(|(y, z)| DVec3::new(x, y, z)),
        along: vec![Action::Lap],
        against: vec![Action::LapBackwards],
    };
    let slot = |number| Slot {
        position: point(number),
        heading: DVec3::X,
    };
    Race {
        slots: [1, 0].map(slot).into(),
        planes: [30.0, 150.0].map(plane).into(),
        checkpoints: [0, 1]
            .map(|plane| Checkpoint {
                plane,
                distance: 120,
            })
            .into(),
        lines: [0, 4, 8]
            .map(|first| (first..first + 4).map(point).collect())
            .into(),
        nodes: [0, 4, 8].map(point).into(),
        lap: Some(Time {
            least: 5.0,
            average: 6.0,
        }),
        ..Default::default()
    }
}

fn draft() -> Draft {
    let mut draft = common::draft();
    let part = Part {
        mesh: draft.sectors[0].mesh.clone(),
        poses: vec![(DMat3::IDENTITY, DVec3::NEG_Z)],
    };
    draft.clips = vec![Clip {
        name: "gate".into(),
        parts: vec![part],
    }];
    for (number, x) in [(0, 40.0), (1, 140.0)] {
        let sector = &mut draft.sectors[number];
        sector.animations.push(Animation {
            position: on_road(x),
            ..Default::default()
        });
        sector.visible = Some(vec![1 - number]);
        draft.sounds.push(Sound {
            position: on_road(x),
            number: 3,
        });
    }
    let corners = [(35., -5.), (45., -5.), (45., 5.), (35., 5.)];
    draft.repair_zones = vec![corners.map(|(x, y)| DVec3::new(x, y, 0.0))];
    (draft.forward, draft.reverse) = (race(), race());
    let rival = |name: &str| Rival {
        name: name.into(),
        ..Default::default()
    };
    draft.rivals = Level::ALL.map(|_| vec![rival("Ada"), rival("Brin")]);
    draft
}

pub fn open(variant: Variant) -> Track {
    static TRACKS: LazyLock<BTreeMap<Variant, Track>> = LazyLock::new(|| {
        let draft = draft();
        let read = |variant| Track::read(&draft.write(variant).unwrap(), Some(variant)).unwrap();
        Variant::ALL.iter().map(|&it| (it, read(it))).collect()
    });
    TRACKS[&variant].clone()
}

pub fn track() -> Track {
    open(Variant::Bl4)
}

/// The places in the BL4 stream, from the race on, that hold a small word: counts and indices.
pub fn race_bytes() -> impl Strategy<Value = usize> {
    let (stream, times) = (stream(&track()), words(&[1, 5 << 16, 6 << 16]));
    let start = stream.windows(times.len()).position(|run| run == times);
    let is_small = |&at: &usize| matches!(stream[at..at + 4], [1..=12, 0, 0, 0]);
    select(Vec::from_iter(
        (start.unwrap()..stream.len() - 4).filter(is_small),
    ))
}

/// In every level the lines run through each point once, and nodes and arcs name each other.
pub fn assert_routes_are_sound(track: &Track) {
    for (way, level) in Direction::ALL
        .into_iter()
        .flat_map(|way| Level::ALL.map(|it| (way, it)))
    {
        let list = |first: Id| {
            let ids = track.ids(first.kind()).into_iter();
            Vec::from_iter(ids.filter(|id| id.is_beside(first)))
        };
        let number = |id, field| numbers(track, id, field)[0] as usize;
        let mut next = 0;
        for line in list(Id::Line(way, level, 0)) {
            assert_eq!(number(line, "first"), next, "{line}");
            next += number(line, "points");
        }
        assert_eq!(next, list(Id::Point(way, level, 0)).len());

        let (nodes, arcs) = (list(Id::Node(way, level, 0)), list(Id::Arc(way, level, 0)));
        for (end, field) in [("from", "leaving"), ("to", "arriving")] {
            assert!(arcs.iter().all(|&arc| number(arc, end) < nodes.len()));
            for (index, &node) in nodes.iter().enumerate() {
                let touching = (1..).zip(&arcs).filter(|it| number(*it.1, end) == index);
                let mut named = numbers(track, node, field);
                named.sort_by(f64::total_cmp);
                assert_eq!(
                    named,
                    Vec::from_iter(touching.map(|it| f64::from(it.0))),
                    "{node}"
                );
            }
        }
    }
    for arc in track.ids(Kind::Arc) {
        let (way, level) = (arc.direction().unwrap(), arc.level().unwrap());
        let line = Id::Line(way, level, numbers(track, arc, "measured_line")[0] as u32);
        let count = numbers(track, arc, "distances").len();
        assert!(
            count == 0 || count as f64 == numbers(track, line, "points")[0],
            "{arc}"
        );
    }
}
