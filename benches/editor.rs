//! The window's work, each against a baseline in the same run. The whole editor runs with no
//! graphics, so these are CPU times; only the idle test opens a real window.
//!
//! It needs `CHICANE_SAMPLES`, Xvfb and a graphics adapter, and fails if a target is missed.
//! Tracks named on the command line are measured too.

#[allow(dead_code, unused_imports)]
#[path = "../tests/editor/support/mod.rs"]
mod support;
#[path = "editor/tiles.rs"]
mod tiles;

use std::{
    env, fs,
    hint::black_box,
    ops::ControlFlow,
    path::Path,
    process::ExitCode,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    asset::AssetEventSystems, camera::visibility::VisibilitySystems,
    mesh::mark_3d_meshes_as_changed_if_their_assets_changed, prelude::*,
};
use chicane_core::{CurrentScene, EditRequest, EditorSystems};
use chicane_document::{Document, Progress, Template};
use chicane_map::{
    Map, Source,
    source::{Block, Handle, Road, Shape},
};
use chicane_panels::bevy_egui::EguiPostUpdateSet;
use chicane_pod::{Variant, draft};
use chicane_reload::Baking;
use chicane_scene::{Area, Content, Direction, Kind, Level, New, Paint, Ray, Scene};
use support::{Action, DVec3, Desktop, Edit, Editor, Id, View, track, variable};
use tempfile::TempDir;

/// When each stage of the last frame began and ended.
#[derive(Resource)]
struct Marks([Instant; 4]);

fn mark(index: usize) -> impl Fn(ResMut<Marks>) {
    move |mut marks| marks.0[index] = Instant::now()
}

fn open(file: &Path) -> Editor {
    let mut editor = Editor::on_file(file, Arc::new(TempDir::new().unwrap()));
    editor
        .app
        .insert_resource(Marks([Instant::now(); 4]))
        .add_systems(
            Update,
            mark(0)
                .after(EditorSystems::Edit)
                .before(EditorSystems::Apply),
        )
        .add_systems(Update, mark(1).after(EditorSystems::Present))
        .add_systems(
            PostUpdate,
            // After Bevy's own work on the scene, which would otherwise run between the marks.
            mark(2)
                .after(chicane_core::ViewSystems)
                .after(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible)
                .after(AssetEventSystems)
                .after(mark_3d_meshes_as_changed_if_their_assets_changed)
                .before(EguiPostUpdateSet::EndPass),
        )
        .add_systems(PostUpdate, mark(3).after(EguiPostUpdateSet::ProcessOutput));
    editor
}

fn between(editor: &Editor, from: usize, to: usize) -> f64 {
    let Marks(marks) = editor.get();
    (marks[to] - marks[from]).as_secs_f64() * 1e3
}

fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

fn median(runs: usize, run: impl FnMut(usize) -> f64) -> f64 {
    let mut milliseconds: Vec<f64> = (0..runs).map(run).collect();
    milliseconds.sort_by(f64::total_cmp);
    milliseconds[runs / 2]
}

/// A hundred copies of a track, ten by ten.
fn hundredfold(scene: &Scene) -> Vec<u8> {
    let mut copies = draft::Draft {
        pages: vec![draft::Page::default(); scene.pages],
        sectors: Vec::new(),
        props: Vec::new(),
        ..track::draft()
    };
    for copy in 0..100 {
        let offset = DVec3::new(
            f64::from(copy % 10) * 2100.0,
            f64::from(copy / 10) * 1000.0,
            0.0,
        );
        copies
            .props
            .extend(scene.props.iter().map(|prop| draft::Prop {
                position: prop.position + offset,
                ..default()
            }));
        copies
            .lights
            .extend(scene.lights.iter().map(|light| draft::Light {
                position: light.position + offset,
                ..default()
            }));
        for mesh in &scene.sectors {
            let face = |face: &chicane_scene::Face| draft::Face {
                corners: face
                    .vertices()
                    .iter()
                    .map(|&vertex| vertex as usize)
                    .collect(),
                collision: face.collision,
                two_sided: face.two_sided,
                ..track::quad(
                    [0; 4],
                    if let Paint::Texture(page) = face.paint {
                        page as usize
                    } else {
                        0
                    },
                )
            };
            let positions = mesh
                .positions
                .iter()
                .map(|&position| position + offset)
                .collect();
            copies.sectors.push(track::sector(
                positions,
                mesh.faces.iter().map(face).collect(),
            ));
        }
    }
    copies.write(Variant::Bl4).unwrap()
}

