//! Why a repair failed.

use chicane_scene::tiles::{Boundary, Brick, Claim, Grid, TileTrack};

/// The first thing that a failed search ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The brick is not in the grid.
    Outside(Brick),
    /// A brick to be removed is not there.
    Absent(Brick),
    /// Its column is full.
    Full(Brick),
    /// It has other land than its column.
    Land(Brick),
    /// The first brick needs the place of the second, which must stay.
    Taken(Brick, Brick),
    /// No tile can meet this claim of a brick.
    Unmet(Brick, Claim),
    /// No tile can take over the ways or the land of this brick.
    Irreplaceable(Brick),
    /// It needs this road, which would join no other.
    Stray(Brick),
    /// A level road cannot be turned to follow an upright one, nor the reverse.
    Askew,
    /// The search was given up.
    TooHard,
}

impl Obstacle {
    /// A clause for the user.
    pub fn describe(self, track: &TileTrack) -> String {
        let name = |brick: Brick| track.tile(brick).name.as_str();
        let placed = |brick: Brick| format!("{} at {}", name(brick), brick.cell);
        match self {
            Self::Outside(brick) => format!("{} would be outside the grid", placed(brick)),
            Self::Absent(brick) => format!("there is no {}", placed(brick)),
            Self::Full(brick) => {
                let (brick, most) = (placed(brick), Grid::MAX_LAYERS);
                format!("{brick} would be past the limit of {most} tiles in a column")
            }
            Self::Land(brick) => format!("{} would change the land", placed(brick)),
            Self::Taken(brick, other) => {
                format!("{} is in the way of {}", placed(other), name(brick))
            }
            Self::Unmet(brick, claim) => {
                let flag = &track.set.flags[usize::from(claim.flag)].name;
                let (Boundary { cell, side }, beyond) = (claim.boundary, claim.boundary.opposite());
                let mut stack = track.grid.bricks_at(beyond.cell.column, beyond.cell.row);
                let there = stack.clone().filter(|it| it.cell == beyond.cell).last();
                let found = match there.or_else(|| stack.find(|it| it.cell.height > cell.height)) {
                    Some(other) => format!(", where it comes to {}", placed(other)),
                    None if track.grid.contains(beyond.cell.column, beyond.cell.row) => {
                        String::new()
                    }
                    None => ", where the grid ends".into(),
                };
                let (brick, side) = (name(brick), side.name());
                format!(
                    "no tile can meet the {flag} of {brick} on the {side} side of {cell}{found}"
                )
            }
            Self::Irreplaceable(brick) => {
                format!(
                    "{} would have to go, and no tile can stand in for it",
                    placed(brick)
                )
            }
            Self::Stray(brick) => format!("it needs {}, which would join no road", placed(brick)),
            Self::Askew => "it cannot be turned to face the road".into(),
            Self::TooHard => "its repair takes too long to find".into(),
        }
    }
}
