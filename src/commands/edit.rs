//! `chicane edit`: edits in the order given, and then saves, exports and a listing.

mod list;
mod maps;
mod options;
mod request;
mod table;
mod tiles;
mod words;

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use chicane_document::{Document, Overwrite, Progress, check_mod_name, write_file};
use chicane_map::{Map, SORTS};
use chicane_scene::{Content, Id, Kind};
use serde_json::json;

use self::{
    list::Listing,
    options::Requests,
    request::{Request, Session},
    tiles::{Choice, TileListing},
};
use super::output;

const USAGE: &str = "chicane edit <FILE> [EDIT]... --out <FILE>
       chicane edit <FILE> [EDIT]... --save-mod <FILE>
       chicane edit <FILE> [EDIT]... --list <KIND>
       chicane edit <FILE> --fields <KIND>";

#[derive(clap::Args)]
#[command(
    override_usage = USAGE,
    after_help = "IDS is one id or several with commas between: sector:35, face:35/2, prop:3, \
                  start:forward/0, point:reverse/easy/12, fog; in a map piece:17, \
                  handle:17/3, entity:4, map. The last number may be a range, as in \
                  prop:3-7. A tile is tile:GRID/COLUMN/ROW/LAYER, and tile:0/3-6/4-5 is a \
                  box of them. --list shows the ids of each kind. Everything counts from 0, and z is up.",
)]
pub struct Arguments {
    /// The track, map or mod
    file: PathBuf,
    /// Save here, which may be the input. The first save over a file keeps it as FILE.orig
    #[arg(long, short, value_name = "FILE")]
    #[arg(required_unless_present_any = ["list", "fields", "save_mod", options::EXPORT, maps::SAVE_ASSEMBLY, tiles::SAVE_SET])]
    out: Option<PathBuf>,
    /// Write the edits as a mod file, NAME.mod.ron, which holds nothing of the track except what was pasted
    #[arg(long, value_name = "FILE")]
    save_mod: Option<PathBuf>,
    /// After the edits, list the things of one kind, such as props, or some of them, such as
    /// faces:35, points:forward/easy or a map's gates. A grid has tiles, offers, cursors, faults
    /// and tile-kinds
    #[arg(long, value_name = "KIND", value_parser = listed)]
    list: Option<Listed>,
    /// Describe the fields of one kind, for --set and --list
    #[arg(long, value_name = "KIND", value_parser = kind, conflicts_with = "list")]
    fields: Option<Kind>,
    /// Leave what stands on the ground where it is when the ground moves
    #[arg(long)]
    no_follow: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    requests: Requests,
}

#[derive(Clone)]
enum Listed {
    Things(Listing),
    OfGrid(TileListing),
}

fn kind(word: &str) -> Result<Kind, String> {
    Kind::from_word(word).ok_or_else(|| {
        let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.plural()).collect();
        format!("the kinds are {}", kinds.join(", "))
    })
}

fn listed(text: &str) -> Result<Listed, String> {
    match TileListing::named(text) {
        Some(listing) => Ok(Listed::OfGrid(listing)),
        None => listing(text).map(Listed::Things).map_err(|kinds| {
            let words = TileListing::WORDS.map(|it| it.0).join(", ");
            format!("{kinds}; or for tiles {words}")
        }),
    }
}

fn listing(text: &str) -> Result<Listing, String> {
    let (word, part) = text.split_once(':').unwrap_or((text, ""));
    let lower = word.to_lowercase();
    let is_named = |sort: &&str| matches!(lower.strip_prefix(sort), Some("" | "s" | "es"));
    match (kind(word), SORTS.iter().copied().find(is_named)) {
        (Ok(kind), sort) => Ok(Listing::new(
            kind,
            sort.filter(|_| kind == Kind::RepairZone),
            part,
        )),
        (Err(_), sort @ Some(_)) => Ok(Listing::new(Kind::Piece, sort, part)),
        (Err(kinds), None) => Err(format!("{kinds}; or a map's sort, such as roads or gates")),
    }
}

/// Without what saving complains of, which the edits may yet mend.
fn warnings(document: &Document) -> Vec<String> {
    let mut warnings = document.content().warnings();
    if !warnings.is_empty() {
        let complaints = chicane_document::complaints(document.content());
        warnings.retain(|it| !complaints.contains(it));
    }
    warnings
}

