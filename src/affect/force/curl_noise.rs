//! Turbulence.
//!
//! Each point of a simplex lattice holds a small vortex ring: the curl of `w(r) × (a × r)`. Here `a` is a random
//! vector, and the weight `w = (½ - r²)⁴` reaches zero before the next cell. A sum of curls has no divergence. At most
//! four rings affect any position.

use crate::lanes::{Float3, Mask, Uint, hash};
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Large odd numbers that spread the lattice's coordinates over a hash's input.
const STRIDES: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];

/// Brings the root mean square of the field to 1, for ring vectors that span the range of an `i32`.
const GAIN: f32 = 202.0 / (1u32 << 31) as f32;

/// Accelerates particles by smooth turbulence that has no sources or sinks: `Vel += field(Pos) × dt`.
///
/// Put a strong [`Drag`](crate::affect::Drag) after it to make particles follow the eddies like smoke.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), label = "the noise", rust = "CurlNoise::new({strength}, {size})")]
pub struct CurlNoise {
    /// The root mean square of the field, in units per second squared.
    pub strength: f32,
    /// The width of an eddy, above zero.
    #[param(positive, default = 1.0)]
    pub size: f32,
    /// The velocity at which the pattern moves through the world. At zero the pattern never changes.
    #[param(default)]
    pub drift: Vec3,
    /// Where the pattern starts, in world space.
    #[param(position, default, method = "at", since = 2)]
    pub origin: Vec3,
    /// Each seed gives a different pattern.
    #[param(default)]
    pub seed: u32,
}

impl CurlNoise {
    /// Turbulence that does not drift, with eddies about `size` wide.
    pub fn new(strength: f32, size: f32) -> Self {
        Self { strength, size, drift: Vec3::ZERO, origin: Vec3::ZERO, seed: 0 }
    }

    /// The same field, with its `origin` moved.
    pub fn at(self, origin: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Another field of the same strength and size.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The same turbulence, moving at this velocity.
    pub fn drift(self, drift: impl Into<Vec3>) -> Self {
        Self { drift: drift.into(), ..self }
    }
}

#[inline_lanes]
impl CurlNoise {
    /// The field at each particle's `place`, when the system's time is `time` seconds.
    ///
    /// If your own affector adds the field to `Pos`, particles flow without forming clumps.
    pub fn field<L: Lanes>(&self, place: Float3<L>, time: f64) -> Float3<L> {
        let number = |value| place.x.literal(value);
        let frequency = self.size.max(1e-12).recip();
        let (first_key, slide) = self.slide(frequency, time);
        let place = place * frequency;
        let skewed = place + (place.x + place.y + place.z) * number(1.0 / 3.0) + slide;
        let cell = skewed.floor();
        let within = skewed - cell;
        let offset = within - (within.x + within.y + within.z) * number(1.0 / 6.0);

        let column = cell.x.to_int_bits();
        let stride = |axis: usize| column.literal(STRIDES[axis]);
        let key = column * stride(0) + cell.y.to_int_bits() * stride(1) + cell.z.to_int_bits() * stride(2);
        let key = key + first_key;
        let corner = |[x, y, z]: [Mask<L>; 3], steps: f32| {
            let unit = |on: Mask<L>| on.select(number(1.0), number(0.0));
            let zero = key.literal(0);
            let key = key + x.select(stride(0), zero) + y.select(stride(1), zero) + z.select(stride(2), zero);
            ring(key, offset - Float3::new(unit(x), unit(y), unit(z)) + number(steps / 6.0))
        };
        // The simplex runs from the cell's near corner to its far one, along the axes in order of `within`.
        let (xy, yz, xz) = (within.x.ge(within.y), within.y.ge(within.z), within.x.ge(within.z));
        let sum = ring(key, offset)
            + corner([xy & xz, !xy & yz, !(xz | yz)], 1.0)
            + corner([xy | xz, !xy | yz, !(xz & yz)], 2.0)
            + ring(key + (stride(0) + stride(1) + stride(2)), offset - number(0.5));
        sum * (self.strength * GAIN)
    }

    /// How far the lattice has moved: the whole cells as a key, and the remainder. The split uses `f64`, so it stays
    /// precise for years.
    fn slide(&self, frequency: f32, time: f64) -> (u32, Vec3) {
        let along =
            |axis: usize| -(f64::from(self.origin[axis]) + f64::from(self.drift[axis]) * time) * f64::from(frequency);
        let skew = (along(0) + along(1) + along(2)) / 3.0;
        let split = |axis: usize| {
            let cells = (along(axis) + skew).clamp(-1e18, 1e18);
            let whole = cells as i64;
            ((whole as u32).wrapping_mul(STRIDES[axis]), (cells - whole as f64) as f32)
        };
        let (x, y, z) = (split(0), split(1), split(2));
        (hash(self.seed, 0).wrapping_add(x.0).wrapping_add(y.0).wrapping_add(z.0), Vec3::new(x.1, y.1, z.1))
    }
}

/// The flow of the ring that `key` identifies, at `offset` from its centre.
#[inline_lanes]
fn ring<L: Lanes>(key: Uint<L>, offset: Float3<L>) -> Float3<L> {
    let bits = key.hash();
    let number = |value| offset.x.literal(value);
    let axis = Float3::new(bits.to_float(), (bits << 10).to_float(), (bits << 20).to_float());
    let nearness = (number(0.5) - offset.length_squared()).max(number(0.0));
    let cube = nearness * nearness * nearness;
    axis * (cube * (nearness * number(1.25) - number(0.5))) + offset * (cube * offset.dot(axis))
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for CurlNoise {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>() + self.field(p.get::<Pos>(), p.time()) * p.dt());
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
