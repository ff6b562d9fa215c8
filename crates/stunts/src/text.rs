//! Lines and numbers, as all of the game's text files have them.

use std::{borrow::Cow, ops::Range};

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// Where a line lies in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    /// Without the line end.
    pub span: Range<usize>,
    /// Where the next line starts.
    pub next: usize,
}

impl Line {
    /// Its text, without the blanks around it.
    pub fn text<'a>(&self, file: &'a [u8]) -> Cow<'a, str> {
        String::from_utf8_lossy(&file[self.trimmed(file)])
    }

    /// Where that text lies.
    pub fn trimmed(&self, file: &[u8]) -> Range<usize> {
        let rest = file[self.span.clone()].trim_ascii_start();
        let start = self.span.end - rest.len();
        start..start + rest.trim_ascii_end().len()
    }

    /// What lies before and after the first `mark`.
    pub fn split(&self, file: &[u8], mark: u8) -> Option<(Self, Self)> {
        let at = self.span.clone().find(|&at| file[at] == mark)?;
        let part = |span| Self { span, ..*self };
        Some((part(self.span.start..at), part(at + 1..self.span.end)))
    }
}

/// The lines after any byte-order mark. Each ends in LF, CR LF or CR.
pub(crate) fn lines(file: &[u8]) -> impl Iterator<Item = Line> {
    let mut start = if file.starts_with(BOM) { BOM.len() } else { 0 };
    (1..).map_while(move |number| {
        let rest = file.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let span = start..start + length.unwrap_or(rest.len());
        start = match file[span.end..] {
            [] => span.end,
            [b'\r', b'\n', ..] => span.end + 2,
            _ => span.end + 1,
        };
        let next = start;
        Some(Line { number, span, next })
    })
}

/// Refuses text that the game would not take for text at all.
pub(crate) fn check_encoding(file: &[u8]) -> Result<(), String> {
    match file {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..] => {
            Err("it is saved as UTF-16; save it as UTF-8".into())
        }
        _ => Ok(()),
    }
}

/// The whole number that text starts with, or 0.
pub(crate) fn integer(text: &str) -> i64 {
    let text = text.trim_start();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).bytes();
    let size = (digits.take_while(u8::is_ascii_digit)).fold(0_i64, |sum, digit| {
        sum.saturating_mul(10).saturating_add((digit - b'0').into())
    });
    if text.starts_with('-') { -size } else { size }
}

/// The finite number that text starts with, or 0.
pub(crate) fn float(text: &str) -> f64 {
    let text = text.trim_start();
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let longest = text.bytes().take(64).take_while(is_numeric).count();
    let mut readings = (1..=longest).rev().map(|length| text[..length].parse());
    let number = readings.find_map(Result::<f64, _>::ok);
    number.filter(|it| it.is_finite()).unwrap_or_default()
}

/// Up to three numbers with commas between. Missing ones are 0.
pub(crate) fn vector(text: &str) -> [f64; 3] {
    let mut parts = text.split(',');
    [(); 3].map(|()| parts.next().map_or(0.0, float))
}

/// The start of a user's text, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stop_at_the_first_other_character() {
        assert_eq!([" -12x", "+7", "x1", ""].map(integer), [-12, 7, 0, 0]);
        assert_eq!(
            ["1.5e2m", "2e", "nan", "1e999"].map(float),
            [150., 2., 0., 0.]
        );
        assert_eq!(vector("2,  1"), [2.0, 1.0, 0.0]);
    }

    #[test]
    fn any_line_end_ends_a_line() {
        let file = b"\xEF\xBB\xBFa\r\nb\rc\n\nd";
        let texts: Vec<_> = lines(file).map(|line| line.text(file)).collect();
        assert_eq!(texts, ["a", "b", "c", "", "d"]);
    }
}
