//! Age and lifetime.

use crate::lanes::borrowed::{WideLife, lend};
use crate::lanes::{Float, Float2, Mask, Uint, Wide, operand};
use crate::layout::key::{X0, X2};
use crate::layout::{Value, own_part};
use crate::{Lanes, Sealed, inline_lanes};
use glam::Vec2;

/// The particle's age and lifetime. Particles of a layout without this part do not age.
///
/// Its two columns are the age and the lifetime, in that order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Life {
    /// The seconds since birth.
    pub age: f32,
    /// The age at which it dies. The default is 1.
    pub lifetime: f32,
}

impl Life {
    /// The life of a newborn.
    pub const fn new(lifetime: f32) -> Self {
        Self { age: 0.0, lifetime }
    }

    /// The fraction of the lifetime that has passed, in `0.0..=1.0`.
    pub fn fraction(self) -> f32 {
        let fraction = self.age / self.lifetime;
        if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
    }
}

#[inline_lanes]
impl<L: Lanes> WideLife<L> {
    /// The fraction of the lifetime that has passed, in `0.0..=1.0`.
    pub fn fraction(self) -> Float<L> {
        (self.age / self.lifetime).saturate()
    }
}

own_part!(Life, (X2, X0), 1, Life::new(1.0));
operand!(WideLife, Life, |life, lanes| WideLife { age: life.age.widen(lanes), lifetime: life.lifetime.widen(lanes) });

#[inline_lanes]
impl<L: Lanes> Wide<L> for WideLife<L> {
    fn to_words(self) -> [Uint<L>; 4] {
        Float2::new(self.age, self.lifetime).to_words()
    }

    fn from_words([age, lifetime, ..]: [Uint<L>; 4]) -> Self {
        Self { age: Float::from_bits(age), lifetime: Float::from_bits(lifetime) }
    }

    fn choose(mask: Mask<L>, a: Self, b: Self) -> Self {
        Self { age: mask.select(a.age, b.age), lifetime: mask.select(a.lifetime, b.lifetime) }
    }
}

impl Sealed for Life {}

#[inline_lanes]
impl Value for Life {
    const COLUMNS: usize = 2;
    const NEUTRAL: Self = Self::new(1.0);
    type Wide<L: Lanes> = WideLife<L>;
    type Columns<'a> = [&'a [f32]; 2];
    type ColumnsMut<'a> = [&'a mut [f32]; 2];

    lend!(WideLife);

    fn to_words(self) -> [u32; 4] {
        Vec2::new(self.age, self.lifetime).to_words()
    }

    fn from_words([age, lifetime, ..]: [u32; 4]) -> Self {
        Self { age: f32::from_bits(age), lifetime: f32::from_bits(lifetime) }
    }

    fn splat<L: Lanes>(self, lanes: L) -> WideLife<L> {
        crate::lanes::Operand::widen(self, lanes)
    }

    fn columns<'a>(columns: impl Iterator<Item = &'a [u32]>) -> Self::Columns<'a> {
        Vec2::columns(columns)
    }

    fn columns_mut<'a>(columns: impl Iterator<Item = &'a mut [u32]>) -> Self::ColumnsMut<'a> {
        Vec2::columns_mut(columns)
    }
}
