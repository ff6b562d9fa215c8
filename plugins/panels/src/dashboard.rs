//! Speed and lap times, over the view in a test drive.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Ui, vec2};
use chicane_drive::{Laps, Timer, World, foot::Walker};
use chicane_scene::{Medal, Scene};

use crate::{icons, theme};

const KILOMETRES_AN_HOUR: f64 = 3.6;
const QUAKE_UNITS_A_METRE: f64 = 32.0;

/// What the instruments show.
pub(crate) struct Readings<'a> {
    speed: (f64, &'static str),
    /// The word for one way round the route.
    lap: &'static str,
    laps: &'a Laps,
    timer: Option<&'a Timer>,
    note: (&'static str, Color32),
}

impl<'a> Readings<'a> {
    pub fn of_car(world: &'a World, on_autopilot: bool) -> Self {
        let timer = world.timer();
        let note = match world.trouble() {
            None if timer.is_some_and(|timer| timer.missed().is_some()) => MISSED,
            None if timer.is_some_and(|timer| !timer.skipped().is_empty()) => {
                ("A short cut. Skipped tiles add time", theme::BAD)
            }
            Some(_) => ("Press R to get back on the road", theme::ACCENT),
            None if on_autopilot => ("Autopilot. Steer to take over", theme::GOOD),
            None if timer.is_some_and(|timer| timer.is_unfinished()) => {
                ("This road has no finish yet", theme::FAINT)
            }
            None if timer.is_some_and(|timer| timer.is_on_tiles()) => {
                ("A check of the road, not a game's physics", theme::FAINT)
            }
            None => ("A check of the road, not POD's physics", theme::FAINT),
        };
        Self {
            speed: (
                world.speed() * world.metres_per_unit() * KILOMETRES_AN_HOUR,
                "km/h",
            ),
            lap: "Lap",
            laps: world.laps(),
            timer,
            note,
        }
    }

    pub fn on_foot(walker: &'a Walker, scene: &Scene) -> Self {
        Self {
            speed: (
                walker.speed() / scene.units_per_metre() * QUAKE_UNITS_A_METRE,
                "ups",
            ),
            lap: "Run",
            laps: walker.laps(),
            timer: walker.timer(),
            note: match walker.timer().and_then(Timer::missed) {
                Some(_) => MISSED,
                None => (
                    "A check of the course, not Urban Terror's movement",
                    theme::FAINT,
                ),
            },
        }
    }
}

const MISSED: (&str, Color32) = ("You missed a gate. Go back for it", theme::BAD);

fn clock(seconds: Option<f64>) -> String {
    let hundredths = seconds.map(|seconds| (seconds * 100.0).round() as u64);
    hundredths.map_or("-:--.--".into(), |all| {
        format!("{}:{:02}.{:02}", all / 6000, all / 100 % 60, all % 100)
    })
}

fn medal_look(medal: Option<Medal>) -> (&'static str, Color32) {
    let colour = match medal {
        None => theme::BAD,
        Some(Medal::Finished) => theme::TEXT,
        Some(Medal::Bronze) => Color32::from_rgb(0xe0, 0x96, 0x5c),
        Some(Medal::Silver) => Color32::from_rgb(0xcf, 0xd8, 0xe6),
        Some(Medal::Gold) => Color32::from_rgb(0xff, 0xd5, 0x40),
        Some(Medal::Author) => theme::GOOD,
    };
    (medal.map_or("too slow", Medal::name), colour)
}

pub(crate) fn show(ui: &Ui, readings: Readings, view: Rect) {
    let painter = ui.painter();
    let plate = |align: Align2, size| {
        let rect = align.align_size_within_rect(size, view);
        painter.rect_filled(rect, 6, theme::BAR.gamma_multiply(0.88));
        rect.shrink2(vec2(10.0, 7.0))
    };
    let write = |rect: Rect, align: Align2, text: &str, font, colour| {
        _ = painter.text(align.pos_in_rect(&rect), align, text, font, colour)
    };
    let small = || FontId::proportional(13.5);

    let speed = plate(Align2::LEFT_BOTTOM, vec2(128.0, 52.0));
    let digits = format!("{:3.0}", readings.speed.0);
    write(
        speed,
        Align2::LEFT_CENTER,
        &digits,
        FontId::monospace(36.0),
        theme::ACCENT,
    );
    write(
        speed.shrink2(vec2(0.0, 5.0)),
        Align2::RIGHT_BOTTOM,
        readings.speed.1,
        small(),
        theme::FAINT,
    );

    let (times, laps) = (plate(Align2::LEFT_TOP, vec2(138.0, 72.0)), readings.laps);
    for (name, seconds, left, right) in [
        (
            readings.lap,
            laps.current(),
            Align2::LEFT_TOP,
            Align2::RIGHT_TOP,
        ),
        (
            "Last",
            laps.last(),
            Align2::LEFT_CENTER,
            Align2::RIGHT_CENTER,
        ),
        (
            "Best",
            laps.best(),
            Align2::LEFT_BOTTOM,
            Align2::RIGHT_BOTTOM,
        ),
    ] {
        write(times, left, name, small(), theme::FAINT);
        write(
            times,
            right,
            &clock(seconds),
            FontId::monospace(14.5),
            theme::TEXT,
        );
    }

    if let Some(timer) = readings.timer {
        let (passed, all) = timer.passed();
        let stage = timer
            .last_stage()
            .map(|(stage, seconds)| (format!("Stage {stage}"), clock(Some(seconds)), theme::TEXT));
        let penalty =
            |name: &str, seconds: f64| (name.into(), format!("+{seconds:.1} s"), theme::BAD);
        let skipped =
            (!timer.skipped().is_empty()).then(|| penalty("Penalty", timer.penalty_seconds()));
        let medal = timer.finishes().last().map(|finish| {
            if !finish.is_valid() {
                return penalty("Last: cut", finish.penalty_seconds);
            } else if timer.is_on_tiles() {
                return ("Last lap".into(), "valid".into(), theme::GOOD);
            }
            let (name, colour) = medal_look(finish.medal);
            ("Medal".into(), format!("{} {name}", icons::MEDAL), colour)
        });
        let rows = [("Gates".into(), format!("{passed} / {all}"), theme::TEXT)].into_iter();
        for (row, (name, value, colour)) in rows
            .filter(|_| all > 0)
            .chain(stage)
            .chain(skipped)
            .chain(medal)
            .enumerate()
        {
            let place = Rect::from_min_size(
                view.min + vec2(0.0, 76.0 + 30.0 * row as f32),
                vec2(138.0, 27.0),
            );
            painter.rect_filled(place, 6, theme::BAR.gamma_multiply(0.88));
            let place = place.shrink2(vec2(10.0, 0.0));
            write(place, Align2::LEFT_CENTER, &name, small(), theme::FAINT);
            write(
                place,
                Align2::RIGHT_CENTER,
                &value,
                FontId::proportional(14.5),
                colour,
            );
        }
    }

    let (note, colour) = readings.note;
    let width = painter
        .layout_no_wrap(note.into(), small(), colour)
        .size()
        .x
        + 24.0;
    write(
        plate(Align2::CENTER_TOP, vec2(width, 28.0)),
        Align2::CENTER_CENTER,
        note,
        small(),
        colour,
    );
}
