//! Brick mode, and the edits that formats hand to it.

use chicane_scene::{
    Axis, DVec3, Edit, Id, Value,
    tiles::{Brick, NamedBrick},
};
use chicane_tiles::{brick, fields, land::Earthwork, set};

use crate::plot::{Dice, Plot};

fn field() -> Plot {
    Plot::new(set::standard(), 12, 12)
}

fn edited(plot: &Plot, edit: Edit) -> Plot {
    Plot(brick::plan(&plot.0, &edit).unwrap())
}

fn refusal(plot: &Plot, edit: Edit) -> String {
    brick::plan(&plot.0, &edit).unwrap_err().to_string()
}

fn ids(plot: &Plot, wanted: impl Fn(Brick) -> bool) -> Vec<Id> {
    let all = plot.0.ids();
    all.filter(|&id| wanted(plot.0.brick(id).unwrap()))
        .collect()
}

fn not_grass(plot: &Plot) -> Vec<Id> {
    ids(plot, |it| plot.0.tile(it).name != "grass")
}

fn turn(ids: Vec<Id>, degrees: f64, axis: Axis) -> Edit {
    Edit::Turn {
        ids,
        degrees,
        axis,
        pivot: None,
    }
}

fn resize([west, east, north, south]: [i32; 4]) -> Edit {
    Edit::ResizeGrid {
        grid: 0,
        west,
        east,
        north,
        south,
    }
}

#[test]
fn a_tile_replaces_only_what_it_cannot_share_a_cell_with() {
    let mut plot = field();
    let mut after = |name, height| plot.place(name, [2, 3, height], 0).column(2, 3);
    assert_eq!(after("straight", 0), "straight 0");
    assert_eq!(after("corner:left", 0), "corner 0");
    assert_eq!(after("bridge", 1), "corner 0, bridge 1");
    assert_eq!(after("pillar", 0), "pillar 0, grass 0, bridge 1");
    assert_eq!(after("hillside", 0), "pillar 0, hillside 0, bridge 1");
    assert_eq!(after("water", -1), "water -1, pillar 0, bridge 1");
    assert_eq!(after("ramp", 0), "ramp 0");
    assert_eq!(after("bridge", 1), "grass 0, bridge 1");
    plot.place("pillar", [2, 3, 0], 0)
        .place("pillar", [2, 3, 0], 1);
    assert_eq!(plot.column(2, 3), "grass 0, pillar 0, bridge 1");
}

#[test]
fn placing_any_tile_twice_changes_nothing() {
    let (mut plot, mut dice) = (field(), Dice(1));
    for _ in 0..2000 {
        let name = &set::standard().tiles[dice.below(plot.0.set.tiles.len())]
            .name
            .clone();
        let cell = [2, 2, 3].map(|it| dice.below(it) as i32);
        let brick = plot.brick(name, cell, dice.below(4) as u8);
        plot.apply(&brick::place(&plot.0, &[brick]));
        assert!(plot.0.id_of(brick).is_some());
        assert_eq!(brick::place(&plot.0, &[brick]), Default::default());
        assert!(plot.faults().iter().all(|it| !it.contains("both take")));
    }
}

#[test]
fn a_removed_road_leaves_its_land() {
    let mut plot = field();
    plot.place("slope", [1, 1, 0], 2);
    let remove = || Edit::Remove {
        ids: vec![Id::Tile(0, 1, 1, 0)],
    };
    let bare = edited(&plot, remove());
    assert_eq!(bare, *field().place("hillside", [1, 1, 0], 2));
    assert_eq!(edited(&bare, remove()).column(1, 1), "");
}

