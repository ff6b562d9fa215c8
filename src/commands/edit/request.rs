//! What an edit option asks for, and how that becomes steps of the document.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use chicane_document::{Document, MeshFiles, is_mod, read_asset, read_mesh};
use chicane_map::Map;
use chicane_scene::{DVec3, Edit, Id, Kind, New, Picker, Scene};

use super::tiles::{Choice, TileRequest, spell_out};
use crate::commands;

pub enum Request {
    /// Unless `--no-follow`, it carries along what stands on the ground that it moves.
    Edit(Edit),
    /// It is taken as it is.
    Written(Edit),
    /// Its edit depends on the ground that the earlier ones leave.
    Drop(Vec<Id>),
    /// A model or clip, by its number or name.
    Add(Kind, String, DVec3),
    /// Another track, and a model of it by its number or name.
    CopyModel(PathBuf, String),
    Apply(PathBuf),
    ImportMesh(PathBuf, DVec3),
    ReloadMeshes,
    /// A thing, its field, and the file.
    Attach(Id, String, PathBuf),
    SaveAssembly(PathBuf, Vec<Id>),
    PlaceAssembly(PathBuf, DVec3),
    Tiles(TileRequest),
}

/// What the requests of one command share.
pub struct Session<'a> {
    pub follow: bool,
    /// Where the document will be saved, which is where the path to a mesh starts.
    pub home: &'a Path,
    /// What to write once every edit has been made.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub tiles: Choice,
}

impl Request {
    pub fn make(mut self, document: &mut Document, session: &mut Session) -> Result<()> {
        if let Self::SaveAssembly(_, ids)
        | Self::Edit(
            Edit::Move { ids, .. }
            | Edit::Turn { ids, .. }
            | Edit::Set { ids, .. }
            | Edit::Duplicate { ids, .. }
            | Edit::Remove { ids },
        ) = &mut self
        {
            spell_out(ids, document.content())?;
        }
        let scene = || document.content().read_scene();
        let mut edit = match self {
            Self::Edit(edit) if session.follow => edit.followed(),
            Self::Edit(edit) | Self::Written(edit) => edit,
            Self::Drop(ids) => {
                let scene = scene();
                Picker::new(&scene).drop_to_ground(&scene, &ids)?
            }
            // A map finds a name among its own models, and then in the library.
            Self::Add(Kind::Model, word, at)
                if Map::of(document.content()).is_some() && word.parse::<u32>().is_err() =>
            {
                Edit::create("prop", at, [("model", word.as_str().into())])
            }
            Self::Add(kind, word, at) => {
                let what = match (kind, number(&scene(), kind, &word)?) {
                    (Kind::Clip, clip) => New::Animation(clip),
                    (_, model) => New::Prop(model),
                };
                Edit::Add { what, at }
            }
            Self::CopyModel(path, word) => {
                ensure!(
                    !is_mod(&path),
                    "models are copied from tracks; save that mod as one first"
                );
                let track = commands::open(&path)?;
                let model = number(&track.content().read_scene(), Kind::Model, &word)?;
                let from = read_asset(&path)?;
                Edit::CopyModel { from, model }
            }
            Self::Apply(path) => {
                let applied = document.apply_mod(&path, commands::any_base());
                return applied.map_err(commands::advise);
            }
            Self::ImportMesh(path, at) => mesh(&path)?.import(Some(session.home), at),
            Self::ReloadMeshes => {
                let followed = document.followed_meshes().into_iter();
                let edits = followed.map(|it| Ok(mesh(&it.path)?.reload(&it)));
                Edit::All(edits.collect::<Result<_>>()?)
            }
            Self::Attach(id, field, path) => {
                let file = read_asset(&path)?;
                Edit::Attach { id, field, file }
            }
            Self::SaveAssembly(path, ids) => {
                let name = path.to_string_lossy().to_lowercase();
                let fits = name.ends_with(".ron") && !name.ends_with(".mod.ron");
                ensure!(fits, "an assembly's name ends in .assembly.ron");
                let text = document.content().copy(&ids)?;
                session.files.push((path, text.into_bytes()));
                return Ok(());
            }
            Self::PlaceAssembly(path, at) => {
                let (text, at) = (read_asset(&path)?.text()?.into(), Some(at));
                Edit::Paste { text, at }
            }
            Self::Tiles(request) => match request.edit(document, session)? {
                Some(edit) => edit,
                None => return Ok(()),
            },
        };
        for asset in edit
            .assets_mut()
            .into_iter()
            .filter(|it| it.bytes.is_none())
        {
            let found = read_asset(Path::new(&asset.file))?;
            let fits = asset.hash.is_empty() || asset.hash.eq_ignore_ascii_case(&found.hash);
            ensure!(fits, "{} has the hash {}", asset.file, found.hash);
            (asset.hash, asset.bytes) = (found.hash, found.bytes);
        }
        let before = last_grid(document);
        document.edit(&edit)?;
        // The options that follow are for a grid that has just been added.
        if let Some(new) = last_grid(document).filter(|&last| Some(last) > before) {
            session.tiles = Choice::of_grid(new);
        }
        Ok(())
    }
}

fn last_grid(document: &Document) -> Option<u32> {
    Some(Map::of(document.content())?.tracks().last()?.number)
}

/// Reads a mesh, and tells the user what is missing from it.
fn mesh(path: &Path) -> Result<MeshFiles> {
    let mesh = read_mesh(path)?;
    commands::warn(path, &mesh.warnings);
    Ok(mesh)
}

/// The model or clip that `word` is the number or name of. Of two with one name, the later is
/// meant, since that is the one just copied.
fn number(scene: &Scene, kind: Kind, word: &str) -> Result<u32> {
    let names: Vec<_> = match kind {
        Kind::Clip => scene.clips.iter().map(|it| it.name.as_str()).collect(),
        _ => scene.models.iter().map(|it| it.name.as_str()).collect(),
    };
    let named = names
        .iter()
        .rposition(|name| name.to_lowercase() == word.to_lowercase());
    let found = word.parse().ok().or(named.map(|index| index as u32));
    found.ok_or_else(|| match names.join(", ") {
        _ if names.is_empty() => anyhow!("the track has no {}", kind.plural()),
        names => anyhow!(
            "there is no {} {word:?}; the track has {names}",
            kind.name()
        ),
    })
}
