//! Turns a typed file into text.

use std::borrow::Cow;

/// A file is not in an encoding that can be told from its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not UTF-8 text; save it as UTF-8")]
pub struct NotText;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. The mark is left out.
pub fn text(file: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(file);
    if is_garbled { Err(NotText) } else { Ok(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_notepad_and_powershell_save_is_read_and_a_code_page_is_refused() {
        for file in [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0"] {
            assert_eq!(text(file).as_deref(), Ok("é"));
        }
        assert_eq!(text(b"caf\xe9"), Err(NotText));
    }
}