#[test]
fn a_move_goes_by_whole_cells_and_leaves_no_hole() {
    let mut plot = field();
    plot.place("straight", [1, 1, 0], 0);
    let moved = |plot: &Plot, by: [f64; 3]| {
        let (ids, by) = (not_grass(plot), by.into());
        edited(plot, Edit::Move { ids, by })
    };
    assert_eq!(moved(&plot, [19.0, 0.0, 5.0]), plot);
    assert_eq!(
        moved(&plot, [75.0, -41.0, 0.0]),
        *field().place("straight", [3, 2, 0], 0)
    );
    let lifted = moved(&plot, [0.0, 0.0, 24.0]);
    assert_eq!(lifted.column(1, 1), "grass 0, straight 2");
    assert_eq!(moved(&lifted, [0.0, 0.0, -24.0]), plot);

    for work in [Earthwork::Raise, Earthwork::Flood] {
        let [here, there] = [3, 4].map(|x| field().reshape(&[(x, 3)], work).clone());
        assert_eq!(moved(&here, [40.0, 0.0, 0.0]), there);
    }
    let (ids, by) = (not_grass(&plot), DVec3::splat(-1e300));
    assert!(refusal(&plot, Edit::Move { ids, by }).contains("outside the grid"));
}

#[test]
fn quarter_turns_never_drift() {
    let names = ["straight", "corner", "ramp", "wood", "bridge"];
    for seed in 0..200 {
        let (mut plot, mut dice) = (field(), Dice(seed));
        for _ in 0..=dice.below(6) {
            let name = names[dice.below(names.len())];
            let [column, row] = [4, 4].map(|it| 4 + dice.below(it) as i32);
            plot.place(
                name,
                [column, row, 2 * i32::from(name == "bridge")],
                dice.below(4) as u8,
            );
        }
        let after = |turns: &[f64]| {
            let once = |it: Plot, &degrees| edited(&it, turn(not_grass(&it), degrees, Axis::Z));
            turns.iter().fold(plot.clone(), once)
        };
        assert_eq!(after(&[90.0; 4]), plot, "seed {seed}");
        assert_eq!(after(&[90.0, -90.0]), plot, "seed {seed}");
        assert_eq!(after(&[90.0; 2]), after(&[180.0]), "seed {seed}");
    }
}

#[test]
fn a_turned_road_stays_whole_and_other_turns_are_refused() {
    let mut plot = field();
    plot.lay("start", &[[5, 7, 0]], 0)
        .extend("corner:left ramp:up bridge");
    let turned = edited(&plot, turn(not_grass(&plot), 90.0, Axis::Z));
    assert!(turned != plot && turned.faults().is_empty());
    assert!(refusal(&plot, turn(not_grass(&plot), 45.0, Axis::Z)).contains("90 degrees"));
    assert!(refusal(&plot, turn(not_grass(&plot), 90.0, Axis::X)).contains("z axis"));
}

#[test]
fn a_whole_grid_turns_about_its_middle() {
    let mut plot = Plot::new(set::standard(), 5, 8);
    plot.lay("start", &[[1, 5, 0]], 0)
        .extend("ramp:up")
        .reshape(&[(4, 1)], Earthwork::Raise);
    let once = Plot(brick::turned_grid(&plot.0, 1));
    assert_eq!(
        (once.0.grid.columns(), once.column(5, 3)),
        (8, "start 0".into())
    );
    assert!(once.faults().is_empty());
    let middle = |it: &Plot| it.0.bounds().centre().round();
    assert_eq!(middle(&once), middle(&plot));
    assert_eq!(Plot(brick::turned_grid(&once.0, 3)), plot);
}

