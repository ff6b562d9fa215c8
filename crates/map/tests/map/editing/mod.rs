//! Reading and editing maps, through `Content`.

mod assemblies;
mod brushes;
mod fields;
mod hashes;
mod land;
mod meshes;
mod random;
mod reading;
mod road_mode;
mod roads;
mod things;
mod tile_sets;
mod tiles;

use std::collections::BTreeMap;

use chicane_map::{
    Map,
    source::{Entity, Road},
};
use chicane_scene::{Asset, Changes, Content, DVec3, Edit, Id, Scene, Texture, Value};

fn at(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

fn bytes(map: &Map) -> BTreeMap<String, Vec<u8>> {
    let buffers = map.buffers().into_iter();
    buffers.map(|it| (it.0.into(), it.1.into())).collect()
}

/// The same map with nothing remembered.
fn reread(map: &Map) -> Map {
    Map::from_buffers(bytes(map).into_iter().map(|it| (it.0, it.1.into()))).unwrap()
}

fn picture(name: &str, shade: u8) -> Asset {
    let mut texture = Texture::default();
    (texture.width, texture.height, texture.rgba) = (1, 1, vec![shade, 0, 0, 255]);
    Asset::new(name, texture.to_png().unwrap())
}

/// A map with its scene. Every edit is held to the rules that all edits keep.
struct Editor {
    map: Map,
    scene: Scene,
}

impl Editor {
    fn new() -> Self {
        Self::of(Map::default())
    }

    fn of(map: Map) -> Self {
        let scene = map.read_scene();
        Self { map, scene }
    }

    /// A closed road, `piece:0`, with `route:0` along it.
    fn circuit() -> Self {
        let mut editor = Self::new();
        let points = "0,0,0, 150,0,0, 300,0,0, 300,160,0, 150,160,0, 0,160,0";
        let road = editor.create(
            "road",
            DVec3::ZERO,
            &[("points", points), ("closed", "yes")],
        );
        editor.edit(Edit::AddRoute { road });
        editor
    }

    fn attempt(&mut self, edit: &Edit) -> Result<Changes, String> {
        let (before, mut changes) = (bytes(&self.map), Changes::default());
        let made = self.map.edit(edit, &mut changes);
        let old = self.scene.clone();
        let told = self.map.refresh(&mut self.scene, changes.clone());
        let fresh = reread(&self.map);
        assert!(self.scene == fresh.read_scene(), "stale after {edit:?}");
        assert_eq!(self.map.hash(), fresh.hash(), "{edit:?}");
        for (route, shown) in fresh.source().routes.values().zip(&self.scene.routes) {
            let line = chicane_map::compile::line::of(fresh.source(), route);
            assert!(line.unwrap_or_default().points == shown.line, "{edit:?}");
        }
        let differing = Changes::between(&old, &self.scene);
        assert!(told.sectors.is_superset(&differing.sectors), "{edit:?}");
        assert!(told.grids.is_superset(&differing.grids), "{edit:?}");
        assert!(told.terrains.is_superset(&differing.terrains), "{edit:?}");
        assert!(told.markers.is_superset(&differing.markers), "{edit:?}");

        let (mut undone, mut scene) = (self.map.clone(), self.scene.clone());
        if let Ok(patch) = &made {
            let back = undone.apply(&patch.reversed()).unwrap();
            undone.refresh(&mut scene, back);
            if edit.steps().is_none() {
                assert_eq!(undone.clone().apply(patch).unwrap(), changes, "{edit:?}");
            }
        }
        assert!(bytes(&undone) == before, "not undone: {edit:?}");
        assert!(scene == old, "stale after undoing {edit:?}");
        made.map(|_| changes).map_err(|error| error.to_string())
    }

    fn edit(&mut self, edit: Edit) -> Changes {
        self.attempt(&edit).unwrap()
    }

    #[track_caller]
    fn refuses(&mut self, edit: Edit, words: &str) {
        let refusal = self.attempt(&edit).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }

    /// Returns the new thing, rather than what was brought in for it.
    fn create(&mut self, sort: &str, at: DVec3, fields: &[(&str, &str)]) -> Id {
        let fields = fields.iter().map(|it| (it.0, it.1.into()));
        let new = self.edit(Edit::create(sort, at, fields)).inserted();
        let mut new = new.into_iter().filter(|&id| self.map.sort(id) == sort);
        new.next().unwrap()
    }

    fn set(&mut self, id: Id, field: &str, value: impl Into<Value>) -> Changes {
        self.edit(Edit::set([id], field, value))
    }

    fn shift(&mut self, ids: &[Id], by: DVec3) -> Changes {
        let ids = ids.to_vec();
        self.edit(Edit::Move { ids, by }.followed())
    }

    fn remove(&mut self, ids: &[Id]) -> Changes {
        self.edit(Edit::Remove { ids: ids.to_vec() })
    }

    fn get(&self, id: Id, field: &str) -> String {
        self.map.get(id, field).unwrap().to_string()
    }

    fn link(&self, id: Id, field: &str) -> Id {
        self.get(id, field).parse().unwrap()
    }

    fn road(&self, number: u32) -> &Road {
        self.map.source().pieces[&number].road().unwrap()
    }

    fn entity(&self, id: Id) -> &Entity {
        &self.map.source().entities[&id.index().unwrap()]
    }

    fn files(&self) -> Vec<&str> {
        self.map.source().files.keys().map(|it| &**it).collect()
    }
}
