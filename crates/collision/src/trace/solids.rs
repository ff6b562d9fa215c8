//! Brushes and patches in flat arrays, and what each does to a trace.

use glam::{BVec4A, Vec3, Vec4};

use super::{
    Brush, Facet, Facets, Hull, Patch, Plane, Run, Trace,
    arithmetic::{MARGIN, times_at},
    clip::{Crossing, Moving, Planes},
    reach::{Reach, Reaches, Sieve, set_lanes, spread},
};

/// A crossing time that stands for none.
const NEVER: f32 = 99999.0;

#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub reach: Reach,
    pub contents: u32,
    /// What a move's box must meet: the bounds widened by 1/8.
    near: [Vec3; 2],
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    Brush { sides: Run },
    Patch { facets: Run, surface: u32 },
}

#[derive(Clone, Debug)]
struct FourFacets {
    reaches: Reaches,
    /// A bit for each lane that is used.
    used: u32,
    /// Of each: its own plane, then its borders.
    borders: [Run; 4],
    /// The place of the last of those.
    backs: [u8; 4],
}

#[derive(Clone, Debug)]
struct FourBorders {
    /// As the patch's table has them.
    planes: Planes,
    /// −1 where the plane is inward, otherwise 1.
    outward: Vec4,
}

impl FourBorders {
    /// The distances once the planes face out and are grown by the box.
    #[inline(always)]
    fn grown(&self, moving: &Moving, is_first: bool) -> Vec4 {
        let hindmost = moving.hindmost(&self.planes);
        let is_own = BVec4A::new(is_first, false, false, false);
        self.planes.distance * self.outward + Vec4::select(is_own, -hindmost, hindmost.abs())
    }
}

#[inline(always)]
fn facet_heights(borders: &[FourBorders], moving: &Moving) -> impl Iterator<Item = [Vec4; 2]> {
    borders.iter().enumerate().map(|(index, four)| {
        let grown = four.grown(moving, index == 0);
        let height = |point| four.planes.dot(point) * four.outward - grown;
        [height(moving.starts), height(moving.ends)]
    })
}

/// The engine widens bounds in `f64`. These are the `f32` that every `f32` compares to alike.
fn widened([min, max]: [Vec3; 2]) -> [Vec3; 2] {
    let raised = |bound: f32| {
        let exact = f64::from(bound) + f64::from(MARGIN);
        let rounded = exact as f32;
        match f64::from(rounded) > exact {
            true => rounded.next_down(),
            false => rounded,
        }
    };
    [-(-min).map(raised), max.map(raised)]
}

/// A brush's bounds are its first six sides' distances, whichever way those face.
#[inline]
fn brush_bounds(sides: &[Planes]) -> [Vec3; 2] {
    let (first, second) = (sides[0].distance, sides[1].distance);
    [
        -Vec3::new(first.x, first.z, second.x),
        Vec3::new(first.y, first.w, second.y),
    ]
}

/// The patches, then the brushes.
#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    pub list: Vec<Solid>,
    sides: Vec<Planes>,
    /// The surface bits of `sides`.
    surfaces: Vec<[u32; 4]>,
    facets: Vec<FourFacets>,
    borders: Vec<FourBorders>,
}

impl Solids {
    pub fn add_brush(&mut self, hull: &Hull, brush: &Brush) {
        let listed = brush.sides.of(&hull.sides);
        let planes: Vec<_> = listed
            .iter()
            .map(|side| hull.planes[side.plane as usize])
            .collect();
        let sides = Run::append(&mut self.sides, planes.chunks(4).map(Planes::new));
        self.surfaces.extend(
            listed
                .chunks(4)
                .map(|four| [0, 1, 2, 3].map(|lane| four.get(lane).map_or(0, |side| side.surface))),
        );
        // A position test takes these six on trust, so one that faces elsewhere bounds nothing.
        let in_place = planes[..6].iter().enumerate().filter(|(place, plane)| {
            plane.facing() == Vec3::AXES[place / 2] * [-1.0, 1.0][place % 2]
        });
        self.list.push(Solid {
            reach: Reach::behind(in_place.map(|(_, &plane)| plane)),
            contents: brush.contents,
            near: widened(brush_bounds(sides.of(&self.sides))),
            shape: Shape::Brush { sides },
        });
    }

