//! The workload of `benches/peers/fountain.h`.

use motes::layout::Interpolate;
use motes::prelude::*;
use motes::{Backend, Builder};

pub const DT: f32 = 1.0 / 60.0;

/// Longer than the longest life.
pub const WARM_UP_STEPS: usize = 200;

/// Nine columns with `Color8`, as the hand-written AVX2 has, and twelve with `Color`.
pub type Drop<C> = Parts![Pos, Vel, Life, C];

/// A colour part, with the fountain's first and last colour.
pub trait Paint: Part<Value: Interpolate> {
    const ENDS: [Self::Value; 2];
}

impl Paint for Color8 {
    const ENDS: [Self; 2] = [Self([255, 200, 50, 255]), Self([50, 20, 255, 0])];
}

impl Paint for Color {
    const ENDS: [Vec4; 2] = [vec4(1.0, 0.78, 0.2, 1.0), vec4(0.2, 0.08, 1.0, 0.0)];
}

pub type Update<C> = (Gravity, Advance, OverLife<C>);
pub type Fountain<P, C, On> = Builder<P, On, (Spray, Lifetime), Update<C>>;

/// A fountain with room for about `live` particles.
pub fn fountain<P, C: Paint, On: Backend>(live: usize) -> Fountain<P, C, On>
where
    P: Has<Pos> + Has<Vel> + Has<Life> + Has<C>,
{
    without_birth(live).on_birth(birth())
}

pub fn without_birth<P, C: Paint, On: Backend>(live: usize) -> Builder<P, On, (), Update<C>>
where
    P: Has<Pos> + Has<Vel> + Has<Life> + Has<C>,
{
    System::builder(live + live / 4 + 64).seed(1).on_update((Gravity::EARTH, Advance, over_life::<C>(C::ENDS)))
}

pub fn birth() -> (Spray, Lifetime) {
    (Spray::new(Vec3::Y, 30f32.to_radians(), 5.0..10.0), Lifetime::new(1.0..3.0))
}

/// The emitter that keeps about `live` particles alive.
pub fn spout(live: usize) -> Emitter {
    Emitter::new(Rate(live as f32 / 2.0))
}
