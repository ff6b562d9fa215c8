//! What `chicane render` draws. The window uses the same meshes and shaders.

use std::{
    fs,
    process::{Command, Output},
};

use chicane_pod::{
    Variant,
    draft::{Draft, Face, Paint, Sector},
};
use image::RgbImage;
use tempfile::TempDir;

use crate::support::{
    track::{page, quad, sector},
    *,
};

const RED: [u8; 3] = [248, 0, 0];
const GREEN: [u8; 3] = [0, 252, 0];
const BLUE: [u8; 3] = [0, 0, 248];
const BLACK: [u8; 3] = [0; 3];

fn run(folder: &TempDir, arguments: &str, environment: &[(&str, &str)]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("CHICANE_HOME", folder.path());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .envs(environment.iter().copied())
        .output()
        .unwrap()
}

/// Looks along +y from (2000, 1980, 10), where a square of side 20 at y = 2000 just fills the picture.
fn render(draft: &Draft, variant: Variant, options: &str) -> RgbImage {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("track"), draft.write(variant).unwrap()).unwrap();
    let output = run(
        &folder,
        &format!(
            "render track --out a.png --size 200x200 --eye 2000 1980 10 --look 2000 2000 10 {options}"
        ),
        &[],
    );
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    image::open(folder.path().join("a.png")).unwrap().into()
}

/// An upright square that faces the camera.
fn wall(y: f64, face: Face) -> Sector {
    sector(
        vec![
            point(1990, y, 0),
            point(2010, y, 0),
            point(2010, y, 20),
            point(1990, y, 20),
        ],
        vec![face],
    )
}

/// The page has red, green, blue and black quarters, in reading order.
fn draft(sectors: Vec<Sector>) -> Draft {
    let quarters = page(|column, row| [RED, GREEN, BLUE, BLACK][row / 128 * 2 + column / 128]);
    Draft {
        pages: vec![quarters],
        sectors,
        ..Draft::default()
    }
}

fn plain(colour: [u8; 3]) -> Face {
    Face {
        paint: Paint::Colour(colour),
        ..quad([0, 1, 2, 3], 0)
    }
}

