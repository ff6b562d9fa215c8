use chicane_collision::trace::{Duty, contents, surface};
use chicane_drive::{
    Cause, DriveError,
    foot::{Event, Stance, Walker},
};
use chicane_scene::{DVec3, Role};

use super::{Course, assert_near, build, hold, keys};

fn after(course: &Course, seconds: f64, words: &str) -> Walker {
    let mut walker = course.walker();
    hold(&mut walker, seconds, keys(words));
    walker
}

#[test]
fn a_walker_runs_at_320_in_any_direction_and_stops() {
    for words in ["forward", "forward right", "right"] {
        let mut walker = after(&Course::floor(999.0), 0.6, words);
        assert_near(walker.speed(), 320.0, 0.5);
        assert_eq!(walker.feet().y < -50.0, words.contains("right"));
        hold(&mut walker, 0.5, keys(""));
        assert_eq!((walker.speed(), walker.stance()), (0.0, Stance::Walking));
        assert_near(walker.eye().z, 50.0, 0.3);
    }
}

#[test]
fn a_jump_is_45_high_and_needs_a_new_press() {
    let mut course = Course::floor(999.0);
    let mut walker = course.walker();
    assert_near(hold(&mut walker, 1.0, keys("jump")), 45.7, 0.3);
    assert!(hold(&mut walker, 1.0, keys("jump")) < 0.3);
    course.scene.gravity = Some(12.5);
    assert_near(hold(&mut course.walker(), 1.0, keys("jump")), 91.3, 0.3);
}

#[test]
fn a_stair_of_18_is_walked_up_and_one_of_19_is_a_wall() {
    let stair = |height| Course::floor(999.0).block([100.0, 999.0], [0.0, height], 0);
    let (mut walker, mut rise) = (stair(18.0).walker(), 0.0_f64);
    for _ in 0..125 {
        let before = walker.eye().z;
        walker.step(keys("forward"));
        rise = rise.max(walker.eye().z - before);
    }
    assert_near(walker.feet().z, 18.0, 0.3);
    assert!(walker.feet().x > 270.0 && rise < 2.0, "{rise}");
    assert_near(after(&stair(19.0), 1.0, "forward").feet().x, 84.875, 0.1);
}

#[test]
fn a_wall_met_at_a_slant_is_slid_along() {
    let walker = after(
        &Course::floor(999.0).block([40.0, 99.0], [0.0, 99.0], 0),
        0.8,
        "forward right",
    );
    assert!(
        walker.feet().x < 25.0 && walker.feet().y < -130.0,
        "{}",
        walker.feet()
    );
}

#[test]
fn a_gentle_slope_is_climbed_and_stood_on_but_a_steep_one_is_not() {
    let slope = |height, surface| Course::floor(999.0).ramp([50.0, 450.0], height, surface);
    let mut walker = after(&slope(300.0, 0), 1.0, "forward");
    hold(&mut walker, 1.0, keys(""));
    let rest = walker.feet();
    hold(&mut walker, 1.0, keys(""));
    assert!(rest.z > 120.0 && walker.feet() == rest, "{rest}");
    assert!(hold(&mut slope(600.0, 0).walker(), 5.0, keys("forward")) < 60.0);

    let mut walker = Walker::at(
        slope(100.0, surface::SLICK).arena(),
        DVec3::new(400.0, 0.0, 92.0),
        0.0,
    )
    .unwrap();
    hold(&mut walker, 1.0, keys(""));
    assert!(
        walker.feet().x < 330.0 && walker.stance() == Stance::Sliding,
        "{}",
        walker.feet()
    );
}

#[test]
fn slick_ground_keeps_speed() {
    let course = Course::floor(200.0).block([200.0, 9000.0], [-64.0, 0.0], surface::SLICK);
    let mut walker = after(&course, 1.0, "forward");
    hold(&mut walker, 5.0, keys(""));
    assert_near(walker.speed(), 320.0, 2.0);
    assert_eq!(walker.stance(), Stance::Sliding);
}

#[test]
fn a_crouching_walker_fits_a_low_passage_and_cannot_stand_in_it() {
    let course = Course::floor(999.0).block([40.0, 200.0], [44.0, 200.0], 0);
    assert!(after(&course, 1.0, "forward").feet().x < 25.0);
    let mut walker = after(&course, 1.5, "forward crouch");
    hold(&mut walker, 0.2, keys(""));
    assert_near(walker.eye().z, 36.0, 0.3);
    hold(&mut walker, 2.0, keys("forward"));
    assert_near(walker.eye().z, 50.0, 0.3);
}

#[test]
fn a_ladder_is_climbed_held_descended_and_left() {
    let course = Course::floor(999.0).block([40.0, 999.0], [0.0, 300.0], surface::LADDER);
    let mut walker = after(&course, 1.2, "forward");
    let height = walker.feet().z;
    hold(&mut walker, 1.0, keys(""));
    assert!(height > 140.0 && walker.feet().z == height && walker.stance() == Stance::Climbing);

    let (mut down, mut off, mut looking_down) = (walker.clone(), walker.clone(), keys("forward"));
    looking_down.pitch = 60.0;
    hold(&mut down, 0.5, looking_down);
    assert_near(down.feet().z, height - 80.0, 3.0);
    hold(&mut off, 1.5, keys("jump"));
    assert!(off.feet().x < -50.0 && off.feet().z < 1.0, "{}", off.feet());
    hold(&mut walker, 2.5, keys("forward"));
    assert!(
        walker.feet().x > 100.0 && walker.feet().z > 300.0,
        "{}",
        walker.feet()
    );
}

