//! `chicane convert`: a track, map or mesh in another format, or a map as a folder.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use chicane_document::{is_mesh, read_mesh, write_files};
use chicane_map::Map;
use chicane_scene::{Changes, Content, DVec3, Edit, Id};
use serde_json::json;

use super::output;

/// The extension, and the format, of a track of Ultimate Stunts.
const TRACK: &str = "track";

#[derive(clap::Args)]
pub struct Arguments {
    /// The track, map, map's folder, mod, Stunts .TRK, glTF or OBJ
    #[arg(value_name = "IN")]
    file: PathBuf,
    /// The file to write. Its extension chooses the format: .bl3, .bl4, .bl6 to .bl9, .chicane,
    /// .glb, .gltf, .obj, Quake 3's .map, .bsp and .pk3, .png for the heights of land or, for a Stunts track, .track. With none, or a slash at its end, it is a folder to unpack a map into
    out: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What a conversion did.
#[derive(Default)]
struct Done {
    files: Vec<PathBuf>,
    backups: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    lost: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(Arguments { file, out, json }: Arguments) -> Result<()> {
    let failure = || format!("cannot convert {} to {}", file.display(), out.display());
    let mut losses = Vec::new();
    let (content, mut warnings) = match is_mesh(&file) {
        true => mesh_as_map(&file, &out)?,
        false => {
            let document = super::open(&file)?;
            losses = document.losses().to_vec();
            (document.content().duplicate(), Vec::new())
        }
    };
    let has_slash = out.to_string_lossy().ends_with(path::is_separator);
    let is_plain = out.is_dir() || out.extension().is_none();
    let is_map = Map::of(&*content).is_some();
    let is_unpacking = has_slash || (is_plain && is_map);
    let mut done = if is_unpacking {
        let mapped = chicane_convert::to_map(&*content).with_context(failure)?;
        unpack(&mapped.map, mapped.lost, &out)?
    } else if out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(TRACK))
    {
        let refusal =
            anyhow!("only a track of Stunts or Ultimate Stunts is made of that game's tiles");
        ensure!(content.format() == TRACK, refusal.context(failure()));
        write(vec![(out.clone(), content.encode())], &file, &out)?
    } else if out
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("png"))
    {
        let (picture, lost) = height_map(&*content).with_context(failure)?;
        Done {
            lost,
            ..write(vec![(out.clone(), picture)], &file, &out)?
        }
    } else {
        let exported = chicane_convert::export(&*content, &out).with_context(failure)?;
        Done {
            lost: exported.lost,
            warnings: exported.warnings,
            ..write(exported.files, &file, &out)?
        }
    };
    done.lost.splice(..0, losses);
    warnings.extend(done.warnings);
    super::warn(&file, &warnings);
    if json {
        let names =
            |paths: &[PathBuf]| json!(Vec::from_iter(paths.iter().map(|it| it.to_string_lossy())));
        let mut report = json!({
            "files": names(&done.files),
            "backups": names(&done.backups),
            "lost": done.lost,
        });
        if is_unpacking {
            report["removed"] = names(&done.removed);
        }
        if is_map {
            report["warnings"] = json!(warnings);
        }
        return output::print_json(&report);
    }
    output::print(|out| (done.lost.iter()).try_for_each(|line| writeln!(out, "{line}")))
}

/// The PNG of a map's first land with its strokes, and what that leaves out.
fn height_map(content: &dyn Content) -> Result<(Vec<u8>, Vec<String>)> {
    let land = Map::of(content).and_then(|map| map.sculpted_land(map.terrains().next()?));
    let land = land.context("a PNG holds the heights of land, and there is none")?;
    let (heights, clipped) = land.height_map();
    let mut lost = vec!["All but the heights of the first land, which no road has carved".into()];
    if clipped > 0 {
        let top = land.land().relief();
        lost.push(format!(
            "Heights below 0 or above {top} m, at {clipped} pixels"
        ));
    }
    Ok((heights.to_png()?, lost))
}

/// A map whose one piece is the mesh, and the warnings about that.
fn mesh_as_map(file: &Path, out: &Path) -> Result<(Box<dyn Content>, Vec<String>)> {
    let mesh = read_mesh(file)?;
    let warnings = mesh.warnings.clone();
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let edit = Edit::All(vec![
        Edit::set([Id::Map], "name", &*name),
        mesh.import(Some(out), DVec3::ZERO),
    ]);
    let mut map = Map::default();
    let made = map.edit(&edit, &mut Changes::default());
    made.with_context(|| file.display().to_string())?;
    Ok((Box::new(map), warnings))
}

fn unpack(map: &Map, lost: Vec<String>, out: &Path) -> Result<Done> {
    let unpacked = super::unpack(map, out)?;
    Ok(Done {
        files: unpacked.written,
        removed: unpacked.removed,
        lost,
        ..Done::default()
    })
}

fn write(files: Vec<(PathBuf, Vec<u8>)>, file: &Path, out: &Path) -> Result<Done> {
    let backups = write_files(&files, Some(file))?;
    match files.len() - 1 {
        0 => output::note(format_args!("Wrote {}", out.display())),
        more => output::note(format_args!(
            "Wrote {}, and {more} more beside it",
            out.display()
        )),
    }
    for backup in &backups {
        output::note(format_args!(
            "What was there is kept as {}",
            backup.display()
        ));
    }
    Ok(Done {
        files: files.into_iter().map(|file| file.0).collect(),
        backups,
        ..Done::default()
    })
}
