//! The result of a bake.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use chicane_scene::DVec3;
use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Baked, stage::Key};

/// How many metres a probe's light carries.
const PROBE_REACH: f32 = 20.0;

/// The baked light of one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lighting {
    /// For each sector, the light at each vertex.
    pub sectors: Vec<Arc<[Baked]>>,
    /// For each sector and then each prop, its key and its probes, if it has been baked.
    pub(crate) parts: Vec<Option<(Key, Arc<[Probe]>)>>,
    pub(crate) metres_per_unit: f64,
    #[serde(skip)]
    grid: Grid,
}

/// The light at a point in the air, which is in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Probe {
    pub position: Vec3,
    pub light: Baked,
}

/// The probes by place, sorted when first asked for.
#[derive(Clone, Debug, Default)]
struct Grid(OnceLock<BTreeMap<[i32; 2], Vec<Probe>>>);

impl PartialEq for Grid {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn cell(point: Vec3) -> IVec2 {
    (point.truncate() / PROBE_REACH).floor().as_ivec2()
}

impl Lighting {
    /// False if [`Baker::known`](crate::Baker::known) lacked something.
    pub fn is_whole(&self) -> bool {
        self.parts.iter().all(Option::is_some)
    }

    /// The light on something that stands or moves at a point, from the probes around it.
    pub fn probe(&self, point: DVec3) -> Baked {
        let grid = self.grid.0.get_or_init(|| {
            let mut grid = BTreeMap::<_, Vec<_>>::new();
            for probe in self.parts.iter().flatten().flat_map(|part| &*part.1) {
                grid.entry(cell(probe.position).into())
                    .or_default()
                    .push(*probe);
            }
            grid
        });
        let point = (point * self.metres_per_unit).as_vec3();
        let cells = (0..9).map(|it| cell(point).saturating_add(IVec2::new(it % 3, it / 3) - 1));
        let near = cells.filter_map(|it| grid.get(&it.to_array())).flatten();
        let weighted = near.map(|probe| {
            // Height counts for more, so that a bridge does not light the road under it.
            let apart = ((probe.position - point) * Vec3::new(1.0, 1.0, 2.5)).length_squared();
            let weight = (1.0 - apart / (PROBE_REACH * PROBE_REACH)).max(0.0) / (apart + 4.0);
            (probe.light, weight * weight)
        });
        // Away from all probes the light fades to that of the open.
        Baked::mean(weighted.chain([(Baked::OPEN, 1e-8)]))
    }
}
