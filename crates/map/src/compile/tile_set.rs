//! A grid's tile set, made of the map's own materials and models.

use chicane_scene::{
    Bounds, Collision, DVec3, Face, Mesh, Paint, Surface,
    tiles::{Tile, TileRole, TileSet},
};
use chicane_tiles::set::{SetSource, Shelf};

use super::{placed, skin};
use crate::source::{Placed, Source, Tiles};

/// The cell of a grid whose set cannot be read.
const USUAL_METRES: DVec3 = DVec3::new(40.0, 40.0, 12.0);
const PLACEHOLDER: Paint = Paint::Colour([230, 40, 200]);

struct Own<'a>(&'a Source, &'a Tiles);

impl Shelf for Own<'_> {
    fn material(&self, name: &str) -> Option<(u32, [f64; 2])> {
        let number = *self.1.materials.get(name)?;
        Some((number, self.0.materials.get(&number)?.size))
    }

    fn model(&self, name: &str) -> Option<Mesh> {
        let placed = Placed {
            model: *self.1.models.get(name)?,
            scale: self.0.identity.metres_per_unit,
            ..Placed::default()
        };
        let is_held = self.0.models.contains_key(&placed.model);
        is_held.then(|| placed::compile(self.0, 0, &placed).mesh)
    }
}

/// Reads a set's file.
pub(crate) fn read(file: &[u8]) -> Result<SetSource, String> {
    let text = chicane_scene::text(file).map_err(|error| error.to_string())?;
    SetSource::read(&text).map_err(|error| error.to_string())
}

/// The set of a grid, in the map's units.
pub(crate) fn build(source: &Source, tiles: &Tiles) -> Result<TileSet, String> {
    let file = source.files.get(&tiles.set).ok_or("the map lacks it")?;
    let built = read(file)?.build(&Own(source, tiles));
    let mut set = built.map_err(|error| error.to_string())?;
    let unit = source.identity.metres_per_unit;
    set.size /= unit;
    for tile in &mut set.tiles {
        for face in &mut tile.mesh.faces {
            if let Paint::Material(number) = face.paint
                && let Some(material) = source.materials.get(&number)
            {
                face.two_sided |= material.two_sided;
                face.see_through |= material.see_through;
                if face.collision != Collision::None {
                    let grip = material.surface - Surface::ROAD - Surface::WALL;
                    *face = skin::solid(*face, face.flags | grip);
                }
            }
        }
        (tile.mesh.positions.iter_mut()).for_each(|point| *point /= unit);
        tile.mesh.bounds = Bounds::of(tile.mesh.positions.iter().copied());
        for way in &mut tile.ways {
            way.path.iter_mut().for_each(|point| *point /= unit);
            way.width /= unit;
        }
    }
    Ok(set)
}

/// What stands in for a set that cannot be read.
pub(crate) fn empty(source: &Source) -> TileSet {
    let mut set = TileSet::default();
    set.size = USUAL_METRES / source.identity.metres_per_unit;
    set
}

/// What stands in for a tile that the set lacks: a low pyramid, which stops nothing.
pub(crate) fn placeholder(name: &str, size: DVec3) -> Tile {
    let mut mesh = Mesh::default();
    let feet = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    let feet = feet.map(|(x, y)| DVec3::new(x, y, 0.0) * size);
    for side in 0..4 {
        let [a, b, top] = [feet[side], feet[(side + 1) % 4], DVec3::Z * size / 2.0];
        let (mut face, first) = (Face::default(), mesh.positions.len() as u32);
        (face.corners, face.corner_count) = ([first, first + 1, first + 2, 0], 3);
        (face.paint, face.drawn) = (PLACEHOLDER, true);
        let normal = (b - a).cross(top - a).normalize_or(DVec3::Z);
        mesh.normals.extend([normal.as_vec3().to_array(); 3]);
        mesh.positions.extend([a, b, top]);
        mesh.faces.push(face);
    }
    let mut tile = Tile::default();
    (tile.name, tile.title) = (name.into(), format!("{name} (missing)"));
    (tile.kind, tile.role) = ("missing".into(), TileRole::Missing);
    tile.mesh = skin::finished(mesh);
    tile
}
