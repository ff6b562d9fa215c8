//! `chicane render`: a picture, with no window.

use std::path::PathBuf;

use anyhow::ensure;
use bevy::math::UVec2;
use chicane_core::{SavePicture, ViewMode, ViewOptions, Viewpoint};
use chicane_scene::{DVec3, Picker};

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
    } = arguments;
    let scene = super::open(&file)?.content().read_scene();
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
