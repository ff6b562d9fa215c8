//! The car's shape, and its entities.

use std::f64::consts::TAU;

use bevy::{math::DVec3, prelude::*};
use chicane_core::CurrentScene;
use chicane_drive::{BODY_SIZE, WHEEL_RADIUS};
use chicane_scene::{Bounds, Face, Mesh, Paint};
use chicane_scene_plugin::{Spawner, placement};

use crate::TestDrive;

const PAINT: [u8; 3] = [255, 150, 30];
const GLASS: [u8; 3] = [40, 62, 88];
const DARK: [u8; 3] = [44, 44, 50];
const LAMP: [u8; 3] = [255, 50, 40];
const HUB: [u8; 3] = [200, 205, 215];

fn add_quad(mesh: &mut Mesh, corners: [DVec3; 4], colour: [u8; 3]) {
    let normal = (corners[2] - corners[0])
        .cross(corners[3] - corners[1])
        .normalize_or_zero();
    let mut face = Face::default();
    face.corners = [0, 1, 2, 3].map(|corner| mesh.positions.len() as u32 + corner);
    (face.corner_count, face.paint) = (4, Paint::Colour(colour));
    (face.drawn, face.two_sided) = (true, true);
    mesh.faces.push(face);
    mesh.positions.extend(corners);
    mesh.light
        .extend([(0.62 + 0.38 * normal.z.abs() + 0.12 * normal.x.abs()) as f32; 4]);
    mesh.normals.extend([normal.as_vec3().to_array(); 4]);
    mesh.bounds = mesh.bounds.union(Bounds::of(corners));
}

/// A closed shape through upright sections. Each is its x, its half width at the foot and at the
/// top, and the heights of both.
fn add_hull(mesh: &mut Mesh, sections: &[[f64; 5]], colour: [u8; 3]) {
    let ring = |[x, foot, top, low, high]: [f64; 5]| {
        [(-foot, low), (foot, low), (top, high), (-top, high)].map(|(y, z)| DVec3::new(x, y, z))
    };
    for pair in sections.windows(2) {
        let (back, front) = (ring(pair[0]), ring(pair[1]));
        for side in 0..4 {
            let next = (side + 1) % 4;
            add_quad(
                mesh,
                [back[side], back[next], front[next], front[side]],
                colour,
            );
        }
    }
    for end in [sections[0], sections[sections.len() - 1]] {
        add_quad(mesh, ring(end), colour);
    }
}

fn body() -> Mesh {
    let DVec3 { x, y, z } = BODY_SIZE / 2.0;
    let (mut mesh, y) = (Mesh::default(), y * 0.86);
    let hull = [
        [-x, y, y * 0.92, -z * 0.6, z * 0.8],
        [-x * 0.6, y, y * 0.92, -z, z],
        [x * 0.4, y, y * 0.88, -z, z * 0.7],
        [x, y * 0.8, y * 0.7, -z, -z * 0.3],
    ];
    add_hull(&mut mesh, &hull, PAINT);
    let cabin = [
        [-x * 0.7, y * 0.7, y * 0.7, 0.0, z],
        [-x * 0.35, y * 0.8, y * 0.55, 0.0, z + 0.42],
        [0.05, y * 0.8, y * 0.55, 0.0, z + 0.42],
        [x * 0.45, y * 0.7, y * 0.7, 0.0, z * 0.6],
    ];
    add_hull(&mut mesh, &cabin, GLASS);
    add_hull(
        &mut mesh,
        &[
            [-x, y, y, z + 0.3, z + 0.36],
            [-x + 0.45, y, y, z + 0.24, z + 0.28],
        ],
        DARK,
    );
    add_hull(
        &mut mesh,
        &[
            [-x + 0.1, 0.06, 0.06, 0.0, z + 0.3],
            [-x + 0.4, 0.06, 0.06, 0.0, z + 0.25],
        ],
        DARK,
    );
    for side in [-y, y] {
        let lamp = [(0.4, 0.0), (0.85, 0.0), (0.85, 0.15), (0.4, 0.15)];
        add_quad(
            &mut mesh,
            lamp.map(|(across, height)| DVec3::new(-x - 0.01, side * across, height)),
            LAMP,
        );
    }
    mesh
}

fn wheel() -> Mesh {
    const SIDES: u32 = 12;
    const HALF_WIDTH: f64 = 0.19;
    let mut mesh = Mesh::default();
    for side in 0..SIDES {
        let rim = |step: u32, share: f64, y: f64| {
            let (sin, cos) = (f64::from(side + step) * TAU / f64::from(SIDES)).sin_cos();
            (DVec3::new(cos, 0.0, sin) * WHEEL_RADIUS * share).with_y(y * HALF_WIDTH)
        };
        add_quad(
            &mut mesh,
            [
                rim(0, 1.0, -1.0),
                rim(1, 1.0, -1.0),
                rim(1, 1.0, 1.0),
                rim(0, 1.0, 1.0),
            ],
            DARK,
        );
        for y in [-1.0, 1.0] {
            let spoke = if side % 3 == 0 { DARK } else { HUB };
            for (inner, outer, colour) in [(0.0, 0.6, spoke), (0.6, 1.0, DARK)] {
                add_quad(
                    &mut mesh,
                    [
                        rim(0, inner, y),
                        rim(0, outer, y),
                        rim(1, outer, y),
                        rim(1, inner, y),
                    ],
                    colour,
                );
            }
        }
    }
    mesh
}

pub(crate) fn show(
    (drive, scene): (Res<TestDrive>, Res<CurrentScene>),
    children: Query<&Children>,
    mut spawner: Spawner,
    mut commands: Commands,
    mut parts: Local<Vec<Entity>>,
) {
    let Some(world) = drive.world() else {
        return parts
            .drain(..)
            .for_each(|part| commands.entity(part).despawn());
    };
    if parts.is_empty() {
        parts.extend(
            [body(), wheel(), wheel(), wheel(), wheel()].map(|mut mesh| {
                // A track has no sun to light it by.
                mesh.normals.retain(|_| scene.is_lit());
                spawner.spawn_mesh(&mesh)
            }),
        );
    }
    let light = spawner.light_at(world.body().position);
    for batch in parts
        .iter()
        .flat_map(|&part| children.iter_descendants(part))
    {
        commands.entity(batch).insert(light.clone());
    }
    for (&part, place) in parts
        .iter()
        .zip([world.body()].into_iter().chain(world.wheels()))
    {
        commands.entity(part).insert(placement(
            place.position,
            place.rotation * scene.units_per_metre(),
        ));
    }
}
