//! A real window, a real mouse and real keys.

use std::{fs, path::Path, process::Command, thread, time::Duration};

use chicane_camera::Bookmark;
use chicane_core::colours;
use chicane_document::{Document, Progress};
use chicane_scene::{Picker, Ray, Scene};
use image::RgbImage;
use serde_json::Value as Json;

use crate::support::*;

fn ubipod(file: &Path) -> Json {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/oracle/read_track.py");
    let output = Command::new(variable("CHICANE_PYTHON"))
        .arg(script)
        .arg(file)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// How far ubipod says that the first sign has moved, and the most that the ground has risen.
fn changes(before: &Json, file: &Path) -> (DVec3, f64) {
    let vector = |json: &Json| serde_json::from_value::<DVec3>(json.clone()).unwrap();
    let sign = |track: &Json| {
        vector(&track["environment_file"]["global_list"]["decorations"][0]["position"])
    };
    let vertices = |track: &Json| -> Vec<DVec3> {
        let sectors = track["route_file"]["sectors"].as_array().unwrap();
        sectors
            .iter()
            .flat_map(|sector| sector["object"]["positions"].as_array().unwrap())
            .map(vector)
            .collect()
    };
    let after = ubipod(file);
    let rise = vertices(&after)
        .into_iter()
        .zip(vertices(before))
        .map(|(new, old)| new.z - old.z);
    (sign(&after) - sign(before), rise.fold(0.0, f64::max))
}

/// The pixels of the 3D view in the default layout, clear of its corner controls.
fn view(picture: &RgbImage) -> impl Iterator<Item = (u32, u32, [u8; 3])> {
    (160..460).flat_map(move |y| (230..990).map(move |x| (x, y, picture.get_pixel(x, y).0)))
}

fn share(picture: &RgbImage, wanted: impl Fn([u32; 3]) -> bool) -> f64 {
    view(picture)
        .filter(|pixel| wanted(pixel.2.map(u32::from)))
        .count() as f64
        / view(picture).count() as f64
}

fn set_bookmark(home: &Path, file: &Path, viewpoint: Viewpoint) {
    let list = ron::to_string(
        &[Bookmark {
            name: "Tunnel".into(),
            viewpoint,
        }]
        .as_slice(),
    )
    .unwrap();
    fs::create_dir_all(home).unwrap();
    fs::write(
        home.join("bookmarks.ron"),
        format!("(version: 1, data: {{{file:?}: {list}}})"),
    )
    .unwrap();
}

/// Asks the editor where its camera is, by adding a bookmark.
fn eye(desktop: &Desktop, home: &Path) -> DVec3 {
    let read = || fs::read_to_string(home.join("bookmarks.ron")).unwrap();
    let before = read();
    desktop.xdotool("key ctrl+b");
    let text = wait_for("the bookmark", || {
        Some(read()).filter(|text| *text != before)
    });
    let mut last = ron::Deserializer::from_str(text.rsplit("viewpoint:").next().unwrap()).unwrap();
    <Viewpoint as serde::Deserialize>::deserialize(&mut last)
        .unwrap()
        .eye()
}

fn is_roofed(scene: &Scene, eye: DVec3) -> bool {
    let near = |direction| {
        Picker::new(scene)
            .cast(
                scene,
                Ray {
                    origin: eye,
                    direction,
                },
                |hit| hit.distance < 10.0,
            )
            .is_some()
    };
    near(DVec3::Z) && near(DVec3::NEG_Z)
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, a graphics adapter, the samples and ubipod"]
fn eight_is_edited_with_the_mouse_saved_and_then_changed_from_the_command_line() {
    let mut desktop = Desktop::new();
    let (file, home) = (
        desktop.folder.path().join("EIGHT.BL4"),
        desktop.folder.path().join("home"),
    );
    fs::write(
        &file,
        fs::read(variable("CHICANE_SAMPLES").join("pod/EIGHT.BL4")).unwrap(),
    )
    .unwrap();
    let (before, scene) = (
        ubipod(&file),
        Document::open(&file, &Progress::default())
            .unwrap()
            .content()
            .read_scene(),
    );
    // The tunnel starts three fifths of the way round.
    let line = |index: usize| scene.routes[0].line[index] + DVec3::Z * 4.0;
    set_bookmark(&home, &file, Viewpoint::looking(line(107), line(111)));
    desktop.open("EIGHT.BL4");
    let save = |desktop: &Desktop| {
        desktop.wait_for_title("*EIGHT.BL4 - Chicane");
        desktop.xdotool("key ctrl+s");
        desktop.wait_for_title("EIGHT.BL4 - Chicane");
    };

    // Find the first sign, and pull the gizmo's blue arrow up.
    desktop.xdotool("mousemove 80 102 click 1 sleep 0.5 type prop:0");
    desktop.xdotool("key Return");
    let blue = bevy::color::ColorToPacked::to_u8_array_no_alpha(colours::AXES[2]);
    let (x, y, _) = wait_for("the gizmo", || {
        view(&desktop.still_screenshot()).find(|pixel| pixel.2 == blue)
    });
    desktop.xdotool(&format!(
        "mousemove {x} {} mousedown 1 mousemove {x} {} mousemove {x} {} mouseup 1",
        y + 8,
        y - 20,
        y - 50
    ));

    // Raise the road, and take that back.
    desktop.xdotool("key g b mousemove 610 400");
    let flat = desktop.still_screenshot();
    desktop.xdotool("mousedown 1 sleep 1.5 mouseup 1");
    let raised = desktop.still_screenshot();
    assert!(!view(&raised).eq(view(&flat)));
    desktop.xdotool("key ctrl+z");
    wait_for("the undo", || {
        view(&desktop.screenshot()).eq(view(&flat)).then_some(())
    });
    desktop.xdotool("key ctrl+shift+z");
    wait_for("the redo", || {
        view(&desktop.screenshot()).eq(view(&raised)).then_some(())
    });

    // Fly into the tunnel, a little at a time.
    desktop.xdotool("key q period");
    assert!(!is_roofed(&scene, eye(&desktop, &home)));
    desktop.still_screenshot();
    wait_for("the tunnel", || {
        desktop.xdotool("mousedown 3 sleep 0.2 keydown w sleep 0.25 keyup w mouseup 3");
        is_roofed(&scene, eye(&desktop, &home)).then_some(())
    });
    let is_red = |[red, green, _]: [u32; 3]| red > 2 * green + 10;
    let inside = desktop.still_screenshot();
    assert!(
        share(&inside, |[red, _, blue]| blue > 2 * red) > 0.25,
        "the blue roof is all around"
    );
    assert!(share(&inside, is_red) < 0.15);

    save(&desktop);
    let (moved, rise) = changes(&before, &file);
    assert!(
        moved.x == 0.0 && moved.y == 0.0 && moved.z > 0.5,
        "the sign moved by {moved}"
    );
    assert!(rise > 0.3, "the road rose by {rise}");

    // Page 1 is red.
    desktop.chicane("edit EIGHT.BL4 --set sector:24,sector:25,sector:26 page 1 --out EIGHT.BL4");
    wait_for("the red tunnel", || {
        (share(&desktop.screenshot(), is_red) > 0.4).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter"]
fn an_editor_killed_in_mid_work_gives_back_every_finished_edit() {
    let mut desktop = Desktop::new();
    let read = |desktop: &Desktop, name: &str| fs::read(desktop.folder.path().join(name)).unwrap();
    fs::write(desktop.folder.path().join("TEST.BL4"), track::bytes()).unwrap();
    desktop.chicane("edit TEST.BL4 --move-prop 1 0 0 2 --turn-prop 1 90 --move-prop 1 0 12.5 0 --out WANTED.BL4");
    desktop.open("TEST.BL4");
    desktop.xdotool("mousemove 80 102 click 1 sleep 0.5 type prop:1");
    desktop.xdotool("key Return");
    desktop.still_screenshot();
    desktop.xdotool("key Prior Prior Prior ctrl+z r y 1 2 period 5 Return");
    // This move is never finished.
    desktop.xdotool("key x 7");
    desktop.still_screenshot();
    thread::sleep(Duration::from_secs(1));
    desktop.kill();
    assert!(read(&desktop, "TEST.BL4") == track::bytes());

    desktop.open("TEST.BL4");
    desktop.xdotool("key Return");
    desktop.wait_for_title("*TEST.BL4 - Chicane");
    desktop.xdotool("key ctrl+s");
    desktop.wait_for_title("TEST.BL4 - Chicane");
    assert!(read(&desktop, "TEST.BL4") == read(&desktop, "WANTED.BL4"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, a graphics adapter and ubipod"]
fn a_closed_road_is_drawn_in_an_empty_map_driven_and_exported() {
    let mut desktop = Desktop::new();
    desktop.chicane("new loop.chicane --template empty");
    desktop.open("loop.chicane");
    let empty = desktop.screenshot();
    desktop.xdotool("mousemove 600 300 key d");
    for place in [
        "430 440", "780 440", "760 250", "600 310", "460 250", "430 440",
    ] {
        desktop.xdotool(&format!("mousemove {place} sleep 0.3 click 1 sleep 0.3"));
    }
    let drawn = desktop.still_screenshot();
    let changed = view(&drawn)
        .zip(view(&empty))
        .filter(|(new, old)| new != old);
    assert!(changed.count() > 10_000, "the road shows");

    desktop.xdotool("key shift+F5 keydown Up");
    let is_orange =
        |[red, green, blue]: [u32; 3]| red > 150 && red > green + 40 && green > blue + 40;
    let started = wait_for("the car", || {
        Some(desktop.screenshot()).filter(|it| share(it, is_orange) > 0.002)
    });
    wait_for("the car to move", || {
        let now = desktop.screenshot();
        let moved = view(&now)
            .zip(view(&started))
            .filter(|(new, old)| new != old);
        (moved.count() > 50_000).then_some(())
    });
    desktop.xdotool("keyup Up key Escape sleep 0.5 key ctrl+s");
    desktop.wait_for_title("loop.chicane - Chicane");
    desktop.xdotool("key ctrl+e");
    desktop.still_screenshot();
    desktop.xdotool("key Return");
    let track = desktop.folder.path().join("loop.BL4");
    wait_for("the export", || track.exists().then_some(()));

    for file in ["loop.chicane", "loop.BL4"] {
        for command in ["check", "drive", "drive --reverse"] {
            desktop.chicane(&format!("{command} {file}"));
        }
    }
    assert!(
        ubipod(&track)["route_file"]["sectors"]
            .as_array()
            .unwrap()
            .len()
            > 3
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, a graphics adapter and ubipod"]
fn a_figure_of_eight_with_a_viaduct_is_laid_in_road_mode_closed_and_exported() {
    let mut desktop = Desktop::new();
    desktop.chicane("new eight.chicane --template tiles");
    desktop.open("eight.chicane");
    let empty = desktop.screenshot();
    // North, three times to the left, up a ramp, over the first road, and down again.
    let keys = "Return Return Return Return Left Return Return Left Return Return Left Return \
                Prior Return Return Next Return";
    for key in keys.split(' ') {
        desktop.xdotool(&format!("key {key} sleep 0.2"));
    }
    desktop.xdotool("key o");
    let built = desktop.still_screenshot();
    let changed = view(&built)
        .zip(view(&empty))
        .filter(|(new, old)| new != old);
    assert!(changed.count() > 10_000, "the road shows");
    desktop.xdotool("key ctrl+s");
    desktop.wait_for_title("eight.chicane - Chicane");
    desktop.xdotool("key ctrl+e");
    desktop.still_screenshot();
    desktop.xdotool("key Return");
    let compiled = desktop.folder.path().join("eight.BL4");
    wait_for("the export", || compiled.exists().then_some(()));

    let map = Document::open(&compiled.with_extension("chicane"), &Progress::default());
    let scene = map.unwrap().content().read_scene();
    let track = &scene.grids[&0];
    let count = |kind: &str| {
        (track
            .grid
            .bricks()
            .filter(|&it| track.tile(it).kind == kind))
        .count()
    };
    assert_eq!([count("viaduct"), count("dead-end")], [1, 0]);
    assert_eq!(chicane_tiles::faults(track), []);
    for file in ["eight.chicane", "eight.BL4"] {
        for command in ["check", "drive", "drive --reverse"] {
            desktop.chicane(&format!("{command} {file}"));
        }
    }
    assert!(
        ubipod(&compiled)["route_file"]["sectors"]
            .as_array()
            .unwrap()
            .len()
            > 3
    );
}
