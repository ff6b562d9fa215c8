//! A key with its modifiers, as people write it: `Ctrl+Shift+Z`.

use std::{fmt, str::FromStr};

use bevy::input::keyboard::{Key, KeyboardInput};
use serde::{Deserialize, Serialize};

use crate::Modifiers;

/// The keys that have names, besides F1 to F24.
const NAMED_KEYS: [&str; 15] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "PageUp",
    "PageDown",
    "Home",
    "End",
    "Insert",
    "Delete",
    "Backspace",
    "Enter",
    "Escape",
    "Space",
    "Tab",
];

/// A key with its modifiers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shortcut {
    modifiers: Modifiers,
    key: String,
}

impl Shortcut {
    /// What a key press means. Letters follow the keyboard's layout; digits, and letters of
    /// other alphabets, go by their place.
    pub fn pressed(input: &KeyboardInput, modifiers: Modifiers) -> Self {
        let place = format!("{:?}", input.key_code);
        let key = match (
            &input.logical_key,
            place.strip_prefix("Digit"),
            place.strip_prefix("Key"),
        ) {
            // Some layouts type brackets with AltGr and a digit.
            (Key::Character(text), ..) if text == "[" || text == "]" => text.to_string(),
            (_, Some(digit), _) => digit.to_owned(),
            (Key::Character(text), _, Some(letter)) if !text.is_ascii() => letter.to_owned(),
            // On a Mac, Option makes accents of some letters.
            (Key::Dead(_), _, Some(letter)) => letter.to_owned(),
            (Key::Character(text), ..) => text.to_uppercase(),
            (named, ..) => format!("{named:?}"),
        };
        Self { modifiers, key }
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut modifiers = Modifiers::default();
        let mut rest = text.trim();
        while let Some((word, tail)) = rest.split_once('+').filter(|(word, _)| !word.is_empty()) {
            match word.trim().to_lowercase().as_str() {
                "ctrl" | "control" | "cmd" => modifiers.ctrl = true,
                "shift" => modifiers.shift = true,
                "alt" | "option" => modifiers.alt = true,
                _ => return Err(format!("{word:?} in {text:?} is not Ctrl, Shift or Alt")),
            }
            rest = tail.trim();
        }
        let upper = rest.to_uppercase();
        let is_function_key = (1..=24).any(|number| upper == format!("F{number}"));
        let named = NAMED_KEYS.iter().find(|name| {
            name.eq_ignore_ascii_case(rest)
                || name.trim_start_matches("Arrow").eq_ignore_ascii_case(rest)
        });
        let key = match named {
            Some(name) => (*name).to_owned(),
            None if is_function_key || rest.chars().count() == 1 => upper,
            None => {
                return Err(format!(
                    "{text:?} names no key; use one character, F1 to F24, or one of {}",
                    NAMED_KEYS.join(", ")
                ));
            }
        };
        Ok(Self { modifiers, key })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, shift, alt } = self.modifiers;
        let command = if crate::input::has_command_key() {
            "Cmd+"
        } else {
            "Ctrl+"
        };
        for (held, name) in [(ctrl, command), (alt, "Alt+"), (shift, "Shift+")] {
            out.write_str(if held { name } else { "" })?;
        }
        out.write_str(self.key.trim_start_matches("Arrow"))
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
