//! Building a map with the mouse.

use std::fs;

use chicane_core::Hidden;
use chicane_drive_plugin::TestDrive;
use chicane_reload::Baking;
use chicane_scene::Kind;
use chicane_tools::Tool;

use crate::support::*;

const CORNERS: [(i32, i32); 4] = [(-90, -60), (90, -60), (90, 70), (-90, 70)];
const FIRST: Id = Id::Piece(0);

impl Editor {
    fn ids(&self, kind: Kind) -> Vec<Id> {
        self.document().content().ids(kind)
    }

    fn vector(&self, id: Id, field: &str) -> DVec3 {
        DVec3::from_slice(&self.field(id, field).to_numbers().unwrap())
    }

    fn number(&self, id: Id, field: &str) -> f64 {
        self.field(id, field).to_numbers().unwrap()[0]
    }

    fn draw_loop(&mut self) -> &mut Self {
        self.keys("D");
        for (x, y) in CORNERS.into_iter().chain([CORNERS[0]]) {
            self.click(point(x, y, 0));
        }
        self
    }

    fn drag(&mut self, from: DVec3, to: DVec3) -> &mut Self {
        self.pull(self.on_screen(from), self.on_screen(to))
            .release()
    }

    /// A box of 20 × 10 × 4, seen from near by.
    fn with_box() -> Self {
        let mut editor = Self::on_empty_map();
        editor.look(point(35, -45, 45), point(10, 5, 0)).keys("V");
        editor.drag(point(0, 0, 0), point(20, 10, 0));
        editor
    }

    /// The middle of a side of the first piece.
    fn side(&self, side: u32) -> DVec3 {
        self.position(Id::Side(0, side))
    }
}

#[test]
fn clicks_draw_a_road_and_closing_it_adds_its_race() {
    let mut editor = Editor::on_empty_map();
    let empty = editor.bytes();
    editor.draw_loop();
    assert_eq!(editor.ids(Kind::Handle).len(), 4);
    for (handle, (x, y)) in (0..).zip(CORNERS) {
        assert_near(
            editor.vector(Id::Handle(0, handle), "position"),
            point(x, y, 0),
            0.1,
        );
    }
    assert_eq!(editor.field(FIRST, "closed"), true.into());
    assert_eq!(
        (editor.scene().routes.len(), editor.selection()),
        (1, vec![FIRST])
    );
    assert_eq!(*editor.get::<Tool>(), Tool::Move);
    editor.until("the checks", |editor| editor.shows("No problems"));

    editor.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(
        editor.bytes(),
        empty,
        "each click after the first was a step"
    );
}

#[test]
fn undo_takes_back_a_point_and_the_road_goes_on_from_its_end() {
    let mut editor = Editor::on_empty_map();
    editor
        .keys("D")
        .click(point(-90, 0, 0))
        .click(point(0, 0, 0))
        .click(point(0, 60, 0));
    editor.keys("Ctrl+Z").click(point(60, 20, 0)).keys("Enter");
    assert_near(
        editor.vector(Id::Handle(0, 2), "position"),
        point(60, 20, 0),
        0.1,
    );
    assert_eq!(editor.selection(), [Id::Handle(0, 2)]);
    editor.keys("D").click(point(90, 70, 0)).keys("Escape");
    assert_eq!(
        (
            editor.ids(Kind::Piece).len(),
            editor.ids(Kind::Handle).len()
        ),
        (1, 4)
    );
}

#[test]
fn a_road_that_starts_and_ends_on_another_forks_and_joins() {
    let mut editor = Editor::on_empty_map();
    editor
        .keys("D")
        .click(point(-120, -40, 0))
        .click(point(120, -40, 0))
        .keys("Escape Escape D");
    editor
        .click(point(-90, -40, 0))
        .click(point(0, 20, 0))
        .click(point(90, -40, 0));
    for field in ["forks_from", "joins"] {
        assert_eq!(editor.field(Id::Piece(1), field), "piece:0".into());
    }
    assert_eq!(*editor.get::<Tool>(), Tool::Move);
}

