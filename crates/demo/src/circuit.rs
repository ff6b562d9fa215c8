//! The demo circuit: a figure of eight among desert mesas, in the evening.

mod buildings;
mod course;
mod delaunay;
mod light;
mod props;
mod rivals;
mod road;
mod sky;
mod terrain;
mod turbines;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chicane_pod::draft::{Draft, Light, Lighting, Sector, Sound};
use chicane_scene::DVec3;

use crate::shapes::{Polygon, Shapes, weld};
use crate::tiles;
use course::Course;
use light::{Baker, Cover, SUN};

const RINGS_IN_SECTOR: usize = 5;

pub fn draft() -> Draft {
    let course = Course::new();
    let mut shapes = Shapes::default();
    terrain::build(&course, &mut shapes);
    let ground = Cover::new(&shapes.0, DVec3::Z);
    let mut lamps = road::build(&course, &mut shapes);
    buildings::build(&course, &ground, &mut shapes);
    let props = props::place(&course, &ground, &mut lamps);
    let turbines = turbines::place(&course, &ground);

    let mut groups: BTreeMap<usize, Vec<&Polygon>> = BTreeMap::new();
    for polygon in &shapes.0 {
        groups
            .entry(region(&course, polygon.centre()))
            .or_default()
            .push(polygon);
    }
    let mut baker = Baker::new(&shapes.0, &lamps);
    let sector = |(index, (&number, polygons)): (usize, (&usize, &Vec<&Polygon>))| {
        let (mesh, light) = weld(polygons.iter().copied(), |polygon, at| {
            baker.light(polygon, at)
        });
        let here = |position: DVec3| region(&course, position) == number;
        Sector {
            mesh,
            light,
            // The land is open, so anything may be in view.
            visible: Some((0..groups.len()).filter(|&other| other != index).collect()),
            props: props
                .iter()
                .filter(|prop| here(prop.position))
                .cloned()
                .collect(),
            lights: lamps
                .iter()
                .filter(|lamp: &&Light| here(lamp.position))
                .cloned()
                .collect(),
            animations: turbines
                .iter()
                .filter(|turbine| here(turbine.position))
                .cloned()
                .collect(),
        }
    };
    let middle = |span: &RangeInclusive<usize>| span.start().midpoint(*span.end()) as f64;
    // At the grandstand, in the tunnel and on the bridge. What the game's numbers play is unknown.
    let sounds = [
        course.at(-5.0, 30.0, 12.0),
        course.at(middle(&course.tunnel), 0.0, 5.0),
        course.at(middle(&course.bridge), 0.0, 5.0),
    ];
    let pit = [(-9.5, -11.5), (-7.5, -11.5), (-7.5, -4.5), (-9.5, -4.5)];
    Draft {
        name: "CHICANE".into(),
        pages: tiles::pages(8),
        sectors: groups.iter().enumerate().map(sector).collect(),
        models: props::models(),
        lighting: Lighting {
            ambient: 40,
            direction: -SUN,
            bright: 96,
            dark: 32,
            tunnel: 24,
            shadow: 36,
            limits: [[255; 4]; 3],
        },
        clips: vec![turbines::clip()],
        flipbooks: vec![buildings::adverts()],
        sounds: Vec::from_iter(
            (0..)
                .zip(sounds)
                .map(|(number, position)| Sound { position, number }),
        ),
        repair_zones: vec![pit.map(|(place, left)| course.at(place, left, 0.0))],
        fog_distance: 1600.0,
        rivals: [1, 2, 3].map(rivals::field),
        horizon: Some(sky::horizon()),
        sky: Some(sky::clouds()),
        forward: course.race(1.0),
        reverse: course.race(-1.0),
        ..Draft::default()
    }
}

/// Sectors follow the road from the start line. The land away from it comes last, in squares.
fn region(course: &Course, point: DVec3) -> usize {
    let ring = course.nearest(point);
    if ring.centre.truncate().distance(point.truncate()) < 70.0 {
        return ring.index / RINGS_IN_SECTOR;
    }
    let square = |place: f64| (place / 350.0 + 2.0).clamp(0.0, 3.0) as usize;
    course.rings.len() + 4 * square(point.y) + square(point.x)
}
