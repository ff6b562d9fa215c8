//! The names by which one file refers to another.

const SLASHES: [char; 2] = ['/', '\\'];

/// A file that another names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedFile {
    /// What its [`Asset`](chicane_scene::Asset) is called: a path that starts in the same folder as
    /// the naming file's, and never leaves it.
    pub name: String,
    /// The way to it from the naming file's folder, with `/` between parts that may be `..`. Of a
    /// whole path or a URL only the last part is kept, so neither is ever fetched.
    pub path: String,
}

impl NamedFile {
    pub(crate) fn new(naming: &str, written: &str) -> Self {
        let is_whole = written.starts_with(SLASHES) || written.contains(':');
        let path = match is_whole {
            true => written.rsplit(['/', '\\', ':']).next().unwrap_or_default(),
            false => written,
        };
        let parts = path.split(SLASHES).filter(|it| !["", "."].contains(it));
        let folder = naming.rsplit_once(SLASHES).map(|it| it.0);
        let below = parts.clone().filter(|part| *part != "..");
        Self {
            name: Vec::from_iter(folder.into_iter().chain(below)).join("/"),
            path: Vec::from_iter(parts).join("/"),
        }
    }
}

pub(super) fn last_part(name: &str) -> &str {
    name.rsplit(SLASHES).next().unwrap_or(name)
}

pub(super) fn stem(name: &str) -> &str {
    let name = last_part(name);
    name.rsplit_once('.').map_or(name, |it| it.0)
}

/// In lower case.
pub(super) fn extension(name: &str) -> String {
    let found = last_part(name).rsplit_once('.').map(|it| it.1);
    found.unwrap_or_default().to_ascii_lowercase()
}

/// A short stem that every disk takes.
pub(super) fn plain(stem: &str) -> String {
    let letter = |letter: char| match letter.is_ascii_alphanumeric() {
        true => letter.to_ascii_lowercase(),
        false => '-',
    };
    let plain: String = stem.chars().take(48).map(letter).collect();
    let is_device = |stem: &str| {
        let letters = stem.trim_end_matches(|it: char| it.is_ascii_digit());
        ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&letters)
    };
    match plain.trim_matches('-') {
        stem if is_device(stem) => format!("file{stem}"),
        stem => stem.to_owned(),
    }
}