#[test]
fn handles_shape_a_road_and_its_gates_come_along() {
    let mut editor = Editor::on_empty_map();
    let handle = Id::Handle(0, 1);
    let (steps, from) = (editor.draw_loop().steps().len(), editor.position(handle));
    editor.drag(from, from + point(25, -10, 0));
    assert_near(editor.position(handle), from + point(25, -10, 0), 0.3);
    assert_eq!(editor.steps().len(), steps + 1);
    editor.until("the checks", |editor| editor.shows("No problems"));

    let middle = editor.position(handle);
    editor.look(middle + point(10, -50, 40), middle).keys("Q");
    let edge = editor.position(Id::Edge(0, 3));
    editor.drag(edge, edge + (edge - middle).normalize() * 3.0);
    assert!(editor.number(handle, "width") > 20.5);
    let edge = editor.position(Id::Edge(0, 3));
    editor
        .hold("Shift", true)
        .drag(edge, edge + DVec3::Z * 2.0)
        .hold("Shift", false);
    assert!(editor.number(handle, "bank") > 5.0);
}

#[test]
fn a_box_is_dragged_out_on_the_grid_and_resized_by_its_faces() {
    let mut editor = Editor::with_box();
    assert_eq!(editor.vector(FIRST, "size"), point(20, 10, 4));
    assert_eq!(
        (editor.steps(), editor.selection()),
        (vec!["Add box"], vec![FIRST])
    );
    let (east, top) = (editor.side(1), editor.side(5));
    editor.drag(top, top + DVec3::Z * 5.2);
    let raised = editor.side(1);
    assert_eq!(raised.truncate(), east.truncate());
    editor.drag(raised, raised + DVec3::X * 6.1);
    let bounds = editor.scene().bounds_of(FIRST);
    assert_eq!((bounds.min, bounds.max), (DVec3::ZERO, point(26, 10, 9)));
}

#[test]
fn a_cancelled_drag_leaves_no_piece_and_a_ramp_rises_the_way_of_the_drag() {
    let mut editor = Editor::on_empty_map();
    let empty = editor.bytes();
    editor
        .look(point(35, -45, 45), point(10, 5, 0))
        .act(Action::AddRamp);
    let [from, to] = [point(0, 20, 0), point(8, 0, 0)].map(|end| editor.on_screen(end));
    assert_eq!(editor.pull(from, to).ids(Kind::Piece).len(), 1);
    assert_eq!(editor.keys("Escape").release().bytes(), empty);

    editor.act(Action::AddRamp).pull(from, to).release();
    let highest = editor.scene().sectors[0]
        .positions
        .iter()
        .filter(|at| at.z > 3.9);
    assert!(highest.clone().count() > 0 && highest.into_iter().all(|at| at.y == 0.0));
}

#[test]
fn things_are_copied_grouped_and_placed_again_as_an_assembly() {
    let mut editor = Editor::with_box();
    let beside = editor.on_screen(point(10, -14, 0));
    editor.keys("Escape Ctrl+C").move_to(beside).keys("Ctrl+V");
    assert_eq!(editor.selection(), [Id::Piece(1)]);
    assert_eq!(editor.position(Id::Piece(1)), point(10, -14, 0));

    editor.keys("Ctrl+A Ctrl+G Escape").click(point(3, 2, 4));
    assert_eq!(editor.selection(), [Id::Group(0)]);
    editor.act(Action::SaveAssembly).save_file().settle();
    editor
        .hold("Ctrl", true)
        .click(point(3, 2, 4))
        .hold("Ctrl", false);
    assert_eq!(editor.selection(), [FIRST]);

    editor
        .act(Action::PlaceAssembly)
        .open_file("TEST.assembly.ron")
        .click(point(-15, 10, 0));
    assert_eq!(
        (editor.ids(Kind::Piece).len(), editor.selection()),
        (4, vec![Id::Group(1)])
    );
    assert_eq!(editor.ids(Kind::Material).len(), 1);
    editor.keys("Escape H");
    assert!(
        editor
            .get::<Hidden>()
            .hides_in(editor.scene(), Id::Sector(3))
    );
}

