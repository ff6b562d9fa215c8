//! Each edit option, with the saved file read back.

use chicane_scene::{DMat3, DVec3, Id, Paint, Picker};

use super::*;

static BEFORE: LazyLock<Scene> = LazyLock::new(|| Folder::with_demo().scene("in.bl4"));

/// A folder whose `out.bl4` is the demo circuit after some options.
#[track_caller]
fn edited(options: &str) -> Folder {
    let folder = Folder::with_demo();
    folder.run(&format!("edit in.bl4 {options} --out out.bl4"));
    assert!(folder.read("in.bl4") == *DEMO);
    folder
}

#[track_caller]
fn after(options: &str) -> Scene {
    edited(options).scene("out.bl4")
}

/// The first vertex, which the brushes work on, and its coordinates as words.
fn spot() -> (DVec3, String) {
    let point = BEFORE.sectors[0].positions[0];
    (point, format!("{} {} {}", point.x, point.y, point.z))
}

fn rise(scene: &Scene) -> f64 {
    scene.sectors[0].positions[0].z - spot().0.z
}

#[test]
fn no_edit_gives_the_same_file() {
    assert!(edited("").read("out.bl4") == *DEMO);
}

#[test]
fn props_and_lights_move_by_any_spelling_of_a_number() {
    let by = DVec3::new(-2.0, -0.5, -0.25);
    let mut expected = BEFORE.clone();
    expected.props[1].position += by;
    expected.lights[0].position += by;
    assert!(after("--move-prop 1 -2 -.5 -2.5e-01 --move-light 0 -2 -0.5 -0.25") == expected);
    assert!(after("--move prop:1,light:0 -2 -0.5 -0.25") == expected);
}

#[test]
fn props_turn_anticlockwise_in_place() {
    let quarter = DMat3::from_cols(DVec3::Y, -DVec3::X, DVec3::Z);
    let mut expected = BEFORE.clone();
    expected.props[1].rotation = quarter * expected.props[1].rotation;
    assert!(after("--turn-prop 1 90") == expected);
    assert!(after("--turn prop:1 -270") == expected);
}

#[test]
fn options_apply_in_the_order_given() {
    let (set, turn) = (
        "--set prop:0 position 1,2,3",
        "--turn-about prop:0 x 0 0 1 90",
    );
    let lift = "--move-prop 0 0 0 10";
    let position = |options: String| after(&options).props[0].position.to_array();
    assert_eq!(position(format!("{lift} {set}")), [1.0, 2.0, 3.0]);
    assert_eq!(position(format!("{set} {turn}")), [1.0, -2.0, 3.0]);
    assert_eq!(
        position(format!("{set} {lift} {turn} {lift}")),
        [1.0, -12.0, 13.0]
    );
}

#[test]
fn a_sector_or_one_face_takes_a_page() {
    let faces = &BEFORE.sectors[0].faces;
    let textured = |paint| matches!(paint, Paint::Texture(_));
    let face = faces.iter().position(|face| textured(face.paint)).unwrap();
    let page = u32::from(faces[face].paint == Paint::Texture(0));
    let mut expected = BEFORE.clone();
    expected.sectors[0].faces[face].paint = Paint::Texture(page);
    assert!(after(&format!("--face-texture 0 {face} {page}")) == expected);
    for face in &mut expected.sectors[0].faces {
        if textured(face.paint) {
            face.paint = Paint::Texture(page);
        }
    }
    assert!(after(&format!("--sector-page 0 {page}")) == expected);
}

#[test]
fn exactly_one_vertex_or_one_sector_moves() {
    let positions = |scene: &Scene| -> Vec<_> {
        let sectors = scene.sectors.iter();
        sectors.map(|sector| sector.positions.clone()).collect()
    };
    let (by, mut expected) = (DVec3::new(1.0, -2.0, 3.0), positions(&BEFORE));
    expected[1][2] += by;
    assert!(positions(&after("--move-vertex 1 2 1 -2 3")) == expected);
    expected[1] = BEFORE.sectors[1]
        .positions
        .iter()
        .map(|at| at + by)
        .collect();
    assert!(positions(&after("--move-sector 1 1 -2 3")) == expected);
}

