//! `chicane drive`: the autopilot laps a track, or times a map's route.

mod report;

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use chicane_document::Document;
use chicane_drive::{
    DriveError, Run, World,
    foot::{Arena, Tracer, Walker},
};
use chicane_map::Map;
use chicane_scene::{Direction, Edit, Id, Route, Scene};

use super::output;

#[derive(clap::Args)]
#[command(
    after_help = "This is a check of the road, not POD's physics: the car and its lap \
    times are Chicane's own. On foot it is a check of the course, not Urban Terror's \
    movement. The exit status is 1 if the autopilot does not finish on FILE."
)]
pub struct Arguments {
    /// The track or map
    file: PathBuf,
    /// How many laps to drive, from 1 to 100
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    laps: u8,
    /// The route to drive, by id (route:2) or name; the first by default
    #[arg(long, value_name = "ROUTE")]
    route: Option<String>,
    /// Drive the reverse race, or a map's route backwards
    #[arg(long)]
    reverse: bool,
    /// Run a map's route on foot, on the collision that Quake 3 would get
    #[arg(long)]
    on_foot: bool,
    /// Write t,x,y,z,speed, ten times a second, and for a map its hash
    #[arg(long, value_name = "CSV")]
    record: Option<PathBuf>,
    /// Draw height over distance
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    /// Drive this track too, to compare in the report and the plot
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Store the best time as the author's time of the map's route
    #[arg(long, conflicts_with = "reverse")]
    set_author: bool,
    /// Save the map with that time here, and not in its place
    #[arg(long, value_name = "FILE", requires = "set_author")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A route's name and, if it is one of a map's own, its id.
type Named = (String, Option<Id>);

/// A track, and how the autopilot did on it.
struct Driven {
    name: String,
    document: Document,
    route: Named,
    /// Whether the route is that of a grid of tiles.
    is_on_tiles: bool,
    run: Run,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.refuse_overwriting()?;
    let mut driven = arguments.drive(&arguments.file, arguments.set_author)?;
    let against = (arguments.against.as_ref()).map(|file| arguments.drive(file, false));
    let against = against.transpose()?;
    if let Some(other) = &against
        && let (Some(own), Some(others)) = (&driven.run.recording.hash, &other.run.recording.hash)
        && own != others
    {
        output::note(format_args!(
            "warning: {} and {} have different hashes, so their times were not set on the same course",
            driven.name, other.name
        ));
    }
    if arguments.set_author && driven.run.trouble.is_none() {
        driven.set_author(arguments.out.as_ref().unwrap_or(&arguments.file))?;
    }

    let Driven { name, run, .. } = &driven;
    if let Some(path) = &arguments.record {
        let mut table = Vec::new();
        run.recording.write_csv(&mut table)?;
        output::write_file(path, &table)?;
    }
    if let Some(path) = &arguments.plot {
        let other = against.as_ref().map(|it| (it.name.as_str(), &it.run));
        output::write_file(path, chicane_drive::plot((name, run), other)?.as_bytes())?;
    }
    if arguments.json {
        let mut whole = driven.report();
        if let Some(other) = &against {
            whole["against"] = other.report();
        }
        output::print_json(&whole)?;
    } else {
        output::print_table([&driven].into_iter().chain(&against).flat_map(Driven::rows))?;
    }
    match run.trouble {
        Some(trouble) => bail!("{name}: {trouble}"),
        None => Ok(()),
    }
}

impl Arguments {
    fn refuse_overwriting(&self) -> Result<()> {
        let resolved = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let tracks = [&self.file]
            .into_iter()
            .chain(&self.against)
            .chain(&self.out);
        let mut taken = Vec::from_iter(tracks.flat_map(resolved));
        for path in self.record.iter().chain(&self.plot) {
            let refusal = || format!("cannot write {}", path.display());
            let path = resolved(path).with_context(refusal)?;
            ensure!(
                !taken.contains(&path),
                "{}: this command already uses that file",
                refusal()
            );
            let extension = path.extension().unwrap_or_default();
            let mut tracks = chicane_document::EXTENSIONS.iter();
            ensure!(
                !tracks.any(|it| extension.eq_ignore_ascii_case(it))
                    && !chicane_document::is_mod(&path),
                "{}: that is the name of a track or a mod",
                refusal()
            );
            taken.push(path);
        }
        Ok(())
    }