pub fn pool(liquid: u32) -> Course {
    let course = Course::floor(100.0).block([100.0, 400.0], [-300.0, -256.0], 0);
    let course = course.brush([[100.0, 400.0], [-256.0, -16.0]], &[], 0, liquid);
    course.block([400.0, 2000.0], [-300.0, 0.0], 0)
}

#[test]
fn a_swimmer_sinks_slowly_rises_and_climbs_out() {
    let mut walker = after(&pool(contents::WATER), 0.6, "forward");
    hold(&mut walker, 1.5, keys(""));
    let depth = walker.feet().z;
    hold(&mut walker, 0.5, keys(""));
    assert_eq!(walker.stance(), Stance::Swimming);
    assert_near(depth - walker.feet().z, 30.0, 8.0);
    hold(&mut walker, 5.0, keys("forward jump"));
    assert!(
        walker.feet().x > 450.0 && walker.feet().z > 0.0,
        "{}",
        walker.feet()
    );
}

#[test]
fn a_pad_throws_and_a_teleporter_turns() {
    let pad = Course::floor(999.0).zone(Role::Pad(DVec3::new(0.0, 0.0, 800.0)), 0.0, None);
    assert_near(hold(&mut pad.walker(), 1.5, keys("")), 408.0, 8.0);

    let exit = Some((DVec3::new(800.0, 0.0, 0.0), 180.0));
    let mut walker = Course::floor(999.0)
        .zone(Role::Teleporter, 50.0, exit)
        .walker();
    walker.advance(0.3, keys("forward"));
    assert_eq!(walker.take_events(), [Event::Teleported]);
    assert_near(walker.yaw().abs(), 180.0, 1e-9);
    assert!((700.0..790.0).contains(&walker.feet().x) && walker.speed() > 300.0);
}

#[test]
fn the_void_the_sky_and_lava_send_a_walker_back() {
    let sky = Course::floor(100.0).block([100.0, 999.0], [-300.0, -256.0], surface::SKY);
    for (course, cause) in [
        (Course::floor(100.0), Cause::Fell),
        (sky, Cause::Fell),
        (pool(contents::LAVA), Cause::Hurt),
    ] {
        let mut walker = after(&course, 0.6, "forward");
        hold(&mut walker, 3.0, keys(""));
        let [Event::Respawned(trouble)] = walker.take_events()[..] else {
            panic!("not one respawn");
        };
        assert_eq!((trouble.cause, walker.feet().x), (cause, 0.0));
        assert!(
            cause == Cause::Hurt || (trouble.position.x - 115.0).abs() < 4.0,
            "{trouble}"
        );
    }
}

#[test]
fn a_fixture_blocks_or_kills_or_is_the_shape_of_a_pad() {
    let with = |duty| Course::floor(999.0).fixture(100, duty, Role::Other);
    assert_near(
        after(&with(Duty::Blocks), 1.0, "forward").feet().x,
        84.875,
        0.1,
    );
    assert!(after(&with(Duty::Triggers), 1.0, "forward").feet().x > 250.0);
    let events = after(&with(Duty::Kills), 0.5, "forward").take_events();
    assert!(matches!(events[..], [Event::Respawned(it)] if it.cause == Cause::Hurt));

    let pad = Course::floor(999.0).zone(Role::Pad(DVec3::Z * 800.0), 500.0, None);
    let pad = pad.fixture(0, Duty::Triggers, Role::Other);
    assert!(hold(&mut pad.walker(), 1.0, keys("")) > 400.0);
}

#[test]
fn a_start_inside_a_wall_is_refused() {
    let arena = Course::floor(999.0)
        .block([-50.0, 50.0], [0.0, 500.0], 0)
        .arena();
    assert_eq!(
        Walker::at(arena, DVec3::ZERO, 0.0).err(),
        Some(DriveError::NoRoom(DVec3::ZERO))
    );
}

#[test]
fn the_frame_rate_and_the_scenes_unit_change_nothing() {
    let mut course = Course::floor(999.0).ramp([50.0, 450.0], 200.0, 0);
    let expected = after(&course, 1.0, "forward").feet();
    course.scene.metres_per_unit = None;
    for frames in [3, 60, 1000] {
        let mut walker = course.walker();
        (0..frames).for_each(|_| walker.advance(1.001 / f64::from(frames), keys("forward")));
        assert_eq!(walker.feet() * 32.0, expected);
    }
}

#[test]
fn random_keys_among_slanted_brushes_never_wedge_a_walker_in_one() {
    let mut seed = 1_u32;
    let mut roll = |count: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((seed >> 16) % count) as f32
    };
    for _ in 0..20 {
        let mut course = Course::floor(600.0);
        for _ in 0..12 {
            let (x, normal) = (
                40.0 + roll(400),
                [roll(200) - 100.0, roll(200) - 100.0, roll(130) - 29.5],
            );
            let normal = glam::Vec3::from(normal).normalize();
            let cut = build::plane(
                normal.into(),
                normal.x * (x + 30.0) + normal.y * (roll(400) - 200.0),
            );
            course = course.brush(
                [[x, x + 80.0], [0.0, 10.0 + roll(60)]],
                &[cut],
                roll(2) as u32 * surface::SLICK,
                1,
            );
        }
        let (mut walker, arena) = (course.walker(), course.arena());
        for _ in 0..100 {
            let mut input = keys(["forward", "forward jump", "forward right"][roll(3) as usize]);
            input.yaw = f64::from(roll(240)) - 120.0;
            hold(&mut walker, 0.2, input);
            let again = Walker::at(arena.clone(), walker.feet() - DVec3::Z * 0.25, 0.0).unwrap();
            assert_near(again.feet().z, walker.feet().z, 0.01);
        }
    }
}
