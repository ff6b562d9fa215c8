//! The entities of tiles. Each kind's meshes exist once, and an edit respawns only its columns.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use bevy::{mesh::MeshTag, prelude::*};
use chicane_core::{Ghost, Identity, Selection};
use chicane_scene::{
    Id, Scene,
    tiles::{Brick, Grid, TileTrack},
};

use crate::{
    instance::{Instance, Shapes, placement},
    material::Materials,
};

/// The tags that `track.wgsl` knows tiles by.
const PLAIN: MeshTag = MeshTag(1);
const SELECTED: MeshTag = MeshTag(2);
const GHOST: MeshTag = MeshTag(3);
const REPAIR_GHOST: MeshTag = MeshTag(4);

/// What spawning a tile or a chunk takes.
pub(crate) struct Yard<'a, 'w, 's> {
    pub commands: &'a mut Commands<'w, 's>,
    pub meshes: &'a mut Assets<Mesh>,
    pub materials: &'a mut Materials<'w>,
}

#[derive(Default)]
pub(crate) struct Grids {
    spawned: BTreeMap<u32, Spawned>,
    ghost: Vec<Instance>,
    /// The tiles that the ghost stands in for.
    displaced: Vec<Id>,
    selected: BTreeSet<Id>,
}

struct Spawned {
    /// The track as its entities show it.
    track: TileTrack,
    /// Made when a kind is first needed.
    kinds: HashMap<u16, Shapes>,
    columns: HashMap<(i32, i32), Vec<Instance>>,
}

impl Spawned {
    fn new(track: &TileTrack) -> Self {
        Self {
            track: TileTrack {
                grid: Grid::default(),
                ..track.clone()
            },
            kinds: default(),
            columns: default(),
        }
    }

    fn shapes(&mut self, tile: u16, yard: &mut Yard) -> &Shapes {
        self.kinds.entry(tile).or_insert_with(|| {
            let mesh = &self.track.set.tile(tile).mesh;
            Shapes::new(&mut [mesh].into_iter(), yard.meshes, yard.materials)
        })
    }

    fn spawn(&mut self, brick: Brick, tag: MeshTag, yard: &mut Yard) -> Instance {
        let place = placement(self.track.floor(brick.cell), brick.turn());
        let mut instance = Instance::new(yard.commands.spawn((place, Visibility::default())).id());
        instance.tag(yard.commands, tag);
        let shapes = self.shapes(brick.tile, yard);
        instance.show(yard.commands, shapes, Some(0));
        instance
    }

    fn follow(&mut self, track: &TileTrack, yard: &mut Yard) {
        let old = std::mem::replace(&mut self.track, track.clone());
        let is_moved = old.origin != track.origin;
        if is_moved {
            self.clear(yard.commands);
        }
        let kept = if is_moved { default() } else { old.grid };
        for (column, row) in kept.differences(&track.grid) {
            for gone in self.columns.remove(&(column, row)).into_iter().flatten() {
                yard.commands.entity(gone.entity).despawn();
            }
            let bricks = track.grid.bricks_at(column, row).enumerate();
            let stack = Vec::from_iter(bricks.map(|(layer, brick)| {
                let instance = self.spawn(brick, PLAIN, yard);
                let identity = Identity(track.id(column, row, layer));
                yard.commands.entity(instance.entity).insert(identity);
                instance
            }));
            self.columns.insert((column, row), stack);
        }
    }

    fn clear(&mut self, commands: &mut Commands) {
        for gone in self.columns.drain().flat_map(|column| column.1) {
            commands.entity(gone.entity).despawn();
        }
    }
}

impl Grids {
    pub fn entity(&self, id: Id) -> Option<Entity> {
        let Id::Tile(grid, column, row, layer) = id else {
            return None;
        };
        let columns = &self.spawned.get(&grid)?.columns;
        let stack = columns.get(&(column.into(), row.into()))?;
        Some(stack.get(usize::from(layer))?.entity)
    }

    /// Runs `change` on a tile's entities, with the shapes of its kind.
    fn change(&mut self, id: Id, change: impl FnOnce(&mut Instance, &Shapes)) -> Option<()> {
        let Id::Tile(grid, column, row, layer) = id else {
            return None;
        };
        let spawned = self.spawned.get_mut(&grid)?;
        let shapes = spawned.kinds.get(&spawned.track.brick(id)?.tile)?;
        let stack = spawned.columns.get_mut(&(column.into(), row.into()))?;
        change(stack.get_mut(usize::from(layer))?, shapes);
        Some(())
    }

    /// Makes the entities match the scene's grids. `afresh` says that the materials are new.
    pub fn follow(&mut self, scene: &Scene, afresh: bool, yard: &mut Yard) {
        self.show_ghost(&Ghost::default(), yard);
        self.spawned.retain(|number, spawned| {
            let has_same_set = |track: &TileTrack| Arc::ptr_eq(&track.set, &spawned.track.set);
            let stays = !afresh && scene.grids.get(number).is_some_and(has_same_set);
            if !stays {
                spawned.clear(yard.commands);
            }
            stays
        });
        for (&number, track) in &scene.grids {
            let spawned = self.spawned.entry(number);
            (spawned.or_insert_with(|| Spawned::new(track))).follow(track, yard);
        }
    }

    pub fn mark(&mut self, selection: &Selection, commands: &mut Commands) {
        let now = BTreeSet::from_iter(selection.range(Id::Tile(0, 0, 0, 0)..).copied());
        for &id in std::mem::take(&mut self.selected).union(&now) {
            let tag = if now.contains(&id) { SELECTED } else { PLAIN };
            self.change(id, |tile, _| tile.tag(commands, tag));
        }
        self.selected = now;
    }

    pub fn show_ghost(&mut self, ghost: &Ghost, yard: &mut Yard) {
        for old in self.ghost.drain(..) {
            yard.commands.entity(old.entity).despawn();
        }
        for id in std::mem::take(&mut self.displaced) {
            self.change(id, |tile, shapes| tile.show(yard.commands, shapes, Some(0)));
        }
        let Some(spawned) = self.spawned.get_mut(&ghost.grid) else {
            return;
        };
        let tagged = |bricks: &[Brick], tag: MeshTag| {
            Vec::from_iter(bricks.iter().map(|&brick| (brick, tag.clone())))
        };
        let all = [
            tagged(&ghost.chosen, GHOST),
            tagged(&ghost.repairs, REPAIR_GHOST),
        ];
        for (brick, tag) in all.concat() {
            if usize::from(brick.tile) < spawned.track.set.tiles.len() {
                self.ghost.push(spawned.spawn(brick, tag, yard));
            }
        }
        let displaced = ghost.displaced.iter();
        let displaced = Vec::from_iter(displaced.filter_map(|&it| spawned.track.id_of(it)));
        for &id in &displaced {
            self.change(id, |tile, shapes| tile.show(yard.commands, shapes, None));
        }
        self.displaced = displaced;
    }
}
