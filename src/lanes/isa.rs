//! Choosing an instruction set at run time, and running lane code that is compiled for it.
#![allow(unsafe_code)]

#[cfg(all(feature = "avx512", target_arch = "x86_64"))]
use super::ops::MAX_WIDTH;
use super::registers::Registers;
use super::simd::{Simd, SimdLanes};
use fearless_simd::Level;
use std::marker::PhantomData;

/// An instruction set that this machine has.
///
/// Each one adds a copy of every policy to the user's build, so there are only two: the target's baseline (SSE2, NEON
/// or WebAssembly SIMD) and AVX2. The feature `avx512` adds a third copy of the update policy.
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
        if let (None, Some(avx2)) = (baseline.0.as_avx2(), Self::best().0.as_avx2()) {
            let avx512 = (cfg!(feature = "avx512") && Self::best().0.as_avx512().is_some()).then(Self::best);
            return [baseline, Self(Level::Avx2(avx2))].into_iter().chain(avx512).collect();
        }
        vec![baseline]
    }

    /// The baseline and AVX2, for tests that compare them.
    ///
    /// # Panics
    /// If this machine has only one of them. The test would then compare that one with itself.
    pub fn all() -> [Self; 2] {
        *Self::available().first_chunk().expect("this test needs AVX2, in a build whose baseline is not AVX2")
    }

    /// AVX2 and AVX-512, for tests that compare them.
    ///
    /// # Panics
    /// If this machine or this build lacks one of them.
    pub fn both_widths() -> [Self; 2] {
        *Self::available()[1..].first_chunk().expect("this test needs AVX-512, and the feature `avx512`")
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
            // SAFETY: an `Avx2` token proves that the processor has x86-64-v3, which is what the function enables.
            Ok(unsafe { shared.enter_avx2(avx2, job) })
        } else {
            Err(job)
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        Ok(Self::run_baseline(shared, job))
    }

    /// Runs `job` on sixteen lanes if it can, and otherwise gives it back.
    #[inline]
    #[allow(unused_variables, reason = "only the feature `avx512` needs them")]
    pub(crate) fn run_if_wide<A, J: AnyWidthJob<A>>(self, shared: &A, job: J) -> Result<(), J> {
        #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
        if let Some(avx512) = self.0.as_avx512() {
            // SAFETY: an `Avx512` token proves that the processor has the features of Ice Lake, as the function needs.
            unsafe { shared.enter_avx512(avx512, job) };
            return Ok(());
        }
        Err(job)
    }

    /// Runs `job` on the baseline, for work that gains too little from a second copy in the user's build.
    #[inline]
    pub(crate) fn run_baseline<A, J: Job<A>>(shared: &A, job: J) -> J::Output {
        shared.enter_baseline(job)
    }
}

/// The functions that hold the loops, one for each instruction set.
///
/// They are methods of what the job shares, because rustc groups methods into code units by their type's module.
/// Free functions would put all of a crate's loops in one unit, which takes one core and several gigabytes to compile.
trait EntryPoints: Sized {
    #[inline(never)]
    fn enter_baseline<J: Job<Self>>(&self, job: J) -> J::Output {
        job.run(SimdLanes(baseline(), PhantomData), self)
    }

    /// # Safety
    /// The processor must have these features.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
    #[inline(never)]
    unsafe fn enter_avx2<J: Job<Self>>(&self, avx2: fearless_simd::Avx2, job: J) -> J::Output {
        align_stack_frame();
        job.run(SimdLanes(avx2, PhantomData), self)
    }

    /// # Safety
    /// The processor must have these features.
    #[cfg(all(feature = "avx512", target_arch = "x86_64"))]
    #[target_feature(enable = "adx,aes,avx512bitalg,avx512bw,avx512cd,avx512dq,avx512f,avx512ifma,avx512vbmi")]
    #[target_feature(enable = "avx512vbmi2,avx512vl,avx512vnni,avx512vpopcntdq,bmi1,bmi2,cmpxchg16b,fma,fxsr")]
    #[target_feature(enable = "gfni,lzcnt,movbe,pclmulqdq,popcnt,rdrand,rdseed,sha,vaes,vpclmulqdq,xsave")]
    #[target_feature(enable = "xsavec,xsaveopt,xsaves")]
    #[inline(never)]
    unsafe fn enter_avx512<J: AnyWidthJob<Self>>(&self, avx512: fearless_simd::Avx512, job: J) {
        align_stack_frame();
        job.run::<_, MAX_WIDTH>(SimdLanes(avx512, PhantomData), self);
    }
}

impl<A> EntryPoints for A {}

/// Without this, spilled registers cross cache lines in one process out of two. The `file` benchmark shows the cost.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
fn align_stack_frame() {
    #[repr(align(64))]
    struct Aligned(#[allow(dead_code)] u8);
    std::hint::black_box(&mut Aligned(0));
}

/// Whether `S` is only there for old processors. Its code is kept small, because every user's build pays for it.
pub(crate) const fn is_fallback<S: Simd>() -> bool {
    cfg!(all(target_arch = "x86_64", not(target_feature = "avx2"))) && size_of::<S::f32s>() < 32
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

/// A [`Job`] that is also generic over the number of lanes.
pub(crate) trait AnyWidthJob<A> {
    fn run<S: Registers<N>, const N: usize>(self, lanes: SimdLanes<'_, S, N>, shared: &A);
}
