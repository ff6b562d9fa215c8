//! A chunk's land without its faces.

use chicane_scene::{Bounds, Paint, Sounding, Soundings};

use super::{
    Chunk, Cover, World, buildings,
    chunk::CELLS,
    field::Field,
    lattice::{self, Lattice},
    painter,
    skin::Skin,
    trees,
};
use crate::Biome;

impl World {
    /// The true height and the covers at each corner of a chunk's cells, and its buildings.
    /// `paint` is as for [`World::mesh`].
    pub fn soundings(&self, chunk: Chunk, paint: impl Fn(Cover) -> Paint) -> Soundings {
        let reach = lattice::reach(chunk);
        let lattice = Lattice::of_top(&Field::new(self, reach, 0), chunk);
        let towns = self.towns_in(chunk);
        let sounding = |vertex: [i32; 2]| {
            let (column, normal) = (lattice.column(vertex), lattice.ground_normal(vertex));
            let mut found = Sounding::default();
            found.position = column.point.extend(column.height);
            found.sea_level = column.land.sea_level;
            found.ground = paint(painter::cover(
                &towns,
                column.point,
                normal,
                column.land.biome,
            ));
            found.is_frozen = column.is_frozen();
            let water = if found.is_frozen {
                Biome::Ice
            } else {
                Biome::Sea
            };
            found.water = paint(Cover::Biome(water));
            found
        };
        let vertices = (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| [x, y]));
        let field = Field::new(self, reach, chunk.coarsest_level());
        let mut skin = Skin::new(chunk, &paint);
        buildings::build(&towns, &field, chunk, &mut skin);
        skin.mesh.bounds = Bounds::of(skin.mesh.positions.iter().copied());

        let mut found = Soundings::default();
        found.samples = vertices.map(sounding).collect();
        found.buildings = skin.mesh;
        found.has_trees = self.has_trees && trees::grow_in(&towns, &field, &lattice);
        found
    }
}
