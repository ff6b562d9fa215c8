//! A short, straight, flat length of road, and what it does to the land.

use chicane_scene::{DVec2, sin_cos_degrees};

use super::{Chunk, rect::Rect, road::CentrePoint};
use crate::{Structure, sizes::*};

const EDGE_METRES: f64 = KERB_METRES + WALL_THICKNESS_METRES;
/// Slopes steepen so as to end within this distance of the road's bed.
const REACH_METRES: f64 = 60.0;
/// The rise for each metre of an embankment, of a cutting, and of the wall between two roads that
/// have no room for either.
const BANK_SLOPE: f64 = 1.0 / 1.5;
const CUTTING_SLOPE: f64 = 1.0;
const WALL_SLOPE: f64 = 4.0;
/// Slopes that face along the road, at portals and abutments, are this much steeper.
const END_STEEPNESS: f64 = 2.0;
/// The least land over a tunnel's shell.
const COVER_METRES: f64 = 2.5;
/// How far from its surface a bore is sampled: more than the diagonal of a cell.
pub(super) const BORE_BAND_METRES: f64 = 3.5;

/// What a segment meets at one end.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    /// The way that the road goes there, if that may differ.
    pub way: Option<DVec2>,
    /// Whether the road is in the open there.
    pub is_portal: bool,
}

impl Joint {
    pub const END: Self = Self {
        way: None,
        is_portal: false,
    };
}

#[derive(Clone, Debug)]
pub(super) struct Segment {
    middle: DVec2,
    pub way: DVec2,
    /// Half of its length, and enough to close the wedge on the outside of a bend.
    half_length: f64,
    /// To the outside of the wall.
    half_width: f64,
    /// The height of its middle, less what the road twists below its plane.
    height: f64,
    grade: f64,
    /// The horizontal and vertical part of the way to the left.
    left: DVec2,
    /// How far a bore goes behind and ahead of the middle.
    bored: [f64; 2],
    pub structure: Structure,
    /// All that it can change of the finest land, but for [`margin`].
    pub reach: Rect,
}

/// The heights that the roads allow at one place.
pub(super) struct Limits {
    bank: f64,
    cutting: f64,
    support: f64,
    clearance: f64,
}

impl Limits {
    pub const NONE: Self = Self {
        bank: f64::NEG_INFINITY,
        cutting: f64::INFINITY,
        support: f64::NEG_INFINITY,
        clearance: f64::INFINITY,
    };

    /// One road's cutting may take another's embankment, but not its bed. Clearance comes last, so
    /// whatever meets here, the land is below every open road.
    pub fn apply(&self, height: f64) -> f64 {
        let sloped = height.max(self.bank).min(self.cutting);
        sloped.max(self.support).min(self.clearance)
    }
}

/// A bed is wider than its road by a cell's diagonal. So every triangle under the road has all its
/// corners on or below the bed, which is a plane, and cannot rise through it.
pub(super) fn margin(level: u8) -> f64 {
    1.42 * Chunk::cell_at(level)
}

/// How far beyond [`Segment::reach`] a margin can go, whichever way the road runs.
pub(super) fn spread(level: u8) -> f64 {
    1.42 * margin(level)
}

impl Segment {
    pub fn new([from, to]: [CentrePoint; 2], joints: [Joint; 2]) -> Self {
        let (chord, middle) = (
            to.position - from.position,
            from.position.midpoint(to.position),
        );
        let length = chord.truncate().length();
        let way = chord.truncate() / length;
        let half_width = from.width.max(to.width) / 2.0 + EDGE_METRES;
        let (sin, cos) = sin_cos_degrees((from.bank + to.bank) / 2.0);
        let twist = (to.bank - from.bank).abs().to_radians() / 2.0 * half_width / cos;
        let wedges = joints.map(|joint| {
            let other = joint.way.unwrap_or(way);
            half_width * (way.perp_dot(other).abs() / (1.0 + way.dot(other)).max(1.0))
        });
        let bored = [0, 1].map(|end| match joints[end].is_portal {
            true => length / 2.0,
            false => length / 2.0 + wedges[end] + BORE_BAND_METRES,
        });
        let half_length = length / 2.0 + wedges[0].max(wedges[1]);
        let extent = way.abs() * (half_length + REACH_METRES / END_STEEPNESS)
            + way.perp().abs() * (half_width + REACH_METRES);
        Self {
            middle: middle.truncate(),
            way,
            half_length,
            half_width,
            height: middle.z - twist,
            grade: chord.z / length,
            left: DVec2::new(cos, -sin),
            bored,
            structure: from.structure,
            reach: Rect {
                min: middle.truncate() - extent,
                max: middle.truncate() + extent,
            },
        }
    }

    /// Segments with the same key do the same to the land.
    pub fn key(&self) -> [u64; 13] {
        let ([x, y], [way_x, way_y]) = (self.middle.to_array(), self.way.to_array());
        let ([behind, ahead], structure) = (self.bored, f64::from(self.structure as u8));
        let (long, wide, left) = (self.half_length, self.half_width, self.left);
        let (z, grade) = (self.height, self.grade);
        [
            x, y, z, way_x, way_y, grade, long, wide, left.x, left.y, behind, ahead, structure,
        ]
        .map(f64::to_bits)
    }

