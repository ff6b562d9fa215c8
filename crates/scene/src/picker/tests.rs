use glam::DMat3;

use super::*;
use crate::{Edit, Model, Prop};

/// A square of side 10 that faces up.
fn square(corner: DVec3) -> Mesh {
    let offsets = [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)];
    let positions: Vec<_> = offsets.map(|(x, y)| corner + DVec3::new(x, y, 0.0)).into();
    Mesh {
        normals: Vec::new(),
        bounds: Bounds::of(positions.clone()),
        light: vec![1.0; 4],
        positions,
        sees: None,
        lightmap: None,
        faces: vec![Face {
            corners: [0, 1, 2, 3],
            corner_count: 4,
            drawn: true,
            ..Face::default()
        }],
    }
}

/// Fifty squares in a row along x, an overpass above the first, and an empty sector.
fn road() -> Scene {
    let mut sectors: Vec<_> = (0..50)
        .map(|index| square(DVec3::X * 10.0 * f64::from(index)))
        .collect();
    sectors.extend([square(DVec3::Z * 40.0), Mesh::default()]);
    Scene {
        sectors,
        ..Scene::default()
    }
}

fn under(picker: &Picker, scene: &Scene, x: f64, z: f64) -> Option<Id> {
    picker
        .cast(scene, Ray::down(DVec3::new(x, 5.0, z)), |_| true)
        .map(|hit| hit.id)
}

#[test]
fn a_ray_finds_the_nearest_accepted_face() {
    let scene = road();
    let picker = Picker::new(&scene);
    for sector in 1..50 {
        assert_eq!(
            under(&picker, &scene, f64::from(sector) * 10.0 + 5.0, 99.0),
            Some(Id::Face(sector, 0))
        );
    }
    assert_eq!(under(&picker, &scene, 5.0, 99.0), Some(Id::Face(50, 0)));
    assert!(
        under(&picker, &scene, 20.0, 99.0).is_some(),
        "a seam is not a gap"
    );
    assert_eq!(under(&picker, &scene, 501.0, 99.0), None);
    let low = picker.cast(&scene, Ray::down(DVec3::new(5.0, 5.0, 99.0)), |hit| {
        hit.point.z < 20.0
    });
    assert_eq!(
        low.map(|hit| (hit.id, hit.front)),
        Some((Id::Face(0, 0), true))
    );
}

#[test]
fn the_picker_follows_a_moved_sector() {
    let mut scene = road();
    let mut picker = Picker::new(&scene);
    assert_eq!(under(&picker, &scene, 75.0, 9.0), Some(Id::Face(7, 0)));
    scene.sectors[7] = square(DVec3::X * -900.0);
    picker.update(
        &scene,
        &Changes {
            sectors: [7].into(),
            ..Changes::default()
        },
    );
    assert_eq!(under(&picker, &scene, 75.0, 9.0), None);
    assert_eq!(under(&picker, &scene, -895.0, 9.0), Some(Id::Face(7, 0)));
}

#[test]
fn twins_are_the_equal_vertices_of_other_sectors() {
    let scene = road();
    let picker = Picker::new(&scene);
    assert_eq!(
        picker.with_twins(&scene, [Id::Vertex(3, 1)]),
        [Id::Vertex(3, 1), Id::Vertex(4, 0)]
    );
    assert_eq!(
        picker.with_twins(&scene, [Id::Face(0, 0)]),
        [Id::Face(0, 0), Id::Vertex(1, 0), Id::Vertex(1, 3)]
    );
    assert_eq!(picker.with_twins(&scene, [Id::Sector(3)]), [Id::Sector(3)]);
}

#[test]
fn props_are_picked_and_drop_to_the_ground_under_them() {
    let mut scene = road();
    scene.models.push(Model {
        name: "lid".into(),
        mesh: square(DVec3::new(-5.0, -5.0, -1.0)),
    });
    let at = |x, z| Prop {
        model: Some(0),
        position: DVec3::new(x, 5.0, z),
        rotation: DMat3::IDENTITY,
    };
    scene.props = vec![at(5.0, 20.0), at(105.0, -30.0), at(-80.0, 0.0)];
    let picker = Picker::new(&scene);
    assert_eq!(under(&picker, &scene, 5.0, 30.0), Some(Id::Prop(0)));
    let lift = |prop, z| Edit::Move {
        ids: vec![Id::Prop(prop)],
        by: DVec3::Z * z,
    };
    assert_eq!(
        picker.drop_to_ground(&scene, &[Id::Prop(0), Id::Prop(1)]),
        Ok(Edit::All(vec![lift(0, -19.0), lift(1, 31.0)]))
    );
    for id in [Id::Prop(2), Id::Prop(3), Id::Sector(0)] {
        assert!(picker.drop_to_ground(&scene, &[id]).is_err(), "{id}");
    }
}
