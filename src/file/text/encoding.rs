//! Bytes as text.

use super::lines::line_at;
use crate::file::error::{FileError, Result};
use std::borrow::Cow;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        let line = text.find(char::REPLACEMENT_CHARACTER).map(|offset| line_at(&text, offset));
        return Err(FileError::syntax("this is not UTF-8 or UTF-16 text; save it as UTF-8").on_line(line));
    }
    Ok(text)
}
