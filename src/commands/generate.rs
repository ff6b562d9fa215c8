//! `chicane generate`: the blueprint of a landscape, with its cities and roads.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use chicane_scene::{DVec2, DVec3};
use chicane_terrain::{Blueprint, HeightMap, Land, Pins, Profile, Road, Structure, preview};
use serde_json::{Map, Value, json};

use super::output;

/// Room for the largest height map, stored with no compression.
const MAX_HEIGHT_MAP_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The same seed, profile and pins always give the same land
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The side in metres, from 512 to 8192, in place of the profile's
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// A profile in RON, or a preset: tiny, small, medium, large, huge (the default) or alpine
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Put the point of impact here
    #[arg(long, num_args = 2, value_names = ["X", "Y"], action = clap::ArgAction::Set)]
    pin_crater: Vec<f64>,
    /// Put a city here: 0 is the capitol, 1 and 2 are the other hubs, and the towns follow
    #[arg(long, num_args = 3, value_names = ["N", "X", "Y"])]
    pin_city: Vec<f64>,
    /// Take the heights from this square picture, and not from noise
    #[arg(long, value_name = "PNG")]
    height_map: Option<PathBuf>,
    /// Write the heights as a 16-bit picture, a pixel for each metre
    #[arg(long, value_name = "PNG")]
    save_height_map: Option<PathBuf>,
    /// Draw the biomes, relief, cities and roads
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    /// The preview's side in pixels, from 16 to 4096
    #[arg(long, value_name = "N", default_value_t = 1024, requires = "preview")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=4096))]
    preview_size: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.check_outputs()?;
    let land = arguments.land()?;
    let announce = |stage: &str| output::note(format_args!("Generating: {stage}"));
    let mut blueprint =
        Blueprint::with_progress(&land, announce).with_context(|| arguments.refusal())?;
    if let Some(path) = &arguments.preview {
        announce("preview");
        let start = Instant::now();
        let picture = preview(&land, &blueprint, arguments.preview_size);
        write(path, &picture.to_png()?)?;
        blueprint.timings.push(("preview", start.elapsed()));
    }
    if let Some(path) = &arguments.save_height_map {
        announce("height map");
        let start = Instant::now();
        write(path, &HeightMap::of(&land, land.profile().size).to_png()?)?;
        blueprint.timings.push(("height_map", start.elapsed()));
    }
    match arguments.json {
        true => output::print_json(&report(&land, &blueprint)),
        false => output::print_table(rows(&blueprint).into_iter()),
    }
}

impl Arguments {
    fn land(&self) -> Result<Land> {
        let mut profile = match &self.profile {
            Some(path) => read_profile(path).with_context(|| path.display().to_string())?,
            None => Profile::default(),
        };
        profile.size = self.size.unwrap_or(profile.size);
        let height_map = self.height_map.as_ref().map(|path| {
            (read(path, MAX_HEIGHT_MAP_BYTES).and_then(|file| Ok(HeightMap::from_png(&file)?)))
                .with_context(|| path.display().to_string())
        });
        Land::with_height_map(&profile, self.seed, &self.pins()?, height_map.transpose()?)
            .with_context(|| self.refusal())
    }

    fn pins(&self) -> Result<Pins> {
        let mut pins = Pins::default();
        if let [x, y] = self.pin_crater[..] {
            pins.crater = Some(DVec2::new(x, y));
        }
        for &[number, x, y] in self.pin_city.as_chunks().0 {
            ensure!(
                number >= 0.0 && number.fract() == 0.0,
                "--pin-city: {number} is not a city's number"
            );
            let earlier = pins.cities.insert(number as usize, DVec2::new(x, y));
            ensure!(earlier.is_none(), "city {number} is pinned twice");
        }
        Ok(pins)
    }

    fn refusal(&self) -> String {
        let files = self.profile.iter().chain(&self.height_map);
        match Vec::from_iter(files.map(|path| path.display().to_string())).join(" and ") {
            files if files.is_empty() => "cannot generate".into(),
            files => format!("cannot generate from {files}"),
        }
    }

