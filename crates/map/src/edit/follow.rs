//! Carries along the entities that stand on a road whose shape has changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::{Bounds, DVec3, angles_of, rotation_of};

use super::{Done, Draft, tidy};
use crate::{
    compile::road::{Family, KERB_METRES, Spline, Station, ancestors},
    source::{Check, Entity, Piece, Purpose, Source},
};

/// How far beyond the kerb, above and below a road a thing still stands on it, in metres.
const VERGE: f64 = 2.0;
const ABOVE: f64 = 2.5;
const BELOW: f64 = 2.5;
/// A lamp hangs higher.
const LIGHTS_ABOVE: f64 = 9.0;

/// Where something stands on a road.
pub(super) struct Footing {
    pub distance: f64,
    pub station: Station,
    /// Ahead of the station, to its left and above it.
    pub offset: DVec3,
}

impl Footing {
    pub fn on(spline: &Spline, point: DVec3, is_light: bool) -> Option<Self> {
        let (metre, verge) = (spline.metre, (KERB_METRES + VERGE) * spline.metre);
        let above = if is_light { LIGHTS_ABOVE } else { ABOVE } * metre;
        let passes = spline.passes(point, spline.widest() / 2.0 + verge + above);
        let footings = passes.filter_map(|distance| {
            let station = spline.at(distance);
            let offset = station.rotation().transpose() * (point - station.position);
            let stands = offset.x.abs() <= metre
                && offset.y.abs() <= station.width / 2.0 + verge
                && (-BELOW * metre..=above).contains(&offset.z);
            stands.then_some(Self {
                distance,
                station,
                offset,
            })
        });
        footings.min_by(Self::nearer)
    }

    pub fn nearer(&self, other: &Self) -> std::cmp::Ordering {
        (self.offset.length_squared()).total_cmp(&other.offset.length_squared())
    }
}

/// A road before and after the edit.
struct Bent {
    old: Arc<Spline>,
    new: Arc<Spline>,
    /// How many handles it had.
    handles: usize,
    /// Whether a place among the old handles is the same place among the new.
    keeps_handles: bool,
}

impl Bent {
    /// Where a place on the old road is now, unless a loop was opened there.
    fn now(&self, distance: f64) -> Option<Station> {
        let place = self.old.place_of(distance);
        let was_opened = self.old.is_closed() && !self.new.is_closed();
        Some(self.new.at(match self.keeps_handles {
            _ if was_opened && place > (self.handles - 1) as f64 => return None,
            true => self.new.distance_of(place),
            false => self.new.nearest(self.old.at(distance).position),
        }))
    }

    /// Holds all that stands on the stretches that changed.
    fn reach(&self) -> Bounds {
        let mut reach = Bounds::EMPTY;
        let margin = self.old.widest() + (KERB_METRES + VERGE + LIGHTS_ABOVE) * self.old.metre;
        for handle in 0..self.handles {
            let marks = [0.0, 0.3, 0.7, 1.0].map(|it| self.old.distance_of(handle as f64 + it));
            let stations = marks.map(|distance| self.old.at(distance));
            let has_moved = |(&it, old)| self.now(it).is_some_and(|new| differs(old, &new));
            if marks.iter().zip(&stations).any(has_moved) {
                let around = Bounds::of(stations.map(|it| it.position));
                let margin = margin + (marks[3] - marks[0]) / 4.0;
                reach = reach.union(Bounds::of([around.min - margin, around.max + margin]));
            }
        }
        reach
    }
}

fn differs(old: &Station, new: &Station) -> bool {
    let mut edges = old.edges().into_iter().zip(new.edges());
    edges.any(|(old, new)| !old.abs_diff_eq(new, 1e-6)) || !old.ahead.abs_diff_eq(new.ahead, 1e-8)
}

fn heading(ahead: DVec3) -> f64 {
    libm::atan2(ahead.y, ahead.x).to_degrees()
}

