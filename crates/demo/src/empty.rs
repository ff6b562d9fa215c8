//! Flat ground with a starting grid.

use chicane_pod::draft::*;
use chicane_scene::{Collision, DVec3};

pub fn draft(sectors: usize) -> Draft {
    let page = |colour: [u8; 3]| Page {
        texels: (0..1 << 16)
            .map(|at| {
                colour.map(|channel| {
                    if (at >> 5 ^ at >> 13) & 1 == 0 {
                        channel
                    } else {
                        channel / 2
                    }
                })
            })
            .collect(),
        regions: vec![Region {
            name: "squares".into(),
            first: [0; 2],
            last: [255; 2],
        }],
    };
    let mesh = |x: f64, step: f64| Mesh {
        positions: (0..25)
            .map(|at| {
                DVec3::new(
                    x + f64::from(at % 5) * step,
                    f64::from(at / 5 - 2) * step,
                    0.0,
                )
            })
            .collect(),
        faces: (0..16)
            .map(|at| Face {
                corners: [0, 1, 6, 5]
                    .map(|corner| at / 4 * 5 + at % 4 + corner)
                    .into(),
                uv: [[0, 255], [255, 255], [255, 0], [0, 0]],
                paint: Paint::Page(0),
                smooth: true,
                collision: Collision::Road,
                ..Face::default()
            })
            .collect(),
    };
    let race = |way: f64| Race {
        slots: (0..8)
            .map(|slot| Slot {
                position: DVec3::new(
                    100.0 - way * 8.0 * f64::from(slot),
                    f64::from(slot % 2) * 14.0 - 7.0,
                    0.45,
                ),
                heading: DVec3::X * way,
            })
            .collect(),
        ..Race::default()
    };
    let sector = |index: usize| {
        let position = DVec3::new(index as f64 * 100.0 + 50.0, 10.0, 1.0);
        Sector {
            mesh: mesh(index as f64 * 100.0, 25.0),
            light: vec![64; 25],
            visible: Some((0..sectors).filter(|&other| other != index).collect()),
            props: vec![Prop {
                position,
                ..Prop::default()
            }],
            lights: vec![Light {
                position: position + DVec3::Z * 9.0,
                radius: 25.0,
                strength: 1.0,
            }],
        }
    };
    Draft {
        name: "TRACK".into(),
        pages: vec![page([130; 3]), page([220, 160, 90]), page([90, 160, 220])],
        sectors: (0..sectors).map(sector).collect(),
        models: vec![Model {
            name: "mat".into(),
            pages: vec![page([250, 120, 30])],
            mesh: mesh(-2.0, 1.0),
            mass: 10,
        }],
        forward: race(1.0),
        reverse: race(-1.0),
        ..Draft::default()
    }
}
