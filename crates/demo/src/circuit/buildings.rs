//! What stands beside the road. The start straight runs along x at a height of 4.

use chicane_pod::draft::Flipbook;
use chicane_scene::{DVec2, DVec3};

use super::course::Course;
use super::light::Cover;
use crate::noise::{around, random};
use crate::shapes::{Look, Shapes};
use crate::tiles::*;

pub fn build(course: &Course, ground: &Cover, shapes: &mut Shapes) {
    gantry(course.at(0.5, 0.0, 0.0), shapes);
    for bay in 0..6 {
        grandstand(
            DVec3::new(-142.0 + 18.0 * f64::from(bay), 25.0, 4.0),
            [NOVA, CHICANE, MESA][bay as usize % 3],
            shapes,
        );
    }
    paddock(shapes);
    for (index, left, tile) in [
        (19, -27.0, MESA),
        (26, 27.0, CHICANE),
        (44, -27.0, NOVA),
        (128, 27.0, CHICANE),
        (165, 27.0, NOVA),
    ] {
        let ring = course.ring(index);
        let facing = DVec3::Z
            .cross(ring.centre - ring.ahead * 50.0 - ring.at(left, 0.0))
            .normalize();
        billboard(ring.at(left * 1.2, 0.0), facing, tile, shapes);
    }
    for seed in 0..170 {
        let left = (21.0 + 46.0 * random(seed, 11) * random(seed, 12)) * [1.0, -1.0][seed % 2];
        let place = course
            .at(random(seed, 13) * course.rings.len() as f64, left, 0.0)
            .truncate();
        if let Some(foot) = level_ground(ground, place) {
            plant(
                foot,
                3.5 + 3.5 * random(seed, 14),
                around(random(seed, 15)),
                shapes,
            );
        }
    }
}

/// The ground at a place, unless it is steep, or road, or built on.
pub fn level_ground(ground: &Cover, place: DVec2) -> Option<DVec3> {
    let foot = ground.top(place)?;
    let built_on = (-150.0..-25.0).contains(&place.x) && (-55.0..58.0).contains(&place.y);
    let level = |step: DVec2| {
        ground
            .top(place + step * 3.0)
            .is_some_and(|it| (it.z - foot.z).abs() < 1.3)
    };
    let steps = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    (!built_on && steps.into_iter().all(level)).then_some(foot - DVec3::Z * 0.5)
}

fn gantry(line: DVec3, shapes: &mut Shapes) {
    let at = |x: f64, y: f64, z: f64| line + DVec3::new(x, y, z);
    let (dark, red) = (Look::colour(DARK), Look::colour(RED));
    for side in [1.0, -1.0] {
        shapes.block(
            at(-1.8, 16.6 * side, -2.0),
            at(1.8, 19.6 * side, 19.5),
            &Look::tile(CONCRETE).wall(),
            &red,
        );
        shapes.block(
            at(-2.2, 16.2 * side, 19.5),
            at(2.2, 20.0 * side, 20.7),
            &red,
            &red,
        );
        let mut panel = |from: f64, to: f64, look: Look| {
            let corners = [(from, 12.5), (to, 12.5), (to, 18.5), (from, 18.5)];
            shapes.add(
                &corners.map(|(y, z)| at(-1.2 * side, y * side, z)),
                &look.glowing(),
            );
        };
        panel(16.6, 12.0, Look::part(CHEQUERS, 0.0, 1.0 / 6.0));
        panel(12.0, -12.0, Look::tile(CHICANE));
        panel(-12.0, -16.6, Look::part(CHEQUERS, 0.0, 1.0 / 6.0));
    }
    for z in [12.1, 18.5] {
        shapes.block(at(-1.4, -16.6, z), at(1.4, 16.6, z + 0.4), &dark, &red);
    }
    shapes.block(at(-0.5, -5.2, 10.0), at(0.5, 5.2, 12.1), &dark, &dark);
    for (y, colour) in [
        (3.9, 0xFF3020),
        (1.3, 0xFF3020),
        (-1.3, YELLOW),
        (-3.9, 0x40F060),
    ] {
        shapes.beam(
            at(-0.9, y, 11.0),
            at(0.9, y, 11.0),
            1.3,
            &Look::colour(colour).glowing(),
        );
    }
}

