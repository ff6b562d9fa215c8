use chicane_collision::{BrushError, Contents, Part, Patch, Solid, Triangles};

use super::*;

fn part(solid: Solid) -> Part {
    Part {
        piece: 0,
        contents: Contents::Solid,
        solid,
    }
}

#[test]
fn a_cut_box_has_exact_corners_even_far_away() {
    let far = 60_000.0;
    let mut brush = cuboid([far, 0.0, 0.0], [far + 6.0, 3.0, 9.0]);
    let slope = [
        [far, 0.0, 0.0],
        [far + 6.0, 0.0, 9.0],
        [far + 6.0, 3.0, 9.0],
    ];
    brush.sides.extend([side(slope), side(slope)]);
    let polygons = brush.polygons();
    let counts = Vec::from_iter(polygons.iter().map(Vec::len));
    assert_eq!(counts, [0, 4, 3, 3, 4, 0, 4, 0]);
    assert!(polygons.concat().iter().all(|it| it.round() == *it));
    assert_eq!(brush.bounds().size(), DVec3::new(6.0, 3.0, 9.0));
    assert_eq!((brush.volume(), brush.validate()), (81.0, Ok(())));
    assert!(brush.contains(DVec3::new(far + 5.0, 1.0, 1.0), 0.0));
    assert!(!brush.contains(DVec3::new(far + 1.0, 1.0, 5.0), 0.0));
    assert_eq!(part(Solid::Brush(brush)).triangles().len(), 8);
}

#[test]
fn a_brush_that_is_no_solid_says_why() {
    let whole = cuboid([0.0; 3], [4.0; 3]);
    let with_top = |top: Option<[[f64; 3]; 3]>| {
        let sides = whole.sides[..5].iter().copied().chain(top.map(side));
        let sides = sides.collect();
        Brush { sides }.validate()
    };
    let level = |z| Some([[0.0, 0.0, z], [1.0, 0.0, z], [0.0, 1.0, z]]);
    assert_eq!(with_top(None), Err(BrushError::Open));
    assert_eq!(with_top(level(0.0)), Err(BrushError::Empty));
    assert_eq!(with_top(level(-1.0)), Err(BrushError::Empty));
    assert_eq!(with_top(level(f64::NAN)), Err(BrushError::NoPlane(5)));
    assert_eq!(with_top(Some([[1.0; 3]; 3])), Err(BrushError::NoPlane(5)));
    assert_eq!(Brush::default().validate(), Err(BrushError::Open));
}

/// z = x² from -4 to 4, drawn out along y.
fn trough() -> Patch {
    let row = |y| [(-4.0, 16.0), (0.0, -16.0), (4.0, 16.0)].map(|(x, z)| DVec3::new(x, y, z));
    Patch {
        width: 3,
        points: [0.0, 1.0, 2.0].map(row).concat(),
        surface: Surface::SLICK,
    }
}

#[test]
fn a_patch_is_cut_only_where_it_bends_and_as_finely_as_asked() {
    for (tolerance, count) in [(2.0, 8), (0.125, 32)] {
        let triangles = Vec::from_iter(trough().tessellate(tolerance).iter());
        assert_eq!(triangles.len(), count);
        for triangle in triangles {
            let [a, b, c] = triangle.corners;
            let middle = (a + b + c) / 3.0;
            assert!((middle.z - middle.x * middle.x).abs() <= tolerance);
            assert!((b - a).cross(c - a).z > 0.0);
            assert_eq!(triangle.surface, Surface::SLICK);
        }
    }
    assert!(part(Solid::Patch(trough())).bounds().min.z.abs() < 0.15);
}

#[test]
fn damaged_patches_and_meshes_have_no_triangles() {
    for width in [0, 1, 2, 5, 9] {
        let patch = Patch { width, ..trough() };
        assert_eq!(part(Solid::Patch(patch)).triangles(), []);
    }
    let mesh = Triangles {
        positions: vec![DVec3::ZERO; 2],
        triangles: vec![([0, 1, 2], Surface::ROAD)],
    };
    assert_eq!(part(Solid::Triangles(mesh)).triangles(), []);
}
