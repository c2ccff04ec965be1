//! Random numbers. Each is a hash of the seed, the particle and a counter, so it does not depend on the lane width, the
//! thread or the back end.

use super::{Float, Lanes, Uint};
use crate::inline_lanes;

/// The multipliers of Chris Wellons's `lowbias32` integer hash.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

/// Keeps zeros from hashing to zero.
const OFFSET: u32 = 0x9e37_79b9;

/// Hashes two numbers into one.
#[inline]
pub fn mix(a: u32, b: u32) -> u32 {
    let scramble = |mut x: u32| {
        x = (x ^ (x >> 16)).wrapping_mul(MULTIPLIERS[0]);
        x = (x ^ (x >> 15)).wrapping_mul(MULTIPLIERS[1]);
        x ^ (x >> 16)
    };
    scramble(scramble(a ^ OFFSET).wrapping_add(b))
}

/// Hashes a user's seed down to 32 bits.
pub fn fold_seed(seed: u64) -> u32 {
    mix((seed >> 32) as u32, seed as u32)
}

/// Maps a hash to `0.0..1.0`.
pub fn unit(hash: u32) -> f32 {
    (hash >> 8) as f32 / (1 << 24) as f32
}

#[inline_lanes]
impl<L: Lanes> Uint<L> {
    /// Scrambles the bits. Different inputs give different results, and neighbouring inputs give unrelated results.
    pub fn hash(self) -> Self {
        self.0.inline_late(|| {
            let x = (self ^ (self >> 16)) * self.literal(MULTIPLIERS[0]);
            let x = (x ^ (x >> 15)) * self.literal(MULTIPLIERS[1]);
            x ^ (x >> 16)
        })
    }

    /// [`mix`] on lanes.
    #[cfg(feature = "gpu")]
    pub(crate) fn mix(self, other: Self) -> Self {
        ((self ^ self.literal(OFFSET)).hash() + other).hash()
    }

    /// Maps a hash to `0.0..1.0`.
    pub(crate) fn unit(self) -> Float<L> {
        (self >> 8).to_float() * Float::constant(self.0, 1.0 / (1 << 24) as f32)
    }

    /// Maps a hash to `0..count`: the upper half of their 64-bit product.
    pub fn below(self, count: u32) -> Self {
        let half = self.literal(0xffff);
        let (high, low) = (self >> 16, self & half);
        let count = Self(self.0, self.0.uint(count));
        let first = high * (count & half) + ((low * (count & half)) >> 16);
        let second = low * (count >> 16) + (first & half);
        high * (count >> 16) + (first >> 16) + (second >> 16)
    }
}

/// A sequence of random numbers. Every particle of a pass uses the same stream, with its own key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stream {
    salt: u32,
    count: u32,
}

#[inline_lanes]
impl Stream {
    pub fn new(salt: u32) -> Self {
        Self { salt, count: 0 }
    }

    /// The next random number for the particles that `key` identifies.
    pub fn next_bits<L: Lanes>(&mut self, key: Uint<L>) -> Uint<L> {
        let salt = self.salt;
        // The inner hash is the same for every number of the stream, so it is computed once for each batch.
        ((key + salt).hash() ^ self.fork().salt).hash()
    }

    /// Whether it has given a number, or started another stream.
    #[cfg(feature = "gpu")]
    pub(crate) fn is_used(&self) -> bool {
        self.count > 0
    }

    /// Starts a separate stream. This stream advances by one number, however many numbers the new stream gives.
    pub fn fork(&mut self) -> Self {
        self.count = self.count.wrapping_add(1);
        Self::new(mix(self.salt, self.count))
    }
}