    pub fn add_patch(&mut self, patch: &Patch, built: &Facets) {
        let (first, mut reach) = (self.facets.len(), Reach::NOWHERE);
        for four in built.facets.chunks(4) {
            let (mut reaches, mut borders, mut backs) =
                ([Reach::NOWHERE; 4], [Run::default(); 4], [0; 4]);
            for (lane, facet) in four.iter().enumerate() {
                (reaches[lane], borders[lane]) = self.add_facet(facet, &built.planes);
                backs[lane] = facet.borders.len() as u8;
                reach = reach.with(reaches[lane]);
            }
            self.facets.push(FourFacets {
                reaches: Reaches::new(reaches),
                used: (1 << four.len()) - 1,
                borders,
                backs,
            });
        }
        self.list.push(Solid {
            reach,
            contents: patch.contents,
            near: widened(built.bounds.map(Vec3::from)),
            shape: Shape::Patch {
                facets: (first..self.facets.len()).into(),
                surface: patch.surface,
            },
        });
    }

    fn add_facet(&mut self, facet: &Facet, table: &[Plane]) -> (Reach, Run) {
        let borders =
            (facet.borders.iter()).map(|it| (table[it.plane], if it.inward { -1.0 } else { 1.0 }));
        let (planes, outward): (Vec<_>, Vec<f32>) = [(table[facet.plane], 1.0)]
            .into_iter()
            .chain(borders)
            .unzip();
        let fours = planes
            .chunks(4)
            .zip(outward.chunks(4))
            .map(|(planes, outward)| FourBorders {
                planes: Planes::new(planes),
                outward: [0, 1, 2, 3]
                    .map(|lane| outward.get(lane).copied().unwrap_or(1.0))
                    .into(),
            });
        let facing_out = planes
            .iter()
            .zip(&outward)
            .map(|(&plane, &sign)| if sign < 0.0 { -plane } else { plane });
        (
            Reach::behind(facing_out),
            Run::append(&mut self.borders, fours),
        )
    }

    /// Shortens a sweep by one solid.
    #[inline(always)]
    pub fn clip<const IS_POINT: bool>(
        &self,
        solid: &Solid,
        moving: &Moving,
        sieve: &impl Sieve,
        trace: &mut Trace,
    ) {
        if !moving.meets(solid.near) {
            return;
        }
        let before = trace.fraction;
        match solid.shape {
            Shape::Brush { sides } => self.clip_brush(sides, solid.contents, moving, trace),
            Shape::Patch { facets, surface } => {
                for four in facets.of(&self.facets) {
                    for lane in set_lanes(sieve.lanes(&four.reaches, trace.fraction) & four.used) {
                        let borders = four.borders[lane].of(&self.borders);
                        match IS_POINT {
                            true => clip_point(borders, moving, trace),
                            false => clip_box(borders, four.backs[lane].into(), moving, trace),
                        }
                    }
                }
                if trace.fraction < before {
                    (trace.surface, trace.contents) = (surface, solid.contents);
                }
            }
        }
    }

    #[inline(always)]
    fn clip_brush(&self, run: Run, contents: u32, moving: &Moving, trace: &mut Trace) {
        let sides = run.of(&self.sides);
        let Some(crossing) = Crossing::new(sides.iter().map(|four| moving.heights(four))) else {
            return;
        };
        if crossing.starts_inside() {
            trace.start_solid = true;
            if crossing.ends_inside() {
                trace.bury(contents);
            }
        } else if let Some((time, lead)) = crossing.hit(trace.fraction) {
            trace.fraction = time;
            trace.plane = sides[lead / 4].lane(lead % 4);
            trace.surface = run.of(&self.surfaces)[lead / 4][lead % 4];
            trace.contents = contents;
        }
    }