    /// How far a point is ahead of the middle, and to its left.
    fn local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.middle;
        DVec2::new(self.way.dot(offset), self.way.perp_dot(offset))
    }

    fn half_size(&self) -> DVec2 {
        DVec2::new(self.half_length, self.half_width)
    }

    /// How far a point is from the road's walls, if it is within reach.
    pub fn distance(&self, point: DVec2) -> Option<f64> {
        let outside = (self.local(point).abs() - self.half_size()).max(DVec2::ZERO);
        let is_near = outside.x * END_STEEPNESS < REACH_METRES && outside.y < REACH_METRES;
        is_near.then(|| outside.length())
    }

    /// The height of the nearest point of a bed, and the run of a slope from there.
    fn bed(&self, local: DVec2, level: u8) -> Option<(f64, f64)> {
        let half = self.half_size() + margin(level);
        let nearest = local.max(-half).min(half);
        let outside = (local - nearest) * DVec2::new(END_STEEPNESS, 1.0);
        let share = outside.length_squared() / (REACH_METRES * REACH_METRES);
        (share < 1.0).then(|| {
            let plane = self.grade * nearest.x + self.left.y / self.left.x * nearest.y;
            // Further off, more is needed to tell two depths apart.
            let sunk = SUNK_METRES * f64::from(1 + level);
            let run = outside.length() / (1.0 - share * share);
            (self.height + plane - sunk, run)
        })
    }

    pub fn limit(&self, point: DVec2, level: u8, limits: &mut Limits) {
        let local = self.local(point);
        let finest = self.bed(local, 0);
        if let Some((bed, run)) = finest {
            if self.structure == Structure::Ground {
                limits.bank = limits.bank.max(bed - run * BANK_SLOPE);
                limits.support = limits.support.max(bed - run * WALL_SLOPE);
            } else if self.structure == Structure::Tunnel {
                let top = bed + self.roof() / self.left.x + COVER_METRES;
                limits.bank = limits.bank.max(top - run * BANK_SLOPE);
            }
        }
        let widened = match level {
            _ if self.structure == Structure::Tunnel => None,
            0 => finest,
            _ => self.bed(local, level),
        };
        if let Some((bed, run)) = widened {
            limits.cutting = limits.cutting.min(bed + run * CUTTING_SLOPE);
            limits.clearance = limits.clearance.min(bed + run * WALL_SLOPE);
        }
    }

    /// The height of a tunnel's shell above the road.
    fn roof(&self) -> f64 {
        let rise = (0.4 * self.half_width).clamp(RISE_METRES[0], RISE_METRES[1]);
        EAVES_METRES + rise + SHELL_METRES
    }

    /// Half of the width, seen from above, within which a bore is sampled.
    fn bore_half_width(&self) -> f64 {
        self.half_width + SHELL_METRES + self.roof() * self.left.y.abs() + BORE_BAND_METRES
    }

    /// All the places for which [`Segment::bore`] answers.
    pub fn bore_reach(&self) -> Rect {
        let long = self.bored[0].max(self.bored[1]) + BORE_BAND_METRES;
        let extent = self.way.abs() * long + self.way.perp().abs() * self.bore_half_width();
        Rect {
            min: self.middle - extent,
            max: self.middle + extent,
        }
    }

    /// If this is a tunnel and passes a place, its hollow there.
    pub fn bore(&self, point: DVec2) -> Option<Bore> {
        if self.structure != Structure::Tunnel {
            return None;
        }
        let local = self.local(point);
        let within = (self.bored[1] - local.x).min(self.bored[0] + local.x);
        (within > -BORE_BAND_METRES && local.y.abs() < self.bore_half_width()).then(|| {
            let (side, roof) = (self.half_width + SHELL_METRES, self.roof());
            let shoulder = DVec2::new(side, EAVES_METRES + SHELL_METRES);
            let crown = DVec2::new(0.55 * self.half_width, roof);
            Bore {
                axis: self.height + self.grade * local.x,
                beside: local.y,
                left: self.left,
                within,
                shoulder,
                haunch: (shoulder - crown).perp().normalize(),
                roof,
            }
        })
    }
}

/// An upright line through a tunnel's hollow. That is the shape of the shell, so the lining has
/// the shell's thickness to spare where the mesh cuts a corner.
pub(super) struct Bore {
    /// The height of the road's middle.
    axis: f64,
    /// How far the line is to the left of that.
    beside: f64,
    left: DVec2,
    /// How far it is from the nearer end.
    within: f64,
    shoulder: DVec2,
    /// The outward normal of the slope from shoulder to roof.
    haunch: DVec2,
    roof: f64,
}

impl Bore {
    /// About how far a height is inside the hollow; negative in the rock.
    pub fn depth(&self, z: f64) -> f64 {
        let offset = DVec2::new(self.beside, z - self.axis);
        let place = DVec2::new(self.left.dot(offset).abs(), self.left.perp_dot(offset));
        let inside = self.shoulder - place;
        let upright = (place.y + SHELL_METRES).min(self.roof - place.y);
        let sideways = inside.x.min(inside.dot(self.haunch));
        upright.min(sideways).min(self.within)
    }

    /// The lowest and highest heights that are worth sampling.
    pub fn span(&self) -> [f64; 2] {
        let floor = self.axis + self.beside * self.left.y / self.left.x;
        [
            -SHELL_METRES - BORE_BAND_METRES,
            self.roof + BORE_BAND_METRES,
        ]
        .map(|it| floor + it / self.left.x)
    }
}