    fn drive(&self, path: &Path, must_be_map: bool) -> Result<Driven> {
        let (document, name) = (super::open(path)?, path.display().to_string());
        let hash = Map::of(document.content()).map(Map::hash);
        ensure!(
            hash.is_some() || !must_be_map,
            "cannot set the author's time of {name}: only a map has one"
        );
        let (route, is_on_tiles, mut run) =
            (self.race(&document)).with_context(|| format!("cannot drive {name}"))?;
        ensure!(
            !is_on_tiles || !must_be_map,
            "cannot set the author's time of {name}: a route of tiles has no medals"
        );
        if run.trouble.is_none() && run.lap_seconds.len() < self.laps.into() {
            output::note(format_args!(
                "{name}: the route is not a circuit, so it was driven once"
            ));
        }
        run.recording.hash = hash;
        Ok(Driven {
            name,
            document,
            route,
            is_on_tiles,
            run,
        })
    }

    fn race(&self, document: &Document) -> Result<(Named, bool, Run)> {
        let scene = &document.content().read_scene();
        let index = self
            .route
            .as_ref()
            .map_or(Ok(0), |word| find_route(scene, word))?;
        let direction = if self.reverse {
            Direction::Reverse
        } else {
            Direction::Forward
        };
        let (laps, go_on) = (self.laps.into(), |_| ControlFlow::Continue(()));
        let (is_on_tiles, run) = if self.on_foot {
            let walker = Walker::on_route(arena(document, scene)?, index, direction)?;
            let grid = chicane_tiles::race::grid_of(scene, &scene.routes[index]);
            (grid.is_some(), walker.run(laps, go_on)?)
        } else {
            let world = World::on_route(scene, index, direction)?;
            let is_on_tiles = world.timer().is_some_and(|it| it.is_on_tiles());
            (is_on_tiles, world.run(laps, go_on)?)
        };
        let route = &scene.routes[index];
        let name = match id_of(route) {
            None if self.reverse => direction.name().into(),
            _ => route.name.clone(),
        };
        let id = id_of(route).filter(|_| !is_on_tiles);
        Ok(((name, id), is_on_tiles, run))
    }
}

fn arena(document: &Document, scene: &Scene) -> Result<Arena> {
    let map = Map::of(document.content())
        .context("only a map can be run on foot; `chicane convert` makes one")?;
    ensure!(!scene.routes.is_empty(), DriveError::NoRoute);
    let collision = chicane_convert::collision(map)?;
    Ok(Arena::new(
        Tracer::new(&collision.hull)?,
        scene,
        &collision.fixtures(map),
    ))
}

fn id_of(route: &Route) -> Option<Id> {
    Some(Id::Route(route.timing.as_ref()?.number))
}

/// The place in the scene of the route with this id, or else this name, or else this number.
fn find_route(scene: &Scene, word: &str) -> Result<usize> {
    let by_id = |text: &str| text.parse().ok().and_then(|id| scene.route_of(id));
    let list = |places: &[usize]| {
        let routes = places.iter().map(|&place| &scene.routes[place]);
        let names = routes.map(|route| match id_of(route) {
            Some(id) => format!("{id} {:?}", route.name),
            None => format!("{:?}", route.name),
        });
        Vec::from_iter(names).join(", ")
    };
    let all = Vec::from_iter(0..scene.routes.len());
    let is_named = |place: &usize| scene.routes[*place].name.to_lowercase() == word.to_lowercase();
    let named = Vec::from_iter(all.iter().copied().filter(is_named));
    match (by_id(word), &named[..]) {
        (Some(place), _) | (_, &[place]) => Ok(place),
        _ if all.is_empty() => bail!("it has no route"),
        (_, []) => by_id(&format!("route:{word}"))
            .with_context(|| format!("it has no route {word:?}; it has {}", list(&all))),
        _ => bail!(
            "several routes have that name; give the id of one: {}",
            list(&named)
        ),
    }
}

impl Driven {
    fn set_author(&mut self, path: &Path) -> Result<()> {
        let (id, best) =
            (self.route.1.zip(self.run.best.as_ref())).context("no route was timed")?;
        let edit = Edit::set([id], "author", best.seconds);
        (self.document.edit(&edit))
            .with_context(|| format!("cannot set the author's time of {}", self.name))?;
        super::save(&mut self.document, path)?;
        output::note(format_args!(
            "The author's time of {id} is now {:.3} s",
            best.seconds
        ));
        Ok(())
    }
}
