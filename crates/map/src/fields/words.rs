//! Lists as people type them: with commas between, and in quotes whatever holds a comma itself.

use std::collections::BTreeMap;

use crate::source::{Keys, Setting};

/// The word at the start of `text`, whether it was in quotes, and what follows the stop after it.
fn take<'a>(text: &'a str, stops: &[char]) -> (String, bool, Option<&'a str>) {
    let text = text.trim_start_matches([' ', '\t']);
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if text.starts_with('"')
        && let Some(Ok(word)) = strings.next()
    {
        let rest = text[strings.byte_offset()..].trim_start_matches([' ', '\t', '\r']);
        if rest.is_empty() || rest.starts_with(stops) {
            return (word, true, rest.strip_prefix(stops));
        }
    }
    match text.split_once(stops) {
        Some((word, rest)) => (word.trim().into(), false, Some(rest)),
        None => (text.trim().into(), false, None),
    }
}

fn quoted(word: &str, is_ambiguous: bool) -> String {
    let is_plain = !word.is_empty() && word == word.trim() && !word.starts_with('"');
    match is_plain && !is_ambiguous && !word.contains([',', '\n']) {
        true => word.into(),
        false => serde_json::Value::from(word).to_string(),
    }
}

pub(crate) fn split(text: &str) -> Vec<String> {
    let (mut words, mut left) = (Vec::new(), Some(text));
    while let Some((word, is_quoted, rest)) = left.map(|text| take(text, &[',', '\n'])) {
        words.extend((is_quoted || !word.is_empty()).then_some(word));
        left = rest;
    }
    words
}

pub(crate) fn join(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quoted(word, false))).join(", ")
}

/// A value's type is the one that it is spelt as.
fn setting(word: &str) -> Setting {
    let number = word.parse().ok().filter(|it: &f64| it.is_finite());
    (word.parse().ok().map(Setting::Bool))
        .or(word.parse().ok().map(Setting::Integer))
        .or(number.map(Setting::Number))
        .unwrap_or_else(|| Setting::Text(word.into()))
}

/// Each name with its value, and whether that was in quotes.
fn split_pairs(mut text: &str, what: &str) -> Result<Vec<(String, String, bool)>, String> {
    let mut pairs = Vec::new();
    loop {
        text = text.trim_start_matches(|it: char| it == ',' || it.is_whitespace());
        if text.is_empty() {
            return Ok(pairs);
        }
        let (name, is_quoted, rest) = take(text, &['=']);
        let is_name = is_quoted || !(name.is_empty() || name.contains([',', '\n']));
        let rest = rest.filter(|_| is_name);
        let rest =
            rest.ok_or_else(|| format!("{what} are written as name = value, with commas between"))?;
        let (word, is_quoted, rest) = take(rest, &[',', '\n']);
        pairs.push((name, word, is_quoted));
        text = rest.unwrap_or_default();
    }
}

pub(super) fn split_settings(text: &str) -> Result<BTreeMap<String, Setting>, String> {
    let typed = |(name, word, is_quoted): (String, String, bool)| match is_quoted {
        true => (name, Setting::Text(word)),
        false => (name, setting(&word)),
    };
    Ok(split_pairs(text, "settings")?
        .into_iter()
        .map(typed)
        .collect())
}

pub(super) fn split_keys(text: &str) -> Result<Keys, String> {
    let pairs = split_pairs(text, "keys")?.into_iter();
    Ok(pairs.map(|(key, value, _)| (key, value)).collect())
}

pub(super) fn join_keys(keys: &Keys) -> String {
    let pair = |(key, value): &(String, String)| {
        format!(
            "{} = {}",
            quoted(key, key.contains('=')),
            quoted(value, false)
        )
    };
    Vec::from_iter(keys.iter().map(pair)).join(", ")
}

pub(super) fn join_settings(settings: &BTreeMap<String, Setting>) -> String {
    let pairs = settings.iter().map(|(name, value)| {
        let word = match value {
            Setting::Bool(value) => value.to_string(),
            Setting::Integer(value) => value.to_string(),
            Setting::Number(value) => format!("{value:?}"),
            Setting::Text(text) => quoted(text, setting(text) != *value),
        };
        format!("{} = {word}", quoted(name, name.contains('=')))
    });
    Vec::from_iter(pairs).join(", ")
}
