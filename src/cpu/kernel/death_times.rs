//! When, within a step, the particles of a batch died and were born again.

use crate::inline_lanes;
use crate::lanes::Float;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::parts::WideLife;
use crate::sim::life::{time_since_death, time_since_rebirth};

/// For each lane, the seconds from the event to the end of the step.
#[derive(Clone, Copy, Default)]
pub(crate) struct DeathTimes {
    pub since_death: [f32; WIDTH],
    /// Zero unless `revives` was set.
    pub since_rebirth: [f32; WIDTH],
}

impl DeathTimes {
    /// `ages` and `lifetimes` are the two columns of `Life`. `dts` is the length of the step for each particle.
    pub fn new(ages: [u32; WIDTH], lifetimes: [u32; WIDTH], dts: [f32; WIDTH], revives: bool) -> Self {
        Isa::run_baseline(&(), DeathTimesJob { ages, lifetimes, dts, revives })
    }
}

struct DeathTimesJob {
    ages: [u32; WIDTH],
    lifetimes: [u32; WIDTH],
    dts: [f32; WIDTH],
    revives: bool,
}

#[inline_lanes]
impl Job<()> for DeathTimesJob {
    type Output = DeathTimes;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, _: &()) -> DeathTimes {
        let load = |words| Float::from_bits(lanes.load(words));
        let store = |seconds: Float<_>| bytemuck::cast(lanes.words(seconds.to_bits()));
        let life = WideLife { age: load(self.ages), lifetime: load(self.lifetimes) };
        let dt = load(bytemuck::cast(self.dts));
        DeathTimes {
            since_death: store(time_since_death(life, dt)),
            since_rebirth: if self.revives { store(time_since_rebirth(life, dt)) } else { [0.0; WIDTH] },
        }
    }
}
