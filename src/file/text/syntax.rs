//! The two ways to write an effect.

/// The syntax of an effect file.
///
/// ```
/// use motes::file::{Document, Syntax};
/// use motes::piece::Data;
///
/// let data = Data::record([("blend", Data::name("additive"))]);
/// assert_eq!(Document::new(&data, Syntax::Json)?.text(), "{\n  \"blend\": \"additive\"\n}\n");
/// assert_eq!(Document::new(&data, Syntax::Ron)?.text(), "(\n    blend: additive,\n)\n");
/// # Ok::<(), motes::file::FileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Strict JSON, with no comments and no trailing commas.
    Json,
    /// Rusty Object Notation, in which `Some` may be left out.
    Ron,
}
