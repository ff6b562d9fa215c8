//! The generator, and working on the land that it makes.

use std::{fs, sync::Arc};

use bevy::{math::DVec2, prelude::*};
use chicane_core::{Hover, ViewOptions};
use chicane_demo::World;
use chicane_document::Document;
use chicane_map::Map;
use chicane_scene::Terrain;
use chicane_scene_plugin::Entities;
use chicane_terrain::Profile;
use tempfile::TempDir;

use crate::support::*;

impl Editor {
    /// On a small world, looking down on its highest ground.
    fn on_world() -> (Self, DVec3) {
        let mut world = World::default();
        (world.profile, world.seed) = (Profile::preset("tiny").unwrap(), 7);
        let folder = Arc::new(TempDir::new().unwrap());
        let file = folder.path().join("TEST.chicane");
        let made = Document::from_map(world.map(|_| ()).unwrap(), "TEST".into());
        fs::write(&file, made.content().encode()).unwrap();
        let mut editor = Self::on_file(file, folder);
        let places = (0..256).map(|it| DVec2::new(f64::from(it % 16), f64::from(it / 16)) * 32.0);
        let places = places.filter_map(|at| Some(at.extend(editor.land().height(at)?)));
        let top = places.max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
        editor.look(top + point(0, -30, 120), top);
        (editor, top)
    }

    fn land(&self) -> &Terrain {
        &self.scene().terrains[&0]
    }

    fn chunks(&self) -> usize {
        self.get::<Entities>().chunk_count()
    }

    fn meshes(&mut self) -> Vec<Entity> {
        let mut meshes = self
            .app
            .world_mut()
            .query_filtered::<Entity, With<Mesh3d>>();
        meshes.iter(self.app.world()).collect()
    }

    fn world(&self) -> Option<World> {
        World::of(Map::of(self.document().content())?)
    }

    fn wait_for_words(&mut self, words: &str) -> &mut Self {
        self.until(words, |editor| editor.shows(words))
    }
}

#[test]
fn the_generator_follows_its_controls_pins_the_crater_and_builds_a_map() {
    let mut editor = Editor::new();
    editor
        .act(Action::GenerateWorld)
        .click_words("Huge")
        .click_words("Small");
    editor.wait_for_words("A lap of");
    let crater = editor.place_of("Crater").center() - Vec2::Y * 19.0;
    editor
        .pull(crater, crater + Vec2::new(-60.0, 20.0))
        .release();
    editor
        .wait_for_words("Unpin all")
        .wait_for_words("A lap of");
    editor.click_words("Build it as a new map");
    editor
        .until("the world", |editor| editor.world().is_some())
        .settle();

    let world = editor.world().unwrap();
    assert_eq!(world.profile.size, 1024);
    let mut unpinned = world.clone();
    unpinned.pins.crater = None;
    let moved = world.pins.crater.unwrap() - unpinned.land().unwrap().crater().position;
    assert!(moved.x < -80.0 && moved.y < -20.0, "{moved}");
    assert!(editor.document().is_modified(), "closing it asks first");
    assert!(editor.chunks() > 10 && editor.scene().routes.len() == 1);
}

#[test]
fn the_generator_starts_from_the_open_land_and_refuses_what_is_all_sea() {
    let (mut editor, _) = Editor::on_world();
    editor.act(Action::GenerateWorld).wait_for_words("A lap of");
    let sea = editor.place_of("Sea").center();
    assert!(editor.shows("Tiny"));
    let slider = Vec2::new(editor.place_of("0.20").min.x - 20.0, sea.y);
    editor.click_at(slider).wait_for_words("It is all sea");
    editor.click_words("Build it as a new map").settle();
    assert!(editor.shows("It is all sea") && !editor.document().is_modified());
}

#[test]
fn chunks_load_within_the_radius() {
    let (mut editor, top) = Editor::on_world();
    editor.look(top + point(0, -10, 10), top);
    let (all, meshes) = (editor.chunks(), editor.meshes().len());
    for (radius, fewer) in [(200.0, true), (6000.0, false)] {
        editor.get_mut::<ViewOptions>().land_radius_metres = Some(radius);
        editor.frames(2).settle();
        let now = editor.chunks();
        assert_eq!(now < all, fewer, "{now} of {all}");
    }
    assert_eq!((editor.chunks(), editor.meshes().len()), (all, meshes));
}

#[test]
fn the_brush_raises_land_in_one_stroke_and_only_near_chunks_are_meshed_again() {
    let (mut editor, top) = Editor::on_world();
    let (bytes, before) = (editor.bytes(), editor.meshes());
    editor.act(Action::RaiseBrush);
    editor.press_at(editor.on_screen(top));
    editor.frames(20).release().settle();
    assert!(editor.land().height(top.truncate()).unwrap() > top.z + 4.0);
    assert_eq!(editor.steps(), ["Raise the ground"]);
    assert_eq!(editor.field(Id::Piece(0), "strokes"), 1.into());
    let after = editor.meshes();
    let gone = before.iter().filter(|it| !after.contains(it)).count();
    assert!(
        0 < gone && gone < before.len() / 2,
        "{gone} of {}",
        before.len()
    );
    assert!(editor.keys("Ctrl+Z").bytes() == bytes);
}

#[test]
fn land_is_picked_but_selected_only_with_ctrl() {
    let (mut editor, top) = Editor::on_world();
    editor.click(top);
    assert_near(editor.get::<Hover>().hit.unwrap().point, top, 0.5);
    assert_eq!(editor.selection(), []);
    editor.hold("Ctrl", true).click(top).hold("Ctrl", false);
    assert_eq!(editor.selection(), [Id::Piece(0)]);
    assert!(editor.frames(2).shows("Seed"));
}

#[test]
fn a_grid_lies_clear_of_the_land_and_an_imported_mesh_is_selected() {
    let (mut editor, top) = Editor::on_world();
    editor.act(Action::AddGrid).click(top).settle();
    let (&number, track) = editor.scene().grids.first_key_value().unwrap();
    let start = track.floor(chicane_scene::tiles::Cell::new(2, 2, 0));
    assert_eq!(
        (track.grid.columns(), editor.selection()),
        (5, vec![Id::Piece(number)])
    );
    assert!(start.z >= top.z && start.truncate().distance(top.truncate()) < 5.0);

    let path = editor.folder.path().join("shard.obj");
    fs::write(&path, "v 0 0 0\nv 4 0 0\nv 0 0 -4\nf 1 2 3\n").unwrap();
    editor
        .send(chicane_persistence::FileRequest::ImportMesh(path))
        .frames(1)
        .settle()
        .frames(2);
    assert_eq!(editor.selection(), [Id::Piece(number + 1)]);
}
