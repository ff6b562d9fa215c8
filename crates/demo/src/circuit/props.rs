//! The things that can be picked up and moved. A model's front faces its own -x.

use chicane_pod::draft::{Light, Model, Page, Paint, Prop};
use chicane_scene::{DMat3, DVec3};

use super::buildings::level_ground;
use super::course::Course;
use super::light::{Cover, SUN};
use crate::noise::{around, gradient, ramp, random, rgb};
use crate::shapes::{Look, Polygon, Shapes, normal, weld};
use crate::tiles::{self, DARK, RED, Tile, WHITE, YELLOW, band, stripes};

/// In the order of [`models`].
#[derive(Clone, Copy)]
enum Kind {
    Cone,
    Barrel,
    Chevron,
    Lamp,
    Cactus,
}

pub fn models() -> Vec<Model> {
    let model = |name: &'static str, mass, paint, build: fn(&mut Shapes, &Look)| {
        let tile = Tile {
            name,
            page: 0,
            area: [0, 0, 128, 128],
            grain: 0.04,
            paint,
        };
        let mut shapes = Shapes::default();
        build(&mut shapes, &Look::tile(tile));
        let pages = vec![shade(&mut shapes, tiles::page([tile]))];
        Model {
            name: name.into(),
            pages,
            mesh: weld(&shapes.0, |_, _| 0).0,
            mass,
        }
    };
    vec![
        model(
            "cone",
            5,
            |_, v| rgb(0xFF6A18).lerp(rgb(WHITE), band(v, 0.42, 0.13)),
            cone,
        ),
        model(
            "barrel",
            60,
            |_, v| {
                rgb(RED).lerp(rgb(WHITE), band(v, 0.5, 0.16))
                    * (1.0 - 0.4 * band((v * 3.0).fract(), 0.0, 0.1))
            },
            barrel,
        ),
        model(
            "chevron",
            40,
            |u, v| stripes(u * 3.0 + 2.0 - (v - 0.5).abs() * 0.9, YELLOW, DARK),
            chevron,
        ),
        model("lamp", 200, |_, v| gradient(&[0x2CB8B8, 0x147078], v), lamp),
        model(
            "cactus",
            300,
            |u, v| gradient(&[0xA8C060, 0x60A060, 0x3C7850], 0.5 * v + (u - 0.5).abs()),
            cactus,
        ),
    ]
}

/// Models have no vertex light, so the page's other quarters get darker copies of the first, and
/// faces that are turned from the sun use those.
fn shade(shapes: &mut Shapes, page: Page) -> Page {
    let dim = |colour: [u8; 3], level: usize| {
        colour.map(|channel| (usize::from(channel) * (7 - level) / 7) as u8)
    };
    for Polygon { corners, look } in shapes.0.iter_mut().filter(|it| !it.look.glows) {
        let level = (3.9 * ramp(0.8, -0.6, normal(corners).dot(SUN))) as u8;
        match &mut look.face.paint {
            Paint::Colour(colour) => *colour = dim(*colour, level.into()),
            _ => {
                look.face.uv = look
                    .face
                    .uv
                    .map(|[u, v]| [u + level % 2 * 128, v + level / 2 * 128])
            }
        }
    }
    tiles::repeat(page, dim)
}

fn cone(shapes: &mut Shapes, skin: &Look) {
    shapes.lathe(DVec3::ZERO, &[(0.85, 0.2), (0.15, 2.4)], 8, skin);
    shapes.lathe(
        DVec3::ZERO,
        &[(0.15, 2.4), (0.0, 2.45)],
        8,
        &Look::colour(0xFF6A18),
    );
    let base = Look::colour(0xC84810);
    shapes.block(
        DVec3::new(-1.0, -1.0, 0.0),
        DVec3::new(1.0, 1.0, 0.2),
        &base,
        &base,
    );
}

fn barrel(shapes: &mut Shapes, skin: &Look) {
    shapes.lathe(DVec3::ZERO, &[(1.1, 0.0), (1.1, 3.0)], 10, skin);
    shapes.lathe(
        DVec3::ZERO,
        &[(1.1, 3.0), (0.0, 3.0)],
        10,
        &Look::colour(0x902820),
    );
}

/// Its arrows point along its own y, seen from either side.
fn chevron(shapes: &mut Shapes, skin: &Look) {
    let mut board = skin.clone().glowing();
    board.face.two_sided = true;
    let corners = [(3.6, 3.4), (-3.6, 3.4), (-3.6, 6.4), (3.6, 6.4)];
    shapes.add(&corners.map(|(y, z)| DVec3::new(0.0, y, z)), &board);
    for foot in [DVec3::new(0.0, 2.6, -1.0), DVec3::new(0.0, -2.6, -1.0)] {
        shapes.beam(foot, foot.with_z(3.4), 0.4, &Look::colour(0x686070));
    }
}

