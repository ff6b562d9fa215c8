//! Reading a mod's text, and saying where in it something is. Files outlive releases: whatever
//! an older Chicane could not read needs a new [`VERSION`].

use std::{fmt::Display, ops::Range, path::Path};

use chicane_disk as disk;
use chicane_scene::Edit;
use ron::{Error, error::SpannedError, extensions::Extensions, value::RawValue};
use serde::{Deserialize, Serialize};

use crate::{OpenCause, open};

pub(crate) const VERSION: u32 = 1;

/// The largest mod file that is opened or saved.
pub const MAX_MOD_BYTES: u64 = 64 << 20;

/// How deep an edit may nest, in the parser's own levels: enough for ten `All`s inside each other.
const EDIT_DEPTH: usize = 64;

/// A mod adds levels around its edits, and so does a gesture.
const MOD_DEPTH: usize = EDIT_DEPTH + 16;

/// The track that a mod asks for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Base")]
pub(super) struct Wanted {
    pub file: String,
    /// Empty takes the file as it is now.
    #[serde(default)]
    pub hash: String,
    /// Which of a pk3's maps. Empty takes the one that is chosen as it opens.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub map: String,
}

impl Wanted {
    /// Whether it leaves the choice of a pk3's map open, or asks for this one.
    pub fn takes_map(&self, map: Option<&str>) -> bool {
        self.map.is_empty() || map.is_some_and(|it| it.eq_ignore_ascii_case(&self.map))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Mod")]
struct Fields<B, E> {
    version: u32,
    base: B,
    edits: E,
}

/// A mod file, as text and as values.
pub(super) struct Mod {
    /// Every line ends with a line feed.
    pub text: String,
    pub had_crlf: bool,
    pub base: Wanted,
    pub edits: Vec<Edit>,
}

/// Where the values of a mod lie in its text.
pub(super) struct Layout {
    pub base: Range<usize>,
    /// The list of edits, with its brackets.
    pub list: Range<usize>,
    /// Each edit, and the comma after it.
    pub edits: Vec<(Range<usize>, Option<usize>)>,
}

pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOD_DEPTH)
}

/// Reads one edit as a mod file writes it. The files that it names are not read.
pub fn parse_edit(text: &str) -> Result<Edit, OpenCause> {
    let options = options().with_recursion_limit(EDIT_DEPTH);
    options.from_str(text).map_err(explain)
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, OpenCause> {
    match disk::metadata(path)?.len() {
        bytes if bytes > MAX_MOD_BYTES => Err(OpenCause::ModTooLarge(bytes)),
        _ => open::read_file(path),
    }
}

impl Mod {
    pub fn parse(file: &[u8]) -> Result<Self, OpenCause> {
        #[derive(Deserialize)]
        #[serde(rename = "Mod")]
        struct Head {
            version: u32,
        }

        let (decoded, _, is_garbled) = encoding_rs::UTF_8.decode(file);
        let text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        if text.trim().is_empty() {
            return Err(OpenCause::Content("it is empty".into()));
        }
        let fields = options().from_str::<Fields<Wanted, Vec<Edit>>>(&text);
        // What a newer version adds is no mistake, so its number is looked for regardless.
        let version = match &fields {
            Ok(fields) => fields.version,
            Err(_) => (options().from_str(&text)).map_or(VERSION, |head: Head| head.version),
        };
        if version > VERSION {
            return Err(OpenCause::NewerMod(version));
        }
        let mut fields = fields.map_err(explain)?;
        // A letter of another encoding does no harm in a comment.
        let values = || format!("{:?}{:?}", fields.base, fields.edits);
        if is_garbled && values().contains(char::REPLACEMENT_CHARACTER) {
            let cause = "a name or text in it is not UTF-8; save it as UTF-8";
            return Err(OpenCause::Content(cause.into()));
        }
        fields.base.hash.make_ascii_lowercase();
        Ok(Self {
            had_crlf: decoded.contains("\r\n"),
            text,
            base: fields.base,
            edits: fields.edits,
        })
    }

    pub fn layout(&self) -> Option<Layout> {
        let fields: Fields<&RawValue, &RawValue> = options().from_str(&self.text).ok()?;
        let edits: Vec<&RawValue> = options().from_str(fields.edits.get_ron()).ok()?;
        let with_comma = |edit: &RawValue| {
            let rest = self.text[self.range(edit).end..].trim_start();
            let comma = rest.starts_with(',').then(|| self.text.len() - rest.len());
            (self.range(edit.trim()), comma)
        };
        Some(Layout {
            base: self.range(fields.base.trim()),
            list: self.range(fields.edits.trim()),
            edits: edits.into_iter().map(with_comma).collect(),
        })
    }

    /// Where a part of the text lies in it.
    fn range(&self, part: &RawValue) -> Range<usize> {
        let start = part.get_ron().as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.get_ron().len()
    }

    /// An error at an edit. `trail` is its index, and then its index in each `All` around it.
    pub fn blame(&self, trail: &[usize], cause: impl Display) -> OpenCause {
        #[derive(Deserialize)]
        enum Group<'a> {
            All(#[serde(borrow)] Vec<&'a RawValue>),
        }

        let start = || {
            let (first, inner) = trail.split_first()?;
            let mut range = self.layout()?.edits.get(*first)?.0.clone();
            for &index in inner {
                let Group::All(parts) = options().from_str(&self.text[range]).ok()?;
                range = self.range(parts.get(index)?.trim());
            }
            Some(range.start)
        };
        let before = &self.text[..start().unwrap_or_default()];
        OpenCause::Mod {
            line: before.split('\n').count(),
            column: before.chars().rev().take_while(|it| *it != '\n').count() + 1,
            message: cause.to_string(),
        }
    }
}

fn explain(SpannedError { code, span }: SpannedError) -> OpenCause {
    // The span is the last word read. That is at fault if it was understood, and else what follows.
    let place = match code {
        Error::Message(_)
        | Error::NoSuchEnumVariant { .. }
        | Error::NoSuchStructField { .. }
        | Error::DuplicateStructField { .. }
        | Error::ExpectedDifferentStructName { .. } => span.start,
        _ => span.end,
    };
    let message = match code {
        Error::ExceededRecursionLimit => "it is nested too deeply".into(),
        Error::ExpectedNamedStructLike("Mod") => "a mod starts with `Mod(`".into(),
        Error::ExpectedNamedStructLike("DVec3") => {
            "a place or an offset is written (X, Y, Z)".into()
        }
        Error::Message(text) if text.contains("untagged enum Value") => {
            "a value is true, false, a number, a list of numbers, or text in quotes".into()
        }
        code => code.to_string(),
    };
    OpenCause::Mod {
        line: place.line,
        column: place.col,
        message,
    }
}
