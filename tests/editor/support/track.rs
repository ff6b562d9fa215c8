//! A small track whose every number is easy to predict.
//!
//! Sectors 0 to 2 are a road along x: each is 4 by 4 quads of side 10, so together they cover
//! x 0 to 120 and y 0 to 40 at z 0. Sector 3 is an overpass 55 above the middle one, and sector 4
//! a tunnel's roof 10 above the last. Sector 5 is an invisible wall across x = 10.

use chicane_pod::{
    Variant,
    draft::{Draft, Face, Light, Mesh, Model, Page, Paint, Prop, Race, Region, Sector, Slot},
};
use chicane_scene::{Collision, DVec3};

use super::point;

pub const PROPS: [DVec3; 2] = [DVec3::new(15.0, 15.0, 0.0), DVec3::new(25.0, 25.0, 0.0)];
pub const LIGHT: DVec3 = DVec3::new(35.0, 35.0, 6.0);

/// Upright on the whole page: the first corner is the picture's lower left.
pub fn quad(corners: [usize; 4], page: usize) -> Face {
    let uv = [[0, 255], [255, 255], [255, 0], [0, 0]];
    Face {
        corners: corners.into(),
        uv,
        paint: Paint::Page(page),
        smooth: true,
        ..Face::default()
    }
}

pub fn sector(positions: Vec<DVec3>, faces: Vec<Face>) -> Sector {
    Sector {
        light: vec![64; positions.len()],
        mesh: Mesh { positions, faces },
        ..Sector::default()
    }
}

pub fn page(texel: impl Fn(usize, usize) -> [u8; 3]) -> Page {
    let texels = (0..Page::SIDE * Page::SIDE).map(|at| texel(at % Page::SIDE, at / Page::SIDE));
    Page {
        texels: texels.collect(),
        regions: Vec::new(),
    }
}

/// Vertex `5 * row + column` and face `4 * row + column`, with columns along x.
fn slab(x: f64, z: f64, face: Face) -> Sector {
    let positions =
        (0..25).map(|at| point(x + f64::from(at % 5) * 10.0, f64::from(at / 5) * 10.0, z));
    let first_corners = (0..16).map(|at| at / 4 * 5 + at % 4);
    let faces = first_corners.map(|at| Face {
        corners: vec![at, at + 1, at + 6, at + 5],
        ..face.clone()
    });
    sector(positions.collect(), faces.collect())
}

pub fn draft() -> Draft {
    let road = |page, surface| Face {
        collision: Collision::Road,
        surface,
        ..quad([0; 4], page)
    };
    let wall = Face {
        collision: Collision::Wall,
        two_sided: true,
        ..quad([0, 1, 2, 3], 1)
    };
    let upright = vec![
        point(10, 0, 0),
        point(10, 40, 0),
        point(10, 40, 20),
        point(10, 0, 20),
    ];
    let mut tiles = page(|column, _| [column as u8, 90, 200]);
    tiles.regions.push(Region {
        name: "corner tile".into(),
        first: [128, 128],
        last: [255, 255],
    });

    let mut pyramid = vec![
        point(-2, -2, 0),
        point(2, -2, 0),
        point(2, 2, 0),
        point(-2, 2, 0),
    ];
    pyramid.push(point(0, 0, 4));
    let side = |at: usize| Face {
        corners: vec![at, (at + 1) % 4, 4],
        paint: Paint::Colour([250, 90, 0]),
        ..Face::default()
    };
    let cone = Model {
        name: "cone".into(),
        mesh: Mesh {
            positions: pyramid,
            faces: (0..4).map(side).collect(),
        },
        ..Model::default()
    };
    Draft {
        name: "TEST".into(),
        pages: vec![page(|_, _| [70; 3]), tiles],
        sectors: vec![
            slab(0.0, 0.0, road(0, 0)),
            slab(40.0, 0.0, road(0, 0)),
            slab(80.0, 0.0, road(0, 2)),
            slab(40.0, 55.0, road(1, 0)),
            slab(80.0, 10.0, wall.clone()),
            sector(
                upright,
                vec![Face {
                    hidden: true,
                    ..wall
                }],
            ),
        ],
        models: vec![cone],
        props: PROPS
            .map(|position| Prop {
                position,
                ..Prop::default()
            })
            .into(),
        lights: vec![Light {
            position: LIGHT,
            radius: 12.0,
            strength: 1.0,
        }],
        forward: Race {
            slots: vec![Slot {
                position: point(20, 20, 0.5),
                heading: DVec3::X,
            }],
            lines: vec![vec![
                point(0, 10, 0),
                point(120, 10, 0),
                point(120, 30, 0),
                point(0, 30, 0),
            ]],
            ..Race::default()
        },
        ..Draft::default()
    }
}

pub fn bytes() -> Vec<u8> {
    draft().write(Variant::Bl4).unwrap()
}
