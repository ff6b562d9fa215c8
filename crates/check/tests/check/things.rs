//! Props, lights and pages.

use chicane_pod::draft::Page;
use chicane_scene::{Kind, New};

use super::*;

/// The demo with one more barrel, 3 high, at a height above the road at the start.
fn with_barrel(track: Subject, height: f64) -> Subject {
    let slot = DVec3::from_slice(&track.numbers(Id::Start(Forward, 0), "position"));
    let (what, at) = (New::Prop(1), slot + DVec3::Z * (height - 0.45));
    track.edit(Edit::Add { what, at })
}

#[test]
fn a_prop_that_floats_or_is_buried() {
    with_barrel(demo(), 2.0).mends("prop-off-ground", Warning, "floats 2.0");
    with_barrel(demo(), -5.0).mends("prop-off-ground", Warning, "buried 5.0");
}

#[test]
fn a_prop_may_sink_a_little_or_stand_on_another() {
    with_barrel(demo(), -1.0).is_sound();
    with_barrel(with_barrel(demo(), 0.0), 3.0).is_sound();
}

#[test]
fn a_thing_filed_under_a_far_sector() {
    for id in [Id::Prop(0), Id::Light(0)] {
        demo()
            .set(id, "sector", 20)
            .mends("far-sector", Warning, "sector 20");
        demo().set(id, "sector", -1.0).is_sound();
    }
}

#[test]
fn a_flood_of_misfiled_props_is_fixed_although_each_fix_renumbers_them() {
    let props = demo().0.ids(Kind::Prop).into_iter().step_by(2);
    let misfiled = demo().edit(Edit::set(props, "sector", 20));
    let rest = misfiled.problems().pop().unwrap();
    assert!(rest.message.contains("more like it"));
    assert_eq!(misfiled.edit(rest.fix.unwrap().edit).problems().len(), 7);
}

#[test]
fn more_than_twenty_pages() {
    let rules = |pages| {
        let draft = Draft {
            pages: vec![Page::default(); pages],
            ..Draft::default()
        };
        let problems = Subject::read(&draft.write(Variant::Bl4).unwrap()).problems();
        Vec::from_iter(problems.iter().map(|it| it.rule))
    };
    assert_eq!((rules(20), rules(21)), (vec![], vec!["too-many-pages"]));
}