#[derive(Default)]
struct Table {
    missed: bool,
}

impl Table {
    fn row(&mut self, work: &str, milliseconds: f64, (baseline, its_name): (f64, &str), most: f64) {
        self.missed |= milliseconds >= most;
        let verdict = if milliseconds < most { "" } else { " MISSED" };
        let ratio = milliseconds / baseline;
        println!(
            "| {work} | {milliseconds:.4} | {its_name}: {baseline:.3} | {ratio:.5} | under {most}{verdict} |"
        );
    }
}

/// From the `Edit` to updated entities and meshes.
fn steps(editor: &mut Editor, table: &mut Table, most: f64) {
    let road = editor.position(Id::Vertex(3, 7));
    let reread = (
        median(5, |_| timed(|| editor.document().content().read_scene())),
        "reading the scene again",
    );
    let drag = |id: Id| {
        move |step: usize| {
            let by = DVec3::Z * (step + 1) as f64 / 64.0;
            EditRequest::Drag(Edit::Move { ids: vec![id], by }.followed())
        }
    };
    let dab = |_| {
        let raise = Edit::Raise {
            area: Area::around(road, 35.0),
            height: 0.05,
        };
        EditRequest::Dab(raise.followed())
    };
    let gestures: [(&str, &dyn Fn(usize) -> EditRequest); 3] = [
        ("Drag a prop", &drag(Id::Prop(0))),
        ("Drag a vertex", &drag(Id::Vertex(3, 7))),
        ("Brush, radius 35", &dab),
    ];
    for (work, request) in gestures {
        let step = median(101, |step| {
            between(editor.send(request(step)).frames(1), 0, 1)
        });
        table.row(work, step, reread, most);
        editor.send(EditRequest::Cancel).frames(1).settle();
    }
}

/// Edits that change the file's length, the checks, and the autopilot.
fn modding(editor: &mut Editor, table: &mut Table) {
    let road = editor.position(Id::Vertex(3, 7));
    let file = fs::read(editor.path()).unwrap();
    let read = || chicane_pod::Track::read(&file, None).unwrap().read_scene();
    let opening = (median(9, |_| timed(read)), "opening the track");
    let point = Id::Point(Direction::Forward, Level::Easy, 5);
    for (work, edit) in [
        (
            "Add a prop",
            Edit::Add {
                what: New::Prop(0),
                at: road,
            },
        ),
        (
            "Remove a light",
            Edit::Remove {
                ids: vec![Id::Light(0)],
            },
        ),
        (
            "Insert a point",
            Edit::Insert {
                after: point,
                at: None,
            },
        ),
        (
            "Subdivide, radius 35",
            Edit::Subdivide {
                area: Area::around(road, 35.0),
                edge: 8.0,
            },
        ),
    ] {
        let step = median(21, |_| {
            let cost = between(editor.send(EditRequest::Once(edit.clone())).frames(1), 0, 1);
            assert_eq!(editor.steps().len(), 1);
            editor.act(Action::Undo).settle();
            cost
        });
        table.row(work, step, opening, 16.0);
    }
    let content = editor.document().content();
    let checking = median(21, |_| {
        timed(|| chicane_check::check(content, editor.scene()))
    });
    table.row("All checks", checking, opening, 50.0);

    let lap =
        || chicane_drive::World::on_grid(editor.scene(), 0)?.run(1, |_| ControlFlow::Continue(()));
    let driven = lap().unwrap().lap_seconds[0] * 1e3;
    table.row(
        "A lap by the autopilot",
        median(5, |_| timed(lap)),
        (driven, "the lap's own time"),
        (driven / 50.0).floor(),
    );
}