fn carry(entity: &mut Entity, footing: &Footing, new: &Station) {
    let (old, mut offset) = (&footing.station, footing.offset);
    // On the carriageway it keeps its share of the width, and beside it its distance from the edge.
    let wider = new.width - old.width;
    offset.y += (offset.y / old.width).clamp(-0.5, 0.5) * wider;
    let by = new.position + new.rotation() * offset - entity.position;
    entity.position = tidy::moved(entity.position, by.map(tidy::measured));

    let rotation = rotation_of(entity.angles);
    let stays_upright = matches!(entity.purpose, Purpose::Prop { .. } | Purpose::Light { .. });
    if !stays_upright && rotation.z_axis.dot(old.up) > 0.999 {
        let turned = new.rotation() * old.rotation().transpose() * rotation;
        entity.angles = angles_of(turned).map(tidy::measured);
    } else {
        let turn = tidy::measured(heading(new.ahead) - heading(old.ahead));
        entity.angles.z = tidy::angle(entity.angles.z + turn);
    }
    if let Purpose::Gate { width, .. } = &mut entity.purpose
        && *width >= old.width
    {
        *width = tidy::exact(*width + tidy::measured(wider));
    }
}

impl Draft<'_> {
    pub fn carry_riders(&mut self) -> Done {
        let source = self.map.source();
        let shaped = self.changed.pieces.iter().filter(|(number, new)| {
            let old = source.pieces.get(number).and_then(|old| old.road());
            old.is_some() && old != new.road()
        });
        let shaped = BTreeSet::from_iter(shaped.map(|it| *it.0));
        // A road that is past its limits is refused later, and may have no spline until then.
        let mut pieces = self.changed.pieces.values();
        if shaped.is_empty() || pieces.any(|it| it.check().is_err()) {
            return Ok(());
        }
        let (mut bent, mut reach) = (BTreeMap::new(), Bounds::EMPTY);
        let numbers = self.map.bent_by(shaped.clone());
        let after = self.with_ancestors(&numbers);
        let mut family = Family::new(&after);
        for number in numbers {
            if let Some(road) = self.bent(number, &after, &mut family) {
                reach = reach.union(road.reach());
                bent.insert(number, road);
            }
        }
        let riders = source.entities.iter().filter(|(number, entity)| {
            reach.touches(Bounds::of([entity.position]))
                && self
                    .get(**number)
                    .is_some_and(|now| Arc::ptr_eq(now, entity))
        });
        let riders = Vec::from_iter(riders);
        if riders.is_empty() {
            return Ok(());
        }
        // At a fork two roads overlap, and a thing belongs to the one whose middle is nearer.
        let still = self.map.joined_to(shaped).into_iter();
        let still = still.filter(|number| !bent.contains_key(number));
        let still = Vec::from_iter(still.filter_map(|number| Spline::of(source, number)));
        for (&number, entity) in riders {
            let is_light = matches!(entity.purpose, Purpose::Light { .. });
            let on = |spline| Footing::on(spline, entity.position, is_light);
            let footings = (still.iter().filter_map(|it| Some((on(it)?, None)))).chain(
                bent.values()
                    .filter_map(|it| Some((on(&*it.old)?, Some(it)))),
            );
            if let Some((footing, Some(road))) = footings.min_by(|a, b| a.0.nearer(&b.0))
                && let Some(new) = road.now(footing.distance)
                && differs(&footing.station, &new)
            {
                carry(self.edit(number)?, &footing, &new);
            }
        }
        Ok(())
    }

    /// Some roads as they are now, with just those that decide their shapes.
    fn with_ancestors(&self, numbers: &BTreeSet<u32>) -> Source {
        let mut after = Source::default();
        after.identity.metres_per_unit = self.changed.identity.metres_per_unit;
        for &number in numbers {
            while let Some((it, piece)) = ancestors(&after, number).into_iter().find_map(|it| {
                let piece = self.get::<Piece>(it)?.clone();
                (!after.pieces.contains_key(&it)).then_some((it, piece))
            }) {
                after.pieces.insert(it, piece);
            }
        }
        after
    }

    /// `family` is that of `after`.
    fn bent(&self, number: u32, after: &Source, family: &mut Family) -> Option<Bent> {
        let source = self.map.source();
        let count = |source: &Source| Some(source.pieces.get(&number)?.road()?.handles.len());
        Some(Bent {
            handles: count(source)?,
            old: self.map.with_family(|it| it.spline(number))?,
            new: family.spline(number)?,
            keeps_handles: count(source) == count(after),
        })
    }
}
