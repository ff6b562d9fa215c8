//! The world's shape in one rectangle, with only the strokes and roads that reach it.

use chicane_scene::{DVec2, DVec3};

use super::{
    World,
    rect::Rect,
    segment::{Bore, Limits, Segment, spread},
    stroke::Dab,
};
use crate::Land;

pub(super) struct Field<'a> {
    pub land: &'a Land,
    dabs: Vec<&'a Dab>,
    pub segments: Vec<&'a Segment>,
    /// How far beyond their reach roads count, at the coarsest level that may be asked for.
    spread: f64,
}

impl<'a> Field<'a> {
    /// It answers within `rect`, for levels up to `level`.
    pub fn new(world: &'a World, rect: Rect, level: u8) -> Self {
        let mut segments = Vec::new();
        for road in world.roads.iter() {
            road.gather(rect.grown(spread(level)), &mut segments);
        }
        let dabs = world.dabs.iter().filter(|dab| dab.reach.touches(rect));
        Self {
            land: &world.land,
            dabs: dabs.collect(),
            segments,
            spread: spread(level),
        }
    }

    /// The same for a smaller rectangle, where it is quicker.
    pub fn within(&self, rect: Rect) -> Self {
        let (dabs, segments) = (self.dabs.iter().copied(), self.segments.iter().copied());
        let wider = rect.grown(self.spread);
        Self {
            dabs: dabs.filter(|it| it.reach.touches(rect)).collect(),
            segments: segments.filter(|it| it.reach.touches(wider)).collect(),
            ..*self
        }
    }

    /// The top of the land, over any tunnel.
    pub fn height(&self, point: DVec2, level: u8) -> f64 {
        self.reshape(point, self.land.height(point.x, point.y), level)
    }

    /// What the strokes and then the roads make of the land's own height.
    pub fn reshape(&self, point: DVec2, height: f64, level: u8) -> f64 {
        let sculpted = (self.dabs.iter()).fold(height, |height, dab| dab.apply(point, height));
        let (mut limits, around) = (Limits::NONE, Rect::at(point).grown(spread(level)));
        for segment in self.segments.iter().filter(|it| it.reach.touches(around)) {
            segment.limit(point, level, &mut limits);
        }
        limits.apply(sculpted)
    }

    pub fn bores(&self, point: DVec2) -> impl Iterator<Item = Bore> {
        self.segments.iter().filter_map(move |it| it.bore(point))
    }

    pub fn density(&self, point: DVec3) -> f64 {
        let above = point.z - self.height(point.truncate(), 0);
        let bores = self.bores(point.truncate());
        bores.fold(above, |most, bore| most.max(bore.depth(point.z)))
    }
}