#[test]
fn copied_tiles_paste_by_name() {
    const VERSION_1: &str =
        "(\n    chicane_tiles: 1,\n    tiles: [\n        (\"corner\", 1, 2, 0, 3),\n    ],\n)";
    let mut plot = field();
    plot.place("corner", [1, 2, 0], 3);
    assert_eq!(brick::copy(&plot.0, &not_grass(&plot)), VERSION_1);

    let paste = |text: String, at| Edit::Paste { text, at };
    let as_saved = format!("\u{feff}\r\n{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(edited(&field(), paste(as_saved, None)), plot);
    let elsewhere = edited(
        &field(),
        paste(VERSION_1.into(), Some([200.0, -45.0, 0.0].into())),
    );
    assert_eq!(elsewhere, *field().place("corner", [5, 1, 0], 3));
    for (old, new, cause) in [
        ("tiles: 1", "tiles: 2", "version 2"),
        ("corner", "cornr", "did you mean corner"),
        ("3)", "4)", "from 0 to 3"),
        ("1, 2", "-2147483648, 2", "outside"),
        ("],", "", "cannot be pasted"),
        ("chicane_tiles", "chicane_assembly", "only copied tiles"),
    ] {
        let message = refusal(&plot, paste(VERSION_1.replace(old, new), None));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_larger_grid_continues_its_rim() {
    for seed in 0..20 {
        let (mut plot, mut dice) = (Plot::new(set::standard(), 6, 5), Dice(seed));
        for _ in 0..8 {
            let (corners, work) = dice.earthwork(&plot.0.grid);
            plot.try_reshape(&corners, work).ok();
        }
        let larger = edited(&plot, resize([2, 1, 3, 4]));
        assert_eq!((larger.0.grid.columns(), larger.0.grid.rows()), (9, 12));
        assert_eq!(larger.faults(), [""; 0], "seed {seed}");
        assert!(
            larger
                .0
                .grid
                .places()
                .all(|(x, y)| !larger.column(x, y).is_empty())
        );
        assert_eq!(larger.0.floor([2, 3, 0].into()), plot.0.origin);
        assert_eq!(edited(&larger, resize([-2, -1, -3, -4])), plot);
    }
    for sides in [
        [-12, 0, 0, 0],
        [5000, 0, 0, 0],
        [i32::MAX; 4],
        [i32::MIN, i32::MAX, 0, 0],
    ] {
        assert!(refusal(&field(), resize(sides)).contains("grid"));
    }
}

#[test]
fn fields_read_back_what_was_set() {
    let mut plot = field();
    plot.place("straight", [1, 1, 0], 0);
    let values = [("rotation", 3), ("column", 7), ("row", 2), ("height", 4)];
    let values = values.map(|(name, number)| (name, Value::from(number)));
    for (name, value) in [("tile", "bridge".into())].into_iter().chain(values) {
        plot = edited(&plot, Edit::set(not_grass(&plot), name, value.clone()));
        assert_eq!(fields::get(&plot.0, not_grass(&plot)[0], name), Some(value));
    }
    assert_eq!(plot, *field().place("bridge", [7, 2, 4], 3));
    let id = not_grass(&plot)[0];
    for field in fields::TILE {
        let value = fields::get(&plot.0, id, field.name).unwrap();
        assert_eq!(field.kind.accept(&value), Some(value));
    }
    assert!(refusal(&plot, Edit::set([id], "kind", "x")).contains("it has tile, column"));
    assert!(refusal(&plot, Edit::set([id], "rotation", 4)).contains("from 0 to 3"));
    assert!(refusal(&plot, Edit::set([id], "tile", "stright")).contains("did you mean straight"));
    assert!(refusal(&plot, Edit::set([Id::Tile(0, 7, 2, 2)], "row", 1)).contains("2 layers"));
}

#[test]
fn an_edit_of_tiles_does_just_what_it_says() {
    let tiles = |grid, remove: &str| Edit::Tiles {
        grid,
        label: String::new(),
        remove: vec![NamedBrick(remove.into(), 0, 0, 0, 0)],
        add: vec![NamedBrick("bridge".into(), 0, 0, 5, 1); 2],
    };
    assert_eq!(
        edited(&field(), tiles(0, "grass")).column(0, 0),
        "bridge 5, bridge 5"
    );
    assert!(refusal(&field(), tiles(0, "wood")).contains("there is no wood"));
    assert!(refusal(&field(), tiles(3, "grass")).contains("no grid 3"));
    assert_eq!(brick::grid_of(&tiles(3, "grass")), Some(3));
}
