//! The brushes.

use chicane_core::{Overlay, Shape};
use chicane_scene::Area;
use chicane_tools::ToolSettings;

use crate::support::*;

const MIDDLE: Id = Id::Vertex(1, 12);

/// Looks under the overpass with a brush in hand.
fn with_brush(kind: Action) -> Editor {
    let mut editor = Editor::new();
    editor.look(point(50, -45, 35), point(60, 20, 0)).act(kind);
    editor
}

fn stroke(editor: &mut Editor, at: DVec3) -> &mut Editor {
    editor.press_at(editor.on_screen(at)).frames(16).release()
}

#[test]
fn a_stroke_raises_the_road_live_keeps_seams_closed_and_spares_the_overpass() {
    let mut editor = with_brush(Action::RaiseBrush);
    let overpass = editor.scene().sectors[3].clone();
    editor
        .press_at(editor.on_screen(point(60, 20, 0)))
        .frames(5);
    let early = editor.position(MIDDLE).z;
    assert!(early > 0.0 && editor.frames(10).release().position(MIDDLE).z > early + 2.0);

    assert!(editor.position(Id::Vertex(0, 14)).z > 0.0);
    assert_eq!(
        editor.position(Id::Vertex(0, 14)),
        editor.position(Id::Vertex(1, 10))
    );
    let (floor, roof) = (
        editor.position(Id::Vertex(2, 10)),
        editor.position(Id::Vertex(4, 10)),
    );
    assert!(
        floor.z > 0.0 && roof.z == floor.z + 10.0,
        "a tunnel's roof rises with its floor"
    );
    assert_eq!(editor.scene().sectors[3], overpass);
    assert_eq!(editor.steps(), ["Raise the ground"]);
    assert!(editor.keys("Ctrl+Z").bytes() == track::bytes());
}

#[test]
fn lowering_smoothing_flattening_and_painting_light() {
    let mut editor = with_brush(Action::LowerBrush);
    assert!(stroke(&mut editor, point(60, 20, 0)).position(MIDDLE).z < -2.0);
    editor
        .keys("Ctrl+Z")
        .act(Action::RaiseBrush)
        .hold("Ctrl", true);
    assert!(stroke(&mut editor, point(60, 20, 0)).position(MIDDLE).z < -2.0);

    let spike = Edit::Raise {
        area: Area::around(point(60, 20, 0), 5.0),
        height: 8.0,
    };
    editor
        .hold("Ctrl", false)
        .keys("Ctrl+Z")
        .edit(spike)
        .hold("Shift", true);
    assert!((0.1..5.0).contains(&stroke(&mut editor, point(60, 5, 0)).position(MIDDLE).z));
    assert_eq!(editor.steps().last(), Some(&"Smooth the ground"));
    editor
        .hold("Shift", false)
        .keys("Ctrl+Z")
        .act(Action::FlattenBrush);
    assert!((0.0..3.0).contains(&stroke(&mut editor, point(60, 5, 0)).position(MIDDLE).z));

    editor.keys("Ctrl+Z Ctrl+Z").act(Action::LightBrush);
    assert!(
        stroke(&mut editor, point(60, 20, 0))
            .field(MIDDLE, "light")
            .to_numbers()
            .unwrap()[0]
            > 80.0
    );
    assert_eq!(
        (editor.position(MIDDLE).z, editor.steps()),
        (0.0, vec!["Paint light"])
    );
}

#[test]
fn subdividing_lets_a_small_brush_shape_a_coarse_road_in_one_step() {
    let mut editor = with_brush(Action::RaiseBrush);
    let brush = &mut editor.get_mut::<ToolSettings>().into_inner().brush;
    (brush.radius, brush.edge) = (4.0, 3.0);
    assert!(
        stroke(&mut editor, point(65, 15, 0)).steps().is_empty(),
        "no vertex is in reach"
    );
    assert!(editor.shows("turn on Subdivide"));

    editor.click_words("Subdivide");
    let road = &stroke(&mut editor, point(65, 15, 0)).scene().sectors[1];
    assert!(road.faces.len() > 16 && road.bounds.max.z > 2.0);
    assert_eq!(editor.steps(), ["Raise the ground"]);
    assert!(editor.keys("Ctrl+Z").bytes() == track::bytes());
}

#[test]
fn the_ring_lies_on_the_ground_and_brackets_resize_it() {
    let mut editor = with_brush(Action::BrushTool);
    let middle = editor.on_screen(point(50, 20, 0));
    editor.keys("[ [ [ ]").move_to(middle);
    let ring = editor
        .get::<Overlay>()
        .iter()
        .find_map(|(shape, _)| match shape {
            Shape::Line { points, .. } => Some(points),
            _ => None,
        });
    for &at in ring.unwrap() {
        assert!(
            (at.truncate().distance([50.0, 20.0].into()) - 22.4).abs() < 0.01 && at.z.abs() < 1e-6,
            "{at}"
        );
    }
}
