//! Writing a mod's text, as a change to the text that is there, so that no comment is lost.

use chicane_scene::Edit;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{
    files,
    text::{self, Mod, VERSION, Wanted},
};

/// A longer `All` has a line for each of its edits.
const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// The text of a mod, with all that can stay of `old`. The edits hold their files.
pub(super) fn compose(old: Option<Mod>, base: &Wanted, edits: &[Edit]) -> ron::Result<String> {
    let base_text = one_line(base)?;
    let Some((layout, old)) = old.and_then(|old| Some((old.layout()?, old))) else {
        return Ok(format!(
            "// A mod for Chicane. To open it, put the base track beside it.\n\
             Mod(\n    version: {VERSION},\n    base: {base_text},\n    edits: [\n{}    ],\n)\n",
            lines(edits, 2)?
        ));
    };
    let text = &old.text;
    let mut splices = Vec::new();
    let takes_any_copy = old.base.hash.is_empty() && old.base.file.eq_ignore_ascii_case(&base.file);
    if (old.base.hash != base.hash && !takes_any_copy) || !old.base.takes_map(Some(&base.map)) {
        splices.push((layout.base, base_text));
    }
    let mut edits = edits;
    for (edit, (range, comma)) in old.edits.iter().zip(layout.edits) {
        if let Some((next, rest)) = edits.split_first()
            && says(edit, next)
        {
            edits = rest;
            if comma.is_none() && !edits.is_empty() {
                splices.push((range.end..range.end, ",".into()));
            }
            continue;
        }
        let range = range.start..comma.map_or(range.end, |comma| comma + 1);
        let gone = &text[range.clone()];
        if gone.contains("//") || gone.contains("/*") {
            splices.push((range, format!("// {}\n", gone.replace('\n', "\n//"))));
        } else if let Some(start) = blank_before(text, range.start)
            && text[range.end..].starts_with('\n')
        {
            splices.push((start..range.end + 1, String::new()));
        } else {
            splices.push((range, String::new()));
        }
    }
    let (close, added) = (layout.list.end - 1, lines(edits, 2)?);
    match blank_before(text, close) {
        _ if edits.is_empty() => {}
        Some(start) => splices.push((start..start, added)),
        None => splices.push((close..close, format!("\n{added}{INDENT}"))),
    }

    splices.sort_by_key(|(range, _)| range.start);
    let (mut new, mut done) = (String::new(), 0);
    for (range, replacement) in splices {
        new.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    new += &text[done..];
    Ok(if old.had_crlf {
        new.replace('\n', "\r\n")
    } else {
        new
    })
}

/// Where the line starts, if it is blank as far as `at`.
fn blank_before(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.ends_with('\n').then_some(before.len())
}

/// Whether an edit as it is written stands for one that holds its files.
pub(super) fn says(written: &Edit, edit: &Edit) -> bool {
    let (mut written, mut edit) = (written.clone(), edit.clone());
    for (named, held) in written.assets_mut().into_iter().zip(edit.assets_mut()) {
        if named.hash.is_empty() || named.hash.eq_ignore_ascii_case(&held.hash) {
            (named.hash, named.bytes) = (held.hash.clone(), held.bytes.clone());
        }
    }
    written == edit
}

fn lines(edits: &[Edit], depth: usize) -> ron::Result<String> {
    let indent = INDENT.repeat(depth);
    let line = |edit: &Edit| {
        let mut edit = edit.clone();
        // A picture may be painted on, so it has no hash to keep to.
        for (picture, _) in files::assets(&mut edit).into_iter().filter(|it| it.1) {
            picture.hash.clear();
        }
        Ok(match (one_line(&edit)?, &edit) {
            (line, Edit::All(parts)) if indent.len() + line.len() >= WIDTH => {
                format!("{indent}All([\n{}{indent}]),\n", lines(parts, depth + 1)?)
            }
            (line, _) => format!("{indent}{line},\n"),
        })
    };
    edits.iter().map(line).collect()
}

fn one_line(value: &impl Serialize) -> ron::Result<String> {
    let style = PrettyConfig::new().compact_structs(true);
    text::options().to_string_pretty(value, style.compact_arrays(true))
}
