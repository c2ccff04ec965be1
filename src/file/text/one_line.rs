//! One value as a line of RON, for messages and for fields that people type in.

use super::parse::parse_value;
use super::print::{ONE_LINE, Printer};
use super::syntax::Syntax;
use crate::file::error::FileError;
use crate::piece::Data;
use std::fmt;
use std::str::FromStr;

/// Writes one line of RON.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Printer::new(Syntax::Ron).value(self, ONE_LINE))
    }
}

/// Reads one value of RON.
///
/// ```
/// use motes::piece::Data;
///
/// let piece: Data = "size(1.0, 2.5) // In metres.".parse()?;
/// assert_eq!(piece, Data::wrapped("size", [1.0, 2.5]));
/// assert_eq!(piece.to_string(), "size((1, 2.5))");
/// # Ok::<(), motes::file::FileError>(())
/// ```
impl FromStr for Data {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        Ok(parse_value(text, Syntax::Ron)?.to_data())
    }
}
