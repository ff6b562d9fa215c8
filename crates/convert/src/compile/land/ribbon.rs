//! The roads in the corridor as rows of cross-sections, of which as few are kept as the shape allows.

use chicane_map::{
    compile::road::{LIFT_METRES, Spline},
    source::{Road, Sides, Structure},
};
use chicane_scene::{DVec2, DVec3, Surface};

use super::spine::Spine;

/// How many metres apart the rings are before they are thinned, and at most after.
const STEP: f64 = 4.0;
const LONGEST_STRETCH: f64 = 96.0;
const MOST_RINGS: f64 = 16_384.0;
/// A scrap of road with fewer rings is left out.
const LEAST_RINGS: usize = 8;
/// A tunnel is dark after this many rings.
const DUSK_RINGS: usize = 4;

/// What the road is like from a ring to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Profile {
    pub structure: Structure,
    pub walls: [bool; 2],
    pub surface: Surface,
}

/// A cross-section, in metres. Pairs are left and right.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    /// The edges of the carriageway.
    pub edges: [DVec3; 2],
    /// The outsides of the kerbs.
    pub rims: [DVec3; 2],
    pub up: DVec3,
    pub profile: Profile,
    /// Whether something needs it, so that it is never thinned away.
    pub is_fixed: bool,
}

impl Ring {
    pub fn centre(&self) -> DVec3 {
        self.rims[0].midpoint(self.rims[1])
    }

    /// From its centre to its left rim.
    pub fn half(&self) -> DVec3 {
        (self.rims[0] - self.rims[1]) / 2.0
    }

    pub fn ahead(&self) -> DVec3 {
        self.half().cross(self.up).normalize_or_zero()
    }

    pub fn is_tunnel(&self) -> bool {
        self.profile.structure == Structure::Tunnel
    }
}

/// Where a ribbon's end opens onto the side of an earlier one.
pub(super) struct Mouth {
    pub ribbon: usize,
    pub side: usize,
    /// The rings of that ribbon which it spans, in order.
    pub rings: Vec<usize>,
}

/// An unbroken length of one road.
pub(super) struct Ribbon<'a> {
    pub road: &'a Road,
    /// A loop's last is the same as its first.
    pub rings: Vec<Ring>,
    pub is_closed: bool,
    pub mouths: [Option<Mouth>; 2],
}

/// The rings of a whole road. There is one at each handle.
pub(super) fn rings(road: &Road, spline: &Spline, scale: f64) -> Vec<Ring> {
    let step = (STEP / scale).max(spline.length() / MOST_RINGS);
    let ring = |distance: f64, handle: usize| {
        let (station, kerbs) = (spline.at(distance), spline.kerbs(distance));
        let edges = station
            .edges()
            .map(|it| it * scale + DVec3::Z * LIFT_METRES);
        let handle = &road.handles[handle];
        let has_wall = |side: Sides| [Sides::Both, side].contains(&handle.walls);
        Ring {
            edges,
            rims: [
                edges[0] + station.left * kerbs[0] * scale,
                edges[1] - station.left * kerbs[1] * scale,
            ],
            up: station.up,
            profile: Profile {
                structure: handle.structure,
                walls: [Sides::Left, Sides::Right].map(has_wall),
                surface: handle.surface,
            },
            is_fixed: false,
        }
    };
    let stretches = road.handles.len() - usize::from(!spline.is_closed());
    let mut rings = Vec::new();
    for handle in 0..stretches {
        let [from, to] = [handle, handle + 1].map(|it| spline.distance_of(it as f64));
        let parts = ((to - from) / step - 1e-3).ceil();
        let distances = (0..parts as u32).map(|it| from + (to - from) * f64::from(it) / parts);
        rings.extend(distances.map(|it| ring(it, handle)));
    }
    let last = rings.first().map(|&first| match spline.is_closed() {
        true => first,
        false => ring(spline.length(), stretches - 1),
    });
    rings.extend(last);
    rings
}

impl<'a> Ribbon<'a> {
    /// The parts of a road that lie in the corridor. None is cut off inside a tunnel or in the air.
    pub fn cut(road: &'a Road, rings: &[Ring], is_closed: bool, spine: &Spine) -> Vec<Self> {
        let holds = |it: &Ring| spine.holds(it.centre().truncate(), -it.half().length());
        let held = Vec::from_iter(rings.iter().map(holds).enumerate());
        let runs = held.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
        let ribbon = |run: &[(usize, bool)]| {
            let is_grounded = |index: usize| rings[index].profile.structure == Structure::Ground;
            let mut indices = run.iter().map(|it| it.0);
            let first = indices.clone().find(|&it| it == 0 || is_grounded(it))?;
            let last = indices.rfind(|&it| it + 1 == rings.len() || is_grounded(it.max(1) - 1))?;
            let is_whole = last + 1 == first + rings.len();
            (is_whole || last > first + LEAST_RINGS).then(|| Self {
                road,
                rings: rings[first..=last].to_vec(),
                is_closed: is_closed && is_whole,
                mouths: [None, None],
            })
        };
        runs.filter_map(ribbon).collect()
    }

    /// The ring before one, if the road has any.
    pub fn before(&self, index: usize) -> Option<&Ring> {
        let wrapped = self.is_closed.then(|| self.rings.len() - 2);
        Some(&self.rings[index.checked_sub(1).or(wrapped)?])
    }

    /// The rings to keep, so that no rim moves by more than `tolerance`: sideways, and in height.
    pub fn thinned(&self, tolerance: DVec2) -> Vec<usize> {
        let (rings, last) = (&self.rings, self.rings.len() - 1);
        let is_needed = |index: usize| {
            // Light is kept only at vertices.
            let is_dusk = |other: Option<usize>| {
                let outside = other.and_then(|it| rings.get(it));
                outside.is_some_and(|it| !it.is_tunnel())
            };
            let is_inside = |other: usize| rings.get(other).is_some_and(Ring::is_tunnel);
            let is_past_portal = is_dusk(index.checked_sub(DUSK_RINGS + 1))
                && is_inside(index - DUSK_RINGS)
                || is_dusk(Some(index + DUSK_RINGS)) && is_inside(index + DUSK_RINGS - 1);
            rings[index].is_fixed
                || rings[index].profile != rings[index - 1].profile
                || rings[index].is_tunnel() && is_past_portal
        };
        let (mut kept, mut from) = (vec![0], 0);
        while from < last {
            let mut to = from + 1;
            while to < last && !is_needed(to) && fits(&rings[from..=to + 1], tolerance) {
                to += 1;
            }
            kept.push(to);
            from = to;
        }
        kept
    }
}

/// Whether one quad can stand for the road through these rings.
fn fits(rings: &[Ring], tolerance: DVec2) -> bool {
    let (from, to) = (&rings[0], &rings[rings.len() - 1]);
    let is_near = |point: DVec3, [start, end]: [DVec3; 2]| {
        let way = (end - start).truncate();
        let share = (point - start).truncate().dot(way) / way.length_squared();
        let miss = point - start.lerp(end, share);
        miss.truncate().length() <= tolerance.x && miss.z.abs() <= tolerance.y
    };
    // A quad that twists is folded along its diagonal.
    let fold = (from.half().z - to.half().z).abs() / 2.0;
    from.centre().distance(to.centre()) <= LONGEST_STRETCH
        && fold <= tolerance.y
        && rings.iter().all(|ring| {
            (0..2).all(|side| is_near(ring.rims[side], [from.rims[side], to.rims[side]]))
        })
}