const LAMP_HEAD: DVec3 = DVec3::new(-5.5, 0.0, 14.6);

fn lamp(shapes: &mut Shapes, skin: &Look) {
    shapes.lathe(DVec3::ZERO, &[(0.45, -1.0), (0.25, 13.5)], 6, skin);
    shapes.beam(
        DVec3::Z * 13.3,
        LAMP_HEAD + DVec3::new(1.2, 0.0, 0.3),
        0.5,
        &Look::colour(0x2CB8B8),
    );
    let half = DVec3::new(1.4, 0.6, 0.3);
    shapes.block(
        LAMP_HEAD - half,
        LAMP_HEAD + half,
        &Look::colour(0xFFE8A0).glowing(),
        &Look::colour(0xFFF4D0).glowing(),
    );
}

fn cactus(shapes: &mut Shapes, skin: &Look) {
    for (y, low, high, radius) in [
        (0.0, -0.5, 12.0, 1.1),
        (2.9, 4.0, 9.5, 0.75),
        (-2.7, 5.8, 10.4, 0.7),
    ] {
        let (foot, girth) = (DVec3::new(0.0, y, low), radius * 0.6);
        let height = high - low;
        let outline = [
            (girth, 0.0),
            (radius, 1.0),
            (radius, height - 1.0),
            (girth, height - 0.2),
            (0.0, height),
        ];
        shapes.lathe(foot, &outline, 6, skin);
        if y != 0.0 {
            shapes.beam(DVec3::Z * (low - 0.5), foot + DVec3::Z * 0.4, 1.0, skin);
        }
    }
}

/// Places the props, and adds a light for each lamp post.
pub fn place(course: &Course, ground: &Cover, lights: &mut Vec<Light>) -> Vec<Prop> {
    let mut props = Vec::new();
    let mut add = |kind: Kind, position: DVec3, ahead: DVec3| {
        let rotation = DMat3::from_cols(ahead, DVec3::Z.cross(ahead), DVec3::Z);
        if let Kind::Lamp = kind {
            lights.push(Light {
                position: position + rotation * LAMP_HEAD,
                radius: 25.0,
                strength: 1.0,
            });
        }
        props.push(Prop {
            model: kind as usize,
            position,
            rotation,
        });
    };
    for (place, left) in [
        (0.1, -10.0),
        (0.1, 10.0),
        (1.5, -10.5),
        (1.5, 10.5),
        (2.9, -11.0),
        (2.9, 11.0),
        (4.3, -11.0),
        (4.3, 11.0),
    ] {
        add(Kind::Cone, course.at(place, left, 0.0), DVec3::X);
    }
    for (place, left) in [
        (0.0, -22.0),
        (-0.2, -23.5),
        (-0.25, -20.8),
        (2.0, -21.0),
        (2.2, -22.0),
        (0.0, 20.5),
    ] {
        if let Some(foot) = ground.top(course.at(place, left, 0.0).truncate()) {
            add(Kind::Barrel, foot, DVec3::X);
        }
    }
    for (index, side) in [
        (3, -1.0),
        (6, 1.0),
        (8, -1.0),
        (14, 1.0),
        (16, -1.0),
        (182, -1.0),
        (184, 1.0),
        (186, -1.0),
    ] {
        let ring = course.ring(index);
        add(
            Kind::Lamp,
            ring.at(17.2 * side, 0.0),
            DVec3::Z.cross(ring.ahead) * side,
        );
    }
    for ring in course.rings.iter().step_by(3) {
        if ring.bend.abs() > 0.008 && !course.tunnel.contains(&ring.index) {
            // Along the outside of the bend, with the arrows pointing into it.
            let side = ring.bend.signum();
            add(Kind::Chevron, ring.at(-20.0 * side, 0.0), ring.ahead * side);
        }
    }
    for seed in 0..36 {
        let left = (24.0 + 26.0 * random(seed, 21)) * [1.0, -1.0][seed % 2];
        let place = if seed < 8 {
            5.0 + seed as f64 * 1.5
        } else {
            seed as f64 * 6.1 - 30.0
        };
        if let Some(foot) = level_ground(ground, course.at(place, left, 0.0).truncate()) {
            add(
                Kind::Cactus,
                foot,
                around(0.25 * random(seed, 22) - 0.1).extend(0.0),
            );
        }
    }
    props
}
