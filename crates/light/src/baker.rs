//! Bakes what has changed, and remembers the rest.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use chicane_scene::{Mesh, Scene};
use rayon::prelude::*;

use crate::{
    Baked, Lighting,
    gather::Meter,
    lighting::Probe,
    occluders::Occluders,
    places::{self, Vertices},
    stage::{Key, Part, Stage},
};

/// How much light of earlier scenes is kept, for undo.
const SPARE_BYTES: usize = 16 << 20;

/// Remembers what has been baked, so that a change costs only the sectors that it can reach.
/// Clones share one memory, which holds the latest scene and 16 MiB of earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Baker {
    memory: Arc<Mutex<Memory>>,
}

/// The light of one sector or prop.
#[derive(Clone, Debug)]
struct Lit {
    vertices: Arc<[Baked]>,
    probes: Arc<[Probe]>,
}

/// Each entry has the time when it was last wanted.
#[derive(Debug, Default)]
struct Memory {
    entries: BTreeMap<Key, (u64, Lit)>,
    now: u64,
}

impl Memory {
    fn keep(&mut self, scene: impl Iterator<Item = (Key, Lit)>) {
        self.now += 1;
        let now = self.now;
        self.entries
            .extend(scene.map(|(key, lit)| (key, (now, lit))));
        let mut sizes = BTreeMap::<u64, usize>::new();
        for (time, lit) in self.entries.values().filter(|entry| entry.0 < now) {
            *sizes.entry(*time).or_default() +=
                128 + size_of_val(&*lit.vertices) + size_of_val(&*lit.probes);
        }
        let mut total = 0;
        let too_old = sizes.into_iter().rev().find(|&(_, size)| {
            total += size;
            total > SPARE_BYTES
        });
        if let Some((too_old, _)) = too_old {
            self.entries.retain(|_, entry| entry.0 > too_old);
        }
    }
}

impl Baker {
    /// The light of a scene. It does not depend on what is remembered, or on the threads.
    pub fn bake(&self, scene: &Scene) -> Lighting {
        self.light(scene, &AtomicBool::new(false))
    }

    /// Like [`Baker::bake`], but gives up soon after `cancelled` is set. The sectors that it has
    /// finished are remembered.
    pub fn bake_unless(&self, scene: &Scene, cancelled: &AtomicBool) -> Option<Lighting> {
        Some(self.light(scene, cancelled)).filter(Lighting::is_whole)
    }

    /// Only what is remembered, for the cost of hashing the scene. Any other sector's light is
    /// empty.
    pub fn known(&self, scene: &Scene) -> Lighting {
        self.light(scene, &AtomicBool::new(true))
    }

    /// Takes note of light that was baked earlier, for any sector that is still lit the same way.
    pub fn remember(&self, lighting: &Lighting) {
        let parts = lighting.parts.iter().enumerate();
        self.memory().keep(parts.filter_map(|(index, part)| {
            let (key, probes) = part.clone()?;
            let vertices = lighting.sectors.get(index).cloned().unwrap_or_default();
            Some((key, Lit { vertices, probes }))
        }));
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn light(&self, scene: &Scene, cancelled: &AtomicBool) -> Lighting {
        let mut lighting = Lighting::default();
        let Some(atmosphere) = &scene.atmosphere else {
            let open = |mesh: &Mesh| vec![Baked::OPEN; mesh.positions.len()].into();
            lighting.sectors = scene.sectors.iter().map(open).collect();
            return lighting;
        };
        let stage = Stage::new(scene, atmosphere.to_sun);
        let keys: Vec<Key> = stage.parts.par_iter().map(|it| stage.key(it)).collect();
        let mut lit = self.recall(scene, &keys);
        let missing = Vec::from_iter((0..keys.len()).filter(|&index| lit[index].is_none()));
        let is_baking = !missing.is_empty() && !cancelled.load(Ordering::Relaxed);
        if is_baking {
            let occluders = stage.occluders(&missing);
            let parts = lit.par_iter_mut().zip(&stage.parts);
            parts.filter(|it| it.0.is_none()).for_each(|(lit, part)| {
                *lit = bake_part(&stage, part, &occluders, cancelled);
            });
        }
        let vertices = |lit: &Option<Lit>| {
            lit.as_ref()
                .map(|it| it.vertices.clone())
                .unwrap_or_default()
        };
        lighting.sectors = lit[..scene.sectors.len()].iter().map(vertices).collect();
        let parts = keys.into_iter().zip(lit);
        lighting.parts = parts.map(|(key, lit)| Some((key, lit?.probes))).collect();
        lighting.metres_per_unit = stage.metres_per_unit;
        if is_baking {
            self.remember(&lighting);
        }
        lighting
    }

    fn recall(&self, scene: &Scene, keys: &[Key]) -> Vec<Option<Lit>> {
        let memory = self.memory();
        let recall = |(index, key)| {
            // What was remembered may have come from a damaged file.
            let count = scene
                .sectors
                .get(index)
                .map_or(0, |mesh: &Mesh| mesh.positions.len());
            let (_, lit) = memory.entries.get(key)?;
            (lit.vertices.len() == count).then(|| lit.clone())
        };
        keys.iter().enumerate().map(recall).collect()
    }
}

fn bake_part(
    stage: &Stage,
    part: &Part,
    occluders: &Occluders,
    cancelled: &AtomicBool,
) -> Option<Lit> {
    let go_on = || (!cancelled.load(Ordering::Relaxed)).then_some(());
    go_on()?;
    if part.mesh.lightmap.is_some() {
        return Some(Lit {
            vertices: vec![Baked::OPEN; part.mesh.positions.len()].into(),
            probes: [].into(),
        });
    }
    let meter = Meter::new(occluders, stage.to_sun, stage.lamps_on(part));
    let vertices = Vertices::new(stage, part);
    let indices = (0..vertices.count()).into_par_iter().with_min_len(64);
    let light = indices.map(|vertex| go_on().map(|()| vertices.light(vertex, &meter)));
    Some(Lit {
        vertices: light.collect::<Option<Vec<_>>>()?.into(),
        probes: places::probes(stage, part, &meter).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_holds_the_latest_scene_and_a_bounded_past() {
        let mut memory = Memory::default();
        let lit = Lit {
            vertices: vec![Baked::OPEN; SPARE_BYTES / 16].into(),
            probes: [].into(),
        };
        for scene in 0..20 {
            memory.keep([([scene; 16], lit.clone())].into_iter());
        }
        assert!(memory.entries.keys().map(|key| key[0]).eq(16..20));
    }
}
