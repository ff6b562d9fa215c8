//! Boxes, ramps, curves and mesh pieces, compiled.

use std::sync::Arc;

use chicane_collision::{Solid, open_edges};
use chicane_map::{
    compile::{self, Compiled},
    source::*,
};
use chicane_scene::{Collision, DVec3, Face, Id, Mesh, Paint, Surface};

const FORMS: [Form; 6] = [
    Form::QuarterPipe,
    Form::Bowl,
    Form::Cylinder,
    Form::Funnel,
    Form::Corkscrew,
    Form::SineWave,
];

fn block(position: [f64; 3], size: [f64; 3]) -> Block {
    Block {
        position: position.into(),
        size: size.into(),
        material: Some(0),
        ..Block::default()
    }
}

fn curve(form: Form, clip: bool, block: Block) -> Shape {
    let curve = Curve {
        form,
        clip,
        ..Curve::default()
    };
    Shape::Curve { curve, block }
}

fn tiled(size: [f64; 2]) -> Source {
    let mut source = Source::default();
    source.add_material(Material {
        size,
        ..Material::default()
    });
    source
}

fn within(mut source: Source, shape: Shape) -> Compiled {
    let number = source.add_piece(shape.into());
    compile::piece(&source, number, &[])
}

fn compiled(shape: Shape) -> Compiled {
    within(tiled([4.0; 2]), shape)
}

fn normal(mesh: &Mesh, face: &Face) -> DVec3 {
    let corners = Vec::from_iter(mesh.outline(face));
    (corners[1] - corners[0])
        .cross(corners[2] - corners[0])
        .normalize()
}

#[track_caller]
fn assert_closed(mesh: &Mesh) {
    let outlines = mesh.faces.iter().map(|it| Vec::from_iter(mesh.outline(it)));
    assert_eq!(open_edges(&Vec::from_iter(outlines), 1e-6).len(), 0);
    assert_eq!(
        [mesh.normals.len(), mesh.light.len()],
        [mesh.positions.len(); 2]
    );
    for face in &mesh.faces {
        let shading = |&at: &u32| DVec3::from(mesh.normals[at as usize].map(f64::from));
        let mut normals = face.vertices().iter().map(shading);
        assert!(normals.all(|it| it.dot(normal(mesh, face)) > 0.8));
    }
}

#[test]
fn a_small_box_is_six_quads_and_one_brush_with_a_handle_on_each_side() {
    let mut block = block([10.0, 0.0, 1.0], [8.0, 4.0, 2.0]);
    (block.angles.z, block.sides[1]) = (90.0, Some(Surface::LADDER));
    block.surface = Surface::ICY;
    let Compiled {
        collision,
        mesh,
        handles,
        ..
    } = compiled(Shape::Box(block));
    assert_closed(&mesh);
    assert_eq!((mesh.faces.len(), collision.len()), (6, 1));
    assert_eq!(collision[0].bounds(), mesh.bounds);
    assert_eq!(mesh.bounds.min, DVec3::new(8.0, -4.0, 1.0));
    assert_eq!(mesh.faces[1].flags, Surface::LADDER | Surface::WALL);
    assert_eq!(
        (mesh.faces[5].collision, mesh.faces[5].surface),
        (Collision::Road, 3)
    );
    for (index, ((id, marker), face)) in (0..).zip(handles.iter().zip(&mesh.faces)) {
        let rotation = marker.rotation.unwrap();
        assert_eq!((*id, rotation.determinant()), (Id::Side(0, index), 1.0));
        assert_eq!(rotation.x_axis, normal(&mesh, face));
        assert_eq!(marker.outline, Vec::from_iter(mesh.outline(face)));
    }
    assert_eq!(handles[1].1.position, DVec3::new(10.0, 4.0, 2.0));
}

#[test]
fn a_ramp_is_road_unless_it_is_too_steep() {
    for (height, collision) in [(4.0, Collision::Road), (11.0, Collision::Wall)] {
        let ramp = compiled(Shape::Ramp(block([0.0; 3], [8.0, 8.0, height])));
        assert_closed(&ramp.mesh);
        let slope = ramp.mesh.faces.last().unwrap();
        assert!(normal(&ramp.mesh, slope).x < 0.0 && slope.collision == collision);
        let Solid::Brush(brush) = &ramp.collision[0].solid else {
            panic!("no brush");
        };
        assert_eq!(brush.volume(), 32.0 * height);
    }
    assert_closed(&compiled(Shape::Ramp(block([3.0; 3], [90.0, 30.0, 40.0]))).mesh);
}

