//! `chicane drive`: the autopilot laps a track.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use chicane_drive::{DriveError, Run, World};
use serde_json::{Value, json};

use super::output;

#[derive(clap::Args)]
#[command(
    after_help = "This is a check of the road, not POD's physics: the car and its lap \
    times are Chicane's own. The exit status is 1 if the car does not finish on FILE."
)]
pub struct Arguments {
    /// The track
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
    /// Drive the reverse race
    #[arg(long)]
    reverse: bool,
    /// Write t,x,y,z,speed, ten times a second
    #[arg(long, value_name = "CSV")]
    record: Option<PathBuf>,
    /// Draw height over distance
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    /// Drive this track too, to compare in the report and the plot
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.refuse_overwriting()?;
    let (name, run) = arguments.drive(&arguments.file)?;
    let against = arguments.against.as_ref().map(|file| arguments.drive(file));
    let against = against.transpose()?;
    let against = against.as_ref().map(|(name, run)| (name.as_str(), run));

    if let Some(path) = &arguments.record {
        let mut table = Vec::new();
        run.recording.write_csv(&mut table)?;
        write(path, &table)?;
    }
    if let Some(path) = &arguments.plot {
        write(
            path,
            chicane_drive::plot((&name, &run), against)?.as_bytes(),
        )?;
    }
    if arguments.json {
        let mut whole = report(&name, &run);
        if let Some((name, run)) = against {
            whole["against"] = report(name, run);
        }
        output::print_json(&whole)?;
    } else {
        let runs = [(name.as_str(), &run)].into_iter().chain(against);
        output::print_table(runs.flat_map(|(name, run)| rows(name, run)))?;
    }
    match run.trouble {
        Some(trouble) => bail!("{name}: {trouble}"),
        None => Ok(()),
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let backup = chicane_document::write_file(path, bytes)?;
    super::note_saved(path, backup.as_deref());
    Ok(())
}

impl Arguments {
    fn refuse_overwriting(&self) -> Result<()> {
        let resolved = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let tracks = [&self.file].into_iter().chain(&self.against);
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

    fn drive(&self, path: &Path) -> Result<(String, Run)> {
        let scene = super::open(path)?.content().read_scene();
        let route = match self.reverse {
            true => scene.routes.iter().position(|it| it.name == "reverse"),
            false => Some(0),
        };
        let run = (route.ok_or(DriveError::NoStart))
            .and_then(|route| World::on_grid(&scene, route))
            .and_then(|world| world.run(self.laps.into(), |_| ControlFlow::Continue(())));
        let name = path.display().to_string();
        let run = run.with_context(|| format!("cannot drive {name}"))?;
        Ok((name, run))
    }
}

fn report(name: &str, run: &Run) -> Value {
    let rounded = |value: &f64| (value * 1000.0).round() / 1000.0;
    let trouble = run.trouble.map(|trouble| {
        json!({
            "cause": trouble.cause.name(),
            "position": trouble.position.to_array().each_ref().map(rounded),
            "seconds": trouble.seconds,
        })
    });
    json!({
        "file": name,
        "finished": run.trouble.is_none(),
        "lap_seconds": Vec::from_iter(run.lap_seconds.iter().map(rounded)),
        "trouble": trouble,
    })
}

fn rows(name: &str, run: &Run) -> Vec<Vec<String>> {
    let laps = (1..).zip(&run.lap_seconds);
    let laps = laps.map(|(number, seconds)| format!("lap {number}: {seconds:.2} s"));
    let ending = run.trouble.map_or("finished".into(), |it| it.to_string());
    let name = name.replace(char::is_control, " ");
    let lines = laps.chain([ending]);
    lines.map(|line| vec![name.clone(), line]).collect()
}
