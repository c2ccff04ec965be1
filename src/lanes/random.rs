//! Random numbers as a hash of (seed, particle, draw), so that they depend on no lane width, thread or back end.

use super::{Float, Lanes, Uint};
use crate::inline_lanes;

/// The multipliers of Chris Wellons's `lowbias32` integer hash.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];

/// Hashes two numbers into one.
#[inline]
pub fn mix(a: u32, b: u32) -> u32 {
    let scramble = |mut x: u32| {
        x = (x ^ (x >> 16)).wrapping_mul(MULTIPLIERS[0]);
        x = (x ^ (x >> 15)).wrapping_mul(MULTIPLIERS[1]);
        x ^ (x >> 16)
    };
    scramble(scramble(a ^ 0x9e37_79b9).wrapping_add(b))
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
    /// Scrambles the bits, one to one: neighbouring numbers give unrelated results.
    pub fn hash(self) -> Self {
        let x = (self ^ (self >> 16)) * self.literal(MULTIPLIERS[0]);
        let x = (x ^ (x >> 15)) * self.literal(MULTIPLIERS[1]);
        x ^ (x >> 16)
    }

    /// Maps a hash to `0.0..1.0`.
    pub(crate) fn unit(self) -> Float<L> {
        (self >> 8).to_float() * Float::constant(self.0, 1.0 / (1 << 24) as f32)
    }

    /// Maps a hash to `0..count`: the upper half of their 64-bit product.
    pub(crate) fn below(self, count: u32) -> Self {
        let half = self.literal(0xffff);
        let (high, low, count) = (self >> 16, self & half, Self(self.0, self.0.uint(count)));
        let first = high * (count & half) + ((low * (count & half)) >> 16);
        let second = low * (count >> 16) + (first & half);
        high * (count >> 16) + (first >> 16) + (second >> 16)
    }
}

/// A sequence of draws, shared by every particle of a pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stream {
    salt: u32,
    drawn: u32,
}

#[inline_lanes]
impl Stream {
    pub fn new(salt: u32) -> Self {
        Self { salt, drawn: 0 }
    }

    /// The next draw of the particles that `key` names.
    pub fn draw<L: Lanes>(&mut self, key: Uint<L>) -> Uint<L> {
        let salt = self.salt;
        // The inner hash is the same for every draw, so it is computed once a batch.
        ((key + salt).hash() ^ self.fork().salt).hash()
    }

    /// A separate sequence that counts as one draw here, however many it gives.
    pub fn fork(&mut self) -> Self {
        self.drawn = self.drawn.wrapping_add(1);
        Self::new(mix(self.salt, self.drawn))
    }
}
