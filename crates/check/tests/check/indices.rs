//! Numbers that name nothing.

use chicane_scene::Kind;

use super::*;

const RULE: &str = "bad-index";

#[test]
fn a_face_lacks_a_vertex() {
    let track = road(&[&[quad([0.0, 9.0], [0.0, 9.0]), quad([9.0, 18.0], [0.0, 9.0])]]);
    let at = track.corners_at(Id::Face(0, 1));
    assert_eq!(
        track.write(at, &[8]).has(RULE, Error, "vertex").id,
        Id::Face(0, 1)
    );
}

#[test]
fn a_face_lacks_its_page() {
    let track = demo();
    let mut faces = track.0.ids(Kind::Face).into_iter();
    let textured = faces.find(|&face| track.0.get(face, "page").is_some());
    track
        .force(textured.unwrap(), "page", 8)
        .mends(RULE, Error, "page");
}

#[test]
fn a_list_names_no_sector() {
    let list = [3, 0, 0, 0];
    let track = road(&[&[quad([0.0, 9.0], [0.0, 9.0])]]).set(Id::Sector(0), "sees", "0, 0, 0");
    // The count of lists comes before it.
    let at = track.find(&[&[1][..], &list].concat()) + 8;
    let mended = track.write(at, &[-4]).mends(RULE, Error, "sector -4");
    assert_eq!(mended.numbers(Id::Sector(0), "sees"), [0.0, 0.0]);
}

#[test]
fn a_placed_thing_lacks_its_shape() {
    demo()
        .force(Id::Prop(3), "model", 5)
        .mends(RULE, Error, "model 5");
    // The clip's number comes just before the trigger.
    let trigger = demo().0.plan(&Edit::set([Id::Animation(0)], "trigger", 77));
    let at = trigger.unwrap().splices[0].at - 4;
    demo().write(at, &[-1]).mends(RULE, Error, "clip -1");
    let lost = (0..20).fold(demo(), |track, prop| {
        track.force(Id::Prop(2 * prop), "model", 9)
    });
    let props = |track: Subject| track.0.ids(Kind::Prop).len();
    assert_eq!(props(lost.mends_flood(RULE)), props(demo()) - 20);
}

#[test]
fn the_race_names_what_it_lacks() {
    let (checkpoint, arc) = (Id::Checkpoint(Reverse, 1), Id::Arc(Forward, Hard, 2));
    assert_eq!(
        demo()
            .force(checkpoint, "plane", 7)
            .has(RULE, Error, "plane 7")
            .id,
        checkpoint
    );
    assert_eq!(
        demo().force(arc, "to", 0).has(RULE, Error, "node -1").id,
        arc
    );
    let long = demo().set(Id::Line(Forward, Medium, 18), "points", 11);
    long.has(RULE, Error, "point 190");
}

#[test]
fn a_plane_lacks_its_script() {
    demo()
        .set(Id::Plane(Forward, 2), "step_against", 99)
        .mends(RULE, Error, "step 99");
}
