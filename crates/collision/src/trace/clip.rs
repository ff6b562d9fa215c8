//! A moving box against planes, four at a time. Each lane rounds as the engine's scalars do.

use glam::{BVec4A, Vec3, Vec4};

use super::{
    Plane, Query,
    arithmetic::{MARGIN, middle, times_at},
    reach::spread,
};

/// Four planes, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Planes {
    normal: [Vec4; 3],
    pub distance: Vec4,
}

impl Planes {
    /// Lanes past the end get a plane that everything is behind.
    pub fn new(planes: &[Plane]) -> Self {
        let filler = Plane::new(Vec3::ZERO, 1.0);
        let planes = [0, 1, 2, 3].map(|lane| planes.get(lane).copied().unwrap_or(filler));
        Self {
            normal: [0, 1, 2].map(|axis| planes.map(|plane| plane.normal[axis]).into()),
            distance: planes.map(|plane| plane.distance).into(),
        }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Plane {
        let (pick, [x, y, z]) = (|lanes: Vec4| lanes.to_array()[lane], self.normal);
        Plane::new(Vec3::new(pick(x), pick(y), pick(z)), pick(self.distance))
    }

    #[inline(always)]
    pub fn dot(&self, [x, y, z]: [Vec4; 3]) -> Vec4 {
        x * self.normal[0] + y * self.normal[1] + z * self.normal[2]
    }
}

/// A query with its box centred.
pub(super) struct Moving {
    pub start: Vec3,
    pub end: Vec3,
    pub low: Vec3,
    pub high: Vec3,
    /// The box around the whole move.
    pub swept: [Vec3; 2],
    pub starts: [Vec4; 3],
    pub ends: [Vec4; 3],
    lows: [Vec4; 3],
    highs: [Vec4; 3],
}

impl Moving {
    #[inline(always)]
    pub fn new(query: &Query) -> Self {
        let (start, end) = (Vec3::from(query.start), Vec3::from(query.end));
        let (mins, maxs) = (Vec3::from(query.mins), Vec3::from(query.maxs));
        let centre = middle(mins, maxs);
        let (start, end, low, high) = (start + centre, end + centre, mins - centre, maxs - centre);
        Self {
            start,
            end,
            low,
            high,
            swept: [start.min(end) + low, start.max(end) + high],
            starts: spread(start.into()),
            ends: spread(end.into()),
            lows: spread(low.into()),
            highs: spread(high.into()),
        }
    }

    #[inline(always)]
    pub fn half_size(&self) -> Vec3 {
        self.low.abs().max(self.high.abs())
    }

    /// Whether the box around the move overlaps or touches another.
    #[inline(always)]
    pub fn meets(&self, [min, max]: [Vec3; 2]) -> bool {
        !(self.swept[1].cmplt(min) | self.swept[0].cmpgt(max)).any()
    }

    /// How far along each normal the box's hindmost corner is from its centre.
    #[inline(always)]
    pub fn hindmost(&self, planes: &Planes) -> Vec4 {
        let corner = |axis: usize| {
            let is_negative = planes.normal[axis].cmplt(Vec4::ZERO);
            Vec4::select(is_negative, self.highs[axis], self.lows[axis])
        };
        planes.dot([corner(0), corner(1), corner(2)])
    }

    /// The box's heights above a brush's sides, at the start and at the end.
    #[inline(always)]
    pub fn heights(&self, sides: &Planes) -> [Vec4; 2] {
        let grown = sides.distance - self.hindmost(sides);
        [sides.dot(self.starts) - grown, sides.dot(self.ends) - grown]
    }
}

/// A move that none of a list of planes separates from what is behind them all.
pub(super) struct Crossing {
    /// In each lane, the latest time of entry so far, or −1, and which four planes had it.
    enters: Vec4,
    leads: Vec4,
    leaves: Vec4,
    starts_out: BVec4A,
    ends_out: BVec4A,
}

impl Crossing {
    #[inline(always)]
    pub fn new(heights: impl Iterator<Item = [Vec4; 2]>) -> Option<Self> {
        let mut found = Self {
            enters: Vec4::NEG_ONE,
            leads: Vec4::ZERO,
            leaves: Vec4::ONE,
            starts_out: BVec4A::FALSE,
            ends_out: BVec4A::FALSE,
        };
        let margin = Vec4::splat(MARGIN);
        let mut places = Vec4::new(0.0, 1.0, 2.0, 3.0);
        for [from, to] in heights {
            let (starts_out, ends_out) = (from.cmpgt(Vec4::ZERO), to.cmpgt(Vec4::ZERO));
            if (starts_out & (to.cmpge(margin) | to.cmpge(from))).any() {
                return None;
            }

            let time = times_at(Vec4::select(starts_out, margin, -margin), from, to);
            let entry = Vec4::select(time.cmplt(Vec4::ZERO), Vec4::ZERO, time);
            let is_later = starts_out & entry.cmpgt(found.enters);
            let is_sooner = ends_out & !starts_out & time.cmplt(found.leaves);
            found.enters = Vec4::select(is_later, entry, found.enters);
            found.leads = Vec4::select(is_later, places, found.leads);
            found.leaves = Vec4::select(is_sooner, time, found.leaves);
            found.starts_out |= starts_out;
            found.ends_out |= ends_out;
            places += 4.0;
        }
        Some(found)
    }

    #[inline(always)]
    pub fn starts_inside(&self) -> bool {
        !self.starts_out.any()
    }

    #[inline(always)]
    pub fn ends_inside(&self) -> bool {
        !self.ends_out.any()
    }

    /// The time of a hit before `fraction`, and the place in the list of the plane that is hit.
    #[inline(always)]
    pub fn hit(&self, fraction: f32) -> Option<(f32, usize)> {
        let time = self.enters.max_element();
        (time >= 0.0 && time < fraction && time < self.leaves.min_element()).then(|| {
            let is_lead = self.enters.cmpeq(Vec4::splat(time));
            let lead = Vec4::select(is_lead, self.leads, Vec4::MAX).min_element() as usize;
            (self.enters.to_array()[lead % 4], lead)
        })
    }
}
