//! Turns the ways of a description, which name neighbouring cells, into ways between boundaries.

use chicane_scene::{
    DVec2, DVec3,
    tiles::{Boundary, Cell, Side, Way},
};

use super::{
    marks::{Joint, Mark, Marked, Plain},
    path::{self, Tip},
    profile::Mouth,
    shape::{HALF, SIDES, Shape, Triangle, outward},
};
use crate::Passage;

/// An offset is no longer than this, in any direction.
const FURTHEST: i32 = 8;

/// The roads of a tile.
#[derive(Default)]
pub struct Roads {
    pub ways: Vec<Way>,
    pub marks: Vec<Marked>,
    /// The ends that are square to their sides.
    pub mouths: Vec<Mouth>,
    /// Those beside a corner of the cell.
    pub diagonals: Vec<Mouth>,
    pub is_loop: bool,
}

/// One end of a way.
enum End {
    Road(Mouth, Joint),
    /// Several steps up or down, in the next column.
    Leap(Side, i32),
}

impl End {
    fn boundary(&self) -> Boundary {
        let (side, height) = match *self {
            Self::Road(ref mouth, _) => (mouth.side, mouth.level),
            // Both tiles name the boundary that is half way.
            Self::Leap(side, steps) => (side, steps.div_euclid(2)),
        };
        Boundary::new(Cell::new(0, 0, height), side)
    }

    fn mark(&self) -> Marked {
        let mark = match self {
            Self::Road(mouth, joint) => Mark::Road(mouth.profile.clone(), *joint),
            Self::Leap(_, steps) => Mark::Leap(*steps),
        };
        (self.boundary(), mark, 0)
    }
}

impl Roads {
    pub fn described(shape: &Shape, passages: &[Passage]) -> Self {
        let mut roads = Self::default();
        for passage in passages {
            let [entries, exits] =
                [&passage.entries, &passage.exits].map(|it| roads.ends(shape, it));
            for (near, far) in [(&entries, &exits), (&exits, &entries)] {
                if let ([near], [one, other]) = (&near[..], &far[..]) {
                    let [near, one, other] = [near, one, other].map(|it| it.boundary().side);
                    roads.marks.extend(chicane(near, one.step() + other.step()));
                }
            }
            for entry in &entries {
                exits
                    .iter()
                    .for_each(|exit| roads.join(shape, [entry, exit]));
            }
        }
        roads
    }

    /// The road of a tile with no way, if it cuts a corner of its cell just as two of the set's
    /// `diagonals` need: the middle of a wide corner.
    pub fn between(shape: &Shape, diagonals: &[&Mouth]) -> Option<Self> {
        (0..4).find_map(|index| {
            let sides = [SIDES[index], SIDES[(index + 1) % 4]];
            let corner = outward(sides[0]) + outward(sides[1]);
            let fitted = |mut mouth: Mouth| {
                let wanted = mouth.profile.mirrored();
                let other = diagonals.iter().find(|it| it.profile.is_like(&wanted))?;
                let along = other.crossings[0].truncate().perp_dot(outward(other.side));
                let point = outward(mouth.side) * HALF + outward(mouth.side).perp() * along;
                mouth.crossings = vec![point.extend(mouth.crossings[0].z)];
                mouth.width = other.width;
                let joint = Joint::Between(mouth.paint);
                Some(End::Road(mouth, joint))
            };
            let ends = Mouth::beside(shape, corner, sides).into_iter();
            let [entry, exit] = &Vec::from_iter(ends.filter_map(fitted))[..] else {
                return None;
            };
            let mut roads = Self::default();
            roads.join(shape, [entry, exit]);
            Some(roads)
        })
    }

    fn ends(&mut self, shape: &Shape, offsets: &[Cell]) -> Vec<End> {
        let is_sound = |it: &Cell| {
            <[i32; 3]>::from(*it)
                .iter()
                .all(|it| (-FURTHEST..=FURTHEST).contains(it))
        };
        let offsets = Vec::from_iter(offsets.iter().copied().filter(is_sound));
        let Some(&first) = offsets.first() else {
            return Vec::new();
        };
        let towards = DVec2::new(first.column.signum().into(), (-first.row.signum()).into());
        let sides = SIDES
            .into_iter()
            .filter(|&it| outward(it).dot(towards) > 0.0);
        match Vec::from_iter(sides)[..] {
            [side] if first.height.abs() > 1 => vec![End::Leap(side, first.height)],
            [side] => vec![self.square_end(shape, side, &offsets)],
            [one, other] => diagonal_ends(shape, towards, [one, other]),
            _ => Vec::new(),
        }
    }

