//! The best time of a map's route, and making it the author's.

use bevy::prelude::*;
use chicane_core::{Action, CurrentScene, EditRequest, Notice};
use chicane_persistence::OpenDocument;
use chicane_scene::{Direction, Edit, Id, Scene, Value};

use crate::TestDrive;

/// Each medal's time, as a multiple of the author's.
const MEDALS: [(&str, f64); 3] = [("gold", 1.06), ("silver", 1.2), ("bronze", 1.5)];

/// A time, and what it was driven on.
#[derive(Clone)]
pub(crate) struct Best {
    pub route: Id,
    pub seconds: f64,
    hash: Option<Value>,
}

pub(crate) fn hash_of(document: &OpenDocument) -> Option<Value> {
    document.content().get(Id::Map, "hash")
}

/// The route that a car is timed on. Its medals are for driving it forwards, and a grid's has none.
pub(crate) fn route_of(world: &chicane_drive::World, scene: &Scene) -> Option<Id> {
    let timer = world
        .timer()
        .filter(|timer| timer.direction() == Direction::Forward && !timer.is_on_tiles())?;
    Some(Id::Route(
        scene.routes.get(timer.route())?.timing.as_ref()?.number,
    ))
}

pub(crate) fn watch_clock(
    (document, scene): (Res<OpenDocument>, Res<CurrentScene>),
    mut drive: ResMut<TestDrive>,
) {
    let time = |world: &chicane_drive::World| {
        Some((route_of(world, &scene)?, world.timer()?.best()?.seconds))
    };
    if let Some((route, seconds)) = drive.world().and_then(time) {
        drive.note_time(route, seconds, hash_of(&document));
    }
}

impl TestDrive {
    /// Keeps a time if it is the best so far on its route. `hash` is the map's when it was driven.
    pub(crate) fn note_time(&mut self, route: Id, seconds: f64, hash: Option<Value>) {
        let is_better = |best: &Best| best.route == route && best.seconds <= seconds;
        if !self.best.as_ref().is_some_and(is_better) {
            self.best = Some(Best {
                route,
                seconds,
                hash,
            });
        }
    }
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    document: Res<OpenDocument>,
    mut drive: ResMut<TestDrive>,
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let asked = actions
        .read()
        .filter(|action| **action == Action::SetAuthorTime)
        .count()
        > 0;
    if (asked || document.is_changed()) && !document.in_gesture() && drive.best.is_some() {
        drive.best.take_if(|best| best.hash != hash_of(&document));
    }
    if !asked {
        return;
    }
    let Some(Best { route, seconds, .. }) = drive.best.take() else {
        notices.write(Notice::warning(
            "Drive a route of this map to its end first",
        ));
        return;
    };
    // Rounded up, so that the drive itself earns it.
    let set =
        |field, share: f64| Edit::set([route], field, (seconds * share * 100.0).ceil() / 100.0);
    let is_unset = |medal: &(&str, f64)| document.content().get(route, medal.0) == Some(0.0.into());
    let medals = MEDALS.iter().filter(|_| MEDALS.iter().all(is_unset));
    let edits = medals
        .map(|&(field, share)| set(field, share))
        .chain([set("author", 1.0)]);
    requests.write(EditRequest::Once(Edit::All(edits.collect())));
    notices.write(Notice::info(format!(
        "The author's time of {route} is {seconds:.2} seconds"
    )));
}