    fn check_outputs(&self) -> Result<()> {
        let resolved = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let mut taken = Vec::from_iter(self.height_map.iter().flat_map(resolved));
        for path in self.preview.iter().chain(&self.save_height_map) {
            let refusal = || format!("cannot write {}", path.display());
            let is_png = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("png"));
            ensure!(is_png, "{}: its name must end in .png", refusal());
            let path = resolved(path).with_context(refusal)?;
            ensure!(
                !taken.contains(&path),
                "{}: this command already uses that file",
                refusal()
            );
            taken.push(path);
        }
        Ok(())
    }
}

/// A preset's name means the preset, unless a file has that name.
fn read_profile(path: &Path) -> Result<Profile> {
    if let Some(preset) = (path.to_str().and_then(Profile::preset)).filter(|_| !path.is_file()) {
        return Ok(preset);
    }
    if !path.exists() {
        let presets = Vec::from_iter(Profile::preset_names()).join(", ");
        bail!("there is no such file, and the presets are {presets}");
    }
    let text = String::from_utf8(read(path, Profile::MAX_BYTES)?);
    Ok(Profile::from_ron(&text.context("it is not UTF-8 text")?)?)
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(limit as u64 + 1)).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it is longer than {limit} bytes");
    Ok(bytes)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let backup = chicane_document::write_file(path, bytes)?;
    super::note_saved(path, backup.as_deref());
    Ok(())
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn point(position: DVec3) -> Value {
    json!(position.to_array().map(rounded))
}

fn metres_of(road: &Road, structure: Structure) -> f64 {
    let stretches = road.stretches().filter(|it| it.0.structure == structure);
    stretches.fold(0.0, |sum, (from, to)| sum + from.position.distance(to))
}

fn report(land: &Land, blueprint: &Blueprint) -> Value {
    let points = |road: &Road| Value::from_iter(road.points.iter().map(|it| point(it.position)));
    let cities = blueprint.cities.iter().map(|city| {
        json!({
            "name": city.name,
            "position": point(city.position),
            "radius": rounded(city.radius),
            "hub": city.hub,
            "capitol": city.capitol,
        })
    });
    let roads = blueprint.roads.iter().map(|road| {
        json!({
            "tier": road.tier.name(),
            "width": rounded(road.tier.limits(land.profile()).width),
            "length": rounded(road.length()),
            "bridge_length": rounded(metres_of(road, Structure::Bridge)),
            "tunnel_length": rounded(metres_of(road, Structure::Tunnel)),
            "points": points(road),
        })
    });
    let seconds = (blueprint.timings.iter())
        .map(|(stage, time)| (stage.to_string(), json!(rounded(time.as_secs_f64()))));
    json!({
        "seed": land.seed(),
        "size": land.profile().size,
        "generator": Land::VERSION,
        "stage_seconds": Map::from_iter(seconds),
        "crater": {
            "position": blueprint.crater.position.to_array().map(rounded),
            "radius": rounded(blueprint.crater.radius),
        },
        "cities": Value::from_iter(cities),
        "loop": blueprint.highway().map(points),
        "roads": Value::from_iter(roads),
    })
}

fn rows(blueprint: &Blueprint) -> Vec<Vec<String>> {
    let cities = blueprint.cities.iter().enumerate().map(|(number, city)| {
        let rank = match (city.capitol, city.hub) {
            (true, _) => "capitol",
            (_, true) => "hub",
            _ => "town",
        };
        let (name, DVec3 { x, y, .. }) = (&city.name, city.position);
        let about = format!("{name}, {rank}, at {x:.0} {y:.0}");
        vec![format!("city {number}"), about]
    });
    let tiers = blueprint.roads.chunk_by(|a, b| a.tier == b.tier);
    let tiers = tiers.map(|roads| {
        let total = |kind| roads.iter().map(|it| metres_of(it, kind)).sum::<f64>();
        let about = format!(
            "{:.0} m, with {:.0} m of bridge and {:.0} m of tunnel",
            roads.iter().map(Road::length).sum::<f64>(),
            total(Structure::Bridge),
            total(Structure::Tunnel)
        );
        vec![roads[0].tier.name().into(), about]
    });
    cities.chain(tiers).collect()
}
