//! The types that a piece's parameters can have.

use super::data::Data;
use super::description::{Field, Kind, plain_text};
use super::limit::{Limit, Unit};
use super::reading::Reading;
use crate::Error;

/// A type that an effect file can give to a [`Piece`](trait@super::Piece).
///
/// Numbers, `bool`, glam's vectors, `Quat`, [`Spread`](crate::affect::Spread), [`Curve`](crate::affect::Curve),
/// [`Grid`](crate::grid::Grid), and `Option` and `Vec` of these are arguments. A `Vec4` is a colour.
/// Derive it for an enum or a struct of your own, whose fields take the same `#[param(..)]` options as those of a piece.
///
/// Only the derive implements this trait.
#[diagnostic::on_unimplemented(
    message = "an effect file cannot give a `{Self}` to a piece",
    note = "use a number, a `bool`, a glam vector, a `Spread` or a `Curve`, or add `#[derive(Argument)]` to the type"
)]
pub trait Argument: Sized {
    /// What a file may write for it.
    fn kind() -> Kind;

    #[doc(hidden)]
    const IS_OPTIONAL: bool = false;
    #[doc(hidden)]
    fn read(data: &Data, reading: &Reading<'_>) -> Self;
    /// Reads the data that it was made from again, without allocating.
    #[doc(hidden)]
    fn assign(&mut self, data: &Data, reading: &Reading<'_>) {
        *self = Self::read(data, reading);
    }
    #[doc(hidden)]
    fn check(&self, _label: &'static str, _: Limit) -> Result<(), Error> {
        Ok(())
    }
}

impl Field {
    #[doc(hidden)]
    pub fn new<T: Argument>(name: &'static str, label: &'static str, doc: &str, limit: Limit, unit: Unit) -> Self {
        let mut doc = plain_text(doc);
        if unit == Unit::Degrees {
            doc = doc.replace("radians", "degrees").replace("Radians", "Degrees").replace('π', "180");
        }
        Self {
            name,
            doc,
            kind: T::kind(),
            default: T::IS_OPTIONAL.then_some(Data::Null),
            limit,
            unit,
            since: 1,
            refers_to: None,
            curve_input: None,
            takes_parameters: false,
            label,
            method: name,
            check: |data, reading, label, limit| T::read(data, reading).check(label, limit),
        }
    }
}