/// One bay, from its front left corner.
fn grandstand(corner: DVec3, advert: Tile, shapes: &mut Shapes) {
    let at = |x: f64, (y, z): (f64, f64)| corner + DVec3::new(x, y, z);
    let concrete = Look::tile(CONCRETE).wall();
    let outline = [
        (0.0, -3.0),
        (0.0, 0.0),
        (0.0, 4.5),
        (20.0, 16.0),
        (22.0, 16.0),
        (22.0, -3.0),
    ];
    let looks = [
        concrete.clone(),
        Look::tile(advert).wall(),
        Look::tile(CROWD),
        concrete.clone(),
        Look::tile(WINDOWS),
    ];
    for (pair, look) in outline.windows(2).zip(&looks) {
        shapes.add(
            &[
                at(0.0, pair[0]),
                at(18.0, pair[0]),
                at(18.0, pair[1]),
                at(0.0, pair[1]),
            ],
            look,
        );
    }
    let flank = [(22.0, -3.0), (0.0, -3.0), (0.0, 4.5), (20.0, 16.0)];
    shapes.add(&flank.map(|place| at(0.0, place)), &concrete);
    shapes.add(&[1, 0, 3, 2].map(|index| at(18.0, flank[index])), &concrete);
    let mut awning = Look::tile(ROOF);
    awning.face.two_sided = true;
    for (front, back) in [((3.0, 22.5), (12.0, 24.5)), ((12.0, 24.5), (23.0, 23.0))] {
        shapes.add(
            &[
                at(0.0, front),
                at(18.0, front),
                at(18.0, back),
                at(0.0, back),
            ],
            &awning,
        );
    }
    shapes.beam(
        at(9.0, (21.0, 15.0)),
        at(9.0, (21.0, 23.0)),
        0.9,
        &Look::colour(WHITE),
    );
    shapes.beam(
        at(9.0, (21.0, 17.0)),
        at(9.0, (7.0, 23.0)),
        0.6,
        &Look::colour(WHITE),
    );
}

/// Garages and the control tower.
fn paddock(shapes: &mut Shapes) {
    let (windows, teal, white) = (
        Look::tile(WINDOWS).wall(),
        Look::colour(TEAL),
        Look::colour(WHITE),
    );
    for x in [-140.0, -119.0, -98.0] {
        let (low, high) = (DVec3::new(x, -48.0, 2.5), DVec3::new(x + 17.0, -32.0, 12.0));
        shapes.block(low, high, &windows, &white);
        shapes.block(
            low.with_z(12.8) - 0.8,
            high + 0.8,
            &teal,
            &Look::tile(TUNNEL_ROOF),
        );
    }
    let foot = DVec3::new(-52.0, -40.0, 2.0);
    shapes.lathe(
        foot,
        &[(5.5, 0.0), (3.4, 12.0), (3.4, 24.0), (8.0, 27.5)],
        8,
        &Look::tile(CONCRETE).wall(),
    );
    shapes.lathe(
        foot,
        &[(8.0, 27.5), (9.0, 33.5)],
        8,
        &Look::part(WINDOWS, 0.0, 0.5),
    );
    shapes.lathe(
        foot,
        &[(9.0, 33.5), (10.2, 34.0), (3.0, 36.5)],
        8,
        &Look::colour(RED),
    );
    shapes.lathe(foot, &[(3.0, 36.5), (0.4, 37.5), (0.0, 48.0)], 8, &white);
}

/// What the billboards show in turn.
pub fn adverts() -> Flipbook {
    let key = |tile: Tile| (tile.page, Look::tile(tile).face.uv);
    Flipbook {
        name: "adverts".into(),
        keys: [CHICANE, NOVA, MESA].map(key).into(),
        seconds: 4.5,
    }
}

fn billboard(foot: DVec3, right: DVec3, tile: Tile, shapes: &mut Shapes) {
    let at = |across: f64, up: f64| foot + right * across + DVec3::Z * up;
    let out = right.cross(DVec3::Z) * 0.5;
    let outline = [(-12.0, 7.0), (12.0, 7.0), (12.0, 13.0), (-12.0, 13.0)];
    let [front, back] = [out, -out].map(|shift| outline.map(|(across, up)| at(across, up) + shift));
    let mut advert = Look::tile(tile);
    advert.face.flipbook = Some(0);
    shapes.add(&front, &advert);
    shapes.add(&[1, 0, 3, 2].map(|index| back[index]), &advert);
    shapes.tube(&back, &front, &Look::colour(DARK));
    for across in [-8.0, 8.0] {
        shapes.beam(
            at(across, -12.0),
            at(across, 7.0),
            0.7,
            &Look::colour(0x585060),
        );
    }
}

/// Two crossed pictures of a shrub.
fn plant(foot: DVec3, size: f64, way: DVec2, shapes: &mut Shapes) {
    for way in [way, way.perp()] {
        let corners = [(-0.6, 0.0), (0.6, 0.0), (0.6, 1.0), (-0.6, 1.0)];
        shapes.add(
            &corners.map(|(out, up)| foot + (way * out).extend(up) * size),
            &Look::tile(SHRUB).cutout(),
        );
    }
}
