//! Setting any part from a constant or a range.

use crate::affect::generic::plain_data;
use crate::affect::{Spread, SpreadValue};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Sets the part `T` to a constant or a uniform random value: `set::<Size>(0.5..1.0)`. See [`Spread`].
pub fn set<T: Part<Value: SpreadValue>>(value: impl Into<Spread<T::Value>>) -> Set<T> {
    Set(value.into())
}

/// Sets the part `T` to a constant or a uniform random value.
///
/// [`set`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), label = "the value", rust = "set::<{generics}>({value})")]
pub struct Set<T: Part>(#[param(part)] pub Spread<T::Value>);

plain_data!(Set { 0 });

#[inline_lanes]
impl<T: Part<Value: SpreadValue>, P: Has<T>, On> Affector<P, On> for Set<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let value = self.0.sample(p);
        p.set::<T>(value);
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check(T::NAME)
    }
}