#[test]
fn pictures_line_up_on_boxes_however_they_are_turned() {
    for turn in [0.0, 90.0, 180.0, 270.0] {
        let mut block = block([13.0, -7.0, 0.0], [50.0, 30.0, 2.0]);
        block.angles.z = turn;
        let mesh = compiled(Shape::Box(block)).mesh;
        for face in &mesh.faces {
            for (at, uv) in mesh.outline(face).zip(face.uv) {
                let wanted = match normal(&mesh, face) {
                    DVec3::Z => [at.x, -at.y],
                    DVec3::NEG_Y => [at.x, -at.z],
                    _ => continue,
                };
                assert_eq!(uv, wanted.map(|it| it as f32 / 4.0));
            }
        }
    }
}

#[test]
fn large_faces_are_cut_on_whole_repeats_into_a_bounded_number_of_cells() {
    for (side, repeat, cells) in [
        (64.0, 4.0, 8),
        (60.0, 3.0, 8),
        (4000.0, 4.0, 24),
        (64.0, 32.0, 8),
    ] {
        let shape = Shape::Box(block([0.0; 3], [side, side, 1.0]));
        let mesh = within(tiled([repeat; 2]), shape).mesh;
        assert_closed(&mesh);
        let tops = mesh.faces.iter().filter(|it| normal(&mesh, it) == DVec3::Z);
        assert_eq!(tops.count(), cells * cells, "{side} in repeats of {repeat}");
        let mut cuts = mesh.positions.iter().map(|it| it.x.abs());
        let is_whole = |x: f64| (x / repeat.min(8.0) + 1e-9).fract() < 1e-8;
        assert!(cuts.all(|x| x == side / 2.0 || is_whole(x)));
    }
}

#[test]
fn contents_decide_what_is_drawn_and_what_stops_a_car() {
    let cases = [
        (Contents::Solid, true, true, true),
        (Contents::Solid, false, true, false),
        (Contents::PlayerClip, true, false, true),
        (Contents::Water, true, true, false),
        (Contents::Slime, true, true, false),
        (Contents::Lava, true, true, false),
        (Contents::Trigger, true, false, false),
    ];
    for (contents, solid, drawn, stops) in cases {
        let block = Block {
            contents,
            solid,
            ..Block::default()
        };
        for shape in [Shape::Box(block), curve(Form::Bowl, false, block)] {
            let Compiled {
                collision, mesh, ..
            } = compiled(shape);
            assert_eq!(
                collision.first().map(|it| it.contents),
                solid.then_some(contents)
            );
            assert!(!mesh.faces.is_empty());
            for face in mesh.faces {
                assert_eq!(
                    (face.drawn, face.collision != Collision::None),
                    (drawn, stops)
                );
                assert!(matches!(face.paint, Paint::Colour(_)));
            }
        }
    }
}

#[test]
fn curves_are_closed_fill_their_blocks_and_stay_on_the_lattice() {
    for form in FORMS {
        for size in [[12.0, 9.0, 5.0], [150.0, 120.0, 40.0]] {
            let mut block = block([3.0, -20.0, 2.0], size);
            block.angles.z = 270.0;
            let [plain, clipped] = [false, true].map(|clip| compiled(curve(form, clip, block)));
            assert_closed(&plain.mesh);
            let (own, wanted) = (plain.mesh.bounds, compiled(Shape::Box(block)).mesh.bounds);
            assert!(own.min.distance(wanted.min) + own.max.distance(wanted.max) < 1e-9);
            let corners = plain.collision.iter().flat_map(|it| it.triangles());
            let mut corners = corners.flat_map(|it| it.corners).map(|it| it * 32.0);
            assert!(corners.all(|it| it.round() == it), "{form:?}");
            assert_eq!(plain.mesh, clipped.mesh);
            assert!(
                clipped
                    .collision
                    .iter()
                    .all(|it| it.contents == Contents::PlayerClip)
            );
        }
    }
}

#[test]
fn in_a_quake_maps_units_a_curves_corners_are_whole() {
    let mut source = tiled([4.0; 2]);
    source.identity.metres_per_unit = 1.0 / 32.0;
    let block = block([100.5, 0.0, 7.0], [257.0, 128.0, 200.0]);
    let mesh = within(source, curve(Form::QuarterPipe, false, block)).mesh;
    assert!(mesh.positions.iter().all(|it| it.round() == *it));
    assert_eq!(mesh.bounds.size(), block.size);
}

