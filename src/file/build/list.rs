//! Building the entries of a list, with the place of any error.

use crate::file::error::{Result, Within};
use crate::file::limits::ENTRIES;

/// Builds each entry of the list `field`.
pub fn each<T, U>(field: &str, entries: &[T], mut build: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    ENTRIES.check(entries.len()).within(field)?;
    entries.iter().enumerate().map(|(index, entry)| build(entry).within(format_args!("{field}[{index}]"))).collect()
}
