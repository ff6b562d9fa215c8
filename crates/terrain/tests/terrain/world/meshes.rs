use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Collision, Face};
use chicane_terrain::{Biome, Cover};
use rayon::prelude::*;

use super::*;

const EYES: [[f64; 3]; 4] = [
    [650.0, 500.0, 72.0],
    [330.0, 310.0, 90.0],
    [40.0, 990.0, 40.0],
    [-300.0, 500.0, 300.0],
];

fn face_normal(mesh: &Mesh, face: &Face) -> DVec3 {
    let [a, b, c, _] = face.corners.map(|it| mesh.positions[it as usize]);
    (b - a).cross(c - a).normalize()
}

fn is_water(face: &Face) -> bool {
    [Biome::Sea, Biome::Ice]
        .map(|it| Paint::Colour(it.colour()))
        .contains(&face.paint)
}

#[test]
fn normals_face_the_sky() {
    let world = untouched().with_strokes(&strokes()).unwrap();
    let mut collisions = Vec::new();
    for chunk in world.chunks(EYES[1].into(), f64::INFINITY) {
        let mesh = mesh(&world, chunk);
        assert_eq!(mesh.normals.len(), mesh.positions.len());
        assert!(mesh.normals.iter().all(|it| it[2] > 0.0));
        for face in &mesh.faces {
            let up = face_normal(&mesh, face).z;
            assert!(up > 0.0, "{chunk:?}");
            if !is_water(face) {
                assert_eq!(face.collision == Collision::Road, up > 0.64);
                collisions.push(face.collision);
            }
        }
    }
    assert!(collisions.contains(&Collision::Road) && collisions.contains(&Collision::Wall));
}

/// Each edge must be used as often in one direction as in the other, bit for bit. That also shows
/// that a tunnel's faces are turned as the ground's are.
#[test]
fn chunks_meet_without_cracks() {
    let (world, mut levels) = (world(), BTreeSet::new());
    for eye in EYES {
        let (mut open, mut area) = (BTreeMap::new(), 0.0);
        for chunk in world.chunks(eye.into(), f64::INFINITY) {
            levels.insert(chunk.level());
            let mesh = mesh(&world, chunk);
            let mut own = Vec::new();
            for face in mesh.faces.iter().filter(|it| !is_water(it)) {
                let [a, b, c, _] = face.corners;
                own.extend([[a, b], [b, c], [c, a]]);
                let [a, b, c] = [a, b, c].map(|it| mesh.positions[it as usize]);
                area += (b - a).cross(c - a).z / 2.0;
            }
            own.sort_unstable();
            for edge in own
                .iter()
                .filter(|&&[a, b]| own.binary_search(&[b, a]).is_err())
            {
                let [a, b] =
                    edge.map(|it| mesh.positions[it as usize].to_array().map(f64::to_bits));
                *open.entry([a.min(b), a.max(b)]).or_insert(0) += if a < b { 1 } else { -1 };
            }
        }
        for (edge, _) in open.into_iter().filter(|it| it.1 != 0) {
            let [a, b] = edge.map(|it| it.map(f64::from_bits));
            let is_rim = |it: usize| a[it] == b[it] && [0.0, SIZE.into()].contains(&a[it]);
            assert!(is_rim(0) || is_rim(1), "{a:?} to {b:?}, from {eye:?}");
        }
        assert!((area - f64::from(SIZE * SIZE)).abs() < 1e-3, "{area}");
    }
    assert!(levels.len() >= 4, "{levels:?}");
}

#[test]
fn chunks_are_within_the_radius_and_coarser_far_off() {
    let land = Land::new(&Profile::sized(8192), 1, &Pins::default()).unwrap();
    let (world, below) = (World::new(land), DVec2::new(3000.0, 5000.0));
    let eye = below.extend(world.height(below) + 2.0);
    let all = world.chunks(eye, f64::INFINITY);
    assert_eq!(all[0], Chunk::finest(below));
    assert_eq!(all.last().unwrap().level(), 5);
    assert!(all.len() < 300, "{}", all.len());
    let away = |it: &Chunk| (below.clamp(it.corner(), it.corner() + it.size())).distance(below);
    let near = Vec::from_iter(all.iter().copied().filter(|it| away(it) <= 500.0));
    assert_eq!(world.chunks(eye, 500.0), near);
    let from_the_air = world.chunks(eye + DVec3::Z * 1000.0, 500.0);
    assert!(from_the_air.iter().all(|it| it.level() >= 3));
}

#[test]
fn the_bytes_are_the_same_with_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            let world = world().with_cities(&[city()]);
            let chunks = world.chunks(EYES[0].into(), 150.0);
            let meshes = chunks.par_iter().map(|&it| mesh(&world, it));
            meshes.collect::<Vec<_>>()
        })
    });
    assert!(one.len() > 10 && one == three);
}

#[test]
fn water_lies_at_the_sea_level_and_only_over_low_ground() {
    let world = untouched();
    let chunks = world.chunks(DVec3::new(500.0, 100.0, 300.0), f64::INFINITY);
    let (meshed, mut counts) = (Meshed::new(&world, &chunks), [0; 2]);
    for place in 0..400 {
        let point = DVec2::new((place % 20).into(), (place / 20).into()) * 49.0 + 11.0;
        let (ground, sea) = (world.height(point), world.land().sea_level(0.0, point.y));
        let top = meshed.top(point.extend(0.0));
        if (ground - sea).abs() > 2.0 {
            assert_eq!((top - sea).abs() < 1e-6, ground < sea, "{point}");
            counts[usize::from(ground < sea)] += 1;
        }
    }
    assert!(counts.iter().all(|&it| it > 20), "{counts:?}");
}

