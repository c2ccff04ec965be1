//! JSON and RON as text that keeps its comments and layout. Nothing here knows about particles.

pub(crate) mod document;
pub(crate) mod edit;
pub(crate) mod encoding;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod literals;
pub(crate) mod names;
pub(crate) mod one_line;
pub(crate) mod parse;
pub(crate) mod path;
pub(crate) mod print;
pub(crate) mod scanner;
pub(crate) mod splice;
pub(crate) mod syntax;
pub(crate) mod tree;
