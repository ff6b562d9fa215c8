//! The values that follow an edit option, read one after another.

use std::str::FromStr;

use chicane_scene::{Area, Axis, DVec3, Edit, Id, ParseIdError};
use ron::extensions::Extensions;

/// How deep RON may nest, in the parser's own levels: enough for ten `All`s inside each other.
const RON_DEPTH: usize = 64;

/// Each value with its name in the help. An error is a sentence about wrong usage.
pub struct Words<'a>(pub std::vec::IntoIter<(&'static str, &'a str)>);

impl<'a> Words<'a> {
    pub fn text(&mut self) -> &'a str {
        self.0.next().unwrap_or_default().1
    }

    fn read<T>(&mut self, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        let (name, word) = self.0.next().unwrap_or_default();
        parse(word).ok_or_else(|| format!("{name} must be {what}, not {word:?}"))
    }

    pub fn index(&mut self) -> Result<u32, String> {
        self.read("a whole number from 0", parsed)
    }

    pub fn integer(&mut self) -> Result<i64, String> {
        self.read("a whole number", |word| {
            match word.to_lowercase().strip_prefix("0x") {
                Some(digits) => i64::from_str_radix(digits, 16).ok(),
                None => parsed(word),
            }
        })
    }

    pub fn number(&mut self) -> Result<f64, String> {
        self.read("a number", parsed)
    }

    pub fn point(&mut self) -> Result<DVec3, String> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// X Y Z RADIUS.
    pub fn area(&mut self) -> Result<Area, String> {
        Ok(Area::around(self.point()?, self.number()?))
    }

    pub fn axis(&mut self) -> Result<Axis, String> {
        self.read("x, y or z", |word| match word {
            "x" | "X" => Some(Axis::X),
            "y" | "Y" => Some(Axis::Y),
            "z" | "Z" => Some(Axis::Z),
            _ => None,
        })
    }

    pub fn ids(&mut self) -> Result<Vec<Id>, String> {
        let ids: Result<_, ParseIdError> = self.text().split(',').map(str::parse).collect();
        ids.map_err(|error| error.to_string())
    }

    pub fn edit(&mut self) -> Result<Edit, String> {
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            .with_recursion_limit(RON_DEPTH)
            .from_str(self.text())
            .map_err(|error| match error.code {
                ron::Error::ExceededRecursionLimit => "it is nested too deeply".into(),
                _ => error.to_string(),
            })
    }
}

fn parsed<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}
