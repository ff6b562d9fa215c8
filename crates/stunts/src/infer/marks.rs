//! What tiles put on their boundaries, and the flags that come of it.

use chicane_scene::{
    DVec2, Paint,
    tiles::{Boundary, Cell, Claim, Flag, Side},
};

use super::{
    profile::{Form, Profile},
    shape::NEAR,
};

/// Past this many flags, a tile's new ones are left out.
const MOST_FLAGS: usize = 1024;

/// A flag before it has a number.
#[derive(Clone, Debug)]
pub enum Mark {
    Road(Profile, Joint),
    /// Between a loop's foot and its roof, which lies this many steps higher.
    Leap(i32),
    /// Where a loop goes through a cell's top or bottom.
    Loop(DVec2, Side),
    Plain(Plain),
}

/// How a road goes on into the next tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Square,
    /// The game looks for the next tile only higher up, so two such ends never connect.
    Rising,
    /// The top of a ramp, which needs nothing after it.
    Lip,
    /// Where a car comes down after a ramp.
    Landing,
    /// Beside a corner of the cell, in a tile whose way leaves diagonally.
    Diagonal(Paint),
    /// The same in the tile between two such, which has no way in its description.
    Between(Paint),
}

/// The marks that have no measurements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plain {
    /// An edge of land: how many steps its left end is above its right, and whether it is wet.
    Edge(i32, bool),
    /// A side that land reaches only at one end.
    Cliff,
    /// A floor of land.
    Earth,
    /// Under a cell that has land or water in it.
    Filled,
    /// Over something that must not be buried.
    Sky,
    /// Under a road that may rise from the ground.
    Air,
    /// Under a road that must be above the ground.
    Airborne,
    TunnelRoof,
    /// Under a bridge that has an underside.
    OpenDeck,
    /// Under a bridge that has none.
    SolidDeck,
    /// On walls that carry a bridge.
    Solid,
    /// On a slope whose crest carries the end of a bridge.
    Abutment,
    PillarTop,
    PillarFoot,
    /// On a road between rock walls, which lacks the land above them.
    Cutting,
    /// Under land that has a gap for such a road.
    OverCutting,
    /// On half of a chicane, and whether that bends to the left.
    Chicane(bool),
    /// Over the cell where the other half must be.
    ChicaneBeyond(bool),
}

/// A mark on a boundary, with its turn.
pub type Marked = (Boundary, Mark, u8);

impl Plain {
    pub fn on(self, height: i32, side: Side) -> Marked {
        self.turned(height, side, 0)
    }

    pub fn turned(self, height: i32, side: Side, turn: u8) -> Marked {
        let boundary = Boundary::new(Cell::new(0, 0, height), side);
        (boundary, Mark::Plain(self), turn)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Edge(0, false) => "flat_grass",
            Self::Edge(0, true) => "flat_water",
            Self::Edge(1.., false) => "slope_left",
            Self::Edge(_, false) => "slope_right",
            Self::Edge(1.., true) => "shore_left",
            Self::Edge(_, true) => "shore_right",
            Self::Cliff => "cliff",
            Self::Earth => "earth",
            Self::Filled => "hill_or_lake",
            Self::Sky => "sky",
            Self::Air => "air",
            Self::Airborne => "airborne",
            Self::TunnelRoof => "tunnel_roof",
            Self::OpenDeck => "open_deck",
            Self::SolidDeck => "solid_deck",
            Self::Solid => "solid_bridge",
            Self::Abutment => "abutment",
            Self::PillarTop => "pillar_top",
            Self::PillarFoot => "pillar_foot",
            Self::Cutting => "cutting",
            Self::OverCutting => "over_cutting",
            Self::Chicane(true) => "left_chicane",
            Self::Chicane(false) => "right_chicane",
            Self::ChicaneBeyond(true) => "left_chicane_beyond",
            Self::ChicaneBeyond(false) => "right_chicane_beyond",
        }
    }

    fn meets(self, other: Self) -> bool {
        use Plain::*;
        match self {
            Edge(lean, is_wet) => other == Edge(-lean, is_wet) || other == Cliff,
            TunnelRoof => other == Earth,
            OpenDeck => matches!(other, PillarTop | Solid | Abutment),
            SolidDeck => other == Solid,
            Solid => matches!(other, SolidDeck | OpenDeck | PillarFoot),
            PillarTop => matches!(other, OpenDeck | PillarFoot),
            PillarFoot => matches!(other, Earth | PillarTop | Solid),
            Cutting => other == OverCutting,
            OverCutting => other == Cutting,
            Chicane(is_left) => other == ChicaneBeyond(is_left),
            Cliff | Earth | Filled | Sky | Air | Airborne | Abutment | ChicaneBeyond(_) => false,
        }
    }

    fn excludes(self, other: Self) -> bool {
        use Plain::*;
        matches!(
            (self, other),
            (Sky | Airborne, Earth) | (Air | Airborne, Filled)
        )
    }

    fn has_axis(self) -> bool {
        use Plain::*;
        matches!(
            self,
            OpenDeck
                | SolidDeck
                | Solid
                | Abutment
                | PillarTop
                | PillarFoot
                | Cutting
                | OverCutting
        )
    }
}

