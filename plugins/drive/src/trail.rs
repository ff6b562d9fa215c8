//! The autopilot's lap, and the last run drawn as a trail.

use bevy::prelude::*;
use chicane_camera::GoTo;
use chicane_core::{Action, CurrentScene, Notice, Overlay, Shape, Sight, View, Viewpoint, colours};
use chicane_drive::{DriveError, Run, Sample};
use chicane_persistence::{Errands, OpenDocument};

use chicane_scene::Medal;

use crate::{TestDrive, author, session};

/// From standing to the run's top speed.
const SPEEDS: [Srgba; 5] = [
    Srgba::rgb(1.0, 0.25, 0.2),
    Srgba::rgb(1.0, 0.55, 0.15),
    Srgba::rgb(1.0, 0.88, 0.2),
    Srgba::rgb(0.7, 0.95, 0.25),
    Srgba::rgb(0.25, 0.95, 0.45),
];

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    (sight, document): (Sight, Res<OpenDocument>),
    mut drive: ResMut<TestDrive>,
    mut errands: ResMut<Errands>,
) {
    for action in actions.read() {
        match action {
            Action::ToggleTrail => drive.shows_trail ^= true,
            Action::RunAutopilot => {
                let world = session::on_grid(&sight);
                let route = world
                    .as_ref()
                    .ok()
                    .and_then(|world| author::route_of(world, &sight.scene));
                let hash = author::hash_of(&document);
                errands.run("Driving a lap", move |progress| {
                    let run = world
                        .and_then(|world| world.run(1, |done| progress.report("Autopilot", done)));
                    move |app: &mut World| {
                        if let (
                            Some(route),
                            Ok(Run {
                                best: Some(best), ..
                            }),
                        ) = (route, &run)
                        {
                            app.resource_mut::<TestDrive>()
                                .note_time(route, best.seconds, hash);
                        }
                        conclude(app, run)
                    }
                });
            }
            _ => {}
        }
    }
}

pub(crate) fn conclude(app: &mut World, run: Result<Run, DriveError>) {
    let run = match run {
        Ok(run) => run,
        Err(error) => {
            app.write_message(Notice::error(format!("Cannot drive this track: {error}")));
            return;
        }
    };
    if let Some(trouble) = run.trouble {
        let now = app.resource::<View>().viewpoint;
        let pitch_radians = now.pitch_radians.max(0.5);
        app.write_message(GoTo(Viewpoint {
            focus: trouble.position,
            distance: 60.0 * app.resource::<CurrentScene>().units_per_metre().sqrt(),
            pitch_radians,
            ..now
        }));
        app.write_message(Notice::warning(format!(
            "The autopilot did not finish: {trouble}"
        )));
    } else {
        let seconds: f64 = run.lap_seconds.iter().sum();
        let medal = run
            .best
            .and_then(|best| best.medal)
            .filter(|&medal| medal > Medal::Finished);
        let medal = medal
            .map(|medal| format!(", for the {} medal", medal.name()))
            .unwrap_or_default();
        app.write_message(Notice::info(format!(
            "The autopilot finished in {seconds:.1} seconds{medal}. Its trail is red where it was slow."
        )));
    }
    let mut drive = app.resource_mut::<TestDrive>();
    (drive.last, drive.shows_trail) = (Some((run.recording, run.trouble)), true);
}

pub(crate) fn draw(drive: Res<TestDrive>, view: Res<View>, mut overlay: ResMut<Overlay>) {
    let Some((recording, trouble)) = drive
        .last
        .as_ref()
        .filter(|_| drive.shows_trail && drive.session.is_none() && drive.walk.is_none())
    else {
        return;
    };
    let fastest = recording
        .samples
        .iter()
        .map(|sample| sample.speed)
        .fold(1.0, f64::max);
    let band =
        |sample: &Sample| (sample.speed / fastest * (SPEEDS.len() - 1) as f64).round() as usize;
    for (index, colour) in SPEEDS.into_iter().enumerate() {
        let steps = recording
            .samples
            .windows(2)
            .filter(|step| !step[1].after_reset && band(&step[1]) == index);
        let pieces = steps.map(|step| [step[0].position, step[1].position]);
        overlay.extend(Shape::lines(&view, pieces, 2.5).map(|line| (line, colour)));
    }
    overlay.extend(trouble.map(|trouble| {
        (
            Shape::Dot {
                at: trouble.position,
                radius: 7.0,
            },
            SPEEDS[0],
        )
    }));
}

/// Frames the gate that the car should head for.
pub(crate) fn draw_next_gate(drive: Res<TestDrive>, sight: Sight, mut overlay: ResMut<Overlay>) {
    let on_foot = || drive.walker()?.timer();
    let Some(timer) = drive.world().and_then(|it| it.timer()).or_else(on_foot) else {
        return;
    };
    let corners = timer.next_gate().corners;
    let hidden = sight.is_behind_a_face(corners[0].midpoint(corners[2]));
    let colour = colours::LINE.with_alpha(if hidden { 0.3 } else { 0.9 });
    let [left, right, upper_right, upper_left] = corners;
    overlay.push((
        Shape::Line {
            points: vec![left, upper_left, upper_right, right],
            width: 2.5,
        },
        colour,
    ));
}
