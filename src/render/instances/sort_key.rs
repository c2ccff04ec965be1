//! The keys that particles are sorted by. Both back ends run this code.

use crate::lanes::{Float, Uint};
use crate::parts::{Id, Life};
use crate::render::Order;
use crate::render::material::part_columns::PartColumns;
use crate::sim::clock::Lag;
use crate::{Batch, Lanes, Particle, inline_lanes};
use glam::Vec4;

/// Gives each particle a number. A particle with a lower number is drawn earlier.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SortKey {
    quantity: Quantity,
    reversed: bool,
}

/// The main key of an order and the one that breaks its ties. The CPU joins them into 64 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SortKeys {
    pub main: Option<SortKey>,
    pub tie: Option<SortKey>,
}

impl SortKeys {
    pub fn for_order(order: Order, columns: &PartColumns, depth: Vec4) -> Self {
        let mut keys = SortKey::for_order(order, columns, depth);
        Self { main: keys.next(), tie: keys.next() }
    }

    /// Whether particles that tie on both keys are drawn from the last row to the first.
    ///
    /// That makes `NewestFirst` the exact reverse of `OldestFirst`.
    pub fn reverses_ties(self) -> bool {
        self.main.is_some_and(|key| key.reversed)
    }
}

#[derive(Clone, Copy, Debug)]
enum Quantity {
    /// Farthest first. The dot product of this with `(position, 1)` is the distance in front of the camera.
    Depth(Vec4),
    /// Oldest first.
    Age,
    /// Lowest `Id` first.
    Id,
}

impl SortKey {
    /// The keys that give `order`: the main one, and then the one that breaks its ties. There are at most two.
    pub fn for_order(order: Order, columns: &PartColumns, depth: Vec4) -> impl DoubleEndedIterator<Item = Self> {
        let age = columns.age.map(|_| Quantity::Age);
        let id = columns.id.map(|_| Quantity::Id);
        let quantities = match order {
            Order::Unsorted => [None, None],
            Order::Depth => [Some(Quantity::Depth(depth)), id.or(age)],
            Order::OldestFirst | Order::NewestFirst => [age, id],
        };
        quantities.into_iter().flatten().map(move |quantity| Self { quantity, reversed: order == Order::NewestFirst })
    }

    /// `next_id` is the `Id` of the system's next birth.
    #[inline_lanes]
    pub fn evaluate<P: Particle, L: Lanes>(self, p: &Batch<P, L>, lag: Lag, next_id: Uint<L>) -> Uint<L> {
        let key = match self.quantity {
            Quantity::Depth(depth) => descending(p.drawn_pos(lag).dot(depth.truncate()) + depth.w),
            Quantity::Age => descending(p.get_or_default::<Life>().age),
            // Ids wrap around, so they are measured from the next one.
            Quantity::Id => p.get_or_default::<Id>() - next_id,
        };
        if self.reversed { key ^ key.literal(u32::MAX) } else { key }
    }
}

/// A key that falls as `value` rises. Both zeros give the same key.
#[inline_lanes]
fn descending<L: Lanes>(value: Float<L>) -> Uint<L> {
    let magnitude = value.abs().to_bits();
    let middle = magnitude.literal(1 << 31);
    value.lt(value.literal(0.0)).select(middle | magnitude, middle - magnitude)
}

/// The depth that has this key.
pub(crate) fn depth_of_key(key: u32) -> f32 {
    const MIDDLE: u32 = 1 << 31;
    if key > MIDDLE { -f32::from_bits(key - MIDDLE) } else { f32::from_bits(MIDDLE - key) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::isa::{Isa, Job};
    use crate::lanes::simd::{Simd, SimdLanes};

    struct Keys;

    impl Job<[f32; 8]> for Keys {
        type Output = [u32; 8];

        fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, floats: &[f32; 8]) -> [u32; 8] {
            lanes.words(descending(Float::from_bits(lanes.load(floats.map(f32::to_bits)))))
        }
    }

    #[test]
    fn keys_fall_as_their_floats_rise() {
        let floats = [f32::NEG_INFINITY, -2.0, -1e-40, 0.0, 1e-40, 1.0, 1.000_000_1, f32::INFINITY];
        let keys = Isa::run_baseline(&floats, Keys);
        assert!(keys.is_sorted_by(|a, b| a > b), "{keys:?}");
        assert_eq!(keys.map(depth_of_key), floats);
        assert_eq!(Isa::run_baseline(&[-0.0; 8], Keys), [keys[3]; 8]);
    }
}
