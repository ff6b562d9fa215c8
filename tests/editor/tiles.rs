//! Building with tiles.

use std::{fs, sync::Arc};

use bevy::prelude::Mesh3d;
use chicane_core::Ghost;
use chicane_document::{Document, Template};
use chicane_persistence::FileRequest;
use chicane_scene::tiles::{Brick, Cell, TileRole, TileTrack};
use chicane_tiles::land::corner_height;
use chicane_tools::{Faults, RoadEnd, Tool};
use tempfile::TempDir;

use crate::support::*;

impl Editor {
    /// On a new tile track, looking north over its start.
    fn on_tiles() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        let file = folder.path().join("TEST.chicane");
        let new = Document::from_template(Template::Tiles, "chicane").unwrap();
        fs::write(&file, new.content().encode()).unwrap();
        let mut editor = Self::on_file(file, folder);
        let start = editor.track().floor(editor.start());
        editor.look(start + point(0, -200, 420), start + point(0, 60, 0));
        editor
    }

    fn track(&self) -> &TileTrack {
        &self.scene().grids[&0]
    }

    fn start(&self) -> Cell {
        self.tiles_named("start")[0].cell
    }

    fn tiles_named(&self, name: &str) -> Vec<Brick> {
        let (track, bricks) = (self.track(), self.track().grid.bricks());
        bricks.filter(|&it| track.tile(it).name == name).collect()
    }

    fn names(&self, bricks: &[Brick]) -> Vec<&str> {
        let names = bricks.iter().map(|&it| &*self.track().tile(it).name);
        names.collect()
    }

    /// The floor of the cell so many columns east and rows north of the start.
    fn beside_start(&self, east: i32, north: i32) -> DVec3 {
        (self.track()).floor(self.start() + Cell::new(east, -north, 0))
    }

    fn point_at(&mut self, east: i32, north: i32) -> &mut Self {
        self.move_to(self.on_screen(self.beside_start(east, north)))
    }

    fn click_cell(&mut self, east: i32, north: i32) -> &mut Self {
        self.click(self.beside_start(east, north))
    }

    fn selected_bricks(&self) -> Vec<Brick> {
        let ids = self.selection().into_iter();
        ids.map(|id| self.track().brick(id).unwrap()).collect()
    }

    fn faults(&self) -> usize {
        self.get::<Faults>().count()
    }
}

#[test]
fn a_new_track_opens_in_road_mode_and_its_palette_lays_tiles() {
    let mut editor = Editor::on_tiles();
    assert_eq!(*editor.get::<Tool>(), Tool::TileRoad);
    let before = editor.bytes();
    editor
        .move_to(editor.place_of("Ramp, up").center())
        .settle();
    let ghost = editor.get::<Ghost>();
    assert_eq!(editor.names(&ghost.chosen), ["ramp"]);
    assert!(!ghost.repairs.is_empty(), "its dead end shows too");
    assert!(editor.bytes() == before, "a ghost is no edit");

    editor.click_words("Ramp, up").settle();
    editor.click_words("Bridge").settle().keys("Enter");
    assert_eq!(editor.tiles_named("bridge").len(), 2);
    assert_eq!(editor.tiles_named("pillar").len(), 2);
    assert_eq!((editor.steps().len(), editor.faults()), (3, 0));
    editor.keys("Backspace Backspace Backspace");
    assert!(editor.bytes() == before);
}

#[test]
fn the_pointer_and_the_arrows_steer_and_a_key_closes_the_circuit() {
    let mut editor = Editor::on_tiles();
    editor.click_cell(0, 3).click_cell(-3, 2).keys("Left Enter");
    let laid = ["Lay straight", "Lay corner, left", "Lay corner, left"];
    assert_eq!(editor.steps(), laid);
    editor.keys("O").settle();
    assert_eq!(editor.get::<RoadEnd>().cursor(), None);
    assert!(
        editor.scene().routes[0]
            .timing
            .as_ref()
            .unwrap()
            .is_circuit()
    );
    editor.until("the checks", |editor| editor.shows("No problems"));
}

#[test]
fn the_cursor_switches_between_the_branches_of_a_fork() {
    let mut editor = Editor::on_tiles();
    let road = editor.get::<RoadEnd>();
    let fork = road
        .offers()
        .iter()
        .position(|it| it.id.starts_with("fork-left"));
    editor.get_mut::<RoadEnd>().chosen = fork.unwrap();
    let heading = |editor: &mut Editor| editor.get::<RoadEnd>().cursor().unwrap().end.side.name();
    assert_eq!(heading(editor.keys("Enter")), "north");
    assert_eq!(heading(editor.keys("J")), "west");
    assert_eq!(heading(editor.keys("Enter")), "west");
    assert_eq!(heading(editor.keys("Backspace")), "west");
}

