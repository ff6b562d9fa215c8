//! Faces, pages, light and visibility.

use std::{collections::BTreeMap, sync::Arc};

use chicane_convert::{ExportError, compile};
use chicane_map::{
    Map, Source, library,
    source::{Geometry, Material, Model, Placed, Polygon, Purpose, Shape},
};
use chicane_pod::Variant;
use chicane_scene::{Bounds, Content, DVec3, Face, Mesh, Paint, Scene, Texture};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::build::*;

fn add_picture(source: &mut Source, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> u32 {
    let (mut texture, name) = (Texture::default(), format!("{}.png", source.files.len()));
    (texture.width, texture.height) = (side, side);
    texture.rgba = (0..side * side)
        .flat_map(|it| texel(it % side, it / side))
        .collect();
    source
        .files
        .insert(name.clone(), texture.to_png().unwrap().into());
    source.add_material(Material {
        picture: Some(name),
        ..Material::default()
    })
}

/// A level mesh of `count`² quads, each `side` across, whose picture is placed by `uv`.
fn add_sheet(
    source: &mut Source,
    material: u32,
    count: u32,
    side: f32,
    uv: impl Fn([f32; 3]) -> [f32; 2],
) {
    let row = count + 1;
    let positions =
        Vec::from_iter((0..row * row).map(|it| [it % row, it / row, 0].map(|it| it as f32 * side)));
    let quad = |first: u32| Polygon {
        corners: [first, first + 1, first + row + 1],
        fourth: Some(first + row),
        slot: 0,
    };
    let geometry = Geometry {
        normals: vec![[0.0, 0.0, 1.0]; positions.len()],
        uvs: positions.iter().copied().map(uv).collect(),
        polygons: (0..count * count).map(|it| quad(it + it / count)).collect(),
        positions,
    };
    source
        .files
        .insert("sheet.mesh".into(), geometry.write().into());
    let model = source.add_model(Model {
        geometry: "sheet.mesh".into(),
        materials: vec![material],
        ..Model::default()
    });
    source.add_piece(
        Shape::Mesh(Placed {
            model,
            ..Placed::default()
        })
        .into(),
    );
}

fn all_faces(scene: &Scene) -> impl Iterator<Item = (&Mesh, &Face)> {
    scene
        .sectors
        .iter()
        .flat_map(|mesh| mesh.faces.iter().map(move |face| (mesh, face)))
}

/// The middle of a face, and the texel there.
fn middle(scene: &Scene, mesh: &Mesh, face: &Face) -> (DVec3, [u8; 4]) {
    let Paint::Texture(page) = face.paint else {
        panic!("{face:?}")
    };
    let count = usize::from(face.corner_count);
    let mean = |axis: usize| face.uv[..count].iter().map(|it| it[axis]).sum::<f32>() / count as f32;
    let [column, row] = [0, 1].map(|axis| (mean(axis) * 256.0) as usize);
    let texel = scene.textures[page as usize].rgba.as_chunks().0[row * 256 + column];
    (mesh.outline(face).sum::<DVec3>() / count as f64, texel)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn cut_faces_show_the_same_picture_and_meet_edge_to_edge(
        (across, slant, shift) in (0.1..0.25_f32, -0.1..0.1_f32, -9.0..9.0_f32),
    ) {
        let mut source = Source::default();
        let stripes = add_picture(&mut source, 64, |x, _| if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
        let u = |[x, y, _]: [f32; 3]| x * across + y * slant + shift;
        add_sheet(&mut source, stripes, 2, 50.0, |it| [u(it), it[1] * 0.15]);
        let (_, track, scene) = compiled(&source, Variant::Bl4);
        assert_clean(&track, &scene);
        prop_assert!(faces(&scene) > 4);
        let (mut edges, mut area) = (BTreeMap::new(), 0.0);
        for (mesh, face) in all_faces(&scene) {
            let (place, [red, _, blue, _]) = middle(&scene, mesh, face);
            let phase = u(place.as_vec3().into()).rem_euclid(1.0);
            if (phase % 0.5 - 0.25).abs() < 0.15 {
                prop_assert_eq!(red > blue, phase < 0.5);
            }
            let corners = Vec::from_iter(mesh.outline(face));
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                area += a.cross(*b).z / 2.0;
                let [from, to] = [a, b].map(|it| it.to_array().map(f64::to_bits));
                let is_rim = (a.midpoint(*b).truncate() - 50.0).abs().max_element() > 49.9999;
                *edges.entry((from.min(to), from.max(to))).or_insert(i32::from(is_rim)) += 1;
            }
        }
        prop_assert!((area - 1e4).abs() < 0.1 && edges.values().all(|&sides| sides == 2));
    }
}

#[test]
fn a_picture_that_repeats_endlessly_is_stretched() {
    let mut source = Source::default();
    let grey = add_picture(&mut source, 4, |_, _| [128; 4]);
    add_sheet(&mut source, grey, 1, 1000.0, |[x, y, _]| [x * 1e3, y]);
    let (compiled, _, scene) = compiled(&source, Variant::Bl4);
    assert!(faces(&scene) <= 4000 && compiled.lost.join("").contains("Stretched"));
    assert!(compiled.warnings[0].contains("scenery only"));
}

#[test]
fn a_town_of_boxes_stays_near_stock_size_and_keeps_its_shape() {
    let mut source = library().clone();
    add_box(
        &mut source,
        [0.0, 0.0, -2.0],
        [1000.0, 1000.0, 2.0],
        material("grass"),
    );
    for index in 0..40 {
        let [x, y] = [index % 8, index / 8].map(|it| f64::from(it) * 90.0 - 333.0);
        add_box(
            &mut source,
            [x, y, 0.0],
            [50.0, 40.0, 60.0],
            material("brick"),
        );
    }
    let shown = Map::new(&source).unwrap().read_scene();
    let (compiled, track, scene) = compiled(&source, Variant::Bl4);
    assert_clean(&track, &scene);
    assert!(faces(&shown) > 10_000 && faces(&scene) <= 4400 && compiled.warnings.len() == 1);
    let area = |scene: &Scene| {
        let areas = all_faces(scene).map(|(mesh, face)| {
            let corners = Vec::from_iter(mesh.outline(face));
            (corners[2] - corners[0]).cross(corners[corners.len() - 1] - corners[1])
        });
        areas
            .filter(|it| it.z > -0.01)
            .map(DVec3::length)
            .sum::<f64>()
    };
    assert!((area(&scene) - area(&shown)).abs() < 1.0);
}

#[test]
fn a_gap_between_two_meshes_is_not_made_a_seam() {
    let mut source = Source::default();
    let plain = source.add_material(Material::default());
    add_sheet(&mut source, plain, 10, 25.0, |_| [0.0; 2]);
    let position = DVec3::new(254.0, 7.0, -1.0);
    source.add_piece(
        Shape::Mesh(Placed {
            position,
            ..Placed::default()
        })
        .into(),
    );
    let (_, track, scene) = compiled(&source, Variant::Bl4);
    assert!(scene.sectors.len() > 1);
    assert_clean(&track, &scene);
}

#[test]
fn many_pictures_share_the_pages_and_only_holes_are_black() {
    let mut source = Source::default();
    for index in 0..130_u8 {
        let material = add_picture(&mut source, 64, |_, _| {
            [index, 0, 0, if index == 7 { 0 } else { 255 }]
        });
        Arc::make_mut(source.materials.get_mut(&material).unwrap()).see_through = true;
        add_box(
            &mut source,
            [f64::from(index) * 16.0 + 4.0, 4.0, 0.0],
            [8.0; 3],
            Some(material),
        );
    }
    let (_, _, scene) = compiled(&source, Variant::Bl4);
    assert!((8..=20).contains(&scene.pages));
    assert_eq!(
        scene.textures[..scene.pages]
            .iter()
            .flat_map(|it| &it.regions)
            .count(),
        130
    );
    for (mesh, face) in all_faces(&scene) {
        let (place, [red, .., alpha]) = middle(&scene, mesh, face);
        let index = ((place.x + 1.0) / 16.0) as u8;
        assert!(face.see_through && (alpha == 0) == (index == 7));
        assert!(index == 7 || red.abs_diff(index) < 16, "{red} for {index}");
    }
}

#[test]
fn a_shadow_is_baked_and_what_glows_stays_bright_at_night() {
    let mut source = library().clone();
    add_box(&mut source, [0.0, 0.0, -1.0], [160.0, 160.0, 1.0], None);
    add_box(&mut source, [0.0, 0.0, 10.0], [60.0, 60.0, 1.0], None);
    let glowing = source.add_material(Material {
        emissive: [255, 128, 0],
        colour: [0; 3],
        ..Material::default()
    });
    add_box(&mut source, [200.0, 0.0, 0.0], [4.0; 3], Some(glowing));
    let light_near = |scene: &Scene, place: DVec3| {
        let vertices = scene
            .sectors
            .iter()
            .flat_map(|it| it.positions.iter().zip(&it.light));
        *vertices
            .min_by(|a, b| a.0.distance(place).total_cmp(&b.0.distance(place)))
            .unwrap()
            .1
    };
    let (open, under) = (DVec3::new(-64.0, -64.0, 0.0), DVec3::ZERO);
    let (_, _, day) = compiled(&source, Variant::Bl4);
    assert!(light_near(&day, open) > 0.9 && light_near(&day, under) < 0.6);
    source.environment.time_of_day = 0.0;
    let (_, _, night) = compiled(&source, Variant::Bl4);
    assert!(light_near(&night, open) < 0.6);
    assert_eq!(light_near(&night, DVec3::X * 200.0), 1.0);
    assert!(all_faces(&night).any(|it| it.1.paint == Paint::Colour([255, 128, 0])));
}

#[test]
fn a_sector_is_hidden_only_by_a_wall_or_the_fog() {
    let sees_the_far_island = |wall: f64, fog: f64| {
        let mut source = Source::default();
        source.environment.fog_distance = fog;
        for x in [0.0, 1200.0] {
            add_box(&mut source, [x, 0.0, 0.0], [40.0, 40.0, 4.0], None);
        }
        add_box(&mut source, [600.0, 0.0, 0.0], [4.0, 100.0, wall], None);
        let (_, _, scene) = compiled(&source, Variant::Bl4);
        let at = |x: f64| {
            scene
                .sectors
                .iter()
                .position(|it| (it.bounds.centre().x - x).abs() < 9.0)
        };
        let sees = scene.sectors[at(0.0).unwrap()].sees.clone().unwrap();
        sees.contains(&(at(1200.0).unwrap() as u32))
    };
    assert!(sees_the_far_island(8.0, 0.0) && sees_the_far_island(8.0, 1200.0));
    assert!(!sees_the_far_island(60.0, 0.0) && !sees_the_far_island(8.0, 900.0));
}

#[test]
fn a_map_is_scaled_to_metres_and_moved_into_range_or_refused() {
    let bounds =
        |scene: &Scene| Bounds::of(scene.sectors.iter().flat_map(|it| it.positions.clone()));
    let mut source = Source::default();
    assert!(compiled(&source, Variant::Bl3).2.sectors.is_empty());
    source.identity.metres_per_unit = 0.25;
    add_box(&mut source, [200_000.0, 0.0, 0.0], [800.0, 80.0, 8.0], None);
    add(&mut source, [200_000.0, 0.0, 8.0], Purpose::Spawn);
    let (compiled, track, scene) = compiled(&source, Variant::Bl4);
    assert_eq!(
        (bounds(&scene).centre(), bounds(&scene).size()),
        (DVec3::ZERO, DVec3::new(200.0, 20.0, 2.0))
    );
    assert!(
        compiled.warnings[1].contains("moved by (-50000, 0, -1)"),
        "{:?}",
        compiled.warnings
    );
    assert!(scene.routes[0].start.is_some());
    assert_clean(&track, &scene);

    add_box(&mut source, [-200_000.0, 0.0, 0.0], [8.0; 3], None);
    let refused = compile(&Map::new(&source).unwrap(), Variant::Bl4);
    assert!(matches!(refused, Err(ExportError::TooWide(_))));
}

#[test]
fn a_refusal_gives_its_cause_once() {
    let (mut source, size) = (Source::default(), DVec3::ONE);
    add(&mut source, [9e5, 0.0, 0.0], Purpose::RepairZone { size });
    let error = compile(&Map::new(&source).unwrap(), Variant::Bl4).unwrap_err();
    assert!(error.to_string().contains("repair zones"), "{error}");
    assert!(std::error::Error::source(&error).is_none());
}
