//! The brushes of the ground. Where they reach no land, they work on the heights of roads' handles.

use chicane_scene::Area;

use super::{Done, Draft, refuse, tidy};
use crate::source::Road;

impl Draft<'_> {
    pub fn raise(&mut self, area: &Area, height: f64) -> Done {
        self.lift(area, |_, _| height)
    }

    pub fn flatten(&mut self, area: &Area, height: f64, strength: f64) -> Done {
        self.lift(area, |road, index| {
            (height - road.handles[index].position.z) * strength
        })
    }

    /// Draws each handle towards the even slope between its neighbours. The ends of a road stay.
    pub fn smooth(&mut self, area: &Area, strength: f64) -> Done {
        self.lift(area, |road, index| {
            let count = road.handles.len();
            let [before, own, after] =
                [count - 1, 0, 1].map(|step| road.handles[(index + step) % count].position);
            let [back, on] = [before, after].map(|it| (it - own).truncate().length());
            let is_end = !road.closed && (index == 0 || index == count - 1);
            if is_end || back + on == 0.0 {
                return 0.0;
            }
            // Halfway, since the neighbours come to meet it.
            ((before.z * on + after.z * back) / (back + on) - own.z) * strength / 2.0
        })
    }

    /// Lifts each handle by its weight times `full`, which sees the road as it was.
    fn lift(&mut self, area: &Area, full: impl Fn(&Road, usize) -> f64) -> Done {
        let map = self.map;
        if map.roads().next().is_none() && map.terrains().next().is_none() {
            return refuse("in a map the brush moves the handles of roads, and this one has none");
        }
        for (piece, road) in map.roads() {
            for (index, handle) in road.handles.iter().enumerate() {
                let weight = area.weight(handle.position);
                let rise = tidy::measured(weight * full(road, index));
                if rise != 0.0 {
                    self.handle(piece, index as u32)?.position.z =
                        tidy::exact(handle.position.z + rise);
                }
            }
        }
        Ok(())
    }
}