pub fn run(arguments: Arguments) -> Result<()> {
    if let Some(path) = &arguments.save_mod {
        check_mod_name(path)?;
    }
    let mut document = super::open_quietly(&arguments.file, &[])?;
    let first = document.history().position();
    let old_warnings = warnings(&document);
    super::warn(&arguments.file, document.losses());
    super::warn(&arguments.file, &old_warnings);
    let old_models = models(&document);
    let home = arguments.out.as_ref().or(arguments.save_mod.as_ref());
    let mut session = Session {
        follow: !arguments.no_follow,
        home: home.unwrap_or(&arguments.file),
        files: Vec::new(),
        tiles: Choice::default(),
    };
    for (typed, request) in arguments.requests.edits {
        let place = || format!("{}: {typed}", arguments.file.display());
        let before = (document.history().position(), session.files.len());
        let is_choice = matches!(&request, Request::Tiles(it) if it.is_choice());
        let made = request.make(&mut document, &mut session);
        made.with_context(place)?;
        if !is_choice && (document.history().position(), session.files.len()) == before {
            output::note(format_args!("warning: {}: this changed nothing", place()));
        }
    }
    if Map::of(document.content()).is_some() || document.data_folder().is_some() {
        let mut new_warnings = warnings(&document);
        new_warnings.retain(|it| !old_warnings.contains(it));
        super::warn(&arguments.file, &new_warnings);
    }
    let mut added = document.take_changes().inserted();
    added.extend(
        models(&document)
            .into_iter()
            .filter(|id| !old_models.contains(id)),
    );

    // All that can be refused is, before anything is written.
    let pictures = arguments.requests.exports.iter().map(|(page, path)| {
        let png = page_as_png(&document, *page, path);
        let place = || {
            format!(
                "{}: --export-page {page} {}",
                arguments.file.display(),
                path.display()
            )
        };
        Ok((path.clone(), png.with_context(place)?))
    });
    let pictures: Vec<_> = pictures.collect::<Result<_>>()?;
    let out = arguments.out.as_ref();
    let saved = out
        .map(|out| super::save(&mut document, out))
        .transpose()?
        .flatten();
    let as_mod = arguments.save_mod.as_ref().map(|path| {
        let job = document.prepare_mod(path);
        super::report(job.run(Overwrite::IfUnchanged, &Progress::default()), path)
    });
    let as_mod = as_mod.transpose()?;
    for (path, bytes) in session.files.into_iter().chain(pictures) {
        let backup = write_file(&path, &bytes)?;
        super::note_saved(&path, backup.as_deref());
    }
    if !added.is_empty() {
        let ids: Vec<_> = added.iter().map(ToString::to_string).collect();
        output::note(format_args!("Added {}", ids.join(", ")));
    }

    match (arguments.list, arguments.fields) {
        (Some(Listed::Things(listing)), _) => {
            (listing.in_grid(session.tiles.grid)).print(document.content(), arguments.json)
        }
        (Some(Listed::OfGrid(listing)), _) => {
            let printed = listing.print(document.content(), &session.tiles, arguments.json);
            printed.with_context(|| arguments.file.display().to_string())
        }
        (_, Some(kind)) => list::fields(document.content(), kind, arguments.json),
        _ if arguments.json => {
            let steps = document.history().steps().iter().skip(first);
            let name = |path: &Path| path.to_string_lossy().into_owned();
            output::print_json(&json!({
                "saved": out.map(path::absolute).transpose()?.as_deref().map(name),
                "backup": saved.as_ref().and_then(|saved| saved.backup()).map(name),
                "mod": as_mod.map(|saved| name(saved.path())),
                "edits": steps.map(|step| step.label()).collect::<Vec<_>>(),
                "added": added,
            }))
        }
        _ => Ok(()),
    }
}

/// A map's models. No patch reports them, since in a track that would renumber the rest.
fn models(document: &Document) -> Vec<Id> {
    Map::of(document.content()).map_or(Vec::new(), |map| map.ids(Kind::Model))
}

fn page_as_png(document: &Document, page: u32, path: &Path) -> Result<Vec<u8>> {
    let extension = path.extension().unwrap_or_default();
    ensure!(
        extension.eq_ignore_ascii_case("png"),
        "{} does not end in .png",
        path.display()
    );
    let scene = document.content().read_scene();
    let texture = scene.textures.iter().take(scene.pages).nth(page as usize);
    let pages = Kind::Page.counted(scene.pages);
    let texture = texture.ok_or_else(|| anyhow!("the track has {pages}, counted from 0"))?;
    Ok(texture.to_png()?)
}
