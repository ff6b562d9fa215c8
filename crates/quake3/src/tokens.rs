//! The words of entity text, Radiant files and shader scripts.

/// Why a text cannot be read. Its message does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct TextError {
    /// Where, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a [u8],
    pub is_quoted: bool,
    pub starts_line: bool,
}

impl Token<'_> {
    /// Whether it is this word, in any letter case and without quotes.
    pub fn is(&self, word: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    pub fn number(&self) -> Option<f64> {
        let number = str::from_utf8(self.text).ok()?.parse().ok();
        number.filter(|it: &f64| it.is_finite())
    }
}

#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        Self { text, at: 0 }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// An error at the token that was read last.
    pub fn error(&self, cause: impl Into<String>) -> TextError {
        let read = self.text[..self.at].trim_ascii_end();
        let count = |end: u8| read.iter().filter(|&&byte| byte == end).count();
        TextError {
            line: 1 + count(b'\n').max(count(b'\r')),
            cause: cause.into(),
        }
    }

    /// An error that says what should have been read in place of `found`.
    pub fn expected(&self, wanted: &str, found: Option<Token>) -> TextError {
        self.error(match found.map(|it| String::from_utf8_lossy(it.text)) {
            Some(found) => format!("expected {wanted}, not {:?}", format!("{found:.40}")),
            None => format!("expected {wanted}, but the text ends"),
        })
    }

    pub fn take_word(&mut self, word: &str) -> Result<(), TextError> {
        match self.next() {
            Some(token) if token.is(word) => Ok(()),
            found => Err(self.expected(&format!("\"{word}\""), found)),
        }
    }

    /// Takes the next token only if it is this word.
    pub fn skip_word(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let is_next = ahead.next().is_some_and(|it| it.is(word));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// The length of what is left, up to the first byte that passes a test.
    fn run(&self, ends: impl Fn(&u8) -> bool) -> usize {
        let rest = &self.text[self.at..];
        rest.iter().position(ends).unwrap_or(rest.len())
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.at += self.run(|&byte| byte > b' ');
            self.at += match &self.text[self.at..] {
                [b'/', b'/', ..] => self.run(is_line_end),
                [b'/', b'*', rest @ ..] => {
                    let end = rest.windows(2).position(|pair| pair == b"*/");
                    2 + end.map_or(rest.len(), |end| end + 2)
                }
                _ => return,
            };
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let before = self.at;
        self.skip_blanks_and_comments();
        let starts_line = self.text[before..self.at].iter().any(is_line_end);
        let is_quoted = *self.text.get(self.at)? == b'"';
        self.at += usize::from(is_quoted);
        let length = match is_quoted {
            true => self.run(|&byte| byte == b'"'),
            false => self.run(|&byte| byte <= b' '),
        };
        let text = &self.text[self.at..][..length];
        self.at = (self.at + length + usize::from(is_quoted)).min(self.text.len());
        Some(Token {
            text,
            is_quoted,
            starts_line,
        })
    }
}
