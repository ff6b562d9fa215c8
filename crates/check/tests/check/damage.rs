//! Whatever a track holds, the list is short and in order, and its fixes are edits that apply.

use super::*;

#[track_caller]
fn survives(track: &Subject) -> usize {
    let problems = track.problems();
    assert!(problems.len() < 100 && problems.is_sorted_by_key(|it| it.severity));
    for problem in &problems {
        assert!(
            !problem.message.contains("NaN") && !problem.message.contains("inf"),
            "{problem:?}"
        );
        // A track that is partly read refuses changes of length.
        if let Some(fix) = problem.fix.as_ref().filter(|_| track.0.is_fully_read()) {
            let made = track.0.clone().edit(&fix.edit, &mut Changes::default());
            assert!(made.is_ok_and(|patch| !patch.is_empty()), "{problem:?}");
        }
    }
    problems.len()
}

#[test]
fn random_damage() {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut random = |below: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % below
    };
    let sound = demo();
    let sectors = sound.find(&fixed(&sound.numbers(Id::Vertex(0, 0), "position")));
    let race = sound.find(&fixed(&sound.numbers(Id::Plane(Forward, 0), "corners")));
    let parts = [(sectors, 200_000), (race, 20_000)];
    let mut found = 0;
    for _ in 0..20 {
        let mut track = demo();
        for _ in 0..60 {
            let (start, length) = parts[random(2)];
            let word = [0, -1, i32::MAX, i32::MIN, random(1 << 24) as i32][random(5)];
            let (mut trial, patch) = (
                track.0.clone(),
                track.splice(start + random(length), &[word]),
            );
            if trial.apply(&patch).is_ok() && trial.is_fully_read() {
                track.0 = trial;
            }
        }
        found += survives(&track);
    }
    assert!(found > 100, "{found}");
}

#[test]
fn sectors_squashed_to_one_point() {
    let vertices = demo().0.ids(chicane_scene::Kind::Vertex);
    let vertices = vertices.into_iter().filter(|it| it.sector() < Some(30));
    let squashed = demo().edit(Edit::set(vertices, "position", DVec3::ZERO));
    assert!(survives(&squashed) > 0);
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn samples_full_of_filler() {
    for name in [
        "FULL.BL3",
        "FULL.BL4",
        "FULL.BL7",
        "FULL.BL9",
        "OEM.BL3",
        "ARCADE.BL4",
    ] {
        assert!(survives(&sample(name)) > 0);
    }
}
