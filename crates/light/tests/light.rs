//! Bakes scenes of boxes.

use std::sync::{Arc, atomic::AtomicBool};

use chicane_light::{Baked, Baker, Lighting};
use chicane_scene::{Atmosphere, Bounds, Collision, DVec3, Face, Light, Mesh, Scene};
use proptest::{prelude::*, test_runner::RngSeed};

fn add_quad(mesh: &mut Mesh, corners: [DVec3; 4]) {
    let normal = (corners[1] - corners[0])
        .cross(corners[3] - corners[0])
        .normalize();
    let mut face = Face::default();
    face.corners = [0, 1, 2, 3].map(|it| it + mesh.positions.len() as u32);
    (face.corner_count, face.drawn) = (4, true);
    face.collision = if normal.z > 0.5 {
        Collision::Road
    } else {
        Collision::Wall
    };
    mesh.faces.push(face);
    mesh.positions.extend(corners);
    mesh.normals.extend([normal.as_vec3().to_array(); 4]);
}

fn block(min: [f64; 3], max: [f64; 3]) -> Mesh {
    let (corners, mut mesh) = (
        Bounds::of([min.into(), max.into()]).corners(),
        Mesh::default(),
    );
    for side in [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ] {
        add_quad(&mut mesh, side.map(|it| corners[it]));
    }
    mesh
}

/// A ground of 4 m squares from -40 to 40, and these, under a sun 45° up towards +x.
fn scene(things: impl IntoIterator<Item = Mesh>) -> Scene {
    let (mut scene, mut ground, mut sky) =
        (Scene::default(), Mesh::default(), Atmosphere::default());
    for (x, y) in (-10..10).flat_map(|x| (-10..10).map(move |y| (x, y))) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        add_quad(
            &mut ground,
            corners.map(|(x, y)| DVec3::new(x.into(), y.into(), 0.0) * 4.0),
        );
    }
    sky.to_sun = DVec3::new(1.0, 0.0, 1.0).normalize();
    scene.atmosphere = Some(sky);
    scene.sectors = [ground].into_iter().chain(things).collect();
    scene
}

fn on_ground(scene: &Scene, lighting: &Lighting, x: f64, y: f64) -> Baked {
    let at = DVec3::new(x, y, 0.0) / scene.metres_per_unit.unwrap_or(1.0);
    lighting.sectors[0][scene.sectors[0]
        .positions
        .iter()
        .position(|&it| it == at)
        .unwrap()]
}

#[test]
fn a_tower_casts_a_shadow_and_hides_some_sky_in_any_unit() {
    let mut scene = scene([block([1.0, -9.0, 0.0], [9.0, 9.0, 16.0])]);
    let lighting = Baker::default().bake(&scene);
    let at = |x| on_ground(&scene, &lighting, x, 0.0);
    assert_eq!(
        (at(-4.0).sun, at(12.0).sun, at(-36.0)),
        (0, 255, Baked::OPEN)
    );
    assert!(at(0.0).sky < 170 && at(0.0).sky < at(-12.0).sky);
    assert!(lighting.probe(DVec3::new(-6.0, 0.0, 0.5)).sun < 60);
    assert!(lighting.probe(DVec3::new(25.0, 0.0, 0.5)).sun > 250);
    assert_eq!(lighting.probe(DVec3::splat(1e30)), Baked::OPEN);

    scene.metres_per_unit = Some(1.0 / 32.0);
    scene
        .sectors
        .iter_mut()
        .flat_map(|it| &mut it.positions)
        .for_each(|it| *it *= 32.0);
    assert_eq!(Baker::default().bake(&scene).sectors, lighting.sectors);
}

#[test]
fn a_buried_vertex_takes_the_light_of_what_shows() {
    let scene = scene([block([-0.5, -0.5, -1.0], [0.5, 0.5, 0.2])]);
    let lighting = Baker::default().bake(&scene);
    let buried = on_ground(&scene, &lighting, 0.0, 0.0);
    assert!(buried.sun == 255 && buried.sky > 150, "{buried:?}");
    // The sunny side's lower corners are under the ground.
    assert!(lighting.sectors[1][4..8].iter().all(|it| it.sun == 255));
}

#[test]
fn a_small_shadow_does_not_darken_a_wide_face() {
    let mut scene = scene([block([1.0, -2.0, 0.0], [3.0, 2.0, 4.0])]);
    let ground = &mut scene.sectors[0];
    ground.positions.iter_mut().for_each(|it| *it *= 10.0);
    let middle = ground.positions.iter().position(|&it| it == DVec3::ZERO);
    for vertex in ground.faces.iter_mut().flat_map(|it| &mut it.corners) {
        let same = |it: &DVec3| *it == ground.positions[*vertex as usize];
        *vertex = ground.positions.iter().position(same).unwrap() as u32;
    }
    let light = Baker::default().bake(&scene).sectors[0][middle.unwrap()];
    assert!((180..255).contains(&light.sun), "{light:?}");
}

#[test]
fn a_lamp_fades_and_is_stopped_by_a_wall() {
    let mut scene = scene([block([5.0, -20.0, 0.0], [6.0, 20.0, 9.0])]);
    let mut lamp = Light::default();
    (lamp.position, lamp.radius, lamp.shine) = (DVec3::Z * 4.0, 20.0, [1.0, 0.5, 0.0]);
    scene.lights.push(lamp);
    let lighting = Baker::default().bake(&scene);
    let at = |x| on_ground(&scene, &lighting, x, 0.0).lamps;
    assert!(at(0.0)[0] > at(0.0)[1] && at(0.0)[0] > at(-8.0)[0] && at(-8.0)[0] > 0);
    assert_eq!((at(0.0)[2], at(8.0), at(-24.0)), (0, [0; 3], [0; 3]));
}

#[test]
fn only_what_a_change_reaches_is_baked_again() {
    let far = |x| block([x, 900.0, 0.0], [x + 4.0, 904.0, 4.0]);
    let (baker, before, after) = (Baker::default(), scene([far(0.0)]), scene([far(1.0)]));
    assert_eq!(baker.bake_unless(&before, &AtomicBool::new(true)), None);
    let first = baker.bake(&before);
    let known = baker.known(&after);
    assert!(!known.is_whole() && known.sectors[1].is_empty());
    assert!(Arc::ptr_eq(
        &baker.bake(&after).sectors[0],
        &first.sectors[0]
    ));

    let other = Baker::default();
    other.remember(&first);
    assert_eq!(other.known(&before), first);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn light_depends_on_neither_memory_nor_threads(
        boxes in prop::collection::vec((-150.0..150.0, -60.0..60.0, 1.0..90.0), 12),
    ) {
        let blocks = boxes.iter().map(|&(x, y, z)| block([x, y, 0.0], [x + 20.0, y + 20.0, z]));
        let (mut scene, baker) = (scene(blocks), Baker::default());
        baker.bake(&scene);
        scene.sectors.remove(3);
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        prop_assert_eq!(baker.bake(&scene), alone.install(|| Baker::default().bake(&scene)));
    }
}