#[test]
fn backspace_takes_back_a_road_that_was_laid_before_the_file_was_opened() {
    let mut editor = Editor::on_tiles();
    let before = editor.track().grid.clone();
    editor
        .keys("Enter Left Left Enter PageUp Enter Enter Ctrl+S")
        .settle();
    let mut editor = editor.restart();
    editor.keys("Backspace Backspace Backspace Backspace");
    assert!(editor.track().grid == before);
}

#[test]
fn a_brick_goes_anywhere_and_what_it_breaks_is_marked_and_still_saved() {
    let mut editor = Editor::on_tiles();
    let zoom = editor.viewpoint();
    editor.keys("A").settle().click_words("Corner");
    editor.point_at(3, 2).keys("R").scroll(1.0).scroll(1.0);
    assert_eq!(editor.viewpoint(), zoom, "the wheel sets the height");
    let ghost = editor.get::<Ghost>().chosen.clone();
    assert_eq!((ghost[0].cell.height, ghost[0].rotation), (2, 1));

    editor.click_cell(3, 2);
    assert_eq!(editor.tiles_named("corner"), ghost);
    assert!(editor.faults() > 0);
    editor.keys("Ctrl+S").settle();
    let complains =
        |it: &&chicane_core::Notice| it.level == Level::Warning && it.text.contains("boundar");
    assert!(editor.notices().iter().any(|it| complains(&it)));
    assert!(fs::read(editor.path()).unwrap() == editor.bytes());
    assert_eq!(editor.keys("Ctrl+Z").faults(), 0);
}

#[test]
fn a_drag_of_bricks_is_one_step() {
    let mut editor = Editor::on_tiles();
    editor.keys("A");
    let [from, to] = [0, 2].map(|north| editor.on_screen(editor.beside_start(3, north)));
    editor.pull(from, to).release();
    assert_eq!(editor.tiles_named("straight").len(), 3);
    assert_eq!(editor.steps().len(), 1);
}

#[test]
fn boxed_tiles_move_turn_and_are_pasted_and_stay_selected() {
    let mut editor = Editor::on_tiles();
    editor
        .keys("A")
        .click_cell(3, 1)
        .click_cell(3, 2)
        .keys("Escape");
    let corners = [(point(-15, -15, 0), 1), (point(15, 15, 0), 2)];
    let [from, to] =
        corners.map(|(by, north)| editor.on_screen(editor.beside_start(3, north) + by));
    editor.pull(from, to).release();
    let first = editor.tiles_named("straight");
    assert_eq!(editor.selected_bricks(), first);

    editor
        .pull_handle(Handle::Arrow(Axis::X), |at| at + point(75, 0, 0))
        .release();
    let moved = editor.tiles_named("straight");
    assert_eq!(moved[0].cell, first[0].cell + Cell::new(2, 0, 0));
    assert_eq!(editor.selected_bricks(), moved);
    assert_eq!(editor.track().grid.bricks().count(), 900, "no hole is left");
    editor.keys("Left Left R");
    assert_eq!(editor.selected_bricks(), editor.tiles_named("straight"));
    assert_eq!(editor.keys("R R R").selected_bricks(), first);

    editor.keys("Ctrl+C Ctrl+V").point_at(-3, 2);
    assert_eq!(editor.get::<Ghost>().chosen.len(), 2);
    assert_eq!(editor.click_cell(-3, 2).tiles_named("straight").len(), 4);
}

#[test]
fn the_land_rises_and_floods_by_its_corners_but_not_through_the_start() {
    let mut editor = Editor::on_tiles();
    let (start, before) = (editor.start(), editor.bytes());
    editor.keys("U").click_cell(4, 2);
    let corner = (start.column + 4, start.row - 2);
    assert_eq!(corner_height(editor.track(), corner), Some(1));
    editor
        .hold("Shift", true)
        .click_cell(-4, 2)
        .hold("Shift", false);
    assert_eq!((editor.tiles_named("water").len(), editor.faults()), (1, 0));

    editor.click_cell(0, 0);
    assert_eq!(editor.steps(), ["Raise the land", "Flood the land"]);
    assert!(editor.last_notice().to_lowercase().contains("start"));
    assert!(editor.keys("Ctrl+Z Ctrl+Z").bytes() == before);
}

#[test]
fn the_grid_is_resized_from_its_dialog() {
    let mut editor = Editor::on_tiles();
    let start = editor.beside_start(0, 0);
    editor.click_words("Resize…").settle();
    let west = editor.place_of("West");
    editor.click_at(Vec2::new(west.min.x + 75.0, west.center().y));
    editor.type_text("3").keys("Enter").click_words("Resize");
    assert_eq!(editor.track().grid.columns(), 33);
    assert_eq!(editor.beside_start(0, 0), start);
}