#[test]
fn raising_fades_across_and_with_height() {
    let DVec3 { x, y, z } = spot().0;
    assert_eq!(rise(&after(&format!("--raise {x} {y} 20 -6"))), -6.0);
    assert_eq!(rise(&after(&format!("--raise {} {y} 20 6", x + 10.0))), 3.0);
    for (above, expected) in [(15.0, 6.0), (22.5, 3.0), (30.0, 0.0)] {
        let options = format!("--raise-at {x} {y} {} 20 6", z + above);
        assert_eq!(rise(&after(&options)), expected);
    }
}

#[test]
fn the_other_brushes_work() {
    let (DVec3 { x, y, z }, at) = spot();
    assert_eq!(
        rise(&after(&format!("--flatten {x} {y} {} 20 0.5", z + 4.0))),
        2.0
    );
    let spike = format!("--raise-at {at} 0.1 12");
    assert!(rise(&after(&format!("{spike} --smooth {at} 20 1"))) < 11.0);
    let painted = edited(&format!(
        "--set vertex:0/0 light 50 --paint-light {at} 20 -8"
    ));
    let light = painted
        .open("out.bl4")
        .content()
        .get(Id::Vertex(0, 0), "light");
    assert_eq!(light, Some(42.into()));
    let split = after(&format!("--subdivide {at} 20 3"));
    assert!(split.sectors[0].faces.len() > BEFORE.sectors[0].faces.len());
}

#[test]
fn raw_words_are_signed_unsigned_or_hexadecimal() {
    let options = "--light-word 0 14 0x28000 --global-light 0 -7 --global-light 4 4294967295";
    let saved = edited(options).open("out.bl4");
    let get = |id, field| saved.content().get(id, field).unwrap();
    assert_eq!(get(Id::Light(0), "strength"), 2.5.into());
    assert_eq!(get(Id::GlobalLight, "ambient"), (-7.0).into());
    assert_eq!(get(Id::GlobalLight, "bright_level"), (-1.0).into());
}

#[test]
fn set_reads_its_value_as_the_fields_type() {
    let scene = after(
        "--set face:0/0,face:0/1 colour #ff8000 --set face:0/1 two-sided yes \
         --set light:0 radius 12.5 --set prop:0 position '-1, -2, -3'",
    );
    let faces = &scene.sectors[0].faces;
    assert_eq!(
        [faces[0].paint, faces[1].paint],
        [Paint::Colour([255, 128, 0]); 2]
    );
    assert!(faces[1].two_sided && scene.lights[0].radius == 12.5);
    assert_eq!(scene.props[0].position, DVec3::new(-1.0, -2.0, -3.0));
}

#[test]
fn a_prop_drops_onto_the_ground_that_earlier_edits_left() {
    let DVec3 { x, y, .. } = BEFORE.props[0].position;
    let scene = after(&format!("--raise {x} {y} 200 -3 --drop prop:0"));
    let prop = scene.props[0].position;
    let ground = Picker::new(&scene).ground_height(&scene, prop).unwrap();
    assert!((prop.z - ground).abs() < 1.0 && prop.z < BEFORE.props[0].position.z - 2.0);
}

#[test]
fn any_edit_can_be_written_out() {
    let (DVec3 { x, y, z }, at) = spot();
    let raise = format!("Raise(area: (x: {x}, y: {y}, z: {z}, radius: 20), height: 6)");
    let turn = r#"Turn(ids: ["prop:0"], degrees: 90, axis: Y, pivot: (0, 0, 1))"#;
    let written = edited(&format!("--edit 'All([{raise}, {turn}])'")).read("out.bl4");
    let options = format!("--raise-at {at} 20 6 --turn-about prop:0 y 0 0 1 90");
    assert!(written == edited(&options).read("out.bl4") && written != *DEMO);
}

#[test]
fn an_edit_that_misses_says_so() {
    let printed = Folder::with_demo().run("edit in.bl4 --raise 30000 0 1 1 --out out.bl4");
    assert_has(
        &printed.messages,
        &["--raise 30000 0 1 1", "changed nothing"],
    );
}
