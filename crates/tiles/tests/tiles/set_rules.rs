//! The standard set's rules allow no nonsense.

use chicane_scene::tiles::{Grid, Slot, TileTrack};
use chicane_tiles::{faults, set::standard};

/// A tile's name, row, height and rotation, in the middle column of a lawn.
type Placed = (&'static str, i32, i32, u8);

fn holds(tiles: &[Placed]) -> bool {
    let set = standard();
    let slot = |name, height, rotation| Slot {
        tile: set.find(name).unwrap(),
        rotation,
        height,
    };
    let grass = slot("grass", 0, 0);
    let mut grid = Grid::filled(3, 5, &[grass]).unwrap();
    for &(name, row, height, rotation) in tiles {
        let (slot, stack) = (
            slot(name, height, rotation),
            grid.stack_mut(1, row).unwrap(),
        );
        stack.retain(|&it| it != grass || set.tile(slot.tile).land.is_none());
        stack.push(slot);
    }
    faults(&TileTrack {
        set,
        grid,
        ..TileTrack::default()
    })
    .is_empty()
}

/// One tile of road between two dead ends, with some others.
fn road(name: &'static str, end: &'static str, height: i32, others: &[Placed]) -> bool {
    holds(
        &[
            &[
                (end, 1, height, 0),
                (name, 2, height, 0),
                (end, 3, height, 2),
            ],
            others,
        ]
        .concat(),
    )
}

#[test]
fn a_bridge_stands_on_pillars_above_the_land() {
    let bridge = |height, others: &[Placed]| road("bridge", "dead-end-bridge", height, others);
    assert!(bridge(1, &[("pillar", 2, 0, 0)]));
    assert!(bridge(2, &[("pillar", 2, 0, 0), ("column", 2, 1, 0)]));
    assert!(!bridge(1, &[]) && !bridge(2, &[("pillar", 2, 1, 0)]));
    for (height, support) in [(0, "pillar"), (0, "column"), (-1, "pillar"), (-1, "column")] {
        assert!(!bridge(height, &[(support, 2, height - 1, 0)]));
    }
    assert!(holds(&[("wood", 2, 0, 0)]));
    assert!(!bridge(1, &[("pillar", 2, 0, 0), ("wood", 2, 0, 0)]));
}

#[test]
fn only_a_viaduct_carries_a_bridge_over_a_road() {
    let above = [
        ("dead-end-bridge", 1, 1, 0),
        ("bridge", 2, 1, 0),
        ("dead-end-bridge", 3, 1, 2),
    ];
    assert!(road("viaduct", "dead-end", 0, &above));
    let on_pillar = [&above[..], &[("pillar", 2, 0, 0)]].concat();
    assert!(!road("straight", "dead-end", 0, &on_pillar));
}

#[test]
fn a_tunnel_lies_under_the_land() {
    for height in -3..=2 {
        assert_eq!(road("tunnel", "dead-end-tunnel", height, &[]), height == -1);
        assert_eq!(
            road("deep-tunnel", "dead-end-deep-tunnel", height, &[]),
            height == -2
        );
    }
}

#[test]
fn nothing_passes_through_a_ramp() {
    let ramp = [
        ("dead-end-bridge", 2, 1, 0),
        ("ramp", 3, 0, 0),
        ("dead-end", 4, 0, 2),
    ];
    assert!(holds(&ramp));
    let through = [("dead-end-bridge", 3, 1, 0), ("dead-end-bridge", 4, 1, 2)];
    assert!(holds(&through));
    assert!(!holds(&[&ramp[..], &through].concat()));
}
