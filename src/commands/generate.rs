//! `chicane generate`: a landscape with its cities and roads, as a map, a picture or a report.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use chicane_demo::World;
use chicane_scene::{Content, DVec2, DVec3};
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
    /// Write the world as a map, whose name ends in .chicane
    #[arg(long, value_name = "MAP")]
    out: Option<PathBuf>,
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

/// Names each stage as it begins, and times it.
#[derive(Default)]
struct Stages(Vec<(&'static str, Instant)>);

impl Stages {
    fn begin(&mut self, stage: &'static str) {
        output::note(format_args!("Generating: {}", stage.replace('_', " ")));
        self.0.push((stage, Instant::now()));
    }

    fn seconds(&self) -> Map<String, Value> {
        let ends = self.0.iter().skip(1).map(|it| it.1).chain([Instant::now()]);
        let stages = self.0.iter().zip(ends);
        let seconds = stages.map(|(&(stage, start), end)| (stage, (end - start).as_secs_f64()));
        seconds
            .map(|it| (it.0.into(), json!(rounded(it.1))))
            .collect()
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.check_outputs()?;
    let (world, mut stages) = (arguments.world()?, Stages::default());
    let land = world.land().with_context(|| arguments.refusal())?;
    let blueprint = Blueprint::with_progress(&land, |stage| stages.begin(stage))
        .with_context(|| arguments.refusal())?;
    if let Some(path) = &arguments.out {
        stages.begin("map");
        let map = world.map_from(&blueprint);
        let map = map.with_context(|| arguments.refusal())?;
        stages.begin("save");
        output::write_file(path, &map.encode())?;
    }
    if let Some(path) = &arguments.preview {
        stages.begin("preview");
        let picture = preview(&land, &blueprint, arguments.preview_size);
        output::write_file(path, &picture.to_png()?)?;
    }
    if let Some(path) = &arguments.save_height_map {
        stages.begin("height_map");
        output::write_file(path, &HeightMap::of(&land, land.profile().size).to_png()?)?;
    }
    match arguments.json {
        true => output::print_json(&report(&land, &blueprint, &stages)),
        false => output::print_table(rows(&blueprint).into_iter()),
    }
}

impl Arguments {
    fn world(&self) -> Result<World> {
        let mut profile = match &self.profile {
            Some(path) => read_profile(path).with_context(|| path.display().to_string())?,
            None => Profile::default(),
        };
        profile.size = self.size.unwrap_or(profile.size);
        let height_map = self.height_map.as_ref().map(|path| {
            read(path, MAX_HEIGHT_MAP_BYTES).with_context(|| path.display().to_string())
        });
        let mut world = World::default();
        (world.profile, world.seed, world.pins) = (profile, self.seed, self.pins()?);
        world.height_map = height_map.transpose()?.map(Into::into);
        Ok(world)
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
        let pictures = self.preview.iter().chain(&self.save_height_map);
        let maps = self
            .out
            .iter()
            .map(|it| (it, chicane_map::package::EXTENSION));
        for (path, extension) in pictures.map(|it| (it, "png")).chain(maps) {
            let refusal = || format!("cannot write {}", path.display());
            let fits = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension));
            ensure!(fits, "{}: its name must end in .{extension}", refusal());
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
    let file = read(path, Profile::MAX_BYTES)?;
    Ok(Profile::from_ron(&chicane_scene::text(&file)?)?)
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(limit as u64 + 1)).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it is longer than {limit} bytes");
    Ok(bytes)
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

fn report(land: &Land, blueprint: &Blueprint, stages: &Stages) -> Value {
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
    json!({
        "seed": land.seed(),
        "size": land.profile().size,
        "generator": Land::VERSION,
        "stage_seconds": stages.seconds(),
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
