//! Documents as JSON and RON text.

pub(crate) mod parse_errors;
mod strict;
pub(crate) mod text;
