//! The cross-section of a road where it leaves a tile.

use chicane_scene::{DVec2, DVec3, Paint, tiles::Side};

use super::shape::{HALF, Knife, NEAR, STEP, Shape, Strip, level, outward};

/// The width of the game's ordinary road.
const NORMAL_WIDTH: f64 = 15.0;
/// No road has more carriageways.
const MOST_LANES: usize = 4;

/// A road's shape on a boundary, as seen looking out.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The left, middle and right of each carriageway, above the floor of the boundary's cell.
    lanes: Vec<[DVec2; 3]>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Upright,
    /// A flat road inside a tube that can be driven on.
    Corkscrew,
    UpsideDown,
}

/// Where a road leaves a tile.
#[derive(Clone, Debug)]
pub struct Mouth {
    pub side: Side,
    /// The height of the cell whose side it is.
    pub level: i32,
    pub profile: Profile,
    /// For each carriageway, the point to drive through.
    pub crossings: Vec<DVec3>,
    pub width: f64,
    pub paint: Paint,
    /// What the land beside it is painted with.
    pub verges: Vec<Paint>,
}

impl Profile {
    pub fn is_like(&self, other: &Self) -> bool {
        let points = self
            .lanes
            .iter()
            .flatten()
            .zip(other.lanes.iter().flatten());
        (self.form, self.lanes.len()) == (other.form, other.lanes.len()) && { points }
            .all(|(own, other)| own.abs_diff_eq(*other, NEAR))
    }

    /// The same road, as the next tile sees it.
    pub fn mirrored(&self) -> Self {
        let mirror = |&[a, b, c]: &[DVec2; 3]| [c, b, a].map(|it| it.with_x(-it.x));
        Self {
            lanes: self.lanes.iter().rev().map(mirror).collect(),
            form: self.form,
        }
    }

    pub fn is_divided(&self) -> bool {
        self.lanes.len() > 1
    }

    /// How much higher its left edge is than its right.
    pub fn lean(&self) -> f64 {
        self.lanes[0][0].y - self.lanes[0][2].y
    }

    pub fn is_trough(&self) -> bool {
        let [left, middle, right] = self.lanes[0];
        left.y.min(right.y) > middle.y + 2.0 * NEAR
    }

    /// A word for it. Unlike profiles may get the same one.
    pub fn name(&self) -> String {
        let [left, middle, right] = self.lanes[0];
        match self.form {
            Form::Corkscrew => "corkscrew".into(),
            Form::UpsideDown => "upside_down_road".into(),
            _ if self.is_divided() => "divided_road".into(),
            _ if self.is_trough() => "pipe".into(),
            _ if self.lean() > NEAR => "banked_left".into(),
            _ if self.lean() < -NEAR => "banked_right".into(),
            _ if middle.y > NEAR => format!("road_{:.0}_m_up", (middle.y + 0.1).floor()),
            _ if middle.x < -NEAR => "road_on_left".into(),
            _ if middle.x > NEAR => "road_on_right".into(),
            _ if (right.x - left.x - NORMAL_WIDTH).abs() < 2.0 * NEAR => "normal_road".into(),
            _ => format!("road_{:.0}_m_wide", right.x - left.x),
        }
    }
}

impl Mouth {
    fn new(side: Side, strips: &[Strip], form: Form) -> Self {
        // The roof of a loop belongs to the cell under it.
        let hang = if form == Form::UpsideDown { 1.0 } else { 0.0 };
        let level = level(strips[0].middle().y - hang);
        let floor = DVec2::Y * STEP * f64::from(level);
        let lane = |it: &Strip| [it.left(), it.middle(), it.right()].map(|point| point - floor);
        let gentle = strips[0].points.windows(2).map(|it| it[1] - it[0]);
        let gentle = gentle.filter(|run| run.y.abs() < run.x);
        Self {
            side,
            level,
            profile: Profile {
                lanes: strips.iter().map(lane).collect(),
                form,
            },
            crossings: strips.iter().map(|it| on_side(side, it.middle())).collect(),
            width: gentle.map(|run| run.x).sum::<f64>().round().max(3.0),
            paint: strips[0].paint,
            verges: Vec::new(),
        }
    }

