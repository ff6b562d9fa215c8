//! Flat sand, with a straight piece of road and a starting grid.

use chicane_pod::draft::{Draft, Race, Sector, Slot};
use chicane_scene::{DVec2, DVec3};

use crate::shapes::{Look, Shapes, weld};
use crate::tiles::{self, ASPHALT, GRID, SAND};

/// The length and width of a face.
const CELL: DVec2 = DVec2::new(16.0, 24.0);

pub fn draft() -> Draft {
    let mut shapes = Shapes::default();
    for (column, row) in (-8..8).flat_map(|column| (-4..=4).map(move |row| (column, row))) {
        let origin = DVec2::new(f64::from(column), f64::from(row));
        let corners = [(0.0, 0.5), (0.0, -0.5), (1.0, -0.5), (1.0, 0.5)];
        let corners = corners.map(|corner| (origin + DVec2::from(corner)) * CELL);
        let mut look = match (column, row) {
            (-4..4, 0) => Look::tile(GRID).road(0),
            (_, 0) => Look::tile(ASPHALT).road(0),
            _ => Look::ground(SAND, &corners.map(|corner| corner * 2.0)).road(0),
        };
        if row == 0 && column >= 0 {
            look.face.uv.rotate_left(2);
        }
        shapes.add(&corners.map(|corner| corner.extend(0.0)), &look);
    }
    let (mesh, light) = weld(&shapes.0, |_, _| 64);
    Draft {
        name: "TRACK".into(),
        pages: tiles::pages(2),
        sectors: vec![Sector {
            mesh,
            light,
            visible: Some(Vec::new()),
            ..Sector::default()
        }],
        forward: race(1.0),
        reverse: race(-1.0),
        ..Draft::default()
    }
}

fn race(way: f64) -> Race {
    let slot = |index: u8| {
        let (behind, left) = (
            CELL.x * (0.25 + 0.5 * f64::from(index)),
            [6.0, -6.0][usize::from(index % 2)],
        );
        Slot {
            position: DVec3::new(-way * behind, way * left, 0.45),
            heading: DVec3::X * way,
        }
    };
    Race {
        slots: (0..8).map(slot).collect(),
        ..Race::default()
    }
}