#[track_caller]
fn assert_quarters(picture: &RgbImage, expected: [[u8; 3]; 4]) {
    let found =
        [(50, 50), (150, 50), (50, 150), (150, 150)].map(|(x, y)| picture.get_pixel(x, y).0);
    let near = found
        .as_flattened()
        .iter()
        .zip(expected.as_flattened())
        .all(|(a, b)| a.abs_diff(*b) <= 10);
    assert!(near, "{found:?} is not {expected:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn z_is_up_and_textures_are_not_flipped_with_a_palette_or_without() {
    let draft = draft(vec![wall(2000.0, quad([0, 1, 2, 3], 0))]);
    assert_quarters(&render(&draft, Variant::Bl4, ""), [RED, GREEN, BLUE, BLACK]);
    assert_quarters(&render(&draft, Variant::Bl3, ""), [RED, GREEN, BLUE, BLACK]);
    let cut = render(&draft, Variant::Bl4, "--cut 10");
    assert!(
        cut.get_pixel(50, 50).0[0] < 200 && cut.get_pixel(50, 150).0[0] < 10,
        "the upper half is cut away"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn black_is_see_through_only_where_flagged_and_close_faces_do_not_fight() {
    let fence = Face {
        see_through: true,
        ..quad([0, 1, 2, 3], 0)
    };
    let picture = render(
        &draft(vec![
            wall(2000.0, fence),
            wall(2000.01, plain([200, 150, 50])),
        ]),
        Variant::Bl4,
        "",
    );
    assert_quarters(&picture, [RED, GREEN, BLUE, [200, 150, 50]]);
    assert!((10..90).all(|at| picture.get_pixel(at, at) == picture.get_pixel(50, 50)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn backs_show_only_on_two_sided_faces_and_invisible_walls_only_on_request() {
    let back = |two_sided| Face {
        corners: vec![3, 2, 1, 0],
        two_sided,
        ..plain(GREEN)
    };
    let behind = |front: Face| draft(vec![wall(1995.0, front), wall(2000.0, plain(BLUE))]);
    assert_quarters(&render(&behind(back(false)), Variant::Bl4, ""), [BLUE; 4]);
    assert_quarters(&render(&behind(back(true)), Variant::Bl4, ""), [GREEN; 4]);
    let invisible = behind(Face {
        hidden: true,
        ..plain(GREEN)
    });
    assert_quarters(&render(&invisible, Variant::Bl4, ""), [BLUE; 4]);
    let pink = render(&invisible, Variant::Bl4, "--mode walls")
        .pixels()
        .filter(|pixel| pixel.0[0] > 200)
        .count();
    assert!((5_000..20_000).contains(&pink), "it is hatched");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn vertex_light_multiplies_and_blends() {
    let lit = Sector {
        light: vec![0, 0, 127, 127],
        ..wall(2000.0, plain([100; 3]))
    };
    assert_quarters(
        &render(&draft(vec![lit]), Variant::Bl4, ""),
        [[149; 3], [149; 3], [50; 3], [50; 3]],
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn texels_are_crisp_or_filtered() {
    let four_texels = Face {
        uv: [[127, 128], [128, 128], [128, 127], [127, 127]],
        ..quad([0, 1, 2, 3], 0)
    };
    let draft = draft(vec![wall(2000.0, four_texels)]);
    assert_quarters(&render(&draft, Variant::Bl4, ""), [RED, GREEN, BLUE, BLACK]);
    assert!(
        (100..180).contains(
            &render(&draft, Variant::Bl4, "--filtered")
                .get_pixel(50, 50)
                .0[0]
        )
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_sky_shows_above_the_horizon() {
    let horizon = page(|_, row| if row % 64 < 32 { BLACK } else { GREEN });
    let draft = Draft {
        sky: Some(page(|_, _| RED)),
        horizon: Some(horizon),
        ..draft(vec![wall(0.0, plain(BLUE))])
    };
    let picture = render(&draft, Variant::Bl4, "");
    let strongest = |y| (0..3).max_by_key(|&channel| picture.get_pixel(100, y).0[channel]);
    assert_eq!([5, 70, 95].map(strongest), [Some(0), Some(0), Some(1)]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_with_no_adapter_is_told_what_to_install() {
    let no_drivers = [
        ("VK_ICD_FILENAMES", "/nonexistent"),
        ("VK_DRIVER_FILES", "/nonexistent"),
    ];
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("A.BL4"), track::bytes()).unwrap();
    for arguments in ["A.BL4", "render A.BL4 --out a.png"] {
        let output = run(&folder, arguments, &no_drivers);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
#[cfg(target_os = "linux")]
fn no_display_and_a_picture_named_as_a_track_are_errors_and_not_panics() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("A.BL4"), track::bytes()).unwrap();
    for (arguments, cause) in [
        ("A.BL4", "cannot open a window"),
        ("render A.BL4 --out A.BL4", "must end in .png"),
    ] {
        let output = run(&folder, arguments, &[]);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
    assert!(fs::read(folder.path().join("A.BL4")).unwrap() == track::bytes());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_race_and_the_animations_are_drawn_on_request() {
    let folder = TempDir::new().unwrap();
    let canyon = include_bytes!("../fixtures/canyon.bl4");
    fs::write(folder.path().join("demo.bl4"), canyon).unwrap();
    let draw = |options: &str| {
        let view = "--eye -160 -38 30 --look -40 8 14 --size 480x270";
        let arguments = format!("render demo.bl4 --out a.png {view} {options}");
        assert!(run(&folder, &arguments, &[]).status.success());
        image::open(folder.path().join("a.png"))
            .unwrap()
            .into_rgb8()
    };
    let line = |picture: &RgbImage| {
        let is_line = |[red, green, blue]: [u8; 3]| red < 90 && green > 210 && blue > 240;
        picture.pixels().filter(|pixel| is_line(pixel.0)).count()
    };
    let plain = draw("");
    assert!(line(&draw("--race forward/hard")) > line(&plain) + 20);
    assert!(draw("--time 0.3") != plain);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_map_is_drawn_with_its_pictures_normals_and_shadows() {
    let folder = TempDir::new().unwrap();
    let must = |arguments: &str| {
        let output = run(&folder, arguments, &[]);
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    let paint = |name: &str, texel: &dyn Fn(u32, u32) -> [u8; 3]| {
        let picture = RgbImage::from_fn(64, 64, |column, row| texel(column, row).into());
        picture.save(folder.path().join(name)).unwrap();
    };
    paint("red.png", &|_, _| [200, 40, 40]);
    // Its quarters lean right, left, up and down the picture, in reading order.
    let leans = [
        [218, 128, 218],
        [37, 128, 218],
        [128, 218, 218],
        [128, 37, 218],
    ];
    paint("leaning.png", &|column, row| {
        leans[(row / 32 * 2 + column / 32) as usize]
    });
    must("new a.chicane --template empty");
    must(
        "edit a.chicane --out a.chicane --add material 0 0 0 --attach material:0 picture red.png \
         --add box 50 50 -1 --set piece:0 size 100,100,1 --set piece:0 material material:0 \
         --set material:0 size 100,100 --set environment time_of_day 12 --set environment noon_direction 45",
    );
    let reds = |edits: &str| {
        must(&format!("edit a.chicane {edits} --out b.chicane"));
        must("render b.chicane --out a.png --size 200x200 --eye 50 49.9 100 --look 50 50 0");
        let picture = image::open(folder.path().join("a.png"))
            .unwrap()
            .into_rgb8();
        [(50, 50), (150, 50), (50, 150), (150, 150)].map(|(x, y)| {
            let [red, green, _] = picture.get_pixel(x, y).0.map(i32::from);
            assert!(red > green + 30, "{red}, {green}");
            red
        })
    };
    let plain = reds("");
    let [right, left, up, down] = reds("--attach material:0 normal_picture leaning.png");
    assert!(
        right > left + 20 && up > down + 20,
        "the sun is up and to the right: {right} {left} {up} {down}"
    );
    let shaded = reds("--add box 150 150 0 --set piece:1 size 90,90,900");
    assert!(shaded[1] < plain[1] - 40, "{shaded:?} against {plain:?}");
}
