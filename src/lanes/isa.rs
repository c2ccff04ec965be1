//! Choosing an instruction set at run time, and running lane code that is compiled for it.
#![allow(unsafe_code)]

use super::simd::{Simd, SimdLanes};
use fearless_simd::Level;
use std::marker::PhantomData;

/// An instruction set that this machine has.
///
/// Each one adds a copy of every policy to the user's build, so there are only two: the target's baseline (SSE2, NEON
/// or WebAssembly SIMD) and AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Isa(Level);

impl Isa {
    /// The fastest.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Each instruction set that this machine has, once, for tests. The fastest is last.
    pub fn available() -> Vec<Self> {
        let baseline = Self(Level::baseline());
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if baseline.0.as_avx2().is_none() && Self::best().0.as_avx2().is_some() {
            return vec![baseline, Self::best()];
        }
        vec![baseline]
    }

    /// The baseline and AVX2, for tests that compare them.
    ///
    /// # Panics
    /// If this machine has only one of them. The test would then compare that one with itself.
    pub fn all() -> [Self; 2] {
        Self::available().try_into().expect("this test needs AVX2, in a build whose baseline is not AVX2")
    }

    /// Runs `job`, compiled for this instruction set.
    ///
    /// `shared` is a direct argument of the function that holds the loops. That tells the optimiser that stores to the
    /// columns do not change it. So a policy's parameters are read once, and not once for each batch.
    #[inline]
    pub(crate) fn run<A, J: Job<A>>(self, shared: &A, job: J) -> J::Output {
        match self.run_if_fastest(shared, job) {
            Ok(output) => output,
            Err(job) => Self::run_baseline(shared, job),
        }
    }

    /// Runs `job` if this is the fastest instruction set of the target, and otherwise gives it back.
    ///
    /// The job is then compiled only once.
    #[inline]
    pub(crate) fn run_if_fastest<A, J: Job<A>>(self, shared: &A, job: J) -> Result<J::Output, J> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.0.as_avx2() {
            #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
            #[inline(never)]
            fn run<A, J: Job<A>>(avx2: fearless_simd::Avx2, shared: &A, job: J) -> J::Output {
                // Aligns the stack frame. Without this, spilled registers cross cache lines in one process out of two.
                // The `file` benchmark shows the cost.
                #[repr(align(32))]
                struct Aligned(#[allow(dead_code)] u8);
                std::hint::black_box(&mut Aligned(0));
                job.run(SimdLanes(avx2, PhantomData), shared)
            }
            // SAFETY: an `Avx2` token proves that the processor has x86-64-v3, which is the list above.
            Ok(unsafe { run(avx2, shared, job) })
        } else {
            Err(job)
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        Ok(Self::run_baseline(shared, job))
    }

    /// Runs `job` on the baseline, for work that gains too little from a second copy in the user's build.
    #[inline(never)]
    pub(crate) fn run_baseline<A, J: Job<A>>(shared: &A, job: J) -> J::Output {
        job.run(SimdLanes(baseline(), PhantomData), shared)
    }
}

#[inline(always)]
fn baseline() -> impl Simd {
    #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
    let token = Level::baseline().as_sse2();
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    let token = Level::baseline().as_neon();
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let token = Level::baseline().as_wasm_simd128();
    #[cfg(not(any(
        all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )))]
    let token = Some(fearless_simd::Fallback::new());
    token.expect("the target was compiled for its baseline")
}

/// Work that is generic over the instruction set. `run` and everything that it calls must be inlined.
pub(crate) trait Job<A> {
    type Output;
    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, shared: &A) -> Self::Output;
}