    /// Whether a box that does not move is inside the solid, or touches it.
    #[inline]
    pub fn holds(&self, solid: &Solid, moving: &Moving, sieve: &impl Sieve) -> bool {
        let outside = |[height, _]: [Vec4; 2]| height.cmpgt(Vec4::ZERO).bitmask();
        match solid.shape {
            Shape::Brush { sides } => {
                let sides = sides.of(&self.sides);
                let mut beyond_six = sides[1..].iter().map(|four| outside(moving.heights(four)));
                moving.meets(brush_bounds(sides))
                    && beyond_six.next().is_some_and(|lanes| lanes & 0b1100 == 0)
                    && beyond_six.all(|lanes| lanes == 0)
            }
            Shape::Patch { facets, .. } => facets.of(&self.facets).iter().any(|four| {
                set_lanes(sieve.lanes(&four.reaches, 1.0) & four.used).any(|lane| {
                    let borders = four.borders[lane].of(&self.borders);
                    facet_heights(borders, moving).all(|heights| outside(heights) == 0)
                })
            }),
        }
    }

    /// Whether the solid is a brush that has the point.
    #[inline]
    pub fn contains(&self, solid: &Solid, point: Vec3) -> bool {
        let Shape::Brush { sides } = solid.shape else {
            return false;
        };
        let sides = sides.of(&self.sides);
        let [min, max] = brush_bounds(sides);
        let (exact, margin) = (point.as_dvec3(), f64::from(MARGIN));
        let lanes = spread(point.into());
        !(max.as_dvec3().cmplt(exact - margin) | min.as_dvec3().cmpgt(exact + margin)).any()
            && !sides
                .iter()
                .any(|four| four.dot(lanes).cmpgt(four.distance).any())
    }
}

#[inline(always)]
fn clip_box(borders: &[FourBorders], back: usize, moving: &Moving, trace: &mut Trace) {
    let crossing = Crossing::new(facet_heights(borders, moving));
    if let Some((time, lead)) = crossing.and_then(|it| it.hit(trace.fraction))
        && lead != back
    {
        let (four, lane) = (&borders[lead / 4], lead % 4);
        let normal = four.planes.lane(lane).facing() * four.outward.to_array()[lane];
        trace.plane = Plane::new(normal, four.grown(moving, lead < 4).to_array()[lane]);
        trace.fraction = time;
    }
}

#[inline(always)]
fn clip_point(borders: &[FourBorders], moving: &Moving, trace: &mut Trace) {
    let crossings = |planes: &Planes| {
        let from = planes.dot(moving.starts) - planes.distance;
        let to = planes.dot(moving.ends) - planes.distance;
        let time = from / (from - to);
        let is_none = from.cmpeq(to) | time.cmple(Vec4::ZERO);
        (from, to, Vec4::select(is_none, Vec4::splat(NEVER), time))
    };
    let (from, to, times) = crossings(&borders[0].planes);
    let reached = Vec4::splat(times.x);
    let is_within = |four: &FourBorders| {
        let (from, _, times) = crossings(&four.planes);
        let starts_out = from.cmpgt(Vec4::ZERO) ^ four.outward.cmplt(Vec4::ZERO);
        ((starts_out & times.cmple(reached)) | (!starts_out & times.cmpge(reached))).all()
    };
    if from.x > 0.0 && times.x <= trace.fraction && borders.iter().all(is_within) {
        let time = times_at(Vec4::splat(MARGIN), from, to).x;
        trace.fraction = if time < 0.0 { 0.0 } else { time };
        trace.plane = borders[0].planes.lane(0);
    }
}
