//! The typed handle of a system in an effect.

use crate::Cpu;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// Identifies a system in an [`Effect`](crate::Effect): `effect[key]`.
///
/// It holds only the system's index and type. So it works in any effect that has that type of system at that index.
pub struct SystemKey<P, On = Cpu>(pub(super) usize, PhantomData<fn() -> (P, On)>);

impl<P, On> SystemKey<P, On> {
    pub(super) fn new(index: usize) -> Self {
        Self(index, PhantomData)
    }
}

impl<P, On> Copy for SystemKey<P, On> {}

impl<P, On> Clone for SystemKey<P, On> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, On> PartialEq for SystemKey<P, On> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P, On> Eq for SystemKey<P, On> {}

impl<P, On> Hash for SystemKey<P, On> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<P, On> fmt::Debug for SystemKey<P, On> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SystemKey").field(&self.0).finish()
    }
}
