//! Plain Rust over one particle.

use super::affector::Runner;
use super::kernel::Kernel;
use super::{CpuOnly, Tick};
use crate::lanes::ops::MAX_WIDTH;
use crate::lanes::{Uint, Wide};
use crate::layout::Layout;
use crate::layout::particle::{columns, is_dynamic};
use crate::layout::slots::Slots;
use crate::{Affector, Batch, Lanes, Particle, inline_lanes};
use std::fmt;

/// Makes an affector from a function or closure over one particle. It can use glam types and `if`. It is CPU-only.
///
/// It can go anywhere in a policy. In a death policy it is called once for each particle that is still dying.
///
/// A closure must name its particle's type, as in `each(|p: &mut Spark, tick| ..)`, because Rust cannot infer it.
///
/// The system keeps the closure, so the closure cannot borrow the game's data. To tell the game something, raise an
/// [event](crate::System::events).
///
/// ```
/// use motes::prelude::*;
///
/// fn bounce<P: Has<Pos> + Has<Vel>>(p: &mut P, _: &mut Tick) {
///     if p.get::<Pos>().y < 0.0 {
///         p.get_mut::<Vel>().y = p.get::<Vel>().y.abs();
///     }
/// }
///
/// let mut balls = System::<Parts![Pos, Vel]>::builder(10).on_update(each(bounce)).build()?;
/// balls.push(parts![Pos(-Vec3::Y), Vel(-Vec3::Y)])?;
/// balls.step(0.1)?;
/// assert_eq!(balls.column::<Vel>()[1], [1.0]);
/// # Ok::<(), motes::Error>(())
/// ```
// The compiler shows the name of the first parameter when a closure lacks its type.
pub fn each<YourParticleType, F>(f: F) -> Each<F>
where
    F: Fn(&mut YourParticleType, &mut Tick) + Clone + Send + Sync + 'static,
{
    Each(f)
}

/// The affector that [`each`] makes.
#[derive(Clone, Copy)]
pub struct Each<F>(F);

impl<F> fmt::Debug for Each<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Each").finish_non_exhaustive()
    }
}

/// The maximum number of columns in a layout.
const MAX_COLUMNS: usize = 128;

#[inline_lanes]
impl<P, On, F> Affector<P, On> for Each<F>
where
    P: Particle,
    On: CpuOnly,
    F: Fn(&mut P, &mut Tick) + Clone + Send + Sync + 'static,
{
    /// The slow path, which works on one lane at a time. It is used when another affector calls this one.
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        const { assert!(!is_dynamic::<P>(), "`each` needs a layout that is known at compile time") };
        let lanes = p.lanes;
        let layout = Layout::<P>::of_type();
        let mut words = [[0u32; MAX_WIDTH]; MAX_COLUMNS];
        p.parts.store_all(0, &mut |column, value: Uint<L>| words[column] = lanes.spill(value.1));
        let chosen = if p.state.in_death_policy { p.active & p.dying } else { p.active };
        let chosen = lanes.spill(chosen.to_words()[0].1);
        let dt = lanes.spill(p.dt().to_bits().1);

        let mut requests = [0; MAX_WIDTH];
        for lane in (0..L::context(&p.context).occupied).filter(|&lane| chosen[lane] != 0) {
            let mut particle = layout.read(|column| words[..columns::<P>()][column][lane]);
            let mut tick = Tick { dt: f32::from_bits(dt[lane]), time: p.time(), requests: 0 };
            self.0(&mut particle, &mut tick);
            layout.write(&particle, |column, word| words[column][lane] = word);
            requests[lane] = tick.requests;
        }
        p.parts = Slots::load(0, &|column| Uint(lanes, lanes.fill(words[column])));
        p.parts.mark_written();
        p.apply_requests(Uint(lanes, lanes.fill(requests)));
    }

    fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        runner: &mut R,
    ) -> impl Kernel<P, On> + use<'a, P, On, F, K, R> {
        runner.run_kernel(pending);
        runner.run_scalar(&self.0);
    }
}