fn picks(editor: &Editor, table: &mut Table) {
    let CurrentScene { scene, picker } = editor.get();
    // Each aims slantwise at another sector, so most also pay for building that sector's tree.
    let ray = |index: usize| {
        let direction = DVec3::new(0.6, 0.48, -0.64);
        Ray {
            origin: scene.sectors[index * 37 % scene.sectors.len()]
                .bounds
                .centre()
                - direction * 900.0,
            direction,
        }
    };
    let every_face = |ray: Ray| {
        let faces = scene
            .sectors
            .iter()
            .flat_map(|mesh| mesh.faces.iter().map(move |face| mesh.outline(face)));
        faces
            .flatten()
            .map(|corner| (corner - ray.origin).cross(ray.direction).length_squared())
            .fold(f64::MAX, f64::min)
    };
    let scan = median(5, |index| timed(|| every_face(ray(index))));
    table.row(
        "Pick",
        median(501, |index| {
            timed(|| picker.cast(scene, ray(index), |_| true))
        }),
        (scan, "one pass over the faces"),
        0.2,
    );
}

fn panels(editor: &mut Editor, table: &mut Table) {
    let middle = editor.get::<View>().rect.center();
    editor.keys("Q 7 Home").settle().move_to(middle);
    let frame = (
        median(51, |_| timed(|| editor.app.update())),
        "a whole frame",
    );
    let cost = |editor: &mut Editor| median(101, |_| between(editor.frames(1), 2, 3));
    table.row("Panels", cost(editor), frame, 2.0);

    let (rect, faces) = (
        editor.get::<View>().rect,
        editor
            .scene()
            .sectors
            .iter()
            .map(|mesh| mesh.faces.len())
            .sum::<usize>(),
    );
    let corner = Vec2::new(rect.min.x + 3.0, rect.max.y - 3.0);
    let across = |step: u8| Vec2::new(rect.min.x + f32::from(step) * 6.0, rect.min.y + 3.0);
    let enough = (1..130).find(|&step| {
        editor
            .pull(corner, across(step))
            .release()
            .selection()
            .len()
            >= faces.min(50_000)
    });
    let select = |_| {
        editor
            .keys("Escape")
            .pull(corner, across(enough.unwrap_or(130)));
        timed(|| _ = editor.button(MouseButton::Left, false))
    };
    let selecting = median(9, select);
    table.row(
        &format!(
            "Box selection of {} faces, two whole frames",
            editor.selection().len()
        ),
        selecting,
        frame,
        50.0,
    );
    table.row("Panels with that selection", cost(editor), frame, 2.0);

    editor
        .click_words("Search")
        .type_text("face")
        .keys("Enter")
        .settle();
    table.row(
        &format!("Panels with {faces} rows in the outliner"),
        cost(editor),
        frame,
        2.0,
    );
}

/// The CPU time of a real window that is left alone, against the same window in flight.
fn idle(eight: &Path, table: &mut Table) {
    let mut desktop = Desktop::new();
    fs::copy(eight, desktop.folder.path().join("EIGHT.BL4")).unwrap();
    let process = desktop.open("EIGHT.BL4");
    let spent = || -> f64 {
        let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        status
            .split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() * 10.0)
            .sum()
    };
    let in_five_seconds = || {
        let before = spent();
        thread::sleep(Duration::from_secs(5));
        spent() - before
    };
    desktop.xdotool("key l");
    let flying = in_five_seconds();
    desktop.xdotool("key l mousemove 600 400 click 1 sleep 2");
    table.row(
        "CPU of an idle window in 5 s",
        in_five_seconds(),
        (flying, "in flight"),
        1.0,
    );
}

