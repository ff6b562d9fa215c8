//! `chicane render`: a picture, with no window.

mod race;

use std::path::PathBuf;

use anyhow::ensure;
use bevy::math::UVec2;
use chicane_core::{SavePicture, ViewMode, ViewOptions, Viewpoint};
use chicane_scene::{DVec3, Direction, Id, Level, Picker, Scene};

/// The arguments of `chicane render`.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The track
    file: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
    /// Look straight down on the whole track, with +y up [default: the whole track, from the south]
    #[arg(long, conflicts_with = "eye")]
    top: bool,
    /// Look from this point
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], value_parser = finite, requires = "look", action = clap::ArgAction::Set)]
    eye: Option<Vec<f64>>,
    /// Look at this point
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], value_parser = finite, requires = "eye", action = clap::ArgAction::Set)]
    look: Option<Vec<f64>>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// How to colour the faces
    #[arg(long, value_enum, default_value = "textured")]
    mode: Mode,
    /// Leave out everything above this height
    #[arg(long, value_name = "HEIGHT", value_parser = finite)]
    cut: Option<f64>,
    /// Blend texels instead of showing them crisp
    #[arg(long)]
    filtered: bool,
    /// Fade the track out at its fog distance
    #[arg(long)]
    fog: bool,
    /// Draw the data of a race, such as forward/easy or reverse/hard. In a map, any of them draws its routes
    #[arg(long, value_name = "DIRECTION/LEVEL", value_parser = race_named)]
    race: Option<(Direction, Level)>,
    /// Show the animations as they are after this long
    #[arg(long, value_name = "SECONDS", value_parser = finite)]
    time: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Textured,
    Wireframe,
    Sectors,
    Surfaces,
    Light,
    Walls,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.abs() < 1e9)
        .ok_or("it must be a number, and under 1e9")
}

fn race_named(text: &str) -> Result<(Direction, Level), &'static str> {
    match format!("line:{text}/0").parse() {
        Ok(Id::Line(direction, level, _)) => Ok((direction, level)),
        _ => Err("it must look like forward/easy or reverse/hard"),
    }
}

/// Stops every animation at a time.
fn freeze(scene: &mut Scene, seconds: f64) {
    for sector in scene.animated_sectors() {
        if let Some(mesh) = scene.sector_at(sector, seconds) {
            scene.sectors[sector as usize] = mesh;
        }
    }
    for clip in &mut scene.clips {
        clip.frames = vec![clip.poses_at(seconds).to_vec()];
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|side| (1..=SavePicture::LARGEST_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!(
            "it must look like 1280x720, each side from 1 to {}",
            SavePicture::LARGEST_SIDE
        )
    })
}

/// Draws the track.
pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments {
        file,
        out,
        top,
        eye,
        look,
        size,
        mode,
        cut,
        filtered,
        fog,
        race,
        time,
    } = arguments;
    let mut scene = super::open(&file)?.content().read_scene();
    let viewpoint = if let (Some(eye), Some(look)) = (eye, look) {
        ensure!(eye != look, "--eye and --look are the same point");
        Viewpoint::looking(DVec3::from_slice(&eye), DVec3::from_slice(&look))
    } else {
        let direction = if top {
            Viewpoint::default().from_above()
        } else {
            Viewpoint::default()
        };
        direction.framing(
            Picker::new(&scene).bounds(),
            f64::from(size.x) / f64::from(size.y),
        )
    };
    if let Some(seconds) = time {
        freeze(&mut scene, seconds);
    }
    let race = race.map(|(direction, level)| race::mesh(&scene, direction, level, viewpoint));
    scene.sectors.extend(race);
    let mut options = ViewOptions::default();
    (options.cut, options.filtered, options.fog) = (cut, filtered, fog);
    options.mode = match mode {
        Mode::Textured => ViewMode::Textured,
        Mode::Wireframe => ViewMode::Wireframe,
        Mode::Sectors => ViewMode::Sectors,
        Mode::Surfaces => ViewMode::Surfaces,
        Mode::Light => ViewMode::Light,
        Mode::Walls => ViewMode::Walls,
    };
    chicane::editor::render(
        scene,
        options,
        SavePicture {
            viewpoint,
            size,
            path: out,
        },
    )
}
