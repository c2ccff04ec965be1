//! The state of a check, and its messages.

use crate::file::error::{FileError, Result};
use crate::file::parameter::Parameter;
use crate::file::registry::registry::Registry;
use crate::file::text::syntax::Syntax;
use crate::piece::{Data, Kind};

pub(in crate::file) type OnGrid<'a> = &'a dyn Fn(&str, &Kind) -> Result<String>;

pub(in crate::file) struct Checker<'a> {
    pub registry: &'a Registry,
    pub parameters: &'a [Parameter],
    /// The syntax that messages give their examples in.
    pub syntax: Syntax,
    /// Whether the result is for `Argument::read`, which needs every default filled in. Otherwise it is for saving.
    pub is_for_reading: bool,
    /// Whether the value being checked can be a named parameter.
    pub takes_parameters: bool,
    /// Is called with the path of each grid and the kind of its values. It returns the path in its one spelling.
    pub on_grid: OnGrid<'a>,
    /// The lowest version that has every name seen so far.
    pub version: u32,
}

impl Checker<'_> {
    /// Chooses the example for the file's syntax.
    pub(super) fn example(&self, json: String, ron: String) -> String {
        if self.syntax == Syntax::Json { json } else { ron }
    }
}

pub(super) fn unexpected(expected: &str, found: &Data) -> FileError {
    let found = match found {
        Data::Null => "null".into(),
        Data::Flag(flag) => flag.to_string(),
        Data::Number(number) => format!("the number {number}"),
        Data::Text(text) => format!("the text {text:?}"),
        Data::Tuple(items) | Data::List(items) => {
            let hint = if has_decimal_comma(items) { "; a decimal is written with a point, as in 0.5" } else { "" };
            format!("a list of {}{hint}", items.len())
        }
        Data::Record(_) => "an object".into(),
        Data::Name(name) | Data::Wrapped(name, _) | Data::Call(name, _) => format!("the name `{name}`"),
    };
    FileError::syntax(format!("expected {expected}, but found {found}"))
}

/// Whether a comma between two of them may have been meant as a decimal point.
fn has_decimal_comma(items: &[Data]) -> bool {
    let whole = |item: &Data| item.as_number().filter(|number| number.fract() == 0.0);
    items.windows(2).any(|pair| whole(&pair[0]).is_some() && whole(&pair[1]).is_some_and(|digits| digits > 0.0))
}

/// What a message says to write for a kind of value.
pub(super) fn spelling(kind: &Kind) -> String {
    match kind {
        Kind::Flag => "true or false".into(),
        Kind::Count => "a whole number".into(),
        Kind::Number => "a number".into(),
        Kind::Text => "text in double quotes".into(),
        Kind::Grid(_) => "the path of a .fga or .vf file, in double quotes".into(),
        Kind::FlatVector => "a vector: [x, y]".into(),
        Kind::Vector => "a vector: [x, y] or [x, y, z]".into(),
        Kind::Rotation => "degrees about z, or [x, y, z] degrees about each axis".into(),
        Kind::Color => r##"a colour: "#rrggbb", "#rrggbbaa", [r, g, b] or [r, g, b, a]"##.into(),
        Kind::Spread(kind) if is_scalar(kind) => format!("{}, or a range such as [1, 2]", spelling(kind)),
        Kind::Spread(kind) => format!("{}; or two of them, as `min` and `max` or as `from` and `to`", spelling(kind)),
        Kind::Curve(_) => "a curve: a list of values, or a list of [place, value] keys".into(),
        Kind::List(_) => "a list in square brackets".into(),
        Kind::Tuple(kinds) => format!("a list of {} values", kinds.len()),
        Kind::Record(_) => "named fields".into(),
        Kind::Choice(..) | Kind::Piece(_) => "a name".into(),
    }
}

pub(in crate::file) fn is_scalar(kind: &Kind) -> bool {
    matches!(kind, Kind::Number | Kind::Count)
}