#[test]
fn rays_meet_the_land_where_the_meshes_do() {
    let world = world();
    let (meshed, mut close) = (Meshed::finest(&world), 0);
    for turn in 0..120 {
        let (sin, cos) = sin_cos_degrees(3.0 * f64::from(turn));
        let origin = DVec3::new(500.0, 500.0, 220.0);
        let direction = DVec3::new(2.0 * cos, 2.0 * sin, -2.0);
        let ray = Ray { origin, direction };
        let distance = world.cast(ray, f64::INFINITY).unwrap();
        assert!(world.density(ray.at(distance)).abs() < 1e-3);
        assert_eq!(world.cast(ray, distance - 0.01), None);
        let miss = (meshed.cast(origin, direction).unwrap().distance - distance).abs();
        assert!(miss < 1.0, "{miss} at {turn}");
        close += u32::from(miss < 0.05);
    }
    assert!(close > 100, "{close}");
    for direction in [DVec3::Z, DVec3::X, DVec3::ZERO, DVec3::NAN] {
        let origin = DVec3::splat(500.0);
        assert_eq!(world.cast(Ray { origin, direction }, f64::INFINITY), None);
    }
}

#[test]
fn buildings_stand_on_the_ground_and_keep_off_the_roads() {
    let world = world().with_cities(&[city()]);
    let sections = Vec::from_iter(roads().iter().flat_map(sections));
    let road = Vec::from_iter(sections.iter().flat_map(Section::across));
    let mut counts = [0; 2];
    for (count, eye) in counts.iter_mut().zip([80.0, 700.0]) {
        for chunk in world.chunks(city().position.with_z(eye), 250.0) {
            let mesh = mesh(&world, chunk);
            let with = |cover: Cover| {
                let faces = mesh.faces.iter();
                faces.filter(move |it| it.paint == Paint::Colour(cover.colour()))
            };
            let roofs = Vec::from_iter(
                with(Cover::Roof).map(|it| mesh.positions[it.corners[0] as usize].z),
            );
            for wall in with(Cover::Wall).chain(with(Cover::House)) {
                let [foot, _, _, top] = wall.corners.map(|it| mesh.positions[it as usize]);
                let stands = world.density(foot) < -1.0 || roofs.contains(&foot.z);
                assert!(stands && world.density(top) > 3.0);
                assert_eq!(wall.collision, Collision::Wall);
            }
            for roof in with(Cover::Roof) {
                let corners = roof.corners.map(|it| mesh.positions[it as usize]);
                let is_beyond = |point: DVec3, side: usize| {
                    let along = (corners[(side + 1) % 4] - corners[side]).normalize();
                    along.cross(point - corners[side]).z < -1.0
                };
                assert!(
                    road.iter()
                        .all(|&it| (0..4).any(|side| is_beyond(it, side)))
                );
                *count += 1;
            }
        }
    }
    assert!(counts[0] > 20 && counts[0] == counts[1], "{counts:?}");
}

#[test]
fn trees_are_not_solid_and_keep_off_the_roads() {
    let (bare, wooded) = (world(), world().with_trees());
    let sections = Vec::from_iter(roads().iter().flat_map(sections));
    let around = bare.chunks_over([DVec2::splat(200.0), DVec2::splat(800.0)], 1);
    let (around, mut count) = (Meshed::new(&bare, &around), 0);
    for chunk in bare.chunks_over([DVec2::splat(300.0), DVec2::splat(700.0)], 1) {
        let (ground, mesh) = (mesh(&bare, chunk), mesh(&wooded, chunk));
        let (same, trees) = mesh.faces.split_at(ground.faces.len());
        assert!(same == ground.faces && trees.iter().all(|it| it.collision == Collision::None));
        let trunks = trees
            .iter()
            .filter(|it| it.paint == Paint::Colour(Cover::Bark.colour()));
        for foot in trunks.map(|it| mesh.positions[it.corners[0] as usize]) {
            let room = |it: &Section| (it.middle - foot).truncate().length() - it.half_width;
            assert!(sections.iter().all(|it| room(it) > 5.0));
            assert!((-4.0..0.0).contains(&(foot.z - around.top(foot))));
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn the_sea_goes_on_beyond_the_square_and_stays_out_of_it() {
    let world = untouched();
    let sea = Meshed::new(&world, &[Chunk::HORIZON]);
    for [x, y] in [[-1.0, 500.0], [500.0, 1002.0], [30_000.0, -30_000.0]] {
        let level = world.land().sea_level(x, f64::clamp(y, 0.0, SIZE.into()));
        assert!((sea.top(DVec3::new(x, y, 0.0)) - level).abs() < 0.2);
    }
    assert!(
        sea.cast(DVec3::new(10.0, 500.0, 900.0), DVec3::NEG_Z)
            .is_none()
    );
}

#[test]
fn soundings_have_the_true_heights_and_the_paints_and_buildings_of_the_mesh() {
    let world = world().with_cities(&[city()]);
    let mut building_faces = 0;
    for chunk in world.chunks_over([DVec2::ZERO, DVec2::splat(SIZE.into())], 2) {
        let found = world.soundings(chunk, |cover| Paint::Colour(cover.colour()));
        let mesh = mesh(&world, chunk);
        let paints = BTreeSet::from_iter(mesh.faces.iter().map(|it| it.paint));
        for sample in &found.samples {
            assert_eq!(sample.position.z, world.height(sample.position.truncate()));
        }
        // The mesh's slopes differ beside roads, and it has no face for a lone vertex at its rim.
        let strays = found
            .samples
            .iter()
            .filter(|it| !paints.contains(&it.ground));
        assert!(strays.count() < found.samples.len() / 50);
        assert!(mesh.positions.ends_with(&found.buildings.positions) && !found.has_trees);
        building_faces += found.buildings.faces.len();
    }
    assert!(building_faces > 0);
}
