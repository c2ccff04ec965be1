//! Setting a part from any distribution of the `rand` family.

use crate::affect::CpuOnly;
use crate::lanes::ops::MAX_WIDTH;
use crate::lanes::{Uint, Wide};
use crate::layout::Value;
use crate::{Affector, Batch, Has, Lanes, Part, inline_lanes};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::rngs::Xoshiro128PlusPlus;
use std::fmt;
use std::sync::Arc;

/// Sets the part `T` from any [`rand_distr`] distribution. It is CPU-only.
///
/// Each particle gets its own generator, seeded by the system. So the results are the same on any number of threads.
///
/// ```
/// use motes::prelude::*;
/// use motes::rand_distr::{Distribution, Pareto, UnitBall};
///
/// let birth = (set_from::<Size>(Pareto::new(0.1, 3.0)?), set_from::<Pos>(UnitBall.map(Vec3::from_array)));
/// let mut rubble = System::<Parts![Pos, Size]>::builder(100).on_birth(birth).build()?;
/// rubble.burst(Burst::new(100))?;
/// rubble.step(0.01)?;
/// assert_eq!(rubble.column::<Size>().iter().filter(|&&size| size >= 0.1).count(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn set_from<T: Part>(distribution: impl Distribution<T::Value> + Send + Sync + 'static) -> SetFrom<T> {
    SetFrom(Arc::new(move |seed| distribution.sample(&mut Xoshiro128PlusPlus::seed_from_u64(seed))))
}

/// The affector that [`set_from`] makes.
pub struct SetFrom<T: Part>(Arc<dyn Fn(u64) -> T::Value + Send + Sync>);

impl<T: Part> Clone for SetFrom<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: Part> fmt::Debug for SetFrom<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SetFrom<{}>(..)", T::NAME)
    }
}

#[inline_lanes]
impl<T: Part, P: Has<T>, On: CpuOnly> Affector<P, On> for SetFrom<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let lanes = p.lanes;
        let (low, high) = (lanes.spill(p.random_bits().1), lanes.spill(p.random_bits().1));
        let mut columns = [[0; MAX_WIDTH]; 4];
        for lane in 0..L::context(&p.context).occupied {
            let words = self.0(u64::from(high[lane]) << 32 | u64::from(low[lane])).to_words();
            columns.iter_mut().zip(words).for_each(|(column, word)| column[lane] = word);
        }
        let word = |column: usize| Uint(lanes, lanes.fill(columns[column]));
        p.set::<T>(<T::Value as Value>::Wide::<L>::from_words([word(0), word(1), word(2), word(3)]));
    }
}
