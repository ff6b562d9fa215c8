//! The text that lists a map's entities.
//!
//! Its encoding is undefined. A byte that is not part of UTF-8 is read as the private character
//! U+F700 plus that byte, and is written as the byte again.

use std::fmt::Write;

pub use crate::tokens::TextError;
use crate::tokens::{Token, Tokens};

/// The most entities in one text.
pub(crate) const MAX_ENTITIES: usize = 1 << 16;
/// The most keys of one entity.
pub(crate) const MAX_PAIRS: usize = 4096;
/// The game reads no more of a key or value than this.
const TOKEN_BYTES: usize = 1023;
const RAW_BYTES: u32 = 0xf700;

/// Keys with their values, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entity {
    /// Each key and its value. Keys match in any letter case.
    pub pairs: Vec<(String, String)>,
}

impl Entity {
    /// An entity with only its `classname`.
    pub fn new(class: &str) -> Self {
        let pairs = vec![("classname".into(), class.into())];
        Self { pairs }
    }

    /// The first value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        let pair = self.pairs.iter().find(|it| it.0.eq_ignore_ascii_case(key));
        pair.map(|it| it.1.as_str())
    }

    /// Gives a key one value. A key that is there already keeps its place.
    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        let mut keys = self.pairs.iter();
        let place = keys.position(|it| it.0.eq_ignore_ascii_case(key));
        self.remove(key);
        let place = place.unwrap_or(self.pairs.len());
        self.pairs.insert(place, (key.into(), value.into()));
    }

    /// Takes a key away, and returns its first value.
    pub fn remove(&mut self, key: &str) -> Option<String> {
        let value = self.get(key).map(str::to_owned);
        self.pairs.retain(|it| !it.0.eq_ignore_ascii_case(key));
        value
    }

    /// Its `classname`, which may be empty.
    pub fn class(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// Whether it is of this class, in any letter case.
    pub fn is(&self, class: &str) -> bool {
        self.class().eq_ignore_ascii_case(class)
    }

    /// A value as the game reads a number: by as much of its start as makes one, or else 0.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).map(lenient)
    }

    /// A value as three such numbers.
    pub fn vector(&self, key: &str) -> Option<glam::DVec3> {
        let mut words = self.get(key)?.split_ascii_whitespace();
        Some([(); 3].map(|()| words.next().map_or(0.0, lenient)).into())
    }
}

fn lenient(text: &str) -> f64 {
    let text = text.trim_ascii_start();
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let most = text.bytes().take(64).take_while(is_numeric).count();
    let mut numbers = (1..=most).rev().filter_map(|end| text[..end].parse().ok());
    numbers.find(|it: &f64| it.is_finite()).unwrap_or(0.0)
}

/// Numbers as a value, with the precision that the game reads.
pub fn numbers(numbers: &[f64]) -> String {
    let mut text = String::new();
    for &number in numbers {
        // Rounding turns 1e-15 into 0, and adding turns -0 into 0.
        let _ = write!(text, "{} ", ((number * 1e6).round() / 1e6) as f32 + 0.0);
    }
    text.trim_end().into()
}

/// Reads entities. The text ends at a NUL, if it has one.
pub fn read(text: &[u8]) -> Result<Vec<Entity>, TextError> {
    let end = text.iter().position(|&byte| byte == 0);
    let mut tokens = Tokens::new(&text[..end.unwrap_or(text.len())]);
    let mut entities = Vec::new();
    while open(&mut tokens, entities.len())? {
        let mut entity = Entity::default();
        while !tokens.skip_word("}") {
            read_pair(&mut tokens, &mut entity)?;
        }
        entities.push(entity);
    }
    Ok(entities)
}

/// Reads the start of the entity that follows `count` others. False at the end of the text.
pub(crate) fn open(tokens: &mut Tokens, count: usize) -> Result<bool, TextError> {
    match tokens.next() {
        None => Ok(false),
        Some(_) if count == MAX_ENTITIES => Err(tokens.error(format!(
            "there are more entities than the limit of {MAX_ENTITIES}"
        ))),
        Some(token) if token.is("{") => Ok(true),
        found => Err(tokens.expected("\"{\", which starts an entity", found)),
    }
}

pub(crate) fn read_pair(tokens: &mut Tokens, entity: &mut Entity) -> Result<(), TextError> {
    let mut text = |wanted: &str| match tokens.next() {
        Some(token) if !token.is("{") && !token.is("}") => Ok(decode(token)),
        found => Err(tokens.expected(wanted, found)),
    };
    entity
        .pairs
        .push((text("a key or \"}\"")?, text("a value")?));
    match entity.pairs.len() {
        ..=MAX_PAIRS => Ok(()),
        _ => Err(tokens.error(format!(
            "an entity has more keys than the limit of {MAX_PAIRS}"
        ))),
    }
}

pub(crate) fn decode(token: Token) -> String {
    let mut text = String::new();
    for chunk in token.text[..token.text.len().min(TOKEN_BYTES)].utf8_chunks() {
        text.push_str(chunk.valid());
        let raw = chunk.invalid().iter().map(|&it| RAW_BYTES + u32::from(it));
        text.extend(raw.filter_map(char::from_u32));
    }
    text
}

fn raw_byte(letter: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(letter).checked_sub(RAW_BYTES)?).ok();
    byte.filter(|byte| !byte.is_ascii())
}

/// A value as a player sees it: on one line, without colour codes, and with bytes as Latin-1.
pub fn plain(value: &str) -> String {
    let value = value.replace("\\n", " ");
    let (mut text, mut letters) = (String::new(), value.chars().peekable());
    while let Some(letter) = letters.next() {
        if letter != '^' || letters.next_if(char::is_ascii_digit).is_none() {
            let letter = raw_byte(letter).map_or(letter, char::from);
            text.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    text.trim().into()
}

/// The bytes to put between quotes. Nothing can escape a quote, and the game takes a brace at the
/// start of a token for the entity's own.
pub(crate) fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for letter in text.replace("\r\n", "\n").chars() {
        let (mut room, raw) = ([0; 4], raw_byte(letter));
        let written = match letter {
            '"' => b"'",
            '{' if bytes.is_empty() => b"(",
            '}' if bytes.is_empty() => b")",
            '\n' | '\r' => b"\\n".as_slice(),
            ..' ' => b" ",
            _ if raw.is_some() => raw.as_slice(),
            _ => letter.encode_utf8(&mut room).as_bytes(),
        };
        if bytes.len() + written.len() > TOKEN_BYTES {
            break;
        }
        bytes.extend(written);
    }
    bytes
}

/// Whether [`write`] leaves this key or value as it is.
pub fn is_safe(text: &str) -> bool {
    let token = Token {
        text: &encode(text),
        is_quoted: true,
        starts_line: false,
    };
    decode(token) == text
}

pub(crate) fn write_pairs(entity: &Entity, out: &mut Vec<u8>) {
    for (key, value) in entity.pairs.iter().filter(|it| !it.0.is_empty()) {
        out.extend([b"\"", &*encode(key), b"\" \"", &encode(value), b"\"\n"].concat());
    }
}

/// Writes entities, with no NUL. Whatever they hold, the game reads as many, with the same keys.
pub fn write(entities: &[Entity]) -> Vec<u8> {
    let mut out = Vec::new();
    for entity in entities {
        out.extend(b"{\n");
        write_pairs(entity, &mut out);
        out.extend(b"}\n");
    }
    out
}
