//! Bakes a map's light on another thread whenever its geometry has changed. Until then the old
//! light stays, so that editing never waits.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use bevy::prelude::*;
use chicane_core::{CurrentScene, DocumentReplaced, Frames, SceneChanged, Waker};
use chicane_light::Lighting;
use chicane_map::Map;
use chicane_persistence::OpenDocument;
use chicane_scene_plugin::Spawner;

/// The baking of the open map's light.
#[derive(Resource, Default)]
pub struct Baking {
    stale: bool,
    running: Option<Bake>,
}

struct Bake {
    cancelled: Arc<AtomicBool>,
    result: Mutex<mpsc::Receiver<Lighting>>,
}

impl Drop for Bake {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Baking {
    /// Whether the light that shows is older than the map.
    pub fn is_due(&self) -> bool {
        self.stale || self.running.is_some()
    }
}

pub(crate) fn follow_geometry(
    (mut changes, mut replaced): (MessageReader<SceneChanged>, MessageReader<DocumentReplaced>),
    (document, scene, waker): (Res<OpenDocument>, Res<CurrentScene>, Res<Waker>),
    (mut baking, mut frames): (ResMut<Baking>, ResMut<Frames>),
    mut spawner: Spawner,
) {
    let map = Map::of(document.content());
    if replaced.read().count() > 0 {
        let stored = map.map(|map| map.baker().known(&scene));
        spawner.relight(&scene, stored.unwrap_or_default());
    }
    let matters = |SceneChanged(it): &&SceneChanged| {
        it.everything
            || it.looks
            || [&it.sectors, &it.props, &it.lights]
                .iter()
                .any(|set| !set.is_empty())
    };
    if changes.read().filter(matters).count() > 0 {
        *baking = Baking {
            stale: map.is_some(),
            running: None,
        };
    }
    let running = baking
        .running
        .as_mut()
        .and_then(|bake| bake.result.get_mut().ok());
    match running.map(|result| result.try_recv()) {
        None | Some(Err(mpsc::TryRecvError::Empty)) => {}
        Some(result) => {
            result
                .into_iter()
                .for_each(|lighting| spawner.relight(&scene, lighting));
            baking.running = None;
            frames.request();
        }
    }
    if let Some(map) = map.filter(|_| baking.stale && !document.in_gesture()) {
        let (map, waker) = (map.clone(), waker.clone());
        let ((sender, receiver), cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let bake = Bake {
            cancelled: cancelled.clone(),
            result: receiver.into(),
        };
        thread::spawn(move || {
            let scene = chicane_scene::Content::read_scene(&map);
            if let Some(lighting) = map.baker().bake_unless(&scene, &cancelled) {
                sender.send(lighting).ok();
                waker.wake();
            }
        });
        *baking = Baking {
            stale: false,
            running: Some(bake),
        };
    }
}