#[test]
fn the_panels_add_props_and_set_materials_and_flags() {
    let mut editor = Editor::with_box();
    editor.keys("Escape").click_words("brick");
    let material = editor.field(FIRST, "material").to_string().parse().unwrap();
    assert_eq!(editor.field(material, "name"), "brick".into());
    let label = editor.place_of("Surface");
    editor
        .click_at(label.center() + Vec2::X * 130.0)
        .click_words("Slick")
        .keys("Escape");
    assert_eq!(editor.field(FIRST, "surface"), "slick".into());

    editor
        .act(Action::AddProp)
        .click_words("cone")
        .click(point(5, 5, 4));
    assert_eq!(editor.selection(), [Id::Entity(0)]);
    assert_near(editor.position(Id::Entity(0)), point(5, 5, 4), 0.1);
    assert_eq!(editor.scene().props.len(), 1);
}

#[test]
fn a_mesh_follows_its_file() {
    let mut editor = Editor::on_empty_map();
    let file = editor.folder.path().join("hill.obj");
    let export = |height: u32| {
        let text = format!("v 0 0 0\nv 10 0 0\nv 0 {height} -10\nf 1 2 3\n");
        fs::write(&file, text).unwrap();
    };
    export(3);
    editor.act(Action::ImportMesh).open_file("hill.obj");
    assert_eq!(editor.field(Id::Model(0), "source"), "hill.obj".into());
    assert_eq!(editor.scene().bounds_of(FIRST).max.z, 3.0);
    editor.settle();
    export(7);
    editor.until("the reload", |editor| {
        editor.scene().bounds_of(FIRST).max.z == 7.0
    });
    assert_eq!(editor.steps(), ["Import hill.obj", "Reload hill.obj"]);
}

#[test]
fn light_is_baked_again_after_a_drag_and_not_during_it() {
    let mut editor = Editor::with_box();
    editor.until("the first bake", |editor| !editor.get::<Baking>().is_due());
    let [from, to] = [0.0, 5.0].map(|rise| editor.on_screen(editor.side(5) + DVec3::Z * rise));
    assert!(editor.pull(from, to).frames(20).get::<Baking>().is_due());
    editor
        .release()
        .until("the bake", |editor| !editor.get::<Baking>().is_due());
}

#[test]
fn a_drive_times_the_route_and_sets_the_authors_time() {
    let mut editor = Editor::on_empty_map();
    editor.draw_loop().act(Action::RunAutopilot);
    let (_, seconds) = editor.get::<TestDrive>().best().unwrap();
    editor.click_words("Set as the author's time");
    let medal = |name| editor.number(Id::Route(0), name);
    assert!((seconds..seconds + 0.011).contains(&medal("author")));
    assert!(medal("author") < medal("gold") && medal("silver") < medal("bronze"));
    assert!(
        editor.act(Action::RunAutopilot).shows("author"),
        "{:?}",
        editor.notices()
    );

    editor.keys("PageUp");
    assert_eq!(
        editor.get::<TestDrive>().best(),
        None,
        "it was driven on another road"
    );
}

#[test]
fn commands_of_the_other_kind_of_document_do_nothing() {
    let mut track = Editor::new();
    assert_eq!(*track.keys("D").get::<Tool>(), Tool::Move);
    track.keys("T").act(Action::NewMap);
    assert!(track.scene().is_map() && track.shows("Materials"));
    assert_eq!(*track.keys("T").get::<Tool>(), Tool::Move);
}
