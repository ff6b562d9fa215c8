//! Offers against a search that shares nothing with the repair: it lists every stack of tiles that a
//! column could hold, and then goes through every grid that can be made of them, column by column.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    sync::Arc,
};

use chicane_scene::tiles::{Boundary, Brick, Cell, Land, Side, TileRole, TileSet, TileTrack};
use chicane_tiles::{repair::MOST_NEW_ROAD, road, set};

use crate::yard::{Dice, land, with};

/// With these, and a hill of one step, no tile lies above height 2 or reaches another column.
const TILES: &str = "straight corner wide-left wide-right wide-apex slope ramp bridge \
    bridge-corner crossing fork-left viaduct start pillar column dead-end dead-end-bridge dead-end-slope \
    grass hillside";
const HEIGHTS: i32 = 3;

/// Tiles of new road, and then tiles taken out and put in.
type Cost = (usize, usize);
type Ways = BTreeSet<BTreeSet<Boundary>>;
/// The heights and flags on one side of a column, and whether each is the road of a dead end.
type Edge = BTreeSet<(i32, u16, bool)>;

fn claims(set: &TileSet, brick: Brick) -> impl Iterator<Item = (Boundary, u16)> {
    (set.tile(brick.tile).claims.iter()).map(move |it| (brick.boundary_at(it.boundary), it.flag))
}

fn ways(set: &TileSet, brick: Brick) -> Ways {
    let ways = set.tile(brick.tile).ways.iter();
    (ways.map(|way| way.ends.map(|end| brick.boundary_at(end)).into())).collect()
}

/// The flags at the ends of a brick's ways, other than those of the land.
fn joints(set: &TileSet, brick: Brick) -> BTreeSet<(Boundary, u16)> {
    let ends: Vec<_> = ways(set, brick).into_iter().flatten().collect();
    let claims = claims(set, brick).filter(|it| ends.contains(&it.0));
    claims
        .filter(|it| !set.flags[usize::from(it.1)].ends_at_rim)
        .collect()
}

fn land_of(set: &TileSet, brick: Brick) -> Option<Land> {
    Some((set.tile(brick.tile).land?).placed(brick.rotation, brick.cell.height))
}

/// The same brick at the lowest rotation that makes no difference.
fn plain(set: &TileSet, brick: Brick) -> Brick {
    let rules = |it| {
        (
            BTreeSet::from_iter(claims(set, it)),
            ways(set, it),
            land_of(set, it),
        )
    };
    let mut turned = (0..4).map(|rotation| Brick { rotation, ..brick });
    turned.find(|&it| rules(it) == rules(brick)).unwrap()
}

fn everything_at(set: &TileSet, cell: Cell) -> Vec<Brick> {
    let tiles = 0..set.tiles.len() as u16;
    let all = tiles.flat_map(|tile| (0..4).map(move |rotation| (tile, rotation)));
    let all = all.map(|(tile, rotation)| Brick {
        cell,
        tile,
        rotation,
    });
    all.filter(|&it| plain(set, it) == it).collect()
}

/// Whether a stack's room and exclusions hold and, if it `is_whole`, its tops and bottoms are met.
fn stands(set: &TileSet, stack: &[Brick], is_whole: bool) -> bool {
    let room = |&it: &Brick| (set.tile(it.tile).room.iter()).map(move |&cell| it.cell_at(cell));
    let room: Vec<_> = stack.iter().flat_map(room).collect();
    let all = stack
        .iter()
        .flat_map(|&it| claims(set, it).map(move |claim| (it, claim)));
    let all: Vec<_> = all.filter(|it| it.1.0.side >= Side::Top).collect();
    let holds = |&(owner, (place, flag)): &(Brick, (Boundary, u16))| {
        let flag = &set.flags[usize::from(flag)];
        let mut near = all
            .iter()
            .filter(|it| it.1.0 == place || it.1.0 == place.opposite());
        let is_met = (near.clone()).any(|it| it.1.0 != place && flag.meets.contains(&it.1.1));
        (is_met || !is_whole || flag.meets.is_empty())
            && !near.any(|it| it.0 != owner && flag.excludes.contains(&it.1.1))
    };
    room.len() == BTreeSet::from_iter(&room).len() && all.iter().all(holds)
}

