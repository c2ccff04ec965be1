//! The part that a generic piece is compiled against.

use crate::layout::Value;
use crate::layout::key::X2;
use crate::{Part, inline_lanes};

/// Stands for the part that a generic piece is registered for.
pub(in crate::file) struct Target<V>(V);

#[inline_lanes]
impl<V: Value> Part for Target<V> {
    type Value = V;
    type Key = (X2, X2);
    const NAME: &'static str = "the value";
    const KEY: u64 = 3;

    fn default_value() -> V {
        V::NEUTRAL
    }

    fn from_value(value: V) -> Self {
        Self(value)
    }

    fn value(&self) -> V {
        self.0
    }

    fn value_mut(&mut self) -> &mut V {
        &mut self.0
    }
}
