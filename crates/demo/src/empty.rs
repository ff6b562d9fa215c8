//! The empty POD track: flat sand, with a straight piece of road and a starting grid.

mod noise;
mod pages;

use chicane_pod::draft::{Draft, Face, Mesh, Paint, Race, Sector, Slot};
use chicane_scene::{Collision, DVec2, DVec3};

use pages::{ASPHALT_ROWS, GRID_ROWS, SAND_TEXELS};

/// The length and width of a face.
const CELL: DVec2 = DVec2::new(16.0, 24.0);
const SAND_TEXELS_PER_UNIT: f64 = 2.0;

pub fn draft() -> Draft {
    let mut mesh = Mesh::default();
    for (column, row) in (-8..8).flat_map(|column| (-4..=4).map(move |row| (column, row))) {
        let origin = DVec2::new(f64::from(column), f64::from(row));
        let corners = [(0.0, 0.5), (0.0, -0.5), (1.0, -0.5), (1.0, 0.5)];
        let corners = corners.map(|corner| (origin + DVec2::from(corner)) * CELL);
        let (page, mut uv) = match (column, row) {
            (-4..4, 0) => (1, road_uv(GRID_ROWS)),
            (_, 0) => (1, road_uv(ASPHALT_ROWS)),
            _ => (0, sand_uv(corners)),
        };
        if row == 0 && column >= 0 {
            uv.rotate_left(2);
        }
        let corners = corners.map(|corner| vertex(&mut mesh, corner.extend(0.0)));
        mesh.faces.push(Face {
            corners: corners.into(),
            uv,
            paint: Paint::Page(page),
            smooth: true,
            collision: Collision::Road,
            ..Face::default()
        });
    }
    Draft {
        name: "TRACK".into(),
        pages: vec![pages::sand_page(), pages::road_page()],
        sectors: vec![Sector {
            light: vec![64; mesh.positions.len()],
            mesh,
            visible: Some(Vec::new()),
            ..Sector::default()
        }],
        forward: race(1.0),
        reverse: race(-1.0),
        ..Draft::default()
    }
}

/// The number of the vertex at a position, which is added if it is new.
fn vertex(mesh: &mut Mesh, position: DVec3) -> usize {
    let found = mesh.positions.iter().position(|&it| it == position);
    found.unwrap_or_else(|| {
        mesh.positions.push(position);
        mesh.positions.len() - 1
    })
}

fn road_uv([top, bottom]: [u8; 2]) -> [[u8; 2]; 4] {
    [[0, bottom], [255, bottom], [255, top], [0, top]]
}

fn sand_uv(corners: [DVec2; 4]) -> [[u8; 2]; 4] {
    let texels = corners.map(|corner| corner * SAND_TEXELS_PER_UNIT);
    let low = texels.into_iter().fold(DVec2::MAX, DVec2::min);
    let origin = (low / SAND_TEXELS as f64).floor() * SAND_TEXELS as f64;
    texels.map(|texel| (texel - origin).to_array().map(|place| place as u8))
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