/// Every stack with this land that stands, at column 0 and row 0.
fn stacks(set: &TileSet, land: Land) -> Vec<Vec<Brick>> {
    let cells = (0..HEIGHTS).map(|height| Cell::new(0, 0, height));
    let all: Vec<_> = cells.flat_map(|cell| everything_at(set, cell)).collect();
    let ground = all.iter().filter(|&&it| land_of(set, it) == Some(land));
    let mut stacks: Vec<_> = ground.map(|&it| vec![it]).collect();
    for &brick in all.iter().filter(|&&it| land_of(set, it).is_none()) {
        let taller = stacks.iter().map(|stack| [&stack[..], &[brick]].concat());
        let taller: Vec<_> = taller.filter(|it| stands(set, it, false)).collect();
        stacks.extend(taller);
    }
    stacks.retain(|stack| stands(set, stack, true));
    stacks
}

/// A stack that a column could hold, as it compares with the one that it does hold.
struct Choice {
    stack: Vec<Brick>,
    /// North, west, south and east, as numbers of edges.
    edges: [usize; 4],
    new_road: Vec<Brick>,
    tiles: usize,
}

/// What has been worked out for a set. Its bricks are all at column 0 and row 0.
#[derive(Default)]
struct Known {
    stacks: BTreeMap<Land, Vec<Vec<Brick>>>,
    choices: BTreeMap<Vec<Brick>, Rc<Vec<Choice>>>,
    /// The first is the rim.
    edges: Vec<Edge>,
}

fn at_origin(brick: Brick) -> Brick {
    brick.slot().at(0, 0)
}

impl Known {
    /// Every stack that keeps the land, the roads and the start of an old one.
    fn choices(&mut self, set: &TileSet, old: Vec<Brick>) -> Rc<Vec<Choice>> {
        if let Some(known) = self.choices.get(&old) {
            return known.clone();
        }
        let land = old.iter().find_map(|&it| land_of(set, it)).unwrap();
        let covered = |brick, by: &[Brick]| {
            ways(set, brick).is_empty()
                || by.iter().any(|&it| {
                    ways(set, it).is_superset(&ways(set, brick))
                        && joints(set, it).is_superset(&joints(set, brick))
                })
        };
        let start = |stack: &[Brick]| stack.iter().copied().find(|it| set.tile(it.tile).is_start);
        let stacks = self.stacks.entry(land).or_insert_with(|| stacks(set, land));
        let stacks = stacks.iter().filter(|it| start(it) == start(&old));
        let stacks = stacks.filter(|stack| old.iter().all(|&it| covered(it, stack)));
        let edges = &mut self.edges;
        let choices = stacks.map(|stack| Choice {
            edges: [0, 1, 2, 3].map(|side| {
                let edge = edge(set, stack, Side::ALL[side]);
                edges.extend((!edges.contains(&edge)).then(|| edge.clone()));
                edges.iter().position(|it| *it == edge).unwrap()
            }),
            new_road: stack
                .iter()
                .copied()
                .filter(|&it| !covered(it, &old))
                .collect(),
            tiles: stack.len() + old.len() - 2 * old.iter().filter(|it| stack.contains(it)).count(),
            stack: stack.clone(),
        });
        let choices = Rc::new(Vec::from_iter(choices));
        self.choices.insert(old, choices.clone());
        choices
    }
}

fn edge(set: &TileSet, stack: &[Brick], side: Side) -> Edge {
    let mut edge = Edge::new();
    for &brick in stack {
        for (place, flag) in claims(set, brick).filter(|it| it.0.side == side) {
            let is_dead_end = set.tile(brick.tile).role == TileRole::DeadEnd
                && !set.flags[usize::from(flag)].ends_at_rim;
            edge.insert((place.cell.height, flag, is_dead_end));
        }
    }
    edge
}

/// Whether one edge meets the flags of another. No least grid has two dead ends face to face.
fn is_met(set: &TileSet, own: &Edge, other: &Edge) -> bool {
    own.iter().all(|&(height, flag, is_dead_end)| {
        let flag = &set.flags[usize::from(flag)];
        let mut facing = other
            .iter()
            .filter(|it| it.0 == height && !(it.2 && is_dead_end));
        (other.is_empty() && flag.ends_at_rim) || facing.any(|it| flag.meets.contains(&it.1))
    })
}

