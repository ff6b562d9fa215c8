//! What is drawn, and its light.

use chicane_map::source::{Curve, Form};
use chicane_quake3::bsp::{Lightmap, Surface, SurfaceKind, Vertex};
use glam::{Vec2, Vec3};

use super::*;

fn triangles<'a>(bsp: &'a Bsp, surface: &'a Surface) -> impl Iterator<Item = [Vertex; 3]> {
    let (vertices, indices) = (
        surface.vertices.of(&bsp.vertices),
        surface.indices.of(&bsp.indices),
    );
    (indices.as_chunks().0.iter()).map(|it: &[u32; 3]| it.map(|index| vertices[index as usize]))
}

/// The light on each face that looks up and lies over or under a point, with its height.
fn light_at(bsp: &Bsp, x: f32, y: f32) -> Vec<(f32, [u8; 3])> {
    let mut found = Vec::new();
    for surface in bsp.surfaces.iter().filter(|it| it.lightmap >= 0) {
        for corners in triangles(bsp, surface).filter(|it| it[0].normal[2] > 0.5) {
            let flat = corners.map(|it| Vec3::from(it.position).truncate() - Vec2::new(x, y));
            let shares = Vec3::from([1, 2, 0].map(|it| flat[it].perp_dot(flat[(it + 1) % 3])));
            let shares = shares / shares.element_sum();
            if shares.min_element() >= 0.0 {
                let place: Vec2 = (0..3)
                    .map(|it| Vec2::from(corners[it].lightmap) * shares[it])
                    .sum();
                let [column, row] = (place * Lightmap::SIDE as f32)
                    .to_array()
                    .map(|it| it as usize);
                let texels = bsp.lightmaps[surface.lightmap as usize].0.as_chunks().0;
                found.push((
                    corners[0].position[2],
                    texels[row * Lightmap::SIDE + column],
                ));
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found
}

fn at_noon() -> Source {
    let mut source = floor();
    source.environment.time_of_day = 12.0;
    source
}

#[test]
fn a_roof_casts_a_shadow_on_the_lightmap_and_in_the_grid() {
    let mut source = at_noon();
    add_box(&mut source, [0.0, -256.0, 160.0], [256.0, 256.0, 176.0]);
    let bsp = compiled(&source);
    let (sunlit, shaded) = (
        light_at(&bsp, -130.0, 3.0)[0].1,
        light_at(&bsp, 130.0, 3.0)[0].1,
    );
    // The game shows 64 as the picture's own colour.
    assert!(
        (60..76).contains(&sunlit[1]) && (24..44).contains(&shaded[1]),
        "{sunlit:?} {shaded:?}"
    );

    let cell = of_class(&bsp, "worldspawn")[0]
        .vector("gridsize")
        .unwrap()
        .as_vec3();
    let [first, last] = [bsp.models[0].min, bsp.models[0].max].map(|it| Vec3::from(it) / cell);
    let counts = last.floor() - first.ceil() + 1.0;
    assert_eq!(bsp.light_grid.len() as f32, counts.element_product());
    let sample = |x: f32| {
        let at = (Vec3::new(x, 0.0, 128.0) / cell).round() - first.ceil();
        bsp.light_grid[((at.z * counts.y + at.y) * counts.x + at.x) as usize]
    };
    assert!(sample(-128.0).directed[1] > sample(128.0).directed[1] + 15);
    // At noon the sun stands 20° from overhead, towards -y.
    assert_eq!((sample(-128.0).polar, sample(-128.0).azimuth), (14, 192));
}

#[test]
fn a_lamp_lights_what_it_reaches_and_not_through_a_wall() {
    let mut source = floor();
    source.environment.time_of_day = 0.0;
    add_box(&mut source, [60.0, -256.0, 0.0], [76.0, 256.0, 200.0]);
    let (colour, radius, strength) = ([255, 0, 0], 300.0, 1.0);
    add_entity(
        &mut source,
        [0.0, 0.0, 60.0],
        Purpose::Light {
            colour,
            radius,
            strength,
        },
    );
    let bsp = compiled(&source);
    let [lit, hidden] = [-100.0, 110.0].map(|x| light_at(&bsp, x, 3.0)[0].1);
    assert!(
        lit[0] > lit[1] + 15 && hidden[0] <= hidden[1],
        "{lit:?} {hidden:?}"
    );
    assert!(of_class(&bsp, "light").is_empty());
}

#[test]
fn the_turns_of_a_corkscrew_have_their_own_light() {
    let mut source = at_noon();
    let curve = Curve {
        form: Form::Corkscrew,
        turns: 3.0,
        ..Curve::default()
    };
    let block = block([-160.0, -160.0, 0.0], [160.0, 160.0, 120.0]);
    source.add_piece(Shape::Curve { curve, block }.into());
    let layers = light_at(&compiled(&source), -110.0, 7.0);
    let [.., under, top] = layers[..] else {
        panic!()
    };
    assert!(
        layers.len() == 4 && top.1[1] > under.1[1] + 15,
        "{layers:?}"
    );
}

#[test]
fn surfaces_keep_to_the_limits_face_the_right_way_and_are_in_leaves() {
    let file = &super::files::JUMP.read("maps/lagoon.bsp").unwrap().unwrap();
    let bsp = Bsp::read(file).unwrap();
    let open = bsp.leaves.iter().skip(1).filter(|it| it.cluster >= 0);
    let listed = std::collections::BTreeSet::from_iter(
        open.flat_map(|it| it.surfaces.of(&bsp.leaf_surfaces)),
    );
    assert_eq!(listed.len(), bsp.surfaces.len());
    assert!(
        bsp.surfaces
            .iter()
            .any(|it| it.kind == SurfaceKind::TRIANGLES)
    );
    for surface in &bsp.surfaces {
        let most = if surface.kind == SurfaceKind::FACE {
            64
        } else {
            999
        };
        assert!(surface.vertices.count <= most && surface.indices.count < 6000);
        assert!(surface.lightmap < bsp.lightmaps.len() as i32);
        for corners in triangles(&bsp, surface) {
            let [a, b, c] = corners.map(|it| Vec3::from(it.position));
            let front = (c - a).cross(b - a).normalize();
            assert!(surface.kind != SurfaceKind::FACE || front.dot(surface.normal.into()) > 0.99);
            assert!(
                corners
                    .iter()
                    .flat_map(|it| it.lightmap)
                    .all(|it| (0.0..1.0).contains(&it))
            );
        }
    }
}