/// Two hundred circuits of twelve handles, among boxes.
fn ten_thousand_pieces() -> Vec<u8> {
    let mut source = Source::default();
    for number in 0..10_000 {
        let place = DVec3::new(f64::from(number % 100), f64::from(number / 100), 0.0) * 60.0;
        let handle = |step: u32| {
            let (sin, cos) = chicane_scene::sin_cos_degrees(f64::from(step) * 30.0);
            Handle {
                position: place + DVec3::new(cos * 400.0, sin * 250.0, 12.0),
                ..default()
            }
        };
        let road = Road {
            handles: (0..12).map(handle).collect(),
            closed: true,
            ..default()
        };
        let shape = match number % 50 {
            0 => Shape::Road(road),
            _ => Shape::Box(Block {
                position: place,
                ..default()
            }),
        };
        source.add_piece(shape.into());
    }
    let mut map = Map::new(&source).unwrap();
    map.edit(&Edit::AddRoute { road: Id::Piece(0) }, &mut default())
        .unwrap();
    map.encode()
}

/// A handle of a road that has a route, whose gates follow it.
fn road_handle(file: &Path, table: &mut Table) {
    let editor = &mut open(file);
    editor.until("the light", |editor| !editor.get::<Baking>().is_due());
    let content = editor.document().content();
    let (pieces, handle) = (content.ids(Kind::Piece).len(), content.ids(Kind::Handle)[3]);
    let source = Map::of(content).unwrap().source();
    let compiling = median(5, |_| timed(|| Map::new(source).unwrap().read_scene()));
    editor.select([handle]);
    let step = median(101, |step| {
        let edit = Edit::Move {
            ids: vec![handle],
            by: DVec3::X * (step + 1) as f64 / 8.0,
        };
        between(
            editor.send(EditRequest::Drag(edit.followed())).frames(1),
            0,
            1,
        )
    });
    let work = format!("Drag a road's handle among {pieces} pieces");
    table.row(&work, step, (compiling, "compiling the whole map"), 8.0);
}

fn main() -> ExitCode {
    let (eight, folder) = (
        variable("CHICANE_SAMPLES").join("pod/EIGHT.BL4"),
        TempDir::new().unwrap(),
    );
    let large = folder.path().join("100-EIGHTS.BL4");
    fs::write(
        &large,
        hundredfold(
            &Document::open(&eight, &Progress::default())
                .unwrap()
                .content()
                .read_scene(),
        ),
    )
    .unwrap();
    let named = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .map(Into::into);

    let mut table = Table::default();
    for file in [eight.clone(), large].into_iter().chain(named) {
        let mut editor = open(&file);
        let world = editor.app.world_mut();
        let batches = world.query::<&Mesh3d>().iter(world).count();
        println!(
            "\n{}: {} sectors, drawn in {batches} batches\n",
            editor.document().name(),
            editor.scene().sectors.len()
        );
        println!("| Work | ms | Baseline, ms | Ratio | Target, ms |\n|---|---|---|---|---|");
        steps(
            &mut editor,
            &mut table,
            if file == eight { 2.0 } else { 4.0 },
        );
        if file == eight {
            modding(&mut editor, &mut table);
        }
        picks(&editor, &mut table);
        panels(editor.act(Action::SelectNone), &mut table);
    }
    println!();
    let demo = Document::from_template(Template::Demo, "chicane").unwrap();
    for bytes in [demo.content().encode(), ten_thousand_pieces()] {
        let file = folder.path().join("bench.chicane");
        fs::write(&file, bytes).unwrap();
        road_handle(&file, &mut table);
    }
    tiles::largest_sample(&mut table);
    tiles::road_mode(folder.path(), &mut table);
    idle(&eight, &mut table);
    ExitCode::from(u8::from(table.missed))
}