    fn square_end(&mut self, shape: &Shape, side: Side, offsets: &[Cell]) -> End {
        let mouth = Mouth::through(shape, side);
        let is_far = |it: &&Cell| it.column.abs() + it.row.abs() > 1;
        let mut joint = match offsets.iter().all(|it| it.height > 0) {
            true => Joint::Rising,
            false => Joint::Square,
        };
        for &far in offsets.iter().filter(is_far) {
            let landing = Mark::Road(mouth.profile.clone(), Joint::Landing);
            (self.marks).push((Boundary::new(far - side.step(), side), landing, 0));
            joint = Joint::Lip;
        }
        End::Road(mouth, joint)
    }

    fn join(&mut self, shape: &Shape, pair: [&End; 2]) {
        let ends = pair.map(End::boundary);
        if ends[0] == ends[1] {
            return;
        }
        let mouths = pair.into_iter().filter_map(|end| match end {
            End::Road(mouth, joint) => Some((mouth, *joint)),
            End::Leap(..) => None,
        });
        let mouths = Vec::from_iter(mouths);
        let is_square = |joint| !matches!(joint, Joint::Diagonal(_) | Joint::Between(_));
        let square = mouths.iter().filter(|it| is_square(it.1));
        let widths = square.map(|it| it.0.width).reduce(f64::min);
        let Some(width) = widths.or(mouths.first().map(|it| it.0.width)) else {
            return;
        };
        let is_verge = |it: &Triangle| mouths.iter().any(|end| end.0.verges.contains(&it.paint));
        let road = Vec::from_iter(shape.floors.iter().copied().filter(|it| !is_verge(it)));
        let paths = match pair {
            [End::Road(from, entry), End::Road(to, exit)] => {
                let tip = |mouth: &Mouth, joint, lane: usize| Tip {
                    point: mouth.crossings[lane.min(mouth.crossings.len() - 1)],
                    inward: is_square(joint).then(|| -outward(mouth.side)),
                };
                // The two ends count their carriageways from opposite sides.
                let lanes = from.crossings.len().max(to.crossings.len());
                let tips = |lane| [tip(from, *entry, lane), tip(to, *exit, lanes - 1 - lane)];
                Vec::from_iter(
                    (0..lanes).map(|it| path::trace(&road, &shape.walls, tips(it), width)),
                )
            }
            [End::Road(mouth, _), &End::Leap(side, steps)] => {
                vec![looped(&road, mouth, side, steps)]
            }
            [&End::Leap(side, steps), End::Road(mouth, _)] => {
                vec![
                    looped(&road, mouth, side, steps)
                        .into_iter()
                        .rev()
                        .collect(),
                ]
            }
            _ => Vec::new(),
        };
        self.is_loop |= mouths.len() < 2;
        (self.ways).extend(paths.into_iter().map(|path| Way { ends, path, width }));
        self.marks.extend(pair.map(End::mark));
        for (mouth, joint) in mouths {
            match is_square(joint) {
                true => self.mouths.push(mouth.clone()),
                false => self.diagonals.push(Mouth {
                    width,
                    ..mouth.clone()
                }),
            }
        }
    }
}

/// A road that leaves on both sides of a corner, as a chicane's does, runs through the corner
/// itself. No boundary is there, so it gets an end close by on each side.
fn diagonal_ends(shape: &Shape, corner: DVec2, sides: [Side; 2]) -> Vec<End> {
    let mouths = Mouth::beside(shape, corner, sides);
    let is_through_corner = mouths.len() == 2;
    let end = |mut mouth: Mouth| {
        if is_through_corner {
            let point = corner * (HALF - 1.0) + outward(mouth.side);
            mouth.crossings = vec![point.extend(mouth.crossings[0].z)];
        }
        let joint = Joint::Diagonal(mouth.paint);
        End::Road(mouth, joint)
    };
    mouths.into_iter().map(end).collect()
}

/// Half of a chicane needs one that bends the same way, in the cell `across` its corner.
fn chicane(entry: Side, across: Cell) -> [Marked; 2] {
    let left = entry.turned(3).step();
    let is_left = left.column * across.column + left.row * across.row > 0;
    let beyond = Boundary::new(across, Side::Top).opposite();
    [
        Plain::Chicane(is_left).on(0, Side::Top),
        (beyond, Mark::Plain(Plain::ChicaneBeyond(is_left)), 0),
    ]
}

/// From a mouth of a loop's tile to its leap. A loop is two columns that face each other, and the
/// road that enters one climbs in the other.
fn looped(road: &[Triangle], mouth: &Mouth, side: Side, steps: i32) -> Vec<DVec3> {
    let climb = path::climb(road).into_iter();
    let facing = |it: DVec3| (outward(side) * 2.0 * HALF - it.truncate()).extend(it.z);
    let mut path = mouth.crossings[..1].to_vec();
    match steps > 0 {
        true => path.extend(climb.map(facing)),
        false => path.extend(climb.rev().skip(1)),
    }
    path
}