struct BruteForce<'a> {
    track: &'a TileTrack,
    /// For each column, row by row.
    choices: Vec<Rc<Vec<Choice>>>,
    /// For each edge, those that may face it.
    facing: Vec<Vec<usize>>,
}

impl<'a> BruteForce<'a> {
    fn new(track: &'a TileTrack, known: &mut Known) -> Self {
        let set = &*track.set;
        known.edges.extend(known.edges.is_empty().then(Edge::new));
        let choices = track.grid.places().map(|(column, row)| {
            let old = track.grid.bricks_at(column, row);
            known.choices(set, old.map(|it| plain(set, at_origin(it))).collect())
        });
        let (choices, edges) = (choices.collect(), &known.edges);
        let facing = edges.iter().map(|own| {
            let fits = |&it: &usize| is_met(set, own, &edges[it]) && is_met(set, &edges[it], own);
            (0..edges.len()).filter(fits).collect()
        });
        Self {
            track,
            choices,
            facing: facing.collect(),
        }
    }

    /// Each column's choices that have these bricks and no other new fork, and that its neighbours
    /// or the rim can face. With each is its cost, in which the bricks are not new road.
    fn candidates(&self, wanted: &[Brick]) -> Vec<Vec<([usize; 4], Cost)>> {
        let grid = &self.track.grid;
        let columns = grid.places().zip(&self.choices).map(|(place, choices)| {
            let here = wanted
                .iter()
                .filter(|it| (it.cell.column, it.cell.row) == place);
            let here: Vec<_> = here.map(|&it| at_origin(it)).collect();
            let choices = choices.iter().filter_map(|choice| {
                let extra = choice.new_road.iter().filter(|it| !here.contains(it));
                let is_allowed = here.iter().all(|it| choice.stack.contains(it))
                    && extra.clone().all(|&it| self.track.tile(it).kind != "fork");
                is_allowed.then(|| (choice.edges, (extra.count(), choice.tiles)))
            });
            Vec::from_iter(choices)
        });
        let (mut columns, mut before) = (Vec::from_iter(columns), usize::MAX);
        let count = |columns: &[Vec<_>]| columns.iter().map(Vec::len).sum::<usize>();
        while count(&columns) < before {
            before = count(&columns);
            for (index, (column, row)) in grid.places().enumerate() {
                for side in 0..4 {
                    let beyond = Cell::new(column, row, 0) + Side::ALL[side].step();
                    let mut is_shown = vec![false; self.facing.len()];
                    match grid.contains(beyond.column, beyond.row) {
                        true => (columns[(beyond.row * grid.columns() + beyond.column) as usize]
                            .iter())
                        .for_each(|it| is_shown[it.0[(side + 2) % 4]] = true),
                        false => is_shown[0] = true,
                    }
                    columns[index]
                        .retain(|it| self.facing[it.0[side]].iter().any(|&it| is_shown[it]));
                }
            }
        }
        columns
    }

    /// The least cost of any sound grid that has these bricks, and no other new fork.
    fn least(&self, wanted: &[Brick]) -> Option<Cost> {
        let (columns, width) = (self.candidates(wanted), self.track.grid.columns() as usize);
        let faces = |own: usize, other: usize| self.facing[own].contains(&other);
        // Cheapest first. Grids that show the same edges to the columns still to come are alike.
        let (mut grids, mut seen) = (BTreeSet::from([((0, 0), 0, [0; 4], 0)]), BTreeSet::new());
        while let Some(((road, tiles), filled, mut souths, east)) = grids.pop_first() {
            let Some(choices) = columns.get(filled) else {
                return Some((road + wanted.len(), tiles));
            };
            if !seen.insert((filled, souths, east)) {
                continue;
            }
            let column = filled % width;
            let (above, beside) = (souths[column], if column == 0 { 0 } else { east });
            for &([north, west, south, east], cost) in choices {
                if road + cost.0 <= MOST_NEW_ROAD && faces(north, above) && faces(west, beside) {
                    souths[column] = south;
                    grids.insert(((road + cost.0, tiles + cost.1), filled + 1, souths, east));
                }
            }
        }
        None
    }

