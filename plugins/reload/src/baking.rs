//! Bakes a map's light in the background whenever its geometry has changed. Until then the old
//! light stays, so that editing never waits.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;
use chicane_core::{Background, CurrentScene, DocumentReplaced, Frames, Job, SceneChanged, Waker};
use chicane_light::{Baker, Lighting};
use chicane_map::Map;
use chicane_persistence::{OpenDocument, TravellingMap};
use chicane_scene::Content;
use chicane_scene_plugin::Spawner;
use serde::{Deserialize, Serialize};

/// The baking of the open map's light.
#[derive(Resource, Default)]
pub struct Baking {
    stale: bool,
    running: Option<Background<Option<Lighting>>>,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Bakes a map's light.
#[derive(Serialize, Deserialize)]
pub struct BakeJob {
    map: TravellingMap,
    #[serde(skip, default = "workers_baker")]
    baker: Baker,
    #[serde(skip)]
    cancelled: Arc<AtomicBool>,
}

/// A worker remembers light from job to job, as a map does.
fn workers_baker() -> Baker {
    static BAKER: LazyLock<Baker> = LazyLock::new(Baker::default);
    BAKER.clone()
}

impl Job for BakeJob {
    const NAME: &str = "bake";
    type Output = Option<Lighting>;

    fn run(self) -> Self::Output {
        (self.baker).bake_unless(&self.map.0.read_scene(), &self.cancelled)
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
            cancelled: default(),
        };
    }
    if let Some(lighting) = Background::take_ended(&mut baking.running)
        .flatten()
        .flatten()
    {
        spawner.relight(&scene, lighting);
        frames.request();
    }
    if let Some(map) = map.filter(|_| baking.stale && !document.in_gesture()) {
        let (baker, cancelled) = (map.baker().clone(), baking.cancelled.clone());
        let job = BakeJob {
            map: TravellingMap(map.clone()),
            baker: baker.clone(),
            cancelled,
        };
        // Or the next save would bake again what a worker has baked.
        let remember = move |made: Option<Lighting>| made.inspect(|it| baker.remember(it));
        baking.running = Some(Background::job(&waker, job, remember));
        baking.stale = false;
    }
}
