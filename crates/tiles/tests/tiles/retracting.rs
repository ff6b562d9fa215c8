//! Taking a road back with no history.

use chicane_scene::tiles::{Brick, Cell, Grid, Slot, TileTrack};
use chicane_tiles::{brick, repair, retract, road, set};

fn meadow() -> TileTrack {
    let set = set::standard();
    let [grass, start] = ["grass", "start"].map(|name| set.find(name).unwrap());
    let grass = Slot {
        tile: grass,
        rotation: 0,
        height: 0,
    };
    let track = TileTrack {
        grid: Grid::filled(20, 20, &[grass]).unwrap(),
        set,
        ..TileTrack::default()
    };
    let start = Brick {
        cell: Cell::new(10, 14, 0),
        tile: start,
        rotation: 0,
    };
    let change = repair::after(&track, &brick::place(&track, &[start])).unwrap();
    change.applied(&track).unwrap()
}

#[test]
fn each_offer_is_taken_back_exactly_on_the_ground_and_high_up() {
    let mut track = meadow();
    for _ in 0..3 {
        let cursor = road::cursors(&track)[0];
        let offers = road::steps(&track, cursor);
        for offer in &offers {
            let Some(next) = offer.next else { continue };
            let laid = offer.change.applied(&track).unwrap();
            let mut back = retract(&laid, next).unwrap().applied(&laid).unwrap();
            // A fork loses one way at a time.
            if let Some(&branch) = road::cursors(&back).first().filter(|&&it| it != cursor) {
                back = retract(&back, branch).unwrap().applied(&back).unwrap();
            }
            // A crossing leaves the road that it crossed.
            let differences = Vec::from_iter(back.grid.differences(&track.grid));
            assert!(
                differences.is_empty() || offer.id == "crossing",
                "{}: {differences:?}",
                offer.id
            );
        }
        let climb = offers.iter().find(|it| it.id.ends_with(":up")).unwrap();
        track = climb.change.applied(&track).unwrap();
    }
}

#[test]
fn the_start_stays() {
    let track = meadow();
    let refusal = retract(&track, road::cursors(&track)[0]).unwrap_err();
    assert_eq!(refusal.0, "the road is back at its start");
}