#[test]
fn a_quarter_pipe_is_road_to_its_lip_and_its_picture_follows_the_arc() {
    let mesh = compiled(curve(Form::QuarterPipe, false, block([0.0; 3], [8.0; 3]))).mesh;
    let roads = Vec::from_iter(
        mesh.faces
            .iter()
            .filter(|it| it.collision == Collision::Road),
    );
    assert_eq!((roads.len(), mesh.faces.len()), (6, 6 * 3 + 2));
    assert!(normal(&mesh, roads[5]).z < 0.2);
    assert_eq!(roads[2].corners[1], roads[3].corners[0]);
    assert!((roads[5].uv[1][1] + std::f32::consts::PI).abs() < 0.02);
}

/// A floor of 2 by 2 metres in the first material, and a wall in the second.
fn modelled(floor: Material, wall: Material) -> Source {
    let mut source = Source::default();
    let polygon = |corners, fourth, slot| Polygon {
        corners,
        fourth,
        slot,
    };
    let geometry = Geometry {
        positions: vec![
            [0., 0., 0.],
            [2., 0., 0.],
            [2., 2., 0.],
            [0., 2., 0.],
            [0., 0., 2.],
        ],
        normals: vec![[0.0, 0.0, 1.0]; 5],
        uvs: vec![[0.5; 2]; 5],
        polygons: vec![polygon([0, 1, 2], Some(3), 0), polygon([0, 3, 4], None, 1)],
    };
    source
        .files
        .insert("a.mesh".into(), geometry.write().into());
    let materials = vec![source.add_material(floor), source.add_material(wall)];
    source.add_model(Model {
        geometry: "a.mesh".into(),
        materials,
        ..Model::default()
    });
    source
}

#[test]
fn a_mesh_takes_its_surfaces_from_its_materials_and_its_size_from_the_unit() {
    let floor = Material {
        drawn: false,
        surface: Surface::SLICK,
        ..Material::default()
    };
    let wall = Material {
        solid: false,
        two_sided: true,
        ..Material::default()
    };
    let mut source = modelled(floor, wall);
    source.identity.metres_per_unit = 0.5;
    let model = compile::model(&source, 0);
    assert_eq!(
        (model.faces.len(), model.bounds.max),
        (1, DVec3::splat(4.0))
    );
    let placed = Placed {
        scale: 3.0,
        angles: DVec3::Z * 90.0,
        ..Placed::default()
    };
    let Compiled {
        collision, mesh, ..
    } = within(source, Shape::Mesh(placed));
    let [floor, wall] = mesh.faces[..] else {
        panic!("{mesh:?}")
    };
    assert_eq!(
        (floor.drawn, floor.collision, floor.surface),
        (false, Collision::Road, 2)
    );
    assert_eq!(
        (wall.drawn, wall.collision, wall.two_sided),
        (true, Collision::None, true)
    );
    assert_eq!(collision[0].bounds().min, DVec3::X * -12.0);
    let surfaces = Vec::from_iter(collision[0].triangles().iter().map(|it| it.surface));
    assert_eq!(surfaces, [Surface::ROAD | Surface::SLICK; 2]);
}

#[test]
fn what_is_missing_or_damaged_is_left_out() {
    let whole = modelled(Material::default(), Material::default());
    let with = |change: fn(&mut Source)| {
        let mut source = whole.clone();
        change(&mut source);
        within(source, Shape::Mesh(Placed::default()))
    };
    assert_eq!(with(|it| it.models.clear()), Compiled::default());
    assert_eq!(with(|it| it.files.clear()), Compiled::default());
    let cut = |it: &mut Source| {
        it.files
            .values_mut()
            .for_each(|it| *it = Arc::from(&it[..30]))
    };
    assert_eq!(with(cut), Compiled::default());
    let bare = with(|it| it.materials.clear());
    assert_eq!(bare.collision, with(|_| {}).collision);
    assert!(matches!(bare.mesh.faces[0].paint, Paint::Colour(_)));
}

#[test]
fn looks_do_not_change_collision() {
    let block = block([0.0; 3], [60.0, 40.0, 20.0]);
    let curves = FORMS.map(|form| curve(form, false, block));
    for shape in curves
        .into_iter()
        .chain([Shape::Box(block), Shape::Ramp(block)])
    {
        let bare = within(Source::default(), shape.clone());
        assert_eq!(bare.collision, within(tiled([0.3, 70.0]), shape).collision);
    }
}
