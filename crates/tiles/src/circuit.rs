//! Finds a short road from the cursor to the start.
//!
//! A* runs over the ends of roads, and asks of each tile only whether its own column can take it.
//! The full repair then checks the whole road. If that fails, the step at fault is ruled out and
//! the search runs again.

mod ends;
mod moves;
mod search;

use std::collections::BTreeMap;

use chicane_scene::tiles::{Brick, TileRole, TileTrack};

use crate::{
    Change, Refusal, brick,
    land::ground::place_of,
    repair::{Obstacle, Rules},
    road::Cursor,
    trial::{self, Trial},
};
use ends::Gap;
use search::{Finder, Lost};

/// How many roads are put to the full repair.
const MOST_PLANS: usize = 32;

/// The tiles, with their repairs, that lead from the cursor to the open end behind the start, or to
/// a finish tile if the track has one. A cursor on that side leads to the start's road instead.
pub fn close_circuit(track: &TileTrack, cursor: Cursor) -> Result<Change, Refusal> {
    let gap = Gap::of(track, cursor)?;
    let uncapping = brick::remove(track, &caps(track, &gap));
    let open = uncapping.applied(track)?;
    let (trial, rules) = (Trial::new(&track.set), Rules::new(&track.set));
    let mut finder = Finder::new(&open, &trial, &rules);
    for _ in 0..MOST_PLANS {
        let steps = finder.road(&gap).map_err(|lost| explain(lost, &gap))?;
        let culprit = match laid(&open, &trial, &steps) {
            Ok(road) => {
                let mut plan = uncapping.clone();
                plan.then(road);
                match trial::confirm(&rules, track, &plan) {
                    Ok(change) => return Ok(change),
                    Err(obstacle) => culprit(&steps, obstacle),
                }
            }
            Err(step) => Some(step),
        };
        match culprit {
            Some(step) => finder.rule_out(step),
            None => break,
        }
    }
    Err(explain(Lost::Tired, &gap))
}

/// The dead ends that the road may replace. The repair puts back those that it does not.
fn caps(track: &TileTrack, gap: &Gap) -> Vec<Brick> {
    let cells = (gap.to.iter().chain([&gap.from])).map(|it| it.end.opposite().cell);
    let bricks = cells.flat_map(|cell| {
        (track.grid.bricks_at(cell.column, cell.row)).filter(move |brick| brick.cell == cell)
    });
    Vec::from_iter(bricks.filter(|&brick| track.tile(brick).role == TileRole::DeadEnd))
}

/// The road with its supports, or the step at which it runs into itself.
fn laid(track: &TileTrack, trial: &Trial, steps: &[Brick]) -> Result<Change, Brick> {
    let mut columns = BTreeMap::new();
    for &step in steps {
        let (column, row) = place_of(step);
        let stack = columns.entry((column, row));
        let stack = stack.or_insert_with(|| track.grid.stack(column, row).to_vec());
        let change = trial.put(stack, step).ok_or(step)?;
        trial::apply(stack, &change);
    }
    let mut change = Change::default();
    for ((column, row), stack) in columns {
        let new = stack.iter().map(|slot| slot.at(column, row)).collect();
        change.replace(track.grid.bricks_at(column, row), new);
    }
    Ok(change)
}

/// The step nearest to what went wrong.
fn culprit(steps: &[Brick], obstacle: Obstacle) -> Option<Brick> {
    let (Obstacle::Outside(brick)
    | Obstacle::Full(brick)
    | Obstacle::Land(brick)
    | Obstacle::Taken(brick, _)
    | Obstacle::Unmet(brick, _)
    | Obstacle::Irreplaceable(brick)) = obstacle
    else {
        return None;
    };
    steps.iter().copied().min_by_key(|step| {
        let apart = step.cell - brick.cell;
        (apart.column.abs() + apart.row.abs(), apart.height.abs())
    })
}

fn explain(lost: Lost, gap: &Gap) -> Refusal {
    const ADVICE: &str = "take a few tiles back, or clear a way";
    let (goal, from, to) = (gap.goal, gap.from.end.cell, gap.to[0].end.cell);
    Refusal(match lost {
        Lost::CursorShutIn => format!(
            "the road is walled in: no tiles lead from its end at {from} to {goal}; {ADVICE}"
        ),
        Lost::GoalShutIn => format!(
            "{goal} is walled in: no tiles lead to its open end at {to}; clear a way, or enlarge the grid"
        ),
        Lost::Tired => format!(
            "the search for a road from {from} to {goal} was given up; build a little nearer, and try again"
        ),
    })
}