impl Mark {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Road(a, one), Self::Road(b, other)) => one == other && a.is_like(b),
            (Self::Leap(a), Self::Leap(b)) => a == b,
            (Self::Loop(a, one), Self::Loop(b, other)) => one == other && a.abs_diff_eq(*b, NEAR),
            (Self::Plain(a), Self::Plain(b)) => a == b,
            _ => false,
        }
    }

    fn meets(&self, other: &Self) -> bool {
        use Joint::*;
        match (self, other) {
            (Self::Road(a, one), Self::Road(b, other)) => {
                let joins = matches!(
                    (one, other),
                    (Square, Square | Rising | Lip | Landing)
                        | (Rising, Square)
                        | (Diagonal(_), Between(_))
                        | (Between(_), Diagonal(_))
                );
                joins && a.mirrored().is_like(b)
            }
            (Self::Leap(a), Self::Leap(b)) => *a == -b,
            (Self::Loop(at, side), _) => Self::Loop(*at, side.opposite()).is_like(other),
            (Self::Plain(a), Self::Plain(b)) => a.meets(*b),
            _ => false,
        }
    }

    fn excludes(&self, other: &Self) -> bool {
        use Joint::*;
        match (self, other) {
            // A lip asks for nothing, and a landing may answer a road in its neighbour's stead.
            // Two roads that touch must fit all the same.
            (Self::Road(a, Square | Lip), Self::Road(b, Square | Lip)) => !a.mirrored().is_like(b),
            (Self::Road(_, Lip), Self::Road(_, joint)) => *joint != Landing,
            (Self::Plain(a), Self::Plain(b)) => a.excludes(*b),
            _ => false,
        }
    }

    fn paint(&self) -> Option<Paint> {
        match *self {
            Self::Road(_, Joint::Diagonal(paint) | Joint::Between(paint)) => Some(paint),
            _ => None,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Road(profile, joint) => match joint {
                Joint::Square => profile.name(),
                Joint::Rising => format!("rising_{}", profile.name()),
                Joint::Lip => format!("lip_of_{}", profile.name()),
                Joint::Landing => format!("landing_on_{}", profile.name()),
                Joint::Diagonal(_) => "wide_corner_end".into(),
                Joint::Between(_) => "wide_corner_middle".into(),
            },
            Self::Leap(1..) => "loop_up".into(),
            Self::Leap(_) => "loop_down".into(),
            Self::Loop(_, side) => format!("loop_{}", side.name()),
            Self::Plain(plain) => plain.name().into(),
        }
    }
}

/// The marks of a set, numbered.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn claims(&mut self, marked: Vec<Marked>) -> Vec<Claim> {
        let claim = |(boundary, mark, turn): Marked| {
            let known = self.0.iter().position(|it| it.is_like(&mark));
            let flag = known.or_else(|| {
                (self.0.len() < MOST_FLAGS).then(|| self.0.push(mark))?;
                Some(self.0.len() - 1)
            })? as u16;
            Some(Claim {
                boundary,
                flag,
                turn,
            })
        };
        let mut claims = Vec::from_iter(marked.into_iter().filter_map(claim));
        claims.sort();
        claims.dedup();
        claims
    }

    pub fn flags(&self) -> Vec<Flag> {
        let those = |test: &dyn Fn(&Mark) -> bool| {
            Vec::from_iter((0..).zip(&self.0).filter(|it| test(it.1)).map(|it| it.0))
        };
        let names = Vec::from_iter(self.0.iter().map(Mark::name));
        let flag = |(index, mark): (usize, &Mark)| {
            let mut flag = Flag::default();
            flag.name = match names[..index]
                .iter()
                .filter(|&it| *it == names[index])
                .count()
            {
                0 => names[index].clone(),
                earlier => format!("{}_{}", names[index], earlier + 1),
            };
            // A dirt corner is completed with dirt, if the set has it.
            flag.meets = those(&|it| mark.meets(it) && mark.paint() == it.paint());
            if flag.meets.is_empty() {
                flag.meets = those(&|it| mark.meets(it));
            }
            flag.excludes = those(&|it| mark.excludes(it));
            flag.ends_at_rim = matches!(mark, Mark::Plain(Plain::Edge(..)));
            flag.may_stay_open = matches!(
                mark,
                Mark::Road(profile, Joint::Square | Joint::Rising) if profile.form == Form::Upright
            );
            flag.turns = match mark {
                Mark::Loop(..) => 4,
                Mark::Plain(plain) if plain.has_axis() => 2,
                _ => 0,
            };
            flag
        };
        self.0.iter().enumerate().map(flag).collect()
    }
}