#[test]
fn tiles_of_a_kind_share_their_meshes() {
    let mut editor = Editor::on_tiles();
    let world = editor.keys("Escape").app.world_mut();
    let mut meshes = Vec::from_iter(world.query::<&Mesh3d>().iter(world).map(|it| it.id()));
    assert!(meshes.len() > 900);
    meshes.sort_unstable();
    meshes.dedup();
    assert!(meshes.len() < 40, "{} meshes", meshes.len());
}

#[test]
fn a_saved_tile_set_is_followed_and_a_broken_one_leaves_the_map_alone() {
    let mut editor = Editor::on_tiles();
    editor.act(Action::SaveTileSet).save_file().settle();
    let file = editor.folder.path().join("TEST-tiles.ron");
    editor
        .until("the file", |_| file.exists())
        .settle()
        .frames(5)
        .settle();
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace("\"Straight\"", "\"Boulevard\"")).unwrap();
    editor.until("the new title", |editor| editor.shows("Boulevard"));

    let bytes = editor.bytes();
    fs::write(&file, &text[..text.len() / 2]).unwrap();
    editor.until("a warning", |editor| {
        (editor.notices().iter()).any(|it| it.text.contains("keeps the tile set"))
    });
    assert!(editor.bytes() == bytes);
}

#[test]
fn dragging_a_field_in_the_inspector_keeps_hold_of_the_same_tile() {
    let mut editor = Editor::on_tiles();
    editor
        .keys("A")
        .click_cell(3, 1)
        .keys("Escape")
        .click_cell(3, 1)
        .settle();
    let first = editor.tiles_named("straight")[0];
    let column = editor.place_of(&first.cell.column.to_string()).center();
    editor.pull(column, column + Vec2::X * 20.0);
    editor.move_to(column + Vec2::X * 30.0).release();
    let moved = editor.tiles_named("straight");
    assert!(moved[0].cell.column > first.cell.column + 1);
    assert_eq!(editor.selected_bricks(), moved);
    assert_eq!((moved.len(), editor.steps().len()), (1, 2));
}

#[test]
fn an_unfinished_road_is_driven_and_road_mode_then_goes_on() {
    let mut editor = Editor::on_tiles();
    editor.keys("Enter Enter Shift+F5").frames(3);
    assert!(editor.shows("This road has no finish yet"));
    assert_eq!(*editor.get::<Ghost>(), Ghost::default());
    editor.keys("Escape").settle();
    assert_eq!(*editor.get::<Tool>(), Tool::TileRoad);
    assert_eq!(*editor.keys("Escape").get::<Tool>(), Tool::Move);
}

#[test]
#[ignore = "needs the samples"]
fn a_track_of_ultimate_stunts_is_mended_in_road_mode_with_a_chosen_data_folder() {
    let (folder, data) = (
        TempDir::new().unwrap(),
        variable("CHICANE_SAMPLES").join("ultimate-stunts"),
    );
    let file = folder.path().join("corners.track");
    fs::write(&file, fs::read(data.join("tracks/corners.track")).unwrap()).unwrap();
    let mut editor = Editor::on_file(&file, Arc::new(folder));
    let is_missing = |it: &Editor| {
        it.track()
            .set
            .tiles
            .iter()
            .any(|it| it.role == TileRole::Missing)
    };
    assert!(is_missing(&editor));
    editor.send(FileRequest::ChooseData(data));
    editor
        .until("the tiles", |editor| !is_missing(editor))
        .settle();

    let (before, straight) = (
        editor.track().grid.clone(),
        editor.tiles_named("roadhoriz")[0],
    );
    let id = editor.track().id_of(straight).unwrap();
    editor.select([id]).keys("Delete M").settle();
    assert!(editor.get::<RoadEnd>().cursor().is_some());
    editor.keys("Enter").settle();
    assert_eq!(editor.get::<RoadEnd>().cursor(), None);
    assert!(editor.track().grid.differences(&before).count() <= 1);
}

#[test]
fn a_pasted_pond_lies_as_deep_as_the_one_that_was_copied() {
    let mut editor = Editor::on_tiles();
    editor
        .keys("U")
        .hold("Shift", true)
        .click_cell(4, 2)
        .hold("Shift", false);
    let track = editor.keys("Escape").track();
    let pond = track.grid.bricks().filter(|it| it.cell.height < 0);
    let ids = Vec::from_iter(pond.filter_map(|it| track.id_of(it)));
    editor.select(ids).keys("Ctrl+C Ctrl+V").click_cell(-4, 2);
    let depths = editor
        .tiles_named("water")
        .into_iter()
        .map(|it| it.cell.height);
    assert_eq!((Vec::from_iter(depths), editor.faults()), (vec![-1, -1], 0));
}