    /// The road that a description says leaves by this side. Land is what reaches the corners, and
    /// the road is the lowest of the rest. If none stands out, it is an ordinary one on the land.
    pub fn through(shape: &Shape, side: Side) -> Self {
        let cuts = Knife::along(side).cuts(&shape.floors);
        let verges = cuts.iter().filter(|it| it.reaches(-1.0) || it.reaches(1.0));
        let mut verges = Vec::from_iter(verges.map(|it| it.paint));
        verges.sort();
        verges.dedup();
        let (land, roads): (Vec<_>, _) =
            (cuts.into_iter()).partition(|it| verges.contains(&it.paint));
        let roads = Strip::joined(roads, |_, _| true);
        let (floors, roofs): (Vec<_>, _) = roads.into_iter().partition(|it| it.faces_up);
        let floors = carriageways(floors);
        let mouth = match (floors.first(), roofs.first()) {
            (Some(floor), Some(roof))
                if floor.top() < floor.middle().y + NEAR && roof.top() > floor.top() + 3.0 =>
            {
                Self::new(side, &floors, Form::Corkscrew)
            }
            (Some(_), _) => Self::new(side, &floors, Form::Upright),
            (None, Some(_)) => Self::new(side, &roofs[..1], Form::UpsideDown),
            (None, None) => {
                let under = land.iter().find(|it| it.spans(0.0));
                let height = under.map_or(0.0, |it| it.at(0.0).y);
                let edges = [-0.5, 0.5].map(|x| DVec2::new(x * NORMAL_WIDTH, height));
                let strip = Strip {
                    points: edges.into(),
                    paint: Paint::Missing,
                    faces_up: true,
                };
                return Self::new(side, &[strip], Form::Upright);
            }
        };
        Self { verges, ..mouth }
    }

    /// The roads that leave beside a corner, on either of its sides. `corner` is (±1, ±1).
    pub fn beside(shape: &Shape, corner: DVec2, sides: [Side; 2]) -> Vec<Self> {
        let find = |side| {
            let knife = Knife::along(side);
            let strips = Strip::joined(knife.cuts(&shape.floors), |a, b| a.paint == b.paint);
            let hand = knife.right().dot(corner);
            let is_road = |it: &Strip| it.faces_up && it.reaches(hand) && it.width() < HALF - NEAR;
            let strip = strips.into_iter().find(is_road)?;
            Some(Self::new(side, &[strip], Form::Upright))
        };
        sides.into_iter().filter_map(find).collect()
    }
}

/// The lowest strips, side by side. Of two that overlap, the flatter is the road.
fn carriageways(mut strips: Vec<Strip>) -> Vec<Strip> {
    let lowest = strips
        .iter()
        .map(|it| it.middle().y)
        .fold(f64::MAX, f64::min);
    strips.retain(|it| it.middle().y < lowest + NEAR);
    strips.sort_by(|a, b| a.top().total_cmp(&b.top()));
    let mut lanes = Vec::<Strip>::new();
    for strip in strips {
        let is_clear =
            |lane: &Strip| lane.right().x < strip.left().x || strip.right().x < lane.left().x;
        if lanes.len() < MOST_LANES && lanes.iter().all(is_clear) {
            lanes.push(strip);
        }
    }
    lanes.sort_by(|a, b| a.left().x.total_cmp(&b.left().x));
    lanes
}

/// A point of a side's section, on that side. It is rounded so that neighbours agree.
fn on_side(side: Side, point: DVec2) -> DVec3 {
    let point = (point * 10.0).round() / 10.0;
    (outward(side) * HALF + Knife::along(side).right() * point.x).extend(point.y)
}
