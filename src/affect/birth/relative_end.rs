//! An end value that is measured from the value at birth.

use crate::affect::generic::plain_data;
use crate::affect::{FloatValue, Spread, SpreadValue};
use crate::parts::End;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Sets [`End<T>`] to the part `T` plus a constant or a uniform random change. Put it after what sets `T`.
pub fn relative_end<T: Part<Value: SpreadValue>>(change: impl Into<Spread<T::Value>>) -> RelativeEnd<T> {
    RelativeEnd(change.into())
}

/// Sets the end value of the part `T` to its present value plus a change.
///
/// [`relative_end`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, End<T>), label = "the change", rust = "relative_end::<{generics}>({value})")]
pub struct RelativeEnd<T: Part>(#[param(part)] pub Spread<T::Value>);

plain_data!(RelativeEnd { 0 });

#[inline_lanes]
impl<T: Part<Value: SpreadValue + FloatValue>, P: Has<T> + Has<End<T>>, On> Affector<P, On> for RelativeEnd<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let change = self.0.sample(p);
        p.set::<End<T>>(T::Value::sum(p.get::<T>(), change));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the change")
    }
}
