//! Checks every promise of the blueprint for 200 seeds in a row, and counts what was built.
//! Arguments, all optional: a preset's name, a number of seeds, and a folder for previews.

#[path = "../tests/terrain/promises.rs"]
mod promises;

use std::{error::Error, fs, path::Path};

use chicane_terrain::{Blueprint, Land, Pins, Profile, Structure, preview};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|it| it != "--bench");
    let name = arguments.next().unwrap_or("large".into());
    let profile = Profile::preset(&name).ok_or("there is no such preset")?;
    let seeds: u64 = arguments.next().map_or(Ok(200), |it| it.parse())?;
    let folder = arguments.next();
    let (mut failures, mut metres, mut having) = (0, 0.0, [0; 2]);
    for seed in 0..seeds {
        let land = Land::new(&profile, seed, &Pins::default())?;
        let blueprint = Blueprint::new(&land).map_err(|error| error.to_string());
        if let Err(cause) = (blueprint.clone()).and_then(|it| promises::check(&land, &it)) {
            println!("seed {seed}: {cause}");
            failures += 1;
        }
        let Ok(blueprint) = blueprint else { continue };
        let highway = &blueprint.roads[0];
        metres += highway.length();
        for (count, kind) in (having.iter_mut()).zip([Structure::Bridge, Structure::Tunnel]) {
            *count += u32::from(highway.points.iter().any(|it| it.structure == kind));
        }
        if let Some(folder) = &folder {
            let path = Path::new(folder).join(format!("{name}-{seed:03}.png"));
            fs::write(path, preview(&land, &blueprint, 640).to_png()?)?;
        }
    }
    let ([bridges, tunnels], lap) = (having, metres / seeds as f64);
    println!(
        "{name}, {seeds} seeds: a mean lap of {lap:.0} m; {bridges} have a bridge, {tunnels} a tunnel"
    );
    match failures {
        0 => Ok(()),
        _ => Err(format!("{failures} seeds break a promise").into()),
    }
}