    /// Every road but a start that has a way ending opposite this end.
    fn following(&self, end: Boundary) -> Vec<Brick> {
        let (set, entrance) = (&*self.track.set, end.opposite());
        let cells = (0..HEIGHTS).map(|height| Cell {
            height,
            ..entrance.cell
        });
        let mut all: Vec<_> = cells.flat_map(|cell| everything_at(set, cell)).collect();
        all.retain(|&it| {
            !set.tile(it.tile).is_start
                && self.track.grid.contains(it.cell.column, it.cell.row)
                && ways(set, it).iter().any(|way| way.contains(&entrance))
        });
        all
    }

    /// The forks that can replace a road, one plain tile on from an end.
    fn joins(&self, end: Boundary) -> BTreeSet<Brick> {
        let set = &*self.track.set;
        let old: Ways = self
            .track
            .grid
            .bricks()
            .flat_map(|it| ways(set, it))
            .collect();
        let mut forks = BTreeSet::new();
        for lead in self
            .following(end)
            .into_iter()
            .filter(|&it| ways(set, it).len() == 1)
        {
            let mut ends = ways(set, lead).into_iter().flatten();
            let exit = ends.find(|&it| it != end.opposite()).unwrap();
            forks.extend(self.following(exit).into_iter().filter(|&fork| {
                let mut kept = ways(set, fork).into_iter().filter(|way| old.contains(way));
                set.tile(fork.tile).kind == "fork"
                    && kept
                        .next()
                        .is_some_and(|way| !way.contains(&exit.opposite()))
                    && self.least(&[lead, fork]).is_some()
            }));
        }
        forks
    }
}

fn cost(track: &TileTrack, offer: &road::Offer) -> Cost {
    let (set, change) = (&*track.set, &offer.change);
    let is_new = |&&brick: &&Brick| {
        track.tile(brick).role == TileRole::Road
            && !(change.remove.iter()).any(|&old| ways(set, old) == ways(set, brick))
    };
    let tiles = change.remove.len() + change.add.len();
    (change.add.iter().filter(is_new).count(), tiles)
}

#[test]
fn offers_and_their_sizes_equal_those_of_a_brute_force_search() {
    let mut set = TileSet::clone(&set::standard());
    set.tiles
        .retain(|tile| TILES.split_whitespace().any(|it| it == tile.name));
    let (set, mut dice, mut known) = (Arc::new(set), Dice(4), Known::default());
    let (mut compared, mut with_more_road, mut joins) = (0, 0, 0);
    for game in 0..6 {
        let hill = |_, row| i32::from(game % 3 == 2 && row < 2);
        let mut track = with(
            &land(set.clone(), [4, 5], hill),
            "start",
            [1 + game % 2, 3, 0],
            1,
        );
        loop {
            let (brute_force, mut all) = (BruteForce::new(&track, &mut known), Vec::new());
            for cursor in road::cursors(&track) {
                let steps = road::steps(&track, cursor);
                let (forks, tiles): (Vec<_>, Vec<_>) =
                    steps.iter().partition(|it| it.id.contains('+'));
                let mut found: Vec<_> = tiles
                    .iter()
                    .map(|it| (plain(&set, it.brick), cost(&track, it)))
                    .collect();
                let possible = brute_force.following(cursor.end).into_iter();
                let mut expected: Vec<_> = possible
                    .filter_map(|it| Some((it, brute_force.least(&[it])?)))
                    .collect();
                found.sort();
                expected.sort();
                assert_eq!(found, expected, "game {game} at {cursor:?}");
                let found = BTreeSet::from_iter(forks.iter().map(|it| it.brick));
                assert_eq!(
                    found,
                    brute_force.joins(cursor.end),
                    "game {game} at {cursor:?}"
                );
                compared += expected.len();
                with_more_road += expected.iter().filter(|it| it.1.0 > 1).count();
                joins += found.len();
                all.extend(steps);
            }
            let Some(offer) = dice.pick(&all) else { break };
            track = offer.change.applied(&track).unwrap();
        }
    }
    assert!(
        compared > 200 && with_more_road > 20 && joins > 0,
        "{compared} {with_more_road} {joins}"
    );
}
